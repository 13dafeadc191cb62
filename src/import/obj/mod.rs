//! Wavefront OBJ, which the `tobj` crate parses, with its MTL files.

mod material;
mod statements;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use self::statements::Statements;
use super::finish::finish;
use super::limits::NODES;
use super::markers::{self, Dialect};
use super::polygons::{Face, Polygons};
use super::{Importer, materials, stem_of};
use crate::diagnostic::{Diagnostic, Result};
use crate::math::color::linear_rgb;
use crate::math::{Trs, Vec2, Vec3};
use crate::scene::{Model, ModelNode};

pub fn import(path: &Path, importer: &mut Importer) -> Result<Model> {
    let source = importer.text(path, encoding_rs::UTF_8)?;
    let statements = Statements::of(&source)?;
    let objects = statements.objects(&source)?;
    NODES.check(objects.len()).map_err(|excess| excess.in_file(path))?;
    if objects.is_empty() {
        return Err(
            Diagnostic::in_file(path, "it has no faces").help("an OBJ file has lines that start with `v` and `f`")
        );
    }
    if let Some(span) = statements.first_undrawn {
        importer.warn(source.error(span, "lines, points and free-form surfaces are not drawn"));
    }
    let mut library = material::Library::read(path, &source, &statements, importer);
    let (mut model, mut places, plain) = (Model::default(), BTreeMap::new(), Arc::new(materials::plain()));
    // The faces of one name are one node, however often the file comes back to it.
    for tobj::Model { mesh, name } in objects {
        let name = if name == statements::UNNAMED { stem_of(path).to_owned() } else { name };
        let material = match mesh.material_id.filter(|_| !markers::is_marker(&name)) {
            Some(number) => library.get(&statements.materials[number], importer),
            None => plain.clone(),
        };
        let fault = |predicate| Diagnostic::in_file(path, format!("the object `{name}` {predicate}"));
        let polygons =
            polygons(&mesh, |what| importer.warn(fault(format!("has {what} on only some faces, so it has none"))));
        importer.flag_non_triangles(polygons.non_triangles(), fault);
        let parts = polygons.parts(&[material], &[], &[]).map_err(fault)?;
        let place = *places.entry(name.clone()).or_insert(model.nodes.len());
        if place == model.nodes.len() {
            model.nodes.push(ModelNode::bare(name, None, Trs::IDENTITY));
            model.limbs.push(place);
        }
        model.nodes[place].parts.extend(parts);
    }
    if statements.has_unnamed_object {
        model.made_up_names.insert(stem_of(path).to_owned());
    }
    finish(model, Dialect::Standard, path, importer)
}

/// `warn` is told of an attribute that only some of its vertices have.
fn polygons(mesh: &tobj::Mesh, mut warn: impl FnMut(&str)) -> Polygons {
    let points: Vec<Vec3> = mesh.positions.chunks_exact(3).map(Vec3::from_slice).collect();
    let mut by_corner = |what: &str, numbers: &'_ [f32], width: usize| -> Vec<[f32; 3]> {
        if numbers.len() != width * points.len() {
            if !numbers.is_empty() {
                warn(what);
            }
            return Vec::new();
        }
        let row = |&vertex: &u32| std::array::from_fn(|n| numbers[vertex as usize * width + n.min(width - 1)]);
        mesh.indices.iter().map(row).collect()
    };
    let normals = by_corner("normals", &mesh.normals, 3).into_iter().map(Vec3::from).collect();
    // Its V runs up the image, and ours down.
    let uvs = by_corner("UVs", &mesh.texcoords, 2).into_iter().map(|[u, v, _]| Vec2::new(u, 1.0 - v)).collect();
    let color = |srgb: [f32; 3]| linear_rgb(Vec3::from(srgb).max(Vec3::ZERO).min(Vec3::ONE).into()).extend(1.0);
    // A vertex that has no colour was given NaN for the parser's sake.
    let given_colors: Vec<f32> = mesh.vertex_color.iter().copied().filter(|channel| !channel.is_nan()).collect();
    let colors = by_corner("colours", &given_colors, 3).into_iter().map(color).collect();

    // It lists no arities if all are triangles.
    let arities =
        if mesh.face_arities.is_empty() { vec![3; mesh.indices.len() / 3] } else { mesh.face_arities.clone() };
    let (mut faces, mut start) = (Vec::new(), 0);
    for arity in arities {
        faces.push(Face { corners: start..start + arity as usize, material: 0 });
        start += arity as usize;
    }
    Polygons {
        points,
        corners: mesh.indices.clone(),
        normals,
        uvs: [uvs, Vec::new()],
        colors,
        faces,
        ..Polygons::default()
    }
}
