//! Loads the cases that `grade` runs programs on. A case is an input with its right answers.

use std::path::{Path, PathBuf};

use clap::Args;
use coach::grade::{Privacy, TestCase};
use console::answers_file;
use console::args::{DAY_HELP, day_parser, part_parser};
use console::days::Entry;
use console::input::{Source, read_bytes};
use console::note;
use console::progress::with_bar;
use console::solve::{ByPart, Task, parts};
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

impl CaseChoice {
    /// Whether the case of this name is used. One named `strict-…` is used only with `--strict`.
    fn includes(&self, name: &str) -> bool {
        self.strict || !Case::is_strict(name)
    }
}

/// The cases in the chosen folder, or else the day's own, or else its samples under `inputs`.
pub(crate) fn load(choice: &CaseChoice) -> Result<Vec<TestCase>, Error> {
    // The samples are in `inputs/dayNN`, beside the user's `inputs/dayNN.txt`.
    let samples = choice.day.own_input().with_extension("");
    let has_built_in_cases = !choice.day.day.cases.is_empty();
    match &choice.folder {
        Some(folder) => cases_in(choice, folder),
        None if has_built_in_cases => built_in_cases(choice),
        None if samples.is_dir() => cases_in(choice, &samples),
        None => {
            let (day, samples) = (choice.day.id(), shown(&samples));
            Err(format!("{day} has no cases; put inputs in {samples}, or use --cases").into())
        }
    }
}

fn built_in_cases(choice: &CaseChoice) -> Result<Vec<TestCase>, Error> {
    let day = &choice.day.day;
    let mut cases = Vec::new();
    for case in day.cases.iter().filter(|case| choice.includes(case.name)) {
        let solved = TestCase::solved(day, parts(choice.part), case.name, case.text.into());
        cases.push(solved.ok_or_else(|| format!("the case {} has no answer", case.name))?);
    }
    Ok(cases)
}

/// The `.txt` files in `dir`. They count as a teacher's *key*, which is kept secret from students.
fn cases_in(choice: &CaseChoice, dir: &Path) -> Result<Vec<TestCase>, Error> {
    let mut cases = Vec::new();
    for file in console::folder::files_in(dir)? {
        let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let is_text_file =
            file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("txt"));
        if is_text_file
            && choice.includes(&name)
            && let Some(expected) = expected(choice, &file)?
        {
            cases.push(TestCase {
                name,
                input: read_bytes(&file)?,
                expected,
                privacy: Privacy::Key,
            });
        }
    }
    if cases.is_empty() {
        let wanted = "expected NAME.txt files with an answer to each part that is graded";
        return Err(format!("no cases in {}: {wanted}", shown(dir)).into());
    }
    Ok(cases)
}

/// The expected answer to each graded part of the case in `file`.
///
/// An `.answers` file beside the case overrules our solver, with a note if the two differ. If the
/// solver finds that a part has no answer and that file gives no other, this returns `None`, so that
/// the case is skipped.
fn expected(choice: &CaseChoice, file: &Path) -> Result<Option<ByPart<String>>, Error> {
    let answers_path = file.with_extension("answers");
    let from_file = if answers_path.exists() {
        answers_file::read(&answers_path, choice.part)?
    } else {
        [None, None]
    };
    let source = Source::File(file.into());
    let task = Task::read(choice.day, &source, choice.part)?;
    let from_solver = with_bar(None, |options| task.solve(options))?.answers;
    let mut expected = [None, None];
    for &part in parts(choice.part) {
        let solved = from_solver[part.index()].as_ref();
        let solver_has_none = matches!(solved, Some(Answer::Missing { .. }));
        // For a missing answer, this is a label such as `never settles`.
        let ours = console::text::answer(solved);
        let answer = from_file[part.index()].clone().unwrap_or(ours.clone());
        if solver_has_none && answer == ours {
            note(format!("skipped {}: part {part} has no answer ({ours})", shown(file)));
            return Ok(None);
        }
        if !solver_has_none && answer != ours {
            note(format!(
                "{}: this says {answer} for part {part}, which is used, but we get {ours}",
                shown(&answers_path)
            ));
        }
        expected[part.index()] = Some(answer);
    }
    Ok(Some(expected))
}
