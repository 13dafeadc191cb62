//! A few bytes that stand for all the exact poses of one step, in goldens too big to hold them.

use crate::hash::Hash;
use crate::math::{Pose, pose_to_array};

const LETTERS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sums {
    /// Of the bodies' hashes.
    pub plain: u64,
    /// The same, with body `n` counted `2n + 1` times.
    pub weighted: u64,
}

impl Sums {
    pub fn of(step: u32, poses: &[Pose]) -> Self {
        let mut sums = Self::default();
        for (body, hash) in hashes(step, poses).enumerate() {
            sums.plain = sums.plain.wrapping_add(hash);
            sums.weighted = sums.weighted.wrapping_add(hash.wrapping_mul(weight(body)));
        }
        sums
    }

    /// When a single one of so many bodies has changed, the sums have moved in the ratio of its weight.
    pub fn sole_changed_body(self, other: Self, bodies: usize) -> Option<usize> {
        let (plain, weighted) = (self.plain.wrapping_sub(other.plain), self.weighted.wrapping_sub(other.weighted));
        (0..bodies).find(|&body| self != other && plain.wrapping_mul(weight(body)) == weighted)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Digest {
    pub sums: Sums,
    /// Six bits of each body's hash, as one letter.
    pub letters: String,
}

impl Digest {
    pub fn of(step: u32, poses: &[Pose]) -> Self {
        let letters = hashes(step, poses).map(|hash| char::from(LETTERS[(hash >> 58) as usize]));
        Self { sums: Sums::of(step, poses), letters: letters.collect() }
    }

    /// The bodies whose poses differ between two digests of one step. A letter misses one change in 64.
    pub fn differing_bodies(&self, other: &Self) -> Vec<usize> {
        if self == other {
            return Vec::new();
        }
        let sole = self.sums.sole_changed_body(other.sums, self.letters.len());
        let letters = self.letters.bytes().zip(other.letters.bytes()).enumerate();
        letters.filter(|&(body, (a, b))| a != b || sole == Some(body)).map(|(body, _)| body).collect()
    }
}

/// Step and body are hashed too, so that a body at rest cannot hide behind one letter for ever.
fn hashes(step: u32, poses: &[Pose]) -> impl Iterator<Item = u64> {
    poses.iter().enumerate().map(move |(body, pose)| {
        let mut words = [[0; 4]; 9];
        words[0] = step.to_le_bytes();
        words[1] = (body as u32).to_le_bytes();
        // Adding zero turns -0 into 0.
        words[2..].copy_from_slice(&pose_to_array(pose).map(|number| (number + 0.0).to_le_bytes()));
        Hash::of(words.as_flattened()).0
    })
}

/// Odd, so that multiplying by it loses no bits.
fn weight(body: usize) -> u64 {
    2 * body as u64 + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_bit_of_one_body_is_always_traced_to_it() {
        let poses: Vec<Pose> = (0..1000).map(|n| Pose::translation(n as f32 + 1.0, 0.0, 0.0)).collect();
        let before = Digest::of(7, &poses);
        let mut missed_by_letter = 0;
        for body in 0..poses.len() {
            let mut changed = poses.clone();
            changed[body].translation.x = changed[body].translation.x.next_up();
            let after = Digest::of(7, &changed);
            assert_eq!(before.differing_bodies(&after), [body]);
            missed_by_letter += usize::from(before.letters == after.letters);
        }
        assert!(missed_by_letter > 0, "the sums were never put to the test");
    }
}
