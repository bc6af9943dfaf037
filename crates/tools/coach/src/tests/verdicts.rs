//! The outcome of each wording, on programs that are simulated so that hundreds cost little.
//!
//! A program here is a template for its output, in which each field stands for a number of the case.

use std::collections::HashMap;
use std::sync::LazyLock;

use itertools::Itertools;
use launcher::Exit;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use puzzle_core::{Case, Day, Options, Part, Text};

use super::simulated_run;
use crate::case_run::{CaseRun, Mark};
use crate::grade::marker::Marker;
use crate::solutions::outcome;
use Outcome::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    Right,
    NotGraded,
    Wrong,
}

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
            let text = Text::new(case.text).unwrap();
            let puzzle = (day.parse)(&text, &mut Vec::new()).unwrap();
            let limit_too_high = day.mistakes.iter().find(|each| each.name == "limit-too-high");
            let mistaken = limit_too_high.map(|mistake| outcome(mistake, &text, part).unwrap());
            let seats = case.text.matches('L').count() as i64;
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
                ("{mistaken}", mistaken.iter().join("")),
                ("{seats}", seats.to_string()),
                ("{empty}", (seats - n).to_string()),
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

    fn marked(&self, parts: &[Part], template: &str) -> (Marker, Vec<CaseRun>) {
        let mut runs = Vec::new();
        for (input, fields) in &self.fields {
            let fill = |text: String, (field, value): (&&str, &String)| text.replace(field, value);
            let output = fields.iter().fold(template.into(), fill);
            runs.push(simulated_run(&self.day, parts, input, Exit::Success, output));
        }
        let marker = Marker::for_output(&self.day, parts, &runs, true);
        let runs = runs.into_iter().map(|run| marker.mark(run)).collect();
        (marker, runs)
    }

    /// The parts that the program is taken to answer, and how many cases it fails in those.
    fn marks(&self, parts: &[Part], template: &str) -> (Vec<Part>, usize) {
        let (marker, runs) = self.marked(parts, template);
        (marker.parts, runs.iter().filter(|run| run.mark != Mark::Right).count())
    }

    fn outcome(&self, parts: &[Part], template: &str) -> Outcome {
        let (marker, runs) = self.marked(parts, template);
        if marker.ambiguous_parts().next().is_some() {
            NotGraded
        } else if marker.parts == parts && runs.iter().all(|run| run.mark == Mark::Right) {
            Right
        } else {
            Wrong
        }
    }

    #[track_caller]
    fn check(&self, parts: &[Part], expected: Outcome, templates: &[&str]) {
        let outcomes = templates.iter().map(|template| (template, self.outcome(parts, template)));
        let misjudged = outcomes.filter(|&(_, outcome)| outcome != expected).collect_vec();
        assert!(misjudged.is_empty(), "these should be {expected:?}: {misjudged:#?}");
    }
}

