//! The list of students that `grade` works through, and the grading of one of them.
//!
//! They come from the paths on the command line, or from a *download*: the zip or folder in which a
//! course site hands out a class's work.

use std::path::{Path, PathBuf};
use std::sync::RwLock;
use std::sync::atomic::{AtomicBool, Ordering};

use coach::grade::{Grader, InputTest, Report};
use console::input::read_bytes;
use console::note;
use console::text::shown;
use launcher::download::Download;
use launcher::{Launch, NotRun, is_data_name, is_hidden};
use puzzle_core::{Error, printable};

use super::args::GradeArgs;
use crate::reports::grade::Student;

/// The students, and where their work is.
pub(super) struct Roster {
    pub(super) students: Vec<Student>,
    /// The puzzle inputs that were named among a class's paths. Its programs may look for them there.
    pub(super) shared_inputs: Vec<PathBuf>,
    /// The students' paths that pass through a symbolic link. These are not graded, since a student
    /// may have made the link.
    linked: Vec<PathBuf>,
    /// The download that `--class` names. It has the work of `students`, in the same order.
    download: Option<Download>,
    /// Each grading holds this for reading. One that has to run alone takes it for writing.
    machine: RwLock<()>,
}

impl Roster {
    /// `input_test` tells a puzzle input from a program, so that an input is not taken for a student.
    pub(super) fn new(args: &GradeArgs, input_test: &InputTest) -> Result<Self, Error> {
        let paths = [&args.paths[..], &args.folders].concat();
        match &args.class {
            Some(download) => Self::of_download(download, input_test),
            // The programs are other people's, so their paths are checked.
            None if args.are_strangers() => Self::of_class(paths, input_test),
            None if paths.is_empty() => Ok(Self::of_paths(vec![".".into()])),
            None => Ok(Self::of_paths(paths)),
        }
    }

    fn of_paths(paths: Vec<PathBuf>) -> Self {
        let students = paths.into_iter().map(Student::of_path).collect();
        Self {
            students,
            shared_inputs: Vec::new(),
            linked: Vec::new(),
            download: None,
            machine: RwLock::default(),
        }
    }

    /// Makes a student of each path, except for hidden files and puzzle inputs, which a shell's `*`
    /// may have matched too.
    fn of_class(mut paths: Vec<PathBuf>, input_test: &InputTest) -> Result<Self, Error> {
        paths.retain(|path| !is_hidden(path));
        let is_input = |path: &mut PathBuf| {
            path.is_file()
                && is_data_name(path)
                && read_bytes(path).is_ok_and(|file| input_test.is_input(&file))
        };
        let shared_inputs: Vec<PathBuf> = paths.extract_if(.., is_input).collect();
        for path in &shared_inputs {
            note_skipped_input(&shown(path));
        }
        if paths.is_empty() {
            return Err("there is no submission among these paths".into());
        }
        let roster = Self::of_paths(paths.clone());
        let teachers_folder = shared_folder(&roster.students);
        let linked =
            paths.into_iter().filter(|path| has_link_below(teachers_folder, path)).collect();
        Ok(Self { shared_inputs, linked, ..roster })
    }

    fn of_download(path: &Path, input_test: &InputTest) -> Result<Self, Error> {
        let download = Download::open(path, &|file| input_test.is_input(file))
            .map_err(|fault| format!("{} {fault}", shown(path)))?;
        let mut students = Vec::new();
        for student in &download.students {
            students.push(Student {
                path: student.entry.clone().into(),
                name: student.name.clone(),
                id: student.id.clone(),
                is_late: student.is_late,
            });
        }
        let noun = if students.len() == 1 { "student" } else { "students" };
        let layout = match download.site {
            Some(site) => format!("by the names that {site} gives"),
            None => "one for each file or folder, since the names are no course site's".into(),
        };
        note(format!("found {} {noun}, {layout}", students.len()));
        for name in &download.hidden {
            note(format!("{} is hidden, so it is not taken for a student", printable(name)));
        }
        for name in download.input_names() {
            note_skipped_input(&printable(name));
        }
        Ok(Self { students, download: Some(download), ..Self::of_paths(Vec::new()) })
    }

    /// Grades the student at this index. If the machine runs short of disk or memory, a classmate's
    /// program may be the cause, so the student is graded again with no other grading under way.
    pub(super) fn grade(
        &self,
        index: usize,
        grader: &Grader,
        launch: Launch,
        stop: &AtomicBool,
    ) -> Result<Report, NotRun> {
        let grade_once = || match &self.download {
            _ if stop.load(Ordering::Relaxed) => Err(NotRun::Interrupted),
            Some(download) => {
                // The student's files stay unpacked only until this is dropped.
                let gathered = download.gather(&download.students[index], launch, stop)?;
                grader.grade(&gathered.folder)
            }
            None if self.linked.contains(&self.students[index].path) => {
                Err(NotRun::NeedsPerson("its path has a link, and links are not followed".into()))
            }
            None => grader.grade(&self.students[index].path),
        };
        let beside_others = self.machine.read();
        let result = grade_once();
        drop(beside_others);
        let may_have_run_short = match &result {
            Ok(report) => report.method.may_lack_memory,
            Err(reason) => reason.may_be_shortage(),
        };
        let has_classmates = self.students.len() > 1;
        if !may_have_run_short || !has_classmates {
            return result;
        }
        let _alone = self.machine.write();
        grade_once()
    }
}

/// The innermost folder that holds all the students' paths, or an empty path if they share none.
pub(super) fn shared_folder(students: &[Student]) -> &Path {
    let is_above_all = |above: &&Path| students.iter().all(|each| each.path.starts_with(above));
    students[0].path.ancestors().skip(1).find(is_above_all).unwrap_or(Path::new(""))
}

/// Whether `path` passes through a symbolic link below the teacher's folder. Links in that
/// folder's own path are the teacher's, and so are allowed.
fn has_link_below(teachers_folder: &Path, path: &Path) -> bool {
    // Rebuilding a path drops a final slash, with which `is_symlink` would follow the link.
    let path = PathBuf::from_iter(path);
    path.ancestors().take_while(|&above| above != teachers_folder).any(Path::is_symlink)
}

fn note_skipped_input(name: &str) {
    note(format!("skipped {name}, which is an input and not a program"));
}
