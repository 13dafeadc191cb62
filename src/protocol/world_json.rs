//! A [`World`] as JSON, in the units of a scenario: a program is given what an engine in process is.

use serde_json::{Map, Value, json};

use crate::diagnostic::Result;
use crate::math::{Quat, Vec3};
use crate::world::{
    Action, Body, BodyId, Character, Collider, Controller, Flexible, Footprint, Form, Groups, Joint, JointKind, Mass,
    Motion, Motor, Order, Presence, Repeller, Solid, Surface, Timed, World,
};

pub fn of(world: &World) -> Result<Value> {
    let mut bodies = Vec::new();
    for index in 0..world.bodies.len() {
        bodies.push(body(BodyId(index), world)?);
    }
    Ok(json!({
        "name": world.name,
        "steps": world.steps,
        "rate": number(world.steps_per_s),
        "gravity": vector(world.gravity_m_per_s2),
        "params": world.params,
        "bodies": bodies,
        "joints": Map::from_iter(world.joints.iter().map(|own| (own.name.clone(), joint(own, world)))),
        "flexibles": Vec::from_iter(world.flexibles.iter().map(|own| flexible(own, world))),
        "obstacles": Vec::from_iter(world.obstacles.iter().map(obstacle)),
        "repellers": Vec::from_iter(world.repellers.iter().map(|own| repeller(own, world))),
        "actions": Vec::from_iter(world.timeline.iter().map(|timed| action(timed, world))),
        "tracks": world.tracks,
    }))
}

/// With the fewest digits that read back as the same `f32`.
pub fn number(number: f32) -> f64 {
    number.to_string().parse::<f64>().unwrap_or_default() + 0.0
}

/// The shortest decimal near a converted value that could have been written for it: 100, and not 99.99999.
pub fn shortest(value: f32, fits: impl Fn(f32) -> bool) -> f64 {
    let rounded = (0..8).filter_map(|digits| format!("{value:.digits$e}").parse().ok()).find(|&near| fits(near));
    number(rounded.unwrap_or(value))
}

pub fn vector(vector: Vec3) -> [f64; 3] {
    vector.to_array().map(number)
}

fn quaternion(rotation: Quat) -> [f64; 4] {
    rotation.to_array().map(number)
}

fn degrees(radians: f32) -> f64 {
    shortest(radians.to_degrees(), |degrees| degrees.to_radians() == radians)
}

fn name(body: Option<BodyId>, world: &World) -> &str {
    body.map_or("world", |body| &world.bodies[body.0].name)
}

pub fn motion(motion: Motion) -> &'static str {
    match motion {
        Motion::Fixed => "fixed",
        Motion::Kinematic => "kinematic",
        Motion::Dynamic(_) => "dynamic",
        Motion::Held { .. } => "held",
        Motion::Character => "character",
        Motion::Particle => "particle",
    }
}

/// That of its first solid collider.
pub fn surface(body: &Body) -> Option<Surface> {
    body.colliders.iter().find_map(|own| if let Presence::Solid(surface) = own.presence { Some(surface) } else { None })
}

pub fn damping(mass: &Mass) -> Value {
    json!({"linear": number(mass.damping.linear), "angular": number(mass.damping.angular)})
}

fn body(id: BodyId, world: &World) -> Result<Value> {
    let (body, inertia) = (&world.bodies[id.0], world.inertia_of(id)?);
    let mut described = json!({
        "name": body.name,
        "type": motion(body.motion),
        "position": vector(body.pose.translation),
        "orientation": quaternion(body.pose.rotation),
        "velocity": vector(body.velocity_m_per_s),
        "spin": body.spin_rad_per_s.to_array().map(degrees),
        "colliders": Vec::from_iter(body.colliders.iter().map(collider)),
    });
    if let Some((mass, inertia)) = body.mass().zip(inertia) {
        described["mass"] = json!(number(mass.kg));
        described["center_of_mass"] = json!(vector(inertia.centre));
        described["inertia"] = json!(vector(inertia.moments_kg_m2));
        described["inertia_orientation"] = json!(quaternion(inertia.axes));
        described["damping"] = damping(mass);
        described["weightless"] = json!(mass.restraints.is_weightless);
        let lock = mass.restraints.lock;
        described["lock"] = json!({"position": lock.position, "rotation": lock.rotation});
        described["top_speed"] = json!(mass.restraints.top_speed_m_per_s.map(number));
        described["top_spin"] = json!(mass.restraints.top_spin_rad_per_s.map(degrees));
    }
    if let Motion::Held { carrier, .. } = body.motion {
        described["carrier"] = json!(name(carrier, world));
    }
    if let Some(own) = world.characters.iter().find(|character| character.body == id) {
        described["mass"] = json!(number(own.mass_kg));
        described["character"] = character(own);
        let surface = body.colliders.iter().find_map(|collider| collider.presence.surface());
        described["character"]["collision_groups"] = groups(surface.map(|surface| surface.groups).unwrap_or_default());
    }
    Ok(described)
}

