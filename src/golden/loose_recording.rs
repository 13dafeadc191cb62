//! Reads a recording by itself, with no scene to say what it must hold.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::frame_files;
use super::recording::{BODIES, JOINTS, TRACKS, frame_named};
use super::step_table::{StepTable, TableSpec, VALUES_FILE, ValueTable};
use super::table::POSES;
use crate::capture::{FrameId, Reading, Readings, Series};
use crate::diagnostic::{Diagnostic, Result};
use crate::disk;
use crate::math::Pose;

/// Without the velocities, which are not compared.
const BODY_POSES: TableSpec = TableSpec { columns: POSES, ..BODIES };
/// Among the numbers of a joint.
const BROKEN: usize = 3;
/// Each step is looked at, and a short file must not make billions of them.
const MOST_EMPTY_STEPS: u32 = 100_000;

pub struct Recording {
    pub bodies: Poses,
    pub tracks: Poses,
    joints: Option<StepTable>,
    values: Option<ValueTable>,
    pub frames: BTreeMap<FrameId, PathBuf>,
}

/// The bodies or the tracks, at one step. Without a table there are none.
pub struct Poses {
    table: Option<StepTable>,
    pub step: u32,
}

impl Recording {
    /// Stops at step 0.
    pub fn open(folder: &Path) -> Result<Self> {
        if !disk::is_taken(&folder.join(BODIES.file)) {
            let error = Diagnostic::in_file(folder, format!("it has no {}, so it is not a recording", BODIES.file));
            return Err(error.help("make one with `simtest record SCENARIO --out DIR`"));
        }
        let is_image =
            |path: &PathBuf| image::ImageFormat::from_path(path).is_ok() && !disk::file_name(path).starts_with('.');
        // Passing over a misnamed frame would leave it unchecked.
        let frames = disk::list(&folder.join(frame_files::FOLDER)).into_iter().filter(is_image).map(|path| {
            let misnamed = || Diagnostic::in_file(&path, "a frame must be named like `CAMERA-0060.png`");
            Ok((frame_named(disk::file_name(&path)).ok_or_else(misnamed)?, path))
        });
        let values = folder.join(VALUES_FILE);
        Ok(Self {
            bodies: Poses { table: StepTable::open_unknown(folder, &BODY_POSES)?, step: 0 },
            tracks: Poses { table: StepTable::open_unknown(folder, &TRACKS)?, step: 0 },
            joints: StepTable::open_unknown(folder, &JOINTS)?,
            values: ValueTable::open(&values, &values)?,
            frames: frames.collect::<Result<_>>()?,
        })
    }

    pub fn is_empty(&self) -> bool {
        let has_rows = |poses: &Poses| !poses.names().is_empty() || poses.has_more();
        !has_rows(&self.bodies) && !has_rows(&self.tracks) && self.next_values().is_none() && self.frames.is_empty()
    }

    /// The next step that has any.
    pub fn next_values(&self) -> Option<u32> {
        self.values.as_ref()?.reader.step
    }

    /// Steps must be asked for in order.
    pub fn values(&mut self, step: u32) -> Result<Readings> {
        let Some(table) = &mut self.values else { return Ok(Readings::new()) };
        Ok(table.read_step(step)?.into_iter().map(|(name, value)| (name, Reading::Number(value))).collect())
    }

    /// The joints that are broken at their last step.
    pub fn broken(&mut self) -> Result<Readings> {
        let Some(table) = &mut self.joints else { return Ok(Readings::new()) };
        if table.names.is_empty() && table.reader.step.is_some() {
            return Err(table.reader.error(format!("`{}` has no row for step 0", table.reader.name())));
        }
        let mut step = 0;
        while table.reader.step.is_some() {
            step += 1;
            table.read_step(step)?;
        }
        let broken = table.names.iter().zip(&table.rows).filter(|(_, row)| row[BROKEN] != 0.0);
        Ok(broken.map(|(name, _)| (name.clone(), Reading::YES)).collect())
    }
}

impl Poses {
    pub fn names(&self) -> &[String] {
        self.table.as_ref().map_or(&[], |table| &table.names)
    }

    pub fn poses(&self) -> Vec<Pose> {
        self.table.as_ref().map_or(Vec::new(), StepTable::poses)
    }

    /// Of those that are gone, or that have been spawned.
    pub fn readings(&self, series: Series) -> Readings {
        let Some(table) = &self.table else { return Readings::new() };
        if series == Series::Spawned {
            return table.spawned.iter().map(|(name, &pose)| (name.clone(), Reading::Pose(pose))).collect();
        }
        let gone = table.names.iter().enumerate().filter(|&(index, _)| !table.has(index));
        gone.map(|(_, name)| (name.clone(), Reading::YES)).collect()
    }

    /// Moves on a step, and says whether there was one.
    pub fn advance(&mut self) -> Result<bool> {
        let Some(table) = self.table.as_mut().filter(|table| table.reader.step.is_some()) else { return Ok(false) };
        self.step += 1;
        if table.reader.step.is_some_and(|next| next > self.step + MOST_EMPTY_STEPS) {
            return Err(table.reader.error(format!("over {MOST_EMPTY_STEPS} steps before this row have none")));
        }
        table.read_step(self.step)?;
        Ok(true)
    }

    fn has_more(&self) -> bool {
        self.table.as_ref().is_some_and(|table| table.reader.step.is_some())
    }
}
