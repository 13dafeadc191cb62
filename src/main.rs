//! The `simtest` program: the library's commands, with the built-in engines.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write as _;

/// Rust would abort when memory runs out. This exits with the status of any other fault of the environment, and leaves
/// the reports that say so, which a command writes before it starts.
struct ExitWhenOut;

#[global_allocator]
static ALLOCATOR: ExitWhenOut = ExitWhenOut;

fn or_exit(memory: *mut u8, bytes: usize) -> *mut u8 {
    if memory.is_null() {
        // Nothing here allocates.
        drop(writeln!(std::io::stderr(), "error: out of memory, when {bytes} more bytes were needed"));
        drop(writeln!(
            std::io::stderr(),
            "help: give it more, or lower `--jobs`; with `--jobs 1` the scenario is the one after the last above"
        ));
        std::process::exit(3);
    }
    memory
}

// SAFETY: each method passes its arguments to `System`, whose contract is the same, and gives what that gives.
unsafe impl GlobalAlloc for ExitWhenOut {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        or_exit(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        or_exit(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, bytes: usize) -> *mut u8 {
        // SAFETY: as above.
        or_exit(unsafe { System.realloc(memory, layout, bytes) }, bytes)
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(memory, layout) }
    }
}

fn main() -> std::process::ExitCode {
    // Mesa's device-selection layer looks for a display, and prints errors where there is none.
    // We choose the adapter ourselves, so it is turned off unless the user has a use for it.
    if std::env::var_os("MESA_VK_DEVICE_SELECT").is_none() {
        // SAFETY: no other thread exists yet.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
    simtest::Harness::new().cli()
}
