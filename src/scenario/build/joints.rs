//! The `joints` section.

use super::Context;
use super::entities::{Entities, WORLD};
use crate::diagnostic::{Result, advice_for};
use crate::scenario::file;
use crate::scenario::values::{Coordinate, Named};
use crate::scenario::yaml::At;
use crate::scene::{BodyId, Joint, JointKind};

pub fn build(context: &mut Context, named: &Named<file::Joint>, entities: &Entities) -> Result<Vec<Joint>> {
    named.0.iter().map(|(name, joint)| build_joint(context, name, joint, entities)).collect()
}

fn build_joint(context: &mut Context, name: &str, joint: &file::Joint, entities: &Entities) -> Result<Joint> {
    let body = entities.dynamic_body(context, &joint.body, "a joint cannot move it")?;
    let to = joint.to.as_ref().map(|to| other_body(context, to, body, entities)).transpose()?.flatten();
    let limits = joint.limits.map(|limits| limits_of(context, limits)).transpose()?.flatten();
    let kind = match joint.kind {
        file::JointKind::Hinge => JointKind::Hinge { limits_rad: limits.map(|limits| limits.map(f32::to_radians)) },
    };
    Ok(Joint {
        name: name.to_owned(),
        kind,
        body,
        to,
        anchor: joint.anchor.get(),
        axis: joint.axis.0,
        collide: joint.collide,
    })
}

fn other_body(context: &Context, to: &At<String>, body: BodyId, entities: &Entities) -> Result<Option<BodyId>> {
    if **to == WORLD {
        return Ok(None);
    }
    let other =
        entities.body(context, to).map_err(|error| error.help(advice_for(to, entities.names().chain([WORLD]))))?;
    if other == Some(body) {
        return Err(context.error(to.span, format!("`{}` is the same body as the joint's `body`", **to)));
    }
    Ok(other)
}

/// `None` for all-zero limits, which mean none.
fn limits_of(context: &mut Context, written: At<[Coordinate; 2]>) -> Result<Option<[f32; 2]>> {
    let [least, most] = written.map(f32::from);
    if least > most {
        let error = context.error(written.span, "`limits` must give the lower one first");
        return Err(error.help(format!("write [{most}, {least}]")));
    }
    if least > 0.0 || most < 0.0 {
        context.warn(written.span, "a joint reads 0 at step 0, which is outside these limits, so it will jump");
    }
    Ok(Some([least, most]).filter(|&limits| limits != [0.0; 2]))
}
