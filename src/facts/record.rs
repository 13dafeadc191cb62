//! A model's facts as plain data. Goldens store these types, so a change to one is a change of their format.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::geometry::Geometry;
use crate::hash::Hash;
use crate::math::{Affine, Bounds, Quat, Trs, Vec3, compose};
use crate::scene::{Curve, Interpolation, Mesh, Property};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Facts {
    pub file: String,
    pub entities: Vec<String>,
    /// The least and greatest corner of all that is drawn, at rest.
    pub(super) bounds: Option<[[f32; 3]; 2]>,
    pub(super) triangles: usize,
    /// Parents first.
    pub(super) nodes: Vec<Node>,
    pub(super) materials: Vec<Item>,
    pub(super) clips: Vec<Clip>,
    /// Its lights, colliders, joints and the like, and the model itself.
    pub(super) items: Vec<Item>,
    #[serde(skip)]
    pub numbers: Numbers,
}

/// The bulk, which nobody reads.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Numbers {
    pub(super) meshes: Vec<Geometry>,
    /// Each joint's node, and the transform from the mesh into its frame.
    pub(super) skins: Vec<Vec<(usize, [f32; 12])>>,
    /// By clip.
    pub(super) curves: Vec<Vec<Curve>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Node {
    pub name: String,
    /// Its file gives it no name, so the one that it has does not count.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_nameless: bool,
    pub role: Role,
    pub parent: Option<usize>,
    pub translation: [f32; 3],
    pub rotation: [f32; 4],
    pub scale: [f32; 3],
    /// If those three do not give it exactly.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub matrix: Option<[f32; 12]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Part>,
    /// Each target's name, and its weight at rest.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub morphs: Vec<(String, f32)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub skin: Option<usize>,
    #[serde(default, skip_serializing_if = "Values::is_empty")]
    pub values: Values,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Mesh,
    Bone,
    /// It has nothing of its own, and nothing below it.
    Socket,
    Node,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    /// As it was modelled.
    pub mesh: usize,
    /// As its skin and morph targets have it at rest, if it has any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub posed: Option<usize>,
    pub material: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clip {
    pub name: String,
    pub seconds: f32,
}

/// Anything that is a name and some values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    pub kind: Kind,
    pub name: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_nameless: bool,
    pub values: Values,
    /// Of a collider that is a mesh or a hull.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mesh: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Model,
    Material,
    Light,
    Camera,
    Fixture,
    Collider,
    Body,
    Joint,
}

pub type Values = BTreeMap<String, Value>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Value {
    Text(String),
    Numbers(Unit, Vec<f32>),
    Transform([f32; 12]),
    /// The hash of its pixels, and of the file that those were decoded from.
    Image {
        size: [u32; 2],
        pixels: Hash,
        source: Option<Hash>,
    },
    /// As its file has it.
    Custom(serde_json::Value),
}

/// It says how numbers are compared and written.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    /// Usually from 0 to 1.
    Factor,
    /// Of any size.
    Amount,
    /// Linear.
    Color,
    Metres,
    Radians,
    /// Other values say all that it does. It is kept to be restored.
    Implied,
}

impl Node {
    pub fn rest(&self) -> Trs {
        Trs {
            translation: self.translation.into(),
            rotation: Quat::from_array(self.rotation),
            scale: self.scale.into(),
        }
    }

    pub fn local(&self) -> Affine {
        self.matrix.as_ref().map_or_else(|| self.rest().affine(), Affine::from_cols_array)
    }

    /// What it is known by from one export to the next.
    pub fn key(&self) -> &str {
        if self.is_nameless { "" } else { &self.name }
    }
}

impl Item {
    pub fn key(&self) -> (Kind, &str) {
        (self.kind, if self.is_nameless { "" } else { &self.name })
    }
}

impl Facts {
    pub(super) fn bounds(&self) -> Option<Bounds> {
        self.bounds.map(|[min, max]| Bounds { min: Vec3::from(min), max: Vec3::from(max) })
    }

    /// Every node's transform to the model's origin, at rest.
    pub(super) fn rest_pose(&self) -> Vec<Affine> {
        compose(self.nodes.iter().map(|node| (node.parent, node.local())))
    }

