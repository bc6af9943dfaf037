//! Drops the middle of long output, so that a program that prints for ever takes little memory.

/// This much of the start of a stream is kept whole.
pub const KEPT_START: usize = 1 << 20;
/// At least this much of its end is kept whole.
const KEPT_END: usize = 1 << 18;
/// Between the start and the end, this many lines with a digit are kept, and as many that contain
/// `part`.
const KEPT_LINES: usize = 100;
const KEPT_LINE_BYTES: usize = 1000;

/// Adds `arrived` to `kept`. Once `kept` is long, its middle is cut down to the latest lines that may
/// be answers.
pub fn append(kept: &mut Vec<u8>, arrived: &[u8]) {
    kept.extend(arrived);
    if kept.len() < KEPT_START + 4 * KEPT_END {
        return;
    }
    let end = kept.split_off(kept.len() - KEPT_END);
    let middle = kept.split_off(KEPT_START);
    let (mut lines, mut numbered, mut labelled) = (Vec::new(), 0, 0);
    for line in middle.rsplit(|&byte| byte == b'\n') {
        let has_digit = numbered < KEPT_LINES && line.iter().any(u8::is_ascii_digit);
        let names_part =
            labelled < KEPT_LINES && line.windows(4).any(|word| word.eq_ignore_ascii_case(b"part"));
        numbered += usize::from(has_digit);
        labelled += usize::from(names_part);
        // The middle's last line continues in `end`, so it is always kept.
        if has_digit || names_part || lines.is_empty() {
            lines.push(&line[..line.len().min(KEPT_LINE_BYTES)]);
        }
    }
    kept.extend(lines.iter().rev().flat_map(|line| b"\n".iter().chain(*line)));
    kept.extend(end);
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
