//! `diff`, against solvers with the usual bugs and correct ones with unusual output.

use std::collections::HashSet;
use std::io::Write;
use std::thread;

use itertools::{Itertools, iproduct};

use crate::sandbox::{OSCILLATOR, Outcome, Sandbox, finish, spawn};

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
    Sandbox::new().write("blinks", OSCILLATOR).pipe(&format!("diff {arguments} --mine -"), mine)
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
            .shows(0, &format!("layouts, starting at round {start}.\nAll agree"));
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
    lines(&mut (0..=110), |_, count| format!("{count}")).shows(0, "starting at day 0");
    lines(&mut (1..=100), |_, count| format!("{count}")).shows(0, "starting at day 1");
    lines(&mut (1..10).chain((10..=100).step_by(10)), |day, count| format!("Day {day}: {count}"))
        .shows(0, "input as day 0");
    lines(&mut (1..=100), |day, count| format!("i={} black tiles={count}", day - 1))
        .shows(0, "your 0 as day 1");
    lines(&mut (0..=100), |day, count| format!("{}\t{count}", day + 1)).shows(0, "your 1 as day 0");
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
            [1, 2].map(|part| Sandbox::new().run(&format!("trace 11 -p {part} {form}")).stdout);
        for (part, end) in [(1, 5), (2, 6)] {
            diff(&format!("11 -p {part}"), format!("Part 1\n{first}Part 2\n{second}"))
                .shows(0, &format!("All agree, through round {end}."));
        }
        diff("11", second).shows(1, "agrees with part 2; to compare with that, add --part 2");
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
            Sandbox::new().write("blinks", OSCILLATOR).run(&format!("trace {arguments} {form}"));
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
    diff("11", "71 1\n20 2\n51 3").shows(1, "through round 3, but stops before the end");
    diff("24", "34\n(0, 10)\n(2, 0)\n(1, 3)\nDay 1: 17\nDay 2: 17\nDay 3: 9")
        .shows(1, "day 1: yours 17");
    diff("24", "Day 0: 10").shows(1, "through day 0, but stops before the end");
    diff("24", "Day 10: 37\nDay 20: 132").shows(1, "stops before the end");
    diff("24", "Day 100: 2207").shows(1, "day 100: yours 2207, expected 2208");
    let day_99 = tile_counts(200, 99)[99];
    diff("24", format!("Day 100: {day_99}")).shows(1, "through day 99, but stops before the end");
    diff("11", "##########\n".repeat(10) + "\n")
        .shows(1, "row 1, column 2: yours `#`, expected `.`");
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
    diff("11 -p 2", "37\n26").refuses("the right final result");
    diff("11", "LLLLL\nL.LLL").says("built-in example").refuses("your rows have 5 cells");
    diff("24", "Day 500: 1").refuses("past the end");
    Sandbox::new().run("diff 11 - --mine -").refuses("cannot both");
    Sandbox::new().run("diff 11 --mine missing").refuses("missing: cannot read");
}

#[test]
fn final_answers_are_judged_as_why_would() {
    diff("11", "37\n25").shows(1, "Part 1: 37 is right.\n\nPart 2: 25 is too low.");
    diff("11", "71\n20\n51\n30\n37\nPart 1: 99").shows(1, "But the answer is 37");
    diff("11", "71\n20\n51\n30\n37\nPart 1: 5 rounds").shows(0, "All agree");
    diff("11", "Part 1: 46 ".repeat(200_000)).shows(1, "46");
    diff("11", "Part 1: 46").shows(1, "from limit-too-high");
    diff("24", "10\n2088").shows(1, "It is the count of day 99");
}

#[test]
fn a_program_that_never_ends_gets_its_verdict() {
    let rounds = seat_rounds(Bug::None, 5);
    let cases = [
        ("0\n71\n", "71\n", 1, "First difference at round 2"),
        ("0\n70\n19\nunfinished", "", 1, "First difference at round 1"),
        (&rounds.concat(), &rounds[5], 0, "never stops"),
        (&rounds.concat(), "", 0, "All agree"),
        (&rounds[0], "71\n", 1, "First difference at round 2"),
        ("71\n20\n51\n30\n37\n", &rounds[5], 0, "All agree"),
        ("", "L.LL.LL.LLL.L\n", 2, ""),
        ("", "working\n", 2, ""),
    ];
    let utf8: fn(&str) -> Vec<u8> = |text| text.into();
    let utf16: fn(&str) -> Vec<u8> =
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let runs = cases.iter().map(|case| (case, utf8)).chain([(&cases[2], utf16)]);
    for (&(opening, for_ever, status, verdict), encode) in runs {
        let sandbox = Sandbox::new();
        let mut child = spawn(&sandbox.path(""), "diff 11 --mine -");
        let mut pipe = child.stdin.take().unwrap();
        pipe.write_all(&encode(&format!("\u{feff}{opening}"))).unwrap();
        let more = encode(&for_ever.repeat(100));
        let writer = thread::spawn(move || {
            while !more.is_empty() && pipe.write_all(&more).is_ok() {}
            // Returning the pipe keeps it open.
            pipe
        });
        finish(child).shows(status, verdict);
        writer.join().unwrap();
    }
}
