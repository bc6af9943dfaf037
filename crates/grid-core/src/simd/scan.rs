//! Turns text into bit masks, which is the first step of a fast parser. [`scan`] has an example.

use fearless_simd::{dispatch, prelude::*, u8x64};

use crate::Level;

/// The number of blocks whose masks are made before any is visited. After a mispredicted branch in
/// `visit`, the next masks are then ready.
const BATCH: usize = 32;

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
    let mut ready = [[0; N]; BATCH];
    // The bytes after the last whole block, if there are any, are a batch of their own.
    for batch in blocks.chunks(BATCH).chain((!rest.is_empty()).then_some(&[padded][..])) {
        for (masks, block) in ready.iter_mut().zip(batch) {
            let bytes = u8x64::from_slice(simd, block);
            for (mask, symbol) in masks.iter_mut().zip(symbols) {
                *mask = bytes.simd_eq(symbol).to_bitmask();
            }
        }
        for &masks in &ready[..batch.len()] {
            visit(&mut state, masks);
        }
    }
    state
}
