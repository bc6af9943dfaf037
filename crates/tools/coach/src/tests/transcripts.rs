//! The property behind `diff`: whatever rule a program follows and however it prints its rounds,
//! the verdict names the first wrong round, and a right program is never blamed.

use std::collections::HashSet;
use std::io;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use itertools::{Itertools, iproduct};
use puzzle_core::{Day, Ending, Options, Part, Puzzle, Random, Size, Text};

use super::{SEATS, TILES};
use crate::compare::{Agreement, Unreadable, Verdict, compare, compare_stream, matching_mistakes};
use crate::{RoundValue, Subject};

const SEEDS: u64 = 12;
/// A program that does not end is stopped here. It is also day 24's length, to keep this quick.
const LAST: u64 = 16;

/// One round, as a program has it. Day 24 has no rows.
#[derive(Clone, PartialEq)]
struct Round {
    count: usize,
    rows: Vec<String>,
}

type Printer = fn(usize, &Round) -> String;

const LAYOUTS: [Printer; 9] = [
    |_, state| state.rows.join("\n") + "\n",
    |_, state| state.rows.join("\r\n") + "\r\n\r\n",
    |round, state| format!("Round {round}: {}\n{}\n", state.count, state.rows.join("\n")),
    |_, state| format!("{}\n{}\n", "#".repeat(state.rows[0].len()), state.rows.join("\n")),
    |_, state| format!("{}\n{}\n", state.rows.join("\n"), ".".repeat(state.rows[0].len())),
    |_, state| state.rows.iter().map(|row| row.chars().join(" ") + "\n\n").collect(),
    |_, state| state.rows.iter().map(|row| format!("{:?}\n", row.chars().collect_vec())).collect(),
    |_, state| format!("{:?}\n", state.rows),
    |_, state| format!("{}\n---\n", state.rows.join("\n").replace('#', "\x1b[31m#\x1b[0m")),
];

/// `WORD` stands for the day's word for what is counted.
const NUMBERED: [Printer; 11] = [
    |round, state| format!("{round} {}\n", state.count),
    |round, state| format!("{round},{}\n", state.count),
    |round, state| format!("Runde {round}: {}\n", state.count),
    |round, state| format!("i={round} total={} (3 ms)\n", state.count),
    |round, state| format!("Day-{round}: {}\n", state.count),
    |round, state| format!("Step {round}: {}\n", state.count),
    |round, state| format!("after {round} rounds: {} taken\n", state.count),
    |round, state| format!("{} WORD cells after {round} days\n", state.count),
    |round, state| format!("round {round}: {} WORD, {} other\n", state.count, 500 - round),
    |round, state| format!("round {round} other {} WORD {}\n", 500 - round, state.count),
    |round, state| format!("other: 7, WORD: {}, iteration: {round}\n", state.count),
];

const UNNUMBERED: [Printer; 4] = [
    |_, state| format!("{}\n", state.count),
    |_, state| format!("count: {}\n", state.count),
    |round, state| format!("--- Round {round} ---\n{}\n", state.count),
    |round, state| format!("other: {}\nWORD: {}\n", 500 - 2 * round, state.count),
];

const NOISE: [fn(&mut Random) -> String; 5] = [
    |_| String::new(),
    |_| "working\n".into(),
    |random| format!("({}, {})\n", random.within(0..=20), random.within(0..=20)),
    |random| format!("took {} ms\n0.{}\n", random.within(1..=99), random.within(1..=99)),
    |random| format!("{{({}, -2), (1, {})}}\n", random.within(0..=9), random.within(0..=9)),
];

/// The neighbour counts that switch a cell on and that keep it on, as bit sets.
#[derive(Clone, Copy)]
struct Rule {
    birth: u16,
    survival: u16,
}

impl Rule {
    fn is_on(self, was_on: bool, neighbours: usize) -> bool {
        (if was_on { self.survival } else { self.birth }) >> neighbours & 1 == 1
    }

