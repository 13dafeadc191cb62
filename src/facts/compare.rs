//! Compares the facts of two models.

use super::clips::ClipComparer;
use super::faces::{self, Placed, Placing};
use super::fields::PLACE;
use super::meshes::MeshComparer;
use super::nodes::{self, Side};
use super::pairs::Pairs;
use super::record::{Facts, Item, Kind, Value};
use super::size;
use super::values::Tolerance;
use super::words::{About, Difference, named};
use crate::math::Affine;

/// Which of the new model's things is which of the old one's.
pub struct Pairing {
    pub nodes: Pairs,
    pub materials: Pairs,
    pub clips: Pairs,
    pub items: Pairs,
}

/// What says most comes first.
pub fn compare(old: &Facts, new: &Facts) -> (Vec<Difference>, Pairing) {
    let tolerance = Tolerance::of(old.bounds());
    let (was, is) = (&Side::new(old), &Side::new(new));
    let mut found = size::differences(old.bounds(), new.bounds(), tolerance);
    let nodes = nodes::pair(was, is, tolerance);
    found.extend(nodes::differences(was, is, &nodes, tolerance));

    let of_materials = Items { facts: [old, new], lists: [&old.materials, &new.materials], tolerance };
    let mut materials = of_materials.pair();
    materials.join_last(|_, _| true);
    found.extend(of_materials.differences(&materials));

    let meshes = MeshComparer { sides: [was, is], nodes: &nodes, materials: &materials, tolerance };
    for pair in nodes.both() {
        let name = &old.nodes[pair.0].name;
        found.extend(meshes.differences(pair).into_iter().map(|message| Difference::new(About::Mesh, name, message)));
    }
    let of_clips = ClipComparer { old: was, new: is, nodes: &nodes, tolerance };
    let clips = of_clips.pair();
    found.extend(of_clips.differences(&clips));

    let of_items = Items { facts: [old, new], lists: [&old.items, &new.items], tolerance };
    let items = of_items.pair();
    found.extend(of_items.differences(&items));
    found.sort_by_key(|difference| difference.about);
    (found, Pairing { nodes, materials, clips, items })
}

/// The old and the new list of materials, or of the other items.
struct Items<'a> {
    facts: [&'a Facts; 2],
    lists: [&'a [Item]; 2],
    tolerance: Tolerance,
}

impl Items<'_> {
    fn pair(&self) -> Pairs {
        let [old, new] = self.lists;
        let [old_keys, new_keys] = self.lists.map(|list| Vec::from_iter(list.iter().map(Item::key)));
        Pairs::by_name(&old_keys, &new_keys, |a, b| {
            old[a].kind == new[b].kind
                && self.tolerance.holds_all(&old[a].values, &new[b].values)
                && self.has_like_mesh(&old[a], &new[b])
        })
    }

    /// It is quick to tell that most are not.
    fn has_like_mesh(&self, old: &Item, new: &Item) -> bool {
        let count =
            |side: usize, item: &Item| item.mesh.map(|mesh| self.facts[side].numbers.meshes[mesh].indices.len());
        count(0, old) == count(1, new) && self.mesh_differences(old, new, "").is_empty()
    }

    fn differences(&self, pairs: &Pairs) -> Vec<Difference> {
        let [old, new] = self.lists;
        let mut found = Vec::new();
        let subject = |item: &Item| named(item.kind.about().1, &item.name);
        let mut add =
            |item: &Item, message: String| found.push(Difference::new(item.kind.about().0, &item.name, message));
        pairs.gone().for_each(|a| add(&old[a], format!("{} is gone", subject(&old[a]))));
        pairs.added().for_each(|b| add(&new[b], format!("{} is new", subject(&new[b]))));
        for (was, is) in pairs.both().map(|(a, b)| (&old[a], &new[b])) {
            if was.key() != is.key() {
                add(was, format!("{} is now `{}`", subject(was), is.name));
            }
            for change in self.tolerance.changes(&was.values, &is.values) {
                add(was, if was.kind == Kind::Model { change } else { format!("{}: {change}", subject(was)) });
            }
            self.mesh_differences(was, is, &subject(was)).into_iter().for_each(|message| add(was, message));
        }
        found
    }

    fn mesh_differences(&self, old: &Item, new: &Item, subject: &str) -> Vec<String> {
        let meshes =
            [(0, old), (1, new)].map(|(side, item)| item.mesh.map(|mesh| &self.facts[side].numbers.meshes[mesh]));
        if meshes[0] == meshes[1] {
            return Vec::new();
        }
        let transform = match old.values.get(PLACE) {
            Some(Value::Transform(place)) => Affine::from_mat3(Affine::from_cols_array(place).matrix3.into()),
            _ => Affine::IDENTITY,
        };
        let placing = Placing { transform, morph_transform: transform, morphs: &[], bones: &[], material: 0 };
        let [from, to] = meshes.map(|mesh| Vec::from_iter(mesh.map(|mesh| Placed::new(mesh, mesh, &placing))));
        // Its points count from its middle, which is rounded too.
        faces::differences(&from, &to, self.tolerance.times(2.0), subject)
    }
}
