//! XML for every format that uses it: elements that know their line, and read their own numbers.

use std::str::FromStr;

use crate::diagnostic::{Diagnostic, Result, Source, Span};

pub struct Xml<'a> {
    source: &'a Source,
    document: roxmltree::Document<'a>,
}

#[derive(Clone, Copy)]
pub struct Element<'a> {
    source: &'a Source,
    node: roxmltree::Node<'a, 'a>,
}

impl<'a> Xml<'a> {
    pub fn parse(source: &'a Source) -> Result<Self> {
        let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
        let document = roxmltree::Document::parse_with_options(&source.text, options).map_err(|error| {
            let (at, cause) = (error.pos(), error.to_string());
            let cause = cause.replace(&format!(" at {at}"), "");
            source.error(source.span_at(at.row as usize, at.col as usize), format!("this is not valid XML: {cause}"))
        })?;
        Ok(Self { source, document })
    }

    pub fn root(&self) -> Element<'_> {
        Element { source: self.source, node: self.document.root_element() }
    }
}

impl<'a> Element<'a> {
    pub fn name(self) -> &'a str {
        self.node.tag_name().name()
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.node.children().filter(roxmltree::Node::is_element).map(move |node| Self { node, ..self })
    }

    /// The children of one name.
    pub fn all(self, name: &str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.name() == name)
    }

    pub fn child(self, name: &str) -> Option<Self> {
        self.all(name).next()
    }

    pub fn needed_child(self, name: &str) -> Result<Self> {
        self.child(name).ok_or_else(|| self.error(format!("`<{}>` needs a `<{name}>`", self.name())))
    }

    pub fn attribute(self, name: &str) -> Option<&'a str> {
        self.node.attribute(name)
    }

    pub fn needed_attribute(self, name: &str) -> Result<&'a str> {
        self.attribute(name).ok_or_else(|| self.error(format!("`<{}>` needs the attribute `{name}`", self.name())))
    }

    /// An attribute that must be there, and be a finite number of this type.
    pub fn number<T: FromStr>(self, name: &str) -> Result<T> {
        let text = self.needed_attribute(name)?.trim();
        text.parse().ok().filter(|_| text.parse().is_ok_and(f32::is_finite)).ok_or_else(|| {
            let range = self.node.attribute_node(name).map(|found| found.range_value()).unwrap_or_default();
            let kind = if text.parse().is_ok_and(f32::is_finite) { "a whole number in range" } else { "a number" };
            self.source
                .error(Span { start: range.start, end: range.end }, format!("`{name}` must be {kind}, not `{text}`"))
        })
    }

    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        self.locate(Diagnostic::input(message))
    }

    /// Makes a diagnostic point at its tag.
    pub fn locate(self, diagnostic: Diagnostic) -> Diagnostic {
        let start = self.node.range().start;
        diagnostic.at(self.source.place(Span { start, end: start + 1 + self.name().len() }))
    }
}
