//! Turns the signals that would end the runner into a flag, so that it can clean up first.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts::signal::*;

/// Returns a flag that Ctrl-C and similar signals set. The runner has to stop the graded programs
/// itself, since they run in process groups that the terminal's signals do not reach.
pub(crate) fn flag() -> io::Result<Arc<AtomicBool>> {
    let flag = Arc::default();
    for signal in signals() {
        signal_hook::flag::register(signal, Arc::clone(&flag))?;
    }
    Ok(flag)
}

#[cfg(unix)]
fn signals() -> Vec<i32> {
    // SIGHUP is caught only if it is not being ignored, as it is under `nohup`. Safe Rust cannot ask
    // for that setting, but a child inherits it. So a shell sends itself SIGHUP, and survives only if
    // the signal is ignored.
    let child = std::process::Command::new("/bin/sh").args(["-c", "kill -s HUP $$"]).status();
    let is_hang_up_ignored = child.is_ok_and(|status| status.success());
    let mut signals = vec![SIGINT, SIGTERM, SIGQUIT, SIGALRM, SIGUSR1, SIGUSR2];
    if !is_hang_up_ignored {
        signals.push(SIGHUP);
    }
    signals
}

#[cfg(windows)]
fn signals() -> Vec<i32> {
    vec![SIGINT, SIGTERM, SIGBREAK]
}
