//! The `render` command: rounds as files.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use puzzle_core::{Error, Options};

use crate::cli::Show;
use crate::draw::{picture, rle};
use crate::input::Subject;
use crate::output::console::{Status, shown};
use crate::output::progress::with_bar;

type Encoder = fn(&Subject, &Options, &mut dyn Write) -> Result<(), Error>;

pub(crate) fn render(show: &Show, output: &Path) -> Result<Status, Error> {
    let encode: Encoder = match output.extension().map(|ending| ending.to_ascii_lowercase()) {
        Some(ending) if ending == "png" => picture::png,
        Some(ending) if ending == "gif" => picture::gif,
        Some(ending) if ending == "rle" => rle::rle,
        _ => {
            return Err(
                format!("{}: expected a name ending in .png, .gif or .rle", shown(output)).into()
            );
        }
    };
    // Write through a link, and not over it.
    let target = fs::canonicalize(output).unwrap_or(output.into());
    if show
        .choice
        .file
        .as_ref()
        .is_some_and(|input| fs::canonicalize(input).is_ok_and(|input| input == target))
    {
        return Err(format!("{} is the input, and would be overwritten", shown(output)).into());
    }
    let subject = Subject::load(show)?;
    let cannot_write = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => format!("cannot write {}: no such folder", shown(output)),
        cause => format!("cannot write {}: {cause}", shown(output)),
    };
    let folder = target.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));

    // The draft has no name, so even a killed run leaves nothing behind.
    let draft = tempfile::tempfile_in(folder).map_err(cannot_write)?;
    let mut writer = BufWriter::new(&draft);
    with_bar(show.choice.rounds, |options| encode(&subject, options, &mut writer))?;
    writer.flush().and_then(|()| replace(&target, folder, &draft)).map_err(cannot_write)?;
    Ok(Status::Success)
}

/// Gives `target` the draft's bytes, all at once or not at all.
fn replace(target: &Path, folder: &Path, mut draft: &File) -> io::Result<()> {
    // Made this way, it has the permissions of any new file.
    let mut finished = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.rewind()?;
    io::copy(&mut draft, &mut finished)?;
    finished.persist(target)?;
    Ok(())
}
