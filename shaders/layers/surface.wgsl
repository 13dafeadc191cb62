// Draws a surface that has further terms, or an environment. It stacks them: glass or matte paint, under a gloss that
// may have a film and a grain, under a sheen, under a coat. Its entry points do what their namesakes do.

struct Point {
    surface: Surface,
    to_eye: vec3<f32>,
    n_v: f32,
    dielectric: Fresnel,
    glass: Glass,
    film: Film,
    grain: Grain,
    sheen: Sheen,
    coat: Coat,
}

fn point_at(fragment: Fragment, color: vec3<f32>, front: bool) -> Point {
    var it: Point;
    it.surface = surface_at(fragment, color, front);
    it.to_eye = unit(towards(view.eye, fragment.position));
    it.n_v = saturate(abs(dot(it.surface.normal, it.to_eye)));
    it.dielectric = dielectric_at(fragment.uvs);
    if TRANSMISSION { it.glass = glass_at(fragment.uvs, it.surface.roughness); }
    if IRIDESCENCE { it.film = film_at(fragment.uvs, it.dielectric, color, it.n_v); }
    if ANISOTROPY { it.grain = grain_at(fragment, it.surface.normal); }
    if SHEEN { it.sheen = sheen_at(fragment.uvs); }
    if CLEARCOAT { it.coat = coat_at(fragment, front, it.to_eye); }
    return it;
}

// A non-metal and a metal mirror these shares of `gloss`. What the first does not mirror, it leaves for `body`.
fn under_gloss(it: Point, body: vec3<f32>, gloss: vec3<f32>, dielectric: vec3<f32>, metal: vec3<f32>) -> vec3<f32> {
    let mirrored = mix(dielectric, it.film.dielectric, it.film.strength);
    let non_metal = mirrored * gloss + (1.0 - greatest(mirrored)) * body * it.surface.color;
    return mix(non_metal, mix(metal, it.film.metal, it.film.strength) * gloss, it.surface.metallic);
}

fn shade_layers(it: Point, light: Light) -> vec3<f32> {
    let to_light = towards(light.place, it.surface.position);
    let n = it.surface.normal;
    let l = unit(to_light);
    let v = it.to_eye;
    let n_l = saturate(dot(n, l));
    var body = vec3(n_l / PI);
    var half_way = unit(l + v);
    if TRANSMISSION {
        body = mix(body, shone_through(it.glass, n, l, v), it.glass.share);
        half_way = select(unit(reflect(l, n) + v), half_way, n_l > 0.0);
    }
    let gloss = vec3(anisotropic_lobe(it.grain, it.surface.roughness, n, l, v) * n_l);
    let edge = schlick(dot(v, half_way));
    let dielectric = mix(it.dielectric.f0, vec3(it.dielectric.f90), edge);
    var share = under_gloss(it, body, gloss, dielectric, mix(it.surface.color, vec3(1.0), edge));
    if SHEEN { share = with_sheen(share, it.sheen, n, l, v); }
    if CLEARCOAT { share = coated(share, it.coat, l, v); }
    return share * light.color * reach(light, to_light) * UNIT_OF_LIGHT;
}

// A rough lobe leans from the mirror's direction towards the normal.
fn mirrored_light(n: vec3<f32>, v: vec3<f32>, roughness: f32) -> vec3<f32> {
    return radiance(mix(reflect(-v, n), n, roughness * roughness), roughness);
}

// All that it shows without a light.
fn surroundings(it: Point, fragment: Fragment) -> vec3<f32> {
    let surface = it.surface;
    let own = glow(fragment, surface.color * (1.0 - it.glass.share * (1.0 - surface.metallic)));
    if !ENVIRONMENT && !TRANSMISSION {
        return own * (1.0 - it.coat.share);
    }
    var matte = vec3(0.0);
    var gloss = vec3(0.0);
    var coat = vec3(0.0);
    if ENVIRONMENT {
        let open = openness(fragment);
        var normal = surface.normal;
        if ANISOTROPY { normal = bent_normal(it.grain, surface.roughness, normal, it.to_eye); }
        matte = irradiance(surface.normal) * open;
        gloss = mirrored_light(normal, it.to_eye, surface.roughness) * open;
        if CLEARCOAT { coat = mirrored_light(it.coat.normal, it.to_eye, it.coat.roughness) * open; }
    }
    var body = matte;
    if TRANSMISSION { body = mix(matte, transmitted(it.glass, surface, it.to_eye, fragment.clip.xy), it.glass.share); }
    let shares = albedos(it.n_v, surface.roughness);
    let metal = mirrored_share(Fresnel(surface.color, 1.0), shares);
    var light = under_gloss(it, body, gloss, mirrored_share(it.dielectric, shares), metal);
    if SHEEN {
        let fibres = it.sheen.color * saturate(albedos(it.n_v, it.sheen.roughness).z);
        light = fibres * matte + light * (1.0 - greatest(fibres));
    }
    return mix(own + light, coat, it.coat.share);
}

fn layered_color(fragment: Fragment) -> vec4<f32> {
    let color = base_color(fragment);
    if REFLECTION {
        return with_reflection(color, fragment);
    }
    return color;
}

@fragment
fn layered_ambient(fragment: Fragment, @builtin(front_facing) front: bool) -> Pixel {
    let color = layered_color(fragment);
    let light = surroundings(point_at(fragment, color.rgb, front), fragment);
    cut_out(color);
    return Pixel(vec4(light, 1.0), fragment.id);
}

@fragment
fn layered_lit(fragment: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4<f32> {
    let color = layered_color(fragment);
    let it = point_at(fragment, color.rgb, front);
    let light = past_cut_outs(it.surface, shade_layers(it, view.light));
    cut_out(color);
    return vec4(light, 0.0);
}

fn layers_in_all_lights(fragment: Fragment, front: bool) -> vec4<f32> {
    let color = layered_color(fragment);
    let it = point_at(fragment, color.rgb, front);
    var light = surroundings(it, fragment);
    for (var n = 0u; n < view.light_count && (material.flags & UNLIT) == 0u; n++) {
        var added = shade_layers(it, lights[n]);
        if SHADED { added = past_casters(it.surface, lights[n], added); }
        light += added;
    }
    cut_out(color);
    return vec4(light, select(1.0, saturate(color.a), BLENDS));
}

@fragment
fn layered_blended(fragment: Fragment, @builtin(front_facing) front: bool) -> Pixel {
    return Pixel(layers_in_all_lights(fragment, front), fragment.id);
}

@fragment
fn layered_multiplied(fragment: Fragment, @builtin(front_facing) front: bool) -> Pixel {
    return Pixel(as_factor(layers_in_all_lights(fragment, front)), fragment.id);
}

@fragment
fn layered_doubled(fragment: Fragment, @builtin(front_facing) front: bool) -> Pixel {
    return Pixel(as_doubled_factor(layers_in_all_lights(fragment, front)), fragment.id);
}
