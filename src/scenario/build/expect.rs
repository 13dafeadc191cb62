//! The `expect` section.

use super::entities::Entities;
use super::{Context, globs, joints};
use crate::capture::Measure;
use crate::diagnostic::{Result, Span, advice_for, quoted_list};
use crate::scenario::file::{Expect, Pair};
use crate::scenario::values::StepNumber;
use crate::scenario::yaml::At;
use crate::scene::{BodyValue, Claim, Expectation, JointValue, Probe, Quantity, VALUES_PREFIX};
use crate::world::{Body, BodyId, Character, CharacterId, ColliderId, Joint, JointId, JointKind, Motion};

const HEALTH: &str = "health";
const GROUNDED: &str = "grounded";

const BODY_VALUES: [(&str, BodyValue); 11] = [
    ("x", BodyValue::Position(0)),
    ("y", BodyValue::Position(1)),
    ("z", BodyValue::Position(2)),
    ("vx", BodyValue::Velocity(0)),
    ("vy", BodyValue::Velocity(1)),
    ("vz", BodyValue::Velocity(2)),
    ("speed", BodyValue::Speed),
    ("spin", BodyValue::Spin),
    ("travel", BodyValue::Travel),
    ("tilt", BodyValue::Tilt),
    ("heading", BodyValue::Heading),
];

/// Each key that makes a claim, with the keys that may go with it.
const CLAIMS: [(&str, &[&str]); 12] = [
    ("always", &["value", "from", "until"]),
    ("between", &["value", "at"]),
    ("reaches", &["value", "from", "by"]),
    ("touches", &["from", "by"]),
    ("never_touches", &["from", "until"]),
    ("never_passes_through", &["from", "until"]),
    ("breaks", &["from", "by"]),
    ("never_breaks", &["until"]),
    ("rests", &["by", "until"]),
    ("max_penetration", &["of", "from", "until"]),
    ("max_drift", &["of", "from", "until"]),
    ("ray", &["at", "from", "until"]),
];

pub fn build(
    context: &Context,
    written: &[At<Expect>],
    entities: &Entities,
    joints: &[Joint],
    steps: u32,
) -> Result<(Vec<Expectation>, Vec<Probe>)> {
    let mut reader = Reader { context, entities, joints, probes: Vec::new() };
    let mut expectations = Vec::new();
    for item in written {
        check_keys(context, item)?;
        let claims = reader.claims(item)?;
        let (steps, place) = (window(context, item, steps)?, context.source.excerpt(item.span));
        expectations.extend(claims.into_iter().map(|(claim, subjects)| Expectation {
            claim,
            steps,
            subjects,
            place: place.clone(),
        }));
    }
    Ok((expectations, reader.probes))
}

fn check_keys(context: &Context, item: &At<Expect>) -> Result<()> {
    let written: &Expect = item;
    macro_rules! spans {
        ($($key:ident),*) => { [$((stringify!($key), written.$key.as_ref().map(|at| at.span))),*] };
    }
    let keys = spans!(
        always,
        between,
        reaches,
        touches,
        never_touches,
        never_passes_through,
        breaks,
        never_breaks,
        rests,
        max_penetration,
        max_drift,
        ray,
        value,
        at,
        of,
        from,
        until,
        by
    );
    let given: Vec<(&str, Span)> = keys.into_iter().filter_map(|(key, span)| Some((key, span?))).collect();
    let Some((claim, companions)) = CLAIMS.iter().find(|(claim, _)| given.iter().any(|(key, _)| key == claim)) else {
        let help = match item.at {
            Some(_) => "add `between: [least, most]`".to_owned(),
            None => format!("add one of {}", quoted_list(CLAIMS.map(|(claim, _)| claim), CLAIMS.len())),
        };
        return Err(context.error(item.span, "this expectation claims nothing").help(help));
    };
    if let Some((key, span)) = given.iter().find(|(key, _)| key != claim && !companions.contains(key)) {
        let error = context.error(*span, format!("`{key}` does not go with `{claim}`"));
        return Err(error.help(format!("`{claim}` takes {}", quoted_list(*companions, companions.len()))));
    }
    if let Some((at, _)) = written.at.zip(written.from.or(written.until)) {
        return Err(context.error(at.span, "`at` does not go with `from` or `until`"));
    }
    let mut required = companions.iter().filter(|key| ["value", "at"].contains(key) && *claim != "ray");
    match required.find(|key| given.iter().all(|(other, _)| other != *key)) {
        Some(key) => Err(context.error(item.span, format!("`{claim}` needs the key `{key}`"))),
        None => Ok(()),
    }
}

