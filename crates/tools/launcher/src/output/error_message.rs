//! Reads a program's standard error: picks out the message of a crash, recognises a stack trace or a
//! read past the end of input, and removes a runtime's warnings.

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
/// 2. a build tool's `error:`, with the reasons on the lines that follow, or
/// 3. the last line, with those that follow if it ends in a colon.
///
/// A message of one line is followed by its file and line, if the file is one of `file_names`, as in
/// `KeyError: 4 (a.py, line 3)`.
pub fn of_crash(stderr: &str, file_names: &[String]) -> Option<String> {
    let lines = stderr.lines().collect_vec();
    // A stack trace indents everything but its messages.
    let is_message = |&index: &usize| {
        lines[index].starts_with(|c: char| !c.is_whitespace())
            && !TRAILERS.iter().any(|trailer| lines[index].starts_with(trailer))
    };
    // Python first prints the exceptions that were handled on the way.
    let start = lines.iter().rposition(|line| line.starts_with("Traceback")).unwrap_or(0);
    let messages = (start..lines.len()).filter(is_message).collect_vec();
    let exception = messages.iter().rfind(|&&index| names_an_error(lines[index]));
    let is_tool_error = |line: &str| line.starts_with("error:") || line.starts_with("error[");
    let tool_error = messages.iter().find(|&&index| is_tool_error(lines[index]));
    let index = *exception.or(tool_error).or(messages.last())?;
    if exception.is_none() && (tool_error.is_some() || lines[index].ends_with(':')) {
        let filled = lines[index..].iter().filter(|line| !line.trim().is_empty());
        return Some(filled.take(MESSAGE_LINES).join("\n"));
    }
    let message = lines[index].trim_start_matches("Exception in thread \"main\" ");
    let message = message.trim_start_matches("Unhandled exception. ").trim();

    // The innermost call is printed nearest to the message, whether above or below it.
    let nearby = (0..lines.len()).sorted_by_key(|other| other.abs_diff(index)).take(NEARBY_LINES);
    let place =
        nearby.filter(|&other| other != index).find_map(|other| place_in(lines[other], file_names));
    Some(place.map_or(message.into(), |place| format!("{message} ({place})")))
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
        is_warning = (is_warning && line.starts_with(' '))
            || line.contains("Warning: ")
            || line.starts_with("Picked up ");
        if !is_warning {
            kept += line;
        }
    }
    kept
}

fn names_an_error(line: &str) -> bool {
    let mut words = line.split([' ', ':']);
    words.any(|word| word.ends_with("Error") || word.ends_with("Exception"))
}

/// The place that a line gives as `NAME:12`, `NAME:line 12` or `NAME", line 12`.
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
