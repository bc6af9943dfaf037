//! JavaScript. Any file can be a program, and `imports.js` tells which are loaded by others.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::candidate::Candidate;
use super::submission::{Language, Submission};
use super::toolchains::find_tool;
use crate::NotRun;

pub(super) const JAVASCRIPT: Language =
    Language { name: "JavaScript", extensions: &["js", "mjs", "cjs"], can_call: false, build };

const ADVICE: &str = "JavaScript programs need `node`; install Node.js";
const DRIVER: &str = include_str!("../../drivers/javascript/imports.js");

fn build(submission: &Submission, mains: &[PathBuf]) -> Result<Vec<Candidate>, NotRun> {
    let node = find_tool(&["node"], ADVICE)?;
    let loaded = loaded_files(submission, &node, mains)?;
    let (mut candidates, mut failure) = (Vec::new(), None);
    for main in mains {
        let mut check = Command::new(&node);
        check.arg("--check").arg(main);
        let output = submission.execute(check)?;
        if output.succeeded {
            let words = vec![node.clone().into(), submission.scratch.copy_of(main).into()];
            let is_helper = loaded.contains(main);
            candidates.push(Candidate { is_helper, ..submission.candidate(main, words) });
        } else {
            failure.get_or_insert(output.failure(submission.scratch));
        }
    }
    match failure {
        Some(failure) if candidates.iter().all(|candidate| candidate.is_helper) => Err(failure),
        _ => Ok(candidates),
    }
}

/// Those of the files that another of them loads.
fn loaded_files(
    submission: &Submission,
    node: &Path,
    files: &[PathBuf],
) -> Result<Vec<PathBuf>, NotRun> {
    if files.len() == 1 {
        return Ok(Vec::new());
    }
    let script = submission.build_folder("js")?.join("imports.cjs");
    fs::write(&script, DRIVER).map_err(NotRun::cannot_write)?;
    let mut driver = Command::new(node);
    driver.arg("--expose-internals").arg(script).args(files);
    Ok(submission.execute(driver)?.stdout.lines().map(PathBuf::from).collect())
}
