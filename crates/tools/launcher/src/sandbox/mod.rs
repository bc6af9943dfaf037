//! Confines a process, so that a stranger's program can harm nothing and learn no secret.
//!
//! Safe Rust cannot run code between `fork` and `exec`. So the runner starts itself again with a
//! hidden argument, and that process restricts itself and then becomes the program:
//!
//! ```text
//! runner grade …
//!   └─ runner --confined RULES… python3 mine.py     restricts itself, and calls `exec`
//!        = python3 mine.py                          keeps the restrictions, as do its children
//! ```
//!
//! | Module | Job |
//! |---|---|
//! | `rules` | What one process may do, and how that is passed on as arguments |
//! | `folders` | Which folders hold toolchains and build caches, and which are private |
//! | `linux` | Applies the rules to files, with Landlock |
//! | `system_calls` | Covers what Landlock does not, with seccomp |

pub(crate) mod folders;
#[cfg(target_os = "linux")]
mod linux;
mod rules;
#[cfg(target_os = "linux")]
mod system_calls;

use std::fs::File;
use std::io::Write;
use std::process::{self, Stdio};

pub(crate) use rules::Rules;

/// The status of a process that could not become the program.
pub(crate) const CANNOT_START: i32 = 127;

/// Tests set this variable to the highest Landlock version to use, to imitate an older kernel. With
/// 0, the kernel seems to have no Landlock.
pub(crate) const VERSION_CAP: &str = "RUNNER_LANDLOCK_ABI";

/// How systems and runtimes word an error that the sandbox causes, in lower case.
const REFUSAL_SIGNS: [&str; 8] = [
    "permission denied",
    "not permitted",
    "accessdenied",
    "unauthorizedaccess",
    " eacces",
    " eperm",
    "cross-device link",
    "failure in name resolution",
];

/// Whether this system can confine a program. To find out, the runner starts itself with no program
/// to run. That process applies the restrictions, and exits with 0 if it could.
pub fn is_available() -> bool {
    let mut trial = Rules::default().command("/dev/null".as_ref());
    cfg!(target_os = "linux")
        && trial.stderr(Stdio::null()).status().is_ok_and(|status| status.success())
}

/// If this process was started only to confine a program, it becomes that program and this never
/// returns. Call it first in `main`, before any thread is started.
pub fn enter_if_asked() {
    let Some(request) = rules::Request::of_this_process() else { return };
    // The reason for a failure to start goes in this file. It is opened now, since the sandbox will
    // forbid that, and a successful `exec` closes it.
    let Ok(mut fault_file) = File::create(&request.fault_file) else { process::exit(CANNOT_START) };
    #[cfg(target_os = "linux")]
    let result = linux::confine_and_exec(&request.rules, &request.words, &fault_file);
    #[cfg(not(target_os = "linux"))]
    let result = Err(format!("only Linux can apply {:?} to {:?}", request.rules, request.words));
    match result {
        Ok(()) => process::exit(0),
        Err(fault) => {
            let _ = write!(fault_file, "{fault}");
            process::exit(CANNOT_START)
        }
    }
}

/// The first line in which a confined program says that it was denied something.
pub(crate) fn refusal_in(output: &str) -> Option<&str> {
    let lower_case = output.to_ascii_lowercase();
    let position = REFUSAL_SIGNS.iter().filter_map(|sign| lower_case.find(sign)).min()?;
    let line_start = output[..position].rfind('\n').map_or(0, |end| end + 1);
    output[line_start..].lines().next().map(str::trim)
}
