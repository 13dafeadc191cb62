//! The keys of an expectation.

use serde::Deserialize;
use serde::de::{Deserializer, Error};

use crate::scenario::any::Any;
use crate::scenario::values::{NotNegative, StepNumber};
use crate::scenario::yaml::At;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Expect {
    pub value: Option<At<String>>,
    pub always: Option<At<Range>>,
    pub at: Option<At<StepNumber>>,
    pub between: Option<At<Range>>,
    pub reaches: Option<At<f32>>,
    pub touches: Option<At<Pair>>,
    pub never_touches: Option<At<Pair>>,
    pub breaks: Option<At<String>>,
    pub never_breaks: Option<At<String>>,
    pub rests: Option<At<String>>,
    pub max_penetration: Option<At<NotNegative>>,
    pub max_drift: Option<At<NotNegative>>,
    pub of: Option<At<String>>,
    pub from: Option<At<StepNumber>>,
    pub until: Option<At<StepNumber>>,
    pub by: Option<At<StepNumber>>,
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "Vec<At<String>>")]
pub struct Pair(pub [At<String>; 2]);

impl TryFrom<Vec<At<String>>> for Pair {
    type Error = String;

    fn try_from(names: Vec<At<String>>) -> Result<Self, String> {
        let count = names.len();
        names.try_into().map(Self).map_err(|_| format!("must be a list of 2 names, not a list of {count}"))
    }
}

/// The least and the most. An end that is left out is infinite.
#[derive(Clone, Copy, Debug)]
pub struct Range(pub [f32; 2]);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Ends {
    min: Option<f32>,
    max: Option<f32>,
}

impl<'de> Deserialize<'de> for Range {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let [least, most] = match Any::<Ends, Vec<f32>>::deserialize(deserializer)? {
            Any::List(ends) if ends.len() == 2 => [ends[0], ends[1]],
            Any::Map(Ends { min, max }) if min.or(max).is_some() => {
                [min.unwrap_or(f32::NEG_INFINITY), max.unwrap_or(f32::INFINITY)]
            }
            _ => return Err(Error::custom("must be `[least, most]`, `{min: least}` or `{max: most}`")),
        };
        if least > most { Err(Error::custom("must give the lower end first")) } else { Ok(Self([least, most])) }
    }
}
