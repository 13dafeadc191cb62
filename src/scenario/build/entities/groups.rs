//! The `collision_groups` key: each name becomes a bit.

use std::collections::BTreeMap;

use crate::diagnostic::{Result, advice_for};
use crate::scenario::build::looks::AssetCache;
use crate::scenario::build::{Context, limits};
use crate::scenario::file::{CollisionGroups, Scenario};
use crate::scenario::yaml::At;
use crate::world::Groups;

/// The groups that some entity, or a collider of its model, is in.
pub struct GroupBits(BTreeMap<String, u32>);

impl GroupBits {
    pub fn of(context: &mut Context, file: &Scenario, assets: &mut AssetCache) -> Result<Self> {
        let written = || file.entities.0.iter().filter_map(|(_, entity)| entity.collision_groups.as_deref());
        let mut names: Vec<At<String>> = written().flat_map(|groups| groups.is_in.iter().flatten()).cloned().collect();
        for (name, entity) in file.entities.0.iter().filter(|(_, entity)| entity.model.is_some()) {
            let Some(look) = assets.look_of(context, entity)? else { continue };
            names.extend(look.model.rig.groups.iter().map(|group| At { value: group.clone(), span: name.span }));
        }
        let mut bits = BTreeMap::new();
        for name in names {
            if !bits.contains_key(name.as_str()) {
                context.check_limit(limits::COLLISION_GROUPS, bits.len() + 1, name.span)?;
                bits.insert(name.value, 1 << bits.len());
            }
        }
        for name in written().flat_map(|groups| groups.ignores.iter().flatten()) {
            if !bits.contains_key(name.as_str()) {
                let warning = context.warning(name.span, format!("nothing is in the group `{}`", **name));
                context.warnings.push(warning.help(advice_for(name, bits.keys().map(String::as_str))));
            }
        }
        Ok(Self(bits))
    }

    /// 0 for a group that nothing is in.
    pub fn bit(&self, name: &str) -> u32 {
        self.0.get(name).copied().unwrap_or(0)
    }

    pub fn groups(&self, written: &CollisionGroups) -> Groups {
        let mask = |names: &Option<Vec<At<String>>>| names.iter().flatten().fold(0, |mask, name| mask | self.bit(name));
        Groups { is_in: mask(&written.is_in), ignores: mask(&written.ignores) }
    }
}
