//! Rust. Cargo lists a package's programs, and a file outside a package goes to `rustc`.
//!
//! All is built in the scratch copy, because Cargo writes a lock file, and because a program that
//! has its input compiled in is built again for each case.

use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use itertools::Itertools;
use serde_json::Value;

use super::candidate::Candidate;
use super::compiler::{BuildOutput, MAX_RETRIES, files_read};
use super::files::{has_extension, own_files, with_extension};
use super::submission::{Language, Submission};
use super::toolchains::find_tool;
use crate::NotRun;
use crate::sandbox::folders::in_home;

pub(super) const RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    tools: &["rustc", "cargo"],
    // Building a library takes more than building a program does.
    sample: &[
        (MANIFEST, "[package]\nname = 'sample'\nversion = '0.1.0'\nedition = '2021'\n[workspace]"),
        ("src/lib.rs", ""),
        ("src/main.rs", "fn main() {}"),
    ],
    can_call: false,
    build,
};

const ADVICE: &str = "Rust programs need `cargo` and `rustc`; install them with rustup";
const MANIFEST: &str = "Cargo.toml";
/// A file alone does not say which of these it is written for.
const EDITIONS: [&str; 3] = ["2021", "2024", "2015"];
const NEEDS_NEWER: &str = "it needs a newer Rust; install it with `rustup update`";
const NEEDS_CRATES: &str = "it uses crates that Cargo does not have and cannot fetch; \
                            in a class nothing is fetched, so run `cargo fetch` on it first";
/// What Cargo prints when the machine cannot build a package, and what to do about it.
const MACHINE_FAULTS: [(&str, &str); 6] = [
    ("requires rustc", NEEDS_NEWER),
    ("feature `edition20", NEEDS_NEWER),
    ("--offline", NEEDS_CRATES),
    ("failed to download", NEEDS_CRATES),
    ("failed to get `", NEEDS_CRATES),
    ("failed to query replaced source", NEEDS_CRATES),
];
/// Cargo adds one of these to whatever a student's code has made the compiler print.
const CODE_FAULTS: [&str; 3] = ["could not compile", "custom build command", "aborting due to"];

/// How to build one program in the scratch copy.
struct Target {
    /// The original of its main file.
    source: PathBuf,
    command: Vec<OsString>,
    /// The folder that the compiler's paths start from.
    root: PathBuf,
    /// Where the program will be, or `None` if Cargo is to say that.
    program: Option<PathBuf>,
}

fn build(submission: &Submission, mains: &[PathBuf]) -> Result<Vec<Candidate>, NotRun> {
    let mut results = Vec::new();
    for manifest in manifests(submission) {
        match cargo_targets(submission, &manifest) {
            Ok(targets) => {
                results.extend(
                    targets
                        .into_iter()
                        .map(|target| compile_package(submission, target, &manifest)),
                );
            }
            // A package above a file that was named may have nothing to do with it.
            Err(NotRun::DoesNotBuild(_)) if submission.has_neighbours() => {}
            Err(reason) => results.push(Err(reason)),
        }
    }
    if results.is_empty() {
        if submission.has_neighbours() {
            copy_sources(submission, &submission.scratch.home)?;
        }
        for (number, main) in mains.iter().enumerate() {
            results.extend(compile_alone(submission, number, main).transpose());
        }
    }
    let (candidates, mut reasons): (Vec<_>, Vec<_>) = results.into_iter().partition_result();
    if !candidates.is_empty() {
        return Ok(candidates.into_iter().unique_by(|found| found.source.clone()).collect());
    }
    reasons.push(NotRun::NeedsPerson("there is no main function".into()));
    Err(reasons.remove(0))
}

/// The manifests in the submission, or the nearest one above a file that was named.
fn manifests(submission: &Submission) -> Vec<PathBuf> {
    if submission.has_neighbours() {
        let mut above = submission.path().ancestors().map(|folder| folder.join(MANIFEST));
        return above.find(|manifest| manifest.is_file()).into_iter().collect();
    }
    submission.files.iter().filter(|file| file.ends_with(MANIFEST)).cloned().collect()
}

