//! A mesh's points, faces, normals, UVs, colours and skin.

use std::collections::BTreeSet;

use super::convert::{color, transform_of};
use super::document::{Document, Fields, Object};
use super::frames::Frames;
use super::packed::Attributes;
use crate::diagnostic::Result;
use crate::import::Importer;
use crate::import::polygons::{Face, Polygons, pick};
use crate::math::{Affine, Vec2, Vec3, Vec4};
use crate::scene::{Influence, Skin};

/// Every face has material 0 so far.
pub fn read(document: &Document, mesh: &Object, importer: &mut Importer) -> Result<Polygons> {
    let mut fields = document.fields(mesh)?;
    let mut polygons = Polygons { points: fields.list("vertices", Fields::vector)?, ..Polygons::default() };
    let (faces, count) = (faces(&mut fields)?, polygons.points.len());
    fields.finish()?;
    for face in &faces {
        let first = polygons.corners.len();
        polygons.faces.push(Face { corners: first..first + face.len(), material: 0 });
        polygons.corners.extend(face);
    }

    let mut own = Attributes::unpack(document, mesh, count)?;
    if let Some(uvs) = document.all(mesh, "MeshTextureCoords").next() {
        let listed = document.fields(uvs)?.list("coordinates", |fields, what| fields.floats(what).map(Vec2::from))?;
        if !listed.is_empty() && listed.len() < count {
            return Err(document.error(uvs, format!("there are {} UVs for {count} vertices", listed.len())));
        }
        if !listed.is_empty() {
            own.uvs = listed;
        }
    }
    if let Some(colors) = document.all(mesh, "MeshVertexColors").next() {
        let mut fields = document.fields(colors)?;
        let listed = fields.list("colours", |fields, what| Ok((fields.whole(what)?, color(fields.floats(what)?))))?;
        own.colors.resize(count, Vec4::ONE);
        for (vertex, color) in listed {
            *own.colors.get_mut(vertex as usize).ok_or_else(|| fields.error(&beyond("vertex", vertex, count)))? = color;
        }
    }
    polygons.uvs[0] = pick(&own.uvs, &polygons.corners);
    polygons.colors = pick(&own.colors, &polygons.corners);
    polygons.normals = pick(&own.normals, &polygons.corners);
    if let Some(object) = document.all(mesh, "MeshNormals").next() {
        match normals(&mut document.fields(object)?, &faces, count)? {
            Some(normals) => polygons.normals = normals,
            None => {
                let warning =
                    document.error(object, "these normals do not match the faces of their mesh, and are left out");
                importer.warn(warning.help("export the mesh again"));
            }
        }
    }
    polygons.normals.iter_mut().filter(|normal| !normal.is_finite()).for_each(|normal| *normal = Vec3::ZERO);
    Ok(polygons)
}

/// Each wound the other way, from the same first corner.
fn faces(fields: &mut Fields) -> Result<Vec<Vec<u32>>> {
    let mut faces = fields.list("faces", |fields, what| fields.list(what, Fields::whole))?;
    faces.iter_mut().filter_map(|face| face.get_mut(1..)).for_each(<[u32]>::reverse);
    Ok(faces)
}

/// For each corner. `None` if they fit neither the faces nor the vertices.
fn normals(fields: &mut Fields, mesh_faces: &[Vec<u32>], vertices: usize) -> Result<Option<Vec<Vec3>>> {
    let normals = fields.list("normals", Fields::vector)?;
    let own_faces = if fields.is_spent() { Vec::new() } else { faces(fields)? };
    if !own_faces.iter().map(Vec::len).eq(mesh_faces.iter().map(Vec::len)) {
        return Ok([0, vertices].contains(&normals.len()).then(|| pick(&normals, &mesh_faces.concat())));
    }
    let normal = |&n: &u32| normals.get(n as usize).ok_or_else(|| fields.error(&beyond("normal", n, normals.len())));
    own_faces.iter().flatten().map(|n| normal(n).copied()).collect::<Result<_>>().map(Some)
}

fn beyond(what: &str, index: u32, count: usize) -> String {
    format!("refers to {what} {index}, and there are only {count}")
}

/// Gives the polygons their weights, and adds the frames that it names to `bones`. `node` is the mesh's own.
pub fn skin(
    document: &Document,
    mesh: &Object,
    frames: &Frames,
    node: usize,
    polygons: &mut Polygons,
    bones: &mut BTreeSet<usize>,
    importer: &mut Importer,
) -> Result<Option<Skin>> {
    let (count, mut joints, mut lost) = (polygons.points.len(), Vec::new(), Vec::new());
    for weights in document.all(mesh, "SkinWeights") {
        let mut fields = document.fields(weights)?;
        let name = weights.strings.first().ok_or_else(|| fields.error("names no frame"))?;
        let Some(bone) = frames.find(name) else {
            lost.push((weights, name));
            continue;
        };
        polygons.influences.resize(count, Vec::new());
        for vertex in fields.list("vertices", Fields::whole)? {
            let [weight] = fields.floats("weights")?;
            let own = polygons.influences.get_mut(vertex as usize);
            let own = own.ok_or_else(|| fields.error(&beyond("vertex", vertex, count)))?;
            if weight > 0.0 {
                own.push(Influence { joint: joints.len() as u32, weight });
            }
        }
        joints.push((bone, transform_of(fields.floats("matrix")?)));
        bones.insert(bone);
    }
    if let [(weights, name), others @ ..] = &lost[..] {
        let more = if others.is_empty() { String::new() } else { format!(", nor for {} more bones", others.len()) };
        let warning = document.error(weights, format!("there is no frame for the bone `{name}`{more}"));
        importer.warn(warning.help("export the skeleton with the mesh; until then, these weights are left out"));
    }
    // A vertex that no bone has stays with the mesh's own frame.
    if polygons.influences.iter().any(Vec::is_empty) {
        let own = Influence { joint: joints.len() as u32, weight: 1.0 };
        polygons.influences.iter_mut().filter(|all| all.is_empty()).for_each(|all| all.push(own));
        joints.push((node, Affine::IDENTITY));
    }
    Ok((!joints.is_empty()).then_some(Skin { joints }))
}
