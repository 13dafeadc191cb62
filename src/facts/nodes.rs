//! Pairs two models' nodes, and finds which are new, gone, renamed or elsewhere.

use super::geometry::{POSITIONS, rows};
use super::pairs::Pairs;
use super::record::{Facts, Node, Role};
use super::values::Tolerance;
use super::words::{About, Difference, counted, named};
use crate::math::{Affine, Bounds, Vec3, scale_of};

/// One model, with what is worked out from its tree.
pub struct Side<'a> {
    pub facts: &'a Facts,
    /// By node, at rest.
    pub placed: Vec<Affine>,
    /// By node.
    contents: Vec<Contents>,
}

/// Of a node's own meshes.
struct Contents {
    /// In its own frame.
    bounds: Option<Bounds>,
    triangles: usize,
}

impl<'a> Side<'a> {
    pub fn new(facts: &'a Facts) -> Self {
        let meshes = &facts.numbers.meshes;
        let boxes = Vec::from_iter(meshes.iter().map(|mesh| Bounds::of(&rows(&mesh.attributes, POSITIONS))));
        let contents = |node: &Node| {
            let own = || node.parts.iter().map(|part| part.posed.unwrap_or(part.mesh));
            let corners = own().filter_map(|mesh| boxes[mesh]).flat_map(|bounds| [bounds.min, bounds.max]);
            let triangles = own().map(|mesh| meshes[mesh].triangles().len()).sum();
            Contents { bounds: Bounds::around(corners), triangles }
        };
        Self { facts, placed: facts.rest_pose(), contents: facts.nodes.iter().map(contents).collect() }
    }

    /// "mesh `lid`".
    pub fn subject(&self, node: usize) -> String {
        let node = &self.facts.nodes[node];
        if node.name.is_empty() { "the root".to_owned() } else { named(node.role.noun(), &node.name) }
    }

    /// How many metres a unit of a node's translation is.
    pub fn parent_scale(&self, node: usize) -> f32 {
        self.facts.nodes[node].parent.map_or(1.0, |parent| scale_of(&self.placed[parent]).max_element())
    }

    fn radius_m(&self, node: usize) -> f32 {
        let corner = self.contents[node].bounds.map_or(Vec3::ZERO, |bounds| bounds.min.abs().max(bounds.max.abs()));
        (corner * scale_of(&self.placed[node])).length()
    }

    /// Of its meshes, in the model's space.
    fn corners(&self, node: usize) -> [Vec3; 2] {
        let own = self.contents[node].bounds.map_or([Vec3::ZERO; 2], |bounds| [bounds.min, bounds.max]);
        own.map(|corner| self.placed[node].transform_point3(corner))
    }

    fn parent_key(&self, node: usize) -> Option<&str> {
        self.facts.nodes[node].parent.map(|parent| self.facts.nodes[parent].key())
    }
}

pub fn pair(old: &Side, new: &Side, tolerance: Tolerance) -> Pairs {
    let [old_keys, new_keys] = [old, new]
        .map(|side| Vec::from_iter(side.facts.nodes.iter().map(|node| (node.key(), node.role == Role::Mesh))));
    let is_alike = |a: usize, b: usize| {
        let is_namesake = old_keys[a] == new_keys[b];
        old.contents[a].triangles == new.contents[b].triangles
            && (old_keys[a].0 == new_keys[b].0 || old.facts.nodes[a].role == new.facts.nodes[b].role)
            && (!is_namesake || old.parent_key(a) == new.parent_key(b))
            && tolerance.holds_transform(&old.placed[a], &new.placed[b], 0.0)
            && old.corners(a).into_iter().zip(new.corners(b)).all(|(a, b)| tolerance.times(4.0).holds(a, b))
    };
    let mut pairs = Pairs::by_name(&old_keys, &new_keys, is_alike);
    pairs.join_last(|side, node| [old, new][side].facts.nodes[node].role == Role::Mesh);
    pairs
}

/// Whether a node of both models is where it was.
pub fn is_in_place(old: &Side, new: &Side, (a, b): (usize, usize), tolerance: Tolerance) -> bool {
    tolerance.holds_transform(&old.placed[a], &new.placed[b], old.radius_m(a))
}

pub fn differences(old: &Side, new: &Side, pairs: &Pairs, tolerance: Tolerance) -> Vec<Difference> {
    let mut found = Vec::new();
    found.extend(pairs.gone().map(|node| one_sided(old, node, "gone")));
    found.extend(pairs.added().map(|node| one_sided(new, node, "new")));
    for pair in pairs.both() {
        let name = &old.facts.nodes[pair.0].name;
        let messages = changes(old, new, pair, pairs, tolerance);
        found.extend(messages.into_iter().map(|message| Difference::new(About::Node, name, message)));
    }
    found
}

fn one_sided(side: &Side, node: usize, state: &str) -> Difference {
    let with = match side.contents[node].triangles {
        0 => String::new(),
        count => format!(", with {}", counted(count, ["triangle", "triangles"])),
    };
    Difference::new(About::Node, &side.facts.nodes[node].name, format!("{} is {state}{with}", side.subject(node)))
}

/// Of a node that both models have.
fn changes(old: &Side, new: &Side, (a, b): (usize, usize), pairs: &Pairs, tolerance: Tolerance) -> Vec<String> {
    let (was, is) = (&old.facts.nodes[a], &new.facts.nodes[b]);
    let subject = old.subject(a);
    let mut found = Vec::new();
    if was.key() != is.key() {
        found.push(format!("{subject} is now `{}`", is.name));
    }
    if (was.role == Role::Bone) != (is.role == Role::Bone) {
        found.push(format!("{subject} is {} a bone", if is.role == Role::Bone { "now" } else { "no longer" }));
    }
    let has_same_parent = was.parent == is.parent.map(|parent| pairs.in_old_numbers(parent));
    if !has_same_parent {
        let parent = is.parent.map_or("nothing".to_owned(), |parent| new.subject(parent));
        found.push(format!("{subject} now hangs from {parent}"));
    }
    // What only goes along with its parent is no news. What a parent of no size hides is.
    let scale = Some(old.parent_scale(a)).filter(|&scale| scale > 0.0);
    let has_same_local =
        has_same_parent && tolerance.under_scale(scale.unwrap_or(1.0)).holds_transform(&was.local(), &is.local(), 0.0);
    let is_carried =
        has_same_local && was.parent.zip(is.parent).is_some_and(|parents| !is_in_place(old, new, parents, tolerance));
    if !is_in_place(old, new, (a, b), tolerance) && !is_carried {
        found.push(format!("{subject} {}", tolerance.motion(&old.placed[a], &new.placed[b])));
    } else if scale.is_none() && has_same_parent && !has_same_local {
        found.push(format!("{subject} {}", tolerance.motion(&was.local(), &is.local())));
    }
    found.extend(tolerance.changes(&was.values, &is.values).into_iter().map(|change| format!("{subject}: {change}")));
    found
}
