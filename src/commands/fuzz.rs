//! What the fuzzer in `fuzz/` runs: sound files, of which one is replaced by any bytes, read as a command reads them.
//! An error is a right answer. A panic, a hang or a great allocation is a fault.

use std::path::{Path, PathBuf};

use serde_json::json;
use tempfile::TempDir;

use crate::diagnostic::{Diagnostic, Result};
use crate::disk::{self, Inputs};
use crate::engine::Simulation as _;
use crate::golden::{Golden, Manifest};
use crate::hash::Hash;
use crate::import::{self, Options, lint};
use crate::physics::RapierSimulation;
use crate::scenario::{self, Project};
use crate::view::View;

#[derive(Clone, Copy)]
enum Reader {
    /// Of this file, in the same folder.
    Model(&'static str),
    Map,
    /// The input's lines name the nodes of a model.
    NodeNames,
    Golden,
    Scenario,
}

struct Subject {
    target: &'static str,
    folder: &'static str,
    file: &'static str,
    reader: Reader,
}

const fn asset(target: &'static str, folder: &'static str, file: &'static str, model: &'static str) -> Subject {
    Subject { target, folder, file, reader: Reader::Model(model) }
}

const fn golden(folder: &'static str, file: &'static str) -> Subject {
    Subject { target: "golden", folder, file, reader: Reader::Golden }
}

const MANIFEST_FILE: &str = "golden.json";
const OGRE: &str = "scenarios/assets/ogre";
const ASSETS: &str = "scenarios/assets";
const HPL1: &str = "scenarios/assets/hpl1";
const GAMEGURU: &str = "scenarios/assets/gameguru";
const SMALL_GOLDEN: &str = "tests/fixtures/format-1/goldens/small";
const BIG_GOLDEN: &str = "tests/fixtures/format-1/goldens/big";
const PACKED_GOLDEN: &str = "tests/fixtures/format-2/goldens/big";
const EDITED_GOLDEN: &str = "tests/fixtures/format-2/goldens/small";
const FACTS_GOLDEN: &str = "tests/fixtures/format-2/goldens/facts";
const ENGINE_GOLDEN: &str = "tests/fixtures/format-2/engine/goldens/case";

/// An input's first byte chooses among those of its target.
const SUBJECTS: &[Subject] = &[
    asset("ogre-binary", OGRE, "gnome.mesh", "gnome.mesh"),
    asset("ogre-binary", OGRE, "gnome.skeleton", "gnome.mesh"),
    asset("ogre-xml", OGRE, "spade.mesh.xml", "spade.mesh.xml"),
    asset("ogre-xml", OGRE, "spade.skeleton.xml", "spade.mesh.xml"),
    asset("ogre-xml", OGRE, "old_gnome.skeleton.xml", "old_gnome.mesh.xml"),
    asset("material", OGRE, "gnome.material", "gnome.mesh"),
    asset("material", ASSETS, "scripts/camp.material", "scripts/camp.mesh.xml"),
    asset("material", ASSETS, "scripts/lawn.material", "scripts/lawn.mesh.xml"),
    asset("glsl", ASSETS, "scripts/fire.glsl", "scripts/camp.mesh.xml"),
    asset("glsl", ASSETS, "scripts/wave.glsl", "scripts/camp.mesh.xml"),
    asset("glsl", ASSETS, "scripts/blades.glsl", "scripts/lawn.mesh.xml"),
    asset("collada", HPL1, "door.dae", "door.ent"),
    asset("collada", HPL1, "crate.dae", "crate.dae"),
    asset("collada", HPL1, "lantern.dae", "lantern.ent"),
    Subject { target: "collada", folder: HPL1, file: "cellar.dae", reader: Reader::Map },
    asset("ent", HPL1, "door.ent", "door.ent"),
    asset("ent", HPL1, "lantern.ent", "lantern.ent"),
    asset("ent", HPL1, "textures/oak.mat", "door.ent"),
    asset("ent", HPL1, "fire.ps", "lantern.ent"),
    asset("x", GAMEGURU, "crate.x", "crate.x"),
    asset("x", GAMEGURU, "gate.x", "gate.fpe"),
    asset("x", GAMEGURU, "barrel.x", "barrel.x"),
    asset("x", GAMEGURU, "fir.x", "fir.fpe"),
    asset("x", GAMEGURU, "banner.x", "banner.x"),
    asset("fpe", GAMEGURU, "gate.fpe", "gate.fpe"),
    asset("fpe", GAMEGURU, "fir.fpe", "fir.fpe"),
    asset("fpe", GAMEGURU, "banner.fpe", "banner.fpe"),
    asset("fpe", GAMEGURU, "crate.fpe", "crate.fpe"),
    asset("obj", "fuzz/seeds", "hut.obj", "hut.obj"),
    asset("obj", "fuzz/seeds", "hut.mtl", "hut.obj"),
    asset("gltf-physics", "fuzz/seeds", "swing.gltf", "swing.gltf"),
    Subject { target: "names", folder: "fuzz/seeds", file: "names.txt", reader: Reader::NodeNames },
    Subject { target: "scenario", folder: "fuzz/seeds", file: "bodies.yaml", reader: Reader::Scenario },
    golden(SMALL_GOLDEN, MANIFEST_FILE),
    golden(SMALL_GOLDEN, "poses.csv"),
    golden(SMALL_GOLDEN, "frames/main-0000.json"),
    golden(SMALL_GOLDEN, "events.csv"),
    golden(BIG_GOLDEN, "digests.txt"),
    golden(PACKED_GOLDEN, "poses.bin"),
    golden(EDITED_GOLDEN, "frames/main-0060.json"),
    golden(FACTS_GOLDEN, "facts.json"),
    golden(FACTS_GOLDEN, "geometry.bin"),
    golden(ENGINE_GOLDEN, "values.csv"),
    golden(ENGINE_GOLDEN, "spawned.csv"),
];

/// The subjects of one target, each with a copy of its folder.
pub struct Fuzzed(Vec<Scratch>);

struct Scratch {
    subject: &'static Subject,
    folder: TempDir,
    sound: Vec<u8>,
}

impl Fuzzed {
    /// Their names.
    pub fn targets() -> Vec<&'static str> {
        let mut targets = Vec::from_iter(SUBJECTS.iter().map(|subject| subject.target));
        targets.dedup();
        targets
    }

