//! The JSON of a frame: what it was drawn from, as far as the rest of its golden does not say so already.
//!
//! It has the poses that are not those of the channels at its step, and the draw list as edits of the first frame's.
//! A frame of format 1 has all of both, which reads the same.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::damage::damaged;
use crate::capture::{DrawItem, Shot};
use crate::diagnostic::Result;
use crate::disk;
use crate::hash::{Hash, without_bom};
use crate::math::{Pose, pose_from_array, pose_to_array};

const START: &str = "{\"poses\": ";

/// One or more items of a draw list.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Entry {
    Whole(DrawItem),
    /// An item of the first frame, with other values of these properties.
    Edited {
        like: usize,
        #[serde(flatten)]
        properties: BTreeMap<String, String>,
    },
    /// The first frame's, from one index up to another.
    Same([usize; 2]),
}

pub fn is_one(path: &Path) -> bool {
    disk::start_of(path).is_some_and(|start| without_bom(&start).starts_with(START.as_bytes()))
}

/// One pose or entry a line, so that a pull request can show what changed. `first` is empty for the first frame.
pub fn write(path: &Path, shot: &Shot, first: &[DrawItem]) -> Result<Hash> {
    let table = |poses: &[(String, Pose)]| {
        let rows = poses.iter().map(|(name, pose)| format!("\n  {}: {}", json(name), json(&pose_to_array(pose))));
        format!("{{{}\n}}", rows.collect::<Vec<_>>().join(","))
    };
    let tracks = if shot.tracks.is_empty() { String::new() } else { format!(", \"tracks\": {}", table(&shot.tracks)) };
    let entries = Vec::from_iter(entries(&shot.draw_list, first).iter().map(|entry| format!("\n  {}", json(entry))));
    let text = format!("{START}{}{tracks}, \"draw_list\": [{}\n]}}\n", table(&shot.poses), entries.join(","));
    disk::write(path, text.as_bytes())?;
    Ok(Hash::of_file(text.as_bytes()))
}

fn entries(items: &[DrawItem], first: &[DrawItem]) -> Vec<Entry> {
    let places: BTreeMap<_, usize> = first.iter().map(|item| (item.kind, &item.name, &item.part)).zip(0..).collect();
    let mut entries = Vec::new();
    for item in items {
        let place = places.get(&(item.kind, &item.name, &item.part)).copied();
        let has_its_keys = |&place: &usize| first[place].properties.keys().all(|key| item.properties.contains_key(key));
        let Some(like) = place.filter(has_its_keys) else {
            entries.push(Entry::Whole(item.clone()));
            continue;
        };
        let mut properties = item.properties.clone();
        properties.retain(|key, value| first[like].properties.get(key) != Some(value));
        match entries.last_mut() {
            _ if !properties.is_empty() => entries.push(Entry::Edited { like, properties }),
            Some(Entry::Same([_, end])) if *end == like => *end += 1,
            _ => entries.push(Entry::Same([like, like + 1])),
        }
    }
    entries
}

pub fn read(path: &Path, first: &[DrawItem]) -> Result<Shot> {
    #[derive(Deserialize)]
    struct Stored {
        poses: BTreeMap<String, [f32; 7]>,
        #[serde(default)]
        tracks: BTreeMap<String, [f32; 7]>,
        draw_list: Vec<Entry>,
    }
    let stored: Stored =
        serde_json::from_slice(without_bom(&disk::read(path)?)).map_err(|error| damaged(path, error))?;
    if !stored.poses.values().chain(stored.tracks.values()).flatten().all(|number| number.is_finite()) {
        return Err(damaged(path, "a pose is not finite"));
    }
    let [poses, tracks] = [stored.poses, stored.tracks]
        .map(|table| table.into_iter().map(|(name, pose)| (name, pose_from_array(pose))).collect());
    let draw_list = items(stored.draw_list, first).ok_or_else(|| damaged(path, "it does not fit the first frame"))?;
    Ok(Shot { poses, tracks, draw_list })
}

fn items(entries: Vec<Entry>, first: &[DrawItem]) -> Option<Vec<DrawItem>> {
    // No sound list is longer, unless it has one item twice, and a short file must not make an endless one.
    let (most, mut items) = (first.len() + entries.len(), Vec::new());
    for entry in entries {
        match entry {
            Entry::Whole(item) => items.push(item),
            Entry::Edited { like, properties } => {
                let mut item = first.get(like)?.clone();
                item.properties.extend(properties);
                items.push(item);
            }
            Entry::Same([start, end]) => items.extend_from_slice(first.get(start..end)?),
        }
        if items.len() > 2 * most {
            return None;
        }
    }
    Some(items)
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every map has text for keys")
}
