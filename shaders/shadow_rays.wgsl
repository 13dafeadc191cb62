// Shadows that no volume can give, by a ray towards the light: those that cut-outs cast, and those that fall on what
// is not in the depth buffer. src/render/caster_tree.rs lays out what is read here.

// Whether a light's pass has cut-outs to look for.
override CUT_OUTS: bool = false;

@group(0) @binding(2) var<storage, read> casters: array<vec4<u32>>;
// Alpha, a byte for each texel.
@group(0) @binding(3) var<storage, read> alpha_masks: array<u32>;

const BRANCH: u32 = 0u;
const SOLID_TRIANGLE: u32 = 1u;

fn caster_row(at: u32) -> vec3<f32> {
    return bitcast<vec3<f32>>(casters[at].xyz);
}

// `wrap` is 0 to repeat, 1 to mirror and 2 to clamp.
fn wrapped(texel: f32, side: f32, wrap: u32) -> u32 {
    let period = select(side, 2.0 * side, wrap == 1u);
    let within = texel - period * floor((texel + 0.5) / period);
    let inside = select(min(within, 2.0 * side - 1.0 - within), texel, wrap == 2u);
    return u32(clamp(inside, 0.0, side - 1.0));
}

// `mask` is its first byte, its width and height, and its ways of sampling.
fn mask_texel(mask: vec4<u32>, texel: vec2<f32>) -> f32 {
    let x = wrapped(texel.x, f32(mask.y), mask.w & 3u);
    let y = wrapped(texel.y, f32(mask.z), (mask.w >> 2u) & 3u);
    let byte = mask.x + y * mask.y + x;
    return f32((alpha_masks[byte / 4u] >> (8u * (byte % 4u))) & 255u) / 255.0;
}

fn mask_alpha(mask: vec4<u32>, uv: vec2<f32>) -> f32 {
    let at = uv * vec2<f32>(mask.yz) - 0.5;
    let first = floor(at);
    let share = select(at - first, round(at - first), (mask.w & 16u) != 0u);
    let top = mix(mask_texel(mask, first), mask_texel(mask, first + vec2(1.0, 0.0)), share.x);
    let bottom = mix(mask_texel(mask, first + vec2(0.0, 1.0)), mask_texel(mask, first + 1.0), share.x);
    return mix(top, bottom, share.y);
}

// Of a ray that runs `reach` times `way`. `at` is the triangle's first row.
fn hits_triangle(at: u32, kind: u32, start: vec3<f32>, way: vec3<f32>, reach: f32) -> bool {
    let a = caster_row(at) - start;
    let b = caster_row(at + 1u) - start;
    let c = caster_row(at + 2u) - start;
    let sides = vec3(dot(cross(b, c - b), way), dot(cross(c, a - c), way), dot(cross(a, b - a), way));
    let shares = sides / (sides.x + sides.y + sides.z);
    let far = dot(a * shares.x + b * shares.y + c * shares.z, way) / dot(way, way);
    // Neighbours overlap by a hair, so that no ray slips between them.
    if !(all(shares >= vec3(-1e-5)) && far > 0.0 && far < reach) {
        return false;
    }
    if kind == SOLID_TRIANGLE {
        return true;
    }
    // Its UV, and what multiplies alpha to make 1 of the least that shows.
    let there = caster_row(at + 3u) * shares.x + caster_row(at + 4u) * shares.y + caster_row(at + 5u) * shares.z;
    return mask_alpha(casters[at + 6u], there.xy) * there.z >= 1.0;
}

// Whether any caster before the row `end` hides a light from a surface.
fn is_hidden(surface: Surface, light: Light, end: u32) -> bool {
    let to_eye = towards(view.eye, surface.position);
    // As far off the surface as a shadow volume is set back, so that it does not shade itself.
    let clearance = 1e-4 * (length(to_eye) * view.eye.w + 0.1 * view.depth_m) + 1e-6 * length(surface.position);
    let start = surface.position + (surface.normal + unit(to_eye)) * clearance;
    let way = towards(light.place, start);
    let reach = select(1e30, 1.0, light.place.w > 0.5);
    let inverse = 1.0 / select(way, vec3(1e-20), abs(way) < vec3(1e-20));
    // A software driver runs both sides of every branch, so boxes have a loop to themselves.
    var at = 0u;
    var is_hit = false;
    while at < end && !is_hit {
        var kind = BRANCH;
        var leaf = 0u;
        while at < end && kind == BRANCH {
            let low = casters[at];
            let high = casters[at + 1u];
            let one = (bitcast<vec3<f32>>(low.xyz) - start) * inverse;
            let other = (bitcast<vec3<f32>>(high.xyz) - start) * inverse;
            let enters = min(one, other);
            let leaves = max(one, other);
            let is_met = max(max(enters.x, enters.y), max(enters.z, 0.0)) <= min(min(leaves.x, leaves.y), min(leaves.z, reach));
            kind = select(BRANCH, high.w, is_met);
            leaf = at + 2u;
            // A pixel that is shaded only for its neighbours' sake reads zeros, and must end too.
            at = select(select(low.w, leaf, is_met && kind == BRANCH), end, low.w == 0u);
        }
        is_hit = kind != BRANCH && hits_triangle(leaf, kind, start, way, reach);
    }
    return is_hit;
}

// What is left of `added`, which the pass's light would give.
fn past_cut_outs(surface: Surface, added: vec3<f32>) -> vec3<f32> {
    if CUT_OUTS && view.light.casts_shadows != 0u && any(added > vec3(0.0)) && is_hidden(surface, view.light, view.cut_outs_end) {
        return vec3(0.0);
    }
    return added;
}

fn past_casters(surface: Surface, light: Light, added: vec3<f32>) -> vec3<f32> {
    if light.casts_shadows != 0u && any(added > vec3(0.0)) && is_hidden(surface, light, view.casters_end) {
        return vec3(0.0);
    }
    return added;
}
