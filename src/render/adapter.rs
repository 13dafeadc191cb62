//! Finds the adapters that can draw, and chooses one.

use crate::capture::Adapter;
use crate::diagnostic::{Diagnostic, Result};

/// For a view with no far plane, for orthographic shadow volumes, for adding up lights, and for multisampling them.
pub const FEATURES: wgpu::Features = wgpu::Features::DEPTH32FLOAT_STENCIL8
    .union(wgpu::Features::DEPTH_CLIP_CONTROL)
    .union(wgpu::Features::FLOAT32_BLENDABLE)
    .union(wgpu::Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES);
/// Used where the adapter has it, to time passes.
pub const TIMESTAMPS: wgpu::Features = wgpu::Features::TIMESTAMP_QUERY;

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

pub fn choose(wanted: Option<&str>) -> Result<(Adapter, wgpu::Adapter)> {
    let mut found = usable();
    if found.is_empty() {
        return Err(
            Diagnostic::environment("there is no graphics adapter to draw frames with").help(Adapter::HOW_TO_GET_ONE)
        );
    }
    let wanted = wanted.unwrap_or_default();
    let part = wanted.to_lowercase().replace("lavapipe", "llvmpipe");
    match found.iter().position(|(adapter, _)| adapter.to_string().to_lowercase().contains(&part)) {
        Some(index) => Ok(found.swap_remove(index)),
        None => Err(Diagnostic::environment(format!("no graphics adapter has `{wanted}` in its name"))
            .help("`simtest doctor` lists the adapters")),
    }
}
