//! The manual's examples.

use std::fs;
use std::path::Path;

use crate::test_folder::TestFolder;

/// Each `$ runner …` in a `console` block must print what follows it, times and padding aside.
///
/// A line of `...` stands for any lines, and `$ cat FILE` makes a file of the lines that follow.
#[test]
fn console_blocks_show_what_the_runner_prints() {
    let docs = ["commands", "grade", "input", "mistakes", "teaching"]
        .map(|name| format!("docs/{name}.md"));
    for page in docs.iter().map(String::as_str).chain(["README.md"]) {
        let text =
            fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(page))
                .unwrap();
        let folder = TestFolder::new();
        #[cfg(unix)]
        crate::scripts::write_class(&folder);
        let blocks = text.split("```console").skip(1).filter_map(|rest| rest.split("```").next());
        let examples: Vec<&str> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
        assert!(!examples.is_empty(), "{page}");
        for example in examples {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            if let Some(file) = command.strip_prefix("cat ") {
                folder.write(file, shown);
                continue;
            }
            if cfg!(not(unix)) && command.contains(" grade ") {
                continue;
            }
            let command = command.replace("class/*", "class/01 class/02 class/03");
            let words = ["runner", "cargo run --release", "just"]
                .iter()
                .find_map(|form| command.strip_prefix(form));
            let words = words.unwrap_or_else(|| panic!("{page}: cannot run {command}"));
            let (words, file) =
                words.split_once(" > ").map_or((words, None), |(words, file)| (words, Some(file)));
            let mut outcome = folder.run(words);
            if let Some(file) = file {
                folder.write(file, std::mem::take(&mut outcome.stdout));
            }
            let printed = outcome.stderr + &outcome.stdout;
            assert!(
                matches(&steady(shown), &steady(&printed)),
                "{page}: `{command}` printed\n{printed}"
            );
        }
    }
}

/// The lines without what varies between machines and runs.
fn steady(text: &str) -> Vec<String> {
    let steady_line = |line: &str| {
        let line = line.replace("inputs\\", "inputs/");
        if let Ok(serde_json::Value::Object(mut fields)) = serde_json::from_str(&line) {
            fields.remove("nanoseconds");
            return serde_json::Value::Object(fields).to_string();
        }
        let words: Vec<&str> = line.split_whitespace().collect();
        let is_time =
            |at: usize| words[at..].iter().take(2).any(|word| ["µs", "ms", "s"].contains(word));
        (0..words.len())
            .filter(|&at| !is_time(at))
            .map(|at| words[at])
            .collect::<Vec<_>>()
            .join(" ")
    };
    text.trim_end().lines().filter(|line| !line.contains("debug build")).map(steady_line).collect()
}

/// Whether the `printed` lines are those `shown` in the manual.
fn matches(shown: &[String], printed: &[String]) -> bool {
    // A day that was added since the manual was written is not in it.
    let is_new_day = |line: &String| {
        let day = line.trim_start_matches("note: ");
        day.starts_with("day")
            && !day.starts_with("day11")
            && !day.starts_with("day24")
            && !day.starts_with("day ")
    };
    match (shown, printed) {
        (_, [line, rest @ ..]) if is_new_day(line) => matches(shown, rest),
        ([any, rest @ ..], _) if any == "..." => {
            (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..]))
        }
        ([first, rest @ ..], [line, others @ ..]) => first == line && matches(rest, others),
        _ => shown.is_empty() && printed.is_empty(),
    }
}
