//! `doctor`: finds out whether this machine can draw frames, by drawing one.

use std::path::{Path, PathBuf};

use super::{built_in, still};
use crate::capture::Adapter;
use crate::diagnostic::{Diagnostic, Result};
use crate::golden::{Found, Golden};
use crate::scenario;
use crate::suite::{Case, Folders, SCENARIOS, adapter_of, select};

/// Seen from above, a low sun lights the left of a white floor and a wall shades the right.
const TEST_CARD: &str = "
steps: 0
ambient: [0, 0, 0]
entities:
  floor: {shape: {box: [10, 1, 10]}, position: [0, -0.5, 0], material: {color: [1, 1, 1]}}
  wall: {shape: {box: [0.1, 8, 10]}}
lights:
  sun: {type: directional, direction: [1, -1, 0], intensity: 2}
cameras:
  above: {position: [0, 6, 0], look_at: [0, 0, 0], size: [32, 32]}
";

pub struct Health {
    pub adapters: Vec<Adapter>,
    /// The adapter that would be used, once it has drawn the test card correctly.
    pub drawing: Result<Adapter>,
    /// `None` if there is no `scenarios` folder here, or it holds none. The error is that of its `simtest.yaml`.
    pub project: Result<Option<Project>>,
}

pub struct Project {
    pub scenarios: usize,
    /// The names of those whose golden is missing or damaged.
    pub without_golden: Vec<String>,
}

/// `paths` are where the scenarios are; with none, in `scenarios`. Without an `adapter`, it takes their project's.
pub fn doctor(paths: &[PathBuf], adapter: Option<String>) -> Health {
    let cases = select(paths, &Folders::default()).unwrap_or_default();
    let adapter = adapter.or_else(|| adapter_of(&cases));
    Health { adapters: built_in::adapters(), drawing: draw_test_card(adapter), project: project_of(paths, &cases) }
}

fn project_of(paths: &[PathBuf], cases: &[Case]) -> Result<Option<Project>> {
    if cases.is_empty() {
        // Settings that do not load leave no case either.
        scenario::Project::around(paths.first().map_or(Path::new(SCENARIOS), PathBuf::as_path))?;
        return Ok(None);
    }
    let without_golden = cases.iter().filter(|case| lacks_golden(case)).map(|case| case.name.clone()).collect();
    Ok(Some(Project { scenarios: cases.len(), without_golden }))
}

/// A scenario with `golden: false` needs none.
fn lacks_golden(case: &Case) -> bool {
    let has_golden = matches!(Golden::open(&case.golden), Ok(Found::Golden(_)));
    !has_golden && case.load().ok().is_none_or(|scenario| scenario.scene.keeps_golden)
}

fn draw_test_card(adapter: Option<String>) -> Result<Adapter> {
    let scene = scenario::from_text(Path::new("test card"), TEST_CARD, &Default::default())?.scene;
    let frame = still::draw(&scene, adapter)?.remove(0);
    let adapter = frame.adapter.expect("the built-in renderer names its adapter");
    match [2, 29].map(|x| frame.image.pixels[16 * 32 + x]) {
        [[255, 255, 255, _], [0, 0, 0, _]] => Ok(adapter),
        [lit, shaded] => {
            let message = format!("{adapter} drew white as {lit:?} and a black shadow as {shaded:?}");
            Err(Diagnostic::environment(message).help("update its driver, or choose another with `--adapter`"))
        }
    }
}
