//! Finds the students among the entries of a download, and each one's files.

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
    let mut others = Vec::new();
    let metadata = layout.map_or(&[][..], |layout| layout.metadata);
    for entry in entries {
        if let Some(label) = layout.and_then(|layout| (layout.read)(&entry.name)) {
            let owner = (label.owner.clone(), label.id.clone());
            groups.entry(owner).or_default().push(Labelled { entry, label });
        } else if !metadata.contains(&entry.name.as_str()) {
            others.push(from_entry(entry));
        }
    }
    let mut students = groups.into_values().map(from_group).collect_vec();
    if layout.is_some_and(|layout| layout.has_title) {
        remove_last_word(&mut students);
        remove_title(&mut students);
    }
    students.append(&mut others);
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
    let group = group.into_iter().max_set_by_key(|each| each.label.attempt.clone());
    let first = group.iter().find(|each| !matches!(each.label.role, Role::Note(_)));
    let Labelled { entry, label } = first.unwrap_or(&group[0]);
    let mut student = Student {
        name: label.owner.clone(),
        id: label.id.clone(),
        is_late: label.is_late,
        entry: entry.name.clone(),
        items: Vec::new(),
        note: None,
    };
    let plain_names = group.iter().filter_map(|each| match &each.label.role {
        Role::File(plain) | Role::Numbered { plain, .. } => Some(plain.clone()),
        Role::Folder | Role::Note(_) => None,
    });
    let uses = plain_names.counts();
    for Labelled { entry, label } in group {
        match label.role {
            Role::Folder => student.items.extend(contents(entry)),
            Role::Numbered { plain, .. } if uses[&plain] == 1 => {
                student.items.extend(renamed(entry.items, &plain));
            }
            // Numbers that tell two files apart, as in `part-1.py` and `part-2.py`, have to stay.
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
    let mut titles = first.rmatch_indices('_').map(|(end, _)| &first[..=end]);
    let title = titles.find(|title| students.iter().all(|each| each.name.starts_with(title)));
    for student in students {
        student.name.drain(..title.map_or(0, str::len));
        student.id = Some(student.name.clone());
    }
}
