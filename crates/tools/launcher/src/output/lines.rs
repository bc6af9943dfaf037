//! Decodes a program's output into lines of plain text.

use std::io::{self, Read};

use anstream::adapter::strip_str;
use encoding_rs_io::DecodeReaderBytes;

/// The lines that have arrived together.
pub struct Batch {
    /// The lines, without colours and line ends.
    pub lines: Vec<String>,
    /// Their length as they were printed.
    pub bytes: usize,
}

/// Returns finished output without its colours, and with `\n` after each line. In each pair of
/// `replacements`, in their order, the first text is replaced by the second.
pub fn decode(mut output: &[u8], replacements: &[(String, String)]) -> String {
    let batches = batches(&mut output, usize::MAX).map_while(Result::ok);
    let mut text: String = batches.flat_map(|batch| batch.lines).map(|line| line + "\n").collect();
    for (old, new) in replacements {
        text = text.replace(old, new);
    }
    text
}

/// Returns a stream's lines as they arrive. A line of more than `longest` bytes is split.
pub fn batches(
    stream: &mut dyn Read,
    longest: usize,
) -> Box<dyn Iterator<Item = io::Result<Batch>> + '_> {
    let (mut decoder, mut buffer, mut pending) =
        (DecodeReaderBytes::new(stream), vec![0; 1 << 16], Vec::new());
    Box::new(std::iter::from_fn(move || {
        let arrived = match decoder.read(&mut buffer) {
            Ok(length) => &buffer[..length],
            Err(error) => return Some(Err(error)),
        };
        pending.extend(arrived);
        // This many bytes are passed on: all up to the last line end, or an unfinished line too if
        // the stream has ended or the line is too long.
        let ready = match arrived.iter().rposition(|&byte| byte == b'\n') {
            Some(end) => pending.len() - arrived.len() + end + 1,
            None if pending.is_empty() => return None,
            None if arrived.is_empty() || pending.len() > longest => pending.len(),
            None => 0,
        };
        let text = String::from_utf8_lossy(&pending[..ready]).into_owned();
        pending.drain(..ready);
        let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
        let plain = lines.map(|line| strip_str(line.trim_start_matches('\u{feff}')).to_string());
        Some(Ok(Batch { lines: plain.collect(), bytes: ready }))
    }))
}
