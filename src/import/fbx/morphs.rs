//! Blend shapes. Each shape of a channel, the in-betweens too, becomes a morph target.

use ufbx::BlendChannel;

use super::numbers::{number, vector};
use crate::math::{Affine, Vec3};

pub fn channels(mesh: &ufbx::Mesh) -> impl Iterator<Item = &BlendChannel> {
    mesh.blend_deformers.iter().flat_map(|deformer| &deformer.channels)
}

pub fn count(mesh: &ufbx::Mesh) -> usize {
    channels(mesh).map(|channel| channel.keyframes.len()).sum()
}

/// A channel's last shape has its name, and its in-betweens are numbered.
pub fn names(mesh: &ufbx::Mesh) -> Vec<String> {
    let mut names = Vec::new();
    for channel in channels(mesh).filter(|channel| !channel.keyframes.is_empty()) {
        let name = &channel.element.name;
        names.extend((1..channel.keyframes.len()).map(|number| format!("{name} (in-between {number})")));
        names.push(name.to_string());
    }
    names
}

/// What each adds to each point, under a transform.
pub fn offsets(mesh: &ufbx::Mesh, transform: &Affine) -> Vec<Vec<Vec3>> {
    let dense = |key: &ufbx::BlendKeyframe| {
        let (shape, mut offsets) = (&key.shape, vec![Vec3::ZERO; mesh.vertices.len()]);
        for (n, (&point, &by)) in shape.offset_vertices.iter().zip(&shape.position_offsets).enumerate() {
            let by = transform.transform_vector3(vector(by)) * shape.offset_weights.get(n).map_or(1.0, |&w| number(w));
            if let Some(offset) = offsets.get_mut(point as usize) {
                *offset += by;
            }
        }
        offsets
    };
    channels(mesh).flat_map(|channel| &channel.keyframes).map(dense).collect()
}

pub fn at_rest(mesh: &ufbx::Mesh) -> Vec<f32> {
    channels(mesh).flat_map(|channel| shares(channel, channel.weight)).collect()
}

/// The weights at which a channel shows just one of its shapes, or none, in order.
pub fn stops(channel: &BlendChannel) -> Vec<(f64, Option<usize>)> {
    let shapes = channel.keyframes.iter().enumerate().map(|(n, key)| (key.target_weight, Some(n)));
    let mut stops: Vec<_> = shapes.chain([(0.0, None)]).collect();
    stops.sort_by(|a, b| a.0.total_cmp(&b.0));
    stops
}

/// How much of each shape shows at a weight: the two on either side of it, or the last two beyond the ends.
pub fn shares(channel: &BlendChannel, weight: f64) -> Vec<f32> {
    let (stops, mut shares) = (stops(channel), vec![0.0; channel.keyframes.len()]);
    let next = stops.partition_point(|&(at, _)| at <= weight).min(stops.len() - 1).max(1);
    if let Some(&[(low, below), (high, above)]) = stops.get(next - 1..=next)
        && high > low
    {
        let share = (weight - low) / (high - low);
        for (shape, share) in [(below, 1.0 - share), (above, share)] {
            if let Some(shape) = shape {
                shares[shape] = number(share);
            }
        }
    }
    shares
}
