//! Writes a scene, as it stands at step 0, as one glTF 2.0 binary: `docs/gltf-scene.md` says what is in it.
//! Knows nothing of files, physics, the GPU or the formats that the scene was read from.

mod accessor;
mod cameras;
mod clips;
mod document;
mod hierarchy;
mod keys;
mod layers;
mod lights;
mod material;
mod mesh;
mod primitive;
mod script;
mod skin;
mod texture;
mod tint;
mod transform;
mod tree;

use self::document::Document;
use crate::diagnostic::{Diagnostic, Result};
use crate::scene::{Purpose, Scene};

/// The same scene always gives the same bytes. The error is for one that is beyond the format's limits.
pub fn glb(scene: &Scene) -> Result<Vec<u8>> {
    write(scene).map_err(|cause| Diagnostic::in_file(&scene.path, format!("it cannot be written as glTF: {cause}")))
}

fn write(scene: &Scene) -> std::result::Result<Vec<u8>, String> {
    let (bodies, tracks) = (scene.world.start_poses(), scene.tracks_at(0));
    let posed = scene.pose(0, &bodies, &tracks, Purpose::Drawing);
    let mut document = Document::default();
    let mut tree = hierarchy::build(scene, &posed);
    mesh::add_all(&mut document, &mut tree, scene, &posed)?;
    clips::add_all(&mut document, &mut tree, scene);
    lights::add_all(&mut document, &mut tree, scene);
    cameras::add_all(&mut document, &mut tree, scene, &posed, &tracks);
    document.finish(tree.into_nodes())
}
