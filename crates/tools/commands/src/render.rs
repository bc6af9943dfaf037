//! The `render` command: writes an input's rounds to a picture, an animation, or a pattern for the
//! Golly simulator. The ending of the output's name picks the format.

use std::fs;
use std::path::Path;

use console::Status;
use console::args::RoundsArgs;
use console::input::Source;
use console::progress::with_bar;
use console::text::shown;
use draw::scene::Scene;
use draw::{picture, rle};
use puzzle_core::Error;

use crate::file;

pub(crate) fn render(args: &RoundsArgs, output: &Path) -> Result<Status, Error> {
    let encode = match output.extension().map(|ending| ending.to_ascii_lowercase()) {
        Some(ending) if ending == "png" => picture::png,
        Some(ending) if ending == "gif" => picture::gif,
        Some(ending) if ending == "rle" => rle::rle,
        _ => {
            let wanted = "expected a name ending in .png, .gif or .rle";
            return Err(format!("{}: {wanted}", shown(output)).into());
        }
    };
    let (style, part) = args.style_and_part()?;
    let source = Source::choose(args.day, &args.options.input);
    if let Source::File(input) = &source
        && is_same_file(input, output)
    {
        return Err(format!("{} is the input, and would be overwritten", shown(output)).into());
    }
    file::write(output, |out| {
        let scene = Scene { puzzle: &source.load(args.day)?.puzzle, style, part };
        with_bar(args.options.rounds, |options| encode(&scene, options, out))
    })?;
    Ok(Status::Success)
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    fs::canonicalize(one).is_ok_and(|one| fs::canonicalize(other).is_ok_and(|other| one == other))
}
