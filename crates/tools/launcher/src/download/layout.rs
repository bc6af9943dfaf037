//! Tells whose each entry of a course site's download is. An entry is a file or folder at the top of
//! the download, and each site has its own way of naming them, which is its [`Layout`].
//!
//! On Canvas, for example, `leeann_1001_5001_Main.java` is the file `Main.java` of the student
//! `leeann`, whose user ID is 1001; 5001 is the file's ID. [`Layout::of`] recognises the site, and its
//! `read` then turns each name into a [`Label`].

/// A number with this many digits is more likely one of Canvas's IDs than a part of a group's name.
const LONG_ID_DIGITS: usize = 3;
const DECIMAL: u32 = 10;
const HEXADECIMAL: u32 = 16;

/// One site's way of naming entries.
pub(super) struct Layout {
    pub(super) site: &'static str,
    /// Takes an entry's name apart, if it is one of this site's.
    pub(super) read: fn(&str) -> Option<Label>,
    /// Whether [`Label::owner`] has the assignment's title in it, as `Title_USER_attempt`. The caller
    /// then cuts the user name out.
    pub(super) has_title: bool,
    /// The names of the site's own files, which are about the class as a whole.
    pub(super) metadata: &'static [&'static str],
}

/// Canvas comes last, because its pattern also fits some names of the others.
static LAYOUTS: [Layout; 4] = [
    Layout { site: "Moodle", read: moodle, has_title: false, metadata: &[] },
    Layout { site: "Blackboard", read: blackboard, has_title: true, metadata: &[] },
    Layout {
        site: "Gradescope",
        read: gradescope,
        has_title: false,
        metadata: &["submission_metadata.yml", "submission_metadata.csv"],
    },
    Layout { site: "Canvas", read: canvas, has_title: false, metadata: &[] },
];

impl Layout {
    /// The first layout that fits at least half of the names, and at least one.
    pub(super) fn of<'a>(names: impl Iterator<Item = &'a str> + Clone) -> Option<&'static Self> {
        let needed = names.clone().count().div_ceil(2).max(1);
        LAYOUTS.iter().find(|layout| {
            names.clone().filter(|name| (layout.read)(name).is_some()).count() >= needed
        })
    }

    /// Whether any site could have given an entry this name.
    pub(super) fn any_fits(name: &str) -> bool {
        LAYOUTS.iter().any(|layout| (layout.read)(name).is_some())
    }
}

/// What the name of an entry says.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Label {
    pub(super) owner: String,
    /// The site's ID for the owner.
    pub(super) id: Option<String>,
    pub(super) is_late: Option<bool>,
    /// When it was handed in, as text that sorts by time. It is empty if the site keeps one attempt.
    pub(super) attempt: String,
    pub(super) role: Role,
}

