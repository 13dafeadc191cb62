//! The kinds of value that keys hold. Each checks itself as it is read, so its error has its place.
//! An error is a predicate, which the decoder puts after the key's name.

use std::fmt;
use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, Deserializer, IntoDeserializer, MapAccess, SeqAccess};

use super::yaml::{At, slips};
use crate::math::color::linear_rgb;
use crate::math::{Vec3, Vec4};
use crate::world::MAX_SPEED_M_PER_S;

/// Each particle, bone and draw of an entity repeats its name.
const MAX_NAME_BYTES: usize = 1000;

/// Says what a type accepts, in place wherever it is used.
macro_rules! schema_of {
    ([$($parameters:tt)*] $type:ty, $schema:expr) => {
        impl<$($parameters)*> JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> std::borrow::Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema(generator: &mut SchemaGenerator) -> Schema {
                let schema: fn(&mut SchemaGenerator) -> Schema = $schema;
                schema(generator)
            }
        }
    };
}

macro_rules! numbers {
    ($($(#[$doc:meta])* $name:ident: $holds:expr, $rule:literal, $bounds:tt;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Deserialize)]
        #[serde(try_from = "f32")]
        pub struct $name(pub f32);

        schema_of!([] $name, |_| {
            let mut schema = json_schema!($bounds);
            schema.insert("type".to_owned(), "number".into());
            schema
        });

        impl TryFrom<f32> for $name {
            type Error = String;

            fn try_from(number: f32) -> Result<Self, String> {
                let holds: fn(f32) -> bool = $holds;
                if holds(number) { Ok(Self(number)) } else { Err(format!("must be {}, not {}", $rule, short(number))) }
            }
        }

        impl From<$name> for f32 {
            fn from(number: $name) -> f32 {
                number.0
            }
        }
    )*};
}

numbers! {
    Positive: |n| n > 0.0, "above 0", {"exclusiveMinimum": 0};
    NotNegative: |n| n >= 0.0, "0 or more", {"minimum": 0};
    Fraction: |n| (0.0..=1.0).contains(&n), "from 0 to 1", {"minimum": 0, "maximum": 1};
    /// An `f32` has no millimetres left long before these limits.
    Length: |n| (1e-6..=1e6).contains(&n), "from 0.000001 to 1000000 metres", {"minimum": 1e-6, "maximum": 1e6};
    Coordinate: |n| n.abs() <= 1e6, "from -1000000 to 1000000", {"minimum": -1e6, "maximum": 1e6};
    Factor: |n| (1e-6..=1e6).contains(&n.abs()), "from 0.000001 to 1000000, or the negative of that",
        {"minimum": -1e6, "maximum": 1e6, "not": {"exclusiveMinimum": -1e-6, "exclusiveMaximum": 1e-6}};
    Rate: |n| (1.0..=1e5).contains(&n), "from 1 to 100000 steps a second", {"minimum": 1, "maximum": 1e5};
    /// Beyond any machine or material, and still far from overflow.
    Strength: |n| (0.0..=1e12).contains(&n), "from 0 to 1e12", {"minimum": 0, "maximum": 1e12};
    Mass: |n| (1e-9..=1e12).contains(&n), "from 1e-9 to 1e12 kg", {"minimum": 1e-9, "maximum": 1e12};
    Load: |n| n.abs() <= 1e12, "from -1e12 to 1e12", {"minimum": -1e12, "maximum": 1e12};
    Speed: |n| n.abs() <= MAX_SPEED_M_PER_S, "from -10000 to 10000 m/s", {"minimum": -1e4, "maximum": 1e4};
    Duration: |n| (0.0..=1e6).contains(&n), "from 0 to 1000000 seconds", {"minimum": 0, "maximum": 1e6};
    Extent: |n| (0.0..=1e6).contains(&n), "from 0 to 1000000", {"minimum": 0, "maximum": 1e6};
    Refraction: |n| (1.0..=1e3).contains(&n), "from 1 to 1000", {"minimum": 1, "maximum": 1e3};
    Swing: |n| (0.0..=180.0).contains(&n), "from 0 to 180 degrees", {"minimum": 0, "maximum": 180};
    Slope: |n| (0.0..=85.0).contains(&n), "from 0 to 85 degrees", {"minimum": 0, "maximum": 85};
    Opening: |n| (0.01..180.0).contains(&n), "at least 0.01 and under 180 degrees",
        {"minimum": 0.01, "exclusiveMaximum": 180};
}

fn short(number: f32) -> String {
    if number == 0.0 || (1e-6..1e10).contains(&number.abs()) { number.to_string() } else { format!("{number:e}") }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub struct Whole<const LEAST: u32, const MOST: u32>(pub u32);

impl<const LEAST: u32, const MOST: u32> TryFrom<f64> for Whole<LEAST, MOST> {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        if number.fract() == 0.0 && (f64::from(LEAST)..=f64::from(MOST)).contains(&number) {
            return Ok(Self(number as u32));
        }
        Err(format!("must be a whole number from {LEAST} to {MOST}, not {number}"))
    }
}

pub type StepNumber = Whole<0, 1_000_000>;
pub type StepCount = Whole<1, 1_000_000>;
pub type Pixels = Whole<1, 4096>;

/// Three numbers that each pass as an `N`.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Three<N>(pub [N; 3]);

impl<N: Into<f32> + Copy> Three<N> {
    pub fn get(&self) -> Vec3 {
        Vec3::from_array(self.0.map(Into::into))
    }
}

pub type Vector = Three<Coordinate>;

/// Has unit length, however it was written.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Vector")]
pub struct Direction(pub Vec3);

impl TryFrom<Vector> for Direction {
    type Error = &'static str;

    fn try_from(vector: Vector) -> Result<Self, Self::Error> {
        let unit = vector.get().as_dvec3().try_normalize();
        unit.map(|unit| Self(unit.as_vec3())).ok_or("must not be zero, or it points nowhere")
    }
}

/// Written in sRGB, held as linear light.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(from = "[Fraction; 3]")]
pub struct Color(pub Vec3);

impl From<[Fraction; 3]> for Color {
    fn from(channels: [Fraction; 3]) -> Self {
        Self(linear_rgb(channels.map(Into::into)))
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Vec<Fraction>")]
pub struct ColorWithAlpha(pub Vec4);

impl TryFrom<Vec<Fraction>> for ColorWithAlpha {
    type Error = String;

    fn try_from(channels: Vec<Fraction>) -> Result<Self, String> {
        match channels[..] {
            [r, g, b] => Ok(Self(Color::from([r, g, b]).0.extend(1.0))),
            [r, g, b, alpha] => Ok(Self(Color::from([r, g, b]).0.extend(alpha.0))),
            _ => Err(format!("must be a list of 3 or 4 numbers, not a list of {}", channels.len())),
        }
    }
}

/// One number, or the longer form that it stands for.
#[derive(Clone, Copy, Debug)]
pub enum OneOr<N, T> {
    One(N),
    Each(T),
}

impl<'de, N: Deserialize<'de>, T: Deserialize<'de>> Deserialize<'de> for OneOr<N, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(OneOrVisitor(PhantomData))
    }
}

struct OneOrVisitor<N, T>(PhantomData<(N, T)>);

impl<'de, N: Deserialize<'de>, T: Deserialize<'de>> de::Visitor<'de> for OneOrVisitor<N, T> {
    type Value = OneOr<N, T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("one number or several")
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Self::Value, E> {
        N::deserialize(number.into_deserializer()).map(OneOr::One)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let each = T::deserialize(SeqAccessDeserializer::new(&mut items))?;
        match items.next_element::<de::IgnoredAny>()? {
            Some(_) => Err(de::Error::custom("has too many numbers")),
            None => Ok(OneOr::Each(each)),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Self::Value, A::Error> {
        T::deserialize(MapAccessDeserializer::new(entries)).map(OneOr::Each)
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "OneOr<Factor, Vec<Factor>>")]
pub struct Scale(pub Vec3);

impl TryFrom<OneOr<Factor, Vec<Factor>>> for Scale {
    type Error = String;

    fn try_from(written: OneOr<Factor, Vec<Factor>>) -> Result<Self, String> {
        match written {
            OneOr::One(all) => Ok(Self(Vec3::splat(all.0))),
            OneOr::Each(each) => match each[..] {
                [x, y, z] => Ok(Self(Vec3::new(x.0, y.0, z.0))),
                _ => Err(format!("must be a number or a list of 3, not a list of {}", each.len())),
            },
        }
    }
}

/// A name that fits on one line of a CSV file or a terminal.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Name(String);

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        let fault = match &name {
            name if name.is_empty() || name.contains(char::is_control) => {
                "be empty, or hold a line break or other control character".to_owned()
            }
            name if slips::is_wrapped(name) => "start or end with what only looks like a space or a quote".to_owned(),
            name if name.len() > MAX_NAME_BYTES => format!("be over {MAX_NAME_BYTES} bytes long"),
            _ => return Ok(Self(name)),
        };
        Err(format!("must not {fault}"))
    }
}

/// A map from names, in name order whatever the order of the file.
#[derive(Clone, Debug)]
pub struct Named<T>(pub Vec<(At<String>, T)>);

impl<T> Named<T> {
    pub fn position(&self, name: &str) -> Option<usize> {
        self.0.binary_search_by(|(other, _)| other.as_str().cmp(name)).ok()
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        self.position(name).map(|index| &self.0[index].1)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }
}

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Named<T> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map from names")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some((name, value)) = entries.next_entry::<At<Name>, T>()? {
            self.0.push((At { value: name.value.0, span: name.span }, value));
        }
        self.0.sort_by(|(a, _), (b, _)| a.value.cmp(&b.value));
        // YAML holds `1` and `"1"` to be different keys.
        match self.0.windows(2).find(|pair| pair[0].0.value == pair[1].0.value) {
            Some(pair) => Err(de::Error::custom(format!("has the name `{}` twice", pair[0].0.value))),
            None => Ok(self),
        }
    }
}

schema_of!([const LEAST: u32, const MOST: u32] Whole<LEAST, MOST>, |_| {
    json_schema!({"type": "integer", "minimum": LEAST, "maximum": MOST})
});
schema_of!([N: JsonSchema] Three<N>, <[N; 3]>::json_schema);
schema_of!([] Name, |_| json_schema!({"type": "string", "minLength": 1}));
schema_of!([] Direction, Vector::json_schema);
schema_of!([] Color, <[Fraction; 3]>::json_schema);
schema_of!([] ColorWithAlpha, |generator| {
    json_schema!({"type": "array", "items": Fraction::json_schema(generator), "minItems": 3, "maxItems": 4})
});
schema_of!([] Scale, OneOr::<Factor, [Factor; 3]>::json_schema);
schema_of!([N: JsonSchema, T: JsonSchema] OneOr<N, T>, |generator| {
    json_schema!({"anyOf": [generator.subschema_for::<N>(), generator.subschema_for::<T>()]})
});
schema_of!([T: JsonSchema] Named<T>, |generator| {
    json_schema!({"type": "object", "additionalProperties": generator.subschema_for::<T>()})
});
schema_of!([T: JsonSchema] At<T>, SchemaGenerator::subschema_for::<T>);
