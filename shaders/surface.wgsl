// Draws surfaces: once with ambient light and object IDs, then once more for each light.
// Shading is glTF 2.0's metallic-roughness model (appendix B of its specification).
// `pass.wgsl` is prepended.

struct Object {
    to_world: mat4x4<f32>,
    normal_to_world: mat3x3<f32>,
    color: vec3<f32>,
    id: u32,
    metallic: f32,
    roughness: f32,
    unlit: u32,
}

@group(1) @binding(0) var<uniform> object: Object;
@group(2) @binding(0) var color_texture: texture_2d<f32>;
@group(2) @binding(1) var color_sampler: sampler;
@group(2) @binding(2) var metallic_roughness_texture: texture_2d<f32>;
@group(2) @binding(3) var metallic_roughness_sampler: sampler;

const PI: f32 = 3.14159265;
// The share of light that a non-metal mirrors when it is faced squarely.
const DIELECTRIC_REFLECTANCE: f32 = 0.04;
// Below this a highlight is smaller than a pixel, and flickers.
const LEAST_ROUGHNESS: f32 = 0.05;

struct Fragment {
    // Light passes find their pixels by equal depth, so every pipeline must compute the same one.
    @builtin(position) @invariant clip: vec4<f32>,
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) uv: vec2<f32>,
}

@vertex
fn place(@location(0) position: vec3<f32>, @location(1) normal: vec3<f32>, @location(2) uv: vec2<f32>) -> Fragment {
    let world = object.to_world * vec4(position, 1.0);
    return Fragment(view.to_clip * world, world.xyz, object.normal_to_world * normal, uv);
}

fn base_color(uv: vec2<f32>) -> vec3<f32> {
    return object.color * textureSample(color_texture, color_sampler, uv).rgb;
}

struct Base {
    @location(0) color: vec4<f32>,
    @location(1) id: u32,
}

@fragment
fn ambient(fragment: Fragment) -> Base {
    let light = select(view.light, vec3(1.0), object.unlit != 0u);
    return Base(vec4(base_color(fragment.uv) * light, 1.0), object.id);
}

// A zero vector stays zero, where `normalize` would give NaN.
fn unit(vector: vec3<f32>) -> vec3<f32> {
    return vector * inverseSqrt(max(dot(vector, vector), 1e-30));
}

// From a point towards a place that is a position if w is 1, and a direction if w is 0.
fn towards(place: vec4<f32>, point: vec3<f32>) -> vec3<f32> {
    return place.xyz - point * place.w;
}

// What is left of the light after distance, range and cone. KHR_lights_punctual's curves.
fn reach(to_light: vec3<f32>) -> f32 {
    let distance_squared = max(dot(to_light, to_light), 1e-8);
    let of_range_squared = distance_squared * view.inverse_range_squared;
    let in_range = saturate(1.0 - of_range_squared * of_range_squared);
    let in_cone = saturate(dot(view.cone_axis, -unit(to_light)) * view.cone_scale + view.cone_offset);
    return in_range * in_cone * in_cone / distance_squared;
}

fn reflectance(color: vec3<f32>, metallic: f32, roughness: f32, n: vec3<f32>, l: vec3<f32>, v: vec3<f32>) -> vec3<f32> {
    let h = unit(l + v);
    let n_l = saturate(dot(n, l));
    let n_v = abs(dot(n, v));
    let n_h = saturate(dot(n, h));
    let alpha = roughness * roughness;
    let alpha2 = alpha * alpha;

    // The cross product gives 1 - n_h² without the cancellation that ruins a sharp highlight.
    let across = cross(n, h);
    let spread = max(dot(across, across) + n_h * n_h * alpha2, alpha2);
    let distribution = alpha2 / (PI * spread * spread);
    let visibility = 1.0 / ((n_l + sqrt(mix(n_l * n_l, 1.0, alpha2))) * (n_v + sqrt(mix(n_v * n_v, 1.0, alpha2))));
    let specular = distribution * visibility;

    let grazing = 1.0 - saturate(dot(v, h));
    let fresnel = grazing * grazing * grazing * grazing * grazing;
    let dielectric = mix(color / PI, vec3(specular), mix(DIELECTRIC_REFLECTANCE, 1.0, fresnel));
    let metal = specular * mix(color, vec3(1.0), fresnel);
    return mix(dielectric, metal, metallic) * n_l;
}

@fragment
fn lit(fragment: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4<f32> {
    let color = base_color(fragment.uv);
    let factors = textureSample(metallic_roughness_texture, metallic_roughness_sampler, fragment.uv);
    let roughness = max(object.roughness * factors.g, LEAST_ROUGHNESS);
    let normal = unit(select(-fragment.normal, fragment.normal, front));
    let to_light = towards(view.light_place, fragment.position);
    let to_eye = unit(towards(view.eye, fragment.position));
    let share = reflectance(color, object.metallic * factors.b, roughness, normal, unit(to_light), to_eye);
    // In these units, intensity 1 gives a matte non-metal exactly its own colour.
    let arriving = view.light * reach(to_light) * (PI / (1.0 - DIELECTRIC_REFLECTANCE));
    return vec4(share * arriving, 0.0);
}