#[test]
fn a_right_answer_that_is_stated_passes() {
    let one_part = [
        "{n}",
        "{series}\n{n}",
        "Occupied seats: {n} out of {seats}",
        "Occupied seats at this time: {n}",
        "occupied={n} empty={empty}",
        "There are {n} occupied seats in the 10 x 12 grid",
        "{n}\nStabilized after {rounds} iterations",
        "Answer: {n} after {rounds} rounds",
        "Answer: {n} (expected 37)",
        "Test result: 37\nmine {n}",
        "Problem 1 - Game of Flights, CS 101\nOccupied seats: {n}",
        "Day 11 Part 1 (limit 4):\n{n}",
        "Part 1: {n} (12,34 ms)\nPart 2: TODO",
        "Part 1: {n}\nPart 2: None",
        "np.float64({n}.0)",
        "{n}\nNone",
        "Answer:\n{n}",
        "[2020-12-11 10:00:01] INFO result={n} pid=4711",
        "{n}\nElapsed: 0.{time} s",
        "Runden: {rounds}\nBesetzte Plätze: {n}",
        "Après {rounds} tours, sièges occupés : {n}",
        "Занято мест: {n}",
        "最终有{n}个座位被占用",
        "عدد المقاعد المشغولة: {n}",
    ];
    SEATS.check(FIRST, Right, &one_part);
    let both_parts = [
        "First: {n} Second: {m}",
        "({n}, {m})",
        "(np.int64({n}), np.int64({m}))",
        "{n} <- part 1\n{m} <- part 2",
        "Occupied: {n}\nRounds: {rounds}\nOccupied: {m}\nRounds: {time}",
        "Part 1\n{n}\nRounds: {rounds}\nPart 2\n{m}\nRounds: {time}",
        "Part 2: {m}\nPart 1: {n}\nTotal: {seats}",
        "Question 1 gives {n}\nQuestion 2: it takes {rounds} rounds\nQuestion 2 gives {m}",
        "Teil 1: {n}\nTeil 2: {m}",
        "Parte uno: {n}\nParte dos: {m}",
        "第一部分：{n}\n第二部分：{m}",
    ];
    SEATS.check(BOTH, Right, &both_parts);
    TILES.check(SECOND, Right, &["{series}", "{m}\n{series}\nDays: 100", "Tag 100: {n}"]);
}

#[test]
fn a_right_answer_that_is_not_the_stated_one_is_not_graded() {
    let one_part = [
        "Answer: {n}\nTotal seats: {seats}",
        "Seats taken: {n}\nSeats left: {empty}",
        "{n} of {seats} seats are occupied",
        "({n}, {rounds})",
        "Counter({'#': {n}, 'L': {empty}})",
        "{n}\nPress 1 to run again or 0 to quit",
        "{n}\n[500, 501, {time}]",
        "Part 1: ({n}, {rounds})",
        "Example part 1: 37\nAnswer: {n}",
        "Occupied seats -{n}",
        "{n}\n{m}",
        "Part B: {n}",
        "Ocupados: {n}\nLibres: {empty}",
        "{n} Plätze nach {rounds} Runden",
        "Wynik: {n}\nCzas: {time} milisekund",
        "{n} sièges occupés sur {seats}",
        "答え: {n}\n回数: {rounds}",
    ];
    SEATS.check(FIRST, NotGraded, &one_part);
    SEATS.check(SECOND, NotGraded, &["Part A: {m}", "{m}\n{n}"]);
    let both_parts = ["{n}\n{m}\n{time}", "Visible: {m}\nAdjacent: {n}", "Osa 2: {m}\nOsa 1: {n}"];
    SEATS.check(BOTH, NotGraded, &both_parts);
    TILES.check(FIRST, NotGraded, &["{m}\n{n}"]);
}

#[test]
fn a_right_number_beside_a_wrong_answer_is_not_graded() {
    let one_part = [
        "{series}\nTotal: {2n}",
        "{series}\nTotal: 0",
        "{series}\nTotal: None",
        "{series}\nAnswer: ???",
        "{series}\nOccupied: []",
        "{series}\nResult: {2n}.5",
        "{series}\nFinal round: {2n}",
        "{series}\nИтого {mistaken} мест",
        "{series}\nGesamt: {mistaken}",
        "{series}\n{2n} occupied",
        "Answer: {2n}\nx = {n}",
        "Occupied: {mistaken}\n{n}",
        "occupied={empty} empty={n}",
        "counted {n}, so the answer is {2n}",
        "{n}\nOccupied at the end of the day: {2n}",
        "{n}\nPart 1: undefined",
        "{n}\n{rare}",
        "{n}\n-1",
        "{n} {n+1}",
    ];
    SEATS.check(FIRST, NotGraded, &one_part);
    TILES.check(SECOND, NotGraded, &["{series}\nday 101: {after}", "{series}\n{before}"]);
}

