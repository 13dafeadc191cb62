//! HPL1's `.ent` files, which name a model and say how it behaves.

mod animations;
mod model;
mod physics;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use self::model::{is_collada, model_file, read_model};
use super::Importer;
use super::collada::Request;
use super::finish::finish;
use super::hpl1::files::open;
use super::hpl1::keys::{self, warn_of_stray};
use super::hpl1::{amend_light, material_of};
use super::markers::Dialect;
use super::xml::Element;
use crate::diagnostic::Result;
use crate::scene::Model;

pub fn import(path: &Path, importer: &mut Importer) -> Result<Model> {
    open(path, importer, |root, importer| read(path, root, importer))
}

fn read(path: &Path, root: Element, importer: &mut Importer) -> Result<Model> {
    let graphics = root.needed_child("GRAPHICS")?;
    let file = model_file(path, graphics, "ModelFile", importer)?;
    let (mut request, mut materials) = (Request::default(), BTreeMap::new());
    for submesh in root.all("SUBMESH") {
        let Some(written) = keys::text(submesh, "MaterialFile") else { continue };
        let material =
            materials.entry(written).or_insert_with(|| Arc::new(material_of(path, submesh, written, importer)));
        request.materials.insert(submesh.needed_attribute("Name")?.to_owned(), material.clone());
    }
    // Its clips decide what kind of model it is, so they come before its markers where they can.
    let mut model = read_model(&file, &request, importer)?;
    animations::replace(path, root, &mut model, importer)?;
    if is_collada(&file) {
        model = finish(model, Dialect::Hpl1, &file, importer)?;
    }
    importer.notes.wrapped.get_or_insert(file);
    let shapes: Vec<&str> = model.nodes.iter().filter_map(|node| node.shape.as_deref()).collect();
    for submesh in root.all("SUBMESH") {
        warn_of_stray(submesh, "Name", "shape", &shapes, importer);
    }
    for keys in root.all("LIGHT") {
        let lights: Vec<&str> = model.lights.iter().map(|(_, light)| &*light.name).collect();
        warn_of_stray(keys, "Name", "light", &lights, importer);
        for (_, light) in &mut model.lights {
            if keys.attribute("Name") == Some(&light.name) {
                amend_light(light, keys)?;
            }
        }
    }
    physics::apply(path, root, &mut model, importer)?;
    model.presets.casts_shadow = (!keys::flag(graphics, "CastShadows", true)).then_some(false);
    model.presets.first_clip_loops = Some(keys::flag(graphics, "AnimationLoop", true));
    Ok(model)
}
