//! The `timeline` section.

use std::collections::BTreeMap;

use super::entities::Entities;
use super::{Context, joints, limits};
use crate::diagnostic::{Result, Span};
use crate::math::{Vec3, leans, plan, rotation_from_degrees};
use crate::scenario::file;
use crate::scenario::yaml::At;
use crate::world::{Action, BodyId, Controller, Joint, Motion, NewState, Order, Timed};

/// By default, as shares of a character's height: how high it jumps, and how far it walks in a second.
const JUMP_HEIGHTS: f32 = 1.0 / 3.0;
const WALK_HEIGHTS_PER_S: f32 = 5.0 / 6.0;

pub fn build(
    context: &mut Context,
    written: &[file::Timed],
    entities: &Entities,
    joints: &[Joint],
    steps: u32,
) -> Result<Vec<Timed>> {
    let reader = Reader { context, entities, joints };
    let counts = written.iter().map_while(|item| Some((item.at.span, reader.actions(item).ok()?.len())));
    context.check_total(limits::ACTIONS, counts)?;
    let (mut timeline, mut taken) = (Vec::new(), BTreeMap::new());
    for item in written {
        let step = item.at.0;
        if step >= steps {
            context
                .warn(item.at.span, format!("an action at step {step} never shows, because the last step is {steps}"));
        }
        let actions = Reader { context, entities, joints }.actions(item)?;
        if actions.is_empty() && !item.changes_looks() {
            let error = context.error(item.at.span, format!("nothing is said to happen at step {step}"));
            return Err(error.help("add an action, such as `push` or `walk`"));
        }
        for (span, action) in actions {
            let (rank, subject, adds_up) = slot(&action);
            if !adds_up && let Some(first) = taken.insert((step, rank, subject), span) {
                return Err(context.contradiction(first, span));
            }
            let place =
                matches!(action, Action::Order { .. } | Action::Set { .. }).then(|| context.source.excerpt(span));
            timeline.push(Timed { step, action, place });
        }
    }
    // Impulses add up with rounding, so even they need an order that is not the file's.
    timeline.sort_by_cached_key(|timed| (timed.step, slot(&timed.action), format!("{:?}", timed.action)));
    Ok(timeline)
}

/// An action's turn within its step, what it acts on, and whether two of them can both be done.
fn slot(action: &Action) -> (u8, usize, bool) {
    match *action {
        Action::Ragdoll { ref bodies } => (0, bodies[0].0, true),
        Action::Set { body, .. } => (1, body.0, false),
        Action::Push { body, .. } => (2, body.0, true),
        Action::Force { body, .. } => (3, body.0, false),
        Action::Motor { joint, .. } => (4, joint.0, false),
        Action::Order { character, order: Order::Stop | Order::Walk { .. } | Order::WalkTo { .. } } => {
            (5, character.0, false)
        }
        Action::Order { character, order: Order::Turn { .. } } => (6, character.0, false),
        Action::Order { character, order: Order::Jump { .. } } => (7, character.0, false),
        Action::Seat { body, .. } => (8, body.0, false),
    }
}

struct Reader<'a> {
    context: &'a Context<'a>,
    entities: &'a Entities,
    joints: &'a [Joint],
}

