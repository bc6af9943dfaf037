//! Discovers the days: every dependency of this crate that is named `dayNN-*`.

use std::collections::BTreeMap;
use std::{env, error::Error, fs, path::Path};

fn day_number(name: &str) -> Option<u8> {
    let (digits, _) = name.strip_prefix("day")?.split_once('-')?;
    digits.parse().ok()
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=Cargo.toml");
    let manifest = fs::read_to_string("Cargo.toml")?;
    let (mut days, mut section) = (BTreeMap::new(), "");
    for line in manifest.lines().map(str::trim) {
        if line.starts_with('[') {
            section = line;
        }
        // Packaging rewrites each dependency as a table of its own.
        let key = line
            .strip_prefix("[dependencies.")
            .or(section.starts_with("[dependencies]").then_some(line));
        if let Some(name) = key.and_then(|key| key.split([' ', '=', '.', ']']).next())
            && let Some(number) = day_number(name)
            && let Some(other) = days.insert(number, name)
        {
            println!("cargo::error={other} and {name} are both day {number}");
        }
    }

    // A packaged crate's siblings are strangers.
    if !Path::new("Cargo.toml.orig").exists() {
        println!("cargo::rerun-if-changed=..");
        for entry in fs::read_dir("..")? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            let is_day = name.starts_with("day") && entry.path().join("Cargo.toml").exists();
            if is_day && !days.values().any(|&day| day == name) {
                let mend = format!(
                    "name it dayNN-title and run `cargo add -p runner --path crates/{name}`"
                );
                println!("cargo::error=crates/{name} is not linked as a day: {mend}");
            }
        }
    }

    let entries = days.iter().map(|(number, name)| {
        format!(
            "Entry {{ number: {number}, name: {name:?}, day: {}::DAY }},",
            name.replace('-', "_")
        )
    });
    let list = format!("&[{}]", entries.collect::<String>());
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("days.rs"), list)?)
}
