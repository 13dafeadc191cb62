//! Clips. A channel moves one step of a node's many, so each node is sampled whole into curves.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::channel::Channel;
use super::document::{Document, leading, name_of, number, setting};
use super::rules::Rules;
use super::tree::{Node, product};
use crate::diagnostic::{Diagnostic, Result};
use crate::import::Importer;
use crate::import::lint::Rule;
use crate::import::xml::Element;
use crate::math::Trs;
use crate::scene::{Clip, Curve, Interpolation, Model, Property};

/// What HPL1 calls the clip of a file that names none.
const NAMELESS: &str = "Default";
/// Samples of what bends: so many a second, within these bounds from one key to the next.
const SAMPLES_PER_S: f32 = 60.0;
const SAMPLES_PER_KEY: [f32; 2] = [4.0, 240.0];
/// In all of a file's clips.
const MOST_SAMPLES: usize = 20_000_000;

pub struct Clips<'a> {
    pub document: &'a Document<'a>,
    pub rules: Rules,
    pub nodes: &'a [Node<'a>],
    pub model: &'a Model,
    /// Each of the model's nodes that has morph targets, and the key of the source of their weights.
    pub morphed: &'a [(usize, usize)],
}

/// A clip's channels, by the keys of their targets.
type Channels<'a> = BTreeMap<usize, Vec<Channel<'a>>>;

impl<'a> Clips<'a> {
    pub fn read(&self, scene: Element<'a>, importer: &mut Importer) -> Result<Vec<Arc<Clip>>> {
        let mut written = Vec::new();
        for clip in self.document.library("animation_clip") {
            let animations = clip.all("instance_animation").map(|own| self.document.follow(own, "url", &["animation"]));
            let range_s = ["start", "end"].map(|end| number(clip.attribute(end)?.trim()).filter(|own| own.is_finite()));
            written.push((name_of(clip), animations.collect::<Result<Vec<_>>>()?, range_s));
        }
        if written.is_empty() {
            let extra =
                scene.all("extra").find(|extra| setting(*extra, "end_time").is_some()).filter(|_| self.rules.is_native);
            let range_s = ["start_time", "end_time"].map(|end| leading(setting(extra?, end)?).map(|[own]| own));
            written.push((NAMELESS, self.document.library("animation").collect(), range_s));
        }
        let (mut clips, mut budget) = (Vec::new(), MOST_SAMPLES);
        for (name, animations, range_s) in written {
            let curves = self.curves(&self.channels(&animations, importer)?, range_s, &mut budget, importer)?;
            clips.extend((!curves.is_empty()).then(|| Arc::new(Clip { name: name.to_owned(), curves })));
        }
        Ok(clips)
    }

