//! The `new` command: a day's crate from the template.

use std::path::Path;
use std::process::Command;
use std::{env, fs, io};

use console::Status;
use itertools::Itertools;
use puzzle_core::{Error, printable};

use crate::day_names;

const RUNNER_MANIFEST: &str = "crates/runner/Cargo.toml";
const TEMPLATE: [(&str, &str); 3] = [
    ("Cargo.toml", include_str!("../../template/Cargo.toml.in")),
    ("src/lib.rs", include_str!("../../template/lib.rs.in")),
    ("example.txt", ""),
];

/// Writes the crate and adds it to the runner's dependencies. Files that exist are kept, so this can
/// also finish an interrupted attempt, or link a crate that is already there.
pub(crate) fn new(name: &str) -> Result<Status, Error> {
    let (name, number, title) = parse_name(name).ok_or_else(|| {
        let form = "a day from 1 to 25, perhaps with a short title in lower case";
        format!(
            "`{}` is not a day's name; expected {form}, such as 17 or day17-cubes",
            printable(name)
        )
    })?;
    let name = name.as_str();
    let here = env::current_dir()?;
    let root = here.ancestors().find(|folder| folder.join(RUNNER_MANIFEST).is_file());
    let root = root.ok_or("run this inside a checkout of the workspace")?;
    let cannot = |error: Error| format!("cannot add crates/{name}: {error}");
    let manifest =
        fs::read_to_string(root.join(RUNNER_MANIFEST)).map_err(|error| cannot(error.into()))?;
    let linked = day_names::linked(&manifest);
    if let Some((_, other)) = linked.iter().find(|&&(taken, _)| taken == number) {
        return Err(format!("day {number} exists already, as crates/{}", printable(other)).into());
    }

    let folder = root.join("crates").join(name);
    let is_fresh = !folder.exists();
    let fill = |template: &str| {
        let number = number.to_string();
        template.replace("{name}", name).replace("{number}", &number).replace("{title}", &title)
    };
    write_crate(root, &folder, fill).map_err(|error| cannot(error.into()))?;
    if let Err(error) = link(root, &folder) {
        // The new folder is removed, unless Cargo edited the manifest, which then needs the crate.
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

/// The crate's name, the day's number and its title, from `day05-some-title` or as little as `5`.
fn parse_name(name: &str) -> Option<(String, u8, String)> {
    let name = format!("day{}", name.strip_prefix("day").unwrap_or(name));
    let (number, words) =
        day_names::split(&name).filter(|(number, _)| (1..=25).contains(number))?;
    if !name.contains('-') {
        return Some((format!("day{number:02}"), number, "Untitled".into()));
    }
    let is_word = |word: &str| {
        !word.is_empty() && word.bytes().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit())
    };
    (name.len() <= 64 && words.split('-').all(is_word)).then(|| {
        let title = words.split('-').map(|word| word[..1].to_uppercase() + &word[1..]).join(" ");
        (format!("day{number:02}-{words}"), number, title)
    })
}

/// Adds the files that are missing. A new folder is renamed into place when it is complete,
/// since Cargo cannot load a workspace with half a crate.
fn write_crate(root: &Path, folder: &Path, fill: impl Fn(&str) -> String) -> io::Result<()> {
    let temporary = tempfile::tempdir_in(root)?;
    let draft = if folder.exists() { folder.into() } else { temporary.path().join("draft") };
    fs::create_dir_all(draft.join("src"))?;
    for (file, template) in TEMPLATE.iter().filter(|(file, _)| !draft.join(file).exists()) {
        fs::write(draft.join(file), fill(template))?;
    }
    if draft == folder { Ok(()) } else { fs::rename(draft, folder) }
}

/// Adds the crate in `folder` to the runner's dependencies.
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
