//! What nothing draws, as properties: `extras`, and the extensions that are not read.
//! An index follows the order of the file, so it is replaced by what it stands for where that is known.

use std::sync::Arc;

use gltf::json::{self, Index};
use serde_json::{Value, json};

use super::document::{Document, name_or_number};
use super::layers::has_glossiness;
use super::material::sampler_of;
use super::parse::pointer_of;
use super::support;
use crate::diagnostic::{Limit, Result, Tally};
use crate::scene::{Properties, Sampler, Texture};

/// A mesh's are counted again for each node that shows it.
pub const BYTES: Limit = Limit::new(1 << 28, "bytes of custom properties");
/// What it takes to keep one at all.
const LEAST_BYTES: usize = 64;

/// For each use of a material in a variant, the facts have some 30 values, whose keys have the variant's name.
pub fn bytes_of_variant(name: &str) -> usize {
    30 * (LEAST_BYTES + name.len())
}

/// A texture's image, if that can be read.
type Images<'a> = &'a mut dyn FnMut(Index<json::Texture>) -> Result<Option<Arc<Texture>>>;

/// Of one object of the file, but for some keys of its `extras`.
pub fn of(document: &Document, object: &Value, but: &[&str], image: Images, bytes: &mut Tally) -> Result<Properties> {
    let mut gatherer = Gatherer { document, image, bytes, found: Properties::new() };
    for (key, value) in entries(&object["extras"]).filter(|(key, _)| !but.contains(&key.as_str())) {
        gatherer.add(key.clone(), value, false)?;
    }
    for (name, value) in entries(&object["extensions"]).filter(|(name, _)| !support::is_metadata(name)) {
        if support::is_read(name) {
            for (key, value) in entries(&value["extras"]) {
                gatherer.add(format!("{name}.{key}"), value, false)?;
            }
        } else {
            gatherer.add(name.clone(), value, true)?;
        }
    }
    // Only readers that lack the extension draw these.
    if has_glossiness(&object["extensions"]) {
        for (key, value) in entries(&object["pbrMetallicRoughness"]) {
            gatherer.add(format!("fallback.{key}"), value, true)?;
        }
    }
    Ok(gatherer.found)
}

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

struct Gatherer<'a, 'b> {
    document: &'a Document,
    image: Images<'b>,
    bytes: &'a mut Tally,
    found: Properties,
}

impl Gatherer<'_, '_> {
    /// `has_textures` says that a key which ends in `Texture` refers to one.
    fn add(&mut self, key: String, value: &Value, has_textures: bool) -> Result<()> {
        match value {
            Value::Object(keys) if !keys.is_empty() => {
                let is_texture = has_textures && key.ends_with("Texture");
                for (own, value) in keys {
                    match (&**own, value.as_u64().and_then(|index| u32::try_from(index).ok())) {
                        ("index", Some(index)) if is_texture => self.add_image(key.clone(), Index::new(index))?,
                        ("texCoord", Some(0)) if is_texture => {}
                        _ => self.add(format!("{key}.{own}"), value, has_textures)?,
                    }
                }
                Ok(())
            }
            Value::Array(items) if !items.iter().all(Value::is_number) => {
                items.iter().enumerate().try_for_each(|(n, item)| self.add(format!("{key}.{n}"), item, has_textures))
            }
            _ => {
                let size = value.as_str().map(str::len).or(value.as_array().map(|items| size_of_val(&items[..])));
                let counted = self.bytes.add(LEAST_BYTES + key.len() + size.unwrap_or(0));
                counted.map_err(|excess| excess.in_file(&self.document.path))?;
                self.found.insert(key, value.clone());
                Ok(())
            }
        }
    }

    fn add_image(&mut self, key: String, texture: Index<json::Texture>) -> Result<()> {
        let words = (self.image)(texture).ok().flatten().map_or("a missing image".to_owned(), |own| {
            format!("an image of {} × {} ({})", own.image.width, own.image.height, own.hash)
        });
        let sampler = self.document.root.get(texture).and_then(|own| self.document.root.get(own.sampler?));
        if let Some(sampler) = sampler.map(sampler_of).filter(|&sampler| sampler != Sampler::default()) {
            self.add(format!("{key}.sampling"), &json!(sampler.words()), false)?;
        }
        self.add(key, &json!(words), false)
    }
}

/// The keys of the curves that move something other than a node, each as its times and then its values.
pub fn of_pointers(document: &Document) -> Result<Properties> {
    let mut found = Properties::new();
    for (index, animation) in document.root.animations.iter().enumerate() {
        let clip = name_or_number(&animation.name, "clip", index);
        for (number, channel) in animation.channels.iter().enumerate() {
            let pointer = pointer_of(&document.json["animations"][index]["channels"][number]["target"]);
            let Some((pointer, sampler)) = pointer.zip(animation.samplers.get(channel.sampler.value())) else {
                continue;
            };
            let numbers = [document.attribute(sampler.input)?.numbers, document.attribute(sampler.output)?.numbers];
            found.insert(format!("clip.{clip}.{}", by_name(document, pointer)), numbers.concat().into());
        }
    }
    Ok(found)
}

/// `/materials/0/emissiveFactor` as `materials.paint.emissiveFactor`.
fn by_name(document: &Document, pointer: &str) -> String {
    let mut parts = Vec::from_iter(pointer.split('/').skip(1));
    if let [list, index, ..] = parts[..]
        && let Some(name) = index.parse().ok().and_then(|index: usize| document.json[list][index]["name"].as_str())
    {
        parts[1] = name;
    }
    parts.join(".")
}
