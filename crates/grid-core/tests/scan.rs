//! `scan` against a byte-by-byte search, on every instruction set.

use grid_core::{Level, scan};

#[test]
fn every_byte_is_found_wherever_the_text_ends() {
    // The lengths lie around the ends of a block of 64 bytes, and of a batch of 32 blocks.
    for length in [0, 1, 63, 64, 65, 2047, 2048, 4097] {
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
