//! `diff` of two models: their facts decide, and pictures show.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::diff::Differ;
use super::result::{CaseResult, Comparison};
use super::still;
use crate::capture::{Adapter, FrameId};
use crate::diagnostic::{Result, shown};
use crate::disk::{self, Inputs};
use crate::facts::{self, Facts};
use crate::import::{self, Imported, Options};
use crate::math::{Bounds, Vec3};
use crate::output::transfer;
use crate::play::Log;
use crate::replay::{self, Focus, Replay};
use crate::scenario::Project;
use crate::scene::{Asset, Model};
use crate::suite::assets::project_for;

/// Each with the way from the middle to its camera. Together they see every side.
const VIEWS: [(&str, [f32; 3]); 3] =
    [("front", [0.5, 0.4, 0.8]), ("back", [-0.5, 0.4, -0.8]), ("under", [0.2, -0.9, 0.4])];
const FOV_DEG: f32 = 25.0;

/// Whether `diff` takes two files for models.
pub fn are_models(files: [&Path; 2]) -> bool {
    files.iter().all(|file| import::is_model(file) && !file.is_dir())
}

/// With `out`, the pictures of two that differ go into a folder of the result's name there. Also gives what drew them.
pub fn diff(
    files: [&Path; 2],
    options: Options,
    out: Option<&Path>,
    adapter: Option<String>,
) -> (CaseResult<Comparison>, Option<Adapter>) {
    let name = disk::safe_name(disk::file_name(files[1]));
    let folder = out.map(|out| out.join(&name));
    let mut drawn_by = None;
    let result = CaseResult::of(&name, Log::default(), |log| {
        folder.iter().try_for_each(|folder| {
            transfer::refuse_output_in_golden(folder).and_then(|()| transfer::clear_output(folder))
        })?;
        let projects = [project_for(files[0])?, project_for(files[1])?];
        let models =
            [load(files[0], options, &projects[0].search, log)?, load(files[1], options, &projects[1].search, log)?];
        let mut differ = Differ { out: folder.as_deref(), found: compare(files[1], &models) };
        if folder.is_some() && !differ.found.passes() {
            match draw(files, &models, options, (&projects, adapter), &mut differ) {
                Ok(adapter) => drawn_by = adapter,
                Err(error) => log.warn(error.more_help("so the report has no pictures")),
            }
            match before_and_after(files[1], &models[0], options, &projects[1]) {
                Ok(replay) => differ.found.replay = Some(replay),
                Err(error) => log.warn(error.more_help("so the report has no 3D view")),
            }
        }
        Ok(differ.found)
    });
    (CaseResult { out: folder.filter(|_| result.found.is_ok()), ..result }, drawn_by)
}

/// What git gives a diff driver: the file's path, and then each side's file, hash and mode.
/// `None` for a file that is new, deleted or in conflict, which has only one side or none.
pub fn for_git(arguments: &[PathBuf], options: Options) -> Option<CaseResult<Comparison>> {
    let [path, old, _, _, new, _, _, rest @ ..] = arguments else { return None };
    if [old, new].iter().any(|file| *file == Path::new("/dev/null")) {
        return None;
    }
    let path = rest.first().unwrap_or(path);
    Some(CaseResult::of(&shown(path), Log::default(), |log| {
        // Git's copies lie elsewhere, so the textures that they name are those of the work tree.
        let mut search = project_for(path)?.search;
        search.splice(..0, import::Finder::new(&[]).folders(path));
        Ok(compare(path, &[load(old, options, &search, log)?, load(new, options, &search, log)?]))
    }))
}

fn load(file: &Path, options: Options, search: &[PathBuf], log: &mut Log) -> Result<Arc<Model>> {
    let Imported { model, notes } = import::load_model(file, options, search, &mut Inputs::beside(file))?;
    notes.missing_textures.into_iter().for_each(|missing| log.warn(missing.error.more_help("so it is not compared")));
    Ok(Arc::new(model))
}

fn compare(file: &Path, models: &[Arc<Model>; 2]) -> Comparison {
    let [old, new] = models.clone().map(|model| Facts::of(&Asset { file: shown(file), entities: Vec::new(), model }));
    let mut comparison = Comparison::default();
    comparison.verdict.assets = facts::differences(&[old], &[new]);
    comparison.coverage.assets = 1;
    comparison
}

fn before_and_after(file: &Path, old: &Arc<Model>, options: Options, project: &Project) -> Result<Replay> {
    let scene = still::stage(file, options, [json!({}), json!({})], json!({"main": {"picture": "model"}}), project)?;
    let before = Facts::of(&Asset { file: shown(file), entities: vec!["model".to_owned()], model: old.clone() });
    replay::still(&scene, &Focus { before: vec![before], ..Focus::default() })
}

/// Both by the same cameras, so that a change of size or origin shows.
fn draw(
    files: [&Path; 2],
    models: &[Arc<Model>; 2],
    options: Options,
    (projects, adapter): (&[Project; 2], Option<String>),
    differ: &mut Differ,
) -> Result<Option<Adapter>> {
    let Some(bounds) =
        Bounds::around(models.iter().filter_map(|model| model.bounds()).flat_map(|own| [own.min, own.max]))
    else {
        return Ok(None);
    };
    let distance_m = (bounds.size().length() / 2.0 / libm::sinf(FOV_DEG.to_radians() / 2.0)).max(1e-4);
    let camera = |(name, way): (&str, [f32; 3])| {
        let position = bounds.centre() + Vec3::from(way).normalize() * distance_m;
        let keys = json!({
            "position": position.to_array(), "look_at": bounds.centre().to_array(), "fov": FOV_DEG, "near": distance_m / 20.0,
            "size": [480, 480], "samples": 4,
        });
        (name.to_owned(), keys)
    };
    let cameras = Value::Object(Map::from_iter(VIEWS.map(camera)));
    let side = |side: usize| {
        let scene = still::stage(files[side], options, [json!({}), json!({})], cameras.clone(), &projects[side])?;
        Result::Ok((still::draw(&scene, adapter.clone().or(projects[side].adapter.clone()))?, scene.cameras))
    };
    let ((old, cameras), (new, _)) = (side(0)?, side(1)?);
    for (name, _) in VIEWS {
        let index = cameras.iter().position(|camera| camera.name == name).expect("it was written just now");
        differ.pictures(&FrameId { step: 0, camera: name.to_owned() }, &old[index].image, &new[index].image)?;
    }
    Ok(new[0].adapter.clone())
}
