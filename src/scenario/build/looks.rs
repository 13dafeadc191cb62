//! What an entity looks like: its shape or model, and the files that those need.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::shapes::Geometry;
use super::{Context, shapes};
use crate::capture::timed;
use crate::diagnostic::{Diagnostic, Result, Span, advice_for};
use crate::disk::{self, Inputs};
use crate::import::{self, Imported, MissingTexture, Options, Up};
use crate::math::color::linear_rgb;
use crate::scenario::file::{self, Entity, MissingTextures};
use crate::scenario::yaml::At;
use crate::scenario::{accents, paths};
use crate::scene::{Asset, Material, Mesh, Model, Slot, Texture};
use crate::world::Form;

/// A shape with no `color` or `texture`, in sRGB: light, with room left to show shading.
pub const PLAIN_GREY: [f32; 3] = [0.8; 3];

pub struct Look<'a> {
    /// A shape is a model of one node.
    pub model: Arc<Model>,
    pub geometry: Geometry,
    /// Names it in a message.
    pub label: String,
    /// The first of the model's markers that makes no sense.
    pub marker_fault: Option<Diagnostic>,
    file: Option<&'a str>,
}

impl Look<'_> {
    /// The name of its model's file, without folders or extension.
    pub fn file_stem(&self) -> Option<&str> {
        paths::stem_of(self.file?)
    }
}

/// By the `file` of an [`Asset`], a model that takes the place of the one that is read from that.
pub type Substitutes = BTreeMap<String, Arc<Model>>;

struct Loaded {
    /// As an [`Asset`] has it.
    file: String,
    model: Arc<Model>,
    missing_textures: Vec<MissingTexture>,
    marker_fault: Option<Diagnostic>,
}

/// Makes each shape, and loads each model and texture, once however many entities use it.
pub struct AssetCache<'a> {
    search: &'a [PathBuf],
    pub inputs: &'a mut Inputs,
    missing_textures: MissingTextures,
    substitutes: Option<&'a Substitutes>,
    shapes: BTreeMap<String, Arc<Model>>,
    models: BTreeMap<(PathBuf, Options), Loaded>,
    textures: BTreeMap<PathBuf, Result<Arc<Texture>>>,
    pub import_time: Duration,
}

impl<'a> AssetCache<'a> {
    pub fn new(
        search: &'a [PathBuf],
        inputs: &'a mut Inputs,
        missing_textures: MissingTextures,
        substitutes: Option<&'a Substitutes>,
    ) -> Self {
        Self {
            search,
            inputs,
            missing_textures,
            substitutes,
            shapes: BTreeMap::new(),
            models: BTreeMap::new(),
            textures: BTreeMap::new(),
            import_time: Duration::ZERO,
        }
    }

