//! Killed at any moment, out of disk, or run twice at once, simtest leaves each golden wholly old or wholly new, and
//! the next command copes with what is left.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::MetadataExt as _;
use std::os::unix::process::{CommandExt as _, ExitStatusExt as _};
use std::process::{Command, Stdio};

use crate::support::*;

const NOTES: &str = "goldens/case/notes/why.md";
const ACCEPTS: [&str; 3] = ["accept", "accept --from simtest-out", "review"];

/// Each file by its path, and each folder as `None`.
#[derive(Clone, PartialEq)]
struct Tree(BTreeMap<String, Option<Vec<u8>>>);

impl Tree {
    fn of(project: &Project) -> Self {
        let root = project.path("");
        let entries = walkdir::WalkDir::new(&root).min_depth(1).into_iter().flatten();
        let name = |entry: &walkdir::DirEntry| entry.path().strip_prefix(&root).unwrap().to_str().unwrap().to_owned();
        Self(entries.map(|entry| (name(&entry), fs::read(entry.path()).ok())).collect())
    }

    fn below(&self, folder: &str) -> Self {
        Self(self.0.clone().into_iter().filter(|(name, _)| name.starts_with(folder)).collect())
    }

    fn names(&self) -> Vec<&String> {
        self.0.keys().collect()
    }

    fn planted(&self) -> Project {
        let project = Project::new();
        for (name, bytes) in &self.0 {
            match bytes {
                Some(bytes) => _ = project.write(name, bytes),
                None => fs::create_dir_all(project.path(name)).unwrap(),
            }
        }
        project
    }
}

/// A project before and after `accept`. Its trajectory and last frame differ, and its first frame is kept.
struct Change {
    before: Tree,
    after: Tree,
}

impl Change {
    fn new() -> Self {
        let project = Project::accepted(SMALL);
        project.write(NOTES, "mine").write("keys", "a\n").edit(CASE, "mass: 1", "mass: 1, velocity: [1, 0, 0]");
        project.simtest("run --out ci", 1);
        project.simtest("run", 1);
        let before = Tree::of(&project);
        project.simtest("accept", 0);
        Self { before, after: Tree::of(&project) }
    }

    /// Gives whether the golden is the new one.
    #[track_caller]
    fn check_whole(&self, left: &Tree) -> bool {
        let [old, new, left] = [&self.before, &self.after, left].map(|tree| tree.below("goldens/case"));
        assert!(left == old || left == new, "{:?}", left.names());
        left == new
    }

    /// Not even a hidden file is left of the earlier command.
    #[track_caller]
    fn check_mended(&self, project: &Project, arguments: &str) {
        project.simtest(arguments, 0);
        let goldens = Tree::of(project).below("goldens");
        assert!(goldens == self.after.below("goldens"), "{:?}", goldens.names());
    }
}

/// `review` is told to accept.
fn command(project: &Project, arguments: &str) -> Command {
    let mut command = project.command(arguments);
    command.stdin(fs::File::open(project.path("keys")).map_or(Stdio::null(), Stdio::from));
    command
}

/// All that a kill could leave: the command is stopped at each of its system calls, and the project is looked at.
fn moments(project: &Project, arguments: &str) -> Vec<Tree> {
    let trace = |request, thread: i32, data: i32| {
        // SAFETY: none of the requests that are made here reads or writes memory.
        unsafe { libc::ptrace(request, thread, 0_usize, data as usize) }
    };
    let mut command = command(project, arguments);
    command.stdout(Stdio::null()).stderr(Stdio::null()).process_group(0);
    // SAFETY: it makes one system call, and allocates nothing.
    unsafe {
        command.pre_exec(move || match trace(libc::PTRACE_TRACEME, 0, 0) {
            0 => Ok(()),
            _ => Err(std::io::Error::last_os_error()),
        })
    };
    let child = command.spawn().map(|child| child.id() as i32).unwrap();
    let outline = || {
        let entries = walkdir::WalkDir::new(project.path("")).into_iter().flatten();
        Vec::from_iter(
            entries.map(|entry| (entry.metadata().map(|own| (own.ino(), own.len())).ok(), entry.into_path())),
        )
    };
    let (mut seen, mut moments) = (Vec::new(), Vec::new());
    loop {
        let mut status = 0;
        // SAFETY: `status` outlives the call. The group holds only this child's threads.
        let thread = unsafe { libc::waitpid(-child, &mut status, libc::__WALL) };
        assert!(thread > 0);
        if !libc::WIFSTOPPED(status) {
            if thread == child {
                return moments;
            }
            continue;
        }
        if moments.is_empty() {
            trace(libc::PTRACE_SETOPTIONS, child, libc::PTRACE_O_TRACECLONE | libc::PTRACE_O_EXITKILL);
        }
        // Another thread may be in the middle of a call, and then the look is not of one moment.
        while seen != outline() {
            seen = outline();
            moments.extend(Some(Tree::of(project)).filter(|_| seen == outline()));
        }
        let signal = Some(libc::WSTOPSIG(status)).filter(|signal| ![libc::SIGTRAP, libc::SIGSTOP].contains(signal));
        trace(libc::PTRACE_SYSCALL, thread, signal.unwrap_or(0));
    }
}

