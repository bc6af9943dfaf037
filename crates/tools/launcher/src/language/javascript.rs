//! Finds the files of a JavaScript submission that could be its program.
//!
//! JavaScript has no `main` and nothing to compile, so each file with valid syntax is a [`Candidate`].
//! A file that another one loads is marked as a helper, which is less likely to be the program. Our
//! script `imports.js`, the *driver*, tells which those are. Programs run in a temporary copy of the
//! submission, so that they change no original.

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
/// The driver's name and text. With `.cjs`, no `package.json` can make it an ES module.
const DRIVER: (&str, &str) = ("imports.cjs", include_str!("../../drivers/javascript/imports.js"));

/// Finds the real runtime, and writes the driver to a folder. The `node` on the path may be a version
/// manager's script, which needs the user's home folder.
fn set_up(supervisor: &Supervisor) -> Result<Arc<Toolchain>, NotRun> {
    let tool = find_tool(JAVASCRIPT.tools, ADVICE)?;
    let node = ask(&tool, &["-p", "process.execPath"], supervisor)?;
    let node = node.ok_or_else(|| NotRun::Toolchain(ADVICE.into()))?;
    Toolchain::new(node.trim().into(), &[DRIVER], supervisor).map(Arc::new)
}

/// Returns a candidate for each of `mains`, the files in which the program may start, that has valid
/// syntax.
fn build(submission: &Submission, mains: &[PathBuf]) -> Result<Vec<Candidate>, NotRun> {
    let toolchain =
        submission.toolchains.ready.get(JAVASCRIPT.name, || set_up(submission.supervisor))?;
    let node = &toolchain.runtime;
    let loaded = loaded_files(submission, &toolchain, mains)?;
    // On its author's Windows or macOS, `require("./Grid")` finds `grid.js`. So that it does here too,
    // the copy gets each loaded file under the spelling that the code uses.
    for file in &loaded {
        submission.copy_ignoring_letter_case(file)?;
    }
    let (mut candidates, mut first_failure) = (Vec::new(), None);
    for main in mains {
        let mut check_syntax = Command::new(node);
        // A student's file is checked in the copy. Node.js looks for a `package.json` above the file,
        // and the sandbox does not let it read above the original.
        check_syntax.arg("--check").arg(submission.path_for_build(main));
        let output = submission.execute(check_syntax)?;
        if output.succeeded {
            let run_command = vec![node.clone().into(), submission.scratch.copy_of(main).into()];
            let is_helper = loaded.iter().any(|file| file.as_os_str().eq_ignore_ascii_case(main));
            candidates.push(Candidate { is_helper, ..submission.candidate(main, run_command) });
        } else {
            first_failure.get_or_insert(output.failure(submission.scratch));
        }
    }
    // If only helpers have passed the check, the file with the syntax error is the real program.
    match first_failure {
        Some(failure) if candidates.iter().all(|candidate| candidate.is_helper) => Err(failure),
        _ => Ok(candidates),
    }
}

/// The paths that the files may load. Not all of them exist: `require("./grid")` gives `grid`,
/// `grid.js` and `grid/index.js`.
fn loaded_files(
    submission: &Submission,
    toolchain: &Toolchain,
    files: &[PathBuf],
) -> Result<Vec<PathBuf>, NotRun> {
    // A lone file cannot be the helper of another, so the driver need not be started.
    if files.len() == 1 && !submission.may_use_sibling_files() {
        return Ok(Vec::new());
    }
    let (driver_name, _) = DRIVER;
    let mut driver = Command::new(&toolchain.runtime);
    // The driver uses Node's own parser, which a script can load only with this option.
    driver.arg("--expose-internals").arg(toolchain.folder().join(driver_name)).args(files);
    Ok(submission.execute(driver)?.stdout.lines().map(PathBuf::from).collect())
}
