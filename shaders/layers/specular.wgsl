// How much a non-metal mirrors: KHR_materials_ior and KHR_materials_specular.

struct Fresnel {
    // When faced squarely, and at a grazing angle.
    f0: vec3<f32>,
    f90: f32,
}

fn reflectance_between(one: vec3<f32>, other: f32) -> vec3<f32> {
    let amplitude = (one - other) / (one + other);
    return amplitude * amplitude;
}

fn dielectric_at(uvs: vec4<f32>) -> Fresnel {
    let tint = layers.specular_color * specular_color_map(uvs).rgb;
    let weight = layers.specular * specular_map(uvs).a;
    return Fresnel(min(reflectance_between(vec3(layers.ior), 1.0) * tint, vec3(1.0)) * weight, weight);
}

// The share of even light from all round that a lobe mirrors. What its facets hide from each other comes out after
// further bounces (Fdez-Agüera 2019), so a white metal loses nothing.
fn mirrored_share(it: Fresnel, albedos: vec3<f32>) -> vec3<f32> {
    let once = it.f0 * albedos.x + it.f90 * albedos.y;
    let mean = it.f0 + (it.f90 - it.f0) / 21.0;
    return once / (1.0 - mean * (1.0 - albedos.x - albedos.y));
}
