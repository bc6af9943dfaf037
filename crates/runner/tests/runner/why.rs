//! `why`.

use serde_json::json;

use crate::sandbox::{OSCILLATOR, Outcome, Sandbox};

fn why(arguments: &str) -> Outcome {
    let sandbox = Sandbox::new();
    sandbox.write("ring", OSCILLATOR).write("pair", "L.L").write("typo", "LX");
    sandbox.write("cross", "L.L\n.L.\nL.L\n");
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
    why("11 -p 1 --answer 51").shows(1, "It is the count of round 3, and the run ends at round 5.\n\nOne number can match by chance.").shows(1, "`grade day11 mine.py`");
    why("24 -p 2 --answer 2088").shows(1, "count of day 99");
    let day_101 = Sandbox::new().run("24 -p 2 --days 101 -q").stdout;
    why(&format!("24 -p 2 --answer {day_101}"))
        .shows(1, "count of day 101, and the run ends at day 100.");
    why("11 pair -p 1 --answer 37").shows(1, "It is the example's answer");
    why("11 ring -p 1 --answer 12")
        .shows(1, "Part 1 has no answer here: never settles.\nIt is the count of round 1.\n");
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
fn no_spoilers_hides_both_right_answers() {
    for arguments in ["", "--answer 2088", "-p 2 --answer 2207", "-p 1 --answer 11"] {
        for form in ["", "--json"] {
            let Outcome { stdout, .. } = why(&format!("24 --no-spoilers {arguments} {form}"));
            let mut numbers = stdout.split(|c: char| !c.is_ascii_digit());
            assert!(stdout.len() > 40 && !numbers.any(|it| it == "2208" || it == "10"), "{stdout}");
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
    let hidden = |arguments: &str| {
        why(&format!("{arguments} --no-spoilers --json")).json()["parts"][0].take()
    };
    let other_part = hidden("24 -p 2 --answer 10");
    assert_eq!((&other_part["is_other_parts"], &other_part["rounds"]), (&json!(null), &json!([])));
    why("24 -p 1 --answer 9").shows(1, "It is what you get from");
    assert_eq!(hidden("24 -p 1 --answer 9")["mistakes"], json!([]));
    // This input is the smallest case that shows the mistake.
    let own_case = hidden("11 cross -p 1 --answer 5");
    assert_eq!(own_case["mistakes"][0]["case"], json!(null));
}

#[test]
fn an_answer_is_text_only_where_the_right_one_is() {
    use coach::why::{Finding, why};
    use puzzle_core::{Day, Error, Options, Part, Text, from_functions};

    let day = Day::new("Words", "", |_, _| {
        from_functions(Ok::<_, Error>(()), |()| "ab,cd".into(), |()| "007".into())
    });
    let text = Text::new("").unwrap();
    let puzzle = (day.parse)(&text, &mut Vec::new()).unwrap();
    let subject = coach::Subject {
        day: &day,
        number: 1,
        text: &text,
        puzzle: &*puzzle,
        options: Options::default(),
    };
    let is_right =
        |answer| why(&subject, &Part::BOTH, Some(answer)).unwrap().iter().any(Finding::is_right);
    assert_eq!(["ab,cd", "ab", "007", "7"].map(is_right), [true, false, true, false]);
    self::why("11 --answer 2,208").refuses("expected a whole number");
}
