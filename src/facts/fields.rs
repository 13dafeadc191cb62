//! The values of a model's materials, lights and physics. Each is listed once, here, both to be read and to be restored.

use std::slice::from_mut;

use super::record::{Kind, Unit, Value};
use super::values::SHARE;
use crate::math::{Affine, Vec3};
use crate::scene::{
    FixtureKind, Light, LightKind, Material, Model, PresetBody, PresetObstacle, PresetSolid, Presets, Projection,
    Properties, RigCollider, RigJoint, Sampler, SceneryForm, Shape, Slot, Tuning, UvTransform,
};
use crate::view::describe_script;
use crate::world::{Damping, JointKind, Solid, Stops, Surface};

pub enum Field<'a> {
    /// It is the same or it differs, so there is nothing to restore.
    Fixed(Value),
    Numbers(Unit, &'a mut [f32]),
    Transform(&'a mut Affine),
}

/// Of one item.
pub struct Fields<'a> {
    pub kind: Kind,
    pub name: String,
    pub list: Vec<(String, Field<'a>)>,
    /// Its points, and its triangles unless it is the points alone.
    pub mesh: Option<(&'a mut Vec<Vec3>, Option<&'a mut Triangles>)>,
}

type Triangles = Vec<[u32; 3]>;

impl<'a> Fields<'a> {
    fn new(kind: Kind, name: &str) -> Self {
        Self { kind, name: name.to_owned(), list: Vec::new(), mesh: None }
    }

    fn fixed(&mut self, key: &str, value: Value) {
        self.list.push((key.to_owned(), Field::Fixed(value)));
    }

    fn text(&mut self, key: &str, text: impl ToString) {
        self.fixed(key, Value::Text(text.to_string()));
    }

    /// It is left out unless it is so.
    fn flag(&mut self, key: &str, is_so: bool) {
        if is_so {
            self.text(key, "yes");
        }
    }

    fn numbers<T: bytemuck::Pod>(&mut self, key: &str, unit: Unit, numbers: &'a mut T) {
        self.list.push((key.to_owned(), Field::Numbers(unit, bytemuck::cast_slice_mut(from_mut(numbers)))));
    }

    fn optional<T: bytemuck::Pod>(&mut self, key: &str, unit: Unit, numbers: &'a mut Option<T>) {
        if let Some(numbers) = numbers {
            self.numbers(key, unit, numbers);
        }
    }

    fn transform(&mut self, transform: &'a mut Affine) {
        self.list.push((PLACE.to_owned(), Field::Transform(transform)));
    }

    fn properties(&mut self, properties: &Properties) {
        self.list.extend(custom(properties).map(|(key, value)| (key, Field::Fixed(value))));
    }
}

/// The key of an item's transform.
pub const PLACE: &str = "place";

/// Their keys are quoted, which tells them from ours.
pub fn custom(properties: &Properties) -> impl Iterator<Item = (String, Value)> {
    properties.iter().map(|(key, value)| (format!("`{key}`"), Value::Custom(value.clone())))
}

pub fn of_material(material: &mut Material) -> Fields<'_> {
    let mut fields = Fields::new(Kind::Material, &material.name);
    fields.text("transparency", material.transparency.word());
    fields.flag("unlit", material.unlit);
    fields.flag("double-sided", material.double_sided);
    fields.properties(&material.properties);
    let script = material.script.iter().flat_map(|script| describe_script(script, 0.0));
    script.for_each(|(key, words)| fields.text(&key, words));

    let [color, alpha] =
        bytemuck::cast_mut::<_, [f32; 4]>(&mut material.color).get_disjoint_mut([0..3, 3..4]).expect("they are apart");
    fields.list.push(("colour".to_owned(), Field::Numbers(Unit::Color, color)));
    fields.list.push(("alpha".to_owned(), Field::Numbers(Unit::Factor, alpha)));
    fields.numbers("metallic", Unit::Factor, &mut material.metallic);
    fields.numbers("roughness", Unit::Factor, &mut material.roughness);
    fields.numbers("emission", Unit::Color, &mut material.emissive);
    fields.numbers("emission strength", Unit::Factor, &mut material.emissive_strength);
    fields.numbers("normal strength", Unit::Factor, &mut material.normal_scale);
    fields.numbers("occlusion strength", Unit::Factor, &mut material.occlusion_strength);
    fields.numbers("alpha cutoff", Unit::Factor, &mut material.alpha_cutoff);
    if let Some(distortion) = material.distortion {
        fields.text("distortion", distortion.words());
    }
    for (key, values) in material.layers.unusual(SHARE) {
        let unit = match key.rsplit('_').next() {
            Some("color") => Unit::Color,
            Some("rotation") => Unit::Radians,
            Some("thickness" | "distance") => Unit::Amount,
            _ => Unit::Factor,
        };
        fields.list.push((key.replace('_', " ").replace("color", "colour"), Field::Numbers(unit, values)));
    }
    for (slot, used) in Slot::ALL.into_iter().zip(&mut material.textures) {
        let Some(used) = used else { continue };
        let (key, texture) = (slot.key().replace('_', " "), &used.texture);
        fields.fixed(&key, Value::Image { size: texture.image.size(), pixels: texture.hash, source: texture.source });
        if used.sampler != Sampler::default() {
            fields.text(&format!("{key}'s sampling"), used.sampler.words());
        }
        fields.flag(&format!("{key} on the second UVs"), used.uv_set == 1);
        let UvTransform { offset, rotation_rad, scale } = &mut used.transform;
        fields.numbers(&format!("{key}'s offset"), Unit::Factor, offset);
        fields.numbers(&format!("{key}'s turn"), Unit::Radians, rotation_rad);
        fields.numbers(&format!("{key}'s scale"), Unit::Factor, scale);
    }
    fields
}

