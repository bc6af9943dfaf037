//! `run`, `time`, `check`, `generate`, `trace` and the rest.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::test_folder::{OSCILLATOR, TestFolder, finish, spawn};

#[test]
fn a_day_has_three_names_and_falls_back_on_its_example() {
    for words in ["day11 -q", "run 11 -q", "--quiet day11-seats"] {
        TestFolder::new()
            .run(words)
            .gives(0, "37\n26\n")
            .says("example; save your input as inputs");
    }
}

#[test]
fn the_users_own_input_is_found_from_a_subfolder() {
    let folder = TestFolder::new();
    folder.write("inputs/day11.txt", "L.L").write("a/b/other", "");
    finish(spawn(&folder.path("a/b"), "11")).shows(0, "day11.txt       2       2");
}

#[test]
fn the_example_can_be_asked_for() {
    let folder = TestFolder::new();
    folder.write("inputs/day11.txt", "not a hall").write("counts", "71\n20\n51\n30\n37\n");
    for command in ["run", "time", "trace", "why", "diff --mine counts", "render -o a.png"] {
        let outcome = folder.run(&format!("{command} 11 --example"));
        assert!(outcome.status == 0 && !outcome.stderr.contains("save"), "{outcome:?}");
    }
    folder.run("11 counts --example").refuses("cannot be used with");
}

#[test]
fn another_days_input_is_named() {
    let folder = TestFolder::new();
    folder.pipe("11 -", day24_lobby::EXAMPLE).refuses("looks like the input of day 24");
    folder.pipe("24 -", "#.##\r\n##L#").refuses("looks like the input of day 11");
    folder.pipe("24 -", "esew  # a test\nnwwswee").refuses("holds data, so it is not skipped");
}

#[test]
fn one_failing_day_does_not_stop_the_rest() {
    TestFolder::new()
        .write("inputs/day11.txt", "LX")
        .run("")
        .shows(2, "2208")
        .says("day11.txt: line 1, column 2");
}

#[test]
fn a_part_that_never_settles_leaves_the_other_answered() {
    let outcome = TestFolder::new().pipe("11 - -q", OSCILLATOR);
    outcome
        .gives(1, "never settles\n8\n")
        .says("from round 0 on, 12 seats flip every round; the first is at row 1, column 2");
    let json = TestFolder::new().pipe("11 - --json", OSCILLATOR).json();
    assert_eq!(json["answers"], json!({ "part1": null, "part2": 8 }));
    assert_eq!(json["unanswered"]["part1"]["label"], "never settles");
}

#[test]
fn rounds_and_parts_can_be_chosen() {
    let folder = TestFolder::new();
    folder.run("11 -q --rounds 2").gives(0, "20\n7\n");
    folder.run("24 -q --days 10").gives(0, "10\n37\n");
    folder.run("24 -q --part 2").gives(0, "2208\n");
    folder.pipe("11 - -q --rounds 1000000001", OSCILLATOR).gives(0, "12\n8\n");
    folder.run("24 -q --days 50001").refuses("limit of 50000");
}

#[test]
fn the_total_of_a_run_is_the_sum_of_its_stages() {
    let run = TestFolder::new().run("24 --json").json();
    let time = |stage: &str| run["nanoseconds"][stage].as_u64().unwrap();
    assert_eq!(time("total"), time("parse") + time("part1") + time("part2"));
}

#[test]
fn control_characters_never_come_out_raw() {
    let name = "a\x1b[31m\u{9b}b";
    let outcomes = [
        TestFolder::new().run(&format!("11 {name} --json")),
        TestFolder::new().run(&format!("11 x {name}")),
        TestFolder::new().pipe("11 - --json", format!("LL\nL{name}")),
        TestFolder::new().run(&format!("11 --{name}")),
    ];
    assert_eq!(outcomes[0].json()["input"], name);
    assert_eq!(outcomes[2].json()["error"]["column"], 2);
    for outcome in outcomes {
        outcome.says(r"a\u{1b}[31m\u{9b}b");
        assert!(!(outcome.stdout + &outcome.stderr).contains(['\x1b', '\u{9b}']));
    }
}

#[test]
fn mistakes_get_the_nearest_name() {
    TestFolder::new().run("dya11").refuses("similar value exists: 'day11'");
    // A user may have added any other day.
    let last = runner::DAYS.last().unwrap().id();
    TestFolder::new().run("day26").refuses(&format!("similar value exists: '{last}'"));
    TestFolder::new().run("seats.txt").refuses(&format!("{last}]"));
    TestFolder::new().run("chek").refuses("'check'");
}

#[test]
fn a_closed_pipe_is_no_error() {
    for words in ["trace 24 --days 20000", "generate 24 --seed 1 --size 20000"] {
        let folder = TestFolder::new();
        let mut child = spawn(&folder.path(""), words);
        drop(child.stdout.take());
        let outcome = finish(child);
        assert!(outcome.status == 0 && !outcome.stderr.contains("error"), "{outcome:?}");
    }
}