    fn channels(&self, animations: &[Element<'a>], importer: &mut Importer) -> Result<Channels<'a>> {
        let (mut channels, mut lost) = (Channels::new(), Vec::new());
        for element in animations.iter().flat_map(|own| own.descendants()).filter(|found| found.name() == "channel") {
            match Channel::read(self.document, &self.rules, element)? {
                Some(channel) => channels.entry(channel.target.key()).or_default().push(channel),
                None => lost.push(element),
            }
        }
        if let Some(first) = lost.first() {
            let others = if lost.len() > 1 { format!(", and {} more", lost.len() - 1) } else { String::new() };
            let message =
                format!("the channel for `{}` is left out{others}", first.attribute("target").unwrap_or_default());
            importer
                .warn(first.error(message).help("only keys on a node's transforms and on morph weights are played"));
        }
        Ok(channels)
    }

    fn curves(
        &self,
        channels: &Channels,
        range_s: [Option<f32>; 2],
        budget: &mut usize,
        importer: &mut Importer,
    ) -> Result<Vec<Curve>> {
        let on = |target: usize| channels.get(&target).into_iter().flatten();
        let start_s = range_s[0].unwrap_or(0.0);
        let mut samples_of = |own: &[&Channel], width: usize| {
            let samples = self.samples(own, start_s, range_s[1].filter(|&end_s| end_s > start_s));
            let too_many = || {
                Diagnostic::in_file(self.document.path, format!("its clips are over the limit of {MOST_SAMPLES} keys"))
            };
            *budget = budget.checked_sub(samples.len() * width).ok_or_else(too_many)?;
            Result::Ok(samples)
        };
        let mut curves = Vec::new();
        let mut add = |node, property, samples: &[(f32, bool)], values: Vec<f32>| {
            let times_s = samples.iter().map(|&(time_s, _)| time_s - start_s).collect();
            curves.push(Curve { node, property, interpolation: Interpolation::Linear, times_s, values });
        };
        for (index, node) in self.nodes.iter().enumerate() {
            let own: Vec<&Channel> = node.steps.iter().flat_map(|step| on(step.element.key())).collect();
            let Some(first) = own.first() else { continue };
            let (samples, mut steps) = (samples_of(&own, 1)?, node.steps.clone());
            let pose = |&(time_s, is_just_before): &(f32, bool)| {
                for step in &mut steps {
                    on(step.element.key()).for_each(|channel| channel.set(&mut step.numbers, time_s, is_just_before));
                }
                Trs::of(&self.rules.transform(&product(&steps)))
            };
            let poses: Vec<Trs> = samples.iter().map(pose).collect();
            if !poses.iter().all(|pose| pose.affine().is_finite()) {
                return Err(first.element.error(format!("the keys of `{}` are too large", node.name())));
            }
            add(
                index,
                Property::Translation,
                &samples,
                poses.iter().flat_map(|pose| pose.translation.to_array()).collect(),
            );
            add(index, Property::Rotation, &samples, poses.iter().flat_map(|pose| pose.rotation.to_array()).collect());
            // Exporters key every scale, and round it.
            let rest = self.model.nodes[index].rest.scale;
            if poses.iter().all(|pose| pose.scale.abs_diff_eq(rest, 1e-4 * rest.abs().max_element())) {
                continue;
            }
            if self.rules.is_native {
                let channel = own.iter().find(|channel| channel.target.name() == "scale").unwrap_or(first);
                let fault =
                    channel.element.error(format!("the scale of `{}` is animated, which HPL1 ignores", node.name()));
                importer.flag(Rule::ScaleAnimation, fault.help("delete its scale keys"));
            } else {
                add(index, Property::Scale, &samples, poses.iter().flat_map(|pose| pose.scale.to_array()).collect());
            }
        }
        for &(node, source) in self.morphed.iter().filter(|(_, source)| channels.contains_key(source)) {
            let (own, mut weights): (Vec<&Channel>, _) = (on(source).collect(), self.model.nodes[node].weights.clone());
            let samples = samples_of(&own, weights.len())?;
            let values = samples.iter().flat_map(|&(time_s, is_just_before)| {
                own.iter().for_each(|channel| channel.set(&mut weights, time_s, is_just_before));
                weights.clone()
            });
            add(node, Property::Weights, &samples, values.collect());
        }
        Ok(curves)
    }

    /// Each time at which to sample these, and whether just before it, as where one jumps.
    fn samples(&self, channels: &[&Channel], start_s: f32, end_s: Option<f32>) -> Vec<(f32, bool)> {
        let mut keys_s: Vec<f32> =
            channels.iter().flat_map(|channel| &channel.times_s.numbers).copied().chain(end_s).collect();
        keys_s.iter_mut().for_each(|key_s| *key_s = key_s.clamp(start_s, end_s.unwrap_or(f32::MAX)));
        keys_s.sort_by(f32::total_cmp);
        keys_s.dedup();
        // HPL1 goes straight, and the short way round, from each key to the next.
        let bends = !self.rules.is_native && channels.iter().any(|channel| channel.bends());
        let jumps = channels.iter().any(|channel| channel.jumps());
        let mut samples = vec![(keys_s[0], false)];
        for pair in keys_s.windows(2) {
            let span_s = pair[1] - pair[0];
            let count =
                if bends { (span_s * SAMPLES_PER_S).ceil().clamp(SAMPLES_PER_KEY[0], SAMPLES_PER_KEY[1]) } else { 1.0 };
            samples.extend((1..count as u32).map(|n| ((pair[0] + span_s * n as f32 / count).min(pair[1]), false)));
            samples.extend(jumps.then_some((pair[1], true)));
            samples.push((pair[1], false));
        }
        samples
    }
}