/// All but its nodes, materials and clips. Its colliders come last, and then its scenery.
pub fn of_model(model: &mut Model) -> Vec<Fields<'_>> {
    let Model { nodes, lights, cameras, fixtures, rig, presets, properties, .. } = model;
    let (mut own, mut all) = (Fields::new(Kind::Model, ""), Vec::new());
    own.properties(properties);
    if !rig.bodies.is_empty() {
        own.text("kind", rig.kind.word());
    }
    add_tuning(&mut own, &mut rig.tuning);
    all.extend(add_presets(&mut own, presets));
    all.push(own);
    all.extend(lights.iter_mut().map(|(node, light)| of_light(light, &nodes[*node].name)));
    for camera in cameras {
        let mut fields = Fields::new(Kind::Camera, &nodes[camera.node].name);
        match &mut camera.projection {
            Projection::Perspective { vertical_fov_deg } => {
                fields.numbers("field of view", Unit::Amount, vertical_fov_deg)
            }
            Projection::Orthographic { height_m } => fields.numbers("height", Unit::Metres, height_m),
        }
        fields.numbers("near distance", Unit::Metres, &mut camera.near_m);
        all.push(fields);
    }
    for fixture in fixtures {
        let mut fields = Fields::new(Kind::Fixture, &fixture.name);
        fields.text("file", &fixture.file);
        if let FixtureKind::Area(bounds) = &mut fixture.kind {
            fields.numbers("least corner", Unit::Metres, &mut bounds.min);
            fields.numbers("greatest corner", Unit::Metres, &mut bounds.max);
        }
        all.push(fields);
    }
    let bodies = Vec::from_iter(rig.bodies.iter().map(|body| format!("`{}`", body.name)));
    for body in &mut rig.bodies {
        let mut fields = Fields::new(Kind::Body, &body.name);
        fields.flag("kinematic", body.is_kinematic);
        fields.numbers("centre of mass", Unit::Metres, &mut body.centre_of_mass);
        fields.numbers("velocity", Unit::Amount, &mut body.velocity_m_per_s);
        fields.numbers("spin", Unit::Radians, &mut body.spin_rad_per_s);
        add_tuning(&mut fields, &mut body.tuning);
        all.push(fields);
    }
    all.extend(rig.joints.iter_mut().map(|joint| of_joint(joint, &bodies)));
    all.extend(rig.colliders.iter_mut().map(|collider| of_collider(collider, &bodies, &rig.groups)));
    for scenery in &mut rig.scenery {
        let mut fields = match &mut scenery.form {
            SceneryForm::Marker(collider) => of_collider(collider, &bodies, &rig.groups),
            SceneryForm::Triangles { points, triangles } => {
                Fields { mesh: Some((points, Some(triangles))), ..Fields::new(Kind::Collider, "") }
            }
        };
        add_stops(&mut fields, scenery.stops);
        if let Some(surface) = &mut scenery.surface {
            add_surface(&mut fields, surface);
        }
        all.push(fields);
    }
    all
}