    /// `None` for a group.
    pub fn look_of<'e>(&mut self, context: &mut Context, entity: &'e Entity) -> Result<Option<Look<'e>>> {
        let overrides = entity.material.as_deref();
        if entity.model.is_none() {
            context.refuse("as", &entity.read_as, "without a `model`")?;
            context.refuse("variant", &entity.variant, "without a `model`")?;
            context.refuse("up", &entity.up, "without a `model`")?;
        }
        let (model, geometry, label, marker_fault) = match (&entity.shape, &entity.model) {
            (Some(_), Some(model)) => {
                return Err(context.error(model.span, "an entity has a `shape` or a `model`, not both"));
            }
            (Some(shape), None) => {
                let geometry = shapes::geometry(context, shape)?;
                (self.shape_model(context, shape, &geometry)?, geometry, "this shape".to_owned(), None)
            }
            (None, Some(written)) => {
                let is_replaced = |slot| overrides.is_some_and(|keys| keys.file_for(slot).is_some());
                let options = self.options_for(context, written, entity)?;
                let loaded = self.model(context, written, options, is_replaced)?;
                let fault = loaded.marker_fault.clone().map(|fault| fault.at(context.source.excerpt(written.span)));
                (loaded.model.clone(), Geometry::Model, format!("`{}`", **written), fault)
            }
            (None, None) if entity.particles.is_some() => return Ok(None),
            (None, None) => {
                context.refuse("material", &entity.material, "without a `shape` or a `model`")?;
                context.refuse("casts_shadow", &entity.casts_shadow, "without a `shape` or a `model`")?;
                return Ok(None);
            }
        };
        let file = entity.model.as_ref().map(|written| written.as_str());
        Ok(Some(Look { model, geometry, label, marker_fault, file }))
    }

    fn shape_model(&mut self, context: &Context, written: &file::Shape, geometry: &Geometry) -> Result<Arc<Model>> {
        Ok(match (geometry, written) {
            (Geometry::Shape(shape), _) => {
                self.shapes.entry(format!("{shape:?}")).or_insert_with(|| model_of(shape.mesh(), false)).clone()
            }
            (Geometry::Flexible { weave, points, .. }, _) => {
                model_of(weave.mesh(points), matches!(weave.form, Form::Cloth { .. }))
            }
            (_, file::Shape::Terrain(terrain)) => model_of(shapes::terrain(context, terrain, self.inputs)?, false),
            _ => Arc::default(),
        })
    }

    /// A model that is wanted for its clips alone.
    pub fn clip_file(&mut self, context: &mut Context, written: &At<String>, entity: &Entity) -> Result<Arc<Model>> {
        self.model(context, written, options_of(entity), |_| true).map(|loaded| loaded.model.clone())
    }

    /// An entity's model or one of its files of clips, with no entities yet.
    pub fn asset(&mut self, context: &mut Context, written: &At<String>, entity: &Entity) -> Result<Asset> {
        let loaded = self.model(context, written, options_of(entity), |_| true)?;
        Ok(Asset { file: loaded.file.clone(), entities: Vec::new(), model: loaded.model.clone() })
    }

    /// Those that give an entity's model in its variant. Its facts are those of the plain one, which has every variant's.
    fn options_for(&mut self, context: &mut Context, written: &At<String>, entity: &Entity) -> Result<Options> {
        let options = options_of(entity);
        let Some(wanted) = &entity.variant else { return Ok(options) };
        let names = &self.model(context, written, options, |_| true)?.model.variants;
        let Some(number) = names.iter().position(|name| name == wanted.as_str()) else {
            let error = context.error(wanted.span, format!("`{}` has no variant `{}`", **written, **wanted));
            return Err(if names.is_empty() {
                error
            } else {
                error.help(advice_for(wanted, names.iter().map(String::as_str)))
            });
        };
        Ok(Options { variant: Some(number), ..options })
    }

    /// A texture may be missing from a slot that `is_replaced`.
    fn model(
        &mut self,
        context: &mut Context,
        written: &At<String>,
        options: Options,
        is_replaced: impl Fn(Slot) -> bool,
    ) -> Result<&Loaded> {
        let key = (context.path(written)?, options);
        if !self.models.contains_key(&key) {
            let loaded = self.load(context, &key.0, options, written.span)?;
            self.models.insert(key.clone(), loaded);
        }
        let loaded = &self.models[&key];
        if let Some(missing) = loaded.missing_textures.iter().find(|missing| !is_replaced(missing.slot)) {
            self.allow_missing(context, written.span, missing.error.clone())?;
        }
        Ok(loaded)
    }

    fn load(&mut self, context: &mut Context, path: &Path, options: Options, span: Span) -> Result<Loaded> {
        let imported = timing(&mut self.import_time, || import::load_model(path, options, self.search, self.inputs));
        let Imported { model, notes } = imported.map_err(|error| error.at(context.source.place(span)))?;
        let mut file = disk::composed(&disk::path_from(disk::folder_of(context.source.main_path()), path));
        if options.is_map {
            file += " as a map";
        }
        if options.up == Up::Z {
            file += " with Z up";
        }
        // Before any variant the plain model is loaded, and only that has warnings to give and facts to stand in for.
        let mut substitute = None;
        if options.variant.is_none() {
            context.warnings.extend(notes.warnings);
            substitute = self.substitutes.and_then(|all| all.get(&file)).cloned();
        }
        let model = substitute.unwrap_or_else(|| Arc::new(accents::with_composed_names(model)));
        let marker_fault = notes.marker_faults.into_iter().next().map(|fault| fault.diagnostic);
        Ok(Loaded { file, model, missing_textures: notes.missing_textures, marker_fault })
    }

    pub fn texture(&mut self, context: &Context, written: &At<String>, slot: Slot) -> Result<Arc<Texture>> {
        let load = |path: &PathBuf| timing(&mut self.import_time, || import::load_texture(path, self.inputs));
        match self.textures.entry(context.path(written)?).or_insert_with_key(load).clone() {
            Ok(texture) => Ok(texture),
            Err(error) => {
                self.allow_missing(context, written.span, error)?;
                Ok(slot.placeholder())
            }
        }
    }

    fn allow_missing(&self, context: &Context, span: Span, error: Diagnostic) -> Result<()> {
        if self.missing_textures == MissingTextures::Placeholder {
            return Ok(());
        }
        let way_out = "to go on without the texture, set `missing_textures: placeholder`";
        Err(error.at(context.source.place(span)).more_help(way_out))
    }
}

fn options_of(entity: &Entity) -> Options {
    let up = if entity.up.is_some_and(|up| *up == file::Up::Z) { Up::Z } else { Up::Y };
    Options { up, is_map: entity.read_as.is_some_and(|read_as| *read_as == file::Reading::Map), variant: None }
}

fn model_of(mesh: Mesh, double_sided: bool) -> Arc<Model> {
    let material = Material { color: linear_rgb(PLAIN_GREY).extend(1.0), double_sided, ..Material::default() };
    Arc::new(Model::of_mesh(mesh, material))
}

fn timing<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let (result, time) = timed(work);
    *total += time;
    result
}
