//! Makes an entity of each billboard, particle system, sound and reference that a model holds.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::looks::Wardrobe;
use super::{Context, presets};
use crate::diagnostic::{Result, Span, advice_for};
use crate::scenario::file::{BillboardKind, BodyKind, Entity, Scenario, Shape};
use crate::scenario::values::{Length, Named};
use crate::scenario::yaml::At;
use crate::scene::{Fixture, FixtureKind, Model};

/// References multiply, so a few small models could ask for any number.
const MOST_ENTITIES: usize = 100_000;

pub fn expand(context: &mut Context, file: &mut Scenario, wardrobe: &mut Wardrobe) -> Result<()> {
    for (_, template) in &file.templates.0 {
        context.refuse("parent", &template.parent, "in a template: its marker places it")?;
    }
    let entities = &mut file.entities.0;
    let mut names: BTreeSet<String> = entities.iter().map(|(name, _)| name.value.clone()).collect();
    // For each entity, the templates that led to it.
    let (mut lines, mut missed) = (vec![Vec::<String>::new(); entities.len()], BTreeSet::new());
    let mut next = 0;
    while let Some((host, keys)) = entities.get(next) {
        let (host, line) = (host.clone(), lines[next].clone());
        let span = keys.model.as_ref().map_or(host.span, |model| model.span);
        let model: Arc<Model> = match keys.model {
            Some(_) => wardrobe.look_of(context, keys)?.map(|look| look.model).unwrap_or_default(),
            None => Arc::default(),
        };
        presets::fill(&mut entities[next].1, &model.presets, span);
        for fixture in &model.fixtures {
            let marker = &model.nodes[fixture.node].name;
            let Some((at, keys)) = keys_of(context, &file.templates, fixture, span)? else {
                if missed.insert(fixture.file.clone()) {
                    let message = format!("`{marker}` is left out, because `templates` has no `{}`", fixture.file);
                    context.warnings.push(context.error(span, message).help(match file.templates.0[..] {
                        [] => format!("add `templates: {{{}: {{…}}}}`, with the keys of an entity", fixture.file),
                        _ => advice_for(&fixture.file, file.templates.names()),
                    }));
                }
                continue;
            };
            let name = format!("{}_{}", *host, fixture.name);
            let cause = if line.contains(&fixture.file) {
                format!("the template `{}` refers to itself, through `{marker}`", fixture.file)
            } else if !names.insert(name.clone()) {
                format!("`{marker}` makes an entity `{name}`, and there is one already")
            } else if names.len() > MOST_ENTITIES {
                format!("markers make over {MOST_ENTITIES} entities")
            } else {
                let keys = Entity { parent: Some(host.clone()), marker: Some(fixture.node), ..keys };
                entities.push((At { value: name, span: at }, keys));
                lines.push([&line[..], std::slice::from_ref(&fixture.file)].concat());
                continue;
            };
            return Err(context.error(span, cause));
        }
        next += 1;
    }
    entities.sort_by(|(a, _), (b, _)| a.value.cmp(&b.value));
    for (name, _) in file.templates.0.iter().filter(|(name, _)| !lines.iter().any(|line| line.last() == Some(name))) {
        context.warn(name.span, format!("no marker uses the template `{}`", **name));
    }
    Ok(())
}

/// With the place that stands for the entity in messages. `None` if it needs a template, and has none.
fn keys_of(
    context: &Context,
    templates: &Named<Entity>,
    fixture: &Fixture,
    model: Span,
) -> Result<Option<(Span, Entity)>> {
    let (span, mut keys) = match templates.position(&fixture.file).map(|index| &templates.0[index]) {
        Some((name, keys)) => (name.span, keys.clone()),
        None if fixture.kind == FixtureKind::Sound => (model, Entity::default()),
        None => return Ok(None),
    };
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
        FixtureKind::Particles | FixtureKind::Reference => {}
    }
    Ok(Some((span, keys)))
}
