//! Finds the entries of a course site's download: the files and folders at its top.
//!
//! It is given the flat list of every file and folder, which are the *items*. It sets apart the entries
//! that are nobody's work, and the caller divides the rest among the students.

use std::collections::BTreeMap;
use std::path::Path;

use super::layout::Layout;
use super::listing::{Item, Kind};
use crate::{is_data_name, is_hidden};

/// A file that is larger than this is not read to see whether it is a puzzle input.
pub(crate) const MAX_INPUT_BYTES: u64 = 1 << 20;

/// A file, or a folder with all that it holds.
pub(super) struct Entry {
    pub(super) name: String,
    /// The entry's files and folders, with paths relative to it. The entry itself has the empty path.
    pub(super) items: Vec<Item>,
}

/// What lies at the top of a download, in order of name.
pub(super) struct Top {
    /// The entries that may be students' work.
    pub(super) entries: Vec<Entry>,
    /// The files that are puzzle inputs, and that no site has named as a student's.
    pub(super) inputs: Vec<Entry>,
    /// The entries that are hidden, and that no site has named as a student's.
    pub(super) hidden: Vec<Entry>,
}

/// Groups the items into entries. If a single folder wraps everything, its contents are the entries.
/// `is_input` tells whether a file's contents are a puzzle input.
pub(super) fn top(mut items: Vec<Item>, is_input: &dyn Fn(&[u8]) -> bool) -> Top {
    let (mut inputs, mut hidden) = (Vec::new(), Vec::new());
    loop {
        let mut entries = by_first_name(items);
        entries.retain(|entry| !entry.is_from_macos());
        hidden.extend(entries.extract_if(.., |entry| entry.is_hidden()));
        let is_shared_input = |entry: &mut Entry| {
            !entry.is_named_by_site()
                && is_data_name(entry.name.as_ref())
                && entry.is_small_file_that(is_input)
        };
        inputs.extend(entries.extract_if(.., is_shared_input));
        match &mut entries[..] {
            // This folder only wraps the download, so the loop starts again inside it.
            [only] if only.is_folder() && !only.is_named_by_site() => {
                items = std::mem::take(&mut only.items);
            }
            _ => return Top { entries, inputs, hidden },
        }
    }
}

/// Groups the items by the first name in their paths, so that `ann/a.py` is `a.py` in the entry
/// `ann`.
fn by_first_name(items: Vec<Item>) -> Vec<Entry> {
    let mut groups: BTreeMap<String, Vec<Item>> = BTreeMap::new();
    for Item { path, kind } in items {
        let (name, below) = path.split_once('/').unwrap_or((&path, ""));
        if !name.is_empty() {
            groups.entry(name.into()).or_default().push(Item { path: below.into(), kind });
        }
    }
    groups.into_iter().map(|(name, items)| Entry { name, items }).collect()
}

impl Entry {
    pub(super) fn is_folder(&self) -> bool {
        self.items.iter().any(|item| !item.path.is_empty() || matches!(item.kind, Kind::Folder))
    }

    /// Whether its name has the form that some course site gives to a student's work.
    fn is_named_by_site(&self) -> bool {
        Layout::any_fits(&self.name)
    }

    fn is_hidden(&self) -> bool {
        is_hidden(Path::new(&self.name)) && !self.is_named_by_site()
    }

    /// Whether it is one of the notes that macOS keeps about other files.
    fn is_from_macos(&self) -> bool {
        ["__MACOSX", ".DS_Store"].contains(&self.name.as_str())
            || (self.name.starts_with("._") && !self.is_folder())
    }

    /// Whether it is a small file whose contents pass the test.
    fn is_small_file_that(&self, test: &dyn Fn(&[u8]) -> bool) -> bool {
        let [Item { path, kind: Kind::File(contents) }] = &self.items[..] else { return false };
        let mut bytes = Vec::new();
        path.is_empty()
            && contents.size <= MAX_INPUT_BYTES
            && contents.copy_to(&mut bytes).is_ok()
            && test(&bytes)
    }
}
