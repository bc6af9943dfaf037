//! What users of a release rely on in `grade`. A test here may gain cases, but none may change.

use itertools::Itertools;
use serde_json::{Value, json};

use super::{RIGHT, mistaken};
use crate::sandbox::Sandbox;

fn class() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a/s", format!("{RIGHT} - -p 1")).write("b/s", mistaken(11, "limit-too-high"));
    sandbox.write("crash/s", "exit 1").write("mute/s", "").write("slow/s", "exec sleep 99");
    sandbox.write("own/x.txt", "LL\nLL").write("own/y.txt", "L.L").write("own/z.txt", "LLL\nLL.");
    sandbox
}

fn objects(sandbox: &Sandbox, options: &str) -> Vec<Value> {
    let lines = sandbox.run(&format!("grade 11 --part 1 --json {options} -- sh s {{}}")).stdout;
    lines.lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn json_has_the_same_fields() {
    let sandbox = class();
    let [a, missing, b] =
        objects(&sandbox, "--in a missing b").into_iter().collect_array().unwrap();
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
    assert_eq!(objects(&sandbox, "--cases own")[0]["folder"], ".");

    let results = |options| {
        let object = objects(&sandbox, &format!("--cases own {options}")).remove(0);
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
    let sandbox = class();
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
        assert_eq!(sandbox.run(&format!("grade 11 {options}")).status, status, "{options}");
    }
}
