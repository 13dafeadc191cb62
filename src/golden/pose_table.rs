//! CSV files with a row for each body at each step, read and written one step at a time.

use std::borrow::Cow;
use std::fmt::Write as _;
use std::fs::File;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Result};
use crate::disk;
use crate::math::{Pose, pose_from_array};

pub const POSE_COLUMNS: [&str; 9] = ["step", "body", "x", "y", "z", "qx", "qy", "qz", "qw"];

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

/// Writes rows of a step, a name and numbers.
pub struct TableWriter {
    path: PathBuf,
    writer: csv::Writer<File>,
    field: String,
}

impl TableWriter {
    pub fn create(path: PathBuf, columns: &[&str]) -> Result<Self> {
        let mut writer = csv::Writer::from_writer(disk::create(&path)?);
        writer.write_record(columns).map_err(|error| disk::cannot_write(&path, &error))?;
        Ok(Self { path, writer, field: String::new() })
    }

    pub fn row(&mut self, step: u32, name: &str, numbers: impl IntoIterator<Item = f32>) -> Result<()> {
        let write = || {
            self.writer.write_field(step.to_string())?;
            self.writer.write_field(as_cell(name).as_bytes())?;
            for number in numbers {
                // Both forms have the fewest digits that read back as the same `f32`.
                self.field.clear();
                let tiny = number != 0.0 && number.abs() < 1e-4;
                let written =
                    if tiny { write!(self.field, "{number:e}") } else { write!(self.field, "{}", number + 0.0) };
                written.expect("a string takes every write");
                self.writer.write_field(&self.field)?;
            }
            self.writer.write_record(None::<&[u8]>)
        };
        write().map_err(|error| disk::cannot_write(&self.path, &error))
    }

    /// Gives the file's path, once all of it is written.
    pub fn finish(mut self) -> Result<PathBuf> {
        self.writer.flush().map_err(|error| disk::cannot_write(&self.path, &error))?;
        Ok(self.path)
    }
}

/// Reads a table that has the [`POSE_COLUMNS`] among its own. Step 0 says which bodies there are.
pub struct PoseReader {
    rows: Rows,
    /// In name order, as the poses are.
    pub names: Vec<String>,
    /// A body without a row at some step keeps its last pose.
    pub poses: Vec<Pose>,
    last_seen: Vec<u32>,
}

impl PoseReader {
    /// Stops after step 0.
    pub fn open(path: &Path) -> Result<Self> {
        let mut rows = Rows::open(path)?;
        let mut first = std::collections::BTreeMap::new();
        while let Some((0, pose)) = rows.current {
            if first.insert(rows.name().to_owned(), pose).is_some() {
                return Err(rows.error(format!("`{}` has two rows for step 0", rows.name())));
            }
            rows.advance()?;
        }
        let (names, poses): (Vec<_>, _) = first.into_iter().unzip();
        Ok(Self { rows, last_seen: vec![0; names.len()], names, poses })
    }

    pub fn is_finished(&self) -> bool {
        self.rows.current.is_none()
    }

    /// Takes in the rows of a later step.
    pub fn advance_to(&mut self, step: u32) -> Result<()> {
        while let Some((at, pose)) = self.rows.current.filter(|&(at, _)| at <= step) {
            let name = self.rows.name();
            let Ok(body) = self.names.binary_search_by(|known| known.as_str().cmp(name)) else {
                return Err(self.rows.error(format!("`{name}` has no row for step 0")));
            };
            if at < step || self.last_seen[body] == step {
                return Err(self.rows.error(format!("this row of `{name}` is repeated or out of step order")));
            }
            (self.poses[body], self.last_seen[body]) = (pose, step);
            self.rows.advance()?;
        }
        Ok(())
    }

    /// For tables that must have every body at every step.
    pub fn require_all_at(&self, step: u32) -> Result<()> {
        match self.last_seen.iter().position(|&seen| seen != step) {
            Some(body) => Err(self.rows.error(format!("`{}` has no row for step {step}", self.names[body]))),
            None => Ok(()),
        }
    }
}

struct Rows {
    path: PathBuf,
    reader: csv::Reader<File>,
    /// Where each of the [`POSE_COLUMNS`] is.
    columns: Vec<usize>,
    record: csv::StringRecord,
    current: Option<(u32, Pose)>,
}

impl Rows {
    fn open(path: &Path) -> Result<Self> {
        let mut reader = csv::Reader::from_reader(disk::open(path)?);
        let header = reader.headers().map_err(|error| Diagnostic::in_file(path, error))?;
        let columns = POSE_COLUMNS.iter().map(|&column| {
            let missing = || Diagnostic::in_file(path, format!("line 1: there is no column `{column}`"));
            let found = header.iter().position(|name| name.trim() == column);
            found.ok_or_else(|| missing().help(format!("the first line must name {}", POSE_COLUMNS.join(","))))
        });
        let columns = columns.collect::<Result<_>>()?;
        let mut rows = Self { path: path.to_owned(), reader, columns, record: Default::default(), current: None };
        rows.advance().map(|()| rows)
    }

    fn name(&self) -> &str {
        from_cell(&self.record[self.columns[1]])
    }

    fn error(&self, cause: String) -> Diagnostic {
        let line = self.record.position().map_or(0, csv::Position::line);
        Diagnostic::in_file(&self.path, format!("line {line}: {cause}"))
    }

    fn advance(&mut self) -> Result<()> {
        let more = self.reader.read_record(&mut self.record).map_err(|error| Diagnostic::in_file(&self.path, error))?;
        self.current = more.then(|| self.parse()).transpose()?;
        Ok(())
    }

    fn parse(&self) -> Result<(u32, Pose)> {
        let field = |column: usize| self.record[self.columns[column]].trim();
        let wrong = |column: usize, kind| {
            self.error(format!("`{}` must be {kind}, not `{}`", POSE_COLUMNS[column], field(column)))
        };
        let step = field(0).parse().map_err(|_| wrong(0, "a whole number"))?;
        let mut numbers = [0.0_f32; 7];
        for (column, number) in (2..).zip(&mut numbers) {
            *number = field(column)
                .parse()
                .ok()
                .filter(|n: &f32| n.is_finite())
                .ok_or_else(|| wrong(column, "a finite number"))?;
        }
        let pose = pose_from_array(numbers);
        // Wide enough for a program that prints three decimals.
        if (pose.rotation.length() - 1.0).abs() > 0.01 {
            return Err(self.error(format!("the rotation of `{}` is not a unit quaternion", self.name())));
        }
        Ok((step, pose))
    }
}