fn of_light<'a>(light: &'a mut Light, node: &str) -> Fields<'a> {
    let mut fields = Fields::new(Kind::Light, &light.name);
    if node != light.name {
        fields.text("node", format!("`{node}`"));
    }
    fields.flag("shadows", light.shadows);
    fields.numbers("colour", Unit::Color, &mut light.color);
    fields.numbers("intensity", Unit::Amount, &mut light.intensity);
    match &mut light.kind {
        LightKind::Directional { direction } => fields.numbers("direction", Unit::Factor, direction),
        LightKind::Point { position, range_m } => {
            fields.numbers("position", Unit::Metres, position);
            fields.optional("range", Unit::Metres, range_m);
        }
        LightKind::Spot { position, range_m, direction, cone_deg, core } => {
            fields.numbers("position", Unit::Metres, position);
            fields.optional("range", Unit::Metres, range_m);
            fields.numbers("direction", Unit::Factor, direction);
            fields.numbers("cone", Unit::Amount, cone_deg);
            fields.numbers("core", Unit::Factor, core);
        }
    }
    fields
}

fn of_collider<'a>(collider: &'a mut RigCollider, bodies: &[String], groups: &[String]) -> Fields<'a> {
    let mut fields = Fields::new(Kind::Collider, &collider.name);
    fields.text("shape", collider.shape.word());
    fields.fixed("size", Value::Numbers(Unit::Metres, collider.size(&Affine::IDENTITY).to_array().into()));
    fields.flag("trigger", collider.is_trigger);
    if let Some(body) = collider.body {
        fields.text("body", &bodies[body]);
    }
    fields.numbers("extent", Unit::Implied, &mut collider.extent);
    fields.transform(&mut collider.transform);
    if let Some(surface) = &mut collider.surface {
        for (key, mask) in [("groups", surface.groups.is_in), ("groups ignored", surface.groups.ignores)] {
            let names =
                groups.iter().enumerate().filter(|(bit, _)| mask >> bit & 1 == 1).map(|(_, name)| format!("`{name}`"));
            if mask != 0 {
                fields.text(key, Vec::from_iter(names).join(", "));
            }
        }
        add_surface(&mut fields, surface);
    }
    fields.mesh = (!collider.points.is_empty()).then_some((&mut collider.points, Some(&mut collider.triangles)));
    fields
}

fn of_joint<'a>(joint: &'a mut RigJoint, bodies: &[String]) -> Fields<'a> {
    let mut fields = Fields::new(Kind::Joint, &joint.name);
    let unit = if joint.kind.slides() { Unit::Metres } else { Unit::Radians };
    fields.text("type", joint.kind.word());
    fields.text("body", &bodies[joint.body]);
    fields.text("other end", joint.to.map_or("the world", |to| &bodies[to]));
    fields.flag("collision", joint.collide);
    fields.numbers("anchor", Unit::Metres, &mut joint.anchor);
    fields.numbers("axis", Unit::Factor, &mut joint.axis);
    fields.optional("break force", Unit::Amount, &mut joint.break_force_n);
    match &mut joint.kind {
        JointKind::Hinge { limits_rad: limits }
        | JointKind::Slider { limits_m: limits }
        | JointKind::Screw { limits_m: limits } => {
            fields.optional("limits", unit, limits);
        }
        JointKind::Ball { cone_rad, twist_rad } => {
            fields.optional("cone", unit, cone_rad);
            fields.optional("twist", unit, twist_rad);
        }
        JointKind::Universal { second_axis, limits_rad: [first, second] } => {
            fields.numbers("second axis", Unit::Factor, second_axis);
            fields.optional("limits", unit, first);
            fields.optional("second limits", unit, second);
        }
        JointKind::Fixed => {}
    }
    if let Some(motor) = &mut joint.motor {
        fields.numbers("motor's speed", unit, &mut motor.speed_per_s);
        fields.numbers("motor's force", Unit::Amount, &mut motor.max_force);
    }
    if let Some(spring) = &mut joint.spring {
        fields.numbers("spring's stiffness", Unit::Amount, &mut spring.stiffness);
        fields.numbers("spring's damping", Unit::Amount, &mut spring.damping);
        fields.numbers("spring's rest", unit, &mut spring.rest);
    }
    fields
}

fn add_tuning<'a>(fields: &mut Fields<'a>, tuning: &'a mut Tuning) {
    let restraints = &mut tuning.restraints;
    fields.flag("weightless", restraints.is_weightless);
    fields.flag("rotation locked", restraints.lock.rotation.contains(&true));
    fields.optional("top speed", Unit::Amount, &mut restraints.top_speed_m_per_s);
    fields.optional("top spin", Unit::Radians, &mut restraints.top_spin_rad_per_s);
    fields.optional("mass", Unit::Amount, &mut tuning.mass_kg);
    if tuning.damping.linear + tuning.damping.angular > 0.0 {
        add_damping(fields, &mut tuning.damping);
    }
    if let Some(surface) = &mut tuning.surface {
        add_surface(fields, surface);
    }
}

