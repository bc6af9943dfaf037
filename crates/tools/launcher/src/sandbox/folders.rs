//! Which folders a student's program may read, and which the user's own program may write.
//!
//! The sandbox enforces this with Linux's Landlock, which can allow a folder only with all that is in
//! it. So a folder that holds anything private is never allowed, and only its parts for programs and
//! libraries are. With Python in `~/.pyenv/shims` and Cargo in `~/.cargo/bin`, all of `~/.pyenv` can be
//! read, but of `~/.cargo` only `bin`, since Cargo's credentials lie beside that.

use std::env;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::scratch::paths::{children, real_path, resolve_links};

/// A *prefix* is a folder that programs are installed below, in `bin`, `lib` and so on.
const SYSTEM_PREFIXES: [&str; 3] = ["/", "/usr", "/usr/local"];
/// The parts of such a prefix that hold programs and libraries.
const PREFIX_PARTS: [&str; 6] = ["bin", "sbin", "lib", "lib64", "libexec", "include"];
/// The other paths that runtimes read. .NET does not start without `/proc`.
const SYSTEM_FILES: [&str; 9] = [
    "/usr/share",
    "/proc",
    "/sys/devices/system/cpu",
    "/sys/fs/cgroup",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/etc/ssl/openssl.cnf",
    "/etc/crypto-policies",
];
/// Runtimes also read the settings in `/etc` whose names start like this. The rest may be secret.
const SYSTEM_SETTINGS: [&str; 7] =
    ["ld.so", "localtime", "nsswitch", "os-release", "passwd", "java", "python"];

/// The toolchains and the libraries that are looked for in the home folder.
const TOOLS_IN_HOME: [&str; 5] =
    [".rustup", ".cargo/registry/index", ".cargo/registry/cache", ".cargo/git/db", ".local/lib"];
/// Private paths in the home folder that lie right beside a toolchain.
const PRIVATE_IN_HOME: [&str; 2] = [".cargo/credentials.toml", ".local/share"];
/// Where build tools keep what they have fetched.
const CACHES_IN_HOME: [&str; 8] =
    [".cache", ".cargo/registry", ".cargo/git", ".gradle", ".m2", ".npm", ".nuget", "go/pkg"];

/// The paths that a student's program may read, apart from its own files.
pub(crate) struct Readable {
    paths: Vec<PathBuf>,
    /// No folder that is or holds one of these is allowed as a whole.
    private: Vec<PathBuf>,
    /// This project's own executable, `runner`, and any installed copy of it. They are never allowed,
    /// since a program could ask them for the answer.
    runners: Vec<PathBuf>,
}

