//! Finds an adapter and starts the one device that a process needs.

use std::sync::{Mutex, OnceLock};

use super::Settings;
use super::pipelines::Pipelines;
use super::stopwatch::Stopwatch;
use crate::capture::Adapter;
use crate::diagnostic::{Diagnostic, Result};

/// For a view with no far plane, for orthographic shadow volumes, for adding up lights, and for multisampling them.
const FEATURES: wgpu::Features = wgpu::Features::DEPTH32FLOAT_STENCIL8
    .union(wgpu::Features::DEPTH_CLIP_CONTROL)
    .union(wgpu::Features::FLOAT32_BLENDABLE)
    .union(wgpu::Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES);

const HOW_TO_GET_ONE: &str = "\
install Mesa's software Vulkan driver, lavapipe, which needs no GPU:
  Debian, Ubuntu   sudo apt-get install mesa-vulkan-drivers
  Fedora           sudo dnf install mesa-vulkan-drivers
  Arch             sudo pacman -S vulkan-swrast
or check the physics alone with `simtest run --no-render`";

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

    pub fn get(&self) -> Result<&Gpu> {
        self.started.get_or_init(|| Gpu::start(self.wanted.as_deref())).as_ref().map_err(Clone::clone)
    }

    /// The same device, with pipelines of its own.
    pub fn with(&self, settings: Settings) -> Result<Self> {
        let Gpu { adapter, device, queue, .. } = self.get()?;
        let pipelines = checked(device, || Pipelines::new(device, settings))?;
        let gpu = Gpu {
            adapter: adapter.clone(),
            device: device.clone(),
            queue: queue.clone(),
            pipelines,
            turn: Mutex::default(),
        };
        Ok(Self { wanted: None, started: Ok(gpu).into() })
    }

    /// The adapter in use, if anything has been drawn.
    pub fn adapter(&self) -> Option<&Adapter> {
        self.started.get()?.as_ref().ok().map(|gpu| &gpu.adapter)
    }
}

pub struct Gpu {
    pub adapter: Adapter,
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    pub(super) pipelines: Pipelines,
    /// The queue serves one frame at a time anyway. Taking turns keeps the wait out of the timings.
    pub(super) turn: Mutex<()>,
}

impl Gpu {
    fn start(wanted: Option<&str>) -> Result<Self> {
        let (adapter, handle) = choose(wanted)?;
        let request = handle.request_device(&wgpu::DeviceDescriptor {
            required_features: FEATURES | handle.features() & Stopwatch::FEATURE,
            required_limits: handle.limits(),
            ..Default::default()
        });
        let (device, queue) = pollster::block_on(request).map_err(|error| {
            Diagnostic::environment(format!("cannot start the adapter {adapter}: {error}")).help(HOW_TO_GET_ONE)
        })?;
        let pipelines = checked(&device, || Pipelines::new(&device, Settings::USUAL))?;
        Ok(Self { adapter, device, queue, pipelines, turn: Mutex::default() })
    }

    /// Does work on the device, and returns the errors that wgpu would otherwise panic with.
    pub(super) fn checked<T>(&self, work: impl FnOnce() -> T) -> Result<T> {
        checked(&self.device, work)
    }

    pub(super) fn submit_and_wait(&self, encode: impl FnOnce(&mut wgpu::CommandEncoder)) -> Result<()> {
        let submission = self.checked(|| {
            let mut encoder = self.device.create_command_encoder(&Default::default());
            encode(&mut encoder);
            self.queue.submit([encoder.finish()])
        })?;
        let wait = wgpu::PollType::Wait { submission_index: submission, timeout: None };
        self.device.poll(wait).map(drop).map_err(failure)
    }
}

pub(super) fn failure(error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::environment(format!("drawing failed: {}", error.to_string().trim()))
}

fn checked<T>(device: &wgpu::Device, work: impl FnOnce() -> T) -> Result<T> {
    use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
    let scopes = [Validation, Internal, OutOfMemory].map(|filter| device.push_error_scope(filter));
    let result = work();
    let errors: Vec<_> = scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
    errors.first().map_or(Ok(result), |error| Err(failure(error)))
}

/// The adapters that can draw, the preferred one first.
pub fn adapters() -> Vec<Adapter> {
    usable().into_iter().map(|(adapter, _)| adapter).collect()
}

fn usable() -> Vec<(Adapter, wgpu::Adapter)> {
    // The default flags differ between debug and release builds, and frames must not.
    let flags = wgpu::InstanceFlags::empty().with_env();
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        flags,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let handles = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::PRIMARY));
    let capable = handles.into_iter().filter(|handle| handle.features().contains(FEATURES));
    let mut found: Vec<_> = capable.map(|handle| (describe(handle.get_info()), handle)).collect();
    found.sort_by_key(|(adapter, _)| !adapter.is_lavapipe());
    found
}

fn describe(info: wgpu::AdapterInfo) -> Adapter {
    let driver = if info.driver_info.is_empty() { info.driver } else { info.driver_info };
    Adapter { name: info.name, driver, backend: info.backend.to_string() }
}

fn choose(wanted: Option<&str>) -> Result<(Adapter, wgpu::Adapter)> {
    let mut found = usable();
    if found.is_empty() {
        return Err(Diagnostic::environment("there is no graphics adapter to draw frames with").help(HOW_TO_GET_ONE));
    }
    let wanted = wanted.unwrap_or_default();
    let part = wanted.to_lowercase().replace("lavapipe", "llvmpipe");
    match found.iter().position(|(adapter, _)| adapter.to_string().to_lowercase().contains(&part)) {
        Some(index) => Ok(found.swap_remove(index)),
        None => Err(Diagnostic::environment(format!("no graphics adapter has `{wanted}` in its name"))
            .help("`simtest doctor` lists the adapters")),
    }
}
