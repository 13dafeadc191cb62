//! The small mistakes that people make in assets and scenarios.

use super::edits::Shows::{Contact, Entity, Motion as Moves, Picture};
use super::edits::{
    Edit, actors, bodies, edit, has_surface, is_watched, joints, layers, lights, materials, surfaces, with_material,
};
use crate::math::{Quat, Vec3};
use crate::scene::{Actor, Anchor, LightKind, Projection, Scene, Slot, Transparency};
use crate::world::{Action, Body, JointKind, Mass, Motion, Presence};

/// 1 cm, along no axis, so that it moves a floor and a wall alike.
const NUDGE: Vec3 = Vec3::new(0.006, 0.0048, 0.0064);

pub const FAULTS: &[Edit] = &[
    edit(
        ["mass", "is 3% heavier"],
        Moves("a push on it, or a collision or joint with another loose body"),
        |scene| bodies(scene, |body| matches!(body.motion, Motion::Dynamic(_))),
        |scene, body| mass(scene, body).kg *= 1.03,
    ),
    edit(
        ["centre-of-mass", "has its centre of mass 1 cm off"],
        Moves("it to turn, or to hang"),
        |scene| bodies(scene, |body| matches!(body.motion, Motion::Dynamic(Mass { centre: Some(_), .. }))),
        |scene, body| mass(scene, body).centre.iter_mut().for_each(|centre| *centre += NUDGE),
    ),
    edit(
        ["damping", "has 5% more damping"],
        Moves("it to move freely for a while"),
        |scene| {
            bodies(
                scene,
                |body| matches!(body.motion, Motion::Dynamic(mass) if mass.damping.linear + mass.damping.angular > 0.0),
            )
        },
        |scene, body| {
            let damping = &mut mass(scene, body).damping;
            (damping.linear, damping.angular) = (damping.linear * 1.05, damping.angular * 1.05);
        },
    ),
    edit(
        ["friction", "has 5% more friction"],
        Contact("slide"),
        |scene| bodies(scene, |body| is_loose(body) && has_surface(body, |surface| surface.friction > 0.0)),
        |scene, body| surfaces(&mut scene.world.bodies[body]).for_each(|surface| surface.friction *= 1.05),
    ),
    edit(
        ["restitution", "has 5% less restitution"],
        Contact("bounce"),
        |scene| bodies(scene, |body| is_loose(body) && has_surface(body, |surface| surface.restitution > 0.0)),
        |scene, body| surfaces(&mut scene.world.bodies[body]).for_each(|surface| surface.restitution *= 0.95),
    ),
    edit(
        ["velocity", "starts 3% faster"],
        Moves("it to be free to move"),
        |scene| {
            bodies(scene, |body| {
                body.moves() && (body.velocity_m_per_s, body.spin_rad_per_s) != (Vec3::ZERO, Vec3::ZERO)
            })
        },
        |scene, body| {
            let body = &mut scene.world.bodies[body];
            (body.velocity_m_per_s, body.spin_rad_per_s) = (body.velocity_m_per_s * 1.03, body.spin_rad_per_s * 1.03);
        },
    ),
    edit(["collider-missing", "collides with nothing"], Contact("hold something up or back"), solids, |scene, body| {
        scene.world.bodies[body]
            .colliders
            .iter_mut()
            .filter(|own| own.presence.is_solid())
            .for_each(|own| own.presence = Presence::Ghost);
    }),
    edit(
        ["collider-moved", "has its colliders 1 cm off"],
        Contact("hold something up or back"),
        solids,
        |scene, body| {
            scene.world.bodies[body].colliders.iter_mut().for_each(|own| own.pose.translation += NUDGE);
        },
    ),
    edit(
        ["limit", "has its limits 3% nearer"],
        Moves("it to reach a limit"),
        |scene| joints(scene, |joint| !limits(&mut joint.kind.clone()).is_empty()),
        |scene, joint| limits(&mut scene.world.joints[joint].kind).into_iter().for_each(|limit| *limit *= 0.97),
    ),
    edit(
        ["anchor", "has its anchor 1 cm off"],
        Moves("it to turn"),
        |scene| joints(scene, |joint| !joint.kind.slides() && joint.kind != JointKind::Fixed),
        |scene, joint| scene.world.joints[joint].anchor += NUDGE,
    ),
    edit(
        ["axis", "has its axis 1° off"],
        Moves("it to turn or slide"),
        |scene| joints(scene, |joint| joint.kind.slides() || matches!(joint.kind, JointKind::Hinge { .. })),
        |scene, joint| tilt(&mut scene.world.joints[joint].axis),
    ),
    edit(
        ["motor", "has its motor 3% faster"],
        Moves("its motor to come up to speed"),
        |scene| joints(scene, |joint| joint.motor.is_some_and(|motor| motor.speed_per_s != 0.0)),
        |scene, joint| scene.world.joints[joint].motor.iter_mut().for_each(|motor| motor.speed_per_s *= 1.03),
    ),
    edit(
        ["spring", "has its spring 3% stiffer"],
        Moves("its spring to be stretched"),
        |scene| joints(scene, |joint| joint.spring.is_some_and(|spring| spring.stiffness > 0.0)),
        |scene, joint| scene.world.joints[joint].spring.iter_mut().for_each(|spring| spring.stiffness *= 1.03),
    ),
    edit(
        ["push", "is 3% stronger"],
        Moves("its body to be free to move"),
        |scene| actions(scene, |action| matches!(action, Action::Push { .. } | Action::Force { .. })),
        |scene, action| match &mut scene.world.timeline[action].action {
            Action::Push { impulse_n_s, .. } => *impulse_n_s *= 1.03,
            Action::Force { force_n, torque_n_m, .. } => {
                (*force_n, *torque_n_m) = (*force_n * 1.03, *torque_n_m * 1.03)
            }
            _ => {}
        },
    ),
    edit(
        ["action-late", "comes one step late"],
        Moves("it to change how something moves"),
        |scene| actions(scene, |_| true),
        |scene, action| {
            scene.world.timeline[action].step += 1;
            scene.world.timeline.sort_by_key(|timed| timed.step);
        },
    ),
    edit(
        ["character-size", "is 3% slimmer"],
        Moves("it to walk into a wall, or over an edge"),
        |scene| {
            scene
                .world
                .characters
                .iter()
                .map(|character| scene.world.bodies[character.body.0].name.clone())
                .enumerate()
                .collect()
        },
        |scene, character| {
            let character = &mut scene.world.characters[character];
            character.radius_m *= 0.97;
            scene.world.bodies[character.body.0].colliders[0].solid = character.capsule().0;
        },
    ),
    edit(
        ["clip-late", "plays its clips one frame late"],
        Moves("a clip that moves a node"),
        playing,
        |scene, actor| {
            layers(scene, actor).for_each(|layer| layer.start_s -= 1.0 / 30.0);
        },
    ),
    edit(["clip-speed", "plays its clips 3% faster"], Moves("a clip that moves a node"), playing, |scene, actor| {
        layers(scene, actor).for_each(|layer| layer.speed *= 1.03);
    }),
    edit(
        ["attachment-missing", "is not attached"],
        Moves("what carries it to move"),
        |scene| actors(scene, |actor| !actor.attachments.is_empty()),
        |scene, actor| scene.actors[actor].attachments.iter_mut().for_each(|(_, attachment)| *attachment = None),
    ),
    edit(
        ["moved", "is 1 cm off"],
        Entity,
        |scene| actors(scene, |actor| is_drawn(scene, actor) && is_still(scene, actor)),
        |scene, actor| {
            scene.nodes[scene.actors[actor].nodes.start].local.translation +=
                crate::math::Affine::from_translation(NUDGE).translation;
        },
    ),
    edit(
        ["mesh-missing", "is not drawn"],
        Entity,
        |scene| actors(scene, |actor| is_drawn(scene, actor)),
        |scene, actor| {
            scene.nodes[scene.actors[actor].nodes.clone()].iter_mut().for_each(|node| node.outfits.clear());
        },
    ),
    edit(
        ["shadow-missing", "casts no shadow"],
        Picture("its shadow"),
        |scene| {
            let casts = |node: &crate::scene::Node| {
                node.casts_shadow && node.parts_at(0).iter().any(|part| part.material.casts_shadow())
            };
            actors(scene, |actor| {
                !lights(scene, |light| light.shadows).is_empty() && scene.nodes[actor.nodes.clone()].iter().any(casts)
            })
        },
        |scene, actor| {
            scene.nodes[scene.actors[actor].nodes.clone()].iter_mut().for_each(|node| node.casts_shadow = false)
        },
    ),
    edit(
        ["color", "is 5% darker"],
        Entity,
        |scene| with_material(scene, |own| own.color.truncate() != Vec3::ZERO),
        |scene, actor| {
            materials(scene, Some(actor)).for_each(|own| own.color = (own.color.truncate() * 0.95).extend(own.color.w));
        },
    ),
    edit(
        ["roughness", "is 0.1 rougher"],
        Picture("a highlight on it"),
        |scene| with_material(scene, |own| !own.unlit && own.roughness <= 0.9),
        |scene, actor| {
            materials(scene, Some(actor)).for_each(|own| own.roughness = (own.roughness + 0.1).min(1.0));
        },
    ),
    edit(
        ["texture-missing", "has no colour texture"],
        Entity,
        |scene| with_material(scene, |own| own.texture(Slot::Color).is_some()),
        |scene, actor| {
            materials(scene, Some(actor)).for_each(|own| own.textures[Slot::Color as usize] = None);
        },
    ),
    edit(
        ["texture-shifted", "has its textures 1% to the side"],
        Entity,
        |scene| with_material(scene, |own| own.texture(Slot::Color).is_some_and(|used| !used.texture.image.is_flat())),
        |scene, actor| {
            let textures = materials(scene, Some(actor)).flat_map(|own| own.textures.iter_mut().flatten());
            textures.for_each(|used| used.transform.offset += 0.01);
        },
    ),
    edit(
        ["normal-map-missing", "has no normal map"],
        Entity,
        |scene| with_material(scene, |own| own.texture(Slot::Normal).is_some()),
        |scene, actor| {
            materials(scene, Some(actor)).for_each(|own| own.textures[Slot::Normal as usize] = None);
        },
    ),
    edit(
        ["transparency", "has the wrong transparency mode"],
        Entity,
        |scene| with_material(scene, |own| !matches!(own.transparency, Transparency::Opaque | Transparency::Early)),
        |scene, actor| {
            for own in materials(scene, Some(actor))
                .filter(|own| !matches!(own.transparency, Transparency::Opaque | Transparency::Early))
            {
                own.transparency = if own.transparency.blends() { Transparency::Mask } else { Transparency::Blend };
            }
        },
    ),
    edit(
        ["light-dimmer", "is 3% dimmer"],
        Picture("a surface that it lights brightly"),
        |scene| lights(scene, |_| true),
        |scene, light| {
            scene.lights[light].intensity *= 0.97;
        },
    ),
    edit(
        ["light-moved", "is 5 cm or 1° off"],
        Picture("a shadow or a highlight of its"),
        |scene| lights(scene, |_| true),
        |scene, light| match &mut scene.lights[light].kind {
            LightKind::Directional { direction } => tilt(direction),
            LightKind::Point { position, .. } | LightKind::Spot { position, .. } => *position += 5.0 * NUDGE,
        },
    ),
    edit(
        ["light-shadows", "casts no shadows"],
        Picture("a shadow of its"),
        |scene| lights(scene, |light| light.shadows),
        |scene, light| {
            scene.lights[light].shadows = false;
        },
    ),
    edit(
        ["camera-zoom", "sees 1% wider"],
        Picture("an edge"),
        |scene| scene.cameras.iter().map(|camera| camera.name.clone()).enumerate().collect(),
        |scene, camera| match &mut scene.cameras[camera].projection {
            Projection::Perspective { vertical_fov_deg: size } | Projection::Orthographic { height_m: size } => {
                *size *= 1.01
            }
        },
    ),
];

