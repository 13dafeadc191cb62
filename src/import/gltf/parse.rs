//! From a file's bytes to its JSON, in the narrower form that the `gltf` crate takes.

use std::fmt::Display;
use std::path::Path;

use gltf::json::Root;
use serde::Deserialize as _;
use serde_json::{Value, json};

use crate::diagnostic::{Diagnostic, Result, Source};
use crate::disk;
use crate::import::text;

const HEADER_BYTES: usize = 12;

pub struct Parsed<'a> {
    pub json: Value,
    pub root: Root,
    /// A GLB's own buffer.
    pub chunk: Option<&'a [u8]>,
}

pub fn parse<'a>(path: &Path, bytes: &'a [u8]) -> Result<Parsed<'a>> {
    if bytes.starts_with(b"glTF") {
        let damaged = |cause: &dyn Display| Diagnostic::in_file(path, format!("it is not a sound GLB file: {cause}"));
        let (text, chunk) = chunks(bytes).map_err(|cause| damaged(&cause))?;
        // Some exporters pad it with zeros, where spaces are due.
        let (json, root) = read(disk::decode_any_text(text).trim_end_matches('\0'))
            .map_err(|error| damaged(&format!("in its JSON, {error}")))?;
        return Ok(Parsed { json, root, chunk });
    }
    let source = text::decode(path, bytes, encoding_rs::UTF_8)?;
    if !source.text.trim_start().starts_with('{') {
        return Err(Diagnostic::in_file(path, "it is not a glTF or GLB file"));
    }
    let (json, root) = read(&source.text).map_err(|error| unsound(path, &source, &error))?;
    Ok(Parsed { json, root, chunk: None })
}

/// The JSON, and the first binary chunk. Chunks of other kinds are passed over, as the specification says.
fn chunks(bytes: &[u8]) -> std::result::Result<(&[u8], Option<&[u8]>), String> {
    let word = |bytes: &[u8], at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let mut rest = match (word(bytes, 4), word(bytes, 8)) {
        (_, Some(stated)) if stated > bytes.len() => {
            return Err(format!("it is cut short, with {} of {stated} bytes", bytes.len()));
        }
        (Some(2), Some(stated)) if stated >= HEADER_BYTES => &bytes[HEADER_BYTES..stated],
        (Some(1), _) => return Err("it is glTF 1, and only 2.x is supported".to_owned()),
        _ => return Err("its header is damaged".to_owned()),
    };
    let (mut text, mut binary) = (None, None);
    while let Some((length, kind)) = word(rest, 0).zip(rest.get(4..8)) {
        let (data, after) = rest[8..].split_at_checked(length).ok_or("a chunk is longer than the file")?;
        match kind {
            b"JSON" => text = text.or(Some(data)),
            b"BIN\0" => binary = binary.or(Some(data)),
            _ => {}
        }
        rest = after;
    }
    Ok((text.ok_or("it has no chunk of JSON")?, binary))
}

fn read(text: &str) -> serde_json::Result<(Value, Root)> {
    let mut json: Value = serde_json::from_str(text)?;
    tidy(&mut json);
    for scene in list(&mut json, "scenes").filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(json!([]));
    }
    for channel in list(&mut json, "animations").flat_map(|animation| list(animation, "channels")) {
        if let Some(target) = channel.get_mut("target") {
            retarget(target);
        }
    }
    // Only the text has lines, and keys that are given twice. But reading it may stop sooner, at what is no fault.
    let in_text =
        |cause: &str| serde_json::from_str::<Root>(text).err().filter(|own| own.to_string().starts_with(cause));
    let root = Root::deserialize(&json).map_err(|error| in_text(&error.to_string()).unwrap_or(error))?;
    match in_text("duplicate field") {
        Some(error) => Err(error),
        None => Ok((json, root)),
    }
}

pub fn list<'a>(within: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    within.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
}

/// `6.0` is a valid count, and `extras` may be of any type.
fn tidy(value: &mut Value) {
    match value {
        Value::Number(number) => {
            let whole = number.as_f64().filter(|own| number.is_f64() && own.is_sign_positive() && own.fract() == 0.0);
            if let Some(whole) = whole.filter(|&whole| whole < 1e15) {
                *value = json!(whole as u64);
            }
        }
        Value::Array(items) => items.iter_mut().for_each(tidy),
        Value::Object(keys) => {
            if let Some(extras) = keys.get_mut("extras").filter(|extras| !extras.is_object()) {
                *extras = if extras.is_null() { json!({}) } else { json!({"value": extras.take()}) };
            }
            keys.values_mut().for_each(tidy);
        }
        _ => {}
    }
}

/// What a channel's target points at by KHR_animation_pointer.
pub fn pointer_of(target: &Value) -> Option<&str> {
    target["extensions"]["KHR_animation_pointer"]["pointer"].as_str()
}

/// A pointer to a node's transform or weights becomes a plain target. Any other without a node is given a path that
/// names nothing, and then its node does not count.
fn retarget(target: &mut Value) {
    let parts = Vec::from_iter(pointer_of(target).unwrap_or_default().split('/'));
    if let ["", "nodes", node, path @ ("translation" | "rotation" | "scale" | "weights")] = parts[..]
        && let Ok(node) = node.parse::<u32>()
    {
        *target = json!({"node": node, "path": path});
    } else if let Some(keys) = target.as_object_mut().filter(|keys| !keys.contains_key("node")) {
        keys.extend([("node".to_owned(), json!(0)), ("path".to_owned(), json!("pointer"))]);
    }
}

fn unsound(path: &Path, source: &Source, error: &serde_json::Error) -> Diagnostic {
    let message = error.to_string();
    let cause = format!(
        "this is not sound glTF 2.0: {}",
        message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause)
    );
    if error.line() == 0 {
        return Diagnostic::in_file(path, cause);
    }
    let span = source.span_at(error.line(), error.column());
    let fault = source.error(span, cause);
    match source.text[span.start..].chars().next().filter(|_| error.is_syntax()) {
        Some('/' | '#') => fault.help("JSON has no comments"),
        Some('.' | '+') => fault.help("a number in JSON starts with a digit or a minus, as `0.5` does"),
        _ if error.is_eof() => fault.help("the file is cut short"),
        _ => fault,
    }
}