fn window(context: &Context, item: &At<Expect>, steps: u32) -> Result<[u32; 2]> {
    if let Some(late) = [item.at, item.from, item.until, item.by].into_iter().flatten().find(|step| step.0 > steps) {
        return Err(context.error(late.span, format!("step {} comes after the last step, {steps}", late.0)));
    }
    let number = |step: Option<At<StepNumber>>, unwritten: u32| step.map_or(unwritten, |step| step.0);
    let [first, last] = match item.rests {
        Some(_) => [number(item.by.or(item.until), steps), number(item.until, steps)],
        None => [number(item.at.or(item.from), 0), number(item.at.or(item.until).or(item.by), steps)],
    };
    if first > last {
        return Err(context.error(item.span, format!("this expectation is about no step: from {first} up to {last}")));
    }
    Ok([first, last])
}

struct Reader<'a> {
    context: &'a Context<'a>,
    entities: &'a Entities,
    joints: &'a [Joint],
    probes: Vec<Probe>,
}

impl Reader<'_> {
    /// One for each name that its subject's glob matches and that it can be said of, or else the one.
    fn claims(&mut self, item: &At<Expect>) -> Result<Vec<(Claim, Vec<String>)>> {
        let each = globs::each_subject(self.context, item, self.entities, self.joints)?;
        // The second of a pair is the same for every subject.
        let partners = match touching_pair(item) {
            Some(pair) => globs::colliders(self.context, &pair.0[1], self.entities),
            None => Ok(Vec::new()),
        };
        let mut claims = Vec::new();
        let mut first_error = None;
        for item in each.as_deref().unwrap_or(std::slice::from_ref(item)) {
            match self.claim(item, &partners) {
                Ok((claim, subjects)) => claims.push((claim, subjects.iter().map(|name| name.value.clone()).collect())),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        match first_error {
            Some(error) if claims.is_empty() => Err(error),
            _ => Ok(claims),
        }
    }

    /// With the names that it is about. `partners` are the colliders of the second of its [`touching_pair`].
    fn claim<'i>(
        &mut self,
        item: &'i At<Expect>,
        partners: &Result<Vec<ColliderId>>,
    ) -> Result<(Claim, Vec<&'i At<String>>)> {
        let (context, entities) = (self.context, self.entities);
        if let Some(value) = &item.value.value {
            let quantity = self.quantity(value)?;
            let claim = match item.always.or(item.between) {
                Some(range) => Claim::Within { quantity, range: range.0 },
                None => Claim::Reaches { quantity, value: item.reaches.map_or(0.0, |value| *value) },
            };
            return Ok((claim, vec![value]));
        }
        if let Some(pair) = touching_pair(item) {
            let own = entities.colliders(context, &pair.0[0])?;
            let gap = self.gap(pair, [own, partners.clone()?])?;
            let claim = Claim::Touches { probe: self.probe(gap), wanted: item.touches.is_some() };
            return Ok((claim, pair.0.iter().collect()));
        }
        if let Some(pair) = &item.never_passes_through {
            return Ok((self.never_passes(pair)?, pair.0.iter().collect()));
        }
        if let Some(name) = item.breaks.as_ref().or(item.never_breaks.as_ref()) {
            let joint = joints::find(context, self.joints, name)?;
            if self.joints[joint.0].break_force_n.is_none() {
                return Err(context.error(name.span, format!("`{}` has no `break_force`, so it cannot break", **name)));
            }
            return Ok((Claim::Breaks { joint, wanted: item.breaks.is_some() }, vec![name]));
        }
        if let Some(name) = &item.rests {
            let mut bodies = entities.parts(context, name)?;
            if bodies.is_empty() {
                bodies.push(entities.moving_body(context, name, "it always rests")?);
            }
            return Ok((Claim::Rests { bodies }, vec![name]));
        }
        if let Some(ray) = &item.ray {
            let target = globs::colliders(context, &ray.hits, entities)?;
            let (from, direction) = (ray.from.get(), ray.direction.0.normalize());
            let probes = [Some(target), None].map(|among| self.probe(Probe::Ray { from, direction, among }));
            let range_m = ray.distance.map_or([0.0, f32::INFINITY], |range| range.0);
            return Ok((Claim::Ray { probes, range_m }, vec![&ray.hits]));
        }
        if let Some(most) = item.max_penetration {
            let watched = match &item.of {
                Some(name) => globs::colliders(context, name, entities)?,
                None => all_colliders(&entities.bodies),
            };
            self.refuse_if_unopposed(&watched, most.span)?;
            let probe = self.probe(Probe::Penetration(watched));
            return Ok((Claim::Penetration { probe, most_m: most.0 }, item.of.iter().collect()));
        }
        let joints = match &item.of {
            Some(name) => globs::joints(context, name, self.joints)?,
            None if self.joints.is_empty() => return Err(context.error(item.span, "there is no joint to drift")),
            None => (0..self.joints.len()).map(JointId).collect(),
        };
        Ok((Claim::Drift { joints, most_m: item.max_drift.map_or(0.0, |most| most.0) }, item.of.iter().collect()))
    }

    fn probe(&mut self, probe: Probe) -> usize {
        self.probes.push(probe);
        self.probes.len() - 1
    }

    /// An overlap is only measured between solid bodies, of which one gives way.
    fn refuse_if_unopposed(&self, watched: &[ColliderId], span: Span) -> Result<()> {
        let bodies = &self.entities.bodies;
        let solids = || bodies.iter().filter(|body| body.colliders.iter().any(|collider| collider.presence.is_solid()));
        let (has_two, any_gives_way) = (solids().nth(1).is_some(), solids().any(gives_way));
        if has_two && any_gives_way && watched.iter().any(|&id| self.is_solid(id)) {
            return Ok(());
        }
        let error = self.context.error(span, "nothing here is kept out of anything else, so this checks nothing");
        Err(error.help("for triggers and kinematic bodies, use `never_touches`"))
    }

    fn is_solid(&self, id: ColliderId) -> bool {
        self.entities.bodies[id.body.0].colliders[id.index].presence.is_solid()
    }

    /// Those that a name or a glob has a solid collider in. Sorted.
    fn solid_bodies(&self, name: &At<String>) -> Result<Vec<BodyId>> {
        let colliders = globs::colliders(self.context, name, self.entities)?;
        let mut bodies: Vec<BodyId> = colliders.into_iter().filter(|&id| self.is_solid(id)).map(|id| id.body).collect();
        bodies.dedup();
        Ok(bodies)
    }

    fn never_passes(&self, pair: &At<Pair>) -> Result<Claim> {
        let names = &pair.0;
        let sides = [self.solid_bodies(&names[0])?, self.solid_bodies(&names[1])?];
        let yields = |body: &BodyId| gives_way(&self.entities.bodies[body.0]);
        if !sides[0].iter().any(|a| sides[1].iter().any(|b| a != b && (yields(a) || yields(b)))) {
            let message = format!("nothing keeps `{}` and `{}` apart, so this checks nothing", *names[0], *names[1]);
            let error = self.context.error(pair.span, message);
            return Err(error.help("for triggers and kinematic bodies, use `never_touches`"));
        }
        Ok(Claim::NeverPasses { sides })
    }

    /// `a` and `b` are the colliders of the pair's two names.
    fn gap(&self, pair: &At<Pair>, [a, b]: [Vec<ColliderId>; 2]) -> Result<Probe> {
        let names = &pair.0;
        // A part can be asked to keep clear of the rest of its whole.
        let rest_of = |whole: &[ColliderId], part: &[ColliderId]| -> Vec<ColliderId> {
            whole.iter().copied().filter(|id| whole.len() < part.len() || part.binary_search(id).is_err()).collect()
        };
        let sides = [rest_of(&a, &b), rest_of(&b, &a)];
        let motion = |id: &ColliderId| self.entities.bodies[id.body.0].moves().then_some(id.body);
        if sides[0].iter().all(|a| sides[1].iter().all(|b| motion(a) == motion(b))) {
            let message =
                format!("`{}` and `{}` never move apart or together, so this checks nothing", *names[0], *names[1]);
            return Err(self.context.error(pair.span, message));
        }
        Ok(Probe::Gap(sides))
    }

    /// `NAME.WORD`. An entity and a joint may share a name, since they share no word.
    fn quantity(&mut self, written: &At<String>) -> Result<Quantity> {
        let context = self.context;
        let error = |message: String| context.error(written.span, message);
        let (name, word) = written.rsplit_once('.').ok_or_else(|| {
            error("`value` must be a name, a dot and what to measure".to_owned())
                .help("write it like `ball.y` or `hinge.angle`")
        })?;
        let name = At { value: name.to_owned(), span: written.span };
        let joint = joints::look_up(self.joints, &name);
        let of_joint = joint.iter().flat_map(|&id| {
            joint_values(self.joints[id.0].kind)
                .into_iter()
                .map(move |(word, value)| (word, Quantity::Joint(id, value)))
        });
        let of_joint: Vec<(&str, Quantity)> = of_joint.collect();
        let of_body = if self.entities.knows(&name) { &BODY_VALUES[..] } else { &[] };
        if let Some(&(_, quantity)) = of_joint.iter().find(|(known, _)| *known == word) {
            return Ok(quantity);
        }
        if let Some(&(_, value)) = of_body.iter().find(|(known, _)| *known == word) {
            let body = self.entities.moving_body(self.context, &name, "this checks nothing")?;
            if matches!(value, BodyValue::Velocity(_) | BodyValue::Speed) {
                self.entities.whole_body(self.context, &name, "it has no velocity of its own on record")?;
            }
            return Ok(Quantity::Body(body, value, self.entities.seat(&name)));
        }
        if word == GROUNDED && self.entities.knows(&name) {
            let is_named = |own: &Character| self.entities.bodies[own.body.0].name == *name;
            let index = self.entities.characters.iter().position(is_named).ok_or_else(|| {
                error(format!("`{}` is no character, so it has no value `{word}`", *name)).help("use `touches`")
            })?;
            let probe = self.probe(Probe::Footing(CharacterId(index)));
            return Ok(Quantity::Grounded(self.entities.characters[index].body, probe));
        }
        if written.starts_with(VALUES_PREFIX) {
            return Ok(Quantity::Value);
        }
        if *name == HEALTH && !self.entities.knows(&name) {
            let measure = Measure::ALL.into_iter().find(|measure| measure.key() == word).ok_or_else(|| {
                error(format!("there is no measure of health `{word}`"))
                    .help(format!("choose from {}", quoted_list(Measure::ALL.map(Measure::key), 20)))
            })?;
            if !self.entities.bodies.iter().any(gives_way) {
                return Err(error("forces move nothing here, so this checks nothing".to_owned()));
            }
            return Ok(Quantity::Health(measure));
        }
        let words: Vec<&str> =
            of_joint.iter().map(|(word, _)| *word).chain(of_body.iter().map(|(word, _)| *word)).collect();
        if words.is_empty() {
            let names = self.entities.names().chain(self.joints.iter().map(|joint| &*joint.name));
            return Err(error(format!("there is no entity or joint `{}`", *name)).help(advice_for(&name, names)));
        }
        Err(error(format!("`{}` has no value `{word}`", *name)).help(format!("choose from {}", quoted_list(words, 20))))
    }
}

