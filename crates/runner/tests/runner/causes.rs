//! The search for a cause, on programs that are simulated so that thousands of runs cost little.

use coach::RoundValue;
use coach::cause::{Cause, Observation, Outcome, find};
use itertools::Itertools;
use puzzle_core::{Answer, Case, Day, Mistake, Options, Part, Puzzle, Random, Text, WrongRule};

const SEATS: Day = day11_seats::DAY;
const TILES: Day = day24_lobby::DAY;

/// What a program does on an input.
type Program<'a> = &'a dyn Fn(&str) -> Observation;

fn observed(input: &str, answer: Answer) -> Observation {
    let outcome = match answer {
        Answer::Missing { .. } => Outcome::OutOfTime,
        answer => Outcome::Answered(answer),
    };
    Observation { input: input.into(), outcome, rounds: Vec::new() }
}

fn parse(rule: &WrongRule, input: &str) -> Box<dyn Puzzle> {
    (rule.parse)(&Text::new(input).unwrap()).unwrap()
}

fn follow(rule: &WrongRule, part: Part, input: &str) -> Observation {
    observed(input, parse(rule, input).solve(part, &Options::default()).unwrap())
}

/// Runs the cases as `grade` does, and then searches. Also gives the number of fresh runs.
fn search(day: &Day, part: Part, program: Program) -> (Option<Cause>, usize) {
    let cases = day.cases.iter().filter(|case| !Case::is_strict(case.name));
    let (mut time_outs, mut fresh) = (0, Vec::new());
    let runs = cases.sorted_by_key(|case| case.text.len()).map(|case| program(case.text));
    let runs = runs.take_while_inclusive(|run| {
        time_outs += usize::from(run.outcome == Outcome::OutOfTime);
        time_outs < 2
    });
    let runs = runs.collect_vec();
    let cause = find(day, part, runs.clone(), &mut |input| {
        assert!(runs.iter().chain(&fresh).all(|run: &Observation| run.input != input));
        fresh.push(program(input));
        fresh.last().cloned()
    });
    (cause, fresh.len())
}

fn words(mistakes: &[&Mistake], changes: &[String]) -> String {
    mistakes.iter().map(|it| it.name).chain(changes.iter().map(String::as_str)).join(" + ")
}

