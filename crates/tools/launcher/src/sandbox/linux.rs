//! Restricts this process with Landlock, and replaces it with the program.
//!
//! This runs in a helper process that the grader starts for each build or run of a submission. The
//! restrictions outlast `exec`, so the program and its children have them too.
//!
//! Landlock is Linux's way to limit access to files without root. Each version of it, or *ABI*, can
//! refuse more than the one before. `system_calls` makes up for what the running kernel's version
//! lacks.

use std::error::Error;
use std::ffi::{CString, OsString};
use std::fs::{self, File};
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::sync::Arc;
use std::{env, io};

use itertools::Itertools;
use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    Scope, path_beneath_rules,
};
use rustix::thread::{CapabilitySet, CapabilitySets};

use super::{Rules, VERSION_CAP, system_calls};

/// The Landlock versions that added something which this sandbox uses, the newest first.
const VERSIONS: [ABI; 6] = [ABI::V9, ABI::V6, ABI::V5, ABI::V3, ABI::V2, ABI::V1];

/// Applies the rules, and replaces this process with the command in `words`. It returns only on
/// failure, or if `words` is empty, as in a test of whether the sandbox works. `fault_file` stays open,
/// so that the caller can write a failure there.
pub(super) fn confine_and_exec(
    rules: &Rules,
    words: &[OsString],
    fault_file: &File,
) -> Result<(), Box<dyn Error>> {
    close_inherited_files(fault_file.as_raw_fd())?;
    // Rust ignores `SIGPIPE`, and the program would inherit that setting. With a handler in its
    // place, `exec` restores the default.
    signal_hook::flag::register(libc::SIGPIPE, Arc::default())?;
    // All capabilities are dropped, or a program run by root could read other processes' memory.
    let none = CapabilitySet::empty();
    let capabilities = CapabilitySets { effective: none, permitted: none, inheritable: none };
    rustix::thread::set_capabilities(None, capabilities)?;

    let abi = newest_version().ok_or("the kernel has no Landlock")?;
    restrict_files(rules, abi)?;
    system_calls::restrict(rules, abi)?;

    let words: Vec<CString> =
        words.iter().map(|word| CString::new(word.as_bytes())).try_collect()?;
    let Some(program) = words.first() else { return Ok(()) };
    // The standard library's `exec` would run a file of unknown format as a shell script.
    let Err(error) = nix::unistd::execv(program, &words);
    Err(io::Error::from(error).into())
}

/// Closes all files but the standard streams and `kept`. A file that the user's shell has left open
/// could be used whatever the rules say.
fn close_inherited_files(kept: RawFd) -> io::Result<()> {
    let names: Vec<_> =
        fs::read_dir("/proc/self/fd")?.map_ok(|file| file.file_name()).try_collect()?;
    for number in names.iter().filter_map(|name| name.to_str()?.parse::<RawFd>().ok()) {
        if number > libc::STDERR_FILENO && number != kept {
            // This fails for the descriptor that listed the folder, which is closed already.
            let _ = nix::unistd::close(number);
        }
    }
    Ok(())
}

/// The newest of [`VERSIONS`] that the kernel has. Tests set [`VERSION_CAP`] to imitate an older kernel.
fn newest_version() -> Option<ABI> {
    let cap = env::var(VERSION_CAP).ok().and_then(|cap| cap.parse().ok()).unwrap_or(i32::MAX);
    VERSIONS.into_iter().find(|&abi| abi as i32 <= cap && ruleset(abi).is_ok())
}

/// Rules that deny every kind of access that this version controls, or an error if the kernel cannot.
fn ruleset(abi: ABI) -> Result<Ruleset, landlock::RulesetError> {
    let ruleset = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(abi))?;
    // A scope keeps signals and abstract Unix sockets from reaching processes outside the sandbox.
    if abi >= ABI::V6 { ruleset.scope(Scope::from_all(abi)) } else { Ok(ruleset) }
}

fn restrict_files(rules: &Rules, abi: ABI) -> Result<(), landlock::RulesetError> {
    ruleset(abi)?
        .create()?
        .add_rules(path_beneath_rules(&rules.readable, AccessFs::from_read(abi)))?
        .add_rules(path_beneath_rules(&rules.writable, AccessFs::from_all(abi)))?
        .restrict_self()?;
    Ok(())
}
