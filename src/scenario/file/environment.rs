//! The keys of an environment.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::scenario::any::Any;
use crate::scenario::values::{Coordinate, Extent, OneOr};
use crate::scenario::yaml::At;

/// An image by itself, or its keys.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(try_from = "At<Any<EnvironmentKeys>>")]
#[schemars(with = "OneOr<ImageName, EnvironmentKeys>")]
pub struct Environment(pub EnvironmentKeys);

impl Environment {
    /// Stands in place of an image's file, for the built-in panorama.
    pub const NEUTRAL: &str = "neutral";
}

// Unlike other names, it cannot be a number.
#[derive(JsonSchema)]
#[schemars(inline)]
#[expect(dead_code, reason = "only its schema is used")]
struct ImageName(#[schemars(length(min = 1))] String);

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EnvironmentKeys {
    /// An equirectangular image's file: Radiance HDR, or any texture. Default `neutral`.
    pub image: Option<At<String>>,
    /// Multiplies its light. Default `1`.
    pub intensity: Option<Extent>,
    /// Turns it anticlockwise about +Y, in degrees. Default `0`.
    pub rotation: Option<Coordinate>,
    /// Whether it shows in place of the `background`. Default `false`.
    pub visible: Option<bool>,
}

impl TryFrom<At<Any<EnvironmentKeys>>> for Environment {
    type Error = &'static str;

    fn try_from(At { value, span }: At<Any<EnvironmentKeys>>) -> Result<Self, Self::Error> {
        match value {
            Any::Text(value) => Ok(Self(EnvironmentKeys { image: Some(At { value, span }), ..Default::default() })),
            Any::Map(keys) => Ok(Self(keys)),
            _ => Err("must be `neutral`, an image's file, or a map of keys"),
        }
    }
}
