//! An entity's `PHYSICS` and `JOINT`.

use std::path::Path;

use crate::diagnostic::{Result, advice_for};
use crate::import::hpl1::keys::{self, warn_of_stray};
use crate::import::hpl1::surfaces;
use crate::import::lint::Rule;
use crate::import::xml::Element;
use crate::import::{Importer, markers};
use crate::scene::{Model, PresetBody, RigJoint, RigKind, Scenery, Tuning};
use crate::world::{Damping, JointKind, Restraints, Stops, Surface};

pub fn apply(path: &Path, root: Element, model: &mut Model, importer: &mut Importer) -> Result<()> {
    if model.rig.kind == RigKind::Normal {
        model.presets.body = Some(PresetBody::None);
        if let Some(physics) = root.child("PHYSICS").filter(|&physics| keys::flag(physics, "Collides", false)) {
            one_body(tuning(path, physics, importer)?, physics, model)?;
        }
    } else {
        for physics in root.all("PHYSICS") {
            let (tuning, name) = (tuning(path, physics, importer)?, physics.attribute("SubName").unwrap_or_default());
            if name.is_empty() && model.rig.colliders.iter().any(|collider| collider.body.is_none()) {
                model.rig.tuning = tuning;
                continue;
            }
            let bodies = &mut model.rig.bodies;
            let names: Vec<&str> = bodies.iter().map(|body| &*body.name).collect();
            warn_of_stray(physics, "SubName", "body", &names, importer);
            bodies.iter_mut().filter(|body| body.name == name).for_each(|body| body.tuning = tuning);
        }
    }
    for keys in root.all("JOINT") {
        let joints = &mut model.rig.joints;
        // HPL1 knows a joint by the last word of its name.
        let last_word = |joint: &RigJoint| joint.name.rsplit('_').next().unwrap_or_default().to_owned();
        let names: Vec<String> = joints.iter().flat_map(|joint| [joint.name.clone(), last_word(joint)]).collect();
        warn_of_stray(keys, "Name", "joint", &names.iter().map(String::as_str).collect::<Vec<_>>(), importer);
        let name = keys.attribute("Name").unwrap_or_default();
        for joint in joints.iter_mut().filter(|joint| joint.name == name || last_word(joint) == name) {
            amend(joint, keys, importer)?;
        }
    }
    Ok(())
}

fn tuning(path: &Path, physics: Element, importer: &mut Importer) -> Result<Tuning> {
    let stops = Stops {
        characters: keys::flag(physics, "CollideCharacter", true),
        bodies: keys::flag(physics, "CollideNonCharacter", true),
    };
    let top = |name| keys::amount(physics, name, 0.0).map(|top| (top > 0.0).then_some(top));
    Ok(Tuning {
        mass_kg: Some(keys::amount(physics, "Mass", 1.0)?),
        surface: Some(Surface { stops, ..surfaces::named(path, physics, "Material", importer)? }),
        damping: Damping {
            linear: keys::amount(physics, "LinearDamping", 0.1)?,
            angular: keys::amount(physics, "AngularDamping", 0.1)?,
        },
        restraints: Restraints {
            lock: Default::default(),
            is_weightless: !keys::flag(physics, "HasGravity", true),
            top_speed_m_per_s: top("MaxLinearSpeed")?,
            // So the engine spells it.
            top_spin_rad_per_s: top("MaxAngluarSpeed")?,
        },
    })
}

fn one_body(tuning: Tuning, physics: Element, model: &mut Model) -> Result<()> {
    let surface = tuning.surface.unwrap_or_default();
    let is_scenery = keys::flag(physics, "StaticMeshCollider", false);
    if is_scenery {
        let name_of = |&limb: &usize| model.nodes[limb].shape.as_deref().unwrap_or(&model.nodes[limb].name);
        let (wanted, placed) = (keys::text(physics, "ColliderMesh"), model.rest_pose());
        let limbs = model.limbs.iter().filter(|limb| wanted.is_none_or(|wanted| wanted == name_of(limb)));
        let shells = limbs.filter_map(|&limb| markers::shell(&model.nodes[limb], &placed[limb]));
        let scenery: Vec<Scenery> = shells.map(|form| Scenery { form, surface: None, stops: surface.stops }).collect();
        if let Some(wanted) = wanted.filter(|_| scenery.is_empty()) {
            let error = physics.error(format!("the model has no shape `{wanted}` to collide by"));
            return Err(error.help(advice_for(wanted, model.limbs.iter().map(name_of))));
        }
        (model.rig.scenery, model.rig.colliders) = (scenery, Vec::new());
    }
    let mass_kg = tuning.mass_kg.filter(|&kg| kg > 0.0 && !is_scenery && keys::flag(physics, "HasPhysics", false));
    let presets = &mut model.presets;
    if is_scenery || !model.rig.colliders.is_empty() {
        presets.body = Some(if mass_kg.is_some() { PresetBody::Dynamic } else { PresetBody::Fixed });
    }
    (presets.mass_kg, presets.damping) = (mass_kg, Some(tuning.damping));
    model.rig.tuning = tuning;
    Ok(())
}

fn amend(joint: &mut RigJoint, keys: Element, importer: &mut Importer) -> Result<()> {
    let limits = [keys::number(keys, "MinValue", -1.0)?, keys::number(keys, "MaxValue", -1.0)?];
    if limits.iter().all(|&limit| limit >= 0.0) {
        joint.kind = markers::limited(joint.kind, limits);
        let widest = limits[0].max(limits[1]);
        if widest > markers::MOST_DEG && matches!(joint.kind, JointKind::Hinge { .. } | JointKind::Ball { .. }) {
            let fault = keys.error(format!("the joint `{}` has a limit of {widest}°", joint.name));
            importer.flag(Rule::JointLimitRange, fault.help("write an angle from 0 to 179, or two zeros for no limit"));
        }
    }
    joint.break_force_n =
        if keys::flag(keys, "Breakable", false) { Some(keys::amount(keys, "BreakForce", 1000.0)?) } else { None };
    // The game switches on all the others.
    if let Some(controller) = keys.all("Controller").find(|&controller| keys::flag(controller, "Active", false)) {
        let help = "give the joint a `motor` or a `spring` in the scenario";
        importer.warn(controller.error(format!("the controller of the joint `{}` is not run", joint.name)).help(help));
    }
    Ok(())
}
