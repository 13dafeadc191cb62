//! The speed targets of `docs/performance.md`: each is some work of ours, beside a baseline.

use std::iter::repeat_n;

use nv_flip::FlipImageRgb8;
use simtest::Workload;

use crate::project::{Cost, Project};
use crate::release;
use crate::scalar::{Caster, skin_and_extrude};
use crate::scenes;

pub struct Target {
    pub name: &'static str,
    pub baseline: &'static str,
    /// Of our time to the baseline's.
    pub most: f64,
    pub set_up: fn() -> Race,
}

pub struct Race {
    /// Ours, and the baseline.
    pub sides: [Box<dyn FnMut() -> Cost>; 2],
    pub note: String,
}

const STOCK: &str = "solver: rapier\n";
const USUAL_SIZE: [u32; 2] = [640, 360];

/// Those whose memory matters come first, while this process is still small.
pub const ALL: [Target; 20] = [
    Target { name: "10x bodies", baseline: "1x", most: 12.0, set_up: || tenfold(|n| vec![scenes::pile(100 * n, 300)]) },
    Target { name: "10x steps", baseline: "1x", most: 12.0, set_up: || tenfold(|n| vec![scenes::spinners(600 * n)]) },
    Target {
        name: "10x frames",
        baseline: "1x",
        most: 12.0,
        set_up: || tenfold(|n| vec![scenes::filmed_pile(10 * n, USUAL_SIZE, 1.0)]),
    },
    Target {
        name: "10x scenarios",
        baseline: "1x",
        most: 12.0,
        set_up: || tenfold(|n| vec![small(); 20 * n as usize]),
    },
    Target { name: "100 scenarios", baseline: "a process each", most: 0.25, set_up: shared_start },
    Target { name: "2 jobs", baseline: "1 job", most: 1.0 / 1.7, set_up: two_jobs },
    Target { name: "diff 1080p", baseline: "odiff", most: 1.0, set_up: diff },
    Target { name: "1000 boxes", baseline: "bare rapier", most: 1.1, set_up: || boxes("") },
    Target { name: "1000 stirred", baseline: "bare rapier", most: 1.1, set_up: || boxes(scenes::PADDLE) },
    Target { name: "stock boxes", baseline: "bare rapier", most: 1.1, set_up: || boxes(STOCK) },
    Target {
        name: "stock stirred",
        baseline: "bare rapier",
        most: 1.1,
        set_up: || boxes(&[scenes::PADDLE, STOCK].concat()),
    },
    Target { name: "2 threads", baseline: "1 thread", most: 0.7, set_up: two_threads },
    Target { name: "0.1 suite", baseline: "simtest 0.1", most: 0.5, set_up: || release::race_on_its_own("run") },
    Target {
        name: "0.1 rope",
        baseline: "simtest 0.1",
        most: 0.25,
        set_up: || release::race_on_its_own("run scenarios/rope.yaml"),
    },
    Target { name: "0.1 stencil", baseline: "simtest 0.1", most: 0.5, set_up: release::race_stencil },
    Target { name: "0.1 pile", baseline: "simtest 0.1", most: 1.5, set_up: || release::race_pile("") },
    Target { name: "0.1 stock pile", baseline: "simtest 0.1", most: 1.5, set_up: || release::race_pile(STOCK) },
    Target { name: "compare", baseline: "nv-flip", most: 1.0 / 20.0, set_up: compare },
    Target { name: "passing frame", baseline: "draw and read back", most: 1.1, set_up: passing_frame },
    Target { name: "50 figures", baseline: "scalar", most: 1.0 / 3.0, set_up: figures },
];

impl Race {
    pub fn new(ours: impl FnMut() -> Cost + 'static, baseline: impl FnMut() -> Cost + 'static) -> Self {
        Self { sides: [Box::new(ours), Box::new(baseline)], note: String::new() }
    }

    fn within(
        project: Project,
        ours: impl Fn(&Project) -> Cost + 'static,
        mut baseline: impl FnMut(&Project) -> Cost + 'static,
    ) -> Self {
        let project = std::rc::Rc::new(project);
        let shared = project.clone();
        Self::new(move || ours(&project), move || baseline(&shared))
    }
}

/// For as long as the benchmark runs.
fn kept(workload: Workload) -> &'static Workload {
    Box::leak(Box::new(workload))
}

fn small() -> String {
    scenes::filmed_pile(1, [160, 120], 1.0)
}

fn tenfold(scenarios: fn(u32) -> Vec<String>) -> Race {
    let [large, small] = [10, 1].map(|times| Project::accepted(scenarios(times)));
    Race::new(move || large.simtest("run", 0), move || small.simtest("run", 0))
}

