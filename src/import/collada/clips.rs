//! Clips. A channel moves one step of a node's many, so each node is sampled whole into curves.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::channel::Channel;
use super::document::{Document, leading, name_of, number, setting};
use super::rules::Rules;
use super::tree::Node;
use crate::diagnostic::{Excess, Result, Tally};
use crate::import::Importer;
use crate::import::limits::{KEY_NUMBERS, are_modest};
use crate::import::lint::Rule;
use crate::import::xml::Element;
use crate::math::Trs;
use crate::scene::{Clip, Curve, Interpolation, Model, Property};

/// What HPL1 calls the clip of a file that names none.
const NAMELESS: &str = "Default";
/// Samples of what bends: so many a second, within these bounds from one key to the next.
const SAMPLES_PER_S: f32 = 60.0;
const SAMPLES_PER_KEY: [f32; 2] = [4.0, 240.0];
/// Exporters key every scale, and round it by up to this share.
const SAME_SCALE: f32 = 1e-4;
/// A translation, a rotation and a scale.
const NUMBERS_PER_POSE: usize = 10;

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

/// The part of the timeline that a clip plays.
#[derive(Clone, Copy)]
struct Range {
    start_s: f32,
    end_s: Option<f32>,
}

impl Range {
    fn new(start_s: Option<f32>, end_s: Option<f32>) -> Self {
        let start_s = start_s.unwrap_or(0.0);
        Self { start_s, end_s: end_s.filter(|&end_s| end_s > start_s) }
    }
}

/// A clip as the file has it.
struct Written<'a> {
    name: &'a str,
    animations: Vec<Element<'a>>,
    range: Range,
}

impl<'a> Clips<'a> {
    pub fn read(&self, scene: Element<'a>, importer: &mut Importer) -> Result<Vec<Arc<Clip>>> {
        // All are counted before any is sampled.
        let (mut gathered, mut numbers) = (Vec::new(), KEY_NUMBERS.tally());
        for Written { name, animations, range } in self.written(scene)? {
            let channels = self.channels(&animations, importer)?;
            self.count(&channels, range, &mut numbers).map_err(|excess| excess.in_file(self.document.path))?;
            gathered.push((name, channels, range));
        }
        let mut clips = Vec::new();
        for (name, channels, range) in gathered {
            let curves = self.curves(&channels, range, importer)?;
            if !curves.is_empty() {
                clips.push(Arc::new(Clip { name: name.to_owned(), curves }));
            }
        }
        Ok(clips)
    }

