//! Animation stacks, baked into linear keys. Each clip's time starts at 0.

use std::collections::BTreeMap;
use std::sync::Arc;

use ufbx::{BakedAnim, BakedNode, BakedVec3, evaluate_baked_quat, evaluate_baked_vec3};

use super::numbers::{number, rotation, vector};
use super::tree::Tree;
use super::{load, morphs};
use crate::diagnostic::Tally;
use crate::import::limits::{KEY_NUMBERS, are_modest};
use crate::math::{Quat, Trs, Vec3};
use crate::scene::{Clip, Curve, Interpolation, ModelNode, Property};

/// Curves are sampled at the first multiple of the file's frame rate from this up, so every frame is exact.
const SAMPLES_PER_S: f64 = 60.0;
const MAX_TIME_S: f64 = 1e7;
/// Between two keys.
const MOST_SEGMENTS: usize = 4096;

/// What tools' own rounding moves a node by.
const STILL: f32 = 1e-5;

/// `limbs` are the nodes that show a mesh, each with that mesh.
pub fn read(
    scene: &ufbx::Scene,
    tree: &Tree,
    nodes: &[ModelNode],
    limbs: &[(usize, &ufbx::Mesh)],
) -> Result<Vec<Arc<Clip>>, String> {
    // Baking would never get to the end of such a curve.
    if !scene.anim_curves.iter().flat_map(|curve| &curve.keyframes).all(|key| key.time.abs() <= MAX_TIME_S) {
        return Err("a clip has a key whose time is too large, or is not a number".to_owned());
    }
    count_samples(scene)?;
    let (mut clips, mut numbers) = (Vec::new(), KEY_NUMBERS.tally());
    for (index, stack) in scene.anim_stacks.iter().enumerate() {
        let name = if stack.element.name.is_empty() { format!("clip{index}") } else { stack.element.name.to_string() };
        let fault = |predicate: String| format!("clip `{name}` {predicate}");
        let baked = ufbx::bake_anim(scene, &stack.anim, options(scene))
            .map_err(|_| fault("is too large to bake".to_owned()))?;
        let (begin_s, end_s) = match stack.time_end > stack.time_begin {
            true => (stack.time_begin, stack.time_end),
            false => (baked.key_time_min, baked.key_time_max),
        };
        let mut baker = Baker { begin_s, end_s, curves: Vec::new(), numbers: &mut numbers };
        baked.nodes.iter().try_for_each(|keys| baker.node(tree, nodes, keys)).map_err(fault)?;
        limbs.iter().try_for_each(|&(node, mesh)| baker.weights(&baked, node, mesh)).map_err(fault)?;
        // Exporters write a `Take 001` whether or not anything moves in it.
        let is_idle = scene.anim_stacks.len() == 1 && !limbs.is_empty() && baker.curves.iter().all(|c| rests(c, nodes));
        if !baker.curves.is_empty() && !is_idle {
            clips.push(Arc::new(Clip { name, curves: baker.curves }));
        }
    }
    Ok(clips)
}

fn samples_per_s(scene: &ufbx::Scene) -> f64 {
    let rate = Some(scene.settings.frames_per_second).filter(|rate| (1.0..=240.0).contains(rate)).unwrap_or(30.0);
    rate * (SAMPLES_PER_S / rate).ceil()
}

/// Holds what baking would make to the limit, before any of it is made. One curve may move any number of nodes.
fn count_samples(scene: &ufbx::Scene) -> Result<(), String> {
    let (rate, mut numbers, mut known) = (samples_per_s(scene), KEY_NUMBERS.tally(), BTreeMap::new());
    let samples_of = |curve: &ufbx::AnimCurve, is_rotation: bool| {
        let between = |keys: &[ufbx::Keyframe]| {
            let is_curved = is_rotation || keys[0].interpolation == ufbx::Interpolation::Cubic;
            let is_sampled = is_curved && keys[0].value != keys[1].value;
            if is_sampled { (((keys[1].time - keys[0].time) * rate) as usize).clamp(1, MOST_SEGMENTS) } else { 1 }
        };
        curve.keyframes.windows(2).map(between).sum::<usize>()
    };
    for layer in scene.anim_stacks.iter().flat_map(|stack| &stack.layers) {
        for property in &layer.anim_props {
            let is_rotation = property.prop_name == "Lcl Rotation";
            let curves = property.anim_value.curves.iter().flatten();
            let samples = curves.map(|curve| {
                *known.entry((curve.element.element_id, is_rotation)).or_insert_with(|| samples_of(curve, is_rotation))
            });
            let counted = numbers.add_copies(samples.max().unwrap_or(0).max(1), 3);
            counted.map_err(|excess| format!("its clips take it {excess}"))?;
        }
    }
    Ok(())
}

fn options(scene: &ufbx::Scene) -> ufbx::BakeOpts {
    let allocator = || load::allocator(scene.metadata.result_memory_used / 10);
    ufbx::BakeOpts {
        temp_allocator: allocator(),
        result_allocator: allocator(),
        resample_rate: samples_per_s(scene),
        max_keyframe_segments: MOST_SEGMENTS,
        key_reduction_enabled: true,
        ..ufbx::BakeOpts::default()
    }
}

