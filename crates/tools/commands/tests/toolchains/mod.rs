//! Programs in each language, as their own toolchains would run them.
//!
//! Each test grades a class on the few cases, so that a right program need only count the seats.
//! Only Rust's tests need no other toolchain.

mod c;
mod csharp;
mod java;
mod javascript;
mod python;
mod rust;

use serde_json::Value;

use crate::test_folder::{RUNNER, command_in, finish, run_words, with_few_cases};

/// What a submission's row has to say.
#[derive(Debug)]
enum Verdict<'a> {
    /// It is right, and this is what was run.
    Right(&'a str),
    /// Each of the others has a piece of the cause.
    Wrong(&'a str),
    NotBuilt(&'a str),
    NotGraded(&'a str),
}

/// One student's folder: each file's path and text.
struct Work<'a>(Verdict<'a>, &'a [(&'a str, &'a str)]);

/// Grades the folders as a class, with these options.
#[track_caller]
fn check(options: &str, class: &[Work]) {
    let folder = with_few_cases();
    let mut words = vec!["grade", "11", "-p1", "--cases", "cases", "--json"];
    words.extend(options.split_whitespace());
    words.push("--in");
    let folders: Vec<String> = (0..class.len()).map(|number| format!("Zoë Ñ/{number}")).collect();
    for (student, Work(_, files)) in folders.iter().zip(class) {
        for (path, text) in *files {
            folder.write(&format!("{student}/{path}"), text);
        }
        words.push(student);
    }
    let outcome = run_words(&folder, &words);
    let rows: Vec<Value> = outcome.stdout.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(rows.len(), class.len(), "{outcome:?}");
    let mut mismatches = Vec::new();
    for (row, Work(verdict, _)) in rows.iter().zip(class) {
        let cause = row["cause"].as_str().unwrap();
        let (outcome, holds) = match verdict {
            Verdict::Right(ran) => ("right", row["ran"] == *ran),
            Verdict::Wrong(piece) => ("wrong", cause.contains(piece)),
            Verdict::NotBuilt(piece) => ("not built", cause.contains(piece)),
            Verdict::NotGraded(piece) => ("not graded", cause.contains(piece)),
        };
        if row["outcome"] != outcome || !holds {
            let [folder, got, ran] = ["folder", "outcome", "ran"].map(|field| &row[field]);
            mismatches.push(format!("{folder}: wanted {verdict:?}, got {got} for {ran}: {cause}"));
        }
    }
    assert!(mismatches.is_empty(), "{}", mismatches.join("\n"));
}

/// Grades one of the files by its name, and returns its row.
fn grade_file(options: &str, file: &str, files: &[(&str, &str)]) -> Value {
    let folder = with_few_cases();
    for (path, text) in files {
        folder.write(&format!("own/{path}"), text);
    }
    folder.run(&format!("grade 11 -p1 --cases cases --json {options} own/{file}")).json()
}

#[test]
fn a_missing_toolchain_is_no_fault_of_a_student_and_is_said_once() {
    let folder = with_few_cases();
    for (file, tool) in [
        ("a.py", "Python 3"),
        ("a.js", "Node.js"),
        ("A.java", "a JDK"),
        ("a.cpp", "clang++"),
        ("A.cs", "the .NET SDK"),
        ("a.rs", "rustup"),
    ] {
        folder.write(file, "");
        let mut command = command_in(&folder, RUNNER, &["grade", "11", file, file]);
        let outcome = finish(command.env("PATH", "").spawn().unwrap());
        assert_eq!(outcome.shows(2, "2 not graded").stdout.matches(tool).count(), 1, "{outcome:?}");
    }
}
