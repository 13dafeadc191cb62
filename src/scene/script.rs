//! A material of several passes, each with its own state, and texture units that combine colours.
//! Its colours are in sRGB, since that is what its arithmetic works on. Knows nothing of any script's syntax.

use std::sync::Arc;

use super::uv_move::UvMove;
use super::{Primitive, Sampler, Texture, Transparency, UvTransform};
use crate::hash::Hash;
use crate::math::{Mat3, Vec3, Vec4};

/// How many units of one pass may have a texture.
pub const MAX_TEXTURES: usize = 8;

/// What a blend multiplies the source or the destination by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Factor {
    One,
    Zero,
    SourceColor,
    SourceAlpha,
    DestColor,
    DestAlpha,
    OneMinusSourceColor,
    OneMinusSourceAlpha,
    OneMinusDestColor,
    OneMinusDestAlpha,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BlendOp {
    Add,
    Subtract,
    ReverseSubtract,
    Min,
    Max,
}

/// The faces that are removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cull {
    Back,
    Front,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Comparison {
    Never,
    Always,
    Less,
    LessEqual,
    Equal,
    NotEqual,
    GreaterEqual,
    Greater,
}

/// How a texture unit combines its two operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Operation {
    First,
    Second,
    Modulate,
    ModulateX2,
    ModulateX4,
    Add,
    AddSigned,
    AddSmooth,
    Subtract,
    BlendDiffuseAlpha,
    BlendTextureAlpha,
    BlendCurrentAlpha,
    BlendManual,
    BlendDiffuseColor,
    DotProduct,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Operand {
    Current,
    Texture,
    Diffuse,
    Manual,
    Player,
}

#[derive(Clone, Debug)]
pub struct Script {
    /// At least one.
    pub passes: Vec<ScriptPass>,
    pub receives_shadows: bool,
    /// What a scenario has put in place of the first pass's own way of blending.
    pub mode: Option<Transparency>,
}

#[derive(Clone, Debug)]
pub struct ScriptPass {
    pub ambient: Vec4,
    pub diffuse: Vec4,
    pub specular: Vec4,
    pub emissive: Vec4,
    pub shininess: f32,
    pub lit: bool,
    pub state: PassState,
    /// What is kept: alpha is compared with the level, out of 255.
    pub rejection: (Comparison, f32),
    /// If it blends, its faces are drawn far to near.
    pub sorts_faces: bool,
    pub units: Vec<TextureUnit>,
    pub program: Option<Arc<Program>>,
}

/// What a pass tests, blends and writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PassState {
    /// Of the source, and of the destination.
    pub factors: [Factor; 2],
    pub blend_op: BlendOp,
    pub cull: Cull,
    pub depth_check: bool,
    /// `Less` is nearer.
    pub depth_func: Comparison,
    pub depth_write: bool,
    pub color_write: bool,
    pub alpha_to_coverage: bool,
}

#[derive(Clone, Debug)]
pub struct TextureUnit {
    /// Shown in turn. A unit without any still combines.
    pub frames: Vec<Arc<Texture>>,
    /// Of all the frames.
    pub duration_s: f32,
    pub sampler: Sampler,
    /// Along U and V, whether `border_color` lies beyond the image.
    pub bordered: [bool; 2],
    pub border_color: Vec4,
    pub uv_set: usize,
    /// The last acts first.
    pub moves: Vec<UvMove>,
    /// A scenario's own, which acts after those.
    pub transform: UvTransform,
    pub color: Combine,
    pub alpha: Combine,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Combine {
    pub operation: Operation,
    pub operands: [Operand; 2],
    /// For `Operation::BlendManual`.
    pub factor: f32,
    /// For each `Operand::Manual`.
    pub manual: [Vec3; 2],
}

/// Custom shaders, as WGSL that is written against `shaders/script_program.wgsl`.
#[derive(Debug)]
pub struct Program {
    /// It defines `custom_vertex`.
    pub vertex: Option<Shader>,
    pub geometry: Option<GeometryShader>,
    /// It defines `custom_fragment`.
    pub fragment: Option<Shader>,
    /// For each vector that reaches the fragment stage, whether it is flat. The first two are the normal and the UV.
    pub varyings: Vec<bool>,
    /// In words, for a draw list.
    pub parameters: String,
}

/// It makes other primitives of each triangle.
#[derive(Debug)]
pub struct GeometryShader {
    /// It defines `custom_geometry`, against `shaders/script_geometry.wgsl` too.
    pub shader: Shader,
    /// How many vectors each vertex brings it.
    pub incoming: usize,
    pub output: Primitive,
    /// For one triangle. They are enough for one primitive.
    pub most_vertices: u32,
}

#[derive(Debug)]
pub struct Shader {
    pub wgsl: String,
    /// Of its source, which unlike the WGSL does not depend on the translator's version.
    pub hash: Hash,
    /// It gives a colour and a normal, and leaves the lighting to others.
    pub is_surface_shader: bool,
}

impl Default for ScriptPass {
    fn default() -> Self {
        Self {
            ambient: Vec4::ONE,
            diffuse: Vec4::ONE,
            specular: Vec4::ZERO,
            emissive: Vec4::ZERO,
            shininess: 0.0,
            lit: true,
            state: PassState::PLAIN,
            rejection: (Comparison::Always, 0.0),
            sorts_faces: true,
            units: Vec::new(),
            program: None,
        }
    }
}

impl Default for TextureUnit {
    fn default() -> Self {
        let modulate = Combine::of(Operation::Modulate, [Operand::Current, Operand::Texture]);
        Self {
            frames: Vec::new(),
            duration_s: 0.0,
            sampler: Sampler { mipmaps: Some(super::Filter::Nearest), ..Sampler::default() },
            bordered: [false; 2],
            border_color: Vec4::W,
            uv_set: 0,
            moves: Vec::new(),
            transform: UvTransform::default(),
            color: modulate,
            alpha: modulate,
        }
    }
}

impl TextureUnit {
    /// What gives the new U, and the new V, from (U, V, 1).
    pub fn uv_rows(&self, time_s: f64) -> [Vec3; 2] {
        let moved = self.moves.iter().fold(Mat3::IDENTITY, |outer, inner| outer * inner.at(time_s));
        self.transform.rows().map(|row| moved.transpose() * row)
    }

