//! Which models have their facts judged.

use std::collections::{BTreeMap, BTreeSet};

use super::Context;
use super::looks::AssetCache;
use crate::diagnostic::Result;
use crate::scenario::file::Scenario;
use crate::scene::{Aim, Asset, Scene};

/// Of a case of a `for_each`: each entity's name with each model's file that no variable gave it.
pub type WrittenModels = BTreeSet<(String, String)>;

pub fn build(
    context: &mut Context,
    file: &Scenario,
    cache: &mut AssetCache,
    written: Option<&WrittenModels>,
    scene: &Scene,
) -> Result<Vec<Asset>> {
    let pictured = pictured_entities(scene);
    let mut assets: BTreeMap<String, Asset> = BTreeMap::new();
    for (name, keys) in &file.entities.0 {
        if keys.model.is_none() {
            context.refuse("facts", &keys.facts, "without a `model`")?;
            context.refuse("own_lights", &keys.own_lights.filter(|shine| !shine.value), "without a `model`")?;
        }
        if !scene.keeps_golden {
            context.refuse("facts", &keys.facts, "with `golden: false`")?;
            continue;
        }
        for model in keys.model.iter().chain(keys.clips.iter().flat_map(|files| files.iter())) {
            let is_supplied = keys.marker.is_none()
                && written.is_some_and(|all| !all.contains(&(name.value.clone(), model.value.clone())));
            let by_default = (is_supplied || pictured.contains(name.as_str())) && !scene.tolerances.ignores(name);
            if keys.facts.map_or(by_default, |facts| facts.value) {
                let own = cache.asset(context, model, keys)?;
                assets.entry(own.file.clone()).or_insert(own).entities.push(name.value.clone());
            }
        }
    }
    Ok(assets.into_values().collect())
}

/// Those that a camera has as its `picture`, with their children and theirs.
fn pictured_entities(scene: &Scene) -> BTreeSet<&str> {
    let mut subjects = BTreeSet::new();
    for camera in &scene.cameras {
        if let Aim::Picture { actor, .. } = camera.aim {
            subjects.insert(actor);
        }
    }
    let nodes = subjects.into_iter().flat_map(|actor| &scene.actors[actor].family);
    let owner = |node: usize| &scene.actors[scene.actors.partition_point(|actor| actor.nodes.end <= node)];
    nodes.map(|&node| &*owner(node).name).collect()
}
