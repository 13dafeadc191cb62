//! The keys of a `budget`.

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use crate::capture::Count;
use crate::scenario::any::Any;
use crate::scenario::values::Whole;
use crate::scenario::yaml::At;

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Budget {
    /// How much every count may grow over the golden's, unless it has a `growth` of its own.
    pub growth: Option<At<Percent>>,
    /// The bodies that are not asleep after a step.
    awake_bodies: Option<At<Limit>>,
    /// The pairs of colliders that are near enough for their contacts to be looked for.
    contact_pairs: Option<At<Limit>>,
    /// The contact patches and joints that are solved in a step.
    solver_constraints: Option<At<Limit>>,
    /// In all the passes of a frame.
    draw_calls: Option<At<Limit>>,
    /// Of meshes, in all the passes of a frame.
    triangles: Option<At<Limit>>,
    /// Of shadow volumes, in a frame.
    volume_triangles: Option<At<Limit>>,
    /// The vertices that skins and morph targets move for a frame.
    skinned_vertices: Option<At<Limit>>,
    /// What is sent to the device for a frame.
    bytes_uploaded: Option<At<Limit>>,
}

impl Budget {
    pub fn of(&self, count: Count) -> &Option<At<Limit>> {
        match count {
            Count::AwakeBodies => &self.awake_bodies,
            Count::ContactPairs => &self.contact_pairs,
            Count::SolverConstraints => &self.solver_constraints,
            Count::DrawCalls => &self.draw_calls,
            Count::Triangles => &self.triangles,
            Count::VolumeTriangles => &self.volume_triangles,
            Count::SkinnedVertices => &self.skinned_vertices,
            Count::BytesUploaded => &self.bytes_uploaded,
        }
    }
}

type Most = Whole<0, { u32::MAX }>;

/// A number is a `max`, and a percentage a `growth`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Any<Limits>")]
#[schemars(schema_with = "limit")]
pub struct Limit(pub Limits);

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Limits {
    /// In any one step or frame.
    pub max: Option<Most>,
    /// How much the whole run's count may grow over the golden's.
    pub growth: Option<Percent>,
}

fn limit(generator: &mut SchemaGenerator) -> Schema {
    let forms = [generator.subschema_for::<Most>(), percent(generator), generator.subschema_for::<Limits>()];
    json_schema!({"anyOf": forms})
}

impl TryFrom<Any<Limits>> for Limit {
    type Error = String;

    fn try_from(written: Any<Limits>) -> Result<Self, String> {
        Ok(Self(match written {
            Any::Number(most) => Limits { max: Some(most.try_into()?), growth: None },
            Any::Text(text) if text.contains('%') => Limits { max: None, growth: Some(Any::Text(text).try_into()?) },
            Any::Map(limits) if limits.max.is_some() || limits.growth.is_some() => limits,
            _ => return Err("must be a number, a percentage such as `10%`, or a map with `max` or `growth`".to_owned()),
        }))
    }
}

/// The sign is needed, since a bare 0.1 could be a tenth or a thousandth.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Any")]
#[schemars(schema_with = "percent")]
pub struct Percent(pub f64);

fn percent(_: &mut SchemaGenerator) -> Schema {
    json_schema!({"type": "string", "pattern": "^\\+?[0-9]*\\.?[0-9]+ ?%$"})
}

impl TryFrom<Any> for Percent {
    type Error = &'static str;

    fn try_from(written: Any) -> Result<Self, Self::Error> {
        let text = if let Any::Text(text) = &written { text.strip_suffix('%') } else { None };
        let number = text.and_then(|text| text.trim_end().parse().ok()).filter(|n: &f64| n.is_finite() && *n >= 0.0);
        number.map(Self).ok_or("must be a percentage of 0 or more, such as `10%`")
    }
}
