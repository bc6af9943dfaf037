//! Each day's mistakes, and the cases that are to catch them.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use itertools::{Itertools, iproduct};
use puzzle_core::{Answer, Case, Day, Mistake, MistakenParser, Options, Part, Size, Text};

use crate::{day11, day24};

/// Both days with their mistakes, each after the name of its crate.
fn days() -> [(&'static str, Day); 2] {
    [
        ("day11-seats", day11::add_to(day11_seats::DAY)),
        ("day24-lobby", day24::add_to(day24_lobby::DAY)),
    ]
}

fn gives(mistake: &Mistake, input: &str, part: Part) -> Answer {
    let puzzle = (mistake.parse)(&Text::new(input).unwrap()).unwrap();
    puzzle.solve(part, &Options::default()).unwrap()
}

#[test]
fn the_cases_are_their_folders_files_with_the_right_answers() {
    for (name, day) in days() {
        let folder = Path::new("../..").join(name).join("cases");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2 * day.cases.len());
        for case in day.cases {
            let [first, second] = Part::BOTH.map(|part| day.solve(case.text, part).unwrap());
            assert!(matches!([&first, &second], [Answer::Number(_), Answer::Number(_)]));
            let saved = fs::read_to_string(folder.join(case.name).with_extension("answers"));
            assert_eq!(saved.unwrap(), format!("{first}\n{second}\n"), "{}", case.name);
        }
    }
}

#[test]
fn the_plain_solvers_agree_on_every_case() {
    for (case, part) in iproduct!(day11_seats::DAY.cases, Part::BOTH) {
        let plain = day11_seats::plain::solve(case.text.parse().unwrap(), part);
        assert_eq!(day11_seats::DAY.solve(case.text, part).unwrap(), plain.into(), "{}", case.name);
    }
    for (case, (part, days)) in
        iproduct!(day24_lobby::DAY.cases, [(Part::One, 0), (Part::Two, 100)])
    {
        let plain = day24_lobby::plain::solve(case.text, days);
        assert_eq!(day24_lobby::DAY.solve(case.text, part).unwrap(), plain.into(), "{}", case.name);
    }
}

#[test]
fn the_cases_catch_every_mistake_and_tell_them_apart() {
    for ((name, day), part) in iproduct!(days(), Part::BOTH) {
        let mistakes = day.mistakes.iter().filter(|mistake| mistake.parts.contains(&part));
        let results = mistakes.map(|mistake| {
            // No real input starts with an occupied seat.
            let is_strict = mistake.name == "occupied-read-as-empty";
            let cases = day.cases.iter().filter(|case| is_strict || !Case::is_strict(case.name));
            let mut results = Vec::new();
            for case in cases.sorted_by_key(|case| case.text.len()) {
                let right = day.solve(case.text, part).unwrap();
                results.push(Some(gives(mistake, case.text, part)).filter(|gives| *gives != right));
                // As in `grade`, nothing is learnt after two time-outs.
                let given = results.iter().flatten();
                if given.filter(|answer| matches!(answer, Answer::Missing { .. })).count() == 2 {
                    break;
                }
            }
            assert!(results.iter().any(Option::is_some), "{} passes part {part}", mistake.name);
            (mistake.name, results)
        });
        let results = results.collect_vec();
        let alike = results.iter().array_combinations().filter(|[a, b]| a.1 == b.1);
        let alike = alike.map(|[a, b]| [a.0, b.0]).collect_vec();
        let same_rule: &[_] = match (name, part) {
            ("day11-seats", Part::Two) => &[["limit-four", "counts-itself"]],
            _ => &[],
        };
        assert_eq!(alike, same_rule, "{name} part {part}");
    }
}

/// The numbers come from a separate solver.
#[test]
fn each_mistake_gives_its_known_answers_on_the_example() {
    let seats = "sees-past-empty-seats 15, swapped-bounds 37 26, rows-bounded-by-width 26, \
        width-ten 37, first-line-unseen 42 37, negative-index-wraps 29, border-frozen 21 18, \
        limit-four 23, arrives-by-adjacent 29, limit-too-high 46 40, in-place 23 20, \
        counts-itself never settles 23, floor-blocks-sight 46, rows-run-together 32, \
        last-line-unseen 46 39, no-diagonals 63, starts-from-part-1 34, last-row-dropped 36 26, \
        counts-empty-seats 34 45, occupied-read-as-empty 37 26";
    let tiles = "floor-never-grows 8, floor-grows-late 2067, square-steps 16 3016, \
        two-flips-black 699, three-axes 20, blank-line-flips 9 2121, never-flips-back 15 2284, \
        flips-along-the-way 29, no-return-to-start 16 2570, last-line-dropped 9 2182, \
        negative-remainder 16 3077, lonely-stays-black 3028";
    for ((_, day), known) in days().into_iter().zip([seats, tiles]) {
        let found = day.mistakes.iter().map(|mistake| {
            let answers = mistake.parts.iter().map(|&part| gives(mistake, day.example, part));
            format!("{} {}", mistake.name, answers.format(" "))
        });
        assert_eq!(found.format(", ").to_string(), known);
    }
}