pub fn character(character: &Character) -> Value {
    json!({
        "controller": if character.controller == Controller::Rolling { "rolling" } else { "kinematic" },
        "height": number(character.height_m),
        "radius": number(character.radius_m),
        "max_slope": degrees(character.max_slope_rad),
        "step_height": number(character.step_height_m),
    })
}

fn collider(collider: &Collider) -> Value {
    let points = |points: &[Vec3]| Vec::from_iter(points.iter().copied().map(vector));
    let round = |radius: f32, half_height: f32| json!({"radius": number(radius), "height": number(2.0 * half_height)});
    let shape = match &collider.solid {
        Solid::Box { half_size } => json!({"box": vector(2.0 * *half_size)}),
        Solid::Sphere { radius } => json!({"sphere": number(*radius)}),
        Solid::Capsule { radius, half_height } => json!({"capsule": round(*radius, half_height + radius)}),
        Solid::Cylinder { radius, half_height } => json!({"cylinder": round(*radius, *half_height)}),
        Solid::Hull { points: own } => json!({"hull": {"points": points(own)}}),
        Solid::Triangles { points: own, triangles } => json!({"mesh": {"points": points(own), "triangles": triangles}}),
        Solid::Pieces { points: own, triangles } => {
            json!({"solid_mesh": {"points": points(own), "triangles": triangles}})
        }
    };
    let (position, orientation) = (vector(collider.pose.translation), quaternion(collider.pose.rotation));
    let mut described = json!({"shape": shape, "position": position, "orientation": orientation});
    let role = match collider.presence {
        Presence::Solid(surface) => {
            described["friction"] = json!(number(surface.friction));
            described["restitution"] = json!(number(surface.restitution));
            described["rolling_resistance"] = json!(number(surface.rolling_resistance));
            described["surface_velocity"] = json!(vector(surface.velocity_m_per_s));
            described["stops"] = json!({"bodies": surface.stops.bodies, "characters": surface.stops.characters});
            described["collision_groups"] = groups(surface.groups);
            "solid"
        }
        Presence::Ghost => "ghost",
        Presence::Trigger => "trigger",
    };
    described["role"] = json!(role);
    described
}

fn groups(groups: Groups) -> Value {
    json!({"in": groups.is_in, "ignores": groups.ignores})
}

fn obstacle(footprint: &Footprint) -> Value {
    let corners = footprint.corners.iter().map(|corner| corner.to_array().map(number));
    json!({"corners": Vec::from_iter(corners), "radius": number(footprint.radius_m)})
}

fn repeller(repeller: &Repeller, world: &World) -> Value {
    json!({
        "carrier": name(repeller.carrier, world),
        "origin": vector(repeller.origin),
        "span": repeller.span_m.map(number),
        "reach": number(repeller.reach_m),
    })
}

fn flexible(flexible: &Flexible, world: &World) -> Value {
    let particle = |index: usize| name(Some(flexible.particles[index]), world);
    let columns = if let Form::Cloth { columns } = flexible.weave.form { Some(columns) } else { None };
    let pins = flexible.pins.iter().map(|&(index, to)| json!({"particle": particle(index), "to": name(to, world)}));
    json!({
        "name": crate::capture::whole_of(particle(0)),
        "type": if columns.is_some() { "cloth" } else { "rope" },
        "particles": Vec::from_iter((0..flexible.particles.len()).map(particle)),
        "columns": columns,
        "radius": number(flexible.weave.radius_m),
        "mass": number(flexible.mass_kg),
        "stiffness": number(flexible.stiffness),
        "damping": number(flexible.damping_per_s),
        "friction": number(flexible.surface.friction),
        "pins": Vec::from_iter(pins),
    })
}

