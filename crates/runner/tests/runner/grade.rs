//! `grade`, on shell scripts.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::sandbox::{OSCILLATOR, Outcome, Sandbox, eventually, finish, spawn};

/// A right program, and one whose limit in part 1 is too high.
const RIGHT: &str = concat!("'", env!("CARGO_BIN_EXE_runner"), "' 11 --quiet");
const TOO_HIGH: &str = concat!(
    "'",
    env!("CARGO_BIN_EXE_runner"),
    "' why 11 - --part 1 | sed -n 's/^limit-too-high *\\([0-9]*\\).*/\\1/p'"
);

/// The manual's class: a right program, a mistaken one, and one that crashes on a narrow hall.
pub(crate) fn write_class(sandbox: &Sandbox) {
    let right = format!("{RIGHT} - --part 1");
    let fragile = format!("grep -q ... \"$0.in\" && {right} < \"$0.in\"");
    for (number, script) in (1..).zip([&right, TOO_HIGH, &format!("cat > \"$0.in\"; {fragile}")]) {
        let name = format!("class/0{number}/solve");
        sandbox.write(&name, format!("#!/bin/sh\n{script}"));
        fs::set_permissions(sandbox.path(&name), PermissionsExt::from_mode(0o755)).unwrap();
    }
}

fn grade(options: &str, script: &str) -> Outcome {
    Sandbox::new().write("mine.sh", script).run(&format!("grade 11 {options} -- sh mine.sh {{}}"))
}

#[test]
fn a_right_program_passes_however_it_gets_its_input() {
    grade("", &format!("{RIGHT} -")).gives(0, "19 of 19 cases right.\n");
    grade("--strict", &format!("{RIGHT} \"$1\"")).gives(0, "24 of 24 cases right.\n");
    let labelled = format!("echo Part 1: $({RIGHT} data/in.txt -p 1) in 12 ms; echo 7");
    grade("-p 1 --as data/in.txt", &labelled).gives(0, "19 of 19 cases right.\n");
}

#[test]
fn a_mistake_is_named_with_the_smallest_case_that_fails() {
    grade("-p 1", TOO_HIGH)
        .shows(1, "The smallest case that fails is diagonal-neighbours:\n  | L.L\n")
        .shows(1, "Part 1: expected 4, got 5 from the line `5")
        .shows(1, "Part 1 fits limit-too-high");
    grade("-p 1", &format!("echo $(($({RIGHT} - -p 1) + 1))")).shows(1, "No known mistake fits");
}

#[test]
fn a_large_case_is_saved() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.sh", format!("head -n 50 | {RIGHT} -"));
    let outcome = sandbox.run("grade 11 -- sh mine.sh");
    let saved = outcome.stdout.lines().find_map(|line| line.split_once("saved as ")).unwrap().1;
    assert!(fs::read_to_string(saved).unwrap().lines().count() > 50);
}

#[test]
fn each_kind_of_failure_is_told() {
    grade("", "printf 'oh \\a no' >&2; exit 3")
        .shows(1, "0 of 19 cases right: 19 crashed.")
        .shows(1, "(exit status: 3). The end of its standard error:\n  | oh  no");
    grade("", "echo hello").shows(1, "19 unreadable").shows(1, "  | hello");
    grade("--timeout 0.2", "yes").shows(1, "2 out of time, 17 skipped");
    grade("", "echo 37; echo 26").shows(1, "`--as input.txt`. If it takes a path, add `{}`");
    grade("", &format!("{RIGHT} - -p 1")).shows(1, "say which with `--part`");
    grade("-p 1", &format!("{RIGHT} -")).shows(1, "leave out `--part`");
    grade("", &format!("echo $({RIGHT} -)")).shows(1, "where they are not read");
    let sandbox = Sandbox::new();
    for (days, sign) in [(99, "stops a round early"), (101, "runs a round over")] {
        let runner = env!("CARGO_BIN_EXE_runner");
        sandbox
            .write("mine.sh", format!("'{runner}' 24 - -q --days {days}"))
            .write("own/a.txt", day24_lobby::EXAMPLE);
        sandbox.run("grade 24 --cases own -- sh mine.sh").shows(1, sign);
    }
    sandbox.write("hall/a.txt", day11_seats::EXAMPLE);
    sandbox
        .run("grade 11 --cases hall --timeout 0.1 -- sleep 9")
        .shows(1, "No known mistake fits")
        .shows(1, "never ends");
    sandbox.run("grade 11 -- ./missing").refuses("cannot start `./missing`");
}

