//! Finds what casts shadows in a frame: volumes for each light, and triangles for rays. Needs no GPU.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::caster_tree::CasterTree;
use super::cut_outs::{CutOut, Masks};
use super::extrude::{Rays, Volume, extrude};
use super::topology::Topology;
use crate::hash::Hash;
use crate::math::{Bounds, Vec3};
use crate::parallel;
use crate::scene::{Light, LightKind};
use crate::view::{Draw, View};

/// An orthographic view cannot show points at infinity, so there a volume ends this many view
/// depths away: far enough that its far cap clears the scene unless a light all but touches a caster.
const FINITE_LENGTH_IN_VIEW_DEPTHS: f32 = 100.0;

/// Remembers how the triangles meet in each mesh of one scene, and where its textures have holes.
#[derive(Default)]
pub struct Casters {
    topologies: BTreeMap<Key, Topology>,
    masks: Masks,
}

/// The draws of one view whose shadows may be seen.
pub struct Casting<'a> {
    view: &'a View<'a>,
    solids: Vec<&'a Draw<'a>>,
    cut_outs: Vec<(&'a Draw<'a>, CutOut)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Mesh(Hash),
    /// By its address, which is its own as long as the scene lasts.
    RestMesh(usize),
}

impl Key {
    fn of(draw: &Draw) -> Self {
        draw.deformation
            .as_ref()
            .map_or(Self::Mesh(draw.mesh.hash()), |own| Self::RestMesh(Arc::as_ptr(own.rest_mesh).addr()))
    }
}

impl Casters {
    pub fn forget(&mut self, mesh: Hash) {
        self.topologies.remove(&Key::Mesh(mesh));
    }

    pub fn casting<'a>(&mut self, view: &'a View) -> Casting<'a> {
        let mut casting = Casting { view, solids: Vec::new(), cut_outs: Vec::new() };
        for draw in &view.draws {
            let casts = draw.casts_shadow && draw.material.casts_shadow() && !draw.mesh.triangles().is_empty();
            if casts && view.lights.iter().any(|light| may_show(view, light, draw)) {
                match self.masks.cut_out(draw, view.time_s) {
                    Some(cut_out) => casting.cut_outs.push((draw, cut_out)),
                    None => casting.solids.push(draw),
                }
            }
        }
        casting
    }

    /// What `finish` makes of the volume of each solid caster of a light.
    pub fn volumes<T>(&mut self, casting: &Casting, light: &Light, finish: impl Fn(Volume) -> T + Sync) -> Vec<T>
    where
        T: Send + Sync,
    {
        let casters = Vec::from_iter(casting.solids.iter().copied().filter(|draw| may_show(casting.view, light, draw)));
        for draw in &casters {
            self.topologies.entry(Key::of(draw)).or_insert_with(|| match &draw.deformation {
                Some(deformation) => Topology::of_rest_mesh(deformation.rest_mesh),
                None => Topology::of(&draw.mesh),
            });
        }
        let rays = rays_of(casting.view, light);
        let volume =
            |draw: &Draw| extrude(&self.topologies[&Key::of(draw)], draw.mesh.positions(), draw.drawn(), &rays);
        parallel::map(&casters, |draw| draw.mesh.positions().len(), |draw| finish(volume(draw)))
    }
}

impl Casting<'_> {
    /// It has the cut-outs, and the solid casters that may shade what lies within `receivers`.
    pub fn tree(&self, receivers: Option<Bounds>) -> CasterTree {
        let shades = |draw: &&Draw| {
            let lights = self.view.lights.iter().filter(|light| light.shadows);
            receivers.is_some_and(|bounds| lights.clone().any(|light| is_between(draw.sphere(), bounds, light)))
        };
        CasterTree::new(&self.cut_outs, &Vec::from_iter(self.solids.iter().copied().filter(shades)))
    }
}

fn rays_of(view: &View, light: &Light) -> Rays {
    Rays { light: light.kind, length_m: view.frustum.depth_m.map(|depth| depth * FINITE_LENGTH_IN_VIEW_DEPTHS) }
}

fn may_show(view: &View, light: &Light, draw: &Draw) -> bool {
    light.shadows && !view.frustum.planes_beyond(draw.sphere()).any(|plane| rays_of(view, light).lead_away_from(plane))
}

/// Whether a sphere may lie on the way from anything within some bounds to a light.
fn is_between((centre, radius): (Vec3, f32), bounds: Bounds, light: &Light) -> bool {
    let (way, reach) = match light.kind {
        LightKind::Directional { direction } => (-direction, f32::INFINITY),
        LightKind::Point { position, .. } | LightKind::Spot { position, .. } => {
            (position - bounds.centre()).normalize_and_length()
        }
    };
    let nearest = bounds.centre() + way * (centre - bounds.centre()).dot(way).clamp(0.0, reach);
    nearest.distance(centre) <= 1.01 * (radius + bounds.size().length() / 2.0)
}
