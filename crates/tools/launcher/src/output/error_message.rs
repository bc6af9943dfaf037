//! Reads the standard error of a graded program or of its build, in any language.
//!
//! [`of_crash`] picks the message that a report shows for a failure. The other public functions help to
//! decide whether a run has given an answer in spite of what it printed there.

use itertools::Itertools;

/// What runtimes print after the message of a crash.
const TRAILERS: [&str; 4] = ["Node.js v", "(Use `node", "note: ", "stack backtrace"];
/// The file and line of a crash are looked for in this many lines around its message.
const NEARBY_LINES: usize = 60;

/// The most lines of a message that goes on after its first.
const MESSAGE_LINES: usize = 8;

/// A crash's own message. It is the first of these that there is:
///
/// 1. the last line that names an exception,
/// 2. a build tool's first `error:`, with the reasons on the lines that follow, or
/// 3. the last line that may be a message, with those that follow if it ends in a colon.
///
/// A message of one line is followed by its file and line, if the file is one of `file_names`, as in
/// `KeyError: 4 (a.py, line 3)`.
pub fn of_crash(stderr: &str, file_names: &[String]) -> Option<String> {
    let lines = stderr.lines().collect_vec();
    // Python first prints the exceptions that were handled on the way, each with its own traceback.
    let start = lines.iter().rposition(|line| line.starts_with("Traceback")).unwrap_or(0);
    let indices = (start..lines.len()).filter(|&index| may_be_message(lines[index])).collect_vec();

    if let Some(&index) = indices.iter().rfind(|&&index| names_an_exception(lines[index])) {
        return Some(with_place(&lines, index, file_names));
    }
    if let Some(&index) = indices.iter().find(|&&index| is_tool_error(lines[index])) {
        return Some(with_following_lines(&lines, index));
    }
    let &last = indices.last()?;
    if lines[last].ends_with(':') {
        Some(with_following_lines(&lines, last))
    } else {
        Some(with_place(&lines, last, file_names))
    }
}

/// A stack trace indents everything but its messages and its [`TRAILERS`].
fn may_be_message(line: &str) -> bool {
    line.starts_with(|c: char| !c.is_whitespace())
        && !TRAILERS.iter().any(|trailer| line.starts_with(trailer))
}

/// The message that starts at `index`, without blank lines.
fn with_following_lines(lines: &[&str], index: usize) -> String {
    lines[index..].iter().filter(|line| !line.trim().is_empty()).take(MESSAGE_LINES).join("\n")
}

/// The message at `index`, without what Java and C# put before it, and with its file and line if those
/// are printed nearby.
fn with_place(lines: &[&str], index: usize, file_names: &[String]) -> String {
    let message = lines[index].trim_start_matches("Exception in thread \"main\" ");
    let message = message.trim_start_matches("Unhandled exception. ").trim();

    // The innermost call is printed nearest to the message, whether above or below it.
    let nearby = (0..lines.len()).sorted_by_key(|other| other.abs_diff(index)).take(NEARBY_LINES);
    let place =
        nearby.filter(|&other| other != index).find_map(|other| place_in(lines[other], file_names));
    place.map_or(message.into(), |place| format!("{message} ({place})"))
}

/// If a program has crashed by reading past the end of standard input, this returns what it printed
/// on standard error before the crash. The message looked for is Python's, which our drivers for Java
/// and C# print too.
pub fn before_end_of_input(stderr: &str) -> Option<&str> {
    let (before, _) = stderr.split_once("EOFError: EOF when reading a line\n")?;
    before.split("Traceback").next()
}

/// Whether a program has printed the trace of an exception.
pub fn has_trace(stderr: &str) -> bool {
    stderr.lines().any(|line| line.starts_with("Traceback") || line.trim_start().starts_with("at "))
}

/// Standard error without the warnings of a runtime, whose line numbers could pass for answers.
pub fn without_warnings(stderr: &str) -> String {
    let mut is_warning = false;
    let mut kept = String::new();
    for line in stderr.split_inclusive('\n') {
        // Python quotes the source below its warning, and indents that.
        let continues_warning = is_warning && line.starts_with(' ');
        // Java prints a line such as `Picked up JAVA_TOOL_OPTIONS: -Xmx512m`.
        let starts_warning = line.contains("Warning: ") || line.starts_with("Picked up ");
        is_warning = continues_warning || starts_warning;
        if !is_warning {
            kept += line;
        }
    }
    kept
}

fn is_tool_error(line: &str) -> bool {
    line.starts_with("error:") || line.starts_with("error[")
}

fn names_an_exception(line: &str) -> bool {
    let mut words = line.split([' ', ':']);
    words.any(|word| word.ends_with("Error") || word.ends_with("Exception"))
}

/// The place that a line gives as `NAME:12`, `NAME:line 12` or `NAME", line 12`, where `NAME` is
/// one of `file_names`. It is returned as `NAME, line 12`.
fn place_in(line: &str, file_names: &[String]) -> Option<String> {
    file_names.iter().find_map(|name| {
        let (before, after) = line.split_once(name.as_str())?;
        let after =
            [":line ", ":", "\", line "].iter().find_map(|mark| after.strip_prefix(mark))?;
        let number: u32 = after.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
        let is_whole_name = before.is_empty() || before.ends_with(['/', '\\', '"', '(', ' ']);
        is_whole_name.then(|| format!("{name}, line {number}"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_runtime_gives_its_message_and_the_innermost_place_in_the_users_file() {
        let names = ["a.py", "a.js", "Main.java", "main.rs"].map(String::from);
        for (stderr, expected) in [
            (
                "Traceback:\n  File \"a.py\", line 9, in <module>\n    f()\n  File \"a.py\", line 3, \
                 in f\n    g()\n  File \"/lib/data.py\", line 70\nKeyError: 4",
                "KeyError: 4 (a.py, line 3)",
            ),
            (
                "node:fs:5\n  return open(\n\nError: ENOENT\n    at read (node:fs:5:1)\n    at f \
                 (a.js:7:2)\n    at a.js:9:1 {\n  errno: -2\n}\n\nNode.js v20.1.0",
                "Error: ENOENT (a.js, line 7)",
            ),
            (
                "Exception in thread \"main\" java.lang.StackOverflowError\n\tat Main.f(Main.java:4)",
                "java.lang.StackOverflowError (Main.java, line 4)",
            ),
            (
                "thread 'main' panicked at src/main.rs:2:5:\nno seat\nnote: run with `RUST_BACKTRACE=1`",
                "no seat (main.rs, line 2)",
            ),
            (
                "errors: 0\nthread 'main' panicked at src/main.rs:2:5:\nno seat\nstack backtrace:\n   \
                 0: f\nnote: Some details are omitted",
                "no seat (main.rs, line 2)",
            ),
            (
                "Traceback:\nValueError: x\n\nDuring handling:\n\nTraceback:\n  File \"a.py\", line 5\n\
                 StopIteration",
                "StopIteration (a.py, line 5)",
            ),
            (
                "error: failed to parse manifest\n\nCaused by:\n  no workspace root",
                "error: failed to parse manifest\nCaused by:\n  no workspace root",
            ),
        ] {
            assert_eq!(of_crash(stderr, &names).as_deref(), Some(expected));
        }
        assert_eq!(of_crash("\n", &names), None);
    }
}
