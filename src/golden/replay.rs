//! Reads a recording that is meant to be a whole run of a known scene, and refuses one that is anything less.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::frame_files;
use super::recording::{BODIES, JOINTS, TRACKS};
use super::step_table::{StepTable, TableSpec, VALUES_FILE, ValueTable};
use crate::capture::{FrameId, Velocity};
use crate::diagnostic::{Diagnostic, Result};
use crate::engine::JointState;
use crate::math::{Pose, Vec3};
use crate::world::World;

const WORK_FILE: &str = "work.csv";

/// Its errors name files by their place in the recording.
pub struct Replay {
    /// `None` only if nothing moves.
    bodies: Option<StepTable>,
    joints: Option<StepTable>,
    tracks: Option<StepTable>,
    value_table: Option<ValueTable>,
    /// At the step that was last read.
    pub values: BTreeMap<String, f64>,
    work_table: Option<ValueTable>,
    /// Likewise: its counts and times.
    pub work: BTreeMap<String, f64>,
}

impl Replay {
    pub fn open(folder: &Path, world: &World) -> Result<Self> {
        let open =
            |spec: &'static TableSpec, names| StepTable::open(&folder.join(spec.file), spec.file.as_ref(), spec, names);
        let mut bodies = open(&BODIES, world.moving_body_names())?;
        match &mut bodies {
            Some(table) => table.reserved = world.bodies.iter().map(|body| body.name.clone()).collect(),
            None if world.moving_bodies().is_empty() => {}
            None => return Err(Diagnostic::input(format!("there is no {}", BODIES.file))),
        }
        Ok(Self {
            bodies,
            joints: open(&JOINTS, world.joint_names())?,
            tracks: open(&TRACKS, world.tracks.clone())?,
            value_table: ValueTable::open(&folder.join(VALUES_FILE), VALUES_FILE.as_ref())?,
            values: BTreeMap::new(),
            work_table: ValueTable::open(&folder.join(WORK_FILE), WORK_FILE.as_ref())?,
            work: BTreeMap::new(),
        })
    }

    pub fn frame_path(folder: &Path, id: &FrameId) -> PathBuf {
        folder.join(frame_files::FOLDER).join(format!("{id}.png"))
    }

    /// Steps must be read in order, from 0.
    pub fn read(&mut self, number: u32) -> Result<()> {
        if let Some(table) = &mut self.value_table {
            self.values = table.read_step(number)?;
        }
        if let Some(table) = &mut self.work_table {
            self.work = table.read_step(number)?;
        }
        self.tables().try_for_each(|table| table.read_step(number))
    }

    /// Of the moving bodies, at the step that was last read.
    pub fn poses(&self) -> Vec<Pose> {
        self.bodies.as_ref().map_or(Vec::new(), StepTable::poses)
    }

    /// Likewise: those that are not there, whose poses mean nothing.
    pub fn gone(&self) -> Vec<usize> {
        self.bodies.iter().flat_map(|table| (0..table.names.len()).filter(|&index| !table.has(index))).collect()
    }

    /// Likewise: the bodies that the engine has made itself.
    pub fn spawned(&self) -> BTreeMap<String, Pose> {
        self.bodies.as_ref().map(|table| table.spawned.clone()).unwrap_or_default()
    }

    /// Likewise. `None` unless it has all six columns.
    pub fn velocities(&self) -> Option<Vec<Velocity>> {
        let Some(table) = &self.bodies else { return Some(Vec::new()) };
        if !(0..BODIES.columns.numbers()).all(|n| table.reader.has_number(n)) {
            return None;
        }
        let velocity = |row: &Vec<f32>| Velocity {
            linear_m_per_s: Vec3::from_slice(&row[7..]),
            angular_deg_per_s: Vec3::from_slice(&row[10..]),
        };
        Some(table.rows.iter().map(velocity).collect())
    }

    /// At the step that was last read.
    pub fn joint(&self, index: usize) -> JointState {
        let Some(table) = self.joints.as_ref().filter(|table| table.has(index)) else {
            return JointState::default();
        };
        let column = |n: usize| table.reader.has_number(n).then(|| table.rows[index][n]);
        JointState {
            value: column(0),
            twist_deg: column(1),
            drift_m: column(2),
            broken: column(3).map(|flag| flag != 0.0),
        }
    }

    /// At the step that was last read. `None` if it has no table of them.
    pub fn tracks(&self) -> Option<Vec<Pose>> {
        self.tracks.as_ref().map(StepTable::poses)
    }

    /// After the last step.
    pub fn finish(&mut self, last: u32) -> Result<()> {
        self.value_table.iter().chain(&self.work_table).try_for_each(|table| table.reader.refuse_rows_after(last))?;
        self.tables().try_for_each(|table| table.reader.refuse_rows_after(last))
    }

    fn tables(&mut self) -> impl Iterator<Item = &mut StepTable> {
        [&mut self.bodies, &mut self.joints, &mut self.tracks].into_iter().flatten()
    }
}
