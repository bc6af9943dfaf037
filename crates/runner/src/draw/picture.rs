//! PNG and GIF.

use std::io::Write;

use puzzle_core::{Error, Frame, Options};

use super::canvas::Canvas;
use crate::draw::extent::Extent;
use crate::input::Subject;

/// A longer run is shown in larger strides.
const MAX_STRIDES: u64 = 250;
/// In hundredths of a second.
const FRAME_DELAY: u16 = 10;
const LAST_FRAME_DELAY: u16 = 300;

pub(crate) fn png(subject: &Subject, options: &Options, out: &mut dyn Write) -> Result<(), Error> {
    let frame = subject.puzzle.last_frame(subject.part, options)?;
    let extent = Extent::of(&*frame, subject.style.shape);
    let canvas = Canvas::new(subject.style, extent.unwrap_or(Extent::ORIGIN));
    let mut encoder = png::Encoder::new(out, canvas.width.into(), canvas.height.into());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(canvas.palette());
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&canvas.paint(&*frame))?;
    Ok(writer.finish()?)
}

pub(crate) fn gif(subject: &Subject, options: &Options, out: &mut dyn Write) -> Result<(), Error> {
    let Subject { puzzle, style, part } = subject;
    let last = puzzle.frames(*part, options)?.last().map_or(0, |frame| frame.round());
    // Even rounds alone do not flash (WCAG 2.3.1).
    let stride =
        last.div_ceil(MAX_STRIDES).max(1).next_multiple_of(if style.blinks { 2 } else { 1 });
    let is_shown =
        |frame: &dyn Frame| frame.round().is_multiple_of(stride) || frame.round() == last;
    let frames =
        || puzzle.frames(*part, options).map(|frames| frames.filter(|frame| is_shown(&**frame)));

    // Running again is cheaper than keeping the frames until the canvas is known.
    let extent =
        frames()?.filter_map(|frame| Extent::of(&*frame, style.shape)).reduce(Extent::union);
    let canvas = Canvas::new(style, extent.unwrap_or(Extent::ORIGIN));
    let mut encoder = gif::Encoder::new(out, canvas.width, canvas.height, &canvas.palette())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut before = Vec::new();
    for frame in frames()? {
        let pixels = canvas.paint(&*frame);
        let mut image = changed_part(&pixels, &before, canvas.width.into());
        before = pixels;
        image.delay = if frame.round() == last { LAST_FRAME_DELAY } else { FRAME_DELAY };
        encoder.write_frame(&image)?;
    }
    encoder.into_inner()?;
    Ok(())
}

/// The smallest rectangle that turns `before` into `pixels`. Compressing is most of a GIF's time.
fn changed_part(pixels: &[u8], before: &[u8], width: usize) -> gif::Frame<'static> {
    let ends = pixels.chunks(width).enumerate().flat_map(|(y, row)| {
        let old = before.get(y * width..(y + 1) * width).unwrap_or_default();
        let differs = |&x: &usize| old.get(x) != Some(&row[x]);
        let mut columns = if old == row { 0..0 } else { 0..width };
        [columns.find(differs), columns.rfind(differs)]
            .into_iter()
            .flatten()
            .map(move |x| (x as i64, y as i64))
    });
    let part = Extent::around(ends).unwrap_or(Extent::ORIGIN);
    let rows = pixels.chunks(width).skip(part.top as usize).take(part.rows() as usize);
    let buffer =
        rows.map(|row| &row[part.left as usize..=part.right as usize]).collect::<Vec<_>>().concat();
    let image =
        gif::Frame::from_indexed_pixels(part.columns() as u16, part.rows() as u16, buffer, None);
    gif::Frame { left: part.left as u16, top: part.top as u16, ..image }
}
