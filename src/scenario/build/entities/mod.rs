//! Turns the entities into nodes, bodies and all that hangs on those, in three passes: what each
//! one is, what it is made of, and then a directory by which the rest of the file refers to them.

mod assemble;
mod assembly;
mod character;
mod colliders;
mod directory;
mod flexible;
mod groups;
mod member;
mod obstacle;
mod rig;

use self::assemble::assemble;
pub use self::directory::{Entities, WORLD};
use self::member::Member;
use super::looks::AssetCache;
use super::{Context, limits};
use crate::diagnostic::Result;
use crate::scenario::file::Scenario;

pub fn build(context: &mut Context, file: &Scenario, assets: &mut AssetCache) -> Result<Entities> {
    let members = Member::all(context, file, assets)?;
    refuse_too_many(context, &members)?;
    let mut entities = assemble(context, &members)?;
    flexible::pin_all(context, &members, &mut entities)?;
    Ok(entities)
}

fn refuse_too_many(context: &Context, members: &[Member]) -> Result<()> {
    let models = || members.iter().filter_map(|member| Some((member.name.span, &member.look.as_ref()?.model)));
    context.check_total(limits::NODES, models().map(|(span, model)| (span, model.nodes.len())))?;
    context.check_total(limits::VERTICES, models().map(|(span, model)| (span, model.vertex_count())))
}
