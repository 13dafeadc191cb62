// What is the same for everything in one pass: the camera and the lights.
// Mirrors `PassBlock` and `LightBlock` in src/render/uniforms.rs.

struct Light {
    // A position if w is 1, and the direction towards it if w is 0.
    place: vec4<f32>,
    // Times its intensity.
    color: vec3<f32>,
    inverse_range_squared: f32,
    cone_axis: vec3<f32>,
    cone_scale: f32,
    cone_offset: f32,
}

struct View {
    to_clip: mat4x4<f32>,
    // As a light's place.
    eye: vec4<f32>,
    // The one that this pass adds.
    light: Light,
    ambient: vec3<f32>,
    light_count: u32,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var<storage, read> lights: array<Light>;
