//! A file in any of the four encodings, as one tree of objects.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use encoding_rs::WINDOWS_1252;

use super::token::{Fault, Token};
use super::{binary, mszip, text};
use crate::diagnostic::{Diagnostic, Limit, Result, Source, Span};
use crate::import::limits::DEPTH;
use crate::import::text::{USE_A_POINT, decode};
use crate::math::Vec3;

const HEADER_BYTES: usize = 16;
/// One takes two bytes of a file, and far fewer of a compressed one.
const OBJECTS: Limit = Limit::new(1_000_000, "objects");

#[derive(Default)]
pub struct Object {
    pub kind: String,
    pub name: String,
    /// Its offset, which no other has.
    pub at: usize,
    pub strings: Vec<String>,
    numbers: Vec<f64>,
    guid: String,
    /// The offset of its first word that is neither a number nor the start of an object.
    stray: Option<usize>,
    children: Vec<usize>,
}

impl Object {
    pub fn is(&self, kind: &str) -> bool {
        self.kind.eq_ignore_ascii_case(kind)
    }

    pub fn number_count(&self) -> usize {
        self.numbers.len()
    }

    pub fn is_reference(&self) -> bool {
        self.kind.is_empty()
    }
}

pub struct Document {
    pub path: PathBuf,
    /// `None` if it is binary.
    source: Option<Source>,
    /// In file order, after one that holds those of the top level.
    objects: Vec<Object>,
    by_name: Firsts,
    /// Or by GUID.
    by_lower_case_name: Firsts,
}

/// The first object of each name and kind, the kind in lower case.
#[derive(Default)]
struct Firsts(BTreeMap<(String, String), usize>);

impl Firsts {
    fn add(&mut self, name: String, kind: &str, index: usize) {
        if !name.is_empty() {
            self.0.entry((name, kind.to_ascii_lowercase())).or_insert(index);
        }
    }

    fn find(&self, name: &str, kinds: &[&str]) -> Option<usize> {
        kinds.iter().filter_map(|kind| self.0.get(&(name.to_owned(), kind.to_ascii_lowercase())).copied()).min()
    }
}

impl Document {
    pub fn open(path: &Path, bytes: &[u8]) -> Result<Self> {
        let fault = |cause: &str| Diagnostic::in_file(path, cause);
        let mut document = Self {
            path: path.to_owned(),
            source: None,
            objects: Vec::new(),
            by_name: Firsts::default(),
            by_lower_case_name: Firsts::default(),
        };
        let field = |at: usize| bytes.get(at..at + 4).filter(|_| bytes.starts_with(b"xof ")).unwrap_or_default();
        let encoding = field(8).to_ascii_lowercase();
        let unpacked = match &encoding[..] {
            b"tzip" | b"bzip" => {
                Some(mszip::unpack(bytes, HEADER_BYTES).map_err(|(at, cause)| document.at(at, cause))?)
            }
            _ => None,
        };
        let bytes = unpacked.as_deref().unwrap_or(bytes);
        let mut tree = Tree { objects: vec![Object::default()], open: vec![0] };
        let read = if matches!(&encoding[..], b"bin " | b"bzip") {
            if !matches!(field(12), b"0032" | b"0064") {
                return Err(fault("its header gives its floats neither 32 nor 64 bits"));
            }
            binary::read(bytes, HEADER_BYTES, field(12) == b"0064", &mut |at, token| tree.add(at, token))
        } else {
            let text = &document.source.insert(decode(path, bytes, WINDOWS_1252)?).text;
            let start = text.len() - text.trim_start().len();
            match text.get(start..start + HEADER_BYTES).filter(|header| header.is_ascii() && header.starts_with("xof "))
            {
                Some(header) if ["txt ", "tzip"].contains(&&*header[8..12].to_ascii_lowercase()) => {}
                Some(_) => return Err(fault("its header names none of the encodings `txt`, `bin`, `tzip` and `bzip`")),
                None => return Err(fault("it is not a DirectX model, which starts as `xof 0303txt 0032` does")),
            }
            text::read(text, start + HEADER_BYTES, &mut |at, token| tree.add(at, token))
        };
        read.map_err(|(at, cause)| document.at(at, cause))?;
        if let [_, .., last] = tree.open[..] {
            return Err(document.error(&tree.objects[last], "the file ends before the `}` that closes this object"));
        }
        for (index, object) in tree.objects.iter().enumerate().filter(|(_, object)| !object.is_reference()) {
            document.by_name.add(object.name.clone(), &object.kind, index);
            for key in [&object.name, &object.guid] {
                document.by_lower_case_name.add(key.to_lowercase(), &object.kind, index);
            }
        }
        Ok(Self { objects: tree.objects, ..document })
    }

    pub fn top(&self) -> &Object {
        &self.objects[0]
    }

    /// As they are written, references included.
    pub fn children<'a>(&'a self, parent: &'a Object) -> impl DoubleEndedIterator<Item = &'a Object> {
        parent.children.iter().map(|&child| &self.objects[child])
    }

