//! `diff`, against solvers with the usual bugs and correct ones with unusual output.

use std::collections::HashSet;
use std::io::Write;
use std::thread;

use itertools::{Itertools, iproduct};

use crate::test_folder::{OSCILLATOR, Outcome, TestFolder, finish, spawn};

#[derive(Clone, Copy, PartialEq)]
enum Bug {
    None,
    UpdatesInPlace,
    WrapsAtEdges,
    LimitOffByOne,
}

/// Rounds 0 to `last` of part 1 on the example.
fn seat_rounds(bug: Bug, last: usize) -> Vec<String> {
    let mut hall = day11_seats::EXAMPLE.lines().map(|row| row.chars().collect_vec()).collect_vec();
    let mut rounds = Vec::new();
    for _ in 0..=last {
        rounds.push(hall.iter().map(|row| String::from_iter(row) + "\n").collect());
        let before = hall.clone();
        for (y, x) in iproduct!(0..10, 0..10) {
            let seen = if bug == Bug::UpdatesInPlace { &hall } else { &before };
            let around =
                iproduct!(y + 9..y + 12, x + 9..x + 12).filter(|&at| at != (y + 10, x + 10));
            let around =
                around.filter(|&(y, x)| bug == Bug::WrapsAtEdges || (y / 10, x / 10) == (1, 1));
            let occupied = around.filter(|(y, x)| seen[y % 10][x % 10] == '#').count();
            hall[y][x] = match before[y][x] {
                'L' if occupied == 0 => '#',
                '#' if occupied >= 4 + usize::from(bug == Bug::LimitOffByOne) => 'L',
                same => same,
            };
        }
    }
    rounds
}

/// The example's counts for days 0 to `last`, on a floor that ends `radius` tiles out.
fn tile_counts(radius: i32, last: usize) -> Vec<usize> {
    let floor: day24_lobby::Floor = day24_lobby::EXAMPLE.parse().unwrap();
    let start: HashSet<_> = floor.black_tiles().map(|tile| (tile.q, tile.r)).collect();
    let days = std::iter::successors(Some(start), |black| {
        let steps = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)];
        let counts = iproduct!(black, steps).map(|((q, r), (dq, dr))| (q + dq, r + dr)).counts();
        let next = counts
            .into_iter()
            .filter(|&(tile, count)| count == 2 || (count == 1 && black.contains(&tile)));
        Some(next.map(|(tile, _)| tile).filter(|(q, r)| q.abs().max(r.abs()) <= radius).collect())
    });
    days.take(last + 1).map(|black| black.len()).collect()
}

fn diff(arguments: &str, mine: impl AsRef<[u8]>) -> Outcome {
    TestFolder::new().write("blinks", OSCILLATOR).pipe(&format!("diff {arguments} --mine -"), mine)
}

#[test]
fn each_bug_is_found_and_explained() {
    let mine = |bug| seat_rounds(bug, 8)[1..].join("\n");
    diff("11", mine(Bug::UpdatesInPlace))
        .shows(1, "round 1, row 1, column 4: yours `L`, expected `#`: it was empty with 0");
    diff("11", mine(Bug::WrapsAtEdges))
        .shows(1, "round 2, row 1, column 1: yours `L`, expected `#`: it was occupied with 2");
    diff("11", mine(Bug::LimitOffByOne))
        .shows(1, "round 2, row 1, column 3: yours `#`, expected `L`: it was occupied with 4 occupied neighbours")
        .shows(1, "    .[#]#\n    # # #\n");
    diff("11 --part 2", mine(Bug::None))
        .shows(1, "the seats that it saw in round 1:\n\n    #[#]#\n    # # #\n");

    let (cramped, roomy) = (tile_counts(10, 100), tile_counts(200, 30));
    let day = (0..).find(|&day| cramped[day] != roomy[day]).unwrap();
    let report = format!(
        "agrees is day {}.\nFirst difference at day {day}: yours {}, expected {}.",
        day - 1,
        cramped[day],
        roomy[day]
    );
    diff("24", cramped.iter().join("\n")).shows(1, &report);
}

