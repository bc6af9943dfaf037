//! Finds where a Python submission could start, and makes a [`Candidate`] with the command for each
//! such place. The commands run in a temporary copy of the submission.
//!
//! Two scripts of ours, the *drivers*, help. `find.py` reads the syntax trees to find those places. If
//! one function is graded in place of a whole program, `call.py` calls it.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use itertools::Itertools;

use super::candidate::Candidate;
use super::driver::{Request, Start};
use super::submission::{Language, Submission};
use super::toolchains::{Toolchain, ask};
use crate::NotRun;
use crate::process::Supervisor;

pub(super) const PYTHON: Language = Language {
    name: "Python",
    extensions: &["py"],
    tools: &["python3", "python", "py"],
    sample: &[],
    can_call: true,
    build,
};

const ADVICE: &str =
    "Python programs need Python 3.8 or later; install it as `python3` or `python`";
/// The drivers' folder for modules that replace Python's own in the sandbox. The real
/// `multiprocessing` needs `/dev/shm`, which the sandbox refuses.
const STAND_INS: &str = "stand-ins";
const DRIVERS: &[(&str, &str)] = &[
    ("find.py", include_str!("../../drivers/python/find.py")),
    ("call.py", include_str!("../../drivers/python/call.py")),
    ("stand-ins/multiprocessing.py", include_str!("../../drivers/python/processes.py")),
];

/// Finds the real interpreter. The `python3` on the path may be a version manager's script, which
/// takes longer than a short run.
fn set_up(supervisor: &Supervisor) -> Result<Arc<Toolchain>, NotRun> {
    let script = "import sys; assert sys.version_info >= (3, 8); \
                  print(sys.executable); print(sys.base_prefix)";
    // Windows has a `python3` that only opens the Microsoft Store, so each name is tried.
    for tool in PYTHON.tools.iter().flat_map(which::which) {
        // `-I` makes Python ignore the user's own modules and `PYTHON…` variables.
        let answer = ask(&tool, &["-I", "-X", "utf8", "-c", script], supervisor)?;
        if let Some((python, prefix)) = answer.as_deref().and_then(|text| text.lines().next_tuple())
        {
            // The sandbox has to let programs read the standard library, which is below `prefix`.
            supervisor.readable().allow(prefix.as_ref());
            return Toolchain::new(python.into(), DRIVERS, supervisor).map(Arc::new);
        }
    }
    Err(NotRun::Toolchain(ADVICE.into()))
}

/// Returns the candidates that start in one of the files `mains`.
fn build(submission: &Submission, mains: &[PathBuf]) -> Result<Vec<Candidate>, NotRun> {
    let toolchain =
        &submission.toolchains.ready.get(PYTHON.name, || set_up(submission.supervisor))?;
    let mut driver = Command::new(&toolchain.runtime);
    driver.arg("-I").arg(toolchain.folder().join("find.py"));
    let request = Request::new(submission, &PYTHON, mains);
    if submission.function.is_some() {
        let starts = request.send(driver)?;
        Ok(starts.iter().map(|start| function_candidate(submission, toolchain, start)).collect())
    } else {
        let starts = request.send(driver)?;
        Ok(starts.iter().map(|start| program_candidate(submission, toolchain, start)).collect())
    }
}

/// The candidate that calls one function. `find.py` gives two details of it: its class and its name.
fn function_candidate(
    submission: &Submission,
    toolchain: &Toolchain,
    start: &Start<2>,
) -> Candidate {
    let [class, name] = &start.details;
    let scratch = submission.scratch;
    let command = vec![
        toolchain.runtime.clone().into(),
        toolchain.folder().join("call.py").into(),
        scratch.copy_of(&start.source).into(),
        class.into(),
        name.into(),
    ];
    let mut candidate = start.candidate(submission, command);
    candidate.env.extend(environment(submission, toolchain, None));
    // This tells `call.py` where the top of the project is.
    candidate.env.push(("GRADER_PROJECT".into(), scratch.copy_of(&scratch.original_folder).into()));
    candidate
}

/// The candidate that runs a whole file, as a script or else as a module of its package.
fn program_candidate(
    submission: &Submission,
    toolchain: &Toolchain,
    start: &Start<1>,
) -> Candidate {
    let [package_depth] = &start.details;
    let scratch = submission.scratch;
    let source = scratch.copy_of(&start.source);
    let mut command: Vec<OsString> = vec![toolchain.runtime.clone().into()];
    // Editors let a program import from the top of its project.
    let mut import_root = scratch.copy_of(&scratch.original_folder);
    match package_depth.parse().ok().and_then(|depth| module_in_package(&source, depth)) {
        Some((root, module)) => {
            import_root = root.into();
            command.extend(["-m".into(), module.into()]);
        }
        None => command.push(source.clone().into()),
    }
    let mut candidate = start.candidate(submission, command);
    candidate.env.extend(environment(submission, toolchain, Some(import_root)));
    candidate
}

/// The variables for a run. Imports are looked for in our stand-ins, then on the user's own
/// `PYTHONPATH`, and then in `import_root`.
fn environment(
    submission: &Submission,
    toolchain: &Toolchain,
    import_root: Option<PathBuf>,
) -> Vec<(OsString, OsString)> {
    let is_confined = submission.supervisor.is_confined();
    let mut roots = Vec::new();
    if is_confined {
        roots.push(toolchain.folder().join(STAND_INS));
    }
    // The teacher's own modules are not for a student in the sandbox.
    let is_confined_student = is_confined && submission.is_student_work();
    if !is_confined_student && let Some(user_path) = std::env::var_os("PYTHONPATH") {
        roots.extend(std::env::split_paths(&user_path));
    }
    roots.extend(import_root);
    // On Windows, Python would otherwise crash on printing a character such as `█` to a pipe.
    let mut environment = vec![("PYTHONIOENCODING".into(), "utf-8".into())];
    // Joining fails if a folder has the separator, such as `:`, in its name.
    if let Ok(python_path) = std::env::join_paths(roots) {
        environment.push(("PYTHONPATH".into(), python_path));
    }
    environment
}

/// A file with relative imports runs only as a module. This gives the folder to import it from and
/// the module's name: `/hw` and `seats.main` for `/hw/seats/main.py` at `depth` 1. The depth is the
/// most leading dots in any of its imports, and 0 gives `None`.
fn module_in_package(source: &Path, depth: usize) -> Option<(&Path, String)> {
    if depth == 0 {
        return None;
    }
    let root = source.ancestors().nth(depth + 1)?;
    let module = source.strip_prefix(root).ok()?.with_extension("");
    Some((root, module.iter().map(OsStr::display).join(".")))
}
