//! Discovers the days: every dependency of this crate that is named `dayNN` or `dayNN-*`.

#[path = "src/day_names.rs"]
mod day_names;

use std::collections::BTreeMap;
use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=Cargo.toml");
    let manifest = fs::read_to_string("Cargo.toml")?;
    let mut days = BTreeMap::new();
    for (number, name) in day_names::linked(&manifest) {
        if let Some(other) = days.insert(number, name) {
            println!("cargo::error={other} and {name} are both day {number}");
        }
    }

    let mut unlinked = Vec::new();
    // The folders beside a packaged crate belong to other projects.
    if !Path::new("Cargo.toml.orig").exists() {
        // This changes whenever a crate appears, and not when a test or a doc is edited.
        println!("cargo::rerun-if-changed=../../Cargo.lock");
        for entry in fs::read_dir("..")? {
            let name = entry?.file_name().to_string_lossy().into_owned();
            let is_day =
                name.starts_with("day") && Path::new("..").join(&name).join("Cargo.toml").exists();
            unlinked.extend((is_day && !days.values().any(|&day| day == name)).then_some(name));
        }
    }

    let entries = days.iter().map(|(number, name)| {
        let library = name.replace('-', "_");
        format!("Entry {{ number: {number}, name: {name:?}, day: {library}::DAY }},")
    });
    let out = Path::new(&env::var("OUT_DIR")?).to_owned();
    fs::write(out.join("days.rs"), format!("&[{}]", entries.collect::<String>()))?;
    Ok(fs::write(out.join("unlinked.rs"), format!("&{unlinked:?}"))?)
}
