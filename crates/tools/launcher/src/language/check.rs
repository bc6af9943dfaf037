//! Tests a toolchain before a failure is blamed on a program.
//!
//! The sandbox may be too tight for the way in which a toolchain is installed. Every program would
//! then fail, and that has to give "not graded" and never 0. So after the first failure, a sample
//! that is known to be right is built and run in the same way.
//!
//! [`allow_toolchains`] opens the sandbox to the tools before anything runs. After a failure,
//! [`language`] tests the toolchain of a language that we know. If the user has given their own
//! commands to build and run with, [`command`] and [`refused_tool`] test the tools that those start.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use super::compiler::execute;
use super::submission::{Language, Submission};
use super::toolchains::{Toolchains, ask, blame_toolchain};
use super::{Candidate, LANGUAGES, own_files};
use crate::NotRun;
use crate::process::{Purpose, Supervisor, words};
use crate::scratch::Scratch;

const ADVICE: &str = "install it in the usual way, or grade in a container with --no-sandbox";

/// Lets students' programs read the toolchains, and whatever the user's own commands name.
pub(crate) fn allow_toolchains(supervisor: &Supervisor) {
    let commands = supervisor.settings.setup.commands();
    let known_tools = LANGUAGES.iter().flat_map(|language| language.tools).map(OsString::from);
    let users_tools = commands.into_iter().filter_map(|words| words.first().cloned());
    let mut readable = supervisor.readable();
    for tool in known_tools.chain(users_tools).filter_map(|name| installed(&name)) {
        readable.allow_tool(&tool);
    }
    for word in commands.concat() {
        // A path may be one of several in an option, as in `-cp /lib/a.jar:.`.
        let word = word.to_string_lossy();
        for path in word.split(['=', ':']).map(Path::new).filter(|path| path.is_absolute()) {
            readable.allow(path);
        }
    }
}

/// Fails if the toolchain that runs this candidate, a built program, does not work.
pub(crate) fn toolchain_of(
    candidate: &Candidate,
    toolchains: &Toolchains,
    supervisor: &Supervisor,
) -> Result<(), NotRun> {
    let is_its_language =
        |language: &&Language| super::has_extension(&candidate.source, language.extensions);
    match LANGUAGES.iter().find(is_its_language) {
        Some(language) => self::language(language, toolchains, supervisor).map(drop),
        None => command(&candidate.words, toolchains, supervisor),
    }
}

/// Fails if the tool that starts the user's command `words` does not work in the sandbox. Without the
/// sandbox, or if the command starts with a student's file, there is nothing to test.
pub(crate) fn command(
    words: &[OsString],
    toolchains: &Toolchains,
    supervisor: &Supervisor,
) -> Result<(), NotRun> {
    let Some(tool) = words.first().and_then(installed) else { return Ok(()) };
    if !supervisor.is_confined() {
        return Ok(());
    }
    let name = tool.file_stem().unwrap_or_default().to_string_lossy();
    if let Some(known) = LANGUAGES.iter().find(|language| language.tools.contains(&&*name)) {
        language(known, toolchains, supervisor)?;
    }
    // Any tool is also tested with `--version`. `run_sample` has a program's rights, and `ask` may read
    // everything. If only the first fails, the sandbox is too tight for the tool.
    let try_tool = || {
        let mut version = Command::new(&tool);
        match run_sample(version.arg("--version"), &Scratch::empty()?, supervisor) {
            Err(reason) if ask(&tool, &["--version"], supervisor)?.is_some() => {
                Err(blame_toolchain(reason, ADVICE, supervisor))
            }
            _ => Ok(None),
        }
    };
    // The result is remembered, so each tool is tested once.
    toolchains.checked.get(&tool.to_string_lossy(), try_tool).map(drop)
}

/// Fails if a student's program, under the user's commands, was refused an installed tool.
///
/// A script or a makefile may start a tool that the commands do not name, and fail with
/// `env: 'ruby': Permission denied`. A student could print that too, so it counts only if the tool is
/// installed and the sandbox really blocks it.
pub(crate) fn refused_tool(message: &str, supervisor: &Supervisor) -> Result<(), NotRun> {
    let setup = &supervisor.settings.setup;
    if !setup.is_student_work() || !setup.has_commands() {
        return Ok(());
    }
    let Some(refusal) = supervisor.refusal_in(message) else { return Ok(()) };
    let names =
        refusal.split([' ', ':', '\'', '"', '‘', '’']).flat_map(|word| Path::new(word).file_name());
    let mut tools = names.filter_map(|name| which::which(name).ok());
    match tools.find(|tool| supervisor.readable().blocks_tool(tool)) {
        Some(tool) => Err(NotRun::Toolchain(format!(
            "the sandbox does not let it run {}; name that tool's folder in your command, as in \
             `env TOOLS=/opt/tool make`",
            tool.display()
        ))),
        None => Ok(()),
    }
}

/// Fails if the language's toolchain does not work. Otherwise it returns its name and version, as in
/// `javac 17.0.15`, if a tool tells that. Each language is tested once, and the result is remembered.
pub(super) fn language(
    language: &Language,
    toolchains: &Toolchains,
    supervisor: &Supervisor,
) -> Result<Option<String>, NotRun> {
    toolchains.checked.get(language.name, || {
        if !language.sample.is_empty() {
            let result = try_sample(language, toolchains, supervisor);
            result.map_err(|reason| blame_toolchain(reason, ADVICE, supervisor))?;
        }
        for name in language.tools {
            let Ok(tool) = which::which(name) else { continue };
            let answer = ask(&tool, &["--version"], supervisor)?.unwrap_or_default();
            if let Some(version) = version_in(&answer) {
                return Ok(Some(format!("{name} {version}")));
            }
        }
        Ok(None)
    })
}

/// Writes the language's sample to a folder, and builds and runs that as if it were a submission.
fn try_sample(
    language: &Language,
    toolchains: &Toolchains,
    supervisor: &Supervisor,
) -> Result<(), NotRun> {
    let original = Scratch::empty()?;
    for (name, text) in language.sample {
        original.put(&original.root.join(name), Some(text.as_bytes()))?;
    }
    let is_untrusted = true;
    let scratch = &Scratch::of(&original.root, is_untrusted)?;
    let files = own_files(&original.root);
    let sources = language.sources(&files);
    let sample = Submission { files, function: None, scratch, toolchains, supervisor };
    for candidate in (language.build)(&sample, &sources)? {
        let mut command = words::to_command(&candidate.words, &scratch.original_folder, scratch)?;
        run_sample(command.envs(candidate.env), scratch, supervisor)?;
    }
    Ok(())
}

fn run_sample(command: &Command, scratch: &Scratch, supervisor: &Supervisor) -> Result<(), NotRun> {
    let output = execute(command, Purpose::Run, scratch, supervisor)?;
    if output.succeeded { Ok(()) } else { Err(output.failure(scratch)) }
}

/// Where a command is installed. A relative path such as `./mine` names a student's file, and
/// gives `None`.
fn installed(name: &OsString) -> Option<std::path::PathBuf> {
    let name = Path::new(name);
    let is_bare_name = name.components().count() == 1;
    if name.is_absolute() || is_bare_name { which::which(name).ok() } else { None }
}

/// The first number with a dot in it, such as `20.2.0` in `v20.2.0`.
fn version_in(text: &str) -> Option<&str> {
    let mut numbers = text.split(|c: char| !c.is_ascii_digit() && c != '.');
    numbers.find(|number| number.trim_matches('.').contains('.'))
}
