//! Finds a file's elements by their IDs, and reads its lists of numbers and names.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use percent_encoding::percent_decode_str;

use crate::diagnostic::{Diagnostic, Limit, Result};
use crate::import::text;
use crate::import::xml::Element;
use crate::math::{Affine, Mat4};

const ARRAYS: [&str; 6] = ["float_array", "array", "int_array", "Name_array", "IDREF_array", "SIDREF_array"];

/// Any number of sources may read one array.
const NUMBERS: Limit = Limit::new(200_000_000, "numbers in its sources");

pub struct Document<'a> {
    pub path: &'a Path,
    pub root: Element<'a>,
    /// Exporters give elements of different kinds the same ID.
    ids: BTreeMap<&'a str, Vec<Element<'a>>>,
    /// By the key of their source, which many inputs may share.
    tables: RefCell<BTreeMap<usize, Rc<Table>>>,
}

/// Rows of numbers.
pub struct Table {
    /// Whole rows.
    pub numbers: Vec<f32>,
    /// At least 1.
    pub width: usize,
}

impl Table {
    /// `columns` are in ascending order.
    fn without(self, columns: &[usize]) -> Self {
        if columns.last().is_none_or(|&last| last >= self.width) || columns.len() == self.width {
            return self;
        }
        let kept = self.numbers.iter().enumerate().filter(|(n, _)| columns.binary_search(&(n % self.width)).is_err());
        Self { numbers: kept.map(|(_, &number)| number).collect(), width: self.width - columns.len() }
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[f32]> {
        self.numbers.chunks_exact(self.width)
    }

    pub fn row(&self, index: usize) -> Option<&[f32]> {
        self.numbers.chunks_exact(self.width).nth(index)
    }
}

impl<'a> Document<'a> {
    pub fn new(path: &'a Path, root: Element<'a>) -> Result<Self> {
        if root.name() != "COLLADA" {
            return Err(root.error(format!("this is not COLLADA: it starts with `<{}>`", root.name())));
        }
        let mut ids: BTreeMap<&str, Vec<Element>> = BTreeMap::new();
        for (id, element) in root.descendants().filter_map(|element| Some((element.attribute("id")?, element))) {
            ids.entry(id).or_default().push(element);
        }
        let document = Self { path, root, ids, tables: RefCell::default() };
        // No number is shorter than a digit and a space, so few files need their words counted.
        document
            .count_numbers(|text| text.len().div_ceil(2))
            .or_else(|_| document.count_numbers(|text| text.split_ascii_whitespace().count()))?;
        Ok(document)
    }

    /// Holds them to their limit before any is read. In 1.3, an accessor may stand for its source.
    fn count_numbers(&self, count: fn(&str) -> usize) -> Result<()> {
        let (mut tally, mut counts) = (NUMBERS.tally(), BTreeMap::new());
        let is_source = |own: &&Element| own.name() == "source" || own.name() == "accessor";
        for &source in self.ids.values().flatten().filter(is_source) {
            let Ok((_, array)) = self.array(source) else { continue };
            let numbers = *counts.entry(array.key()).or_insert_with(|| count(array.text()));
            tally.add(numbers).map_err(|excess| source.error(excess.cause()))?;
        }
        Ok(())
    }

    /// The program that wrote it, in lower case.
    pub fn tool(&self) -> String {
        let tool = self.root.child("asset").and_then(|asset| asset.below("authoring_tool"));
        tool.map(|tool| tool.text().to_lowercase()).unwrap_or_default()
    }

    pub fn blender_version(&self) -> Option<[u32; 2]> {
        text::version_in(self.tool().split_once("blender ")?.1)
    }

    /// All of one kind, from the libraries of any version.
    pub fn library(&self, kind: &'static str) -> impl Iterator<Item = Element<'a>> + use<'a> {
        self.root
            .children()
            .filter(|child| child.name().starts_with("library"))
            .flat_map(move |library| library.all(kind))
    }

    /// The element of one of these kinds that has an ID, which may follow a `#`.
    pub fn find(&self, url: &str, kinds: &[&str]) -> Option<Element<'a>> {
        let id = url.trim().trim_start_matches('#');
        let namesakes = self.ids.get(id).or_else(|| self.ids.get(&*percent_decode_str(id).decode_utf8_lossy()))?;
        kinds.iter().find_map(|&kind| namesakes.iter().copied().find(|element| element.name() == kind))
    }

