//! A mesh as either form of file has it, and the parts that its submeshes become.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::axes::upright;
use crate::import::Up;
use crate::import::polygons::{Face, Polygons, pick};
use crate::math::{Affine, Vec2, Vec3, normal_matrix};
use crate::scene::{Influence, Material, Part, Primitive};

#[derive(Default)]
pub struct MeshFile {
    pub shared: Option<Geometry>,
    pub submeshes: Vec<Submesh>,
    /// The name of its file.
    pub skeleton: Option<String>,
    /// What it has that will not show.
    pub left_out: BTreeSet<&'static str>,
}

/// Any list but the positions may be empty.
#[derive(Default)]
pub struct Geometry {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub uvs: [Vec<Vec2>; 2],
    pub weights: Vec<Vec<Weight>>,
}

#[derive(Clone, Copy)]
pub struct Weight {
    /// The bone's.
    pub handle: u16,
    pub share: f32,
}

#[derive(Default)]
pub struct Submesh {
    pub name: Option<String>,
    pub material: String,
    pub topology: Topology,
    pub indices: Vec<u32>,
    /// `None` uses the shared geometry.
    pub own: Option<Geometry>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Topology {
    Points,
    Lines,
    LineStrip,
    #[default]
    Triangles,
    Strip,
    Fan,
}

impl Topology {
    /// In the order of OGRE's numbers, from 1.
    pub const ALL: [Self; 6] = [Self::Points, Self::Lines, Self::LineStrip, Self::Triangles, Self::Strip, Self::Fan];
    pub const WORDS: [&str; 6] =
        ["point_list", "line_list", "line_strip", "triangle_list", "triangle_strip", "triangle_fan"];

    /// The corners of separate points, lines or triangles. Those that only join strips are left out.
    fn unrolled(self, indices: &[u32]) -> (Primitive, Vec<u32>) {
        let triangle = |n: usize| match self {
            Self::Fan => [indices[0], indices[n - 1], indices[n]],
            _ => [indices[n - 2 + n % 2], indices[n - 1 - n % 2], indices[n]],
        };
        match self {
            Self::Points => (Primitive::Points, indices.to_vec()),
            Self::Lines => (Primitive::Lines, indices[..indices.len() / 2 * 2].to_vec()),
            Self::LineStrip => (Primitive::Lines, indices.windows(2).flatten().copied().collect()),
            Self::Triangles => (Primitive::Triangles, indices[..indices.len() / 3 * 3].to_vec()),
            Self::Strip | Self::Fan => {
                let whole = (2..indices.len()).map(triangle).filter(|[a, b, c]| a != b && b != c && c != a);
                (Primitive::Triangles, whole.flatten().collect())
            }
        }
    }
}

impl Geometry {
    pub fn weigh(&mut self, vertex: u32, weight: Weight) -> Result<(), String> {
        let count = self.positions.len();
        self.weights.resize(count, Vec::new());
        let missing = || format!("a bone is assigned to vertex {vertex}, and there are only {count}");
        let own = self.weights.get_mut(vertex as usize).ok_or_else(missing)?;
        if own.len() == usize::from(u8::MAX) {
            return Err(format!("vertex {vertex} is assigned to over {} bones", u8::MAX));
        }
        if weight.share > 0.0 {
            own.push(weight);
        }
        Ok(())
    }
}

impl MeshFile {
    pub const VERTEX_ANIMATION: &str = "poses and vertex animations";

    pub fn add(&mut self, mut submesh: Submesh) -> Result<(), String> {
        let geometry = submesh.own.as_ref().or(self.shared.as_ref());
        let count = geometry.ok_or("a submesh has no vertices of its own, and none are shared")?.positions.len();
        if let Some(index) = submesh.indices.iter().find(|&&index| index as usize >= count) {
            return Err(format!("a submesh refers to vertex {index}, and there are only {count}"));
        }
        if submesh.indices.is_empty() && submesh.own.is_some() && submesh.topology != Topology::Triangles {
            submesh.indices = (0..count as u32).collect();
        }
        self.submeshes.push(submesh);
        Ok(())
    }

    pub fn name(&mut self, index: usize, name: &str) {
        if let Some(submesh) = self.submeshes.get_mut(index).filter(|_| !name.is_empty()) {
            submesh.name = Some(name.to_owned());
        }
    }

    /// With only the vertices that it uses. `joints` gives each handle's bone, and is empty without a skeleton.
    pub fn piece(&self, submesh: &Submesh, joints: &BTreeMap<u16, usize>, up: Up) -> Result<Piece, String> {
        let none = Geometry::default();
        let geometry = submesh.own.as_ref().or(self.shared.as_ref()).unwrap_or(&none);
        let (primitive, corners) = submesh.topology.unrolled(&submesh.indices);
        let used: Vec<u32> = corners.iter().copied().collect::<BTreeSet<u32>>().into_iter().collect();
        let influences = |&vertex: &u32| {
            let influence = |&Weight { handle, share }| match joints.get(&handle) {
                Some(&joint) => Ok(Influence { joint: joint as u32, weight: share }),
                None => Err(format!("refers to bone {handle}, which its skeleton lacks")),
            };
            let own = geometry.weights.get(vertex as usize).into_iter().flatten().map(influence);
            let mut own = own.collect::<Result<Vec<_>, _>>()?;
            // A vertex with no bone stayed put while Z was up, and has followed the first root since.
            if own.is_empty() && up == Up::Y {
                own.push(Influence { joint: 0, weight: 1.0 });
            }
            Ok(own)
        };
        let polygons = Polygons {
            points: pick(&geometry.positions, &used).into_iter().map(|point| upright(point, up)).collect(),
            influences: used.iter().filter(|_| !joints.is_empty()).map(influences).collect::<Result<_, String>>()?,
            corners: corners.iter().map(|corner| used.partition_point(|other| other < corner) as u32).collect(),
            normals: pick(&geometry.normals, &corners).into_iter().map(|normal| upright(normal, up)).collect(),
            uvs: geometry.uvs.each_ref().map(|set| pick(set, &corners)),
            faces: (0..corners.len() / 3).map(|n| Face { corners: 3 * n..3 * n + 3, material: 0 }).collect(),
            ..Polygons::default()
        };
        Ok(Piece { primitive, polygons })
    }
}

/// One submesh, upright and on its own.
pub struct Piece {
    primitive: Primitive,
    polygons: Polygons,
}

impl Piece {
    /// Takes it out of the skin and into the frame of the bone that pulls it most, and gives that bone.
    pub fn hang_on_bone(&mut self, joints: &[(usize, Affine)]) -> Option<usize> {
        let mut pulls: BTreeMap<u32, f32> = BTreeMap::new();
        for by in self.polygons.influences.drain(..).flatten() {
            *pulls.entry(by.joint).or_default() += by.weight;
        }
        let (strongest, _) = pulls.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
        let (bone, to_bone) = joints[strongest as usize];
        self.polygons.points.iter_mut().for_each(|point| *point = to_bone.transform_point3(*point));
        self.polygons.normals.iter_mut().for_each(|normal| *normal = normal_matrix(&to_bone) * *normal);
        Some(bone)
    }

    /// An error is a predicate of the submesh.
    pub fn parts(&self, material: Arc<Material>, joints: &[Affine]) -> Result<Vec<Part>, String> {
        match self.primitive {
            Primitive::Triangles => self.polygons.parts(&[material], &[], joints),
            primitive => self.polygons.loose_part(primitive, material, joints).map(|part| vec![part]),
        }
    }
}
