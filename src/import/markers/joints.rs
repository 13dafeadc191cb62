//! Reads `_joint_TYPE_BODY1_BODY2[_VAR1_VAR2][_nocollide]_NAME`.

use super::bodies::Grouping;
use super::fault::Fault;
use super::names::{Dialect, Marker, Names, copy_number, is_marker, without_copy_number, words_of};
use crate::diagnostic::advice_for;
use crate::import::lint::Rule;
use crate::math::{Affine, Bounds, Trs, Vec3};
use crate::scene::{RigBody, RigJoint};
use crate::world::{JointKind, limits_unless_zero};

const TYPES: [&str; 6] = ["hinge", "ball", "slider", "screw", "universal", "fixed"];
const WORLD: &str = "null";
/// The widest angle that HPL1 allows.
pub const MOST_DEG: f32 = 179.0;

/// Of 10°, which allows for a marker that was turned by hand.
const ALONG_COSINE: f32 = 0.985;

/// What a marker's name says, before it is known which nodes are bodies.
pub struct Written {
    word: &'static str,
    body: usize,
    to: Option<usize>,
    /// Degrees, or centimetres.
    numbers: [f32; 2],
    collide: bool,
    name: String,
}

impl Written {
    /// `extent` is that of the marker's own mesh.
    pub fn parse(marker: &Marker, extent: Option<Bounds>, grouping: &Grouping) -> Result<Self, Fault> {
        let word = TYPES.into_iter().find(|word| word.eq_ignore_ascii_case(&marker.words[0]));
        let word = word.ok_or_else(|| Fault {
            rule: Rule::BadMarker,
            cause: "names no type after `_joint_`".to_owned(),
            help: advice_for(&marker.words[0], TYPES),
        })?;
        let (body, to, rest) = two_bodies(marker, grouping)?;
        let (flags, rest): (Vec<&str>, Vec<&str>) =
            rest.iter().map(String::as_str).partition(|word| word.eq_ignore_ascii_case("nocollide"));
        let (numbers, name) = limits_and_name(&rest)?;
        // HPL1 takes a slider's limits from its marker's length, if its name has none.
        let length = extent.filter(|_| grouping.dialect == Dialect::Hpl1 && matches!(word, "slider" | "screw"));
        let by_length = length.map(|own| [-own.min.y, own.max.y].map(|end_m| end_m.max(0.0) * 100.0));
        let numbers = numbers.or(by_length).unwrap_or_default();
        if numbers[1] < 0.0 {
            let help = "the two numbers say how far it goes backwards and forwards".to_owned();
            return Err(Fault { rule: Rule::JointLimitRange, cause: "has an upper limit below 0".to_owned(), help });
        }
        let name = if name.is_empty() { word.to_owned() } else { name.join("_") };
        Ok(Self { word, body, to, numbers, collide: flags.is_empty(), name })
    }

    /// Of limits that can be followed here, but not by HPL1.
    pub fn range_fault(&self) -> Option<Fault> {
        let widest = self.numbers[0].max(self.numbers[1]);
        let (cause, help) = if self.numbers[0] < 0.0 {
            ("has a limit below 0".to_owned(), "leave out the minus: the first number says how far it goes backwards")
        } else if widest > MOST_DEG && matches!(self.word, "hinge" | "ball") {
            (format!("has a limit of {widest}°"), "write an angle from 0 to 179, or two zeros for no limit")
        } else {
            return None;
        };
        Some(Fault { rule: Rule::JointLimitRange, cause, help: help.to_owned() })
    }

    pub fn nodes(&self) -> impl Iterator<Item = usize> + use<> {
        [Some(self.body), self.to].into_iter().flatten()
    }

    pub fn finish(
        self,
        grouping: &Grouping,
        bodies: &[RigBody],
        placed: &Affine,
        names: &mut Names,
    ) -> Result<RigJoint, Fault> {
        // A node without colliders rides on the body above it, or else stays with the entity.
        let carrier = |node| grouping.upwards(node).find_map(|node| bodies.iter().position(|body| body.node == node));
        let to = self.to.and_then(carrier);
        let Some(body) = carrier(self.body).filter(|&body| Some(body) != to) else {
            return Err(Fault {
                rule: Rule::JointUnknownBody,
                cause: format!("moves `{}`, which has no body of its own", grouping.model.nodes[self.body].name),
                help: "give that node a `_collider_`, as its child or in its group".to_owned(),
            });
        };
        let direction = |axis| placed.transform_vector3(axis).try_normalize();
        let axes = direction(Vec3::Y).and_then(|y| Some((y, direction(Vec3::X)?.reject_from(y).try_normalize()?)));
        let (axis, second_axis) = axes.ok_or_else(|| Fault {
            rule: Rule::BadMarker,
            cause: "has no axis".to_owned(),
            help: "look for a scale of 0".to_owned(),
        })?;

        let free = match self.word {
            "hinge" => JointKind::Hinge { limits_rad: None },
            "ball" => JointKind::Ball { cone_rad: None, twist_rad: None },
            "slider" => JointKind::Slider { limits_m: None },
            "screw" => JointKind::Screw { limits_m: None },
            "universal" => JointKind::Universal { second_axis, limits_rad: [None; 2] },
            _ => JointKind::Fixed,
        };
        let kind = limited(free, self.numbers.map(f32::abs));
        let name = names.unique(&self.name);
        Ok(RigJoint {
            name,
            kind,
            body,
            to,
            anchor: placed.translation.into(),
            axis,
            collide: self.collide,
            motor: None,
            spring: None,
            break_force_n: None,
        })
    }
}

