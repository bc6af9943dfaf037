//! Builds a C or C++ submission without its makefile, and makes a [`Candidate`], a program that is
//! ready to run, of each file that has `main`.
//!
//! Each file is compiled by itself. Its symbols, as `nm` lists them, then tell whether it has `main`
//! and which other files it has to be linked with.

use std::collections::HashSet;
use std::env::consts::EXE_EXTENSION;
use std::path::{Path, PathBuf};
use std::process::Command;

use itertools::Itertools;

use super::candidate::Candidate;
use super::compiler::{BuildOutput, MAX_RETRIES, files_read};
use super::files::has_extension;
use super::headers;
use super::submission::{Language, Submission};
use super::toolchains::find_tool;
use crate::NotRun;

pub(super) const C: Language = Language {
    name: "C or C++",
    extensions: &["c", "cpp", "cc", "cxx"],
    tools: &["cc", "gcc", "clang", "c++", "g++", "clang++", "nm"],
    sample: &[("sample.c", "#include <stdio.h>\nint main(void) { return puts(\"\") < 0; }")],
    can_call: false,
    build,
};

/// The standards that are tried after the compiler's default, which may be older or newer.
const C_STANDARDS: &[&str] = &["-std=gnu2x", "-std=gnu17"];
const CPP_STANDARDS: &[&str] = &["-std=gnu++20", "-std=gnu++2b"];
/// These optimise, but keep what overflow, casts and null pointers do in a plain build.
const OPTIMISED: &[&str] = &[
    "-O2",
    "-fwrapv",
    "-fno-strict-aliasing",
    "-fno-delete-null-pointer-checks",
    "-U_FORTIFY_SOURCE",
];
/// Warnings of mistakes that a plain build often survives and an optimised one does not. A file that
/// gets one is compiled again without optimisation.
const FRAGILE: &[&str] = &["return-type", "uninitialized", "array-bounds", "loop-optimizations"];

/// A compiled file.
struct Object {
    /// The source file as it was handed in.
    source: PathBuf,
    path: PathBuf,
    /// The symbols that it offers to other files.
    defined: HashSet<String>,
    /// The symbols that it needs from other files or from libraries.
    undefined: HashSet<String>,
}

impl Object {
    /// On macOS, names start with an underscore.
    fn has_main(&self) -> bool {
        self.defined.contains("main") || self.defined.contains("_main")
    }
}

/// Returns a candidate for each of the files `mains` that has `main` and links. A file that does not
/// build may be a leftover, so its failure is returned only if there is no candidate.
fn build(submission: &Submission, mains: &[PathBuf]) -> Result<Vec<Candidate>, NotRun> {
    let (objects, mut first_failure) = compile_all(submission, mains)?;
    let is_program = |object: &&Object| object.has_main() && mains.contains(&object.source);
    let mut candidates = Vec::new();
    for main in objects.iter().filter(is_program) {
        let program = main.path.with_extension(EXE_EXTENSION);
        let output = link(submission, &needed_by(main, &objects), &program)?;
        if output.succeeded {
            candidates.push(submission.candidate(&main.source, vec![program.into()]));
        } else {
            first_failure.get_or_insert(why_not_linked(submission, &output));
        }
    }
    if candidates.is_empty() {
        return Err(
            first_failure.unwrap_or(NotRun::NeedsPerson("there is no main function".into()))
        );
    }
    Ok(candidates)
}

/// Compiles `mains` and the sources that belong to their headers. It returns those that compile, and
/// the first failure among the rest.
fn compile_all(
    submission: &Submission,
    mains: &[PathBuf],
) -> Result<(Vec<Object>, Option<NotRun>), NotRun> {
    let folder = submission.build_folder("c")?;
    let mut sources = mains.to_vec();
    let (mut objects, mut first_failure) = (Vec::new(), None);
    // `sources` grows during the loop, since including `grid.h` brings in `grid.c`.
    let mut position = 0;
    while let Some(source) = sources.get(position).cloned() {
        let path = folder.join(format!("{position}.o"));
        position += 1;
        match compile(submission, &source, &path) {
            Ok(()) => objects.push(read_symbols(submission, source, path.clone())?),
            Err(
                reason @ (NotRun::DoesNotBuild(_)
                | NotRun::Toolchain(_)
                | NotRun::BuildsElsewhere(_)),
            ) => {
                first_failure.get_or_insert(reason);
            }
            Err(other) => return Err(other),
        }
        // The compiler has listed the included headers in a `.d` file beside the object.
        let included = files_read(&path.with_extension("d"), submission.scratch);
        sources.extend(headers::sources_of(submission, &included, C.extensions));
        sources = sources.into_iter().unique().collect();
    }
    Ok((objects, first_failure))
}

fn is_c(source: &Path) -> bool {
    has_extension(source, &["c"])
}

fn compiler(is_c: bool) -> Result<Command, NotRun> {
    let tool = if is_c {
        find_tool(&["cc", "gcc", "clang"], "C programs need a compiler; install gcc or clang")
    } else {
        find_tool(
            &["c++", "g++", "clang++"],
            "C++ programs need a compiler; install g++ or clang++",
        )
    };
    tool.map(Command::new)
}

