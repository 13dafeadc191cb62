//! JSON Schemas for editors, made from the types that read the files.
//!
//! The types say what a whole scenario holds once its files are laid over each other and its variables are filled in.
//! An editor sees one file as it was written, so their schema is loosened to allow for that.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use super::{file, project};

const MERGE_KEY: &str = "^<<$";
const VARIABLE: &str = r"\$\{";

pub fn of_scenario() -> String {
    written::<file::Scenario>("scenarios", true)
}

pub fn of_project() -> String {
    written::<project::File>("simtest.yaml", false)
}

fn written<T: JsonSchema>(purpose: &str, has_variables: bool) -> String {
    // The draft that yaml-language-server knows best. `Loosener` deals with what stands beside a `$ref`.
    let settings = SchemaSettings::draft07().with(|settings| settings.transforms.clear());
    let mut root = settings.into_generator().into_root_schema_for::<T>().to_value();
    let mut definitions = root["definitions"].take();
    let mut merged = BTreeSet::new();
    find_merged(&root, &definitions, &mut merged);
    Loosener { has_variables, is_merged: true }.loosen(&mut root);
    for (name, definition) in definitions.as_object_mut().into_iter().flatten() {
        // A type's own comment is for those who read its code.
        take_key(definition, "description");
        Loosener { has_variables, is_merged: merged.contains(name) }.loosen(definition);
    }
    // Editors would put a title above every description.
    take_key(&mut root, "title");
    root["$comment"] = format!("Written by `simtest schema`, for {purpose}").into();
    root["definitions"] = definitions;
    // An empty `simtest.yaml` is sound, and so is an empty override.
    root["type"] = json!(["object", "null"]);
    serde_json::to_string_pretty(&root).expect("it is JSON") + "\n"
}

fn take_key(schema: &mut Value, key: &str) -> Option<Value> {
    schema.as_object_mut()?.remove(key)
}

/// The definitions that are reached without entering a list. Another file can supply the keys that such a map lacks.
fn find_merged(schema: &Value, definitions: &Value, found: &mut BTreeSet<String>) {
    let named = schema["$ref"].as_str().and_then(|path| path.strip_prefix("#/definitions/"));
    if let Some(name) = named.filter(|&name| found.insert(name.to_owned())) {
        find_merged(&definitions[name], definitions, found);
    }
    let within = schema.as_object().into_iter().flatten().filter(|(key, _)| *key != "items").map(|(_, value)| value);
    within.chain(schema.as_array().into_iter().flatten()).for_each(|value| find_merged(value, definitions, found));
}

#[derive(Clone, Copy)]
struct Loosener {
    has_variables: bool,
    is_merged: bool,
}

impl Loosener {
    fn loosen(self, schema: &mut Value) {
        let Some(schema) = schema.as_object_mut() else { return };
        schema.remove("format");
        // A name such as `007` or `true` is taken as it was written, wherever any text will do.
        if schema.get("type").is_some_and(|kind| kind == "string") && schema.len() == 1 {
            schema["type"] = json!(["string", "number", "boolean"]);
        }
        if let Some(choices) = schema.remove("oneOf") {
            schema.insert("anyOf".to_owned(), choices);
        }
        for choice in schema.get_mut("anyOf").and_then(Value::as_array_mut).into_iter().flatten() {
            // That of a choice by one key, such as a shape's, is the key's.
            let description = take_key(choice, "description");
            let key =
                choice.get_mut("properties").and_then(Value::as_object_mut).and_then(|all| all.values_mut().next());
            if let (Some(description), Some(key)) = (description, key) {
                key["description"] = description;
            }
            self.loosen(choice);
        }
        if let Some(item) = schema.get_mut("items") {
            self.loosen_value(item, false);
        }
        if schema.get("type").is_some_and(|kind| kind == "object") {
            self.loosen_map(schema);
        }
    }

    fn loosen_map(self, schema: &mut Map<String, Value>) {
        let keys = schema.get_mut("properties").and_then(Value::as_object_mut);
        keys.into_iter().flat_map(Map::values_mut).for_each(|value| self.loosen_value(value, true));
        let mut patterns = json!({MERGE_KEY: {"type": ["object", "array"]}});
        match schema.get_mut("additionalProperties").filter(|any| any.is_object()) {
            Some(named) => self.loosen_value(named, true),
            None if self.has_variables => patterns[VARIABLE] = json!({}),
            None => {}
        }
        schema.insert("patternProperties".to_owned(), patterns);
        if let Some(required) = schema.remove("required").filter(|_| !self.is_merged) {
            let plain_keys = json!({"propertyNames": {"not": {"pattern": format!("{MERGE_KEY}|{VARIABLE}")}}});
            schema.extend([("if".to_owned(), plain_keys), ("then".to_owned(), json!({"required": required}))]);
        }
    }

    /// A variable can stand for any value, and an empty one takes a key away.
    /// Editors describe the choices of an `anyOf` badly, so where it can, this only adds to the types.
    fn allow_stand_ins(self, value: &mut Value, is_of_key: bool) {
        let kinds = value["type"].as_array().cloned().or_else(|| value.get("type").map(|kind| vec![kind.clone()]));
        let Some(mut kinds) = kinds.filter(|_| value.get("enum").or(value.get("not")).is_none()) else {
            let mut forms = value["anyOf"].as_array().cloned().unwrap_or_else(|| vec![value.take()]);
            forms.extend(self.has_variables.then(|| json!({"type": "string", "pattern": VARIABLE})));
            forms.extend(is_of_key.then(|| json!({"type": "null"})));
            *value = json!({"anyOf": forms});
            return;
        };
        if self.has_variables && !kinds.contains(&json!("string")) {
            value["patternErrorMessage"] = format!("Incorrect type. Expected {}.", kinds[0]).into();
            value["pattern"] = VARIABLE.into();
            kinds.push(json!("string"));
        }
        kinds.extend(is_of_key.then(|| json!("null")));
        value["type"] = kinds.into();
    }

    fn loosen_value(self, value: &mut Value, is_of_key: bool) {
        let Some(own) = value.as_object_mut() else { return };
        let description = own.remove("description");
        own.remove("default");
        // `Option` has added a null to either, and it is added again below.
        for (key, null) in [("type", json!("null")), ("anyOf", json!({"type": "null"}))] {
            if let Some(all) = own.get_mut(key).and_then(Value::as_array_mut) {
                all.retain(|one| *one != null);
            }
        }
        if let Some([only]) = own.get("type").and_then(Value::as_array).map(Vec::as_slice) {
            own["type"] = only.clone();
        }
        self.loosen(value);
        self.allow_stand_ins(value, is_of_key);
        if let Some(description) = description.as_ref().and_then(Value::as_str) {
            value["description"] = description.replace('\n', " ").into();
            if let Some(default) = default_in(description) {
                value["default"] = default;
            }
        }
    }
}

fn default_in(description: &str) -> Option<Value> {
    let (_, written) = description.strip_suffix("`.")?.rsplit_once("Default `")?;
    Some(written.parse().unwrap_or_else(|_| written.into()))
}
