//! A few bytes that stand for all the poses of one step, in goldens too big to hold them all.

use crate::hash::Hash;
use crate::math::{Pose, pose_to_array};

const LETTERS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

#[derive(Clone, Debug, PartialEq)]
pub struct Digest {
    /// The sum of the bodies' hashes.
    pub sum: u64,
    /// The same sum with body `n` counted `2n + 1` times.
    pub weighted_sum: u64,
    /// Six bits of each body's hash, as one letter.
    pub letters: String,
}

impl Digest {
    pub fn of(step: u32, poses: &[Pose]) -> Self {
        let mut digest = Self { sum: 0, weighted_sum: 0, letters: String::with_capacity(poses.len()) };
        for (body, pose) in poses.iter().enumerate() {
            // Step and body are hashed too, so that a body at rest cannot hide behind one letter
            // for ever. Adding zero turns -0 into 0.
            let mut words = [step.to_le_bytes(); 9];
            words[1] = (body as u32).to_le_bytes();
            words[2..].copy_from_slice(&pose_to_array(pose).map(|number| (number + 0.0).to_le_bytes()));
            let hash = Hash::of(words.as_flattened()).0;
            digest.sum = digest.sum.wrapping_add(hash);
            digest.weighted_sum = digest.weighted_sum.wrapping_add(hash.wrapping_mul(weight(body)));
            digest.letters.push(char::from(LETTERS[(hash >> 58) as usize]));
        }
        digest
    }

    /// The bodies whose poses differ between two digests of one step.
    ///
    /// A letter misses one change in 64. But when a single body has changed, the two sums have moved
    /// in the ratio of its weight, which names it for certain.
    pub fn differing_bodies(&self, other: &Self) -> Vec<usize> {
        if self == other {
            return Vec::new();
        }
        let moved = self.sum.wrapping_sub(other.sum);
        let weighted = self.weighted_sum.wrapping_sub(other.weighted_sum);
        let letters = self.letters.bytes().zip(other.letters.bytes()).enumerate();
        let differing = letters.filter(|&(body, (a, b))| a != b || moved.wrapping_mul(weight(body)) == weighted);
        differing.map(|(body, _)| body).collect()
    }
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
