//! What a scenario describes, as plain data that is already valid: names have become indices, and
//! every list is in an order that does not depend on the file's.
//! Knows nothing of files, rapier or wgpu.

mod actor;
mod asset;
mod budget;
mod camera;
mod clip;
mod collision;
mod deform;
mod environment;
mod expectation;
mod flexible;
mod layers;
mod light;
mod material;
mod mesh;
mod model;
mod node;
mod obstacle;
mod part;
mod particle_system;
mod particles;
mod posing;
mod presets;
mod rig;
mod root_motion;
mod script;
mod shape;
mod skinning;
mod slice;
mod tangents;
mod terrain;
mod texture;
mod tolerance;
mod track;
mod transparency;
mod trunk;
mod uv_move;

pub use actor::{Actor, AnimatedValues, Attachment, Bend, Cue, Layer};
pub use asset::Asset;
pub use budget::Budget;
pub use camera::{Aim, Camera, Carriage, DebugView, Framing, Front, Projection, ToneMapping};
pub use clip::{Clip, Curve, Interpolation, Property};
pub use collision::CollisionMode;
pub use deform::{Morph, RestMesh, Skin};
pub use environment::{Environment, Panorama};
pub use expectation::{
    BodyValue, Claim, Expectation, JointValue, Probe, Quantity, RESTING_DEG_PER_S, RESTING_M_PER_S, TOUCHING_M, Unit,
    VALUES_PREFIX,
};
pub use flexible::divide;
pub use layers::{Distortion, DistortionKind, Layers};
pub use light::{Light, LightKind};
pub use material::Material;
pub use mesh::{Attribute, Mesh, Primitive, Vertices};
pub use model::{
    Conventions, Fixture, FixtureKind, LimbNumbering, Model, ModelCamera, ModelNode, Properties, SideFile,
};
pub use node::{Anchor, Billboard, Node, NodeId, Ride};
pub use obstacle::ObstacleMode;
pub use part::Part;
pub use particle_system::{LifeCurve, ParticleSystem, Scatter};
pub use particles::{Emitter, MAX_PARTICLES, soft_disc};
pub use posing::{Posed, Purpose, attachment_order};
pub use presets::{PresetBody, PresetCollision, PresetObstacle, PresetSolid, Presets};
pub use rig::{MarkerShape, Rig, RigBody, RigCollider, RigJoint, RigKind, Scenery, SceneryForm, Tuning};
pub use root_motion::RootMotion;
pub use script::{
    BlendOp, Combine, Comparison, Cull, Factor, GeometryShader, MAX_TEXTURES, Operand, Operation, PassState, Program,
    Script, ScriptPass, Shader, TextureUnit,
};
pub use shape::Shape;
pub use skinning::Influence;
pub use slice::Slice;
pub use tangents::TangentBasis;
pub use terrain::{MAX_TERRAIN_SIDE, terrain_mesh};
pub use texture::{Filter, Sampler, Slot, Texture, TextureUse, UvTransform, Wrap};
pub use tolerance::{PartialTolerance, Tolerance, Tolerances};
pub use track::Track;
pub use transparency::Transparency;
pub use trunk::trunk;
pub use uv_move::{UvMove, WaveShape, WaveTarget};

use std::path::PathBuf;

use crate::math::Vec3;
use crate::world::World;

#[derive(Debug)]
pub struct Scene {
    /// The file that it was read from.
    pub path: PathBuf,
    pub world: World,
    /// Linear light, like every colour in a scene.
    pub background: Vec3,
    pub ambient: Vec3,
    pub environment: Option<Environment>,
    /// The light map and the ambient map, which cover each frame and light scripted materials.
    pub light_maps: [Option<std::sync::Arc<Texture>>; 2],
    /// Parents first.
    pub nodes: Vec<Node>,
    /// One for each entity, in the order of their nodes.
    pub actors: Vec<Actor>,
    /// In name order.
    pub tracks: Vec<Track>,
    /// For each of the world's ropes and cloths, the node whose one part is drawn where its particles are. Ascending.
    pub flexible_nodes: Vec<NodeId>,
    pub lights: Vec<Light>,
    pub cameras: Vec<Camera>,
    pub expectations: Vec<Expectation>,
    pub probes: Vec<Probe>,
    pub tolerances: Tolerances,
    pub budgets: Vec<Budget>,
    /// In the order of their files.
    pub assets: Vec<Asset>,
    /// Otherwise it is judged by its expectations and budgets alone.
    pub keeps_golden: bool,
}

impl Scene {
    /// All that is drawn at any step.
    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        self.nodes.iter().flat_map(|node| &node.outfits).flat_map(|(_, parts)| parts)
    }

    /// Whether an expectation asks about a measure of health.
    pub fn watches_health(&self) -> bool {
        self.expectations.iter().any(|expectation| match expectation.claim {
            Claim::Within { quantity, .. } | Claim::Reaches { quantity, .. } => matches!(quantity, Quantity::Health(_)),
            ref claim => matches!(claim, Claim::NeverPasses { .. }),
        })
    }

    /// The cameras that take a frame at this step.
    pub fn cameras_at(&self, step: u32) -> impl Iterator<Item = &Camera> {
        self.cameras.iter().filter(move |camera| camera.frames.binary_search(&step).is_ok())
    }
}
