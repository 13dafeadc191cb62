//! CSV files whose rows are a step, a name and numbers, read and written one row at a time.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt::{Display, LowerExp, Write as _};
use std::fs::File;
use std::io::{Read as _, Take};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use crate::diagnostic::{Diagnostic, Result};
use crate::disk;
use crate::hash::without_bom;
use crate::math::{Pose, pose_from_array};

pub const POSES: Columns = Columns { name: "body", required: &["x", "y", "z", "qx", "qy", "qz", "qw"], optional: &[] };
pub const VALUES: Columns = Columns { name: "name", required: &["value"], optional: &[] };

/// Without it, a file that has no line ends would be held whole.
const MAX_ROW_BYTES: u64 = 1 << 20;
const DECIMAL_POINTS: &str = "write numbers with a decimal point, or part the columns with semicolons";
const DELIMITERS: [u8; 3] = *b",;\t";

/// A name that a spreadsheet would run as a formula gets an apostrophe before it.
pub fn as_cell(name: &str) -> Cow<'_, str> {
    if is_formula(name) { format!("'{name}").into() } else { name.into() }
}

pub fn from_cell(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|name| is_formula(name)).unwrap_or(cell)
}

/// Behind any apostrophes too, so that every name can be told from every other.
fn is_formula(name: &str) -> bool {
    name.trim_start_matches(['\'', ' ']).starts_with(['=', '+', '-', '@'])
}

/// `f32` or `f64`.
pub trait Number: Copy + Default + Display + LowerExp + FromStr + Into<f64> {}
impl Number for f32 {}
impl Number for f64 {}

pub struct TableWriter {
    path: PathBuf,
    writer: csv::Writer<File>,
    field: String,
    numbers: usize,
}

impl TableWriter {
    pub fn create(path: PathBuf, columns: &Columns) -> Result<Self> {
        let mut writer = csv::Writer::from_writer(disk::create(&path)?);
        writer.write_record(columns.all()).map_err(|error| disk::cannot_write(&path, &error))?;
        Ok(Self { path, writer, field: String::new(), numbers: columns.numbers() })
    }

    pub fn row<N: Number>(&mut self, step: u32, name: &str, numbers: impl IntoIterator<Item = N>) -> Result<()> {
        let write = || {
            self.writer.write_field(step.to_string())?;
            self.writer.write_field(as_cell(name).as_bytes())?;
            for number in numbers {
                // Both forms have the fewest digits that read back as the same number.
                self.field.clear();
                let written = match number.into().abs() {
                    0.0 => self.field.write_char('0'),
                    ..1e-4 => write!(self.field, "{number:e}"),
                    _ => write!(self.field, "{number}"),
                };
                written.expect("a string takes every write");
                self.writer.write_field(&self.field)?;
            }
            self.writer.write_record(None::<&[u8]>)
        };
        write().map_err(|error| disk::cannot_write(&self.path, &error))
    }

    /// Says that there is nothing of this name from this step on.
    pub fn empty_row(&mut self, step: u32, name: &str) -> Result<()> {
        let (step, name) = (step.to_string(), as_cell(name));
        let fields = [&*step, &*name].into_iter().chain(std::iter::repeat_n("", self.numbers));
        self.writer.write_record(fields).map_err(|error| disk::cannot_write(&self.path, &error))
    }

    /// Gives the file's path, once all of it is written.
    pub fn finish(mut self) -> Result<PathBuf> {
        self.writer.flush().map_err(|error| disk::cannot_write(&self.path, &error))?;
        Ok(self.path)
    }
}

/// The columns of a kind of table, beside `step`.
pub struct Columns {
    pub name: &'static str,
    /// Of numbers, which are asked for by their place in these two lists together.
    pub required: &'static [&'static str],
    pub optional: &'static [&'static str],
}

impl Columns {
    /// The first line of such a table, as it is written.
    pub fn all(&self) -> Vec<&'static str> {
        [&["step", self.name], self.required, self.optional].concat()
    }

    pub fn numbers(&self) -> usize {
        self.required.len() + self.optional.len()
    }

    /// Whether a file starts as [`TableWriter`] would start it, as far as it goes.
    pub fn could_have_written(&self, path: &Path) -> bool {
        let names = self.all().join(",");
        disk::start_of(path).is_some_and(|start| match without_bom(&start).strip_prefix(names.as_bytes()) {
            Some(rest) => rest.first().is_none_or(|next| b"\r\n".contains(next)),
            None => names.as_bytes().starts_with(&start),
        })
    }
}

