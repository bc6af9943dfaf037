//! Prepares Python programs with two drivers from `drivers/python`. `find.py` reads the syntax trees
//! to find where a program starts, and `call.py` calls a function.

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
        let answer = ask(&tool, &["-I", "-X", "utf8", "-c", script], supervisor)?;
        if let Some((python, prefix)) = answer.as_deref().and_then(|text| text.lines().next_tuple())
        {
            supervisor.readable().allow(prefix.as_ref());
            return Toolchain::new(python.into(), DRIVERS, supervisor).map(Arc::new);
        }
    }
    Err(NotRun::Toolchain(ADVICE.into()))
}

fn build(submission: &Submission, mains: &[PathBuf]) -> Result<Vec<Candidate>, NotRun> {
    let toolchain =
        &submission.toolchains.ready.get(PYTHON.name, || set_up(submission.supervisor))?;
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
        scratch.copy_of(&start.source).into(),
        class.into(),
        name.into(),
    ];
    let mut candidate = start.candidate(submission, words);
    candidate.env.extend(environment(submission, toolchain, None));
    candidate.env.push(("GRADER_PROJECT".into(), scratch.copy_of(&scratch.own_folder).into()));
    candidate
}

fn program(submission: &Submission, toolchain: &Toolchain, start: &Start<1>) -> Candidate {
    let [package_depth] = &start.details;
    let scratch = submission.scratch;
    let source = scratch.copy_of(&start.source);
    let mut words: Vec<OsString> = vec![toolchain.runtime.clone().into()];
    // Editors let a program import from the top of its project.
    let mut import_root = scratch.copy_of(&scratch.own_folder);
    match package_depth.parse().ok().and_then(|depth| module_in_package(&source, depth)) {
        Some((root, module)) => {
            import_root = root.into();
            words.extend(["-m".into(), module.into()]);
        }
        None => words.push(source.clone().into()),
    }
    let mut candidate = start.candidate(submission, words);
    candidate.env.extend(environment(submission, toolchain, Some(import_root)));
    candidate
}

fn environment(
    submission: &Submission,
    toolchain: &Toolchain,
    import_root: Option<PathBuf>,
) -> Vec<(OsString, OsString)> {
    let is_confined = submission.supervisor.is_confined();
    let stand_ins = is_confined.then(|| toolchain.folder().join(STAND_INS));
    let user_path =
        std::env::var_os("PYTHONPATH").filter(|_| !(is_confined && submission.is_student_work()));
    let roots = stand_ins.into_iter().chain(user_path.iter().flat_map(std::env::split_paths));
    let roots = std::env::join_paths(roots.chain(import_root));
    // On Windows, Python would otherwise crash on printing a character such as `█` to a pipe.
    let mut environment = vec![("PYTHONIOENCODING".into(), "utf-8".into())];
    environment.extend(roots.map(|roots| ("PYTHONPATH".into(), roots)));
    environment
}

/// A file with relative imports runs only as a module. This gives the folder to import it from and
/// the module's name: `/hw` and `seats.main` for `/hw/seats/main.py` at `depth` 1. The depth is the
/// most leading dots in any of its imports, and 0 gives `None`.
fn module_in_package(source: &Path, depth: usize) -> Option<(&Path, String)> {
    let root = source.ancestors().nth(depth + 1).filter(|_| depth > 0)?;
    let module = source.strip_prefix(root).ok()?.with_extension("");
    Some((root, module.iter().map(OsStr::display).join(".")))
}
