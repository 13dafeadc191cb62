// Khronos PBR Neutral: a surface in even light keeps its own colour, and what is brighter fades to white unclipped.

// What a non-metal mirrors on top of its colour.
const GLOSS: f32 = 0.04;
const KNEE: f32 = 0.8 - GLOSS;
const DESATURATION: f32 = 0.15;

fn neutral_tones(light: vec3<f32>) -> vec3<f32> {
    let darkest = min(min(min(light.r, light.g), light.b), 2.0 * GLOSS);
    let matte = light - darkest * (1.0 - darkest / (4.0 * GLOSS));
    let peak = max(max(matte.r, matte.g), matte.b);
    if peak <= KNEE {
        return matte;
    }
    let shown = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
    let kept = 1.0 / (1.0 + DESATURATION * (peak - shown));
    return shown * mix(vec3(1.0), matte / peak, kept);
}
