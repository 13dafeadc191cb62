//! The values that a `for_each` gives its variables: those of a list, the files of a glob, or a model's clips.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::binding::Binding;
use super::fill;
use crate::diagnostic::{Result, Sources, Span};
use crate::disk::{self, Inputs};
use crate::glob::Pattern;
use crate::import::{self, Options};
use crate::scenario::yaml::{self, Node, Value};
use crate::scenario::{Project, accents, paths};

/// Variables multiply, so a few short lists could ask for any number.
const MOST_CASES: usize = 100_000;
const MOST_VARIABLES: usize = 32;

pub struct Variables<'a> {
    sources: &'a Sources,
    span: Span,
    /// In name order, as are `clips`.
    listed: Vec<Vec<Arc<Binding>>>,
    /// Each with its `clips_of`, and how that is read.
    clips: Vec<(&'a str, &'a Node, Options)>,
    /// Where each glob starts to look.
    pub glob_folders: Vec<PathBuf>,
}

impl<'a> Variables<'a> {
    pub fn read(key: &Node, for_each: &'a Node, sources: &'a Sources) -> Result<Self> {
        if for_each.entries().is_empty() {
            let error = sources.error(key.span, "`for_each` must be a map from variables to their values");
            return Err(
                error.help("write `for_each: {asset: \"props/*.glb\"}`, and `\"${asset}\"` where the value goes")
            );
        }
        if let Some((name, _)) = for_each.entries().get(MOST_VARIABLES) {
            return Err(sources.error(name.span, format!("`for_each` has over {MOST_VARIABLES} variables")));
        }
        let mut entries: Vec<&(Node, Node)> = for_each.entries().iter().collect();
        entries.sort_by_key(|(name, _)| name.text(sources));
        let mut variables =
            Self { sources, span: key.span, listed: Vec::new(), clips: Vec::new(), glob_folders: Vec::new() };
        for (name, values) in entries {
            let is_word =
                |name: &&str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
            let variable = name.text(sources).filter(is_word);
            let variable = variable
                .ok_or_else(|| sources.error(name.span, "a variable's name is made of letters, digits, `_` and `-`"))?;
            yaml::refuse_decimal_comma(values, name, sources)?;
            let is_map = values.get("as").is_some_and(|kind| kind.is_text("map"));
            match (&values.value, values.get("clips_of")) {
                (Value::Text(_), _) => variables.add(variable, std::slice::from_ref(values), true)?,
                (Value::List(items), _) if !items.is_empty() => variables.add(variable, items, false)?,
                (Value::Map(entries), Some(model)) if entries.len() == 1 + usize::from(is_map) => {
                    variables.clips.push((variable, model, Options { is_map, ..Options::default() }))
                }
                _ => {
                    let message =
                        format!("`{variable}` must be a glob, a list of one or more values, or `{{clips_of: MODEL}}`");
                    return Err(sources.error(values.span, message));
                }
            }
        }
        Ok(variables)
    }

    pub fn has_value(&self, text: &str) -> bool {
        self.listed.iter().flatten().any(|binding| binding.whole == text)
    }

    /// Every way to give each variable a value. No model is read for a case that `is_wanted` has turned down.
    pub fn combinations(
        &self,
        project: &Project,
        is_wanted: impl Fn(&[Arc<Binding>]) -> bool,
    ) -> Result<Vec<Vec<Arc<Binding>>>> {
        self.refuse_too_many(self.listed.iter().map(Vec::len).fold(1, usize::saturating_mul))?;
        let mut cases = vec![Vec::new()];
        for values in &self.listed {
            cases = self.multiply(cases, |_| Ok(values.clone()))?;
        }
        for &(variable, model, options) in &self.clips {
            cases = self.multiply(cases, |case| {
                self.clips_of(variable, (model, options), case, is_wanted(case).then_some(project))
            })?;
        }
        Ok(cases)
    }

    fn multiply(
        &self,
        cases: Vec<Vec<Arc<Binding>>>,
        values: impl Fn(&[Arc<Binding>]) -> Result<Vec<Arc<Binding>>>,
    ) -> Result<Vec<Vec<Arc<Binding>>>> {
        let mut longer = Vec::new();
        for case in cases {
            longer.extend(values(&case)?.into_iter().map(|value| case.iter().cloned().chain([value]).collect()));
            self.refuse_too_many(longer.len())?;
        }
        Ok(longer)
    }

    fn refuse_too_many(&self, cases: usize) -> Result<()> {
        if cases > MOST_CASES {
            return Err(self.sources.error(self.span, format!("`for_each` makes over {MOST_CASES} cases")));
        }
        Ok(())
    }

