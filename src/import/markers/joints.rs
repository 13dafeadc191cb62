//! Reads `_joint_TYPE_BODY1_BODY2[_VAR1_VAR2][_nocollide]_NAME`.

use super::Fault;
use super::bodies::Grouping;
use super::names::{Marker, is_marker, unique, without_copy_number, words_of};
use crate::diagnostic::advice_for;
use crate::math::{Affine, Vec3};
use crate::scene::{JointKind, RigBody, RigJoint, limits_unless_zero};

const TYPES: [&str; 6] = ["hinge", "ball", "slider", "screw", "universal", "fixed"];
const WORLD: &str = "null";

/// What a marker's name says, before it is known which nodes are bodies.
pub struct Written {
    word: &'static str,
    body: usize,
    to: Option<usize>,
    numbers: [f32; 2],
    collide: bool,
    name: String,
}

impl Written {
    pub fn parse(marker: &Marker, grouping: &Grouping) -> Result<Self, Fault> {
        let word = TYPES.into_iter().find(|word| word.eq_ignore_ascii_case(&marker.words[0]));
        let word = word.ok_or_else(|| Fault {
            cause: "names no type after `_joint_`".to_owned(),
            help: advice_for(&marker.words[0], TYPES),
        })?;
        let (body, to, rest) = two_bodies(&marker.words[1..], grouping)?;
        let number = |word: &String| word.parse::<f32>().ok().filter(|number| number.is_finite());
        let (numbers, rest) = match rest {
            [a, b, rest @ ..] if number(a).and(number(b)).is_some() => ([a, b].map(|n| number(n).unwrap_or(0.0)), rest),
            _ => ([0.0; 2], rest),
        };
        if numbers[1] < 0.0 {
            let help = "the two numbers say how far it goes backwards and forwards".to_owned();
            return Err(Fault { cause: "has an upper limit below 0".to_owned(), help });
        }
        let (flags, name): (Vec<&str>, Vec<&str>) =
            rest.iter().map(String::as_str).partition(|word| word.eq_ignore_ascii_case("nocollide"));
        let name = if name.is_empty() { word.to_owned() } else { name.join("_") };
        Ok(Self { word, body, to, numbers: numbers.map(f32::abs), collide: flags.is_empty(), name })
    }

    pub fn nodes(&self) -> impl Iterator<Item = usize> + use<> {
        [Some(self.body), self.to].into_iter().flatten()
    }

    pub fn finish(
        self,
        grouping: &Grouping,
        bodies: &[RigBody],
        placed: &Affine,
        others: &[RigJoint],
    ) -> Result<RigJoint, Fault> {
        // A node without colliders rides on the body above it, or else stays with the entity.
        let carrier = |node| grouping.upwards(node).find_map(|node| bodies.iter().position(|body| body.node == node));
        let to = self.to.and_then(carrier);
        let Some(body) = carrier(self.body).filter(|&body| Some(body) != to) else {
            return Err(Fault {
                cause: format!("moves `{}`, which has no body of its own", grouping.model.nodes[self.body].name),
                help: "give that node a `_collider_`, as its child or in its group".to_owned(),
            });
        };
        let direction = |axis| placed.transform_vector3(axis).try_normalize();
        let axes = direction(Vec3::Y).and_then(|y| Some((y, direction(Vec3::X)?.reject_from(y).try_normalize()?)));
        let (axis, second_axis) =
            axes.ok_or_else(|| Fault { cause: "has no axis".to_owned(), help: "look for a scale of 0".to_owned() })?;

        let [back, forth] = self.numbers;
        let limits_rad = limits_unless_zero([-back.to_radians(), forth.to_radians()]);
        let limits_m = limits_unless_zero([-back / 100.0, forth / 100.0]);
        let opening = |degrees: f32| (degrees > 0.0 && degrees < 180.0).then(|| degrees.to_radians());
        let kind = match self.word {
            "hinge" => JointKind::Hinge { limits_rad },
            "ball" => JointKind::Ball { cone_rad: opening(back), twist_rad: opening(forth) },
            "slider" => JointKind::Slider { limits_m },
            "screw" => JointKind::Screw { limits_m },
            "universal" => {
                let limits_rad = self.numbers.map(|degrees| opening(degrees).map(|most| [-most, most]));
                JointKind::Universal { second_axis, limits_rad }
            }
            _ => JointKind::Fixed,
        };
        let name = unique(&self.name, |name| others.iter().any(|other| other.name == name));
        Ok(RigJoint { name, kind, body, to, anchor: placed.translation.into(), axis, collide: self.collide })
    }
}

/// Names may hold underscores, so the longest first name that leaves a second one wins.
fn two_bodies<'w>(words: &'w [String], grouping: &Grouping) -> Result<(usize, Option<usize>, &'w [String]), Fault> {
    let starts = |words: &'w [String]| {
        let lengths = (1..=words.len()).rev();
        lengths.filter_map(move |length| Some((node_named(&words[..length], grouping)?, &words[length..])))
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
            Some(word) => Fault { cause: format!("joins `{word}`, which is no node"), help: advice_for(word, known) },
            None => Fault { cause: "names only one body".to_owned(), help: format!("add `_{WORLD}` for the world") },
        }
    })
}

/// A mesh or bone before any other node of that name. A group stands for the one mesh in it.
fn node_named(words: &[String], grouping: &Grouping) -> Option<usize> {
    let nodes = &grouping.model.nodes;
    let named = nodes.iter().enumerate().filter(|(_, node)| node.name.contains(&words[0]) && !is_marker(&node.name));
    let ranked = named.filter_map(|(index, node)| {
        let inexact = [&*node.name, without_copy_number(&node.name)].iter().position(|name| words_of(name) == words)?;
        Some((!grouping.can_be_body(index), inexact, index))
    });
    let (is_group, _, node) = ranked.min()?;
    match grouping.meshes_in(Some(node))[..] {
        [mesh] if is_group => Some(mesh),
        _ => Some(node),
    }
}
