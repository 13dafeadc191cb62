//! Turns glTF's primitives into parts.

use std::collections::BTreeMap;
use std::sync::Arc;

use gltf::json::accessor::Type;
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{self, Accessor, Index};
use serde_json::Value;

use super::document::{Document, attribute};
use super::material::Materials;
use super::{skin, variants};
use crate::diagnostic::{Limit, Result};
use crate::import::Importer;
use crate::math::{Affine, Vec2, Vec3, Vec4};
use crate::scene::{self, Attribute, Influence, Material, Morph, Part, RestMesh, Vertices};

const OTHER_ATTRIBUTES: Limit = Limit::new(32, "further attributes of a vertex");

pub struct Meshes<'a, 'i> {
    document: &'a Document,
    pub materials: Materials<'a, 'i>,
    /// By mesh, and the bits of its morph weights.
    unskinned: BTreeMap<(usize, Vec<u32>), Vec<Part>>,
}

impl<'a, 'i> Meshes<'a, 'i> {
    pub fn new(document: &'a Document, importer: &'a mut Importer<'i>) -> Self {
        Self { document, materials: Materials::new(document, importer), unskinned: BTreeMap::new() }
    }

    /// Read once, and shared by all the nodes that show it.
    pub fn unskinned(&mut self, mesh: Index<json::Mesh>, weights: &[f32]) -> Result<Vec<Part>> {
        let key = (mesh.value(), weights.iter().map(|weight| weight.to_bits()).collect());
        if !self.unskinned.contains_key(&key) {
            let parts = self.parts(mesh, weights, None)?;
            self.unskinned.insert(key.clone(), parts);
        }
        Ok(self.unskinned[&key].clone())
    }

    /// At rest, it has these morph weights and joint matrices.
    pub fn parts(&mut self, mesh: Index<json::Mesh>, weights: &[f32], joints: Option<&[Affine]>) -> Result<Vec<Part>> {
        let (document, mut parts) = (self.document, Vec::new());
        for (number, primitive) in document.get("mesh", mesh)?.primitives.iter().enumerate() {
            // The specification says to skip a primitive without positions.
            let Some(positions) = attribute(primitive, Semantic::Positions) else { continue };
            let written = &document.json["meshes"][mesh.value()]["primitives"][number];
            let variant = self.materials.importer.options.variant.and_then(|own| variants::material_of(written, own));
            let (mut material, uv_sets) = self.materials.get(variant.or(primitive.material))?;
            let reader = Reader::new(document, (primitive, written), positions)?;
            let indices = reader.indices()?;

            let count = reader.positions.len();
            let influences = match joints {
                Some(joints) => {
                    skin::influences(document, (mesh, primitive), count, joints.len(), self.materials.importer)?
                }
                None => Vec::new(),
            };
            let mut rest_mesh = reader.rest_mesh(&indices, uv_sets, influences)?;
            if let Some(basis) = material.tangent_basis() {
                rest_mesh.add_tangents(basis);
            }
            if rest_mesh.primitive != scene::Primitive::Triangles && attribute(primitive, Semantic::Normals).is_none() {
                material = Arc::new(Material { unlit: true, ..(*material).clone() });
            }
            let mesh = Arc::new(rest_mesh.posed(weights, joints.unwrap_or_default()));
            parts.push(Part { mesh, material, rest_mesh: (!rest_mesh.is_rigid()).then(|| Arc::new(rest_mesh)) });
        }
        Ok(parts)
    }
}

/// The triangles of a mesh that is never drawn.
pub fn surface(document: &Document, mesh: Index<json::Mesh>) -> Result<(Vec<Vec3>, Vec<[u32; 3]>)> {
    let (mut points, mut triangles) = (Vec::new(), Vec::new());
    for primitive in &document.get("mesh", mesh)?.primitives {
        let (Some(positions), Checked::Valid(mode)) = (attribute(primitive, Semantic::Positions), primitive.mode)
        else {
            continue;
        };
        let (reader, first) = (Reader::new(document, (primitive, &Value::Null), positions)?, points.len() as u32);
        triangles.extend(triangles_of(mode, &reader.indices()?).into_iter().map(|own| own.map(|index| first + index)));
        points.extend(reader.positions);
    }
    Ok((points, triangles))
}

