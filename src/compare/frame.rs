//! Judges one frame, and finds who is to blame for it.

use std::collections::BTreeMap;

use super::draw_list::{self, DrawChange};
use super::pixels::{self, PixelDifference, Region};
use super::{Stage, Tolerance};
use crate::capture::{DrawItem, FrameId, ItemKind, ObjectIds};
use crate::raster::Image;

#[derive(Debug, PartialEq)]
pub struct FrameDifference {
    pub id: FrameId,
    pub fault: FrameFault,
    /// How the draw list differs, if both sides have one.
    pub changes: Vec<DrawChange>,
    /// What changed in the draw list or else what the changed pixels show, the most visible first.
    pub blamed: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub enum FrameFault {
    /// Only the actual side has it.
    Added,
    Removed,
    Size {
        expected: [u32; 2],
        actual: [u32; 2],
    },
    /// With the name of the entity, if any, whose mean colour shifted most.
    Pixels(PixelDifference, Option<String>),
}

/// One side of a comparison.
#[derive(Clone, Copy)]
pub struct Picture<'a> {
    pub image: &'a Image,
    /// What made it, if that is known. Every ID is that of one of the list's meshes.
    pub origin: Option<(&'a [DrawItem], &'a ObjectIds)>,
}

impl FrameDifference {
    /// `None` if they match within tolerance.
    pub fn between(id: &FrameId, expected: Picture, actual: Picture, tolerance: &Tolerance) -> Option<Self> {
        let (old_list, objects) = expected.origin.unzip();
        let meshes = old_list.into_iter().flatten().filter(|item| item.kind == ItemKind::Mesh);
        let entities: Vec<&String> = meshes.map(|item| &item.name).collect();
        let mut visibility: BTreeMap<&String, u64> = BTreeMap::new();

        let fault = if expected.image.size() == actual.image.size() {
            let difference = pixels::compare(expected.image, actual.image, objects, tolerance)?;
            for (entity, amount) in entities.iter().zip(difference.by_object.iter().skip(1)).filter(|(_, n)| **n > 0) {
                *visibility.entry(entity).or_default() += amount;
            }
            let shifted = match difference.mean_shift {
                Some((_, Region::Object(id @ 1..))) => entities.get(id as usize - 1).map(|&name| name.clone()),
                _ => None,
            };
            FrameFault::Pixels(difference, shifted)
        } else {
            FrameFault::Size { expected: expected.image.size(), actual: actual.image.size() }
        };

        let changes = old_list.zip(actual.origin).map_or(Vec::new(), |(old, (new, _))| draw_list::changes(old, new));
        let changed = changes.iter().filter(|change| change.kind != ItemKind::Scene).map(|change| &change.name);
        let mut blamed: Vec<&String> =
            if changes.is_empty() { visibility.keys().copied().collect() } else { changed.collect() };
        blamed.sort_by_key(|&name| (std::cmp::Reverse(visibility.get(name)), name));
        blamed.dedup();
        Some(Self { id: id.clone(), fault, blamed: blamed.into_iter().cloned().collect(), changes })
    }

    /// For a frame that only one side has.
    pub fn one_sided(id: &FrameId, fault: FrameFault) -> Self {
        Self { id: id.clone(), fault, changes: Vec::new(), blamed: vec![id.camera.clone()] }
    }

    pub fn stage(&self) -> Stage {
        match self.fault {
            FrameFault::Pixels(..) if self.changes.is_empty() => Stage::Pixels,
            _ => Stage::Draw,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two pixels show `left` and `right`. Gives the stage and the blame when their levels change.
    fn judge(levels: [u8; 2], left_color: &str) -> Option<(Stage, Vec<String>)> {
        let mesh = |name: &str, color: &str| DrawItem {
            kind: ItemKind::Mesh,
            name: name.to_owned(),
            part: String::new(),
            properties: [("color".to_owned(), color.to_owned())].into(),
        };
        let [old_list, new_list] = ["grey", left_color].map(|color| [mesh("left", color), mesh("right", "grey")]);
        let [old, new] = [[100; 2], levels].map(|levels| Image::from_fn(2, 1, |x, _| [levels[x as usize]; 4]));
        let (ids, id) = (ObjectIds(vec![1, 2]), FrameId { step: 0, camera: "main".to_owned() });
        let expected = Picture { image: &old, origin: Some((&old_list, &ids)) };
        let actual = Picture { image: &new, origin: Some((&new_list, &ids)) };
        FrameDifference::between(&id, expected, actual, &Tolerance::default())
            .map(|found| (found.stage(), found.blamed))
    }

    #[test]
    fn a_changed_draw_list_alone_is_no_failure() {
        assert_eq!(judge([100, 100], "red"), None);
    }

    #[test]
    fn what_changed_is_blamed_and_not_what_it_fell_on() {
        assert_eq!(judge([100, 20], "red"), Some((Stage::Draw, vec!["left".to_owned()])));
    }

    #[test]
    fn with_the_same_draw_list_the_most_changed_object_comes_first() {
        assert_eq!(judge([110, 20], "grey"), Some((Stage::Pixels, vec!["right".to_owned(), "left".to_owned()])));
    }
}
