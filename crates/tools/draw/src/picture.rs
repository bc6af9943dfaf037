//! Encodes rounds as PNG and GIF.

use std::io::Write;
use std::ops::Range;

use puzzle_core::{Error, Frame, Options, Progress};

use super::canvas::Canvas;
use super::extent::Extent;
use super::scene::Scene;

/// A run of up to this many rounds shows them all, slowly enough not to flash (WCAG 2.3.1).
const SHORT_RUN: u64 = 12;
/// The most steps in an animation. A longer run shows only every nth round, where n is its *stride*.
const MAX_STRIDES: u64 = 250;
/// The delays are in hundredths of a second.
const FRAME_DELAY: u16 = 10;
const SHORT_RUN_DELAY: u16 = 70;
const LAST_FRAME_DELAY: u16 = 300;

/// Draws the last round.
pub fn png(scene: &Scene, options: &Options, out: &mut dyn Write) -> Result<(), Error> {
    let frame = scene.last_frame(options)?;
    let extent = Extent::of(&*frame, scene.style.shape);
    let canvas = Canvas::new(scene.style, extent.unwrap_or(Extent::ORIGIN));
    let mut encoder = png::Encoder::new(out, canvas.width.into(), canvas.height.into());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(canvas.palette());
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&canvas.paint(&*frame))?;
    Ok(writer.finish()?)
}

/// Animates a run. It is computed three times, which is cheaper than keeping its frames: to find
/// its length, to size the canvas, and to draw it.
pub fn gif(scene: &Scene, options: &Options, out: &mut dyn Write) -> Result<(), Error> {
    let (style, has_edges) = (scene.style, scene.has_edges(options)?);
    let last =
        with_progress(options, 0..5, |options| scene.puzzle.last_round(scene.part, options))?;
    let (stride, delay) = match last.div_ceil(MAX_STRIDES) {
        _ if last <= SHORT_RUN => (1, SHORT_RUN_DELAY),
        // A picture that blinks every round does not flash if only its even rounds are shown.
        stride if style.blinks => (stride.next_multiple_of(2), FRAME_DELAY),
        stride => (stride, FRAME_DELAY),
    };
    let shown: Vec<u64> = (0..last).step_by(stride as usize).chain([last]).collect();

    // A grid with edges keeps its size, so its first round is enough to size the canvas.
    let (surveyed, percent_after_survey) =
        if has_edges { (&shown[..1], 5) } else { (&shown[..], 40) };
    let extent = with_progress(options, 5..percent_after_survey, |options| {
        let frames = frames_at(scene, options, surveyed)?;
        Ok(frames.filter_map(|frame| Extent::of(&*frame, style.shape)).reduce(Extent::union))
    })?;
    let canvas = Canvas::new(style, extent.unwrap_or(Extent::ORIGIN));

    let mut encoder = gif::Encoder::new(out, canvas.width, canvas.height, &canvas.palette())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    with_progress(options, percent_after_survey..100, |options| {
        let mut before = Vec::new();
        for frame in frames_at(scene, options, &shown)? {
            let pixels = canvas.paint(&*frame);
            let mut image = changed_part(&pixels, &before, canvas.width.into());
            before = pixels;
            image.delay = if frame.round() == last { LAST_FRAME_DELAY } else { delay };
            encoder.write_frame(&image)?;
        }
        Ok(())
    })?;
    encoder.into_inner()?;
    Ok(())
}

/// Runs `work` as one stage of a longer job: its progress is reported as this range of percentages.
fn with_progress<T>(
    options: &Options,
    percents: Range<u64>,
    work: impl FnOnce(&Options) -> Result<T, Error>,
) -> Result<T, Error> {
    let report = |Progress { done, total }| {
        let share = done as f64 / total as f64 * (percents.end - percents.start) as f64;
        (options.progress)(Progress { done: percents.start + share as u64, total: 100 });
    };
    let mut own = *options;
    own.progress = &report;
    work(&own)
}

/// The frames of `rounds`, which have to be in ascending order.
fn frames_at<'a>(
    scene: &Scene<'a>,
    options: &Options<'a>,
    rounds: &'a [u64],
) -> Result<impl Iterator<Item = Box<dyn Frame>> + use<'a>, Error> {
    let (mut frames, mut next) = (scene.frames(options)?, 0);
    Ok(rounds.iter().map_while(move |&round| {
        let skipped = round - next;
        next = round + 1;
        frames.nth(skipped as usize)
    }))
}

/// The smallest rectangle of `pixels` that covers every change from `before`. Only that is encoded,
/// since compressing takes most of a GIF's time.
fn changed_part(pixels: &[u8], before: &[u8], width: usize) -> gif::Frame<'static> {
    let mut outermost_changes = Vec::new();
    for (y, row) in pixels.chunks(width).enumerate() {
        // The first frame has nothing before it, so all of it counts as changed.
        let old = before.get(y * width..(y + 1) * width).unwrap_or_default();
        if old != row {
            let mut changed = (0..width).filter(|&x| old.get(x) != Some(&row[x]));
            let ends = [changed.next(), changed.next_back()];
            outermost_changes.extend(ends.into_iter().flatten().map(|x| (x as i64, y as i64)));
        }
    }
    let part = Extent::around(outermost_changes).unwrap_or(Extent::ORIGIN);
    let rows = pixels.chunks(width).skip(part.top as usize).take(part.rows() as usize);
    let buffer =
        rows.map(|row| &row[part.left as usize..=part.right as usize]).collect::<Vec<_>>().concat();
    let image =
        gif::Frame::from_indexed_pixels(part.columns() as u16, part.rows() as u16, buffer, None);
    gif::Frame { left: part.left as u16, top: part.top as u16, ..image }
}
