//! The shaders' uniform blocks, laid out as WGSL lays them out.

use bytemuck::{Pod, Zeroable};

use super::draw_list::{Draw, DrawList};
use super::view::View;
use crate::math::{Mat4, normal_matrix};
use crate::scene::{Light, LightKind};

/// A spot is at full strength within this share of its angle, and fades out over the rest.
const SPOT_CORE: f32 = 0.8;

/// `View` in `pass.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct PassUniform {
    to_clip: [f32; 16],
    eye: [f32; 4],
    light_place: [f32; 4],
    light: [f32; 3],
    inverse_range_squared: f32,
    cone_axis: [f32; 3],
    cone_scale: f32,
    cone_offset: f32,
    volume_depth_scale: f32,
    volume_depth_offset: f32,
    padding: f32,
}

impl PassUniform {
    pub fn ambient(list: &DrawList) -> Self {
        Self { light: list.ambient.into(), ..Self::camera(&list.view) }
    }

    pub fn light(view: &View, light: &Light) -> Self {
        let (place, range_m) = match light.kind {
            LightKind::Directional { direction } => ((-direction).extend(0.0), None),
            LightKind::Point { position, range_m } | LightKind::Spot { position, range_m, .. } => {
                (position.extend(1.0), range_m)
            }
        };
        let mut uniform = Self {
            light_place: place.into(),
            light: (light.color * light.intensity).into(),
            inverse_range_squared: range_m.map_or(0.0, |range| 1.0 / (range * range)),
            cone_offset: 1.0,
            ..Self::camera(view)
        };
        if let LightKind::Spot { direction, cone_deg, .. } = light.kind {
            let [outer, inner] = [1.0, SPOT_CORE].map(|share| libm::cosf(share * cone_deg.to_radians() / 2.0));
            uniform.cone_axis = direction.into();
            uniform.cone_scale = 1.0 / (inner - outer).max(1e-6);
            uniform.cone_offset = -outer * uniform.cone_scale;
        }
        uniform
    }

    fn camera(view: &View) -> Self {
        // A volume's near cap must lose the depth test to the surface that casts it, although the
        // two are transformed by different roundings. Perspective depth is the inverse of distance,
        // so this is 0.1 mm for each metre; orthographic depth is a share of the view's depth.
        let (eye, volume_depth_scale, volume_depth_offset) = match view.depth_m {
            None => (view.position.extend(1.0), 1.0 - 1e-4, 0.0),
            Some(_) => ((-view.forward).extend(0.0), 1.0, -2e-6),
        };
        let to_clip = view.to_clip.to_cols_array();
        Self { to_clip, eye: eye.into(), volume_depth_scale, volume_depth_offset, ..Self::zeroed() }
    }
}

/// `Object` in `surface.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct ObjectUniform {
    to_world: [f32; 16],
    normal_to_world: [[f32; 4]; 3],
    color: [f32; 3],
    id: u32,
    metallic: f32,
    roughness: f32,
    unlit: u32,
    padding: u32,
}

impl ObjectUniform {
    pub fn new(draw: &Draw, id: u32) -> Self {
        let material = &draw.part.material;
        Self {
            to_world: Mat4::from(draw.to_world).to_cols_array(),
            normal_to_world: normal_matrix(&draw.to_world).to_cols_array_2d().map(|[x, y, z]| [x, y, z, 0.0]),
            color: material.color.truncate().into(),
            id,
            metallic: material.metallic,
            roughness: material.roughness,
            unlit: material.unlit.into(),
            padding: 0,
        }
    }
}
