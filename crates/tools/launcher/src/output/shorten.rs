//! Drops the middle of long output, so that a program that prints for ever takes little memory.
//!
//! Whatever captures a program's output passes each piece to [`append`]. Answers are usually at the
//! start or the end, but may be in the middle, so some lines that look like answers are kept there.

/// This many bytes at the start of a stream are kept whole.
pub const KEPT_START: usize = 1 << 20;
/// At least this many bytes at its end are kept whole.
const KEPT_END: usize = 1 << 18;
/// Output is shortened when it has this many bytes. The room to spare keeps that from happening often.
const SHORTEN_AT: usize = KEPT_START + 4 * KEPT_END;
/// From the middle, this many lines with a digit are kept, and as many that contain `part`, as the
/// label `Part one` does.
const KEPT_LINES: usize = 100;
/// Each line from the middle is cut to this length.
const KEPT_LINE_BYTES: usize = 1000;

/// Adds `arrived` to `kept`. Once `kept` is long, its middle is cut down to the latest lines that may
/// be answers.
pub fn append(kept: &mut Vec<u8>, arrived: &[u8]) {
    kept.extend(arrived);
    if kept.len() < SHORTEN_AT {
        return;
    }
    let end = kept.split_off(kept.len() - KEPT_END);
    let middle = kept.split_off(KEPT_START);
    for line in lines_to_keep(&middle) {
        kept.push(b'\n');
        kept.extend(line);
    }
    kept.extend(end);
}

/// The latest lines that may be answers, in their order.
fn lines_to_keep(middle: &[u8]) -> Vec<&[u8]> {
    let (mut lines, mut kept_for_digit, mut kept_for_part) = (Vec::new(), 0, 0);
    for (from_end, line) in middle.rsplit(|&byte| byte == b'\n').enumerate() {
        let keep_for_digit = kept_for_digit < KEPT_LINES && line.iter().any(u8::is_ascii_digit);
        let keep_for_part = kept_for_part < KEPT_LINES && contains_part(line);
        kept_for_digit += usize::from(keep_for_digit);
        kept_for_part += usize::from(keep_for_part);
        // The middle's last line continues in the end of the output, so it is always kept.
        if keep_for_digit || keep_for_part || from_end == 0 {
            lines.push(&line[..line.len().min(KEPT_LINE_BYTES)]);
        }
    }
    lines.reverse();
    lines
}

fn contains_part(line: &[u8]) -> bool {
    line.windows(b"part".len()).any(|letters| letters.eq_ignore_ascii_case(b"part"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_output_keeps_its_start_its_end_and_the_lines_that_may_be_answers() {
        let noise = "no number here\n".repeat(150_000);
        let output = format!("first\n{noise}PaRt one\n{noise}\nseats: 37\n{noise}last");
        let mut kept = Vec::new();
        for arrived in output.as_bytes().chunks(1 << 16) {
            append(&mut kept, arrived);
        }
        assert!(kept.len() < KEPT_START + 4 * KEPT_END);
        let kept = String::from_utf8(kept).unwrap();
        let is_noise = |line: &&str| "no number here".contains(line);
        let others: Vec<&str> = kept.lines().filter(|line| !is_noise(line)).collect();
        assert_eq!(others, ["first", "PaRt one", "seats: 37", "last"]);
    }
}
