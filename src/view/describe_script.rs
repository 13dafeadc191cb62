//! Puts a scripted material into words, for a draw list. What has its usual value is left out.
//! Goldens store these words, so they must not change, whatever an importer reads.

use crate::math::Vec4;
use crate::scene::{BlendOp, Combine, Comparison, Cull, Factor, Operand, Operation, Script, ScriptPass, TextureUnit};

/// All that decides how it looks at this time, with keys such as `pass 0 unit 1 texture`.
pub fn words(script: &Script, time_s: f64) -> Vec<(String, String)> {
    let mut words = vec![("passes".to_owned(), script.passes.len().to_string())];
    words.extend((!script.receives_shadows).then(|| ("receive_shadows".to_owned(), "off".to_owned())));
    for (n, pass) in script.passes.iter().enumerate() {
        words.extend(changed(pass_words(pass), pass_words(&ScriptPass::default()), &format!("pass {n}")));
        for (k, unit) in pass.units.iter().enumerate() {
            let usual = unit_words(&TextureUnit::default(), 0.0);
            words.extend(changed(unit_words(unit, time_s), usual, &format!("pass {n} unit {k}")));
        }
    }
    words
}

type Words = Vec<(&'static str, String)>;

fn changed(own: Words, usual: Words, prefix: &str) -> impl Iterator<Item = (String, String)> {
    let changed = own.into_iter().zip(usual).filter(|(own, usual)| own != usual);
    changed.map(move |((key, value), _)| (format!("{prefix} {key}"), value))
}

fn pass_words(pass: &ScriptPass) -> Words {
    let (state, program) = (pass.state, pass.program.as_deref());
    let (color, switch) = (|color: Vec4| numbers(color.to_array()), |on| if on { "on" } else { "off" }.to_owned());
    let [vertex, fragment] = [program.and_then(|it| it.vertex.as_ref()), program.and_then(|it| it.fragment.as_ref())]
        .map(|shader| shader.map(|shader| shader.hash.to_string()).unwrap_or_default());
    let geometry = pass
        .geometry_shader()
        .map(|it| format!("{}, {:?} of up to {} vertices", it.shader.hash, it.output, it.most_vertices).to_lowercase());
    let rejection = match pass.rejection {
        (Comparison::Always, _) => String::new(),
        (comparison, level) => format!("{} {level}", comparison_word(comparison)),
    };
    // Only a custom shader can read these.
    let custom = |value: String| if program.is_some() { value } else { String::new() };
    vec![
        ("ambient", custom(color(pass.ambient))),
        ("diffuse", color(pass.diffuse)),
        ("specular", custom(format!("{} {}", color(pass.specular), pass.shininess))),
        ("emissive", color(if program.is_some() { pass.emissive } else { pass.emissive.with_w(0.0) })),
        ("lighting", switch(pass.lit)),
        ("scene_blend", state.factors.map(factor_word).join(" ")),
        ("scene_blend_op", blend_op_word(state.blend_op).to_owned()),
        ("cull_hardware", cull_word(state.cull).to_owned()),
        ("depth_check", switch(state.depth_check)),
        ("depth_func", comparison_word(state.depth_func).to_owned()),
        ("depth_write", switch(state.depth_write)),
        ("colour_write", switch(state.color_write)),
        ("alpha_to_coverage", switch(state.alpha_to_coverage)),
        ("alpha_rejection", rejection),
        ("transparent_sorting", switch(pass.sorts_faces)),
        ("vertex shader", vertex),
        ("geometry shader", geometry.unwrap_or_default()),
        ("fragment shader", fragment),
        ("parameters", program.map(|program| program.parameters.clone()).unwrap_or_default()),
    ]
}

fn unit_words(unit: &TextureUnit, time_s: f64) -> Words {
    let sampler = unit.sampler;
    let address = [0, 1].map(|n| match unit.bordered[n] {
        true => format!("border {}", numbers(unit.border_color.to_array())),
        false => format!("{:?}", sampler.wrap[n]),
    });
    let mipmaps = sampler.mipmaps.map_or("none".to_owned(), |filter| format!("{filter:?}"));
    vec![
        ("texture", unit.frame(time_s).map(|texture| texture.hash.to_string()).unwrap_or_default()),
        ("tex_address_mode", address.join(" ").to_lowercase()),
        ("filtering", format!("{:?} {:?} {mipmaps}", sampler.minify, sampler.magnify).to_lowercase()),
        ("tex_coord_set", unit.uv_set.to_string()),
        ("transform", unit.uv_rows(time_s).map(|row| numbers(row.to_array())).concat()),
        ("colour_op_ex", combine_words(&unit.color)),
        ("alpha_op_ex", combine_words(&unit.alpha)),
    ]
}

fn combine_words(combine: &Combine) -> String {
    let [a, b] = [0, 1].map(|n| match combine.operands[n] {
        Operand::Manual => numbers(combine.manual[n].to_array()),
        operand => operand_word(operand).to_owned(),
    });
    match combine.operation {
        Operation::BlendManual => format!("blend_manual {a} {b} {}", combine.factor),
        operation => format!("{} {a} {b}", operation_word(operation)),
    }
}

fn factor_word(factor: Factor) -> &'static str {
    match factor {
        Factor::One => "one",
        Factor::Zero => "zero",
        Factor::SourceColor => "src_colour",
        Factor::SourceAlpha => "src_alpha",
        Factor::DestColor => "dest_colour",
        Factor::DestAlpha => "dest_alpha",
        Factor::OneMinusSourceColor => "one_minus_src_colour",
        Factor::OneMinusSourceAlpha => "one_minus_src_alpha",
        Factor::OneMinusDestColor => "one_minus_dest_colour",
        Factor::OneMinusDestAlpha => "one_minus_dest_alpha",
    }
}