    /// What an attribute refers to.
    pub fn follow(&self, from: Element, attribute: &str, kinds: &[&str]) -> Result<Element<'a>> {
        let url = from.needed_attribute(attribute)?;
        self.find(url, kinds).ok_or_else(|| from.error(format!("there is no `<{}>` `{url}` in this file", kinds[0])))
    }

    /// In 1.3, an input may name an accessor itself.
    pub fn source(&self, input: Element) -> Result<Element<'a>> {
        self.follow(input, "source", &["source", "accessor"])
    }

    pub fn table(&self, input: Element) -> Result<Rc<Table>> {
        let source = self.source(input)?;
        if let Some(known) = self.tables.borrow().get(&source.key()) {
            return Ok(known.clone());
        }
        let (accessor, array) = self.array(source)?;
        let number = |name| {
            accessor.filter(|own| own.attribute(name).is_some()).map(|own| own.number::<usize>(name)).transpose()
        };
        let (width, offset) = (number("stride")?.unwrap_or(1).max(1), number("offset")?.unwrap_or(0));
        let mut numbers = numbers(array)?;
        numbers.drain(..offset.min(numbers.len()));
        numbers.truncate((numbers.len() / width).min(number("count")?.unwrap_or(usize::MAX)) * width);
        numbers.shrink_to_fit();
        let table = Rc::new(Table { numbers, width }.without(&unnamed_columns(accessor)));
        self.tables.borrow_mut().insert(source.key(), table.clone());
        Ok(table)
    }

    pub fn names(&self, input: Element) -> Result<Vec<&'a str>> {
        Ok(self.array(self.source(input)?)?.1.text().split_ascii_whitespace().collect())
    }

    /// A source's accessor, and the array that it reads.
    fn array(&self, source: Element<'a>) -> Result<(Option<Element<'a>>, Element<'a>)> {
        let accessor = source.descendants().find(|found| found.name() == "accessor");
        let own = source.children().find(|child| ARRAYS.contains(&child.name()));
        let array = own.or_else(|| self.find(accessor?.attribute("source")?, &ARRAYS));
        Ok((accessor, array.ok_or_else(|| source.error("this source has no array"))?))
    }
}

/// A parameter without a name is passed over. Where none has one, the exporter has only left the names out.
fn unnamed_columns(accessor: Option<Element>) -> Vec<usize> {
    let parameters = Vec::from_iter(accessor.iter().flat_map(|accessor| accessor.all("param")));
    let unnamed = Vec::from_iter((0..parameters.len()).filter(|&n| parameters[n].attribute("name").is_none()));
    if unnamed.len() == parameters.len() { Vec::new() } else { unnamed }
}

pub fn input<'a>(parent: Element<'a>, semantic: &str) -> Option<Element<'a>> {
    parent.all("input").find(|input| input.attribute("semantic") == Some(semantic))
}

pub fn needed_input<'a>(parent: Element<'a>, semantic: &str) -> Result<Element<'a>> {
    input(parent, semantic).ok_or_else(|| parent.error(format!("`<{}>` needs an input `{semantic}`", parent.name())))
}

/// Where an input's index is among those of one corner.
pub fn slot_of(input: Element) -> Result<usize> {
    let written = ["offset", "idx"].into_iter().find(|name| input.attribute(name).is_some());
    written.map_or(Ok(0), |name| input.number::<u16>(name).map(usize::from))
}

/// Its name, or else its ID.
pub fn name_of(element: Element<'_>) -> &str {
    let written = ["name", "id", "sid"].into_iter().filter_map(|key| element.attribute(key));
    written.into_iter().find(|name| !name.trim().is_empty()).unwrap_or(element.name())
}

/// A setting of any version: an element of that name, or in 1.3 a `param` that has it in capitals.
pub fn setting<'a>(within: Element<'a>, name: &str) -> Option<Element<'a>> {
    let is_param = |found: Element| {
        found.name() == "param" && found.attribute("name").is_some_and(|own| own.eq_ignore_ascii_case(name))
    };
    within.descendants().find(|&found| found.name() == name || is_param(found))
}

/// Some exporters write decimal commas, and Windows writes `1.#QNAN` for what is not a number.
pub fn number(word: &str) -> Option<f32> {
    word.parse().ok().or_else(|| word.replace(',', ".").parse().ok()).or(word.contains(".#").then_some(f32::NAN))
}

pub fn numbers(element: Element) -> Result<Vec<f32>> {
    let words = element.text().split_ascii_whitespace();
    words.map(|word| number(word).ok_or_else(|| not_a(element, word, "number"))).collect()
}

/// Its first numbers, if it has so many finite ones.
pub fn leading<const N: usize>(element: Element) -> Option<[f32; N]> {
    let numbers = numbers(element).ok()?;
    numbers.first_chunk().copied().filter(|first: &[f32; N]| first.iter().all(|number| number.is_finite()))
}

/// -1, by which exporters mean none, becomes the greatest.
pub fn indices(element: Element) -> Result<Vec<u32>> {
    let index = |word: &str| word.parse().ok().or((word == "-1").then_some(u32::MAX));
    element
        .text()
        .split_ascii_whitespace()
        .map(|word| index(word).ok_or_else(|| not_a(element, word, "whole number")))
        .collect()
}

fn not_a(element: Element, word: &str, kind: &str) -> Diagnostic {
    let word: String = word.chars().take(24).collect();
    element.error(format!("`<{}>` holds `{word}`, which is not a {kind}", element.name()))
}

/// From 16 numbers, row by row.
pub fn matrix(rows: &[f32]) -> Affine {
    Affine::from_mat4(Mat4::from_cols_slice(rows).transpose())
}

/// What is missing is 0.
pub fn padded<const N: usize>(row: &[f32]) -> [f32; N] {
    std::array::from_fn(|n| row.get(n).copied().unwrap_or(0.0))
}

/// The path that an `<image>` gives, out of its URL.
pub fn file_of(image: Element) -> Option<String> {
    let written =
        image.attribute("source").or_else(|| image.below("ref").or(image.child("init_from")).map(Element::text));
    written.filter(|url| !url.is_empty()).map(text::path_in)
}
