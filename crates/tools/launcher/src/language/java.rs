//! Builds a Java submission, and makes a [`Candidate`] with the command for each method at which it
//! could start.
//!
//! Two Java programs of ours, the *drivers*, do the work. `GraderBuild` finds and compiles those
//! methods, and `GraderRun` runs one of them in a temporary copy of the submission.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use super::candidate::Candidate;
use super::driver::{Request, Start};
use super::files::with_extension;
use super::submission::{Language, Submission};
use super::toolchains::{Toolchain, find_tool};
use crate::NotRun;
use crate::process::Supervisor;
use crate::scratch::paths::real_path;

pub(super) const JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    tools: &["javac", "java"],
    sample: &[],
    can_call: true,
    build,
};

const ADVICE: &str = "Java programs need `javac` and `java`; install a JDK, 11 or later";
const DRIVERS: &[(&str, &str)] = &[
    ("Compilation.java", include_str!("../../drivers/java/Compilation.java")),
    ("Failure.java", include_str!("../../drivers/java/Failure.java")),
    ("GraderBuild.java", include_str!("../../drivers/java/GraderBuild.java")),
    ("GraderRun.java", include_str!("../../drivers/java/GraderRun.java")),
    ("Keyboard.java", include_str!("../../drivers/java/Keyboard.java")),
    ("Source.java", include_str!("../../drivers/java/Source.java")),
    ("Start.java", include_str!("../../drivers/java/Start.java")),
];
/// Most of a short run is the start of the virtual machine, which these options shorten. G1 is chosen
/// because some JDKs load their archive of ready-made objects only with that garbage collector.
const QUICK_START: [&str; 3] = ["-XX:+UseG1GC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"];
/// The folders whose files Maven, Gradle and editors put on the class path.
const RESOURCE_FOLDERS: [&str; 2] = ["resources", "res"];
/// The files in which Maven and Gradle are told which packages to fetch.
const PACKAGE_LISTS: [&str; 3] = ["pom.xml", "build.gradle", "build.gradle.kts"];

/// Finds the JDK and compiles the drivers. This is done once, however many submissions there are.
fn set_up(supervisor: &Supervisor) -> Result<Arc<Toolchain>, NotRun> {
    let javac = find_tool(&["javac"], ADVICE)?;
    // The first `java` on the path may be an older one, with no compiler.
    let beside_javac = which::which(real_path(&javac).unwrap_or_default().with_file_name("java"));
    let java = beside_javac.or_else(|_| find_tool(&["java"], ADVICE))?;
    let toolchain = Toolchain::new(java, DRIVERS, supervisor)?;
    let mut compile = Command::new(javac);
    // `-J` passes an option to the virtual machine that `javac` itself runs in.
    compile.args(QUICK_START.map(|option| format!("-J{option}")));
    // Strings that are joined inline need no code to be generated each time that a driver starts.
    compile.args(["-XDstringConcat=inline", "-cp", ".", "-d", "."]);
    compile.args(DRIVERS.iter().map(|(name, _)| name));
    toolchain.compile_drivers(compile, ADVICE, supervisor)?;
    Ok(Arc::new(toolchain))
}

/// Returns the candidates that start in one of the files `mains`.
fn build(submission: &Submission, mains: &[PathBuf]) -> Result<Vec<Candidate>, NotRun> {
    let toolchain =
        &submission.toolchains.ready.get(JAVA.name, || set_up(submission.supervisor))?;
    // Only jars in a `lib` folder are used. Any other is more likely an old build of the program.
    let mut jars = with_extension(&submission.files, &["jar"]);
    jars.retain(|jar| jar.parent().is_some_and(|folder| folder.ends_with("lib")));

    let mut request = Request::new(submission, &JAVA, mains);
    request.add("library", &jars);
    if submission.may_use_sibling_files() {
        // The user has named one file, so the driver is to compile those beside it too.
        request.add("neighbours", ["yes"]);
    }
    // We fetch no packages. With such a list, a missing one need not be the program's fault.
    let lists_packages = |file: &PathBuf| PACKAGE_LISTS.iter().any(|name| file.ends_with(name));
    request.add("package list", submission.files.iter().find(|file| lists_packages(file)));
    let mut driver = Command::new(&toolchain.runtime);
    driver.args(QUICK_START).arg("-cp").arg(toolchain.folder()).arg("grader.GraderBuild");
    let starts = request.send(driver)?;
    Ok(starts.iter().map(|start| candidate(submission, toolchain, start, &jars)).collect())
}

/// The candidate that has `GraderRun` call the method which `GraderBuild` has found.
fn candidate(
    submission: &Submission,
    toolchain: &Toolchain,
    start: &Start<4>,
    jars: &[PathBuf],
) -> Candidate {
    let [compiled_classes, package_root, class, method] = &start.details;
    let mut class_path = vec![toolchain.folder().into(), PathBuf::from(compiled_classes)];
    class_path.extend_from_slice(jars);
    let resources = resource_roots(package_root.as_ref());
    class_path.extend(resources.iter().map(|folder| submission.scratch.copy_of(folder)));
    // A folder with a colon in its name cannot be on a class path, and few programs would miss it.
    // Without such folders, the join below cannot fail.
    class_path.retain(|entry| env::join_paths([entry]).is_ok());
    let class_path = env::join_paths(class_path).unwrap_or_default();

    let mut command: Vec<OsString> = vec![toolchain.runtime.clone().into()];
    command.extend(QUICK_START.map(OsString::from));
    // Java does not look at `TMPDIR`.
    let mut temporary = OsString::from("-Djava.io.tmpdir=");
    temporary.push(submission.scratch.temporary_folder());
    command.extend([
        temporary,
        "-cp".into(),
        class_path,
        "grader.GraderRun".into(),
        class.into(),
        method.into(),
    ]);
    start.candidate(submission, command)
}

/// The folders from which a program's resources may be loaded: `package_root`, where its packages
/// start, and the [`RESOURCE_FOLDERS`] in and beside that. Maven has `src/main/resources` beside
/// `src/main/java`.
fn resource_roots(package_root: &Path) -> Vec<PathBuf> {
    let mut roots = vec![package_root.to_owned()];
    for folder in [package_root].into_iter().chain(package_root.parent()) {
        roots.extend(RESOURCE_FOLDERS.map(|name| folder.join(name)));
    }
    roots
}
