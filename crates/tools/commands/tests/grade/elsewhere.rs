//! Answers that are not on standard output.

use std::fs::File;
use std::time::{Duration, SystemTime};

use super::{RIGHT, grade};
use crate::test_folder::with_few_cases;

#[test]
fn the_report_says_where_the_answer_was_read() {
    grade("", &format!("{RIGHT} - >&2")).shows(0, "read from standard error.");
    grade("", &format!("{RIGHT} - > out.txt; echo Done | tee log"))
        .shows(0, "read from the file out.txt,");
}

#[test]
fn no_place_is_chosen_for_being_right() {
    for script in [
        format!("{RIGHT} - -p 1 >&2; echo 1"),
        format!("{RIGHT} - -p 1 > out.txt; echo 1 >&2"),
        format!("{RIGHT} - -p 1 > out.txt; echo 1 > other.txt"),
        format!("{RIGHT} - -p 1 >&2; exit 1"),
    ] {
        assert_ne!(grade("-p 1 --json", &script).json()["outcome"], "right", "{script}");
    }
}

#[test]
fn a_file_that_the_run_has_not_written_is_not_read() {
    let folder = with_few_cases();
    let outcome = |script: &str| {
        let grade = "grade 11 -p 1 --cases cases --json own -- sh mine.sh";
        folder.write("own/mine.sh", script).run(grade).json()
    };
    let notes = folder.write("own/notes", "2").path("own/notes");
    let notes = File::options().append(true).open(notes).unwrap();
    notes.set_modified(SystemTime::now() + Duration::from_secs(3600)).unwrap();
    assert_eq!(outcome("true")["passed"], 0);
    assert_eq!(outcome(&format!("{RIGHT} - -p 1 > out.txt"))["outcome"], "right");
}
