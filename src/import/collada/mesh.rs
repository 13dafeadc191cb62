//! A geometry's faces and lines, as parts.

use std::sync::Arc;

use super::controller::Shape;
use super::document::{Document, indices, padded, slot_of};
use super::material::Bound;
use super::rules::Rules;
use crate::diagnostic::Result;
use crate::import::Importer;
use crate::import::limits::FACE_CORNERS;
use crate::import::polygons::{Face, Polygons};
use crate::import::xml::Element;
use crate::math::color::linear_rgb;
use crate::math::{Affine, Vec2, Vec3, is_mirrored, normal_matrix};
use crate::scene::{Material, Mesh, Part, Primitive, Vertices};

const KINDS: [&str; 7] = ["triangles", "polylist", "polygons", "trifans", "tristrips", "lines", "linestrips"];

/// The lists of faces or lines in a geometry, each of which has one material.
pub fn lists(geometry: Element) -> impl Iterator<Item = Element> {
    let all = geometry.all("mesh").flat_map(Element::children).filter(|list| KINDS.contains(&list.name()));
    all.filter(|list| list.descendants().any(|own| own.name() == "p" && !own.text().is_empty()))
}

/// With its morph weights at rest. There is a material for each of its [`lists`]; `joints` are its skin's at rest.
pub fn parts<'a>(
    document: &Document<'a>,
    rules: &Rules,
    shape: &Shape<'a>,
    (materials, joints): (&[Bound], &[Affine]),
    importer: &mut Importer,
) -> Result<(Vec<Part>, Vec<f32>)> {
    let (to_model, mut points) = (shape.to_model(rules)?, shape.points(document)?);
    let (mut morphs, weights) = shape.morphs(document, &points)?;
    points.iter_mut().for_each(|point| *point = to_model.transform_point3(*point));
    morphs.iter_mut().flatten().for_each(|offset| *offset = to_model.transform_vector3(*offset));
    let influences = shape.influences(document, points.len())?;
    let mut polygons = Polygons { points, influences, morphs, ..Polygons::default() };

    let (mut parts, mut non_triangles) = (Vec::new(), 0);

    for (list, bound) in lists(shape.geometry).zip(materials) {
        let corners = Corners::read(document, list)?;
        let mut outlines = corners.outlines(list, &polygons.points)?;
        let unused = corners.count().saturating_sub(outlines.iter().map(Vec::len).sum());
        if list.name() == "polylist" && unused > 0 {
            let warning =
                list.error(format!("`<vcount>` leaves out the last {unused} of the corners that `<p>` holds"));
            importer.warn(warning.help("export the mesh again"));
        }
        if is_mirrored(&to_model) {
            outlines.iter_mut().for_each(|outline| outline.reverse());
        }
        corners.fill(document, rules, shape, bound, &outlines, &mut polygons)?;
        polygons.normals.iter_mut().for_each(|normal| *normal = normal_matrix(&to_model) * *normal);
        let fault = |cause: String| list.error(format!("mesh `{}` {cause}", shape.name()));
        let own = polygons.parts(std::slice::from_ref(&bound.material), &weights, joints).map_err(fault)?;
        if list.name().starts_with("line") {
            parts.extend(lines(&polygons, &bound.material));
        }
        non_triangles += polygons.non_triangles();
        parts.extend(own);
    }
    importer.flag_non_triangles(non_triangles, |what| shape.geometry.error(format!("mesh `{}` {what}", shape.name())));
    Ok((parts, weights))
}

/// Lines have no normals to be lit by.
fn lines(polygons: &Polygons, material: &Material) -> Option<Part> {
    let positions: Vec<Vec3> = polygons.corners.iter().map(|&point| polygons.points[point as usize]).collect();
    let count = positions.len();
    if count == 0 {
        return None;
    }
    let vertices = Vertices {
        colors: polygons.colors.clone(),
        ..Vertices::new(positions, vec![Vec3::Y; count], vec![Vec2::ZERO; count])
    };
    let material = Arc::new(Material { unlit: true, textures: Default::default(), ..material.clone() });
    Some(Part { mesh: Arc::new(Mesh::of(Primitive::Lines, vertices, Vec::new())), material, rest_mesh: None })
}

