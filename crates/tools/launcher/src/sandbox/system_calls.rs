//! Covers with seccomp what Landlock does not: sockets, other processes, and the modes of files.
//!
//! A graded program is confined by two features of Linux. Landlock limits which files it can open, and
//! covers more with each version, or `ABI`. Seccomp filters its system calls, and is set up here.
//!
//! A call that would reach outside the sandbox fails with "Operation not permitted". One that
//! honest programs make in passing, such as setting a file's time, succeeds and does nothing.

use std::collections::BTreeMap;
use std::env::consts::ARCH;
use std::error::Error;

use itertools::Itertools;
use landlock::ABI;
use libc::*;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
    sock_filter,
};

use super::Rules;

/// `fchmodat2`, `setxattrat`, `removexattrat` and `file_setattr`, which `libc` does not name on every
/// processor. New calls have the same number on all.
const NEW_METADATA_CALLS: [c_long; 4] = [452, 463, 466, 469];
/// Like `F_SETOWN`, these requests make a file send signals to a chosen process. `libc` does not name
/// them.
const F_SETOWN_EX: c_int = 15;
const FIOSETOWN: c_int = 0x8901;
const SIOCSPGRP: c_int = 0x8902;
/// The bits of a socket's type that are not flags.
const SOCKET_TYPE_MASK: u64 = 0xf;
/// The only mode that a student's build may give a file. It grants other users nothing.
const PRIVATE_EXECUTABLE: c_int = 0o700;
/// Under this umask, [`PRIVATE_EXECUTABLE`] is the mode that a linker asks for.
const UMASK: u32 = 0o077;

/// A system call, if its arguments pass all of these tests. With no tests, it is every such call.
struct Call(c_long, Vec<ArgumentTest>);

/// An argument's position from 0, a comparison, and a value. `(1, Eq, X)` means that the second is `X`.
type ArgumentTest = (u8, SeccompCmpOp, c_int);

/// Installs the filters in this process, which is about to become the graded program.
pub(super) fn restrict(rules: &Rules, abi: ABI) -> Result<(), Box<dyn Error>> {
    rustix::process::umask(UMASK.into());
    let mut refused = always_refused();
    if !rules.has_network {
        refused.extend(sockets(abi));
    }
    // Landlock itself covers signals from version 6 on, and truncation from version 3 on.
    if abi < ABI::V6 {
        refused.extend(signals_to_others());
    }
    if abi < ABI::V3 {
        refused.extend(truncation());
    }
    apply(refused, SeccompAction::Errno(EPERM as u32))?;
    let pretend_success = SeccompAction::Errno(0);
    apply(ignored(rules), pretend_success)
}

fn every_use(calls: &[c_long]) -> Vec<Call> {
    calls.iter().map(|&number| Call(number, Vec::new())).collect()
}

fn always_refused() -> Vec<Call> {
    // With `io_uring`, the kernel would make the other calls on the program's behalf.
    let mut calls = every_use(&[SYS_io_uring_setup]);
    // The user's keys, and memory and queues that are shared by their number or name.
    calls.extend(every_use(&[SYS_keyctl, SYS_add_key, SYS_request_key]));
    calls.extend(every_use(&[SYS_shmget, SYS_shmat, SYS_shmctl, SYS_mq_open, SYS_mq_unlink]));
    calls.extend(every_use(&[SYS_msgget, SYS_msgsnd, SYS_msgrcv, SYS_msgctl]));
    calls.extend(every_use(&[SYS_semget, SYS_semop, SYS_semtimedop, SYS_semctl]));
    // Watching a folder tells the names of its files.
    calls.extend(every_use(&[SYS_inotify_add_watch, SYS_fanotify_mark]));
    // A lease on a shared file would make every other process wait to open it.
    calls.push(Call(SYS_fcntl, vec![(1, Eq, F_SETLEASE)]));
    // This would change another process's limits. Process 0 is the caller itself.
    calls.push(Call(SYS_prlimit64, vec![(0, Ne, 0)]));
    // This would type on the user's terminal.
    calls.push(Call(SYS_ioctl, vec![(1, Eq, TIOCSTI as c_int)]));
    calls
}

/// The calls that make a socket which could reach outside the sandbox.
fn sockets(abi: ABI) -> Vec<Call> {
    // From version 9 on, Landlock keeps Unix sockets within the sandbox, so those can be allowed.
    let refused_families = if abi >= ABI::V9 { vec![(0, Ne, AF_UNIX)] } else { Vec::new() };
    // A datagram socket can send to any address, even if it is one of a pair.
    let pair_of = |kind| Call(SYS_socketpair, vec![(1, MaskedEq(SOCKET_TYPE_MASK), kind)]);
    vec![Call(SYS_socket, refused_families), pair_of(SOCK_DGRAM), pair_of(SOCK_RAW)]
}

