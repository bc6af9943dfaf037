//! The inputs that programs are graded on, with their right answers.

use std::fs;
use std::path::Path;

use coach::grade::Test;
use itertools::Itertools;
use puzzle_core::{Answer, Case, Error, Part};

use crate::answers_file;
use crate::commands::grade::Grading;
use crate::input::Source;
use crate::output::console::{note, shown};
use crate::output::progress::with_bar;
use crate::output::table;
use crate::solve::{Task, parts};

pub(crate) fn tests(grading: &Grading) -> Result<Vec<Test>, Error> {
    grading.cases.as_ref().map_or_else(|| built_in_tests(grading), |dir| tests_in(grading, dir))
}

fn built_in_tests(Grading { day: entry, part, strict, .. }: &Grading) -> Result<Vec<Test>, Error> {
    if entry.day.cases.is_empty() {
        return Err(
            format!("{} has no cases; name a folder of inputs with --cases", entry.id()).into()
        );
    }
    let cases = entry.day.cases.iter().filter(|case| *strict || !Case::is_strict(case.name));
    let tests = cases.map(|case| {
        let answer =
            |&part: &Part| Ok::<_, Error>((part, entry.day.solve(case.text, part)?.to_string()));
        let expected = parts(*part).iter().map(answer).try_collect()?;
        Ok(Test { name: case.name.into(), input: case.text.into(), expected })
    });
    tests.collect()
}

fn tests_in(grading: &Grading, dir: &Path) -> Result<Vec<Test>, Error> {
    let mut tests = Vec::new();
    for file in crate::folder::files_in(dir)? {
        let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let is_case = file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("txt"));
        if is_case
            && (grading.strict || !Case::is_strict(&name))
            && let Some(expected) = expected(grading, &file)?
        {
            let input = fs::read(&file).map_err(|error| format!("{}: {error}", shown(&file)))?;
            tests.push(Test { name, input, expected });
        }
    }
    if tests.is_empty() {
        let wanted = "expected NAME.txt files with an answer to each part that is graded";
        return Err(format!("no cases in {}: {wanted}", shown(dir)).into());
    }
    Ok(tests)
}

/// The answers in the `.answers` file beside a case, or else ours. `None` if a part has none.
fn expected(grading: &Grading, file: &Path) -> Result<Option<Vec<(Part, String)>>, Error> {
    let answers = file.with_extension("answers");
    let given = answers.exists().then(|| answers_file::read(&answers, grading.part)).transpose()?;
    let source = Source::File(file.into());
    let task = Task::read(grading.day, &source, grading.part)?;
    let ours = with_bar(None, |options| task.solve(options))?.answers;
    let mut expected = Vec::new();
    for &part in parts(grading.part) {
        let given = given.as_ref().and_then(|given| given[part.index()].clone());
        let is_missing = matches!(ours[part.index()], Some(Answer::Missing { .. }));
        let ours = table::answer(ours[part.index()].as_ref());
        let answer = given.unwrap_or(ours.clone());
        if is_missing && answer == ours {
            note(format!("skipped {}: part {part} has no answer ({ours})", shown(file)));
            return Ok(None);
        }
        if !is_missing && answer != ours {
            note(format!(
                "{}: part {part} is graded by its {answer}, but we get {ours}",
                shown(&answers)
            ));
        }
        expected.push((part, answer));
    }
    Ok(Some(expected))
}
