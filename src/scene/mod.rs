//! What a scenario describes, as plain data that is already valid: names have become indices, and
//! every list is in an order that does not depend on the file's.
//! Knows nothing of files, rapier or wgpu.

mod action;
mod actor;
mod body;
mod budget;
mod camera;
mod character;
mod clip;
mod collision;
mod deform;
mod expectation;
mod flexible;
mod joint;
mod light;
mod material;
mod mesh;
mod model;
mod node;
mod obstacle;
mod particles;
mod posing;
mod presets;
mod rig;
mod script;
mod shape;
mod skinning;
mod spray;
mod tangents;
mod terrain;
mod tolerance;
mod trunk;
mod uv_move;

pub use action::{Action, NewState, Order, Timed};
pub use actor::{Actor, Attachment, Bend, Billboard, Cue, Layer, Performance};
pub use body::{
    Body, BodyId, Collider, ColliderId, Damping, MAX_SPEED_M_PER_S, Mass, Motion, Presence, Restraints, Stops, Surface,
};
pub use budget::Budget;
pub use camera::{Aim, Camera, Carriage, DebugView, Framing, Front, Projection};
pub use character::{Character, CharacterId, Controller, INCH_M, Repeller};
pub use clip::{Clip, Curve, Interpolation, Property};
pub use collision::{CollisionMode, SHEET_THICKNESS_M, Solid, flat_side};
pub use deform::{Influence, Morph, Pliable, Skin};
pub use expectation::{
    BodyValue, Claim, Expectation, Gauge, JointValue, Quantity, RESTING_DEG_PER_S, RESTING_M_PER_S, TOUCHING_M, Unit,
};
pub use flexible::{Flexible, Form, Weave, divide};
pub use joint::{Joint, JointId, JointKind, Motor, Spring, limits_unless_zero};
pub use light::{Light, LightKind};
pub use material::{Filter, Material, Sampler, Slot, Texture, TextureUse, Transparency, UvTransform, Wrap};
pub use mesh::{Mesh, Primitive, Vertices};
pub use model::{Fixture, FixtureKind, Model, ModelCamera, ModelNode, Part};
pub use node::{Anchor, Node, NodeId, Ride};
pub use obstacle::{Footprint, ObstacleMode, Slice};
pub use particles::{Emitter, MAX_PARTICLES, soft_disc};
pub use posing::{Posed, Purpose, Track, attachment_order};
pub use presets::{PresetBody, PresetCollision, PresetObstacle, PresetSolid, Presets};
pub use rig::{MarkerShape, Rig, RigBody, RigCollider, RigJoint, RigKind, Scenery, SceneryForm, Tuning};
pub use script::{
    BlendOp, Combine, Comparison, Cull, Factor, MAX_TEXTURES, Operand, Operation, PassState, Program, Script,
    ScriptPass, Shader, TextureUnit,
};
pub use shape::Shape;
pub use spray::{Course, Scatter, Spray};
pub use terrain::{MAX_TERRAIN_SIDE, terrain_mesh};
pub use tolerance::{Leeway, Tolerance, Tolerances};
pub use trunk::{TREE_MODES, band_of, trunk};
pub use uv_move::{UvMove, WaveShape, WaveTarget};

use crate::math::Vec3;

#[derive(Debug)]
pub struct Scene {
    pub steps: u32,
    pub steps_per_s: f32,
    pub gravity_m_per_s2: Vec3,
    /// Linear light, like every colour in a scene.
    pub background: Vec3,
    pub ambient: Vec3,
    /// OpenClonk's light map and ambient map, which cover each frame and light scripted materials.
    pub light_maps: [Option<std::sync::Arc<Texture>>; 2],
    /// Parents first.
    pub nodes: Vec<Node>,
    /// One for each entity, in the order of their nodes.
    pub actors: Vec<Actor>,
    /// In name order.
    pub tracks: Vec<Track>,
    /// The moving bodies in name order, then the fixed ones in name order.
    pub bodies: Vec<Body>,
    /// In name order.
    pub joints: Vec<Joint>,
    pub characters: Vec<Character>,
    pub repellers: Vec<Repeller>,
    pub obstacles: Vec<Footprint>,
    /// In the order of their nodes.
    pub flexibles: Vec<Flexible>,
    pub lights: Vec<Light>,
    pub cameras: Vec<Camera>,
    /// In step order.
    pub timeline: Vec<Timed>,
    pub expectations: Vec<Expectation>,
    pub gauges: Vec<Gauge>,
    pub tolerances: Tolerances,
    pub budgets: Vec<Budget>,
}

impl Scene {
    /// The bodies that are recorded. A list of poses always has one for each, in this order.
    pub fn moving_bodies(&self) -> &[Body] {
        &self.bodies[..self.bodies.partition_point(Body::moves)]
    }

    pub fn moving_body_names(&self) -> Vec<String> {
        self.moving_bodies().iter().map(|body| body.name.clone()).collect()
    }

    /// All that is drawn at any step.
    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        self.nodes.iter().flat_map(|node| &node.outfits).flat_map(|(_, parts)| parts)
    }

    /// The cameras that take a frame at this step.
    pub fn cameras_at(&self, step: u32) -> impl Iterator<Item = &Camera> {
        self.cameras.iter().filter(move |camera| camera.frames.binary_search(&step).is_ok())
    }
}
