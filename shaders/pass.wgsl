// What is the same for everything in one pass: the camera and one light.
// Mirrors `PassUniform` in src/render/uniforms.rs.

struct View {
    to_clip: mat4x4<f32>,
    // Both are a position if w is 1, and the direction towards it if w is 0.
    eye: vec4<f32>,
    light_place: vec4<f32>,
    // Colour times intensity; in the first pass, the ambient light.
    light: vec3<f32>,
    inverse_range_squared: f32,
    cone_axis: vec3<f32>,
    cone_scale: f32,
    cone_offset: f32,
    // Moves a shadow volume just behind the surface that casts it.
    volume_depth_scale: f32,
    volume_depth_offset: f32,
}

@group(0) @binding(0) var<uniform> view: View;
