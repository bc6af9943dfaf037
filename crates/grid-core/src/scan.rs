//! Text to bit masks, the first step of a fast parser.

use fearless_simd::{dispatch, prelude::*, u8x64};

use crate::Level;

/// Calls `visit` for every 64 bytes of `text`, with a mask for each of `symbols`.
///
/// Bit `i` of a mask is set if byte `i` of the block is that symbol. The last block is padded with
/// zero bytes. `visit` is compiled with the vector instructions, so `count_ones` is fast in it.
///
/// ```
/// let mut masks = Vec::new();
/// grid_core::scan(b"abba", *b"ab", |found| masks.push(found));
/// assert_eq!(masks, [[0b1001, 0b0110]]);
/// ```
#[inline]
pub fn scan<const N: usize>(text: &[u8], symbols: [u8; N], visit: impl FnMut([u64; N])) {
    dispatch!(Level::current().0, simd => scan_with(simd, text, symbols, visit));
}

#[inline(always)]
fn scan_with<S: Simd, const N: usize>(
    simd: S,
    text: &[u8],
    symbols: [u8; N],
    mut visit: impl FnMut([u64; N]),
) {
    let (blocks, rest) = text.as_chunks::<64>();
    let mut padded = [0; 64];
    padded[..rest.len()].copy_from_slice(rest);
    for index in 0..text.len().div_ceil(64) {
        let bytes = u8x64::from_slice(simd, blocks.get(index).unwrap_or(&padded));
        let mut masks = [0; N];
        for (mask, symbol) in masks.iter_mut().zip(symbols) {
            *mask = bytes.simd_eq(symbol).to_bitmask();
        }
        visit(masks);
    }
}
