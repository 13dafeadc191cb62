//! Content hashes (64-bit XXH3). They detect change and damage; they are no defence against forgery.
//! Knows nothing else.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::hash::Hasher as _;

use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

/// The hash of each file that a scenario was made from, by its path from the scenario's folder.
pub type InputHashes = BTreeMap<String, Hash>;

/// The inputs that were added, removed or changed, in name order. Alone, that is no failure.
pub fn changed_inputs(before: &InputHashes, after: &InputHashes) -> Vec<String> {
    let names: BTreeSet<&String> = before.keys().chain(after.keys()).collect();
    names.into_iter().filter(|&name| before.get(name) != after.get(name)).cloned().collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Hash(pub u64);

impl Hash {
    pub fn of(bytes: &[u8]) -> Self {
        Self(XxHash3_64::oneshot(bytes))
    }

    pub fn of_parts(parts: &[&[u8]]) -> Self {
        Self(parts.iter().fold(0, |seed, part| XxHash3_64::oneshot_with_seed(seed, part)))
    }

    /// A file's hash, blind to what Git and editors change in text: line endings, and UTF-8's byte-order mark.
    pub fn of_file(bytes: &[u8]) -> Self {
        // This is how Git tells a binary file.
        if bytes.iter().take(8000).any(|&byte| byte == 0) {
            return Self::of(bytes);
        }
        let mut hasher = TextHasher::default();
        hasher.add(without_bom(bytes));
        hasher.finish()
    }
}

pub fn without_bom(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)
}

/// Hashes text piece by piece, leaving out carriage returns.
#[derive(Default)]
pub struct TextHasher(XxHash3_64);

impl TextHasher {
    pub fn add(&mut self, bytes: &[u8]) {
        if bytes.contains(&b'\r') {
            bytes.split(|&byte| byte == b'\r').for_each(|piece| self.0.write(piece));
        } else {
            self.0.write(bytes);
        }
    }

    pub fn finish(&self) -> Hash {
        Hash(self.0.finish())
    }
}

/// Hashes lists of 32-bit words as their little-endian bytes, without a copy of them all.
#[derive(Default)]
pub struct WordHasher(XxHash3_64);

impl WordHasher {
    pub fn add(&mut self, words: &[u32]) {
        if cfg!(target_endian = "little") {
            self.0.write(bytemuck::cast_slice(words));
        } else {
            words.iter().for_each(|word| self.0.write(&word.to_le_bytes()));
        }
    }

    pub fn finish(&self) -> Hash {
        Hash(self.0.finish())
    }
}

impl fmt::Display for Hash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl From<Hash> for String {
    fn from(hash: Hash) -> Self {
        hash.to_string()
    }
}

impl TryFrom<String> for Hash {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&text, 16).map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_xxh3() {
        // Goldens store these, so the function may never change. This is XXH3's published value.
        assert_eq!(Hash::of(b"").to_string(), "2d06800538d394c2");
    }

    #[test]
    fn line_endings_count_in_binary_files_only() {
        assert_eq!(Hash::of_file(b"a\r\nb\r\n"), Hash::of(b"a\nb\n"));
        assert_ne!(Hash::of_file(b"\0a\r\n"), Hash::of_file(b"\0a\n"));
    }
}
