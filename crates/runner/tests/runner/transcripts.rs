//! The property behind `diff`: whatever the mistake and however the rounds are printed, the verdict
//! names the first wrong round and cell, and a right program is never blamed.

use std::io::Cursor;

use coach::Subject;
use coach::compare::{End, Flaw, Verdict, compare};
use itertools::{Itertools, iproduct};
use puzzle_core::{Day, Ending, Frame, Mistake, Options, Part, Puzzle, Random, Size, Text};

const SEEDS: u64 = 2;
/// A program that does not end is cut off here. It is also day 24's length, to keep this quick.
const LAST: u64 = 30;

/// One round, as a program has it.
#[derive(Clone, PartialEq)]
struct Round {
    count: u64,
    rows: Vec<String>,
}

type Printer = fn(usize, &Round) -> String;

const LAYOUTS: [Printer; 8] = [
    |_, it| it.rows.join("\n") + "\n",
    |_, it| it.rows.join("\r\n") + "\r\n\r\n",
    |round, it| format!("Round {round}\n{}\n", it.rows.join("\n")),
    |_, it| format!("{}\n{}\n", "#".repeat(it.rows[0].len()), it.rows.join("\n")),
    |_, it| it.rows.iter().map(|row| row.chars().join(" ") + "\n\n").collect(),
    |_, it| it.rows.iter().map(|row| format!("{:?}\n", row.chars().collect_vec())).collect(),
    |_, it| format!("{:?}\n", it.rows),
    |_, it| format!("{}\n---\n", it.rows.join("\n").replace('#', "\x1b[31m#\x1b[0m")),
];

const COUNTS: [Printer; 9] = [
    |_, it| format!("{}\n", it.count),
    |_, it| format!("Part 1: {}\n", it.count),
    |_, it| format!("count: {}\n", it.count),
    |round, it| format!("{round} {}\n", it.count),
    |round, it| format!("{round},{}\n", it.count),
    |round, it| format!("Day-{round}: {}\n", it.count),
    |round, it| format!("Day {round}: {}\n", it.count),
    |round, it| format!("after {round} rounds: {} taken\n", it.count),
    |round, it| format!("i={round} total={} (3 ms)\n", it.count),
];

fn round(day: &Day, frame: &dyn Frame) -> Round {
    let (width, height) = frame.size().unwrap_or_default();
    let mut rows = vec![vec!['.'; width]; height];
    for cell in frame.cells().filter(|_| height > 0) {
        let state = day.style.unwrap().states[usize::from(cell.state)];
        rows[cell.y as usize][cell.x as usize] = state.symbol;
    }
    Round { count: frame.count(), rows: rows.iter().map(String::from_iter).collect() }
}

fn options() -> Options<'static> {
    let mut options = Options::default();
    options.rounds = Some(LAST);
    options
}

/// The rounds of a run, and whether it has settled.
fn run(day: &Day, puzzle: &dyn Puzzle, part: Part) -> (Vec<Round>, bool) {
    let frames = puzzle.frames(part, &options()).unwrap().collect_vec();
    let has_settled = frames.last().unwrap().ending() == Some(Ending::Settled);
    (frames.iter().map(|frame| round(day, &**frame)).collect(), has_settled)
}

/// The row and column of the first cell that differs.
fn first_wrong_cell(mine: &Round, right: &Round) -> Option<(usize, usize)> {
    let width = right.rows.first()?.len();
    let at =
        mine.rows.concat().chars().zip(right.rows.concat().chars()).position(|(a, b)| a != b)?;
    Some((at / width, at % width))
}

/// A description of each way of printing that gets a verdict other than the truth.
fn misjudged(
    day: &Day,
    number: u8,
    input: &str,
    part: Part,
    mistake: Option<&Mistake>,
) -> Vec<String> {
    let text = Text::new(input).unwrap();
    let puzzle = (day.parse)(&text, &mut Vec::new()).unwrap();
    let subject = Subject { day, number, text: &text, puzzle: &*puzzle, options: options() };
    let (right, has_settled) = run(day, &*puzzle, part);
    let mine = mistake.map_or(right.clone(), |it| run(day, &*(it.parse)(&text).unwrap(), part).0);
    let truth = |at: usize| right.get(at).or(right.last().filter(|_| has_settled));

    let layouts = LAYOUTS.iter().filter(|_| number == 11).map(|print| (print, true));
    let printers = layouts.chain(COUNTS.iter().map(|print| (print, false)));
    let failures = iproduct!(printers, [0, 1]).filter_map(|((print, is_layout), start)| {
        let printed = mine.iter().enumerate().skip(start);
        let output: String = printed.clone().map(|(at, round)| print(at, round)).collect();
        let wrong = printed.clone().find(|&(at, round)| {
            truth(at).is_some_and(|it| if is_layout { it.rows != round.rows } else { it.count != round.count })
        });
        let verdict = compare(&subject, part, Cursor::new(output.clone())).unwrap();
        let end = if let Verdict::Rounds(rounds) = &verdict { Some(&rounds.end) } else { None };
        let is_true = match (wrong, end) {
            // So few numbers may as well be final answers.
            (_, None) if mistake.is_some() && printed.count() <= if is_layout { 0 } else { 2 } => true,
            (None, Some(End::Complete)) => mine.len() >= right.len(),
            (None, Some(End::Short | End::RightAnswer)) => mine.len() < right.len(),
            (Some((at, round)), Some(End::Differs { differences, mistakes, .. })) => {
                let named = differences.iter().find(|it| it.round == at as u64);
                let has_cell = named.is_some_and(|it| match it.flaw {
                    Flaw::Cell { row, column, .. } => first_wrong_cell(round, truth(at).unwrap()) == Some((row, column)),
                    Flaw::Rows(rows) => rows == round.rows.len(),
                    Flaw::Count { yours, .. } => yours == round.count,
                });
                has_cell && mistakes.iter().any(|it| Some(it.name) == mistake.map(|it| it.name))
            }
            _ => false,
        };
        let (name, wrong) = (mistake.map(|it| it.name), wrong.map(|(at, _)| at));
        (!is_true).then(|| format!("{name:?} part {part} start {start}, wrong at {wrong:?}: {verdict:?}\n{input}\n{output}"))
    });
    failures.collect()
}

fn check(day: &Day, number: u8, parts: &[Part], size: fn(&mut Random) -> Size) {
    let mut failures = Vec::new();
    for (seed, &part) in iproduct!(0..SEEDS, parts) {
        let input = day.generate.unwrap()(seed, Some(size(&mut Random::new(seed)))).unwrap();
        let mistakes = day.mistakes.iter().filter(|mistake| mistake.parts.contains(&part));
        for mistake in mistakes.map(Some).chain([None]) {
            failures.extend(misjudged(day, number, &input, part, mistake));
        }
    }
    assert!(failures.is_empty(), "{} misjudged:\n=={}", failures.len(), failures.join("\n=="));
}

#[test]
fn seats_get_the_true_verdict() {
    check(&day11_seats::DAY, 11, &Part::BOTH, |random| Size::Grid {
        width: random.within(5..=12).into(),
        height: random.within(5..=12).into(),
    });
}

#[test]
fn tiles_get_the_true_verdict() {
    check(&day24_lobby::DAY, 24, &[Part::Two], |random| Size::Lines(random.within(15..=40).into()));
}
