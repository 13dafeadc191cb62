//! An OBJ file's statements, laid out as the parser needs them, each with its place in the file.

use std::collections::BTreeMap;
use std::fmt::Write as _;

use tobj::LoadError;

use crate::diagnostic::{Diagnostic, Result, Source, Span};
use crate::import::text;

/// What the parser calls the faces that come before any `o` or `g`.
pub const UNNAMED: &str = "unnamed_object";

/// Stands for the colour of a vertex that has none, in a file where others have one.
const NO_COLOR: &str = " nan nan nan";

/// A line of an OBJ or MTL file without its comment, and joined with those that it runs on to.
pub struct Statement {
    pub keyword: String,
    pub rest: String,
    pub span: Span,
}

pub fn statements_in(source: &Source) -> impl Iterator<Item = Statement> {
    let (mut lines, mut at) = (source.text.split_inclusive('\n'), 0);
    std::iter::from_fn(move || {
        let (mut joined, mut span) = (String::new(), None);
        for line in lines.by_ref() {
            // A `#` within a word is a part of a name.
            let is_comment = |&(at, _): &(usize, &str)| at == 0 || line[..at].ends_with([' ', '\t']);
            let code = line[..line.match_indices('#').find(is_comment).map_or(line.len(), |(at, _)| at)].trim_end();
            span = span.or((!code.is_empty()).then_some(Span { start: at, end: at + code.len() }));
            at += line.len();
            joined += code.strip_suffix('\\').unwrap_or(code);
            if span.is_some() && !code.ends_with('\\') {
                break;
            }
            joined.push(' ');
        }
        let (keyword, rest) = joined.trim().split_once([' ', '\t']).unwrap_or((joined.trim(), ""));
        Some(Statement { keyword: keyword.to_owned(), rest: rest.trim().to_owned(), span: span? })
    })
}

#[derive(Default)]
pub struct Statements {
    /// Those of `mtllib`.
    pub libraries: Vec<Statement>,
    /// The first `usemtl` of each name. A mesh has its number.
    pub materials: Vec<Statement>,
    pub first_undrawn: Option<Span>,
    pub has_unnamed_object: bool,
    /// One line for each of `spans`, after a first that asks for the materials.
    text: String,
    spans: Vec<Span>,
}

impl Statements {
    pub fn of(source: &Source) -> Result<Self> {
        let mut all = Self { text: "mtllib all\n".to_owned(), ..Self::default() };
        let (mut numbers, mut counts, mut has_name) = (BTreeMap::new(), [0; 3], false);
        let mut has_colors = false;
        for statement in statements_in(source) {
            let (span, mut line) = (statement.span, format!("{} {}", statement.keyword, statement.rest));
            match &*statement.keyword {
                "v" => {
                    counts[0] += 1;
                    has_colors |= statement.rest.split_whitespace().count() == 6;
                }
                "vt" => {
                    counts[1] += 1;
                    // V may be left out.
                    line += " 0";
                }
                "vn" => counts[2] += 1,
                "f" => {
                    check_corners(&statement, counts, source)?;
                    all.has_unnamed_object |= !has_name;
                }
                "o" | "g" => has_name = !statement.rest.is_empty(),
                "usemtl" => {
                    let number = *numbers.entry(statement.rest.clone()).or_insert(all.materials.len());
                    if number == all.materials.len() {
                        all.materials.push(statement);
                    }
                    line = format!("usemtl {number}");
                }
                "mtllib" => {
                    all.libraries.push(statement);
                    continue;
                }
                "l" | "p" | "curv" | "surf" => {
                    all.first_undrawn.get_or_insert(span);
                    continue;
                }
                _ => continue,
            }
            let _ = writeln!(all.text, "{line}");
            all.spans.push(span);
        }
        if has_colors {
            all.text = with_every_vertex_colored(&all.text);
        }
        Ok(all)
    }

    /// One for each run of faces with the same name and material.
    pub fn objects(&self, source: &Source) -> Result<Vec<tobj::Model>> {
        let count = self.materials.len();
        let numbered = |_: &std::path::Path| {
            Ok((
                vec![tobj::Material::default(); count],
                (0..count).map(|number| (number.to_string(), number)).collect(),
            ))
        };
        let (options, mut unread) =
            (tobj::LoadOptions { single_index: true, ..Default::default() }, self.text.as_bytes());
        match tobj::load_obj_buf(&mut unread, &options, numbered) {
            Ok((objects, _)) => Ok(objects.into_iter().filter(|object| !object.mesh.indices.is_empty()).collect()),
            Err(error) => {
                let lines_read = self.text[..self.text.len() - unread.len()].lines().count();
                Err(fault(error, self.spans[lines_read - 2], source))
            }
        }
    }
}

/// The parser keeps the colours in a list of their own, so a vertex without one would get that of a later vertex.
fn with_every_vertex_colored(text: &str) -> String {
    let mut colored = String::with_capacity(text.len());
    for line in text.lines() {
        colored += line;
        if line.strip_prefix("v ").is_some_and(|numbers| numbers.split_whitespace().count() == 3) {
            colored += NO_COLOR;
        }
        colored.push('\n');
    }
    colored
}

/// The parser would say only at the object's end that one is amiss. `counts` are of the `v`, `vt` and `vn` so far.
fn check_corners(face: &Statement, counts: [u64; 3], source: &Source) -> Result<()> {
    if face.rest.split_whitespace().count() < 3 {
        return Err(source.error(face.span, "a face needs at least three corners"));
    }
    for corner in face.rest.split_whitespace() {
        for ((written, count), what) in corner.split('/').zip(counts).zip(["vertex", "UV", "normal"]) {
            // Some exporters write 0 for a UV or normal that a face does not have.
            let is_amiss = |index: i64| index.unsigned_abs() > count || index == 0 && what == "vertex";
            if written.parse().is_ok_and(is_amiss) {
                return Err(
                    source.error(face.span, format!("this face refers to {what} {written}, and there are {count}"))
                );
            }
        }
    }
    Ok(())
}

fn fault(error: LoadError, span: Span, source: &Source) -> Diagnostic {
    let cause = match error {
        LoadError::PositionParseError | LoadError::ColorParseError => {
            "a vertex needs three numbers, or six with its colour".to_owned()
        }
        LoadError::TexcoordParseError => "a UV needs two numbers".to_owned(),
        LoadError::NormalParseError => "a normal needs three numbers".to_owned(),
        LoadError::FaceParseError => "a face's corners are whole numbers, as in `1`, `1/2` or `1/2/3`".to_owned(),
        other => format!("this is not sound OBJ: {other}"),
    };
    text::advise_on_comma(source.error(span, cause), source.slice(span))
}
