// Counts shadow volumes into the stencil buffer. A vertex with w = 0 lies at infinity.
// `pass.wgsl` is prepended.

@vertex
fn place(@location(0) world: vec4<f32>) -> @builtin(position) vec4<f32> {
    let clip = view.to_clip * world;
    return vec4(clip.xy, clip.z * view.volume_depth_scale + view.volume_depth_offset, clip.w);
}

// For the debug view.
@fragment
fn tint() -> @location(0) vec4<f32> {
    return vec4(1.0, 0.1, 0.6, 0.12);
}