/// Reads the rows that [`TableWriter`] writes, also as other programs and spreadsheets save them: in any order of
/// columns, parted by semicolons or tabs, padded, below a title, with decimal commas, or with empty rows between.
pub struct TableReader {
    /// What its errors call it.
    label: PathBuf,
    reader: csv::Reader<Take<disk::Reader>>,
    /// Each of [`Columns::all`], and where it is.
    columns: Vec<(&'static str, Option<usize>)>,
    width: usize,
    /// If its first line has spaces around the names, those around a body's are no part of it either.
    is_padded: bool,
    /// Whether its lines end in two bytes, of which the reader stops after the first.
    has_crlf: bool,
    /// The decimal mark of the first number that had one.
    decimal_mark: Cell<Option<char>>,
    row: csv::StringRecord,
    /// Of the row that it is at. `None` after the last.
    pub step: Option<u32>,
}

impl TableReader {
    /// It stops at the first row below the names.
    pub fn open(path: &Path, label: &Path, wanted: &Columns) -> Result<Self> {
        let file = disk::open_text(path)?;
        let (titles, delimiter) = layout(file.start());
        let has_crlf = file.start().windows(2).any(|bytes| bytes == b"\r\n");
        let reader =
            csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(file.take(0));
        let mut table = Self {
            label: label.to_owned(),
            reader,
            columns: Vec::new(),
            width: 0,
            is_padded: false,
            has_crlf,
            decimal_mark: Cell::new(None),
            row: csv::StringRecord::new(),
            step: None,
        };
        for _ in 0..titles {
            table.read_row()?;
        }
        table.read_names(wanted)?;
        table.advance()?;
        Ok(table)
    }

    fn read_names(&mut self, wanted: &Columns) -> Result<()> {
        let all = wanted.all();
        let needed = &all[..all.len() - wanted.optional.len()];
        let advised = |error: Diagnostic| error.help(format!("the first line must name {}", needed.join(",")));
        if !self.read_row()? {
            return Err(advised(self.fault("it is empty")));
        }
        for &column in &all {
            let mut places = (0..self.row.len()).filter(|&at| self.row[at].trim().eq_ignore_ascii_case(column));
            match (places.next(), places.next()) {
                (None, _) if needed.contains(&column) => {
                    return Err(advised(self.error(format!("there is no column `{column}`"))));
                }
                (_, Some(_)) => return Err(self.error(format!("there are two columns `{column}`"))),
                (place, None) => self.columns.push((column, place)),
            }
        }
        self.width = (0..self.row.len()).rfind(|&at| !is_blank(&self.row[at])).map_or(0, |at| at + 1);
        self.is_padded = self.row.iter().any(|name| name.trim() != name);
        Ok(())
    }

    pub fn advance(&mut self) -> Result<()> {
        self.step = None;
        if !self.read_row()? {
            return Ok(());
        }
        let (length, width) = (self.row.len(), self.width);
        if length < width || !(width..length).all(|at| is_blank(&self.row[at])) {
            let error = self.error(format!("it has {length} fields, and the first line {width}"));
            return Err(if length > width { error.help(DECIMAL_POINTS) } else { error });
        }
        let text = self.cell(0).unwrap_or_default().trim();
        let Some(step) = parse_step(text) else {
            return Err(self.error(format!("`step` must be a whole number, not `{text}`")));
        };
        self.step = Some(step);
        Ok(())
    }

    /// Gives whether there is another that holds anything.
    fn read_row(&mut self) -> Result<bool> {
        self.reader.get_mut().set_limit(MAX_ROW_BYTES);
        loop {
            let read = self.reader.read_record(&mut self.row);
            if self.reader.get_ref().limit() == 0 {
                return Err(self.error(format!("it is over the limit of {} MiB for a row", MAX_ROW_BYTES >> 20)));
            }
            match read {
                Ok(true) if self.row.iter().all(is_blank) => {}
                Ok(is_there) => return Ok(is_there),
                Err(error) if error.is_io_error() => return Err(self.fault(format!("cannot read it: {error}"))),
                Err(_) => return Err(self.error("it is not UTF-8 text").help("save the file as UTF-8")),
            }
        }
    }

