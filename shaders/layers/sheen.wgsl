// The glow of fibres at a grazing angle: KHR_materials_sheen. src/render/albedo.rs integrates the same lobe.

struct Sheen {
    color: vec3<f32>,
    roughness: f32,
}

// Below this the lobe is a rim thinner than a pixel.
const LEAST_SHEEN_ROUGHNESS: f32 = 0.1;

fn sheen_at(uvs: vec4<f32>) -> Sheen {
    let roughness = layers.sheen_roughness * sheen_roughness_map(uvs).a;
    return Sheen(layers.sheen_color * sheen_color_map(uvs).rgb, max(roughness, LEAST_SHEEN_ROUGHNESS));
}

// Conty and Kulla's fit of how fibres hide each other (2017).
fn fibre_curve(x: f32, alpha: f32) -> f32 {
    let smoothness = (1.0 - alpha) * (1.0 - alpha);
    let abcd = mix(vec4(21.5473, 3.82987, 0.19823, -1.97760), vec4(25.3245, 3.32435, 0.16801, -1.27393), smoothness);
    return abcd.x / (1.0 + abcd.y * pow(max(x, 1e-9), abcd.z)) + abcd.w * x + mix(-4.32054, -4.85967, smoothness);
}

fn fibre_masking(cosine: f32, alpha: f32) -> f32 {
    let near = fibre_curve(min(cosine, 1.0 - cosine), alpha);
    return exp(select(2.0 * fibre_curve(0.5, alpha) - near, near, cosine < 0.5));
}

fn with_sheen(under: vec3<f32>, sheen: Sheen, n: vec3<f32>, l: vec3<f32>, v: vec3<f32>) -> vec3<f32> {
    let n_l = saturate(dot(n, l));
    let n_v = clamp(abs(dot(n, v)), 1e-3, 1.0);
    let across = cross(n, unit(l + v));
    let sharpness = 1.0 / (sheen.roughness * sheen.roughness);
    let distribution = (2.0 + sharpness) * pow(max(dot(across, across), 1e-9), 0.5 * sharpness) / (2.0 * PI);
    let masking = 1.0 + fibre_masking(n_v, 1.0 / sharpness) + fibre_masking(n_l, 1.0 / sharpness);
    let seen = albedos(n_v, sheen.roughness).z;
    // At the very rim the fit sends on more than it gets.
    let lobe = select(0.0, distribution / (4.0 * masking * n_v * max(seen, 1.0)), n_l > 0.0);
    let taken = saturate(max(seen, albedos(n_l, sheen.roughness).z));
    return sheen.color * lobe + under * (1.0 - greatest(sheen.color) * taken);
}
