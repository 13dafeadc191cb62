//! Writes small GLB files. The integration tests use it too.

use glamx::{Affine3A, Mat4, Vec3};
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
        let kind = match N {
            1 => "SCALAR".to_owned(),
            16 => "MAT4".to_owned(),
            _ => format!("VEC{N}"),
        };
        let accessor = json!({
            "bufferView": view, "componentType": 5126, "count": rows.len(), "type": kind,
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

    /// Each joint is a node, and where it is at rest. None is turned or scaled there.
    pub fn skin(&mut self, joints: &[(usize, Vec3)]) -> usize {
        let binds: Vec<_> = joints.iter().map(|&(_, origin)| Mat4::from_translation(-origin).to_cols_array()).collect();
        let (nodes, binds): (Vec<usize>, _) = (joints.iter().map(|&(node, _)| node).collect(), self.floats(&binds));
        self.push("skins", json!({"joints": nodes, "inverseBindMatrices": binds}))
    }

    /// Gives each vertex of a mesh's part, which was made of `surface`, any number of joints and weights.
    pub fn weigh(
        &mut self,
        (mesh, part): (usize, usize),
        surface: &Surface,
        weights_at: impl Fn(Vec3) -> Vec<(u16, f32)>,
    ) {
        let rows: Vec<_> = surface.triangles.as_flattened().iter().map(|&point| weights_at(point)).collect();
        for set in 0..rows.iter().map(|row| row.len().div_ceil(4)).max().unwrap_or(0) {
            let fours = rows.iter().map(|row| [0, 1, 2, 3].map(|n| row.get(4 * set + n).copied().unwrap_or_default()));
            let view =
                self.view(&fours.clone().flatten().flat_map(|(joint, _)| joint.to_le_bytes()).collect::<Vec<_>>());
            let joints = self.push(
                "accessors",
                json!({"bufferView": view, "componentType": 5123, "count": rows.len(), "type": "VEC4"}),
            );
            let weights = self.floats(&fours.map(|four| four.map(|(_, weight)| weight)).collect::<Vec<_>>());
            let attributes = &mut self.json["meshes"][mesh]["primitives"][part]["attributes"];
            attributes[format!("JOINTS_{set}")] = joints.into();
            attributes[format!("WEIGHTS_{set}")] = weights.into();
        }
    }

    /// A linear curve for the `path` of a node, with its keys spread evenly over `seconds`. Its clip is made if it is new.
    pub fn curve<const N: usize>(&mut self, clip: &str, (node, path): (usize, &str), seconds: f32, keys: &[[f32; N]]) {
        let times: Vec<_> = (0..keys.len()).map(|key| [seconds * key as f32 / (keys.len() - 1) as f32]).collect();
        let sampler = json!({"input": self.floats(&times), "output": self.floats(keys)});
        let known =
            self.json["animations"].as_array().and_then(|clips| clips.iter().position(|other| other["name"] == clip));
        let clip = known.unwrap_or_else(|| self.push("animations", json!({"name": clip})));
        let sampler = append(&mut self.json["animations"][clip]["samplers"], sampler);
        append(
            &mut self.json["animations"][clip]["channels"],
            json!({"sampler": sampler, "target": {"node": node, "path": path}}),
        );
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