    /// `None` if there is no such target.
    pub fn new(target: &str) -> Option<Self> {
        let copies = Vec::from_iter(SUBJECTS.iter().filter(|subject| subject.target == target).map(Scratch::of));
        (!copies.is_empty()).then_some(Self(copies))
    }

    /// The inputs that are sound files.
    pub fn seeds(&self) -> Vec<Vec<u8>> {
        self.0.iter().zip(0_u8..).map(|(copy, choice)| [&[choice], &*copy.sound].concat()).collect()
    }

    /// Gives the error of an input that is refused.
    pub fn read(&self, input: &[u8]) -> Option<String> {
        let (&choice, bytes) = input.split_first()?;
        self.0[usize::from(choice) % self.0.len()].read(bytes).err().map(|error| error.to_string())
    }
}

impl Scratch {
    fn of(subject: &'static Subject) -> Self {
        let (from, folder) = (original(subject), tempfile::tempdir().expect("there is room"));
        for file in disk::files_below(&from, usize::MAX).expect("it is in the checkout") {
            let to = folder.path().join(disk::path_from(&from, &file));
            disk::read(&file).and_then(|bytes| disk::write(&to, &bytes)).expect("there is room");
        }
        Self { subject, folder, sound: disk::read(&from.join(subject.file)).expect("it is in the checkout") }
    }

    fn read(&self, bytes: &[u8]) -> Result<()> {
        let (folder, file) = (self.folder.path(), self.folder.path().join(self.subject.file));
        disk::write(&file, bytes)?;
        if import::is_script(&file) {
            // A mesh reads only the definitions that it uses.
            drop(import::load_script(&file, &[], &mut Inputs::beside(&file)));
        }
        match self.subject.reader {
            Reader::Model(model) => read_model(&folder.join(model), Options::default()),
            Reader::Map => read_model(&file, Options { is_map: true, ..Options::default() }),
            Reader::NodeNames => {
                let model = folder.join("named.gltf");
                disk::write(&model, model_of_names(&String::from_utf8_lossy(bytes)).as_bytes())?;
                read_model(&model, Options::default())
            }
            Reader::Scenario => start(&scenario::load(&file, &Project::default(), &Default::default())?.scene),
            Reader::Golden => {
                if self.subject.file != MANIFEST_FILE {
                    self.vouch_for(bytes)?;
                }
                read_golden(folder)
            }
        }
    }

    /// Puts the hash of these bytes into the manifest, or none of them would get past it.
    fn vouch_for(&self, bytes: &[u8]) -> Result<()> {
        let (mut manifest, [old, new]) =
            (Manifest::read(&original(self.subject))?, [&*self.sound, bytes].map(Hash::of_file));
        let text = if manifest.is_of_older_format() {
            let text = disk::decode_any_text(&disk::read(&original(self.subject).join(MANIFEST_FILE))?);
            text.replace(&old.to_string(), &new.to_string())
        } else {
            let channels = manifest.channels.values_mut().map(|record| &mut record.hash);
            let hashes = channels.chain(manifest.frames.iter_mut().map(|record| &mut record.shot_file));
            hashes.filter(|hash| **hash == old).for_each(|hash| *hash = new);
            manifest.to_json()
        };
        disk::write(&self.folder.path().join(MANIFEST_FILE), text.as_bytes())
    }
}

