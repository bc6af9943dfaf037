//! Properties of reading input, for both days: the forms that are accepted, and those that are not.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use puzzle_core::{Answer, Day, InputError, Options, Part, Random, Text};

const DAYS: &[Day] = &[day11_seats::DAY, day24_lobby::DAY];

fn answers(day: Day, bytes: Vec<u8>) -> Result<[Answer; 2], InputError> {
    let puzzle = (day.parse)(&Text::decode(bytes)?, &mut Vec::new())?;
    Ok(Part::BOTH.map(|part| puzzle.solve(part, &Options::default()).unwrap()))
}

fn pick(random: &mut Random, choices: &[&'static str]) -> &'static str {
    choices[random.within(0..=choices.len() as u32 - 1) as usize]
}

/// Two lines that may be titles, then the day's example in a random mix of the accepted forms.
fn saved_lines(day: Day, random: &mut Random) -> Vec<String> {
    let title = pick(random, &["", "My puzzle input", "# Day 11, or 24", "// steps", "Input,,,"]);
    let fence = pick(random, &["", "", "```", "~~~text"]);
    let indent = pick(random, &["", "", "    ", "\t", "\u{a0}", ";"]);
    let mut lines = vec![title.to_owned(), fence.to_owned()];
    for line in day.example.lines() {
        let mut tokens = line.split_inclusive(|c| c != 'n' && c != 's');
        let row = tokens.join(pick(random, &["", "", " ", "  ", "\t", ",", ", ", ";"]));
        let row = if random.chance(50) { row.to_lowercase() } else { row.to_uppercase() };
        lines.push(format!("{indent}{row}{}", pick(random, &["", "", " ", "\t\u{2003}", ",,"])));
        if random.chance(10) {
            lines.push(pick(random, &["", "  ", ";;;"]).into());
        }
    }
    lines.push(fence.chars().take(3).collect());
    lines
}

fn encode(text: &str, random: &mut Random) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    match random.within(0..=3) {
        0 => text.into(),
        1 => marked.into(),
        2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_mix_of_forms_leaves_the_answers_unchanged(day in select(DAYS), seed: u64) {
        let random = &mut Random::new(seed);
        let lines = saved_lines(day, random);
        let ends = ["\n", "\r\n", "\r", "\r\r\n", "\n\n"];
        let text: String = lines.iter().flat_map(|line| [line, pick(random, &ends)]).collect();
        let text = if random.chance(50) { &text } else { text.trim_end() };
        prop_assert_eq!(answers(day, encode(text, random))?, answers(day, day.example.into())?);
    }

    #[test]
    fn one_foreign_character_is_refused_where_it_stands(
        day in select(DAYS),
        seed: u64,
        foreign in prop_oneof![any::<char>(), proptest::char::range('\0', '~')],
        in_first_row: bool,
    ) {
        let example = day.example.to_ascii_lowercase();
        let is_letter = |c: char| example.contains(c.to_ascii_lowercase());
        let is_occupied_seat = foreign == '#' && is_letter('L');
        prop_assume!(!is_letter(foreign) && !is_occupied_seat && !foreign.is_whitespace() && !",;".contains(foreign));
        let random = &mut Random::new(seed);
        let lines = saved_lines(day, random);
        let mut lines = lines.iter().map(|line| line.chars().collect_vec()).collect_vec();
        let rows = 2..if in_first_row { 3 } else { lines.len() };
        let letters = rows.flat_map(|row| lines[row].iter().positions(|&c| is_letter(c)).map(move |column| (row, column)));
        let letters = letters.collect_vec();
        let (row, column) = letters[random.within(0..=letters.len() as u32 - 1) as usize];
        lines[row][column] = foreign;

        let text = lines.iter().map(String::from_iter).join(pick(random, &["\n", "\r\n", "\r"]));
        let position = answers(day, encode(&text, random)).unwrap_err().position.unwrap();
        prop_assert_eq!((position.line, position.column), (row + 1, column + 1));
    }

    #[test]
    fn arbitrary_bytes_get_answers_or_a_safe_message(
        day in select(DAYS),
        bytes in prop_oneof![
            any::<Vec<u8>>(),
            "[L.#ewns ,\t\r\n`:é…\x1b]{0,30}".prop_map(String::into_bytes),
            any::<Vec<u8>>().prop_map(|bytes| [vec![0xff, 0xfe], bytes].concat()),
        ],
    ) {
        if let Err(error) = answers(day, bytes) {
            let message = error.to_string();
            prop_assert!(message.lines().count() <= 3 && !message.contains(|c: char| c.is_control() && c != '\n'));
        }
    }
}
