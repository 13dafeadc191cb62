// Counts shadow volumes into the stencil buffer. They come projected and clipped: see src/render/flatten.rs.

@vertex
fn place(@location(0) corner: vec3<f32>) -> @builtin(position) vec4<f32> {
    return vec4(corner, 1.0);
}

// For the debug view.
@fragment
fn tint() -> @location(0) vec4<f32> {
    return vec4(1.0, 0.1, 0.6, 0.12);
}