impl Reader<'_> {
    /// Each with the place of its subject.
    fn actions(&self, item: &file::Timed) -> Result<Vec<(Span, Action)>> {
        let mut actions = self.orders(item)?;
        if let Some(push) = &item.push {
            let (bodies, share) = self.pushed(&push.body, push.point)?;
            let (impulse_n_s, point) = (push.impulse.get() * share, push.point.map(|point| point.get()));
            actions.extend(bodies.into_iter().map(|body| (push.body.span, Action::Push { body, impulse_n_s, point })));
        }
        if let Some(force) = &item.force {
            actions.extend(self.force(force, item.at.0)?.into_iter().map(|action| (force.body.span, action)));
        }
        if let Some(set) = &item.set {
            actions.push((set.body.span, self.set(set)?));
        }
        if let Some(motor) = &item.motor {
            let name =
                motor.joint.as_ref().ok_or_else(|| self.context.error(motor.span, "`motor` needs the key `joint`"))?;
            let joint = joints::find(self.context, self.joints, name)?;
            actions.push((
                name.span,
                Action::Motor { joint, motor: joints::motor_of(self.context, motor, &self.joints[joint.0])? },
            ));
        }
        if let Some(name) = &item.ragdoll {
            let bodies = self.entities.parts(self.context, name)?;
            if !matches!(bodies.first().map(|&body| self.motion(body)), Some(Motion::Held { .. })) {
                let error = self.context.error(name.span, format!("`{}` has no bones or parts to let go", **name));
                return Err(
                    error.help("it needs a model with `_collider_` nodes under its bones, and no `collision` key")
                );
            }
            actions.push((name.span, Action::Ragdoll { bodies }));
        }
        Ok(actions)
    }

    fn orders(&self, item: &file::Timed) -> Result<Vec<(Span, Action)>> {
        let mut actions = Vec::new();
        let mut give = |name: &At<String>, order: &dyn Fn(f32) -> Order| {
            let character = self.entities.character(self.context, name)?;
            let order = order(self.entities.characters[character.0].height_m);
            actions.push((name.span, Action::Order { character, order }));
            Result::Ok(())
        };
        if let Some(name) = &item.stop {
            give(name, &|_| Order::Stop)?;
        }
        if let Some(walk) = &item.walk {
            let [forward_m_per_s, right_m_per_s] = [walk.forward, walk.right].map(|speed| speed.map_or(0.0, f32::from));
            give(&walk.character, &|_| Order::Walk { forward_m_per_s, right_m_per_s })?;
        }
        if let Some(walk) = &item.walk_to {
            if let Some(speed) = walk.speed.filter(|speed| speed.0 <= 0.0) {
                return Err(self.context.error(speed.span, format!("`speed` must be above 0, not {}", speed.0)));
            }
            let speed = |height_m: f32| walk.speed.map_or(WALK_HEIGHTS_PER_S * height_m, |speed| speed.0);
            give(&walk.character, &|height_m| Order::WalkTo {
                goal: plan::of(walk.point.get()),
                speed_m_per_s: speed(height_m),
            })?;
        }
        if let Some(turn) = &item.turn {
            let steps = turn.over.map_or(1, |over| over.0.max(1));
            give(&turn.character, &|_| Order::Turn { by_rad: turn.by.0.to_radians(), steps })?;
        }
        if let Some(jump) = &item.jump {
            let name = At { value: jump.character.clone(), span: jump.span };
            give(&name, &|height_m| Order::Jump { height_m: jump.height.map_or(JUMP_HEIGHTS * height_m, f32::from) })?;
        }
        Ok(actions)
    }

    fn motion(&self, body: BodyId) -> Motion {
        self.entities.bodies[body.0].motion
    }

    /// The bodies that take a push or force, and the share of each. A rope or cloth takes it evenly.
    fn pushed<T>(&self, name: &At<String>, point: Option<At<T>>) -> Result<(Vec<BodyId>, f32)> {
        let parts = self.entities.parts(self.context, name)?;
        if parts.first().is_some_and(|&part| matches!(self.motion(part), Motion::Particle)) {
            let refused = self.context.refuse("point", &point, "on a rope or cloth");
            refused.map_err(|error| {
                error.help(format!("name a particle, such as `{}`", self.entities.bodies[parts[0].0].name))
            })?;
            let share = 1.0 / parts.len() as f32;
            return Ok((parts, share));
        }
        let body = self.entities.body(self.context, name)?;
        match self.entities.characters.iter().find(|character| Some(character.body) == body) {
            Some(character) if character.controller == Controller::Rolling => Ok((vec![character.body], 1.0)),
            Some(_) => {
                let message = format!("`{}` is a kinematic character, so no push or force can move it", **name);
                Err(self.context.error(name.span, message).help("use `controller: rolling`, or `set` its velocity"))
            }
            None => Ok((vec![self.entities.dynamic_body(self.context, name, "a push cannot move it")?], 1.0)),
        }
    }

    fn force(&self, written: &At<file::Force>, step: u32) -> Result<Vec<Action>> {
        if written.force.is_none() && written.torque.is_none() {
            return Err(self.context.error(written.span, "`force` needs the key `force` or `torque`"));
        }
        let (bodies, share) = self.pushed(&written.body, written.point)?;
        if matches!(self.motion(bodies[0]), Motion::Particle | Motion::Character) {
            self.context.refuse("torque", &written.torque, "on a character, rope or cloth")?;
        }
        let force_n = written.force.map_or(Vec3::ZERO, |force| force.get() * share);
        let torque_n_m = written.torque.map_or(Vec3::ZERO, |torque| torque.get());
        let point = written.point.map(|point| point.get());
        let until = written.over.map_or(u32::MAX, |over| step + over.0);
        Ok(bodies.into_iter().map(|body| Action::Force { body, force_n, torque_n_m, point, until }).collect())
    }

    fn set(&self, written: &At<file::Set>) -> Result<Action> {
        let body = self.entities.whole_body(self.context, &written.body, "it cannot be set")?;
        if matches!(self.motion(body), Motion::Particle) {
            self.context.refuse("rotation", &written.rotation, "on a particle")?;
        }
        if matches!(self.motion(body), Motion::Particle | Motion::Character) {
            self.context.refuse("spin", &written.spin, "on a character or a particle")?;
        }
        if let Some(rotation) = written.rotation.filter(|angles| leans(rotation_from_degrees(angles.get())))
            && matches!(self.motion(body), Motion::Character)
        {
            return Err(self
                .context
                .error(rotation.span, "a character stands upright, so it can only be turned about Y"));
        }
        let state = NewState {
            position: written.position.map(|position| position.get()),
            rotation: written.rotation.map(|angles| rotation_from_degrees(angles.get())),
            velocity_m_per_s: written.velocity.map(|velocity| velocity.get()),
            spin_rad_per_s: written.spin.map(|spin| spin.get().map(f32::to_radians)),
        };
        if let NewState { position: None, rotation: None, velocity_m_per_s: None, spin_rad_per_s: None } = state {
            return Err(self.context.error(written.span, "`set` needs a `position`, `rotation`, `velocity` or `spin`"));
        }
        Ok(Action::Set { body, state })
    }
}
