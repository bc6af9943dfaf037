//! Reads `.answers` files, which have a line for each part, in order or labelled `Part 1:`.

use std::path::Path;

use itertools::Itertools;
use puzzle_core::{Error, Part, Text, printable};

use crate::solve::ByPart;
use crate::text::shown;

/// The answers in a file, safe to print. If the file has a single line with no label, that line is
/// the answer to `part`, or to part 1 if no part is given.
pub fn read(path: &Path, part: Option<Part>) -> Result<ByPart<String>, Error> {
    let text = Text::read(path)?;
    let lines = text.lines().map(|line| line.text.trim()).filter(|line| !line.is_empty());
    let lines = lines.collect_vec();
    let mut answers = [None, None];
    for (index, line) in lines.iter().enumerate() {
        let part_by_position = part.filter(|_| lines.len() == 1).or(Part::BOTH.get(index).copied());
        match labelled(line).or(part_by_position.map(|part| (part, *line))) {
            Some((part, answer)) if answers[part.index()].is_none() => {
                answers[part.index()] = Some(printable(answer));
            }
            _ => {
                return Err(
                    format!("{}: expected two lines, one for each part", shown(path)).into()
                );
            }
        }
    }
    Ok(answers)
}

fn labelled(line: &str) -> Option<(Part, &str)> {
    let (label, answer) = line.split_once([':', '='])?;
    let part = match label.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "").as_str() {
        "part1" | "partone" => Part::One,
        "part2" | "parttwo" => Part::Two,
        _ => return None,
    };
    Some((part, answer.trim()))
}