/// A joint's value, or its speed, as a scenario has it.
fn amount(value: f32, kind: JointKind) -> f64 {
    if kind.slides() { number(value) } else { degrees(value) }
}

fn motor(motor: Motor, kind: JointKind) -> Value {
    json!({
        "speed": (motor.speed_per_s < f32::MAX).then(|| amount(motor.speed_per_s, kind)),
        "target": motor.target.map(|target| amount(target, kind)),
        "max_force": number(motor.max_force),
    })
}

fn joint(joint: &Joint, world: &World) -> Value {
    let (kind, unit) = (joint.kind, if joint.kind.slides() { 1.0 } else { 1_f32.to_radians() });
    let range = |limits: Option<[f32; 2]>| json!(limits.map(|limits| limits.map(|limit| amount(limit, kind))));
    let per_unit = |value: f32| shortest(value * unit, |written| written / unit == value);
    let spring = joint.spring.map(|spring| {
        let [stiffness, damping] = [spring.stiffness, spring.damping].map(per_unit);
        json!({"stiffness": stiffness, "damping": damping, "rest": amount(spring.rest, kind)})
    });
    let mut described = json!({
        "type": kind.word(),
        "body": name(Some(joint.body), world),
        "to": name(joint.to, world),
        "anchor": vector(joint.anchor),
        "axis": vector(joint.axis),
        "collide": joint.collide,
        "motor": joint.motor.map(|own| motor(own, kind)),
        "spring": spring,
        "break_force": joint.break_force_n.map(number),
    });
    match kind {
        JointKind::Hinge { limits_rad: limits }
        | JointKind::Slider { limits_m: limits }
        | JointKind::Screw { limits_m: limits } => described["limits"] = range(limits),
        JointKind::Ball { cone_rad, twist_rad } => {
            described["cone"] = json!(cone_rad.map(degrees));
            described["twist"] = json!(twist_rad.map(degrees));
        }
        JointKind::Universal { second_axis, limits_rad } => {
            described["limits"] = range(limits_rad[0]);
            described["second_limits"] = range(limits_rad[1]);
            described["second_axis"] = json!(vector(second_axis));
        }
        JointKind::Fixed => {}
    }
    described
}

fn action(timed: &Timed, world: &World) -> Value {
    let name = |body: BodyId| name(Some(body), world);
    let mut described = match timed.action {
        Action::Ragdoll { ref bodies } => json!({"bodies": Vec::from_iter(bodies.iter().copied().map(name))}),
        Action::Set { body, state } => json!({
            "body": name(body),
            "position": state.position.map(vector),
            "orientation": state.rotation.map(quaternion),
            "velocity": state.velocity_m_per_s.map(vector),
            "spin": state.spin_rad_per_s.map(|spin| spin.to_array().map(degrees)),
        }),
        Action::Push { body, impulse_n_s, point } => {
            json!({"body": name(body), "impulse": vector(impulse_n_s), "point": point.map(vector)})
        }
        Action::Force { body, force_n, torque_n_m, point, until } => json!({
            "body": name(body), "force": vector(force_n), "torque": vector(torque_n_m), "point": point.map(vector),
            "until": until.min(world.steps),
        }),
        Action::Seat { body, pose } => {
            json!({"body": name(body), "position": vector(pose.translation), "orientation": quaternion(pose.rotation)})
        }
        Action::Motor { joint, motor: own } => {
            let mut described = motor(own, world.joints[joint.0].kind);
            described["joint"] = json!(world.joints[joint.0].name);
            described
        }
        Action::Order { character, order: own } => {
            let mut described = order(own);
            described["body"] = json!(name(world.characters[character.0].body));
            described
        }
    };
    described["at"] = json!(timed.step);
    described["type"] = json!(timed.action.word());
    described
}

fn order(order: Order) -> Value {
    match order {
        Order::Stop => json!({}),
        Order::Walk { forward_m_per_s, right_m_per_s } => {
            json!({"forward": number(forward_m_per_s), "right": number(right_m_per_s)})
        }
        Order::WalkTo { goal, speed_m_per_s } => {
            json!({"point": vector(Vec3::new(goal.x, 0.0, goal.y)), "speed": number(speed_m_per_s)})
        }
        Order::Turn { by_rad, steps } => json!({"by": degrees(by_rad), "over": steps}),
        Order::Jump { height_m } => json!({"height": number(height_m)}),
    }
}
