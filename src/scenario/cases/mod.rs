//! `for_each`, `except` and `overrides`: one file as many cases.

mod binding;
mod fill;
mod names;
mod picker;
mod variables;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::binding::Binding;
use self::picker::Picker;
use self::variables::Variables;
use super::build::{Models, Substitutes, WrittenModels};
use super::document::Document;
use super::file::WHOLE_FILE_KEYS;
use super::load::from_tree;
use super::values::Named;
use super::yaml::{self, At, Node, Value, slips};
use super::{Project, Scenario};
use crate::diagnostic::{Diagnostic, Result, Sources, advice_for};
use crate::glob::Pattern;

/// One case of a `for_each`.
#[derive(Clone, Debug)]
pub struct Variant {
    /// Safe as one file name, and unique in its scenario even where letter case does not count.
    pub name: String,
    bindings: Vec<Arc<Binding>>,
    template: Arc<Template>,
}

#[derive(Debug)]
struct Template {
    document: Document,
    root: Node,
    /// In the order in which they are laid over it.
    overrides: Vec<(Picker, Node)>,
    warnings: Vec<Diagnostic>,
    glob_folders: Vec<PathBuf>,
}

/// In name order, and never empty. `None` if the file has no `for_each`.
pub fn variants(path: &Path, project: &Project) -> Result<Option<Vec<Variant>>> {
    let (source, _) = yaml::read(path)?;
    if !WHOLE_FILE_KEYS.iter().any(|key| source.text.contains(key)) {
        return Ok(None);
    }
    let (document, root) = Document::open(path)?;
    expand(document, root, project).map_err(slips::explained)
}

fn expand(document: Document, mut root: Node, project: &Project) -> Result<Option<Vec<Variant>>> {
    let sources = &document.sources;
    let [for_each, except, overrides] = ["for_each", "except", "overrides"].map(|key| root.take(key));
    let Some((key, for_each)) = for_each else {
        let Some((idle, _)) = except.or(overrides) else { return Ok(None) };
        let message = format!("`{}` has no effect without `for_each`", sources.slice(idle.span));
        return Err(sources.error(idle.span, message));
    };
    let except: Vec<At<String>> = match except {
        Some((key, patterns)) => yaml::decode(&patterns, Some(&key), sources)?,
        None => Vec::new(),
    };
    let overrides = match overrides {
        Some(entry) => read_overrides(entry, sources)?,
        None => Vec::new(),
    };

    let variables = Variables::read(&key, &for_each, sources)?;
    let picker = |written: &At<String>| Picker::new(written, &variables);
    let excluded: Vec<Picker> = except.iter().map(picker).collect();
    let is_wanted = |name: &str, bindings: &[Arc<Binding>]| !excluded.iter().any(|picker| picker.picks(name, bindings));
    let all = variables.combinations(project, |bindings| is_wanted("", bindings))?;
    let mut cases: Vec<(String, Vec<Arc<Binding>>)> = names::of(&all).into_iter().zip(all).collect();
    cases.sort_by(|(a, _), (b, _)| a.cmp(b));
    let idle = except.iter().chain(overrides.iter().map(|(written, _)| written)).filter(|written| {
        let picker = picker(written);
        !cases.iter().any(|(name, bindings)| picker.picks(name, bindings))
    });
    let warn = |written: &At<String>| {
        let warning = sources.error(written.span, format!("`{}` matches no case", **written));
        warning.help(advice_for(written, cases.iter().map(|(name, _)| &**name)))
    };
    let warnings = idle.map(warn).collect();
    cases.retain(|(name, bindings)| is_wanted(name, bindings));
    if cases.is_empty() {
        return Err(sources.error(key.span, "`except` leaves no case, so this scenario could never fail"));
    }
    let overrides = overrides.into_iter().map(|(written, keys)| (picker(&written), keys)).collect();
    let glob_folders = variables.glob_folders;
    let template = Arc::new(Template { document, root, overrides, warnings, glob_folders });
    Ok(Some(cases.into_iter().map(|(name, bindings)| Variant { name, bindings, template: template.clone() }).collect()))
}

impl Variant {
    pub fn load(&self, project: &Project, substitutes: &Substitutes) -> Result<Scenario> {
        let unfilled = self.unfilled();
        let written = written_models(&unfilled, &self.template.document.sources);
        let models = Models { substitutes: Some(substitutes), written: Some(&written) };
        let mut scenario = from_tree(&self.template.document, &self.filled(unfilled)?, project, models)?;
        scenario.warnings.extend(self.template.warnings.iter().cloned());
        Ok(scenario)
    }

    /// As [`written`](super::written) gives a whole file.
    pub fn written(&self) -> Result<serde_json::Value> {
        Ok(super::written::of_tree(&self.filled(self.unfilled())?, &self.template.document.sources))
    }

    /// The folders below which the globs of its `for_each` look.
    pub fn glob_folders(&self) -> &[PathBuf] {
        &self.template.glob_folders
    }

    fn filled(&self, mut root: Node) -> Result<Node> {
        fill::fill(&mut root, &self.bindings, &self.template.document.sources)?;
        Ok(root)
    }

    /// With its overrides.
    fn unfilled(&self) -> Node {
        let Template { document, root, overrides, .. } = &*self.template;
        let own = overrides.iter().filter(|(picker, _)| picker.picks(&self.name, &self.bindings));
        own.fold(root.clone(), |root, (_, keys)| root.overlaid(keys.clone(), &document.sources))
    }
}

/// A name or a path that has a variable in it is like none of the filled tree's.
fn written_models(unfilled: &Node, sources: &Sources) -> WrittenModels {
    let mut written = WrittenModels::new();
    for (name, keys) in unfilled.get("entities").map_or(&[][..], Node::entries) {
        let clips =
            if let Some(Value::List(files)) = keys.get("clips").map(|own| &own.value) { &files[..] } else { &[] };
        let files = keys.get("model").into_iter().chain(clips).filter_map(|file| file.text(sources));
        written
            .extend(files.map(|file| (name.text(sources).unwrap_or_default().to_owned(), file.replace("$${", "${"))));
    }
    written
}

/// Those with wildcards first, and then the longer after the shorter: the nearer to one case, the later its word.
fn read_overrides((key, all): (Node, Node), sources: &Sources) -> Result<Vec<(At<String>, Node)>> {
    yaml::decode::<Named<Named<serde::de::IgnoredAny>>>(&all, Some(&key), sources)?;
    let mut overrides = Vec::new();
    for (pattern, keys) in all.entries().iter().filter(|(_, keys)| !keys.entries().is_empty()) {
        let is_outer = |key: &&Node| WHOLE_FILE_KEYS.iter().any(|word| key.is_text(word));
        if let Some(key) = keys.entries().iter().map(|(key, _)| key).find(is_outer) {
            return Err(sources.error(key.span, "this key belongs to the whole file, and no case can override it"));
        }
        overrides.push((yaml::decode::<At<String>>(pattern, Some(&key), sources)?, keys.clone()));
    }
    overrides
        .sort_by_cached_key(|(written, _)| (!Pattern::new(written).is_wild(), written.len(), written.value.clone()));
    Ok(overrides)
}