fn original(subject: &Subject) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(subject.folder)
}

/// As `lint` does, and then as a scenario that shows it and plays its first clip.
fn read_model(path: &Path, options: Options) -> Result<()> {
    let imported = import::load_model(path, options, &[], &mut Inputs::beside(path))?;
    let missing = imported.notes.missing_textures.first().map(|missing| missing.error.clone());
    let standards = lint::Standards { profile: Some(lint::Profile::Hpl1), ..Default::default() };
    lint::findings(path, Some(&imported.model), options, imported.notes, &standards);
    let mut entity = json!({"model": disk::file_name(path), "as": if options.is_map { "map" } else { "model" }});
    if !imported.model.clips.is_empty() {
        entity["animation"] = json!({"clip": 0, "start": 0.3});
    }
    let stage = json!({
        "steps": 1, "missing_textures": "placeholder", "entities": {"it": entity},
        "cameras": {"main": {"position": [3, 2, 4], "look_at": [0, 0, 0]}},
    });
    start(&scenario::from_text(&path.with_file_name("stage.yaml"), &stage.to_string(), &Project::default())?.scene)?;
    missing.map_or(Ok(()), Err)
}

/// All of a first step and frame that needs no adapter.
fn start(scene: &crate::scene::Scene) -> Result<()> {
    let actions = Vec::from_iter(scene.world.timeline_at(0).iter().map(|timed| timed.action.clone()));
    let stepped = RapierSimulation::new(&scene.world, Default::default())?.step(&actions);
    stepped.map_err(|error| Diagnostic::input(error.to_string()))?;
    let poses = Vec::from_iter(scene.world.moving_bodies().iter().map(|body| body.pose));
    scene.cameras.iter().for_each(|camera| drop(View::new(scene, camera, 0, &poses, &scene.tracks_at(0))));
    Ok(())
}

/// A line that starts with a space is the child of the last one that does not. Each has a tetrahedron for its mesh.
fn model_of_names(names: &str) -> String {
    let (mut nodes, mut roots) = (Vec::new(), Vec::<usize>::new());
    for (index, line) in names.lines().take(40).enumerate() {
        nodes.push(json!({"name": line.trim_start(), "translation": [index, 0, 0], "mesh": 0, "children": []}));
        match roots.last().filter(|_| line.starts_with(' ')) {
            Some(&parent) => nodes[parent]["children"].as_array_mut().expect("it is a list").push(index.into()),
            None => roots.push(index),
        }
    }
    let corners = [[1_f32, 1.0, 1.0], [1.0, -1.0, -1.0], [-1.0, 1.0, -1.0], [-1.0, -1.0, 1.0]];
    let points = [0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2].map(|corner: usize| corners[corner]);
    let data = base64::Engine::encode(&base64::prelude::BASE64_STANDARD, bytemuck::bytes_of(&points));
    let length = size_of_val(&points);
    let model = json!({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": roots}], "nodes": nodes,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 12, "type": "VEC3", "min": [-1, -1, -1], "max": [1, 1, 1]}],
        "bufferViews": [{"buffer": 0, "byteLength": length}],
        "buffers": [{"byteLength": length, "uri": format!("data:application/octet-stream;base64,{data}")}],
    });
    model.to_string()
}

fn read_golden(folder: &Path) -> Result<()> {
    let golden = Golden::open_sound(folder)?.expect("it has a manifest");
    golden.read_through()?;
    let mut frames = golden.manifest.frames.iter().map(|record| &record.id);
    frames.try_for_each(|id| golden.picture(id, &golden.shot(id)?).map(drop))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A fuzzer whose seeds were refused, or whose bytes were never read, would find nothing and pass.
    #[test]
    fn every_seed_is_sound_and_its_bytes_are_read() {
        for target in Fuzzed::targets() {
            let fuzzed = Fuzzed::new(target).unwrap();
            for seed in fuzzed.seeds() {
                assert_eq!(fuzzed.read(&seed), None, "{target} {}", seed[0]);
            }
            let broken = |seed: &Vec<u8>| [&seed[..1], b"_joint_hinge_no_body {<"].concat();
            assert!(fuzzed.seeds().iter().any(|seed| fuzzed.read(&broken(seed)).is_some()), "{target}");
        }
    }
}
