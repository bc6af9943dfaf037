//! C and C++. Each file is compiled by itself, and its symbols tell whether it has `main` and which
//! other files it needs.

use std::collections::HashSet;
use std::env::consts::EXE_EXTENSION;
use std::path::{Path, PathBuf};
use std::process::Command;

use itertools::Itertools;

use super::candidate::Candidate;
use super::compiler::{BuildOutput, files_read};
use super::files::{has_extension, with_extension};
use super::submission::{Language, Submission};
use super::toolchains::find_tool;
use crate::NotRun;
use crate::scratch::{children, real_path};

pub(super) const C: Language =
    Language { name: "C or C++", extensions: &["c", "cpp", "cc", "cxx"], can_call: false, build };

/// These optimise, but keep what overflow, casts and null pointers do in a plain build.
const OPTIMISED: &[&str] = &[
    "-O2",
    "-fwrapv",
    "-fno-strict-aliasing",
    "-fno-delete-null-pointer-checks",
    "-U_FORTIFY_SOURCE",
];
/// Warnings of mistakes that a plain build often survives and an optimised one does not.
const FRAGILE: &[&str] = &["return-type", "uninitialized", "array-bounds", "loop-optimizations"];
/// Standard headers that a compiler of a few years ago lacks.
const NEW_HEADERS: &[&str] = &["format", "print", "generator", "mdspan", "flat_map", "flat_set"];

/// A compiled file.
struct Object {
    /// The original of its source.
    source: PathBuf,
    path: PathBuf,
    defined: HashSet<String>,
    undefined: HashSet<String>,
}

impl Object {
    /// On macOS, names start with an underscore.
    fn has_main(&self) -> bool {
        self.defined.contains("main") || self.defined.contains("_main")
    }
}

fn build(submission: &Submission, mains: &[PathBuf]) -> Result<Vec<Candidate>, NotRun> {
    let folder = submission.build_folder("c")?;
    let mut sources = mains.to_vec();
    let (mut objects, mut failure) = (Vec::new(), None);
    let mut position = 0;
    while let Some(source) = sources.get(position).cloned() {
        let path = folder.join(format!("{position}.o"));
        position += 1;
        match compile(submission, &source, &path) {
            Ok(()) => objects.push(read_symbols(submission, source, path.clone())?),
            Err(reason @ (NotRun::DoesNotBuild(_) | NotRun::Toolchain(_))) => {
                failure.get_or_insert(reason);
            }
            Err(other) => return Err(other),
        }
        sources.extend(sources_of_headers(submission, &files_read(&path.with_extension("d"))));
        sources = sources.into_iter().unique().collect();
    }

    let mut candidates = Vec::new();
    for main in objects.iter().filter(|object| object.has_main() && mains.contains(&object.source))
    {
        let program = main.path.with_extension(EXE_EXTENSION);
        let output = link(submission, &needed_by(main, &objects), &program)?;
        if output.succeeded {
            candidates.push(submission.candidate(&main.source, vec![program.into()]));
        } else {
            failure.get_or_insert(output.failure(submission.scratch));
        }
    }
    if candidates.is_empty() {
        return Err(failure.unwrap_or(NotRun::NeedsPerson("there is no main function".into())));
    }
    Ok(candidates)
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

/// Compiles for the compiler's default standard, or else for a newer one.
fn compile(submission: &Submission, source: &Path, object: &Path) -> Result<(), NotRun> {
    let newer: &[&str] = if is_c(source) { &[] } else { &["-std=gnu++20", "-std=gnu++2b"] };
    let mut failures = Vec::new();
    for standard in [None].into_iter().chain(newer.iter().map(Some)) {
        let attempt = |options: &[&str]| {
            let mut command = compiler(is_c(source))?;
            command.args(standard).args(options).args(include_options(submission));
            command.args(["-Wreturn-type", "-Wuninitialized", "-Warray-bounds", "-MMD", "-c"]);
            // In the copy, a file that was handed in alone finds no classmate's header.
            let copy = submission.is_class.then(|| submission.scratch.copy_of(source));
            command.arg(copy.as_deref().unwrap_or(source)).arg("-o").arg(object);
            submission.execute(command)
        };
        let mut output = attempt(OPTIMISED)?;
        if output.succeeded && is_fragile(&output) {
            output = attempt(&[])?;
        }
        if output.succeeded {
            return Ok(());
        }
        // An older compiler refuses the option itself, which says nothing about the program.
        if standard
            .is_none_or(|option| !output.stderr.lines().take(1).any(|line| line.contains(option)))
        {
            failures.push(output);
        }
    }
    // The standard with the fewest errors is the one that it was written for.
    failures.sort_by_key(|output| output.stderr.matches("error: ").count());
    Err(why_not_compiled(submission, &failures[0]))
}

fn is_fragile(output: &BuildOutput) -> bool {
    FRAGILE.iter().any(|warning| output.stderr.contains(warning))
}

fn why_not_compiled(submission: &Submission, output: &BuildOutput) -> NotRun {
    for header in NEW_HEADERS {
        let messages = [format!(": {header}: No such file"), format!("'{header}' file not found")];
        if messages.iter().any(|message| output.stderr.contains(message)) {
            let advice = format!("the C++ compiler is too old for <{header}>; install a newer one");
            return NotRun::Toolchain(advice);
        }
    }
    output.failure(submission.scratch)
}

/// Every folder on the way to one of the submission's headers, searched after the system's.
fn include_options(submission: &Submission) -> Vec<PathBuf> {
    let home = &submission.scratch.home;
    let headers = with_extension(&submission.files, &["h", "hpp", "hh", "hxx"]);
    let above_headers = headers.iter().flat_map(|header| header.ancestors().skip(1));
    let mut folders =
        above_headers.filter(|folder| folder.starts_with(home)).map(PathBuf::from).collect_vec();
    if submission.has_neighbours() {
        folders.extend([home.clone(), home.join("include"), home.with_file_name("include")]);
    }
    folders.into_iter().unique().flat_map(|folder| ["-idirafter".into(), folder]).collect()
}

/// The sources that are named as one of the headers is. Beside a single file, only these are
/// surely a part of its program.
fn sources_of_headers(submission: &Submission, headers: &[PathBuf]) -> Vec<PathBuf> {
    let mut sources = Vec::new();
    for header in headers.iter().filter_map(|header| real_path(header).ok()) {
        let mut nearby = submission.files.clone();
        if submission.has_neighbours() {
            nearby.extend(children(&submission.scratch.home));
            nearby.extend(header.parent().map(children).unwrap_or_default());
        }
        nearby.retain(|file| file.file_stem() == header.file_stem());
        sources.extend(C.sources(&nearby));
    }
    sources
}

fn read_symbols(submission: &Submission, source: PathBuf, path: PathBuf) -> Result<Object, NotRun> {
    const ADVICE: &str = "C and C++ programs need `nm`; install binutils";
    let mut list = Command::new(find_tool(&["nm", "llvm-nm"], ADVICE)?);
    list.args(["-g", "-P"]).arg(&path);
    let mut object = Object { source, path, defined: HashSet::new(), undefined: HashSet::new() };
    for line in submission.ask_toolchain(list, ADVICE)?.lines() {
        match line.split(' ').next_tuple() {
            Some((name, "U")) => object.undefined.insert(name.into()),
            Some((name, _)) => object.defined.insert(name.into()),
            None => continue,
        };
    }
    Ok(object)
}

/// `main`, and the objects that define what it needs. A spare copy of one of them is left out.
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
