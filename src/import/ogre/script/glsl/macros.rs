//! Finds macros that would expand without practical end, before the preprocessor tries.

use std::collections::BTreeMap;

use super::text::Token;
use crate::diagnostic::{Result, Source};

const MOST_TOKENS: f64 = 100_000.0;
const MOST_NESTED: usize = 64;
/// How many times the guess at what a passed macro does may rise, before it is taken to have no end.
const MOST_GUESSES: usize = 8;

/// How a macro grows: how many tokens it gives, and how often it repeats an argument.
#[derive(Clone, Copy)]
struct Growth {
    tokens: f64,
    repeats: f64,
}

struct Macros<'a> {
    /// Every definition of each name, from after that name, without white space.
    definitions: BTreeMap<&'a str, Vec<Vec<Token<'a>>>>,
    known: BTreeMap<&'a str, Growth>,
    /// The most that a macro repeats its argument, of those that may be passed to another and called there.
    passed_repeats: f64,
}

pub fn check_growth(source: &Source, tokens: &[Token]) -> Result<()> {
    let (mut definitions, mut code) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for line in tokens.split(|token| token.text == "\n") {
        let words: Vec<Token> = line.iter().filter(|token| !token.is_blank).copied().collect();
        match &words[..] {
            [_, define, name, rest @ ..] if define.in_directive && define.text == "define" => {
                definitions.entry(name.text).or_default().push(rest.to_vec());
            }
            _ => code.extend(words),
        }
    }
    let uncalled = definitions.values().flatten().chain([&code]).flat_map(|tokens| tokens.windows(2));
    let passed = Vec::from_iter(uncalled.filter(|pair| pair[1].text != "(").map(|pair| pair[0]));
    let too_many =
        |token: &Token| Err(source.error(token.span, format!("the shader expands to more than {MOST_TOKENS} tokens")));
    let (mut passed_repeats, mut guesses) = (1.0, 0);
    loop {
        let mut macros = Macros { definitions: definitions.clone(), known: BTreeMap::new(), passed_repeats };
        let weights = macros.weights(&code, &[], 0);
        let heaviest = weights.iter().zip(&code).max_by(|a, b| a.0.total_cmp(b.0));
        if let Some((_, heaviest)) = heaviest.filter(|_| weights.iter().sum::<f64>() > MOST_TOKENS) {
            return too_many(heaviest);
        }
        let repeats = passed.iter().map(|token| (macros.growth(token.text, 0).repeats, token));
        match repeats.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|(most, _)| *most > passed_repeats) {
            None => return Ok(()),
            Some((_, token)) if guesses == MOST_GUESSES => return too_many(token),
            Some((most, _)) => (passed_repeats, guesses) = (most, guesses + 1),
        }
    }
}

impl<'a> Macros<'a> {
    /// For each token, at most how many it becomes. A definition starts with its `parameters`, and then a `)`.
    fn weights(&mut self, tokens: &[Token<'a>], parameters: &[Token], depth: usize) -> Vec<f64> {
        let (mut copies, mut outer, mut repeats) = (1.0, Vec::new(), 1.0);
        let weigh = |(index, token): (usize, &Token<'a>)| {
            match token.text {
                "(" => {
                    outer.push(copies);
                    copies *= repeats;
                }
                ")" => copies = outer.pop().unwrap_or(copies),
                _ => {}
            }
            let growth = self.growth(token.text, depth);
            let is_parameter =
                || parameters.iter().take(MOST_NESTED).any(|own| own.is_name() && own.text == token.text);
            let may_become_a_macro = index > parameters.len() && (token.text == ")" || is_parameter());
            repeats = if may_become_a_macro { self.passed_repeats } else { growth.repeats };
            copies * growth.tokens
        };
        tokens.iter().enumerate().map(weigh).collect()
    }

    fn growth(&mut self, name: &'a str, depth: usize) -> Growth {
        let mut growth = Growth { tokens: 1.0, repeats: 1.0 };
        if depth > MOST_NESTED {
            return Growth { tokens: f64::INFINITY, ..growth };
        }
        // Taken out, since a macro is not expanded within itself.
        for body in self.definitions.remove(name).unwrap_or_default() {
            let has_parameters = body.first().is_some_and(|first| first.text == "(");
            let parameters = &body[..body.iter().take_while(|token| has_parameters && token.text != ")").count()];
            let weights = self.weights(&body, parameters, depth + 1);
            growth.tokens = growth.tokens.max(weights.iter().sum());
            // One that ends in another's name takes that one's arguments.
            let last = body.last().and_then(|last| self.known.get(last.text));
            growth.repeats = growth.repeats.max(last.map_or(1.0, |last| last.repeats));
            for parameter in parameters.iter().filter(|token| token.is_name()).take(MOST_NESTED) {
                let uses = body.iter().zip(&weights).filter(|(token, _)| token.text == parameter.text).skip(1);
                growth.repeats = growth.repeats.max(uses.map(|(_, weight)| weight).sum());
            }
            self.known.insert(name, growth);
        }
        self.known.get(name).copied().unwrap_or(growth)
    }
}