/// One for each of a node's morph targets.
pub fn rest_weights(node: &json::Node, mesh: &json::Mesh) -> Vec<f32> {
    let targets = mesh.primitives.iter().filter_map(|primitive| primitive.targets.as_ref()).map(Vec::len).max();
    let mut weights = node.weights.clone().or_else(|| mesh.weights.clone()).unwrap_or_default();
    weights.resize(targets.unwrap_or(0), 0.0);
    weights
}

struct Reader<'a> {
    document: &'a Document,
    primitive: &'a Primitive,
    /// The same, with the attributes that the `gltf` crate leaves out.
    written: &'a Value,
    positions: Vec<Vec3>,
}

impl<'a> Reader<'a> {
    fn new(
        document: &'a Document,
        (primitive, written): (&'a Primitive, &'a Value),
        positions: Index<Accessor>,
    ) -> Result<Self> {
        Ok(Self {
            document,
            primitive,
            written,
            positions: document.floats(positions)?.into_iter().map(Vec3::from).collect(),
        })
    }

    /// A value for each vertex, or none without an accessor.
    fn list<T: From<[f32; N]>, const N: usize>(&self, accessor: Option<Index<Accessor>>) -> Result<Vec<T>> {
        match accessor.map(|accessor| self.document.floats::<N>(accessor)).transpose()? {
            Some(rows) if rows.len() != self.positions.len() => {
                Err(self.document.error("the attributes of a mesh differ in length"))
            }
            rows => Ok(rows.into_iter().flatten().map(T::from).collect()),
        }
    }

    fn indices(&self) -> Result<Vec<u32>> {
        let count = self.positions.len();
        let Some(accessor) = self.primitive.indices else { return Ok((0..count as u32).collect()) };
        let indices = self.document.integers::<1>(accessor)?.into_flattened();
        match indices.iter().find(|&&index| index as usize >= count) {
            Some(index) => Err(self.document.error(format!("a mesh with {count} vertices refers to vertex {index}"))),
            None => Ok(indices),
        }
    }

    /// Three numbers are given this alpha.
    fn colors(&self, accessor: Option<Index<Accessor>>, alpha: f32) -> Result<Vec<Vec4>> {
        match accessor.map(|colors| self.document.get("accessor", colors)).transpose()? {
            Some(Accessor { type_: Checked::Valid(Type::Vec3), .. }) => {
                Ok(self.list::<Vec3, 3>(accessor)?.into_iter().map(|color| color.extend(alpha)).collect())
            }
            _ => self.list::<_, 4>(accessor),
        }
    }

    /// Further sets of UVs and colours, and a game's own attributes.
    fn others(&self, uv_sets: [u32; 2]) -> Result<Vec<(String, Attribute)>> {
        let (drawn_uvs, mut others) = (uv_sets.map(|set| format!("TEXCOORD_{set}")), Vec::new());
        for (name, index) in self.written["attributes"].as_object().into_iter().flatten() {
            let is_drawn = ["POSITION", "NORMAL", "TANGENT", "COLOR_0"].contains(&&**name) || drawn_uvs.contains(name);
            if is_drawn || name.starts_with("JOINTS_") || name.starts_with("WEIGHTS_") {
                continue;
            }
            OTHER_ATTRIBUTES.check(others.len() + 1).map_err(|excess| excess.in_file(&self.document.path))?;
            // Nothing draws it, so one that is amiss is no reason to refuse the model.
            let attribute = index_in(index).and_then(|index| self.document.attribute(index).ok());
            let fits = |own: &Attribute| own.numbers.len() == usize::from(own.width) * self.positions.len();
            others.extend(attribute.filter(fits).map(|attribute| (name.clone(), attribute)));
        }
        Ok(others)
    }

    fn morph(&self, target: &Value, uv_sets: [u32; 2]) -> Result<Morph> {
        let of = |name: &str| index_in(&target[name]);
        let [first, second] = uv_sets.map(|set| self.list::<_, 2>(of(&format!("TEXCOORD_{set}"))));
        Ok(Morph {
            positions: self.list::<_, 3>(of("POSITION"))?,
            normals: self.list::<_, 3>(of("NORMAL"))?,
            tangents: self.list::<_, 3>(of("TANGENT"))?,
            colors: self.colors(of("COLOR_0"), 0.0)?,
            uvs: [first?, second?],
        })
    }