/// The programs of the package that `manifest` describes, as far as they are in the submission.
fn cargo_targets(submission: &Submission, manifest: &Path) -> Result<Vec<Target>, NotRun> {
    let scratch = submission.scratch;
    if !submission.is_class() {
        copy_workspace(submission, manifest)?;
        // Cargo could not make this for its first download, since it may write only inside.
        let _ = in_home(".cargo/registry").map(fs::create_dir);
    }
    let manifest = scratch.copy_of(manifest);
    let metadata = metadata(submission, &manifest)?;
    let package =
        list(&metadata["packages"]).find(|package| path(&package["manifest_path"]) == manifest);
    let Some(package) = package else { return Ok(Vec::new()) };

    let output = submission.build_folder("cargo")?;
    let mut targets = Vec::new();
    for target in list(&package["targets"]).filter(|target| target["kind"][0] == "bin") {
        let Some(source) = submission.scratch.original_of(path(&target["src_path"])) else {
            continue;
        };
        let is_default =
            package["default_run"].is_null() || package["default_run"] == target["name"];
        if source != submission.path() && !(is_default && source.starts_with(submission.path())) {
            continue;
        }
        let name = target["name"].as_str().unwrap_or_default();
        let mut command = vec![find_tool(&["cargo"], ADVICE)?.into(), "build".into()];
        // This is the profile of `cargo run`, with its checks for overflow, but optimised.
        let profile = ["--config=profile.dev.opt-level=2", "--config=profile.dev.debug=false"];
        command.extend(profile.into_iter().chain(["--quiet", "--bin", name]).map(OsString::from));
        command.push("--message-format=json-render-diagnostics".into());
        command.extend(["--manifest-path".into(), manifest.clone().into()]);
        // Two packages may each have a program of this name.
        let output = output.join(package["name"].as_str().unwrap_or_default());
        command.extend(["--target-dir".into(), output.into()]);
        let root = path(&metadata["workspace_root"]).into();
        targets.push(Target { source, command, root, program: None });
    }
    Ok(targets)
}

/// Copies the sources of the workspace that a package is in, and of the packages that it names by path.
fn copy_workspace(submission: &Submission, manifest: &Path) -> Result<(), NotRun> {
    copy_sources(submission, manifest.parent().unwrap_or(manifest))?;
    // A package that was put below a stranger's workspace is refused there, but builds in the copy.
    let Ok(metadata) = metadata(submission, manifest) else { return Ok(()) };
    copy_sources(submission, path(&metadata["workspace_root"]))?;
    let dependencies =
        list(&metadata["packages"]).flat_map(|package| list(&package["dependencies"]));
    for folder in dependencies.filter_map(|dependency| dependency["path"].as_str()).unique() {
        copy_sources(submission, folder.as_ref())?;
    }
    Ok(())
}

fn copy_sources(submission: &Submission, folder: &Path) -> Result<(), NotRun> {
    let sources = with_extension(&own_files(folder), &["rs", "toml", "lock"]);
    sources.iter().try_for_each(|source| add_to_copy(submission, source))
}

/// Copies a file if the copy lacks it. If there is no original, it is empty.
fn add_to_copy(submission: &Submission, original: &Path) -> Result<(), NotRun> {
    let copy = submission.scratch.copy_of(original);
    if copy.exists() {
        return Ok(());
    }
    let contents =
        (!submission.is_class()).then(|| fs::read(original).ok()).flatten().unwrap_or_default();
    submission.scratch.put(&copy, Some(&contents))
}

