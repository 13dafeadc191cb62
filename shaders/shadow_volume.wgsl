// Counts shadow volumes. They come projected and clipped: see src/render/flatten.rs.

@vertex
fn place(@location(0) corner: vec3<f32>) -> @builtin(position) vec4<f32> {
    return vec4(corner, 1.0);
}

// For a face behind what the pixel shows. The blend halves it unless two volumes share the face, and subtracts one in front.
@fragment
fn count(@builtin(front_facing) front: bool) -> @location(0) f32 {
    return select(2.0, -2.0, front);
}

// For the debug view.
@fragment
fn tint() -> @location(0) vec4<f32> {
    return vec4(1.0, 0.1, 0.6, 0.12);
}
