//! The files that markers name. Each is read as a small model, of which the marker makes an entity.

use std::path::{Component, Path, PathBuf};

use super::{find, keys, material, open, particles};
use crate::diagnostic::Result;
use crate::disk;
use crate::import::markers::Names;
use crate::import::xml::Element;
use crate::import::{Importer, Reader};
use crate::math::Vec2;
use crate::scene::{Billboard, Fixture, Material, Model, PresetBody, Shape};

pub fn side_reader_of(path: &Path) -> Option<Reader> {
    match &*path.extension()?.to_string_lossy().to_ascii_lowercase() {
        "bnt" => Some(|path, importer| open(path, importer, |root, importer| billboard(path, root, importer))),
        "ps" => Some(|path, importer| open(path, importer, |root, importer| particles::read(path, root, importer))),
        "snt" => Some(|path, importer| open(path, importer, |root, _| sound(path, root))),
        _ => None,
    }
}

/// They are read only if a scenario needs them. `path` is the model's.
pub fn find_side_files(model: &mut Model, path: &Path, importer: &mut Importer) {
    let mut known = std::collections::BTreeMap::new();
    let (is_map, mut names) = (importer.options.is_map, Names::of(&model.fixtures));
    let mut look_for = |fixture: &Fixture| {
        let found = known.entry(fixture.side_file_name()?).or_insert_with_key(|name: &String| {
            way_to(&find(path, "file", name, importer).ok()?, disk::folder_of(path))
        });
        found.clone()
    };
    for index in 0..model.fixtures.len() {
        let own = &mut model.fixtures[index];
        own.side_file = look_for(own);
        // Older maps have the name first.
        let words = format!("{}_{}", own.file, own.name);
        let Some((name, file)) = words.split_once('_').filter(|_| is_map && own.side_file.is_none()) else { continue };
        let older = Fixture { file: file.to_owned(), name: String::new(), side_file: None, ..*own };
        if let Some(side_file) = look_for(&older) {
            let name = names.unique(name);
            names.release(&own.name);
            *own = Fixture { name, side_file: Some(side_file), ..older };
        }
    }
}

/// A relative path, so that goldens name the file alike on every machine.
fn way_to(file: &Path, from: &Path) -> Option<PathBuf> {
    let [to, from] = [disk::folder_of(file), from].map(|folder| Path::new(".").join(folder).canonicalize().ok());
    let (to, from) = (to?, from?);
    let shared = to.components().zip(from.components()).take_while(|(a, b)| a == b).count();
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    Some(up.chain(to.components().skip(shared)).collect::<PathBuf>().join(file.file_name()?))
}

/// The material that an element of the file `from` names.
pub fn material_of(from: &Path, element: Element, written: &str, importer: &mut Importer) -> Material {
    material::material(from, written, importer)
        .unwrap_or_else(|error| importer.placeholder_material("placeholder".to_owned(), element.locate(error)))
}

fn billboard(path: &Path, root: Element, importer: &mut Importer) -> Result<Model> {
    let main = root.needed_child("MAIN")?;
    let material = material_of(path, main, main.needed_attribute("Material")?, importer);
    let mut model = Model::of_mesh(Shape::Quad { size: Vec2::ONE }.mesh(), material);
    model.presets.billboard = Some(if keys::is(main, "Type", "Axis") { Billboard::Axis } else { Billboard::Point });
    model.presets.body = Some(PresetBody::None);
    Ok(model)
}

fn sound(path: &Path, root: Element) -> Result<Model> {
    let sounds = root.needed_child("SOUNDS")?;
    let played = ["Main", "Start", "Stop"].into_iter().find_map(|name| keys::text(sounds, name));
    let mut model = Model::default();
    model.presets.sound = Some(played.unwrap_or(disk::file_name(path)).to_owned());
    Ok(model)
}
