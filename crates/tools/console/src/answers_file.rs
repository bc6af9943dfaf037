//! Reads the `.answers` file beside an input, which gives `check` and `grade` the answers to expect.
//!
//! It has a line for each part, in order or labelled as in `Part 1: 37`.

use std::path::Path;

use itertools::Itertools;
use puzzle_core::{Error, Part, Text, printable};

use crate::solve::ByPart;
use crate::text::shown;

/// The answers in a file, safe to print. If the file has a single line with no label, that line is
/// the answer to the part that was `asked` for, or else to part 1.
pub fn read(path: &Path, asked: Option<Part>) -> Result<ByPart<String>, Error> {
    let text = Text::read(path)?;
    let lines = text.lines().map(|line| line.text.trim()).filter(|line| !line.is_empty());
    let lines = lines.collect_vec();
    let mut answers = [None, None];
    for (index, line) in lines.iter().enumerate() {
        let part_by_position = match asked {
            Some(part) if lines.len() == 1 => Some(part),
            _ => Part::BOTH.get(index).copied(),
        };
        match labelled(line).or(part_by_position.map(|part| (part, *line))) {
            Some((part, answer)) if answers[part.index()].is_none() => {
                answers[part.index()] = Some(printable(answer));
            }
            // The line is one too many, or its part has an answer already.
            _ => {
                return Err(
                    format!("{}: expected two lines, one for each part", shown(path)).into()
                );
            }
        }
    }
    Ok(answers)
}

/// The part and the answer in a line such as `Part 1: 37` or `part_two = 26`.
fn labelled(line: &str) -> Option<(Part, &str)> {
    let (label, answer) = line.split_once([':', '='])?;
    let part = match label.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "").as_str() {
        "part1" | "partone" => Part::One,
        "part2" | "parttwo" => Part::Two,
        _ => return None,
    };
    Some((part, answer.trim()))
}
