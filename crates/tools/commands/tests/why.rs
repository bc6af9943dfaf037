//! `why`.

use serde_json::{Value, json};

use crate::test_folder::{OSCILLATOR, Outcome, TestFolder};

const ABOUT_THE_EXAMPLE: &str = "This is about the built-in example, and not your own input.\n";

fn why(arguments: &str) -> Outcome {
    let folder = TestFolder::new();
    folder.write("ring", OSCILLATOR).write("pair", "L.L").write("typo", "LX");
    folder.write("cross", "L.L\n.L.\nL.L\n").write("three", "LL\nL.\n").write("5", "L");
    folder.write("huge", format!("{}\n", "L.".repeat(3000)));
    folder.run(&format!("why {arguments}"))
}

/// The JSON for each part, from a run that has to end with this status.
#[track_caller]
fn parts(status: i32, arguments: &str) -> Value {
    let outcome = why(&format!("{arguments} --json"));
    assert_eq!(outcome.status, status, "{outcome:?}");
    outcome.json()["parts"].take()
}

fn mistake_names(part: &Value) -> Vec<&str> {
    let mistakes = part["mistakes"].as_array().unwrap();
    mistakes.iter().map(|mistake| mistake["name"].as_str().unwrap()).collect()
}

fn mistake<'a>(part: &'a Value, name: &str) -> &'a Value {
    part["mistakes"].as_array().unwrap().iter().find(|mistake| mistake["name"] == name).unwrap()
}

#[test]
fn a_right_answer_is_right_in_either_part() {
    for (answer, part) in [(37, 1), (26, 2)] {
        let found = parts(0, &format!("11 --answer {answer}"));
        assert_eq!(found.as_array().unwrap().len(), 1);
        assert_eq!((&found[0]["part"], &found[0]["verdict"]), (&json!(part), &json!("right")));
    }
}

#[test]
fn every_mistake_that_gives_a_wrong_answer_is_listed() {
    let found = parts(1, "11 --answer 46");
    assert_eq!((&found[0]["verdict"], &found[0]["right"]), (&json!("too high"), &json!(37)));
    assert_eq!(mistake_names(&found[0]), ["limit-too-high", "last-line-unseen"]);
    assert_eq!(mistake_names(&found[1]), ["floor-blocks-sight"]);
    let case = &found[0]["mistakes"][0]["case"];
    assert_ne!(case["right"], case["mistaken"]);
    assert_eq!(parts(1, "11 --answer -5")[0]["mistakes"], json!([]));
}

#[test]
fn a_wrong_answer_is_found_among_a_right_programs_numbers() {
    let day_101 = TestFolder::new().run("24 -p 2 --days 101 -q").stdout;
    for (arguments, field, expected) in [
        ("11 -p 1 --answer 26", "verdict", json!("too low")),
        ("11 -p 1 --answer 26", "is_other_parts", json!(true)),
        ("11 -p 1 --answer 51", "rounds", json!([3])),
        ("24 -p 2 --answer 2088", "rounds", json!([99])),
        (&format!("24 -p 2 --answer {day_101}"), "rounds", json!([101])),
        ("11 pair -p 1 --answer 37", "is_examples", json!(true)),
        ("11 ring -p 1 --answer 12", "verdict", json!("no answer")),
        ("11 ring -p 1 --answer 12", "rounds", json!([1])),
    ] {
        assert_eq!(parts(1, arguments)[0][field], expected, "{arguments}");
    }
}

#[test]
fn a_named_mistake_comes_before_a_round_that_matches_by_chance() {
    let text = why("11 -p 2 --answer 18").stdout;
    let [mistake, round] =
        ["border-frozen", "count of round 4"].map(|part| text.find(part).unwrap());
    assert!(mistake < round, "{text}");
}

#[test]
fn each_finding_has_its_words() {
    why("11 pair --answer 2").gives(0, "Part 1: 2 is right.\n\nPart 2: 2 is right.\n");
    why("11 --answer 46")
        .shows(1, "Part 1: 46 is too high. The right answer is 37.\n")
        .shows(1, "you get from limit-too-high or last-line-unseen.\nlimit-too-high: A seat")
        .shows(1, "you get from floor-blocks-sight: Only")
        .shows(1, "The right answer is 4; the mistake gives 5.\n  | L.L\n  | .L.\n  | L.L\n");
    why("11 -p 1 --answer 26").shows(1, "too low").shows(1, "It is part 2's right answer");
    why("11 -p 1 --answer 51")
        .shows(1, "It is the count of round 3, and the run ends at round 5.\n\n")
        .shows(1, "One number can match by chance. To find the fault, run `grade day11 mine.py`");
    why("24 -p 2 --answer 2088").shows(1, "count of day 99, and the run ends at day 100.");
    why("11 pair -p 1 --answer 37").shows(1, "It is the example's answer");
    why("11 ring -p 1 --answer 12")
        .shows(1, "Part 1 has no answer here: never settles.\nIt is the count of round 1.\n");
    why("11 --answer -5").shows(1, "No known mistake gives -5.\n\nTo find the fault");
}

#[test]
fn it_says_first_that_it_is_judging_the_example() {
    why("11 --answer 37").gives(0, &format!("{ABOUT_THE_EXAMPLE}Part 1: 37 is right.\n"));
    for arguments in ["24 --answer 267", "24 --example --answer 267", "11"] {
        assert!(why(arguments).stdout.starts_with(ABOUT_THE_EXAMPLE), "{arguments}");
    }
}

