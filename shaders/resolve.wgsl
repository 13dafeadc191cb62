// Makes each pixel the mean of its samples. Its object is that of its first sample.

@group(0) @binding(0) var colors: texture_multisampled_2d<f32>;
@group(0) @binding(1) var ids: texture_multisampled_2d<u32>;

const SAMPLES: i32 = 4;

// One triangle that covers the frame.
@vertex
fn place(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4<f32> {
    return vec4(vec2(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

struct Pixel {
    @location(0) color: vec4<f32>,
    @location(1) id: u32,
}

@fragment
fn resolve(@builtin(position) at: vec4<f32>) -> Pixel {
    var sum = vec4(0.0);
    for (var n = 0; n < SAMPLES; n++) {
        // One sample that is far brighter than white would otherwise leave the edge as jagged as ever.
        sum += saturate(textureLoad(colors, vec2<i32>(at.xy), n));
    }
    return Pixel(sum / f32(SAMPLES), textureLoad(ids, vec2<i32>(at.xy), 0).r);
}
