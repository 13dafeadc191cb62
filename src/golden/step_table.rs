//! Reads a recording's table one step at a time, and tells a body that is gone from rows that are missing.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::table::{Columns, TableReader, VALUES};
use crate::diagnostic::{Diagnostic, Result, advice_for};
use crate::disk;
use crate::math::{Pose, pose_from_array};

pub const VALUES_FILE: &str = "values.csv";

/// One of a recording's tables.
pub struct TableSpec {
    pub file: &'static str,
    /// What a row is of.
    pub noun: &'static str,
    pub columns: Columns,
    pub rows: Rows,
}

/// Which rows a table must have.
#[derive(Clone, Copy, PartialEq)]
pub enum Rows {
    /// A pose of each name at every step.
    Poses,
    /// The same, but bodies may vanish, and others appear after step 0.
    Bodies,
    /// A name has a row at every step, or at none.
    Optional,
}

pub struct StepTable {
    spec: &'static TableSpec,
    /// At the row that is next to be taken in.
    pub reader: TableReader,
    /// In order.
    pub names: Vec<String>,
    /// Those that no row may have, though it is of a new body.
    pub reserved: BTreeSet<String>,
    /// The numbers that each name last had.
    pub rows: Vec<Vec<f32>>,
    /// The last step at which each had a row.
    last_seen: Vec<Option<u32>>,
    /// Whether that row had no numbers.
    is_said_gone: Vec<bool>,
    step: u32,
    pub spawned: BTreeMap<String, Pose>,
}

impl StepTable {
    /// `label` is what its errors call it. `None` if there is no such file.
    pub fn open(path: &Path, label: &Path, spec: &'static TableSpec, names: Vec<String>) -> Result<Option<Self>> {
        if !disk::is_taken(path) {
            return Ok(None);
        }
        Ok(Some(Self {
            spec,
            reader: TableReader::open(path, label, &spec.columns)?,
            reserved: BTreeSet::new(),
            rows: vec![vec![0.0; spec.columns.numbers()]; names.len()],
            last_seen: vec![None; names.len()],
            is_said_gone: vec![false; names.len()],
            step: 0,
            spawned: BTreeMap::new(),
            names,
        }))
    }

    /// For a recording of no known scene: step 0 says which names there are, and is read.
    pub fn open_unknown(folder: &Path, spec: &'static TableSpec) -> Result<Option<Self>> {
        let path = folder.join(spec.file);
        let Some(Self { mut reader, .. }) = Self::open(&path, &path, spec, Vec::new())? else { return Ok(None) };
        let mut names = BTreeSet::new();
        while reader.step == Some(0) {
            names.insert(reader.name().to_owned());
            reader.advance()?;
        }
        let Some(mut table) = Self::open(&path, &path, spec, Vec::from_iter(names))? else { return Ok(None) };
        table.read_step(0)?;
        Ok(Some(table))
    }

    /// Whether a name has numbers at the step that was last read.
    pub fn has(&self, index: usize) -> bool {
        self.last_seen[index] == Some(self.step) && !self.is_said_gone[index]
    }

    pub fn poses(&self) -> Vec<Pose> {
        self.rows.iter().map(|row| pose_from_array(std::array::from_fn(|n| row[n]))).collect()
    }

    /// Steps must be read in order, from 0.
    pub fn read_step(&mut self, step: u32) -> Result<()> {
        let was_over = self.reader.step.is_none();
        let had_spawned = !self.spawned.is_empty();
        self.step = step;
        self.spawned.clear();
        while is_at(&self.reader, step)? {
            self.take_row(step)?;
            self.reader.advance()?;
        }
        // Rows that stop where the file does are those of a run that was cut short.
        let may_vanish = self.spec.rows == Rows::Bodies && step > 0 && self.reader.step.is_some();
        let is_missing = |index: usize| match self.last_seen[index] {
            None => self.spec.rows != Rows::Optional,
            Some(seen) => seen + 1 == step && !self.is_said_gone[index] && !may_vanish,
        };
        let missing = (0..self.names.len()).find(|&index| is_missing(index));
        if was_over && step > 0 && (missing.is_some() || had_spawned) {
            return Err(self.lacking(format!("it ends after step {}", step - 1)));
        }
        missing.map_or(Ok(()), |index| Err(self.lacks_row(index, step)))
    }

