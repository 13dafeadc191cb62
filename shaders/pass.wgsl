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
    casts_shadows: u32,
}

struct View {
    to_clip: mat4x4<f32>,
    // As a light's place.
    eye: vec4<f32>,
    // The one that this pass adds.
    light: Light,
    ambient: vec3<f32>,
    light_count: u32,
    from_clip: mat4x4<f32>,
    // The cosine and sine of how far the environment is turned about Y.
    environment_turn: vec2<f32>,
    environment_intensity: f32,
    time_s: f32,
    // In `casters`, where the tree of the cut-outs ends, and where that of the rest does.
    cut_outs_end: u32,
    casters_end: u32,
    // Of an orthographic view, and otherwise 0.
    depth_m: f32,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var<storage, read> lights: array<Light>;