#[test]
fn an_answer_without_its_flag_is_pointed_to_the_flag() {
    why("day24 267").refuses("no file named 267; if that is your answer, write `--answer 267`");
    why("11 pair 267").refuses("if that is your answer, write `--answer 267`");
    assert_eq!(parts(0, "11 5")[0]["right"], 1);
}

#[test]
fn without_an_answer_every_mistake_is_listed() {
    assert_eq!(mistake(&parts(0, "11 -p 1")[0], "counts-itself")["gives"], "never settles");
    let outcome = why("11 -p 1");
    let row = outcome.stdout.lines().find(|line| line.starts_with("counts-itself "));
    assert!(row.is_some_and(|row| row.contains("never settles")), "{outcome:?}");
    outcome.shows(0, "If your program hangs, look for these:\ncounts-itself: ");
}

#[test]
fn an_input_too_large_for_the_mistakes_is_still_judged() {
    assert_eq!(parts(0, "11 huge -p 1 --answer 3000")[0]["verdict"], "right");
    assert_eq!(parts(1, "11 huge -p 1 --answer 7")[0]["verdict"], "too low");
    let outcome = why("11 huge -p 1 --answer 7");
    outcome.says("no mistake was tried: the hall is over the limit");
    assert!(!outcome.stdout.contains("No known mistake"));
}

#[test]
fn no_spoilers_hides_both_right_answers() {
    for arguments in ["", "--answer 2088", "-p 2 --answer 2207", "-p 1 --answer 11"] {
        for format in ["", "--json"] {
            let Outcome { stdout, .. } = why(&format!("24 --no-spoilers {arguments} {format}"));
            let mut numbers = stdout.split(|c: char| !c.is_ascii_digit());
            assert!(
                stdout.len() > 40 && !numbers.any(|number| ["2208", "10"].contains(&number)),
                "{stdout}"
            );
        }
    }
    why("11 -p 1 --answer 46 --no-spoilers")
        .shows(1, "Part 1: 46 is too high.\nIt is what you get from ")
        .shows(1, "The right answer is 4; the mistake gives 5.");
    let outcome = why("11 -p 1 --no-spoilers");
    let row = outcome.stdout.lines().find(|line| line.starts_with("limit-too-high "));
    assert!(row.is_some_and(|row| row.contains(" too high ")), "{outcome:?}");
}

#[test]
fn no_spoilers_hides_the_matches_that_give_an_answer_away() {
    let hidden = |arguments: &str| parts(1, &format!("{arguments} --no-spoilers"))[0].take();
    let other_part = hidden("24 -p 2 --answer 10");
    assert_eq!((&other_part["is_other_parts"], &other_part["rounds"]), (&json!(null), &json!([])));
    assert!(!mistake_names(&parts(1, "24 -p 1 --answer 9")[0]).is_empty());
    assert_eq!(hidden("24 -p 1 --answer 9")["mistakes"], json!([]));
    // This input is the smallest case that shows the mistake.
    assert_eq!(
        mistake(&hidden("11 three -p 1 --answer 0"), "counts-empty-seats")["case"],
        json!(null)
    );
}

#[test]
fn a_hidden_match_looks_the_same_as_no_match() {
    let hidden = |answer| why(&format!("24 -p 1 --no-spoilers --answer {answer}")).stdout;
    assert_eq!(hidden("9").replace('9', "3"), hidden("3"));
}

#[test]
fn an_answer_with_a_separator_is_refused() {
    why("11 --answer 2,208").refuses("expected a whole number");
}

/// Users' programs rely on every field.
#[test]
fn why_has_the_same_fields() {
    let folder = TestFolder::new();
    folder.write("ring", OSCILLATOR).write("typo", "LX");
    let printed = |words| folder.run(&format!("why {words} --json")).json();
    let mut object = printed("11 --part 1 --answer 63");
    let mistake = &mut object["parts"][0]["mistakes"][0];
    assert!(mistake["advice"].take().is_string());
    let case = mistake["case"].take();
    assert!(case["name"].is_string() && case["input"].is_string(), "{case}");
    assert!(case["right"].is_number() && case["mistaken"].is_number(), "{case}");
    assert_eq!(
        object,
        json!({
            "day": 11, "title": "Seating System", "input": "example", "example": true, "answer": 63,
            "parts": [{
                "part": 1, "right": 37, "verdict": "too high", "untried": null, "rounds": [],
                "is_other_parts": false, "is_examples": false,
                "mistakes": [{ "name": "no-diagonals", "advice": null, "gives": 63, "case": null }],
            }],
        })
    );
    for (words, field, value) in [
        ("11 -a 37", "verdict", json!("right")),
        ("11 -a 30", "verdict", json!("too low")),
        ("11 -a 30", "rounds", json!([4])),
        ("11 -p 1 -a 26", "is_other_parts", json!(true)),
        ("11 ring -a 37", "is_examples", json!(true)),
        ("11 ring -a 37", "verdict", json!("no answer")),
        ("11 ring", "right", json!("never settles")),
        ("11", "verdict", json!(null)),
    ] {
        assert_eq!(printed(words)["parts"][0][field], value, "{words}");
    }
    assert_eq!(printed("11 typo")["error"]["column"], 2);
}
