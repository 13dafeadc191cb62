//! Compares two runs of one scenario with each other. No tolerance applies.

use std::collections::{BTreeMap, BTreeSet};

use super::cause::{Cause, Stage};
use crate::capture::{FrameId, Step, owner_of};
use crate::math::Gap;
use crate::scene::Scene;

/// Runs that should have been the same, and were not. They are counted from 1.
#[derive(Debug)]
pub struct Flake {
    pub runs: u32,
    /// Those that differ from the first.
    pub differing: Vec<u32>,
    /// The one that parts from it soonest, and where.
    pub run: u32,
    pub step: u32,
    pub difference: RunDifference,
}

/// What differs first. No list is empty, and an amount is that of its first name.
#[derive(Debug)]
pub enum RunDifference {
    Poses(Vec<String>, Gap),
    /// In metres and degrees a second.
    Velocities(Vec<String>, Gap),
    Joints(Vec<String>),
    /// They are gone in one run alone, or spawned in another way.
    Bodies(Vec<String>),
    Values(Vec<String>),
    Tracks(Vec<String>, Gap),
    Frame(FrameId),
}

impl RunDifference {
    /// `None` if two runs are the same at a step.
    pub fn between(scene: &Scene, a: &Step, b: &Step) -> Option<Self> {
        let body = |n: usize| scene.world.bodies[n].name.clone();
        let [gone_in_a, gone_in_b] = [a, b].map(|step| BTreeMap::from_iter(step.gone.iter().map(|&n| (body(n), ()))));
        if let Some(names) = unequal(&gone_in_a, &gone_in_b).or_else(|| unequal(&a.spawned, &b.spawned)) {
            return Some(Self::Bodies(names));
        }
        // What a body that is gone has for a pose and a velocity means nothing.
        let (mut poses, mut velocities) = (a.poses.clone(), a.velocities.clone());
        for &n in &a.gone {
            poses[n] = b.poses[n];
            velocities[n] = b.velocities[n];
        }
        if let Some((n, names)) = differing(&poses, &b.poses, body) {
            return Some(Self::Poses(names, Gap::between(&a.poses[n], &b.poses[n])));
        }
        if let Some((n, names)) = differing(&velocities, &b.velocities, body) {
            let (a, b) = (a.velocities[n], b.velocities[n]);
            let distance_m = a.linear_m_per_s.distance(b.linear_m_per_s).into();
            let angle_deg = a.angular_deg_per_s.distance(b.angular_deg_per_s).into();
            return Some(Self::Velocities(names, Gap { distance_m, angle_deg }));
        }
        if let Some((_, names)) = differing(&a.joints, &b.joints, |n| scene.world.joints[n].name.clone()) {
            return Some(Self::Joints(names));
        }
        if let Some(names) = unequal(&a.values, &b.values) {
            return Some(Self::Values(names));
        }
        let (n, names) = differing(&a.tracks, &b.tracks, |n| scene.tracks[n].name.clone())?;
        Some(Self::Tracks(names, Gap::between(&a.tracks[n], &b.tracks[n])))
    }
}

/// The place of the first item that differs, and the names of them all.
fn differing<T: PartialEq>(a: &[T], b: &[T], name: impl Fn(usize) -> String) -> Option<(usize, Vec<String>)> {
    let places: Vec<usize> = (0..a.len()).filter(|&n| a[n] != b[n]).collect();
    Some((*places.first()?, places.into_iter().map(name).collect()))
}

/// The names whose items differ, or that only one side has. `None` if there are none.
fn unequal<T: PartialEq>(a: &BTreeMap<String, T>, b: &BTreeMap<String, T>) -> Option<Vec<String>> {
    let names: BTreeSet<&String> = a.keys().chain(b.keys()).filter(|&name| a.get(name) != b.get(name)).collect();
    (!names.is_empty()).then(|| names.into_iter().cloned().collect())
}

impl Flake {
    pub(super) fn cause(&self) -> Cause {
        let (stage, mut entities) = match &self.difference {
            RunDifference::Poses(names, _)
            | RunDifference::Velocities(names, _)
            | RunDifference::Joints(names)
            | RunDifference::Bodies(names) => (Stage::Physics, names.clone()),
            RunDifference::Tracks(names, _) => {
                (Stage::Pose, names.iter().map(|name| owner_of(name).to_owned()).collect())
            }
            RunDifference::Values(names) => (Stage::Values, names.clone()),
            RunDifference::Frame(_) => (Stage::Pixels, Vec::new()),
        };
        entities.dedup();
        Cause { stage, step: self.step, entities }
    }
}
