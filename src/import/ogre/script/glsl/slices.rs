//! Today's OpenClonk shaders: blocks `slice(POSITION) { … }` that are sorted among the engine's own into one `main`.

use super::text::{Kind, Text, Token};
use crate::diagnostic::{Result, Source, advice_for};

const FRAGMENT_POSITIONS: &[(&str, i32)] = &[
    ("init", 0),
    ("coordinate", 20),
    ("texture", 40),
    ("material", 60),
    ("normal", 80),
    ("light", 100),
    ("color", 120),
    ("finish", 140),
];
const VERTEX_POSITIONS: &[(&str, i32)] =
    &[("init", 0), ("texcoord", 50), ("normal", 60), ("color", 70), ("position", 80), ("finish", 140)];

/// What the engine does in a fragment shader, but for the light, which comes after all slices.
const ENGINE_SLICES: &[(i32, &str)] = &[
    (40, "fragColor = materialDiffuse;"),
    (
        80,
        "#if defined(OC_WITH_NORMALMAP) || defined(HAVE_NORMALMAP)
        vec3 normal = normalize(normalMatrix * (2.0 * simtest_texture(normalTex, texcoord).xyz - 1.0));
        #else
        vec3 normal = normalize(vtxNormal);
        #endif",
    ),
    (100, "simtest_normal = normal;"),
    (
        120,
        "fragColor.rgb = simtest_mod2 ? clamp(2.0 * (fragColor.rgb + clrMod.rgb) - 1.0, 0.0, 1.0) : fragColor.rgb * clrMod.rgb;
        fragColor.a *= clrMod.a;",
    ),
];

pub struct Slices<'a> {
    /// All that is in no slice.
    outside: Vec<Token<'a>>,
    bodies: Vec<(i32, &'a [Token<'a>])>,
}

/// Whether a shader is written in slices.
pub fn has_any(tokens: &[Token]) -> bool {
    (0..tokens.len()).any(|at| header(&tokens[at..]).is_some())
}

/// The words between `slice` and `{` without their brackets, and how many tokens lie before the body.
fn header<'a>(tokens: &[Token<'a>]) -> Option<(Vec<Token<'a>>, usize)> {
    tokens.first().filter(|first| first.text == "slice" && first.is_code())?;
    let code = tokens.iter().enumerate().skip(1).filter(|(_, token)| !token.is_blank);
    let opening = code.take(6).find(|(_, token)| token.text == "{")?.0;
    let is_word = |token: &&Token| !token.is_blank && !["(", ")"].contains(&token.text);
    let words: Vec<Token> = tokens[1..opening].iter().filter(is_word).copied().collect();
    match &words[..] {
        [name] if name.is_name() => Some((words, opening + 1)),
        [name, sign, _] if name.is_name() && ["+", "-"].contains(&sign.text) => Some((words, opening + 1)),
        _ => None,
    }
}

impl<'a> Slices<'a> {
    pub fn new(source: &Source, mut tokens: &'a [Token<'a>], kind: Kind) -> Result<Self> {
        let positions = if kind == Kind::Vertex { VERTEX_POSITIONS } else { FRAGMENT_POSITIONS };
        let mut slices = Self { outside: Vec::new(), bodies: Vec::new() };
        while let [first, rest @ ..] = tokens {
            let Some((words, start)) = header(tokens) else {
                slices.outside.push(*first);
                tokens = rest;
                continue;
            };
            let name = words[0];
            let Some((_, base)) = positions.iter().find(|known| known.0 == name.text) else {
                let error = source.error(name.span, format!("a slice has no position `{}`", name.text));
                return Err(error.help(advice_for(name.text, positions.iter().map(|known| known.0))));
            };
            let offset = match &words[..] {
                [_, sign, number] => format!("{}{}", sign.text, number.text)
                    .parse::<i16>()
                    .map_err(|_| source.error(number.span, "this must be a small whole number"))?,
                _ => 0,
            };
            let mut depth = 1;
            let length = tokens[start..].iter().position(|token| {
                depth +=
                    i32::from(token.is_code() && token.text == "{") - i32::from(token.is_code() && token.text == "}");
                depth == 0
            });
            let end = start + length.ok_or_else(|| source.error(first.span, "this slice is never closed"))?;
            slices.bodies.push((base + i32::from(offset), &tokens[start..end]));
            tokens = &tokens[end + 1..];
        }
        slices.bodies.sort_by_key(|body| body.0);
        Ok(slices)
    }

    /// At one position, the engine's slice comes first.
    pub fn write(&self, text: &mut Text, kind: Kind) {
        text.rewrite(&self.outside, kind);
        text.glsl += "void main() {\n";
        let mut engine = ENGINE_SLICES.iter().filter(|_| kind == Kind::Fragment).peekable();
        for &(position, body) in self.bodies.iter().chain([&(i32::MAX, &[][..])]) {
            while let Some((_, code)) = engine.next_if(|slice| slice.0 <= position) {
                text.glsl += &format!("{code}\n");
            }
            text.rewrite(body, kind);
        }
        text.glsl += "}\n";
    }
}
