//! `why`.

use serde_json::json;

use crate::sandbox::{OSCILLATOR, Outcome, Sandbox};

fn why(arguments: &str) -> Outcome {
    let sandbox = Sandbox::new();
    sandbox.write("ring", OSCILLATOR).write("pair", "L.L").write("typo", "LX");
    sandbox.write("huge", format!("{}\n", "L.".repeat(3000)));
    sandbox.run(&format!("why {arguments}"))
}

#[test]
fn a_right_answer_is_right_in_either_part() {
    why("11 --answer 37").gives(0, "Part 1: 37 is right.\n");
    why("11 --answer 26").gives(0, "Part 2: 26 is right.\n");
}

#[test]
fn all_that_gives_a_wrong_answer_is_listed() {
    why("11 --answer 46")
        .shows(1, "Part 1: 46 is too high. The right answer is 37.")
        .shows(1, "from limit-too-high")
        .shows(1, "from last-line-unseen")
        .shows(1, "from floor-blocks-sight")
        .shows(1, "The right answer is 4; the mistake gives 5.\n  | L.L\n  | .L.\n  | L.L\n");
    why("11 -p 1 --answer 26").shows(1, "too low").shows(1, "It is part 2's right answer");
    why("11 -p 1 --answer 51").shows(1, "count of round 3").shows(1, "stops early");
    why("24 -p 2 --answer 2088").shows(1, "count of day 99");
    let day_101 = Sandbox::new().run("24 -p 2 --days 101 -q").stdout;
    why(&format!("24 -p 2 --answer {day_101}")).shows(1, "day 101").shows(1, "runs over");
    why("11 pair -p 1 --answer 37").shows(1, "It is the example's answer");
    why("11 ring -p 1 --answer 12").shows(1, "Part 1 has no answer here: never settles");
}

#[test]
fn with_no_match_it_says_so() {
    why("11 --answer -5").shows(1, "No known mistake gives -5.").shows(1, "`grade day11");
}

#[test]
fn without_an_answer_every_mistake_is_listed() {
    let outcome = why("11 -p 1");
    let row = outcome.stdout.lines().find(|line| line.starts_with("counts-itself "));
    assert!(row.is_some_and(|row| row.contains("never settles")), "{outcome:?}");
    outcome.shows(0, "If your program hangs, look for these:\ncounts-itself: ");
}

#[test]
fn an_input_too_large_for_the_mistakes_is_still_judged() {
    why("11 huge -p 1 --answer 3000").shows(0, "is right");
    let outcome = why("11 huge -p 1 --answer 7");
    outcome.shows(1, "too low").says("no mistake was tried: the hall is over the limit");
    assert!(!outcome.stdout.contains("No known mistake"));
}

#[test]
fn json_has_the_same_findings() {
    let mut object = why("11 -p 1 --answer 63 --json").json();
    assert!(object["parts"][0]["mistakes"][0]["advice"].take().is_string());
    let case = json!({ "name": "diagonal-neighbours", "input": "", "right": 4, "mistaken": 5 });
    assert!(object["parts"][0]["mistakes"][0]["case"]["input"].is_string());
    object["parts"][0]["mistakes"][0]["case"]["input"] = json!("");
    assert_eq!(
        object,
        json!({
            "day": 11, "title": "Seating System", "input": "example", "example": true, "answer": 63,
            "parts": [{
                "part": 1, "right": 37, "verdict": "too high", "untried": null, "rounds": [],
                "is_other_parts": false, "is_examples": false,
                "mistakes": [{ "name": "no-diagonals", "advice": null, "gives": 63, "case": case }],
            }],
        })
    );
    assert_eq!(why("11 typo --json").json()["error"]["column"], 2);
}
