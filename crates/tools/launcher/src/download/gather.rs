//! Writes one student's files from a course site's download to a temporary folder for grading, and
//! unpacks the zips among them. An [`Item`] is a file or folder that is listed but not yet read.
//!
//! Nothing can be written elsewhere: the folder is new, no link is ever made in it, and a path is
//! used only if it is made of plain names, with no `..` and no root.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use itertools::Itertools;
use tempfile::{NamedTempFile, TempDir};

use super::entries::Entry;
use super::listing::{self, Contents, CopyError, Fault, Item, Kind};
use super::students::Student;
use crate::scratch::left_out::is_generated;
use crate::{Launch, NotRun, is_hidden};

/// The most that one student's files may take, counting both a zip and what it holds.
const MAX_MEBIBYTES: u64 = 256;
/// The most files and folders of one student.
const MAX_ITEMS: usize = 50_000;
/// The most zips that may be inside one another.
const MAX_ZIP_DEPTH: usize = 3;
/// The most names in a path.
const MAX_PATH_DEPTH: usize = 40;

/// One student's files. Dropping this removes them.
pub struct Gathered {
    _removed_on_drop: TempDir,
    /// The folder to grade.
    pub folder: PathBuf,
}

/// Writes the student's files, and adds the puzzle `inputs` that came with the download. A student's
/// own file of the same name is kept.
pub(super) fn gather(
    student: &Student,
    inputs: &[Entry],
    launch: Launch,
    stop: &AtomicBool,
) -> Result<Gathered, NotRun> {
    let temporary = tempfile::tempdir().map_err(NotRun::cannot_write)?;
    // A name that is the same in every run keeps the temporary one out of compilers' messages.
    let root = temporary.path().join("submission");
    fs::create_dir(&root).map_err(NotRun::cannot_write)?;
    let mut writer = Writer { root: &root, stop, bytes: 0, item_count: 0, has_file: false };
    writer.write_all(&student.items, Path::new(""), 0)?;
    if !writer.has_file {
        return Err(NotRun::NeedsPerson(why_no_file(student)));
    }
    let folder = working_folder(&root, launch);
    for input in inputs {
        let path = folder.join(&input.name);
        if is_plain(Path::new(&input.name)) && !path.exists() {
            // An input is a single file, and so has one item.
            writer.write_item(&input.items[0], path.strip_prefix(&root).unwrap_or(&path))?;
        }
    }
    Ok(Gathered { _removed_on_drop: temporary, folder })
}

fn why_no_file(student: &Student) -> String {
    // The item with the empty path is the student's folder itself.
    let handed_in = student.items.iter().filter(|item| !item.path.is_empty()).count();
    if wanted(&student.items).len() < handed_in {
        return "it has only hidden or generated files".into();
    }
    match student.note {
        Some(note) => format!("it has no file, only {note}"),
        None => "it has no file".into(),
    }
}

/// The folder to grade. It is `root`, unless the teacher has given commands to build and run with.
/// Those have to run beside the files, and people often zip a folder in place of its contents. So this
/// then descends into each lone folder that no command names.
fn working_folder(root: &Path, launch: Launch) -> PathBuf {
    let mut folder = root.to_owned();
    let Launch::Commands { build, run } = launch else { return folder };
    let names_in_commands =
        build.iter().chain(run).flat_map(|word| Path::new(word).iter()).collect_vec();
    while let Ok(Ok(only)) = fs::read_dir(&folder).into_iter().flatten().exactly_one()
        && only.path().is_dir()
        && !names_in_commands.contains(&only.file_name().as_os_str())
    {
        folder = only.path();
    }
    folder
}

/// Writes items below `root`, and keeps count of them. All other paths here start from `root`.
struct Writer<'a> {
    root: &'a Path,
    stop: &'a AtomicBool,
    bytes: u64,
    item_count: usize,
    has_file: bool,
}

