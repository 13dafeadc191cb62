//! A team's own limits.

use super::{Linter, Rule};
use crate::diagnostic::advice_for;
use crate::disk::composed;

const FIX: &str = "bring it within that, or change `lint.limits` in simtest.yaml";

#[derive(Clone, Debug, Default)]
pub struct TeamLimits {
    pub triangles: Option<usize>,
    pub bones: Option<usize>,
    /// Of a side, in pixels.
    pub texture_size: Option<u32>,
    /// The least and the most that its longest side may be.
    pub size_m: Option<[f32; 2]>,
    /// The names of the nodes that it must have.
    pub nodes: Option<Vec<String>>,
}

impl TeamLimits {
    pub fn or(self, outer: Self) -> Self {
        Self {
            triangles: self.triangles.or(outer.triangles),
            bones: self.bones.or(outer.bones),
            texture_size: self.texture_size.or(outer.texture_size),
            size_m: self.size_m.or(outer.size_m),
            nodes: self.nodes.or(outer.nodes),
        }
    }
}

impl Linter<'_> {
    pub(super) fn limits(&mut self, limits: &TeamLimits) {
        let model = self.model;
        for (count, most, what) in
            [(model.triangle_count(), limits.triangles, "triangles"), (model.bones.len(), limits.bones, "bones")]
        {
            if let Some(most) = most.filter(|&most| count > most) {
                self.flag(Rule::OverLimit, format!("it has {count} {what}, and the limit is {most}"), FIX);
            }
        }
        for material in model.materials() {
            let scripted = material
                .script
                .iter()
                .flat_map(|script| &script.passes)
                .flat_map(|pass| &pass.units)
                .flat_map(|unit| &unit.frames);
            for texture in material.textures.iter().flatten().map(|used| &used.texture).chain(scripted) {
                let [width, height] = texture.image.size();
                if let Some(most) = limits.texture_size.filter(|&most| width.max(height) > most) {
                    let cause =
                        format!("a texture of `{}` is {width} × {height}, and the limit is {most}", material.name);
                    self.flag(Rule::OverLimit, cause, FIX);
                }
            }
        }
        if let Some([least, most]) = limits.size_m
            && let Some(size) = model.bounds().map(|bounds| bounds.size().max_element())
            // A wall of 4 m is often a rounding over that.
&& !(least * 0.99999..=most * 1.00001).contains(&size)
        {
            let limit = if size > most { format!("the limit is {most}") } else { format!("the least is {least}") };
            self.flag(Rule::OverLimit, format!("its longest side is {size} m, and {limit} m"), FIX);
        }
        let names = || model.nodes.iter().map(|node| &*node.name);
        for wanted in limits.nodes.iter().flatten().filter(|&wanted| names().all(|name| composed(name) != *wanted)) {
            self.flag(Rule::MissingNode, format!("it has no node `{wanted}`"), &advice_for(wanted, names()));
        }
    }
}