    /// Every instance of every mesh, at rest.
    pub fn placed_meshes(&self) -> Vec<(Affine, Mesh)> {
        let mut meshes = Vec::new();
        for (node, placed) in self.nodes.iter().zip(self.rest_pose()) {
            let own = node.parts.iter().map(|part| self.numbers.meshes[part.posed.unwrap_or(part.mesh)].to_mesh());
            meshes.extend(own.map(|mesh| (placed, mesh)));
        }
        meshes
    }

    /// Whether all that their files say is the same, to the last bit. What simtest works out from that does not count.
    pub(super) fn is_identical(&self, other: &Self) -> bool {
        let (own, theirs) = (&self.numbers, &other.numbers);
        let modelled = self.nodes.iter().flat_map(|node| &node.parts).map(|part| part.mesh);
        let meshes: BTreeSet<usize> = modelled.chain(self.items.iter().filter_map(|item| item.mesh)).collect();
        (&self.nodes, &self.materials, &self.clips, &self.items)
            == (&other.nodes, &other.materials, &other.clips, &other.items)
            && (&own.skins, &own.curves) == (&theirs.skins, &theirs.curves)
            && meshes.into_iter().all(|mesh| own.meshes[mesh].is_identical(&theirs.meshes[mesh]))
    }

    /// As JSON, without its numbers. Each node, material and so on has one line, so that a diff shows which changed.
    pub fn to_json(&self) -> String {
        fn text(value: &impl Serialize) -> String {
            serde_json::to_string(value).expect("every map has text for keys")
        }
        fn lines(items: &[impl Serialize]) -> String {
            format!("[{}\n  ]", Vec::from_iter(items.iter().map(|item| format!("\n    {}", text(item)))).join(","))
        }
        let keys = [
            ("file", text(&self.file)),
            ("entities", text(&self.entities)),
            ("bounds", text(&self.bounds)),
            ("triangles", text(&self.triangles)),
            ("nodes", lines(&self.nodes)),
            ("materials", lines(&self.materials)),
            ("clips", lines(&self.clips)),
            ("items", lines(&self.items)),
        ];
        format!("{{\n{}\n}}", keys.map(|(key, value)| format!("  \"{key}\": {value}")).join(",\n"))
    }

    /// Whether all that it refers to is there, as it must be before it is compared.
    pub fn is_sound(&self) -> bool {
        let Numbers { meshes, skins, curves } = &self.numbers;
        let is_sound_part = |part: &Part, joints: usize| {
            let Some((mesh, posed)) = meshes.get(part.mesh).zip(meshes.get(part.posed.unwrap_or(part.mesh))) else {
                return false;
            };
            part.material < self.materials.len()
                && mesh.is_drawable(joints)
                && posed.is_drawable(joints)
                && mesh.count() == posed.count()
        };
        let is_sound_node = |(index, node): (usize, &Node)| {
            let joints = node.skin.map_or(Some(usize::MAX), |skin| skins.get(skin).map(Vec::len));
            node.parent.is_none_or(|parent| parent < index)
                && joints.is_some_and(|joints| node.parts.iter().all(|part| is_sound_part(part, joints)))
        };
        meshes.iter().all(Geometry::is_sound)
            && self.nodes.iter().enumerate().all(is_sound_node)
            && skins.iter().flatten().all(|&(node, _)| node < self.nodes.len())
            && self.items.iter().chain(&self.materials).filter_map(|item| item.mesh).all(|mesh| mesh < meshes.len())
            && curves.len() == self.clips.len()
            && curves.iter().flatten().all(|curve| self.is_sound_curve(curve))
    }

    fn is_sound_curve(&self, curve: &Curve) -> bool {
        let Some(node) = self.nodes.get(curve.node) else { return false };
        let width = match curve.property {
            Property::Translation | Property::Scale => 3,
            Property::Rotation => 4,
            Property::Weights => node.morphs.len(),
        };
        let per_key = if curve.interpolation == Interpolation::Cubic { 3 * width } else { width };
        !curve.times_s.is_empty() && curve.times_s.is_sorted() && curve.values.len() == per_key * curve.times_s.len()
    }
}
