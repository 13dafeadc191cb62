//! How far rounding moves each body of a scene, and whether the golden lies within that.
//!
//! Bodies that have met so far make an island, which has the width of its widest. So a toppling pile excuses nothing of
//! the door beside it, until a box hits that.

use crate::math::Islands;

/// No ensemble counts as narrower.
pub const LEAST_WIDTH_M: f32 = 1e-4;
/// How many widths the golden may be from the nearest run.
const MOST_WIDTHS: f32 = 2.0;
/// In each island that rounding moves, the golden has a small chance of a turn that no other run takes. With more of them than
/// this, those chances would add up, so the wild ones share one width and the others another.
const MOST_LONE_ISLANDS: usize = 8;
/// A body that rounding sends so far is wild, and so are all that it meets.
const WILD_M: f32 = 0.02;
/// Beyond it, a real change no longer stands out.
const SCATTERED_M: f32 = 0.1;
/// Of all bodies together, so that memory does not grow with the length of a run.
const MOST_CELLS: usize = 500_000;

/// One run's greatest distance from another, for each span of steps and each body.
#[derive(Clone)]
pub struct Distances {
    bodies: usize,
    steps_in_a_span: u32,
    metres: Vec<f32>,
}

impl Distances {
    pub fn new(bodies: usize, steps: u32) -> Self {
        let spans = (MOST_CELLS / bodies.max(1)).clamp(32, 2000) as u32;
        Self { bodies: bodies.max(1), steps_in_a_span: (steps + 1).div_ceil(spans), metres: Vec::new() }
    }

    /// Steps must come in order.
    pub fn add(&mut self, step: u32, metres: impl Iterator<Item = f32>) {
        let start = (step / self.steps_in_a_span) as usize * self.bodies;
        self.metres.resize(start + self.bodies, 0.0);
        self.metres[start..].iter_mut().zip(metres).for_each(|(most, own)| *most = most.max(own));
    }

    /// The last step of the span that has this one.
    pub fn end_of_span(&self, step: u32) -> u32 {
        step - step % self.steps_in_a_span + (self.steps_in_a_span - 1)
    }

    /// Each with its first step.
    fn spans(&self) -> impl Iterator<Item = (u32, &[f32])> {
        (0..).step_by(self.steps_in_a_span as usize).zip(self.metres.chunks(self.bodies))
    }
}

/// Where the golden first lies outside the ensemble.
#[derive(Debug)]
pub struct Excess {
    pub body: String,
    pub step: u32,
    /// From the nearest run.
    pub distance_m: f32,
    pub width_m: f32,
}

/// What rounding does to a scene.
#[derive(Debug)]
pub struct Extent {
    /// The most that it moves any body.
    pub width_m: f32,
    /// The step from which nothing can be told of some bodies.
    pub scattered_at: Option<u32>,
}

pub struct Spread {
    /// From this run to the farthest other.
    widths: Distances,
    /// From the golden to the nearest run.
    nearest: Distances,
    /// The pairs of bodies that meet in the golden, each with its step, in order.
    meetings: Vec<(u32, [usize; 2])>,
    /// By the last step.
    islands: Vec<Vec<usize>>,
}

impl Spread {
    /// Of this run alone.
    pub fn new(to_golden: Distances, meetings: Vec<(u32, [usize; 2])>) -> Self {
        let mut islands = Islands::new(to_golden.bodies);
        for &(_, pair) in &meetings {
            islands.join(pair);
        }
        let widths = Distances { metres: vec![0.0; to_golden.metres.len()], ..to_golden };
        Self { widths, nearest: to_golden, meetings, islands: islands.members() }
    }

    /// Takes in another run, as far as that went.
    pub fn add(&mut self, to_run: &Distances, to_golden: &Distances) {
        self.widths.metres.iter_mut().zip(&to_run.metres).for_each(|(most, &own)| *most = most.max(own));
        self.nearest.metres.iter_mut().zip(&to_golden.metres).for_each(|(least, &own)| *least = least.min(own));
    }

    pub fn is_on_path(&self) -> bool {
        self.nearest.metres.iter().all(|&metres| metres == 0.0)
    }

    /// Whether rounding has done next to nothing to any body.
    pub fn is_steady(&self) -> bool {
        self.extent().width_m < LEAST_WIDTH_M
    }

    /// Of each island, by the last step.
    fn island_widths(&self) -> Vec<f32> {
        let mut by_body = vec![0.0_f32; self.widths.bodies];
        for (_, widths) in self.widths.spans() {
            by_body.iter_mut().zip(widths).for_each(|(most, &own)| *most = most.max(own));
        }
        self.islands.iter().map(|island| island.iter().map(|&body| by_body[body]).fold(0.0, f32::max)).collect()
    }

    pub fn are_wild(&self) -> Vec<bool> {
        let mut are_wild = vec![false; self.widths.bodies];
        for (island, width) in self.islands.iter().zip(self.island_widths()) {
            island.iter().for_each(|&body| are_wild[body] = width >= WILD_M);
        }
        are_wild
    }

    /// The bodies that share a width from the start.
    fn pooled(&self) -> Islands {
        let mut pooled = Islands::new(self.widths.bodies);
        let moved = self.islands.iter().zip(self.island_widths()).filter(|&(_, width)| width >= LEAST_WIDTH_M / 2.0);
        let (wild, tame): (Vec<_>, Vec<_>) = moved.partition(|&(_, width)| width >= WILD_M);
        if wild.len() + tame.len() > MOST_LONE_ISLANDS {
            for pool in [wild, tame] {
                let bodies = Vec::from_iter(pool.iter().flat_map(|(island, _)| *island).copied());
                for pair in bodies.windows(2) {
                    pooled.join([pair[0], pair[1]]);
                }
            }
        }
        pooled
    }

    pub fn excess(&self, name: impl Fn(usize) -> String) -> Option<Excess> {
        let (mut islands, mut meetings) = (self.pooled(), self.meetings.iter().peekable());
        // By an island's first body.
        let mut widths_m = vec![0.0_f32; self.widths.bodies];
        for ((step, widths), (_, nearest)) in self.widths.spans().zip(self.nearest.spans()) {
            while let Some(&(_, pair)) = meetings.next_if(|(met_at, _)| *met_at <= self.widths.end_of_span(step)) {
                islands.join(pair);
            }
            let firsts = Vec::from_iter((0..widths.len()).map(|body| islands.first_of(body)));
            for (body, &first) in firsts.iter().enumerate() {
                widths_m[first] = widths_m[first].max(widths_m[body]).max(widths[body]);
            }
            let in_widths = |body: usize| nearest[body] / widths_m[firsts[body]].max(LEAST_WIDTH_M);
            let farthest = (0..nearest.len()).rev().max_by(|&a, &b| in_widths(a).total_cmp(&in_widths(b)))?;
            if in_widths(farthest) >= MOST_WIDTHS {
                let (distance_m, width_m) = (nearest[farthest], widths_m[firsts[farthest]]);
                return Some(Excess { body: name(farthest), step, distance_m, width_m });
            }
        }
        None
    }

    pub fn extent(&self) -> Extent {
        let mut spans = self.widths.spans();
        Extent {
            width_m: self.widths.metres.iter().copied().fold(0.0, f32::max),
            scattered_at: spans
                .find(|(_, widths)| widths.iter().any(|&width| width > SCATTERED_M))
                .map(|(step, _)| step),
        }
    }
}
