//! The one device that a process needs, and what goes wrong on it as errors.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex, OnceLock, mpsc};

use super::adapter::{self, FEATURES, TIMESTAMPS};
use super::lookup::Lookups;
use super::pipelines::Pipelines;
use super::script_pipelines::ScriptPipelines;
use super::settings::Settings;
use crate::capture::Adapter;
use crate::diagnostic::{Diagnostic, Result};

/// A device that is started by the first frame that needs it, from whichever thread.
pub struct SharedGpu {
    wanted: Option<String>,
    started: OnceLock<Result<Gpu>>,
}

impl SharedGpu {
    /// `wanted` is a part of an adapter's name. Without it, lavapipe is preferred.
    pub fn new(wanted: Option<String>) -> Self {
        Self { wanted, started: OnceLock::new() }
    }

    /// A device that has been lost fails the scenarios that were drawing on it. Later ones get a new one.
    pub fn get(&self) -> Result<&Gpu> {
        let start = |settings| Gpu::start(self.wanted.as_deref(), settings);
        let mut gpu = self.started.get_or_init(|| start(Settings::USUAL)).as_ref().map_err(Clone::clone)?;
        while gpu.loss.get().is_some() {
            let successor = gpu.successor.get_or_init(|| start(gpu.pipelines.settings).map(Box::new));
            gpu = successor.as_deref().map_err(Clone::clone)?;
        }
        Ok(gpu)
    }

    /// The same device, with pipelines of its own.
    pub fn with(&self, settings: Settings) -> Result<Self> {
        let Gpu { adapter, device, queue, loss, .. } = self.get()?;
        let gpu = Gpu::new(adapter.clone(), (device.clone(), queue.clone()), loss.clone(), settings)?;
        Ok(Self { wanted: self.wanted.clone(), started: Ok(gpu).into() })
    }

    /// The adapter in use, if anything has been drawn.
    pub fn adapter(&self) -> Option<&Adapter> {
        self.started.get()?.as_ref().ok().map(|gpu| &gpu.adapter)
    }
}

/// What the driver said, once the device is lost.
type Loss = Arc<OnceLock<String>>;

pub struct Gpu {
    pub adapter: Adapter,
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    pub(super) pipelines: Pipelines,
    pub(super) script_pipelines: ScriptPipelines,
    pub(super) lookups: Lookups,
    /// The queue serves one frame at a time anyway. Taking turns keeps the wait out of the timings.
    pub(super) turn: Mutex<()>,
    loss: Loss,
    successor: OnceLock<Result<Box<Gpu>>>,
}

impl Gpu {
    fn start(wanted: Option<&str>, settings: Settings) -> Result<Self> {
        let (adapter, handle) = adapter::choose(wanted)?;
        let request = handle.request_device(&wgpu::DeviceDescriptor {
            required_features: FEATURES | handle.features() & TIMESTAMPS,
            required_limits: handle.limits(),
            ..Default::default()
        });
        let (device, queue) = pollster::block_on(request).map_err(|error| {
            Diagnostic::environment(format!("cannot start the adapter {adapter}: {error}"))
                .help(Adapter::HOW_TO_GET_ONE)
        })?;
        let loss = Loss::default();
        let noted = loss.clone();
        device.set_device_lost_callback(move |_, cause| drop(noted.set(cause)));
        Self::new(adapter, (device, queue), loss, settings)
    }

    fn new(
        adapter: Adapter,
        (device, queue): (wgpu::Device, wgpu::Queue),
        loss: Loss,
        settings: Settings,
    ) -> Result<Self> {
        let pipelines = checked(&device, &loss, || Pipelines::new(&device, settings))?;
        Ok(Self {
            adapter,
            device,
            queue,
            pipelines,
            script_pipelines: ScriptPipelines::default(),
            lookups: Lookups::default(),
            turn: Mutex::default(),
            loss,
            successor: OnceLock::new(),
        })
    }

    /// Does work on the device, and returns the errors that wgpu would otherwise panic with.
    pub(super) fn checked<T>(&self, work: impl FnOnce() -> T) -> Result<T> {
        checked(&self.device, &self.loss, work)
    }