    /// The rule itself, and then some that differ from it in one or two counts.
    fn variants(self, random: &mut Random) -> Vec<Self> {
        let mut flip = || 1 << random.within(1..=6);
        let Self { birth, survival } = self;
        vec![
            self,
            Self { birth: birth ^ flip(), survival },
            Self { birth, survival: survival ^ flip() },
            Self { birth: birth ^ flip(), survival: survival ^ flip() },
        ]
    }
}

fn seat_rounds(input: &str, part: Part, rule: Rule) -> Vec<Round> {
    let step = |rows: &Vec<String>| {
        let cell = |x: i32, y: i32| rows.get(y as usize)?.as_bytes().get(x as usize).copied();
        let next = |x, y| {
            let seen = iproduct!(-1..=1, -1..=1).filter(|&step| step != (0, 0)).map(|(dx, dy)| {
                let mut line = (1..).map_while(|n| cell(x + n * dx, y + n * dy));
                line.find(|&cell| part == Part::One || cell != b'.')
            });
            match (cell(x, y), seen.filter(|&seen| seen == Some(b'#')).count()) {
                (Some(b'.'), _) => '.',
                (own, taken) => ['L', '#'][usize::from(rule.is_on(own == Some(b'#'), taken))],
            }
        };
        let row = |y| (0..rows[0].len() as i32).map(|x| next(x, y)).collect();
        Some((0..rows.len() as i32).map(row).collect_vec()).filter(|next| next != rows)
    };
    let layouts = std::iter::successors(Some(input.lines().map(String::from).collect()), step);
    let round = |rows: Vec<String>| Round { count: rows.concat().matches('#').count(), rows };
    layouts.take(LAST as usize + 1).map(round).collect()
}

fn tile_rounds(input: &str, _: Part, rule: Rule) -> Vec<Round> {
    let floor: day24_lobby::Floor = input.parse().unwrap();
    let start: HashSet<_> = floor.black_tiles().map(|tile| (tile.q, tile.r)).collect();
    let days = std::iter::successors(Some(start), |black| {
        let steps = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)];
        let counts = iproduct!(black, steps).map(|((q, r), (dq, dr))| (q + dq, r + dr)).counts();
        let next = counts.into_iter().filter(|(tile, n)| rule.is_on(black.contains(tile), *n));
        Some(next.map(|(tile, _)| tile).collect())
    });
    days.take(LAST as usize + 1)
        .map(|black| Round { count: black.len(), rows: Vec::new() })
        .collect()
}

fn with_subject<T>(day: &Day, input: &str, work: impl FnOnce(&Subject) -> T) -> T {
    let text = Text::new(input).unwrap();
    let puzzle = (day.parse)(&text, &mut Vec::new()).unwrap();
    let (number, mut options) = (if input.contains('L') { 11 } else { 24 }, Options::default());
    options.rounds = Some(LAST);
    work(&Subject { day, number, text: &text, puzzle: &*puzzle, options })
}

