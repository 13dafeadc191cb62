//! The files that markers name. Each is read as a small model, of which the marker makes an entity.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use super::files::{find, open};
use super::material::material_of;
use super::{keys, particles};
use crate::diagnostic::Result;
use crate::disk;
use crate::import::markers::Names;
use crate::import::xml::Element;
use crate::import::{Importer, Reader, has_extension};
use crate::math::Vec2;
use crate::scene::{Billboard, Fixture, FixtureKind, Model, PresetBody, Shape, SideFile};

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
    let mut known = BTreeMap::new();
    let (is_map, mut names) = (importer.options.is_map, Names::of(&model.fixtures));
    let mut look_for = |kind: FixtureKind, file: &str| {
        let Some(name) = side_file_name(kind, file) else { return SideFile::None };
        known.entry(name).or_insert_with_key(|name: &String| side_file(path, name, importer)).clone()
    };
    for own in &mut model.fixtures {
        own.side_file = look_for(own.kind, &own.file);
        if !is_map || matches!(own.side_file, SideFile::Found { .. }) {
            continue;
        }
        // Older maps have the name first.
        let words = format!("{}_{}", own.file, own.name);
        let Some((name, file)) = words.split_once('_') else { continue };
        if let side_file @ SideFile::Found { .. } = look_for(own.kind, file) {
            let name = names.unique(name);
            names.release(&own.name);
            *own = Fixture { name, file: file.to_owned(), side_file, ..*own };
        }
    }
}

/// `None` for a kind that has no side file.
fn side_file_name(kind: FixtureKind, file: &str) -> Option<String> {
    let extension = match kind {
        FixtureKind::Billboard => "bnt",
        FixtureKind::Particles => "ps",
        FixtureKind::Sound => "snt",
        FixtureKind::Reference if file.ends_with(".dae") => return Some(file.to_owned()),
        FixtureKind::Reference => "ent",
        FixtureKind::Start | FixtureKind::Area(_) => return None,
    };
    Some(format!("{file}.{extension}"))
}

fn side_file(model: &Path, name: &str, importer: &mut Importer) -> SideFile {
    match find(model, "file", name, importer).ok().and_then(|found| way_to(&found, disk::folder_of(model))) {
        Some(path) => SideFile::Found { is_map: has_extension(&path, "dae"), path },
        None => SideFile::Missing(name.to_owned()),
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
