//! Where in its output a program's answer is read.

use serde_json::json;

use super::{RIGHT, case_count, verdict};

/// Grades part 1 of a script in which `$n` is the right answer and `$rows` the number of rows.
fn printing(commands: &str) -> crate::test_folder::Outcome {
    verdict(
        "-p 1",
        &format!("cat > hall; n=$({RIGHT} hall -p 1); rows=$(($(wc -l < hall))); {commands}"),
    )
}

#[test]
fn an_answer_is_read_from_any_fixed_place() {
    for (commands, line) in
        [("echo \"($n, $rows)\"", "(37, 10)"), ("echo $n; echo Rounds: $rows", "37")]
    {
        let outcome = printing(commands);
        outcome.passes();
        assert_eq!(outcome.json()["read"], json!([{ "part": 1, "line": line }]));
    }
    let counter = "if [ $rows = 3 ]; then echo \"Counter({'L': 1, '#': $n})\"; \
                   else echo \"Counter({'#': $n, 'L': 1})\"; fi";
    for commands in [
        counter,
        "echo Answer: $n after $rows rounds",
        "echo 'Day 11 Part 1 (limit 4):'; echo $n",
        "echo $n; echo [$(seq -s, 500 $((500 + rows)))]",
        "echo $n.0",
        "echo \"np.float64($n.0)\"",
        "echo \"Part 1: $n (12,34 ms)\"",
    ] {
        printing(commands).passes();
    }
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
fn a_right_number_beside_a_wrong_answer_does_not_pass() {
    let counts = "seq 3 | sed 's/.*/Round &: 0/'; echo Round 4: $n";
    for commands in [
        &format!("{counts}; echo Answer: $((n * 2))"),
        &format!("{counts}; echo $((n * 2)) occupied"),
        "echo $n; echo $((n - 1))",
        "echo counted $n, so the answer is $((n * 2))",
        "seq 0 3000",
    ] {
        let row = printing(commands).json();
        let results = row["cases"].as_array().unwrap().iter().map(|case| &case["result"]);
        assert_eq!(results.filter(|&result| result == "wrong").count(), case_count(), "{commands}");
    }
}
