// The light from all round, blurred for each roughness, and how much of it a surface sends on.
// src/render/lookup.rs lays out the texture. It is filtered here, where every driver does that alike.

@group(0) @binding(4) var lookup: texture_2d<f32>;

const ALBEDO_SIDE: f32 = 32.0;
const BLUR_STEPS: f32 = 8.0;

// `at` is from 0 to 1 over a square of `cells`, which has texels on its corners.
fn looked_up(top: f32, cells: f32, at: vec2<f32>) -> vec3<f32> {
    let place = saturate(at) * cells;
    let first = min(floor(place), vec2(cells - 1.0));
    return between_texels(lookup, vec2<i32>(first + vec2(0.0, top)), place - first, 0).rgb;
}

fn between_texels(image: texture_2d<f32>, first: vec2<i32>, share: vec2<f32>, level: i32) -> vec4<f32> {
    let last = min(first + 1, vec2<i32>(textureDimensions(image, level)) - 1);
    let top = mix(textureLoad(image, first, level), textureLoad(image, vec2(last.x, first.y), level), share.x);
    let bottom = mix(textureLoad(image, vec2(first.x, last.y), level), textureLoad(image, last, level), share.x);
    return mix(top, bottom, share.y);
}

// Of even light from all round: the share that a lobe mirrors for each unit of its reflectance when faced squarely,
// and for each at a grazing angle; and the share that a white sheen sends on.
fn albedos(n_v: f32, roughness: f32) -> vec3<f32> {
    return looked_up(0.0, ALBEDO_SIDE - 1.0, vec2(sqrt(saturate(n_v)), roughness));
}

// The sphere unfolded as an octahedron, with +Y in the middle.
fn unfolded(direction: vec3<f32>) -> vec2<f32> {
    let turn = view.environment_turn;
    let turned = vec2(turn.x * direction.x - turn.y * direction.z, turn.y * direction.x + turn.x * direction.z);
    let flat = turned / max(abs(turned.x) + abs(direction.y) + abs(turned.y), 1e-20);
    let folded = (1.0 - abs(flat.yx)) * select(vec2(-1.0), vec2(1.0), flat >= vec2(0.0));
    return 0.5 + 0.5 * select(folded, flat, direction.y >= 0.0);
}

fn blurred(step: u32, at: vec2<f32>) -> vec3<f32> {
    let halvings = min(step, 3u);
    let cells = 256u >> halvings;
    let top = ALBEDO_SIDE + f32(512u - 2u * cells + step + 32u * (step - halvings));
    return looked_up(top, f32(cells), at) * view.environment_intensity;
}

// What a perfect mirror of this roughness shows of a direction.
fn radiance(direction: vec3<f32>, roughness: f32) -> vec3<f32> {
    let at = unfolded(direction);
    let step = min(floor(roughness * BLUR_STEPS), BLUR_STEPS - 1.0);
    return mix(blurred(u32(step), at), blurred(u32(step) + 1u, at), roughness * BLUR_STEPS - step);
}

// What a white matte surface shows. The roughest lobe weighs directions by their cosine too.
fn irradiance(normal: vec3<f32>) -> vec3<f32> {
    return blurred(u32(BLUR_STEPS), unfolded(normal));
}