impl Writer<'_> {
    /// Writes the items that are wanted into `folder`. They come from inside `zip_depth` zips.
    fn write_all(&mut self, items: &[Item], folder: &Path, zip_depth: usize) -> Result<(), NotRun> {
        let items = wanted(items);
        // The sizes are counted first, so that a zip which is too large costs no time.
        self.count_files(&items)?;
        let mut zips = Vec::new();
        for item in items {
            let path = folder.join(&item.path);
            match &item.kind {
                Kind::File(contents) if is_zip(&path) => zips.push((path, contents)),
                _ => self.write_item(item, &path)?,
            }
        }
        // Zips come last, so that `unpack` can see which names are taken.
        zips.into_iter().try_for_each(|(path, zip)| self.unpack(zip, &path, zip_depth + 1))
    }

    /// Counts the files and their bytes towards the limits. Folders are counted as they are made.
    fn count_files(&mut self, items: &[&Item]) -> Result<(), NotRun> {
        for item in items {
            if let Kind::File(contents) = &item.kind {
                self.bytes = self.bytes.saturating_add(contents.size);
            }
        }
        if self.bytes > MAX_MEBIBYTES << 20 {
            return Err(NotRun::NeedsPerson(format!(
                "it unpacks to more than {MAX_MEBIBYTES} MiB"
            )));
        }
        let files = items.iter().filter(|item| !matches!(item.kind, Kind::Folder));
        self.count_items(files.count())
    }

    fn count_items(&mut self, count: usize) -> Result<(), NotRun> {
        self.item_count += count;
        if self.item_count > MAX_ITEMS {
            return Err(NotRun::NeedsPerson(format!("it {}", Fault::TooManyItems(MAX_ITEMS))));
        }
        Ok(())
    }

    /// Unpacks a zip into the folder that it lies in. If one of its files would clash with what is
    /// there, it is unpacked into a folder with the zip's name.
    fn unpack(&mut self, zip: &Contents, path: &Path, zip_depth: usize) -> Result<(), NotRun> {
        self.check(path)?;
        if zip_depth > MAX_ZIP_DEPTH {
            let reason = format!("it has zips inside zips, more than {MAX_ZIP_DEPTH} deep");
            return Err(NotRun::NeedsPerson(reason));
        }
        // A zip can be listed only from a file of its own.
        let mut copy = NamedTempFile::new_in(self.root).map_err(NotRun::cannot_write)?;
        fill(copy.as_file_mut(), zip, path)?;
        let items =
            listing::of_zip(copy.path(), MAX_ITEMS).map_err(|fault| refuse(path, &fault))?;
        let parent = path.parent().unwrap_or(path);
        let is_taken = |item: &&Item| {
            !matches!(item.kind, Kind::Folder) && self.root.join(parent).join(&item.path).exists()
        };
        let folder = if wanted(&items).iter().any(is_taken) { path } else { parent };
        self.write_all(&items, folder, zip_depth)
    }

    fn write_item(&mut self, item: &Item, path: &Path) -> Result<(), NotRun> {
        self.check(path)?;
        match &item.kind {
            Kind::Refused(fault) => Err(refuse(path, fault)),
            Kind::Folder => self.make_folders(path),
            Kind::File(contents) => {
                self.make_folders(path.parent().unwrap_or(path))?;
                let file = create(&self.root.join(path), contents.is_executable);
                self.has_file = true;
                fill(&mut file.map_err(|error| cannot_make(path, error))?, contents, path)
            }
        }
    }

    /// Fails if the user has stopped the grading, or if the path is unsafe or too deep.
    fn check(&self, path: &Path) -> Result<(), NotRun> {
        if self.stop.load(Ordering::Relaxed) {
            Err(NotRun::Interrupted)
        } else if !is_plain(path) {
            Err(refuse(path, &Fault::BadName))
        } else if path.iter().count() > MAX_PATH_DEPTH {
            Err(NotRun::NeedsPerson(format!("it has folders more than {MAX_PATH_DEPTH} deep")))
        } else {
            Ok(())
        }
    }

    /// Makes a folder and those above it. Each new one counts towards [`MAX_ITEMS`] here, since a zip
    /// need not list its folders.
    fn make_folders(&mut self, path: &Path) -> Result<(), NotRun> {
        let missing = path.ancestors().take_while(|folder| !self.root.join(folder).is_dir());
        self.count_items(missing.count())?;
        fs::create_dir_all(self.root.join(path)).map_err(|error| cannot_make(path, error))
    }
}

/// The items that are neither hidden nor generated, in order of path. Hidden and generated folders
/// can be large, and often hold links.
fn wanted(items: &[Item]) -> Vec<&Item> {
    let paths: HashSet<&Path> = items.iter().map(|item| Path::new(&item.path)).collect();
    let is_left_out =
        |path: &Path| is_hidden(path) || is_generated(path, |file| paths.contains(file));
    let is_wanted = |item: &&Item| {
        let is_top_folder = item.path.is_empty();
        // A path that is deeper than this is refused later.
        let mut itself_and_above = Path::new(&item.path).ancestors().take(MAX_PATH_DEPTH);
        !is_top_folder && !itself_and_above.any(is_left_out)
    };
    items.iter().filter(is_wanted).sorted_by_key(|item| &item.path).collect()
}

fn is_plain(path: &Path) -> bool {
    path.components().all(|part| matches!(part, Component::Normal(_)))
}

fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
}

#[cfg_attr(not(unix), expect(unused_variables))]
fn create(path: &Path, is_executable: bool) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(
        &mut options,
        if is_executable { 0o755 } else { 0o644 },
    );
    options.write(true).create_new(true).open(path)
}

/// Copies `contents` into `file`. `path` is only for the error's text.
fn fill(file: &mut File, contents: &Contents, path: &Path) -> Result<(), NotRun> {
    contents.copy_to(file).map_err(|error| match error {
        CopyError::Read(fault) => refuse(path, &fault),
        CopyError::Write(error) => NotRun::cannot_write(error),
    })
}

/// Why a file or folder could not be made: the student's name for it, or else the machine.
fn cannot_make(path: &Path, error: io::Error) -> NotRun {
    match error.kind() {
        ErrorKind::AlreadyExists | ErrorKind::NotADirectory => {
            NotRun::NeedsPerson(format!("{} has the same name as another file", shown(path)))
        }
        ErrorKind::InvalidFilename | ErrorKind::InvalidInput => refuse(path, &Fault::BadName),
        _ => NotRun::cannot_write(error),
    }
}

fn refuse(path: &Path, fault: &Fault) -> NotRun {
    NotRun::NeedsPerson(format!("{} {fault}", shown(path)))
}

/// A path as the student's zip has it, on any system.
fn shown(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}
