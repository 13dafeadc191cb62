//! Has a renderer draw the frames of one run, and refuses what cannot be such a frame.

use super::guard::{Guard, When};
use super::log::Log;
use super::request::FrameRequest;
use crate::capture::{Adapter, Frame, HotPath, WorkCounters, timed};
use crate::diagnostic::{Diagnostic, Result};
use crate::engine::{RenderContext, Renderer};
use crate::scene::{Scene, ToneMapping};
use crate::view::View;

pub struct Frames<'a> {
    scene: &'a Scene,
    renderer: Option<&'a dyn Renderer>,
    /// What its frames are marked with, if it is a user's own.
    own_renderer: Option<&'a Adapter>,
    /// Each is started by its first frame.
    counted: Option<Started<'a>>,
    /// It draws what is not counted, so that it uploads nothing in the other's place.
    spare: Option<Started<'a>>,
    drawn: usize,
    work: WorkCounters,
    has_warned_of_weak_frame: bool,
}

struct Started<'a> {
    guard: Guard<'a>,
    context: Box<dyn RenderContext + 'a>,
}

impl<'a> Frames<'a> {
    pub fn new(scene: &'a Scene, renderer: Option<&'a dyn Renderer>, own_renderer: Option<&'a Adapter>) -> Self {
        let work = WorkCounters::default();
        Self {
            scene,
            renderer,
            own_renderer,
            counted: None,
            spare: None,
            drawn: 0,
            work,
            has_warned_of_weak_frame: false,
        }
    }

    /// Nothing may be asked for unless they are.
    pub fn are_drawn(&self) -> bool {
        self.renderer.is_some()
    }

    /// One of the scenario's own frames, whose work counts.
    pub fn draw(&mut self, request: &FrameRequest, log: &mut Log) -> Result<Frame> {
        let frame = self.make(request, true, log)?;
        self.work.note(request.id.step, frame.work.iter().copied());
        self.drawn += 1;
        if !self.has_warned_of_weak_frame
            && let Some((fault, help)) = weakness(&frame, &request.view)
        {
            self.has_warned_of_weak_frame = true;
            log.warn(
                Diagnostic::input(format!("{}: frame `{}` is {fault}", self.scene.world.name, request.id)).help(help),
            );
        }
        Ok(frame)
    }

    /// Any other picture, or one that has been counted already.
    pub fn draw_uncounted(&mut self, request: &FrameRequest, log: &mut Log) -> Result<Frame> {
        self.make(request, false, log)
    }

    /// Gives how many were counted, and their work.
    pub fn finish(mut self) -> Result<(usize, WorkCounters)> {
        self.end()?;
        Ok((self.drawn, std::mem::take(&mut self.work)))
    }

    fn make(&mut self, request: &FrameRequest, counts: bool, log: &mut Log) -> Result<Frame> {
        let (scene, renderer) = (self.scene, self.renderer.expect("frames are drawn"));
        let slot = if counts { &mut self.counted } else { &mut self.spare };
        let Started { guard, context } = match slot {
            Some(started) => started,
            empty => empty.insert(start(scene, renderer, log)?),
        };
        let when = When::AtStep(request.id.step);
        log.timings.frames += 1;
        let (frame, time) = timed(|| guard.call(when, || context.draw(&request.view)));
        let mut frame = frame?;
        if frame.times.is_empty() {
            frame.times.push((HotPath::Draw, time));
        }
        log.timings.lay_out(&frame.times);
        check(&frame, &request.view).map_err(|cause| guard.failed(when, &format!("frame `{}` {cause}", request.id)))?;
        if let Some(own) = self.own_renderer {
            frame.adapter = Some(own.clone());
        }
        Ok(frame)
    }

    fn end(&mut self) -> Result<()> {
        for slot in [&mut self.counted, &mut self.spare] {
            if let Some(Started { guard, context }) = slot.take() {
                guard.end(context)?;
            }
        }
        Ok(())
    }
}

impl Drop for Frames<'_> {
    /// The run has ended in an error, which a second one must not replace.
    fn drop(&mut self) {
        while self.end().is_err() {}
    }
}

fn start<'a>(scene: &'a Scene, renderer: &'a dyn Renderer, log: &mut Log) -> Result<Started<'a>> {
    let (guard, is_profiled) = (Guard::new(scene, "renderer", || renderer.info())?, log.timings.log.is_some());
    let start = || {
        let mut context = renderer.start(&scene.world)?;
        if is_profiled {
            context.profile();
        }
        Ok(context)
    };
    let context = log.timings.time(HotPath::GpuSetUp, || guard.call(When::Starting, start))?;
    Ok(Started { guard, context })
}

/// Why a frame would hide a change, and what to do about it.
fn weakness(frame: &Frame, view: &View) -> Option<(&'static str, &'static str)> {
    // A prime, so that no column is missed.
    const STRIDE: usize = 13;
    // A tone curve comes this near to white long before it gets there, and hides as much.
    const NEAR_LEVELS: u8 = 3;
    if frame.image.is_flat() {
        return Some(("one flat colour", "check where the camera looks, and that light falls there"));
    }
    // The background and what is unlit are as they were written.
    let is_lit =
        |at: &usize| frame.objects.0.get(*at).is_some_and(|&id| id > 0 && !view.draws[id as usize - 1].material.unlit);
    let (mut lit, mut white, mut black) = (0, 0, 0);
    for at in (0..frame.image.pixels.len()).step_by(STRIDE).filter(is_lit) {
        let [r, g, b, _] = frame.image.pixels[at];
        lit += 1;
        white += usize::from(r.min(g).min(b) >= u8::MAX - NEAR_LEVELS);
        black += usize::from(r.max(g).max(b) <= NEAR_LEVELS);
    }
    if 2 * white > lit && view.camera.tone_mapping == ToneMapping::Neutral {
        Some(("mostly clipped to white", "dim the lights, or give the camera a lower `exposure`"))
    } else if 2 * white > lit {
        Some((
            "mostly clipped to white",
            "dim the lights, or give the camera a lower `exposure` or `tone_mapping: neutral`",
        ))
    } else if 2 * black > lit {
        Some(("mostly black", "add light or an `environment`, or give the camera a higher `exposure`"))
    } else {
        None
    }
}

/// The error is a predicate of the frame.
fn check(frame: &Frame, view: &View) -> std::result::Result<(), String> {
    let ([width, height], [wanted_width, wanted_height]) = (frame.image.size(), view.size());
    if frame.image.size() != view.size() {
        return Err(format!("is {width} × {height} pixels, and its camera takes {wanted_width} × {wanted_height}"));
    }
    let (pixels, ids) = (width as usize * height as usize, &frame.objects.0);
    if frame.image.pixels.len() != pixels {
        return Err(format!("has {} pixels, and its size takes {pixels}", frame.image.pixels.len()));
    }
    if !ids.is_empty() && ids.len() != pixels {
        return Err(format!("has {} object IDs for {pixels} pixels", ids.len()));
    }
    let highest = ids.iter().copied().fold(0, u32::max);
    if highest as usize > view.draws.len() {
        return Err(format!("has the object ID {highest}, and its view has {} draws", view.draws.len()));
    }
    Ok(())
}