#[test]
fn the_users_files_are_never_changed() {
    let sandbox = Sandbox::new();
    sandbox.write("kept/real.txt", "mine");
    symlink("real.txt", sandbox.path("kept/in.txt")).unwrap();
    symlink(sandbox.path("kept"), sandbox.path("link")).unwrap();
    sandbox.write("mine.sh", format!("rm -rf kept; {RIGHT} link/in.txt"));
    sandbox.run("grade 11 --as link/in.txt -- sh mine.sh").shows(0, "19 of 19");
    assert_eq!(fs::read_to_string(sandbox.path("link/in.txt")).unwrap(), "mine");
    sandbox.write(".hidden/log", "mine").run("grade 11 --as in.txt -- cp in.txt .hidden/log");
    assert_eq!(fs::read_to_string(sandbox.path(".hidden/log")).unwrap(), "mine");
    sandbox.run("grade 11 --as ../in.txt -- sh mine.sh").refuses("inside the folder");
}

#[test]
fn other_cases_can_be_used() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.sh", format!("{RIGHT} -")).write("own/notes.md", "");
    sandbox.run("grade 11 --cases own -- sh mine.sh").refuses("no cases in own");
    sandbox.write("own/a.txt", "L.L").write("own/ring.txt", OSCILLATOR);
    sandbox
        .run("grade 11 --cases own -- sh mine.sh")
        .shows(0, "1 of 1")
        .says("ring.txt: part 1 has no");
    sandbox.write("own/a.answers", "2\n3");
    sandbox
        .run("grade 11 --cases own -- sh mine.sh")
        .shows(1, "expected 3, got 2")
        .says("but we get 2");
}

#[test]
fn a_class_gets_a_row_and_an_object_each() {
    let sandbox = Sandbox::new();
    sandbox.write("a/mine.sh", format!("{RIGHT} - -p 1")).write("b/mine.sh", TOO_HIGH);
    let command = |options| format!("grade 11 -p 1 {options} --in a missing b -- sh mine.sh");
    let table = sandbox.run(&command("")).shows(1, "a        19/19\n").stdout.clone();
    let rows = table.lines().skip(2).collect_vec();
    assert!(rows[0].contains("not a folder") && rows[1].ends_with("limit-too-high"), "{table}");

    let lines = sandbox.run(&command("--json")).stdout;
    let [a, missing, b] =
        lines.lines().map(|line| line.parse::<Value>().unwrap()).collect_array().unwrap();
    assert_eq!([&a["folder"], &a["passed"], &a["failed"]], [&json!("a"), &json!(19), &json!(0)]);
    assert_eq!([&a["cases"][0]["name"], &a["cases"][0]["result"]], ["three-seats", "right"]);
    assert!(a["cases"][0]["nanoseconds"].is_u64());
    assert_eq!(missing["error"]["message"], "it is not a folder");
    assert_eq!(b["mistakes"], json!([{ "part": 1, "name": "limit-too-high" }]));
}

#[test]
fn no_process_is_left_after_a_time_out_or_an_interrupt() {
    let signal = |signal: &str, id: &str| Command::new("kill").args([signal, id]).output().unwrap();
    for (timeout, status) in [("3", 1), ("100", 130)] {
        let sandbox = Sandbox::new();
        // The child holds the pipe open for as long as it lives.
        assert!(Command::new("mkfifo").arg(sandbox.path("alive")).status().unwrap().success());
        sandbox.write("own/a.txt", "L").write("mine.sh", "sleep 1000 > alive & wait");
        let runner = spawn(
            &sandbox.path(""),
            &format!("grade 11 --cases own --timeout {timeout} -- sh mine.sh"),
        );
        let (pipe, id) = (sandbox.path("alive"), runner.id().to_string());
        let watcher = std::thread::spawn(move || {
            let mut alive = fs::File::open(pipe).unwrap();
            assert!(status == 1 || signal("-INT", &id).status.success());
            std::io::copy(&mut alive, &mut std::io::sink()).unwrap()
        });
        assert_eq!(finish(runner).status, status);
        assert!(eventually(|| watcher.is_finished()));
        assert_eq!(watcher.join().unwrap(), 0);
    }
}
