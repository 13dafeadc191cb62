//! Finds macros that would expand without practical end, before the preprocessor tries.

use std::collections::BTreeMap;

use super::text::Token;
use crate::diagnostic::{Result, Source};

const MOST_TOKENS: f64 = 100_000.0;
const MOST_NESTED: usize = 64;

/// How a macro grows: how many tokens it gives, and how often it repeats an argument.
#[derive(Clone, Copy)]
struct Growth {
    tokens: f64,
    repeats: f64,
}

#[derive(Default)]
struct Macros<'a> {
    /// Every definition of each name, from after that name, without white space.
    definitions: BTreeMap<&'a str, Vec<Vec<Token<'a>>>>,
    known: BTreeMap<&'a str, Growth>,
}

pub fn check_growth(source: &Source, tokens: &[Token]) -> Result<()> {
    let (mut macros, mut code) = (Macros::default(), Vec::new());
    for line in tokens.split(|token| token.text == "\n") {
        let words: Vec<Token> = line.iter().filter(|token| !token.is_blank).copied().collect();
        match &words[..] {
            [_, define, name, rest @ ..] if define.in_directive && define.text == "define" => {
                macros.definitions.entry(name.text).or_default().push(rest.to_vec());
            }
            _ => code.extend(words),
        }
    }
    let weights = macros.weights(&code, 0);
    match weights.iter().zip(&code).max_by(|a, b| a.0.total_cmp(b.0)) {
        Some((_, heaviest)) if weights.iter().sum::<f64>() > MOST_TOKENS => {
            Err(source.error(heaviest.span, format!("the shader expands to more than {MOST_TOKENS} tokens")))
        }
        _ => Ok(()),
    }
}

impl<'a> Macros<'a> {
    /// For each token, at most how many it becomes.
    fn weights(&mut self, tokens: &[Token<'a>], depth: usize) -> Vec<f64> {
        let (mut copies, mut outer, mut repeats) = (1.0, Vec::new(), 1.0);
        let weigh = |token: &Token<'a>| {
            match token.text {
                "(" => {
                    outer.push(copies);
                    copies *= repeats;
                }
                ")" => copies = outer.pop().unwrap_or(copies),
                _ => {}
            }
            let growth = self.growth(token.text, depth);
            repeats = growth.repeats;
            copies * growth.tokens
        };
        tokens.iter().map(weigh).collect()
    }

    fn growth(&mut self, name: &'a str, depth: usize) -> Growth {
        let mut growth = Growth { tokens: 1.0, repeats: 1.0 };
        if depth > MOST_NESTED {
            return Growth { tokens: f64::INFINITY, ..growth };
        }
        // Taken out, since a macro is not expanded within itself.
        for body in self.definitions.remove(name).unwrap_or_default() {
            let weights = self.weights(&body, depth + 1);
            growth.tokens = growth.tokens.max(weights.iter().sum());
            // One that ends in another's name takes that one's arguments.
            let last = body.last().and_then(|last| self.known.get(last.text));
            growth.repeats = growth.repeats.max(last.map_or(1.0, |last| last.repeats));
            let has_parameters = body.first().is_some_and(|first| first.text == "(");
            let parameters = body.iter().take_while(|token| has_parameters && token.text != ")");
            for parameter in parameters.filter(|token| token.is_name()).take(MOST_NESTED) {
                let uses = body.iter().zip(&weights).filter(|(token, _)| token.text == parameter.text).skip(1);
                growth.repeats = growth.repeats.max(uses.map(|(_, weight)| weight).sum());
            }
            self.known.insert(name, growth);
        }
        self.known.get(name).copied().unwrap_or(growth)
    }
}
