//! What a report says of a program that fails.

use std::fs;

use serde_json::json;

use super::{RIGHT, RUNNER, case_count, grade, mistaken};
use crate::test_folder::{OSCILLATOR, TestFolder};

#[test]
fn a_mistake_is_named_with_the_smallest_case_that_fails() {
    grade("-p 1", &mistaken(11, "limit-too-high"))
        .shows(1, "The smallest case that fails is diagonal-neighbours:\n  | L.L\n")
        .shows(1, "Part 1: expected 4, got 5 from the line `5")
        .shows(1, "In round 2: 4 occupied.\n  | #.#\n  | .L.\n  | #.#\n")
        .shows(1, "  limit-too-high: ");
}

#[test]
fn a_rule_without_a_name_is_described_and_any_other_bug_gets_no_cause() {
    let cause = |script: &str| grade("-p 1 --json", script).json()["cause"].take();
    assert_eq!(cause(&format!("echo $(($({RIGHT} - -p 1) + 1))")), "the answer is one too high");
    assert_eq!(cause(&format!("echo $(($({RIGHT} - -p 1) * 3))")), "unknown; see case three-seats");
}

#[test]
fn printed_rounds_show_the_first_wrong_one_even_if_the_program_never_ends() {
    let folder = TestFolder::new();
    let second_day_is_wrong = format!(
        "'{RUNNER}' trace 24 - --counts | sed 's/^2 .*/2 99/; s/^/Day /; 5q'; exec sleep 99"
    );
    folder.write("mine.sh", second_day_is_wrong).write("own/pair.txt", "e\nne\n");
    folder
        .run("grade 24 -p 2 --cases own --timeout 1.5 -- sh mine.sh")
        .shows(1, "First difference at day 2: yours 99, expected 6.");
}

/// A program that is wrong only on a row that the own input has, and no case.
fn with_a_rare_bug() -> TestFolder {
    let folder = TestFolder::new();
    let rows = "L.L.L.L.L.L.L.\n".repeat(6);
    folder.write("inputs/day11.txt", format!("{rows}..LL..LL..LL..\n{rows}"));
    folder.write("mine.sh", format!("cat > hall; n=$({RIGHT} hall -p 1); grep -q '^..LL..LL..LL' hall && grep -q '^\\.\\.LL\\.\\.' hall && n=$((n + 1000)); echo $n"));
    folder
}

#[test]
fn the_users_own_input_is_a_case_and_is_cut_down() {
    let folder = with_a_rare_bug();
    let outcome = folder.run("grade 11 -p 1 -- sh mine.sh");
    outcome.shows(1, "cases right: 1 wrong.").shows(1, "cut down from your own input:");
    let saved = outcome.stdout.split_once("saved as ").unwrap().1.split_once(',').unwrap().0;
    let saved = fs::read_to_string(saved).unwrap();
    assert!(saved.contains("..LL..LL") && saved.replace('\n', "").len() <= 30, "{saved}");

    let right = day11_seats::plain::solve(saved.parse().unwrap(), puzzle_core::Part::One).unwrap();
    assert_eq!(
        folder.run("grade 11 -p 1 --json -- sh mine.sh").json()["smallest"],
        json!({ "input": saved, "part": 1, "expected": right, "got": right + 1000 })
    );
    folder.write("other", "LLL\nLLL\nL.L\n").write("ring", OSCILLATOR);
    folder
        .run("grade 11 -p 1 --input other -- sh mine.sh")
        .shows(0, "It is right on your own input.");
    folder.run("grade 11 -p 1 --input ring -- sh mine.sh").refuses("part 1 has no answer");
}

