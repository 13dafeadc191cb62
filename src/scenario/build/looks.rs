//! What an entity looks like: its shape or model, with its `material` laid over it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Context;
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::disk::{self, Inputs};
use crate::import::{self, MissingTexture};
use crate::math::color::linear_rgb;
use crate::math::{Affine, Vec2};
use crate::scenario::file::{self, Entity, MissingTextures};
use crate::scenario::yaml::At;
use crate::scene::{Material, Model, ModelNode, Part, Shape, Texture, TextureUse};

/// A shape with no `color` or `texture`, in sRGB: light, with room left to show shading.
const PLAIN_GREY: [f32; 3] = [0.8; 3];

pub struct Look<'a> {
    /// A shape is a model of one node.
    pub model: Arc<Model>,
    pub shape: Option<Shape>,
    /// Names it in a message.
    pub label: String,
    overrides: Option<&'a file::Material>,
    texture: Option<Arc<Texture>>,
}

impl Look<'_> {
    /// Each key that was given replaces that one value, and the rest stay.
    pub fn dress(&self, part: &Part) -> Part {
        let Some(keys) = self.overrides else { return part.clone() };
        let old = &*part.material;
        let sampler = old.color_texture.as_ref().map(|used| used.sampler).unwrap_or_default();
        let texture = self.texture.clone().map(|texture| TextureUse { texture, sampler });
        let plain = if self.shape.is_some() && texture.is_some() { Material::default().color } else { old.color };
        let material = Material {
            color: keys.color.map_or(plain, |color| color.0),
            color_texture: texture.or_else(|| old.color_texture.clone()),
            metallic: keys.metallic.map_or(old.metallic, Into::into),
            roughness: keys.roughness.map_or(old.roughness, Into::into),
            unlit: keys.unlit.unwrap_or(old.unlit),
            double_sided: keys.double_sided.unwrap_or(old.double_sided),
            ..old.clone()
        };
        Part { mesh: part.mesh.clone(), material: Arc::new(material) }
    }
}

/// Makes each shape, and loads each model and texture, once however many entities use it.
pub struct Wardrobe<'a> {
    scenario: &'a Path,
    inputs: &'a mut Inputs,
    missing_textures: MissingTextures,
    shapes: BTreeMap<String, Arc<Model>>,
    models: BTreeMap<PathBuf, (Arc<Model>, Vec<MissingTexture>)>,
    textures: BTreeMap<PathBuf, Arc<Texture>>,
}

impl<'a> Wardrobe<'a> {
    pub fn new(scenario: &'a Path, inputs: &'a mut Inputs, missing_textures: MissingTextures) -> Self {
        let (shapes, models, textures) = Default::default();
        Self { scenario, inputs, missing_textures, shapes, models, textures }
    }

    /// `None` for a group.
    pub fn look_of<'e>(&mut self, context: &mut Context, entity: &'e Entity) -> Result<Option<Look<'e>>> {
        let overrides = entity.material.as_deref();
        let texture = overrides.and_then(|keys| keys.texture.as_ref());
        let texture = texture.map(|written| self.texture(context, written)).transpose()?;
        let (model, shape, label) = match (&entity.shape, &entity.model) {
            (Some(_), Some(model)) => {
                return Err(context.error(model.span, "an entity has a `shape` or a `model`, not both"));
            }
            (Some(shape), None) => {
                let shape = shape_of(context, shape)?;
                let model = self.shapes.entry(format!("{shape:?}")).or_insert_with(|| model_of(shape));
                (model.clone(), Some(shape), "this shape".to_owned())
            }
            (None, Some(written)) => {
                (self.model(context, written, texture.is_some())?, None, format!("`{}`", **written))
            }
            (None, None) => {
                context.refuse("material", &entity.material, "without a `shape` or a `model`")?;
                context.refuse("casts_shadow", &entity.casts_shadow, "without a `shape` or a `model`")?;
                return Ok(None);
            }
        };
        Ok(Some(Look { model, shape, label, overrides, texture }))
    }

    fn model(&mut self, context: &mut Context, written: &At<String>, retextured: bool) -> Result<Arc<Model>> {
        let path = disk::mentioned_in(self.scenario, written);
        if !self.models.contains_key(&path) {
            let here = |diagnostic: Diagnostic| diagnostic.at(context.source.place(written.span));
            let imported = import::load_model(&path, self.inputs).map_err(here)?;
            context.warnings.extend(imported.warnings);
            self.models.insert(path.clone(), (Arc::new(imported.model), imported.missing_textures));
        }
        let (model, missing) = &self.models[&path];
        match missing.iter().find(|missing| !(retextured && missing.is_color)) {
            Some(missing) => self.allow_missing(context, written.span, missing.error.clone()).map(|()| model.clone()),
            None => Ok(model.clone()),
        }
    }

    fn texture(&mut self, context: &Context, written: &At<String>) -> Result<Arc<Texture>> {
        let path = disk::mentioned_in(self.scenario, written);
        if !self.textures.contains_key(&path) {
            let texture = import::load_texture(&path, self.inputs)
                .or_else(|error| self.allow_missing(context, written.span, error).map(|()| Texture::placeholder()))?;
            self.textures.insert(path.clone(), texture);
        }
        Ok(self.textures[&path].clone())
    }

    fn allow_missing(&self, context: &Context, span: Span, error: Diagnostic) -> Result<()> {
        if self.missing_textures == MissingTextures::Placeholder {
            return Ok(());
        }
        let way_out = "to go on without the texture, set `missing_textures: placeholder`";
        Err(error.at(context.source.place(span)).more_help(way_out))
    }
}

fn shape_of(context: &Context, written: &file::Shape) -> Result<Shape> {
    Ok(match *written {
        file::Shape::Box(size) => Shape::Box { size: size.get() },
        file::Shape::Sphere(radius) => Shape::Sphere { radius: radius.0 },
        file::Shape::Cylinder(round) => Shape::Cylinder { radius: round.radius.0, height: round.height.0 },
        file::Shape::Capsule(round) if round.height.0 < 2.0 * round.radius.0 => {
            let message = "a capsule's `height` includes its caps, so it must be at least twice its `radius`";
            return Err(context.error(round.height.span, message));
        }
        file::Shape::Capsule(round) => Shape::Capsule { radius: round.radius.0, height: round.height.0 },
        file::Shape::Quad([width, height]) => Shape::Quad { size: Vec2::new(width.0, height.0) },
    })
}

fn model_of(shape: Shape) -> Arc<Model> {
    let material = Material { color: linear_rgb(PLAIN_GREY).extend(1.0), ..Material::default() };
    let parts = vec![Part { mesh: Arc::new(shape.mesh()), material: Arc::new(material) }];
    let node = ModelNode { name: String::new(), parent: None, local: Affine::IDENTITY, parts };
    Arc::new(Model { nodes: vec![node], ..Model::default() })
}
