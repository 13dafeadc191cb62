// What one light adds to a surface: glTF 2.0's metallic-roughness model (appendix B of its specification).

const PI: f32 = 3.14159265;
// The share of light that a non-metal mirrors when it is faced squarely.
const DIELECTRIC_REFLECTANCE: f32 = 0.04;
// With it, intensity 1 gives a matte non-metal exactly its own colour.
const UNIT_OF_LIGHT: f32 = PI / (1.0 - DIELECTRIC_REFLECTANCE);

// From a point towards a place that is a position if w is 1, and a direction if w is 0.
fn towards(place: vec4<f32>, point: vec3<f32>) -> vec3<f32> {
    return place.xyz - point * place.w;
}

// What is left of the light after distance, range and cone. KHR_lights_punctual's curves.
fn reach(light: Light, to_light: vec3<f32>) -> f32 {
    let distance_squared = max(dot(to_light, to_light), 1e-8);
    let of_range_squared = distance_squared * light.inverse_range_squared;
    let in_range = saturate(1.0 - of_range_squared * of_range_squared);
    let in_cone = saturate(dot(light.cone_axis, -unit(to_light)) * light.cone_scale + light.cone_offset);
    return in_range * in_cone * in_cone / distance_squared;
}

// GGX's distribution with Smith's masking, before Fresnel's term.
fn specular_lobe(roughness: f32, n: vec3<f32>, l: vec3<f32>, v: vec3<f32>) -> f32 {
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
    return distribution * visibility;
}

// By Schlick's formula, how far a reflection has gone from its colour when faced squarely to white.
fn schlick(cosine: f32) -> f32 {
    let grazing = 1.0 - saturate(cosine);
    return grazing * grazing * grazing * grazing * grazing;
}

fn reflectance(color: vec3<f32>, metallic: f32, roughness: f32, n: vec3<f32>, l: vec3<f32>, v: vec3<f32>) -> vec3<f32> {
    let specular = specular_lobe(roughness, n, l, v);
    let fresnel = schlick(dot(v, unit(l + v)));
    let dielectric = mix(color / PI, vec3(specular), mix(DIELECTRIC_REFLECTANCE, 1.0, fresnel));
    let metal = specular * mix(color, vec3(1.0), fresnel);
    return mix(dielectric, metal, metallic) * saturate(dot(n, l));
}

fn shade(surface: Surface, light: Light) -> vec3<f32> {
    let to_light = towards(light.place, surface.position);
    let to_eye = unit(towards(view.eye, surface.position));
    let share = reflectance(surface.color, surface.metallic, surface.roughness, surface.normal, unit(to_light), to_eye);
    return share * light.color * reach(light, to_light) * UNIT_OF_LIGHT;
}
