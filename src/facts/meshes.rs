//! What differs in the meshes of two paired nodes: their morph targets, their skins and their faces.

use std::collections::{BTreeMap, BTreeSet};

use super::faces::{self, Placed, Placing};
use super::nodes::{Side, is_in_place};
use super::pairs::Pairs;
use super::record::Node;
use super::values::{SHARE, Tolerance};
use super::words::change;
use crate::math::{Affine, scale_of};

pub struct MeshComparer<'a> {
    pub sides: [&'a Side<'a>; 2],
    pub nodes: &'a Pairs,
    pub materials: &'a Pairs,
    pub tolerance: Tolerance,
}

/// One side's node, with its indices in the numbers of the old side.
struct Mesh<'a> {
    side: &'a Side<'a>,
    index: usize,
    node: &'a Node,
    /// By joint.
    bones: Vec<usize>,
    binds: Vec<Affine>,
    /// By part.
    materials: Vec<usize>,
}

impl MeshComparer<'_> {
    pub fn differences(&self, pair: (usize, usize)) -> Vec<String> {
        let (old, new) = (self.mesh(0, pair.0), self.mesh(1, pair.1));
        if old.node.parts.is_empty() && new.node.parts.is_empty() {
            return Vec::new();
        }
        let subject = old.side.subject(old.index);
        let mut found = morph_differences(old.node, new.node, &subject);
        if old.is_identical(&new) {
            return found;
        }
        let has_same_binds = self.has_same_binds(&old, &new);
        let compare = |is_posed: bool| {
            let [from, to] = [(&old, &new), (&new, &old)]
                .map(|(own, other)| own.placed(other, if is_posed { None } else { Some(&old) }));
            faces::differences(&from, &to, self.tolerance, &subject)
        };
        // A mesh may be the same in the model's space though not in its own: when a transform is applied, or a skin is
        // bound in another frame.
        let mut of_faces = compare(!has_same_binds);
        if has_same_binds && !of_faces.is_empty() && !is_in_place(old.side, new.side, pair, self.tolerance) {
            of_faces = std::cmp::min_by_key(of_faces, compare(true), Vec::len);
        }
        if !has_same_binds && (!of_faces.is_empty() || old.has_a_flat_bone()) {
            found.push(format!("{subject} is bound to its bones in another pose"));
        }
        found.extend(of_faces);
        found
    }

    fn mesh(&self, side: usize, index: usize) -> Mesh<'_> {
        let (own, facts) = (self.sides[side], self.sides[side].facts);
        let shared = |pairs: &Pairs, index: usize| if side == 0 { index } else { pairs.in_old_numbers(index) };
        let node = &facts.nodes[index];
        let joints = node.skin.map_or(&[][..], |skin| &facts.numbers.skins[skin]);
        Mesh {
            side: own,
            index,
            node,
            bones: joints.iter().map(|&(joint, _)| shared(self.nodes, joint)).collect(),
            binds: joints.iter().map(|(_, bind)| Affine::from_cols_array(bind)).collect(),
            materials: node.parts.iter().map(|part| shared(self.materials, part.material)).collect(),
        }
    }

    /// Of the bones that both have.
    fn has_same_binds(&self, old: &Mesh, new: &Mesh) -> bool {
        let now = BTreeMap::from_iter(new.bones.iter().zip(&new.binds));
        old.bones.is_empty() == new.bones.is_empty()
            && old.bones.iter().zip(&old.binds).all(|(bone, was)| {
                let tolerance = self.tolerance.under_scale(scale_of(&old.side.placed[*bone]).max_element().max(1e-9));
                now.get(bone).is_none_or(|is| tolerance.holds_transform(was, is, 0.0))
            })
    }
}

impl Mesh<'_> {
    fn is_identical(&self, other: &Self) -> bool {
        let [own, theirs] = [self, other].map(|mesh| &mesh.side.facts.numbers.meshes);
        (&self.bones, &self.binds, &self.materials) == (&other.bones, &other.binds, &other.materials)
            && self.node.parts.iter().zip(&other.node.parts).all(|(a, b)| own[a.mesh].is_identical(&theirs[b.mesh]))
    }

    /// At rest it then hides some of the mesh. Its bones must be in its own side's numbers.
    fn has_a_flat_bone(&self) -> bool {
        self.bones.iter().any(|&bone| self.side.placed[bone].matrix3.determinant() == 0.0)
    }

    /// From its vertices as modelled to the model's space, by its first bone if it has a skin. Without any translation.
    fn linear(&self) -> Affine {
        let (facts, placed) = (self.side.facts, &self.side.placed);
        let first = self.node.skin.and_then(|skin| facts.numbers.skins[skin].first());
        let whole = first.map_or(placed[self.index], |(bone, bind)| placed[*bone] * Affine::from_cols_array(bind));
        // One of no size may grow in a clip.
        if whole.matrix3.determinant() == 0.0 { Affine::IDENTITY } else { Affine::from_mat3(whole.matrix3.into()) }
    }

    /// As modelled, and sized as `measure` is; or without that, as it is at rest in the model's space.
    fn placed(&self, other: &Self, measure: Option<&Self>) -> Vec<Placed> {
        let meshes = &self.side.facts.numbers.meshes;
        let theirs = BTreeSet::from_iter(other.node.morphs.iter().map(|(name, _)| name));
        let morphs =
            Vec::from_iter(self.node.morphs.iter().map(|(name, _)| theirs.contains(name).then_some(name.as_str())));
        let transform = measure.map_or(self.side.placed[self.index], Self::linear);
        let morph_transform = measure.unwrap_or(self).linear();
        let parts = self.node.parts.iter().zip(&self.materials).map(|(part, &material)| {
            let posed = part.posed.filter(|_| measure.is_none()).unwrap_or(part.mesh);
            let placing = Placing { transform, morph_transform, morphs: &morphs, bones: &self.bones, material };
            Placed::new(&meshes[part.mesh], &meshes[posed], &placing)
        });
        parts.collect()
    }
}

/// Their order counts, since clips and engines know a target by its number.
fn morph_differences(old: &Node, new: &Node, subject: &str) -> Vec<String> {
    let [had, has] = [old, new].map(|node| Vec::from_iter(node.morphs.iter().map(|(name, _)| name)));
    let pairs = Pairs::by_name(&had, &has, |a, b| a == b && had.len() == has.len());
    let target = |name: &str| format!("morph target `{name}` of {subject}");
    let mut found = Vec::from_iter(pairs.gone().map(|a| format!("{} is gone", target(had[a]))));
    found.extend(pairs.added().map(|b| format!("{} is new", target(has[b]))));
    if found.is_empty() && pairs.both().any(|(a, b)| a != b) {
        found.push(format!("the morph targets of {subject} are in another order"));
    }
    for (a, b) in pairs.both() {
        if had[a] != has[b] {
            found.push(format!("{} is now `{}`", target(had[a]), has[b]));
        }
        let (from, to) = (old.morphs[a].1, new.morphs[b].1);
        if (from - to).abs() > SHARE {
            found.push(format!("{}: weight {}", target(had[a]), change(&[from.into()], &[to.into()], "")));
        }
    }
    found
}
