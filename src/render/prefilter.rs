//! Blurs a panorama as a lobe of each roughness sees it. It is done on the CPU, so that every driver gets the same.
//!
//! The sphere is unfolded as an octahedron, and cut into a pyramid of cells. A lobe sums fine cells near its middle and
//! coarse ones further out, so all light is counted and even a small sun leaves no speckle.

use crate::math::{Vec2, Vec3};
use crate::scene::Panorama;

/// Cells along a side of the finest level.
pub const FINEST: usize = 256;
const COARSEST: usize = 4;
/// A cell is split if it is nearer than this many radians over the cells in a side.
const SPLIT_WITHIN: f32 = 9.0;

#[derive(Clone, Copy, Default)]
struct Cell {
    /// Radiance times solid angle.
    light: Vec3,
    solid_angle: f32,
    /// Its mean direction, and that of its light.
    middle: Vec3,
    brightest: Vec3,
}

/// The levels, from the coarsest, each in rows.
pub struct Pyramid(Vec<Vec<Cell>>);

impl Pyramid {
    pub fn of(panorama: &Panorama) -> Self {
        let (width, height) = (panorama.width, panorama.pixels.len() / panorama.width);
        // A small image is enlarged, so that no cell is left empty.
        let [across, down] = [(4 * FINEST).div_ceil(width), (2 * FINEST).div_ceil(height)];
        let mut cells = vec![Cell::default(); FINEST * FINEST];
        for (n, (direction, solid_angle)) in Panorama::directions(width * across, height * down).enumerate() {
            let (x, y) = (n % (width * across) / across, n / (width * across) / down);
            let light = Vec3::from(panorama.pixels[y * width + x]) * solid_angle;
            let [column, row] =
                (unfolded(direction) * FINEST as f32).to_array().map(|at| (at as usize).min(FINEST - 1));
            let part = Cell {
                light,
                solid_angle,
                middle: direction * solid_angle,
                brightest: direction * light.element_sum(),
            };
            cells[row * FINEST + column].add(&part);
        }
        let mut levels = vec![cells];
        while levels[0].len() > COARSEST * COARSEST {
            levels.insert(0, halved(&levels[0]));
        }
        for cell in levels.iter_mut().flatten() {
            cell.middle = cell.middle.normalize_or_zero();
            cell.brightest = cell.brightest.normalize_or(cell.middle);
        }
        Self(levels)
    }

    /// The radiance at a corner of the finest cells. Past an edge lies the other half of that edge.
    pub fn sharp(&self, x: usize, y: usize) -> Vec3 {
        let (cells, last, mut sum) = (&self.0[self.0.len() - 1], FINEST as isize - 1, Cell::default());
        for [right, down] in [[-1, -1], [0, -1], [-1, 0], [0, 0]] {
            let (mut column, mut row) = (x as isize + right, y as isize + down);
            if !(0..=last).contains(&column) {
                (column, row) = (column.clamp(0, last), last - row);
            }
            if !(0..=last).contains(&row) {
                (column, row) = (last - column, row.clamp(0, last));
            }
            sum.add(&cells[row as usize * FINEST + column as usize]);
        }
        sum.light / sum.solid_angle
    }

    /// The mean radiance under a GGX lobe that is seen squarely. `at` is from 0 to 1 on the unfolded sphere.
    pub fn blurred(&self, at: Vec2, roughness: f32) -> Vec3 {
        let alpha = roughness * roughness;
        let mut lobe = Lobe { axis: folded(at), alpha, light: Vec3::ZERO, weight: 0.0 };
        for n in 0..COARSEST * COARSEST {
            self.gather(&mut lobe, 0, [n % COARSEST, n / COARSEST]);
        }
        lobe.light / lobe.weight
    }

    fn gather(&self, lobe: &mut Lobe, level: usize, [x, y]: [usize; 2]) {
        let side = COARSEST << level;
        let cell = &self.0[level][y * side + x];
        let distance = cell.middle.distance(lobe.axis).max(lobe.alpha.min(0.3)).min(1.1);
        if side < FINEST && distance * (side as f32) < SPLIT_WITHIN {
            for [right, down] in [[0, 0], [1, 0], [0, 1], [1, 1]] {
                self.gather(lobe, level + 1, [2 * x + right, 2 * y + down]);
            }
        } else {
            lobe.light += cell.light * lobe.weight_of(cell.brightest);
            lobe.weight += cell.solid_angle * lobe.weight_of(cell.middle);
        }
    }
}

struct Lobe {
    axis: Vec3,
    alpha: f32,
    light: Vec3,
    weight: f32,
}

impl Lobe {
    fn weight_of(&self, direction: Vec3) -> f32 {
        let half_sine_squared = direction.distance_squared(self.axis) / 4.0;
        let spread = half_sine_squared + (1.0 - half_sine_squared) * self.alpha * self.alpha;
        (1.0 - 2.0 * half_sine_squared).max(0.0) / (spread * spread)
    }
}

impl Cell {
    fn add(&mut self, other: &Self) {
        self.light += other.light;
        self.solid_angle += other.solid_angle;
        self.middle += other.middle;
        self.brightest += other.brightest;
    }
}

fn halved(cells: &[Cell]) -> Vec<Cell> {
    let side = cells.len().isqrt();
    let mut coarser = vec![Cell::default(); cells.len() / 4];
    for (n, cell) in cells.iter().enumerate() {
        coarser[n / side / 2 * (side / 2) + n % side / 2].add(cell);
    }
    coarser
}

/// As in `environment.wgsl`.
fn unfolded(direction: Vec3) -> Vec2 {
    let flat = Vec2::new(direction.x, direction.z) / direction.abs().element_sum();
    0.5 + 0.5 * if direction.y >= 0.0 { flat } else { over_the_equator(flat) }
}

fn folded(at: Vec2) -> Vec3 {
    let flat = 2.0 * at - 1.0;
    let up = 1.0 - flat.abs().element_sum();
    let flat = if up >= 0.0 { flat } else { over_the_equator(flat) };
    Vec3::new(flat.x, up, flat.y).normalize()
}

fn over_the_equator(flat: Vec2) -> Vec2 {
    (1.0 - Vec2::new(flat.y, flat.x).abs()) * flat.signum()
}
