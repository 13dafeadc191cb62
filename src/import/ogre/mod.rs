//! OGRE meshes and skeletons, binary and XML, as OpenClonk uses them.
//!
//! The model's axes are those of today's files: Y is up, and the game looks at the +X side.

mod axes;
mod binary_mesh;
mod binary_skeleton;
mod clips;
mod mesh;
mod script;
mod skeleton;
mod stream;
mod xml;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use self::mesh::MeshFile;
pub use self::script::check as check_script;
use super::finish::finish;
use super::limits::{VERTICES, weight_of};
use super::markers::Dialect;
use super::xml::Xml;
use super::{Importer, has_extension, markers};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::disk;
use crate::math::{Affine, Bounds, Quat, Trs, Vec3};
use crate::scene::{Front, Material, Model, ModelNode, Skin};

pub fn import(path: &Path, importer: &mut Importer) -> Result<Model> {
    let bytes = importer.inputs.read(path)?;
    let file = match xml_in(path, &bytes, importer)? {
        Some(source) => xml::mesh(Xml::parse(&source)?.root())?,
        None => binary_mesh::read(path, &bytes)?,
    };
    for what in &file.left_out {
        importer.warn(Diagnostic::in_file(path, format!("its {what} are left out, as OpenClonk has none")));
    }
    let (mut model, joints) = match file.skeleton.as_deref().filter(|name| !name.is_empty()) {
        Some(name) => {
            // Either form serves, and the mesh's own comes first.
            let mut names = [name.to_owned(), format!("{name}.xml")];
            if !stream::is_binary(&bytes) {
                names.reverse();
            }
            let mut find = |name: &str| importer.finder.find(path, "skeleton", name, &[]);
            let found = find(&names[0]).or_else(|error| find(&names[1]).map_err(|_| error))?;
            read_skeleton(&found, importer)?
        }
        None => Default::default(),
    };
    model.front = Front::PlusX;
    model.conventions.frames_bind_pose = true;
    add_submeshes(&file, path, &joints, importer, &mut model)?;
    finish(model, Dialect::Standard, path, importer)
}

/// A skeleton by itself has nothing to draw, but can lend its clips.
pub fn import_skeleton(path: &Path, importer: &mut Importer) -> Result<Model> {
    let (model, _) = read_skeleton(path, importer)?;
    finish(model, Dialect::Standard, path, importer)
}

pub fn is_skeleton(path: &Path) -> bool {
    disk::file_name(path).to_ascii_lowercase().trim_end_matches(".xml").ends_with(".skeleton")
}

/// `None` for a binary file. What it holds decides, and its name only if that is neither form.
fn xml_in(path: &Path, bytes: &[u8], importer: &mut Importer) -> Result<Option<Source>> {
    if stream::is_binary(bytes) {
        return Ok(None);
    }
    let source = super::xml::decode(path, bytes);
    let is_xml = has_extension(path, "xml") || source.as_ref().is_ok_and(|it| it.text.trim_start().starts_with('<'));
    Ok(if is_xml { Some(importer.mended(source?)) } else { None })
}

/// With the node of each bone's handle.
fn read_skeleton(path: &Path, importer: &mut Importer) -> Result<(Model, BTreeMap<u16, usize>)> {
    let bytes = importer.inputs.read(path)?;
    let mut skeleton = match xml_in(path, &bytes, importer)? {
        Some(source) => xml::skeleton(Xml::parse(&source)?.root())?,
        None => binary_skeleton::read(path, &bytes)?,
    };
    for link in &skeleton.links {
        let warning = Diagnostic::in_file(path, format!("the clips of the linked skeleton `{link}` are left out"));
        importer.warn(warning.help("to play them, list that file in the entity's `clips`"));
    }
    skeleton.stand_up(importer.options.up);
    let (nodes, places) = skeleton.nodes().map_err(|cause| Diagnostic::in_file(path, cause))?;
    let mut model = Model { bones: nodes.iter().map(|node| node.name.clone()).collect(), nodes, ..Model::default() };
    clips::add(&skeleton, &places, &mut model);
    Ok((model, places))
}

/// Each becomes a node, so that it can be named as a limb or be a marker.
fn add_submeshes(
    file: &MeshFile,
    path: &Path,
    joints: &BTreeMap<u16, usize>,
    importer: &mut Importer,
    model: &mut Model,
) -> Result<()> {
    if file.submeshes.is_empty() {
        return Err(Diagnostic::in_file(path, "it has no submeshes"));
    }
    let weights = file.submeshes.iter().map(|submesh| weight_of(0, submesh.indices.len(), 0));
    VERTICES.check(weights.sum()).map_err(|excess| excess.in_file(path))?;
    let skin = Arc::new(Skin { joints: model.rest_pose().iter().map(Affine::inverse).enumerate().collect() });
    if let Some((flat, _)) = skin.joints.iter().find(|(_, inverse_bind)| !inverse_bind.is_finite()) {
        return Err(Diagnostic::in_file(path, format!("the bone `{}` has a scale of 0", model.nodes[*flat].name)));
    }
    let at_rest = vec![Affine::IDENTITY; joints.len()];
    let mut materials = script::Materials::new(path);
    for (index, submesh) in file.submeshes.iter().enumerate() {
        let name = submesh.name.clone().unwrap_or_else(|| format!("submesh{index}"));
        let fault = |predicate: String| Diagnostic::in_file(path, format!("the submesh `{name}` {predicate}"));
        let mut piece = file.piece(submesh, joints, importer.options.up).map_err(fault)?;
        let is_marker = markers::is_marker(&name);
        let parent = if is_marker { piece.hang_on_bone(&skin.joints) } else { None };
        let material = match is_marker {
            true => Arc::new(Material { name: name.clone(), ..Material::default() }),
            false => materials.get(&submesh.material, importer)?,
        };
        let parts = piece.parts(material, &at_rest).map_err(fault)?;
        let skin = parts.iter().any(|part| part.rest_mesh.is_some()).then(|| skin.clone());
        if !parts.is_empty() {
            model.limbs.push(model.nodes.len());
        }
        let is_joint = is_marker && name.trim().to_ascii_lowercase().starts_with("_joint");
        let rest = parts.first().and_then(|part| part.mesh.bounds()).filter(|_| is_joint).map_or(Trs::IDENTITY, pin);
        model.nodes.push(ModelNode { parts, skin, ..ModelNode::bare(name, parent, rest) });
    }
    Ok(())
}

/// A submesh has no frame of its own, so a joint's marker is anchored at its centre, with Y along its longest side.
fn pin(bounds: Bounds) -> Trs {
    let rotation = Quat::from_rotation_arc(Vec3::Y, Vec3::AXES[bounds.size().max_position()]);
    Trs { translation: bounds.centre(), rotation, scale: Vec3::ONE }
}
