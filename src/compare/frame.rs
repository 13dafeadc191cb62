//! Judges one frame.

use super::blame::{self, Blame, Casters};
use super::cause::Stage;
use super::draw_list::{self, DrawChange};
use super::hidden::{self, Hidden};
use super::near_miss::NearMiss;
use super::pictures;
use super::pixels::{Limits, Pair, PixelDifference, Region};
use crate::capture::{DrawItem, FrameId, ItemKind, ObjectIds};
use crate::raster::Image;
use crate::scene::Tolerances;

#[derive(Debug, PartialEq)]
pub struct FrameDifference {
    pub id: FrameId,
    pub fault: FrameFault,
    /// How the draw list differs, if both sides have one. The changes of what is most to blame come first.
    pub changes: Vec<DrawChange>,
    pub blame: Blame,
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
    Pixels(PixelDifference),
    Hidden(Hidden),
    /// It was not drawn, and the renderer would be told something else.
    Undrawn,
}

/// One side of a comparison.
#[derive(Clone, Copy)]
pub struct Picture<'a> {
    pub image: &'a Image,
    /// What made it, if that is known. Every ID is that of one of the list's meshes.
    pub origin: Option<(&'a [DrawItem], &'a ObjectIds)>,
}

#[derive(Clone, Copy)]
pub struct FrameRule<'a> {
    pub tolerances: &'a Tolerances,
    /// Another adapter drew the expected side.
    pub across_adapters: bool,
}

/// Two frames, measured against each other.
pub struct Judgement<'a> {
    id: &'a FrameId,
    /// For each side, the entity of each object from ID 1 on.
    names: [Vec<&'a String>; 2],
    /// `None` if their sizes differ.
    pair: Option<Pair<'a>>,
    changes: Vec<DrawChange>,
    /// `None` if no pixel differs.
    fault: Option<FrameFault>,
}

impl<'a> Judgement<'a> {
    pub fn new(id: &'a FrameId, expected: Picture<'a>, actual: Picture<'a>, rule: FrameRule) -> Self {
        let origins = expected.origin.zip(actual.origin).map(<[_; 2]>::from);
        let meshes = |list: &'a [DrawItem]| {
            list.iter().filter(|item| item.kind == ItemKind::Mesh).map(|item| &item.name).collect()
        };
        let names: [Vec<&String>; 2] = origins.map(|sides| sides.map(|(list, _)| meshes(list))).unwrap_or_default();
        let mut changes = origins.map_or(Vec::new(), |[(old, _), (new, _)]| draw_list::changes(old, new));
        // What is ignored can still be to blame for its shadow, if nothing else is.
        let counts = |change: &DrawChange| change.kind != ItemKind::Mesh || !rule.tolerances.ignores(&change.name);
        let is_told_the_same = !changes.iter().any(counts);
        changes.retain(|change| is_told_the_same || counts(change));

