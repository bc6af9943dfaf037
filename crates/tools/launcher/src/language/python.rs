//! Python. `find.py` reads the syntax trees, and `call.py` calls a function.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

use itertools::Itertools;

use super::candidate::Candidate;
use super::driver::{Request, Start};
use super::submission::{Language, Submission};
use super::toolchains::{Toolchain, find_tool};
use crate::NotRun;

pub(super) const PYTHON: Language =
    Language { name: "Python", extensions: &["py"], can_call: true, build };

const ADVICE: &str =
    "Python programs need Python 3.8 or later; install it as `python3` or `python`";
/// Windows has a `python3` that only opens its shop.
const TOOLS: &[&str] = if cfg!(windows) { &["python", "python3"] } else { &["python3", "python"] };
const DRIVERS: &[(&str, &str)] = &[
    ("find.py", include_str!("../../drivers/python/find.py")),
    ("call.py", include_str!("../../drivers/python/call.py")),
];

/// Finds the interpreter itself, since a version manager's script takes longer than a short run.
fn set_up(submission: &Submission) -> Result<Toolchain, NotRun> {
    let script = "import sys; assert sys.version_info >= (3, 8); print(sys.executable)";
    let mut python = Command::new(find_tool(TOOLS, ADVICE)?);
    python.args(["-I", "-X", "utf8", "-c", script]);
    Toolchain::new(submission.ask_toolchain(python, ADVICE)?.trim().into(), DRIVERS)
}

fn build(submission: &Submission, mains: &[PathBuf]) -> Result<Vec<Candidate>, NotRun> {
    let toolchain = submission.toolchains.python.get(|| set_up(submission))?;
    let mut driver = Command::new(&toolchain.runtime);
    driver.arg("-I").arg(toolchain.folder().join("find.py"));
    let request = Request::new(submission, &PYTHON, mains);
    Ok(if submission.function.is_some() {
        request.send(driver)?.iter().map(|start| function(submission, toolchain, start)).collect()
    } else {
        request.send(driver)?.iter().map(|start| program(submission, toolchain, start)).collect()
    })
}

fn function(submission: &Submission, toolchain: &Toolchain, start: &Start<2>) -> Candidate {
    let [class, name] = &start.details;
    let scratch = submission.scratch;
    let words = vec![
        toolchain.runtime.clone().into(),
        toolchain.folder().join("call.py").into(),
        scratch.copy_of(&scratch.home).into(),
        scratch.copy_of(&start.source).into(),
        class.into(),
        name.into(),
    ];
    start.candidate(submission, words)
}

fn program(submission: &Submission, toolchain: &Toolchain, start: &Start<1>) -> Candidate {
    let [package_depth] = &start.details;
    let scratch = submission.scratch;
    let source = scratch.copy_of(&start.source);
    let mut words: Vec<OsString> = vec![toolchain.runtime.clone().into()];
    // Editors let a program import from the top of its project.
    let mut import_root = scratch.copy_of(&scratch.home);
    match package_depth.parse().ok().and_then(|depth| module_in_package(&source, depth)) {
        Some((root, module)) => {
            import_root = root.into();
            words.extend(["-m".into(), module.into()]);
        }
        None => words.push(source.clone().into()),
    }
    let mut candidate = start.candidate(submission, words);
    let inherited = std::env::var_os("PYTHONPATH");
    let roots = inherited.iter().flat_map(std::env::split_paths).chain([import_root]);
    candidate.env.extend(std::env::join_paths(roots).map(|roots| ("PYTHONPATH".into(), roots)));
    candidate
}

/// A file with relative imports runs only as a module. This gives the folder above its `depth`
/// packages, and its name from there.
fn module_in_package(source: &Path, depth: usize) -> Option<(&Path, String)> {
    let root = source.ancestors().nth(depth + 1).filter(|_| depth > 0)?;
    let module = source.strip_prefix(root).ok()?.with_extension("");
    Some((root, module.iter().map(OsStr::display).join(".")))
}
