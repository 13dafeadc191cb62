//! What skin and morph controllers make of a geometry's points.

use std::collections::BTreeMap;

use super::bones::Bones;
use super::document::{Document, indices, input, leading, matrix, name_of, needed_input, padded, slot_of};
use super::rules::Rules;
use crate::diagnostic::Result;
use crate::import::limits::{VERTICES, weight_of};
use crate::import::xml::Element;
use crate::math::{Affine, Vec3};
use crate::scene::{Influence, Skin};

/// A geometry, with the controllers that are laid over it.
pub struct Shape<'a> {
    pub geometry: Element<'a>,
    pub skin: Option<Element<'a>>,
    pub morph: Option<Element<'a>>,
}

impl<'a> Shape<'a> {
    /// `target` is a geometry or a controller. `morphs` are as [`morphs_by_geometry`] gives them.
    pub fn of(document: &Document<'a>, target: Element<'a>, morphs: &BTreeMap<usize, Element<'a>>) -> Result<Self> {
        let mut shape = Self { geometry: target, skin: None, morph: None };
        while shape.geometry.name() == "controller" {
            let controller = shape.geometry;
            let (own, slot) = match controller.child("morph") {
                Some(morph) => (morph, &mut shape.morph),
                None => (controller.needed_child("skin")?, &mut shape.skin),
            };
            if slot.replace(own).is_some() {
                return Err(own.error(format!("a mesh can have only one `<{}>`", own.name())));
            }
            let (from, attribute) =
                if own.attribute("source").is_some() { (own, "source") } else { (controller, "target") };
            shape.geometry = document.follow(from, attribute, &["geometry", "controller"])?;
        }
        // Blender writes a mesh's morph controller, and then does not refer to it.
        shape.morph = shape.morph.or_else(|| morphs.get(&shape.geometry.key()).copied());
        Ok(shape)
    }

