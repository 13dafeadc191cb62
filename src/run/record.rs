//! `record`: writes a run out in plain files, and compares nothing.

use std::path::Path;

use super::play::Player;
use super::studio::{Studio, Take};
use super::{Case, Outcome, Session, Status};
use crate::capture::HotPath;
use crate::golden::Recorder;

/// Each case of a `for_each` gets a folder of its own.
pub fn record(case: &Case, session: &Session, out: &Path) -> Outcome {
    let out = &case.variant_name().map_or_else(|| out.to_owned(), |name| out.join(name));
    Outcome::of_loaded(case, |scenario, outcome| {
        let scene = &scenario.scene;
        outcome.coverage.expectations = 0;
        let joints = scene.joints.iter().map(|joint| joint.name.clone()).collect();
        let mut recorder = Recorder::create(out, scene.moving_body_names(), joints, scene.track_names())?;
        let mut studio = session.gpu.as_ref().map(Studio::new);
        let mut player = Player::new(scene, outcome)?;
        while let Some(moment) = player.next(outcome)? {
            outcome.timings.time(HotPath::Write, || recorder.add_step(moment.step, moment.tracks))?;
            for camera in scene.cameras_at(moment.step.number) {
                let Some(studio) = &mut studio else {
                    outcome.coverage.frames_skipped += 1;
                    continue;
                };
                let take = Take::against(scene, camera, moment, None, &mut outcome.timings);
                let (frame, _) = studio.draw(&take, outcome)?;
                outcome.timings.time(HotPath::Write, || recorder.add_frame(&take.id, &frame.image))?;
            }
        }
        recorder.finish().map(|()| Status::Recorded(out.to_owned()))
    })
}