fn rests(curve: &Curve, nodes: &[ModelNode]) -> bool {
    let ModelNode { rest, weights, .. } = &nodes[curve.node];
    curve.values.chunks(curve.values.len() / curve.times_s.len()).all(|value| match curve.property {
        Property::Translation => Vec3::from_slice(value).abs_diff_eq(rest.translation, STILL),
        Property::Rotation => (Quat::from_slice(value) * rest.rotation.conjugate()).xyz().length() < STILL,
        Property::Scale => Vec3::from_slice(value).abs_diff_eq(rest.scale, STILL),
        Property::Weights => value.iter().zip(weights).all(|(weight, at_rest)| (weight - at_rest).abs() < STILL),
    })
}

struct Baker<'a> {
    /// On the file's timeline.
    begin_s: f64,
    end_s: f64,
    curves: Vec<Curve>,
    numbers: &'a mut Tally,
}

impl Baker<'_> {
    fn node(&mut self, tree: &Tree, nodes: &[ModelNode], keys: &BakedNode) -> Result<(), String> {
        let Some(place) = tree.place_of(keys.typed_id) else { return Ok(()) };
        let (moves, turns, scales) = (&keys.translation_keys, &keys.rotation_keys, &keys.scale_keys);
        if moves.is_empty() || turns.is_empty() || scales.is_empty() {
            return Ok(());
        }
        let at = |time_s| {
            let [translation, scale] = [moves, scales].map(|keys| vector(evaluate_baked_vec3(keys, time_s)));
            tree.local(place, Trs { translation, rotation: rotation(evaluate_baked_quat(turns, time_s)), scale })
        };
        let (mut moved, turned, scaled) = (times(moves), turns.iter().map(|key| key.time), times(scales));
        if tree.entries[place].origin.translation != Vec3::ZERO {
            moved.extend(turned.clone().chain(scaled.iter().copied()));
        }
        self.add(place, Property::Translation, moved, |time_s| at(time_s).translation.to_array().into())?;
        self.add(place, Property::Rotation, turned.collect(), |time_s| at(time_s).rotation.to_array().into())?;
        self.add(place, Property::Scale, scaled, |time_s| at(time_s).scale.to_array().into())?;
        self.curves.pop_if(|scale| rests(scale, nodes));
        Ok(())
    }

    fn weights(&mut self, baked: &BakedAnim, node: usize, mesh: &ufbx::Mesh) -> Result<(), String> {
        let (mut percents, mut all_times) = (BTreeMap::new(), Vec::new());
        for channel in morphs::channels(mesh).filter(|channel| !channel.keyframes.is_empty()) {
            let own = baked.elements.iter().filter(|element| element.element_id == channel.element.element_id);
            let prop = own.flat_map(|element| &element.props).find(|prop| prop.name == "DeformPercent");
            let Some(keys) = prop.map(|prop| &*prop.keys).filter(|keys| !keys.is_empty()) else { continue };
            all_times.extend(times(keys));
            // Where its weight passes an in-between, one shape hands over to the next.
            for (stop, _) in morphs::stops(channel).into_iter().filter(|_| channel.keyframes.len() > 1) {
                all_times.extend(keys.windows(2).filter_map(|pair| {
                    let share = (100.0 * stop - pair[0].value.x) / (pair[1].value.x - pair[0].value.x);
                    (share > 1e-6 && share < 1.0 - 1e-6).then(|| pair[0].time + share * (pair[1].time - pair[0].time))
                }));
            }
            percents.insert(channel.element.element_id, keys);
        }
        let at = |time_s| {
            let shares = morphs::channels(mesh).flat_map(|channel| {
                let keys = percents.get(&channel.element.element_id);
                morphs::shares(channel, keys.map_or(channel.weight, |keys| evaluate_baked_vec3(keys, time_s).x / 100.0))
            });
            shares.collect()
        };
        if percents.is_empty() { Ok(()) } else { self.add(node, Property::Weights, all_times, at) }
    }

    /// With a key at either end of the clip, and none beyond.
    fn add(
        &mut self,
        node: usize,
        property: Property,
        mut times: Vec<f64>,
        value_at: impl Fn(f64) -> Vec<f32>,
    ) -> Result<(), String> {
        times.retain(|&time_s| time_s > self.begin_s && time_s < self.end_s);
        times.extend([self.begin_s, self.end_s]);
        times.sort_by(f64::total_cmp);
        times.dedup_by_key(|time_s| number(*time_s - self.begin_s));
        let counted = self.numbers.add_copies(times.len(), value_at(self.begin_s).len());
        counted.map_err(|excess| format!("takes it {excess}"))?;
        let times_s: Vec<f32> = times.iter().map(|time_s| number(time_s - self.begin_s)).collect();
        let values: Vec<f32> = times.into_iter().flat_map(value_at).collect();
        if !are_modest(values.iter().chain(&times_s)) {
            return Err("has a value that is too large, or is not a number".to_owned());
        }
        self.curves.push(Curve { node, property, interpolation: Interpolation::Linear, times_s, values });
        Ok(())
    }
}

fn times(keys: &[BakedVec3]) -> Vec<f64> {
    keys.iter().map(|key| key.time).collect()
}
