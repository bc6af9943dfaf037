//! Decodes a program's output into lines of plain text, so that whatever looks for answers or rounds in
//! it meets no colours, byte-order marks or carriage returns.
//!
//! [`batches`] reads a program that is still running, and [`decode`] the output of one that has ended.

use std::io::{self, Read};

use anstream::adapter::strip_str;
use encoding_rs_io::DecodeReaderBytes;

const READ_BYTES: usize = 1 << 16;
const BYTE_ORDER_MARK: char = '\u{feff}';

/// The lines that have arrived together.
pub struct Batch {
    /// The lines, without colours and line ends.
    pub lines: Vec<String>,
    /// Their length with colours and line ends.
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

/// Returns a stream's lines as they arrive. An unfinished line is held back until it ends, or until
/// it has more than `longest` bytes, so a batch may be empty.
pub fn batches(
    stream: &mut dyn Read,
    longest: usize,
) -> Box<dyn Iterator<Item = io::Result<Batch>> + '_> {
    // This turns UTF-16 into UTF-8, if the stream starts with a byte-order mark.
    let mut decoder = DecodeReaderBytes::new(stream);
    let mut buffer = vec![0; READ_BYTES];
    let mut pending = Vec::new();
    Box::new(std::iter::from_fn(move || {
        let arrived = match decoder.read(&mut buffer) {
            Ok(length) => &buffer[..length],
            Err(error) => return Some(Err(error)),
        };
        let has_ended = arrived.is_empty();
        if has_ended && pending.is_empty() {
            return None;
        }
        let held_back = pending.len();
        pending.extend(arrived);
        let ready_bytes = match arrived.iter().rposition(|&byte| byte == b'\n') {
            Some(last_line_end) => held_back + last_line_end + 1,
            None if has_ended || pending.len() > longest => pending.len(),
            None => 0,
        };
        let lines = plain_lines(&pending[..ready_bytes]);
        pending.drain(..ready_bytes);
        Some(Ok(Batch { lines, bytes: ready_bytes }))
    }))
}

/// Splits the bytes into lines without colours. A lone `\r` ends a line too.
fn plain_lines(bytes: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(bytes);
    let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    lines.map(|line| strip_str(line.trim_start_matches(BYTE_ORDER_MARK)).to_string()).collect()
}