fn metadata(submission: &Submission, manifest: &Path) -> Result<Value, NotRun> {
    let mut cargo = Command::new(find_tool(&["cargo"], ADVICE)?);
    cargo.args(["metadata", "--no-deps", "--format-version=1", "--manifest-path"]).arg(manifest);
    let output = submission.execute(cargo)?;
    serde_json::from_str(&output.stdout).map_err(|_| why_not_built(submission, &output))
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn path(value: &Value) -> &Path {
    value.as_str().unwrap_or_default().as_ref()
}

/// Builds a file that is in no package. It gives `None` for a module, which has no `main`.
fn compile_alone(
    submission: &Submission,
    number: usize,
    source: &Path,
) -> Result<Option<Candidate>, NotRun> {
    let root = submission.build_folder("rustc")?;
    let folder = submission.scratch.make_folder(&root.join(number.to_string()))?;
    let mut first_failure = None;
    for edition in EDITIONS {
        let mut command: Vec<OsString> = vec![find_tool(&["rustc"], ADVICE)?.into()];
        let options = ["--crate-name=program", "-Copt-level=2", "-Cdebug-assertions=on"];
        command.extend(options.map(OsString::from));
        command.extend(["--emit=link,dep-info", "--edition", edition].map(OsString::from));
        command.extend(["--out-dir".into(), folder.clone().into()]);
        command.push(submission.scratch.copy_of(source).into());
        let program = Some(folder.join("program").with_extension(EXE_EXTENSION));
        match compile(
            submission,
            &Target { source: source.into(), command, root: root.clone(), program },
        ) {
            Err(NotRun::DoesNotBuild(build)) if build.error.contains("error[E0601]") => {
                return Ok(None);
            }
            Err(failure @ NotRun::DoesNotBuild(_)) => first_failure.get_or_insert(failure),
            result => return result.map(Some),
        };
    }
    first_failure.map_or(Ok(None), Err)
}

/// A package's `.cargo/config.toml` is often about its author's machine, so it is used only if the
/// package does not build without it.
fn compile_package(
    submission: &Submission,
    mut target: Target,
    manifest: &Path,
) -> Result<Candidate, NotRun> {
    let result = compile(submission, &target);
    let settings = manifest.with_file_name(".cargo").join("config.toml");
    if !matches!(result, Err(NotRun::DoesNotBuild(_))) || !settings.is_file() {
        return result;
    }
    target.command.extend(["--config".into(), settings.into()]);
    compile(submission, &target).or(result)
}

fn compile(submission: &Submission, target: &Target) -> Result<Candidate, NotRun> {
    let scratch = submission.scratch;
    let mut retries = 0..MAX_RETRIES;
    let output = loop {
        let mut command = Command::new(&target.command[0]);
        command.args(&target.command[1..]);
        let output = submission.execute(command)?;
        if output.succeeded {
            break output;
        }
        if retries.next().is_none() || !add_missing_files(submission, target, &output)? {
            return Err(why_not_built(submission, &output));
        }
    };
    let program = target.program.clone().or_else(|| program_of_cargo(&output));
    let program = program.ok_or_else(|| NotRun::does_not_build("it makes no program".into()))?;
    let files = files_read(&program.with_extension("d"), scratch);
    let mut candidate = submission.candidate(&target.source, vec![program.into()]);
    let data = files.iter().filter(|file| !has_extension(file, &["rs", "toml"]));
    candidate.embedded =
        data.filter_map(|file| scratch.original_of(&target.root.join(file))).collect();
    if !candidate.embedded.is_empty() {
        candidate.rebuild = target.command.clone();
    }
    Ok(candidate)
}

/// Where Cargo says that it has put the program, which depends on its settings.
fn program_of_cargo(output: &BuildOutput) -> Option<PathBuf> {
    let mut messages = output.stdout.lines().rev().flat_map(str::parse::<Value>);
    messages.find_map(|message| message["executable"].as_str().map(PathBuf::from))
}

/// Supplies the files that the compiler has missed, and tells whether there were any. An input that
/// is compiled in is often not handed in, and a module's file may have other letter case.
fn add_missing_files(
    submission: &Submission,
    target: &Target,
    output: &BuildOutput,
) -> Result<bool, NotRun> {
    let scratch = submission.scratch;
    let original = |name| scratch.original_of(&target.root.join(name));
    let mut has_added = false;
    for module in output.between("create file \"", "\"").filter_map(original) {
        has_added |= submission.add_in_other_case(&module)?;
    }
    for data in output.between("error: couldn't read `", "`: ").filter_map(original) {
        if scratch.copy_of(&data).symlink_metadata().is_err() {
            add_to_copy(submission, &data)?;
            has_added = true;
        }
    }
    Ok(has_added)
}

fn why_not_built(submission: &Submission, output: &BuildOutput) -> NotRun {
    let says = |words: &str| output.messages().any(|line| line.contains(words));
    if output.error(submission.scratch).starts_with("error[E0658]") {
        // The compiler calls a feature unstable until the version that brings it.
        return NotRun::Toolchain(NEEDS_NEWER.into());
    }
    match MACHINE_FAULTS.iter().find(|(sign, _)| says(sign)) {
        Some(&(_, advice)) if !CODE_FAULTS.into_iter().any(says) => {
            NotRun::Toolchain(advice.into())
        }
        _ => output.failure(submission.scratch),
    }
}
