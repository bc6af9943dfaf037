//! Turns the signals that would end the runner into a flag, so that it can clean up first.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts::signal::*;

/// A flag that is set by Ctrl-C and the like. Graded programs run in process groups of their own,
/// which the terminal's signals do not reach.
pub(crate) fn flag() -> io::Result<Arc<AtomicBool>> {
    let flag = Arc::default();
    for signal in signals() {
        signal_hook::flag::register(signal, Arc::clone(&flag))?;
    }
    Ok(flag)
}

#[cfg(unix)]
fn signals() -> Vec<i32> {
    // Under `nohup`, hang-ups have to stay ignored. Safe Rust cannot ask whether they are, but a
    // child inherits the setting, and so survives a hang-up that it sends to itself.
    let child = std::process::Command::new("/bin/sh").args(["-c", "kill -s HUP $$"]).status();
    let hang_up = (!child.is_ok_and(|status| status.success())).then_some(SIGHUP);
    [SIGINT, SIGTERM, SIGQUIT, SIGALRM, SIGUSR1, SIGUSR2].into_iter().chain(hang_up).collect()
}

#[cfg(windows)]
fn signals() -> Vec<i32> {
    vec![SIGINT, SIGTERM, SIGBREAK]
}
