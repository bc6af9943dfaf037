//! Text to bit masks, the first step of a fast parser.

use fearless_simd::{dispatch, prelude::*, u8x64};

use crate::Level;

/// The blocks whose masks are made before any is visited. A branch that `visit` mispredicts then
/// finds the next masks ready.
const AHEAD: usize = 32;

/// Calls `visit` with `state` for every 64 bytes of `text`, and a mask for each of `symbols`.
///
/// Bit `i` of a mask is set if byte `i` of the block is that symbol. The last block is padded with
/// zero bytes. Mark `visit` `#[inline(always)]`, so that it is compiled with the vector
/// instructions and `count_ones` is fast in it.
///
/// ```
/// let masks = grid_core::scan(b"abba", *b"ab", Vec::new(), |masks, found| masks.push(found));
/// assert_eq!(masks, [[0b1001, 0b0110]]);
/// ```
#[inline]
pub fn scan<T, const N: usize>(
    text: &[u8],
    symbols: [u8; N],
    state: T,
    visit: impl Fn(&mut T, [u64; N]),
) -> T {
    dispatch!(Level::current().0, simd => scan_with(simd, text, symbols, state, visit))
}

#[inline(always)]
fn scan_with<S: Simd, T, const N: usize>(
    simd: S,
    text: &[u8],
    symbols: [u8; N],
    mut state: T,
    visit: impl Fn(&mut T, [u64; N]),
) -> T {
    let (blocks, rest) = text.as_chunks::<64>();
    let mut padded = [0; 64];
    padded[..rest.len()].copy_from_slice(rest);
    let mut ready = [[0; N]; AHEAD];
    for blocks in blocks.chunks(AHEAD).chain((!rest.is_empty()).then_some(&[padded][..])) {
        for (masks, block) in ready.iter_mut().zip(blocks) {
            let bytes = u8x64::from_slice(simd, block);
            for (mask, symbol) in masks.iter_mut().zip(symbols) {
                *mask = bytes.simd_eq(symbol).to_bitmask();
            }
        }
        for &masks in &ready[..blocks.len()] {
            visit(&mut state, masks);
        }
    }
    state
}

#[cfg(test)]
mod tests {
    use super::{AHEAD, scan};
    use crate::Level;

    #[test]
    fn every_byte_is_found_wherever_the_text_ends() {
        for length in [0, 1, 63, 64, 65, 64 * AHEAD - 1, 64 * AHEAD, 128 * AHEAD + 1] {
            let text: Vec<u8> = (0..length).map(|at| b"abc"[at * at / 7 % 3]).collect();
            let mask = |block: &[u8], symbol| {
                block.iter().rfold(0, |mask, &byte| mask << 1 | u64::from(byte == symbol))
            };
            let expected: Vec<_> =
                text.chunks(64).map(|block| [mask(block, b'a'), mask(block, b'b')]).collect();
            for level in Level::available() {
                let found = level.scope(|| scan(&text, *b"ab", Vec::new(), Vec::push));
                assert_eq!(found, expected, "{length} bytes at {}", level.name());
            }
        }
    }
}
