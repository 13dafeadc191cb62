// What a surface is like at one point. Mirrors `MaterialBlock` in src/render/uniforms.rs.

// Without it, there are only plain colour and metallic-roughness textures.
override RICH: bool = true;

const UNLIT: u32 = 1u;
const MOD2: u32 = 2u;

struct Material {
    color: vec4<f32>,
    // For Mod2, in sRGB.
    modulation: vec4<f32>,
    emissive: vec3<f32>,
    least_alpha: f32,
    player_color: vec3<f32>,
    flags: u32,
    metallic: f32,
    roughness: f32,
    // Zero without a normal map.
    normal_scale: f32,
    occlusion_strength: f32,
    uv_rows: array<vec4<f32>, 12>,
}

@group(1) @binding(0) var<uniform> material: Material;
@group(2) @binding(0) var color_texture: texture_2d<f32>;
@group(2) @binding(1) var color_sampler: sampler;
@group(2) @binding(2) var metallic_roughness_texture: texture_2d<f32>;
@group(2) @binding(3) var metallic_roughness_sampler: sampler;
@group(2) @binding(4) var normal_texture: texture_2d<f32>;
@group(2) @binding(5) var normal_sampler: sampler;
@group(2) @binding(6) var occlusion_texture: texture_2d<f32>;
@group(2) @binding(7) var occlusion_sampler: sampler;
@group(2) @binding(8) var emissive_texture: texture_2d<f32>;
@group(2) @binding(9) var emissive_sampler: sampler;
@group(2) @binding(10) var player_texture: texture_2d<f32>;
@group(2) @binding(11) var player_sampler: sampler;

struct Fragment {
    // Light passes find their pixels by equal depth, so every pipeline must compute the same one.
    @builtin(position) @invariant clip: vec4<f32>,
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    // Both sets.
    @location(2) uvs: vec4<f32>,
    @location(3) tangent: vec4<f32>,
    @location(4) color: vec4<f32>,
    @location(5) @interpolate(flat) id: u32,
}

// A zero vector stays zero, where `normalize` would give NaN.
fn unit(vector: vec3<f32>) -> vec3<f32> {
    return vector * inverseSqrt(max(dot(vector, vector), 1e-30));
}

fn uv_of(slot: u32, uvs: vec4<f32>) -> vec2<f32> {
    if !RICH {
        return uvs.xy;
    }
    let first = material.uv_rows[2u * slot];
    let uv = vec3(select(uvs.xy, uvs.zw, first.w > 0.5), 1.0);
    return vec2(dot(first.xyz, uv), dot(material.uv_rows[2u * slot + 1u].xyz, uv));
}

fn to_srgb(light: vec3<f32>) -> vec3<f32> {
    return select(1.055 * pow(max(light, vec3(1e-6)), vec3(1.0 / 2.4)) - 0.055, 12.92 * light, light <= vec3(0.0031308));
}

fn to_linear(srgb: vec3<f32>) -> vec3<f32> {
    return select(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, srgb <= vec3(0.04045));
}

fn base_color(fragment: Fragment) -> vec4<f32> {
    var color = material.color * textureSample(color_texture, color_sampler, uv_of(0u, fragment.uvs));
    if !RICH {
        return vec4(color.rgb * material.player_color * material.modulation.rgb, 1.0);
    }
    let mask = textureSample(player_texture, player_sampler, uv_of(5u, fragment.uvs)).r;
    color *= max(fragment.color, vec4(0.0)) * vec4(mix(vec3(1.0), material.player_color, mask), material.modulation.a);
    if (material.flags & MOD2) != 0u {
        return vec4(to_linear(saturate(2.0 * (to_srgb(color.rgb) + material.modulation.rgb) - 1.0)), color.a);
    }
    return vec4(color.rgb * material.modulation.rgb, color.a);
}

// The share of the light from all round that reaches it.
fn openness(fragment: Fragment) -> f32 {
    if !RICH {
        return 1.0;
    }
    let open = textureSample(occlusion_texture, occlusion_sampler, uv_of(3u, fragment.uvs)).r;
    return mix(1.0, open, material.occlusion_strength);
}

// All that it shows without a light or an environment.
fn glow(fragment: Fragment, color: vec3<f32>) -> vec3<f32> {
    let ambient = view.ambient * openness(fragment);
    var emitted = material.emissive * select(material.modulation.rgb, vec3(1.0), (material.flags & MOD2) != 0u);
    if RICH {
        emitted *= textureSample(emissive_texture, emissive_sampler, uv_of(4u, fragment.uvs)).rgb;
    }
    return select(color * ambient + emitted, color, (material.flags & UNLIT) != 0u);
}

struct Surface {
    position: vec3<f32>,
    normal: vec3<f32>,
    color: vec3<f32>,
    metallic: f32,
    roughness: f32,
}

// Below this a highlight is smaller than a pixel, and flickers.
const LEAST_ROUGHNESS: f32 = 0.05;

// From along the mesh's tangent and bitangent, to the world.
fn along_surface(fragment: Fragment, normal: vec3<f32>, bent: vec2<f32>) -> vec3<f32> {
    let tangent = unit(fragment.tangent.xyz);
    return bent.x * tangent + bent.y * cross(normal, tangent) * sign(fragment.tangent.w);
}

fn mapped_normal(fragment: Fragment, normal: vec3<f32>, texel: vec3<f32>, scale: f32) -> vec3<f32> {
    let bent = 2.0 * texel - 1.0;
    return unit(along_surface(fragment, normal, bent.xy) * scale + normal * max(bent.z, 1e-3));
}

fn surface_at(fragment: Fragment, color: vec3<f32>, front: bool) -> Surface {
    let factors = textureSample(metallic_roughness_texture, metallic_roughness_sampler, uv_of(1u, fragment.uvs));
    var normal = unit(fragment.normal);
    if RICH {
        let texel = textureSample(normal_texture, normal_sampler, uv_of(2u, fragment.uvs));
        normal = mapped_normal(fragment, normal, texel.xyz, material.normal_scale);
    }
    let roughness = max(material.roughness * factors.g, LEAST_ROUGHNESS);
    return Surface(fragment.position, select(-normal, normal, front), color, material.metallic * factors.b, roughness);
}
