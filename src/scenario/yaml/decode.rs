//! Lets serde's derived code read a tree, and words its errors for people who write YAML.

use serde::de::{self, DeserializeSeed, Error as _, IntoDeserializer, Visitor};

use super::at::WITH_SPAN;
use super::failure::{Failure, quoted};
use super::slips::DECIMAL_POINTS;
use super::tree::{Node, Value};
use crate::diagnostic::Sources;

type Decoded<T> = Result<T, Failure>;

#[derive(Clone, Copy)]
pub struct Decoder<'a> {
    node: &'a Node,
    source: &'a Sources,
    /// The nearest key above the node.
    key: Option<&'a Node>,
    is_item: bool,
}

impl<'a> Decoder<'a> {
    pub fn new(node: &'a Node, key: Option<&'a Node>, source: &'a Sources) -> Self {
        Self { node, source, key, is_item: false }
    }

    /// Decodes the node, and pins any error on it.
    pub fn decode<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Decoded<S::Value> {
        seed.deserialize(self).map_err(|failure| failure.placed(self.node.span, || self.subject()))
    }

    pub fn subject(self) -> String {
        let key = self.key.and_then(|node| Self { node, ..self }.text());
        let key = key.map_or_else(|| "the file".to_owned(), quoted);
        if self.is_item { format!("an item of {key}") } else { key }
    }

    fn text(self) -> Option<&'a str> {
        self.node.text(self.source)
    }

    fn mismatch(self, expected: &str) -> Failure {
        let found = match &self.node.value {
            Value::Null => "empty".to_owned(),
            Value::List(items) => format!("a list of {}", items.len()),
            Value::Map(_) => "a map".to_owned(),
            _ => quoted(self.text().unwrap_or_default()),
        };
        Failure::custom(format!("must be {expected}, not {found}"))
    }

    fn number(self) -> Decoded<f64> {
        match &self.node.value {
            Value::Number(number) if (*number as f32).is_finite() => Ok(*number),
            Value::Number(_) => Err(self.mismatch("a finite number")),
            Value::Text(text) if text.parse::<f64>().is_ok_and(f64::is_finite) => {
                Err(Failure::custom("must be a number, not text").help("take away the quotes"))
            }
            Value::Text(text) if text.replace(',', ".").parse::<f64>().is_ok_and(f64::is_finite) => {
                Err(self.mismatch("a number").help(DECIMAL_POINTS))
            }
            _ => Err(self.mismatch("a number")),
        }
    }

    /// For a list of any length or a map, in which nothing else would tell what was meant.
    pub fn refuse_decimal_comma(self) -> Decoded<()> {
        let Some(span) = self.node.decimal_comma(self.source) else { return Ok(()) };
        let failure =
            Failure::custom(format!("has {}, which may be one number or two", quoted(self.source.slice(span))));
        Err(failure.at(span).help(format!("{DECIMAL_POINTS}, and put a space after a comma between numbers")))
    }

    fn items(self, items: &'a [Node]) -> Items<'a> {
        Items { list: self, rest: items.iter() }
    }

    fn value_of(self, (key, node): &'a (Node, Node)) -> Self {
        Self { node, key: Some(key), is_item: false, ..self }
    }
}

