// What a custom shader reads and writes, beside `script`, `varyings` and the `host_` samplers.
// src/import/ogre/script/glsl binds OpenGL's and OpenClonk's names to these.

var<private> instance: u32;
var<private> given: Vertex;
// As OpenGL has it: from the bottom left, and with depth growing away from the eye.
var<private> frag_coord: vec4<f32>;
var<private> is_front: bool;

var<private> out_position: vec4<f32>;
var<private> out_color: vec4<f32>;
// In the eye's frame. Only slices give it.
var<private> out_normal: vec3<f32>;

const LAST_ROW = vec4<f32>(0.0, 0.0, 0.0, 1.0);
const IDENTITY = mat4x4(vec4(1.0, 0.0, 0.0, 0.0), vec4(0.0, 1.0, 0.0, 0.0), vec4(0.0, 0.0, 1.0, 0.0), LAST_ROW);

fn model_view() -> mat4x4<f32> {
    let it = instances[instance];
    return script.to_eye * transpose(mat4x4(it.drawn_x, it.drawn_y, it.drawn_z, LAST_ROW));
}

fn normal_view() -> mat4x4<f32> {
    let it = instances[instance];
    let axes = eye_axes() * transpose(mat3x3(it.normal_x.xyz, it.normal_y.xyz, it.normal_z.xyz));
    return mat4x4(vec4(axes[0], 0.0), vec4(axes[1], 0.0), vec4(axes[2], 0.0), LAST_ROW);
}

// After the units' own come those of the light and ambient maps, which both cover the frame.
fn texture_matrix(unit: i32) -> mat4x4<f32> {
    if unit >= TEXTURES {
        return mat4x4(IDENTITY[0] / script.frame_size.x, IDENTITY[1] / script.frame_size.y, IDENTITY[2], LAST_ROW);
    }
    let u = script.uv_rows[2 * unit];
    let v = script.uv_rows[2 * unit + 1];
    return transpose(mat4x4(u.xywz, v.xywz, IDENTITY[2], LAST_ROW));
}

// OpenGL's depth keeps few digits of ours. What differs from the usual place by rounding alone is put exactly there,
// where the mesh's other passes and its shadow volume are.
fn from_gl_clip(gl: vec4<f32>, usual: vec4<f32>) -> vec4<f32> {
    let clip = vec4(gl.xy, 0.5 * (gl.w - gl.z), gl.w);
    let is_usual = abs(clip - usual) <= vec4(4e-6 * length(gl));
    return select(vec4(clip.xy, select(clip.z, usual.z, is_usual.z), clip.w), usual, all(is_usual));
}