#[test]
fn check_lists_each_mismatch() {
    let folder = TestFolder::new();
    folder.write("inputs/day24/lone.txt", "e").run("check").refuses("nothing to check");
    folder
        .write("inputs/day11.txt", OSCILLATOR)
        .write("inputs/day11.answers", "never settles\r\n8");
    folder
        .run("check")
        .shows(0, "day11: 1 passed, 0 failed")
        .says("lone.txt, which has no .answers");
    folder
        .write("inputs/day24/lone.answers", "1\n5\n")
        .run("check")
        .shows(1, "lone.txt: part 2: expected 5, got 0");
    folder.write("inputs/day24/lone.answers", "1\n").run("check").shows(0, "day24: 1 passed");
    folder.run("check --part 2").shows(1, "part 2: expected 1, got 0");
    folder.write("inputs/day24/._lone.txt", "\0").write("inputs/day24/._lone.answers", "\0");
    folder.run("check").shows(0, "day24: 1 passed, 0 failed");
    folder
        .write("inputs/day24/lost.answers", "1\n0\n")
        .run("check")
        .shows(2, "1 failed")
        .says("lost.txt: cannot read");
}

#[test]
fn check_reads_one_part_and_labels() {
    let folder = TestFolder::new();
    folder.write("inputs/day11.txt", day11_seats::EXAMPLE);
    for (answers, options, status) in [
        ("37", "--part 1", 0),
        ("37", "", 0),
        ("36", "", 1),
        ("Part 2: 26", "", 0),
        ("", "", 1),
        ("Part 1: 37", "--part 2", 1),
        ("26", "--part 2", 0),
        ("0\n26", "--part 2", 0),
        ("Part 1: 37\r\npart two = 26", "", 0),
        ("Part 2: 26\nPart 1: 37", "", 0),
        ("Part 1: 26", "--part 2", 1),
        ("Part 1: 37\nPart 1: 26", "", 2),
        ("37\n26\n1", "", 2),
    ] {
        let outcome =
            folder.write("inputs/day11.answers", answers).run(&format!("check {options}"));
        assert_eq!(outcome.status, status, "{answers}: {outcome:?}");
    }
}

/// Users keep seeds, so the bytes must never change.
#[test]
fn the_committed_samples_are_what_their_seeds_generate() {
    let inputs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../inputs");
    for (day, seed, size) in
        [(11, 1, ""), (11, 2, ""), (11, 3, "300x140"), (24, 1, ""), (24, 2, ""), (24, 3, "40")]
    {
        let (name, option) = if size.is_empty() {
            Default::default()
        } else {
            (format!("-{size}"), format!("--size {size}"))
        };
        let sample =
            fs::read_to_string(inputs.join(format!("day{day}/seed-{seed}{name}.txt"))).unwrap();
        TestFolder::new().run(&format!("generate {day} --seed {seed} {option}")).gives(0, &sample);
    }
}

#[test]
fn generate_refuses_sizes_that_do_not_fit_the_day() {
    for (words, cause) in [
        ("11 --size 9", "WxH"),
        ("11 --size 5000x1", "limit of 4096"),
        ("11 --size 0x1", "from 1"),
        ("24 --size 2x2", "lines"),
        ("24 --size 1000001", "limit of 1000000"),
    ] {
        TestFolder::new().run(&format!("generate --seed 1 {words}")).refuses(cause);
    }
}

#[test]
fn completions_offer_the_days() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        TestFolder::new().run(&format!("completions {shell}")).shows(0, "day24");
    }
    // Only this line offers them after a command.
    let fish = TestFolder::new().run("completions fish").stdout;
    let line = fish.lines().find(|line| line.contains("__fish_prev_arg_in run why grade")).unwrap();
    assert!(line.contains("-a '") && line.contains("day24"), "{line}");
}

#[test]
fn new_refuses_without_leaving_anything_behind() {
    let folder = TestFolder::new();
    for name in ["cubes", "0", "5x", "day26-late", "day17-", "day17-Cubes", "day17-../x"] {
        folder.run(&format!("new {name}")).refuses("is not a day's name");
    }
    folder.run("new day17-cubes").refuses("inside a checkout");
    let broken = "[dependencies]\nday11-seats = broken";
    folder.write("crates/runner/Cargo.toml", broken);
    folder.run("new day11-again").refuses("day 11 exists already");
    folder.run("new day17-cubes").refuses("cargo add failed");
    assert!(!folder.path("crates/day17-cubes").exists());
    assert_eq!(fs::read_to_string(folder.path("crates/runner/Cargo.toml")).unwrap(), broken);
}

#[test]
fn a_second_new_finishes_the_job() {
    let folder = TestFolder::new();
    let package =
        |name| format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2024'\n");
    folder.write("Cargo.toml", "[workspace]\nmembers = ['crates/*']\nresolver = '3'");
    folder
        .write("crates/runner/Cargo.toml", package("runner"))
        .write("crates/runner/src/lib.rs", "");
    folder.write("crates/day17-cubes/Cargo.toml", package("day17-cubes"));
    folder.write("crates/day17-cubes/example.txt", "mine");
    folder.run("new day17-cubes").shows(0, "Added");
    let read = |file| fs::read_to_string(folder.path(&format!("crates/{file}"))).unwrap();
    assert!(read("runner/Cargo.toml").contains("day17-cubes"));
    assert!(read("day17-cubes/src/lib.rs").contains("Day 17: Cubes"));
    assert_eq!(read("day17-cubes/example.txt"), "mine");
    folder.run("new day17-cubes").refuses("exists already");
    for (name, added) in [("5", "day05"), ("day6", "day06"), ("day7-bags", "day07-bags")] {
        folder.write(&format!("crates/{added}/Cargo.toml"), package(added));
        folder.run(&format!("new {name}")).shows(0, &format!("Added crates/{added}."));
        folder.run(&format!("new {name}")).refuses("exists already");
    }
}