fn add_damping<'a>(fields: &mut Fields<'a>, damping: &'a mut Damping) {
    fields.numbers("linear damping", Unit::Amount, &mut damping.linear);
    fields.numbers("angular damping", Unit::Amount, &mut damping.angular);
}

fn add_surface<'a>(fields: &mut Fields<'a>, surface: &'a mut Surface) {
    add_stops(fields, surface.stops);
    fields.numbers("friction", Unit::Factor, &mut surface.friction);
    fields.numbers("restitution", Unit::Factor, &mut surface.restitution);
}

fn add_stops(fields: &mut Fields, stops: Stops) {
    fields.flag("lets characters through", !stops.characters);
    fields.flag("lets bodies through", !stops.bodies);
}

/// Gives its solids, which are items of their own.
fn add_presets<'a>(fields: &mut Fields<'a>, presets: &'a mut Presets) -> Vec<Fields<'a>> {
    match presets.body {
        Some(PresetBody::Fixed) => fields.text("body", "fixed"),
        Some(PresetBody::Dynamic) => fields.text("body", "dynamic"),
        Some(PresetBody::None) => fields.text("body", "none"),
        None => {}
    }
    if let Some(loops) = presets.first_clip_loops {
        fields.text("first clip", if loops { "loops" } else { "plays once" });
    }
    if let Some(sound) = &presets.sound {
        fields.text("sound", sound);
    }
    if let Some(kind) = presets.billboard {
        fields.text("billboard", format!("{kind:?}").to_lowercase());
    }
    fields.flag("casts no shadow", presets.casts_shadow == Some(false));
    fields.optional("mass", Unit::Amount, &mut presets.mass_kg);
    fields.optional("centre of mass", Unit::Metres, &mut presets.centre_of_mass);
    fields.optional("friction", Unit::Factor, &mut presets.friction);
    fields.optional("friction when fixed", Unit::Factor, &mut presets.fixed_friction);
    fields.optional("restitution", Unit::Factor, &mut presets.restitution);
    fields.optional("rotation", Unit::Amount, &mut presets.rotation_deg);
    if let Some(damping) = &mut presets.damping {
        add_damping(fields, damping);
    }
    match &mut presets.obstacle {
        Some(PresetObstacle::Around(corners)) => fields.numbers("obstacle", Unit::Metres, corners),
        Some(PresetObstacle::Contour) => fields.text("obstacle", "its contour"),
        Some(PresetObstacle::Scan(slice)) => fields.numbers("obstacle's scan", Unit::Metres, &mut slice.height_m),
        None => {}
    }
    let Some(collision) = &mut presets.collision else { return Vec::new() };
    fields.optional("repels within", Unit::Metres, &mut collision.repels_m);
    let fixed = collision.fixed.iter_mut().map(|solid| of_solid("when fixed", solid));
    fixed.chain(collision.dynamic.iter_mut().map(|solid| of_solid("when dynamic", solid))).collect()
}

fn of_solid<'a>(name: &str, solid: &'a mut PresetSolid) -> Fields<'a> {
    let mut fields = Fields::new(Kind::Collider, name);
    match solid {
        PresetSolid::Mesh(Solid::Hull { points }) => fields.mesh = Some((points, None)),
        PresetSolid::Mesh(Solid::Triangles { points, triangles } | Solid::Pieces { points, triangles }) => {
            fields.mesh = Some((points, Some(triangles)));
        }
        PresetSolid::Mesh(_) => {}
        PresetSolid::Shape(shape, transform) => {
            fields.flag("rounded", matches!(shape, Shape::Capsule { .. }));
            fields.transform(transform);
            match shape {
                Shape::Box { size } => fields.numbers("size", Unit::Amount, size),
                Shape::Quad { size } => fields.numbers("size", Unit::Amount, size),
                Shape::Sphere { radius } => fields.numbers("radius", Unit::Amount, radius),
                Shape::Capsule { radius, height } | Shape::Cylinder { radius, height } => {
                    fields.numbers("radius", Unit::Amount, radius);
                    fields.numbers("height", Unit::Amount, height);
                }
            }
        }
    }
    fields
}