/// A description of each way of printing `mine` that gets a verdict other than the truth.
fn misjudged(
    subject: &Subject,
    part: Part,
    right: &[Round],
    mine: &[Round],
    random: &mut Random,
) -> Vec<String> {
    let has_settled =
        subject.puzzle.frames(part, &subject.options).unwrap().last().unwrap().ending()
            == Some(Ending::Settled);
    let truth = |at: usize| right.get(at).or(right.last().filter(|_| has_settled));
    let layouts = LAYOUTS.iter().filter(|_| subject.number == 11).map(|print| (print, true, true));
    let numbered = NUMBERED.iter().map(|print| (print, false, true));
    let printers =
        layouts.chain(numbered).chain(UNNUMBERED.iter().map(|print| (print, false, false)));
    let failures =
        iproduct!(printers, [0, 1]).filter_map(|((print, is_layout, is_clear), start)| {
            let noise = NOISE[random.within(0..=4) as usize];
            let mut printed = mine.iter().enumerate().skip(start);
            let output: String =
                printed.clone().map(|(at, state)| print(at, state) + &noise(random)).collect();
            let output = output.replace("WORD", subject.day.style.unwrap().counted);
            let wrong = printed.find(|&(at, mine)| {
                truth(at).is_some_and(|right| {
                    if is_layout { right != mine } else { right.count != mine.count }
                })
            });
            let verdict = compare(subject, Some(part), output.as_bytes(), false).unwrap();
            let is_true = match (&verdict, wrong) {
                (Verdict::Rounds(found), Some((at, _))) => match found.agreement {
                    // The verdict gives both rounds where a bare count fits the input and round 1.
                    Agreement::Differs(_) if !is_clear && right[0].count == right[1].count => {
                        [at, at + 1].contains(&(found.quoted.round as usize))
                    }
                    Agreement::Differs(_) => found.quoted.round == at as u64,
                    // One bare number after the true run has ended is the program's final answer.
                    Agreement::WrongAnswer { .. } => {
                        !is_clear && at + 1 == mine.len() && at >= right.len()
                    }
                    _ => false,
                },
                (Verdict::Unreadable(Unreadable::UnevenRows), _) => {
                    !subject.text.as_str().contains('.')
                }
                (Verdict::Rounds(found), None) if mine.len() < right.len() => {
                    matches!(found.agreement, Agreement::Short | Agreement::Complete)
                }
                (Verdict::Rounds(found), None) => matches!(found.agreement, Agreement::Complete),
                // A wrong run may be refused if its numbers are bare, or if it is very short.
                _ => mine != right && (!is_clear || mine.len() <= 3),
            };
            let wrong = wrong.map(|(at, _)| at);
            (!is_true).then(|| {
                format!(
                    "part {part}, wrong at {wrong:?}: {:.300}\n{}\n{output:.600}",
                    format!("{verdict:?}"),
                    subject.text.as_str()
                )
            })
        });
    failures.collect()
}

type Simulator = fn(&str, Part, Rule) -> Vec<Round>;

fn check(day: &Day, part: Part, simulate: Simulator, rule: Rule, size: fn(&mut Random) -> Size) {
    let mut failures = Vec::new();
    for seed in 0..SEEDS {
        let random = &mut Random::new(seed);
        let input = day.generate.unwrap()(seed, Some(size(random))).unwrap();
        let right = simulate(&input, part, rule);
        for variant in rule.variants(random) {
            let mine = simulate(&input, part, variant);
            failures.extend(with_subject(day, &input, |subject| {
                misjudged(subject, part, &right, &mine, random)
            }));
        }
    }
    assert!(failures.is_empty(), "{} misjudged:\n=={}", failures.len(), failures.join("\n=="));
}

#[test]
fn seats_get_the_true_verdict() {
    for (part, survival) in [(Part::One, 0b1111), (Part::Two, 0b11111)] {
        check(&SEATS, part, seat_rounds, Rule { birth: 1, survival }, |random| Size::Grid {
            width: random.within(5..=12).into(),
            height: random.within(5..=12).into(),
        });
    }
}

#[test]
fn tiles_get_the_true_verdict() {
    let rule = Rule { birth: 0b100, survival: 0b110 };
    check(&TILES, Part::Two, tile_rounds, rule, |random| {
        Size::Lines(random.within(15..=40).into())
    });
}

#[test]
fn each_known_mistake_is_named_from_its_rounds() {
    for day in [&*SEATS, &*TILES] {
        let (part, mut named) = (day.style.unwrap().default_part, 0);
        for mistake in day.mistakes.iter().filter(|mistake| mistake.parts.contains(&part)) {
            with_subject(day, day.example, |subject| {
                let puzzle: Box<dyn Puzzle> = (mistake.parse)(subject.text).unwrap();
                let frames = puzzle.frames(part, &subject.options).unwrap();
                let output = frames
                    .map(|frame| format!("Step {}: {}\n", frame.round(), frame.count()))
                    .join("");
                if let Verdict::Rounds(rounds) =
                    compare(subject, Some(part), output.as_bytes(), false).unwrap()
                    && matches!(
                        (&rounds.agreement, &rounds.values[..]),
                        (Agreement::Differs(_), [(0, _), ..])
                    )
                {
                    let found = matching_mistakes(subject, &rounds);
                    assert!(
                        found.iter().any(|found| found.name == mistake.name),
                        "{}",
                        mistake.name
                    );
                    named += 1;
                }
            });
        }
        assert!(named > 5, "{named}");
    }
}

