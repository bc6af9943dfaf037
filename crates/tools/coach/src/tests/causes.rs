//! The search for a cause, on programs that are simulated so that thousands of runs cost little.

use std::time::Duration;

use itertools::Itertools;
use launcher::Exit;
use puzzle_core::{Answer, Case, Day, Mistake, Options, Part, Puzzle, Random, Text, WrongRule};

use super::{SEATS, TILES, simulated_run};
use crate::case_run::{CaseRun, TimeOut};
use crate::cause::{Evidence, Faults, Miss, find};

/// What a program prints on an input, or `None` if it never ends.
type Program<'a> = &'a dyn Fn(&str) -> Option<String>;

fn printed(answer: Answer) -> Option<String> {
    (!matches!(answer, Answer::Missing { .. })).then(|| answer.to_string())
}

fn run(day: &Day, part: Part, program: Program, input: &str) -> CaseRun {
    let output = program(input);
    let exit = if output.is_some() { Exit::Success } else { Exit::OutOfTime };
    let time_out = TimeOut { limit: Duration::ZERO, is_hang: input.len() < 200 };
    let time_out = output.is_none().then_some(time_out);
    let mut run = simulated_run(day, &[part], input, exit, output.unwrap_or_default());
    run.time_out = time_out;
    let answers = run.answers.stated(&[part]).map(|statement| Some(statement?.answer));
    run.marked(&[part], answers)
}

fn parse(rule: &WrongRule, input: &str) -> Box<dyn Puzzle> {
    (rule.parse)(&Text::new(input).unwrap()).unwrap()
}

fn follow(rule: &WrongRule, part: Part, input: &str) -> Option<String> {
    printed(parse(rule, input).solve(part, &Options::default()).unwrap())
}

/// Runs the cases as `grade` does, and then searches. Also gives the number of fresh runs.
fn search(day: &Day, part: Part, program: Program) -> (Option<Vec<Faults>>, usize) {
    let cases = day.cases.iter().filter(|case| !Case::is_strict(case.name));
    let mut runs: Vec<CaseRun> = Vec::new();
    for case in cases.sorted_by_key(|case| case.text.len()) {
        if runs.iter().filter(|run| !run.run.succeeded()).count() < 2 {
            runs.push(run(day, part, program, case.text));
        }
    }
    let mut inputs = runs.iter().map(|run| run.case.input.clone()).collect_vec();
    let found = find(day, Evidence::new(part, &runs, true), &mut |input| {
        assert!(!inputs.contains(&input.into()));
        inputs.push(input.into());
        Some(run(day, part, program, input))
    });
    (found, inputs.len() - runs.len())
}

fn words(mistakes: &[&Mistake], changes: &[String]) -> String {
    mistakes
        .iter()
        .map(|mistake| mistake.name)
        .chain(changes.iter().map(String::as_str))
        .join(" + ")
}

fn in_words(alternatives: &[Faults]) -> String {
    let one = |faults: &Faults| {
        let miss = faults.miss.map(|Miss { is_high, .. }| if is_high { " + 1" } else { " - 1" });
        words(&faults.mistakes, &faults.changes) + miss.unwrap_or_default()
    };
    alternatives.iter().map(one).join(" or ")
}

/// The cause in words, or nothing.
fn cause(day: &Day, part: Part, program: Program) -> String {
    in_words(&search(day, part, program).0.unwrap_or_default())
}

fn rules(day: &Day, part: Part) -> Vec<WrongRule> {
    let named = day.mistakes.iter().filter(|mistake| mistake.parts.contains(&part));
    named.map(WrongRule::from).chain((day.wrong_rules)(part)).collect()
}

/// The first of a day's rules that has just these words.
fn rule(day: &Day, part: Part, wanted: &str) -> WrongRule {
    let mut rules = rules(day, part).into_iter();
    rules.find(|rule| words(&rule.mistakes, &rule.changes) == wanted).expect(wanted)
}

fn right(day: &Day, part: Part, input: &str) -> i128 {
    day.solve(input, part).unwrap().to_string().parse().unwrap()
}

fn rounds(puzzle: &dyn Puzzle, part: Part, last: u64) -> Vec<Box<dyn puzzle_core::Frame>> {
    let mut options = Options::default();
    options.rounds = Some(last);
    puzzle.frames(part, &options).unwrap().collect()
}

/// Whether a cause's words are a rule's, or have a range such as `3 to 7` around the rule's number.
fn covers(cause: &str, rule: &str) -> bool {
    if cause == rule {
        return true;
    }
    let mut cause = cause.split(' ').collect_vec();
    for word in rule.split(' ') {
        let number = |word: &str| word.parse::<u32>().ok();
        let length = match cause[..] {
            [low, "to" | "or", high, ..] if number(low).and(number(high)).is_some() => {
                (number(low)..=number(high)).contains(&number(word)).then_some(3)
            }
            [first, ..] if first == word => Some(1),
            _ => None,
        };
        let Some(length) = length else { return false };
        cause.drain(..length);
    }
    cause.is_empty()
}

