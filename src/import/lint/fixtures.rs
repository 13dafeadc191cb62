//! Where a model's lights, billboards, sounds and particle systems may be.

use super::{Linter, Rule};
use crate::import::markers::{self, Dialect};
use crate::scene::FixtureKind;

impl Linter<'_> {
    pub(super) fn fixtures(&mut self, dialect: Dialect) {
        let model = self.model;
        // The lights of a plain model from another tool are none of HPL1's.
        if dialect != Dialect::Hpl1 && model.rig.colliders.is_empty() && model.fixtures.is_empty() {
            return;
        }
        let lights = model.lights.iter().map(|&(node, _)| node);
        let fixtures = model.fixtures.iter().filter(|fixture| fixture.kind != FixtureKind::Reference);
        let riders: Vec<usize> = fixtures.map(|fixture| fixture.node).chain(lights.clone()).collect();
        let those = |is_amiss: &dyn Fn(usize) -> bool| riders.iter().copied().filter(|&node| is_amiss(node)).collect();

        let curves = || model.clips.iter().flat_map(|clip| &clip.curves);
        let keyed = those(&|node| curves().any(|curve| curve.node == node && super::moves(curve)));
        let is_dynamic = |&node: &usize| match &markers::words_of(&model.nodes[node].name)[..] {
            [first, _, ..] => first.eq_ignore_ascii_case("dynamic"),
            _ => false,
        };
        let (mut loose, mut grouped) = (Vec::new(), Vec::new());
        if model.clips.is_empty() && model.rig.joints.is_empty() && model.bones.is_empty() {
            grouped = those(&|node| self.ancestors(node).any(|above| !model.nodes[above].name.is_empty()));
        } else if model.bones.is_empty() {
            loose = those(&|node| !self.ancestors(node).any(|above| model.limbs.contains(&above)));
        }
        let faults: [(Vec<usize>, _, _); 4] = [
            (loose, "the model's meshes move, and none carries", "make each a child of a mesh"),
            (grouped, "the model has no joint or clip, and yet a parent holds", "put each at the root of the scene"),
            (keyed, "a clip has keys of its own for", "put each in a group, and animate that"),
            (
                lights.filter(is_dynamic).collect(),
                "only a map can have a dynamic light, such as",
                "take `dynamic_` out of its name",
            ),
        ];
        for (nodes, cause, fix) in faults.into_iter().filter(|(nodes, ..)| !nodes.is_empty()) {
            self.flag(Rule::MisplacedFixture, format!("{cause} {}", self.nodes(nodes)), fix);
        }
    }
}
