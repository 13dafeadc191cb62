//! Replaces `${variable}` and `${variable.part}` throughout a tree.

use std::sync::Arc;

use super::binding::Binding;
use crate::diagnostic::{Result, Sources, Span, advice_for};
use crate::scenario::yaml::{MAX_VALUES, Node, Value};

/// What is nothing but a variable becomes its value, be that a number, a list or a map. `$${` is a plain `${`.
pub fn fill(node: &mut Node, bindings: &[Arc<Binding>], sources: &Sources) -> Result<()> {
    Filler { bindings, sources, values_added: 0 }.fill(node)
}

fn mentions(node: &Node, variable: &str) -> bool {
    match &node.value {
        Value::Text(text) => ['}', '.'].iter().any(|end| text.contains(&format!("${{{variable}{end}"))),
        Value::List(items) => items.iter().any(|item| mentions(item, variable)),
        _ => node.entries().iter().any(|(_, value)| mentions(value, variable)),
    }
}

struct Filler<'a> {
    bindings: &'a [Arc<Binding>],
    sources: &'a Sources,
    /// A large value that is used many times multiplies, as an alias does.
    values_added: usize,
}

impl<'a> Filler<'a> {
    fn fill(&mut self, node: &mut Node) -> Result<()> {
        match &mut node.value {
            Value::List(items) => {
                items.retain_mut(|item| self.drop_play_without_clip(item));
                items.iter_mut().try_for_each(|item| self.fill(item))
            }
            Value::Map(entries) => {
                entries.retain(|(key, value)| !(key.is_text("animation") && self.lacks_its_clip(value)));
                entries.iter_mut().flat_map(|(key, value)| [key, value]).try_for_each(|node| self.fill(node))
            }
            Value::Text(text) if text.contains("${") => {
                *node = self.filled(text, node.span)?;
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Whether it uses the clip variable of a model that has no clips.
    fn lacks_its_clip(&self, node: &Node) -> bool {
        self.bindings.iter().any(|binding| binding.value.is_none() && mentions(node, &binding.variable))
    }

    /// Gives whether the item is still needed: one of a timeline may have other actions beside its `play`.
    fn drop_play_without_clip(&self, item: &mut Node) -> bool {
        if !item.get("play").is_some_and(|play| self.lacks_its_clip(play)) {
            return true;
        }
        item.take("play");
        item.entries().iter().any(|(key, _)| !key.is_text("at"))
    }

    fn filled(&mut self, text: &str, own_span: Span) -> Result<Node> {
        let (mut filled, mut rest, mut span) = (String::new(), text, own_span);
        while let Some((before, after)) = rest.split_once("${") {
            if let Some(before) = before.strip_suffix('$') {
                filled += before;
                filled += "${";
                rest = after;
                continue;
            }
            let (name, after) =
                after.split_once('}').ok_or_else(|| self.sources.error(span, "this `${` has no `}`"))?;
            let (binding, value) = self.find(name.trim(), own_span)?;
            self.values_added += value.map_or(0, Node::weight);
            if self.values_added > MAX_VALUES {
                return Err(self
                    .sources
                    .error(own_span, format!("variables add over {MAX_VALUES} values to this case")));
            }
            let is_first = rest.len() == text.len() && before.is_empty();
            if let Some(value) = value
                && is_first
            {
                // A path is relative to the file that its start was written in.
                let is_from_another_file = self.sources.path(value.span) != self.sources.path(own_span);
                if is_from_another_file || (!binding.is_found && after.is_empty()) {
                    span = value.span;
                }
            }
            filled += before;
            match value.map(|value| (&value.value, value.text(self.sources))) {
                Some((value, _)) if is_first && after.is_empty() => return Ok(Node { value: value.clone(), span }),
                Some((Value::Number(number), _)) if binding.is_found => filled += &(*number as f32).to_string(),
                Some((_, Some(text))) => filled += text,
                Some(_) => {
                    return Err(self
                        .sources
                        .error(own_span, format!("`{name}` is a list or a map, so it cannot go within text")));
                }
                None => {}
            }
            rest = after;
        }
        Ok(Node { value: Value::Text(filled + rest), span })
    }

    fn find(&self, name: &str, span: Span) -> Result<(&'a Binding, Option<&'a Node>)> {
        let (variable, part) = name.split_once('.').map_or((name, None), |(variable, part)| (variable, Some(part)));
        let binding = self.bindings.iter().find(|binding| binding.variable == variable).ok_or_else(|| {
            let error = self.sources.error(span, format!("`for_each` has no variable `{variable}`"));
            error.help(advice_for(variable, self.bindings.iter().map(|binding| &*binding.variable)))
        })?;
        let Some(part) = part.filter(|_| binding.value.is_some()) else { return Ok((binding, binding.value.as_ref())) };
        let (_, value) = binding.parts.iter().find(|(own, _)| own == part).ok_or_else(|| {
            let error =
                self.sources.error(span, format!("`{variable}` has no `{part}` when it is `{}`", binding.label));
            error.help(advice_for(part, binding.parts.iter().map(|(own, _)| &**own)))
        })?;
        Ok((binding, Some(value)))
    }
}
