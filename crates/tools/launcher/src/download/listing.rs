//! Lists what a class has handed in: the course site's download, as a zip or a folder, and any zip of
//! a student's own inside it.
//!
//! [`of_zip`] and [`of_folder`] return an [`Item`] for each file and folder, and read no file's
//! contents. [`Contents::copy_to`] reads one later, when its student is graded. Students are not
//! trusted, so the list has a limit, and what is unsafe to unpack is listed as [`Kind::Refused`].

use std::fs::{self, File, Metadata};
use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use zip::CompressionMethod;
use zip::read::OwnedZipFileEntry;
use zip::result::ZipError;
// Unlike `ZipArchive`, this reserves no memory for the number of files that a zip claims to have.
use zip::unstable::read::ZipIterable;

use super::layout::Layout;
use crate::scratch::left_out::is_left_out;

/// A zip's index may take this many bytes for each item allowed. This bounds the memory used, since a
/// single name or comment can be far longer.
const INDEX_BYTES_PER_ITEM: u64 = 512;
/// The bit of a Unix mode that lets a file's owner run it.
const OWNER_MAY_EXECUTE: u32 = 0o100;
const KNOWN_METHODS: [CompressionMethod; 2] =
    [CompressionMethod::STORE, CompressionMethod::DEFLATE];

/// A file or a folder.
pub(super) struct Item {
    /// Its path with `/` between the names, none of which is empty or `.`. One may be `..`.
    pub(super) path: String,
    pub(super) kind: Kind,
}

pub(super) enum Kind {
    Folder,
    File(Contents),
    /// It cannot be unpacked. That affects only the student who handed it in.
    Refused(Fault),
}

/// A file that has not been read yet.
pub(super) struct Contents {
    pub(super) size: u64,
    pub(super) is_executable: bool,
    origin: Origin,
}

enum Origin {
    Disk(PathBuf),
    Zip { archive: Arc<Path>, member: Box<OwnedZipFileEntry> },
}

/// What is wrong with a zip, a folder or a file. The text follows its name: `a.zip is damaged`.
#[derive(Clone, Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("is cut short, damaged or not a zip")]
    NotZip,
    #[error("is damaged")]
    Damaged,
    #[error("is encrypted")]
    Encrypted,
    #[error("is compressed by a method other than deflate ({0}); unpack it first")]
    UnknownMethod(CompressionMethod),
    #[error("holds more than {0} files")]
    TooManyItems(usize),
    #[error("is a link, and links are not followed")]
    Link,
    #[error("is not an ordinary file")]
    Special,
    #[error("has a name that leads out of the folder, or that no file here can have")]
    BadName,
    #[error("does not exist")]
    Missing,
    #[error("cannot be read: {0}")]
    Unreadable(ErrorKind),
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::InvalidData | ErrorKind::InvalidInput | ErrorKind::UnexpectedEof => {
                Self::Damaged
            }
            ErrorKind::NotFound => Self::Missing,
            kind => Self::Unreadable(kind),
        }
    }
}

impl From<ZipError> for Fault {
    fn from(error: ZipError) -> Self {
        match error {
            ZipError::Io(error) => error.into(),
            _ => Self::Damaged,
        }
    }
}

/// The items in a zip, if there are at most `limit`.
pub(super) fn of_zip(path: &Path, limit: usize) -> Result<Vec<Item>, Fault> {
    // Opening a pipe would wait for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(Fault::Special);
    }
    let reader = BufReader::new(File::open(path)?);
    let mut zip = ZipIterable::try_new(reader, Default::default()).map_err(|_| Fault::NotZip)?;
    if zip.len() > limit {
        return Err(Fault::TooManyItems(limit));
    }
    let archive = Arc::from(path);
    let max_index_bytes = limit as u64 * INDEX_BYTES_PER_ITEM;
    let (mut items, mut first_position) = (Vec::new(), None);
    for member in zip.files()? {
        let member = OwnedZipFileEntry::from(member?);
        // The index has a record for each member, and starts with the first member's.
        let position = member.central_header_start();
        let index_start = *first_position.get_or_insert(position);
        let index_bytes_so_far = position - index_start;
        if index_bytes_so_far > max_index_bytes {
            return Err(Fault::Damaged);
        }
        let path = tidy_path(&member.name()?);
        items.push(Item { path, kind: kind_in_zip(&archive, member) });
    }
    Ok(items)
}

