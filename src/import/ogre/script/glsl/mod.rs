//! Custom GLSL shaders, whole or in slices, as WGSL that a scripted pass can call.

mod bind;
mod builtins;
mod layout;
mod macros;
mod mend;
mod slices;
mod text;
mod translate;
mod varyings;

use self::bind::Leaf;
use self::slices::Slices;
use self::text::{Kind, Storage, Text};
use self::translate::Translated;
use self::varyings::Compiled;
pub use self::varyings::Needs;
use super::programs::{Parameters, Stage, Value};
use crate::diagnostic::{Diagnostic, Result, Source, Span};
use crate::hash::Hash;
use crate::import::Up;
use crate::scene::{GeometryShader, Program, Shader};

const MOST_BYTES: usize = 128 << 10;
/// naga recurses once for each operator of an expression. Only what is touched is ever committed.
const STACK_BYTES: usize = 512 << 20;

pub struct Fault {
    pub error: Diagnostic,
    pub in_slices: bool,
}

/// The vertex stage and the fragment stage, each of which may be left to the standard shader, and any geometry stage.
/// With the program come remarks on parameters that set nothing.
pub fn link(
    stages: &[Option<Stage>; 3],
    needs: Needs,
    up: Up,
) -> std::result::Result<(Program, Vec<Diagnostic>), Fault> {
    let is_slices = |stage: &Stage| text::tokens(&stage.source).is_ok_and(|tokens| slices::has_any(&tokens));
    let [vertex, fragment, geometry] = [Kind::Vertex, Kind::Fragment, Kind::Geometry].map(|kind| {
        let compile = |stage| compile(stage, kind).map_err(|error| Fault { error, in_slices: is_slices(stage) });
        stages[kind as usize].as_ref().map(compile).transpose()
    });
    let compiled = [vertex?, fragment?, geometry?];
    let in_slices = compiled.iter().flatten().any(|stage| stage.is_slices);
    joined(&compiled, needs, up).map_err(|error| Fault { error, in_slices })
}

fn compile(stage: &Stage, kind: Kind) -> Result<Compiled<'_>> {
    let source = &stage.source;
    if source.text.len() > MOST_BYTES {
        return Err(source.error(Span::default(), format!("a shader may have at most {} KiB", MOST_BYTES >> 10)));
    }
    let (tokens, mut text) = (text::tokens(source)?, Text::default());
    let defines: String = stage.defines.iter().map(|define| format!("#define {define}\n")).collect();
    let defines = Source::named(format!("the `preprocessor_defines` of {}", source.file), defines);
    macros::check_growth(source, &[text::tokens(&defines)?, tokens.clone()].concat())?;
    let is_slices = kind != Kind::Geometry && slices::has_any(&tokens);
    builtins::prelude(&mut text, &tokens.iter().map(|token| token.text).collect(), kind, is_slices);
    text.glsl += &defines.text;
    match is_slices {
        true => Slices::new(source, &tokens, kind)?.write(&mut text, kind),
        false => text.rewrite(&tokens, kind),
    }
    let shader = std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        let thread = thread.spawn_scoped(scope, || translate::translate(&text, source, kind));
        let thread = thread.map_err(|error| Diagnostic::environment(format!("cannot start a thread: {error}")))?;
        thread.join().unwrap_or_else(|_| Err(source.error(Span::default(), "the translator failed on this shader")))
    })?;
    Ok(Compiled { stage, kind, shader, is_slices })
}