/// How many generated inputs a cause is checked on, besides the cases.
const UNSEEN: usize = 3;

/// Draws rules with one change and with two, and checks the causes on inputs that no search sees.
fn drawn_rules_are_found(day: &Day, part: Part, draws: [usize; 2]) {
    let (rules, mut random) = (rules(day, part), Random::new(20));
    let cases =
        day.cases.iter().filter(|case| !Case::is_strict(case.name) && case.text.len() < 2000);
    let unseen = (100..100 + UNSEEN as u64).map(|seed| day.generate.unwrap()(seed, None).unwrap());
    let inputs = cases.map(|case| case.text.to_owned()).chain(unseen).collect_vec();
    let outcomes =
        |rule: &WrongRule| inputs.iter().map(|input| follow(rule, part, input)).collect_vec();
    // A rule that mostly hangs, or that is nearly always right, leaves too few answers to go by.
    let is_plain_to_see = |rule: &&WrongRule| {
        let (mut wrong, mut hangs) = (0, 0);
        for (outcome, input) in outcomes(rule).into_iter().zip(&inputs) {
            match outcome {
                Some(answer) => wrong += usize::from(answer != right(day, part, input).to_string()),
                _ => hangs += 1,
            }
        }
        wrong >= 5 && hangs <= 3
    };
    for (changes, draws) in (1..).zip(draws) {
        let family =
            rules.iter().filter(|rule| rule.mistakes.len() + rule.changes.len() == changes);
        let family = family.collect_vec();
        let drawn =
            std::iter::repeat_with(|| family[random.within(1..=family.len() as u32) as usize - 1]);
        for truth in drawn.filter(is_plain_to_see).take(draws) {
            let name = words(&truth.mistakes, &truth.changes);
            let found = search(day, part, &|input| follow(truth, part, input)).0.expect(&name);
            let expected = outcomes(truth);
            let is_true = |found: &Faults| {
                let wanted = words(&found.mistakes, &found.changes);
                // Of two changes, one may show so rarely that only the other is found.
                let is_a_part = wanted.split(" + ").all(|change| name.contains(change));
                let compared = if is_a_part { inputs.len() - UNSEEN } else { inputs.len() };
                let mut described = rules
                    .iter()
                    .filter(|rule| covers(&wanted, &words(&rule.mistakes, &rule.changes)));
                described.any(|rule| outcomes(rule)[..compared] == expected[..compared])
            };
            assert!(found.iter().any(is_true), "{name}: {}", in_words(&found));
        }
    }
}

#[test]
fn day_11s_rules_are_found() {
    drawn_rules_are_found(&SEATS, Part::One, [5, 4]);
    drawn_rules_are_found(&SEATS, Part::Two, [3, 2]);
}

#[test]
fn day_24s_rules_are_found() {
    drawn_rules_are_found(&TILES, Part::One, [5, 5]);
    drawn_rules_are_found(&TILES, Part::Two, [4, 1]);
}

#[test]
fn named_mistakes_are_named_after_a_few_fresh_runs() {
    for (day, part, name, named) in [
        (*SEATS, Part::One, "counts-itself", "counts-itself"),
        (*SEATS, Part::Two, "counts-itself", "limit-four or counts-itself"),
        (*SEATS, Part::Two, "sees-past-empty-seats + in-place", "sees-past-empty-seats + in-place"),
        (*TILES, Part::Two, "floor-grows-late", "floor-grows-late"),
    ] {
        let rule = rule(&day, part, name);
        let (found, runs) = search(&day, part, &|input| follow(&rule, part, input));
        assert_eq!(in_words(&found.unwrap_or_default()), named);
        assert!((2..=5).contains(&runs), "{name} took {runs} runs");
    }
}

#[test]
fn a_day_with_only_mistakes_and_cases_has_them_named() {
    let day = Day::new(TILES.title, TILES.example, TILES.parse)
        .with_mistakes(TILES.mistakes, TILES.cases);
    let rule = rule(&day, Part::One, "never-flips-back");
    assert_eq!(
        cause(&day, Part::One, &|input| follow(&rule, Part::One, input)),
        "never-flips-back"
    );
}

