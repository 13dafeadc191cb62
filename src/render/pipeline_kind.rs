//! What each kind of pipeline tests, blends and writes.

use wgpu::BlendFactor::{Constant, Dst, One, OneMinusSrcAlpha, SrcAlpha, Zero};
use wgpu::BlendOperation::{Add, ReverseSubtract};
use wgpu::{CompareFunction, StencilFaceState, StencilOperation};

use super::layers::Terms;
use crate::scene::{Primitive, ToneMapping, Transparency};

/// Lights add up in linear floats, and are rounded to levels once, by us and not by the driver.
/// With 16-bit floats, which drivers round differently, a whole flat face could change its level.
pub const COLOR_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Float;
pub const ID_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R32Uint;
/// Of the shadow volumes that each sample lies in. The stencil buffer's own 8 bits would wrap behind 128 boxes.
pub const COUNT_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R32Float;
pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32FloatStencil8;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum PipelineKind {
    Surface(Pass, Style),
    /// Counts, for each pixel, the shadow volumes that what it shows lies in.
    Volume(Counting),
    /// Shows the volumes' faces that lie in front of it.
    VolumeTint,
    /// The environment, as the background.
    Sky,
    Screen(Screen),
}

/// Which faces of a shadow volume are counted. Both ways give the same count, wherever both can be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Counting {
    /// Those in front of what a pixel shows. They are usually the fewer, but the volume must not reach the near plane.
    DepthPass,
    /// Those behind it.
    DepthFail,
}

/// A pass that reads one image, and writes every pixel of another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Screen {
    /// Sets the stencil where the count of volumes is not zero.
    Mark,
    /// Keeps the frame so far, for what refracts it.
    Copy,
    /// Makes the next mipmap of that.
    Halve,
    /// Makes a pixel of its samples, as the camera shows them.
    Resolve { exposure_bits: u32, tone_mapping: ToneMapping },
}

