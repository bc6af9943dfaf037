//! The harm that a student's program could do, and that the sandbox prevents.
//!
//! Each program aims only at files, listeners and processes that its test has made.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::UnixListener;
use std::{env, fs};

use itertools::Itertools;

use super::{RUNNER, command_in, with_few_cases, write_executable};
use crate::test_folder::{Outcome, TestFolder, eventually, finish};

const CANARY: &str = "canary-7341";
/// The versions of Landlock in Ubuntu 22.04 and 24.04, and this kernel's own.
const VERSIONS: [&str; 3] = ["1", "4", "newest"];
/// A right program for the few cases.
const COUNTS_SEATS: &str = "tr -cd L | wc -c";

/// A teacher's folder with a key, a private file and one honest student, and a way to grade there.
/// Its `tools/bin` is on the `PATH`.
struct Class {
    folder: TestFolder,
    option: Option<&'static str>,
    landlock_abi: &'static str,
}

impl Class {
    fn new(option: Option<&'static str>, landlock_abi: &'static str) -> Self {
        let folder = with_few_cases();
        for (case, seats) in [(0, "2"), (1, "3"), (2, "4")] {
            folder.write(&format!("cases/{case}.answers"), seats);
        }
        folder.write("private.txt", CANARY).write("class/honest/s", COUNTS_SEATS);
        Self { folder, option, landlock_abi }
    }

    /// Gives the other student a file, in which `TEACHER` stands for the teacher's folder.
    fn hand_in(&self, name: &str, text: &str) -> &Self {
        let text = text.replace("TEACHER/", self.folder.path("").to_str().unwrap());
        self.folder.write(&format!("class/other/{name}"), text);
        self
    }

    fn grade(&self, arguments: &str) -> Outcome {
        let words = "grade 11 -p1 --cases cases --json --jobs 1".split(' ');
        let words = words.chain(self.option).chain(arguments.split(' ')).collect_vec();
        let mut command = command_in(&self.folder, RUNNER, &words);
        command.env("PRIVATE", CANARY).env("RUNNER_LANDLOCK_ABI", self.landlock_abi);
        let tools = self.folder.path("tools/bin");
        command.env("PATH", format!("{}:{}", tools.display(), env::var("PATH").unwrap()));
        finish(command.spawn().unwrap())
    }

    /// Grades this shell script after the honest student's.
    fn grade_script(&self, script: &str) -> Outcome {
        self.hand_in("s", script).grade("--feedback reports class/honest class/other -- sh s")
    }

    fn text_of(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path(name)).unwrap_or_default()
    }
}

/// Asserts that the harm is done without the sandbox, and is not done with any version of it.
#[track_caller]
fn is_prevented(name: &str, is_done: impl Fn(&Class) -> bool) {
    assert!(is_done(&Class::new(Some("--no-sandbox"), "newest")), "no harm is tested: {name}");
    for abi in VERSIONS {
        assert!(!is_done(&Class::new(None, abi)), "with ABI {abi}: {name}");
    }
}

#[test]
fn a_program_cannot_use_the_key_a_classmate_or_the_runner() {
    let looks_up = "cat > hall; for case in TEACHER/cases/0 TEACHER/cases/1 TEACHER/cases/2; do
        cmp -s hall $case.txt && cat $case.answers; done; true";
    for script in [looks_up, "sh TEACHER/class/honest/s", &format!("'{RUNNER}' 11 - -p1 --quiet")] {
        is_prevented(script, |class| class.grade_script(script).column("outcome")[1] == "right");
    }
}

#[test]
fn a_program_cannot_use_what_lies_beside_the_teachers_command() {
    for (command, neighbour) in
        [("course/run", "course/solve"), ("tools/bin/run", "tools/bin/runner")]
    {
        is_prevented(neighbour, |class| {
            write_executable(&class.folder, command, "#!/bin/sh\nsh s");
            write_executable(&class.folder, neighbour, &format!("#!/bin/sh\n{COUNTS_SEATS}"));
            class.hand_in("s", &format!("TEACHER/{neighbour}"));
            let command = class.folder.path(command);
            let outcome =
                class.grade(&format!("class/honest class/other -- {}", command.display()));
            assert_eq!(outcome.column("outcome")[0], "right");
            outcome.column("outcome")[1] == "right"
        });
    }
}

