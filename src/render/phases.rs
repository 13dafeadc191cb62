//! Which draws can be seen, and in what order they are drawn. Needs no GPU.

use super::script::may_stray;
use super::settings::Settings;
use crate::math::{Bounds, Vec2};
use crate::scene::{Material, Transparency};
use crate::view::{Draw, Origin, View};

/// Places in the draw list.
#[derive(Default)]
pub struct Phases {
    /// The very early ones, then the opaque and alpha-tested ones.
    pub solid: Vec<usize>,
    /// Far to near: what lies beyond the water, the water, and what lies on the camera's side. Glass is among them.
    pub blended: Vec<usize>,
    pub overlay: Vec<usize>,
}

impl Phases {
    pub fn of(view: &View, settings: &Settings) -> Self {
        let mode = |&index: &usize| view.draws[index].material.transparency;
        let mut phases = Self::default();
        for (index, draw) in view.draws.iter().enumerate() {
            let (centre, radius) = draw.sphere();
            match draw.origin {
                Origin::Overlay => phases.overlay.push(index),
                _ if view.frustum.planes_beyond((centre, radius * settings.cull_reach)).next().is_some()
                    && !may_stray(&draw.material) => {}
                _ if draw.material.shows_through() => phases.blended.push(index),
                _ => phases.solid.push(index),
            }
        }
        // Both sorts are stable, so ties keep the order of names.
        phases.solid.sort_by_key(|index| mode(index) != Transparency::Early);

        // Water that is out of view counts too, or turning the camera would change the order.
        let waters = view.draws.iter().filter(|draw| draw.material.transparency == Transparency::Water);
        let line = waters.filter_map(|water| water.corners().map(|corner| corner.y).reduce(f32::max)).reduce(f32::min);
        let keyed = phases.blended.iter().map(|index| {
            let centre = view.draws[*index].sphere().0;
            let is_beyond = line.is_some_and(|line| (centre.y < line) != (view.frustum.viewpoint.position.y < line));
            let turn = if mode(index) == Transparency::Water { 1 } else { 2 * u8::from(!is_beyond) };
            (turn, view.frustum.distance_to(centre), *index)
        });
        let mut keyed: Vec<_> = keyed.collect();
        keyed.sort_by(|a, b| a.0.cmp(&b.0).then((settings.blend_order)(&a.1, &b.1)));
        phases.blended = keyed.into_iter().map(|(.., index)| index).collect();
        phases
    }

    /// The blended draws, in runs that can each share one copy of the frame so far: nothing in a run refracts what is
    /// drawn earlier in it.
    pub fn blended_runs(&self, view: &View) -> Vec<&[usize]> {
        if !self.blended.iter().any(|&index| refracts(&view.draws[index].material)) {
            return vec![&self.blended];
        }
        let (mut runs, mut start, mut covered) = (Vec::new(), 0, [0; TILES]);
        for (place, &index) in self.blended.iter().enumerate() {
            let (draw, own) = (&view.draws[index], tiles_of(&view.draws[index], view));
            if refracts(&draw.material) && covered.iter().zip(own).any(|(covered, own)| covered & own != 0) {
                runs.push(&self.blended[start..place]);
                (start, covered) = (place, [0; TILES]);
            }
            covered.iter_mut().zip(own).for_each(|(covered, own)| *covered |= own);
        }
        runs.push(&self.blended[start..]);
        runs
    }

    /// Around all that must find its own shadows by rays: glass, and the passes of scripts that are not solid.
    pub fn ray_receivers(&self, view: &View) -> Option<Bounds> {
        let receives = |material: &Material| {
            let scripted = material.script.as_ref().filter(|script| script.receives_shadows).is_some_and(|script| {
                script.passes[usize::from(!material.transparency.blends())..].iter().any(|pass| pass.lit)
            });
            scripted || material.transmits()
        };
        let draws = self.solid.iter().chain(&self.blended).map(|&index| &view.draws[index]);
        Bounds::around(draws.filter(|draw| receives(&draw.material)).flat_map(Draw::corners))
    }
}

/// Whether it reads the frame so far.
pub fn refracts(material: &Material) -> bool {
    material.transmits() || material.distortion.is_some()
}

/// Along each side of the frame.
const TILES: usize = 64;

/// For each row of tiles, a bit for each that a draw may cover.
fn tiles_of(draw: &Draw, view: &View) -> [u64; TILES] {
    let (mut least, mut most) = (Vec2::MAX, Vec2::MIN);
    for corner in draw.corners() {
        let clip = view.frustum.to_clip * corner.extend(1.0);
        if clip.w <= 0.0 || may_stray(&draw.material) {
            return [u64::MAX; TILES];
        }
        let at = Vec2::new(clip.x, clip.y) / clip.w;
        (least, most) = (least.min(at), most.max(at));
    }
    let tile = |at: f32| (((at + 1.0) / 2.0 * TILES as f32) as usize).min(TILES - 1);
    let columns = u64::MAX << tile(least.x) & u64::MAX >> (TILES - 1 - tile(most.x));
    std::array::from_fn(|row| if (tile(least.y)..=tile(most.y)).contains(&row) { columns } else { 0 })
}
