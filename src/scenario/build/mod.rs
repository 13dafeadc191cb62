//! Checks a scenario's keys against each other, fills in defaults and turns names into indices.

mod assets;
mod budgets;
mod cameras;
mod context;
mod entities;
mod expect;
mod fixtures;
mod globs;
mod joints;
mod lights;
mod limits;
mod looks;
mod materials;
mod particles;
mod presets;
mod shapes;
mod staging;
mod timeline;
mod tolerances;

use std::collections::BTreeSet;

pub use self::assets::WrittenModels;
use self::context::Context;
pub use self::looks::Substitutes;
use super::{Project, file};
use crate::diagnostic::{Diagnostic, Result, Sources};
use crate::disk::Inputs;
use crate::hash::InputHashes;
use crate::math::Vec3;
use crate::math::color::linear_rgb;
use crate::scene::{Budget, Scene, Track};
use crate::world::World;

#[derive(Debug)]
pub struct Scenario {
    pub scene: Scene,
    /// The scenario file and every file that it made us read.
    pub inputs: InputHashes,
    pub warnings: Vec<Diagnostic>,
    /// What reading its models and textures took.
    pub import_time: std::time::Duration,
}

/// Where a scenario's models come from.
#[derive(Clone, Copy, Default)]
pub struct Models<'a> {
    pub substitutes: Option<&'a Substitutes>,
    /// `None` without a `for_each`.
    pub written: Option<&'a WrittenModels>,
}

pub fn scene(
    mut file: file::Scenario,
    source: &Sources,
    project: &Project,
    models: Models,
    mut inputs: Inputs,
) -> Result<Scenario> {
    let path = source.main_path();
    let mut context = Context { source, parents: BTreeSet::new(), warnings: Vec::new() };
    limits::check_file(&context, &file)?;
    let mut assets = looks::AssetCache::new(&project.search, &mut inputs, file.missing_textures, models.substitutes);
    fixtures::expand(&mut context, &mut file, &mut assets)?;
    limits::check_shapes(&context, &file)?;
    let (file, steps) = (&file, file.steps.0);
    context.parents = file.entities.0.iter().filter_map(|(_, entity)| entity.parent.as_deref().cloned()).collect();
    let mut entities = entities::build(&mut context, file, &mut assets)?;
    staging::build(&mut context, file, &mut assets, &mut entities)?;
    let joints = joints::build(&mut context, &file.joints, &entities)?;
    let (expectations, probes) = expect::build(&context, &file.expect, &entities, &joints, steps)?;
    let mut timeline = timeline::build(&mut context, &file.timeline, &entities, &joints, steps)?;
    staging::hold_bodies(&mut entities, &timeline);
    let steps_per_s = file.steps_per_s();
    staging::root_motion::add_orders(&context, file, &entities, steps_per_s, &mut timeline)?;
    let tracks = Track::all(&entities.actors);
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let usual_ambient = if file.environment.is_some() { Vec3::ZERO } else { linear_rgb([0.2; 3]) };
    let mut scene = Scene {
        path: path.to_owned(),
        background: file.background.map_or(linear_rgb([0.1, 0.1, 0.12]), |color| color.0),
        ambient: file.ambient.map_or(usual_ambient, |color| color.0),
        environment: lights::environment(&context, file, assets.inputs)?,
        light_maps: materials::light_maps(&mut context, file, &mut assets, &entities.nodes)?,
        lights: lights::build(&context, file, &entities)?,
        cameras: cameras::build(&context, &file.cameras, &mut entities, steps)?,
        tolerances: tolerances::build(&context, file, project.tolerance, &entities, &tracks)?,
        world: World {
            name: name.into_owned(),
            steps,
            steps_per_s,
            gravity_m_per_s2: file.gravity.map_or(Vec3::new(0.0, -9.81, 0.0), |gravity| gravity.get()),
            bodies: entities.bodies,
            joints,
            characters: entities.characters,
            repellers: entities.repellers,
            obstacles: entities.obstacles,
            flexibles: entities.flexibles,
            timeline,
            stock_rapier: file.solver.map_or(project.stock_rapier, |solver| solver.0),
            tracks: tracks.iter().map(|track| track.name.clone()).collect(),
            ..World::default()
        },
        expectations,
        probes,
        nodes: entities.nodes,
        tracks,
        actors: entities.actors,
        flexible_nodes: entities.flexible_nodes,
        budgets: Vec::new(),
        assets: Vec::new(),
        keeps_golden: file.golden.is_none_or(|keeps| *keeps),
    };
    for (body, pose) in scene.held_poses(0) {
        scene.world.bodies[body.0].animated_pose = Some(pose);
    }
    scene.budgets = budgets::build(&context, &file.budget, &scene)?;
    scene.assets = assets::build(&mut context, file, &mut assets, models.written, &scene)?;
    refuse_what_cannot_fail(&context, file, &scene)?;
    let import_time = assets.import_time;
    Ok(Scenario { scene, inputs: inputs.hashes, warnings: context.warnings, import_time })
}

fn refuse_what_cannot_fail(context: &Context, file: &file::Scenario, scene: &Scene) -> Result<()> {
    if let Some(keeps) = file.golden.filter(|keeps| !**keeps) {
        refuse_budgets_that_need_a_golden(scene)?;
        if scene.expectations.is_empty() && scene.budgets.is_empty() {
            return Err(context.error(keeps.span, "without a golden or an expectation, this scenario could never fail"));
        }
    }
    // Even where nothing moves, an expectation can be of an engine's own value.
    if !scene.cameras.is_empty() || !scene.expectations.is_empty() || !scene.assets.is_empty() {
        return Ok(());
    }
    if scene.world.moving_bodies().is_empty() && scene.tracks.is_empty() {
        let error =
            context.error(file.steps.span, "nothing moves and no camera looks, so this scenario could never fail");
        return Err(error.help("give an entity a `mass`, or add `cameras`"));
    }
    let mut movers = scene.world.moving_bodies().iter().map(|body| &body.name).chain(&scene.world.tracks);
    if movers.all(|name| scene.tolerances.ignores_mover(name)) {
        let message = "all that moves is ignored and no camera looks, so this scenario could never fail";
        return Err(context.error(file.steps.span, message));
    }
    Ok(())
}

fn refuse_budgets_that_need_a_golden(scene: &Scene) -> Result<()> {
    let needs_one = |budget: &&Budget| budget.growth_percent.is_some() || budget.count.is_of_frames();
    let Some(budget) = scene.budgets.iter().find(needs_one) else { return Ok(()) };
    let message = "with `golden: false` nothing is drawn and there is nothing to grow from, so this cannot be checked";
    Err(Diagnostic::input(message).at(budget.place.clone()))
}
