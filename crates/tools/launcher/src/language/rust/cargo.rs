//! Builds the Rust programs that are in Cargo packages.
//!
//! The caller finds a submission's [`manifests`], asks [`cargo_targets`] for the programs of each, and
//! builds them with [`compile_package`]. Builds run in a temporary copy of the submission, so
//! `copy_of` and `original_of` turn a path of the one into a path of the other.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use itertools::Itertools;
use serde_json::Value;

use super::target::{Target, compile, copy_sources, why_not_built};
use super::{ADVICE, MANIFEST};
use crate::NotRun;
use crate::language::candidate::Candidate;
use crate::language::submission::Submission;
use crate::language::toolchains::find_tool;

/// The manifests in the submission, or the nearest one above it if the user has named a single file.
pub(super) fn manifests(submission: &Submission) -> Vec<PathBuf> {
    if submission.may_use_sibling_files() {
        let mut above = submission.path().ancestors().map(|folder| folder.join(MANIFEST));
        return above.find(|manifest| manifest.is_file()).into_iter().collect();
    }
    submission.files.iter().filter(|file| file.ends_with(MANIFEST)).cloned().collect()
}

/// The programs of the package that `manifest` describes, each with the command that builds it. If
/// the submission is one program's main file, that program is taken. Otherwise it is those that lie in
/// the submission, and of them only the `default-run` if the package names one.
pub(super) fn cargo_targets(
    submission: &Submission,
    manifest: &Path,
) -> Result<Vec<Target>, NotRun> {
    let scratch = submission.scratch;
    // The user's own package may need files outside its folder. A student's may not.
    if !submission.is_student_work() {
        copy_workspace(submission, manifest)?;
    }
    let manifest = scratch.copy_of(manifest);
    let metadata = metadata(submission, &manifest)?;
    let package =
        list(&metadata["packages"]).find(|package| path(&package["manifest_path"]) == manifest);
    // The manifest of a workspace need not have a package.
    let Some(package) = package else { return Ok(Vec::new()) };

    let build_folder = submission.build_folder("cargo")?;
    // Each package has its own folder, since two may have programs of the same name.
    let target_dir = build_folder.join(package["name"].as_str().unwrap_or_default());
    let mut targets = Vec::new();
    for binary in list(&package["targets"]).filter(|target| target["kind"][0] == "bin") {
        let Some(source) = scratch.original_of(path(&binary["src_path"])) else { continue };
        let is_the_submission = source == submission.path();
        let is_default =
            package["default_run"].is_null() || package["default_run"] == binary["name"];
        let is_default_inside = is_default && source.starts_with(submission.path());
        if is_the_submission || is_default_inside {
            let name = binary["name"].as_str().unwrap_or_default();
            let command = build_command(name, &manifest, &target_dir)?;
            let root = path(&metadata["workspace_root"]).into();
            targets.push(Target { source, command, root, program: None });
        }
    }
    Ok(targets)
}

fn build_command(
    binary: &str,
    manifest: &Path,
    target_dir: &Path,
) -> Result<Vec<OsString>, NotRun> {
    let mut command = vec![find_tool(&["cargo"], ADVICE)?.into(), "build".into()];
    // This is the profile of `cargo run`, with its checks for overflow, but optimised.
    let profile = ["--config=profile.dev.opt-level=2", "--config=profile.dev.debug=false"];
    command.extend(profile.into_iter().chain(["--quiet", "--bin", binary]).map(OsString::from));
    command.push("--message-format=json-render-diagnostics".into());
    command.extend(["--manifest-path".into(), manifest.into()]);
    command.extend(["--target-dir".into(), target_dir.into()]);
    Ok(command)
}

/// Builds one of a package's programs. The package's `.cargo/config.toml` is often about its author's
/// machine, so it is used only if the build fails without it.
pub(super) fn compile_package(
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
    // If this fails too, the first error is reported.
    compile(submission, &target).or(result)
}

/// Copies the sources of the workspace that a package is in, and of the packages that it names by path.
fn copy_workspace(submission: &Submission, manifest: &Path) -> Result<(), NotRun> {
    copy_sources(submission, manifest.parent().unwrap_or(manifest))?;
    // Cargo refuses a package that lies below a workspace which does not list it. That is no error
    // here, since the package builds in the copy, which lacks that workspace.
    let Ok(metadata) = metadata(submission, manifest) else { return Ok(()) };
    copy_sources(submission, path(&metadata["workspace_root"]))?;
    let dependencies =
        list(&metadata["packages"]).flat_map(|package| list(&package["dependencies"]));
    for folder in dependencies.filter_map(|dependency| dependency["path"].as_str()).unique() {
        copy_sources(submission, folder.as_ref())?;
    }
    Ok(())
}

/// What `cargo metadata` says, as JSON. If Cargo fails it prints none, and its own error is returned.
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