#[test]
fn output_that_is_cut_off_anywhere_is_not_blamed() {
    let rounds = seat_rounds(day11_seats::EXAMPLE, Part::One, Rule { birth: 1, survival: 0b1111 });
    with_subject(&SEATS, day11_seats::EXAMPLE, |subject| {
        for print in [LAYOUTS[1], NUMBERED[5], UNNUMBERED[0]] {
            let output: String =
                rounds.iter().enumerate().map(|(at, state)| print(at, state)).collect();
            for length in 0..=output.len() {
                match compare(subject, None, &output.as_bytes()[..length], true).unwrap() {
                    Verdict::Rounds(found) => {
                        assert!(
                            matches!(found.agreement, Agreement::CutOff | Agreement::Complete),
                            "{found:?}"
                        )
                    }
                    verdict => assert!(length < output.len() / 2, "{verdict:?}"),
                }
            }
        }
    });
}

/// Lines of random characters, which are those of words that mean something here.
fn noise(random: &mut Random, lines: usize) -> String {
    const CHARACTERS: &[u8] = b"pdaygen0112237  ";
    let mut text = String::new();
    for _ in 0..lines {
        for _ in 0..random.within(1..=12) {
            text.push(CHARACTERS[random.within(0..=CHARACTERS.len() as u32 - 1) as usize].into());
        }
        text.push('\n');
    }
    text
}

#[test]
fn noise_is_not_blamed_and_does_not_hide_rounds_or_answers() {
    for (seed, day) in iproduct!(0..SEEDS, [&*SEATS, &*TILES]) {
        let noise = noise(&mut Random::new(seed), 100 << (seed % 6));
        let verdict = |more: &str| {
            let output = format!("{noise}{more}");
            with_subject(day, day.example, |subject| {
                compare(subject, None, output.as_bytes(), false).unwrap()
            })
        };
        let alone = verdict("");
        assert!(matches!(alone, Verdict::Unreadable(_)), "seed {seed}: {alone:?}");
        let rounds = verdict("Round 1: 998\nRound 2: 998\nRound 3: 998\n");
        assert!(matches!(&rounds, Verdict::Rounds(found) if found.quoted.count == Some(998)));
        let answer = verdict("Part 1: 999\n");
        assert!(matches!(&answer, Verdict::Answers(found) if found.len() == 1), "{answer:?}");
    }
}

#[test]
fn the_reading_has_each_round_and_its_value() {
    let verdict = with_subject(&TILES, day24_lobby::EXAMPLE, |subject| {
        compare(subject, None, b"Day 0: 15\nDay 1: 13\nDay 2: 9\nDay 3: 1", true).unwrap()
    });
    let Verdict::Rounds(rounds) = verdict else { panic!("{verdict:?}") };
    assert_eq!(
        rounds.values,
        [(1, 15), (2, 13), (3, 9)].map(|(day, count)| (day, RoundValue::Count(count)))
    );
}

/// A program that prints no more, and does not end until the sender is dropped.
struct Silence(Receiver<()>);

impl io::Read for Silence {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Ok(self.0.iter().count())
    }
}

#[test]
fn a_program_that_falls_silent_gets_its_verdict() {
    let (_sender, receiver) = channel();
    let output = io::Read::chain(&b"0\n71\n19\nunfinished"[..], Silence(receiver));
    let verdict = with_subject(&SEATS, day11_seats::EXAMPLE, |subject| {
        compare_stream(subject, None, None, Box::new(output), Some(Duration::from_millis(5)))
            .unwrap()
    });
    assert!(
        matches!(&verdict, Verdict::Rounds(rounds) if (rounds.quoted.round, rounds.quoted.count) == (2, Some(19))),
        "{verdict:?}"
    );
}