        let by_id = |side: usize| {
            let entities = std::iter::once(None).chain(names[side].iter().map(|name| Some(name.as_str())));
            entities.map(|entity| rule.tolerances.in_frame(&id.camera, entity)).collect()
        };
        let limits = Limits {
            objects: origins
                .filter(|sides| sides.iter().all(|(_, objects)| objects.are_known()))
                .map(|sides| [0, 1].map(|side| (sides[side].1, by_id(side)))),
            usual: rule.tolerances.in_frame(&id.camera, None),
            // Only what the renderer was not told can be the adapter's doing.
            across_adapters: rule.across_adapters && is_told_the_same,
        };
        let (old, new) = (expected.image, actual.image);
        let pair = (old.size() == new.size()).then(|| Pair::new(old, new, limits));
        let fault = match &pair {
            Some(pair) => {
                let difference = pair.difference().map(|difference| named(difference, &names[0]));
                let hidden = || hidden::find(pair, &names, &changes).map(FrameFault::Hidden);
                match difference {
                    Some(difference) if difference.fails() => Some(FrameFault::Pixels(difference)),
                    difference => hidden().or(difference.map(FrameFault::Pixels)),
                }
            }
            None => Some(FrameFault::Size { expected: old.size(), actual: new.size() }),
        };
        Self { id, names, pair, changes, fault }
    }

    pub fn fails(&self) -> bool {
        match &self.fault {
            None => false,
            Some(FrameFault::Pixels(pixels)) => pixels.fails(),
            Some(_) => true,
        }
    }

    pub fn note_near_misses(&self, among: &mut Vec<NearMiss>) {
        let Some(FrameFault::Pixels(difference)) = &self.fault else { return };
        if difference.fails() {
            return;
        }
        if let Some(pixel) = &difference.pixel {
            NearMiss::Pixel(self.id.clone(), pixel.clone()).note(among);
        }
        if let Some(mean) = &difference.mean {
            NearMiss::Mean(self.id.clone(), mean.clone()).note(among);
        }
    }

    /// `None` if it passes. It can be taken once.
    pub fn take_difference(&mut self, casters: Option<Casters>) -> Option<FrameDifference> {
        if !self.fails() {
            return None;
        }
        let fault = self.fault.take()?;
        let mut changes = std::mem::take(&mut self.changes);
        let blame = match &fault {
            FrameFault::Hidden(hidden) => Blame { entities: hidden.by.clone(), is_for_shadow: false },
            _ => blame::find(self.pair.as_ref(), &self.names, &changes, casters),
        };
        let ranks: std::collections::BTreeMap<&String, usize> = blame.entities.iter().zip(0..).collect();
        changes.sort_by_cached_key(|change| ranks.get(&change.name).copied());
        Some(FrameDifference { id: self.id.clone(), fault, changes, blame })
    }

    /// `None` if the sizes differ.
    pub fn heat_map(&self) -> Option<Image> {
        self.pair.as_ref().map(pictures::heat_map)
    }

    /// A line around these entities, to lay over either side. `None` if none of them shows.
    pub fn outline(&self, is_marked: impl Fn(&str) -> bool) -> Option<Image> {
        pictures::outline(self.pair.as_ref()?, |side, id| id > 0 && is_marked(self.names[side][id as usize - 1]))
    }
}

fn named(mut difference: PixelDifference, entities: &[&String]) -> PixelDifference {
    for measured in difference.pixel.iter_mut().chain(&mut difference.mean) {
        measured.region = match measured.region {
            Region::Object(0) => Region::Background,
            Region::Object(id) => Region::Entity(entities[id as usize - 1].clone()),
            _ => continue,
        };
    }
    difference
}

impl FrameDifference {
    /// For a frame that only one side has.
    pub fn one_sided(id: &FrameId, fault: FrameFault) -> Self {
        let blame = Blame { entities: vec![id.camera.clone()], is_for_shadow: false };
        Self { id: id.clone(), fault, changes: Vec::new(), blame }
    }

    /// For a frame that is not drawn. `None` if the renderer would be told the same, but for rounding and what is ignored.
    pub fn undrawn(id: &FrameId, expected: &[DrawItem], actual: &[DrawItem], tolerances: &Tolerances) -> Option<Self> {
        let counts = |item: &&DrawItem| item.kind != ItemKind::Mesh || !tolerances.ignores(&item.name);
        let [expected, actual] = [expected, actual].map(|list| Vec::from_iter(list.iter().filter(counts).cloned()));
        let mut changes = draw_list::changes(&expected, &actual);
        changes.retain(|change| !change.is_rounding());
        let mut entities: Vec<String> = changes.iter().map(|change| change.name.clone()).collect();
        entities.dedup();
        let blame = Blame { entities, is_for_shadow: false };
        (!changes.is_empty()).then(|| Self { id: id.clone(), fault: FrameFault::Undrawn, changes, blame })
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
        let rule = FrameRule { tolerances: &Tolerances::default(), across_adapters: false };
        Judgement::new(&id, expected, actual, rule)
            .take_difference(None)
            .map(|found| (found.stage(), found.blame.entities))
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
