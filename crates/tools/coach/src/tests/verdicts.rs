//! Which outputs pass, on programs that are simulated so that hundreds cost little.
//!
//! A program here is a template for its output, in which each field stands for a number of the case.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use itertools::Itertools;
use launcher::{Exit, Run};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use puzzle_core::{Case, Day, Options, Part, Text};

use crate::case_run::{CaseRun, Mark, TestCase};
use crate::grade::Marker;

const FIRST: &[Part] = &[Part::One];
const SECOND: &[Part] = &[Part::Two];
const BOTH: &[Part] = &Part::BOTH;

/// A day, and each of its small cases with the fields that a template may use.
struct Cases {
    day: Day,
    fields: Vec<(&'static str, HashMap<&'static str, String>)>,
}

static SEATS: LazyLock<Cases> = LazyLock::new(|| Cases::of(*super::SEATS, Part::One));
static TILES: LazyLock<Cases> = LazyLock::new(|| Cases::of(*super::TILES, Part::Two));

impl Cases {
    /// `{n}` is the answer to `part`, and `{m}` the other part's.
    fn of(day: Day, part: Part) -> Self {
        let cases = day.cases.iter().filter(|case| !Case::is_strict(case.name));
        let cases =
            cases.filter(|case| case.text.len() < 1000).sorted_by_key(|case| case.text.len());
        let fields = (1..).zip(cases).map(|(index, case)| {
            let answer = |part| day.solve(case.text, part).unwrap().to_string();
            let n: i64 = answer(part).parse().unwrap();
            let puzzle = (day.parse)(&Text::new(case.text).unwrap(), &mut Vec::new()).unwrap();
            let frames = puzzle.frames(part, &Options::default()).unwrap();
            let counts = frames.map(|frame| frame.count()).collect_vec();
            let mut options = Options::default();
            options.rounds = Some(counts.len() as u64);
            let round = day.style.unwrap().round;
            let series =
                counts.iter().enumerate().map(|(at, count)| format!("{round} {at}: {count}"));
            let fields = [
                ("{n}", n.to_string()),
                ("{m}", answer(part.other())),
                ("{n+1}", (n + 1).to_string()),
                ("{2n}", (2 * n).to_string()),
                ("{empty}", (case.text.matches('L').count() as i64 - n).to_string()),
                ("{rare}", (n + i64::from(index == 9)).to_string()),
                ("{before}", counts[counts.len() - 2].to_string()),
                ("{after}", puzzle.last_frame(part, &options).unwrap().count().to_string()),
                ("{rounds}", (counts.len() - 1).to_string()),
                ("{time}", (100 + index * 37 % 50).to_string()),
                ("{series}", series.collect_vec().join("\n")),
            ];
            (case.text, HashMap::from(fields))
        });
        Self { day, fields: fields.collect() }
    }

    /// The parts that the program is taken to answer, and how many cases it fails in those.
    fn marks(&self, parts: &[Part], template: &str) -> (Vec<Part>, usize) {
        let mut runs = Vec::new();
        for (input, fields) in &self.fields {
            let fill = |text: String, (field, value): (&&str, &String)| text.replace(field, value);
            let output = fields.iter().fold(template.into(), fill);
            let (exit, time) = (Exit::Success, Duration::ZERO);
            let run = Run::new(exit, time, output);
            let case = TestCase::solved(&self.day, parts, "", input.as_bytes().into()).unwrap();
            runs.push(CaseRun::new(&self.day, 0, case, Arc::new(run)));
        }
        let marker = Marker::as_stated(&self.day, parts, false).learnt_from(&runs);
        runs.iter_mut().for_each(|run| marker.mark(run));
        (marker.parts, runs.iter().filter(|run| run.mark() != Mark::Right).count())
    }

    fn passes(&self, parts: &[Part], template: &str) -> bool {
        self.marks(parts, template) == (parts.to_vec(), 0)
    }

    #[track_caller]
    fn check(&self, parts: &[Part], is_right: bool, templates: &[&str]) {
        let misjudged =
            templates.iter().filter(|template| self.passes(parts, template) != is_right);
        assert_eq!(misjudged.collect_vec(), [""; 0].iter().collect_vec());
    }
}

#[test]
fn a_right_answer_passes_wherever_it_stands() {
    let one_part = [
        "({n}, {rounds})",
        "({n}, {empty})",
        "Counter({'#': {n}, 'L': {empty}})",
        "occupied={n} empty={empty}",
        "Occupied: {n}\nEmpty: {empty}",
        "{n}\nRounds: {rounds}",
        "people {n}\n{time}",
        "{n}\n[500, 501, {time}]",
        "Day 11 Part 1 (limit 4):\n{n}",
        "Answer: {n} after {rounds} rounds",
        "Part 1: ({rounds}, {n})",
        "Part 1: {n} (12,34 ms)",
        "np.float64({n}.0)",
        "Test result: 37\nmine {n}",
        "{n}\n{m}",
        "Adjacent: {n}\nVisible: {m}",
        "{n} {m}",
    ];
    SEATS.check(FIRST, true, &one_part);
    let both_parts = [
        "First: {n} Second: {m}",
        "({n}, {m})",
        "{series}\n{n} {m}",
        "{n}\n{m}\n{time}",
        "Occupied: {n}\nRounds: {rounds}\nOccupied: {m}\nRounds: {time}",
        "Part 1\n{n}\nRounds: {rounds}\nPart 2\n{m}\nRounds: {time}",
        "Part 2: {m}\nPart 1: {n}",
    ];
    SEATS.check(BOTH, true, &both_parts);
    TILES.check(SECOND, true, &["{series}", "{m}\n{series}\nDays: 100"]);
    TILES.check(BOTH, true, &["{m}\n{series}", "{series}"]);
    TILES.check(FIRST, true, &["{m}\n{series}", "{m}\n{n}"]);
}