#[test]
fn every_short_line_of_sight_has_its_number_and_a_case_that_catches_it() {
    let day = day11::add_to(day11_seats::DAY);
    let rules = (day.wrong_rules)(Part::Two);
    for line in ["line", "diagonal line"] {
        for reach in 2..=33 {
            let description = format!("a {line} of sight ends after {reach} cells");
            let rule = rules.iter().find(|rule| rule.changes == [description.as_str()]);
            let rule = rule.expect(&description);
            let catches = |case: &Case| {
                let puzzle = (rule.parse)(&Text::new(case.text).unwrap()).unwrap();
                let answer = puzzle.solve(Part::Two, &Options::default()).unwrap();
                answer != day.solve(case.text, Part::Two).unwrap()
            };
            let mut long_cases = day.cases.iter().filter(|case| case.name.starts_with("long-"));
            assert!(long_cases.any(catches), "{description}");
        }
    }
    for rule in &rules {
        let reaches = rule.changes.iter().filter(|change| change.contains("sight ends"));
        assert!(reaches.count() < 2, "{:?}", rule.changes);
    }
}

#[test]
fn a_case_catches_a_cap_on_the_rounds_that_a_real_input_may_exceed() {
    let day = day11_seats::DAY;
    let is_caught = |cap| {
        day.cases.iter().filter(|case| !Case::is_strict(case.name)).any(|case| {
            let puzzle = (day.parse)(&Text::new(case.text).unwrap(), &mut Vec::new()).unwrap();
            let counts = puzzle.frames(Part::One, &Options::default()).unwrap();
            let counts = counts.map(|frame| frame.count()).collect_vec();
            counts.get(cap).is_some_and(|count| Some(count) != counts.last())
        })
    };
    for cap in [100, 120, 128, 150] {
        assert!(is_caught(cap), "{cap}");
    }
}

/// What programs that ignore the rules print for an input, each with its name.
fn guesses(input: &str) -> [(&'static str, usize); 12] {
    let count = |symbols: &[char]| input.matches(symbols).count();
    let lines = input.lines().counts();
    [
        ("seats", count(&['L', '#'])),
        ("empty seats", count(&['L'])),
        ("occupied seats", count(&['#'])),
        ("floor cells", count(&['.'])),
        ("steps", count(&['e', 'w'])),
        ("bytes", input.len()),
        ("cells or letters", input.len() - count(&['\n'])),
        ("lines", input.lines().count()),
        ("line ends", count(&['\n'])),
        ("distinct lines", lines.len()),
        ("lines that stand an odd number of times", lines.values().filter(|&n| n % 2 == 1).count()),
        ("longest line", input.lines().map(str::len).max().unwrap()),
    ]
}

#[test]
fn no_program_that_ignores_the_rules_passes_over_an_eighth_of_the_cases() {
    let days = [day11_seats::DAY, day24_lobby::DAY];
    for (day, part, is_strict) in iproduct!(days, Part::BOTH, [false, true]) {
        let cases = day.cases.iter().filter(|case| is_strict || !Case::is_strict(case.name));
        let cases = cases.collect_vec();
        let mut passed_by: BTreeMap<String, Vec<&str>> = BTreeMap::new();
        for case in &cases {
            let right = day.solve(case.text, part).unwrap();
            passed_by.entry(format!("the constant {right}")).or_default().push(case.name);
            for (name, guess) in guesses(case.text) {
                if right == guess.into() {
                    passed_by.entry(name.into()).or_default().push(case.name);
                }
            }
        }
        passed_by.retain(|_, passed| 8 * passed.len() > cases.len());
        assert!(passed_by.is_empty(), "{}, part {part}: {passed_by:?}", day.title);
    }
}

#[test]
fn with_no_mistake_the_mistakes_solver_agrees_with_the_fast_one() {
    let solvers: [(Day, MistakenParser, Size); 2] = [
        (
            day11_seats::DAY,
            day11::solver::parse_by_the_right_rule,
            Size::Grid { width: 17, height: 12 },
        ),
        (day24_lobby::DAY, day24::solver::parse_by_the_right_rule, Size::Lines(30)),
    ];
    let options = Options::default();
    for (day, parse, size) in solvers {
        let cases = day.cases.iter().map(|case| case.text.to_owned());
        let generated = (0..5).map(|seed| day.generate.unwrap()(seed, Some(size)).unwrap());
        for (input, part) in iproduct!(cases.chain(generated), Part::BOTH) {
            let text = Text::new(&input).unwrap();
            let puzzles = [parse(&text).unwrap(), (day.parse)(&text, &mut Vec::new()).unwrap()];
            let [ours, fast] = puzzles.map(|puzzle| {
                let frames = puzzle.frames(part, &options).unwrap();
                let rounds = frames.map(|frame| (frame.round(), frame.count(), frame.ending()));
                let last_cells = puzzle.last_frame(part, &options).unwrap().cells().collect_vec();
                (puzzle.solve(part, &options).unwrap(), rounds.collect_vec(), last_cells)
            });
            assert_eq!(ours, fast, "part {part} of\n{input}");
        }
    }
}

#[test]
fn shrinking_leads_from_a_real_sized_input_to_a_tiny_ordinary_one() {
    for (_, day) in days() {
        let (mut input, mut steps) = (day.generate.unwrap()(1, None).unwrap(), 0);
        while let Some(boldest) = (day.shrink)(&input).into_iter().next() {
            for smaller in (day.shrink)(&input) {
                assert!(
                    smaller != input && smaller.len() <= input.len() && smaller.ends_with('\n')
                );
                assert!(smaller.lines().count() >= 2 && !smaller.lines().any(str::is_empty));
                assert!(day.solve(&smaller, Part::Two).unwrap() != Answer::Number(0), "{smaller}");
            }
            (input, steps) = (boldest, steps + 1);
        }
        assert!(input.len() <= 6 && steps <= 25, "{steps} steps to {input}");
    }
}
