//! Joints that come apart, or pass their limits.

use super::Movement;
use crate::capture::{JointReading, Measure, Partner, Symptom};
use crate::world::JointKind;

pub fn step(movement: &Movement, symptoms: &mut Vec<Symptom>) {
    for (index, (joint, reading)) in movement.world.joints.iter().zip(&movement.joints).enumerate() {
        let ends =
            [Some(joint.body), joint.to].map(|end| end.map(|end| end.0).filter(|&end| end < movement.poses.len()));
        let mut moving = ends.into_iter().flatten();
        // Poses do not tell one that has broken from one that drifts.
        if joint.break_force_n.is_some() || moving.clone().any(|end| movement.is_gone[end]) {
            continue;
        }
        let Some(body) = moving.next() else { continue };
        let past_limit = if joint.kind.slides() { Measure::Overtravel } else { Measure::Overshoot };
        for (measure, value) in [(Measure::Drift, reading.drift_m), (past_limit, beyond_limits(joint.kind, reading))] {
            if value > 0.0 {
                symptoms.push(Symptom { measure, value, body, partner: Partner::Joint(index) });
            }
        }
    }
}

/// In metres or degrees.
fn beyond_limits(kind: JointKind, reading: &JointReading) -> f32 {
    let beyond =
        |value: f32, limits: Option<[f32; 2]>| limits.map_or(0.0, |[least, most]| (least - value).max(value - most));
    let beyond_deg =
        |value: f32, limits_rad: Option<[f32; 2]>| beyond(value, limits_rad.map(|both| both.map(f32::to_degrees)));
    let either_way = |most: Option<f32>| most.map(|most| [-most, most]);
    match kind {
        JointKind::Slider { limits_m } | JointKind::Screw { limits_m } => beyond(reading.value, limits_m),
        JointKind::Hinge { limits_rad } => beyond_deg(reading.value, limits_rad),
        JointKind::Ball { cone_rad, twist_rad } => {
            beyond_deg(reading.value, either_way(cone_rad)).max(beyond_deg(reading.twist_deg, either_way(twist_rad)))
        }
        JointKind::Universal { limits_rad: [first, second], .. } => {
            beyond_deg(reading.value, first).max(beyond_deg(reading.twist_deg, second))
        }
        JointKind::Fixed => 0.0,
    }
}