#[test]
fn a_correct_program_is_never_blamed_for_how_it_prints_layouts() {
    let rounds = seat_rounds(Bug::None, 7);
    let printers: [fn(usize, &str) -> String; 11] = [
        |_, layout| layout.into(),
        |_, layout| format!("{layout}\n").replace('\n', "\r\n"),
        |round, layout| format!("Round {round}: 999\n{layout}999\n"),
        |_, layout| format!("##########\n--- next ---\n{layout}"),
        |_, layout| format!("##########\n{layout}"),
        |_, layout| format!("{layout}..........\n"),
        |round, layout| format!("Round {round}: {layout}"),
        |_, layout| layout.replace('\n', "\n\n"),
        |_, layout| {
            layout.lines().map(|row| format!("{:?}\n", row.chars().collect_vec())).collect()
        },
        |_, layout| format!("{:?}\n", layout.lines().collect_vec()),
        |_, layout| layout.replace('#', "\x1b[31m#\x1b[0m"),
    ];
    for (print, start, end) in iproduct!(printers, [0, 1], [5, 7]) {
        let mine: String = (start..=end).map(|round| print(round, &rounds[round])).collect();
        diff("11", format!("10\n{mine}Part 1: 37\n"))
            .shows(0, &format!("as the start of round {start}.\nAll agree"));
    }
    diff("11", rounds.join("\n").repeat(2)).shows(0, "All agree");
    let utf16 = format!("\u{feff}{}", rounds.join("\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect_vec();
    diff("11", utf16).shows(0, "All agree");
}

#[test]
fn a_correct_program_is_never_blamed_for_how_it_prints_counts() {
    let counts = tile_counts(200, 110);
    let lines = |days: &mut dyn Iterator<Item = usize>, print: fn(usize, usize) -> String| {
        let lines = days.map(|day| print(day, counts[day])).join("\n");
        diff(
            "24",
            format!(
                "Day 24: 10\nPart 1: 10\nGrid 300x300\n{lines}\nRound 1 took 5 ms\n0.25\nPart 2: 2208"
            ),
        )
    };
    lines(&mut (0..=110), |_, count| format!("{count}"))
        .shows(0, "`10` as 10 black in day 0.\nAll agree");
    lines(&mut (1..=100), |_, count| format!("{count}"))
        .shows(0, "`15` as 15 black in day 1.\nAll agree");
    lines(&mut (1..10).chain((10..=100).step_by(10)), |day, count| format!("Day {day}: {count}"))
        .shows(0, "`Day 1: 15` as 15 black in day 1.\nAll agree");
    lines(&mut (1..=100), |day, count| format!("i={} black tiles={count}", day - 1))
        .shows(0, "`i=0 black tiles=15` as 15 black in day 1.\nAll agree");
    lines(&mut (0..=100), |day, count| format!("{}\t{count}", day + 1))
        .shows(0, "as 10 black in day 0.\nAll agree");
    lines(&mut (7..=100).step_by(7), |day, count| format!("After {day} days: {count}"))
        .shows(0, "through day 98");
    diff("11", "0\n71\n20\n51\n30\n37\n37\n26\n").shows(0, "All agree");
}

#[test]
fn a_correct_program_is_never_blamed_for_what_else_it_prints() {
    let rounds = seat_rounds(Bug::None, 5);
    let (input, result, counts) = (&rounds[0], &rounds[5], "71\n20\n51\n30\n37\n");
    for mine in [
        format!("{input}\n{counts}"),
        format!("{counts}{result}"),
        format!("{input}\n{counts}{result}"),
        format!("10 10\n{counts}"),
        rounds.iter().tuple_windows().map(|(old, new)| format!("{old}\n{new}\n")).collect(),
    ] {
        diff("11", mine).shows(0, "All agree, through round 5.");
    }
    for form in ["", "--counts"] {
        let [first, second] =
            [1, 2].map(|part| TestFolder::new().run(&format!("trace 11 -p {part} {form}")).stdout);
        for (part, end) in [(1, 5), (2, 6)] {
            diff(&format!("11 -p {part}"), format!("Part 1\n{first}Part 2\n{second}"))
                .shows(0, &format!("All agree, through round {end}."));
        }
        diff("11", &second).shows(0, "longer with part 2 than with part 1.\nCompared part 2");
        diff("11 -p 1", second).shows(1, "longer with part 2; to compare with that, use --part 2");
    }
    diff("11 -p 2", format!("{counts}37\n71\n8\n")).shows(1, "round 2: yours 8, expected 7");
    diff("24 --days 2", "10\n10\n15\n12\n").shows(0, "All agree");
}

#[test]
fn the_output_of_trace_agrees() {
    for (arguments, form) in [
        ("11", ""),
        ("11 -p 2", ""),
        ("11 --rounds 2", ""),
        ("11 blinks", ""),
        ("11", "--counts"),
        ("24", "--counts"),
        ("24 -p 1", ""),
    ] {
        let trace =
            TestFolder::new().write("blinks", OSCILLATOR).run(&format!("trace {arguments} {form}"));
        diff(arguments, trace.stdout).shows(0, "All agree");
    }
}

#[test]
fn stopping_early_or_going_wrong_at_the_end_is_a_difference() {
    let rounds = seat_rounds(Bug::None, 5);
    diff("11", rounds[..5].join("\n")).shows(1, "through round 4, but stops before the end");
    diff("11", format!("{}\n{}", rounds[0], &rounds[1][..33]))
        .shows(1, "round 1: yours stops after 3 rows");
    diff("11", format!("{}\n{}", rounds.join("\n"), rounds[4]))
        .shows(1, "First difference at round 6, row");
    diff("11 blinks", "1 12\n2 0\n3 12\n4 1").shows(1, "round 4: yours 1, expected 0");
    diff("11", "1 71\n2 20\n3 51").shows(1, "through round 3, but stops before the end");
    diff("24", "34\n(0, 10)\n(2, 0)\n(1, 3)\nDay 1: 17\nDay 2: 17\nDay 3: 9")
        .shows(1, "day 1: yours 17");
    diff("24", "Day 0: 10").shows(1, "through day 0, but stops before the end");
    diff("24", "Day 10: 37\nDay 20: 132").shows(1, "stops before the end");
    diff("24", "Day 100: 2207").shows(1, "day 100: yours 2207, expected 2208");
    let day_99 = tile_counts(200, 99)[99];
    diff("24", format!("Day 100: {day_99}")).shows(1, "day 100: yours 2088, expected 2208");
    diff("11", "##########\n".repeat(10) + "\n")
        .shows(1, "row 1, column 2: yours `#`, expected `.`");
    diff("11", &rounds[0][..99])
        .shows(1, "after 9 rows.\nIf that is the input as your program read it");
    diff("24 --part 1", "11").shows(1, "Part 1: 11 is too high");
}

#[test]
fn output_without_rounds_is_refused() {
    diff("11", "hello").refuses("found no rounds; expected layouts of 10 rows of 10 cells");
    diff("11", "Part 1: 37\nhello").refuses("the right final result");
    diff("11", "26").refuses("part 2's right answer");
    let rounds = seat_rounds(Bug::None, 4);
    let even = [0, 2, 4].map(|round| format!("Round {round}\n{}", rounds[round]));
    diff("11", even[1..].concat() + "Round 5\n" + &seat_rounds(Bug::None, 5)[5])
        .refuses("leave others out");
    diff("11", even.concat()).refuses("leave others out");
    diff("24", "10\n2208").refuses("the right final result");
    for title in ["Day 24", "Advent of Code 2020 - Day 24: Lobby Layout"] {
        diff("24", format!("{title}\nPart 1: 10\nPart 2: 2208")).refuses("the right final result");
    }
    diff("24", "Day 24\nFirst: 10\nSecond: 2208").refuses("the right final result");
    diff("11 -p 2", "37\n26").refuses("the right final result");
    diff("11", "LLLLL\nL.LLL").says("built-in example").refuses("your rows have 5 cells");
    diff("24", "Day 500: 1").refuses("past the end");
    TestFolder::new().run("diff 11 - --mine -").refuses("cannot both");
    TestFolder::new().run("diff 11 --mine missing").refuses("missing: cannot read");
}

#[test]
fn final_answers_are_judged_as_why_would() {
    diff("11", "37\n25").shows(1, "Part 1: 37 is right.\n\nPart 2: 25 is too low.");
    diff("11", "71\n20\n51\n30\n37\nPart 1: 99")
        .shows(1, "final answer is wrong: `Part 1: 99`. The right answer is 37.");
    diff("11", "71\n20\n51\n30\n37\nPart 1: 5 rounds").shows(0, "All agree");
    diff("11", "Part 1: 46 ".repeat(200_000)).shows(1, "Part 1: 46 is too high");
    diff("11", "Part 1: 46").shows(1, "from limit-too-high");
    diff("24", "10\n2088").shows(1, "It is the count of day 99");
}

#[test]
fn a_program_that_never_ends_gets_its_verdict() {
    let rounds = seat_rounds(Bug::None, 5);
    let cases = [
        ("0\n71\n", "71\n", 1, "First difference at round 2"),
        (&rounds.concat(), &rounds[5], 0, "never stops"),
        (&rounds.concat(), "working\n", 0, "All agree"),
        (&rounds[0], "71\n", 1, "First difference at round 2"),
        ("71\n20\n51\n30\n37\n", &rounds[5], 0, "All agree"),
        ("", "L.LL.LL.LLL.L\n", 2, "your rows have 13 cells"),
        ("", "\n", 2, "no new round within the limit"),
    ];
    let utf8: fn(&str) -> Vec<u8> = |text| text.into();
    let utf16: fn(&str) -> Vec<u8> =
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let runs = cases.iter().map(|case| (case, utf8)).chain([(&cases[1], utf16)]);
    for (&(opening, for_ever, status, verdict), encode) in runs {
        let folder = TestFolder::new();
        let mut child = spawn(&folder.path(""), "diff 11 --mine -");
        let mut pipe = child.stdin.take().unwrap();
        pipe.write_all(&encode(&format!("\u{feff}{opening}"))).unwrap();
        let more = encode(&for_ever.repeat(100));
        let writer = thread::spawn(move || while pipe.write_all(&more).is_ok() {});
        let outcome = finish(child);
        assert_eq!(outcome.status, status, "{outcome:?}");
        assert!(format!("{outcome:?}").contains(verdict), "{outcome:?}");
        writer.join().unwrap();
    }
}

#[test]
fn the_form_decides_what_is_read() {
    for (day, mine, verdict) in [
        (
            11,
            "Round 1: 71/Round 2: 25/Round 3: 50/Round 4: 30/Round 5: 37",
            "round 2: yours 25, expected 20",
        ),
        (11, "round 1: 71 occupied, 0 empty/round 2: 23 occupied, 48 empty", "round 2: yours 23,"),
        (11, "Day 11 round 1: 71/Day 11 round 2: 23", "round 2: yours 23,"),
        (11, "(1, 16)/(2, 4)/(3, 12)", "round 1: yours 16,"),
        (11, "70/20/51/30/37", "round 1: yours 70,"),
        (11, "71/20/51/30/37/37/40/41", "round 7: yours 40, expected 37"),
        (11, "71/20/51/30/37/Answer: 34", "final answer is wrong: `Answer: 34`"),
        (
            11,
            "Round 3: 51/Round 4: 30/Round 5: 37/Stable after 6 rounds: 34 occupied",
            "final answer is wrong: `Stable",
        ),
        (
            11,
            "Round 1: no change, 71 occupied/Round 2: 48 changes, 23 occupied",
            "round 2: yours 23,",
        ),
        (11, "71/20/51/30/37/34", "final answer is wrong: `34`"),
        (
            24,
            "15 black tiles after 1 days/13 black tiles after 2 days",
            "day 2: yours 13, expected 12",
        ),
        (24, "Day 1: 15/(1, 15)/Day 2: 13/(2, 12)/Day 3: 9/(3, 25)", "day 2: yours 13,"),
        (24, "(9, 11)/Day 1: 15/Day 2: 13", "day 2: yours 13,"),
        (24, "{(0, 10), (1, 15)}/Day 1: 15/Day 2: 13", "day 2: yours 13,"),
        (24, "Day 10: 37/Day 20: 132/Day 24: 99999/Day 100: 2208", "day 24: yours 99999,"),
    ] {
        diff(&day.to_string(), mine.replace('/', "\n")).shows(1, verdict);
    }
    diff("24", "Day 1: 15\nDay 2: 13").shows(1, "reading `Day 2: 13` as 13 black in day 2.");
}

#[test]
fn an_ambiguous_form_is_settled_by_a_pattern() {
    let tallies = "neu 71\nvoll 71\nneu 51\nvoll 20\nneu 31\nvoll 50";
    diff("11", tallies).says("`neu 71` or `voll 71`").refuses("--line");
    diff("11 --line voll{count}", tallies).shows(1, "round 3: yours 50, expected 51");
    diff("11", "changed 71\nchanged 51\nchanged 31\nPart 1: 37").refuses("`changed 51`");
    diff("11", "71 actions\n71 actions\n51 actions").refuses("cannot tell whether");
    let reversed = "> 0 71 Runde 1 \n> 51 25 Runde 2";
    diff("11", reversed).refuses("--line");
    diff("11 --line {count}Runde{round}", reversed).shows(1, "round 2: yours 25, expected 20");
    diff("11 --line {round},{},{count}", "1,0.5,71\n2,-3,25").shows(1, "round 2: yours 25,");
    diff("11", "70\n19\n3").refuses("found no rounds");
    diff("11 --line {count}", "0.5\n70\n19\n3").shows(1, "round 1: yours 70,");
    diff("11 --line x={count}", "70").refuses("no line matches --line");
    diff("11 --line {round}", "70").refuses("expected text with one {count}");
}

#[test]
fn a_tally_of_something_else_is_not_blamed() {
    for mine in [
        "Round 1: 71 changes/Round 2: 51 changes/Round 3: 31 changes",
        "Round 0: 0 changes/Round 1: 71 changes/Round 2: 51 changes",
        "Changes in round 1: 71/Changes in round 2: 51",
        "Round 1: 71/Round 2: 51 changes",
        "Round 1: 71 changes",
        "Round 2: 51 changes",
        "1: 71 changes/2: 51 changes",
        "changed 0/changed 71/changed 51",
    ] {
        assert_eq!(diff("11", mine.replace('/', "\n")).status, 2, "{mine}");
    }
    for after in ["Floor cells: 29", "Round count: 6", "0 changes", "Part 1 changes: 0"] {
        assert_eq!(diff("11", format!("71\n20\n51\n30\n37\n{after}")).status, 0, "{after}");
    }
    // Two right rounds show that these are the counts.
    diff("11", "Round 1: 71 people\nRound 2: 20 people\nRound 3: 50 people")
        .shows(1, "round 3: yours 50, expected 51");
}

#[test]
fn mistakes_that_give_the_same_rounds_are_alternatives() {
    diff("11 -p 2", "Round 1: 71\nRound 2: 4")
        .shows(1, "the mistake limit-four or counts-itself prints exactly these rounds.\n")
        .shows(1, "\nlimit-four: ");
}

#[test]
fn a_ruler_is_not_blamed_for_a_wrong_layout() {
    let rounds = seat_rounds(Bug::LimitOffByOne, 4);
    let mine: String = rounds.iter().map(|layout| format!("##########\n{layout}")).collect();
    diff("11", mine).shows(1, "round 2, row 1, column 3: yours `#`, expected `L`");
    // With no floor, nothing tells a ruler from a row.
    let folder = TestFolder::new();
    folder.write("full", "LLL\nLLL\nLLL\n");
    let mine = "###\n###\n###\n###\n###\n#L#\nLLL\n#L#\n";
    folder.pipe("diff 11 full --mine -", mine).refuses("cannot tell where each layout starts");
}

#[test]
fn a_file_is_read_to_its_end() {
    let rounds = seat_rounds(Bug::None, 5);
    let folder = TestFolder::new();
    folder.write("mine", rounds.concat() + &rounds[5].repeat(3000) + "Part 1: 99\n");
    folder.run("diff 11 --mine mine").shows(1, "final answer is wrong: `Part 1: 99`");
}

#[test]
fn without_a_part_the_one_that_agrees_longer_is_compared() {
    diff("11", "71\n7\n53\n19")
        .shows(1, "longer with part 2 than with part 1.\nCompared part 2")
        .shows(1, "round 4: yours 19, expected 18");
}

#[test]
fn the_distance_of_each_far_seat_is_given() {
    let folder = TestFolder::new();
    folder.write("far", "L...LL\n......\nL.....\n");
    let mine = "#...##\n......\n#.....\n\nL...##\n......\n#.....\n";
    folder
        .pipe("diff 11 far -p 2 --mine -", mine)
        .shows(1, "they lie 4 cells east, 2 cells south.");
}

#[test]
fn a_small_floor_is_drawn_with_its_neighbour_counts() {
    let drawing = ["  |    .1 [.2] .1", "  |  .1 [#1][#1] .1", "  |    .1 [.2] .1\n"];
    let outcome = TestFolder::new()
        .write("two", "e\nee\n")
        .pipe("diff 24 two --mine -", "Day 1: 3\nDay 2: 0");
    outcome.shows(1, "day 1: yours 3, expected 4.\nThis is day 0").shows(1, &drawing.join("\n"));
}

#[test]
fn no_spoilers_hides_the_right_counts() {
    let hidden = |day: u8, mine: &str| diff(&format!("{day} --example --no-spoilers"), mine);
    for (day, mine, verdict) in [
        (24, "Day 100: 2207", "day 100: yours is 2207, which is too low."),
        (24, "Day 0: 12\nDay 1: 9", "day 0: yours is 12, which is too high."),
        (24, "11\n2088", "Part 2: 2088 is too low.\n"),
        (11, "71\n20\n51\n30\n37\nAnswer: 34", "final answer is wrong: `Answer: 34`.\n"),
    ] {
        let outcome = hidden(day, mine);
        let mut numbers = outcome.shows(1, verdict).stdout.split(|c: char| !c.is_ascii_digit());
        assert!(!numbers.any(|number| ["10", "2208", "37", "26"].contains(&number)), "{outcome:?}");
    }
    // The number of wrong cells in the last round would show how far off the answer is.
    let mut rounds = seat_rounds(Bug::None, 5);
    rounds[5].replace_range(..1, "L");
    assert!(!hidden(11, &rounds.join("\n")).shows(1, "round 5, row 1").stdout.contains("differs"));
    assert!(!hidden(11, "26").shows(1, "26 is too low").stdout.contains("part 2"));
}