/// A joint with the limits that a marker's two numbers stand for.
pub fn limited(kind: JointKind, [back, forth]: [f32; 2]) -> JointKind {
    let limits_m = limits_unless_zero([-back / 100.0, forth / 100.0]);
    let opening = |degrees: f32| (degrees > 0.0 && degrees < 180.0).then(|| degrees.to_radians());
    match kind {
        JointKind::Hinge { .. } => {
            JointKind::Hinge { limits_rad: limits_unless_zero([-back.to_radians(), forth.to_radians()]) }
        }
        JointKind::Ball { .. } => JointKind::Ball { cone_rad: opening(back), twist_rad: opening(forth) },
        JointKind::Slider { .. } => JointKind::Slider { limits_m },
        JointKind::Screw { .. } => JointKind::Screw { limits_m },
        JointKind::Universal { second_axis, .. } => {
            let limits_rad = [back, forth].map(|degrees| opening(degrees).map(|most| [-most, most]));
            JointKind::Universal { second_axis, limits_rad }
        }
        JointKind::Fixed => JointKind::Fixed,
    }
}

/// HPL1's pin is Y turned by the inverse of the marker's rotation. Where that lies along the marker, artists have
/// made their limits suit its direction. Anywhere else it is not what they drew, and the fault says so.
pub fn follow_pin(joint: &mut RigJoint, placed: &Affine) -> Option<Fault> {
    let agreement = (Trs::of(placed).rotation.conjugate() * Vec3::Y).dot(joint.axis);
    if agreement.abs() < ALONG_COSINE {
        return Some(Fault {
            rule: Rule::Unsupported,
            cause: "has its axis along its own Y here, but HPL1 reads another from a marker that is turned so"
                .to_owned(),
            help: "turn the marker only by quarter turns about one axis".to_owned(),
        });
    }
    joint.axis *= agreement.signum();
    None
}

/// The limits may be left out, but what looks like them is not taken for a part of the name.
fn limits_and_name<'w>(words: &'w [&'w str]) -> Result<(Option<[f32; 2]>, &'w [&'w str]), Fault> {
    let number = |word: &str| word.parse::<f32>().ok().filter(|number| number.is_finite());
    if let [a, b, name @ ..] = words
        && let Some(numbers) = number(a).zip(number(b))
    {
        return Ok((Some(numbers.into()), name));
    }
    let starts_as_number = |word: &str| word.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit());
    let is_stray = |&(n, pair): &(usize, &[&str])| {
        n == 0 && starts_as_number(pair[0]) || pair.iter().all(|word| number(word).is_some())
    };
    match words.windows(2).enumerate().find(is_stray) {
        Some((_, pair)) => Err(Fault {
            rule: Rule::BadMarker,
            cause: format!("has `{}`, which cannot be read as its limits", pair.join("_")),
            help: "write two plain numbers straight after the two bodies, as in `_22.5_90`".to_owned(),
        }),
        None => Ok((None, words)),
    }
}

/// Names may hold underscores, so the longest first name that leaves a second one wins.
fn two_bodies<'w>(marker: &'w Marker, grouping: &Grouping) -> Result<(usize, Option<usize>, &'w [String]), Fault> {
    let words = &marker.words[1..];
    let starts = |words: &'w [String]| {
        let lengths = (1..=words.len()).rev();
        lengths.filter_map(move |length| Some((node_named(&words[..length], marker, grouping)?, &words[length..])))
    };
    let found = starts(words).find_map(|(body, rest)| match (starts(rest).next(), rest) {
        (Some((to, rest)), _) => Some((body, Some(to), rest)),
        (None, [world, rest @ ..]) if world.eq_ignore_ascii_case(WORLD) => Some((body, None, rest)),
        (None, _) => None,
    });
    found.ok_or_else(|| {
        let rest = starts(words).next().map(|(_, rest)| rest);
        let nodes = (0..grouping.model.nodes.len()).filter(|&node| grouping.can_be_body(node));
        let known = nodes.map(|node| &*grouping.model.nodes[node].name).chain(rest.map(|_| WORLD));
        match rest.unwrap_or(words).first() {
            Some(word) => Fault {
                rule: Rule::JointUnknownBody,
                cause: format!("joins `{word}`, which is no node"),
                help: advice_for(word, known),
            },
            None => Fault {
                rule: Rule::JointUnknownBody,
                cause: "names only one body".to_owned(),
                help: format!("add `_{WORLD}` for the world"),
            },
        }
    })
}

/// A mesh or bone before any other node of that name. A group stands for the one mesh in it.
///
/// A copied group has namesakes of the original's nodes, so the one nearest to the marker is meant.
/// Blender numbers the copies, but does not change the names that a copied marker holds.
fn node_named(words: &[String], marker: &Marker, grouping: &Grouping) -> Option<usize> {
    let is_copy = marker.copy.is_some() && marker.words.iter().all(|word| copy_number(word).is_none());
    let distance = |node: usize| {
        let shared = grouping.upwards(marker.node).position(|above| grouping.upwards(node).any(|other| other == above));
        shared.unwrap_or(usize::MAX)
    };
    let nodes = &grouping.model.nodes;
    let named = nodes.iter().enumerate().filter(|(_, node)| node.name.contains(&words[0]) && !is_marker(&node.name));
    let ranked = named.filter_map(|(index, node)| {
        let inexact = [&*node.name, without_copy_number(&node.name)].iter().position(|name| words_of(name) == words)?;
        let of_another_copy = usize::from(copy_number(&node.name) != marker.copy);
        let rank = if is_copy { [distance(index), of_another_copy, inexact] } else { [inexact, distance(index), 0] };
        Some((!grouping.can_be_body(index), rank, index))
    });
    let (is_group, _, node) = ranked.min()?;
    match grouping.meshes_in(Some(node))[..] {
        [mesh] if is_group => Some(mesh),
        _ => Some(node),
    }
}