#[test]
fn no_spoilers_hides_the_answer_to_the_own_input() {
    let folder = TestFolder::new();
    let hall = folder.run("generate 11 --seed 3 --size 6x6").stdout;
    let right = folder.write("inputs/day11.txt", &hall).run("11 -q -p 1").stdout;
    // No smaller input fails, so the report is about the own input itself.
    let script = format!(
        "cat > hall; [ \"$(tr -d '\\r' < hall)\" = \"$(cat ../own)\" ] && echo 1 && exit; {RIGHT} hall -p 1"
    );
    folder
        .write("own", hall)
        .write("mine.sh", script.replace("../own", &folder.path("own").to_string_lossy()));
    let shown = |options| folder.run(&format!("grade 11 -p 1 {options} -- sh mine.sh"));
    let own = |mut object: serde_json::Value| {
        let cases = object["cases"].as_array().unwrap();
        let own = cases.iter().find(|case| case["name"] == "your-input").unwrap();
        [own["parts"][0]["expected"].clone(), object["smallest"]["expected"].take()]
    };
    assert_eq!(own(shown("--json").json()).map(|value| value.to_string()), [right.trim(); 2]);
    assert_eq!(own(shown("--json --no-spoilers").json()), [json!(null), json!(null)]);
    let text = shown("--no-spoilers");
    assert!(!text.shows(1, "Part 1: its answer is too low.\n").stdout.contains("expected"));
}