#[test]
fn killed_at_any_moment_an_accept_leaves_a_whole_golden_and_the_next_clears_up() {
    let change = Change::new();
    for arguments in ACCEPTS {
        let moments = moments(&change.before.planted(), arguments);
        let are_new: Vec<bool> = moments.iter().map(|left| change.check_whole(left)).collect();
        assert!(moments.len() > 30 && are_new.is_sorted() && are_new.first() != are_new.last(), "{are_new:?}");
        for (index, left) in moments.iter().enumerate() {
            let project = left.planted();
            change.check_mended(&project, if index % 20 == 10 { "accept" } else { "accept --from ci" });
            project.simtest("run --no-render", 0);
            assert!(!project.path("simtest-out/case").exists(), "{:?}", Tree::of(&project).below("simtest").names());
        }
    }
}

#[test]
fn killed_at_any_moment_a_run_leaves_nothing_half_made_to_accept_or_in_the_way() {
    let change = Change::new();
    for (index, left) in moments(&change.before.planted(), "run").iter().enumerate() {
        assert!(!change.check_whole(left));
        let project = left.planted();
        let status = Output::of(&mut project.command("accept --from simtest-out")).status;
        assert_eq!(change.check_whole(&Tree::of(&project)), status == 0);
        if index.is_multiple_of(8) {
            let project = left.planted();
            assert_eq!(project.simtest("run", 1).stderr, "");
            let mut output = Tree::of(&project).below("simtest-out");
            // One that was killed before its first byte cannot be told from one that is in use.
            output.0.retain(|name, bytes| !name.contains(".simtest-draft-") || *bytes != Some(Vec::new()));
            assert_eq!(output.names(), change.before.below("simtest-out").names());
        }
    }
}

#[test]
fn killed_at_any_moment_prune_and_record_can_be_done_again() {
    let project = Project::accepted(SMALL);
    fs::rename(project.path(CASE), project.path("scenarios/other.yaml")).unwrap();
    for left in moments(project.write(NOTES, "mine"), "prune") {
        let project = left.planted();
        project.simtest("prune", 0);
        assert_eq!(Vec::from_iter(project.files("goldens").into_keys()), ["case/notes/why.md"]);
    }
    for left in moments(&project, "record scenarios/other.yaml --out r") {
        let project = left.planted();
        project.simtest("record scenarios/other.yaml --out r --no-render", 0);
        assert!(project.files("r/frames").values().all(Vec::is_empty));
    }
}

/// No file may grow beyond so many bytes. A write that would fails as on a full disk, or else kills the program.
fn cramped(project: &Project, arguments: &str, bytes: usize, kills: bool) -> Command {
    let mut command = command(project, arguments);
    let limit = |bytes| libc::rlimit { rlim_cur: bytes, rlim_max: bytes };
    // SAFETY: it makes three system calls, and allocates nothing.
    unsafe {
        command.env("MESA_SHADER_CACHE_DISABLE", "true").pre_exec(move || {
            libc::signal(libc::SIGXFSZ, if kills { libc::SIG_DFL } else { libc::SIG_IGN });
            libc::setrlimit(libc::RLIMIT_CORE, &limit(0));
            libc::setrlimit(libc::RLIMIT_FSIZE, &limit(bytes as libc::rlim_t));
            Ok(())
        })
    };
    command
}

#[test]
fn out_of_disk_an_accept_says_so_and_changes_nothing() {
    let change = Change::new();
    let sizes = change.after.below("goldens/case").0.into_values().flatten().map(|bytes| bytes.len());
    let largest = sizes.max().unwrap();
    for (arguments, bytes) in ACCEPTS.iter().flat_map(|own| [0, 100, 1000, largest - 1].map(|bytes| (own, bytes))) {
        let project = change.before.planted();
        let said = Output::of(&mut cramped(&project, arguments, bytes, false)).expect(3).stderr;
        assert!(said.contains("cannot write"), "{said}");
        assert!(Tree::of(&project).below("goldens") == change.before.below("goldens"));

        let project = change.before.planted();
        assert_eq!(cramped(&project, arguments, bytes, true).output().unwrap().status.signal(), Some(libc::SIGXFSZ));
        assert!(!change.check_whole(&Tree::of(&project)));
        change.check_mended(&project, "accept --from ci");
    }
}

