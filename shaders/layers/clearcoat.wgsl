// A layer of varnish over all else: KHR_materials_clearcoat.

struct Coat {
    normal: vec3<f32>,
    roughness: f32,
    // Of what is seen, this much is the coat and the rest lies under it.
    share: f32,
}

fn coat_at(fragment: Fragment, front: bool, to_eye: vec3<f32>) -> Coat {
    let texel = clearcoat_normal_map(fragment.uvs).xyz;
    let outward = mapped_normal(fragment, unit(fragment.normal), texel, layers.clearcoat_normal_scale);
    let strength = layers.clearcoat * clearcoat_map(fragment.uvs).r;
    return Coat(
        select(-outward, outward, front),
        max(layers.clearcoat_roughness * clearcoat_roughness_map(fragment.uvs).g, LEAST_ROUGHNESS),
        strength * mix(DIELECTRIC_REFLECTANCE, 1.0, schlick(abs(dot(outward, to_eye)))),
    );
}

fn coated(under: vec3<f32>, coat: Coat, l: vec3<f32>, v: vec3<f32>) -> vec3<f32> {
    let gloss = specular_lobe(coat.roughness, coat.normal, l, v) * saturate(dot(coat.normal, l));
    return mix(under, vec3(gloss), coat.share);
}