/// The cause in words, or nothing.
fn cause(day: &Day, part: Part, program: Program) -> String {
    search(day, part, program).0.map_or(String::new(), |it| words(&it.mistakes, &it.changes))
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

/// How many generated inputs a cause is checked on, besides the cases.
const UNSEEN: usize = 3;

/// Draws rules with one change and with two, and checks the causes on inputs that no search sees.
fn drawn_rules_are_found(day: &Day, part: Part, draws: [usize; 2]) {
    let (rules, mut random) = (rules(day, part), Random::new(20));
    let cases =
        day.cases.iter().filter(|case| !Case::is_strict(case.name) && case.text.len() < 2000);
    let unseen = (100..100 + UNSEEN as u64).map(|seed| day.generate.unwrap()(seed, None).unwrap());
    let inputs = cases.map(|case| case.text.to_owned()).chain(unseen).collect_vec();
    let outcomes = |rule: &WrongRule| {
        inputs.iter().map(|input| follow(rule, part, input).outcome).collect_vec()
    };
    // A rule that mostly hangs, or that is nearly always right, leaves too few answers to go by.
    let is_plain_to_see = |rule: &&WrongRule| {
        let (mut wrong, mut hangs) = (0, 0);
        for (outcome, input) in outcomes(rule).into_iter().zip(&inputs) {
            match outcome {
                Outcome::Answered(answer) => {
                    wrong += usize::from(answer != right(day, part, input).into())
                }
                _ => hangs += 1,
            }
        }
        wrong >= 5 && hangs <= 3
    };
    for (changes, draws) in (1..).zip(draws) {
        let family = rules.iter().filter(|it| it.mistakes.len() + it.changes.len() == changes);
        let family = family.collect_vec();
        let drawn =
            std::iter::repeat_with(|| family[random.within(1..=family.len() as u32) as usize - 1]);
        for truth in drawn.filter(is_plain_to_see).take(draws) {
            let name = words(&truth.mistakes, &truth.changes);
            let found = search(day, part, &|input| follow(truth, part, input)).0.expect(&name);
            let is_listed =
                |mistake: &&Mistake| found.mistakes.iter().any(|it| it.name == mistake.name);
            let mut described = rules.iter().filter(|rule| {
                rule.changes == found.changes && rule.mistakes.iter().all(is_listed)
            });
            // Of two changes, one may show so rarely that only the other is found.
            let is_a_part = found.changes.iter().all(|change| truth.changes.contains(change))
                && found.mistakes.iter().all(|it| name.contains(it.name));
            let compared = if is_a_part { inputs.len() - UNSEEN } else { inputs.len() };
            let expected = outcomes(truth);
            assert!(
                described.any(|rule| outcomes(rule)[..compared] == expected[..compared]),
                "{name}: {found:?}"
            );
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
        (SEATS, Part::One, "counts-itself", "counts-itself"),
        (SEATS, Part::Two, "counts-itself", "limit-four + counts-itself"),
        (SEATS, Part::Two, "sees-past-empty-seats + in-place", "sees-past-empty-seats + in-place"),
        (TILES, Part::Two, "floor-grows-late", "floor-grows-late"),
    ] {
        let rule = rule(&day, part, name);
        let (found, runs) = search(&day, part, &|input| follow(&rule, part, input));
        assert_eq!(found.map(|it| words(&it.mistakes, &it.changes)).as_deref(), Some(named));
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
        (99, 0, "the run stops after day 99"),
        (101, 0, "the run stops after day 101"),
        (100, -1, "the answer is one too low"),
    ] {
        let found = cause(&TILES, Part::Two, &|input| {
            let count = rounds(&*parse(&rule, input), Part::Two, last).pop().unwrap().count();
            observed(input, (count as i64 + offset).into())
        });
        assert_eq!(found, format!("{three} + {finish}"));
    }
}

#[test]
fn a_program_that_gives_up_after_100_rounds_is_told_so() {
    let found = cause(&SEATS, Part::One, &|input| {
        let hall: day11_seats::Hall = input.parse().unwrap();
        let last = hall.settle(day11_seats::Rules::Adjacent).unwrap();
        let run = observed(input, last.hall.occupied().into());
        if last.number < 100 { run } else { Observation { outcome: Outcome::NoAnswer, ..run } }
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
        // The rounds are numbered one too high.
        let layouts =
            frames.iter().map(|it| (it.round() + 1, RoundValue::Layout(it.states().unwrap())));
        Observation { input: input.into(), outcome: Outcome::NoAnswer, rounds: layouts.collect() }
    });
    assert_eq!(found, "negative-index-wraps");
}

#[test]
fn some_other_tally_does_not_hide_the_cause() {
    let rule = rule(&SEATS, Part::One, "in-place");
    let found = cause(&SEATS, Part::One, &|input| Observation {
        rounds: (1..5).map(|round| (round, RoundValue::Count(1000 + round))).collect(),
        ..follow(&rule, Part::One, input)
    });
    assert_eq!(found, "in-place");
}

#[test]
fn bugs_outside_the_family_get_no_cause() {
    for day in [SEATS, TILES] {
        let right = |input: &str| right(&day, Part::One, input);
        let bugs: [&dyn Fn(&str) -> i128; 5] = [
            &|_| 0,
            &|input| 2 * right(input),
            &|input| right(input) + i128::from(input.len() % 3 == 0),
            &|input| right(input) - i128::from(input == day.example),
            &|input| right(input) - i128::from(input.lines().count() == 4),
        ];
        for (index, bug) in bugs.iter().enumerate() {
            let found = cause(&day, Part::One, &|input| observed(input, bug(input).into()));
            assert_eq!(found, "", "{}, bug {index}", day.title);
        }
    }
}

#[test]
fn a_program_that_is_slow_or_only_hangs_gets_no_cause_and_is_not_run_again() {
    for most_bytes in [0, 5000] {
        let (found, runs) = search(&SEATS, Part::One, &|input| {
            let answer = (input.len() < most_bytes).then(|| right(&SEATS, Part::One, input));
            observed(input, answer.into())
        });
        assert!(found.is_none() && runs == 0, "{found:?} after {runs} runs");
    }
}

#[test]
fn a_mistake_that_fits_is_no_cause_unless_fresh_runs_bear_it_out() {
    let (part, rule) = (Part::One, rule(&TILES, Part::One, "never-flips-back"));
    let runs = TILES.cases.iter().map(|case| follow(&rule, part, case.text)).collect_vec();
    assert!(find(&TILES, part, runs.clone(), &mut |_| None).is_none());
    let mut is_right = |input: &str| Some(observed(input, right(&TILES, part, input).into()));
    assert!(find(&TILES, part, runs, &mut is_right).is_none());
}
