//! The scratch copy, and that nothing is changed or left behind however a run ends.

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::process::Command;
use std::time::{Duration, SystemTime};

use super::{RIGHT, RUNNER, command_in, run_words, with_few_cases, write_executable};
use crate::test_folder::{TestFolder, eventually, finish};

/// A test folder with one case, whose answers are 1 and 1, in the folder `one`.
fn with_one_case(script: &str) -> TestFolder {
    let folder = TestFolder::new();
    folder.write("one/a.txt", "L\n").write("mine.sh", script);
    folder
}

const ON_ONE_CASE: &str = "grade 11 --json --cases one -- sh mine.sh {}";
/// This lets a program tell its test something, by a file or a signal.
const UNCONFINED: &str = "grade 11 --json --cases one --no-sandbox -- sh mine.sh {}";

#[test]
fn the_users_files_are_never_changed() {
    let folder = TestFolder::new();
    folder.write("kept/real.txt", "mine").write(".hidden/log", "mine");
    symlink("real.txt", folder.path("kept/in.txt")).unwrap();
    symlink(folder.path("kept"), folder.path("link")).unwrap();
    let kept = folder.path("kept");
    for (name, mischief) in [
        ("link/in.txt", "echo > link/real.txt; echo > .hidden/log; echo > new".into()),
        ("kept/real.txt", format!("rm -r kept; ln -s '{}' kept", kept.display())),
    ] {
        folder.write("mine.sh", format!("{RIGHT} {name}; {mischief}; true"));
        folder.run(&format!("grade 11 --json --as {name} -- sh mine.sh")).passes();
    }
    for name in ["link/in.txt", ".hidden/log"] {
        assert_eq!(fs::read_to_string(folder.path(name)).unwrap(), "mine");
    }
    assert!(!folder.path("new").exists());
}

#[test]
fn the_copy_keeps_times_links_and_the_tools_of_packages() {
    let checks = "[ z-older -ot a-newer ] && [ -L node_modules/.bin/tool ]";
    let folder = with_one_case(&format!("{checks} && node_modules/.bin/tool"));
    folder.write("a-newer", "").write("z-older", "").write("node_modules/.bin/.keep", "");
    let older = File::options().write(true).open(folder.path("z-older")).unwrap();
    older.set_modified(SystemTime::now() - Duration::from_secs(3600)).unwrap();
    write_executable(&folder, "node_modules/tool.sh", "#!/bin/sh\necho 1; echo 1");
    symlink("../tool.sh", folder.path("node_modules/.bin/tool")).unwrap();
    folder.run(ON_ONE_CASE).passes();
    // A shell would mend `PWD` by itself. The report gives paths from the folder above the copy.
    let complains = "BEGIN { print ENVIRON[\"PWD\"] > \"/dev/stderr\"; exit 1 }";
    run_words(&folder, &["grade", "11", "--cases", "one", "--", "awk", complains])
        .shows(1, "| ../.tmp");
}

#[test]
fn a_program_that_writes_without_end_is_stopped_and_spoils_no_other_mark() {
    let folder = with_few_cases();
    // A file with a hole in it has a size, but takes no time to write.
    folder.write("a/s", "dd if=/dev/null of=log bs=1048576 seek=300; exec sleep 999");
    folder.write("b/s", "tr -cd L | wc -c");
    let outcome = folder.run("grade 11 -p 1 --cases cases --json --jobs 2 a b -- sh s");
    assert_eq!(outcome.column("outcome"), ["wrong", "right"]);
    assert_eq!(
        outcome.column("cause")[0],
        "it writes more than 256 MiB to files, or fills the disk"
    );
}

#[test]
fn a_program_that_fails_for_want_of_disk_or_memory_is_run_again_alone() {
    let folder = with_few_cases();
    let no_space = "echo No space left on device >&2; exit 1";
    for (student, failure) in [("disk", no_space), ("memory", "kill -s KILL $$")] {
        // Each grading has a new copy, so only the first one fails.
        let mark = folder.path(&format!("{student}-was-graded"));
        let mark = mark.display();
        let script = format!(
            "[ -e '{mark}' ] || touch '{mark}' first; [ -e first ] && {{ {failure}; }}; tr -cd L | wc -c"
        );
        folder.write(&format!("class/{student}/work/s"), script);
    }
    let options = "-p 1 --cases cases --json --no-sandbox class/disk/work class/memory/work";
    assert_eq!(folder.run(&format!("grade 11 {options} -- sh s")).column("outcome"), ["right"; 2]);
}

