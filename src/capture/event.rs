//! The things that happen to bodies. They decide nothing, and explain why a trajectory turns.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    /// The first that shows it.
    pub step: u32,
    #[serde(rename = "event")]
    pub kind: EventKind,
    /// Of the joint, or the action's key. Empty for a contact.
    pub name: String,
    pub body: String,
    /// Empty for the world, and for an action.
    pub other: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EventKind {
    Action,
    Break,
    FirstContact,
    Limit,
    /// Of two that have met before, and were apart since.
    Contact,
}

impl Event {
    /// Whether it is the same thing, at whatever step.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.kind, &self.name, &self.body, &self.other) == (other.kind, &other.name, &other.body, &other.other)
    }
}
