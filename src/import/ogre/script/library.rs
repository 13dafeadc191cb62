//! Finds the script that defines a name. Names are global, so that may be any script in reach.
//! A file is only skimmed until something in it is used: its faults harm nobody else, and it is no input.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use encoding_rs::UTF_8;

use super::tokens::{Cursor, ScriptFile, Word};
use crate::diagnostic::{Diagnostic, Result, Source, advice_for, shown};
use crate::disk;
use crate::import::importer::Importer;
use crate::import::{is_script, text};

/// OpenClonk keeps what several objects share in a folder above theirs.
const MOST_FOLDERS_ABOVE: usize = 8;

/// Of the broken scripts that might have had a name which was not found.
const MOST_SUSPECTS: usize = 4;
const KEYWORDS: [&str; 4] = ["material", "vertex_program", "fragment_program", "geometry_program"];

#[derive(Clone)]
pub struct Definition {
    /// One of `KEYWORDS`.
    pub kind: &'static str,
    pub name: Word,
    /// From after the name, up to the next definition.
    pub body: Cursor,
}

pub struct Skimmed {
    /// What comes before the first definition.
    pub lead: Cursor,
    pub definitions: Vec<Definition>,
    /// The places among those of each name.
    by_name: BTreeMap<String, Vec<usize>>,
}

impl Skimmed {
    pub fn new(path: &Path, source: Source) -> Self {
        let file = Rc::new(ScriptFile::new(path.to_owned(), source));
        let (mut starts, mut depth) = (Vec::<(usize, &str)>::new(), 0_usize);
        for (at, token) in file.tokens.iter().enumerate() {
            let is_name = starts.last().is_some_and(|last| last.0 + 1 == at || file.word(at - 1) == ":");
            match file.word(at) {
                "{" => depth += 1,
                "}" => depth = depth.saturating_sub(1),
                // At the start of a line it ends a block that was left open.
                word if !is_name && (depth == 0 || token.starts_line) && at + 1 < file.tokens.len() => {
                    if let Some(kind) = KEYWORDS.into_iter().find(|&keyword| keyword == word) {
                        starts.push((at, kind));
                        depth = 0;
                    }
                }
                _ => {}
            }
        }
        let start_of = |nth: usize| starts.get(nth).map_or(file.tokens.len(), |start| start.0);
        let definitions = starts.iter().enumerate().map(|(nth, &(at, kind))| {
            let mut body = Cursor { file: file.clone(), rest: at + 2..start_of(nth + 1) };
            let mut name = body.last();
            // Exporters write a name with spaces just as it is.
            while kind == "material" && body.line_goes_on() && body.peek() != ":" {
                body.rest.next();
                name.span.end = body.last().span.end;
            }
            name.text = file.source.slice(name.span).to_owned();
            Definition { kind, name, body }
        });
        let definitions: Vec<Definition> = definitions.collect();
        let mut by_name = BTreeMap::<String, Vec<usize>>::new();
        for (place, definition) in definitions.iter().enumerate() {
            by_name.entry(definition.name.text.clone()).or_default().push(place);
        }
        Self { definitions, by_name, lead: Cursor { rest: 0..start_of(0), file } }
    }

    fn named(&self, kind: &str, name: &str) -> impl Iterator<Item = &Definition> {
        let namesakes = self.by_name.get(name).into_iter().flatten().map(|&place| &self.definitions[place]);
        namesakes.filter(move |definition| definition.kind == kind)
    }
}

/// Between definitions there may be only what needs nothing done.
pub fn check_gap(mut gap: Cursor) -> Result<()> {
    while gap.rest.next().is_some() {
        match &*gap.last().text {
            "import" => gap.skip_line(),
            "abstract" if gap.rest.is_empty() => {}
            "}" => return Err(gap.last().error("this `}` closes nothing")),
            _ => return Err(gap.last().unknown("a script, outside all braces", &KEYWORDS.join(" "))),
        }
    }
    Ok(())
}

#[derive(Default)]
pub struct Library {
    /// Each folder's scripts, in name order.
    folders: BTreeMap<PathBuf, Vec<Result<Rc<Skimmed>>>>,
    /// Those that have been noted as inputs.
    used: BTreeSet<PathBuf>,
}

impl Library {
    /// What `from`, a mesh or a script, means by a name: its own, or the nearest. All that the same folder has of
    /// that name come back, and the first counts. The error says where the search has been.
    pub fn find(&mut self, from: &Path, kind: &str, name: &str, importer: &mut Importer) -> Result<Vec<Definition>> {
        let own = disk::folder_of(from);
        let folders = [vec![own.to_owned()], folders_above(own), importer.finder.folders(from)].concat();
        for folder in &folders {
            let scripts = self.scripts_in(folder).iter().flatten();
            let mut found: Vec<Definition> = scripts.flat_map(|script| script.named(kind, name)).cloned().collect();
            found.sort_by_key(|definition| definition.name.file.path != from);
            let Some(first) = found.first() else { continue };
            let script = &first.name.file.path;
            if !self.used.contains(script) {
                importer.inputs.read(script)?;
                self.used.insert(script.clone());
            }
            return Ok(found);
        }
        Err(self.not_found(from, kind, name, &folders, importer))
    }

    /// Names what is like it beside `from`, the broken scripts that might have had it, and where the search has been.
    fn not_found(
        &mut self,
        from: &Path,
        kind: &str,
        name: &str,
        folders: &[PathBuf],
        importer: &mut Importer,
    ) -> Diagnostic {
        let own = disk::folder_of(from);
        let beside = self.scripts_in(own);
        let known = beside.iter().flatten().flat_map(|script| &script.definitions).filter(|it| it.kind == kind);
        let known: Vec<&str> = known.map(|definition| &*definition.name.text).collect();
        let mut error = Diagnostic::input(format!("the {} `{name}` was not found", kind.replace('_', " ")));
        if !known.is_empty() {
            error = error.help(advice_for(name, known));
        }
        let mut faults: Vec<Diagnostic> =
            beside.iter().flatten().filter_map(|it| check_gap(it.lead.clone()).err()).collect();
        for folder in BTreeSet::from_iter(folders) {
            faults.extend(self.scripts_in(folder).iter().filter_map(|script| script.as_ref().err().cloned()));
        }
        for fault in faults.iter().take(MOST_SUSPECTS) {
            error = error.more_help(&format!("it may be in a script that is broken: {fault}"));
        }
        let scripts = format!("the `.material` files of {} and of the folders above it do not define it", shown(own));
        error.more_help(&scripts).more_help(&importer.finder.looked(from))
    }

    fn scripts_in(&mut self, folder: &Path) -> &[Result<Rc<Skimmed>>] {
        self.folders.entry(folder.to_owned()).or_insert_with(|| {
            let mut paths = disk::list(folder);
            paths.retain(|path| is_script(path) && !path.is_dir());
            let skim = |path: &PathBuf| {
                let source = text::decode(path, &disk::read(path)?, UTF_8)?;
                Ok(Rc::new(Skimmed::new(path, source)))
            };
            paths.iter().map(skim).collect()
        })
    }
}

/// Nearest first, and no higher than the root of a project.
fn folders_above(own: &Path) -> Vec<PathBuf> {
    let is_root = |folder: &Path| ["simtest.yaml", ".git"].iter().any(|mark| folder.join(mark).exists());
    let climb = |folder: &PathBuf| (!is_root(folder)).then(|| disk::above(folder));
    std::iter::successors(Some(own.to_owned()), climb).skip(1).take(MOST_FOLDERS_ABOVE).collect()
}