fn kind_in_zip(archive: &Arc<Path>, member: OwnedZipFileEntry) -> Kind {
    let leads_out = member.enclosed_name().is_none();
    if leads_out {
        Kind::Refused(Fault::BadName)
    } else if member.is_symlink() {
        Kind::Refused(Fault::Link)
    } else if member.is_dir() {
        Kind::Folder
    } else if member.encrypted() {
        Kind::Refused(Fault::Encrypted)
    } else if !KNOWN_METHODS.contains(&member.compression()) {
        Kind::Refused(Fault::UnknownMethod(member.compression()))
    } else {
        Kind::File(Contents {
            size: member.size(),
            is_executable: member.unix_mode().is_some_and(|mode| mode & OWNER_MAY_EXECUTE != 0),
            origin: Origin::Zip { archive: Arc::clone(archive), member: Box::new(member) },
        })
    }
}

/// The items in and below a folder, if there are at most `limit`.
pub(super) fn of_folder(root: &Path, limit: usize) -> Result<Vec<Item>, Fault> {
    let mut items = Vec::new();
    let mut pending = children(root)?;
    while let Some(path) = pending.pop() {
        if items.len() == limit {
            return Err(Fault::TooManyItems(limit));
        }
        let kind = kind_on_disk(&path, &mut pending).unwrap_or_else(Kind::Refused);
        let relative = path.strip_prefix(root).unwrap_or(&path);
        items.push(Item { path: tidy_path(&relative.to_string_lossy()), kind });
    }
    Ok(items)
}

/// Finds what is at `path`. If it is a folder worth listing, its children are added to `pending`.
fn kind_on_disk(path: &Path, pending: &mut Vec<PathBuf>) -> Result<Kind, Fault> {
    let metadata = fs::symlink_metadata(path)?;
    if metadata.is_symlink() {
        Err(Fault::Link)
    } else if metadata.is_dir() {
        // Hidden and generated folders are not entered, unless a course site has named them: a
        // student's name may start with a dot.
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_hidden_or_generated = is_left_out(path);
        if !is_hidden_or_generated || Layout::any_fits(&name) {
            pending.extend(children(path)?);
        }
        Ok(Kind::Folder)
    } else if metadata.is_file() {
        let (size, origin) = (metadata.len(), Origin::Disk(path.into()));
        Ok(Kind::File(Contents { size, is_executable: is_executable(&metadata), origin }))
    } else {
        Err(Fault::Special)
    }
}

fn children(folder: &Path) -> io::Result<Vec<PathBuf>> {
    fs::read_dir(folder)?.map_ok(|child| child.path()).collect()
}

#[cfg(unix)]
fn is_executable(metadata: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::mode(metadata) & OWNER_MAY_EXECUTE != 0
}

#[cfg(not(unix))]
fn is_executable(_: &Metadata) -> bool {
    false
}

/// A path in one spelling. Some Windows tools zip with `\`, and macOS stores `ë` as `e` and `¨`.
fn tidy_path(path: &str) -> String {
    let mut names = path.split(['/', '\\']).filter(|name| !["", "."].contains(name));
    names.join("/").nfc().collect()
}

/// Which side of a copy failed.
pub(super) enum CopyError {
    Read(Fault),
    Write(io::Error),
}

impl Contents {
    /// Writes the file's bytes to `out`, and never more than `size` of them.
    pub(super) fn copy_to(&self, out: &mut dyn Write) -> Result<(), CopyError> {
        let cannot_open = |error: io::Error| CopyError::Read(error.into());
        match &self.origin {
            Origin::Disk(path) => {
                copy(&mut File::open(path).map_err(cannot_open)?.take(self.size), out)
            }
            Origin::Zip { archive, member } => {
                let mut archive = File::open(archive).map_err(cannot_open)?;
                // This reader fails on a wrong checksum, and on more bytes than were declared.
                let reader = (**member).as_ref().with_reader(&mut archive, Default::default());
                copy(&mut reader.map_err(|error| CopyError::Read(error.into()))?, out)
            }
        }
    }
}

/// Like `io::copy`, but it tells a damaged zip from a full disk.
fn copy(reader: &mut dyn Read, out: &mut dyn Write) -> Result<(), CopyError> {
    let mut buffer = [0; 16 << 10];
    loop {
        match reader.read(&mut buffer).map_err(|error| CopyError::Read(error.into()))? {
            0 => return Ok(()),
            count => out.write_all(&buffer[..count]).map_err(CopyError::Write)?,
        }
    }
}
