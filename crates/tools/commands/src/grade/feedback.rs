//! The folder that `grade --feedback` fills with a report for each student, to be handed back.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anstream::adapter::strip_str;
use console::folder::files_in;
use console::note;
use console::text::shown;
use launcher::resolve_links;
use puzzle_core::{Error, printable};

use super::roster::shared_folder;
use crate::file;
use crate::reports::grade::Student;

/// Every report's name ends like this, so that a report never replaces a file of another kind.
const ENDING: &str = "-feedback.txt";
/// File systems allow names of 255 bytes. This leaves room for a number and [`ENDING`].
const MAX_NAME_BYTES: usize = 200;
/// Windows allows none of these in a name.
const FORBIDDEN: [char; 9] = ['/', '\\', ':', '*', '?', '"', '<', '>', '|'];

/// The file for each student's report.
pub(crate) struct FeedbackFolder {
    files: Vec<PathBuf>,
}

impl FeedbackFolder {
    /// Makes the folder, and moves any earlier reports in it to a subfolder.
    ///
    /// A later run must not take the reports for students' work. So the folder is refused if it is or
    /// lies inside one of `submissions`. It is also refused if it holds one of several submissions
    /// directly, since a shell's `*` would then match the reports too.
    pub(crate) fn create(
        folder: &Path,
        submissions: &[&Path],
        students: &[Student],
    ) -> Result<Self, Error> {
        let target = resolve_links(folder).ok_or("--feedback needs the name of a folder")?;
        for submission in submissions.iter().filter_map(|path| resolve_links(path)) {
            let is_their_parent = submissions.len() > 1 && submission.parent() == Some(&target);
            if is_their_parent || target.starts_with(submission) {
                let advice = "give --feedback a folder elsewhere";
                return Err(format!("{} is among the submissions; {advice}", shown(folder)).into());
            }
        }
        fs::create_dir_all(folder)
            .map_err(|error| format!("cannot make {}: {error}", shown(folder)))?;
        move_earlier_reports(folder)?;
        let names = file_names(students).into_iter();
        Ok(Self { files: names.map(|name| folder.join(name + ENDING)).collect() })
    }

    /// Writes the report of the student at this index, without colours.
    pub(crate) fn write(&self, index: usize, report: &str) -> Result<(), Error> {
        file::write(&self.files[index], |out| Ok(write!(out, "{}", strip_str(report))?))
    }
}

/// Moves the folder's reports into a new subfolder, `earlier-N`. They are not overwritten, since a
/// teacher may have added comments to them.
fn move_earlier_reports(folder: &Path) -> Result<(), Error> {
    let mut reports = files_in(folder)?;
    reports.retain(|file| file.to_string_lossy().ends_with(ENDING));
    if reports.is_empty() {
        return Ok(());
    }
    let cannot = |error| format!("cannot move the earlier reports in {}: {error}", shown(folder));
    let mut subfolders = (1..).map(|number| folder.join(format!("earlier-{number}")));
    let is_unused = |path: &PathBuf| path.symlink_metadata().is_err();
    let subfolder = subfolders.find(is_unused).unwrap_or_default();
    fs::create_dir(&subfolder).map_err(cannot)?;
    for report in &reports {
        fs::rename(report, subfolder.join(report.file_name().unwrap_or_default()))
            .map_err(cannot)?;
    }
    note(format!("moved the earlier reports to {}", shown(&subfolder)));
    Ok(())
}

/// A different name for each student, even on a file system that ignores letter case.
fn file_names(students: &[Student]) -> Vec<String> {
    let shared_folder = shared_folder(students);
    let mut taken = HashSet::new();
    let mut names = Vec::new();
    for student in students {
        let wanted = file_name(student, shared_folder);
        let mut name = wanted.clone();
        let mut copy = 1;
        while !taken.insert(name.to_lowercase()) {
            copy += 1;
            name = format!("{wanted}-{copy}");
        }
        names.push(name);
    }
    names
}

/// A student's name and ID, or else their path below the folder that all the paths share.
fn file_name(student: &Student, shared_folder: &Path) -> String {
    let name = match &student.id {
        Some(id) if student.name.ends_with(id) => printable(&student.name),
        Some(id) => printable(&format!("{}_{id}", student.name)),
        None => shown(student.path.strip_prefix(shared_folder).unwrap_or(&student.path)),
    };
    let name = name.replace(FORBIDDEN, "_");
    let shortened = &name[..name.floor_char_boundary(MAX_NAME_BYTES)];
    // Trimming keeps a path such as `../mine` from giving a hidden file. It leaves nothing of `.`.
    match shortened.trim_matches(['.', '_']) {
        "" => "program".into(),
        name => name.into(),
    }
}
