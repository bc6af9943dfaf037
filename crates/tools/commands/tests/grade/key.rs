//! A student's feedback has nothing of the teacher's own cases.

use std::fs;

use crate::test_folder::{Outcome, TestFolder};

/// The key, whose names are students' numbers. No seat has four neighbours, so each answer is the
/// number of seats. Each hall has one row again and again, which no other input has.
const KEY: [(&str, &str, usize); 2] =
    [("90210", "LL..L...LL.L..L...L..LL.", 37), ("31337", "L...LL..L.L...LL...L..L.L.", 41)];

/// The script of a right program for the key. It leaves the case in `hall`, and the answer in `$n`.
const COUNT: &str = "cat > hall; n=$(($(tr -cd L < hall | wc -c)))";

fn hall(row: &str, rows: usize) -> String {
    format!("{row}\n{}\n", ".".repeat(row.len())).repeat(rows)
}

/// Grades a script on the key, and returns the teacher's CSV and the student's feedback. It fails if
/// the feedback has a name, a row or an answer from the key.
#[track_caller]
fn grade(script: &str) -> (Outcome, String) {
    let folder = TestFolder::new();
    for (name, row, rows) in KEY {
        folder.write(&format!("key/{name}.txt"), hall(row, rows));
    }
    folder.write("ann/mine.sh", script).write("bob/mine.sh", format!("{COUNT}; echo $n"));
    let csv =
        folder.run("grade 11 -p 1 --cases key --csv --feedback out --in ann bob -- sh mine.sh");
    let feedback = fs::read_to_string(folder.path("out/ann-feedback.txt")).unwrap();
    for (name, row, rows) in KEY {
        let answer = hall(row, rows).matches('L').count().to_string();
        for secret in [name, row, &answer] {
            assert!(!feedback.contains(secret), "{secret} is in:\n{feedback}");
        }
    }
    (csv, feedback)
}

#[test]
fn a_student_gets_a_small_failing_case_and_the_teacher_gets_the_name() {
    let (csv, feedback) = grade(&format!("{COUNT}; echo $((n * 3))"));
    csv.shows(1, "unknown; see case 90210");
    assert!(feedback.contains("  | LL\n  | L.\nPart 1: expected 3, got 9"), "{feedback}");
}

#[test]
fn what_a_program_echoes_of_the_key_is_withheld() {
    let only_on_the_key =
        format!("{COUNT}; [ $n -lt 200 ] && echo $n && exit; row=$(head -1 hall)");
    for echo in [
        "echo $row $n >&2; exit 1",
        "echo Part 1: $((n + 1)) for $row",
        "echo $row: $n; echo $row: 0",
        "echo $row",
        "echo cannot open $row.txt >&2; exit 1",
        "echo cannot open /$row.txt >&2; exit 1",
        "echo $row: Permission denied >&2; exit 1",
        "echo 1 > $row.out",
    ] {
        let (_, feedback) = grade(&format!("{only_on_the_key}; {echo}"));
        assert!(!feedback.contains("2 of 2 cases right"), "{echo}: {feedback}");
    }
}

#[test]
fn a_file_that_is_named_after_the_key_is_not_there_in_a_public_run() {
    // It asks for a file with the row in its name, and then crashes with the names of its files.
    let script = "row=$(head -1); case $(ls) in *L*.txt*) echo $(ls) >&2; exit 1;; esac; \
                  echo cannot open ${row:-none}.txt >&2; exit 1";
    grade(script);
    grade("cat >> seen; tr -d '\\n' < seen | head -c 150 >&2; exit 1");
}

#[test]
fn an_unclear_answer_is_quoted_from_a_public_case() {
    let (_, feedback) = grade(&format!("{COUNT}; echo Taken: $n; echo Left: 0"));
    assert!(
        feedback.contains("  | Taken: 3\n") && feedback.contains("  | Left: 0\n"),
        "{feedback}"
    );
}
