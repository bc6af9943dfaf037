//! Runs a program on cases, marks it, and looks for the cause of any failure.
//!
//! A *form* is the way that a file is saved: its line ends, and whether it has a final one. The *own*
//! input is the user's real puzzle input, which is graded as one more case. The *key* is a teacher's
//! own cases, which no student may see.
//!
//! | Step | Module |
//! |---|---|
//! | Gather the cases and the settings | `exam`, `generated` |
//! | Run every case, in the form that the program needs and within a limit | `tester`, `forms`, `limits` |
//! | Decide which numbers of the output are the answers, and mark each run | `marker`, `source`, `best_fit` |
//! | Quote both numbers, if it is not clear which is the answer | `ambiguity` |
//! | Explain a failure, which may take more runs | `failure`, `shrink`, `diagnose` |
//! | Remove what a reader may not see from the finished `report` | `spoilers`, `key` |

mod ambiguity;
mod best_fit;
mod diagnose;
mod exam;
mod failure;
mod forms;
mod generated;
mod key;
mod limits;
pub(crate) mod marker;
mod report;
mod shrink;
mod source;
mod spoilers;
mod tester;

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use launcher::{FileForm, InputFault, Launcher, NotRun, OutputSource, Settings};
use puzzle_core::Part;

pub use crate::case::{Privacy, TestCase};
pub use crate::case_run::Mark;
use crate::transcript::answers::Printed;
pub use ambiguity::{Ambiguity, Quotes};
pub use exam::{Exam, InputTest, OWN_INPUT, OwnInput, Policy};
use forms::Graded;
pub use report::{AnswerVerdict, CaseResult, Cause, Failure, Method, Origin, PartResult, Report};
use tester::{Results, Tester};

/// Grades any number of programs on one exam, from any number of threads.
pub struct Grader<'a> {
    exam: Exam<'a>,
    launcher: Launcher<'a>,
}

impl<'a> Grader<'a> {
    /// A grader that has built nothing yet.
    pub fn new(exam: Exam<'a>) -> Self {
        let input_test = InputTest::new(exam.day, exam.cases);
        let launcher = Launcher::new(Settings {
            setup: exam.setup,
            probes: exam.probes(),
            is_input: Box::new(move |file| input_test.is_input(file)),
            has_answer: Box::new(exam.answer_test()),
            probe_limit: exam.policy.timeout.unwrap_or(limits::USUAL_LIMIT),
            stop: exam.stop,
        });
        Self { exam, launcher }
    }

    /// Grades the program in a file or a folder.
    pub fn grade(&self, path: &Path) -> Result<Report, NotRun> {
        let exam = &self.exam;
        let program = self.launcher.prepare(path)?;
        let opened = program.opened().cloned();
        // If the user's folder has a puzzle input in the file that the program opens, this is it.
        let own_file = opened.as_ref().and_then(|file| file.original.as_deref());
        let own_form = exam.own_form(own_file);

        let mut cases = exam.cases_for(program.fingerprint());
        cases.extend(exam.own_case(own_file));
        let required_form = if exam.policy.is_strict { Some(FileForm::PLAIN) } else { own_form };

        let mut tester = Tester::new(exam, program);
        let graded = forms::run_in_best_form(&mut tester, cases, required_form)?;
        let ambiguities = ambiguity::to_report(&mut tester, &graded)?;
        // An ambiguous program may be right, so no case is shown as its failure.
        let failures = if ambiguities.is_empty() {
            failure::clearest(&mut tester, &graded)?
        } else {
            Vec::new()
        };
        let causes = diagnose::causes(&mut tester, &graded);
        if exam.stop.load(Ordering::Relaxed) {
            return Err(NotRun::Interrupted);
        }

        let method = method(&tester, &graded, opened.map(|file| file.path), own_form);
        let cases = case_results(&graded.results, tester.program.input_fault());
        let mut report = Report {
            day: *exam.day,
            number: exam.number,
            method,
            cases,
            causes,
            failures,
            ambiguities,
        };
        if exam.policy.hides_spoilers {
            spoilers::remove(&mut report);
        }
        Ok(report)
    }
}

/// How the program was run and read. `opened` is the input file that it opens.
fn method(
    tester: &Tester,
    graded: &Graded,
    opened: Option<PathBuf>,
    own_form: Option<FileForm>,
) -> Method {
    let (exam, runs) = (tester.exam, &graded.results.runs);
    let last_success = runs.iter().rfind(|run| run.run.succeeded());
    Method {
        ran: tester.program.name().into(),
        is_call: exam.is_call(),
        opened,
        may_lack_file: !exam.is_call() && tester.program.is_silent(),
        form: graded.form,
        is_own_form: own_form == Some(graded.form),
        answers_read_elsewhere: answers_read_elsewhere(exam, &graded.results),
        source: last_success.map_or(OutputSource::Stdout, |run| run.run.source.clone()),
        refusal: runs.iter().find_map(|run| run.run.refusal.clone()),
        may_lack_memory: runs.iter().any(|run| run.run.may_lack_memory()),
    }
}

fn case_results(results: &Results, input_fault: Option<&InputFault>) -> Vec<CaseResult> {
    let mut cases: Vec<CaseResult> = results.runs.iter().map(CaseResult::of).collect();
    cases.extend(results.skipped.iter().map(CaseResult::skipped));
    // A function that opens some other file has not answered for the one that it was given.
    if let Some(InputFault::IgnoresParameter(_)) = input_fault {
        for case in cases.iter_mut().filter(|case| case.mark == Mark::Right) {
            case.mark = Mark::NoAnswer;
        }
    }
    cases
}

/// A wrong program's answer may be read from another number than the one that it states. For each
/// part in which it is, this gives one line to show what was read. The line is from the run on the
/// example if possible, and never from the user's own input.
fn answers_read_elsewhere(exam: &Exam, results: &Results) -> Vec<(Part, Printed)> {
    let mut quotable = results.finished().filter(|run| run.case.privacy != Privacy::Own);
    let on_example = quotable.clone().find(|run| run.text == exam.day.example);
    let Some(run) = on_example.or_else(|| quotable.next()) else { return Vec::new() };
    let moved = results.marker.parts.iter().filter(|&&part| results.marker.has_moved(part));
    moved.filter_map(|&part| Some((part, run.answer(part)?.clone()))).collect()
}
