// Highlights that are drawn out along a brushed surface: KHR_materials_anisotropy.

struct Grain {
    strength: f32,
    // The way that highlights stretch, and the way of the grooves.
    along: vec3<f32>,
    across: vec3<f32>,
}

fn grain_at(fragment: Fragment, normal: vec3<f32>) -> Grain {
    let texel = anisotropy_map(fragment.uvs);
    let way = 2.0 * texel.xy - 1.0;
    let turn = layers.anisotropy_turn;
    let turned = vec2(turn.x * way.x - turn.y * way.y, turn.y * way.x + turn.x * way.y);
    let across = unit(cross(normal, along_surface(fragment, unit(fragment.normal), turned)));
    // Without a direction it is even.
    return Grain(layers.anisotropy * texel.z * dot(across, across), cross(across, normal), across);
}

fn anisotropic_lobe(grain: Grain, roughness: f32, n: vec3<f32>, l: vec3<f32>, v: vec3<f32>) -> f32 {
    if grain.strength <= 0.0 {
        return specular_lobe(roughness, n, l, v);
    }
    let narrow = roughness * roughness;
    let alphas = vec3(mix(narrow, 1.0, grain.strength * grain.strength), narrow, 1.0);
    let to_own = mat3x3(grain.along, grain.across, n);
    let h = unit(l + v) * to_own / alphas;
    let spread = max(dot(h, h), 1.0);
    let distribution = 1.0 / (PI * alphas.x * alphas.y * spread * spread);
    let masking = (saturate(dot(n, l)) + length(l * to_own * alphas)) * (abs(dot(n, v)) + length(v * to_own * alphas));
    return distribution / masking;
}

// One look at the environment cannot be a streak. A normal that is bent towards the eye smears it the same way.
fn bent_normal(grain: Grain, roughness: f32, n: vec3<f32>, v: vec3<f32>) -> vec3<f32> {
    let round = 1.0 - grain.strength * (1.0 - roughness);
    return unit(mix(unit(v - grain.across * dot(v, grain.across)), n, round * round * round * round));
}
