//! Builds a C# submission, and makes a [`Candidate`] with the command for each place at which it could
//! start. The commands run in a temporary copy of the submission.
//!
//! C# code of ours, the *drivers*, finds those places and compiles them with the SDK's own compiler.
//! [`set_up`] compiles the drivers once, and [`build`] runs them for each submission. `dotnet build`
//! would take seconds, want packages from the network, and refuse a project for another version
//! of .NET.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use itertools::Itertools;
use serde_json::json;

use super::candidate::Candidate;
use super::driver::{Request, Start};
use super::files::{own_files, with_extension};
use super::submission::{Language, Submission};
use super::toolchains::{Toolchain, ask, find_tool};
use crate::NotRun;
use crate::process::Supervisor;
use crate::scratch::paths::children;

pub(super) const CSHARP: Language = Language {
    name: "C#",
    extensions: &["cs"],
    tools: &["dotnet"],
    sample: &[],
    can_call: true,
    build,
};

const ADVICE: &str = "C# programs need `dotnet`; install the .NET SDK, 8 or later";
const OLDEST_SDK: u32 = 8;
const DRIVERS: &[(&str, &str)] = &[
    ("Builder.cs", include_str!("../../drivers/csharp/Builder.cs")),
    ("Failure.cs", include_str!("../../drivers/csharp/Failure.cs")),
    ("Generators.cs", include_str!("../../drivers/csharp/Generators.cs")),
    ("GraderBuild.cs", include_str!("../../drivers/csharp/GraderBuild.cs")),
    ("GraderRun.cs", include_str!("../../drivers/csharp/GraderRun.cs")),
    ("Project.cs", include_str!("../../drivers/csharp/Project.cs")),
    ("Source.cs", include_str!("../../drivers/csharp/Source.cs")),
    ("Start.cs", include_str!("../../drivers/csharp/Start.cs")),
];
/// The drivers, once they are compiled. Each program has a copy beside it.
const DRIVER_LIBRARY: &str = "Grader.dll";
const COMPILER_LIBRARIES: [&str; 2] =
    ["Microsoft.CodeAnalysis.dll", "Microsoft.CodeAnalysis.CSharp.dll"];
/// With these, .NET leaves no files for debuggers, and needs no library of languages and regions.
pub(super) const ENVIRONMENT: [(&str, &str); 3] = [
    ("DOTNET_EnableDiagnostics", "0"),
    ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
    ("DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY", "0"),
];

/// The newest .NET SDK that is installed.
struct Sdk {
    major_version: u32,
    compiler_folder: PathBuf,
    /// The libraries of .NET, in the form that is compiled against.
    references: Vec<PathBuf>,
}

impl Sdk {
    /// Reads the last line of `dotnet --list-sdks`, such as `8.0.100 [/usr/lib/dotnet/sdk]`.
    fn from_list(list: &str) -> Option<Self> {
        let (version, folder) =
            list.lines().last()?.trim_end().strip_suffix(']')?.split_once(" [")?;
        let major_version = version.split('.').next()?.parse().ok()?;
        let references = reference_libraries(Path::new(folder), major_version)?;
        let compiler_folder = Path::new(folder).join(version).join("Roslyn/bincore");
        Some(Self { major_version, compiler_folder, references })
    }
}

/// The libraries in `packs/Microsoft.NETCore.App.Ref/VERSION/ref/net8.0`, which lies beside the folder
/// of the SDKs. The last `VERSION` that is for this major version is taken.
fn reference_libraries(sdk_folder: &Path, major_version: u32) -> Option<Vec<PathBuf>> {
    let packs = children(&sdk_folder.with_file_name("packs/Microsoft.NETCore.App.Ref"));
    let mut folders = packs.iter().map(|pack| pack.join(format!("ref/net{major_version}.0")));
    let folder = folders.rfind(|folder| folder.is_dir())?;
    Some(with_extension(&children(&folder), &["dll"]))
}

fn set_up(supervisor: &Supervisor) -> Result<Arc<Toolchain>, NotRun> {
    let mut toolchain = Toolchain::new(find_tool(CSHARP.tools, ADVICE)?, DRIVERS, supervisor)?;
    let list = ask(&toolchain.runtime, &["--list-sdks"], supervisor)?;
    let sdk = list.as_deref().and_then(Sdk::from_list);
    let sdk = sdk.filter(|sdk| sdk.major_version >= OLDEST_SDK);
    let sdk = sdk.ok_or_else(|| NotRun::Toolchain(ADVICE.into()))?;

    compile_driver_library(&toolchain, &sdk, supervisor)?;
    let driver_library = toolchain.folder().join(DRIVER_LIBRARY);
    write_settings(&driver_library, &sdk)?;
    toolchain.libraries = sdk.references;
    toolchain.libraries.push(driver_library);
    Ok(Arc::new(toolchain))
}