impl Readable {
    /// The system's folders, as far as they hold none of the `secrets` and nothing of the user's.
    pub(crate) fn of_system(secrets: &[PathBuf]) -> Self {
        let user_folders = [env::home_dir(), env::current_dir().ok(), Some(env::temp_dir())];
        let private = (user_folders.into_iter().flatten())
            .chain(PRIVATE_IN_HOME.into_iter().filter_map(in_home))
            .chain(secrets.iter().cloned())
            .flat_map(|path| [resolved(&path), with_resolved_folder(&path)]);
        let runners = (which::which_all("runner").into_iter().flatten())
            .chain(env::current_exe())
            .flat_map(|runner| real_path(&runner));
        let mut readable =
            Self { paths: Vec::new(), private: private.collect(), runners: runners.collect() };

        let is_setting = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            SYSTEM_SETTINGS.iter().any(|start| name.starts_with(start))
        };
        let settings = children("/etc".as_ref()).into_iter().filter(is_setting);
        let home_tools = tools_in_home().map(|(_, folder)| folder);
        for path in SYSTEM_FILES.into_iter().map_into().chain(settings).chain(home_tools) {
            readable.allow(&path);
        }
        for prefix in SYSTEM_PREFIXES {
            readable.allow_prefix(prefix.as_ref());
        }
        readable
    }

    pub(crate) fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    /// Whether the sandbox is too tight for this installed tool, so that a student who needs it is not
    /// to blame. A runner does not count, since it is blocked on purpose.
    pub(crate) fn blocks_tool(&self, tool: &Path) -> bool {
        let tool = resolved(tool);
        !self.is_allowed(&tool) && !self.runners.contains(&tool)
    }

    fn is_allowed(&self, real_path: &Path) -> bool {
        self.paths.iter().any(|folder| real_path.starts_with(folder))
    }

    /// Allows a program that the user has installed, with the folder that it is installed in.
    pub(crate) fn allow_tool(&mut self, tool: &Path) {
        // A Python environment is a folder with a link to the interpreter, and both are needed.
        for tool in [tool, &resolved(tool)] {
            let Some(folder) = tool.parent() else { continue };
            match folder.parent() {
                Some(prefix) if folder.ends_with("bin") || folder.ends_with("shims") => {
                    self.allow_prefix(prefix);
                }
                // A script outside `bin` and `shims` is the teacher's own. Its folder is not allowed,
                // since the solution may lie there.
                _ if is_script(tool) => {}
                _ => self.allow(folder),
            }
        }
        self.allow(tool);
    }

    /// Allows the whole prefix or, if that holds something private, those of its parts that do not.
    fn allow_prefix(&mut self, prefix: &Path) {
        self.allow(prefix);
        for part in PREFIX_PARTS {
            self.allow(&prefix.join(part));
        }
    }

    /// Allows a file or a folder, unless it holds something private.
    pub(crate) fn allow(&mut self, path: &Path) {
        let Ok(path) = real_path(path) else { return };
        let holds_private = self.private.iter().any(|private| private.starts_with(&path));
        if self.is_allowed(&path) || holds_private {
            return;
        }
        let holds_runner = self.runners.iter().any(|runner| runner.starts_with(&path));
        if !holds_runner {
            self.paths.push(path);
            return;
        }
        // The path is a runner or holds one, as `~/.cargo/bin` often does. Everything else in it is
        // allowed one by one.
        for child in children(&path).iter().filter(|child| !child.is_symlink()) {
            self.allow(child);
        }
    }
}

fn is_script(file: &Path) -> bool {
    let mut start = [0; 2];
    File::open(file).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *b"#!"
}

/// Each toolchain and library that the user has in the home folder: its name there, and its path.
pub(crate) fn tools_in_home() -> impl Iterator<Item = (&'static str, PathBuf)> {
    let tools = TOOLS_IN_HOME.into_iter().filter_map(|name| Some((name, in_home(name)?)));
    tools.filter(|(_, folder)| folder.exists())
}

/// The caches that a build of the user's own program may write. One that holds the program's folder is
/// left out, or the build could change the original files.
pub(crate) fn build_caches(original_folder: &Path) -> impl Iterator<Item = PathBuf> {
    let shared_target = env::var_os("CARGO_TARGET_DIR").map(PathBuf::from);
    let shared_target = shared_target.filter(|folder| folder.is_absolute());
    // Landlock can allow only a folder that exists, so the ones that a first build would make are
    // made now.
    for folder in [&in_home(".cache"), &in_home(".cargo/registry"), &shared_target] {
        let _ = folder.as_ref().map(fs::create_dir);
    }
    let caches = CACHES_IN_HOME.into_iter().filter_map(in_home).chain(shared_target);
    caches.filter(|cache| !original_folder.starts_with(resolved(cache)))
}

/// The path of `name` in the home folder, or wherever a variable such as `CARGO_HOME` has moved it.
fn in_home(name: &str) -> Option<PathBuf> {
    for (usual, variable) in
        [(".cargo", "CARGO_HOME"), (".rustup", "RUSTUP_HOME"), (".cache", "XDG_CACHE_HOME")]
    {
        if let (Ok(rest), Some(moved)) =
            (Path::new(name).strip_prefix(usual), env::var_os(variable))
        {
            return Some(Path::new(&moved).join(rest));
        }
    }
    Some(env::home_dir()?.join(name))
}

/// The path with no links in it, as far as it exists.
fn resolved(path: &Path) -> PathBuf {
    resolve_links(path).unwrap_or(path.into())
}

/// The path with the links in its folder resolved, but not its last name. If a private file is a
/// link, the folder that holds the link is private too.
fn with_resolved_folder(path: &Path) -> PathBuf {
    match path.parent().zip(path.file_name()) {
        Some((folder, name)) => resolved(folder).join(name),
        None => path.into(),
    }
}
