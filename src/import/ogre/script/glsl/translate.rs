//! Runs rewritten GLSL through naga, and lays its faults at the user's own lines.

use std::collections::BTreeMap;
use std::error::Error;

use naga::front::glsl::{ErrorKind, Frontend};
use naga::valid::{Capabilities, GlobalUse, ModuleInfo, ValidationFlags, Validator};
use naga::{Handle, Module, ShaderStage, Type};

use super::builtins::{self, HOST_FUNCTIONS};
use super::mend;
use super::text::{Declared, Kind, Text};
use crate::diagnostic::{Diagnostic, Result, Source, Span, advice_for};

/// A software driver keeps each variable on its stack, once for each lane.
const MOST_BYTES_IN_A_TYPE: u32 = 16 << 10;

pub struct Translated {
    /// With the function `user_main`. All its names start with `user`.
    pub wgsl: String,
    pub module: Module,
    /// The uniforms, attributes, varyings and outputs, by their GLSL names.
    pub variables: BTreeMap<String, Variable>,
}

pub struct Variable {
    pub wgsl: String,
    pub kind: Handle<Type>,
    pub declared: Declared,
    pub is_read: bool,
    pub is_written: bool,
}

pub fn translate(text: &Text, source: &Source, kind: Kind) -> Result<Translated> {
    // A geometry shader can do what a vertex shader can.
    let is_vertex = kind != Kind::Fragment;
    let origin = |span: naga::Span| text.origin(span.to_range().map_or(usize::MAX, |range| range.start));
    let stage = if is_vertex { ShaderStage::Vertex } else { ShaderStage::Fragment };
    let parse = |glsl: &mut String| loop {
        let faults = match Frontend::default().parse(&stage.into(), glsl) {
            Ok(module) => return Ok(module),
            Err(faults) => faults.errors,
        };
        match faults.iter().find(|fault| fault.meta.is_defined()).or(faults.first()) {
            Some(fault) if fault.to_string().contains("constant expression") && mend::drop_consts(glsl) => {}
            Some(fault) => return Err(explain(&fault.kind, source, origin(fault.meta))),
            None => return Err(source.error(Span::default(), "it is no shader")),
        }
    };
    let mut glsl = text.glsl.clone();
    let mut module = parse(&mut glsl)?;
    let lost = mend::lost_initialisers(&module, &glsl);
    if !lost.is_empty() {
        module = parse(&mut format!("{glsl}void simtest_start() {{\n{lost}}}\n"))?;
        for (function, _) in module.functions.iter().filter(|it| it.1.name.as_deref() == Some("simtest_start")) {
            let call = naga::Statement::Call { function, arguments: Vec::new(), result: None };
            module.entry_points[0].function.body.splice(0..0, naga::Block::from_vec(vec![call]));
        }
    }
    let is_too_large =
        |kind: &Type| kind.inner.try_size(module.to_ctx()).is_none_or(|size| size > MOST_BYTES_IN_A_TYPE);
    if let Some((kind, _)) = module.types.iter().find(|(_, kind)| is_too_large(kind)) {
        let message = format!("an array may have at most {MOST_BYTES_IN_A_TYPE} bytes");
        return Err(source.error(origin(module.types.get_span(kind)), message));
    }
    let validate = |module: &Module| {
        Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(module).map_err(|fault| {
            let span = fault.spans().map(|(span, _)| *span).filter(naga::Span::is_defined).last().unwrap_or_default();
            source.error(origin(span), format!("this does not compile: {}", root_cause(fault.as_inner())))
        })
    };
    // The renderer's own entry point calls it.
    let mut main = module.entry_points.remove(0).function;
    if !main.arguments.is_empty() || main.result.is_some() {
        let is_foreign = |(_, it): &(_, &naga::GlobalVariable)| {
            it.name.as_ref().is_some_and(|name| name.starts_with("gl_") && !text.declared.contains_key(name))
        };
        let span = module.global_variables.iter().find(is_foreign).map(|(it, _)| module.global_variables.get_span(it));
        let span = origin(span.unwrap_or_default());
        return Err(source.error(span, format!("`{}` is not available in this stage", source.slice(span))));
    }
    main.name = None;
    let main = module.functions.append(main, naga::Span::UNDEFINED);
    mend::sort_functions(&mut module).map_err(|(span, cause)| source.error(origin(span), cause))?;
    let names = rename(&mut module, main);
    let info = validate(&module)?;
    if is_vertex && !info[main].available_stages.contains(naga::valid::ShaderStages::VERTEX) {
        let is_for_fragments = |word: &&str| source.text.contains(word);
        let word = ["discard", "dFdx", "dFdy", "fwidth"].into_iter().find(is_for_fragments).unwrap_or("main");
        let start = source.text.rfind(word).unwrap_or_default();
        return Err(source.error(Span { start, end: start + word.len() }, "only a fragment shader can do this"));
    }
    let wgsl = write(&module, &info).map_err(|cause| {
        source.error(origin(naga::Span::UNDEFINED), format!("this shader cannot be translated: {cause}"))
    })?;
    let variables = module.global_variables.iter().zip(names).filter_map(|((handle, global), name)| {
        let (declared, uses) = (*text.declared.get(&name)?, info[main][handle]);
        let [is_read, is_written] = [GlobalUse::READ, GlobalUse::WRITE].map(|way| uses.contains(way));
        Some((name, Variable { wgsl: global.name.clone()?, kind: global.ty, declared, is_read, is_written }))
    });
    Ok(Translated { wgsl, variables: variables.collect(), module })
}

