//! Finds the message with which a program says that it cannot open a file.
//!
//! That file is most likely its input, so the grader puts a puzzle input there and tries again. It can
//! do so only within the *scratch* folder, the temporary copy in which the program runs. Any other path
//! is reported to the program's author.

use std::path::Path;

use crate::scratch::Scratch;

/// A line with one of these, in any letter case, says that a file cannot be opened.
const SIGNS: [&str; 13] = [
    "no such file",
    "nosuchfile",
    "filenotfound",
    "file not found",
    "could not find file",
    "could not find a part",
    "cannot find the file",
    "cannot find the path",
    "cannot open",
    "can't open",
    "could not open",
    "unable to open",
    "permission denied",
];
/// What stands before a path that is not quoted.
const BEFORE_PATH: [&str; 2] = [": ", "open "];
/// What stands after such a path.
const AFTER_PATH: [&str; 7] = [
    " (No such",
    " (The system",
    " (Permission",
    ": No such",
    ": no such",
    ": Permission",
    " not found",
];
/// How many lines of each stream are searched. A program opens its input before it prints much.
const FIRST_LINES: usize = 100;

/// A file that a program could not open.
#[derive(Clone, Debug)]
pub struct MissingFile {
    /// The line that says so.
    pub(crate) message: String,
    /// Its path as the program gave it, if the line has that.
    path: Option<String>,
    /// Whether the path is absolute and outside the scratch folder, so that no case can be put there.
    is_outside: bool,
}

impl MissingFile {
    /// The file in the first such message, given a run's standard error and standard output.
    pub(crate) fn find(streams: [&[u8]; 2], scratch: &Scratch) -> Option<Self> {
        let lines = streams.map(|stream| stream.split(|&byte| byte == b'\n').take(FIRST_LINES));
        let mut lines = lines.into_iter().flatten().map(String::from_utf8_lossy);
        let line = lines.find(|line| {
            let lower_case = line.to_lowercase();
            // Indented lines are skipped. In a Python trace they quote the source, which may have
            // these words.
            !line.starts_with(' ') && SIGNS.iter().any(|sign| lower_case.contains(sign))
        })?;
        let message = scratch.plain_output(line.as_bytes()).trim().into();
        let path = path_in(line.trim());
        let absolute = path.as_deref().and_then(|path| absolute_part(path, &scratch.root));
        Some(Self { message, is_outside: absolute.is_some(), path: absolute.or(path) })
    }

    /// The path, if it is absolute and outside the scratch folder.
    pub(crate) fn absolute_path(&self) -> Option<&str> {
        self.path.as_deref().filter(|_| self.is_outside)
    }

    /// The path, if it is relative or leads into the scratch copy.
    pub(crate) fn relative_path(&self) -> Option<&Path> {
        self.path.as_ref().filter(|_| !self.is_outside).map(Path::new)
    }

    /// Whether the program has taken a line of this input for the file's name.
    pub(crate) fn is_named_in(&self, input: &[u8]) -> bool {
        let name = self.relative_path().and_then(Path::file_name);
        String::from_utf8_lossy(input).lines().any(|line| name.is_some_and(|name| name == line))
    }
}

/// The path in an error message, either in single quotes or between the usual words.
fn path_in(line: &str) -> Option<String> {
    if line.ends_with(['\'', '.'])
        && let Some(quoted) = last_quoted(line)
    {
        // Python doubles each backslash.
        return Some(quoted.replace("\\\\", "\\"));
    }
    let line = line.trim_end_matches(['.', '!']);
    let mut path = line;
    for marker in AFTER_PATH {
        path = path.split(marker).next()?;
    }
    for marker in BEFORE_PATH {
        path = path.rsplit(marker).next()?;
    }
    let has_marker = path.len() < line.len();
    // These are what is left of "File not found" and "No such file or directory", which name no path.
    let is_only_wording = path == "File" || path.contains("file or directory");
    (has_marker && !is_only_wording).then(|| path.trim_matches('\'').into())
}

/// The text in a line's last pair of single quotes. The apostrophe in "Can't" opens no quote.
fn last_quoted(line: &str) -> Option<&str> {
    let (text, _) = line.rsplit_once('\'')?;
    let mut quotes = text.rmatch_indices('\'').map(|(position, _)| position);
    let opening = quotes.find(|&position| !text[..position].ends_with(char::is_alphanumeric))?;
    Some(&text[opening + 1..])
}

/// The absolute path in `path`, if there is one. That is a Windows path from its drive letter on, or
/// a Unix path outside the scratch folder. The drive letter may be in the middle, since .NET on Unix
/// reports `C:\x` as `/scratch/copy/C:\x`.
fn absolute_part(path: &str, scratch_root: &Path) -> Option<String> {
    let in_scratch = path.strip_prefix(scratch_root.to_str()?);
    let path = in_scratch.unwrap_or(path);
    if let Some(colon) = path.find(":\\").or(path.find(":/")) {
        let drive_letter = colon.checked_sub(1)?;
        return path.get(drive_letter..).map(String::from);
    }
    (in_scratch.is_none() && path.starts_with('/')).then(|| path.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_runtime_gives_the_path() {
        for line in [
            r"FileNotFoundError: [Errno 2] No such file or directory: 'my data\\11.txt'",
            r"FileNotFoundError: my data\11.txt not found.",
            r"Error: ENOENT: no such file or directory, open 'my data\11.txt'",
            r"java.io.FileNotFoundException: my data\11.txt (No such file or directory)",
            r#"Exception in thread "main" java.nio.file.NoSuchFileException: my data\11.txt"#,
            r"Unhandled exception. System.IO.FileNotFoundException: Could not find file 'my data\11.txt'.",
            r"cat: 'my data\11.txt': No such file or directory",
            r"panic: open my data\11.txt: no such file or directory",
            r"Unable to open my data\11.txt",
            r"Can't open my data\11.txt.",
            r"Can't open 'my data\11.txt', so I stop.",
            r"Could not open my data\11.txt!",
            r"Could not open:'my data\11.txt'",
            r"'my data\11.txt' file not found.",
        ] {
            assert_eq!(path_in(line).as_deref(), Some(r"my data\11.txt"), "{line}");
        }
        let rust = r#"on an `Err` value: Os { code: 2, message: "No such file or directory" }"#;
        assert_eq!(
            [path_in(rust), path_in("File not found")].map(|path| path.is_some()),
            [false; 2]
        );
    }

    #[test]
    fn a_path_is_absolute_if_it_leads_out_of_the_copy_on_any_system() {
        let absolute = |path| absolute_part(path, Path::new("/scratch"));
        assert_eq!(absolute("/home/ann/11.txt").as_deref(), Some("/home/ann/11.txt"));
        assert_eq!(absolute(r"/scratch/copy/C:\ann\11.txt").as_deref(), Some(r"C:\ann\11.txt"));
        assert_eq!([absolute("/scratch/copy/11.txt"), absolute("../11.txt")], [None, None]);
    }
}
