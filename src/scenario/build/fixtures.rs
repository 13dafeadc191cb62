//! Makes an entity of each billboard, particle system, sound, reference, start and area that a model holds.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::looks::AssetCache;
use super::{Context, limits, presets};
use crate::diagnostic::{Result, Span, advice_for};
use crate::scenario::file::{BillboardKind, BodyKind, Collision, Entity, Reading, Scenario, Shape};
use crate::scenario::values::{Coordinate, Length, Named, Three};
use crate::scenario::yaml::At;
use crate::scene::{Fixture, FixtureKind, Model, SideFile};
use crate::world::SHEET_THICKNESS_M;

pub fn expand(context: &mut Context, file: &mut Scenario, assets: &mut AssetCache) -> Result<()> {
    for (_, template) in &file.templates.0 {
        context.refuse("parent", &template.parent, "in a template: its marker places it")?;
    }
    let entities = &mut file.entities.0;
    let mut names: BTreeSet<String> = entities.iter().map(|(name, _)| name.value.clone()).collect();
    // For each entity, the templates and files that led to it.
    let mut ancestries = vec![Vec::<String>::new(); entities.len()];
    let mut missed = BTreeSet::new();
    let mut next = 0;
    while let Some((host, keys)) = entities.get(next) {
        let (host, ancestry) = (host.clone(), ancestries[next].clone());
        let span = keys.model.as_ref().map_or(host.span, |model| model.span);
        let model: Arc<Model> = match keys.model {
            Some(_) => assets.look_of(context, keys)?.map(|look| look.model).unwrap_or_default(),
            None => Arc::default(),
        };
        presets::fill(&mut entities[next].1, &model.presets, span);
        let written = entities[next].1.model.as_deref().cloned().unwrap_or_default();
        for fixture in &model.fixtures {
            let marker = &model.nodes[fixture.node].name;
            let described = match file.templates.position(&fixture.file).map(|index| &file.templates.0[index]) {
                Some((name, keys)) => Some((name.span, of_template(context, fixture, keys.clone(), name.span)?)),
                None => of_own(fixture, &written, span).map(|keys| (span, keys)),
            };
            let is_sound = fixture.kind == FixtureKind::Sound;
            let needs_description = !is_sound || model.conventions.sounds_need_descriptions;
            if described.is_none() && needs_description && missed.insert(fixture.file.clone()) {
                warn_of_missing(context, &file.templates, fixture, marker, span);
            }
            let by_name = || (span, Entity { sound: Some(fixture.file.clone()), ..Entity::default() });
            let Some((at, keys)) = described.or_else(|| is_sound.then(by_name)) else { continue };
            let name = format!("{}_{}", *host, fixture.name);
            if ancestry.contains(&fixture.file) {
                let what = if file.templates.position(&fixture.file).is_some() { "template" } else { "file" };
                let message = format!("the {what} `{}` refers to itself, through `{marker}`", fixture.file);
                return Err(context.error(span, message));
            }
            if !names.insert(name.clone()) {
                let message = format!("`{marker}` makes an entity `{name}`, and there is one already");
                return Err(context.error(span, message));
            }
            // References multiply, so a few small models could ask for any number.
            context.check_limit(limits::ENTITIES, names.len(), span)?;
            context.check_limit(limits::ANCESTORS, ancestry.len(), span)?;
            let keys = Entity { parent: Some(host.clone()), marker: Some(fixture.node), ..keys };
            entities.push((At { value: name, span: at }, keys));
            ancestries.push([&ancestry[..], std::slice::from_ref(&fixture.file)].concat());
        }
        next += 1;
    }
    entities.sort_by(|(a, _), (b, _)| a.value.cmp(&b.value));
    let used: BTreeSet<&String> = ancestries.iter().filter_map(|ancestry| ancestry.last()).collect();
    for (name, _) in file.templates.0.iter().filter(|(name, _)| !used.contains(&name.value)) {
        context.warn(name.span, format!("no marker uses the template `{}`", **name));
    }
    Ok(())
}

fn warn_of_missing(context: &mut Context, templates: &Named<Entity>, fixture: &Fixture, marker: &str, model: Span) {
    let Fixture { file, side_file: SideFile::Missing(side_file), .. } = fixture else { return };
    let fate = if fixture.kind == FixtureKind::Sound { "is only a name" } else { "is left out" };
    let message = format!("`{marker}` {fate}, because `templates` has no `{file}` and `{side_file}` was not found");
    context.warnings.push(context.warning(model, message).help(match templates.0[..] {
        [] => format!("add `templates: {{{file}: {{…}}}}`, with the keys of an entity"),
        _ => advice_for(file, templates.names()),
    }));
}

/// From its side file or its marker alone. `model` is its host's, as written.
fn of_own(fixture: &Fixture, model: &str, span: Span) -> Option<Entity> {
    match fixture.kind {
        FixtureKind::Start => Some(Entity::default()),
        FixtureKind::Area(bounds) => {
            let size = bounds.size().to_array().map(|side| Length(side.max(SHEET_THICKNESS_M)));
            Some(Entity {
                shape: Some(At { value: Shape::Box(Three(size)), span }),
                position: Some(Three(bounds.centre().to_array().map(Coordinate))),
                collision: Some(At { value: Collision::Trigger, span }),
                is_hidden: true,
                ..Entity::default()
            })
        }
        _ => {
            let SideFile::Found { path, is_map } = &fixture.side_file else { return None };
            let path = Path::new(&model.replace('\\', "/")).with_file_name(path);
            Some(Entity {
                model: Some(At { value: path.to_string_lossy().into_owned(), span }),
                read_as: is_map.then_some(At { value: Reading::Map, span }),
                ..Entity::default()
            })
        }
    }
}

fn of_template(context: &Context, fixture: &Fixture, mut keys: Entity, span: Span) -> Result<Entity> {
    match fixture.kind {
        FixtureKind::Billboard => {
            keys.billboard.get_or_insert(At { value: BillboardKind::Point, span });
            keys.body.get_or_insert(At { value: BodyKind::None, span });
            if keys.model.is_none() {
                keys.shape.get_or_insert(At { value: Shape::Quad([Length(1.0); 2]), span });
            }
        }
        FixtureKind::Particles if keys.particles.is_none() => {
            let message =
                format!("the template `{}` is used by a `_ps_` marker, so it needs `particles`", fixture.file);
            return Err(context.error(span, message));
        }
        FixtureKind::Sound => drop(keys.sound.get_or_insert_with(|| fixture.file.clone())),
        _ => {}
    }
    Ok(keys)
}
