//! Globs among the names of an expectation. A name that something has is never one.

use super::entities::Entities;
use super::{Context, joints};
use crate::diagnostic::{Result, advice_for};
use crate::glob::Pattern;
use crate::scenario::file::Expect;
use crate::scenario::yaml::At;
use crate::scene::VALUES_PREFIX;
use crate::world::{ColliderId, Joint, JointId};

/// Those of the `known` names that a glob matches, in order. `None` if it is a plain name.
fn matching(context: &Context, written: &At<String>, mut known: Vec<&str>) -> Result<Option<Vec<At<String>>>> {
    let pattern = Pattern::new(written);
    if !pattern.is_wild() || known.contains(&written.as_str()) {
        return Ok(None);
    }
    known.sort_unstable();
    known.dedup();
    let matches = known.iter().filter(|name| pattern.matches(name));
    let matches: Vec<At<String>> = matches.map(|&name| At { value: name.to_owned(), span: written.span }).collect();
    if matches.is_empty() {
        return Err(context
            .error(written.span, format!("`{}` matches nothing", **written))
            .help(advice_for(written, known)));
    }
    Ok(Some(matches))
}

/// The expectation once for each name that its subject matches. `None` if that is no glob.
pub fn each_subject(
    context: &Context,
    item: &At<Expect>,
    entities: &Entities,
    joints: &[Joint],
) -> Result<Option<Vec<At<Expect>>>> {
    let mut copy = item.value.clone();
    let Some(subject) = subject_of(&mut copy).filter(|subject| !subject.starts_with(VALUES_PREFIX)) else {
        return Ok(None);
    };
    // In `crate*.speed`, the glob ends at the dot.
    let is_value = item.value.value.is_some();
    let end = subject.rfind('.').filter(|_| is_value).unwrap_or(subject.len());
    let glob = At { value: subject[..end].to_owned(), span: subject.span };
    let suffix = subject[end..].to_owned();
    if !Pattern::new(&glob).is_wild() || entities.knows(&glob) {
        return Ok(None);
    }
    let known = entities.names().chain(joints.iter().map(|joint| &*joint.name));
    let Some(mut names) = matching(context, &glob, known.collect())? else { return Ok(None) };

    // An error about a name of the wrong kind is slow to word. At most one is shown, and only if no name is right.
    let wants_joint = item.breaks.is_some() || item.never_breaks.is_some();
    let is_right_kind = |name: &At<String>| {
        is_value || if wants_joint { joints::look_up(joints, name).is_some() } else { entities.knows(name) }
    };
    let first = names[0].value.clone();
    names.retain(|name| name.value == first || is_right_kind(name));

    let mut each = Vec::new();
    for name in names {
        subject_of(&mut copy).expect("it had one").value = name.value + &suffix;
        each.push(At { value: copy.clone(), span: item.span });
    }
    Ok(Some(each))
}

fn subject_of(item: &mut Expect) -> Option<&mut At<String>> {
    let Expect { value, rests, breaks, never_breaks, touches, never_touches, .. } = item;
    let first_of_pair = touches.as_mut().or(never_touches.as_mut()).map(|pair| &mut pair.value.0[0]);
    value.as_mut().or(rests.as_mut()).or(breaks.as_mut()).or(never_breaks.as_mut()).or(first_of_pair)
}

/// Of all that a name or a glob stands for. Sorted, and never empty.
pub fn colliders(context: &Context, written: &At<String>, entities: &Entities) -> Result<Vec<ColliderId>> {
    let names = if entities.knows(written) { None } else { matching(context, written, entities.names().collect())? };
    let Some(names) = names else { return entities.colliders(context, written) };
    let mut all: Vec<ColliderId> = names.iter().flat_map(|name| entities.colliders(context, name)).flatten().collect();
    all.sort_unstable();
    all.dedup();
    if all.is_empty() { entities.colliders(context, &names[0]) } else { Ok(all) }
}

pub fn joints(context: &Context, written: &At<String>, all: &[Joint]) -> Result<Vec<JointId>> {
    let names = matching(context, written, all.iter().map(|joint| &*joint.name).collect())?;
    names.unwrap_or_else(|| vec![written.clone()]).iter().map(|name| joints::find(context, all, name)).collect()
}