#[test]
fn a_right_number_beside_a_wrong_answer_does_not_pass() {
    let one_part = [
        "Part 1: {empty}\ndebug {n}",
        "Part 1: {2n} (or {n})",
        "Part 1: {2n}, really {n}",
        "Part 2: {n}",
        "Answer: {2n}\nx = {n}",
        "occupied={n} empty={empty}\nTotal seats taken: {empty}",
        "occupied={empty} empty={n}",
        "Counter({'#': {empty}, 'L': {n}})",
        "{series}\nAnswer: {2n}",
        "{series}\n{2n} occupied",
        "{n}\n{n+1}",
        "{n} {n+1}",
        "{n}\n{rare}",
        "{n}\n{before}",
        "{n}\n0",
        "seats {n}\nTotal: {empty}\nRounds: {rounds}",
        "x {n}\n{m}",
        "{n}\nAnswer: {m}",
        "counted {n}, so the answer is {2n}",
        "x={n} total={empty}",
    ];
    SEATS.check(FIRST, false, &one_part);
    SEATS.check(FIRST, false, &[&(0..3000).join("\n")]);
    SEATS.check(SECOND, false, &["{m}\n{n}", "{m} {n}"]);
    let swapped = [
        "Part 1: {m}\nPart 2: {n}",
        "{m}\n{n}",
        "{m} {n}",
        "{m}\n{n}\n{time}",
        "Second: {n}\nFirst: {m}",
        "Part 2\n{n}\nPart 1\n{m}",
        "{n}\n{n}",
        "{n}",
    ];
    SEATS.check(BOTH, false, &swapped);
    TILES.check(SECOND, false, &["{series}\nday 101: {after}", "{series}\n{before}", "{n}\n{m}"]);
}

#[test]
fn a_program_that_answers_one_part_is_marked_on_that_part() {
    for template in ["{n}", "Part 1: {n}", "{series}\n{n}", "{series}\nPart 1: {n}"] {
        assert_eq!(SEATS.marks(BOTH, template), (vec![Part::One], 0), "{template}");
    }
    for template in ["{m}", "Part 2: {m}"] {
        assert_eq!(SEATS.marks(BOTH, template), (vec![Part::Two], 0), "{template}");
    }
}

#[test]
fn a_rare_bug_is_reported_from_where_the_answers_stand() {
    assert_eq!(SEATS.marks(FIRST, "{rare}\nRounds: {rounds}"), (vec![Part::One], 1));
}

/// Lines that may come before the answer. Some hold the right one.
const BEFORE: &[&str] = &[
    "Day 11",
    "{series}",
    "debug {n}",
    "seen {n}",
    "occupied={n} empty={empty}",
    "({n}, {rounds})",
];
/// Lines that may come after any answer.
const AFTER: &[&str] =
    &["debug {n}", "Rounds: {rounds}", "Time: {time} ms", "0.{time}", "{time}", "Done"];
/// Lines that may also come after an answer with a label.
const AFTER_A_LABEL: &[&str] = &["{n}", "Answer: {n}", "{series}", "({n}, {rounds})"];
/// Ways of stating the answer `X`.
const PLAIN: &[&str] = &["X", "Total: X", "Seats taken: X (12 ms)", "(X, {rounds})"];
const ANNOUNCED: &[&str] =
    &["Answer: X", "X occupied seats", "The result is X after {rounds} rounds"];
const LABELLED: &[&str] = &["Part 1: X", "part one = X", "Part 1: X (debug {n})", "First: X"];
/// Wrong answers that something explains, and one that nothing does.
const EXPLAINED: &[&str] = &["{empty}", "{n+1}", "{before}", "{rare}", "0"];
const UNEXPLAINED: &str = "{2n}";

/// An output with `X` for its answer, and a wrong answer that must not pass there.
fn outputs() -> impl Strategy<Value = (String, &'static str)> {
    let lines = |choices: Vec<&'static str>| proptest::collection::vec(select(choices), 0..3);
    let any_wrong = [EXPLAINED, &[UNEXPLAINED]].concat();
    let ending = prop_oneof![
        (select(PLAIN), lines(AFTER.into()), select(EXPLAINED)),
        (select(ANNOUNCED), lines(AFTER.into()), select(any_wrong.clone())),
        (select(LABELLED), lines([AFTER, AFTER_A_LABEL].concat()), select(any_wrong)),
    ];
    (lines(BEFORE.into()), ending).prop_map(|(before, (statement, after, wrong))| {
        ([before, vec![statement], after].concat().join("\n"), wrong)
    })
}

proptest! {
    #![proptest_config(Config {
        cases: 400,
        rng_seed: RngSeed::Fixed(25),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn an_output_passes_just_if_its_stated_answer_is_right((output, wrong) in outputs()) {
        prop_assert!(SEATS.passes(FIRST, &output.replace('X', "{n}")), "a right one fails");
        prop_assert!(!SEATS.passes(FIRST, &output.replace('X', wrong)), "a wrong one passes");
    }
}