/// Compiles a file. If a header is missing but exists under another spelling, it is supplied and the
/// file is compiled again.
fn compile(submission: &Submission, source: &Path, object: &Path) -> Result<(), NotRun> {
    let mut retries = 0;
    while let Some(failed) = failure_in_every_standard(submission, source, object)? {
        let Some(header) = headers::missing(&failed) else {
            return Err(failed.failure(submission.scratch));
        };
        let is_supplied = retries < MAX_RETRIES && headers::add_other_spelling(submission, header)?;
        if !is_supplied {
            let reason = headers::why_missing(submission, header);
            return Err(reason.unwrap_or_else(|| failed.failure(submission.scratch)));
        }
        retries += 1;
    }
    Ok(())
}

/// Compiles a file under each language standard in turn. It returns `None` once one succeeds, and the
/// compiler's output if all fail.
fn failure_in_every_standard(
    submission: &Submission,
    source: &Path,
    object: &Path,
) -> Result<Option<BuildOutput>, NotRun> {
    let others = if is_c(source) { C_STANDARDS } else { CPP_STANDARDS };
    let mut failures = Vec::new();
    // `None` stands for the compiler's default.
    for standard in [None].into_iter().chain(others.iter().map(Some)) {
        let attempt = |options: &[&str]| {
            let mut command = compiler(is_c(source))?;
            command.args(standard).args(options).args(headers::options(submission));
            // `-MD` lists the included headers. `-MMD` would leave out the submission's own, since they
            // are searched after the system's.
            command.args(["-Wreturn-type", "-Wuninitialized", "-Warray-bounds", "-MD", "-c"]);
            command.arg(submission.path_for_build(source)).arg("-o").arg(object);
            submission.execute(command)
        };
        let mut output = attempt(OPTIMISED)?;
        if output.succeeded && is_fragile(&output) {
            output = attempt(&[])?;
        }
        if output.succeeded {
            return Ok(None);
        }
        // A failure is not kept if the compiler is too old for the `-std` option, since that says
        // nothing about the program.
        let first_line = output.stderr.lines().next().unwrap_or_default();
        let is_unknown_standard = standard.is_some_and(|option| first_line.contains(option));
        if !is_unknown_standard {
            failures.push(output);
        }
    }
    // The standard with the fewest errors is most likely the one that the file was written for.
    Ok(failures.into_iter().min_by_key(|output| output.stderr.matches("error: ").count()))
}

fn is_fragile(output: &BuildOutput) -> bool {
    FRAGILE.iter().any(|warning| output.stderr.contains(warning))
}

fn read_symbols(submission: &Submission, source: PathBuf, path: PathBuf) -> Result<Object, NotRun> {
    const ADVICE: &str = "C and C++ programs need `nm`; install binutils";
    let mut list = Command::new(find_tool(&["nm", "llvm-nm"], ADVICE)?);
    // This prints a line `NAME TYPE …` for each global symbol. The type `U` means undefined.
    list.args(["-g", "-P"]).arg(&path);
    let symbols = submission.execute(list)?;
    if !symbols.succeeded {
        return Err(symbols.failure(submission.scratch));
    }
    let mut object = Object { source, path, defined: HashSet::new(), undefined: HashSet::new() };
    for line in symbols.stdout.lines() {
        match line.split(' ').next_tuple() {
            Some((name, "U")) => object.undefined.insert(name.into()),
            Some((name, _)) => object.defined.insert(name.into()),
            None => continue,
        };
    }
    Ok(object)
}

/// The objects to link: `main`, and those that define what it needs. If two define the same name, as
/// a file and its backup do, only one is taken for it.
fn needed_by<'a>(main: &'a Object, objects: &'a [Object]) -> Vec<&'a Object> {
    let mut needed = vec![main];
    let helpers = objects.iter().filter(|object| !object.has_main());
    // The shortest path is the least likely to be that of a copy.
    let helpers = helpers.sorted_by_key(|object| object.source.as_os_str().len()).collect_vec();
    loop {
        let is_missing = |name: &String| {
            needed.iter().any(|object| object.undefined.contains(name))
                && !needed.iter().any(|object| object.defined.contains(name))
        };
        match helpers.iter().find(|helper| helper.defined.iter().any(is_missing)) {
            Some(helper) => needed.push(helper),
            None => return needed,
        }
    }
}

fn link(
    submission: &Submission,
    objects: &[&Object],
    program: &Path,
) -> Result<BuildOutput, NotRun> {
    let mut command = compiler(objects.iter().all(|object| is_c(&object.source)))?;
    command.args(objects.iter().map(|object| &object.path)).arg("-o").arg(program).arg("-lm");
    submission.execute(command)
}

/// An undefined name may be in a library that the submission's own build system knows of. If it has
/// one, the user is advised to build with that.
fn why_not_linked(submission: &Submission, output: &BuildOutput) -> NotRun {
    let advice = output.between("undefined reference to `", "'").next().and_then(|name| {
        let lacks = format!("it uses `{name}`, which is not defined beside it");
        headers::advise_build_command(submission, &lacks)
    });
    advice.unwrap_or_else(|| output.failure(submission.scratch))
}