    fn vertices(&self, uv_sets: [u32; 2]) -> Result<Vertices> {
        let of = |semantic| attribute(self.primitive, semantic);
        let normals = of(Semantic::Normals);
        let mut vertices = Vertices {
            positions: self.positions.clone(),
            normals: self.list::<_, 3>(normals)?,
            uvs: [
                self.list::<_, 2>(of(Semantic::TexCoords(uv_sets[0])))?,
                self.list::<_, 2>(of(Semantic::TexCoords(uv_sets[1])))?,
            ],
            // The specification says to ignore tangents that have no normals.
            tangents: self.list::<_, 4>(normals.and(of(Semantic::Tangents)))?,
            colors: self.colors(of(Semantic::Colors(0)), 1.0)?,
            others: self.others(uv_sets)?,
            ..Vertices::default()
        };
        vertices.normals.resize(self.positions.len(), Vec3::Y);
        vertices.uvs[0].resize(self.positions.len(), Vec2::ZERO);
        Ok(vertices)
    }

    fn rest_mesh(&self, indices: &[u32], uv_sets: [u32; 2], influences: Vec<Vec<[Influence; 4]>>) -> Result<RestMesh> {
        let Checked::Valid(mode) = self.primitive.mode else {
            return Err(self.document.error("a mesh has an unknown primitive mode"));
        };
        let morphs = self.written["targets"].as_array().into_iter().flatten().map(|target| self.morph(target, uv_sets));
        let mut rest_mesh = RestMesh {
            primitive: match mode {
                Mode::Points => scene::Primitive::Points,
                Mode::Lines | Mode::LineLoop | Mode::LineStrip => scene::Primitive::Lines,
                Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan => scene::Primitive::Triangles,
            },
            vertices: self.vertices(uv_sets)?,
            triangles: triangles_of(mode, indices).into(),
            influences,
            morphs: morphs.collect::<Result<_>>()?,
            is_faceted: false,
        };
        match rest_mesh.primitive {
            scene::Primitive::Points => rest_mesh.pick(indices),
            scene::Primitive::Lines => rest_mesh.pick(lines_of(mode, indices).as_flattened()),
            scene::Primitive::Triangles if attribute(self.primitive, Semantic::Normals).is_none() => rest_mesh.facet(),
            scene::Primitive::Triangles => rest_mesh.compact(),
        }
        Ok(rest_mesh)
    }
}

fn index_in(value: &Value) -> Option<Index<Accessor>> {
    value.as_u64().and_then(|index| u32::try_from(index).ok()).map(Index::new)
}

fn lines_of(mode: Mode, indices: &[u32]) -> Vec<[u32; 2]> {
    if mode == Mode::Lines {
        return indices.as_chunks().0.to_vec();
    }
    let ends = indices.iter().skip(1).chain(indices.first().filter(|_| mode == Mode::LineLoop));
    indices.iter().zip(ends).map(|(&from, &to)| [from, to]).collect()
}

fn triangles_of(mode: Mode, indices: &[u32]) -> Vec<[u32; 3]> {
    match mode {
        Mode::Triangles => indices.as_chunks().0.to_vec(),
        Mode::TriangleStrip => {
            indices.windows(3).enumerate().map(|(n, i)| [i[0], i[1 + n % 2], i[2 - n % 2]]).collect()
        }
        Mode::TriangleFan => indices.windows(3).map(|i| [i[1], i[2], indices[0]]).collect(),
        Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_loop_of_lines_closes() {
        assert_eq!(lines_of(Mode::Lines, &[4, 5, 6]), [[4, 5]]);
        assert_eq!(lines_of(Mode::LineStrip, &[4, 5, 6]), [[4, 5], [5, 6]]);
        assert_eq!(lines_of(Mode::LineLoop, &[4, 5, 6]), [[4, 5], [5, 6], [6, 4]]);
    }

    #[test]
    fn strips_and_fans_keep_one_winding() {
        assert_eq!(triangles_of(Mode::TriangleStrip, &[0, 1, 2, 3, 4]), [[0, 1, 2], [1, 3, 2], [2, 3, 4]]);
        assert_eq!(triangles_of(Mode::TriangleFan, &[0, 1, 2, 3]), [[1, 2, 0], [2, 3, 0]]);
    }
}
