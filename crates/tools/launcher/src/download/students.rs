//! Finds the students in a course site's download, and each one's files.
//!
//! An *entry* is a file or folder at the top of the download. The site's [`Layout`] reads from its name
//! a [`Label`], which says whose it is. On Canvas, `ann_1_7_a.py` and `ann_1_8_b.py` thus become one
//! student, `ann`, with the files `a.py` and `b.py`.

use std::collections::HashMap;

use itertools::Itertools;

use super::entries::Entry;
use super::layout::{Label, Layout, Role};
use super::listing::Item;

/// One student, as far as the names in a download tell. No text here is safe to print.
pub struct Student {
    /// Their name on the site, or else the name of their entry.
    pub name: String,
    /// The number or the user name by which the site knows them.
    pub id: Option<String>,
    /// Whether they handed it in late.
    pub is_late: Option<bool>,
    /// The name of their first entry, to find them by in the download.
    pub entry: String,
    /// What they handed in, by the paths that they gave it.
    pub(super) items: Vec<Item>,
    /// A description of what the site has stored for them besides files, such as `online text`.
    pub(super) note: Option<&'static str>,
}

struct Labelled {
    entry: Entry,
    label: Label,
}

/// The students, in the order of the entries. An entry that the layout does not fit is a student
/// of its own, so that nobody's work is passed over.
pub(super) fn find(entries: Vec<Entry>, layout: Option<&Layout>) -> Vec<Student> {
    let mut groups: HashMap<_, Vec<Labelled>> = HashMap::new();
    let mut unlabelled = Vec::new();
    let sites_own_files = layout.map_or(&[][..], |layout| layout.metadata);
    for entry in entries {
        if let Some(label) = layout.and_then(|layout| (layout.read)(&entry.name)) {
            let owner = (label.owner.clone(), label.id.clone());
            groups.entry(owner).or_default().push(Labelled { entry, label });
        } else if !sites_own_files.contains(&entry.name.as_str()) {
            unlabelled.push(from_entry(entry));
        }
    }
    let mut students = groups.into_values().map(from_group).collect_vec();
    if layout.is_some_and(|layout| layout.has_title) {
        // Each name is still `Title_USER_attempt`, of which only `USER` is wanted.
        remove_last_word(&mut students);
        remove_title(&mut students);
    }
    students.append(&mut unlabelled);
    students.sort_by(|first, second| first.entry.cmp(&second.entry));
    students
}

fn from_entry(entry: Entry) -> Student {
    let name = entry.name.clone();
    let items = contents(entry);
    Student { entry: name.clone(), name, id: None, is_late: None, items, note: None }
}

/// The student whose entries these are, with the files of their last attempt.
fn from_group(group: Vec<Labelled>) -> Student {
    let last_attempt = group.into_iter().max_set_by_key(|each| each.label.attempt.clone());
    // A note of the site's, such as a receipt, stands for the student only if they have nothing else.
    let first_work = last_attempt.iter().find(|each| !matches!(each.label.role, Role::Note(_)));
    let Labelled { entry, label } = first_work.unwrap_or(&last_attempt[0]);
    let mut student = Student {
        name: label.owner.clone(),
        id: label.id.clone(),
        is_late: label.is_late,
        entry: entry.name.clone(),
        items: Vec::new(),
        note: None,
    };
    // A site may have renamed `Main.java` to `Main-1.java`. The plain name is restored, unless two
    // files would then share it, as `part-1.py` and `part-2.py` would.
    let plain_names = last_attempt.iter().filter_map(|each| match &each.label.role {
        Role::File(plain) | Role::Numbered { plain, .. } => Some(plain.clone()),
        Role::Folder | Role::Note(_) => None,
    });
    let files_with_name = plain_names.counts();
    for Labelled { entry, label } in last_attempt {
        match label.role {
            Role::Folder => student.items.extend(contents(entry)),
            Role::Numbered { plain, .. } if files_with_name[&plain] == 1 => {
                student.items.extend(renamed(entry.items, &plain));
            }
            Role::File(name) | Role::Numbered { name, .. } => {
                student.items.extend(renamed(entry.items, &name));
            }
            Role::Note(note) => student.note = Some(note),
        }
    }
    student
}

/// What is in a folder, or else the entry itself under its own name.
fn contents(entry: Entry) -> Vec<Item> {
    if entry.is_folder() { entry.items } else { renamed(entry.items, &entry.name) }
}

/// An entry's items, with paths that start with `name`.
fn renamed(mut items: Vec<Item>, name: &str) -> Vec<Item> {
    for item in &mut items {
        item.path =
            if item.path.is_empty() { name.into() } else { format!("{name}/{}", item.path) };
    }
    items
}

/// Removes the last word of each name, which is `_attempt` in some language. If that word is all that
/// tells two students apart, as in `day_11_ann` and `day_11_bob`, it is their name and stays.
fn remove_last_word(students: &mut [Student]) {
    let end = |student: &Student| student.name.rfind('_').unwrap_or(student.name.len());
    if students.iter().map(|student| &student.name[..end(student)]).all_unique() {
        for student in students {
            student.name.truncate(end(student));
        }
    }
}

/// Cuts each `Title_USER` down to the user name. Both parts may have underscores, so the title is
/// taken to be the words that all the names start with.
fn remove_title(students: &mut [Student]) {
    let Some(first) = students.first().map(|student| student.name.clone()) else { return };
    let mut prefixes_longest_first = first.rmatch_indices('_').map(|(end, _)| &first[..=end]);
    let is_shared = |prefix: &&str| students.iter().all(|each| each.name.starts_with(prefix));
    let title = prefixes_longest_first.find(is_shared).unwrap_or("");
    for student in students {
        student.name.drain(..title.len());
        student.id = Some(student.name.clone());
    }
}
