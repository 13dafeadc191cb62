//! Reads a recording that is meant to be a whole run of a known scene, and refuses one that is anything less.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::frame_files;
use super::pose_table::{POSE_COLUMNS, from_cell};
use crate::capture::{FrameId, Step, Velocity};
use crate::diagnostic::{Diagnostic, Result, advice_for};
use crate::disk;
use crate::math::{Pose, Vec3, pose_from_array};

const POSE: [&str; 7] = ["x", "y", "z", "qx", "qy", "qz", "qw"];
const VELOCITY: [&str; 6] = ["vx", "vy", "vz", "wx", "wy", "wz"];

/// The names that a recording has rows for. Each list is sorted.
#[derive(Clone)]
pub struct Cast {
    pub bodies: Vec<String>,
    pub joints: Vec<String>,
    pub tracks: Vec<String>,
}

/// A joint's `value`, `twist`, `drift` and `broken`, as far as they are given.
pub type JointRow = [Option<f32>; 4];

/// Its errors name files by their place in the recording.
pub struct Replay {
    /// `None` only if nothing moves.
    bodies: Option<Table>,
    joints: Option<Table>,
    tracks: Option<Table>,
}

impl Replay {
    pub fn open(folder: &Path, cast: Cast) -> Result<Self> {
        let has_bodies = !cast.bodies.is_empty();
        let bodies = Table::open(folder, "bodies.csv", &BODIES, cast.bodies)?;
        if has_bodies && bodies.is_none() {
            return Err(Diagnostic::input("there is no bodies.csv"));
        }
        let joints = Table::open(folder, "joints.csv", &JOINTS, cast.joints)?;
        Ok(Self { bodies, joints, tracks: Table::open(folder, "tracks.csv", &TRACKS, cast.tracks)? })
    }

    pub fn frame_path(folder: &Path, id: &FrameId) -> PathBuf {
        folder.join(frame_files::FOLDER).join(format!("{id}.png"))
    }

    pub fn has_velocities(&self) -> bool {
        self.bodies.iter().all(|table| table.columns.iter().all(Option::is_some))
    }

    /// Steps must be read in order, from 0. Velocities that are not given are zero.
    pub fn read(&mut self, number: u32, step: &mut Step) -> Result<()> {
        self.tables().try_for_each(|table| table.read_step(number))?;
        let rows = || self.bodies.iter().flat_map(|table| &table.rows);
        let velocity = |row: &Vec<f32>| Velocity {
            linear_m_per_s: Vec3::from_slice(&row[7..]),
            angular_deg_per_s: Vec3::from_slice(&row[10..]),
        };
        (step.number, step.poses, step.velocities) =
            (number, rows().map(pose).collect(), rows().map(velocity).collect());
        Ok(())
    }

    /// At the step that was last read.
    pub fn joint(&self, index: usize) -> JointRow {
        let table = self.joints.as_ref().filter(|table| table.last_seen[index].is_some());
        std::array::from_fn(|n| table.and_then(|table| table.columns[n].map(|_| table.rows[index][n])))
    }

    /// At the step that was last read. `None` if it has no table of them.
    pub fn tracks(&self) -> Option<Vec<Pose>> {
        self.tracks.as_ref().map(|table| table.rows.iter().map(pose).collect())
    }

    /// After the last step.
    pub fn finish(&mut self, last: u32) -> Result<()> {
        match self.tables().find_map(|table| Some((table.next_step?, table))) {
            Some((step, table)) => Err(table.error(format!("step {step} comes after the last, which is {last}"))),
            None => Ok(()),
        }
    }

    fn tables(&mut self) -> impl Iterator<Item = &mut Table> {
        [&mut self.bodies, &mut self.joints, &mut self.tracks].into_iter().flatten()
    }
}

#[expect(clippy::ptr_arg, reason = "it is mapped over rows")]
fn pose(row: &Vec<f32>) -> Pose {
    pose_from_array(std::array::from_fn(|n| row[n]))
}

struct Layout {
    name_column: &'static str,
    noun: &'static str,
    required: &'static [&'static str],
    optional: &'static [&'static str],
    /// Otherwise a name may have no rows at all.
    is_of_poses: bool,
}

const BODIES: Layout = Layout {
    name_column: POSE_COLUMNS[1],
    noun: "moving body",
    required: &POSE,
    optional: &VELOCITY,
    is_of_poses: true,
};
const TRACKS: Layout = Layout { noun: "track", optional: &[], ..BODIES };
const JOINTS: Layout = Layout {
    name_column: "joint",
    noun: "joint",
    required: &["value"],
    optional: &["twist", "drift", "broken"],
    is_of_poses: false,
};

struct Table {
    file: &'static str,
    layout: &'static Layout,
    reader: csv::Reader<File>,
    /// Where the step and the name are.
    keys: [usize; 2],
    /// Where each of the layout's numbers is.
    columns: Vec<Option<usize>>,
    /// The row that is next to be taken in, and its step.
    record: csv::StringRecord,
    next_step: Option<u32>,
    names: Vec<String>,
    rows: Vec<Vec<f32>>,
    last_seen: Vec<Option<u32>>,
}