/// The calls that send a signal to anything but the program itself or its whole process group. A
/// single child cannot be allowed, since seccomp cannot tell it from any other process.
fn signals_to_others() -> Vec<Call> {
    let own = std::process::id() as c_int;
    let mut calls = every_use(&[SYS_pidfd_send_signal]);
    // To `kill`, both `-own` and 0 mean the program's process group.
    calls.push(Call(SYS_kill, vec![(0, Ne, own), (0, Ne, -own), (0, Ne, 0)]));
    for number in [SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo] {
        calls.push(Call(number, vec![(0, Ne, own)]));
    }
    calls.extend([F_SETOWN, F_SETOWN_EX].map(|request| Call(SYS_fcntl, vec![(1, Eq, request)])));
    calls.extend([FIOSETOWN, SIOCSPGRP].map(|request| Call(SYS_ioctl, vec![(1, Eq, request)])));
    calls
}

/// The ways to empty a file without opening it for writing.
fn truncation() -> Vec<Call> {
    // `openat2` has its flags in a struct, which seccomp cannot read.
    let mut calls = every_use(&[SYS_truncate, SYS_openat2]);
    // As an access mode, `O_ACCMODE` opens a file for neither reading nor writing.
    for access in [O_RDONLY, O_ACCMODE] {
        let mask = MaskedEq((O_ACCMODE | O_TRUNC) as u64);
        #[cfg(target_arch = "x86_64")]
        calls.push(Call(SYS_open, vec![(1, mask.clone(), access | O_TRUNC)]));
        calls.push(Call(SYS_openat, vec![(2, mask, access | O_TRUNC)]));
    }
    calls
}

/// The calls that succeed and do nothing.
fn ignored(rules: &Rules) -> Vec<Call> {
    // A process that left its group would outlive the run.
    let mut calls = every_use(&[SYS_setsid, SYS_setpgid]);
    // These could slow another process down.
    calls.extend(every_use(&[SYS_setpriority, SYS_ioprio_set, SYS_sched_setaffinity]));
    calls.extend(every_use(&[SYS_sched_setscheduler, SYS_sched_setparam, SYS_sched_setattr]));
    // Landlock lets a file's owner change its metadata, wherever the file is.
    calls.extend(every_use(&[SYS_fchown, SYS_fchownat, SYS_utimensat]));
    calls.extend(every_use(&[SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr]));
    calls.extend(every_use(&[SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr]));
    calls.extend(every_use(&NEW_METADATA_CALLS));
    #[cfg(target_arch = "x86_64")]
    calls.extend(every_use(&[SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat]));

    if rules.is_untrusted {
        // .NET cannot open a file that a classmate's program has locked.
        calls.extend(every_use(&[SYS_flock]));
    }
    // Only a build of the user's own program may set any mode that it likes.
    let is_own_build = !rules.is_untrusted && rules.makes_programs;
    if !is_own_build {
        calls.extend(mode_changes(rules.makes_programs));
    }
    calls
}

/// The `chmod` calls to ignore. That is all of them, except that a process which `makes_programs` may
/// set [`PRIVATE_EXECUTABLE`].
fn mode_changes(makes_programs: bool) -> Vec<Call> {
    let with_mode_at = |number, position| {
        let tests =
            if makes_programs { vec![(position, Ne, PRIVATE_EXECUTABLE)] } else { Vec::new() };
        Call(number, tests)
    };
    vec![
        with_mode_at(SYS_fchmod, 1),
        with_mode_at(SYS_fchmodat, 2),
        #[cfg(target_arch = "x86_64")]
        with_mode_at(SYS_chmod, 1),
    ]
}

/// From now on, these calls get this result.
fn apply(calls: Vec<Call>, result: SeccompAction) -> Result<(), Box<dyn Error>> {
    let condition = |(position, comparison, value): ArgumentTest| {
        // Only 32 bits are compared, so a negative value must not be sign-extended.
        SeccompCondition::new(position, SeccompCmpArgLen::Dword, comparison, value as u32 as u64)
    };
    let mut rules: BTreeMap<i64, Vec<SeccompRule>> = BTreeMap::new();
    for Call(number, tests) in calls {
        // In `seccompiler`, an empty list of rules matches every use of the call.
        let rules_of_call = rules.entry(number as _).or_default();
        if !tests.is_empty() {
            rules_of_call.push(SeccompRule::new(tests.into_iter().map(condition).try_collect()?)?);
        }
    }
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, result, ARCH.try_into()?)?;
    let program = [&refuse_x32()[..], &BpfProgram::try_from(filter)?].concat();
    Ok(seccompiler::apply_filter(&program)?)
}

/// A filter that refuses all calls of the x32 ABI. Some x86-64 kernels offer every call a second time
/// through it, under a number that the rules would miss.
fn refuse_x32() -> [sock_filter; 3] {
    const FIRST_X32_NUMBER: u32 = 0x4000_0000;
    let instruction = |code: u32, k| sock_filter { code: code as u16, jt: 0, jf: 0, k };
    let load_number = instruction(BPF_LD | BPF_W | BPF_ABS, 0);
    // `jf` is how many instructions to skip if the test is false, here the one that refuses.
    let skip_if_lower = sock_filter { jf: 1, ..instruction(BPF_JMP | BPF_JGE, FIRST_X32_NUMBER) };
    let refuse = instruction(BPF_RET, SECCOMP_RET_ERRNO | ENOSYS as u32);
    [load_number, skip_if_lower, refuse]
}
