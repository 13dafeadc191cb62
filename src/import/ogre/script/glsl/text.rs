//! Rewrites old GLSL, token by token, as GLSL that naga reads, and remembers where each token came from.
//!
//! Uniforms, attributes and varyings become plain global variables, which `bind.rs` fills and empties. A sampler
//! becomes the `int` that it is to OpenGL.

use std::collections::BTreeMap;

use crate::diagnostic::{Result, Source, Span};

/// naga's parser recurses on brackets.
const MOST_NESTED: usize = 48;

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    pub span: Span,
    /// On a line that starts with `#`.
    pub in_directive: bool,
    /// White space or a comment.
    pub is_blank: bool,
}

impl Token<'_> {
    pub fn is_code(&self) -> bool {
        !self.is_blank && !self.in_directive
    }

    pub fn is_name(&self) -> bool {
        self.text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
    }
}

pub fn tokens(source: &Source) -> Result<Vec<Token<'_>>> {
    let (text, mut tokens) = (&*source.text, Vec::new());
    let (mut at, mut in_directive, mut depth) = (0, false, 0_usize);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let until = |ends: &dyn Fn(char) -> bool| rest.find(ends).unwrap_or(rest.len());
        let fault = |message: &str| Err(source.error(Span { start: at, end: at + 1 }, message));
        let (length, is_blank) = match first {
            '/' if rest.starts_with("//") => (until(&|c| c == '\n' || c == '\r'), true),
            '/' if rest.starts_with("/*") => match rest[2..].find("*/") {
                Some(end) => (end + 4, true),
                None => return fault("this comment is never closed"),
            },
            '\\' if rest.starts_with("\\\n") || rest.starts_with("\\\r\n") => (until(&|c| c == '\n') + 1, true),
            '0'..='9' => (until(&|c| !c.is_ascii_alphanumeric() && c != '.'), false),
            'a'..='z' | 'A'..='Z' | '_' => (until(&|c| !c.is_ascii_alphanumeric() && c != '_'), false),
            _ => (first.len_utf8(), first.is_whitespace() || first.is_control()),
        };
        match first {
            '#' => in_directive = true,
            '\n' | '\r' => in_directive = false,
            '(' | '[' | '{' if depth == MOST_NESTED => return fault("brackets are nested too deeply here"),
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        tokens.push(Token {
            text: &rest[..length],
            span: Span { start: at, end: at + length },
            in_directive,
            is_blank,
        });
        at += length;
    }
    Ok(tokens)
}

/// In the order of `STAGES`.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Vertex,
    Fragment,
    Geometry,
}

impl Kind {
    pub fn word(self) -> &'static str {
        ["vertex", "fragment", "geometry"][self as usize]
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Storage {
    Uniform,
    Attribute,
    Varying,
    /// A geometry shader's array, with a varying of each corner.
    Incoming,
    /// The fragment's colour.
    Output,
}

impl Storage {
    /// By a qualifier of a global variable, in a shader of this kind.
    fn meant_by(word: &str, kind: Kind) -> Option<Self> {
        Some(match (word, kind) {
            ("uniform", _) => Self::Uniform,
            ("attribute", _) | ("in", Kind::Vertex) => Self::Attribute,
            ("in", Kind::Geometry) => Self::Incoming,
            ("out", Kind::Fragment) => Self::Output,
            ("varying" | "in" | "out", _) => Self::Varying,
            _ => return None,
        })
    }
}

#[derive(Clone, Copy)]
pub struct Declared {
    pub storage: Storage,
    pub is_flat: bool,
    /// Of its name. `None` if the engine declares it.
    pub span: Option<Span>,
}

#[derive(Default)]
pub struct Text {
    pub glsl: String,
    /// For each of the user's tokens, where it starts in `glsl`, and where it was.
    origins: Vec<(usize, Span)>,
    /// With those that an `#if` will hide.
    pub declared: BTreeMap<String, Declared>,
}

impl Text {
    /// The user's token at a byte of `glsl`, or the nearest before it.
    pub fn origin(&self, at: usize) -> Span {
        let after = self.origins.partition_point(|origin| origin.0 <= at);
        self.origins.get(after.saturating_sub(1)).map(|origin| origin.1).unwrap_or_default()
    }