#[test]
fn a_wrong_last_round_and_an_answer_one_off_are_found_on_top_of_a_rule() {
    let three = "a black tile also stays black with 3 black neighbours";
    let rule = rule(&TILES, Part::Two, three);
    for (last, offset, finish) in [
        (99, 0, "+ the run stops after day 99"),
        (101, 0, "+ the run stops after day 101"),
        (100, -1, "- 1"),
    ] {
        let found = cause(&TILES, Part::Two, &|input| {
            let count = rounds(&*parse(&rule, input), Part::Two, last).pop().unwrap().count();
            printed((count as i64 + offset).into())
        });
        assert_eq!(found, format!("{three} {finish}"));
    }
}

#[test]
fn a_program_that_gives_up_after_100_rounds_is_told_so() {
    let found = cause(&SEATS, Part::One, &|input| {
        let hall: day11_seats::Hall = input.parse().unwrap();
        let last = hall.settle(day11_seats::Rules::Adjacent).unwrap();
        Some(if last.number < 100 { last.hall.occupied().to_string() } else { String::new() })
    });
    let least =
        found.strip_prefix("the run gives up after a fixed number of rounds (").expect(&found);
    let least = least.strip_suffix(" or more) and prints no answer").unwrap();
    assert!((80..=100).contains(&least.parse().unwrap()), "{found}");
}

#[test]
fn rounds_show_the_cause_of_a_program_that_prints_no_answer() {
    let rule = rule(&SEATS, Part::One, "negative-index-wraps");
    let found = cause(&SEATS, Part::One, &|input| {
        let frames = rounds(&*parse(&rule, input), Part::One, 8);
        let (symbols, width) = (SEATS.style.unwrap().states, frames[0].size().unwrap().0);
        let layouts = frames.iter().map(|frame| {
            let cells = frame.states().unwrap().into_iter().map(|at| symbols[at as usize].symbol);
            cells.chunks(width).into_iter().map(String::from_iter).join("\n")
        });
        Some(layouts.map(|layout| layout + "\n\n").collect())
    });
    assert_eq!(found, "negative-index-wraps");
}

#[test]
fn some_other_tally_does_not_hide_the_cause() {
    let rule = rule(&SEATS, Part::One, "in-place");
    let found = cause(&SEATS, Part::One, &|input| {
        let tally: String =
            (1..5).map(|round| format!("Round {round}: {}\n", 1000 + round)).collect();
        Some(tally + &follow(&rule, Part::One, input)?)
    });
    assert_eq!(found, "in-place");
}

#[test]
fn bugs_outside_the_family_get_no_cause() {
    for day in [*SEATS, *TILES] {
        let right = |input: &str| right(&day, Part::One, input);
        let bugs: [&dyn Fn(&str) -> i128; 5] = [
            &|_| 0,
            &|input| 2 * right(input),
            &|input| right(input) + i128::from(input.len() % 3 == 0),
            &|input| right(input) - i128::from(input == day.example),
            &|input| right(input) - i128::from(input.lines().count() == 4),
        ];
        for (index, bug) in bugs.iter().enumerate() {
            let found = cause(&day, Part::One, &|input| printed(bug(input).into()));
            assert_eq!(found, "", "{}, bug {index}", day.title);
        }
    }
}

#[test]
fn a_program_that_is_slow_or_only_hangs_gets_no_cause_and_is_not_run_again() {
    for most_bytes in [0, 5000] {
        let (found, runs) = search(&SEATS, Part::One, &|input| {
            let answer = (input.len() < most_bytes).then(|| right(&SEATS, Part::One, input));
            printed(answer.into())
        });
        assert!(found.is_none() && runs == 0, "{found:?} after {runs} runs");
    }
}

#[test]
fn a_mistake_that_fits_is_no_cause_unless_fresh_runs_bear_it_out() {
    let (part, rule) = (Part::One, rule(&TILES, Part::One, "never-flips-back"));
    let wrong = |input: &str| follow(&rule, part, input);
    let runs = TILES.cases.iter().map(|case| run(&TILES, part, &wrong, case.text)).collect_vec();
    assert!(find(&TILES, Evidence::new(part, &runs, true), &mut |_| None).is_none());
    let is_right = |input: &str| printed(right(&TILES, part, input).into());
    let mut run_right = |input: &str| Some(run(&TILES, part, &is_right, input));
    assert!(find(&TILES, Evidence::new(part, &runs, true), &mut run_right).is_none());
}

#[test]
fn a_short_line_of_sight_is_given_its_length() {
    let reaches = rules(&SEATS, Part::Two).into_iter().filter(|rule| {
        rule.mistakes.is_empty()
            && matches!(&rule.changes[..], [only] if only.contains("sight ends"))
    });
    for rule in reaches.step_by(2).take(2) {
        assert_eq!(
            cause(&SEATS, Part::Two, &|input| follow(&rule, Part::Two, input)),
            rule.changes[0]
        );
    }
}
