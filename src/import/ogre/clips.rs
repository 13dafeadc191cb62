//! Turns keys, which are offsets from the bind pose, into clips; and makes the mirrored clips that OpenClonk adds.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::skeleton::{Animation, Key, Skeleton};
use crate::math::{Quat, Trs, Vec3};
use crate::scene::{Clip, Curve, Interpolation, Model, Property};

/// Exporters key every scale, and round it by up to this.
const SAME_SCALE: f32 = 1e-5;

/// The model has the skeleton's nodes, and `places` says where each handle is among them.
pub fn add(skeleton: &Skeleton, places: &BTreeMap<u16, usize>, model: &mut Model) {
    let clip = |animation: &Animation| {
        let tracks = animation.tracks.iter().map(|(handle, keys)| (places[handle], keys));
        let curves = tracks.flat_map(|(node, keys)| curves(node, model.nodes[node].rest, keys, animation.length_s));
        Arc::new(Clip { name: animation.name.clone(), curves: curves.collect() })
    };
    let stored: BTreeSet<&str> = skeleton.clips.iter().map(|clip| &*clip.name).collect();
    let mirrored = skeleton.clips.iter().filter_map(|animation| {
        let name = opposite(&animation.name).filter(|name| !stored.contains(&**name))?;
        let tracks = animation.tracks.iter().map(|(&handle, keys)| {
            let bone = &model.nodes[places[&handle]].name;
            let twin = opposite(bone).and_then(|twin| skeleton.handles.get(&twin).copied());
            let keys = if bone.ends_with(".N") { keys.clone() } else { keys.iter().map(mirror).collect() };
            (twin.unwrap_or(handle), keys)
        });
        Some(clip(&Animation { name, length_s: animation.length_s, tracks: tracks.collect() }))
    });
    model.derived_clips = mirrored.collect();
    model.clips = skeleton.clips.iter().map(clip).collect();
}

fn opposite(name: &str) -> Option<String> {
    [(".L", ".R"), (".R", ".L")].into_iter().find_map(|(own, other)| Some(name.strip_suffix(own)?.to_owned() + other))
}

fn mirror(key: &Key) -> Key {
    let Trs { translation, rotation, scale } = key.offset;
    let rotation = Quat::from_xyzw(rotation.x, -rotation.y, -rotation.z, rotation.w);
    Key { offset: Trs { translation: translation * Vec3::new(-1.0, 1.0, 1.0), rotation, scale }, ..*key }
}

/// Each ends exactly at the clip's length.
fn curves(node: usize, bind: Trs, keys: &[Key], length_s: f32) -> impl Iterator<Item = Curve> {
    let is_scaled = keys.iter().any(|key| !key.offset.scale.abs_diff_eq(Vec3::ONE, SAME_SCALE));
    let properties =
        [Property::Translation, Property::Rotation].into_iter().chain(is_scaled.then_some(Property::Scale));
    properties.map(move |property| {
        let value = |Key { offset, .. }: &Key| match property {
            Property::Translation => (bind.translation + offset.translation).to_array().to_vec(),
            Property::Rotation => (bind.rotation * offset.rotation).to_array().to_vec(),
            _ => (bind.scale * offset.scale).to_array().to_vec(),
        };
        let (times_s, values) = (keys.iter().map(|key| key.time_s).collect(), keys.iter().flat_map(value).collect());
        let mut curve = Curve { node, property, interpolation: Interpolation::Normalised, times_s, values };
        // After its last key, a track goes back to its first.
        let is_short = keys.last().is_some_and(|last| last.time_s < length_s);
        let end = if is_short { value(&keys[0]) } else { curve.at(length_s) };
        curve.times_s.retain(|&time_s| time_s < length_s);
        curve.values.truncate(curve.times_s.len() * end.len());
        curve.times_s.push(length_s);
        curve.values.extend(end);
        curve
    })
}