#[test]
fn out_of_disk_a_failing_run_is_no_pass_and_leaves_nothing_in_the_way() {
    let change = Change::new();
    for bytes in [0, 40, 1000] {
        let project = change.before.planted();
        Output::of(&mut cramped(&project, "run", bytes, false)).expect(3);
        assert_eq!(project.simtest("run", 1).stderr, "");
        assert_eq!(Tree::of(&project).names(), change.before.names());
    }
}

#[test]
fn accepts_at_the_same_time_all_succeed_and_keep_a_users_files() {
    let change = Change::new();
    let rounds = [["accept"; 4], ["accept", "accept --from ci", "accept", "accept --from ci"]];
    for round in rounds.into_iter().chain([["accept --from ci"; 4]; 10]) {
        let project = change.before.planted();
        std::thread::scope(|scope| round.iter().for_each(|own| _ = scope.spawn(|| project.simtest(own, 0))));
        assert!(Tree::of(&project).below("goldens") == change.after.below("goldens"));
    }
}

#[test]
fn an_accept_whose_golden_is_replaced_under_it_starts_again() {
    let project = Project::echoing(SMALL);
    project.by_engine("accept", 0);
    project.by_engine("accept --goldens rival", 0);
    project.nudge(["recorded/bodies.csv"; 2], "7,ball", "x", |x| x + 1.0).by_engine("accept", 0);
    let new = project.files("goldens");
    project.case(format!("{SMALL}# So that there is something to write.\n"));
    // An engine runs once the golden has been opened.
    project.engine_then("cd \"$OLDPWD\"; if [ -d rival ]; then rm -r goldens; mv rival goldens; fi");
    project.nudge(["recorded/bodies.csv"; 2], "7,ball", "x", |x| x - 1.0).by_engine("accept", 0);
    assert!(project.files("goldens") != new && project.engine_calls() == 2);
    project.by_engine("run", 0);
}

#[test]
fn a_folder_of_the_users_own_files_loses_none_whatever_their_names() {
    let project = Project::accepted(SMALL);
    let picture = fs::read(project.path("goldens/case/frames/main-0000.png")).unwrap();
    let frames = ["main-0000", "main-0020"].map(|frame| format!("case/{frame}.actual.png"));
    let names = ["bench.json", "case/scenario.json", "case/poses.csv", "tracks.csv", &frames[0], &frames[1]];
    names.iter().for_each(|name| _ = project.write(&format!("mine/{name}"), "step,note\n1,mine\n"));
    let mine = project.write("mine/case/kept.expected.png", picture).files("mine");
    for (arguments, status) in [
        ("run --out mine --goldens none", 1),
        ("run --out mine", 0),
        ("bench --out mine --runs 1 --no-render", 0),
        ("record scenarios/case.yaml --out mine", 2),
        ("accept --goldens mine", 2),
        ("prune --goldens mine", 0),
    ] {
        project.simtest(arguments, status);
        let left = project.files("mine");
        assert!(mine.iter().all(|(name, bytes)| left.get(name) == Some(bytes)), "{arguments}");
    }
}

#[test]
fn out_of_memory_is_status_3_and_leaves_no_earlier_pass() {
    let project = Project::accepted("{steps: 1, entities: {a: {shape: {sphere: 1}, mass: 1}}}");
    project.simtest("run --junit junit.xml", 0);
    let vertices = 18_000_000;
    let gltf = json!({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "buffers": [{"uri": "m.bin", "byteLength": 12 * vertices}],
        "bufferViews": [{"buffer": 0, "byteLength": 12 * vertices}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": vertices, "type": "VEC3", "min": [0, 0, 0], "max": [0, 0, 0]}],
    });
    project.write("scenarios/m.gltf", gltf.to_string()).case("{steps: 1, entities: {m: {model: m.gltf, body: none}}}");
    fs::File::create(project.path("scenarios/m.bin")).unwrap().set_len(12 * vertices).unwrap();

    let mut limited = Command::new("sh");
    let script = "ulimit -d 400000; exec \"$0\" run --jobs 1 --junit junit.xml";
    limited.args(["-c", script, env!("CARGO_BIN_EXE_simtest")]).current_dir(project.path(""));
    Output::of(&mut limited).expect(3).says("out of memory");
    assert!(project.read("junit.xml").contains(r#"errors="1""#));
}
