// Light that comes through glass: KHR_materials_transmission, KHR_materials_volume and KHR_materials_dispersion.

struct Glass {
    share: f32,
    thickness_m: f32,
    // What is left of light that has crossed it.
    clearness: vec3<f32>,
    // Where nothing bends light, a rough surface blurs nothing.
    roughness: f32,
}

fn glass_at(uvs: vec4<f32>, roughness: f32) -> Glass {
    let thickness_m = layers.thickness_m * thickness_map(uvs).g;
    let bends = select(saturate(2.0 * layers.ior - 2.0), 1.0, layers.ior == 0.0);
    let clearness = exp(-layers.absorption_per_m * thickness_m);
    return Glass(layers.transmission * transmission_map(uvs).r, thickness_m, clearness, roughness * bends);
}

// `at` is from 0 to 1, from the top left.
fn behind_at(at: vec2<f32>, level: i32) -> vec3<f32> {
    let size = vec2<f32>(textureDimensions(behind, level));
    let place = clamp(at * size - 0.5, vec2(0.0), size - 1.0);
    return between_texels(behind, vec2<i32>(floor(place)), place - floor(place), level).rgb;
}

// The frame so far, where a ray from the eye comes out on the far side. An index of 0 stands for an infinite one.
fn seen_through(glass: Glass, surface: Surface, v: vec3<f32>, pixel: vec2<f32>, ior: f32) -> vec3<f32> {
    let size = vec2<f32>(textureDimensions(behind));
    let way = refract(-v, surface.normal, select(1.0 / ior, 0.0, layers.ior == 0.0));
    let entry = view.to_clip * vec4(surface.position, 1.0);
    let exit = view.to_clip * vec4(surface.position + way * glass.thickness_m, 1.0);
    let at = pixel / size + vec2(0.5, -0.5) * (exit.xy / max(exit.w, 1e-9) - entry.xy / entry.w);
    if !BLURS {
        return behind_at(at, 0);
    }
    let last = f32(textureNumLevels(behind) - 1u);
    let level = min(log2(size.x) * max(glass.roughness - LEAST_ROUGHNESS, 0.0), last);
    // Some drivers take one level for four pixels together, so all pixels go through the same levels.
    var seen = vec3(0.0);
    for (var n = 0.0; n <= min(ceil(log2(size.x) * material.roughness), last); n += 1.0) {
        seen += saturate(1.0 - abs(n - level)) * behind_at(at, i32(n));
    }
    return seen;
}

fn transmitted(glass: Glass, surface: Surface, v: vec3<f32>, pixel: vec2<f32>) -> vec3<f32> {
    var seen = seen_through(glass, surface, v, pixel, layers.ior);
    if DISPERSION {
        // `dispersion` is 20 over the Abbe number.
        let spread = (layers.ior - 1.0) * layers.dispersion / 40.0;
        seen.r = seen_through(glass, surface, v, pixel, max(layers.ior - spread, 1.0)).r;
        seen.b = seen_through(glass, surface, v, pixel, layers.ior + spread).b;
    }
    return seen * glass.clearness;
}

// Of a light on the far side, whose lobe is that of its mirror image on this one.
fn shone_through(glass: Glass, n: vec3<f32>, l: vec3<f32>, v: vec3<f32>) -> vec3<f32> {
    let lobe = specular_lobe(max(glass.roughness, LEAST_ROUGHNESS), n, reflect(l, n), v);
    return glass.clearness * lobe * saturate(-dot(n, l));
}
