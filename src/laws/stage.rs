//! What a law's scenario holds, but for its expectations.

use serde_json::{Value, json};

use super::keys::{Keys, number, text};
use super::{DT, G};

#[derive(Clone)]
pub struct Stage {
    pub steps_per_s: f64,
    gravity: [f64; 3],
    entities: Vec<(String, Keys)>,
    joints: Vec<(String, Keys)>,
    timeline: Vec<Keys>,
}

/// On Earth.
pub fn stage() -> Stage {
    Stage {
        steps_per_s: 1.0 / DT,
        gravity: [0.0, -G, 0.0],
        entities: Vec::new(),
        joints: Vec::new(),
        timeline: Vec::new(),
    }
}

pub fn weightless() -> Stage {
    stage().gravity([0.0; 3])
}

impl Stage {
    pub fn rate(self, steps_per_s: f64) -> Self {
        Self { steps_per_s, ..self }
    }

    pub fn gravity(self, gravity: [f64; 3]) -> Self {
        Self { gravity, ..self }
    }

    pub fn entity(mut self, name: impl Into<String>, keys: Keys) -> Self {
        self.entities.push((name.into(), keys));
        self
    }

    pub fn joint(mut self, name: impl Into<String>, keys: Keys) -> Self {
        self.joints.push((name.into(), keys));
        self
    }

    pub fn action(mut self, at: u32, word: &'static str, keys: Value) -> Self {
        self.timeline.push(Keys::default().with("at", at).with(word, keys));
        self
    }

    pub fn yaml(&self) -> String {
        let mut yaml = format!("rate: {}\ngravity: {}\n", number(self.steps_per_s), text(&json!(self.gravity)));
        for (key, named) in [("entities", &self.entities), ("joints", &self.joints)] {
            if !named.is_empty() {
                yaml += &format!("{key}:\n");
                yaml.extend(named.iter().map(|(name, keys)| format!("  {name}: {keys}\n")));
            }
        }
        if !self.timeline.is_empty() {
            yaml += "timeline:\n";
            yaml.extend(self.timeline.iter().map(|action| format!("  - {action}\n")));
        }
        yaml
    }
}
