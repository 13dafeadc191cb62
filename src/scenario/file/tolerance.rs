//! The keys of a `tolerance`.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::scenario::values::{NotNegative, Whole};
use crate::scenario::yaml::At;
use crate::scene::PartialTolerance;

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tolerance {
    /// The metres that a body or track may be off. Default `0.0001`.
    pub distance: Option<At<NotNegative>>,
    /// The degrees that it may be turned. Default `0.01`.
    pub angle: Option<At<NotNegative>>,
    /// The levels, of 255, by which a channel of a pixel may differ. Default `3`.
    pub pixel: Option<Whole<0, 254>>,
    /// The levels by which an object's mean colour may move. Default `0.5`.
    pub mean: Option<NotNegative>,
}

impl Tolerance {
    pub fn limits(self) -> PartialTolerance {
        PartialTolerance {
            distance_m: self.distance.map(|metres| exact(*metres)),
            angle_deg: self.angle.map(|degrees| exact(*degrees)),
            pixel_levels: self.pixel.map(|levels| levels.0 as u8),
            mean_levels: self.mean.map(exact),
        }
    }
}

/// How one of the engine's own values is compared.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EngineValue {
    /// How far it may be from the golden's. Default: a hundred-thousandth of that, from `1e-9` up to `0.001`.
    pub tolerance: Option<At<NotNegative>>,
    /// It is not compared.
    pub ignore: Option<bool>,
}

impl EngineValue {
    pub fn limit(self) -> Option<f64> {
        if self.ignore == Some(true) { Some(f64::INFINITY) } else { self.tolerance.map(|limit| exact(*limit)) }
    }
}

/// By way of text, so that a limit of 0.1 is not reported as 0.10000000149.
fn exact(number: NotNegative) -> f64 {
    number.0.to_string().parse().unwrap_or(number.0.into())
}