    /// That of its geometry, or else the ID without the ending that exporters add.
    pub fn name(&self) -> &'a str {
        let name = name_of(self.geometry);
        name.rsplit_once('-').filter(|_| self.geometry.attribute("name").is_none()).map_or(name, |(stem, _)| stem)
    }

    /// From the geometry's own space to ours.
    pub fn to_model(&self, rules: &Rules) -> Result<Affine> {
        let rules = rules.within(self.geometry)?;
        let Some(written) = self.skin.and_then(|skin| skin.child("bind_shape_matrix")) else {
            return Ok(rules.space());
        };
        let rows =
            leading::<16>(written).ok_or_else(|| written.error("`<bind_shape_matrix>` must hold 16 finite numbers"))?;
        Ok(rules.space() * matrix(&rows))
    }

    /// In 1.3, a skin has its own `BIND_SHAPE_POSITION` and `BIND_SHAPE_NORMAL`, in place of the geometry's.
    pub fn bound(&self, semantic: &str) -> Option<Element<'a>> {
        input(self.skin?.child("vertices")?, &format!("BIND_SHAPE_{semantic}"))
    }

    /// In the geometry's own space.
    pub fn points(&self, document: &Document<'a>) -> Result<Vec<Vec3>> {
        match self.bound("POSITION") {
            Some(input) => points_of(document, input),
            None => points_of(document, positions(self.geometry)?),
        }
    }

    /// The input that holds its morph targets' weights.
    pub fn morph_weights(&self) -> Result<Option<Element<'a>>> {
        self.morph.map(|morph| needed_input(morph.needed_child("targets")?, "MORPH_WEIGHT")).transpose()
    }

    /// What each morph target adds to each of these points, and its weight at rest.
    pub fn morphs(&self, document: &Document<'a>, points: &[Vec3]) -> Result<(Vec<Vec<Vec3>>, Vec<f32>)> {
        let Some((morph, weights)) = self.morph.zip(self.morph_weights()?) else { return Ok(Default::default()) };
        let targets = document.names(needed_input(morph.needed_child("targets")?, "MORPH_TARGET")?)?;
        let weights = document.table(weights)?.numbers.clone();
        if weights.len() != targets.len() || !weights.iter().all(|weight| weight.is_finite()) {
            return Err(morph.error("a morph needs one finite weight for each target"));
        }
        VERTICES.check(weight_of(points.len(), 0, targets.len())).map_err(|excess| morph.error(excess.cause()))?;
        let base = if morph.attribute("method") == Some("RELATIVE") { 0.0 } else { 1.0 };
        let offsets = targets.into_iter().map(|id| {
            let target = document
                .find(id, &["geometry"])
                .ok_or_else(|| morph.error(format!("there is no morph target `{id}`")))?;
            let moved = points_of(document, positions(target)?)?;
            if moved.len() != points.len() {
                return Err(target.error(format!(
                    "this morph target has {} vertices, and its mesh {}",
                    moved.len(),
                    points.len()
                )));
            }
            Ok(moved.into_iter().zip(points).map(|(moved, &point)| moved - point * base).collect())
        });
        Ok((offsets.collect::<Result<_>>()?, weights))
    }

    /// For each of so many points, or empty without a skin.
    pub fn influences(&self, document: &Document<'a>, points: usize) -> Result<Vec<Vec<Influence>>> {
        let Some(skin) = self.skin else { return Ok(Vec::new()) };
        let list = skin.below("combiner").map_or_else(|| skin.needed_child("vertex_weights"), Ok)?;
        let (joint, weight) = (needed_input(list, "JOINT")?, needed_input(list, "WEIGHT")?);
        let (weights, slots) = (document.table(weight)?, [slot_of(joint)?, slot_of(weight)?]);
        let stride = slots[0].max(slots[1]) + 1;
        let of_point = |own: &[u32]| {
            // Joint -1 is the mesh itself, which is no part of the model once it is skinned.
            let pairs =
                own.chunks_exact(stride).map(|pair| slots.map(|slot| pair[slot])).filter(|pair| pair[0] != u32::MAX);
            let influences =
                pairs.map(|[joint, weight]| Some(Influence { joint, weight: weights.row(weight as usize)?[0] }));
            influences
                .collect::<Option<Vec<_>>>()
                .ok_or_else(|| list.error("a vertex refers to a weight that its skin lacks"))
        };
        let mut influences: Vec<Vec<Influence>> = match list.child("vcount") {
            None => list.all("v").map(|own| of_point(&indices(own)?)).collect::<Result<_>>()?,
            Some(counts) => {
                let all = list.child("v").map(indices).transpose()?.unwrap_or_default();
                let mut rest = &all[..];
                let next = |count: u32| {
                    let own = rest.split_off(..(count as usize).saturating_mul(stride));
                    of_point(own.ok_or_else(|| counts.error("`<vcount>` asks for more than `<v>` holds"))?)
                };
                indices(counts)?.into_iter().map(next).collect::<Result<_>>()?
            }
        };
        influences.resize(points, Vec::new());
        Ok(influences)
    }

    /// `instance` may say which skeleton is meant, among several whose bones have the same names.
    pub fn joints(
        &self,
        document: &Document<'a>,
        instance: Element,
        bones: &Bones<'a>,
        rules: &Rules,
    ) -> Result<Option<Skin>> {
        let Some(skin) = self.skin else { return Ok(None) };
        let joints = skin.below("joints").ok_or_else(|| skin.error("`<skin>` needs a `<joints>`"))?;
        let names = document.names(needed_input(joints, "JOINT")?)?;
        let inverse_binds = document.table(needed_input(joints, "INV_BIND_MATRIX")?)?;
        if inverse_binds.numbers.len() < 16 * names.len()
            || !inverse_binds.numbers.iter().all(|number| number.is_finite())
        {
            return Err(joints.error("a skin needs a finite bind matrix for each joint"));
        }
        let roots = instance.all("skeleton").filter_map(|root| document.find(root.text(), &["node"]));
        let skeleton = bones.skeleton(roots.map(Element::key));
        let joint = |(name, rows): (&'a str, &[f32])| match bones.find(name, &skeleton) {
            Some(node) => Ok((node, rules.transform(&matrix(rows)))),
            None => Err(joints
                .error(format!("the skin's joint `{name}` is not in the scene"))
                .help("export the skeleton with the mesh")),
        };
        let joints = names.into_iter().zip(inverse_binds.numbers.chunks_exact(16)).map(joint);
        Ok(Some(Skin { joints: joints.collect::<Result<_>>()? }))
    }
}

/// By the key of a geometry, the first `<morph>` that is laid over it.
pub fn morphs_by_geometry<'a>(document: &Document<'a>) -> BTreeMap<usize, Element<'a>> {
    let mut morphs = BTreeMap::new();
    for morph in document.library("controller").filter_map(|controller| controller.child("morph")) {
        if let Some(base) = morph.attribute("source").and_then(|url| document.find(url, &["geometry"])) {
            morphs.entry(base.key()).or_insert(morph);
        }
    }
    morphs
}

fn positions(geometry: Element) -> Result<Element> {
    needed_input(geometry.needed_child("mesh")?.needed_child("vertices")?, "POSITION")
}

fn points_of(document: &Document, input: Element) -> Result<Vec<Vec3>> {
    Ok(document.table(input)?.rows().map(|row| padded(row).into()).collect())
}