#[test]
fn a_program_cannot_excuse_itself() {
    let folder = with_few_cases();
    for (student, script) in [
        ("a", "echo 'OSError: [Errno 28] No space left on device' >&2; exit 1"),
        ("b", "echo MemoryError >&2; kill -s KILL $$"),
        ("c", "rm -rf \"$PWD\""),
        ("d", "cd \"${TMPDIR:?}/..\" && rm -rf copy tmp && touch copy tmp"),
        ("e", "echo cannot start >&2; exit 127"),
    ] {
        write_executable(&folder, &format!("{student}/s"), &format!("#!/bin/sh\n{script}"));
    }
    let outcome = folder.run("grade 11 -p 1 --cases cases --json a b c d e -- ./s");
    assert_eq!(outcome.column("outcome"), ["wrong"; 5], "{outcome:?}");
}

#[test]
fn an_answer_is_found_in_the_middle_of_much_output() {
    let noise = format!("yes 'debug 12345 {}' | head -n 25000", "x".repeat(170));
    let seats = "$(grep -o L \"$1\" | grep -c L)";
    let script =
        format!("{noise} >&2; {noise}; echo Part 1: {seats}; {noise}; echo Part 2: {seats}");
    with_one_case(&script).run(ON_ONE_CASE).passes();
}

#[test]
fn executables_can_be_copied_and_run_side_by_side() {
    let folder = with_one_case("");
    let folders: Vec<String> = (0..60).map(|number| format!("class/{number}")).collect();
    let padding = "#".repeat(200_000);
    for student in &folders {
        write_executable(
            &folder,
            &format!("{student}/solve"),
            &format!("#!/bin/sh\necho 1; exit\n{padding}"),
        );
    }
    let outcome = folder.run(&format!(
        "grade 11 -p 1 --cases one --jobs 8 --in {} -- ./solve {{}}",
        folders.join(" ")
    ));
    assert_eq!((outcome.status, outcome.stdout.matches(" 1/1").count()), (0, 60), "{outcome:?}");
}

#[test]
fn a_child_that_lingers_does_not_hold_a_program_up() {
    with_one_case("sleep 1000 & echo 1; echo 1").run(ON_ONE_CASE).passes();
}

fn send(signal: &str, id: u32) {
    assert!(Command::new("kill").args(["-s", signal, &id.to_string()]).status().unwrap().success());
}

#[test]
fn no_process_or_scratch_folder_outlives_a_signal() {
    for signal in ["INT", "TERM", "HUP", "QUIT"] {
        let folder = with_one_case("");
        let pipe = folder.path("alive");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        // Under `nohup`, the runner inherits that hang-ups are ignored.
        let ignores_it =
            Command::new("sh").args(["-c", "kill -s HUP $$"]).status().unwrap().success();
        if signal == "HUP" && ignores_it {
            continue;
        }
        folder.write("mine.sh", format!("sleep 1000 > '{}' & wait", pipe.display()));
        let runner = crate::test_folder::spawn(&folder.path(""), UNCONFINED);
        // The child holds the pipe open for as long as it lives.
        let mut alive = File::open(pipe).unwrap();
        send(signal, runner.id());
        finish(runner).gives(130, "");
        let watcher = std::thread::spawn(move || std::io::copy(&mut alive, &mut std::io::sink()));
        assert!(eventually(|| watcher.is_finished()), "{signal}");
        let names = fs::read_dir(folder.path("")).unwrap().map(|entry| entry.unwrap().file_name());
        assert!(
            !names.into_iter().any(|name| name.to_string_lossy().starts_with(".tmp")),
            "{signal}"
        );
    }
}

#[test]
fn nohup_is_respected() {
    let folder = with_one_case("kill -s HUP $PPID; echo 1; echo 1");
    let words: Vec<&str> = [RUNNER].into_iter().chain(UNCONFINED.split(' ')).collect();
    finish(command_in(&folder, "nohup", &words).spawn().unwrap()).passes();
}
