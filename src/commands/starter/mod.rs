//! `new`: writes a first scenario for a model, or for a folder of them.

mod folder;
mod map;
mod project;
mod pushes;
mod single;
mod trial;

use std::fmt::Write as _;
use std::path::{Path, PathBuf};

pub use self::project::{NewProject, new_project};
use crate::diagnostic::{Diagnostic, Result};
use crate::disk::{self, Inputs};
use crate::import::{self, Imported, Options, Up};
use crate::math::Vec3;
use crate::scenario::Project;
use crate::scene::{Front, Model};
use crate::suite::assets::project_for;

/// Light from all sides, so that no part of a model is lost in shadow and metal has something to mirror.
const STAGE: &str = "\
background: [0.36, 0.39, 0.44]
environment: neutral
lights:
  key: {type: directional, direction: [-0.53, -0.57, -0.63], intensity: 0.4}
";
/// With it, no highlight is clipped.
const LENS: &str = "exposure: 1, tone_mapping: neutral";
const PLACEHOLDERS: &str = "\
# Some textures were not found: `simtest lint` says which. Once they are, take this line out.
missing_textures: placeholder
";

/// What it counts, in the order in which that is told.
const NOUNS: [&str; 7] = ["model", "turntable", "variant", "view", "clip", "drop", "pushed joint"];

pub struct Starter {
    pub path: PathBuf,
    /// What it tests, each with how many there are of it.
    pub contents: Vec<(usize, &'static str)>,
    pub warnings: Vec<Diagnostic>,
}

/// It goes into `scenarios`, and never over a file that is there.
pub fn new_scenario(subject: &Path, name: Option<&str>, options: Options) -> Result<Starter> {
    let project = project_for(subject)?;
    let path = scenario_file(subject, name)?;
    let mut writer = Writer {
        project,
        options,
        starter: Starter { path: path.clone(), contents: Vec::new(), warnings: Vec::new() },
    };
    if !subject.is_dir() {
        disk::open(subject)?;
    }
    // A path that starts with `..` leads nowhere until the folder is there.
    disk::create_folder(disk::folder_of(&path))?;
    let text = if subject.is_dir() { writer.for_folder(subject)? } else { writer.for_model(subject)? };
    disk::write_new(&path, text.as_bytes())?;
    writer.starter.contents.sort_by_key(|(_, noun)| NOUNS.iter().position(|own| own == noun));
    Ok(writer.starter)
}

/// A file that is not there yet, and that `run` will take for a scenario.
fn scenario_file(subject: &Path, name: Option<&str>) -> Result<PathBuf> {
    let name = disk::safe_name(&name.map_or_else(|| usual_name(subject), str::to_owned));
    let stem = name.trim_start_matches('_').trim_end_matches(".yaml");
    let path = scenarios_folder().join(format!("{stem}.yaml"));
    let cause = if stem.is_empty() {
        "a scenario's name needs a letter or a digit"
    } else if Project::FILE_NAMES.contains(&disk::file_name(&path)) {
        "that is the name of a project's settings"
    } else if path.exists() {
        "it is there already"
    } else {
        return Ok(path);
    };
    Err(Diagnostic::in_file(&path, cause).help("choose another name with `--name`"))
}

/// The one that is being worked in, or else the one here.
fn scenarios_folder() -> PathBuf {
    let is_inside = std::env::current_dir().is_ok_and(|here| disk::file_name(&here) == "scenarios");
    PathBuf::from(if is_inside { "." } else { "scenarios" })
}

/// Every OpenClonk mesh is called `Graphics`, and is known by its folder.
fn usual_name(subject: &Path) -> String {
    let subject = disk::tidied(&std::path::absolute(subject).unwrap_or_default());
    let stem = import::stem_of(&subject);
    let skin = stem.strip_prefix("Graphics").filter(|_| !subject.is_dir());
    let folder = skin.map(|_| import::stem_of(disk::folder_of(&subject)));
    format!("{}{}", folder.unwrap_or(stem), skin.unwrap_or_default()).to_lowercase()
}

struct Writer {
    project: Project,
    options: Options,
    starter: Starter,
}

impl Writer {
    fn load(&self, model: &Path) -> Result<Imported> {
        import::load_model(model, self.options, &self.project.search, &mut Inputs::beside(model))
    }

