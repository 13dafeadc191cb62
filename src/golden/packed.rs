//! The file of a trajectory that is too big for text. `docs/golden-format.md` has its layout.
//!
//! Steps come in blocks. Each step has the sums of its exact poses, so a run that is the same unpacks nothing.

use std::fs::File;
use std::io::{BufReader, BufWriter, Read, Write as _};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::damage::damaged;
use crate::capture::{Grid, KeptStep, Sums};
use crate::diagnostic::{Diagnostic, Result};
use crate::disk;
use crate::math::{Pose, is_unit, pose_from_array, pose_to_array};

/// With its zero, Git takes the file for binary.
const MAGIC: &[u8] = b"simtest poses\0";
const POSES_IN_A_BLOCK: usize = 1 << 17;
const MAX_HEADER_BYTES: usize = 64 << 20;
/// Seven numbers, each as a residual of up to ten bytes and as an `f32`, and a step's flag.
const MAX_POSE_BYTES: usize = 7 * (10 + 4) + 1;
/// The two sums of a step.
const SUMS_BYTES: u64 = 2 * 8;
const EXACT_POSE_BYTES: usize = 7 * 4;
const DEFLATE_LEVEL: u8 = 4;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    names: Vec<String>,
    places: [u8; 2],
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    all_exact: bool,
}

fn steps_in_a_block(bodies: usize) -> usize {
    (POSES_IN_A_BLOCK / bodies.max(1)).clamp(8, 1024)
}

pub fn is_packed(path: &Path) -> bool {
    disk::start_of(path).is_some_and(|start| start.starts_with(MAGIC))
}

pub struct PackedWriter {
    path: PathBuf,
    file: BufWriter<File>,
    grid: Grid,
    all_exact: bool,
    bodies: usize,
    /// These are of the block that is being filled.
    sums: Vec<Sums>,
    is_exact: Vec<u8>,
    exact: Vec<u8>,
    cells: Vec<[i64; 7]>,
}

impl PackedWriter {
    pub fn create(path: PathBuf, names: Vec<String>, grid: Grid, all_exact: bool) -> Result<Self> {
        let file = BufWriter::new(disk::create(&path)?);
        let mut writer = Self {
            path,
            file,
            grid,
            all_exact,
            bodies: names.len(),
            sums: Vec::new(),
            is_exact: Vec::new(),
            exact: Vec::new(),
            cells: Vec::new(),
        };
        let header = serde_json::to_vec(&Header { names, places: grid.places, all_exact }).expect("it is plain data");
        writer.write(MAGIC)?;
        writer.write_deflated(&header)?;
        Ok(writer)
    }

    pub fn step(&mut self, step: u32, poses: &[Pose], keep_exact: bool) -> Result<()> {
        let keep_exact = keep_exact || self.all_exact || !poses.iter().all(Grid::reaches);
        self.sums.push(Sums::of(step, poses));
        self.is_exact.push(keep_exact.into());
        if keep_exact {
            self.exact.extend(poses.iter().flat_map(pose_to_array).flat_map(|number| (number + 0.0).to_le_bytes()));
        }
        self.cells.extend(poses.iter().map(|pose| self.grid.cells_of(pose)));
        if self.sums.len() == steps_in_a_block(self.bodies) { self.write_block() } else { Ok(()) }
    }

    /// Gives the file's path, once all of it is written.
    pub fn finish(mut self) -> Result<PathBuf> {
        if !self.sums.is_empty() {
            self.write_block()?;
        }
        self.file.flush().map_err(|error| disk::cannot_write(&self.path, &error))?;
        Ok(self.path)
    }

    fn write_block(&mut self) -> Result<()> {
        let sums = self.sums.drain(..).flat_map(|sums| [sums.plain, sums.weighted]).flat_map(u64::to_le_bytes);
        let sums: Vec<u8> = sums.collect();
        let mut bytes = std::mem::take(&mut self.is_exact);
        bytes.append(&mut self.exact);
        for body in 0..self.bodies {
            for number in 0..7 {
                let mut predictor = Predictor::default();
                for cells in self.cells[body..].iter().step_by(self.bodies) {
                    write_varint(cells[number].wrapping_sub(predictor.guess()), &mut bytes);
                    predictor.learn(cells[number]);
                }
            }
        }
        self.cells.clear();
        self.write(&sums)?;
        self.write_deflated(&bytes)
    }

