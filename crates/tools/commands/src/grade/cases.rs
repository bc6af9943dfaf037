//! The inputs that programs are graded on, with their right answers.

use std::path::{Path, PathBuf};

use clap::Args;
use coach::grade::{Privacy, TestCase};
use console::answers_file;
use console::args::{DAY_HELP, day_parser, part_parser};
use console::days::Entry;
use console::input::{Source, read_bytes};
use console::note;
use console::progress::with_bar;
use console::solve::{Task, parts};
use console::text::shown;
use puzzle_core::{Answer, Case, Error, Part};

/// Which cases to grade on.
#[derive(Args)]
pub(crate) struct CaseChoice {
    #[arg(value_parser = day_parser(), ignore_case = true, help = DAY_HELP)]
    pub(crate) day: &'static Entry,
    /// The program solves only this part [default: both]
    #[arg(short, long, value_parser = part_parser())]
    pub(crate) part: Option<Part>,
    /// Add the cases that are unlike any real input, and keep to LF line ends and a final newline
    #[arg(long)]
    pub(crate) strict: bool,
    /// Use the .txt files here in place of the day's cases
    #[arg(long = "cases", value_name = "DIR")]
    pub(crate) folder: Option<PathBuf>,
}

/// The cases in the chosen folder, or else the day's own, or else its samples under `inputs`.
pub(crate) fn tests(choice: &CaseChoice) -> Result<Vec<TestCase>, Error> {
    let samples = choice.day.own_input().with_extension("");
    match &choice.folder {
        Some(folder) => tests_in(choice, folder),
        None if !choice.day.day.cases.is_empty() => built_in_tests(choice),
        None if samples.is_dir() => tests_in(choice, &samples),
        None => {
            let (day, samples) = (choice.day.id(), shown(&samples));
            Err(format!("{day} has no cases; put inputs in {samples}, or use --cases").into())
        }
    }
}

fn built_in_tests(choice: &CaseChoice) -> Result<Vec<TestCase>, Error> {
    let day = &choice.day.day;
    let mut tests = Vec::new();
    for case in day.cases.iter().filter(|case| choice.strict || !Case::is_strict(case.name)) {
        let test = TestCase::solved(day, parts(choice.part), case.name, case.text.into());
        tests.push(test.ok_or_else(|| format!("the case {} has no answer", case.name))?);
    }
    Ok(tests)
}

fn tests_in(choice: &CaseChoice, dir: &Path) -> Result<Vec<TestCase>, Error> {
    let mut tests = Vec::new();
    for file in console::folder::files_in(dir)? {
        let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let is_case = file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("txt"));
        if is_case
            && (choice.strict || !Case::is_strict(&name))
            && let Some(expected) = expected(choice, &file)?
        {
            tests.push(TestCase {
                name,
                input: read_bytes(&file)?,
                expected,
                privacy: Privacy::Key,
            });
        }
    }
    if tests.is_empty() {
        let wanted = "expected NAME.txt files with an answer to each part that is graded";
        return Err(format!("no cases in {}: {wanted}", shown(dir)).into());
    }
    Ok(tests)
}

/// The expected answer to each graded part: that in the `.answers` file beside the case, or else our
/// solver's. Returns `None`, so that the case is skipped, if a part has no answer.
fn expected(choice: &CaseChoice, file: &Path) -> Result<Option<[Option<String>; 2]>, Error> {
    let answers = file.with_extension("answers");
    let given = answers.exists().then(|| answers_file::read(&answers, choice.part)).transpose()?;
    let source = Source::File(file.into());
    let task = Task::read(choice.day, &source, choice.part)?;
    let ours = with_bar(None, |options| task.solve(options))?.answers;
    let mut expected = [None, None];
    for &part in parts(choice.part) {
        let given = given.as_ref().and_then(|given| given[part.index()].clone());
        let is_missing = matches!(ours[part.index()], Some(Answer::Missing { .. }));
        let ours = console::text::answer(ours[part.index()].as_ref());
        let answer = given.unwrap_or(ours.clone());
        if is_missing && answer == ours {
            note(format!("skipped {}: part {part} has no answer ({ours})", shown(file)));
            return Ok(None);
        }
        if !is_missing && answer != ours {
            note(format!(
                "{}: this says {answer} for part {part}, which is used, but we get {ours}",
                shown(&answers)
            ));
        }
        expected[part.index()] = Some(answer);
    }
    Ok(Some(expected))
}