    fn cell(&self, column: usize) -> Option<&str> {
        self.columns[column].1.map(|at| &self.row[at])
    }

    pub fn name(&self) -> &str {
        let cell = self.cell(1).unwrap_or_default();
        from_cell(if self.is_padded { cell.trim() } else { cell })
    }

    pub fn has_number(&self, index: usize) -> bool {
        self.columns[2 + index].1.is_some()
    }

    /// Whether the row that it is at has a name, and no number.
    pub fn has_empty_row(&self) -> bool {
        (2..self.columns.len()).filter_map(|column| self.cell(column)).all(is_blank)
    }

    /// Zero if there is no such column.
    pub fn number<N: Number>(&self, index: usize) -> Result<N> {
        let Some(text) = self.cell(2 + index) else { return Ok(N::default()) };
        let (text, column) = (text.trim(), self.columns[2 + index].0);
        let mark = text.chars().find(|&c| c == '.' || c == ',');
        let number = if mark == Some(',') { text.replacen(',', ".", 1).parse() } else { text.parse() };
        let wrong = || self.error(format!("`{column}` must be a finite number, not `{text}`"));
        let number = number.ok().filter(|&number: &N| number.into().is_finite()).ok_or_else(wrong)?;
        // `1,234` beside `0.5` is more than a thousand.
        if mark.is_some() && self.decimal_mark.replace(mark).is_some_and(|earlier| Some(earlier) != mark) {
            let error = self.error(format!("`{column}` is `{text}`, but earlier numbers have another decimal mark"));
            return Err(error.help("write all with a decimal point, and group no thousands"));
        }
        Ok(number)
    }

    /// For a table whose numbers start as those of [`POSES`] do.
    pub fn pose(&self) -> Result<Pose> {
        let mut numbers = [0.0; 7];
        for (index, number) in numbers.iter_mut().enumerate() {
            *number = self.number(index)?;
        }
        let pose = pose_from_array(numbers);
        self.refuse_unless_unit(&pose)?;
        Ok(pose)
    }

    pub fn refuse_unless_unit(&self, pose: &Pose) -> Result<()> {
        if !crate::math::is_unit(pose.rotation) {
            return Err(self.error(format!("the rotation of `{}` is not a unit quaternion", self.name())));
        }
        Ok(())
    }

    /// Of the row that it is at.
    pub fn error(&self, cause: impl Display) -> Diagnostic {
        // A row's own position is where the reader began, which is before any empty lines.
        let began = self.row.position().map_or(0, csv::Position::line);
        let ended = self.reader.position().line() - u64::from(!self.has_crlf);
        self.fault(format!("line {}: {cause}", began.max(ended)))
    }

    pub fn refuse_rows_after(&self, last: u32) -> Result<()> {
        let Some(step) = self.step else { return Ok(()) };
        Err(self.error(format!("step {step} comes after the last, which is {last}")))
    }

    /// Of the whole table.
    pub fn fault(&self, cause: impl Display) -> Diagnostic {
        Diagnostic::in_file(&self.label, cause)
    }
}

/// How many rows that hold anything lie above the one that names the columns, and what parts those.
fn layout(start: &[u8]) -> (usize, u8) {
    let titles_with = |delimiter: u8| {
        let mut reader =
            csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(start);
        let rows = reader.byte_records().flatten();
        let mut rows = rows.filter(|row| row.iter().any(|cell| !cell.trim_ascii().is_empty()));
        rows.position(|row| row.len() > 2 && row.iter().any(|cell| cell.trim_ascii().eq_ignore_ascii_case(b"step")))
    };
    let named = DELIMITERS.into_iter().filter_map(|delimiter| Some((titles_with(delimiter)?, delimiter))).min();
    named.unwrap_or_else(|| (0, start.iter().copied().find(|byte| DELIMITERS.contains(byte)).unwrap_or(b',')))
}

/// A program that keeps all its columns as floats writes `3.0`.
fn parse_step(text: &str) -> Option<u32> {
    if let Ok(step) = text.parse() {
        return Some(step);
    }
    let step: f64 = text.parse().ok()?;
    (step == f64::from(step as u32)).then_some(step as u32)
}

fn is_blank(cell: &str) -> bool {
    cell.bytes().all(|byte| byte.is_ascii_whitespace())
}