/// The corners of one list, each of which is a row of indices.
struct Corners<'a> {
    /// With the place in a row of the index into each. Those of `<vertices>` share that of the positions.
    inputs: Vec<(Element<'a>, usize)>,
    point_slot: usize,
    width: usize,
    indices: Vec<u32>,
    /// The corners of each `<p>` or `<h>`, and whether it is a hole in the one before.
    runs: Vec<(std::ops::Range<usize>, bool)>,
}

impl<'a> Corners<'a> {
    fn read(document: &Document<'a>, list: Element<'a>) -> Result<Self> {
        let (mut inputs, mut point_slot, mut width) = (Vec::new(), 0, 1);
        let mut shared = list.parent().and_then(|mesh| mesh.child("vertices"));
        for input in list.all("input") {
            let slot = slot_of(input)?;
            width = width.max(slot + 1);
            if input.attribute("semantic") == Some("VERTEX") {
                (point_slot, shared) = (slot, Some(document.follow(input, "source", &["vertices"])?));
            } else {
                inputs.push((input, slot));
            }
        }
        inputs.extend(shared.into_iter().flat_map(|shared| shared.all("input")).map(|input| (input, point_slot)));
        let (mut all, mut runs) = (Vec::new(), Vec::new());
        for run in list.descendants().filter(|found| ["p", "h"].contains(&found.name())) {
            let first = all.len() / width;
            all.extend(indices(run)?);
            if all.len() % width != 0 {
                return Err(run.error(format!("its indices do not come out at {width} for each corner")));
            }
            runs.push((first..all.len() / width, run.name() == "h"));
        }
        Ok(Self { inputs, point_slot, width, indices: all, runs })
    }

    fn count(&self) -> usize {
        self.indices.len() / self.width
    }

    fn index(&self, corner: usize, slot: usize) -> u32 {
        self.indices[corner * self.width + slot]
    }

    /// The corners of each face or line.
    fn outlines(&self, list: Element, points: &[Vec3]) -> Result<Vec<Vec<usize>>> {
        let all: Vec<usize> = (0..self.count()).collect();
        let runs = self.runs.iter().map(|(run, _)| &all[run.clone()]);
        Ok(match list.name() {
            "triangles" if !all.len().is_multiple_of(3) => {
                return Err(list.error("its corners do not come out at three for each triangle"));
            }
            "triangles" => all.chunks_exact(3).map(Vec::from).collect(),
            "lines" => all.chunks_exact(2).map(Vec::from).collect(),
            "linestrips" => runs.flat_map(|run| run.windows(2)).map(Vec::from).collect(),
            "trifans" => runs.flat_map(|run| (2..run.len()).map(|n| vec![run[0], run[n - 1], run[n]])).collect(),
            "tristrips" => runs
                .flat_map(|run| (2..run.len()).map(|n| vec![run[n - 2 + n % 2], run[n - 1 - n % 2], run[n]]))
                .collect(),
            "polylist" => {
                let (counts, mut rest) = (list.needed_child("vcount")?, &all[..]);
                let faces = indices(counts)?.into_iter().map(|count| rest.split_off(..count as usize).map(Vec::from));
                faces
                    .collect::<Option<_>>()
                    .ok_or_else(|| counts.error("`<vcount>` asks for more corners than `<p>` holds"))?
            }
            _ => {
                let place =
                    |corner| points.get(self.index(corner, self.point_slot) as usize).copied().unwrap_or_default();
                let mut faces: Vec<Vec<usize>> = Vec::new();
                for (run, (_, is_hole)) in runs.zip(&self.runs) {
                    match faces.last_mut().filter(|_| *is_hole) {
                        Some(face) => {
                            FACE_CORNERS.check(face.len() + run.len()).map_err(|excess| list.error(excess.cause()))?;
                            cut(face, run.to_vec(), &place);
                        }
                        None => faces.push(run.to_vec()),
                    }
                }
                faces
            }
        })
    }

