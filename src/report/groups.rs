//! Finds the failures of a suite that have one cause.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use serde::{Deserialize, Serialize};

use super::entry::{Entry, Status};
use super::words::version_change;
use crate::compare::Stage;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Group {
    pub cause: String,
    /// Two or more names.
    pub scenarios: Vec<String>,
}

/// The largest first. A scenario is in one at most.
pub fn of(entries: &[Entry]) -> Vec<Group> {
    let mut suspects: BTreeMap<String, Vec<&String>> = BTreeMap::new();
    for entry in entries {
        for cause in causes(entry) {
            suspects.entry(cause).or_default().push(&entry.name);
        }
    }
    let mut largest_first =
        BinaryHeap::from_iter(suspects.into_iter().map(|(cause, names)| (names.len(), Reverse(cause), names)));
    let (mut groups, mut taken) = (Vec::new(), BTreeSet::new());
    while let Some((count, Reverse(cause), mut names)) = largest_first.pop() {
        names.retain(|name| !taken.contains(name));
        if names.len() < 2 {
            continue;
        }
        if names.len() < count {
            // Earlier groups have taken some, so another cause may now have more.
            largest_first.push((names.len(), Reverse(cause), names));
        } else {
            taken.extend(names.iter().copied());
            groups.push(Group { cause, scenarios: names.into_iter().cloned().collect() });
        }
    }
    groups
}

/// Each thing that could be why it fails, in words that are the same for all that share it.
pub fn causes(entry: &Entry) -> Vec<String> {
    let changed = entry.changed_files();
    match (entry.status, &entry.error) {
        (Status::New, _) if entry.moved_from.is_some() => vec!["their models were only moved".to_owned()],
        (Status::New, _) => vec!["there is no golden yet".to_owned()],
        (_, Some(error)) => vec![error.message.clone()],
        (Status::Fail, _) if !changed.is_empty() => changed.iter().map(|file| format!("`{file}` changed")).collect(),
        (Status::Fail, _) if entry.compared => {
            let part = match entry.stage {
                Some(Stage::Physics | Stage::Expect) => "the physics",
                Some(Stage::Asset) => "the way that models are read",
                Some(Stage::Values) => "the engine's own values",
                Some(Stage::Pose) => "the posing",
                Some(Stage::Pixels) => "the renderer or its driver",
                Some(Stage::Budget) => "the amount of work",
                Some(Stage::Draw) | None => "what the renderer is told",
            };
            let mut cause = format!("no input changed, so {part} did");
            for change in &entry.changed_versions {
                cause += &format!("; {}", version_change(change));
            }
            vec![cause]
        }
        _ => Vec::new(),
    }
}