fn blend_op_word(blend_op: BlendOp) -> &'static str {
    match blend_op {
        BlendOp::Add => "add",
        BlendOp::Subtract => "subtract",
        BlendOp::ReverseSubtract => "reverse_subtract",
        BlendOp::Min => "min",
        BlendOp::Max => "max",
    }
}

fn cull_word(cull: Cull) -> &'static str {
    match cull {
        Cull::Back => "clockwise",
        Cull::Front => "anticlockwise",
        Cull::None => "none",
    }
}

fn comparison_word(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Never => "always_fail",
        Comparison::Always => "always_pass",
        Comparison::Less => "less",
        Comparison::LessEqual => "less_equal",
        Comparison::Equal => "equal",
        Comparison::NotEqual => "not_equal",
        Comparison::GreaterEqual => "greater_equal",
        Comparison::Greater => "greater",
    }
}

fn operation_word(operation: Operation) -> &'static str {
    match operation {
        Operation::First => "source1",
        Operation::Second => "source2",
        Operation::Modulate => "modulate",
        Operation::ModulateX2 => "modulate_x2",
        Operation::ModulateX4 => "modulate_x4",
        Operation::Add => "add",
        Operation::AddSigned => "add_signed",
        Operation::AddSmooth => "add_smooth",
        Operation::Subtract => "subtract",
        Operation::BlendDiffuseAlpha => "blend_diffuse_alpha",
        Operation::BlendTextureAlpha => "blend_texture_alpha",
        Operation::BlendCurrentAlpha => "blend_current_alpha",
        Operation::BlendManual => "blend_manual",
        Operation::BlendDiffuseColor => "blend_diffuse_colour",
        Operation::DotProduct => "dotproduct",
    }
}

fn operand_word(operand: Operand) -> &'static str {
    match operand {
        Operand::Current => "src_current",
        Operand::Texture => "src_texture",
        Operand::Diffuse => "src_diffuse",
        Operand::Manual => "src_manual",
        Operand::Player => "src_player_colour",
    }
}

pub fn numbers<const N: usize>(numbers: [f32; N]) -> String {
    // Adding zero turns -0 into 0.
    format!("[{}]", numbers.map(|number| (number + 0.0).to_string()).join(", "))
}
