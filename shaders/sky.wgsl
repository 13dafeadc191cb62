// Draws the environment behind everything.

struct Sky {
    @builtin(position) clip: vec4<f32>,
    @location(0) direction: vec3<f32>,
}

// One triangle that covers the frame.
@vertex
fn place(@builtin(vertex_index) corner: u32) -> Sky {
    let at = vec2(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0;
    // Depth 0 is infinitely far, unless the view is orthographic.
    let direction = select(-view.eye.xyz, (view.from_clip * vec4(at, 0.0, 1.0)).xyz, view.eye.w > 0.5);
    return Sky(vec4(at, 0.0, 1.0), direction);
}

@fragment
fn sky(it: Sky) -> @location(0) vec4<f32> {
    return vec4(blurred(0u, unfolded(it.direction)), 1.0);
}
