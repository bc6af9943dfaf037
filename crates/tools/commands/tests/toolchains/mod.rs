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

use std::process::Command;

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

impl Verdict<'_> {
    /// For a right program that needs this version of a tool, such as `[3, 12]`.
    fn if_has(tool: &str, version: &[u32], ran: &'static str) -> Self {
        let output = Command::new(tool).arg("--version").output().unwrap().stdout;
        let output = String::from_utf8(output).unwrap();
        let installed = output.split([' ', '.', '\r', '\n']).flat_map(str::parse::<u32>);
        if installed.ge(version.iter().copied()) {
            Self::Right(ran)
        } else {
            Self::NotGraded("newer")
        }
    }
}

/// One student's folder: each file's path and text.
struct Work<'a>(Verdict<'a>, &'a [(&'a str, &'a str)]);

/// Grades the folders with these options. Several are a class, and one is the user's own program.
#[track_caller]
fn check(options: &str, class: &[Work]) {
    let folder = with_few_cases();
    let mut words = vec!["grade", "11", "-p1", "--cases", "cases", "--json"];
    words.extend(options.split_whitespace());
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

/// Also grades each folder as the user's own program, for which the sandbox has other rules.
#[track_caller]
fn check_also_alone(options: &str, class: &[Work]) {
    check(options, class);
    for work in class.chunks(1) {
        check(options, work);
    }
}

/// Grades one of the files by its name, and returns its row.
fn grade_file(options: &str, file: &str, files: &[(&str, &str)]) -> Value {
    let folder = with_few_cases();
    for (path, text) in files {
        folder.write(&format!("own/{path}"), text);
    }
    folder.run(&format!("grade 11 -p1 --cases cases --json {options} own/{file}")).json()
}

/// Grades a folder in which the last of the files is saved as UTF-16, and returns its row.
fn grade_utf16(files: &[(&str, &str)]) -> Value {
    let folder = with_few_cases();
    for (path, text) in files {
        folder.write(&format!("own/{path}"), text);
    }
    let (path, text) = files.last().unwrap();
    let marked = format!("\u{feff}{text}");
    let bytes: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    folder.write(&format!("own/{path}"), bytes).run("grade 11 -p1 --cases cases --json own").json()
}

/// Asserts that a program is not graded, and that the reason is the encoding of its last file.
#[track_caller]
fn check_utf16_is_named(files: &[(&str, &str)]) {
    let row = grade_utf16(files);
    let reason = format!("{} is saved as UTF-16", files.last().unwrap().0);
    assert_eq!(row["outcome"], "not graded", "{row}");
    assert!(row["cause"].as_str().unwrap().contains(&reason), "{row}");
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
