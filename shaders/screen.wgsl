// The passes that read one image, and write every pixel of another.
// src/render/shaders.rs adds `SAMPLES`, and the types `Colors` and `Ids`, which have that many.

override EXPOSURE: f32 = 1.0;
override TONE_MAPPED: bool = false;

@group(0) @binding(0) var source: Colors;
@group(1) @binding(0) var ids: Ids;

// One triangle that covers the frame.
@vertex
fn place(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4<f32> {
    return vec4(vec2(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

// Marks, in the stencil buffer, the samples that lie in a shadow volume.
@fragment
fn mark(@builtin(position) at: vec4<f32>) -> @builtin(sample_mask) u32 {
    var mask = 0u;
    for (var n = 0; n < SAMPLES; n++) {
        let volumes = textureLoad(source, vec2<i32>(at.xy), n).r;
        mask |= u32(volumes != 0.0) << u32(n);
    }
    if mask == 0u {
        discard;
    }
    return mask;
}

// Keeps the frame so far, for what refracts it.
@fragment
fn copy(@builtin(position) at: vec4<f32>) -> @location(0) vec4<f32> {
    var sum = vec4(0.0);
    for (var n = 0; n < SAMPLES; n++) {
        sum += textureLoad(source, vec2<i32>(at.xy), n);
    }
    return sum / f32(SAMPLES);
}

// The next mipmap of that copy. Its weights of 1, 3, 3, 1 each way leave no blocks.
@fragment
fn halve(@builtin(position) at: vec4<f32>) -> @location(0) vec4<f32> {
    let size = vec2<i32>(textureDimensions(source));
    let middle = vec2<i32>(round(at.xy * vec2<f32>(size) / vec2<f32>(max(size / 2, vec2(1))) + 1e-3));
    var sum = vec4(0.0);
    for (var n = 0; n < 16; n++) {
        let offset = vec2(n % 4, n / 4) - 2;
        let weights = 4.0 - 2.0 * abs(vec2<f32>(offset) + 0.5);
        sum += weights.x * weights.y * textureLoad(source, clamp(middle + offset, vec2(0), size - 1), 0);
    }
    return sum / 64.0;
}

struct Pixel {
    @location(0) color: vec4<f32>,
    @location(1) id: u32,
}

// Makes each pixel the mean of its samples, as the camera shows them. Its object is that of its first sample.
@fragment
fn resolve(@builtin(position) at: vec4<f32>) -> Pixel {
    var sum = vec3(0.0);
    for (var n = 0; n < SAMPLES; n++) {
        var light = textureLoad(source, vec2<i32>(at.xy), n).rgb * EXPOSURE;
        if TONE_MAPPED {
            light = neutral_tones(clamp(light, vec3(0.0), vec3(1e6)));
        }
        // One sample that is far brighter than white would otherwise leave the edge as jagged as ever.
        sum += saturate(light);
    }
    return Pixel(vec4(sum / f32(SAMPLES), 1.0), textureLoad(ids, vec2<i32>(at.xy), 0).r);
}
