//! How a program takes its input, the form that it needs, and where it prints its answer.

use super::{ALL_RIGHT, RIGHT, grade, run_words, write_executable};
use crate::sandbox::Sandbox;

/// A hall that is none of the cases.
const OWN: &str = "LLLLL\nL.LLL\nLLL.L\n";

#[test]
fn a_right_program_passes_however_it_takes_its_input() {
    grade("", &format!("{RIGHT} -")).shows(0, ALL_RIGHT);
    grade("--strict", &format!("{RIGHT} \"${{1:?}}\"")).shows(0, "24 of 24 cases right.\n");
    let prompts =
        format!("printf 'File: '; read name; {RIGHT} \"$name\" || echo cannot open $name");
    grade("", &prompts).shows(0, ALL_RIGHT);
    grade("--as data/in.txt", &format!("{RIGHT} data/in.txt")).shows(0, ALL_RIGHT);
    grade("--as ../data/11.txt", &format!("{RIGHT} ../data/11.txt")).shows(0, ALL_RIGHT);
    Sandbox::new()
        .write("mine.sh", format!("{RIGHT} \"${{1#--file=}}\""))
        .run("grade 11 -- sh mine.sh --file={}")
        .shows(0, ALL_RIGHT);
}

#[test]
fn the_file_that_a_program_opens_is_found_among_others() {
    let sandbox = Sandbox::new();
    sandbox.write("data/.hall", OWN).write("large", OWN.repeat(9)).write("small", "LL\nLL\n");
    sandbox.write("mine.sh", format!("{RIGHT} data/.hall"));
    sandbox.run("grade 11 -- sh mine.sh").shows(0, "20 of 20 cases right.\nIt opens data/.hall,");

    let tests_itself = format!("[ $({RIGHT} small -p 1) = 4 ] && {RIGHT} data/.hall");
    sandbox
        .write("mine.sh", tests_itself)
        .run("grade 11 -- sh mine.sh")
        .shows(0, "It opens data/.hall,");
}

#[test]
fn a_program_may_use_files_above_its_folder() {
    let sandbox = Sandbox::new();
    sandbox
        .write("library.sh", format!("solve() {{ {RIGHT} -; }}"))
        .write("day/mine.sh", ". ../library.sh; solve");
    let runner = crate::sandbox::spawn(&sandbox.path("day"), "grade 11 -- sh mine.sh");
    crate::sandbox::finish(runner).shows(0, ALL_RIGHT);
}

#[test]
fn only_a_program_that_never_finds_its_input_is_told_of_as() {
    let hint = "`--as input.txt`";
    grade("", "echo 37; echo 26").shows(1, hint);
    let sandbox = Sandbox::new();
    sandbox.write("mine.sh", "cat in.txt > /dev/null && echo NameError: x >&2; exit 1");
    sandbox.run("grade 11 -- sh mine.sh").shows(1, hint);
    let outcome = sandbox.write("in.txt", OWN).run("grade 11 -- sh mine.sh");
    assert!(!outcome.shows(1, "  | NameError: x\n").stdout.contains(hint));
}

#[test]
fn a_program_is_graded_in_the_form_of_its_own_file_or_else_in_one_that_works() {
    let no_final_newline =
        |file| format!("cat {file} > copy; [ -n \"$(tail -c 1 copy)\" ] && {RIGHT} copy");
    let crlf = format!(
        "cat > copy; if grep -q \"$(printf '\\r')\" copy; then {RIGHT} copy; else echo 0; echo 0; fi"
    );
    grade("", &no_final_newline("-")).shows(0, "The cases had no final newline, which it needs.");
    grade("", &crlf).shows(0, "The cases had CRLF line ends and no final newline, which it needs.");

    let cause = "The program fails on a file with a final newline, and is right on one with no final newline.";
    grade("--strict", &no_final_newline("-")).shows(1, "1 of 24 cases right").shows(1, cause);
    let sandbox = Sandbox::new();
    sandbox.write("mine.sh", no_final_newline("in.txt")).write("in.txt", OWN.trim_end());
    sandbox.run("grade 11 -- sh mine.sh").shows(0, "no final newline, as your own file has.");
    sandbox.write("in.txt", OWN).run("grade 11 -- sh mine.sh").shows(1, cause);
}