    /// As the scenario must write it.
    fn way_to(&self, file: &Path) -> String {
        disk::path_from(disk::folder_of(&self.starter.path), file)
    }

    /// The keys that show a model.
    fn model_keys(&self, written: &str) -> String {
        let (up, map) = ((self.options.up == Up::Z).then_some(", up: z"), self.options.is_map.then_some(", as: map"));
        format!("model: {}{}{}", quoted(written), up.unwrap_or_default(), map.unwrap_or_default())
    }

    /// The same, without the lights of its file, which are rarely made to show it.
    fn unlit_keys(&self, written: &str, has_lights: bool) -> String {
        self.model_keys(written) + if has_lights && !self.options.is_map { ", own_lights: false" } else { "" }
    }

    fn count(&mut self, count: usize, noun: &'static str) {
        match self.starter.contents.iter_mut().find(|(_, own)| *own == noun) {
            Some((so_far, _)) => *so_far += count,
            None => self.starter.contents.extend((count > 0).then_some((count, noun))),
        }
    }
}

/// How far a model reaches from its origin. `None` for one of clips or colliders alone.
fn reach_m(model: &Model, file: &Path, options: Options) -> Result<Option<f32>> {
    let reach_m = model.bounds().map(|bounds| bounds.min.abs().max(bounds.max.abs()).length());
    if reach_m.is_none() && (options.is_map || model.clips.is_empty() && model.rig.colliders.is_empty()) {
        return Err(Diagnostic::in_file(file, "it has nothing to draw"));
    }
    Ok(reach_m)
}

/// The key that shows a model's underside to its picture's camera.
fn upturned(front: Front) -> &'static str {
    if front == Front::PlusX { "rotation: [0, 0, 60]" } else { "rotation: [-60, 0, 0]" }
}

/// The keys that lean a model towards its picture's camera, and spin it about its own upright, as a turntable does.
fn turning(front: Front, deg_per_s: f32) -> String {
    let (tilt, towards) = if front == Front::PlusX { ([0, 0, -20], Vec3::X) } else { ([20, 0, 0], Vec3::Z) };
    let (sine, cosine) = libm::sincosf(20_f32.to_radians());
    format!("rotation: {tilt:?}, spin: {}", list((Vec3::Y * cosine + towards * sine) * deg_per_s))
}

fn picture(name: &str, entity: &str, frames: &[u32]) -> String {
    format!("{name}: {{picture: {entity}, fov: 25, size: [320, 320], frames: {frames:?}, {LENS}}}")
}

/// An entity and a camera for each of a model's variants. `keys` show the model.
fn variants(model: &Model, keys: &str) -> (Vec<String>, Vec<String>) {
    let lines = (1..).zip(&model.variants).map(|(number, variant)| {
        let (name, variant) = (format!("variant{number}"), quoted(variant));
        let entity = format!("{name}: {{{keys}, variant: {variant}, body: none, rotation: [20, -30, 0]");
        // Behind the camera of a drop.
        let reach = model.bounds().map_or(1.0, |bounds| bounds.min.abs().max(bounds.max.abs()).length());
        (format!("{entity}, position: {}}}", list(Vec3::Z * 24.0 * reach)), picture(&name, &name, &[0]))
    });
    lines.unzip()
}

/// A key whose value is the lines below it. Without any, it is left out.
fn section(key: &str, lines: &[String], indent: usize) -> String {
    let head = if lines.is_empty() { String::new() } else { format!("{:indent$}{key}:\n", "") };
    lines.iter().fold(head, |mut text, line| {
        let _ = writeln!(text, "{:indent$}  {line}", "");
        text
    })
}

/// JSON's text is YAML's too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// To three significant digits.
fn short(number: f32) -> f32 {
    format!("{number:.2e}").parse::<f32>().unwrap_or(number) + 0.0
}

/// What is a thousandth of the greatest is rounding, and left out.
fn list(vector: Vec3) -> String {
    let least = vector.abs().max_element() / 1000.0;
    let [x, y, z] = vector.to_array().map(|number| if number.abs() < least { 0.0 } else { short(number) });
    format!("[{x}, {y}, {z}]")
}
