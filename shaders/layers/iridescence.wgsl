// The colours of a thin film: KHR_materials_iridescence, after Belcour and Barla (2017).

struct Film {
    strength: f32,
    // What it mirrors towards the eye, on a non-metal and on a metal.
    dielectric: vec3<f32>,
    metal: vec3<f32>,
}

// Each a bell over wave numbers, as its height, its middle in waves a micrometre, and its variance: the eye's response
// to X has two of them, and to Y and Z one.
const BELL_HEIGHTS = vec4(5.4856, 4.4201, 5.2481, 0.97470);
const BELL_MIDDLES = vec4(1.6810, 1.7953, 2.2084, 2.2399);
const BELL_VARIANCES = vec4(4.3278e-3, 9.3046e-3, 6.6121e-3, 4.5282e-3);
const XYZ_TO_RGB = mat3x3(
    vec3(3.2404542, -0.9692660, 0.0556434),
    vec3(-1.5371385, 1.8760108, -0.2040259),
    vec3(-0.4985314, 0.0415560, 1.0572252),
);

// The colour of white light that meets itself after a detour.
fn fringe(detour_um: f32) -> vec3<f32> {
    let phase = 2.0 * PI * detour_um;
    let areas = BELL_HEIGHTS * sqrt(2.0 * PI * BELL_VARIANCES) / 1.0685;
    let bells = areas * cos(BELL_MIDDLES * phase) * exp(-BELL_VARIANCES * phase * phase);
    return XYZ_TO_RGB * vec3(bells.x + bells.w, bells.y, bells.z);
}

fn film_over(f0: vec3<f32>, cosine: f32, thickness_nm: f32) -> vec3<f32> {
    let ior = layers.iridescence_ior;
    let inner_cosine = sqrt(saturate(1.0 - (1.0 - cosine * cosine) / (ior * ior)));
    let amplitude = sqrt(clamp(f0, vec3(0.0), vec3(0.9999)));
    let base_ior = (1.0 + amplitude) / (1.0 - amplitude);
    let top = mix(reflectance_between(vec3(ior), 1.0), vec3(1.0), schlick(cosine));
    let bottom = mix(reflectance_between(base_ior, ior), vec3(1.0), schlick(inner_cosine));
    let round_trip = clamp(top * bottom, vec3(1e-5), vec3(0.9999));
    let returned = (1.0 - top) * (1.0 - top) * bottom / (1.0 - round_trip);
    // A wave is turned over where it meets something thinner: always under the film's top, and maybe at its bottom.
    let echo = sqrt(round_trip) * select(vec3(-1.0), vec3(1.0), base_ior < vec3(ior));
    let detour_um = 2e-3 * ior * thickness_nm * inner_cosine;
    let fringes = echo * (fringe(detour_um) + echo * fringe(2.0 * detour_um));
    return saturate(top + returned + 2.0 * (returned - (1.0 - top)) * fringes);
}

fn film_at(uvs: vec4<f32>, dielectric: Fresnel, color: vec3<f32>, n_v: f32) -> Film {
    let thickness_nm = mix(layers.film_nm.x, layers.film_nm.y, iridescence_thickness_map(uvs).g);
    return Film(
        select(0.0, layers.iridescence * iridescence_map(uvs).r, thickness_nm > 0.0),
        film_over(dielectric.f0, n_v, thickness_nm),
        film_over(color, n_v, thickness_nm),
    );
}
