//! What a geometry shader emits, from its `layout` or else from its declaration.

use super::text;
use crate::diagnostic::{Result, Span};
use crate::import::ogre::script::programs::Stage;
use crate::scene::Primitive;

/// As in OpenGL's drivers.
const MOST_VERTICES: f32 = 1024.0;

/// Its kind of primitive, and the most vertices for one triangle. OGRE's defaults are a strip of three.
pub fn output_of(stage: &Stage) -> Result<(Primitive, u32)> {
    let mut primitive = stage.emits.primitive.unwrap_or(Primitive::Triangles);
    let mut most = stage.emits.most_vertices.unwrap_or(3.0);
    let tokens = Vec::from_iter(text::tokens(&stage.source)?.into_iter().filter(text::Token::is_code));
    let mut span = Span::default();
    for start in (0..tokens.len()).filter(|&at| tokens[at].text == "layout") {
        let words = tokens[start..].split(|token| token.text == ")").next().unwrap_or_default();
        for (at, word) in words.iter().enumerate() {
            let is_input = tokens.get(start + words.len() + 1).is_some_and(|next| next.text == "in");
            match word.text {
                "points" | "lines" | "lines_adjacency" | "triangles_adjacency" if is_input => {
                    return Err(stage.source.error(word.span, "a mesh gives a geometry shader `triangles`"));
                }
                "invocations" => {
                    return Err(stage.source.error(word.span, "a geometry shader runs once for each triangle"));
                }
                "points" => primitive = Primitive::Points,
                "line_strip" => primitive = Primitive::Lines,
                "triangle_strip" => primitive = Primitive::Triangles,
                "max_vertices" => {
                    span = word.span;
                    most = words.get(at + 2).and_then(|number| number.text.parse().ok()).unwrap_or(f32::NAN);
                }
                _ => {}
            }
        }
    }
    let least = primitive.corners();
    if !(least as f32..=MOST_VERTICES).contains(&most) {
        let message = format!("the most vertices that it emits must be a plain number from {least} to {MOST_VERTICES}");
        return Err(stage
            .source
            .error(span, message)
            .help("set `max_output_vertices` in its declaration, or `max_vertices` in its `layout`"));
    }
    Ok((primitive, most as u32))
}
