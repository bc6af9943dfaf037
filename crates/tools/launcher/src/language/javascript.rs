//! Prepares JavaScript programs. Any file can be a program, and the driver `imports.js` tells which
//! files are loaded by others, and so are likely to be helpers.

use std::path::PathBuf;
use std::process::Command;
use std::sync::Arc;

use super::candidate::Candidate;
use super::submission::{Language, Submission};
use super::toolchains::{Toolchain, ask, find_tool};
use crate::NotRun;
use crate::process::Supervisor;

pub(super) const JAVASCRIPT: Language = Language {
    name: "JavaScript",
    extensions: &["js", "mjs", "cjs"],
    tools: &["node"],
    sample: &[("sample.js", "console.log(require('fs').readFileSync(0).length);")],
    can_call: false,
    build,
};

const ADVICE: &str = "JavaScript programs need `node`; install Node.js";
const DRIVER: (&str, &str) = ("imports.cjs", include_str!("../../drivers/javascript/imports.js"));

/// Finds the real runtime. The `node` on the path may be a version manager's script, which needs the
/// user's home folder.
fn set_up(supervisor: &Supervisor) -> Result<Arc<Toolchain>, NotRun> {
    let tool = find_tool(JAVASCRIPT.tools, ADVICE)?;
    let node = ask(&tool, &["-p", "process.execPath"], supervisor)?;
    let node = node.ok_or_else(|| NotRun::Toolchain(ADVICE.into()))?;
    Toolchain::new(node.trim().into(), &[DRIVER], supervisor).map(Arc::new)
}

fn build(submission: &Submission, mains: &[PathBuf]) -> Result<Vec<Candidate>, NotRun> {
    let toolchain =
        submission.toolchains.ready.get(JAVASCRIPT.name, || set_up(submission.supervisor))?;
    let node = &toolchain.runtime;
    let loaded = loaded_files(submission, &toolchain, mains)?;
    for file in &loaded {
        submission.copy_ignoring_letter_case(file)?;
    }
    let (mut candidates, mut failure) = (Vec::new(), None);
    for main in mains {
        let mut check = Command::new(node);
        // A student's file is checked in the copy. Node.js looks for a `package.json` above the file,
        // and the sandbox does not let it read above the original.
        let copy = submission.is_student_work().then(|| submission.scratch.copy_of(main));
        check.arg("--check").arg(copy.as_ref().unwrap_or(main));
        let output = submission.execute(check)?;
        if output.succeeded {
            let words = vec![node.clone().into(), submission.scratch.copy_of(main).into()];
            let is_helper = loaded.iter().any(|file| file.as_os_str().eq_ignore_ascii_case(main));
            candidates.push(Candidate { is_helper, ..submission.candidate(main, words) });
        } else {
            failure.get_or_insert(output.failure(submission.scratch));
        }
    }
    // If only helpers have passed the check, the file with the syntax error is the real program.
    match failure {
        Some(failure) if candidates.iter().all(|candidate| candidate.is_helper) => Err(failure),
        _ => Ok(candidates),
    }
}

/// The paths that the files load. Not all of them exist.
fn loaded_files(
    submission: &Submission,
    toolchain: &Toolchain,
    files: &[PathBuf],
) -> Result<Vec<PathBuf>, NotRun> {
    if files.len() == 1 && !submission.may_use_sibling_files() {
        return Ok(Vec::new());
    }
    let mut driver = Command::new(&toolchain.runtime);
    driver.arg("--expose-internals").arg(toolchain.folder().join(DRIVER.0)).args(files);
    Ok(submission.execute(driver)?.stdout.lines().map(PathBuf::from).collect())
}
