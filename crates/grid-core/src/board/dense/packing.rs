//! Copies cells from a [`BitGrid`] into the layout of `bands.rs`, and back.
//!
//! That layout deals a row's columns out to its words in turn, as cards are dealt. Dealing bit by
//! bit would be slow, so the row is cut into *pieces* of half a word, and those are dealt out. That
//! is done again within each half, and so on down to single bits. Here is a row of twelve columns,
//! in three words of four bits:
//!
//! ```text
//! in order                 abcd  efgh  ijkl
//! pairs dealt              abgh  cdij  efkl
//! single bits dealt        adgj  behk  cfil
//! ```
//!
//! A grid is stored as vertical *strips* that are half a word wide, so copying them is the first step.
//! The other steps work on a temporary *list* of the words: word 0 of every row from north to south,
//! then word 1, and so on. Last, the list is copied to the layout's *bands*: runs of rows that each
//! have one lane of a vector.

use std::iter::zip;

use fearless_simd::prelude::*;

use super::bands::{Shape, load_word, store_word};
use crate::BitGrid;
use crate::simd::{Vectors, vectorise};

/// For each step after the first, the width of a piece in bits, and a mask of every other piece.
const STEPS: [(u32, u64); 5] = [
    (16, 0x0000_ffff_0000_ffff),
    (8, 0x00ff_00ff_00ff_00ff),
    (4, 0x0f0f_0f0f_0f0f_0f0f),
    (2, 0x3333_3333_3333_3333),
    (1, 0x5555_5555_5555_5555),
];

/// Where a step takes pieces from: the even-numbered (`parity` 0) or odd-numbered (`parity` 1) pieces
/// of one word of the row.
#[derive(Clone, Copy)]
struct Source {
    word: usize,
    parity: usize,
}

/// Writes `cells` to `packed`, which is empty so far.
pub(super) fn pack(shape: Shape, cells: &BitGrid, packed: &mut [u64]) {
    if cells.is_empty() {
        return;
    }
    let mut words = vec![0; shape.words()];
    for strip in 0..cells.strips.len() {
        let (start, half) = strip_in_list(shape, strip);
        let rows = zip(&mut words[start..], cells.strips.rows(cells.strips.whole(strip)));
        rows.for_each(|(word, &cells)| *word |= u64::from(cells) << (32 * half));
    }
    let words = deal(shape, words);
    for (band, first) in zip(words.chunks_exact(shape.rows), band_starts(shape)) {
        for (row, &word) in band.iter().enumerate() {
            packed[first + row * shape.row_stride] = word;
        }
    }
}

/// Undoes [`pack`].
pub(super) fn unpack(shape: Shape, packed: &[u64]) -> BitGrid {
    let mut words = Vec::with_capacity(shape.words());
    for first in band_starts(shape) {
        words.extend((0..shape.rows).map(|row| packed[first + row * shape.row_stride]));
    }
    let (words, mut cells) = (gather(shape, words), BitGrid::new(shape.area));
    for strip in 0..cells.strips.len() {
        let (start, half) = strip_in_list(shape, strip);
        let rows = zip(cells.strips.rows_mut(cells.strips.whole(strip)), &words[start..]);
        rows.for_each(|(cells, word)| *cells = (word >> (32 * half)) as u32);
    }
    cells
}

/// Returns where a strip starts in the list, and which half of each word it has.
fn strip_in_list(shape: Shape, strip: usize) -> (usize, usize) {
    (strip % shape.row_words * shape.lanes * shape.rows, strip / shape.row_words)
}

/// Returns the layout's index of each word in the first row of each band, in the list's order.
fn band_starts(shape: Shape) -> impl Iterator<Item = usize> {
    let of_word = move |word| (0..shape.lanes).map(move |lane| shape.index(lane, 0, word));
    (0..shape.row_words).flat_map(of_word)
}

/// Runs every step after the first on the list of words. The sources are numbered along the row, two to
/// a word, and dealt out in turn: of three words, word 0 gets sources 0 and 3.
fn deal(shape: Shape, words: Vec<u64>) -> Vec<u64> {
    let source = |number| Source { word: number / 2, parity: number % 2 };
    let sources = (0..shape.row_words).map(|word| [word, word + shape.row_words].map(source));
    shuffle(shape, words, STEPS, &Vec::from_iter(sources))
}

/// Undoes [`deal`].
fn gather(shape: Shape, words: Vec<u64>) -> Vec<u64> {
    let source =
        |number| Source { word: number % shape.row_words, parity: number / shape.row_words };
    let sources = (0..shape.row_words).map(|word| [2 * word, 2 * word + 1].map(source));
    let mut steps = STEPS;
    steps.reverse();
    shuffle(shape, words, steps, &Vec::from_iter(sources))
}

/// In each of `steps`, makes every word of a row anew from its two `sources`.
fn shuffle(
    shape: Shape,
    mut words: Vec<u64>,
    steps: [(u32, u64); 5],
    sources: &[[Source; 2]],
) -> Vec<u64> {
    let (rows, mut shuffled) = (shape.lanes * shape.rows, vec![0; words.len()]);
    for step in steps {
        vectorise!(shape.level, simd => {
            for (word, &sources) in sources.iter().enumerate() {
                join_pieces(simd, step, &words, sources, &mut shuffled[word * rows..][..rows]);
            }
        });
        std::mem::swap(&mut words, &mut shuffled);
    }
    words
}

/// Makes one word of every row, in `joined`, by taking pieces from the two sources in turn.
#[inline(always)]
fn join_pieces<S: Vectors>(
    simd: S,
    (bits, mask): (u32, u64),
    words: &[u64],
    [first, second]: [Source; 2],
    joined: &mut [u64],
) {
    let rows = joined.len();
    let (low, high) = (&words[first.word * rows..][..rows], &words[second.word * rows..][..rows]);
    for at in 0..rows / S::U64::LEN {
        let low = load_word(simd, low, at) >> (first.parity as u32 * bits) & mask;
        let high = load_word(simd, high, at) >> (second.parity as u32 * bits) & mask;
        store_word(simd, joined, at, low | high << bits);
    }
}
