// A cube map that a surface mirrors, as far as its colour's alpha says. The faces lie one under the other, in OpenGL's
// order and turned as it has them.

fn cube_uv(direction: vec3<f32>) -> vec2<f32> {
    let size = abs(direction);
    let way = select(vec3(-1.0), vec3(1.0), direction >= vec3(0.0));
    var on_face = vec2(way.z * direction.x, -direction.y) / size.z;
    var face = 4.5 - 0.5 * way.z;
    if size.x >= max(size.y, size.z) {
        on_face = vec2(-way.x * direction.z, -direction.y) / size.x;
        face = 0.5 - 0.5 * way.x;
    } else if size.y >= size.z {
        on_face = vec2(direction.x, way.y * direction.z) / size.y;
        face = 2.5 - 0.5 * way.y;
    }
    // Half a texel within the face, so that the next does not bleed in.
    let most = 1.0 - 1.0 / REFLECTION_SIDE;
    let uv = 0.5 + 0.5 * clamp(on_face, vec2(-most), vec2(most));
    return vec2(uv.x, (face + uv.y) / 6.0);
}

fn with_reflection(color: vec4<f32>, fragment: Fragment) -> vec4<f32> {
    let mirrored = reflect(-unit(towards(view.eye, fragment.position)), unit(fragment.normal));
    let seen = reflection_map(cube_uv(mirrored).xyxy).rgb;
    return vec4(to_linear(mix(to_srgb(color.rgb), to_srgb(seen), color.a)), color.a);
}
