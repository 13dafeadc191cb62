//! Makes up for things that GLSL allows and naga does not see to.

use naga::{Arena, Block, Expression, Function, Handle, Module, Span, Statement};

/// With all calls inlined, as drivers do. Beyond this, one may take minutes to compile a shader.
const MOST_EXPRESSIONS: usize = 100_000;

/// naga cannot work out every `const`, so all that could not be an array's size become variables. False if none is left.
pub fn drop_consts(glsl: &mut String) -> bool {
    let is_real =
        |&start: &usize| ["float", "vec", "mat"].iter().any(|it| glsl[start + 5..].trim_start().starts_with(it));
    let starts: Vec<usize> = glsl.match_indices("const ").map(|found| found.0).filter(is_real).collect();
    starts.iter().for_each(|&start| glsl.replace_range(start..start + 5, "     "));
    !starts.is_empty()
}

/// naga drops a global's initialiser, without a word, unless it is a constant. This gives them as assignments.
pub fn lost_initialisers(module: &Module, glsl: &str) -> String {
    let assignment = |(handle, global): (_, &naga::GlobalVariable)| {
        let name = global.name.as_ref().filter(|_| global.init.is_none())?;
        let declarator = glsl.get(module.global_variables.get_span(handle).to_range()?.start..)?;
        let mut depth = 0;
        let end = declarator.find(|c: char| {
            depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
            depth == 0 && ",;".contains(c)
        })?;
        let value = declarator[..end].split_once('=')?.1;
        Some(format!("{name} = {value};\n"))
    };
    module.global_variables.iter().filter_map(assignment).collect()
}

/// Puts functions before their callers, where GLSL needs only a prototype. The last stays the last.
pub fn sort_functions(module: &mut Module) -> Result<(), (Span, &'static str)> {
    let mut waiting: Vec<_> = module.functions.drain().collect();
    let mut moved: Vec<Option<Handle<Function>>> = vec![None; waiting.len()];
    let (mut sorted, mut sizes) = (Arena::new(), Vec::new());
    while let Some(&(_, _, span)) = waiting.first() {
        let is_ready = |(_, function, _): &mut (_, Function, _)| {
            let mut is_ready = true;
            for_each_call(&mut function.body, &mut |callee| is_ready &= moved[callee.index()].is_some());
            is_ready
        };
        let ready = waiting
            .iter_mut()
            .position(is_ready)
            .ok_or((span, "a function may not call itself, directly or through others"))?;
        let (old, mut function, span) = waiting.remove(ready);
        let mut follow = |callee: &mut Handle<Function>| *callee = moved[callee.index()].unwrap_or(*callee);
        for_each_call(&mut function.body, &mut follow);
        for (_, expression) in function.expressions.iter_mut() {
            if let Expression::CallResult(callee) = expression {
                follow(callee);
            }
        }
        let mut size = function.expressions.len() + 1;
        for_each_call(&mut function.body, &mut |callee| size += sizes[callee.index()]);
        if size > MOST_EXPRESSIONS {
            return Err((span, "this function is too large, with all that it calls"));
        }
        sizes.push(size);
        moved[old.index()] = Some(sorted.append(function, span));
    }
    module.functions = sorted;
    Ok(())
}

fn for_each_call(block: &mut Block, visit: &mut dyn FnMut(&mut Handle<Function>)) {
    for statement in block.iter_mut() {
        match statement {
            Statement::Call { function, .. } => visit(function),
            Statement::Block(inner) => for_each_call(inner, visit),
            Statement::If { accept: first, reject: second, .. }
            | Statement::Loop { body: first, continuing: second, .. } => {
                for_each_call(first, visit);
                for_each_call(second, visit);
            }
            Statement::Switch { cases, .. } => cases.iter_mut().for_each(|case| for_each_call(&mut case.body, visit)),
            _ => {}
        }
    }
}
