//! Lists of 32-bit words as text for a script. `replay_data.js` undoes it.

use base64::prelude::{BASE64_STANDARD, Engine as _};

/// Small differences of either sign leave the upper bytes zero, so each word is zigzagged, and like bytes are put together.
pub fn packed(words: &[u32]) -> String {
    let zigzag = |word: u32| (word << 1) ^ ((word as i32) >> 31) as u32;
    let mut planes = Vec::with_capacity(4 * words.len());
    for byte in 0..4 {
        planes.extend(words.iter().map(|&word| zigzag(word).to_le_bytes()[byte]));
    }
    BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(&planes, 2))
}
