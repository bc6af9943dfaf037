//! A slice of words that starts on a cache line, because a vector that spans two lines costs double.
//!
//! A `Vec<u64>` may start anywhere, so a few more words are allocated, and some of them skipped.
//!
//! ```text
//! address   48   56   64   72 ...
//!           skipped   the slice
//! ```

use std::ops::{Deref, DerefMut};

const LINE_BYTES: usize = 64;
const LINE_WORDS: usize = LINE_BYTES / size_of::<u64>();

#[derive(Debug)]
pub(super) struct AlignedWords {
    words: Vec<u64>,
    skipped: usize,
}

impl AlignedWords {
    pub(super) fn zeros(len: usize) -> Self {
        let mut words = vec![0; len + LINE_WORDS];
        let skipped = words.as_ptr().align_offset(LINE_BYTES).min(LINE_WORDS);
        words.truncate(skipped + len);
        Self { words, skipped }
    }
}

/// A copy has another address, so it is aligned afresh.
impl Clone for AlignedWords {
    fn clone(&self) -> Self {
        let mut copy = Self::zeros(self.len());
        copy.copy_from_slice(self);
        copy
    }
}

impl Deref for AlignedWords {
    type Target = [u64];

    #[inline(always)]
    fn deref(&self) -> &[u64] {
        &self.words[self.skipped..]
    }
}

impl DerefMut for AlignedWords {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.words[self.skipped..]
    }
}