fn compile_driver_library(
    toolchain: &Toolchain,
    sdk: &Sdk,
    supervisor: &Supervisor,
) -> Result<(), NotRun> {
    let folder = toolchain.folder();
    let mut references = sdk.references.clone();
    // The drivers call the compiler, so its libraries have to lie beside them.
    for name in COMPILER_LIBRARIES {
        fs::copy(sdk.compiler_folder.join(name), folder.join(name))
            .map_err(NotRun::cannot_write)?;
        references.push(name.into());
    }
    // The references go in a file, since so many paths would make too long a command for Windows.
    let options = references.iter().map(|path| format!("-r:\"{}\"", path.display())).join("\n");
    fs::write(folder.join("references.rsp"), options).map_err(NotRun::cannot_write)?;
    let mut compile = dotnet(toolchain);
    compile.arg(sdk.compiler_folder.join("csc.dll"));
    compile.args(["-noconfig", "-optimize", "@references.rsp", &format!("-out:{DRIVER_LIBRARY}")]);
    compile.args(DRIVERS.iter().map(|(name, _)| name));
    toolchain.compile_drivers(compile, ADVICE, supervisor)
}

fn write_settings(program: &Path, sdk: &Sdk) -> Result<(), NotRun> {
    let framework =
        json!({ "name": "Microsoft.NETCore.App", "version": format!("{}.0.0", sdk.major_version) });
    let settings = json!({ "runtimeOptions": { "framework": framework } });
    fs::write(settings_of(program), settings.to_string()).map_err(NotRun::cannot_write)
}

/// Returns the candidates that start in one of the files `mains`.
fn build(submission: &Submission, mains: &[PathBuf]) -> Result<Vec<Candidate>, NotRun> {
    let toolchain =
        &submission.toolchains.ready.get(CSHARP.name, || set_up(submission.supervisor))?;
    let mut request = Request::new(submission, &CSHARP, mains);
    request.add("library", &toolchain.libraries);
    request.add("project", with_extension(&submission.files, &["csproj"]));
    // The user's own file or project may use code beside it. For a student that would be a classmate's.
    let is_project = !projects_in(submission.path()).is_empty();
    let is_users_project = is_project && !submission.is_student_work();
    if submission.may_use_sibling_files() || is_users_project {
        add_neighbours(&mut request, &submission.scratch.original_folder);
    }
    let mut driver = dotnet(toolchain);
    driver.arg(toolchain.folder().join(DRIVER_LIBRARY));
    request.send(driver)?.iter().map(|start| candidate(submission, toolchain, start)).collect()
}

fn projects_in(folder: &Path) -> Vec<PathBuf> {
    with_extension(&children(folder), &["csproj"])
}

/// Offers the drivers the code around `folder`. If the folder is in a project, that is the project and
/// those beside it. Otherwise it is the folder's own files.
fn add_neighbours(request: &mut Request, folder: &Path) {
    let Some(project_folder) = folder.ancestors().find(|above| !projects_in(above).is_empty())
    else {
        request.add("neighbour", CSHARP.sources(&children(folder)));
        return;
    };
    let itself_and_siblings = project_folder.parent().map(children).unwrap_or_default();
    for project in itself_and_siblings.iter().flat_map(|folder| projects_in(folder)) {
        let files = own_files(project.parent().unwrap_or(project_folder));
        request.add("helper", CSHARP.sources(&files));
        request.add("project", [project]);
    }
}

/// Copies a built program to the folder in which Visual Studio would put it, since many programs open
/// their input by a path relative to that folder, and returns the candidate that runs it there.
fn candidate(
    submission: &Submission,
    toolchain: &Toolchain,
    start: &Start<3>,
) -> Result<Candidate, NotRun> {
    let [built, project_folder, output_folder] = &start.details;
    let scratch = submission.scratch;
    let built = Path::new(built);
    let program =
        scratch.copy_of(output_folder.as_ref()).join(built.file_name().unwrap_or_default());
    let library = toolchain.folder().join(DRIVER_LIBRARY);
    // To run, the program needs settings and the drivers beside it.
    for (contents, to) in [
        (scratch.read(built), program.clone()),
        (fs::read(settings_of(&library)).ok(), settings_of(&program)),
        (fs::read(&library).ok(), program.with_file_name(DRIVER_LIBRARY)),
    ] {
        scratch.put(&to, contents.as_deref())?;
    }
    let mut candidate =
        start.candidate(submission, vec![toolchain.runtime.clone().into(), program.into()]);
    candidate.env.extend(ENVIRONMENT.map(|(name, value)| (name.into(), value.into())));
    // This tells the drivers where the top of the project is.
    candidate.env.push(("GRADER_PROJECT".into(), scratch.copy_of(project_folder.as_ref()).into()));
    Ok(candidate)
}

fn dotnet(toolchain: &Toolchain) -> Command {
    let mut command = Command::new(&toolchain.runtime);
    command.envs(ENVIRONMENT);
    command
}

/// The file that tells `dotnet` which version of itself a program is for.
fn settings_of(program: &Path) -> PathBuf {
    program.with_extension("runtimeconfig.json")
}
