//! How a program takes its input, and the form that it needs.

use serde_json::json;

use super::{GENERATED_CASES, OWN, RIGHT, case_count, grade, run_words, verdict, write_executable};
use crate::test_folder::TestFolder;

#[test]
fn a_right_program_passes_however_it_takes_its_input() {
    verdict("", &format!("{RIGHT} -")).passes();
    let strict = verdict("--strict", &format!("{RIGHT} \"${{1:?}}\""));
    assert_eq!(strict.passes(), day11_seats::DAY.cases.len() + GENERATED_CASES);
    let prompts =
        format!("printf 'File: '; read name; {RIGHT} \"$name\" || echo cannot open $name");
    verdict("", &prompts).passes();
    verdict("--as data/in.txt", &format!("{RIGHT} data/in.txt")).passes();
    verdict("--as ../data/11.txt", &format!("{RIGHT} ../data/11.txt")).passes();
    TestFolder::new()
        .write("mine.sh", format!("{RIGHT} \"${{1#--file=}}\""))
        .run("grade 11 --json -- sh mine.sh --file={}")
        .passes();
}

#[test]
fn the_file_that_a_program_opens_is_found_among_others() {
    let folder = TestFolder::new();
    folder.write("data/.hall", OWN).write("large", OWN.repeat(9)).write("small", "LL\nLL\n");
    folder.write("mine.sh", format!("{RIGHT} data/.hall"));
    assert_eq!(folder.run("grade 11 --json -- sh mine.sh").passes(), case_count() + 1);
    folder.run("grade 11 -- sh mine.sh").shows(0, "It opens data/.hall,");

    let tests_itself = format!("[ $({RIGHT} small -p 1) = 4 ] && {RIGHT} data/.hall");
    folder
        .write("mine.sh", tests_itself)
        .run("grade 11 -- sh mine.sh")
        .shows(0, "It opens data/.hall,");
}

#[test]
fn a_path_is_short_if_the_program_needs_that() {
    for script in ["cat \"./$1\"", "read name; [ ${#name} -lt 20 ] && cat $name"] {
        verdict("", &format!("({script}) > hall && {RIGHT} hall")).passes();
    }
}

#[test]
fn a_file_that_the_program_names_but_cannot_open_is_supplied() {
    for (name, own) in [("'data\\Day11.txt'", "data/day11.txt"), ("../../in.txt", "in.txt")] {
        let folder = TestFolder::new();
        folder.write("a/b/mine.sh", format!("cat {name} > /dev/null && {RIGHT} {name}"));
        let passed = || folder.run("grade 11 --json a/b -- sh mine.sh").passes();
        assert_eq!(passed(), case_count(), "{name}");
        folder.write(&format!("a/b/{own}"), OWN);
        assert_eq!(passed(), case_count() + 1, "{name}");
    }
}

#[test]
fn a_time_that_changes_by_itself_is_no_response_to_the_input() {
    let script = format!("echo $$; if [ $1 ]; then {RIGHT} $1 -p 1; else echo 0; fi");
    verdict("-p 1", &script).passes();
}

#[test]
fn only_a_program_that_may_lack_a_file_is_told_of_as() {
    for (script, cause, is_told) in [
        ("echo Unable to open file; exit 1", "It cannot open a file: Unable to open file", true),
        ("echo 37; echo 26", "It does the same whatever input it is given.", true),
        ("exit 1", "0 of ", true),
        ("true", "It gives no answer.", true),
        ("cat /no/such/day11.txt", "It opens the absolute path /no/such/day11.txt,", false),
        ("echo NameError: x >&2; exit 1", "  | NameError: x\n", false),
    ] {
        let outcome = grade("", script);
        assert_eq!(outcome.shows(1, cause).stdout.contains("`--as data.txt`"), is_told, "{script}");
    }
}

#[test]
fn a_program_that_waits_after_its_answer_is_still_marked_on_that_answer() {
    let wait = "echo 'EOFError: EOF when reading a line' >&2; exit 1";
    let first_result = |answer: &str| {
        grade("-p 1 --json", &format!("{answer}; {wait}")).json()["cases"][0]["result"].take()
    };
    assert_eq!(first_result(&format!("{RIGHT} - -p 1")), json!("right"));
    assert_eq!(first_result(&format!("{RIGHT} - -p 1; echo Part 1: 99")), json!("wrong"));
    assert_eq!(first_result("true"), json!("crashed"));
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

    let cause =
        "It fails on a file with a final newline, and is right on one with no final newline.";
    grade("--strict", &no_final_newline("-")).shows(1, cause);
    assert_eq!(verdict("--strict", &no_final_newline("-")).json()["passed"], 1);
    let folder = TestFolder::new();
    folder.write("mine.sh", no_final_newline("in.txt")).write("in.txt", OWN.trim_end());
    folder.run("grade 11 -- sh mine.sh").shows(0, "no final newline, as your own file has.");
    folder.write("in.txt", OWN).run("grade 11 -- sh mine.sh").shows(1, cause);
}

#[test]
fn a_build_runs_once_in_the_copy_and_without_a_shell() {
    let folder = TestFolder::new();
    write_executable(&folder, "the source", &format!("#!/bin/sh\n{RIGHT} -"));
    let build =
        |command| run_words(&folder, &["grade", "11", "--build", command, "--", "./$built;"]);
    build("mv 'the source' $built;").shows(0, "cases right.");
    assert!(folder.path("the source").exists());
    build("sh -c 'echo note; echo a.go:1: error: first; echo a.go:2: error: second; exit 1'")
        .gives(1, "The program does not build, so no case was run.\n  | a.go:1: error: first\n");
    build("missing-compiler").refuses("cannot start `missing-compiler`");
    build("cc 'a").refuses("never closed");
    build("cc a.c && strip a.out").refuses("`&&` cannot work");
}

#[test]
fn a_program_that_cannot_start_is_told_why() {
    let folder = TestFolder::new();
    write_executable(&folder, "solve", "#!/bin/sh\r\necho 1\r\n");
    folder.run("grade 11 -- ./solve").refuses("its `#!` line ends in CR");
    folder.run("grade 11 -- ./missing").refuses("cannot start `./missing`");
    folder.run("grade 11 --as /in.txt -- true").refuses("--as needs a relative path");
    folder.write("a.rb", "").run("grade 11 a.rb").refuses("`--build 'COMMAND' -- PROGRAM`");
    folder.write("a.c", "").run("grade 11 --call f a.c").refuses("cannot be called in C or C++");
    let mut without_tools = super::command_in(&folder, super::RUNNER, &["grade", "11", "a.c"]);
    crate::test_folder::finish(without_tools.env("PATH", "").spawn().unwrap())
        .refuses("install gcc or clang");
}
