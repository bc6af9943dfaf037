//! What users' scripts rely on from one release to the next: seeds, JSON fields and exit statuses.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::test_folder::{OSCILLATOR, TestFolder};

#[test]
fn seeds_give_the_same_bytes() {
    for (arguments, fnv_hash) in [
        ("11 --seed 0", 0x5589_2578_127b_7d15),
        ("11 --seed 18446744073709551615", 0x819a_09b6_add1_afe5),
        ("11 --seed 7 --size 6x3", 0x025a_76dc_6e97_352d),
        ("11 --seed 5 --size 200x9", 0x2a3f_f0af_9692_5ed7),
        ("24 --seed 0", 0x905c_8fbd_c8bf_2eed),
        ("24 --seed 18446744073709551615", 0x04e5_96c8_ab99_b77c),
        ("24 --seed 7 --size 2", 0xe1da_7aad_23b2_1394),
        ("24 --seed 5 --size 5000", 0xd2ac_158b_8682_143d),
    ] {
        let text = TestFolder::new().run(&format!("generate {arguments}")).stdout;
        let hash = text.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        });
        assert_eq!(hash, fnv_hash, "{arguments}");
    }
}

/// `value` with each number in it as 0.
fn zeroed(value: &Value) -> Value {
    match value {
        Value::Number(_) => json!(0),
        Value::Object(fields) => fields.iter().map(|(key, value)| (key, zeroed(value))).collect(),
        other => other.clone(),
    }
}

#[test]
fn json_has_the_same_fields() {
    let folder = TestFolder::new();
    folder.write("ring", OSCILLATOR).write("typo", "LL\nLX");
    let printed = |words| {
        let mut object = folder.run(words).json();
        for measured in ["nanoseconds", "samples", "parse", "part1", "part2", "total"] {
            object.get_mut(measured).into_iter().for_each(|value| *value = zeroed(value));
        }
        object
    };
    let flips = "from round 0 on, 12 seats flip every round; the first is at row 1, column 2";
    assert_eq!(
        printed("11 ring --json"),
        json!({
            "day": 11, "title": "Seating System", "input": "ring", "example": false,
            "answers": { "part1": null, "part2": 8 },
            "unanswered": { "part1": { "label": "never settles", "reason": flips } },
            "nanoseconds": { "parse": 0, "part1": 0, "part2": 0, "total": 0 },
        })
    );
    let times = json!({ "median_ns": 0, "min_ns": 0 });
    assert_eq!(
        printed("time 24 --part 1 --simd portable --json"),
        json!({
            "day": 24, "title": "Lobby Layout", "input": "example", "example": true,
            "answers": { "part1": 10, "part2": null }, "samples": 0, "simd": "portable",
            "parse": times, "part1": times, "part2": null, "total": times,
        })
    );
    let typo = "found `X`; expected `.` (floor), `L` (empty seat) or `#` (occupied seat)";
    for words in ["11 typo --json", "time 11 typo --json"] {
        assert_eq!(
            printed(words),
            json!({
                "day": 11, "title": "Seating System", "input": "typo", "example": false,
                "error": { "message": typo, "line": 2, "column": 2 },
            })
        );
    }
    assert_eq!(
        printed("24 --days 50001 --json")["error"],
        json!({ "message": "50001 days are over the limit of 50000", "line": null, "column": null })
    );
}

#[test]
fn commands_end_with_the_same_statuses() {
    let folder = TestFolder::new();
    folder.write("ring", OSCILLATOR).write("typo", "LX");
    folder.write("right/day11.txt", "L.L").write("right/day11.answers", "2\n2\n");
    folder.write("wrong/day11/a.txt", "L.L").write("wrong/day11/a.answers", "2\n3\n");
    folder.write("counts", "71\n20\n51\n30\n37\n").write("slip", "71\n20\n52\n31\n38\n");
    let statuses = [
        "run 11, 24 -q, time 24 -p 1, check right, trace 11, trace 11 ring --last, list, --help, \
         why 11, why day11 -e -p 1 -a 37, why 11 --example --part 2 --answer 26 --json, \
         diff 11 --mine counts, render 11 -o a.png, generate 24 --seed 1, completions zsh",
        "11 ring, time 11 ring, check wrong, diff 11 --mine slip, why 11 -a -5, why 11 ring -p 1 -a 0",
        "11 typo, time 11 typo, check missing, trace 11 typo, diff 11 --mine typo, new x, \
         render 11 -o a.jpg, generate 11, completions, 11 --part 3, why, why 11 typo, \
         why 11 -a x",
    ];
    for (status, commands) in (0..).zip(statuses) {
        let others = commands.split(", ").filter(|words| folder.run(words).status != status);
        assert_eq!(others.collect_vec(), [""; 0], "these should end with {status}");
    }
}
