//! Finds what the source engines forbid in a model, or would show wrongly.

mod clips;
mod rig;
mod rule;
mod shadows;

use std::collections::BTreeSet;
use std::path::Path;

pub use self::rule::{Need, Profile, Rule};
use super::Notes;
use crate::diagnostic::{Diagnostic, quoted_list};
use crate::math::Vec3;
use crate::scene::Model;

/// HPL1's advice is one. A few are usual, and a warning for those would only be tuned out.
const MOST_MATERIALS: usize = 4;

/// The diagnostic says where the fault is, and its help how to fix it.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub rule: Rule,
    pub diagnostic: Diagnostic,
}

/// All that its reader noted of a file, and all that can be read off its model if it has one. In the order of the rules.
pub fn findings(path: &Path, model: Option<&Model>, notes: Notes) -> Vec<Finding> {
    let missing = notes.missing_textures.into_iter().map(|missing| (Rule::MissingTexture, missing.error));
    let noted = missing.chain(notes.warnings.into_iter().map(|warning| (Rule::Unsupported, warning)));
    let mut found: Vec<Finding> = notes.marker_faults.into_iter().chain(notes.findings).collect();
    for (rule, diagnostic) in noted {
        if !found.iter().any(|finding| finding.diagnostic == diagnostic) {
            found.push(Finding { rule, diagnostic });
        }
    }
    if let Some(model) = model {
        let mut linter = Linter { path, model, found: &mut found };
        linter.shadows();
        linter.rig();
        linter.clips();
        linter.materials();
    }
    let mut seen = BTreeSet::new();
    found.retain(|finding| seen.insert((finding.rule, finding.diagnostic.to_string())));
    found.sort_by_key(|finding| finding.rule);
    found
}

struct Linter<'a> {
    path: &'a Path,
    model: &'a Model,
    found: &'a mut Vec<Finding>,
}

impl<'a> Linter<'a> {
    fn flag(&mut self, rule: Rule, cause: String, fix: &str) {
        self.found.push(Finding { rule, diagnostic: Diagnostic::in_file(self.path, cause).help(fix) });
    }

    /// Names a few of them.
    fn nodes(&self, nodes: impl IntoIterator<Item = usize>) -> String {
        quoted_list(nodes.into_iter().map(|node| &self.model.nodes[node].name), 4)
    }

    /// Those above a node, nearest first.
    fn ancestors(&self, node: usize) -> impl Iterator<Item = usize> + use<'a> {
        let nodes = &self.model.nodes;
        std::iter::successors(nodes[node].parent, |&node| nodes[node].parent)
    }

    fn materials(&mut self) {
        let names: Vec<&str> = self.model.materials().map(|material| &*material.name).collect();
        let (mut distinct, mut repeated) = (BTreeSet::new(), BTreeSet::new());
        repeated.extend(names.iter().filter(|name| !distinct.insert(**name)));
        if distinct.len() > MOST_MATERIALS {
            let cause = format!(
                "it has {} materials, and each costs a draw call: {}",
                distinct.len(),
                quoted_list(distinct, 6)
            );
            self.flag(Rule::ManyMaterials, cause, "bake them into one material, with one texture");
        }
        if !repeated.is_empty() {
            let cause = format!("several of its materials are called {}", quoted_list::<&&str>(repeated, 6));
            self.flag(Rule::DuplicateMaterialName, cause, "give each a name of its own, starting with the model's");
        }
    }
}

/// As a scenario would write it, to a millimetre.
fn point(point: Vec3) -> String {
    format!("[{}]", point.to_array().map(|number| ((number * 1000.0).round() / 1000.0 + 0.0).to_string()).join(", "))
}