/// What an entry is to its owner.
#[derive(Debug, Default, PartialEq)]
pub(super) enum Role {
    /// The folder with their files.
    #[default]
    Folder,
    /// One file, with the name that they gave it.
    File(String),
    /// One file, to whose name the site may have added a number. `plain` is the name without it.
    Numbered { name: String, plain: String },
    /// Something that the site wrote, with a description such as `online text`.
    Note(&'static str),
}

/// Reads `NAME_[LATE_]USERID_FILEID_file`, or `…_USERID_text.html` or `…_USERID_link.html`.
/// Under anonymous marking they start with `[LATE_]anon_ID`.
fn canvas(entry: &str) -> Option<Label> {
    // Canvas removes dots from students' names, so a leading dot marks some other file, such as an
    // editor's `.ann_1_2_a.py.swp`.
    if entry.starts_with('.') {
        return None;
    }
    let words: Vec<&str> = entry.split('_').collect();
    // A student's name may have underscores, so each word in turn is tried as the user's ID.
    let positions = (1..words.len()).filter(|&position| canvas_label(&words, position).is_some());
    // In `team_1_1007_5007_a.py`, the group's number could be an ID too. Only length tells them apart,
    // so the first position with two long IDs wins, and otherwise the first of all.
    let has_long_ids = |&position: &usize| {
        let (user_id, file_id) = (words[position], words[position + 1]);
        user_id.len() >= LONG_ID_DIGITS && file_id.len() >= LONG_ID_DIGITS
    };
    let position = positions.clone().find(has_long_ids).or_else(|| positions.min())?;
    canvas_label(&words, position)
}

/// What the words say if the user's ID is at this position.
fn canvas_label(words: &[&str], position: usize) -> Option<Label> {
    let (before, id) = (&words[..position], words[position]);
    let role = canvas_role(&words[position + 1..])?;
    let (owner, is_late) = match before {
        ["anon"] => (format!("anon_{id}"), false),
        ["LATE", "anon"] => (format!("anon_{id}"), true),
        _ if !is_number(id) => return None,
        [name @ .., "LATE"] => (name.join("_"), true),
        name => (name.join("_"), false),
    };
    Some(Label { owner, id: Some(id.into()), is_late: Some(is_late), role, ..Label::default() })
}

/// What the words after the user's ID say.
fn canvas_role(words: &[&str]) -> Option<Role> {
    match words {
        ["text.html"] => Some(Role::Note("online text")),
        ["link.html"] => Some(Role::Note("a link")),
        [file_id, name @ ..] if is_number(file_id) && !name.is_empty() => {
            let name = name.join("_");
            Some(match without_copy_number(&name) {
                Some(plain) => Role::Numbered { name, plain },
                None => Role::File(name),
            })
        }
        _ => None,
    }
}

/// The name without the suffix that Canvas adds to a file that is handed in again, if it has one.
/// Canvas makes `Main-1.java` and so on up to 7, and after that adds a UUID.
fn without_copy_number(name: &str) -> Option<String> {
    let (stem, ending) = name.split_at(name.find('.').unwrap_or(name.len()));
    let numbered =
        stem.rsplit_once('-').filter(|(_, number)| matches!(number.as_bytes(), [b'1'..=b'7']));
    let plain = match numbered {
        Some((plain, _)) => plain,
        None => strip_pattern(stem, "-########-####-####-####-############", HEXADECIMAL)?,
    };
    (!plain.is_empty()).then(|| format!("{plain}{ending}"))
}

/// Reads `Full Name_ID_assignsubmission_file`, which is a folder unless `_` and a file's name
/// follow. Other kinds of submission have another word in place of `file`.
fn moodle(entry: &str) -> Option<Label> {
    let (student, rest) = entry.split_once("_assignsubmission_")?;
    // Moodle gives no ID to its group for the students who are in no group.
    let (owner, id) = match student.rsplit_once('_') {
        Some((owner, id)) if is_number(id) => (owner, Some(id.into())),
        _ => (student, None),
    };
    let (kind, file_name) = rest.split_once('_').unwrap_or((rest, ""));
    let role = match (kind, file_name) {
        ("onlinetext", _) => Role::Note("online text"),
        (_, "") => Role::Folder,
        (_, name) => Role::File(name.into()),
    };
    Some(Label { owner: owner.into(), id, role, ..Label::default() })
}

/// Reads `Title_USER_attempt_TIME_file`, or the receipt `Title_USER_attempt_TIME.txt`. The
/// word `attempt` is translated, so the time is what is looked for.
fn blackboard(entry: &str) -> Option<Label> {
    const TIME: &str = "####-##-##-##-##-##";
    // The first two underscores come before `USER` and `attempt`, so the time follows a later one.
    entry.match_indices('_').skip(2).find_map(|(underscore, _)| {
        let (time, rest) = entry[underscore + 1..].split_at_checked(TIME.len())?;
        // This only checks that it is a time.
        strip_pattern(time, TIME, DECIMAL)?;
        let role = match rest {
            ".txt" => Role::Note("a receipt"),
            _ => Role::File(rest.strip_prefix('_')?.into()),
        };
        Some(Label {
            owner: entry[..underscore].into(),
            attempt: time.into(),
            role,
            ..Label::default()
        })
    })
}

/// Reads the folder `submission_ID`.
fn gradescope(entry: &str) -> Option<Label> {
    let id = entry.strip_prefix("submission_").filter(|id| is_number(id))?;
    Some(Label { owner: entry.into(), id: Some(id.into()), ..Label::default() })
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// What is left of `text` if it ends in `pattern`, where `#` stands for a digit in this base.
fn strip_pattern<'a>(text: &'a str, pattern: &str, base: u32) -> Option<&'a str> {
    let (start, end) = text.split_at_checked(text.len().checked_sub(pattern.len())?)?;
    let fits = |(found, wanted): (char, char)| match wanted {
        '#' => found.is_digit(base),
        _ => found == wanted,
    };
    end.chars().zip(pattern.chars()).all(fits).then_some(start)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn canvas_names_may_have_underscores_and_digits() {
        for (entry, owner, id, is_late, file) in [
            ("leeann_1001_5001_Main.java", "leeann", "1001", false, "Main.java"),
            ("de_la_cruz2_LATE_7_8_day_11.py", "de_la_cruz2", "7", true, "day_11.py"),
            ("lee_7_8_2020_11_LATE_1_2_a.py", "lee", "7", false, "2020_11_LATE_1_2_a.py"),
            ("team_1_1007_5007_a.py", "team_1", "1007", false, "a.py"),
            ("team_1_2_1007_5007_a.py", "team_1_2", "1007", false, "a.py"),
            ("team_12_LATE_1007_5007_a.py", "team_12", "1007", true, "a.py"),
            ("team_1_1007_5007_2020_11_a.py", "team_1", "1007", false, "2020_11_a.py"),
            ("ann_1007_5007_20231234_a.py", "ann", "1007", false, "20231234_a.py"),
            ("anon_x7Kq2_8_day-11.py", "anon_x7Kq2", "x7Kq2", false, "day-11.py"),
            ("LATE_anon_12345_8_a.py", "anon_12345", "12345", true, "a.py"),
        ] {
            let (owner, id, role) = (owner.into(), Some(id.into()), Role::File(file.into()));
            let label = Label { owner, id, is_late: Some(is_late), role, ..Label::default() };
            assert_eq!(canvas(entry), Some(label));
        }
        for entry in ["Main.java", "ann_day_11.py", "ann_2020_11", "ann_11_seats.py", ".a_1_2_b"] {
            assert_eq!(canvas(entry), None);
        }
    }

    #[test]
    fn only_the_numbers_that_canvas_adds_are_removed() {
        for (name, plain) in [
            ("Main-1.java", Some("Main.java")),
            ("day-11-2.py", Some("day-11.py")),
            ("Main-0a1b2c3d-0a1b-4a1b-8a1b-0a1b2c3d4e5f.java", Some("Main.java")),
            ("solve-3", Some("solve")),
            ("day-24.py", None),
            ("-1.py", None),
        ] {
            assert_eq!(without_copy_number(name).as_deref(), plain);
        }
    }

    #[test]
    fn a_layout_has_to_fit_half_of_the_entries() {
        let site = |names: &[&str]| Layout::of(names.iter().copied()).map(|layout| layout.site);
        assert_eq!(site(&["ann_1_2_a.py", "notes.txt"]), Some("Canvas"));
        assert_eq!(site(&["aoc_2020_11_ann.py", "bob.py", "cy.py"]), None);
        assert_eq!(site(&["hw_1_2_ann_attempt_2020-12-11-10-00-00_a.py"]), Some("Blackboard"));
        assert_eq!(site(&[]), None);
    }
}