    fn write_deflated(&mut self, bytes: &[u8]) -> Result<()> {
        let deflated = miniz_oxide::deflate::compress_to_vec(bytes, DEFLATE_LEVEL);
        self.write(&(deflated.len() as u32).to_le_bytes())?;
        self.write(&deflated)
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).map_err(|error| disk::cannot_write(&self.path, &error))
    }
}

pub struct PackedReader {
    path: PathBuf,
    file: BufReader<disk::Reader>,
    pub names: Vec<String>,
    grid: Grid,
    all_exact: bool,
    /// How many are in the blocks that have not been read.
    steps_left: u64,
    /// These are of the block that was read last.
    first_step: u32,
    sums: Vec<Sums>,
    deflated: Vec<u8>,
    unpacked: Option<Block>,
}

struct Block {
    is_exact: Vec<bool>,
    /// By step, and then by body.
    poses: Vec<Pose>,
}

impl PackedReader {
    pub fn open(path: &Path, last_step: u32) -> Result<Self> {
        let mut file = BufReader::new(disk::open(path)?);
        let header = read_header(&mut file).ok_or_else(|| unsound(path))?;
        Ok(Self {
            path: path.to_owned(),
            file,
            names: header.names,
            grid: Grid { places: header.places },
            all_exact: header.all_exact,
            steps_left: u64::from(last_step) + 1,
            first_step: 0,
            sums: Vec::new(),
            deflated: Vec::new(),
            unpacked: None,
        })
    }

    /// Steps must be asked for in order. A `guess` that is right is given back, and spares the unpacking.
    pub fn step<'a>(&'a mut self, step: u32, guess: &'a [Pose]) -> Result<KeptStep<'a>> {
        while (step - self.first_step) as usize >= self.sums.len() {
            self.read_block().ok_or_else(|| unsound(&self.path))?;
        }
        let (index, bodies) = ((step - self.first_step) as usize, self.names.len());
        let (grid, sums) = (self.grid, self.sums[index]);
        if guess.len() == bodies && Sums::of(step, guess) == sums {
            return Ok(KeptStep::Poses(guess));
        }
        let block = self.block()?;
        let poses = &block.poses[index * bodies..][..bodies];
        Ok(if block.is_exact[index] { KeptStep::Poses(poses) } else { KeptStep::Rounded(poses, grid, sums) })
    }

    /// `None` is exact.
    pub fn is_as_fine_as(&self, grid: Option<Grid>) -> bool {
        self.all_exact || grid.is_some_and(|grid| [0, 1].iter().all(|&n| grid.places[n] <= self.grid.places[n]))
    }

    pub fn read_through(mut self) -> Result<()> {
        while self.steps_left > 0 {
            self.read_block().ok_or_else(|| unsound(&self.path))?;
            self.block()?;
        }
        if read_bytes(&mut self.file, 1).is_some() { Err(unsound(&self.path)) } else { Ok(()) }
    }

    fn read_block(&mut self) -> Option<()> {
        if self.steps_left == 0 {
            return None;
        }
        let steps = self.steps_left.min(steps_in_a_block(self.names.len()) as u64);
        let bytes = read_bytes(&mut self.file, SUMS_BYTES * steps)?;
        let (numbers, _) = bytes.as_chunks::<8>();
        let sums = numbers
            .chunks(2)
            .map(|two| Sums { plain: u64::from_le_bytes(two[0]), weighted: u64::from_le_bytes(two[1]) });
        self.first_step += self.sums.len() as u32;
        self.steps_left -= steps;
        self.deflated = read_deflated(&mut self.file)?;
        self.sums = sums.collect();
        self.unpacked = None;
        Some(())
    }

    fn block(&mut self) -> Result<&Block> {
        if self.unpacked.is_none() {
            self.unpacked = unpack(&self.deflated, self.grid, self.sums.len(), self.names.len());
        }
        self.unpacked.as_ref().ok_or_else(|| unsound(&self.path))
    }
}

