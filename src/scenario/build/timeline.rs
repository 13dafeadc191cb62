//! The `timeline` section.

use super::Context;
use super::entities::Entities;
use crate::diagnostic::Result;
use crate::math::Vec3;
use crate::scenario::file;
use crate::scene::{Action, Timed};

pub fn build(context: &mut Context, written: &[file::Timed], entities: &Entities, steps: u32) -> Result<Vec<Timed>> {
    let mut timeline = Vec::new();
    for file::Timed { at, push } in written {
        if at.0 >= steps {
            context.warn(at.span, format!("an action at step {} never shows, because the last step is {steps}", at.0));
        }
        let body = entities.dynamic_body(context, &push.body, "a push cannot move it")?;
        let action = Action::Push { body, impulse_n_s: push.impulse.get(), point: push.point.map(|point| point.get()) };
        timeline.push(Timed { step: at.0, action });
    }
    // Impulses add up with rounding, so those of one step need an order that is not the file's.
    let bits = |vector: Vec3| vector.to_array().map(f32::to_bits);
    timeline.sort_by_key(|timed| {
        let Action::Push { body, impulse_n_s, point } = timed.action;
        (timed.step, body, bits(impulse_n_s), point.map(bits))
    });
    Ok(timeline)
}