    /// In a list, only text with a `*` is a glob.
    fn add(&mut self, variable: &str, items: &[Node], is_glob: bool) -> Result<()> {
        self.refuse_too_many(items.len())?;
        // The files' names will be composed. An accent that is written as an escape is not yet.
        let glob_of = |item: &Node| item.as_text().filter(|text| is_glob || text.contains('*')).map(disk::composed);
        let globs: Vec<Pattern> = items.iter().filter_map(glob_of).map(|glob| Pattern::new(&glob)).collect();
        let folder = disk::folder_of(self.sources.path(items[0].span));
        self.glob_folders.extend(globs.iter().map(|glob| folder.join(glob.fixed_start(folder))));
        // What all the globs start with tells no case from another, and may be a path of this machine.
        let first = globs.first().map_or("", |glob| glob.fixed_start(folder));
        let mut starts = first.rmatch_indices('/').map(|(at, _)| &first[..=at]);
        let shared =
            starts.find(|start| globs.iter().all(|glob| glob.fixed_start(folder).starts_with(start))).unwrap_or("");
        let (mut values, mut seen) = (Vec::new(), BTreeSet::new());
        for item in items {
            let Some(glob) = glob_of(item) else {
                let value = self.written(variable, item)?;
                if !seen.insert(value.whole.clone()) {
                    return Err(self.sources.error(item.span, format!("`{variable}` has this value twice")));
                }
                values.push(value);
                continue;
            };
            let place = || self.sources.place(item.span);
            let files = files_of(&glob, folder).map_err(|error| error.at(place()))?;
            if files.is_empty() {
                let error = self.sources.error(item.span, format!("no file matches `{glob}`"));
                return Err(
                    error.help("a glob starts from the scenario's folder; `*` stays in one folder, and `**` goes down")
                );
            }
            for file in files.into_iter().filter(|file| seen.insert(file.clone())) {
                let value = self.written(variable, &Node { value: Value::Text(file.clone()), span: item.span })?;
                values.push(Binding { label: file[shared.len()..].to_owned(), is_found: true, ..value });
            }
        }
        self.listed.push(values.into_iter().map(Arc::new).collect());
        Ok(())
    }

    fn written(&self, variable: &str, item: &Node) -> Result<Binding> {
        let whole = self.spelt(item);
        let part =
            |name: &str, text: &str| (name.to_owned(), Node { value: Value::Text(text.to_owned()), span: item.span });
        let parts = match &item.value {
            Value::Null => return Err(self.sources.error(item.span, format!("a value of `{variable}` is empty"))),
            Value::Text(path) => {
                let (folder, name) = path.rsplit_once(['/', '\\']).unwrap_or((".", path));
                vec![part("folder", folder), part("name", name), part("stem", import::stem_of(Path::new(name)))]
            }
            _ => item.entries().iter().map(|(key, value)| (self.spelt(key), value.clone())).collect(),
        };
        let label = item.get("name").map_or_else(|| whole.clone(), |name| self.spelt(name));
        Ok(Binding { variable: variable.to_owned(), value: Some(item.clone()), parts, whole, label, is_found: false })
    }

    /// The plain values within it, one after another.
    fn spelt(&self, node: &Node) -> String {
        let mut entries: Vec<&(Node, Node)> = node.entries().iter().collect();
        entries.sort_by_key(|(key, _)| key.text(self.sources));
        let within: Vec<String> = match &node.value {
            Value::List(items) => items.iter().map(|item| self.spelt(item)).collect(),
            _ => entries.into_iter().map(|(_, value)| self.spelt(value)).collect(),
        };
        node.text(self.sources).map_or_else(|| within.join("_"), str::to_owned)
    }

    /// A model that has no clip, or cannot be read, still has one case, in which any error shows.
    fn clips_of(
        &self,
        variable: &str,
        (model, options): (&Node, Options),
        case: &[Arc<Binding>],
        project: Option<&Project>,
    ) -> Result<Vec<Arc<Binding>>> {
        let mut model = model.clone();
        fill::fill(&mut model, case, self.sources)?;
        let written =
            model.as_text().ok_or_else(|| self.sources.error(model.span, "`clips_of` must be a model's file"))?;
        let path = paths::find(self.sources, model.span, written)?;
        let mut clips = Vec::new();
        if let Some(project) = project {
            disk::open(&path).map_err(|error| error.at(self.sources.place(model.span)))?;
            if let Ok(imported) = import::load_model(&path, options, &project.search, &mut Inputs::beside(&path)) {
                clips = accents::with_composed_names(imported.model).clips;
            }
        }
        let node = |value| Node { value, span: model.span };
        let none = Binding {
            variable: variable.to_owned(),
            value: None,
            parts: Vec::new(),
            whole: String::new(),
            label: String::new(),
            is_found: true,
        };
        let bindings = clips.iter().enumerate().map(|(index, clip)| {
            // A name chooses the first clip that has it.
            let is_namesake = clips[..index].iter().any(|earlier| earlier.name == clip.name);
            let (name, number) = (Value::Text(clip.name.clone()), Value::Number(index as f64));
            let label = if is_namesake { format!("{}.{index}", clip.name) } else { clip.name.clone() };
            let value = Some(node(if is_namesake { number } else { name.clone() }));
            let parts = [("duration", Value::Number(clip.duration_s().into())), ("name", name)];
            let parts = parts.map(|(part, value)| (part.to_owned(), node(value))).into();
            Binding { value, parts, whole: label.clone(), label, ..none.clone() }
        });
        Ok(if clips.is_empty() { vec![Arc::new(none)] } else { bindings.map(Arc::new).collect() })
    }
}

/// In whichever form the disk has their accents, so that a case has one name on every system.
fn files_of(glob: &str, folder: &Path) -> Result<BTreeSet<String>> {
    let mut files = BTreeSet::new();
    for form in BTreeSet::from([glob.to_owned(), accents::decomposed(glob)]) {
        files.extend(Pattern::new(&form).files(folder)?.iter().map(|file| disk::composed(file)));
    }
    Ok(files)
}
