//! The keys of a `tolerance`.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::scenario::values::{NotNegative, Whole};
use crate::scenario::yaml::At;
use crate::scene::Leeway;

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
    pub fn leeway(self) -> Leeway {
        // By way of text, so that a limit of 0.1 is not reported as 0.10000000149.
        let exact = |number: NotNegative| number.0.to_string().parse().unwrap_or(number.0.into());
        Leeway {
            distance_m: self.distance.map(|metres| exact(*metres)),
            angle_deg: self.angle.map(|degrees| exact(*degrees)),
            pixel_levels: self.pixel.map(|levels| levels.0 as u8),
            mean_levels: self.mean.map(exact),
        }
    }
}