    /// Replaces the corners and faces that `polygons` has.
    fn fill(
        &self,
        document: &Document<'a>,
        rules: &Rules,
        shape: &Shape<'a>,
        bound: &Bound,
        outlines: &[Vec<usize>],
        polygons: &mut Polygons,
    ) -> Result<()> {
        let corners = outlines.concat();
        let named = |semantic| {
            self.inputs.iter().copied().filter(move |(input, _)| input.attribute("semantic") == Some(semantic))
        };
        let values = |input| self.values(document, input, &corners);
        let normals = named("NORMAL").next().map(|(own, slot)| (shape.bound("NORMAL").unwrap_or(own), slot));
        polygons.normals = values(normals)?.iter().map(|row| Vec3::from_slice(row)).collect();
        let chosen = named("TEXCOORD").find(|(input, _)| input.attribute("set") == bound.uv_set.as_deref());
        let uvs = values(chosen.or_else(|| named("TEXCOORD").next()))?;
        polygons.uvs[0] = uvs.into_iter().map(|[u, v, ..]| Vec2::new(u, 1.0 - v)).collect();
        let colors = values(named("COLOR").next().filter(|_| !rules.is_native))?.into_iter();
        let colors = colors.map(|color| color.map(|share| if share > 0.0 { share.min(1.0) } else { 0.0 }));
        polygons.colors = colors.map(|[r, g, b, a]| linear_rgb([r, g, b]).extend(a)).collect();
        polygons.corners = corners.iter().map(|&corner| self.index(corner, self.point_slot)).collect();
        polygons.faces.clear();
        let mut start = 0;
        for outline in outlines {
            polygons.faces.push(Face { corners: start..start + outline.len(), material: 0 });
            start += outline.len();
        }
        Ok(())
    }

    /// What an input, with its place in a row, gives each of these corners. Empty without one.
    fn values(
        &self,
        document: &Document<'a>,
        input: Option<(Element, usize)>,
        corners: &[usize],
    ) -> Result<Vec<[f32; 4]>> {
        let Some((input, slot)) = input else { return Ok(Vec::new()) };
        let table = document.table(input)?;
        // Some exporters name a source that they left empty.
        if table.numbers.is_empty() {
            return Ok(Vec::new());
        }
        let value = |&corner: &usize| {
            let index = self.index(corner, slot);
            match table.row(index as usize) {
                Some(row) => Ok(Vec3::from(padded(row)).extend(row.get(3).copied().unwrap_or(1.0)).to_array()),
                None if index == u32::MAX => Ok([0.0; 4]),
                None => {
                    let count = table.rows().len();
                    Err(input.error(format!("this input has {count} values, and a face refers to value {index}")))
                }
            }
        };
        corners.iter().map(value).collect()
    }
}

/// Makes a hole a part of a face's outline, by a slit between two of their corners that lie near each other.
fn cut(face: &mut Vec<usize>, mut hole: Vec<usize>, place: &dyn Fn(usize) -> Vec3) {
    let area = |ring: &[usize]| {
        ring.windows(2)
            .map(|pair| (place(pair[0]) - place(ring[0])).cross(place(pair[1]) - place(ring[0])))
            .sum::<Vec3>()
    };
    if area(face).dot(area(&hole)) > 0.0 {
        hole.reverse();
    }
    let nearest = |ring: &[usize], to: usize| {
        let gap = |n: &usize| place(ring[*n]).distance_squared(place(to));
        (0..ring.len()).min_by(|a, b| gap(a).total_cmp(&gap(b)))
    };
    let Some(at) = hole.first().and_then(|&first| nearest(face, first)) else { return };
    let first = nearest(&hole, face[at]).unwrap_or(0);
    hole.rotate_left(first);
    hole.extend([hole[0], face[at]]);
    face.splice(at + 1..at + 1, hole);
}
