//! How far a run may be from its golden, for a whole scenario and for its cameras and entities.

use std::collections::BTreeMap;

use crate::capture::{owner_of, whole_of};
use crate::math::Gap;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    pub pose: Gap,
    /// For any channel of any pixel.
    pub pixel_levels: u8,
    /// For any channel of an object's mean colour.
    pub mean_levels: f64,
}

impl Default for Tolerance {
    fn default() -> Self {
        Self {
            pose: Gap { distance_m: 1e-4, angle_deg: 0.01 },
            // Shaders are compiled for the host CPU, which can move a channel by up to 3 levels.
            pixel_levels: 3,
            // That noise is scattered, so the mean still catches a small, even shift.
            mean_levels: 0.5,
        }
    }
}

/// The limits that one `tolerance` key gives. The others stay as they are around it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PartialTolerance {
    pub distance_m: Option<f64>,
    pub angle_deg: Option<f64>,
    pub pixel_levels: Option<u8>,
    pub mean_levels: Option<f64>,
}

impl PartialTolerance {
    /// That of an entity which is ignored.
    pub const IGNORED: Self = Self {
        distance_m: Some(f64::INFINITY),
        angle_deg: Some(f64::INFINITY),
        pixel_levels: Some(u8::MAX),
        mean_levels: Some(f64::INFINITY),
    };

    pub fn or(self, outer: Self) -> Self {
        Self {
            distance_m: self.distance_m.or(outer.distance_m),
            angle_deg: self.angle_deg.or(outer.angle_deg),
            pixel_levels: self.pixel_levels.or(outer.pixel_levels),
            mean_levels: self.mean_levels.or(outer.mean_levels),
        }
    }

    pub fn over(self, outer: Tolerance) -> Tolerance {
        Tolerance {
            pose: Gap {
                distance_m: self.distance_m.unwrap_or(outer.pose.distance_m),
                angle_deg: self.angle_deg.unwrap_or(outer.pose.angle_deg),
            },
            pixel_levels: self.pixel_levels.unwrap_or(outer.pixel_levels),
            mean_levels: self.mean_levels.unwrap_or(outer.mean_levels),
        }
    }
}

/// An entity's limits come before a camera's, and those before the scenario's.
#[derive(Clone, Debug, Default)]
pub struct Tolerances {
    pub scenario: Tolerance,
    pub cameras: BTreeMap<String, PartialTolerance>,
    /// With what each has from its parents.
    pub entities: BTreeMap<String, PartialTolerance>,
    /// For the bodies of a model's parts, the name of their entity.
    pub owners: BTreeMap<String, String>,
    /// What a unit of a track's position counts for, where that is not 1.
    pub track_scales: BTreeMap<String, f32>,
    /// For the engine's own values that have a limit of their own. That of one which is ignored is infinite.
    pub values: BTreeMap<String, f64>,
}

impl Tolerances {
    /// For a body or a track.
    pub fn of_mover(&self, name: &str) -> Gap {
        let entity = self.owners.get(name).map_or_else(|| owner_of(whole_of(name)), String::as_str);
        self.entities.get(entity).map_or(self.scenario, |own| own.over(self.scenario)).pose
    }

    /// What the position of a body or track is multiplied by, before it is held to its limit.
    pub fn scale_of(&self, name: &str) -> f32 {
        self.track_scales.get(name).copied().unwrap_or(1.0)
    }

    /// The tightest limit of these bodies or tracks, in the units of their own poses.
    pub fn tightest(&self, names: &[String]) -> Gap {
        let mut tightest = Gap { distance_m: f64::INFINITY, angle_deg: f64::INFINITY };
        for name in names {
            let limit = self.of_mover(name);
            tightest.distance_m = tightest.distance_m.min(limit.distance_m / f64::from(self.scale_of(name)));
            tightest.angle_deg = tightest.angle_deg.min(limit.angle_deg);
        }
        tightest
    }

    /// For one of the engine's own values. Its unit is not known, so the usual limit follows its size; but no count,
    /// however large, may be off by one.
    pub fn of_value(&self, name: &str, expected: f64) -> f64 {
        self.values.get(name).copied().unwrap_or((1e-5 * expected.abs()).clamp(1e-9, 1e-3))
    }

    pub fn ignores_mover(&self, name: &str) -> bool {
        self.of_mover(name).distance_m.is_infinite()
    }

    /// For the pixels that show an entity, or the background.
    pub fn in_frame(&self, camera: &str, entity: Option<&str>) -> Tolerance {
        let layers = [self.cameras.get(camera), entity.and_then(|entity| self.entities.get(entity))];
        layers.into_iter().flatten().fold(self.scenario, |outer, own| own.over(outer))
    }

    pub fn ignores(&self, entity: &str) -> bool {
        self.entities.get(entity) == Some(&PartialTolerance::IGNORED)
    }
}
