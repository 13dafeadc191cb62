//! A scenario's keys as JSON, after `extends` and `for_each`, for a program that reads no YAML.

use std::path::Path;

use serde_json::{Value as Json, json};

use super::document::Document;
use super::file::Environment;
use super::paths;
use super::yaml::{Node, Value};
use crate::diagnostic::{Result, Sources};

/// Keys that hold a path, or a list of them. So does any that ends in `_map`.
const PATHS: [&str; 5] = ["model", "clips", "image", "texture", "player_mask"];
/// Keys that hold a name, which may look like a number.
const NAMES: &str = "description parent body to joint character entity bone follow picture sound stop jump ragdoll \
                     detach touches never_touches never_passes_through breaks never_breaks rests of hits \
                     root_motion variant in ignores";

/// A file that has no `for_each`. Its paths are made absolute.
pub fn written(path: &Path) -> Result<Json> {
    Document::open(path).map(|(document, root)| of_tree(&root, &document.sources))
}

pub(super) fn of_tree(root: &Node, sources: &Sources) -> Json {
    json_of(root, ["", "", ""], sources)
}

/// `keys` are the nearest three above it, from the outermost.
fn json_of(node: &Node, keys: [&str; 3], sources: &Sources) -> Json {
    let [outer, within, key] = keys;
    let is_name = NAMES.split(' ').any(|word| word == key)
        || matches!((outer, within, key), (_, "pins", _) | (_, "attach", "by") | ("cameras", _, "from"));
    let is_environment = matches!(keys, ["", "", "environment"] | ["", "environment", "image"]);
    let is_path = match node.as_text() {
        Some(text) if is_environment => text != Environment::NEUTRAL,
        _ => PATHS.contains(&key) || key.ends_with("_map"),
    };
    match (&node.value, node.text(sources)) {
        (Value::List(items), _) => items.iter().map(|item| json_of(item, keys, sources)).collect(),
        (Value::Map(entries), _) => {
            let entries = entries.iter().filter_map(|(name, value)| Some((name.text(sources)?, value)));
            entries.map(|(name, value)| (name, json_of(value, [within, key, name], sources))).collect()
        }
        (_, Some(text)) if is_path => {
            let path = paths::find(sources, node.span, text).unwrap_or_else(|_| text.into());
            json!(std::path::absolute(&path).unwrap_or(path).to_string_lossy())
        }
        (Value::Bool(value), _) if !is_name => json!(value),
        // A typed language reads `60.0` as no step.
        (Value::Number(number), _) if !is_name && f64::from(*number as i32) == *number => json!(*number as i32),
        (Value::Number(number), _) if !is_name => json!(number),
        (_, text) => json!(text),
    }
}
