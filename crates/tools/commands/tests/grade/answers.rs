//! Where in its output a program's answer is read, and what is said when that is not clear.

use std::fs;

use serde_json::json;

use super::{RIGHT, case_count, grade, mistaken, verdict};
use crate::test_folder::{Outcome, TestFolder};

/// A script in which `$n` is part 1's right answer, `$high` that of `limit-too-high`, and `$seats`
/// the number of seats.
fn script(commands: &str) -> String {
    let high = mistaken(11, "limit-too-high");
    let high =
        if commands.contains("$high") { format!("high=$(cat hall | {high});") } else { "".into() };
    format!(
        "cat > hall; n=$({RIGHT} hall -p 1); {high} seats=$(($(tr -cd L < hall | wc -c))); {commands}"
    )
}

fn printing(options: &str, commands: &str) -> Outcome {
    grade(&format!("-p 1 {options}"), &script(commands))
}

#[test]
fn a_stated_answer_passes_with_nothing_to_add() {
    let outcome = printing("--json", "echo Total seats: $seats; echo Occupied at this time: $n");
    assert_eq!(outcome.passes(), case_count());
    assert_eq!([&outcome.json()["read"], &outcome.json()["ambiguous"]], [&json!([]); 2]);
}

#[test]
fn an_unclear_answer_gets_no_score_and_both_lines_are_quoted() {
    let commands = "echo Seats taken: $n; echo Seats left: $((seats - n))";
    printing("", commands)
        .shows(2, "Not graded: it is not clear which number is its answer.")
        .shows(2, "printing it last or as `Part 1: N` settles it:\n  | Seats taken: 37\n")
        .shows(2, "If the 34 in this line is, it is wrong:\n  | Seats left: 34\n")
        .shows(2, "counts-empty-seats");
    printing("--csv", commands)
        .shows(2, "if part 1's answer is the 37 in `Seats taken: 37`, it is right")
        .shows(2, "if it is the 34 in `Seats left: 34`, it is wrong (counts-empty-seats)")
        .shows(2, ",not graded,,");
    let row = printing("--json", commands).json();
    assert_eq!([&row["outcome"], &row["score"]], [&json!("not graded"), &json!(null)]);
    assert_eq!(row["ambiguous"][0]["right"], json!({ "line": "Seats taken: 37", "number": 37 }));
}

#[test]
fn right_rounds_do_not_pass_a_wrong_total() {
    printing("", "echo Round 4: 0; echo Round 5: $n; echo Total: $((n * 2))")
        .shows(2, "it is wrong:\n  | Total: 74\n");
}

#[test]
fn a_right_answer_under_the_other_parts_name_is_not_graded() {
    grade("-p 2", &format!("echo Part A: $({RIGHT} - -p 2)"))
        .shows(2, "as `Part 2: N` settles it:\n  | Part A: 26\n");
}

#[test]
fn a_number_after_both_answers_is_not_taken_for_a_wrong_rule() {
    let row = verdict("", &format!("{RIGHT} -; echo Klaar in 3 seconden")).json();
    assert_eq!([&row["outcome"], &row["mistakes"]], [&json!("not graded"), &json!([])]);
}

#[test]
fn a_wrong_programs_cause_comes_from_its_answer_and_its_line_is_quoted() {
    let folder = TestFolder::new();
    folder.write("mine.sh", script("echo $high of $seats seats are occupied"));
    let row = folder.run("grade 11 -p 1 --json --feedback out -- sh mine.sh").json();
    assert_eq!([&row["outcome"], &row["cause"]], ["wrong", "limit-too-high"]);
    assert_eq!(row["read"], json!([{ "part": 1, "line": "46 of 71 seats are occupied" }]));
    let feedback = fs::read_dir(folder.path("out")).unwrap().next().unwrap().unwrap().path();
    let feedback = fs::read_to_string(feedback).unwrap();
    assert!(feedback.contains("got 5 from the line `5 of 5 seats are occupied`"), "{feedback}");
}

#[test]
fn a_class_has_its_unclear_answers_in_one_group() {
    let folder = TestFolder::new();
    let count = "n=$(($(tr -cd L | wc -c)))";
    folder.write("key/a.txt", "L.\n.L\n").write("key/b.txt", "LL\nL.\n");
    folder.write("ann/mine.sh", format!("{count}; echo $n; echo Press 0 to quit"));
    folder.write("bob/mine.sh", format!("{count}; echo Belegt: $n, frei: 0"));
    folder.write("cat/mine.sh", format!("{count}; echo $n"));
    folder
        .run("grade 11 -p 1 --cases key --in ann bob cat -- sh mine.sh")
        .shows(1, "2 not graded: it is not clear which number is its answer\n  ann, bob\n");
}

#[test]
fn a_missing_first_answer_is_not_filled_in_with_the_second() {
    let script =
        format!("cat > hall; [ $(wc -l < hall) -gt 50 ] || {RIGHT} hall -p 1; {RIGHT} hall -p 2");
    let row = verdict("", &script).json();
    let largest = row["cases"].as_array().unwrap().last().unwrap();
    assert_eq!(largest["parts"][0]["got"], json!(null));
    assert_eq!(largest["parts"][1]["got"], largest["parts"][1]["expected"]);
}

#[test]
fn the_answer_is_looked_for_elsewhere_only_if_standard_output_states_none() {
    printing("--json", "echo Day 11; echo Took 3 ms; echo $n >&2").passes();
    assert_eq!(printing("--json", "echo Total: None; echo $n >&2").json()["passed"], 0);
}
