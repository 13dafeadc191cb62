//! The `tolerance` and `ignore` keys.

use super::Context;
use super::entities::Entities;
use crate::diagnostic::Result;
use crate::scenario::file::{self, Entity};
use crate::scene::{PartialTolerance, Tolerance, Tolerances, Track};

/// `shared` is the project's. Parents come first among the actors.
pub fn build(
    context: &Context,
    file: &file::Scenario,
    shared: PartialTolerance,
    entities: &Entities,
    tracks: &[Track],
) -> Result<Tolerances> {
    let scenario = file.tolerance.unwrap_or_default().limits().or(shared).over(Tolerance::default());
    let mut tolerances = Tolerances { scenario, ..Tolerances::default() };
    tolerances.track_scales = Track::scales(tracks, &entities.actors, &entities.nodes);
    for (name, value) in &file.values.0 {
        if value.ignore == Some(true) {
            context.refuse("tolerance", &value.tolerance, "beside `ignore`")?;
        }
        tolerances.values.extend(value.limit().map(|limit| (name.value.clone(), limit)));
    }
    for (name, own) in file.cameras.0.iter().filter_map(|(name, camera)| Some((name, camera.tolerance?))) {
        context.refuse("distance", &own.distance, "on a camera")?;
        context.refuse("angle", &own.angle, "on a camera")?;
        tolerances.cameras.insert(name.value.clone(), own.limits());
    }
    for actor in &entities.actors {
        let Some(keys) = file.entities.get(&actor.name) else { continue };
        let inherited = keys.parent.as_ref().and_then(|parent| tolerances.entities.get(&**parent)).copied();
        if let Some(limits) = limits_of(context, keys, inherited)? {
            for body in entities.rigid_part_names(&actor.name) {
                tolerances.owners.insert(body.to_owned(), actor.name.to_string());
            }
            tolerances.entities.insert(actor.name.to_string(), limits);
        }
    }
    Ok(tolerances)
}

fn limits_of(
    context: &Context,
    keys: &Entity,
    inherited: Option<PartialTolerance>,
) -> Result<Option<PartialTolerance>> {
    if keys.ignore == Some(true) {
        return context
            .refuse("tolerance", &keys.tolerance, "beside `ignore`")
            .map(|()| Some(PartialTolerance::IGNORED));
    }
    let is_watched = keys.ignore == Some(false) || keys.tolerance.is_some();
    let inherited = inherited.filter(|&outer| outer != PartialTolerance::IGNORED || !is_watched);
    Ok(keys.tolerance.map(|own| own.limits().or(inherited.unwrap_or_default())).or(inherited))
}
