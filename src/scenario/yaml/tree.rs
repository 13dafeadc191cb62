//! A YAML document as a tree with spans, its aliases and merge keys resolved.

use std::fmt;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess};
use serde_saphyr::{Location, NonFiniteFloatPolicy, Spanned};

use super::syntax::explain;
use super::text::MAX_BYTES;
use crate::diagnostic::{Result, Source, Span};

/// Counted with aliases expanded. An entity takes about 20, so this is some 50,000 entities.
pub const MAX_VALUES: usize = 1_000_000;
/// The parser keeps some 300 bytes for each value under an anchor. Aliases of aliases pass this long before the other.
pub(super) const MAX_ANCHORED_VALUES: usize = 200_000;
/// A scenario needs about 8. Every walk of a tree recurses this deep.
pub(super) const MAX_DEPTH: usize = 64;

#[derive(Clone, Debug)]
pub struct Node {
    pub value: Value,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Value {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

pub fn parse(source: &Source) -> Result<Node> {
    let options = serde_saphyr::options! {
        // `no`, `on` and `y` are words.
        strict_booleans: true,
        // The decoder refuses these, and can say which key they belong to.
        non_finite_float_policy: NonFiniteFloatPolicy::PassThrough,
        with_snippet: false,
        budget: serde_saphyr::budget! {
            max_nodes: MAX_VALUES,
            max_events: 2 * MAX_VALUES,
            max_merge_keys: MAX_VALUES,
            max_aliases: MAX_VALUES,
            max_anchors: MAX_VALUES,
            max_recorded_anchor_events: MAX_ANCHORED_VALUES,
            max_depth: MAX_DEPTH,
            max_total_scalar_bytes: MAX_BYTES,
            max_recorded_anchor_bytes: MAX_BYTES,
            // A hundred crates may well share one material.
            enforce_alias_anchor_ratio: false,
        },
    };
    let mut root: Node = serde_saphyr::from_str_with_options(&source.text, options).map_err(|e| explain(&e, source))?;
    root.fit_spans(&source.text);
    Ok(root)
}

impl Node {
    /// What it counts for against [`MAX_VALUES`], wherever it is copied. Long text counts as several.
    pub fn weight(&self) -> usize {
        1 + match &self.value {
            Value::Text(text) => text.len() / (MAX_BYTES / MAX_VALUES),
            Value::List(items) => items.iter().map(Self::weight).sum(),
            _ => self.entries().iter().map(|(key, value)| key.weight() + value.weight()).sum(),
        }
    }

    /// The parser marks only where a list or map starts. Stretch one in brackets to its end, and let
    /// its key stand for one that is spread over the lines below, or for a value that was left out.
    fn fit_spans(&mut self, text: &str) {
        let last = match &mut self.value {
            Value::List(items) => {
                items.iter_mut().for_each(|item| item.fit_spans(text));
                items.last().map(|item| item.span.end)
            }
            Value::Map(entries) => {
                for (key, value) in entries.iter_mut() {
                    value.fit_spans(text);
                    if matches!(value.value, Value::Null | Value::List(_) | Value::Map(_)) && !value.is_bracketed(text)
                    {
                        value.span = key.span;
                    }
                }
                entries.last().map(|(_, value)| value.span.end)
            }
            _ => return,
        };
        if self.is_bracketed(text) {
            let inside = last.unwrap_or(0).max(self.span.start);
            let closer = text.get(inside..).and_then(|rest| rest.find([']', '}']));
            self.span.end = closer.map_or(inside, |offset| inside + offset + 1);
        }
    }

    fn is_bracketed(&self, text: &str) -> bool {
        text.get(self.span.start..).is_some_and(|rest| rest.starts_with(['[', '{']))
    }
}

fn span_of(location: Location) -> Span {
    let start = location.span().byte_offset().unwrap_or(0) as usize;
    Span { start, end: start + location.span().byte_len().unwrap_or(0) as usize }
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let Spanned { value, defined, .. } = Spanned::deserialize(deserializer)?;
        Ok(Self { value, span: span_of(defined) })
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

type Visited<E> = std::result::Result<Value, E>;

impl<'de> de::Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a YAML value")
    }

    fn visit_unit<E>(self) -> Visited<E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Visited<E> {
        Ok(Value::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Visited<E> {
        Ok(Value::Number(value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Visited<E> {
        Ok(Value::Number(value as f64))
    }

    fn visit_i128<E>(self, value: i128) -> Visited<E> {
        Ok(Value::Number(value as f64))
    }

    fn visit_u128<E>(self, value: u128) -> Visited<E> {
        Ok(Value::Number(value as f64))
    }

    fn visit_f64<E>(self, value: f64) -> Visited<E> {
        Ok(Value::Number(value))
    }

    fn visit_str<E>(self, value: &str) -> Visited<E> {
        Ok(Value::Text(value.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Visited<A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<std::result::Result<_, _>>().map(Value::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Visited<A::Error> {
        std::iter::from_fn(|| entries.next_entry().transpose()).collect::<std::result::Result<_, _>>().map(Value::Map)
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use serde_yaml::Value as Theirs;

    use super::*;

    fn assert_same(ours: &Node, theirs: &Theirs) {
        match (&ours.value, theirs) {
            (Value::Null, Theirs::Null) => {}
            (Value::Bool(a), Theirs::Bool(b)) => assert_eq!(a, b),
            (Value::Number(a), Theirs::Number(b)) => assert_eq!(Some(*a), b.as_f64()),
            (Value::Text(a), Theirs::String(b)) => assert_eq!(a, b),
            (Value::List(a), Theirs::Sequence(b)) => {
                assert_eq!(a.len(), b.len());
                a.iter().zip(b).for_each(|(a, b)| assert_same(a, b));
            }
            (Value::Map(a), Theirs::Mapping(b)) => {
                assert_eq!(a.len(), b.len());
                for (key, value) in a {
                    let Value::Text(key) = &key.value else { panic!("{key:?} is not text") };
                    assert_same(value, &theirs[key]);
                }
            }
            (ours, theirs) => panic!("{ours:?} against {theirs:?}"),
        }
    }

    #[test]
    fn serde_yaml_reads_every_bundled_scenario_to_the_same_values() {
        let files = walkdir::WalkDir::new("scenarios").into_iter().map(|entry| entry.unwrap().into_path());
        let files: Vec<_> = files.filter(|path| path.extension() == Some("yaml".as_ref())).collect();
        assert!(files.contains(&Path::new("scenarios/doors.yaml").to_owned()));
        for path in files {
            let (source, _) = crate::scenario::yaml::read(&path).unwrap();
            let mut theirs: Theirs = serde_yaml::from_str(&source.text).unwrap();
            // It resolves one level of merges at a time.
            (0..8).for_each(|_| theirs.apply_merge().unwrap());
            assert_same(&parse(&source).unwrap(), &theirs);
        }
    }
}
