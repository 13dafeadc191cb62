//! `simtest.yaml`: what all the scenarios of a project share.

use std::path::{Path, PathBuf};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use super::file::{Solver, Tolerance};
use super::paths;
use super::values::{Length, Named, OneOr, Whole};
use super::yaml::{self, At, slips};
use crate::capture::Grade;
use crate::diagnostic::{Place, Result, Sources, shown};
use crate::disk;
use crate::glob::Pattern;
use crate::hash::Hash;
use crate::import::lint::{Profile, Rule, TeamLimits};
use crate::scene::PartialTolerance;
use crate::world::StockRapier;

#[derive(Debug, Default)]
pub struct Project {
    /// `None` if it has none, and all else is as by default.
    pub file: Option<(PathBuf, Hash)>,
    pub search: Vec<PathBuf>,
    pub out: Option<PathBuf>,
    pub adapter: Option<String>,
    pub engine: Option<EngineSetting>,
    pub(super) tolerance: PartialTolerance,
    pub stock_rapier: Option<StockRapier>,
    /// The worst grade that passes.
    pub allow: Grade,
    pub profile: Option<Profile>,
    ignore_changes: Vec<Pattern>,
    allowed: Vec<(Pattern, Vec<Rule>)>,
    /// The shorter pattern first.
    limits: Vec<(Pattern, TeamLimits)>,
}

