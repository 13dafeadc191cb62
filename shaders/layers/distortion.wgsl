// Heat haze and water, which shift the frame behind them by a map. `DISTORTION` is 1 for a still one, 2 for one that
// shimmers and 3 for ripples.

fn wavy(uv: vec2<f32>, phase: f32, waves: f32, height: f32) -> vec2<f32> {
    let u = uv.x + height * sin(phase + waves * uv.y);
    return vec2(u, uv.y + height * sin(phase + waves * u));
}

fn shift_at(uv: vec2<f32>) -> vec3<f32> {
    return 2.0 * distortion_map(uv.xyxy).xyz - 1.0;
}

@fragment
fn distorted(given: Fragment) -> Pixel {
    var fragment = given;
    let size = vec2<f32>(textureDimensions(behind));
    let at = fragment.clip.xy / size;
    let phase = view.time_s * layers.distortion_rad_per_s;
    var shift = shift_at(fragment.uvs.xy) * fragment.color.a;
    if DISTORTION == 2 {
        let on_screen = wavy(vec2(at.x, 1.0 - at.y), phase, 10.0, 0.6 * layers.distortion);
        shift = shift_at(on_screen) * fragment.color.a * distortion_mask(fragment.uvs).r;
    }
    if DISTORTION == 3 {
        let swell = wavy(fragment.uvs.xy, 0.8 * phase, 10.0, 0.04);
        let chop = wavy(fragment.uvs.xy, -2.6 * phase, 12.0, 0.03);
        shift = unit(0.7 * shift_at(swell) + vec3(-0.3, -0.3, 0.3) * shift_at(chop));
        fragment.uvs = swell.xyxy;
    }
    var seen = behind_at(at + shift.xy * vec2(-size.y / size.x, 1.0) * layers.distortion, 0);
    if DISTORTION == 3 {
        let faced = saturate((shift.x + shift.y + shift.z) / 3.0);
        let glint = 5.0 * pow(max(faced, 1e-3), 8.0);
        seen = to_linear(to_srgb(seen) * to_srgb(base_color(fragment).rgb) * (0.5 + 0.5 * faced) + glint);
    }
    return Pixel(vec4(seen, 1.0), fragment.id);
}