    pub(super) fn submit_and_wait(&self, encode: impl FnOnce(&mut wgpu::CommandEncoder)) -> Result<()> {
        let submission = self.checked(|| {
            let mut encoder = self.device.create_command_encoder(&Default::default());
            encode(&mut encoder);
            self.queue.submit([encoder.finish()])
        })?;
        let wait = wgpu::PollType::Wait { submission_index: submission, timeout: None };
        self.checked(|| self.device.poll(wait))?.map(drop).map_err(failure)
    }

    /// Has the device fill buffers, and leaves them mapped for reading.
    pub(super) fn fill_and_map(
        &self,
        buffers: &[&wgpu::Buffer],
        fill: impl FnOnce(&mut wgpu::CommandEncoder),
    ) -> Result<()> {
        let (mapped, results) = mpsc::channel();
        self.submit_and_wait(move |encoder| {
            fill(encoder);
            for buffer in buffers {
                let mapped = mapped.clone();
                // Nobody listens any more if the submission failed.
                encoder.map_buffer_on_submit(buffer, wgpu::MapMode::Read, .., move |done| drop(mapped.send(done)));
            }
        })?;
        buffers.iter().try_for_each(|_| results.recv().map_err(failure)?.map_err(failure))
    }
}

pub(super) fn failure(error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::environment(format!("drawing failed: {}", error.to_string().trim()))
}

fn checked<T>(device: &wgpu::Device, loss: &Loss, work: impl FnOnce() -> T) -> Result<T> {
    use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
    let refuse_lost = || {
        let Some(cause) = loss.get() else { return Ok(()) };
        let error = failure(format!("the graphics device was lost. {cause}"));
        Err(error.help("its driver may have run out of memory or time; try a smaller frame, or fewer `--jobs`"))
    };
    refuse_lost()?;
    let scopes = [Validation, Internal, OutOfMemory].map(|filter| device.push_error_scope(filter));
    // No scope catches the loss of the device, and wgpu panics if that comes during a wait.
    let result = catch_unwind(AssertUnwindSafe(work));
    let errors: Vec<_> = scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
    refuse_lost()?;
    let result = result.unwrap_or_else(|panic| resume_unwind(panic));
    errors.first().map_or(Ok(result), |error| Err(failure(error)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Error, RenderContext as _};
    use crate::render::context::Context;
    use crate::view::View;

    const RED_BOX: &str = "
steps: 0
entities: {box: {shape: {box: [1, 1, 1]}, material: {color: [1, 0, 0], unlit: true}}}
cameras: {main: {position: [0, 0, 1], look_at: [0, 0, 0], size: [1, 1]}}";

    fn pixel(gpu: &Gpu) -> std::result::Result<[u8; 4], Error> {
        let scene = crate::scenario::from_text("box".as_ref(), RED_BOX, &Default::default())?.scene;
        let view = View::new(&scene, &scene.cameras[0], 0, &[], &[]);
        Ok(Context::new(gpu).draw(&view)?.image.pixels[0])
    }

    /// `mishap` gives what the scenario that suffers it is told.
    #[track_caller]
    fn check_next_scenario_draws(expected: &str, mishap: impl FnOnce(&Gpu) -> String) {
        let shared = SharedGpu::new(None);
        let told = mishap(shared.get().unwrap());
        assert!(told.contains(expected), "{told}");
        assert_eq!(pixel(shared.get().unwrap()).unwrap(), [255, 0, 0, 255]);
    }

    #[test]
    fn a_lost_device_a_refused_call_or_a_panic_is_one_scenarios_error() {
        check_next_scenario_draws("the graphics device was lost", |gpu| {
            gpu.device.destroy();
            // A driver reports a loss at once, and wgpu reports this one at the next poll.
            _ = gpu.checked(|| gpu.device.poll(wgpu::PollType::Poll));
            pixel(gpu).unwrap_err().to_string()
        });
        check_next_scenario_draws("drawing failed: Validation Error", |gpu| {
            let (size, usage) = (1 << 60, wgpu::BufferUsages::VERTEX);
            let too_large = wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
            gpu.checked(|| gpu.device.create_buffer(&too_large)).unwrap_err().to_string()
        });
        check_next_scenario_draws("planted", |gpu| {
            let panic = catch_unwind(AssertUnwindSafe(|| {
                let _turn = gpu.turn.lock();
                gpu.submit_and_wait(|_| panic!("planted"))
            }));
            assert!(gpu.turn.is_poisoned());
            panic.unwrap_err().downcast::<&str>().unwrap().to_string()
        });
    }
}