fn is_loose(body: &Body) -> bool {
    matches!(body.motion, Motion::Dynamic(_))
}

fn mass(scene: &mut Scene, body: usize) -> &mut Mass {
    let Motion::Dynamic(mass) = &mut scene.world.bodies[body].motion else { unreachable!("its targets are dynamic") };
    mass
}

/// Without anything that gives way, no collider can matter.
fn solids(scene: &Scene) -> Vec<(usize, String)> {
    let gives_way = |body: &Body| !matches!(body.motion, Motion::Fixed | Motion::Kinematic);
    let is_rigid = |body: &Body| !matches!(body.motion, Motion::Character | Motion::Particle);
    let can_matter = scene.world.bodies.iter().any(gives_way);
    bodies(scene, |body| can_matter && is_rigid(body) && has_surface(body, |_| true))
}

fn limits(kind: &mut JointKind) -> Vec<&mut f32> {
    match kind {
        JointKind::Hinge { limits_rad: limits }
        | JointKind::Slider { limits_m: limits }
        | JointKind::Screw { limits_m: limits } => limits.iter_mut().flatten().collect(),
        JointKind::Ball { cone_rad, twist_rad } => cone_rad.iter_mut().chain(twist_rad).collect(),
        JointKind::Universal { limits_rad, .. } => limits_rad.iter_mut().flatten().flatten().collect(),
        JointKind::Fixed => Vec::new(),
    }
}