/// So that none is the renderer's too, and none is changed on the way out. Gives the globals' old names.
fn rename(module: &mut Module, main: Handle<naga::Function>) -> Vec<String> {
    let fresh = |kind: &str, index: usize| Some(format!("user{index}{kind}"));
    for (handle, function) in module.functions.iter_mut() {
        function.arguments.iter_mut().for_each(|argument| argument.name = None);
        function.local_variables.iter_mut().for_each(|(_, local)| local.name = None);
        function.named_expressions.values_mut().for_each(|name| "value".clone_into(name));
        let own = function.name.as_ref().and_then(|name| name.strip_prefix("simtest_"));
        function.name = match own.filter(|name| HOST_FUNCTIONS.contains(name)) {
            Some(host) => Some(host.to_owned()),
            None if handle == main => Some("user_main".to_owned()),
            None => fresh("function", handle.index()),
        };
    }
    module.constants.iter_mut().for_each(|(handle, constant)| constant.name = fresh("constant", handle.index()));
    let named = module.types.iter().filter(|(_, kind)| matches!(kind.inner, naga::TypeInner::Struct { .. }));
    for (handle, kind) in named.map(|(handle, kind)| (handle, kind.clone())).collect::<Vec<_>>() {
        module.types.replace(handle, Type { name: fresh("type", handle.index()), ..kind });
    }
    let globals = module.global_variables.iter_mut();
    globals
        .map(|(it, global)| std::mem::replace(&mut global.name, fresh("global", it.index())).unwrap_or_default())
        .collect()
}

/// Without the functions that the renderer has.
fn write(module: &Module, info: &ModuleInfo) -> std::result::Result<String, String> {
    let flags = naga::back::wgsl::WriterFlags::empty();
    let mut wgsl = naga::back::wgsl::write_string(module, info, flags).map_err(|error| error.to_string())?;
    // WGSL refuses a few things that GLSL allows, and now is the time to hear of them.
    let again = naga::front::wgsl::parse_str(&wgsl).map_err(|error| error.to_string())?;
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::empty());
    validator.validate(&again).map_err(|error| root_cause(error.as_inner()))?;
    for name in HOST_FUNCTIONS {
        let start = wgsl.find(&format!("fn {name}(")).ok_or("a host's function is lost")?;
        let length = wgsl[start..].find("\n}\n").ok_or("a host's function has no end")?;
        wgsl.replace_range(start..start + length + 3, "");
    }
    Ok(wgsl)
}

fn explain(kind: &ErrorKind, source: &Source, span: Span) -> Diagnostic {
    let written = source.slice(span);
    let words = || source.text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|&word| word != written);
    match kind {
        ErrorKind::UnknownVariable(_) if written.starts_with("gl_") => {
            let advice = advice_for(written, builtins::names().filter(|&name| name != written));
            let error = source.error(span, format!("`{written}` is not available in this stage"));
            if advice.starts_with("did you") { error.help(advice) } else { error }
        }
        ErrorKind::UnknownVariable(name) => {
            let error = source.error(span, format!("`{}` is not declared", name.trim_start_matches("simtest_")));
            let advice = advice_for(written, words());
            if advice.starts_with("did you") { error.help(advice) } else { error }
        }
        ErrorKind::InvalidToken(..) if written.starts_with("sampler") => {
            source.error(span, format!("`{written}` is not supported: a texture unit is a `sampler2D`"))
        }
        ErrorKind::InvalidToken(_, expected) => {
            let error = source.error(span, format!("`{written}` is out of place here"));
            let lacks_end = expected.iter().any(|token| token.to_string() == "Semicolon");
            if lacks_end { error.help("a `;` may be missing before it") } else { error }
        }
        ErrorKind::EndOfFile => source.error(span, "the shader ends too soon").help("a `}` may be missing"),
        ErrorKind::SemanticError(cause) if cause.contains("entry point") => {
            source.error(span, "the shader has no `void main()`")
        }
        ErrorKind::SemanticError(cause) if cause.starts_with("Unknown function") => {
            source.error(span, format!("there is no function `{written}` that takes these arguments"))
        }
        other => source.error(span, format!("this does not compile: {}", plain(&other.to_string()))),
    }
}

fn root_cause(error: &dyn Error) -> String {
    let cause = std::iter::successors(Some(error), |&error| error.source()).last().unwrap_or(error).to_string();
    plain(&cause)
}

/// In the user's terms, and without the numbers by which naga knows expressions.
fn plain(message: &str) -> String {
    let known = [
        ("doesn't match the type stored", "the value's type is not that of the variable"),
        ("can't work with", "the operands' types do not go together"),
        ("`return` expression", "the value's type is not the one that the function returns"),
    ];
    if let Some((_, better)) = known.into_iter().find(|(part, _)| message.contains(part)) {
        return better.to_owned();
    }
    let message = message.replace("simtest_texture", "texture2D").replace("simtest_", "");
    let words: Vec<&str> = message.split(' ').filter(|word| !(word.starts_with('[') && word.ends_with(']'))).collect();
    let mut message = words.join(" ");
    if let Some(first) = message.get_mut(..1) {
        first.make_ascii_lowercase();
    }
    message
}