/// Whose shadows fall on a solid surface.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shadows {
    None,
    Volumes,
    VolumesAndCutOuts,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pass {
    /// Writes depth, object IDs, and ambient, emitted or unlit colour.
    Ambient,
    /// Adds one light, outside its shadows.
    Light(Shadows),
    /// With all lights at once. Glass is drawn so too, in whichever mode it has.
    Blended(Transparency),
    /// Shows the frame so far, shifted.
    Distortion,
    Overlay,
    Overdraw,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Style {
    pub primitive: Primitive,
    pub mirrored: bool,
    pub double_sided: bool,
    pub is_rich: bool,
    /// `None` for the metallic-roughness model alone.
    pub terms: Option<Terms>,
}

impl PipelineKind {
    /// The fragment shader's entry point, and what it writes.
    pub fn fragment(self) -> (&'static str, Vec<Option<wgpu::ColorTargetState>>) {
        let (color, ids) = (Some(COLOR_FORMAT.into()), Some(ID_FORMAT.into()));
        let blended = |source, destination| blending(COLOR_FORMAT, source, destination, Add);
        match self {
            Self::Surface(pass, style) => {
                let ([plain, layered], color) = match pass {
                    Pass::Ambient | Pass::Overlay => (["ambient", "layered_ambient"], color),
                    Pass::Light(_) => (["lit", "layered_lit"], blended(One, One)),
                    Pass::Blended(Transparency::Additive) => (["blended", "layered_blended"], blended(SrcAlpha, One)),
                    Pass::Blended(Transparency::Multiply) => (["multiplied", "layered_multiplied"], blended(Dst, Zero)),
                    Pass::Blended(Transparency::Multiply2x) => (["doubled", "layered_doubled"], blended(Dst, Zero)),
                    Pass::Blended(_) => (["blended", "layered_blended"], blended(SrcAlpha, OneMinusSrcAlpha)),
                    Pass::Distortion => (["distorted"; 2], color),
                    Pass::Overdraw => (["overdraw"; 2], blended(One, One)),
                };
                let targets = if matches!(pass, Pass::Light(_)) { vec![color] } else { vec![color, ids] };
                (if style.terms.is_some() { layered } else { plain }, targets)
            }
            Self::Volume(counting) => {
                let operation = if counting == Counting::DepthPass { ReverseSubtract } else { Add };
                ("count", vec![blending(COUNT_FORMAT, Constant, One, operation)])
            }
            Self::VolumeTint => ("tint", vec![blended(SrcAlpha, OneMinusSrcAlpha)]),
            Self::Sky => ("sky", vec![color]),
            Self::Screen(Screen::Mark) => ("mark", Vec::new()),
            Self::Screen(Screen::Copy) => ("copy", vec![color]),
            Self::Screen(Screen::Halve) => ("halve", vec![color]),
            Self::Screen(Screen::Resolve { .. }) => ("resolve", vec![color, ids]),
        }
    }

    /// The fragment shader's overrides.
    pub fn constants(self) -> Vec<(&'static str, f64)> {
        match self {
            Self::Surface(pass, style) => {
                vec![
                    ("RICH", style.is_rich.into()),
                    ("CUT_OUTS", (pass == Pass::Light(Shadows::VolumesAndCutOuts)).into()),
                ]
            }
            Self::Screen(Screen::Resolve { exposure_bits, tone_mapping }) => vec![
                ("EXPOSURE", f32::from_bits(exposure_bits).into()),
                ("TONE_MAPPED", (tone_mapping == ToneMapping::Neutral).into()),
            ],
            _ => Vec::new(),
        }
    }

    pub fn primitive(self) -> wgpu::PrimitiveState {
        match self {
            Self::Volume(_) | Self::VolumeTint => wgpu::PrimitiveState { unclipped_depth: true, ..Default::default() },
            Self::Surface(_, style) => wgpu::PrimitiveState {
                topology: match style.primitive {
                    Primitive::Triangles => wgpu::PrimitiveTopology::TriangleList,
                    Primitive::Lines => wgpu::PrimitiveTopology::LineList,
                    Primitive::Points => wgpu::PrimitiveTopology::PointList,
                },
                front_face: if style.mirrored { wgpu::FrontFace::Cw } else { wgpu::FrontFace::Ccw },
                cull_mode: (!style.double_sided).then_some(wgpu::Face::Back),
                ..Default::default()
            },
            Self::Sky | Self::Screen(_) => wgpu::PrimitiveState::default(),
        }
    }

    pub fn depth_stencil(self) -> Option<wgpu::DepthStencilState> {
        use CompareFunction::{Always, Equal, Greater, GreaterEqual, LessEqual};
        let marks = StencilFaceState { pass_op: StencilOperation::IncrementWrap, ..StencilFaceState::IGNORE };
        // A lit pixel is marked too, so that a second face at the same depth cannot light it again.
        let (once_if_unmarked, ignored) = (StencilFaceState { compare: Equal, ..marks }, StencilFaceState::IGNORE);
        let (compare, writes, face) = match self {
            Self::Surface(Pass::Ambient, _) => (Greater, true, ignored),
            Self::Surface(Pass::Light(Shadows::None), _) => (Equal, false, ignored),
            Self::Surface(Pass::Light(_), _) => (Equal, false, once_if_unmarked),
            // Equal depth passes, so that a decal can lie exactly on its wall.
            Self::Surface(Pass::Blended(mode), _) => {
                let writes = !mode.blends() || matches!(mode, Transparency::BlendDepth | Transparency::BlendTest);
                (GreaterEqual, writes, ignored)
            }
            Self::Surface(Pass::Distortion, _) => (GreaterEqual, false, ignored),
            Self::Surface(Pass::Overlay | Pass::Overdraw, _) => (Always, false, ignored),
            Self::Volume(Counting::DepthFail) => (LessEqual, false, ignored),
            Self::Volume(Counting::DepthPass) | Self::VolumeTint => (Greater, false, ignored),
            Self::Screen(Screen::Mark) => (Always, false, marks),
            Self::Sky | Self::Screen(_) => return None,
        };
        Some(wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(writes),
            depth_compare: Some(compare),
            stencil: wgpu::StencilState { front: face, back: face, read_mask: 0xff, write_mask: 0xff },
            bias: wgpu::DepthBiasState::default(),
        })
    }
}

fn blending(
    format: wgpu::TextureFormat,
    src_factor: wgpu::BlendFactor,
    dst_factor: wgpu::BlendFactor,
    operation: wgpu::BlendOperation,
) -> Option<wgpu::ColorTargetState> {
    let both = wgpu::BlendComponent { src_factor, dst_factor, operation };
    Some(wgpu::ColorTargetState { blend: Some(wgpu::BlendState { color: both, alpha: both }), ..format.into() })
}