    pub fn rewrite(&mut self, tokens: &[Token], kind: Kind) {
        let code_from = |at: usize| tokens[at..].iter().filter(|token| !token.is_blank).map(|token| token.text);
        let (mut declaring, mut is_flat, mut depth, mut in_value) = (None, false, 0_usize, false);
        // Tokens are dropped up to and with this one.
        let mut dropped_until = None;
        for (at, token) in tokens.iter().enumerate() {
            let mut ahead = code_from(at + 1);
            let next = if token.is_blank { "" } else { ahead.next().unwrap_or_default() };
            let is_free = depth == 0 && token.is_code();
            let storage = Storage::meant_by(token.text, kind);
            let is_declared_name = is_free && !in_value && token.is_name() && [";", ",", "=", "["].contains(&next);
            let renamed;
            let text = match token.text {
                "\n" | "\r" => {
                    dropped_until = dropped_until.filter(|&end| end != "\n");
                    "\n"
                }
                _ if token.is_blank => " ",
                text if dropped_until.is_some() => {
                    dropped_until = dropped_until.filter(|&end| end != text);
                    continue;
                }
                "#" if ["version", "extension", "line", "pragma"].contains(&next) => {
                    dropped_until = Some("\n");
                    continue;
                }
                "layout" if is_free && next == "(" => {
                    dropped_until = Some(")");
                    continue;
                }
                "precision" | "invariant" if is_free && (next.ends_with('p') || ahead.next() == Some(";")) => {
                    dropped_until = Some(";");
                    continue;
                }
                // All that is left of a `layout` for the whole shader.
                "in" | "out" if is_free && next == ";" => {
                    dropped_until = Some(";");
                    continue;
                }
                "[" if next == "]" && declaring == Some(Storage::Incoming) => "[3",
                "invariant" | "centroid" | "smooth" | "noperspective" | "flat" if is_free && is_qualifier(next) => {
                    is_flat |= token.text == "flat";
                    continue;
                }
                _ if is_free && storage.is_some() => {
                    declaring = storage;
                    continue;
                }
                name if is_declared_name && declaring.is_some() && !is_type(name) => {
                    let storage = declaring.unwrap_or(Storage::Uniform);
                    if self.declared.get(name).is_some_and(|known| known.span.is_none()) {
                        // The engine's own declaration stands.
                        renamed = format!("simtest_again_{}", self.glsl.len());
                        &renamed
                    } else {
                        let declared = Declared { storage, is_flat, span: Some(token.span) };
                        self.declared.insert(modern(name, next).to_owned(), declared);
                        modern(name, next)
                    }
                }
                text => modern(text, next),
            };
            match token.text {
                _ if !token.is_code() => {}
                "(" | "[" => depth += 1,
                ")" | "]" => depth = depth.saturating_sub(1),
                "=" | "," if depth == 0 => in_value = token.text == "=",
                ";" => (declaring, is_flat, in_value) = (None, false, false),
                _ => {}
            }
            if !token.is_blank {
                self.origins.push((self.glsl.len(), token.span));
            }
            self.glsl.push_str(text);
        }
        self.glsl.push('\n');
    }
}

fn is_qualifier(word: &str) -> bool {
    ["in", "out", "varying", "centroid", "flat", "smooth", "noperspective"].contains(&word)
}

fn is_type(word: &str) -> bool {
    let stem = word.trim_end_matches(['2', '3', '4', 'x']);
    ["float", "int", "bool", "sampler2D"].contains(&word) || (stem != word && ["vec", "ivec", "mat"].contains(&stem))
}

/// `next` is the token that follows it.
fn modern<'a>(word: &'a str, next: &str) -> &'a str {
    match (word, next == "(") {
        ("sampler2D", _) => "int",
        ("texture2D", _) | ("texture", true) => "simtest_texture",
        ("texture2DProj", _) | ("textureProj", true) => "simtest_textureProj",
        ("texture2DLod" | "textureLod", _) => "simtest_textureLod",
        ("texture2DProjLod" | "textureProjLod", _) => "simtest_textureProjLod",
        ("texture2DGrad" | "texture2DGradARB" | "textureGrad", _) => "simtest_textureGrad",
        ("textureSize", true) => "simtest_textureSize",
        ("texelFetch", true) => "simtest_texelFetch",
        ("matrixCompMult", true) => "simtest_matrixCompMult",
        ("outerProduct", true) => "simtest_outerProduct",
        // OpenGL's Y grows up the frame.
        ("dFdy", true) => " -dFdy",
        // Free names in old GLSL, and keywords since.
        ("sample", _) => "simtest_sample",
        ("sampler", _) => "simtest_sampler",
        ("buffer", _) => "simtest_buffer",
        ("shared", _) => "simtest_shared",
        ("restrict", _) => "simtest_restrict",
        ("smooth", _) => "simtest_smooth",
        ("flat", _) => "simtest_flat",
        ("layout", _) => "simtest_layout",
        ("image2D", _) => "simtest_image2D",
        _ => word,
    }
}
