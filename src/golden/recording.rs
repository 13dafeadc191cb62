//! What `record` writes: `bodies.csv`, `joints.csv`, `tracks.csv`, `values.csv` and `frames/`, as any engine can.
//! With `--animate` there is also `previews/`, which nothing reads back.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::folder::refuse_inside_golden;
use super::frame_files;
use super::preview::Preview;
use super::step_table::{Rows, TableSpec, VALUES_FILE};
use super::table::{Columns, POSES, TableWriter, VALUES};
use crate::capture::{FrameId, Step};
use crate::diagnostic::{Diagnostic, Result};
use crate::disk;
use crate::math::pose_to_array;
use crate::raster::{Image, Save, is_our_animation};

const PREVIEWS_FOLDER: &str = "previews";

pub const TRACKS: TableSpec = TableSpec { file: "tracks.csv", noun: "track", columns: POSES, rows: Rows::Poses };
pub const BODIES: TableSpec = TableSpec {
    file: "bodies.csv",
    noun: "moving body",
    columns: Columns { optional: &["vx", "vy", "vz", "wx", "wy", "wz"], ..POSES },
    rows: Rows::Bodies,
};
pub const JOINTS: TableSpec = TableSpec {
    file: "joints.csv",
    noun: "joint",
    columns: Columns { name: "joint", required: &["value"], optional: &["twist", "drift", "broken"] },
    rows: Rows::Optional,
};

pub(super) fn frame_named(file_name: &str) -> Option<FrameId> {
    FrameId::parse(file_name.strip_suffix(".png")?)
}

fn in_the_way(path: &Path) -> Diagnostic {
    Diagnostic::in_file(path, "this file is not from a recording, so it is not replaced").help("choose another `--out`")
}

/// Only its start is read, since a preview can be of any length. One that was cut off may have no more than that.
fn is_our_preview(path: &Path) -> bool {
    disk::file_name(path).ends_with(".png") && disk::start_of(path).is_some_and(|start| is_our_animation(&start))
}

/// A table, with the names of what it has a row of at each step.
struct NamedTable {
    names: Vec<String>,
    table: TableWriter,
}

pub struct RecordingWriter {
    frames: PathBuf,
    previews_folder: PathBuf,
    /// By camera.
    previews: BTreeMap<String, Preview>,
    bodies: NamedTable,
    joints: NamedTable,
    /// `None` if there are none.
    tracks: Option<NamedTable>,
    values_path: PathBuf,
    /// `None` until there is a value.
    values: Option<TableWriter>,
    /// As they were at the last step.
    gone: Vec<usize>,
    spawned: BTreeSet<String>,
}

impl RecordingWriter {
    /// Replaces an earlier recording in the folder, and nothing else.
    pub fn create(folder: &Path, bodies: Vec<String>, joints: Vec<String>, tracks: Vec<String>) -> Result<Self> {
        let frames = folder.join(frame_files::FOLDER);
        refuse_inside_golden(folder, "a recording cannot go there")?;
        let tables = [BODIES, JOINTS, TRACKS].map(|spec| (spec.file, spec.columns));
        for (file, columns) in tables.into_iter().chain([(VALUES_FILE, VALUES)]) {
            let path = folder.join(file);
            if disk::is_taken(&path) && (path.is_symlink() || !columns.could_have_written(&path)) {
                return Err(in_the_way(&path));
            }
        }
        disk::remove_our_pngs(&frames, |name| frame_named(name).is_some())?;
        let previews = folder.join(PREVIEWS_FOLDER);
        for old in disk::list(&previews).iter().filter(|path| is_our_preview(path)) {
            disk::remove(old)?;
            disk::remove_if_empty(&previews);
        }
        [TRACKS.file, VALUES_FILE].iter().try_for_each(|file| disk::remove(&folder.join(file)))?;
        let table = |names: Vec<String>, spec: TableSpec| {
            TableWriter::create(folder.join(spec.file), &spec.columns).map(|table| NamedTable { names, table })
        };
        Ok(Self {
            frames,
            previews_folder: previews,
            previews: BTreeMap::new(),
            bodies: table(bodies, BODIES)?,
            joints: table(joints, JOINTS)?,
            tracks: (!tracks.is_empty()).then(|| table(tracks, TRACKS)).transpose()?,
            values_path: folder.join(VALUES_FILE),
            values: None,
            gone: Vec::new(),
            spawned: BTreeSet::new(),
        })
    }

    pub fn add_step(&mut self, step: &Step) -> Result<()> {
        if let Some(NamedTable { names, table }) = &mut self.tracks {
            for (name, pose) in names.iter().zip(&step.tracks) {
                table.row(step.number, name, pose_to_array(pose))?;
            }
        }
        self.add_bodies(step)?;
        self.add_values(step)?;
        let NamedTable { names, table } = &mut self.joints;
        names.iter().zip(&step.joints).try_for_each(|(name, joint)| {
            table.row(step.number, name, [joint.value, joint.twist_deg, joint.drift_m, joint.broken.into()])
        })
    }

    fn add_bodies(&mut self, step: &Step) -> Result<()> {
        let NamedTable { names, table } = &mut self.bodies;
        for (index, ((name, pose), velocity)) in names.iter().zip(&step.poses).zip(&step.velocities).enumerate() {
            if !step.is_gone(index) {
                let speeds = [velocity.linear_m_per_s, velocity.angular_deg_per_s].map(|vector| vector.to_array());
                table.row(step.number, name, pose_to_array(pose).into_iter().chain(speeds.into_iter().flatten()))?;
            } else if self.gone.binary_search(&index).is_err() {
                table.empty_row(step.number, name)?;
            }
        }
        for (name, pose) in &step.spawned {
            table.row(step.number, name, pose_to_array(pose).into_iter().chain([0.0; 6]))?;
        }
        for name in self.spawned.iter().filter(|&name| !step.spawned.contains_key(name)) {
            table.empty_row(step.number, name)?;
        }
        self.gone.clone_from(&step.gone);
        self.spawned = step.spawned.keys().cloned().collect();
        Ok(())
    }

    fn add_values(&mut self, step: &Step) -> Result<()> {
        for (name, &value) in &step.values {
            let table = match &mut self.values {
                Some(table) => table,
                None => self.values.insert(TableWriter::create(self.values_path.clone(), &VALUES)?),
            };
            table.row(step.number, name, [value])?;
        }
        Ok(())
    }

    pub fn add_frame(&mut self, id: &FrameId, image: &Image) -> Result<()> {
        let path = self.frames.join(format!("{id}.png"));
        if disk::write_our_png(&path, &image.to_png(Save::Time))? { Ok(()) } else { Err(in_the_way(&path)) }
    }

    pub fn start_preview(&mut self, camera: &str, size: [u32; 2], frames: u32) -> Result<()> {
        let path = self.previews_folder.join(format!("{camera}.png"));
        if disk::is_taken(&path) {
            return Err(in_the_way(&path));
        }
        self.previews.insert(camera.to_owned(), Preview::create(path, size, frames)?);
        Ok(())
    }

    pub fn add_to_preview(&mut self, camera: &str, image: Image, shown_ms: u16) -> Result<()> {
        let Some(preview) = self.previews.get_mut(camera) else { return Ok(()) };
        preview.add(image, shown_ms)
    }

    pub fn finish(self) -> Result<()> {
        for preview in self.previews.into_values() {
            preview.finish()?;
        }
        let tracks = self.tracks.map(|tracks| tracks.table);
        for table in [self.values, Some(self.bodies.table), Some(self.joints.table), tracks].into_iter().flatten() {
            table.finish()?;
        }
        Ok(())
    }
}