fn joined(stages: &[Option<Compiled>; 3], needs: Needs, up: Up) -> Result<(Program, Vec<Diagnostic>)> {
    // As in OpenGL, a uniform belongs to the whole program. A stage's own parameter comes first.
    let all: Parameters = stages.iter().flatten().flat_map(|it| it.stage.parameters.clone()).collect();
    let [vertex, fragment, geometry] = stages.each_ref().map(Option::as_ref);
    let middle = geometry.map(|geometry| varyings::connect(vertex, Some(geometry), needs)).transpose()?;
    let last = varyings::connect(geometry.or(vertex), fragment, needs)?;
    let first = middle.as_ref().unwrap_or(&last);
    let shader = |compiled: &Compiled, receive: &str, send: &str| {
        let Compiled { stage, kind, shader, is_slices } = compiled;
        let parameters = all.clone().into_iter().chain(stage.parameters.clone()).collect();
        let inputs = bind::inputs(shader, &stage.source, &parameters)?;
        let outputs = outputs(shader, &stage.source, *kind)?;
        let start = format!("{inputs}{receive}user_main();\n");
        let body = match kind {
            // It sends a vertex each time that it emits one, so that is a function of its own.
            Kind::Geometry => format!("{start}}}\nfn host_emit() {{\n{send}{outputs}emit();\n"),
            _ => format!("{start}{send}{outputs}"),
        };
        let frame = frame(*is_slices, up);
        let wgsl = format!("{}const FRAME = {frame};\nfn custom_{}() {{\n{body}}}\n", shader.wgsl, kind.word());
        let hash = Hash::of_file(format!("{:?}{frame}{}", stage.defines, stage.source.text).as_bytes());
        Ok::<_, Diagnostic>(Shader { wgsl, hash, is_surface_shader: *is_slices })
    };
    let vertex = vertex.map(|vertex| shader(vertex, "", &first.send)).transpose()?;
    let fragment = fragment.map(|fragment| shader(fragment, &last.receive, "")).transpose()?;
    let geometry = match geometry {
        Some(compiled) => {
            let ((output, most_vertices), incoming) = (layout::output_of(compiled.stage)?, first.flat.len());
            Some(GeometryShader {
                shader: shader(compiled, &first.receive, &last.send)?,
                incoming,
                output,
                most_vertices,
            })
        }
        None => None,
    };

    let words = stages.iter().flatten().flat_map(|it| &it.stage.parameters).map(|(name, it)| match &it.value {
        Value::Numbers(numbers) => format!("{name} {numbers:?}"),
        Value::Automatic(automatic) => format!("{name} {automatic:?}"),
    });
    let program =
        Program { vertex, geometry, fragment, varyings: last.flat, parameters: words.collect::<Vec<_>>().join(", ") };
    let idle = all.values().map(|parameter| &parameter.name).filter(|name| {
        let name = name.text.split('[').next().unwrap_or_default();
        !stages.iter().flatten().any(|stage| stage.shader.variables.contains_key(name))
    });
    let remark = |name: &super::tokens::Word| {
        name.error(format!("the shaders have no uniform `{}`", name.text)).help("remove it, or mend its name")
    };
    Ok((program, idle.map(remark).collect()))
}

fn outputs(shader: &Translated, source: &Source, kind: Kind) -> Result<String> {
    let is_vertex = kind != Kind::Fragment;
    let written = shader.variables.iter().filter(|(_, it)| it.declared.storage == Storage::Output && it.is_written);
    let mut results = Vec::new();
    for (name, variable) in written {
        let Some(leaf) = Leaf::all(&shader.module, variable.kind).and_then(|all| all.into_iter().next()) else {
            continue;
        };
        let value = leaf.get(&variable.wgsl);
        match &**name {
            "gl_Position" => results.push(format!("out_position = {value};\n")),
            "simtest_normal" => results.push(format!("out_normal = {value}.xyz;\n")),
            _ if !is_vertex => results.push(format!("out_color = {value};\n")),
            _ => {}
        }
    }
    if results.is_empty() && (is_vertex || !source.text.contains("discard")) {
        let start = source.text.rfind("main").unwrap_or_default();
        let result = if is_vertex { "gl_Position" } else { "gl_FragColor" };
        return Err(source.error(Span { start, end: start + 4 }, format!("the shader never sets `{result}`")));
    }
    Ok(results.concat())
}

/// From the model's axes to those of a shader's vertices: the file's for a whole program, and for slices the game's
/// screen, which is what today's engine turns a mesh to.
fn frame(is_slices: bool, up: Up) -> &'static str {
    match (is_slices, up) {
        (true, _) => "mat4x4(IDENTITY[2], -IDENTITY[1], -IDENTITY[0], LAST_ROW)",
        (false, Up::Y) => "IDENTITY",
        (false, Up::Z) => "mat4x4(IDENTITY[0], IDENTITY[2], -IDENTITY[1], LAST_ROW)",
    }
}
