//! The `new` command: a day's crate from the template.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use itertools::Itertools;
use puzzle_core::{Error, printable};

use crate::output::console::{self, Status};

const RUNNER_MANIFEST: &str = "crates/runner/Cargo.toml";

pub(crate) fn new(name: &str) -> Result<Status, Error> {
    let (number, title) = parse_name(name).ok_or_else(|| {
        let form = "dayNN-title, with NN from 01 to 25 and a short title in lower case, such as day17-cubes";
        format!("`{}` is not a day's name; expected {form}", printable(name))
    })?;
    let here = env::current_dir()?;
    let root = here.ancestors().find(|folder| folder.join(RUNNER_MANIFEST).is_file());
    let root = root.ok_or("run this inside a checkout of the workspace")?;
    let id = format!("day{number:02}");
    for sibling in fs::read_dir(root.join("crates"))? {
        let sibling = sibling?.file_name().to_string_lossy().into_owned();
        if sibling.starts_with(&id) {
            return Err(
                format!("day {number} exists already, as crates/{}", printable(&sibling)).into()
            );
        }
    }

    let folder = root.join("crates").join(name);
    let linking_edits = [RUNNER_MANIFEST, "Cargo.lock"].map(|file| root.join(file));
    let originals = linking_edits.iter().map(|file| fs::read(file).ok()).collect_vec();
    let cannot = |error| format!("cannot add crates/{name}: {error}");
    fs::create_dir(&folder).map_err(|error| cannot(error.into()))?;
    let fill = |template: &str| {
        template
            .replace("{name}", name)
            .replace("{number}", &number.to_string())
            .replace("{title}", &title)
    };
    if let Err(error) = write_crate(&folder, fill).and_then(|()| link(root, &folder)) {
        fs::remove_dir_all(&folder)?;
        for (file, original) in linking_edits.iter().zip(originals) {
            if let Some(original) =
                original.filter(|original| fs::read(file).ok().as_ref() != Some(original))
            {
                fs::write(file, original)?;
            }
        }
        return Err(cannot(error).into());
    }
    console::print(&format!(
        "Added crates/{name}. Paste the example into its example.txt, solve it in src/lib.rs, \
         then try `just run {id}`.\n"
    ))
}

/// The number and the title in `dayNN-some-title`.
fn parse_name(name: &str) -> Option<(u8, String)> {
    let (digits, words) = name.strip_prefix("day")?.split_once('-')?;
    let number = (1..=25).find(|number| format!("{number:02}") == digits)?;
    let is_word = |word: &str| {
        !word.is_empty() && word.bytes().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit())
    };
    (name.len() <= 64 && words.split('-').all(is_word)).then(|| {
        (number, words.split('-').map(|word| word[..1].to_uppercase() + &word[1..]).join(" "))
    })
}

fn write_crate(folder: &Path, fill: impl Fn(&str) -> String) -> Result<(), Error> {
    fs::create_dir(folder.join("src"))?;
    fs::write(folder.join("Cargo.toml"), fill(include_str!("../../template/Cargo.toml.in")))?;
    fs::write(folder.join("src/lib.rs"), fill(include_str!("../../template/lib.rs.in")))?;
    Ok(fs::write(folder.join("example.txt"), "")?)
}

fn link(root: &Path, folder: &Path) -> Result<(), Error> {
    let cargo = env::var_os("CARGO").unwrap_or("cargo".into());
    let mut add = Command::new(cargo);
    let output =
        add.current_dir(root).args(["add", "--package", "runner", "--path"]).arg(folder).output();
    let output = output.map_err(|error| format!("cannot run cargo: {error}"))?;
    if output.status.success() {
        return Ok(());
    }
    Err(format!("cargo add failed\n{}", String::from_utf8_lossy(&output.stderr).trim_end()).into())
}
