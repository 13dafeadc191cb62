// A material's values beyond the metallic-roughness model. Mirrors `LayerBlock` in src/render/layers.rs, which also
// writes the constants in capitals that turn each term on, and a function `…_map` for each texture.

struct Layers {
    specular_color: vec3<f32>,
    specular: f32,
    absorption_per_m: vec3<f32>,
    transmission: f32,
    sheen_color: vec3<f32>,
    sheen_roughness: f32,
    ior: f32,
    thickness_m: f32,
    dispersion: f32,
    clearcoat: f32,
    clearcoat_roughness: f32,
    clearcoat_normal_scale: f32,
    iridescence: f32,
    iridescence_ior: f32,
    film_nm: vec2<f32>,
    // A cosine and a sine.
    anisotropy_turn: vec2<f32>,
    anisotropy: f32,
    // As a share of the frame's height.
    distortion: f32,
    distortion_rad_per_s: f32,
    uv_rows: array<vec4<f32>, 30>,
}

@group(3) @binding(0) var<uniform> layers: Layers;
// The frame so far, with mipmaps.
@group(3) @binding(1) var behind: texture_2d<f32>;

fn layer_uv(map: u32, uvs: vec4<f32>) -> vec2<f32> {
    let first = layers.uv_rows[2u * map];
    let uv = vec3(select(uvs.xy, uvs.zw, first.w > 0.5), 1.0);
    return vec2(dot(first.xyz, uv), dot(layers.uv_rows[2u * map + 1u].xyz, uv));
}

fn greatest(color: vec3<f32>) -> f32 {
    return max(max(color.r, color.g), color.b);
}
