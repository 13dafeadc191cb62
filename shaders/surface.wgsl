// Draws surfaces. A solid one is drawn once with ambient light and its object ID, then once more for
// each light. One that blends is drawn once, with every light.
// src/render/shaders.rs lists the files that come before it.

struct Vertex {
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) uvs: vec4<f32>,
    @location(3) tangent: vec4<f32>,
    @location(4) color: vec4<f32>,
}

// Rows of three matrices. The normals' first ends in the object ID, and their second in -1 if mirrored.
struct Instance {
    @location(5) lit_x: vec4<f32>,
    @location(6) lit_y: vec4<f32>,
    @location(7) lit_z: vec4<f32>,
    @location(8) drawn_x: vec4<f32>,
    @location(9) drawn_y: vec4<f32>,
    @location(10) drawn_z: vec4<f32>,
    @location(11) normal_x: vec4<f32>,
    @location(12) normal_y: vec4<f32>,
    @location(13) normal_z: vec4<f32>,
}

@vertex
fn place(vertex: Vertex, it: Instance) -> Fragment {
    return placed(vertex, it);
}

// Spelt out, since drivers sum a product of matrices in different orders, and the last bit can flip an edge's pixel.
fn moved(by: mat4x4<f32>, point: vec3<f32>) -> vec4<f32> {
    return ((by[0] * point.x + by[1] * point.y) + by[2] * point.z) + by[3];
}

fn placed(vertex: Vertex, it: Instance) -> Fragment {
    let to_lit = mat3x4(it.lit_x, it.lit_y, it.lit_z);
    let to_drawn = transpose(mat4x4(it.drawn_x, it.drawn_y, it.drawn_z, vec4(0.0)));
    let position = vec4(vertex.position, 1.0);
    return Fragment(
        moved(view.to_clip, moved(to_drawn, vertex.position).xyz),
        position * to_lit,
        vertex.normal * mat3x3(it.normal_x.xyz, it.normal_y.xyz, it.normal_z.xyz),
        vertex.uvs,
        vec4(vec4(vertex.tangent.xyz, 0.0) * to_lit, vertex.tangent.w * it.normal_y.w),
        vertex.color,
        u32(it.normal_x.w),
    );
}

struct Pixel {
    @location(0) color: vec4<f32>,
    @location(1) id: u32,
}

fn cut_out(color: vec4<f32>) {
    if RICH && color.a < material.least_alpha {
        discard;
    }
}

@fragment
fn ambient(fragment: Fragment) -> Pixel {
    let color = base_color(fragment);
    let light = glow(fragment, color.rgb);
    cut_out(color);
    return Pixel(vec4(light, 1.0), fragment.id);
}

@fragment
fn lit(fragment: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4<f32> {
    let color = base_color(fragment);
    let surface = surface_at(fragment, color.rgb, front);
    let light = past_cut_outs(surface, shade(surface, view.light));
    cut_out(color);
    return vec4(light, 0.0);
}

fn with_all_lights(fragment: Fragment, front: bool) -> vec4<f32> {
    let color = base_color(fragment);
    let surface = surface_at(fragment, color.rgb, front);
    var light = glow(fragment, color.rgb);
    let count = select(view.light_count, 0u, (material.flags & UNLIT) != 0u);
    for (var n = 0u; n < count; n++) {
        light += shade(surface, lights[n]);
    }
    cut_out(color);
    return vec4(light, saturate(color.a));
}

@fragment
fn blended(fragment: Fragment, @builtin(front_facing) front: bool) -> Pixel {
    return Pixel(with_all_lights(fragment, front), fragment.id);
}

// What is behind is multiplied by it. Alpha fades that to white.
fn as_factor(color: vec4<f32>) -> vec4<f32> {
    return vec4(mix(vec3(1.0), color.rgb, color.a), 1.0);
}

fn as_doubled_factor(color: vec4<f32>) -> vec4<f32> {
    return as_factor(vec4(to_linear(2.0 * to_srgb(color.rgb)), color.a));
}

@fragment
fn multiplied(fragment: Fragment, @builtin(front_facing) front: bool) -> Pixel {
    return Pixel(as_factor(with_all_lights(fragment, front)), fragment.id);
}

@fragment
fn doubled(fragment: Fragment, @builtin(front_facing) front: bool) -> Pixel {
    return Pixel(as_doubled_factor(with_all_lights(fragment, front)), fragment.id);
}

// Red is full after 8 layers, green after 16 and blue after 32.
@fragment
fn overdraw(fragment: Fragment) -> Pixel {
    return Pixel(vec4(1.0 / 8.0, 1.0 / 16.0, 1.0 / 32.0, 0.0), fragment.id);
}
