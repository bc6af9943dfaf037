//! Discovers the days: every dependency of this crate that is named `dayNN` or `dayNN-*`.
//!
//! It writes two Rust expressions, which `src/lib.rs` includes. `days.rs` lists those days, and
//! `unlinked.rs` names the day crates that the user may have forgotten to add.

#[path = "src/day_names.rs"]
mod day_names;

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=Cargo.toml");
    let manifest = fs::read_to_string("Cargo.toml")?;
    let mut days = BTreeMap::new();
    for (number, name) in day_names::linked(&manifest) {
        if let Some(other) = days.insert(number, name) {
            println!("cargo::error={other} and {name} are both day {number}");
        }
    }
    let mut entries = String::new();
    for (number, name) in &days {
        let library = name.replace('-', "_");
        entries += &format!("Entry {{ number: {number}, name: {name:?}, day: {library}::DAY }},");
    }

    // The folders beside a packaged crate belong to other projects.
    let is_packaged = Path::new("Cargo.toml.orig").exists();
    let unlinked = if is_packaged { Vec::new() } else { unlinked_crates(&days)? };

    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("days.rs"), format!("&[{entries}]"))?;
    fs::write(out.join("unlinked.rs"), format!("&{unlinked:?}"))?;
    Ok(())
}

/// The day crates beside this one that are not among `days`.
///
/// Those that the root manifest offers to other crates are left out, since they cannot be deleted.
fn unlinked_crates(days: &BTreeMap<u8, &str>) -> io::Result<Vec<String>> {
    // This changes whenever a crate appears, and not when a test or a doc is edited.
    println!("cargo::rerun-if-changed=../../Cargo.lock");
    let root_manifest = fs::read_to_string("../../Cargo.toml")?;
    let mut unlinked = Vec::new();
    for sibling in fs::read_dir("..")? {
        let sibling = sibling?;
        let name = sibling.file_name().to_string_lossy().into_owned();
        let is_day = name.starts_with("day") && sibling.path().join("Cargo.toml").exists();
        let is_linked = days.values().any(|&linked| linked == name);
        let is_offered = root_manifest.contains(&format!("path = \"crates/{name}\""));
        if is_day && !is_linked && !is_offered {
            unlinked.push(name);
        }
    }
    Ok(unlinked)
}
