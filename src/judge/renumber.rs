//! Fits a golden's picture to a new draw list, so that a frame which passes can keep the pixels that were looked at.
//! Were it given this run's, changes within tolerance would add up from one `accept` to the next.

use std::collections::{BTreeMap, BTreeSet};

use crate::capture::{DrawItem, Frame, ItemKind, ObjectIds};
use crate::compare::around;
use crate::raster::Image;
use crate::scene::Tolerances;

/// `lists` are the old picture's draw list and the new frame's. The two are of one size.
pub fn renumbered(
    (mut image, objects): (Image, ObjectIds),
    lists: [&[DrawItem]; 2],
    frame: &Frame,
    tolerances: &Tolerances,
) -> (Image, ObjectIds) {
    if !objects.are_known() || !frame.objects.are_known() {
        return (image, frame.objects.clone());
    }
    let [old, new] = lists.map(|list| Vec::from_iter(list.iter().filter(|item| item.kind == ItemKind::Mesh)));
    let by_part: BTreeMap<_, u32> = new.iter().map(|item| (&item.name, &item.part)).zip(1..).collect();
    let by_entity: BTreeMap<_, u32> = new.iter().map(|item| &item.name).zip(1..).collect();
    let new_id = |item: &&DrawItem| by_part.get(&(&item.name, &item.part)).or(by_entity.get(&item.name)).copied();
    let new_ids: Vec<Option<u32>> = std::iter::once(Some(0)).chain(old.iter().map(new_id)).collect();

    // The pixels of what is ignored were never compared, and must show it as the new list has it.
    let [in_old, in_new] = [&old, &new].map(|list| BTreeSet::from_iter(list.iter().copied()));
    let has_changed =
        |item: &DrawItem, others: &BTreeSet<&DrawItem>| tolerances.ignores(&item.name) && !others.contains(item);
    // What is gone can no longer lend its limits to the pixels that showed it.
    let is_outdated = |(item, id): (&&DrawItem, &Option<u32>)| {
        has_changed(item, &in_new) || (id.is_none() && tolerances.entities.contains_key(&item.name))
    };
    let was_outdated = Vec::from_iter(std::iter::once(false).chain(old.iter().zip(&new_ids[1..]).map(is_outdated)));
    let is_fresh = Vec::from_iter(std::iter::once(false).chain(new.iter().map(|item| has_changed(item, &in_old))));

    let mut ids = Vec::with_capacity(objects.0.len());
    for (at, (&old_id, &new_id)) in objects.0.iter().zip(&frame.objects.0).enumerate() {
        let is_taken_anew = was_outdated[old_id as usize] || is_fresh[new_id as usize];
        ids.push(new_ids[old_id as usize].filter(|_| !is_taken_anew).unwrap_or(new_id));
        if is_taken_anew {
            // A smoothed edge spills into its neighbours.
            around(&frame.image, at).for_each(|near| image.pixels[near] = frame.image.pixels[near]);
        }
    }
    (image, ObjectIds(ids))
}
