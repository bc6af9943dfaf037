//! A class: its rows, its summary and its feedback files.

use std::fs;
use std::process::Command;

use itertools::Itertools;
use serde_json::json;

use super::{RIGHT, mistaken, run_words, write_class};
use crate::test_folder::{TestFolder, eventually, finish, spawn, with_few_cases};

#[test]
fn every_submission_gets_a_row_and_litter_gets_none() {
    let folder = TestFolder::new();
    folder.write("a.zip", "PK").write("b.pdf", "%PDF").write("seats.txt", "LL\nLL\n");
    folder.write(".DS_Store", "").write("__MACOSX/._a.py", "").write("c/._x.py", "");
    let outcome = folder.run("grade 11 --json a.zip b.pdf seats.txt .DS_Store __MACOSX c missing");
    assert_eq!(outcome.says("skipped seats.txt, which is an input").status, 2);
    assert_eq!(outcome.column("student"), ["a.zip", "b.pdf", "c", "missing"]);
    assert_eq!(outcome.column("outcome"), ["not graded"; 4]);
    assert_eq!(outcome.column("score"), [const { json!(null) }; 4]);
    let endings = ["unpack it first", "-- PROGRAM`", "-- PROGRAM`", "(os error 2)"];
    for (cause, ending) in outcome.column("cause").iter().zip(endings) {
        assert!(cause.as_str().unwrap().ends_with(ending), "{cause}");
    }
}

#[test]
fn the_summary_has_the_largest_group_first_and_those_not_graded_on_top() {
    let folder = TestFolder::new();
    write_class(&folder);
    folder.write("class/04/solve", "").write("class/05/x", "");
    fs::copy(folder.path("class/02/solve"), folder.path("class/05/solve")).unwrap();
    let grade = |format: &str| {
        let folders = "class/01 class/02 class/04 class/05";
        folder.run(&format!("grade 11 -p 1 --no-sandbox {format} --in {folders} -- ./solve"))
    };
    let summary = "not marked as executable
  class/04
2 wrong: limit-too-high
  class/02, class/05
1 right
  class/01

The cases that the most programs fail:
  diagonal-neighbours: 2 of 3
";
    grade("").shows(1, "\n\n1 not graded: cannot start").shows(1, summary);
    assert_eq!(grade("--csv").says(summary).stdout.lines().count(), 5);
}

#[test]
fn the_csv_and_the_feedback_keep_names_and_messages_as_text() {
    let folder = TestFolder::new();
    let right = format!("{RIGHT} - -p 1");
    folder.write("=Zoë, A/s", &right).write("x_hw/s", &right);
    folder.write("x/hw/s", mistaken(11, "limit-too-high"));
    folder.write("@crash/s", "cat > /dev/null; echo \"+1;=cmd \\\"$PWD/s\\\"\" >&2; exit 1");
    for name in ["three-seats", "diagonal-neighbours", "example"] {
        let case = day11_seats::DAY.cases.iter().find(|case| case.name == name).unwrap();
        folder.write(&format!("cases/{name}.txt"), case.text);
    }
    let grade = |feedback| {
        let options = ["grade", "11", "-p1", "--cases=cases", "--csv", "--feedback", feedback];
        let paths = ["=Zoë, A", "x/hw", "x_hw", "@crash", "gone"];
        run_words(&folder, &[&options[..], &paths, &["--no-sandbox", "--", "sh", "s"]].concat())
    };
    let is_time = |cell: &&str| cell.contains('.') && cell.parse::<f64>().is_ok();
    let without_time = |row: &str| row.split(',').filter(|cell| !is_time(cell)).join(",");
    assert_eq!(
        grade("reports").stdout.split_terminator("\r\n").map(without_time).collect_vec(),
        [
            "\u{feff}submission,passed,cases,cause,seconds,student,id,late,outcome,score,ran",
            "\"'=Zoë, A\",3,3,,\"'=Zoë, A\",,,right,100,sh s",
            "x/hw,1,3,limit-too-high,hw,,,wrong,33,sh s",
            "x_hw,3,3,,x_hw,,,right,100,sh s",
            "'@crash,0,3,\"'+1;'=cmd \"\"s\"\"\",'@crash,,,wrong,0,sh s",
            "gone,0,3,it is not a folder,gone,,,not graded,,",
        ]
    );
    let report =
        |name| fs::read_to_string(folder.path(&format!("reports/{name}-feedback.txt"))).unwrap();
    assert!(
        report("x_hw").contains("Part 1: expected") && report("x_hw").contains("limit-too-high: ")
    );
    assert!(report("x_hw-2").starts_with("3 of 3 cases right."));
    for name in ["=Zoë, A", "x_hw", "@crash"] {
        assert!(!report(name).contains(['/', '\x1b']), "{}", report(name));
    }
    grade("x/hw/reports").refuses("is among the submissions");
    assert!(!folder.path("x/hw/reports").exists());
}

