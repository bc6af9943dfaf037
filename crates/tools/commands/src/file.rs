//! Writes files: one that the user has named, or a failing case among the temporary files.
//!
//! If writing a named file fails, the old file stays whole. The bytes go to a draft that has no name,
//! so that a run that is killed meanwhile leaves nothing behind. The complete draft is copied to a
//! temporary file beside the target, which is then renamed over the target.

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

use console::text::shown;
use puzzle_core::Error;

/// Calls `fill` to write the file's bytes, and then puts them in place, all at once or not at all.
///
/// Only a regular file that may be written is replaced, and anything else is refused before `fill`.
pub(crate) fn write(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
) -> Result<(), Error> {
    let cannot_write = |error: &io::Error| -> Error {
        let cause = match error.kind() {
            ErrorKind::NotFound => "no such folder".into(),
            // These are the refusals in `permissions_to_keep`, which have their own words.
            ErrorKind::Other => error.to_string(),
            kind => kind.to_string(),
        };
        format!("cannot write {}: {cause}", shown(path)).into()
    };
    let (target, draft) = prepare(path).map_err(|error| cannot_write(&error))?;
    let mut writer = ErrorRecorder { inner: BufWriter::new(&draft), failure: None };
    let filled = fill(&mut writer).and_then(|()| Ok(writer.flush()?));
    // A failed write is reported in place of the error that `fill` has made of it.
    if let Some(failure) = writer.failure {
        return Err(cannot_write(&failure.into()));
    }
    filled?;
    target.replace_with(&draft).map_err(|error| cannot_write(&error))
}

/// Saves a failing case among the temporary files, for the user to try other commands on.
pub(crate) fn save_case(input: &[u8]) -> io::Result<PathBuf> {
    let mut file = tempfile::Builder::new().prefix("case-").suffix(".txt").tempfile()?;
    file.write_all(input)?;
    Ok(file.keep()?.1)
}

/// The file that is to be made or replaced.
struct Target {
    /// The file's path, with any links followed.
    path: PathBuf,
    /// The permissions of the file that is replaced, if there is one.
    permissions: Option<Permissions>,
}

/// Checks that the path may be written, and opens the draft.
fn prepare(path: &Path) -> io::Result<(Target, File)> {
    let permissions = permissions_to_keep(path)?;
    let mut target = Target { path: std::path::absolute(path)?, permissions };
    // The loop ends, since `permissions_to_keep` has already refused a cycle of links.
    while let Ok(next) = fs::read_link(&target.path) {
        target.path = target.folder().join(next);
    }
    let draft = tempfile::tempfile_in(target.folder())?;
    Ok((target, draft))
}

/// The permissions of the file at `path`, or `None` if there is none yet. It is an error if what is
/// there may not be replaced.
fn permissions_to_keep(path: &Path) -> io::Result<Option<Permissions>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
        Ok(found) if found.is_dir() => Err(io::Error::other("it is a folder")),
        Ok(found) if !found.is_file() => Err(io::Error::other("it is not a regular file")),
        Ok(found) if found.permissions().readonly() => Err(io::Error::other("it is read-only")),
        // Opening it shows whether this user may write it.
        Ok(found) => File::options().write(true).open(path).map(|_| Some(found.permissions())),
    }
}

impl Target {
    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    fn replace_with(&self, mut draft: &File) -> io::Result<()> {
        // Unlike the usual temporary file, this one has the permissions of any new file.
        let mut finished =
            tempfile::Builder::new().make_in(self.folder(), |path| File::create_new(path))?;
        if let Some(permissions) = &self.permissions {
            finished.as_file().set_permissions(permissions.clone())?;
        }
        draft.rewind()?;
        io::copy(&mut draft, &mut finished)?;
        finished.persist(&self.path)?;
        Ok(())
    }
}

/// A writer that records why a write failed. The PNG and GIF encoders wrap that cause in error types
/// of their own, so it is hard to get back from them.
struct ErrorRecorder<W> {
    inner: W,
    failure: Option<ErrorKind>,
}

impl<W: Write> Write for ErrorRecorder<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.inner.write(bytes).inspect_err(|error| self.failure = Some(error.kind()))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush().inspect_err(|error| self.failure = Some(error.kind()))
    }
}