/// Grades part 1 of a script in which `$n` is the right answer and `$rows` the number of rows.
fn printing(commands: &str) -> crate::sandbox::Outcome {
    grade(
        "-p 1",
        &format!("cat > hall; n=$({RIGHT} hall -p 1); rows=$(($(wc -l < hall))); {commands}"),
    )
}

#[test]
fn an_answer_is_read_from_any_fixed_place() {
    for (commands, line) in [
        ("echo \"($n, $rows)\"", "(37, 10)"),
        (
            "if [ $rows = 3 ]; then echo \"Counter({'L': 1, '#': $n})\"; else echo \"Counter({'#': $n, 'L': 1})\"; fi",
            "Counter({'#': 37, 'L': 1})",
        ),
        ("echo $n; echo [$(seq -s, 500 $((500 + rows)))]", "37"),
        ("echo 'Day 11 Part 1 (limit 4):'; echo $n", "37"),
        ("echo Answer: $n after $rows rounds", "Answer: 37 after 10 rounds"),
    ] {
        printing(commands).shows(0, ALL_RIGHT).shows(0, &format!("like the 37 in `{line}`."));
    }
    for commands in ["echo $n.0", "echo \"np.float64($n.0)\"", "echo \"Part 1: $n (12,34 ms)\""] {
        printing(commands).shows(0, ALL_RIGHT);
    }
}

#[test]
fn a_right_number_beside_a_wrong_answer_does_not_pass() {
    let counts = "seq 3 | sed 's/.*/Round &: 0/'; echo Round 4: $n";
    for commands in [
        &format!("{counts}; echo Answer: $((n * 2))"),
        &format!("{counts}; echo $((n * 2)) occupied"),
        "echo $n; echo $((n - 1))",
        "echo counted $n, so the answer is $((n * 2))",
        "seq 0 3000",
    ] {
        printing(commands).shows(1, "0 of 19 cases right: 19 wrong.");
    }
}

#[test]
fn a_build_runs_once_in_the_copy_and_without_a_shell() {
    let sandbox = Sandbox::new();
    write_executable(&sandbox, "the source", &format!("#!/bin/sh\n{RIGHT} -"));
    let build =
        |command| run_words(&sandbox, &["grade", "11", "--build", command, "--", "./$built;"]);
    build("mv 'the source' $built;").shows(0, ALL_RIGHT);
    assert!(sandbox.path("the source").exists());
    build("sh -c 'echo note; echo a.go:1: error: first; echo a.go:2: error: second; exit 1'")
        .gives(1, "The program does not build, so no case was run.\n  | a.go:1: error: first\n");
    build("missing-compiler").refuses("cannot start `missing-compiler`");
    build("cc 'a").refuses("never closed");
    build("cc a.c && strip a.out").refuses("`&&` cannot work");
}

#[test]
fn a_program_that_cannot_start_is_told_why() {
    let sandbox = Sandbox::new();
    write_executable(&sandbox, "solve", "#!/bin/sh\r\necho 1\r\n");
    sandbox.run("grade 11 -- ./solve").refuses("its `#!` line ends in CR");
    sandbox.run("grade 11 -- ./missing").refuses("cannot start `./missing`");
    sandbox.run("grade 11 --as /in.txt -- true").refuses("--as needs a relative path");
    sandbox.write("a.rb", "").run("grade 11 a.rb").refuses("`--build 'COMMAND' -- PROGRAM`");
    sandbox.write("a.c", "").run("grade 11 --call f a.c").refuses("C cannot be graded with --call");
    let mut without_tools = super::command_in(&sandbox, super::RUNNER, &["grade", "11", "a.c"]);
    crate::sandbox::finish(without_tools.env("PATH", "").spawn().unwrap())
        .refuses("C needs `cc`, which is not installed");
}