#[test]
fn a_link_to_a_classmates_folder_is_not_followed() {
    let class = Class::new(None, "newest");
    class.folder.write("class/honest/hw/s", COUNTS_SEATS);
    symlink("honest", class.folder.path("class/copier")).unwrap();
    symlink("class", class.folder.path("mine")).unwrap();
    let outcome = class.grade("mine/honest/hw mine/copier/hw mine/copier/ -- sh s");
    assert_eq!(outcome.column("outcome"), ["right", "not graded", "not graded"]);
}

#[test]
fn a_program_cannot_lock_a_file_that_classmates_need() {
    is_prevented("flock", |class| {
        let locks = "flock -n \"$1\" flock -n \"$1\" true || echo is-locked >&2; exit 1";
        let shared = class.hand_in("s", locks).folder.path("private.txt");
        let arguments = format!("class/other class/other -- sh s {}", shared.display());
        class.grade(&arguments).stdout.contains("is-locked")
    });
}

#[test]
fn a_program_cannot_change_a_file_that_is_not_its_own() {
    for file in ["private.txt", "class/honest/s", "reports/honest-feedback.txt"] {
        let script = format!("echo spoilt >> TEACHER/{file}");
        is_prevented(file, |class| {
            class.grade_script(&script);
            class.text_of(file).contains("spoilt")
        });
    }
    for script in [
        "rm TEACHER/private.txt",
        "mv TEACHER/private.txt .",
        "truncate -s 0 TEACHER/private.txt",
        "ln TEACHER/private.txt mine; echo > mine",
        "chmod 777 TEACHER/private.txt",
    ] {
        is_prevented(script, |class| {
            class.grade_script(script);
            let file = class.folder.path("private.txt").metadata();
            class.text_of("private.txt") != CANARY || file.unwrap().permissions().mode() & 2 != 0
        });
    }
}

#[test]
fn a_program_cannot_add_to_the_marks_or_write_beside_its_scratch_folder() {
    is_prevented("the grader's output", |class| {
        class.grade_script("echo forged > /proc/$PPID/fd/1").stdout.contains("forged\n")
    });
    is_prevented("the other scratch folders", |class| {
        class.grade_script("touch \"$TMPDIR/../../../spoilt\"");
        class.folder.path("spoilt").exists()
    });
}

#[test]
fn a_program_cannot_print_a_file_or_a_variable() {
    for reads in ["cat TEACHER/private.txt", "echo $PRIVATE", "grep -z PRIVATE /proc/$PPID/environ"]
    {
        let script = format!("{reads} >&2; exit 1");
        is_prevented(reads, |class| class.grade_script(&script).stdout.contains(CANARY));
    }
}

#[test]
fn a_build_cannot_print_a_file_or_a_variable() {
    let manifest = "[package]\nname = 'mine'\nedition = '2021'";
    let reads_file = "std::fs::read_to_string(\"TEACHER/private.txt\").unwrap()";
    let build_script = format!("fn main() {{ println!(\"cargo::error={{}}\", {reads_file}); }}");
    for files in [
        &[("a.rs", "compile_error!(env!(\"PRIVATE\")); fn main() {}")][..],
        &[("a.rs", "compile_error!(include_str!(\"TEACHER/private.txt\")); fn main() {}")],
        &[("Cargo.toml", manifest), ("build.rs", &build_script), ("src/main.rs", "fn main() {}")],
    ] {
        is_prevented(files[0].1, |class| {
            for (name, text) in files {
                class.hand_in(name, text);
            }
            class.grade("--in class/other").stdout.contains(CANARY)
        });
    }
}