impl Table {
    fn open(folder: &Path, file: &'static str, layout: &'static Layout, names: Vec<String>) -> Result<Option<Self>> {
        if !folder.join(file).is_file() {
            return Ok(None);
        }
        let mut reader = csv::Reader::from_reader(disk::open(&folder.join(file))?);
        let header = reader.headers().map_err(|error| unreadable(file, &error))?;
        let find = |column: &str| header.iter().position(|name| name.trim() == column);
        let needed = [&["step", layout.name_column], layout.required].concat();
        if let Some(missing) = needed.iter().find(|column| find(column).is_none()) {
            let cause = if header.is_empty() { "is empty".to_owned() } else { format!("has no column `{missing}`") };
            let help = format!("its first line must name {}", needed.join(","));
            return Err(Diagnostic::input(format!("{file} {cause}")).help(help));
        }
        let keys = [0, 1].map(|n| find(needed[n]).expect("it is there"));
        let columns: Vec<_> = layout.required.iter().chain(layout.optional).map(|column| find(column)).collect();
        let (rows, last_seen) = (vec![vec![0.0; columns.len()]; names.len()], vec![None; names.len()]);
        let (record, next_step) = Default::default();
        let mut table = Self { file, layout, reader, keys, columns, record, next_step, names, rows, last_seen };
        table.advance().map(|()| Some(table))
    }

    fn read_step(&mut self, step: u32) -> Result<()> {
        let is_over = self.next_step.is_none();
        while self.next_step == Some(step) {
            self.take_row(step)?;
            self.advance()?;
        }
        let is_due = |seen: &Option<u32>| (self.layout.is_of_poses || seen.is_some()) && *seen != Some(step);
        let cause = match self.last_seen.iter().position(is_due) {
            None => return Ok(()),
            Some(_) if is_over && step > 0 => format!("ends after step {}", step - 1),
            Some(missing) => format!("has no row of `{}` for step {step}", self.names[missing]),
        };
        Err(Diagnostic::input(format!("{} {cause}", self.file))
            .help(format!("every {} needs a row at every step from 0 to the last, in step order", self.layout.noun)))
    }

    fn take_row(&mut self, step: u32) -> Result<()> {
        let name = from_cell(&self.record[self.keys[1]]);
        let Ok(index) = self.names.binary_search_by(|known| known.as_str().cmp(name)) else {
            let error = self.error(format!("the scenario has no {} `{name}`", self.layout.noun));
            let known = self.names.iter().map(String::as_str);
            return Err(if self.names.is_empty() { error } else { error.help(advice_for(name, known)) });
        };
        match self.last_seen[index].replace(step) {
            Some(seen) if seen == step => return Err(self.error(format!("`{name}` has two rows for step {step}"))),
            None if step > 0 => return Err(self.error(format!("`{name}` has no row for step 0"))),
            _ => {}
        }
        let labels = self.layout.required.iter().chain(self.layout.optional);
        for (n, (label, column)) in labels.zip(&self.columns).enumerate() {
            let Some(text) = column.map(|column| self.record[column].trim()) else { continue };
            let wrong = || self.error(format!("`{label}` of `{name}` at step {step} is `{text}`, not a finite number"));
            self.rows[index][n] = text.parse().ok().filter(|number: &f32| number.is_finite()).ok_or_else(wrong)?;
        }
        // Wide enough for a program that prints three decimals.
        if self.layout.is_of_poses && (pose(&self.rows[index]).rotation.length() - 1.0).abs() > 0.01 {
            return Err(self.error(format!("the rotation of `{name}` at step {step} is not a unit quaternion")));
        }
        Ok(())
    }

    fn advance(&mut self) -> Result<()> {
        let before = self.next_step.take();
        if self.reader.read_record(&mut self.record).map_err(|error| unreadable(self.file, &error))? {
            let text = self.record[self.keys[0]].trim();
            let step = text.parse().map_err(|_| self.error(format!("`step` must be a whole number, not `{text}`")))?;
            if before.is_some_and(|before| step < before) {
                return Err(self.error(format!("this row of step {step} is out of step order")));
            }
            self.next_step = Some(step);
        }
        Ok(())
    }

    fn error(&self, cause: String) -> Diagnostic {
        let line = self.record.position().map_or(0, csv::Position::line);
        Diagnostic::input(format!("{}, line {line}: {cause}", self.file))
    }
}

fn unreadable(file: &str, error: &csv::Error) -> Diagnostic {
    Diagnostic::input(match error.kind() {
        csv::ErrorKind::UnequalLengths { pos: Some(at), expected_len, len } => {
            format!("{file}, line {}: it has {len} fields, and the first line {expected_len}", at.line())
        }
        _ => format!("{file}: {error}"),
    })
}
