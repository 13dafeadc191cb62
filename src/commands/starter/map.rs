//! The first scenario of a map, which stands still and is seen from above and from where a player starts.

use super::{LENS, STAGE, Writer, list, quoted, section, short};
use crate::math::Vec3;
use crate::scene::{FixtureKind, Model};

const MOST_STARTS: usize = 4;
const OWN_LIGHTS: &str = "\
background: [0.36, 0.39, 0.44]
# Faint, beside the map's own lights.
environment: {image: neutral, intensity: 0.25}
";

impl Writer {
    /// `keys` show the map, which has something to draw.
    pub(super) fn tour(&mut self, map: &Model, keys: &str) -> String {
        let bounds = map.bounds().expect("it has something to draw");
        let (middle, size) = (bounds.centre(), bounds.size().length());
        let (eye, near) = (list(middle + Vec3::new(0.3, 0.7, 0.6) * size), short(size / 50.0));
        let mut cameras = vec![format!("above: {{position: {eye}, look_at: {}, near: {near}, {LENS}}}", list(middle))];
        let starts = map.fixtures.iter().filter(|fixture| fixture.kind == FixtureKind::Start);
        for (number, start) in (1..=MOST_STARTS).zip(starts) {
            let parent = quoted(&format!("map_{}", start.name));
            cameras.push(format!(
                "start{number}: {{parent: {parent}, position: [0, 1.6, 0], look_at: [0, 1, -4], fov: 70, {LENS}}}"
            ));
        }
        self.count(cameras.len(), "view");
        let stage = if map.lights.is_empty() { STAGE } else { OWN_LIGHTS };
        format!("steps: 120\n{stage}entities:\n  map: {{{keys}}}\n{}", section("cameras", &cameras, 0))
    }
}
