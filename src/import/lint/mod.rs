//! Finds a model's everyday faults, what the source engines forbid in it, and where it is over a team's limits.

mod clips;
mod fixtures;
mod limits;
mod meshes;
mod nodes;
mod rig;
mod rule;
mod shadows;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

pub use self::limits::TeamLimits;
pub use self::rule::{Finding, Need, Profile, Rule};
use super::file_names::has_extension;
use super::markers::Dialect;
use super::{Notes, Options};
use crate::diagnostic::{Diagnostic, quoted_list};
use crate::math::{Affine, Vec3};
use crate::scene::{Clip, Curve, Model, Primitive, Property};

/// Before a node's name, for a node that a reader adds to hold its scale. A finding names the file's own node.
pub(super) const SCALE_HOLDER: &str = "scale of ";

/// HPL1's advice is one. A few are usual, and a warning for those would only be tuned out.
const MOST_MATERIALS: usize = 4;

/// What a file is held to, beside the rules for all.
#[derive(Default)]
pub struct Standards {
    /// An engine's rules also hold for the files of its own formats.
    pub profile: Option<Profile>,
    pub limits: TeamLimits,
}

/// All that its reader noted of a file, and all that can be read off its model if it has one. In the order of the rules.
pub fn findings(
    path: &Path,
    model: Option<&Model>,
    options: Options,
    notes: Notes,
    standards: &Standards,
) -> Vec<Finding> {
    let engines = [standards.profile, engine_of(path, notes.dialect)];
    let applies = |rule: Rule| if let Need::Of(engine) = rule.need() { engines.contains(&Some(engine)) } else { true };
    let missing = notes.missing_textures.into_iter().map(|missing| (Rule::MissingTexture, missing.error));
    let noted = missing.chain(notes.warnings.into_iter().map(|warning| (Rule::Unsupported, warning)));
    let mut found: Vec<Finding> = notes.findings;
    for (rule, diagnostic) in noted {
        if !found.iter().any(|finding| finding.diagnostic == diagnostic) {
            found.push(Finding { rule, diagnostic });
        }
    }
    if let Some(model) = model {
        // A `.fpe` sizes and turns its model by a nameless root.
        let root = model.nodes.first().filter(|root| root.name.is_empty() && notes.wrapped.is_some());
        let to_file = root.map_or(Affine::IDENTITY, |root| root.local.inverse());
        let path = notes.wrapped.as_deref().unwrap_or(path);
        let mut linter = Linter { path, model, to_file, idle_bones: &notes.idle_bones, found: &mut found };
        if applies(Rule::ShadowDuplicateFace) {
            linter.shadows();
        }
        linter.meshes(options.is_map);
        linter.hierarchy(options.is_map);
        linter.limits(&standards.limits);
        linter.spheres();
        linter.clips();
        let finds_materials_by_name = applies(Rule::DuplicateMaterialName);
        linter.material_names(if finds_materials_by_name { Rule::DuplicateMaterialName } else { Rule::DuplicateName });
        // A map is many objects, and no body.
        if !options.is_map {
            linter.rig();
            linter.fixtures(notes.dialect);
            linter.material_count();
        }
    }
    found.retain(|finding| applies(finding.rule));
    // A marker that makes no sense stops a scenario, whichever engine it is for.
    found.splice(..0, notes.marker_faults);
    let mut seen = BTreeSet::new();
    found.retain(|finding| seen.insert((finding.rule, finding.diagnostic.to_string())));
    found.sort_by_key(|finding| finding.rule);
    found
}

/// The engine that a file's format belongs to.
fn engine_of(path: &Path, dialect: Dialect) -> Option<Profile> {
    let is_any = |extensions: &[&str]| extensions.iter().any(|extension| has_extension(path, extension));
    if is_any(&["x", "fpe"]) {
        Some(Profile::GameGuru)
    } else if is_any(&["mesh", "xml", "skeleton", "material"]) {
        Some(Profile::OpenClonk)
    } else {
        (dialect == Dialect::Hpl1 || is_any(&["ent"])).then_some(Profile::Hpl1)
    }
}

struct Linter<'a> {
    /// The file that has the meshes.
    path: &'a Path,
    model: &'a Model,
    /// From the model's space to that of this file.
    to_file: Affine,
    idle_bones: &'a [String],
    found: &'a mut Vec<Finding>,
}

impl<'a> Linter<'a> {
    fn flag(&mut self, rule: Rule, cause: String, fix: &str) {
        self.found.push(Finding { rule, diagnostic: Diagnostic::in_file(self.path, cause).help(fix) });
    }

    /// Names a few of them.
    fn nodes(&self, nodes: impl IntoIterator<Item = usize>) -> String {
        quoted_list(nodes.into_iter().map(|node| self.model.nodes[node].name.trim_start_matches(SCALE_HOLDER)), 4)
    }

    /// Those above a node, nearest first.
    fn ancestors(&self, node: usize) -> impl Iterator<Item = usize> + use<'a> {
        let nodes = &self.model.nodes;
        std::iter::successors(nodes[node].parent, |&node| nodes[node].parent)
    }

    fn material_count(&mut self) {
        let distinct: BTreeSet<&str> = self.model.materials().map(|material| &*material.name).collect();
        if distinct.len() > MOST_MATERIALS {
            let cause = format!(
                "it has {} materials, and each costs a draw call: {}",
                distinct.len(),
                quoted_list(distinct, 6)
            );
            self.flag(Rule::ManyMaterials, cause, "bake them into one material, with one texture");
        }
    }

    fn material_names(&mut self, rule: Rule) {
        // Readers give lines and points an unlit copy of their material.
        let parts = self.model.nodes.iter().flat_map(|node| &node.parts);
        let (mut firsts, mut repeated) = (BTreeMap::new(), BTreeSet::new());
        for material in parts.filter(|part| part.mesh.primitive() == Primitive::Triangles).map(|part| &part.material) {
            if !Arc::ptr_eq(firsts.entry(&material.name).or_insert_with(|| material.clone()), material) {
                repeated.insert(&material.name);
            }
        }
        if !repeated.is_empty() {
            let cause = format!("several of its materials are called {}", quoted_list(repeated, 6));
            self.flag(rule, cause, "give each a name of its own, starting with the model's");
        }
    }
}

fn moves(curve: &Curve) -> bool {
    curve.times_s.iter().any(|&time_s| curve.at(time_s) != curve.at(0.0))
}

/// The curves of a clip that give a node another scale than it has at rest.
pub fn scaling<'a>(model: &'a Model, clip: &'a Clip) -> impl Iterator<Item = &'a Curve> {
    clip.curves.iter().filter(|curve| curve.property == Property::Scale).filter(|curve| {
        let rest = model.nodes[curve.node].rest.scale;
        let is_rest =
            |&time_s: &f32| Vec3::from_slice(&curve.at(time_s)).abs_diff_eq(rest, 1e-3 * rest.abs().max_element());
        !curve.times_s.iter().all(is_rest)
    })
}

/// As a scenario would write it, to a millimetre.
fn point(point: Vec3) -> String {
    format!("[{}]", point.to_array().map(|number| ((number * 1000.0).round() / 1000.0 + 0.0).to_string()).join(", "))
}