fn tilt(direction: &mut Vec3) {
    *direction = Quat::from_axis_angle(direction.any_orthonormal_vector(), 1_f32.to_radians()) * *direction;
}

/// Those that come in time to show.
fn actions(scene: &Scene, is: fn(&Action) -> bool) -> Vec<(usize, String)> {
    let acts_on_watched = |action: &Action| {
        scene.world.bodies_of(action).iter().any(|body| is_watched(scene, &scene.world.bodies[body.0]))
    };
    let due = scene
        .world
        .timeline
        .iter()
        .enumerate()
        .filter(|(_, timed)| timed.step < scene.world.steps && is(&timed.action) && acts_on_watched(&timed.action));
    due.map(|(index, timed)| (index, format!("{} at step {}", timed.action.word(), timed.step))).collect()
}

fn playing(scene: &Scene) -> Vec<(usize, String)> {
    let runs = |layer: &crate::scene::Layer| layer.speed != 0.0 && layer.clip.duration_s() > 0.0;
    actors(scene, |actor| scene.world.steps > 0 && actor.cues.iter().flat_map(|cue| &cue.layers).any(runs))
}

fn is_drawn(scene: &Scene, actor: &Actor) -> bool {
    scene.nodes[actor.nodes.clone()].iter().any(|node| !node.parts_at(0).is_empty())
}

/// Neither a body nor an attachment places it. One that a body does is off its path at once, which is no test.
fn is_still(scene: &Scene, actor: &Actor) -> bool {
    let nodes = &scene.nodes[actor.nodes.clone()];
    let is_fabric = scene.flexible_nodes.iter().any(|node| actor.nodes.contains(&node.0));
    !matches!(nodes[0].anchor, Anchor::Body(_))
        && nodes.iter().all(|node| node.ride.is_none())
        && actor.attachments.is_empty()
        && !is_fabric
}
