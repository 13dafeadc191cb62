//! A scratch project, and what a command costs in it.

use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

pub struct Project(tempfile::TempDir);

#[derive(Clone, Copy)]
pub struct Cost {
    pub time: Duration,
    /// The peak of a process of its own, or else 0.
    pub megabytes: f64,
}

impl From<Duration> for Cost {
    fn from(time: Duration) -> Self {
        Self { time, megabytes: 0.0 }
    }
}

impl Cost {
    pub fn of<T>(work: impl FnOnce() -> T) -> Self {
        let start = Instant::now();
        std::hint::black_box(work());
        start.elapsed().into()
    }
}

impl Project {
    /// The scenarios are named by their places in the list.
    pub fn of(scenarios: impl IntoIterator<Item = String>) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        std::fs::create_dir(project.path("scenarios")).unwrap();
        for (number, yaml) in scenarios.into_iter().enumerate() {
            std::fs::write(project.path(&format!("scenarios/{number}.yaml")), yaml).unwrap();
        }
        project
    }

    pub fn accepted(scenarios: impl IntoIterator<Item = String>) -> Self {
        let project = Self::of(scenarios);
        project.simtest("accept", 0);
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn simtest(&self, arguments: &str, status: i32) -> Cost {
        self.run(env!("CARGO_BIN_EXE_simtest"), arguments, status)
    }

    pub fn run(&self, program: &str, arguments: &str, status: i32) -> Cost {
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).current_dir(self.0.path()).stdout(Stdio::null()).stderr(Stdio::null());
        let start = Instant::now();
        let (code, megabytes) = wait(command.spawn().unwrap_or_else(|error| panic!("{program}: {error}")));
        assert_eq!(code, status, "{program} {arguments}");
        Cost { time: start.elapsed(), megabytes }
    }
}

/// Its exit status and peak memory. Linux counts our own peak so far as the child's too.
#[cfg(target_os = "linux")]
fn wait(child: Child) -> (i32, f64) {
    let (mut status, mut usage) = (0, std::mem::MaybeUninit::<libc::rusage>::zeroed());
    // SAFETY: both pointers are to live values, and all zeros is a valid `rusage`.
    let usage = unsafe {
        assert!(libc::wait4(child.id() as i32, &mut status, 0, usage.as_mut_ptr()) > 0 && libc::WIFEXITED(status));
        usage.assume_init()
    };
    (libc::WEXITSTATUS(status), usage.ru_maxrss as f64 * 1024.0 / 1e6)
}

#[cfg(not(target_os = "linux"))]
fn wait(mut child: Child) -> (i32, f64) {
    (child.wait().unwrap().code().unwrap(), 0.0)
}