#[test]
fn no_spoilers_hides_a_number_at_a_known_distance_from_the_answer() {
    let folder = TestFolder::new();
    let hall = folder.run("generate 11 --seed 3 --size 40x40").stdout;
    let right: u32 = folder.write("own", hall).run("11 own -q -p 1").stdout.trim().parse().unwrap();
    folder.write("mine.sh", format!("echo $(($({RIGHT} - -p 1) + 1))"));
    for format in ["", "--json", "--csv"] {
        let options = format!("-p 1 --input own --no-spoilers {format}");
        let outcome = folder.run(&format!("grade 11 {options} -- sh mine.sh"));
        let text = &outcome.shows(1, "the answer is too high").stdout;
        let mut numbers = text.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse::<u32>);
        assert!(numbers.all(|number| number.abs_diff(right) > 1), "{text}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn no_spoilers_hides_answers_in_a_crash_and_in_what_the_sandbox_refused() {
    let folder = TestFolder::new();
    // No seat has a neighbour, so the answer is 12.
    folder.write("own", "L.L.L.L.L.L\n...........\nL.L.L.L.L.L\n");
    let (own, saved) = (folder.path("own"), folder.path("saved 12 13"));
    let save_if_own = format!("cmp -s hall '{}' && : > '{}'", own.display(), saved.display());
    folder.write("mine.sh", format!("cat > hall; {save_if_own}; {RIGHT} hall -p 1"));
    let shown = |options| folder.run(&format!("grade 11 -p 1 --input own {options} -- sh mine.sh"));
    shown("").shows(1, "saved 12 13: Permission denied");
    let hidden = shown("--no-spoilers");
    let text = &hidden.shows(1, "saved … …: Permission denied").stdout;
    assert!(!text.contains("saved 12"), "{text}");
}

#[test]
fn each_kind_of_failure_is_told() {
    let cases = case_count();
    grade("", "printf 'oh \\a no' >&2; exit 3")
        .shows(1, &format!("0 of {cases} cases right: {cases} crashed."))
        .shows(1, "exit status: 3, and this message:\n  | oh  no");
    let mute = grade("", "tr L x");
    mute.shows(1, &format!("{cases} without an answer")).shows(1, "It gives no answer.");
    assert!(!mute.stdout.contains("First difference"), "{mute:?}");
    grade("", &format!("{RIGHT} -; exit 1")).shows(1, "It gives the right answers, but ends with");
    grade("-p 1", &format!("{RIGHT} - -p 2")).shows(1, "It gives the other part's answer.");
    let swapped = format!("set -- $({RIGHT} -); echo Part 1: $2; echo Part 2: $1");
    grade("", &swapped).shows(1, "Its parts are swapped.");
    grade("--timeout 0.1", "yes \"$(printf %200s y)\"")
        .shows(1, &format!("2 out of time, {} skipped", cases - 2))
        .shows(1, "Part 1 is right on 0 of 2 cases that were run.")
        .shows(1, "It had not stopped after 100 ms on any case.");
}

#[test]
fn a_program_that_solves_one_part_is_graded_on_that_part() {
    grade("", &format!("{RIGHT} - -p 2"))
        .shows(
            1,
            &format!("{0} of {0} cases right in part 2, and no answer to part 1.", case_count()),
        )
        .shows(1, "To grade that part alone, add `--part 2`.");
}

#[test]
fn each_part_gets_its_result_and_part_1s_failure_comes_first() {
    let folder = with_a_rare_bug();
    let first = fs::read_to_string(folder.path("mine.sh")).unwrap();
    folder.write("mine.sh", format!("{first}; echo $(($({RIGHT} hall -p 2) * 3))"));
    let (others, all) = (case_count(), case_count() + 1);
    folder
        .run("grade 11 -- sh mine.sh")
        .shows(
            1,
            &format!("Part 1 is right on {others} of {all} cases, and not on your own input."),
        )
        .shows(1, &format!("Part 2 is right on 0 of {all} cases"))
        .shows(1, "cut down from your own input:")
        .shows(1, "A right run of part 1 starts like this.");
}

#[test]
fn a_case_of_day_24s_part_1_says_which_lines_end_on_one_tile() {
    let folder = TestFolder::new();
    folder.write("own/a.txt", "e\nw\nnese\n").write("mine.sh", "wc -l");
    folder
        .run("grade 24 -p 1 --cases own -- sh mine.sh")
        .shows(1, "Lines 1 and 3 end on the same tile.\n");
}

#[test]
fn only_a_run_that_is_drawn_whole_is_to_be_worked_through_by_hand() {
    let folder = TestFolder::new();
    folder.write("mine.sh", format!("echo $(($({RIGHT} - -p 1) * 3))"));
    folder.run("grade 11 -p 1 -- sh mine.sh").shows(1, "Work through it by hand");
    folder.write("mine.sh", format!("echo $(($('{RUNNER}' 24 - --quiet -p 2) * 3))"));
    let outcome =
        folder.write("own/a.txt", "e\nne\n").run("grade 24 -p 2 --cases own -- sh mine.sh");
    assert!(!outcome.shows(1, "The fault may show only later.").stdout.contains("by hand"));
}

#[test]
fn a_dump_of_coordinates_is_not_read_as_rounds() {
    let dump = "for x in 0 1 2; do printf '(\\n    0,\\n    %s,\\n),\\n' $x; done";
    let outcome = grade("-p 1", &format!("{dump}; echo Part 1: $(($({RIGHT} - -p 1) * 3))"));
    assert!(
        !outcome.shows(1, "expected 3, got 9").stdout.contains("First difference"),
        "{outcome:?}"
    );
}

#[test]
fn a_table_of_the_built_in_cases_answers_fails_the_generated_cases() {
    let folder = TestFolder::new();
    for case in day11_seats::DAY.cases {
        let answer = day11_seats::DAY.solve(case.text, puzzle_core::Part::One).unwrap();
        folder.write(
            &format!("table/{}", case.name),
            format!("{answer}\n{}", case.text.replace('L', "x")),
        );
    }
    let look_up = "hall=$(tr L x); for row in table/*; do \
                   [ \"$(sed 1d $row)\" = \"$hall\" ] && head -1 $row && exit; done; echo 1";
    folder.write("mine.sh", look_up);
    let failed = || {
        let row = folder.run("grade 11 -p 1 --json -- sh mine.sh").json();
        let cases =
            row["cases"].as_array().unwrap().iter().filter(|case| case["result"] != "right");
        cases.map(|case| [case["name"].clone(), case["parts"].clone()]).collect::<Vec<_>>()
    };
    let first = failed();
    assert_eq!(first.len(), 3);
    assert!(first.iter().all(|[name, _]| name.as_str().unwrap().starts_with("generated-")));
    assert_eq!(first, failed());
}

#[test]
fn a_program_that_has_crashed_is_waited_for_on_only_one_large_case() {
    let script = "cat > hall; [ $(wc -c < hall) -gt 4000 ] && exec sleep 99; \
                  [ $(wc -l < hall) = 10 ] && echo 1 && exit; exit 3";
    let outcome = grade("-p 1 --timeout 3", script);
    outcome
        .shows(1, "1 out of time, 1 skipped")
        .shows(1, "It crashed (exit status: 3).\n")
        .shows(1, "The smallest case that fails is three-seats:");
}

#[test]
fn a_program_that_crashes_is_run_on_its_real_input_only_once() {
    let folder = TestFolder::new();
    let log = folder.path("log");
    let script = format!(
        "size=$(($(wc -c < in.txt))); echo $size >> '{}'; echo no $size >&2; exit 1",
        log.display()
    );
    folder.write("mine/in.txt", "L.L.L.L.L.\n".repeat(300)).write("mine/s", script);
    folder.run("grade 11 -p 1 --no-sandbox mine -- sh s").shows(1, "It opens mine/in.txt");
    assert_eq!(fs::read_to_string(log).unwrap().lines().filter(|&size| size == "3300").count(), 1);
}

#[test]
fn a_program_that_falls_back_on_its_real_input_passes() {
    let folder = TestFolder::new();
    folder.write("input.txt", "L.L.L.L.L.\n".repeat(300));
    folder.write("mine.sh", format!("{RIGHT} \"${{1:-input.txt}}\""));
    assert_eq!(folder.run("grade 11 --json -- sh mine.sh").passes(), case_count() + 1);
}

#[test]
fn a_crash_on_the_real_input_outweighs_one_that_a_guessed_file_causes() {
    let folder = TestFolder::new();
    let script = "[ -f ../hall ] && echo no $(wc -c < ../hall) >&2 && exit 1; \
                  [ -f input.txt ] && echo not a folder >&2; exit 1";
    folder.write("top/hall", "L.L.L.L.L.\n".repeat(3)).write("top/mine/s", script);
    folder.run("grade 11 -p 1 top/mine -- sh s").shows(1, "It opens top/hall,");
}

#[test]
fn a_hang_on_a_few_cells_is_no_slowness_and_is_evidence_for_the_cause() {
    let answer = mistaken(11, "counts-itself");
    let script = format!("n=$({answer}); [ -n \"$n\" ] && echo $n || exec sleep 999");
    let cause = grade("-p 1 --timeout 3 --json", &script).json()["cause"].take();
    assert_eq!(cause, "counts-itself; it had not stopped after 3 seconds on a small case");
}

#[test]
fn an_endless_input_is_refused() {
    let folder = TestFolder::new();
    folder.run("grade 11 --input /dev/zero -- sh mine.sh").refuses("128 MiB");
    let huge = fs::File::create(folder.write("own/a.txt", "").path("own/a.txt")).unwrap();
    huge.set_len(600 << 20).unwrap();
    folder.run("grade 11 --cases own -- sh mine.sh").refuses("128 MiB");
}

#[test]
fn a_program_that_is_right_wherever_it_finishes_is_only_slow() {
    let folder = TestFolder::new();
    folder
        .write("own/a.txt", "LL\nLL\n")
        .write("own/b.txt", "L.\nLL\n")
        .write("own/c.txt", "L.L.L\nL.L.L\n");
    folder.write(
        "mine.sh",
        "read row; case $row in LL) echo 4;; L.) echo 3;; *) exec sleep 99;; esac",
    );
    folder
        .run("grade 11 -p 1 --cases own --timeout 1 -- sh mine.sh {}")
        .shows(1, "too slow to check.\nGive it more time with `--timeout");
}

#[test]
fn a_program_for_one_size_of_input_is_right_on_the_users_own() {
    let folder = TestFolder::new();
    folder.write("inputs/day11.txt", "LLLL.LLLL.LLLLLLL\nLLLL.LLLL.LLLLLLL\n");
    folder.write("mine.sh", format!("cat > hall; [ $(wc -c < hall) = 36 ] && {RIGHT} hall -p 1 || {{ wc -c < hall >&2; exit 1; }}"));
    folder
        .run("grade 11 -p 1 -- sh mine.sh")
        .shows(1, "is right on your own input, but fails on most others.");
}

#[test]
fn other_cases_can_be_used() {
    let folder = TestFolder::new();
    folder.write("mine.sh", format!("{RIGHT} -")).write("own/notes.md", "");
    folder.run("grade 11 --cases own -- sh mine.sh").refuses("no cases in own");
    folder
        .write("own/a.txt", "L.L")
        .write("own/ring.txt", OSCILLATOR)
        .write("own/._a.txt", "\0\u{5}");
    folder
        .run("grade 11 --cases own -- sh mine.sh")
        .shows(0, "1 of 1")
        .says("ring.txt: part 1 has no");
    folder.write("own/a.answers", "2\n3");
    folder
        .run("grade 11 --cases own -- sh mine.sh")
        .shows(1, "expected 3, got 2")
        .says("but we get 2");
}