    /// Those of one kind, written in place or referred to.
    pub fn all<'a>(&'a self, parent: &'a Object, kind: &'a str) -> impl Iterator<Item = &'a Object> {
        self.children(parent).filter_map(move |child| self.resolve(child, &[kind]))
    }

    /// The object, or the one that it refers to, if that is of one of these kinds.
    /// Of namesakes it is the first in the same letter case, or else the first.
    pub fn resolve<'a>(&'a self, object: &'a Object, kinds: &[&str]) -> Option<&'a Object> {
        if !object.is_reference() {
            return kinds.iter().any(|kind| object.is(kind)).then_some(object);
        }
        let alike = |key: &str| self.by_lower_case_name.find(&key.to_lowercase(), kinds);
        let found =
            self.by_name.find(&object.name, kinds).or_else(|| alike(&object.name)).or_else(|| alike(&object.guid));
        found.map(|index| &self.objects[index])
    }

    /// At every depth, in file order.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.objects[1..].iter()
    }

    pub fn fields<'a>(&'a self, object: &'a Object) -> Result<Fields<'a>> {
        match object.stray {
            Some(at) => Err(self.at(at, format!("`{}` needs a number here", object.kind))),
            None => Ok(Fields { document: self, object, rest: &object.numbers }),
        }
    }

    pub fn error(&self, object: &Object, message: impl Into<String>) -> Diagnostic {
        self.at(object.at, message.into())
    }

    /// Points an error that already names the file at an object, if the file has lines.
    pub fn locate(&self, object: &Object, error: Diagnostic) -> Diagnostic {
        match self.error(object, "").details().place.clone() {
            Some(place) => error.at(place),
            None => error,
        }
    }

    fn at(&self, start: usize, message: String) -> Diagnostic {
        let Some(source) = &self.source else {
            return Diagnostic::in_file(&self.path, format!("at byte {start}, {message}"));
        };
        let word = source.text.get(start..).and_then(|rest| rest.split(text::ends_word).next()).unwrap_or_default();
        source.error(Span { start, end: start + word.len() }, message)
    }
}

struct Tree {
    objects: Vec<Object>,
    open: Vec<usize>,
}

impl Tree {
    fn add(&mut self, at: usize, token: Token) -> std::result::Result<(), Fault> {
        let (next, depth) = (self.objects.len(), self.open.len());
        let current = &mut self.objects[self.open[depth - 1]];
        match token {
            Token::Begin { kind, name } => {
                DEPTH.check(depth).and(OBJECTS.check(next)).map_err(|excess| (at, excess.cause()))?;
                current.children.push(next);
                self.objects.push(Object { kind, name, at, ..Object::default() });
                self.open.push(next);
            }
            // Some exporters close one more than they open.
            Token::End => self.open.truncate((depth - 1).max(1)),
            Token::Number(_) | Token::Text(_) | Token::Stray if depth == 1 => {
                return Err((at, "this lies outside every object".to_owned()));
            }
            Token::Number(number) => current.numbers.push(number),
            Token::Text(text) => current.strings.push(text),
            Token::Guid(guid) => current.guid = guid,
            Token::Stray => current.stray = current.stray.or(Some(at)),
        }
        Ok(())
    }
}

/// An object's numbers, taken from the front. `what` names them in an error.
pub struct Fields<'a> {
    document: &'a Document,
    object: &'a Object,
    rest: &'a [f64],
}

impl Fields<'_> {
    pub fn is_spent(&self) -> bool {
        self.rest.is_empty()
    }

    /// Fails if any are left, as they are where commas have cut numbers in two.
    pub fn finish(&self) -> Result<()> {
        if self.is_spent() {
            return Ok(());
        }
        Err(self.error("has more numbers than it needs").help(format!("check its counts, and {USE_A_POINT}")))
    }

    pub fn error(&self, cause: &str) -> Diagnostic {
        self.document.error(self.object, format!("this `{}` {cause}", self.object.kind))
    }

    pub fn floats<const N: usize>(&mut self, what: &str) -> Result<[f32; N]> {
        self.take(what).map(|numbers| numbers.map(|number| number as f32))
    }

    /// A point or direction, made right-handed.
    pub fn vector(&mut self, what: &str) -> Result<Vec3> {
        self.floats(what).map(|[x, y, z]| Vec3::new(x, y, 0.0 - z))
    }

    pub fn whole(&mut self, what: &str) -> Result<u32> {
        let [number] = self.take(what)?;
        let whole = Some(number as u32).filter(|&whole| f64::from(whole) == number);
        whole.ok_or_else(|| self.error(&format!("has {number} among its {what}, where a count or an index belongs")))
    }

    /// 32 bits, which some exporters write with a sign.
    pub fn bits(&mut self, what: &str) -> Result<u32> {
        self.take(what).map(|[number]| number as i64 as u32)
    }

    /// A count, and that many items.
    pub fn list<T>(&mut self, what: &str, mut item: impl FnMut(&mut Self, &str) -> Result<T>) -> Result<Vec<T>> {
        (0..self.whole(what)?).map(|_| item(self, what)).collect()
    }

    fn take<const N: usize>(&mut self, what: &str) -> Result<[f64; N]> {
        let (taken, rest) =
            self.rest.split_first_chunk().ok_or_else(|| self.error(&format!("ends within its {what}")))?;
        self.rest = rest;
        Ok(*taken)
    }
}
