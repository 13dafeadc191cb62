//! Writes small GLB files. The integration tests use it too.

use glamx::{Affine3A, Vec3};
use serde_json::{Value, json};

/// Flat-shaded triangles, wound anticlockwise from outside.
#[derive(Clone, Default)]
pub struct Surface {
    pub triangles: Vec<[Vec3; 3]>,
}

impl Surface {
    pub fn quad(mut self, [a, b, c, d]: [Vec3; 4]) -> Self {
        self.triangles.extend([[a, b, c], [a, c, d]]);
        self
    }

    /// A box between two corners, the lower one first.
    pub fn block(self, min: [f32; 3], max: [f32; 3]) -> Self {
        let corner = |n: usize| Vec3::from_array(std::array::from_fn(|axis| [min, max][n >> axis & 1][axis]));
        let sides = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        sides.into_iter().fold(self, |surface, side| surface.quad(side.map(corner)))
    }

    /// Points of (radius, height), the lowest first, turned about Y. A radius of 0 closes an end.
    pub fn lathe(mut self, profile: &[[f32; 2]], sides: u32) -> Self {
        let point = |[radius, y]: [f32; 2], side: u32| {
            let (sin, cos) = libm::sincosf(std::f32::consts::TAU * (side % sides) as f32 / sides as f32);
            Vec3::new(radius * sin, y, radius * cos)
        };
        for (rings, side) in profile.windows(2).flat_map(|rings| (0..sides).map(move |side| (rings, side))) {
            let [a, b, c, d] =
                [(0, side), (0, side + 1), (1, side + 1), (1, side)].map(|(n, side)| point(rings[n], side));
            self.triangles.extend((rings[0][0] > 0.0).then_some([a, b, c]));
            self.triangles.extend((rings[1][0] > 0.0).then_some([a, c, d]));
        }
        self
    }

    /// Adds another surface, under a transform that does not mirror it.
    pub fn with(mut self, other: Self, transform: Affine3A) -> Self {
        self.triangles.extend(other.triangles.iter().map(|corners| corners.map(|at| transform.transform_point3(at))));
        self
    }
}

pub struct Glb {
    pub json: Value,
    data: Vec<u8>,
    /// The mesh that markers share.
    cube: Option<usize>,
}

impl Glb {
    pub fn new() -> Self {
        Self {
            json: json!({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": []}]}),
            data: Vec::new(),
            cube: None,
        }
    }

    /// Appends to one of the file's lists, and gives the index.
    pub fn push(&mut self, list: &str, item: Value) -> usize {
        append(&mut self.json[list], item)
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.data.len(), "byteLength": bytes.len()});
        self.data.extend(bytes);
        self.data.resize(self.data.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    pub fn floats<const N: usize>(&mut self, rows: &[[f32; N]]) -> usize {
        let view = self.view(&rows.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>());
        let extreme = |pick: fn(f32, f32) -> f32| -> Vec<Option<f32>> {
            (0..N).map(|column| rows.iter().map(|row| row[column]).reduce(pick)).collect()
        };
        let accessor = json!({
            "bufferView": view, "componentType": 5126, "count": rows.len(), "type": format!("VEC{N}"),
            "min": extreme(f32::min), "max": extreme(f32::max),
        });
        self.push("accessors", accessor)
    }

    /// A non-metal of a linear colour, with a PNG that repeats.
    pub fn material(&mut self, name: &str, [r, g, b]: [f32; 3], roughness: f32, png: Option<&[u8]>) -> usize {
        let mut pbr = json!({"baseColorFactor": [r, g, b, 1], "metallicFactor": 0, "roughnessFactor": roughness});
        if let Some(png) = png {
            let view = self.view(png);
            let image = self.push("images", json!({"bufferView": view, "mimeType": "image/png"}));
            pbr["baseColorTexture"] = json!({"index": self.push("textures", json!({"source": image}))});
        }
        self.push("materials", json!({"name": name, "pbrMetallicRoughness": pbr}))
    }

    /// Each part is a surface and a material. Textures are laid on upright, once in each metre.
    pub fn mesh(&mut self, parts: &[(Surface, usize)]) -> usize {
        let primitives = parts.iter().map(|(surface, material)| {
            let (mut positions, mut normals, mut uvs) = (Vec::new(), Vec::new(), Vec::new());
            for &[a, b, c] in &surface.triangles {
                let normal = (b - a).cross(c - a).normalize();
                let right = Vec3::Y.cross(normal).normalize_or(Vec3::X);
                positions.extend([a, b, c].map(|point| point.to_array()));
                normals.extend([normal.to_array(); 3]);
                uvs.extend([a, b, c].map(|point| [point.dot(right), point.dot(right.cross(normal))]));
            }
            let attributes =
                json!({"POSITION": self.floats(&positions), "NORMAL": self.floats(&normals), "TEXCOORD_0": self.floats(&uvs)});
            json!({"attributes": attributes, "material": material})
        });
        let primitives: Vec<Value> = primitives.collect();
        self.push("meshes", json!({"primitives": primitives}))
    }

    pub fn node(&mut self, parent: Option<usize>, node: Value) -> usize {
        let index = self.push("nodes", node);
        let siblings = match parent {
            Some(parent) => &mut self.json["nodes"][parent]["children"],
            None => &mut self.json["scenes"][0]["nodes"],
        };
        append(siblings, index.into());
        index
    }

    /// A marker whose mesh is a cube of side 1, so that its `scale` is its size.
    pub fn marker(&mut self, parent: Option<usize>, mut node: Value) -> usize {
        if self.cube.is_none() {
            let cube = Surface::default().block([-0.5; 3], [0.5; 3]);
            let positions = self.floats(&cube.triangles.as_flattened().iter().map(Vec3::to_array).collect::<Vec<_>>());
            self.cube = Some(self.push("meshes", json!({"primitives": [{"attributes": {"POSITION": positions}}]})));
        }
        node["mesh"] = self.cube.into();
        self.node(parent, node)
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.push("buffers", json!({"byteLength": self.data.len()}));
        let mut text = self.json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let length = 28 + text.len() + self.data.len();
        let pieces: [&[u8]; 9] = [
            b"glTF",
            &word(2),
            &word(length),
            &word(text.len()),
            b"JSON",
            &text,
            &word(self.data.len()),
            b"BIN\0",
            &self.data,
        ];
        pieces.concat()
    }
}

fn append(list: &mut Value, item: Value) -> usize {
    let mut items = list.as_array_mut().map(std::mem::take).unwrap_or_default();
    items.push(item);
    let index = items.len() - 1;
    *list = items.into();
    index
}
