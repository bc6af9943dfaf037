//! Smaller inputs to try in place of one on which a program fails.

/// Returns simpler versions of an input, the simplest first.
///
/// Each version must end its lines with `\n`, and be shorter or emptier than the original, so that
/// shrinking ends. A shrinker should avoid edge cases that a right solution need not handle.
pub type Shrinker = fn(&str) -> Vec<String>;

/// The most pieces that a list is cut into, so that a large input has few versions to try.
const MAX_PIECES: usize = 32;

/// Returns copies of `items` that each lack one piece: a half, then a quarter, and so on down to
/// one item or a 32nd of them all. No copy is empty. A [`Shrinker`] can build on this.
///
/// ```
/// let shorter = puzzle_core::without_pieces(&[1, 2, 3]);
/// assert_eq!(shorter, [vec![3], vec![1, 2], vec![2, 3], vec![1, 3]]);
/// ```
pub fn without_pieces<T: Clone>(items: &[T]) -> Vec<Vec<T>> {
    let mut pieces = Vec::new();
    for count in (1..=MAX_PIECES.ilog2()).map(|halvings| 1 << halvings) {
        let length = items.len().div_ceil(count).max(1);
        for start in (0..items.len()).step_by(length) {
            let piece = start..items.len().min(start + length);
            if piece.len() < items.len() && !pieces.contains(&piece) {
                pieces.push(piece);
            }
        }
    }
    pieces.into_iter().map(|piece| [&items[..piece.start], &items[piece.end..]].concat()).collect()
}

/// The [`Shrinker`] of a day that has none of its own.
pub(crate) fn drop_lines(input: &str) -> Vec<String> {
    let lines: Vec<&str> = input.split_inclusive('\n').collect();
    without_pieces(&lines).iter().map(|lines| lines.concat()).collect()
}
