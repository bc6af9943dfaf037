//! Turns words such as `python3 mine.py {}` into a command. No shell is involved.
//!
//! The words speak of the user's own folder, but a graded program runs in a temporary copy of it, the
//! *scratch* copy. `{}` stands for the file with the *case*, the puzzle input that is being tested.

use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::NotRun;
use crate::scratch::Scratch;
use crate::scratch::paths::resolve;

/// This much of a program is read to find its `#!` line. Linux reads no more.
const MAX_SHEBANG_BYTES: u64 = 256;

/// Makes a command of `words`, as they would be typed in `folder`, but to run in the copy of that
/// folder. Absolute paths into `folder` become paths into the copy, and `{}` becomes the case's path.
pub(crate) fn to_command(
    words: &[OsString],
    folder: &Path,
    scratch: &Scratch,
) -> Result<Command, NotRun> {
    let (name, arguments) = words
        .split_first()
        .ok_or_else(|| NotRun::NeedsPerson("there is no program to run".into()))?;
    let copy = scratch.make_folder(&scratch.copy_of(folder))?;
    let translate = |word: &OsString| word_in_copy(word, folder, scratch);
    // The program is looked for in the copy, and then in the original folder. It may be in something
    // that the copy leaves out, such as a build cache.
    let cannot_start =
        |cause| NotRun::NeedsPerson(format!("cannot start `{}`: {cause}", name.display()));
    let program = which::which_in(translate(name), env::var_os("PATH"), &copy)
        .or_else(|_| which::which_in(name, env::var_os("PATH"), folder))
        .map_err(|_| cannot_start("it is missing, or not marked as executable"))?;
    if has_shebang_with_cr(&program) {
        let cause = "its `#!` line ends in CR, as Windows saves it; save it with LF line ends";
        return Err(cannot_start(cause));
    }
    let mut command = Command::new(program);
    command.args(arguments.iter().map(translate)).current_dir(copy);
    Ok(command)
}

fn word_in_copy(word: &OsString, folder: &Path, scratch: &Scratch) -> OsString {
    if let Some(text) = word.to_str()
        && text.contains("{}")
    {
        return text.replace("{}", &scratch.case_file().to_string_lossy()).into();
    }
    let path = Path::new(word);
    // A path that is already in the scratch folder stays, even if that lies in `folder`.
    if path.starts_with(folder) && !path.starts_with(&scratch.root) {
        scratch.copy_of(path).into()
    } else {
        word.clone()
    }
}

/// The original paths that words such as `../data` lead to from `folder`. They have to be copied too.
pub(crate) fn paths_above(words: &[OsString], folder: &Path) -> Vec<PathBuf> {
    let above = words.iter().map(Path::new).filter(|word| word.starts_with(".."));
    above.filter_map(|word| resolve(folder, word)).collect()
}

fn has_shebang_with_cr(program: &Path) -> bool {
    let mut start = Vec::new();
    let _ =
        File::open(program).and_then(|file| file.take(MAX_SHEBANG_BYTES).read_to_end(&mut start));
    let first_line = start.split(|&byte| byte == b'\n').next().unwrap_or_default();
    first_line.starts_with(b"#!") && first_line.ends_with(b"\r")
}
