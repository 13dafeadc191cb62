//! What every importer gives: a node tree with meshes and materials.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use super::part::Part;
use super::{Clip, Front, Light, Material, Mesh, ParticleSystem, Presets, Projection, Rig, Skin};
use crate::math::{Affine, Bounds, Trs, Vec3, compose, is_mirrored, wound};
use crate::world::Surface;

/// What a file says of a thing beyond what simtest draws or simulates: custom properties, and other engines' values.
/// A key is the path to one value, with dots.
pub type Properties = BTreeMap<String, serde_json::Value>;

#[derive(Clone, Debug, Default)]
pub struct Model {
    /// Parents first.
    pub nodes: Vec<ModelNode>,
    /// The nodes that have a mesh, in the order of the file.
    pub limbs: Vec<usize>,
    pub limb_numbering: LimbNumbering,
    /// How many frames of its first clip make a second, if its file says.
    pub ticks_per_s: Option<f32>,
    /// The names of the nodes that are joints of a skin.
    pub bones: Vec<String>,
    pub clips: Vec<Arc<Clip>>,
    /// Those that the file does not store, and its engine makes from the others.
    pub derived_clips: Vec<Arc<Clip>>,
    pub front: Front,
    /// Each with its node, in whose space it is.
    pub lights: Vec<(usize, Light)>,
    pub cameras: Vec<ModelCamera>,
    /// The names of the other sets of materials that it can be read with.
    pub variants: Vec<String>,
    pub fixtures: Vec<Fixture>,
    pub rig: Rig,
    pub presets: Presets,
    pub conventions: Conventions,
    pub properties: Properties,
    /// The names that its reader gave to nodes and materials that have none. They follow the order of the file.
    pub made_up_names: BTreeSet<String>,
}

/// How the engine that a model was made for numbers its limbs, where that differs from [`Model::limbs`].
#[derive(Clone, Debug, Default)]
pub struct LimbNumbering {
    /// The engine's name, for people.
    pub engine: &'static str,
    /// The node of each number. `None` is a root that the engine adds. Empty if it has no numbers of its own.
    pub nodes: Vec<Option<usize>>,
}

/// Where engines differ in what they make of the same model.
#[derive(Clone, Copy, Debug, Default)]
pub struct Conventions {
    /// A light goes by its own name, and not by that of its node.
    pub lights_have_names: bool,
    /// A sound's name means nothing without a description, so the lack of one is worth a warning.
    pub sounds_need_descriptions: bool,
    /// Its centre of mass is always that of its colliders, and never its origin.
    pub centres_mass_on_colliders: bool,
    /// A picture whose transform is a matrix is framed on the bounds of the bind pose, and not on all that is drawn.
    pub frames_bind_pose: bool,
}

/// Something that a model wants on one of its nodes, and that is described elsewhere.
#[derive(Clone, Debug)]
pub struct Fixture {
    pub kind: FixtureKind,
    pub node: usize,
    /// Names its description.
    pub file: String,
    /// Unique among the model's fixtures.
    pub name: String,
    pub side_file: SideFile,
}

