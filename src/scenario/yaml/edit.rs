//! Takes keys out of a tree, and lays one tree over another.

use super::tree::{Node, Value};
use crate::diagnostic::Sources;

/// Keys whose map makes one choice among several, so that another choice replaces it whole.
const CHOICES: [&str; 2] = ["shape", "collision"];

impl Node {
    /// A name such as `007` or `true` is taken as it was written.
    pub fn text<'a>(&'a self, sources: &'a Sources) -> Option<&'a str> {
        match &self.value {
            Value::Text(text) => Some(text),
            Value::Bool(_) | Value::Number(_) => Some(sources.slice(self.span)),
            Value::Null | Value::List(_) | Value::Map(_) => None,
        }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    pub fn is_text(&self, text: &str) -> bool {
        self.as_text() == Some(text)
    }

    /// Those of a map.
    pub fn entries(&self) -> &[(Node, Node)] {
        if let Value::Map(entries) = &self.value { entries } else { &[] }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries().iter().find(|(own, _)| own.is_text(key)).map(|(_, value)| value)
    }

    /// Removes a key of a map, and gives it with its value.
    pub fn take(&mut self, key: &str) -> Option<(Node, Node)> {
        let Value::Map(entries) = &mut self.value else { return None };
        entries.iter().position(|(own, _)| own.is_text(key)).map(|index| entries.remove(index))
    }

    pub fn shift_spans(&mut self, by: usize) {
        self.span.start += by;
        self.span.end += by;
        match &mut self.value {
            Value::List(items) => items.iter_mut().for_each(|item| item.shift_spans(by)),
            Value::Map(entries) => {
                entries.iter_mut().flat_map(|(key, value)| [key, value]).for_each(|node| node.shift_spans(by))
            }
            _ => {}
        }
    }

    /// Maps are merged key by key, and anything else is replaced. An empty value takes its key away.
    pub fn overlaid(self, over: Self, sources: &Sources) -> Self {
        let (under, entries) = match (self.value, over.value) {
            (Value::Map(under), Value::Map(entries)) => (under, entries),
            (_, value) => return Self { value, span: over.span },
        };
        let name = |key: &Node| key.text(sources).map(str::to_owned);
        let mut kept: std::collections::BTreeMap<_, _> =
            under.into_iter().map(|entry| (name(&entry.0), entry)).collect();
        let mut merged = Vec::new();
        for (key, value) in entries {
            let chooses_anew = |old: &Node| {
                let choice = |node: &Node| node.entries().first().map(|(word, _)| name(word));
                CHOICES.iter().any(|choice| key.is_text(choice)) && choice(old) != choice(&value)
            };
            match kept.remove(&name(&key)) {
                Some(_) if matches!(value.value, Value::Null) => {}
                Some((_, old)) if !chooses_anew(&old) => merged.push((key, old.overlaid(value, sources))),
                _ => merged.push((key, value)),
            }
        }
        Self { value: Value::Map(kept.into_values().chain(merged).collect()), span: over.span }
    }
}
