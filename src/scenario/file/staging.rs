//! The keys that change how an entity looks and not what it is: clips, poses, attachments, transforms and particles.

use serde::Deserialize;

use super::Material;
use crate::math::{Affine, Mat4, rotation_from_degrees};
use crate::scenario::any::Any;
use crate::scenario::values::{
    ColorWithAlpha, Coordinate, Duration, Fraction, Length, Named, OneOr, Positive, Scale, StepNumber, Swing, Vector,
    Whole,
};
use crate::scenario::yaml::At;
use crate::scene::Front;

/// A clip by itself, one layer, or a list of layers.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "At<Any<Layer, Vec<Layer>>>")]
pub struct Animation(pub Vec<Layer>);

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    pub clip: At<ClipChoice>,
    pub speed: Option<Coordinate>,
    pub start: Option<Coordinate>,
    #[serde(rename = "loop")]
    pub loops: Option<bool>,
    pub weight: Option<Fraction>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Any")]
pub enum ClipChoice {
    Name(String),
    Number(usize),
}

impl<M, L> TryFrom<Any<M, L>> for ClipChoice {
    type Error = &'static str;

    fn try_from(written: Any<M, L>) -> Result<Self, Self::Error> {
        match written {
            Any::Text(name) => Ok(Self::Name(name)),
            Any::Number(number) if number >= 0.0 && number.fract() == 0.0 => Ok(Self::Number(number as usize)),
            _ => Err("must be a clip's name, or its number from 0"),
        }
    }
}

impl TryFrom<At<Any<Layer, Vec<Layer>>>> for Animation {
    type Error = &'static str;

    fn try_from(At { value, span }: At<Any<Layer, Vec<Layer>>>) -> Result<Self, Self::Error> {
        Ok(Self(match value {
            Any::Map(layer) => vec![layer],
            Any::List(layers) => layers,
            clip => vec![Layer {
                clip: At { value: clip.try_into()?, span },
                speed: None,
                start: None,
                loops: None,
                weight: None,
            }],
        }))
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BonePose {
    pub rotation: Option<Vector>,
    pub position: Option<Vector>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attach {
    /// Only on the timeline.
    pub entity: Option<At<String>>,
    pub to: At<String>,
    pub bone: Option<At<String>>,
    pub by: Option<At<String>>,
    pub transform: Option<Transform>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Play {
    pub entity: At<String>,
    pub animation: Animation,
    pub fade: Option<StepNumber>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pose {
    pub entity: At<String>,
    pub bones: Named<BonePose>,
    pub over: Option<StepNumber>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetMaterial {
    pub entity: At<String>,
    pub material: Material,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BillboardKind {
    Point,
    Axis,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Particles {
    pub seed: Option<Whole<0, { u32::MAX }>>,
    pub rate: Option<Positive>,
    pub life: Option<Duration>,
    pub warm_up: Option<Duration>,
    pub radius: Option<Length>,
    pub velocity: Option<Vector>,
    pub spread: Option<Swing>,
    pub acceleration: Option<Vector>,
    pub variation: Option<Fraction>,
    pub size: Option<OneOr<Length, [Length; 2]>>,
    pub color: Option<ColorWithAlpha>,
    pub end_color: Option<ColorWithAlpha>,
}

/// The rows of a 3 × 4 matrix in thousandths, or moves that are made in order.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Vec<Any<Move>>")]
pub struct Transform {
    written: Affine,
    is_matrix: bool,
}

impl Transform {
    /// In the axes of a model with this front.
    pub fn on(self, front: Front) -> Affine {
        if self.is_matrix { front.as_in_engine(self.written) } else { self.written }
    }

    /// Whether it comes from OpenClonk, and is for one of that game's models.
    pub fn is_native(self, front: Front) -> bool {
        self.is_matrix && front == Front::OpenClonk
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Move {
    translate: Option<Vector>,
    rotate: Option<Vector>,
    scale: Option<Scale>,
}

impl TryFrom<Vec<Any<Move>>> for Transform {
    type Error = &'static str;

    fn try_from(items: Vec<Any<Move>>) -> Result<Self, Self::Error> {
        let (mut numbers, mut moved) = (Vec::new(), Affine::IDENTITY);
        let rule = "must be a list of 12 numbers, or of maps that each have one of `translate`, `rotate` and `scale`";
        for item in &items {
            match *item {
                Any::Number(thousandths) => numbers.push((thousandths / 1000.0) as f32),
                Any::Map(Move { translate: Some(by), rotate: None, scale: None }) => {
                    moved = Affine::from_translation(by.get()) * moved
                }
                Any::Map(Move { translate: None, rotate: Some(by), scale: None }) => {
                    moved = Affine::from_quat(rotation_from_degrees(by.get())) * moved
                }
                Any::Map(Move { translate: None, rotate: None, scale: Some(by) }) => {
                    moved = Affine::from_scale(by.0) * moved
                }
                _ => return Err(rule),
            }
        }
        let transform = match (numbers.len(), items.len()) {
            (0, _) => moved,
            (12, 12) => {
                Affine::from_mat4(Mat4::from_cols_slice(&[&numbers[..], &[0.0, 0.0, 0.0, 1.0]].concat()).transpose())
            }
            _ => return Err(rule),
        };
        let is_sound = transform.matrix3.determinant().is_normal()
            && transform.to_cols_array().iter().all(|number| number.abs() <= 1e6);
        if is_sound {
            Ok(Self { written: transform, is_matrix: !numbers.is_empty() })
        } else {
            Err("must not flatten the mesh, or scale or move it by over 1000000")
        }
    }
}
