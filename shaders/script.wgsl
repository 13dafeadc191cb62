// Draws one pass of an OGRE material script. Its arithmetic is in sRGB, and its result is lit in linear light.
// The ordinary surface's files are prepended. src/render/script_source.rs appends what differs from pass to pass:
// the constants in capitals, `Passed`, `send`, `receive`, `read_units`, `combine`, `is_kept` and the samplers.

// Mirrors `ScriptBlock` in src/render/script.rs.
struct Script {
    // The eye's frame is the engine's: X right, Y down, Z towards the viewer.
    to_eye: mat4x4<f32>,
    // To OpenGL's clip space.
    projection: mat4x4<f32>,
    ambient: vec4<f32>,
    diffuse: vec4<f32>,
    specular: vec4<f32>,
    emissive: vec4<f32>,
    player_color: vec4<f32>,
    modulation: vec4<f32>,
    frame_size: vec2<f32>,
    shininess: f32,
    emissive_strength: f32,
    time_s: f32,
    mod2: f32,
    rejection_level: f32,
    first_instance: u32,
    uv_rows: array<vec4<f32>, 16>,
}

@group(3) @binding(0) var<uniform> script: Script;
@group(3) @binding(1) var<storage, read> instances: array<Instance>;

fn eye_axes() -> mat3x3<f32> {
    return mat3x3(script.to_eye[0].xyz, script.to_eye[1].xyz, script.to_eye[2].xyz);
}

fn moved_uv(unit: u32, uv: vec2<f32>) -> vec2<f32> {
    return vec3(uv, 1.0) * mat2x3(script.uv_rows[2u * unit].xyz, script.uv_rows[2u * unit + 1u].xyz);
}

@vertex
fn script_place(vertex: Vertex, it: Instance, @builtin(instance_index) index: u32) -> Passed {
    instance = index - script.first_instance;
    return send(vertex_stage(vertex, it));
}

// It sets `varyings` too.
fn vertex_stage(vertex: Vertex, it: Instance) -> Fragment {
    var fragment = placed(vertex, it);
    varyings[0] = vec4(unit(eye_axes() * fragment.normal), 0.0);
    varyings[1] = vec4(vertex.uvs.xy, 0.0, 1.0);
    if CUSTOM_VERTEX {
        given = vertex;
        custom_vertex();
        fragment.clip = from_gl_clip(out_position, fragment.clip);
        fragment.normal = varyings[0].xyz * eye_axes();
        fragment.uvs = vec4(varyings[1].xy, vertex.uvs.zw);
    }
    return fragment;
}

// What the engine's light and ambient maps make of a surface.
fn mapped_light(normal: vec3<f32>, diffuse: vec3<f32>, emissive: vec3<f32>) -> vec3<f32> {
    let at = frag_coord.xy / script.frame_size;
    let texel = host_sample_level(TEXTURES, at, 0.0);
    let ambient = host_sample_level(TEXTURES + 1, at, 0.0).r;
    let n = unit(eye_axes() * select(-normal, normal, is_front));
    let faced = 0.25 + 0.75 * max(vec2(dot(n, normalize(vec3(1.0 - 3.0 * texel.gb, 0.3))), n.z), vec2(0.0));
    return mix(2.0 * texel.r * (emissive + diffuse * faced.x), emissive + diffuse * faced.y, ambient);
}

// In linear light.
fn finished(combined: vec4<f32>, fragment: Fragment) -> vec4<f32> {
    var color = combined;
    if MASKED {
        let mask = textureSample(player_texture, player_sampler, uv_of(5u, fragment.uvs)).r;
        color *= mix(vec4(1.0), script.player_color, mask);
    }
    if !CUSTOM_FRAGMENT {
        let doubled = saturate(2.0 * (color.rgb + script.modulation.rgb) - 1.0);
        color = vec4(select(color.rgb * script.modulation.rgb, doubled, script.mod2 > 0.0), color.a * script.modulation.a);
    }
    return vec4(to_linear(max(color.rgb, vec3(0.0))), color.a);
}

struct Painted {
    fragment: Fragment,
    color: vec4<f32>,
    // All that it shows without a light.
    glow: vec3<f32>,
}

fn paint(passed: Passed, front: bool) -> Painted {
    var fragment = receive(passed);
    is_front = front;
    frag_coord = vec4(passed.clip.x, script.frame_size.y - passed.clip.y, 1.0 - passed.clip.z, passed.clip.w);
    var color: vec4<f32>;
    var emitted = vec3(0.0);
    if CUSTOM_FRAGMENT {
        custom_fragment();
        color = out_color;
        if SLICES {
            fragment.normal = out_normal * eye_axes();
            if MAP_LIT {
                color *= vec4(mapped_light(fragment.normal, vec3(1.0), vec3(0.0)), 1.0);
            }
        }
    } else {
        read_units(fragment.uvs);
        var start = script.diffuse;
        if MAP_LIT {
            start = vec4(mapped_light(fragment.normal, start.rgb, script.emissive.rgb), start.a);
        }
        color = combine(start);
        if EMITS {
            // What the units make of the emissive colour, less what they give anyway.
            let dark = finished(combine(vec4(0.0, 0.0, 0.0, start.a)), fragment).rgb;
            emitted = max(finished(combine(vec4(script.emissive.rgb, start.a)), fragment).rgb - dark, vec3(0.0));
        }
    }
    color = finished(color, fragment);
    var lit = glow(fragment, color.rgb) + emitted * script.emissive_strength;
    if ENVIRONMENT {
        lit += color.rgb * irradiance(select(-fragment.normal, fragment.normal, front)) * openness(fragment);
    }
    return Painted(fragment, color, select(color.rgb, lit, SCENE_LIT));
}

fn reject(alpha: f32) {
    // A texel must equal the level that it was saved with, and a 16-bit float holds that to a sixteenth.
    let beyond = 255.0 * saturate(alpha) - script.rejection_level;
    if !is_kept(select(beyond, 0.0, abs(beyond) < 0.0625)) || (HIDES_CLEAR && alpha < 1e-4) {
        discard;
    }
}

@fragment
fn script_ambient(passed: Passed, @builtin(front_facing) front: bool) -> Pixel {
    let painted = paint(passed, front);
    reject(painted.color.a);
    return Pixel(saturate(vec4(painted.glow, painted.color.a)), painted.fragment.id);
}

@fragment
fn script_lit(passed: Passed, @builtin(front_facing) front: bool) -> @location(0) vec4<f32> {
    let painted = paint(passed, front);
    let surface = surface_at(painted.fragment, painted.color.rgb, front);
    let light = past_cut_outs(surface, shade(surface, view.light));
    reject(painted.color.a);
    return vec4(light, 0.0);
}

@fragment
fn script_blended(passed: Passed, @builtin(front_facing) front: bool) -> Pixel {
    let painted = paint(passed, front);
    let surface = surface_at(painted.fragment, painted.color.rgb, front);
    var light = painted.glow;
    for (var n = 0u; SCENE_LIT && n < view.light_count; n++) {
        var added = shade(surface, lights[n]);
        if SHADED {
            added = past_casters(surface, lights[n], added);
        }
        light += added;
    }
    reject(painted.color.a);
    var color = saturate(vec4(light, painted.color.a));
    if MULTIPLIES > 0.0 {
        color = vec4(mix(vec3(1.0), to_linear(MULTIPLIES * to_srgb(color.rgb)), color.a), 1.0);
    }
    return Pixel(color, painted.fragment.id);
}
