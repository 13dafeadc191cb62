//! The keys of a `tolerance`.

use serde::Deserialize;

use crate::scenario::values::{NotNegative, Whole};
use crate::scenario::yaml::At;
use crate::scene::Leeway;

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tolerance {
    pub distance: Option<At<NotNegative>>,
    pub angle: Option<At<NotNegative>>,
    pub pixel: Option<Whole<0, 254>>,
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
