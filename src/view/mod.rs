//! What a renderer is given: everything that one frame shows, posed and placed.
//! Knows nothing of files, physics or the GPU: poses arrive as plain data, from a simulation or a golden.

mod debug;
mod describe;
mod describe_script;
mod display;
mod draw;
mod draw_list;
mod frustum;
mod ribbons;
mod shadow_rays;
mod stage;
mod triangles;

pub(crate) use self::debug::outline_of;
pub(crate) use self::describe_script::words as describe_script;
pub use self::draw::Draw;
pub(crate) use self::draw::Origin;
pub use self::draw_list::View;
pub(crate) use self::frustum::Frustum;
pub(crate) use self::frustum::USUAL_NEAR_M;
pub use crate::raster::Image;
pub use crate::scene::{
    Environment, Filter, Layers, Light, LightKind, Material, Mesh, Panorama, Primitive, Sampler, Slot, Texture,
    TextureUse, ToneMapping, Transparency, UvTransform, Vertices, Wrap,
};
