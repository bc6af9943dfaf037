//! Sorts a course site's download, as a zip or unpacked, by student, so that `grade` can take them one
//! at a time. An *item* is any file or folder in the download, and an *entry* is one at its top.
//!
//! ```text
//! listing    a zip or a folder → its items, without reading them
//! entries    items → entries
//! layout     an entry's name → whose it is, and what they called it
//! students   entries → students
//! gather     one student's items → a temporary folder
//! ```
//!
//! Only the last step writes, and only for a student whose turn has come. So the disk that a class
//! needs does not grow with its size.

mod entries;
mod gather;
mod layout;
mod listing;
mod students;

use std::path::Path;
use std::sync::atomic::AtomicBool;

use entries::Entry;
pub(crate) use entries::MAX_INPUT_BYTES;
pub use gather::Gathered;
use layout::Layout;
pub use students::Student;

use crate::{Launch, NotRun};

/// The most files and folders in a whole download. This bounds the memory that their list takes.
const MAX_ITEMS: usize = 1_000_000;

/// The work of a whole class.
pub struct Download {
    /// The course site whose naming of entries was recognised, such as `Canvas`. With `None`, each
    /// entry is one student.
    pub site: Option<&'static str>,
    /// The students, in the order of their entries' names.
    pub students: Vec<Student>,
    /// The names of the hidden entries, such as `.git`, which are not taken for students.
    pub hidden: Vec<String>,
    /// The puzzle inputs that lie among the entries, and are nobody's.
    inputs: Vec<Entry>,
}

impl Download {
    /// Lists a zip or a folder. `is_input` tells whether a file's contents are a puzzle input.
    ///
    /// The error is what to say after the path, such as `holds no submission`.
    pub fn open(path: &Path, is_input: &dyn Fn(&[u8]) -> bool) -> Result<Self, String> {
        let items = if path.is_dir() {
            listing::of_folder(path, MAX_ITEMS)
        } else {
            listing::of_zip(path, MAX_ITEMS)
        };
        let items = items.map_err(|fault| fault.to_string())?;
        let entries::Top { entries, inputs, hidden } = entries::top(items, is_input);
        let layout = Layout::of(entries.iter().map(|entry| entry.name.as_str()));
        let students = students::find(entries, layout);
        if students.is_empty() {
            return Err("holds no submission".into());
        }
        let hidden = hidden.into_iter().map(|entry| entry.name).collect();
        Ok(Self { site: layout.map(|layout| layout.site), students, hidden, inputs })
    }

    /// The names of the puzzle inputs among the entries. Each student gets a copy of them.
    pub fn input_names(&self) -> impl Iterator<Item = &str> {
        self.inputs.iter().map(|input| input.name.as_str())
    }

    /// Puts one student's files in a temporary folder, under the names that they gave them.
    pub fn gather(
        &self,
        student: &Student,
        launch: Launch,
        stop: &AtomicBool,
    ) -> Result<Gathered, NotRun> {
        gather::gather(student, &self.inputs, launch, stop)
    }
}
