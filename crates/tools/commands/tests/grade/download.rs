//! `--class`: each course site's download, zipped and unpacked, and archives that are bad input.

use std::fs;
use std::io::{Cursor, Write};

use itertools::Itertools;
use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{RUNNER, command_in, with_few_cases};
use crate::test_folder::{Outcome, TestFolder, finish};

const RIGHT: &str = "tr -cd L | wc -c";
const WRONG: &str = "tr -cd . | wc -c";

/// A file's path and its contents.
type File = (String, Vec<u8>);

fn file(path: &str, contents: impl AsRef<[u8]>) -> File {
    (path.into(), contents.as_ref().into())
}

fn zip_of(files: &[File]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, contents) in files {
        zip.start_file(path, SimpleFileOptions::default()).unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn grade_class(folder: &TestFolder, path: &str, options: &str) -> Outcome {
    folder.run(&format!("grade 11 -p 1 --cases cases --json --class {path} {options}"))
}

/// How a site names a student's file, and what else it adds for them.
struct Site {
    name: &'static str,
    path: &'static str,
    extra: Option<&'static str>,
    student: &'static str,
    id: Option<&'static str>,
}

const SITES: [Site; 7] = [
    Site {
        name: "Canvas",
        path: "{student}_10{n}_50{n}_{file}",
        extra: Some("{student}_10{n}_text.html"),
        student: "{student}",
        id: Some("10{n}"),
    },
    Site {
        name: "Canvas",
        path: "{student}_{n}_10{n}_50{n}_{file}",
        extra: Some("{student}_{n}_10{n}_text.html"),
        student: "{student}_{n}",
        id: Some("10{n}"),
    },
    Site {
        name: "Moodle",
        path: "{student} Lee_10{n}_assignsubmission_file/{file}",
        extra: Some("{student} Lee_10{n}_assignsubmission_onlinetext/onlinetext.html"),
        student: "{student} Lee",
        id: Some("10{n}"),
    },
    Site {
        name: "Blackboard",
        path: "Day_11_{student}_attempt_2020-12-11-10-00-0{n}_{file}",
        extra: Some("Day_11_{student}_attempt_2020-12-11-10-00-0{n}.txt"),
        student: "{student}",
        id: Some("{student}"),
    },
    Site {
        name: "Blackboard",
        path: ".NET 作业_{student}_尝试_2020-12-11-10-00-0{n}_{file}",
        extra: Some(".NET 作业_{student}_尝试_2020-12-11-10-00-0{n}.txt"),
        student: "{student}",
        id: Some("{student}"),
    },
    Site {
        name: "Gradescope",
        path: "assignment_7_export/submission_10{n}/{file}",
        extra: None,
        student: "submission_10{n}",
        id: Some("10{n}"),
    },
    Site {
        name: "no course site",
        path: "all/{student}/{file}",
        extra: None,
        student: "{student}",
        id: None,
    },
];

struct Student {
    name: &'static str,
    files: Vec<File>,
    outcome: &'static str,
}

/// Grades the students in each site's layout, zipped and unpacked, and checks each one's row.
fn check_layouts(sites: &[Site], students: &[Student], options: &str) {
    for site in sites {
        let folder = with_few_cases();
        let mut files = Vec::new();
        let mut expected = Vec::new();
        for (number, student) in students.iter().enumerate() {
            let fill = |pattern: &str| {
                pattern.replace("{student}", student.name).replace("{n}", &number.to_string())
            };
            for (name, contents) in &student.files {
                files.push(file(&fill(site.path).replace("{file}", name), contents));
            }
            files.extend(site.extra.map(|extra| file(&fill(extra), "Thank you")));
            expected.push(json!([fill(site.student), site.id.map(fill), student.outcome]));
        }
        folder.write("class.zip", zip_of(&files));
        for (path, contents) in &files {
            folder.write(&format!("unpacked/{path}"), contents);
        }
        for download in ["class.zip", "unpacked"] {
            let outcome = grade_class(&folder, download, options);
            outcome.says(&format!("found {} students", students.len())).says(site.name);
            assert_eq!(rows(&outcome, &["student", "id", "outcome"]), expected, "{outcome:#?}");
        }
    }
}

fn rows(outcome: &Outcome, fields: &[&str]) -> Vec<Value> {
    let columns = fields.iter().map(|field| outcome.column(field)).collect_vec();
    (0..columns[0].len())
        .map(|row| columns.iter().map(|each| each[row].clone()).collect())
        .collect()
}

#[test]
fn each_student_gets_one_row_and_only_their_own_files() {
    let with_helper = || file("solve", ". ./helper");
    let students = [
        Student {
            name: "ann",
            files: vec![with_helper(), file("helper", RIGHT)],
            outcome: "right",
        },
        Student { name: "bob", files: vec![with_helper()], outcome: "wrong" },
        Student {
            name: "zoë",
            files: vec![file("my work.zip", zip_of(&[file("day 11/solve", RIGHT)]))],
            outcome: "right",
        },
    ];
    check_layouts(&SITES, &students, "-- sh solve");
}

#[test]
#[ignore = "needs a JDK, Python and the .NET SDK"]
fn a_download_in_several_languages_is_marked() {
    let java_main = "public class Main {
        static int GameOfFlights(String name) throws Exception { return Seats.count(name); }
    }";
    let java_helper = "import java.nio.file.*;
    class Seats {
        static int count(String name) throws Exception {
            return Files.readString(Path.of(name)).replaceAll(\"[^L]\", \"\").length();
        }
    }";
    let python_main = "from seats import count\ndef GameOfFlights(name):\n    return count(name)\n";
    let python_helper = "def count(name):\n    return open(name).read().count('L')\n";
    let csharp =
        "static int GameOfFlights(string name) => File.ReadAllText(name).Count(c => c == 'L');";
    let python = python_helper.replace("def count", "def GameOfFlights");
    let student = |name, files, outcome| Student { name, files, outcome };
    let students = [
        student(
            "ann",
            vec![file("Main.java", java_main), file("Seats.java", java_helper)],
            "right",
        ),
        student(
            "bob",
            vec![file("main.py", python_main), file("seats.py", python_helper)],
            "right",
        ),
        student("cy", vec![file("Seats.cs", csharp)], "right"),
        student("dee", vec![file("hw.zip", zip_of(&[file("hw/hw.py", &python)]))], "right"),
        student("eve", vec![file("hw.py", python.replace("'L'", "'.'"))], "wrong"),
        student("flo", vec![file("Main.java", java_main)], "not built"),
        student("gus", vec![file("hw.pdf", "%PDF-1.7")], "not graded"),
    ];
    // Canvas changes each file's name, which matters most to a compiler.
    check_layouts(&SITES[..1], &students, "--call GameOfFlights");
}

#[test]
fn canvas_marks_late_work_and_renames_a_file_that_is_handed_in_again() {
    let folder = with_few_cases();
    folder.write("d/ann_LATE_1_2_solve-1", RIGHT).write("d/bob_3_4_solve", WRONG);
    folder.write("d/cy_5_link.html", "");
    let outcome = grade_class(&folder, "d", "--feedback reports -- sh solve");
    assert_eq!(
        rows(&outcome, &["late", "outcome", "score"]),
        [
            json!([true, "right", 100]),
            json!([false, "wrong", 33]),
            json!([false, "not graded", null])
        ]
    );
    let feedback = fs::read_to_string(folder.path("reports/cy_5-feedback.txt")).unwrap();
    assert!(feedback.ends_with("has to look at it: it has no file, only a link.\n"), "{feedback}");
    grade_class(&folder, "d", "--feedback d/reports -- sh solve").refuses("among the submissions");
}

#[test]
fn only_the_last_attempt_on_blackboard_counts() {
    let folder = with_few_cases();
    folder.write("d/hw_ann_attempt_2020-12-11-09-00-00_solve", RIGHT);
    folder.write("d/hw_ann_attempt_2020-12-12-08-00-00_solve", WRONG);
    assert_eq!(grade_class(&folder, "d", "-- sh solve").column("outcome"), ["wrong"]);
}

#[test]
fn a_name_before_a_time_is_not_taken_for_blackboards_word() {
    let folder = with_few_cases();
    folder.write("d/day_11_ann_2020-12-11-09-00-00_solve", RIGHT);
    folder.write("d/day_11_bob_2020-12-12-08-00-00_solve", WRONG);
    let rows = rows(&grade_class(&folder, "d", "-- sh solve"), &["student", "outcome"]);
    assert_eq!(rows, [json!(["ann", "right"]), json!(["bob", "wrong"])]);
}

#[test]
fn nothing_that_may_hold_a_program_is_dropped_without_a_word() {
    let folder = with_few_cases();
    let files = [
        file(". Lee_1_assignsubmission_file/solve", RIGHT),
        file("._Bob_2_assignsubmission_file", "what macOS notes about the folder"),
        file("Bob_2_assignsubmission_file/pyvenv.cfg", ""),
        file("Bob_2_assignsubmission_file/lib/large.zip", "no zip, but never opened"),
        file("Bob_2_assignsubmission_file/solve", RIGHT),
        file("Cy_3_assignsubmission_file/.solve", RIGHT),
        file("Dee_4_assignsubmission_plugin/solve", RIGHT),
        file(".eve/solve", RIGHT),
    ];
    folder.write("class.zip", zip_of(&files));
    for (path, contents) in &files {
        folder.write(&format!("unpacked/{path}"), contents);
    }
    for download in ["class.zip", "unpacked"] {
        let outcome = grade_class(&folder, download, "-- sh solve");
        assert_eq!(outcome.column("student"), [". Lee", "Bob", "Cy", "Dee"]);
        assert_eq!(outcome.column("outcome"), ["right", "right", "not graded", "right"]);
        assert_eq!(outcome.column("cause")[2], "it has only hidden or generated files");
        outcome.says(".eve is hidden");
    }
}

#[test]
fn a_file_that_a_toolchain_would_read_is_never_shared_as_an_input() {
    let folder = with_few_cases();
    let solve = format!("[ -e hall ] && [ ! -e os.py ] && [ ! -e Makefile ] && {RIGHT}");
    folder.write("d/ann/solve", solve);
    for name in ["hall", "os.py", "Makefile"] {
        folder.write(&format!("d/{name}"), "LLL\nL.L\n");
    }
    let outcome = grade_class(&folder, "d", "-- sh solve");
    assert_eq!(outcome.column("student"), ["Makefile", "ann", "os.py"]);
    assert_eq!(outcome.column("outcome")[1], "right");
}

#[test]
fn names_come_out_right_as_windows_and_macos_zip_them() {
    let folder = with_few_cases();
    let files = [
        file("all\\Jos~ Ruiz\\solve", RIGHT),
        file("all/Zoe\u{308} Lee/solve", RIGHT),
        file("__MACOSX/all/Zoe\u{308} Lee/._solve", "\0"),
    ];
    let mut zip = zip_of(&files);
    // Windows writes `é` as this one byte, and does not mark the name as UTF-8.
    for start in positions(&zip, b"Jos~") {
        zip[start + 3] = 0x82;
    }
    let outcome = grade_class(folder.write("class.zip", zip), "class.zip", "-- sh solve");
    assert_eq!(outcome.column("student"), ["José Ruiz", "Zoë Lee"]);
    assert_eq!(outcome.status, 0, "{outcome:#?}");
}

fn positions(bytes: &[u8], wanted: &[u8]) -> Vec<usize> {
    bytes.windows(wanted.len()).positions(|window| window == wanted).collect()
}

/// A zip of one file, with `bytes` written at this offset of the file's record in the index.
fn zip_with_patched_index(contents: &[u8], offset: usize, bytes: &[u8]) -> Vec<u8> {
    let mut zip = zip_of(&[file("solve", contents)]);
    let start = positions(&zip, b"PK\x01\x02")[0] + offset;
    zip[start..start + bytes.len()].copy_from_slice(bytes);
    zip
}

/// Zips that a student may hand in, each with a part of the reason why it is not graded.
fn bad_zips(folder: &TestFolder) -> Vec<(Vec<u8>, &'static str)> {
    const FLAGS: usize = 8;
    const METHOD: usize = 10;
    const UNPACKED_SIZE: usize = 24;
    let good = zip_of(&[file("solve", RIGHT)]);
    let nested = (0..3).fold(good.clone(), |inner, _| zip_of(&[file("inner.zip", inner)]));

    let mut with_link = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default();
    with_link.add_symlink("out", folder.path("").to_string_lossy(), options).unwrap();
    with_link.start_file("out/escaped", options).unwrap();
    let mut crowded = ZipWriter::new(Cursor::new(Vec::new()));
    for number in 0..=50_000 {
        crowded.add_directory(number.to_string(), options).unwrap();
    }
    vec![
        (good[..good.len() / 2].into(), "cut short"),
        (zip_with_patched_index(RIGHT.as_bytes(), FLAGS, &[1]), "is encrypted"),
        (zip_with_patched_index(RIGHT.as_bytes(), METHOD, &[9]), "other than deflate (Deflate64)"),
        (zip_with_patched_index(b"", UNPACKED_SIZE, &[0, 0, 0, 0xf0]), "more than 256 MiB"),
        (zip_with_patched_index(&vec![b' '; 1 << 20], UNPACKED_SIZE, &[9, 0, 0, 0]), "is damaged"),
        (nested, "zips inside zips"),
        (zip_of(&[file("../../escaped", "")]), "leads out of the folder"),
        (zip_of(&[file("a/../../../escaped", "")]), "leads out of the folder"),
        (with_link.finish().unwrap().into_inner(), "is a link"),
        (crowded.finish().unwrap().into_inner(), "more than 50000 files"),
        (zip_of(&[file(&("a/".repeat(50) + "solve"), "")]), "more than 40 deep"),
    ]
}

#[test]
fn a_bad_archive_is_not_graded_and_spoils_no_other_row() {
    let folder = with_few_cases();
    let bad = bad_zips(&folder);
    let mut files = vec![file("right/solve", RIGHT)];
    for (number, (zip, _)) in bad.iter().enumerate() {
        files.push(file(&format!("{number:02}/work.zip"), zip));
    }
    folder.write("class.zip", zip_of(&files));
    let grade = "grade 11 -p 1 --cases cases --json --jobs 2 --class class.zip -- sh solve";
    let capped = format!("ulimit -v 1000000 && exec \"$0\" {grade}");
    let outcome = finish(command_in(&folder, "sh", &["-c", &capped, RUNNER]).spawn().unwrap());

    let mut expected = vec![json!(["not graded", null]); bad.len()];
    expected.push(json!(["right", 100]));
    assert_eq!(rows(&outcome, &["outcome", "score"]), expected, "{outcome:#?}");
    for (cause, (_, reason)) in outcome.column("cause").iter().zip(&bad) {
        assert!(cause.as_str().unwrap().contains(reason), "{cause} lacks {reason}");
    }
    let left = fs::read_dir(folder.path("")).unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(left.sorted().collect_vec(), ["cases", "class.zip", "inputs"]);
}

#[test]
fn a_download_that_cannot_be_read_is_refused() {
    let folder = with_few_cases();
    folder.write("page.zip", "<html>").write("empty.zip", zip_of(&[]));
    grade_class(&folder, "gone.zip", "").refuses("gone.zip does not exist");
    grade_class(&folder, "page.zip", "").refuses("page.zip is cut short, damaged or not a zip");
    grade_class(&folder, "empty.zip", "").refuses("empty.zip holds no submission");
}