fn shared_start() -> Race {
    let each = |project: &Project| (100 * project.simtest("run scenarios/0.yaml", 0).time).into();
    Race::within(Project::accepted(repeat_n(small(), 100)), |project| project.simtest("run", 0), each)
}

fn two_jobs() -> Race {
    let project = Project::accepted(repeat_n(scenes::pile(200, 300), 8));
    Race::within(project, |project| project.simtest("run --jobs 2", 0), |project| project.simtest("run --jobs 1", 0))
}

fn two_threads() -> Race {
    let project = Project::accepted([scenes::pile(1000, 300) + scenes::PADDLE]);
    Race::within(project, |project| project.simtest("run --jobs 2", 0), |project| project.simtest("run --jobs 1", 0))
}

/// The light is 5% dimmer, so nearly every pixel differs. Neither writes an image. odiff's own program is run, without
/// the Node script around it; its status for a difference is 22.
fn diff() -> Race {
    let platform = format!(
        "{}-{}",
        std::env::consts::OS.replace("macos", "darwin"),
        if cfg!(target_arch = "x86_64") { "x64" } else { "arm64" }
    );
    let odiff = format!("{}/node_modules/@odiff/{platform}/odiff", env!("CARGO_MANIFEST_DIR"));
    assert!(std::path::Path::new(&odiff).exists(), "`npm ci` installs odiff");
    let moved = scenes::filmed_pile(1, [1920, 1080], 0.95).replace("[0.0, 0.6, 0.0]", "[0.2, 0.6, 0.0]");
    let project = Project::accepted([scenes::filmed_pile(1, [1920, 1080], 1.0), moved]);
    let files = "goldens/0/frames/main-0000.png goldens/1/frames/main-0000.png";
    Race::within(
        project,
        move |project| project.simtest(&format!("diff {files}"), 1),
        move |project| project.run(&odiff, files, 22),
    )
}

/// Our whole command, beside rapier's steps alone, each on one thread.
fn boxes(more: &str) -> Race {
    let project = Project::accepted([scenes::pile(1000, 600) + more]);
    let files = walkdir::WalkDir::new(project.path("goldens")).into_iter().flatten();
    let bytes: u64 = files.map(|file| file.metadata().unwrap().len()).sum();
    let workload = Workload::open(&project.path("scenarios/0.yaml"));
    let race =
        Race::within(project, |own| own.simtest("run --no-render --jobs 1", 0), move |_| workload.bare_steps().into());
    Race { note: format!("  the golden is {:.1} MB", bytes as f64 / 1e6), ..race }
}

/// Again the light is dimmer, which is the worst case.
fn compare() -> Race {
    let [old, new] = [1.0, 0.95].map(|light| kept(Workload::new("a.yaml", &scenes::filmed_pile(1, USUAL_SIZE, light))));
    let (images, blame) = old.comparer(new);
    assert_eq!(blame(), ["sun"]);
    let flip = move || {
        let [old, new] = images.each_ref().map(|rgb| FlipImageRgb8::with_data(USUAL_SIZE[0], USUAL_SIZE[1], rgb));
        Cost::of(|| nv_flip::flip(old, new, nv_flip::DEFAULT_PIXELS_PER_DEGREE))
    };
    Race::new(move || Cost::of(&blame), flip)
}

/// All that `run` does for a scenario of 60 frames, its loading and physics too, once the device has started.
fn passing_frame() -> Race {
    let project = Project::accepted([scenes::filmed_pile(60, USUAL_SIZE, 1.0)]);
    let workload = kept(Workload::open(&project.path("scenarios/0.yaml")));
    let mut draw = workload.drawing();
    Race::within(project, move |_| Cost::of(|| workload.check()), move |_| Cost::of(&mut draw))
}

fn figures() -> Race {
    let project = Project::of([scenes::crowd()]);
    std::fs::write(project.path("scenarios/worm.gltf"), scenes::worm()).unwrap();
    let workload = kept(Workload::open(&project.path("scenarios/0.yaml")));
    // As in a run, where the allocator has seen a frame's buffers by now, and so keeps what is freed.
    workload.drawing()();
    let casters: Vec<Caster> = workload.figures(1).into_iter().map(Caster::new).collect();
    assert_eq!(casters.len(), 50);
    let scalar = move || skin_and_extrude(&casters, scenes::LAMP);
    let mut ours = workload.shadow_volumes(1);
    assert_eq!(ours().1, scalar(), "the two must find the same silhouettes");
    Race::new(move || ours().0.into(), move || Cost::of(&scalar))
}
