//! What users of a release rely on in `grade`. A test here may gain cases, but none may change.

use std::fs::{self, File};

use itertools::Itertools;
use serde_json::{Value, json};

use super::{RIGHT, mistaken, with_few_cases, write_executable};
use crate::test_folder::{TestFolder, finish, spawn};

fn class() -> TestFolder {
    let folder = TestFolder::new();
    folder.write("a/s", format!("{RIGHT} - -p 1")).write("b/s", mistaken(11, "limit-too-high"));
    folder.write("crash/s", "exit 1").write("mute/s", "").write("slow/s", "exec sleep 99");
    folder.write("own/x.txt", "LL\nLL").write("own/y.txt", "L.L").write("own/z.txt", "LLL\nLL.");
    folder
}

fn objects(folder: &TestFolder, options: &str) -> Vec<Value> {
    let lines =
        folder.run(&format!("grade 11 --part 1 --json --no-sandbox {options} -- sh s {{}}")).stdout;
    lines.lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn json_has_the_same_fields() {
    let folder = class();
    let [a, missing, b] = objects(&folder, "--in a missing b").into_iter().collect_array().unwrap();
    let cases = a["cases"].as_array().unwrap();
    assert_eq!(
        [&a["folder"], &a["passed"], &a["failed"]],
        [&json!("a"), &json!(cases.len()), &json!(0)]
    );
    assert_eq!([&cases[0]["name"], &cases[0]["result"]], ["three-seats", "right"]);
    assert!(cases[0]["nanoseconds"].is_u64() && a.get("error").is_none());
    assert_eq!(
        missing["error"],
        json!({ "message": "it is not a folder", "line": null, "column": null })
    );
    assert_eq!([&missing["failed"], &missing["cases"]], [&json!(cases.len()), &json!([])]);
    assert_eq!(
        [&a["mistakes"], &b["mistakes"]],
        [&json!([]), &json!([{ "part": 1, "name": "limit-too-high" }])]
    );
    assert_eq!(objects(&folder, "--cases own")[0]["folder"], ".");

    let results = |options| {
        let object = objects(&folder, &format!("--cases own {options}")).remove(0);
        object["cases"]
            .as_array()
            .unwrap()
            .iter()
            .map(|case| case["result"].as_str().unwrap())
            .join(", ")
    };
    assert_eq!(results("--in crash"), "crashed, crashed, crashed");
    assert_eq!(results("--in mute"), "unreadable, unreadable, unreadable");
    assert_eq!(results("--timeout 0.05 --in slow"), "out of time, out of time, skipped");
}

#[test]
fn commands_end_with_the_same_statuses() {
    let folder = class();
    for (status, options) in [
        (0, "--part 1 -- sh a/s"),
        (0, "-p 1 --strict --as input.txt --timeout 60 --cases own --in a a -- sh s"),
        (1, "--cases own -- sh a/s"),
        (1, "-p 1 --cases own --in a missing -- sh s"),
        (2, "--in missing gone -- sh s"),
        (2, "-- ./missing"),
        (2, "--cases missing -- sh a/s"),
        (2, "--timeout 0 -- sh a/s"),
        (2, ""),
    ] {
        assert_eq!(
            folder.run(&format!("grade 11 --no-sandbox {options}")).status,
            status,
            "{options}"
        );
    }
}

#[test]
fn a_command_finds_all_that_it_would_find_in_its_own_folder() {
    let folder = with_few_cases();
    folder.write("p/cfg.ini", "L").write("p/day/input.txt", "L\n").write("p/input.txt", "L\n");
    folder.write("p/day/target/CACHEDIR.TAG", "").write("p/day/.config/seat", "L");
    write_executable(&folder, "p/day/target/count", "#!/bin/sh\ntr -cd L | wc -c");
    File::create(folder.path("p/day/large")).unwrap().set_len(300 << 20).unwrap();
    let check = |script: &str| {
        folder.write("p/day/s", format!("set -e; {script}"));
        let options = "grade 11 -p 1 --cases ../../cases --json";
        for program in ["-- sh s", "--in . -- sh s"] {
            let outcome = finish(spawn(&folder.path("p/day"), &format!("{options} {program}")));
            assert_eq!(outcome.json()["outcome"], "right", "{script}: {outcome:?}");
        }
    };
    check("seat=$(cat ../cfg.ini); tr -cd $seat | wc -c");
    check("tr -cd \"$(cat .config/seat)\" | wc -c");
    check("ls large > /dev/null; tr -cd L | wc -c");
    check("tee input.txt > ../input.txt; env ./target/count < input.txt");
    for name in ["p/day/input.txt", "p/input.txt"] {
        assert_eq!(fs::read_to_string(folder.path(name)).unwrap(), "L\n");
    }
    for number in 0..=10_000 {
        folder.write(&format!("p/day/many/{number:05}"), "");
    }
    check("ls many/10000 > /dev/null; tr -cd L | wc -c");
}

#[test]
fn cargo_runs_a_member_of_a_workspace() {
    let folder = with_few_cases();
    let root = "[workspace]\nmembers = ['day']\nresolver = '2'\npackage.edition = '2021'";
    folder.write("w/Cargo.toml", root);
    folder.write("w/day/Cargo.toml", "[package]\nname = 'day'\nedition.workspace = true");
    let count = "std::io::read_to_string(std::io::stdin()).unwrap().matches('L').count()";
    folder.write("w/day/src/main.rs", format!("fn main() {{ println!(\"{{}}\", {count}); }}"));
    folder.run("grade 11 -p 1 --cases cases w/day -- cargo run --quiet").shows(0, "3 of 3");
}