fn unsound(path: &Path) -> Diagnostic {
    damaged(path, "it does not hold the poses of each step")
}

fn read_header(file: &mut impl Read) -> Option<Header> {
    read_bytes(file, MAGIC.len() as u64).filter(|magic| magic == MAGIC)?;
    let header: Header = serde_json::from_slice(&inflate(&read_deflated(file)?, MAX_HEADER_BYTES)?).ok()?;
    let is_sound = header.names.is_sorted_by(|a, b| a < b) && header.places.iter().all(|&n| n <= Grid::MOST_PLACES);
    is_sound.then_some(header)
}

fn unpack(deflated: &[u8], grid: Grid, steps: usize, bodies: usize) -> Option<Block> {
    let bytes = inflate(deflated, steps * bodies.max(1) * MAX_POSE_BYTES)?;
    let (flags, rest) = bytes.split_at_checked(steps)?;
    let is_exact: Vec<bool> = flags.iter().map(|&flag| flag != 0).collect();
    let exact_steps = is_exact.iter().filter(|&&flag| flag).count();
    let (exact, mut residuals) = rest.split_at_checked(EXACT_POSE_BYTES * bodies * exact_steps)?;
    if residuals.len() < 7 * steps * bodies {
        return None;
    }

    let (mut poses, mut cells) = (vec![Pose::IDENTITY; steps * bodies], vec![[0; 7]; steps]);
    for body in 0..bodies {
        for number in 0..7 {
            let mut predictor = Predictor::default();
            for cells in &mut cells {
                cells[number] = read_varint(&mut residuals)?.wrapping_add(predictor.guess());
                predictor.learn(cells[number]);
            }
        }
        for (step, &cells) in cells.iter().enumerate() {
            poses[step * bodies + body] = grid.pose_of(cells);
        }
    }
    let slots = (0..steps).filter(|&step| is_exact[step]).flat_map(|step| step * bodies..(step + 1) * bodies);
    for (slot, numbers) in slots.zip(exact.as_chunks::<4>().0.chunks(7)) {
        poses[slot] = pose_from_array(std::array::from_fn(|n| f32::from_le_bytes(numbers[n])));
    }
    let is_sound = residuals.is_empty() && poses.iter().all(|pose| pose.is_finite() && is_unit(pose.rotation));
    is_sound.then_some(Block { is_exact, poses })
}

fn inflate(deflated: &[u8], most_bytes: usize) -> Option<Vec<u8>> {
    miniz_oxide::inflate::decompress_to_vec_with_limit(deflated, most_bytes).ok()
}

fn read_deflated(file: &mut impl Read) -> Option<Vec<u8>> {
    let length = u32::from_le_bytes(read_bytes(file, 4)?.try_into().ok()?);
    read_bytes(file, length.into())
}

/// It takes no more memory than the file has bytes, whatever `count` claims.
fn read_bytes(file: &mut impl Read, count: u64) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = file.take(count).read_to_end(&mut bytes).ok()?;
    (read as u64 == count).then_some(bytes)
}

/// Expects a number to go on as it went.
#[derive(Default)]
struct Predictor {
    last: Option<i64>,
    change: i64,
}

impl Predictor {
    fn guess(&self) -> i64 {
        self.last.unwrap_or(0).wrapping_add(self.change)
    }

    fn learn(&mut self, number: i64) {
        self.change = self.last.replace(number).map_or(0, |last| number.wrapping_sub(last));
    }
}

/// Zigzag, and then LEB128.
fn write_varint(number: i64, bytes: &mut Vec<u8>) {
    let mut rest = ((number << 1) ^ (number >> 63)) as u64;
    while rest >= 0x80 {
        bytes.push(rest as u8 | 0x80);
        rest >>= 7;
    }
    bytes.push(rest as u8);
}

fn read_varint(bytes: &mut &[u8]) -> Option<i64> {
    let length = bytes.iter().take(10).position(|&byte| byte < 0x80)? + 1;
    let zigzag = bytes.split_off(..length)?.iter().rfold(0_u64, |high, &byte| high << 7 | u64::from(byte & 0x7f));
    Some((zigzag >> 1) as i64 ^ -((zigzag & 1) as i64))
}
