//! OGRE's material scripts: finds the material that a mesh names, and makes a `Material` of it.

mod build;
#[cfg(feature = "glsl")]
mod glsl;
mod grammar;
mod keywords;
mod library;
mod remarks;
// Without a translator, parameters are checked and then never used.
#[cfg_attr(not(feature = "glsl"), allow(dead_code))]
mod programs;
mod tokens;
mod units;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::UTF_8;

use self::grammar::Draft;
use self::library::{Definition, Library, Skimmed, check_gap};
use self::programs::Declaration;
use self::remarks::{Remarks, leave_out};
use crate::diagnostic::{Place, Result};
use crate::import::importer::Importer;
use crate::import::lint::Rule;
use crate::scene::Material;

const MOST_ANCESTORS: usize = 64;

/// The materials that one mesh can name.
pub struct Materials {
    mesh: PathBuf,
    library: Library,
    made: BTreeMap<String, Arc<Material>>,
}

impl Materials {
    /// Scripts are read when a name is asked for.
    pub fn new(mesh_path: &Path) -> Self {
        Self { mesh: mesh_path.to_owned(), library: Library::default(), made: BTreeMap::new() }
    }

    /// One that is missing gives a placeholder and a note.
    pub fn get(&mut self, name: &str, importer: &mut Importer) -> Result<Arc<Material>> {
        if let Some(made) = self.made.get(name) {
            return Ok(made.clone());
        }
        let material = match self.library.find(&self.mesh, "material", name, importer) {
            Ok(found) => {
                for again in &found[1..] {
                    flag_duplicate(&found[0], again, importer);
                }
                material(&found[0], &mut self.library, importer)?
            }
            // What exporters write for a mesh that was given no material.
            Err(_) if ["", "BaseWhite", "BaseWhiteNoLighting"].contains(&name) => {
                let name = if name.is_empty() { "BaseWhite" } else { name };
                Material { name: name.to_owned(), unlit: name != "BaseWhite", ..Material::default() }
            }
            Err(error) => importer.placeholder_material(name.to_owned(), error.about(&self.mesh)),
        };
        Ok(self.made.entry(name.to_owned()).or_insert(Arc::new(material)).clone())
    }
}

/// Reads all of one script, and gives the names of its materials with their places.
pub fn check(path: &Path, importer: &mut Importer) -> Result<Vec<(String, Place)>> {
    let Skimmed { lead, definitions, .. } = Skimmed::new(path, importer.text(path, UTF_8)?);
    check_gap(lead)?;
    let (mut library, mut firsts, mut names) = (Library::default(), BTreeMap::new(), Vec::new());
    for definition in &definitions {
        let name = &definition.name;
        if definition.kind != "material" {
            // One in another language is for a technique that is passed over.
            if definition.body.peek() == "glsl" {
                Declaration::read(definition)?;
            }
            continue;
        }
        match firsts.get(&name.text) {
            Some(&first) => flag_duplicate(first, definition, importer),
            None => {
                firsts.insert(&name.text, definition);
                names.push((name.text.clone(), name.file.source.place(name.span)));
            }
        }
        material(definition, &mut library, importer)?;
    }
    Ok(names)
}

/// Reads its ancestors, the eldest first, and then itself.
fn material(definition: &Definition, library: &mut Library, importer: &mut Importer) -> Result<Material> {
    let (name, mut line) = (&definition.name, vec![definition.clone()]);
    while let Some(Definition { body, name: child, .. }) = line.last_mut()
        && body.eat(":")
    {
        let parent = body.word("a parent's name")?;
        let found = match library.find(&child.file.path, "material", &parent.text, importer) {
            Ok(mut found) => found.swap_remove(0),
            Err(error) => return Ok(importer.placeholder_material(name.text.clone(), parent.locate(error))),
        };
        if line.iter().any(|it| it.name.text == parent.text) {
            return Err(parent.error(format!("the material `{}` inherits from itself", parent.text)));
        } else if line.len() > MOST_ANCESTORS {
            return Err(name.error(format!("this material has more than {MOST_ANCESTORS} ancestors")));
        }
        line.push(found);
    }
    let (mut draft, mut remarks) = (Draft::default(), Remarks::default());
    for Definition { mut body, .. } in line.into_iter().rev() {
        draft.read(&mut body, &mut remarks)?;
        check_gap(body)?;
    }
    remarks.left_out.into_iter().for_each(|remark| leave_out(remark, importer));
    remarks.ours_alone.into_iter().for_each(|remark| importer.flag(Rule::Unsupported, remark));
    let script = build::script(&draft, library, importer)?;
    Ok(Material { name: name.text.clone(), ..Material::default() }.with_script(script))
}

fn flag_duplicate(first: &Definition, again: &Definition, importer: &mut Importer) {
    let Place { file, line, .. } = first.name.file.source.place(first.name.span);
    let error = again.name.error(format!("the material `{}` is already defined at {file}:{line}", again.name.text));
    let help = "names are global: rename one of them, for example with the object's name in front";
    importer.flag(Rule::DuplicateMaterialName, error.help(help));
}