impl<'de> de::Deserializer<'de> for Decoder<'_> {
    type Error = Failure;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        match &self.node.value {
            Value::Null => visitor.visit_unit(),
            Value::Bool(value) => visitor.visit_bool(*value),
            Value::Number(_) => self.deserialize_f64(visitor),
            Value::Text(text) => visitor.visit_str(text),
            Value::List(_) => self.deserialize_seq(visitor),
            Value::Map(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        let Value::Bool(value) = self.node.value else { return Err(self.mismatch("`true` or `false`")) };
        visitor.visit_bool(value)
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        self.deserialize_f64(visitor)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        visitor.visit_f64(self.number()?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        visitor.visit_str(self.text().ok_or_else(|| self.mismatch("text"))?)
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        self.deserialize_string(visitor)
    }

    /// A key is either absent or has a value; an empty one is a slip, not a default.
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Decoded<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        match &self.node.value {
            Value::List(items) => self.refuse_decimal_comma().and_then(|()| visitor.visit_seq(self.items(items))),
            Value::Null => visitor.visit_seq(self.items(&[])),
            _ => Err(self.mismatch("a list")),
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Decoded<V::Value> {
        let wrong = || self.mismatch(&format!("a list of {length} numbers"));
        match &self.node.value {
            Value::List(items) if items.len() == length => visitor.visit_seq(self.items(items)),
            Value::List(items) if items.len() > length && self.node.decimal_comma(self.source).is_some() => {
                Err(wrong().help(DECIMAL_POINTS))
            }
            _ => Err(wrong()),
        }
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, name: &str, length: usize, visitor: V) -> Decoded<V::Value> {
        if name != WITH_SPAN {
            return self.deserialize_tuple(length, visitor);
        }
        visitor.visit_seq(SpanThenValue { span: [self.node.span.start, self.node.span.end].into_iter(), value: self })
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        match &self.node.value {
            Value::Map(entries) => {
                self.refuse_decimal_comma().and_then(|()| visitor.visit_map(Entries { map: self, rest: entries }))
            }
            Value::Null => visitor.visit_map(Entries { map: self, rest: &[] }),
            _ => Err(self.mismatch("a map of `key: value`")),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Decoded<V::Value> {
        self.deserialize_map(visitor)
    }

    /// A word, or a map whose one key is the word.
    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, words: &[&str], visitor: V) -> Decoded<V::Value> {
        self.refuse_decimal_comma()?;
        match &self.node.value {
            Value::Map(entries) if entries.len() == 1 => {
                let word = Self { node: &entries[0].0, ..self };
                visitor.visit_enum(Choice { word, detail: Some(self.value_of(&entries[0])) })
            }
            _ if self.text().is_some() => visitor.visit_enum(Choice { word: self, detail: None }),
            _ => Err(self.mismatch(&format!("just one of {}", crate::diagnostic::quoted_list(words, words.len())))),
        }
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 u64 char str bytes byte_buf unit unit_struct ignored_any
    }
}

struct Items<'a> {
    list: Decoder<'a>,
    rest: std::slice::Iter<'a, Node>,
}

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Failure;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Decoded<Option<S::Value>> {
        self.rest.next().map(|node| Decoder { node, is_item: true, ..self.list }.decode(seed)).transpose()
    }
}

struct Entries<'a> {
    map: Decoder<'a>,
    rest: &'a [(Node, Node)],
}

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = Failure;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Decoded<Option<S::Value>> {
        let Some((key, _)) = self.rest.first() else { return Ok(None) };
        let decoded = seed.deserialize(Decoder { node: key, ..self.map });
        decoded.map(Some).map_err(|failure| failure.placed(key.span, || format!("a key in {}", self.map.subject())))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Decoded<S::Value> {
        let entry = self.rest.split_off_first().ok_or_else(|| Failure::custom("has no more values"))?;
        self.map.value_of(entry).decode(seed)
    }
}

struct SpanThenValue<'a> {
    span: std::array::IntoIter<usize, 2>,
    value: Decoder<'a>,
}

impl<'de> de::SeqAccess<'de> for SpanThenValue<'_> {
    type Error = Failure;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Decoded<Option<S::Value>> {
        match self.span.next() {
            Some(offset) => seed.deserialize(offset.into_deserializer()).map(Some),
            None => seed.deserialize(self.value).map(Some),
        }
    }
}

struct Choice<'a> {
    word: Decoder<'a>,
    detail: Option<Decoder<'a>>,
}

impl<'a> Choice<'a> {
    fn detail(self) -> Decoded<Decoder<'a>> {
        let word = self.word.text().unwrap_or_default();
        self.detail.ok_or_else(|| Failure::custom(format!("needs more than the word `{word}`: write `{{{word}: …}}`")))
    }
}

impl<'de> de::EnumAccess<'de> for Choice<'_> {
    type Error = Failure;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Decoded<(S::Value, Self)> {
        Ok((self.word.decode(seed)?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Choice<'_> {
    type Error = Failure;

    fn unit_variant(self) -> Decoded<()> {
        let word = self.word.text().unwrap_or_default();
        self.detail.map_or(Ok(()), |_| Err(Failure::custom(format!("must be just the word `{word}`"))))
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Decoded<S::Value> {
        self.detail()?.decode(seed)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Decoded<V::Value> {
        de::Deserializer::deserialize_tuple(self.detail()?, length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, _: &[&str], visitor: V) -> Decoded<V::Value> {
        de::Deserializer::deserialize_map(self.detail()?, visitor)
    }
}
