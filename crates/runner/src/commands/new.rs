//! The `new` command: a day's crate from the template.

use std::path::Path;
use std::process::Command;
use std::{env, fs, io};

use itertools::Itertools;
use puzzle_core::{Error, printable};

use crate::answers_file::files_in;
use crate::day_names;
use crate::output::console::{self, Status};

const RUNNER_MANIFEST: &str = "crates/runner/Cargo.toml";
const TEMPLATE: [(&str, &str); 3] = [
    ("Cargo.toml", include_str!("../../template/Cargo.toml.in")),
    ("src/lib.rs", include_str!("../../template/lib.rs.in")),
    ("example.txt", ""),
];

/// Does whatever is left of writing the crate and linking it, so that it can be run again.
pub(crate) fn new(name: &str) -> Result<Status, Error> {
    let (number, title) = parse_name(name).ok_or_else(|| {
        let form = "dayNN-title, with NN from 01 to 25 and a short title in lower case";
        format!("`{}` is not a day's name; expected {form}, such as day17-cubes", printable(name))
    })?;
    let here = env::current_dir()?;
    let root = here.ancestors().find(|folder| folder.join(RUNNER_MANIFEST).is_file());
    let root = root.ok_or("run this inside a checkout of the workspace")?;
    let cannot = |error: Error| format!("cannot add crates/{name}: {error}");
    let manifest =
        fs::read_to_string(root.join(RUNNER_MANIFEST)).map_err(|error| cannot(error.into()))?;
    for sibling in files_in(&root.join("crates"))? {
        let sibling = sibling.file_name().unwrap_or_default().to_string_lossy();
        let is_unfinished =
            sibling == name && !day_names::linked(&manifest).contains(&(number, name));
        if day_names::split(&sibling).is_some_and(|(taken, _)| taken == number) && !is_unfinished {
            let sibling = printable(&sibling);
            return Err(format!("day {number} exists already, as crates/{sibling}").into());
        }
    }

    let folder = root.join("crates").join(name);
    let is_fresh = !folder.exists();
    let fill = |template: &str| {
        let number = number.to_string();
        template.replace("{name}", name).replace("{number}", &number).replace("{title}", &title)
    };
    write_crate(root, &folder, fill).map_err(|error| cannot(error.into()))?;
    if let Err(error) = link(root, &folder) {
        // Cargo may have failed after it edited the manifest, which then needs the crate.
        if is_fresh && fs::read_to_string(root.join(RUNNER_MANIFEST))? == manifest {
            fs::remove_dir_all(&folder)?;
        }
        return Err(cannot(error).into());
    }
    console::say(&format!(
        "Added crates/{name}. Paste the example into its example.txt, solve it in src/lib.rs, \
         then try `just run day{number:02}`.\n"
    ))
}

/// The number and the title of a name in just the form `dayNN-some-title`.
fn parse_name(name: &str) -> Option<(u8, String)> {
    let (number, words) = day_names::split(name)?;
    let is_word = |word: &str| {
        !word.is_empty() && word.bytes().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit())
    };
    let is_usual = (1..=25).contains(&number) && name == format!("day{number:02}-{words}");
    (is_usual && name.len() <= 64 && words.split('-').all(is_word)).then(|| {
        (number, words.split('-').map(|word| word[..1].to_uppercase() + &word[1..]).join(" "))
    })
}

/// Adds the files that are missing. A new folder arrives whole, since half a crate stops Cargo.
fn write_crate(root: &Path, folder: &Path, fill: impl Fn(&str) -> String) -> io::Result<()> {
    let temporary = tempfile::tempdir_in(root)?;
    let draft = if folder.exists() { folder.into() } else { temporary.path().join("draft") };
    fs::create_dir_all(draft.join("src"))?;
    for (file, template) in TEMPLATE.iter().filter(|(file, _)| !draft.join(file).exists()) {
        fs::write(draft.join(file), fill(template))?;
    }
    if draft == folder { Ok(()) } else { fs::rename(draft, folder) }
}

fn link(root: &Path, folder: &Path) -> Result<(), Error> {
    let mut add = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    add.current_dir(root).args(["add", "--package", "runner", "--path"]).arg(folder);
    let output = add.output().map_err(|error| format!("cannot run cargo: {error}"))?;
    if output.status.success() {
        return Ok(());
    }
    let complaint = String::from_utf8_lossy(&output.stderr).lines().map(printable).join("\n");
    Err(format!("cargo add failed\n{complaint}").into())
}