    /// The file's clips, or else one of all its animations.
    fn written(&self, scene: Element<'a>) -> Result<Vec<Written<'a>>> {
        let mut written = Vec::new();
        for clip in self.document.library("animation_clip") {
            let animations = clip.all("instance_animation").map(|own| self.document.follow(own, "url", &["animation"]));
            let time_s = |end| number(clip.attribute(end)?.trim()).filter(|own| are_modest([own]));
            let range = Range::new(time_s("start"), time_s("end"));
            written.push(Written { name: name_of(clip), animations: animations.collect::<Result<_>>()?, range });
        }
        if written.is_empty() {
            let timeline =
                scene.all("extra").find(|&extra| self.rules.is_native && setting(extra, "end_time").is_some());
            let time_s = |end| leading(setting(timeline?, end)?).map(|[own]| own);
            let range = Range::new(time_s("start_time"), time_s("end_time"));
            written.push(Written { name: NAMELESS, animations: self.document.library("animation").collect(), range });
        }
        Ok(written)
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

    fn count(&self, channels: &Channels, range: Range, numbers: &mut Tally) -> std::result::Result<(), Excess> {
        let of_nodes = self.nodes.iter().map(|node| (on_steps(channels, node), NUMBERS_PER_POSE));
        let of_morphs = self
            .morphed
            .iter()
            .map(|&(node, source)| (on(channels, source).collect(), self.model.nodes[node].weights.len()));
        for (own, width) in of_nodes.chain(of_morphs).filter(|(own, _)| !own.is_empty()) {
            let (keys_s, bends) = (keys_s(&own, range), self.bends(&own));
            let samples: usize = keys_s.windows(2).map(|pair| samples_over(pair[1] - pair[0], bends) as usize).sum();
            numbers.add_copies(samples + keys_s.len(), width)?;
        }
        Ok(())
    }

    fn curves(&self, channels: &Channels, range: Range, importer: &mut Importer) -> Result<Vec<Curve>> {
        let mut curves = Vec::new();
        let mut add = |node, property, samples: &[(f32, bool)], values: Vec<f32>| {
            let times_s = samples.iter().map(|&(time_s, _)| time_s - range.start_s).collect();
            curves.push(Curve { node, property, interpolation: Interpolation::Linear, times_s, values });
        };
        for (index, node) in self.nodes.iter().enumerate() {
            let own = on_steps(channels, node);
            let Some(first) = own.first() else { continue };
            let (samples, mut steps) = (self.samples(&own, range), node.steps.clone());
            let pose = |&(time_s, is_just_before): &(f32, bool)| {
                for step in &mut steps {
                    for channel in on(channels, step.element.key()) {
                        channel.set(&mut step.numbers, time_s, is_just_before);
                    }
                }
                Trs::of(&node.transform(&steps, &self.rules))
            };
            let poses: Vec<Trs> = samples.iter().map(pose).collect();
            if !poses.iter().all(|pose| pose.affine().is_finite()) {
                return Err(first.element.error(format!("the keys of `{}` are too large", node.name())));
            }
            let translations = poses.iter().flat_map(|pose| pose.translation.to_array()).collect();
            add(index, Property::Translation, &samples, translations);
            add(index, Property::Rotation, &samples, poses.iter().flat_map(|pose| pose.rotation.to_array()).collect());
            let rest = self.model.nodes[index].rest.scale;
            if poses.iter().all(|pose| pose.scale.abs_diff_eq(rest, SAME_SCALE * rest.abs().max_element())) {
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
            let own: Vec<&Channel> = on(channels, source).collect();
            let samples = self.samples(&own, range);
            let (mut weights, mut values) = (self.model.nodes[node].weights.clone(), Vec::new());
            for &(time_s, is_just_before) in &samples {
                for channel in &own {
                    channel.set(&mut weights, time_s, is_just_before);
                }
                values.extend(&weights);
            }
            add(node, Property::Weights, &samples, values);
        }
        Ok(curves)
    }

    /// Each time at which to sample these, and whether just before it, as where one jumps.
    fn samples(&self, channels: &[&Channel], range: Range) -> Vec<(f32, bool)> {
        let (keys_s, bends) = (keys_s(channels, range), self.bends(channels));
        let jumps = channels.iter().any(|channel| channel.jumps());
        let mut samples = vec![(keys_s[0], false)];
        for pair in keys_s.windows(2) {
            let span_s = pair[1] - pair[0];
            let count = samples_over(span_s, bends);
            samples.extend((1..count as u32).map(|n| ((pair[0] + span_s * n as f32 / count).min(pair[1]), false)));
            if jumps {
                samples.push((pair[1], true));
            }
            samples.push((pair[1], false));
        }
        samples
    }

    /// HPL1 goes straight, and the short way round, from each key to the next.
    fn bends(&self, channels: &[&Channel]) -> bool {
        !self.rules.is_native && channels.iter().any(|channel| channel.bends())
    }
}

fn on<'c, 'a>(channels: &'c Channels<'a>, target: usize) -> impl Iterator<Item = &'c Channel<'a>> {
    channels.get(&target).into_iter().flatten()
}

fn on_steps<'c, 'a>(channels: &'c Channels<'a>, node: &Node) -> Vec<&'c Channel<'a>> {
    node.steps.iter().flat_map(|step| on(channels, step.element.key())).collect()
}

/// The times at which any of these has a key, in order.
fn keys_s(channels: &[&Channel], Range { start_s, end_s }: Range) -> Vec<f32> {
    // Channels mostly share their times.
    let lists: BTreeMap<_, _> =
        channels.iter().map(|own| (own.times_s.numbers.as_ptr(), &own.times_s.numbers)).collect();
    let all = lists.into_values().flatten().copied().chain(end_s);
    let mut keys_s: Vec<f32> = all.map(|key_s| key_s.clamp(start_s, end_s.unwrap_or(f32::MAX))).collect();
    keys_s.sort_by(f32::total_cmp);
    keys_s.dedup();
    keys_s
}

fn samples_over(span_s: f32, bends: bool) -> f32 {
    if bends { (span_s * SAMPLES_PER_S).ceil().clamp(SAMPLES_PER_KEY[0], SAMPLES_PER_KEY[1]) } else { 1.0 }
}
