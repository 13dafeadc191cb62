//! What the shaders are given, laid out as WGSL lays it out.

use bytemuck::{Pod, Zeroable};

use super::caster_tree::CasterTree;
use super::layouts::BASE_SLOTS;
use crate::math::color::to_srgb;
use crate::math::{Affine, Mat4, is_mirrored, normal_matrix};
use crate::scene::{Light, LightKind, Material, Slot, UvTransform};
use crate::view::{Draw, View};

/// `Light` in `pass.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct LightBlock {
    place: [f32; 4],
    color: [f32; 3],
    inverse_range_squared: f32,
    cone_axis: [f32; 3],
    cone_scale: f32,
    cone_offset: f32,
    casts_shadows: u32,
    padding: [f32; 2],
}

impl LightBlock {
    pub fn new(light: &Light) -> Self {
        let (place, range_m) = match light.kind {
            LightKind::Directional { direction } => ((-direction).extend(0.0), None),
            LightKind::Point { position, range_m } | LightKind::Spot { position, range_m, .. } => {
                (position.extend(1.0), range_m)
            }
        };
        let mut block = Self {
            place: place.into(),
            color: (light.color * light.intensity).into(),
            inverse_range_squared: range_m.map_or(0.0, |range| 1.0 / (range * range)),
            cone_offset: 1.0,
            casts_shadows: light.shadows.into(),
            ..Self::zeroed()
        };
        if let LightKind::Spot { direction, cone_deg, core, .. } = light.kind {
            let [outer, inner] = [1.0, core].map(|share| libm::cosf(share * cone_deg.to_radians() / 2.0));
            block.cone_axis = direction.into();
            block.cone_scale = 1.0 / (inner - outer).max(1e-6);
            block.cone_offset = -outer * block.cone_scale;
        }
        block
    }
}

/// `View` in `pass.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct PassBlock {
    to_clip: [f32; 16],
    eye: [f32; 4],
    light: LightBlock,
    ambient: [f32; 3],
    light_count: u32,
    from_clip: [f32; 16],
    environment_turn: [f32; 2],
    environment_intensity: f32,
    time_s: f32,
    cut_outs_end: u32,
    casters_end: u32,
    depth_m: f32,
    padding: f32,
}

impl PassBlock {
    pub fn with_light(self, light: LightBlock) -> Self {
        Self { light, ..self }
    }

    /// For a pass that adds no one light.
    pub fn new(view: &View, casters: &CasterTree) -> Self {
        let frustum = &view.frustum;
        let (sine, cosine) = libm::sincosf(view.environment.map_or(0.0, |environment| environment.rotation_rad));
        let eye = if frustum.depth_m.is_none() {
            frustum.viewpoint.position.extend(1.0)
        } else {
            (-frustum.viewpoint.axes[2]).extend(0.0)
        };
        Self {
            to_clip: frustum.to_clip.to_cols_array(),
            eye: eye.into(),
            light: LightBlock::zeroed(),
            ambient: view.ambient.into(),
            light_count: view.lights.len() as u32,
            from_clip: frustum.to_clip.as_dmat4().inverse().as_mat4().to_cols_array(),
            environment_turn: [cosine, sine],
            environment_intensity: view.environment.map_or(0.0, |environment| environment.intensity),
            time_s: view.time_s as f32,
            cut_outs_end: casters.cut_outs_end,
            casters_end: casters.rows.len() as u32,
            depth_m: frustum.depth_m.unwrap_or(0.0),
            padding: 0.0,
        }
    }
}

/// `Material` in `material.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MaterialBlock {
    color: [f32; 4],
    modulation: [f32; 4],
    emissive: [f32; 3],
    least_alpha: f32,
    player_color: [f32; 3],
    flags: u32,
    metallic: f32,
    roughness: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    uv_rows: [[[f32; 4]; 2]; BASE_SLOTS],
}

impl MaterialBlock {
    pub fn new(material: &Material) -> Self {
        let modulation = material.modulation;
        let modulation =
            if material.mod2 { modulation.truncate().map(to_srgb).extend(modulation.w) } else { modulation };
        Self {
            color: material.color.into(),
            modulation: modulation.into(),
            emissive: (material.emissive * material.emissive_strength).into(),
            least_alpha: material.least_alpha().unwrap_or(-1.0),
            player_color: material.player_color.into(),
            flags: u32::from(material.unlit) | u32::from(material.mod2) << 1,
            metallic: material.metallic,
            roughness: material.roughness,
            normal_scale: if material.texture(Slot::Normal).is_some() { material.normal_scale } else { 0.0 },
            occlusion_strength: material.occlusion_strength,
            uv_rows: std::array::from_fn(|slot| uv_rows(material, Slot::ALL[slot])),
        }
    }
}

/// The rows of a texture's transform. The first ends in the number of its UV set.
pub fn uv_rows(material: &Material, slot: Slot) -> [[f32; 4]; 2] {
    let used = material.texture(slot);
    let rows = used.map(|used| used.transform).unwrap_or_default().rows();
    rows.map(|row| row.extend(used.map_or(0.0, |used| used.uv_set as f32)).into())
}

/// Whether it needs more than the plain shader, which a software driver runs much faster.
pub fn is_rich(draw: &Draw) -> bool {
    let material = &draw.material;
    let is_plain_use = |slot: Slot| {
        material.texture(slot).is_none_or(|used| {
            matches!(slot, Slot::Color | Slot::MetallicRoughness)
                && used.uv_set == 0
                && used.transform == UvTransform::default()
        })
    };
    if material.script.is_some() {
        return !Slot::ALL.into_iter().take(BASE_SLOTS).all(|slot| slot == Slot::Color || is_plain_use(slot));
    }
    material.mod2
        || material.least_alpha().is_some()
        || !draw.mesh.vertices().colors.is_empty()
        || !Slot::ALL.into_iter().take(BASE_SLOTS).all(is_plain_use)
}

/// `Instance` in `surface.wgsl`: the rows of where it is lit, of where it is drawn, and of its normals' matrix.
pub type Instance = [[f32; 4]; 9];

pub fn instance(draw: &Draw, id: u32) -> Instance {
    let rows = |transform: &Affine| Mat4::from(*transform).transpose().to_cols_array_2d();
    let ([a, b, c, _], [d, e, f, _]) = (rows(&draw.to_world), rows(draw.drawn()));
    let normals = normal_matrix(&draw.to_world).transpose();
    let hand = if is_mirrored(&draw.to_world) { -1.0 } else { 1.0 };
    // A float holds any ID that a golden's three bytes can.
    [
        a,
        b,
        c,
        d,
        e,
        f,
        normals.x_axis.extend(id as f32).into(),
        normals.y_axis.extend(hand).into(),
        normals.z_axis.extend(0.0).into(),
    ]
}