    pub fn frame(&self, time_s: f64) -> Option<&Arc<Texture>> {
        let rounds = if self.duration_s > 0.0 { time_s / f64::from(self.duration_s) } else { 0.0 };
        // A step that falls on a change shows the new frame, however its time was rounded.
        let shown = rounds * self.frames.len() as f64 * (1.0 + 1e-7);
        self.frames.get(shown as usize % self.frames.len().max(1))
    }
}

impl Combine {
    pub fn of(operation: Operation, operands: [Operand; 2]) -> Self {
        Self { operation, operands, factor: 0.0, manual: [Vec3::ZERO; 2] }
    }
}

impl PassState {
    pub const PLAIN: Self = Self {
        factors: [Factor::One, Factor::Zero],
        blend_op: BlendOp::Add,
        cull: Cull::Back,
        depth_check: true,
        depth_func: Comparison::LessEqual,
        depth_write: true,
        color_write: true,
        alpha_to_coverage: false,
    };

    /// Whether it simply hides what is behind it, so that lights can be added to it one by one.
    pub fn is_solid(self) -> bool {
        let depth_func = if self.depth_func == Comparison::Less { Comparison::LessEqual } else { self.depth_func };
        Self { cull: Cull::Back, alpha_to_coverage: false, depth_func, ..self } == Self::PLAIN
    }
}

impl ScriptPass {
    pub fn geometry_shader(&self) -> Option<&GeometryShader> {
        self.program.as_ref()?.geometry.as_ref()
    }

    /// The units that have a texture, as a shader numbers them.
    pub fn textured(&self) -> impl Iterator<Item = &TextureUnit> {
        self.units.iter().filter(|unit| !unit.frames.is_empty())
    }

    /// The unit that gives the surface its look: an overlay in the player's colour is the last choice.
    pub fn base_unit(&self, is_textured: impl Fn(usize) -> bool) -> Option<usize> {
        let is_overlay = |&unit: &usize| self.units[unit].color.operands.contains(&Operand::Player);
        (0..self.units.len()).filter(|&unit| is_textured(unit)).min_by_key(is_overlay)
    }

    /// Blends, tests and writes as a material in this mode does.
    pub fn set_mode(&mut self, mode: Transparency, least_alpha: Option<f32>) {
        self.state.factors = match mode {
            Transparency::Additive => [Factor::SourceAlpha, Factor::One],
            Transparency::Multiply | Transparency::Multiply2x => [Factor::DestColor, Factor::Zero],
            _ if mode.blends() => [Factor::SourceAlpha, Factor::OneMinusSourceAlpha],
            _ => PassState::PLAIN.factors,
        };
        let depth_write = !mode.blends() || matches!(mode, Transparency::BlendDepth | Transparency::BlendTest);
        self.state = PassState { factors: self.state.factors, cull: self.state.cull, depth_write, ..PassState::PLAIN };
        self.rejection =
            least_alpha.map_or((Comparison::Always, 0.0), |least| (Comparison::GreaterEqual, 255.0 * least));
    }
}

impl Script {
    /// A modulation whose alpha is below 1 makes a pass blend by alpha.
    pub fn state_of(&self, pass: usize, modulation: Vec4) -> PassState {
        let mut state = self.passes[pass].state;
        if modulation.w < 1.0 && (pass > 0 || self.mode.is_none()) && state.factors[0] == Factor::One {
            let behind = if state.factors[1] == Factor::Zero { Factor::OneMinusSourceAlpha } else { state.factors[1] };
            state.factors = [Factor::SourceAlpha, behind];
        }
        state
    }
}