#[test]
fn feedback_is_for_the_student_and_the_same_in_every_run() {
    let folder = TestFolder::new();
    let timed = format!("{}; echo Done in $$ ms", mistaken(11, "limit-too-high"));
    folder.write("timed/s", timed).write("mute/s", "cat > /dev/null").write("essay.pdf", "%PDF");
    let feedback = |below: &str| {
        folder.run(&format!("grade 11 -p 1 --no-sandbox --feedback {below}/a timed mute -- sh s"));
        folder.run(&format!("grade 11 -p 1 --feedback {below}/b --in essay.pdf"));
        ["a/timed", "a/mute", "b/essay.pdf"].map(|name| {
            fs::read_to_string(folder.path(&format!("{below}/{name}-feedback.txt"))).unwrap()
        })
    };
    let reports = feedback("first");
    assert_eq!(reports, feedback("second"));
    for report in &reports {
        for word in ["--", "unreadable", " ms", "took", "trace"] {
            assert!(!report.contains(word), "{word} in {report}");
        }
    }
    let in_order =
        ["cases right", "limit-too-high", "case that fails", "The cases:\n  three-seats"];
    assert!(in_order.map(|text| reports[0].find(text).unwrap()).is_sorted(), "{}", reports[0]);
}

#[test]
fn an_interrupted_run_keeps_what_is_finished_and_says_how_many_are_left() {
    let folder = TestFolder::new();
    folder.write("own/x.txt", "LL\nLL\n").write("own/y.txt", "L.L\n");
    folder.write("a/s", "tr -cd L | wc -c");
    folder.write("b/s", "exec sleep 999").write("c/s", "exec sleep 999");
    let words = "grade 11 -p1 --cases own --csv --timeout 999 --feedback out/r a b c -- sh s";
    let child = spawn(&folder.path(""), words);
    assert!(eventually(|| folder.path("out/r/a-feedback.txt").exists()));
    Command::new("sh").args(["-c", &format!("kill -s TERM {}", child.id())]).status().unwrap();
    let outcome = finish(child);
    outcome.shows(130, "\r\na,2,2,").says("interrupted, with 2 of 3 left to grade");
    assert_eq!(outcome.stdout.lines().count(), 2);
}

#[test]
fn a_second_run_moves_the_earlier_reports_aside() {
    let folder = with_few_cases();
    folder.write("a/s", "tr -cd L | wc -c").write("reports/plan.txt", "mine");
    let grade = || folder.run("grade 11 -p1 --cases cases --feedback reports --in a -- sh s");
    let text = |name: &str| fs::read_to_string(folder.path(&format!("reports/{name}"))).ok();
    assert!(!grade().stderr.contains("moved"));
    folder.write("reports/a-feedback.txt", "Well done!").write("reports/b-feedback.txt", "stale");
    grade().says("moved the earlier reports to reports/earlier-1");
    grade().says("moved the earlier reports to reports/earlier-2");
    assert_eq!(text("earlier-1/a-feedback.txt").unwrap(), "Well done!");
    assert_eq!(text("earlier-1/b-feedback.txt").unwrap(), "stale");
    assert!(text("a-feedback.txt").unwrap().starts_with("3 of 3 cases right."));
    assert_eq!([text("b-feedback.txt"), text("plan.txt")], [None, Some("mine".into())]);
}