    fn lacks_row(&self, index: usize, step: u32) -> Diagnostic {
        self.lacking(format!("it has no row of `{}` for step {step}", self.names[index]))
    }

    fn lacking(&self, cause: String) -> Diagnostic {
        let help = format!("every {} needs a row at every step from 0 to the last, in step order", self.spec.noun);
        let error = self.reader.fault(cause).help(help);
        match self.spec.rows {
            Rows::Bodies => error.more_help("a row with no numbers says that a body is gone, until its next row"),
            _ => error,
        }
    }

    fn take_row(&mut self, step: u32) -> Result<()> {
        let (reader, name) = (&self.reader, self.reader.name());
        let Ok(index) = self.names.binary_search_by(|known| known.as_str().cmp(name)) else {
            return self.take_unknown_name(step);
        };
        match self.last_seen[index].replace(step) {
            Some(seen) if seen == step => return Err(two_rows(reader, step)),
            Some(seen) if seen + 1 < step && !self.is_said_gone[index] => return Err(self.lacks_row(index, seen + 1)),
            None if step > 0 => return Err(reader.error(format!("`{name}` has no row for step 0"))),
            _ => {}
        }
        self.is_said_gone[index] = self.spec.rows == Rows::Bodies && reader.has_empty_row();
        if self.is_said_gone[index] {
            return Ok(());
        }
        let row = &mut self.rows[index];
        for (n, number) in row.iter_mut().enumerate() {
            *number = reader.number(n)?;
        }
        match self.spec.rows {
            Rows::Optional => Ok(()),
            _ => reader.refuse_unless_unit(&pose_from_array(std::array::from_fn(|n| row[n]))),
        }
    }

    fn take_unknown_name(&mut self, step: u32) -> Result<()> {
        let (reader, name) = (&self.reader, self.reader.name());
        if self.spec.rows != Rows::Bodies || step == 0 || self.reserved.contains(name) {
            let error = reader.error(format!("the scenario has no {} `{name}`", self.spec.noun));
            let known = self.names.iter().map(String::as_str);
            return Err(if self.names.is_empty() { error } else { error.help(advice_for(name, known)) });
        }
        if !reader.has_empty_row() && self.spawned.insert(name.to_owned(), reader.pose()?).is_some() {
            return Err(two_rows(reader, step));
        }
        Ok(())
    }
}

/// An engine's own numbers. Each is there at the steps at which it has a row.
pub struct ValueTable {
    pub reader: TableReader,
}

impl ValueTable {
    /// `label` is what its errors call it. `None` if there is no such file.
    pub fn open(path: &Path, label: &Path) -> Result<Option<Self>> {
        if !disk::is_taken(path) {
            return Ok(None);
        }
        Ok(Some(Self { reader: TableReader::open(path, label, &VALUES)? }))
    }

    /// Steps must be read in order, from 0.
    pub fn read_step(&mut self, step: u32) -> Result<BTreeMap<String, f64>> {
        let mut values = BTreeMap::new();
        while is_at(&self.reader, step)? {
            if values.insert(self.reader.name().to_owned(), self.reader.number(0)?).is_some() {
                return Err(two_rows(&self.reader, step));
            }
            self.reader.advance()?;
        }
        Ok(values)
    }
}

/// Whether its row is of this step, and not of a later one.
fn is_at(reader: &TableReader, step: u32) -> Result<bool> {
    match reader.step {
        Some(at) if at < step => Err(reader.error(format!("this row of step {at} is out of step order"))),
        at => Ok(at == Some(step)),
    }
}

fn two_rows(reader: &TableReader, step: u32) -> Diagnostic {
    reader.error(format!("`{}` has two rows for step {step}", reader.name()))
}