/// The key `engine` or `physics`. Whoever starts the command checks it.
#[derive(Debug)]
pub struct EngineSetting {
    pub command: String,
    /// It is `engine`.
    pub draws: bool,
    pub place: Place,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct File {
    /// Folders, with all below them, in which to find what models name.
    #[serde(default)]
    search: Vec<At<String>>,
    /// The default of `--out`.
    out: Option<At<String>>,
    /// The default of `--adapter`.
    adapter: Option<String>,
    /// The default of `--engine`: a command that runs each scenario and draws it.
    engine: Option<At<String>>,
    /// The default of `--physics`: a command that gives only the motion, which simtest then draws.
    physics: Option<At<String>>,
    /// That of each scenario that names none.
    solver: Option<Solver>,
    /// How far a run may be from its golden, unless its scenario says otherwise.
    #[serde(default)]
    tolerance: Tolerance,
    /// The default of `--allow` for `run` and `cargo test`: the worst grade that passes.
    #[serde(default)]
    #[schemars(schema_with = "grades")]
    allow: Option<At<String>>,
    /// Files, folders and globs that `--changed` may pass over.
    #[serde(default)]
    ignore_changes: Vec<String>,
    /// The defaults of `simtest lint`.
    #[serde(default)]
    lint: Lint,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Lint {
    /// The default of `--profile`.
    #[schemars(schema_with = "profiles")]
    profile: Option<At<String>>,
    /// The rules to pass over, by folder, file or glob.
    #[serde(default)]
    #[schemars(schema_with = "allowances")]
    allow: Named<Vec<At<String>>>,
    /// What a model may have, by folder, file or glob. Where several give one key, the longest wins.
    #[serde(default)]
    limits: Named<Limits>,
}

impl Lint {
    fn profile(&self, sources: &Sources) -> Result<Option<Profile>> {
        let Some(word) = &self.profile else { return Ok(None) };
        choice(sources, "profile", word, str::parse).map(Some)
    }

    fn allowed(&self, sources: &Sources) -> Result<Vec<(Pattern, Vec<Rule>)>> {
        let mut allowed = Vec::new();
        for (pattern, words) in &self.allow.0 {
            let rules = words.iter().map(|word| choice(sources, "rule", word, str::parse::<Rule>));
            allowed.push((Pattern::new(pattern), rules.collect::<Result<_>>()?));
        }
        Ok(allowed)
    }

    /// The shorter pattern first.
    fn limits(&self, sources: &Sources) -> Result<Vec<(Pattern, TeamLimits)>> {
        let mut written = Vec::from_iter(&self.limits.0);
        written.sort_by_key(|(pattern, _)| pattern.len());
        written.into_iter().map(|(pattern, own)| Ok((Pattern::new(pattern), own.read(sources)?))).collect()
    }
}

/// Reads one of a set of words. The error of `parse` is advice.
fn choice<T>(
    sources: &Sources,
    what: &str,
    word: &At<String>,
    parse: fn(&str) -> std::result::Result<T, String>,
) -> Result<T> {
    parse(word).map_err(|advice| sources.error(word.span, format!("there is no {what} `{}`", **word)).help(advice))
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Limits {
    /// The most, counting each instance.
    triangles: Option<Whole<0, { u32::MAX }>>,
    /// The most.
    bones: Option<Whole<0, { u32::MAX }>>,
    /// The longest side of any texture, in pixels.
    texture_size: Option<Whole<1, { u32::MAX }>>,
    /// The most metres along its longest side, or the least and the most.
    size: Option<At<OneOr<Length, [Length; 2]>>>,
    /// The names of the nodes that it must have.
    nodes: Option<Vec<String>>,
}

impl Limits {
    fn read(&self, sources: &Sources) -> Result<TeamLimits> {
        let size_m = self.size.map(|size| match size.value {
            OneOr::One(most) => Ok([0.0, most.0]),
            OneOr::Each([least, most]) if least.0 <= most.0 => Ok([least.0, most.0]),
            OneOr::Each(_) => Err(sources.error(size.span, "the least size comes first")),
        });
        Ok(TeamLimits {
            triangles: self.triangles.map(|most| most.0 as usize),
            bones: self.bones.map(|most| most.0 as usize),
            texture_size: self.texture_size.map(|most| most.0),
            size_m: size_m.transpose()?,
            nodes: self.nodes.clone(),
        })
    }
}

fn grades(_: &mut SchemaGenerator) -> Schema {
    json_schema!({"enum": Grade::ALLOWABLE.map(Grade::word)})
}

fn profiles(_: &mut SchemaGenerator) -> Schema {
    json_schema!({"enum": Profile::ALL.map(Profile::name)})
}

fn allowances(_: &mut SchemaGenerator) -> Schema {
    let rules: Vec<&str> = Rule::ALL.iter().map(|rule| rule.name()).collect();
    json_schema!({"type": "object", "additionalProperties": {"type": "array", "items": {"enum": rules}}})
}

impl Project {
    /// The first is the usual one. One that was passed over for its spelling would leave its tolerances out unsaid.
    pub const FILE_NAMES: [&str; 4] = ["simtest.yaml", "simtest.yml", "simtest.YAML", "simtest.YML"];

    /// The nearest `simtest.yaml` in or above a folder, within its repository.
    pub fn file_for(folder: &Path) -> Option<PathBuf> {
        let folder = disk::tidied(&std::path::absolute(folder.join(".")).ok()?);
        for above in folder.ancestors() {
            let own = Self::FILE_NAMES.map(|name| above.join(name)).into_iter().find(|file| file.exists());
            if own.is_some() || above.join(".git").exists() {
                return own;
            }
        }
        None
    }

    pub fn around(folder: &Path) -> Result<Self> {
        Self::file_for(folder).map_or(Ok(Self::default()), |path| Self::read(&path).map_err(slips::explained))
    }

    /// For one that does not load: only its `out`, if a line of its own gives that.
    pub fn salvaged(folder: &Path) -> Self {
        #[derive(Deserialize)]
        struct Line {
            out: String,
        }
        let out = Self::file_for(folder).and_then(|file| {
            let text = disk::decode_any_text(&disk::read(&file).ok()?);
            let line = text.lines().find(|line| line.starts_with("out:")).unwrap_or(&text);
            serde_saphyr::from_str(line).ok().map(|Line { out }| disk::mentioned_in(&file, &out))
        });
        Self { out, ..Self::default() }
    }

    fn read(path: &Path) -> Result<Self> {
        let (source, hash) = yaml::read(path)?;
        let root = yaml::parse(&source)?;
        let sources = Sources::new(path, source);
        let file: File = yaml::decode(&root, None, &sources)?;
        let folder = |written: &At<String>| match paths::find(&sources, written.span, written)? {
            folder if folder.is_dir() => Ok(folder),
            folder => Err(sources.error(written.span, format!("there is no folder {}", shown(&folder)))),
        };
        let setting = |written: At<String>, draws: bool| {
            Some(EngineSetting { place: sources.place(written.span), command: written.value, draws })
        };
        let engine = match (file.engine, file.physics) {
            (Some(_), Some(physics)) => {
                let error = sources.error(physics.span, "a project has either `engine` or `physics`, not both");
                return Err(error.help("keep `engine` if the program draws its own frames, and `physics` if not"));
            }
            (Some(engine), None) => setting(engine, true),
            (None, Some(physics)) => setting(physics, false),
            (None, None) => None,
        };
        Ok(Self {
            engine,
            file: Some((path.to_owned(), hash)),
            search: file.search.iter().map(folder).collect::<Result<_>>()?,
            out: file.out.map(|out| paths::find(&sources, out.span, &out)).transpose()?,
            adapter: file.adapter,
            stock_rapier: file.solver.and_then(|solver| solver.0),
            tolerance: file.tolerance.limits(),
            ignore_changes: file.ignore_changes.iter().map(|written| Pattern::new(written)).collect(),
            allow: match &file.allow {
                Some(word) => choice(&sources, "grade to allow", word, Grade::allowable)?,
                None => Grade::default(),
            },
            profile: file.lint.profile(&sources)?,
            allowed: file.lint.allowed(&sources)?,
            limits: file.lint.limits(&sources)?,
        })
    }

    /// Whether a file may break a rule.
    pub fn allows(&self, rule: Rule, file: &Path) -> bool {
        self.allowed.iter().any(|(pattern, rules)| rules.contains(&rule) && self.covers(pattern, file))
    }

    pub fn limits_for(&self, file: &Path) -> TeamLimits {
        let own = self.limits.iter().filter(|(pattern, _)| self.covers(pattern, file));
        own.fold(TeamLimits::default(), |outer, (_, limits)| limits.clone().or(outer))
    }

    /// Whether a file that no scenario reads is known to bear on none.
    pub fn ignores_change(&self, file: &Path) -> bool {
        self.ignore_changes.iter().any(|pattern| self.covers(pattern, file))
    }

    fn covers(&self, pattern: &Pattern, file: &Path) -> bool {
        let path = self.file.as_ref().map(|(own, _)| disk::path_from(disk::folder_of(own), file));
        path.is_some_and(|path| pattern.covers(&disk::composed(&path)))
    }
}