fn touching_pair(item: &Expect) -> Option<&At<Pair>> {
    item.touches.as_ref().or(item.never_touches.as_ref())
}

fn gives_way(body: &Body) -> bool {
    !matches!(body.motion, Motion::Fixed | Motion::Kinematic)
}

fn all_colliders(bodies: &[Body]) -> Vec<ColliderId> {
    let mut all = Vec::new();
    for (id, body) in bodies.iter().enumerate() {
        all.extend((0..body.colliders.len()).map(|index| ColliderId { body: BodyId(id), index }));
    }
    all
}

fn joint_values(kind: JointKind) -> Vec<(&'static str, JointValue)> {
    let own = match kind {
        JointKind::Fixed => None,
        JointKind::Slider { .. } | JointKind::Screw { .. } => Some(("position", JointValue::Position)),
        _ => Some(("angle", JointValue::Angle)),
    };
    let second = match kind {
        JointKind::Ball { .. } | JointKind::Screw { .. } => Some(("twist", JointValue::Twist)),
        JointKind::Universal { .. } => Some(("second_angle", JointValue::Twist)),
        _ => None,
    };
    [own, own.map(|(_, value)| ("value", value)), second, Some(("drift", JointValue::Drift))]
        .into_iter()
        .flatten()
        .collect()
}