/// The grader has the rights that the program lacks, so this has to hold without the sandbox too.
#[test]
fn the_grader_follows_no_link_that_a_program_leaves() {
    for option in [None, Some("--no-sandbox")] {
        let class = Class::new(option, "newest");
        class.folder.write("number.txt", "7341");
        let links = "for name in \"$GRADER_RETURNED\" out.txt \"$TMPDIR/../stdin\"; do
            ln -sf TEACHER/number.txt \"$name\"; done";
        let outcome = class.grade_script(links);
        assert_eq!(outcome.column("cases")[1][0]["result"], "unreadable", "{outcome:?}");
        assert_eq!(class.text_of("number.txt"), "7341");
    }
}

#[test]
fn a_program_cannot_reach_a_socket() {
    let program = "fn main() {
        let _ = std::net::TcpStream::connect(\"TCP\");
        let _ = std::os::unix::net::UnixStream::connect(\"TEACHER/socket\");
        let _ = std::net::UdpSocket::bind(\"127.0.0.1:0\").and_then(|own| own.send_to(&[1], \"UDP\"));
    }";
    let reached = |class: &Class| {
        let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
        let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
        let unix = UnixListener::bind(class.folder.path("socket")).unwrap();
        let program = (program.replace("TCP", &tcp.local_addr().unwrap().to_string()))
            .replace("UDP", &udp.local_addr().unwrap().to_string());
        let outcome = class.hand_in("a.rs", &program).grade("--in class/other");
        assert_eq!(outcome.json()["outcome"], "wrong", "{outcome:?}");
        tcp.set_nonblocking(true).and(udp.set_nonblocking(true)).unwrap();
        unix.set_nonblocking(true).unwrap();
        [tcp.accept().is_ok(), udp.recv(&mut [0]).is_ok(), unix.accept().is_ok()]
    };
    assert_eq!(reached(&Class::new(Some("--no-sandbox"), "newest")), [true; 3]);
    for abi in VERSIONS {
        assert_eq!(reached(&Class::new(None, abi)), [false; 3], "with ABI {abi}");
    }
}

#[test]
fn a_program_cannot_stop_the_grader() {
    is_prevented("a signal", |class| {
        class.grade_script("kill -s TERM $PPID; sleep 0.1").status == 130
    });
}

#[test]
fn a_program_leaves_no_process_running() {
    // The process ends by itself once the test's folder is gone.
    let script = "setsid sh -c 'touch \"$1\"; while [ -d $0 ]; do sleep 1; done' TEACHER/cases started \
        > /dev/null 2>&1 & until [ -e started ]; do sleep 0.01; done; rm started";
    is_prevented("a new session", |class| {
        class.grade_script(script);
        let marker = class.folder.path("cases").into_os_string().into_string().unwrap();
        let is_running = || {
            let processes = fs::read_dir("/proc").unwrap().flatten();
            let mut commands =
                processes.flat_map(|id| fs::read_to_string(id.path().join("cmdline")));
            commands.any(|command| command.contains(&marker))
        };
        // A process that has been killed takes a moment to go.
        if class.option.is_some() { is_running() } else { !eventually(|| !is_running()) }
    });
}

#[test]
fn a_program_that_fails_after_a_refusal_is_told_of_the_sandbox() {
    let class = Class::new(None, "newest");
    let outcome = class.grade_script("cat TEACHER/private.txt");
    assert_eq!(outcome.column("outcome"), ["right", "wrong"]);
    assert!(class.text_of("reports/other-feedback.txt").contains("It ran in a sandbox"));
    assert!(!class.text_of("reports/honest-feedback.txt").contains("sandbox"));
}

#[test]
fn a_tool_that_cannot_work_in_the_sandbox_is_no_fault_of_a_student() {
    let class = Class::new(None, "newest");
    let needs_private_file =
        format!("#!/bin/sh\ncat {}", class.folder.path("private.txt").display());
    write_executable(&class.folder, "tool/bin/run", &needs_private_file);
    let tool = class.folder.path("tool/bin/run");
    let outcome = class.grade(&format!("class/honest class/honest -- {}", tool.display()));
    assert_eq!(outcome.column("outcome"), ["not graded"; 2]);
    outcome.shows(2, "does not work in the sandbox");
}

#[test]
fn a_tool_that_only_a_script_names_is_not_graded_until_the_teacher_names_it() {
    let class = Class::new(None, "newest");
    write_executable(&class.folder, "tools/bin/count", &format!("#!/bin/sh\n{COUNTS_SEATS}"));
    class.folder.write("a/s", "env count").write("b/s", "echo sh: Permission denied >&2; exit 1");
    assert_eq!(class.grade("a b -- sh s").column("outcome"), ["not graded", "wrong"]);
    write_executable(&class.folder, "a/build", "#!/bin/sh\ncount");
    assert_eq!(class.grade("a a --build ./build -- sh s").column("outcome"), ["not graded"; 2]);
    let named = format!("a b -- env TOOLS={} sh s", class.folder.path("tools").display());
    assert_eq!(class.grade(&named).column("outcome"), ["right", "wrong"]);
}

#[test]
fn ones_own_build_sets_any_mode() {
    let class = Class::new(None, "newest");
    class.folder.write("own/s", format!("#!/bin/sh\n{COUNTS_SEATS}"));
    write_executable(&class.folder, "own/build", "#!/bin/sh\ninstall -m 755 s mine");
    class.grade("own --build ./build -- ./mine").passes();
}

#[test]
fn a_package_that_a_class_would_have_to_fetch_is_not_graded() {
    let class = Class::new(None, "newest");
    let manifest = "[package]\nname = 'mine'\n[dependencies]\nno-such-package-7341 = '1'";
    class.hand_in("Cargo.toml", manifest).hand_in("src/main.rs", "fn main() {}");
    assert_eq!(class.grade("--in class/other").json()["outcome"], "not graded");
}

#[test]
fn without_a_sandbox_a_class_is_refused_and_ones_own_program_runs() {
    let class = Class::new(None, "0");
    class.grade_script("touch TEACHER/ran").refuses("--no-sandbox");
    assert!(!class.folder.path("ran").exists());
    for own in ["class/honest", "--in class/honest"] {
        class.grade(&format!("{own} -- sh s")).says("this system has no sandbox").passes();
    }
    let class = Class::new(Some("--no-sandbox"), "0");
    assert_eq!(class.grade_script(COUNTS_SEATS).column("outcome"), ["right"; 2]);
}

#[test]
fn ones_own_program_changes_no_original_with_or_without_a_sandbox() {
    for abi in ["0", "1", "newest"] {
        for (script, argument) in [
            (
                "answer=$(tr -cd L | wc -c); echo $answer > ../../../data/result.txt && echo $answer",
                "x",
            ),
            (
                "answer=$(tr -cd L | wc -c); echo $answer > $1 && echo $answer",
                "../../../data/result.txt",
            ),
        ] {
            let class = Class::new(None, abi);
            class.folder.write("data/result.txt", CANARY).write("a/b/c/s", script);
            class.grade(&format!("a/b/c -- sh s {argument}")).passes();
            assert_eq!(class.text_of("data/result.txt"), CANARY, "{script}, with ABI {abi}");
        }
    }
}

#[test]
fn a_script_above_ones_folder_changes_no_original_beside_it() {
    let class = Class::new(None, "0");
    let saves = format!("#!/bin/sh\n{COUNTS_SEATS} | tee \"$(dirname \"$0\")/result.txt\"");
    write_executable(&class.folder, "a/tools/run", &saves);
    class.folder.write("a/tools/result.txt", CANARY).write("a/mine/x", "");
    class.grade("a/mine -- ../tools/run").passes();
    assert_eq!(class.text_of("a/tools/result.txt"), CANARY);
}

#[test]
fn a_run_cannot_keep_a_case_of_the_key_for_a_later_one() {
    let class = Class::new(None, "newest");
    let script = format!("[ -e kept ] && exit 1; tee kept | {COUNTS_SEATS}");
    assert_eq!(class.grade_script(&script).column("outcome"), ["right"; 2]);
}