/// The file that describes a fixture.
#[derive(Clone, Debug, Default)]
pub enum SideFile {
    /// It is of a kind that has none.
    #[default]
    None,
    /// With the name that was looked for.
    Missing(String),
    Found {
        /// From the model's folder.
        path: PathBuf,
        /// It is scenery, to be read as a map is.
        is_map: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FixtureKind {
    Billboard,
    Particles,
    Sound,
    Reference,
    /// A map's starting pose.
    Start,
    /// A map's trigger, with its box in its node's frame.
    Area(Bounds),
}

#[derive(Clone, Debug)]
pub struct ModelNode {
    pub name: String,
    pub parent: Option<usize>,
    pub local: Affine,
    /// `local` in the parts that a clip replaces.
    pub rest: Trs,
    pub parts: Vec<Part>,
    /// Of its mesh's morph targets, at rest.
    pub weights: Vec<f32>,
    /// Of those targets. Empty if its file gives none.
    pub morph_names: Vec<String>,
    pub skin: Option<Arc<Skin>>,
    /// Its mesh's own name, if its body is named by that.
    pub shape: Option<String>,
    /// What its material is like to touch, where its triangles collide.
    pub surface: Option<Surface>,
    pub casts_shadow: bool,
    /// Particles that are drawn in place of its mesh.
    pub particle_system: Option<Arc<ParticleSystem>>,
    pub properties: Properties,
    /// What its parts have in the model's variants, each after words that say which and where.
    pub variant_materials: Vec<(String, Arc<Material>)>,
}

/// It looks along its node's -Z.
#[derive(Clone, Debug)]
pub struct ModelCamera {
    pub node: usize,
    pub projection: Projection,
    pub near_m: f32,
}

impl ModelNode {
    /// With nothing to draw.
    pub fn bare(name: String, parent: Option<usize>, rest: Trs) -> Self {
        Self {
            name,
            parent,
            local: rest.affine(),
            rest,
            parts: Vec::new(),
            weights: Vec::new(),
            skin: None,
            shape: None,
            surface: None,
            casts_shadow: true,
            particle_system: None,
            morph_names: Vec::new(),
            properties: Properties::new(),
            variant_materials: Vec::new(),
        }
    }

    /// Of its own meshes, in its own frame.
    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::around(self.parts.iter().filter_map(|part| part.mesh.bounds()).flat_map(|own| [own.min, own.max]))
    }

    /// The triangles of its own meshes, in its own frame.
    pub fn surface(&self) -> (Vec<Vec3>, Vec<[u32; 3]>) {
        let (mut points, mut triangles) = (Vec::new(), Vec::new());
        for mesh in self.parts.iter().map(|part| &part.mesh).filter(|mesh| !mesh.triangles().is_empty()) {
            let first = points.len() as u32;
            points.extend(mesh.positions());
            triangles.extend(mesh.triangles().iter().map(|triangle| triangle.map(|index| first + index)));
        }
        (points, triangles)
    }

    pub fn triangle_count(&self) -> usize {
        self.parts.iter().map(|part| part.mesh.triangles().len()).sum()
    }
}

impl Model {
    /// A model of one nameless node.
    pub fn of_mesh(mesh: Mesh, material: Material) -> Self {
        let part = Part { mesh: Arc::new(mesh), material: Arc::new(material), rest_mesh: None };
        let node = ModelNode { parts: vec![part], ..ModelNode::bare(String::new(), None, Trs::IDENTITY) };
        Self { nodes: vec![node], limbs: vec![0], ..Self::default() }
    }

    /// Every node's transform to the model's origin, at rest.
    pub fn rest_pose(&self) -> Vec<Affine> {
        compose(self.nodes.iter().map(|node| (node.parent, node.local)))
    }

    /// Each once, in order of first use.
    pub fn materials(&self) -> impl Iterator<Item = &Material> {
        let mut seen = BTreeSet::new();
        let used = self.nodes.iter().flat_map(|node| &node.parts).map(|part| &part.material);
        used.filter(move |material| seen.insert(Arc::as_ptr(material))).map(|material| &**material)
    }

    pub fn clip_names(&self) -> Vec<&str> {
        self.clips.iter().map(|clip| &*clip.name).collect()
    }

    /// Every instance of every mesh, at rest.
    pub fn placed_meshes(&self) -> impl Iterator<Item = (Affine, &Mesh)> {
        let nodes = self.rest_pose().into_iter().zip(&self.nodes);
        nodes.flat_map(|(transform, node)| node.parts.iter().map(move |part| (transform, &*part.mesh)))
    }

    /// Every vertex, at rest.
    pub fn points(&self) -> impl Iterator<Item = Vec3> {
        self.placed_meshes()
            .flat_map(|(transform, mesh)| mesh.positions().iter().map(move |&point| transform.transform_point3(point)))
    }

    /// The triangles of one node or of all, at rest under a transform, still wound outwards.
    pub fn surface(&self, only: Option<usize>, transform: &Affine) -> (Vec<Vec3>, Vec<[u32; 3]>) {
        let (mut points, mut triangles) = (Vec::new(), Vec::new());
        let nodes = self.rest_pose().into_iter().zip(&self.nodes).enumerate();
        for (_, (local, node)) in nodes.filter(|&(index, _)| only.is_none_or(|only| only == index)) {
            for mesh in node.parts.iter().map(|part| &part.mesh).filter(|mesh| !mesh.triangles().is_empty()) {
                let (placed, first) = (*transform * local, points.len() as u32);
                points.extend(mesh.positions().iter().map(|&point| placed.transform_point3(point)));
                let own = mesh.triangles().iter().map(|&triangle| wound(triangle, is_mirrored(&placed)));
                triangles.extend(own.map(|triangle| triangle.map(|index| first + index)));
            }
        }
        (points, triangles)
    }

    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::around(self.points())
    }

    pub fn vertex_count(&self) -> usize {
        self.nodes.iter().flat_map(|node| &node.parts).map(|part| part.mesh.positions().len()).sum()
    }

    pub fn triangle_count(&self) -> usize {
        self.nodes.iter().map(ModelNode::triangle_count).sum()
    }
}