#[test]
fn a_plain_label_or_the_lack_of_a_right_place_makes_it_wrong() {
    let one_part = [
        "Part 1: {empty}\ndebug {n}",
        "Part 1: {2n} (or {n})",
        "Answer: {mistaken}\nTotal seats: {seats}",
        "Ergebnis: {rare}",
        &(0..3000).join("\n"),
    ];
    SEATS.check(FIRST, Wrong, &one_part);
    let both_parts = ["Part 1: {m}\nPart 2: {n}", "Second: {n}\nFirst: {m}", "{n}\n{n}", "{n}"];
    SEATS.check(BOTH, Wrong, &both_parts);
}

#[test]
fn a_program_that_answers_one_part_is_marked_on_that_part() {
    for template in [
        "{n}",
        "Part 1: {n}",
        "{series}\n{n}",
        "{series}\nPart 1: {n}",
        "Part 1: {n}\nPart 2: None",
    ] {
        assert_eq!(SEATS.marks(BOTH, template), (vec![Part::One], 0), "{template}");
    }
    for template in ["{m}", "Part 2: {m}"] {
        assert_eq!(SEATS.marks(BOTH, template), (vec![Part::Two], 0), "{template}");
    }
}

#[test]
fn a_wrong_program_is_marked_on_the_number_that_it_means() {
    assert_eq!(SEATS.marks(FIRST, "{rare}\nRunden: {rounds}"), (vec![Part::One], 1));
    for template in [
        "{mistaken} of {seats} seats are occupied",
        "Besetzt: {mistaken}\nFrei: {empty}\nPlätze: {seats}",
        "{mistaken}\nCiclos: {rounds}",
    ] {
        let runs = SEATS.marked(FIRST, template).1;
        let example = runs.iter().find(|run| run.text == SEATS.day.example).unwrap();
        assert_eq!(example.answer(Part::One).unwrap().number, Some(46), "{template}");
    }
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
const AFTER_PLAIN: &[&str] = &["Rounds: {rounds}", "Time: {time} ms", "0.{time}", "{time}", "Done"];
/// Lines that may also come after a number that is called the answer.
const AFTER_ANNOUNCED: &[&str] = &["debug {n}"];
/// Lines that may also come after an answer with a label.
const AFTER_A_LABEL: &[&str] = &["{n}", "Answer: {n}", "{series}", "({n}, {rounds})"];
/// Ways of stating the answer `X`.
const PLAIN: &[&str] = &["X", "Total: X", "Seats taken: X (12 ms)", "(X, {rounds})"];
const ANNOUNCED: &[&str] =
    &["Answer: X", "X occupied seats", "The result is X after {rounds} rounds"];
const LABELLED: &[&str] = &["Part 1: X", "part one = X", "Part 1: X (debug {n})", "First: X"];
const WRONG: &[&str] = &["{empty}", "{n+1}", "{2n}", "{before}", "{rare}", "0"];

/// An output with `X` for its answer.
fn outputs() -> impl Strategy<Value = String> {
    let lines = |choices: Vec<&'static str>| proptest::collection::vec(select(choices), 0..3);
    let ending = prop_oneof![
        (select(PLAIN), lines(AFTER_PLAIN.into())),
        (select(ANNOUNCED), lines([AFTER_PLAIN, AFTER_ANNOUNCED].concat())),
        (select(LABELLED), lines([AFTER_PLAIN, AFTER_ANNOUNCED, AFTER_A_LABEL].concat())),
    ];
    (lines(BEFORE.into()), ending).prop_map(|(before, (statement, after))| {
        [before, vec![statement], after].concat().join("\n")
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
    fn a_right_answer_never_fails_and_a_wrong_one_never_passes(
        output in outputs(),
        wrong in select(WRONG),
    ) {
        prop_assert_ne!(SEATS.outcome(FIRST, &output.replace('X', "{n}")), Wrong);
        prop_assert_ne!(SEATS.outcome(FIRST, &output.replace('X', wrong)), Right);
    }
}
