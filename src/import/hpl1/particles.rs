//! `.ps` files: a model with a node for each emitter.

use std::path::Path;
use std::sync::Arc;

use super::files::with_extension;
use super::keys::{self, amount, flag, is, number, numbers};
use super::material::material_of;
use crate::diagnostic::Result;
use crate::import::Importer;
use crate::import::xml::Element;
use crate::math::{Trs, Vec2, Vec3, Vec4, rotation_from_degrees};
use crate::scene::{
    LifeCurve, MAX_PARTICLES, Mesh, Model, ModelNode, Part, ParticleSystem, PresetBody, Scatter, Vertices,
};

pub fn read(path: &Path, root: Element, importer: &mut Importer) -> Result<Model> {
    root.needed_child("ParticleEmitter")?;
    let mut model = Model::default();
    for (seed, emitter) in (0..).zip(root.all("ParticleEmitter")) {
        let written = emitter.needed_attribute("Material")?;
        let frame = if number(emitter, "MaterialNum", 1.0)? > 1.0 { "01" } else { "" };
        let stem = with_extension(written, "");
        let material = material_of(path, emitter, &format!("{}{frame}.mat", stem.trim_end_matches('.')), importer);
        // Each frame makes its own mesh.
        let mesh = Arc::new(Mesh::new(Vertices::default(), Vec::new()));
        let rest = Trs {
            translation: numbers(emitter, "PosOffset", 0.0)?.into(),
            rotation: rotation_from_degrees(numbers(emitter, "AngleOffset", 0.0)?.into()),
            scale: Vec3::ONE,
        };
        model.limbs.push(model.nodes.len());
        model.nodes.push(ModelNode {
            parts: vec![Part { mesh, material: Arc::new(material), rest_mesh: None }],
            particle_system: Some(Arc::new(particle_system(emitter, seed)?)),
            casts_shadow: false,
            ..ModelNode::bare(keys::text(emitter, "Name").unwrap_or("emitter").to_owned(), None, rest)
        });
        warn_of_unshown(emitter, importer);
    }
    model.presets.body = Some(PresetBody::None);
    Ok(model)
}

/// The attributes `MinNAME` and `MaxNAME`.
fn range<const N: usize>(emitter: Element, name: &str, usual: f32) -> Result<[[f32; N]; 2]> {
    Ok([numbers(emitter, &format!("Min{name}"), usual)?, numbers(emitter, &format!("Max{name}"), usual)?])
}

fn span(emitter: Element, name: &str, usual: f32) -> Result<[f32; 2]> {
    Ok(range(emitter, name, usual)?.map(|[end]| end))
}

/// The attributes `StartRelNAME`, `MiddleRelNAME` and so on.
fn life_curve<const N: usize, T>(emitter: Element, name: &str, value: impl Fn([f32; N]) -> T) -> Result<LifeCurve<T>> {
    let at = |stage| numbers(emitter, &format!("{stage}Rel{name}"), 1.0).map(&value);
    let from = amount(emitter, &format!("MiddleRel{name}Time"), 0.0)?;
    let middle = [from, from + amount(emitter, &format!("MiddleRel{name}Length"), 0.0)?];
    Ok(LifeCurve { values: [at("Start")?, at("Middle")?, at("End")?], middle })
}

fn particle_system(emitter: Element, seed: u32) -> Result<ParticleSystem> {
    let scatter = |of: &str, angles: &str, length: &str| {
        Result::Ok(match is(emitter, &format!("{of}Type"), "Sphere") {
            true => Scatter::Sphere {
                angles_deg: range(emitter, angles, 0.0)?.map(Vec2::from),
                length: span(emitter, length, 0.0)?,
            },
            false => Scatter::Box(range(emitter, of, 0.0)?.map(Vec3::from)),
        })
    };
    let (most, rate) = (amount(emitter, "MaxParticleNum", 1.0)?, amount(emitter, "ParticlesPerSecond", 1.0)?);
    let life_s = span(emitter, "LifeSpan", 1.0)?.map(|life_s| life_s.max(1e-6));
    let respawns = flag(emitter, "Respawn", false);
    if most > MAX_PARTICLES {
        return Err(emitter.error(format!("`MaxParticleNum` is over the limit of {MAX_PARTICLES}")));
    }
    let gravity =
        if is(emitter, "GravityType", "Vector") { numbers(emitter, "GravityAcc", 0.0)?.into() } else { Vec3::ZERO };
    Ok(ParticleSystem {
        seed,
        // Once it is full, one is born only as another dies.
        rate_per_s: if respawns { rate.min(2.0 * most / (life_s[0] + life_s[1])) } else { rate }.max(1e-9),
        total: (!respawns).then_some(most as u64),
        head_start_s: amount(emitter, "WarmUpTime", 0.0)? - amount(emitter, "StartTimeOffset", 0.0)?,
        life_s,
        start_m: scatter("StartPos", "StartAngles", "StartRadius")?,
        velocity_m_per_s: scatter("StartVel", "StartVelAngles", "StartVelSpeed")?,
        is_aimed: flag(emitter, "UsesDirection", false) || is(emitter, "CoordSystem", "Local"),
        acceleration_m_per_s2: range(emitter, "StartAcc", 0.0)?.map(|own| Vec3::from(own) + gravity),
        speed_kept: span(emitter, "SpeedMultiply", 1.0)?.map(|share| if share > 0.0 { share } else { 1.0 }),
        // The file has the distance from a particle's middle to its edge.
        size_m: range(emitter, "StartSize", 1.0)?.map(|half| Vec2::from(half) * 2.0),
        growth: life_curve(emitter, "Size", |[factor]| factor)?,
        color: range(emitter, "StartColor", 1.0)?.map(Vec4::from),
        tint: life_curve(emitter, "Color", Vec4::from_array)?,
        fades: flag(emitter, "MultiplyRGBWithAlpha", false),
        pictures: numbers(emitter, "SubDiv", 1.0)?.map(|count| count.clamp(1.0, 256.0) as u32),
        is_flip_book: is(emitter, "SubDivType", "Animation"),
    })
}

fn warn_of_unshown(emitter: Element, importer: &mut Importer) {
    let features = [
        ("collide", flag(emitter, "Collides", false)),
        ("spin", flag(emitter, "UsePartSpin", false)),
        ("revolve", flag(emitter, "UseRevolution", false)),
        ("pause", number(emitter, "MaxPauseLength", 0.0).is_ok_and(|length_s| length_s > 0.0)),
        ("stretch", is(emitter, "DrawType", "Line") || is(emitter, "DrawType", "Axis")),
        ("start other systems", keys::text(emitter, "DeathPS").is_some()),
    ];
    let unshown: Vec<&str> = features.into_iter().filter_map(|(what, is_used)| is_used.then_some(what)).collect();
    if !unshown.is_empty() {
        importer.warn(emitter.error(format!("these particles are drawn, but do not {}", unshown.join(" or "))));
    }
}
