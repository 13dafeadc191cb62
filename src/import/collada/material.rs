//! Materials: the `.mat` file that a material's image stands for, or else its own colours and images.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::document::{Document, file_of, input, leading, name_of, numbers, setting};
use super::rules::Rules;
use crate::diagnostic::Result;
use crate::import::lint::Rule;
use crate::import::xml::Element;
use crate::import::{Importer, hpl1, materials};
use crate::math::color::linear_rgb;
use crate::math::{Vec2, Vec3};

use crate::scene::{Material, Slot, Texture, TextureUse, Transparency, Wrap};
use crate::world::Surface;

const SHADINGS: [&str; 4] = ["phong", "blinn", "lambert", "constant"];

/// A material as one instance of a mesh has it.
#[derive(Clone)]
pub struct Bound {
    pub material: Arc<Material>,
    /// The `set` of the UVs that its image is laid on by.
    pub uv_set: Option<String>,
}

pub struct Materials<'a> {
    document: &'a Document<'a>,
    rules: Rules,
    /// For what has no material, or is never drawn.
    plain: Arc<Material>,
    /// By their elements' keys.
    known: BTreeMap<usize, Arc<Material>>,
    surfaces: BTreeMap<usize, Result<Option<Surface>>>,
}

impl<'a> Materials<'a> {
    pub fn new(document: &'a Document<'a>, rules: Rules) -> Self {
        Self { document, rules, plain: Arc::new(materials::plain()), known: BTreeMap::new(), surfaces: BTreeMap::new() }
    }

    pub fn plain(&self) -> Bound {
        Bound { material: self.plain.clone(), uv_set: None }
    }

    /// For a list of faces in an instance.
    pub fn bound(&mut self, instance: Element, list: Element, importer: &mut Importer) -> Bound {
        let (Some(element), binding) = self.find(instance, list) else { return self.plain() };
        if !self.known.contains_key(&element.key()) {
            let material = self.read(element, importer);
            self.known.insert(element.key(), Arc::new(material));
        }
        let texture = self.shading(element).and_then(|shading| shading.child("diffuse")?.child("texture"));
        let semantic = texture.and_then(|texture| texture.attribute("texcoord"));
        let input =
            binding.and_then(|own| own.all("bind_vertex_input").find(|input| input.attribute("semantic") == semantic));
        let uv_set = input.and_then(|input| input.attribute("input_set")).map(str::to_owned);
        Bound { material: self.known[&element.key()].clone(), uv_set }
    }

    /// What the `.mat` file of a list of faces says that they are like to touch.
    pub fn surface(&mut self, instance: Element, list: Element, importer: &mut Importer) -> Result<Option<Surface>> {
        let (Some(element), _) = self.find(instance, list) else { return Ok(None) };
        let Some(image) = self.main_image(element).and_then(file_of) else { return Ok(None) };
        let path = self.document.path;
        self.surfaces.entry(element.key()).or_insert_with(|| hpl1::material_surface(path, &image, importer)).clone()
    }

    /// The material, and the element that binds it.
    fn find<'e>(&self, instance: Element<'e>, list: Element) -> (Option<Element<'a>>, Option<Element<'e>>) {
        let symbol = list.attribute("material");
        let bindings = || instance.descendants().filter(|found| found.name() == "instance_material");
        let named = |url: &str| self.document.find(url, &["material"]);
        let binding = bindings().find(|binding| binding.attribute("symbol") == symbol);
        let binding = binding.or_else(|| bindings().next().filter(|_| symbol.and_then(named).is_none()));
        (binding.and_then(|binding| named(binding.attribute("target")?)).or_else(|| named(symbol?)), binding)
    }

    /// In 1.3, the material itself.
    fn effect(&self, material: Element<'a>) -> Option<Element<'a>> {
        let Some(instance) = material.child("instance_effect") else { return Some(material) };
        self.document.find(instance.attribute("url")?, &["effect"])
    }

    fn shading(&self, material: Element<'a>) -> Option<Element<'a>> {
        let common = self.effect(material)?.child("profile_COMMON")?;
        common.descendants().find(|found| SHADINGS.contains(&found.name()))
    }

    /// The image that gives its colour.
    fn main_image(&self, material: Element<'a>) -> Option<Element<'a>> {
        if let Some(pass) = material.child("shader").and_then(|shader| shader.below("pass")) {
            let texture = self.document.find(input(pass, "TEXTURE")?.attribute("source")?, &["texture"])?;
            let image = texture.all("technique").find_map(|technique| input(technique, "IMAGE"))?;
            return self.document.find(image.attribute("source")?, &["image"]);
        }
        Some(self.image(material, self.shading(material)?.child("diffuse")?.child("texture")?)?.0)
    }

    /// The image that a `<texture>` names, directly or through a sampler and a surface, and that sampler.
    fn image(&self, material: Element<'a>, texture: Element<'a>) -> Option<(Element<'a>, Option<Element<'a>>)> {
        let name = texture.attribute("texture")?;
        let sampler = self.parameter(material, name).and_then(|parameter| parameter.child("sampler2D"));
        let id = sampler.and_then(|sampler| match sampler.child("instance_image") {
            Some(instance) => instance.attribute("url"),
            None => Some(self.parameter(material, sampler.child("source")?.text())?.below("init_from")?.text()),
        });
        Some((self.document.find(id.unwrap_or(name), &["image"])?, sampler))
    }

    /// A material's own value comes before its effect's.
    fn parameter(&self, material: Element<'a>, name: &str) -> Option<Element<'a>> {
        let named = |within: Element<'a>, kind, key| {
            within.descendants().find(|found| found.name() == kind && found.attribute(key) == Some(name))
        };
        named(material, "setparam", "ref").or_else(|| named(self.effect(material)?, "newparam", "sid"))
    }

    fn read(&self, element: Element<'a>, importer: &mut Importer) -> Material {
        let (name, path) = (name_of(element).to_owned(), self.document.path);
        let image = self.main_image(element).filter(|_| self.rules.is_native);
        let Some((image, file)) = image.and_then(|image| Some((image, file_of(image)?))) else {
            if self.rules.is_native {
                let fault =
                    element.error(format!("the material `{name}` has no image, so HPL1 will not draw its meshes"));
                importer.flag(Rule::Unsupported, fault.help("give it an image that has a `.mat` file of its name"));
            }
            return Material { name, ..self.of_effect(element, importer) };
        };
        let material = hpl1::material(path, &file, importer).unwrap_or_else(|missing| {
            let texture = match importer.try_texture(path, &file) {
                Ok(texture) => {
                    let help = "its image is shown in its place; HPL1 would leave the mesh out";
                    importer.warn(image.locate(missing).help(help));
                    texture
                }
                Err(_) => importer.placeholder(image.locate(missing), Slot::Color),
            };
            materials::showing(String::new(), texture)
        });
        Material { name, ..material }
    }

    fn of_effect(&self, element: Element<'a>, importer: &mut Importer) -> Material {
        let mut material = (*self.plain).clone();
        let Some(effect) = self.effect(element) else { return material };
        let shading = self.shading(element).unwrap_or(effect);
        let property = |name| setting(shading, name);
        // A value lies in its property, in that one's child, or in a parameter that the child names.
        let value = |name| {
            let own = property(name)?;
            let Some(child) = own.children().next() else { return Some(own) };
            child.attribute("ref").map_or(Some(child), |name| self.parameter(element, name)?.children().last())
        };
        // Blender alone writes its colours in linear light.
        let is_linear = self.document.tool().contains("blender");
        let color = |name| {
            let written = Vec3::from(leading(value(name)?)?).max(Vec3::ZERO);
            Some(if is_linear { written } else { linear_rgb(written.min(Vec3::ONE).into()) })
        };
        material.unlit = shading.name() == "constant";
        let main = if material.unlit { "emission" } else { "diffuse" };
        let bump = effect.below("bump").filter(|bump| bump.attribute("bumptype") != Some("HEIGHTFIELD"));
        let glow = property("emission").filter(|_| !material.unlit);
        for (slot, property) in [(Slot::Color, property(main)), (Slot::Emissive, glow), (Slot::Normal, bump)] {
            let texture = property.and_then(|property| property.child("texture"));
            material.textures[slot as usize] = texture.map(|texture| self.texture(element, texture, slot, importer));
        }
        let or_textured = |name, slot| material.texture(slot).map(|_| Vec3::ONE).or_else(|| color(name));
        // SketchUp gives the colour of its edges as their transparency.
        let rgb = or_textured(main, Slot::Color).or_else(|| color("transparent").filter(|_| material.unlit));
        let emissive = or_textured("emission", Slot::Emissive).filter(|_| !material.unlit).unwrap_or_default();
        let shininess =
            value("shininess").and_then(leading).filter(|_| color("specular").is_some_and(|own| own != Vec3::ZERO));
        material.roughness = shininess.map_or(1.0, |[exponent]| materials::roughness_of(exponent.max(0.0)));

        let share = value("transparency").and_then(leading).map_or(1.0, |[share]| share);
        let filter = value("transparent").and_then(leading::<4>);
        let alpha = opacity(property("transparent").and_then(|own| own.attribute("opaque")), filter, share);
        // Many exporters have the sense backwards, and write of all that is opaque that it cannot be seen.
        let alpha = if alpha > 0.0 && !self.rules.is_native { alpha.min(1.0) } else { 1.0 };
        material.color = rgb.map_or(material.color.truncate(), |own| own.min(Vec3::ONE)).extend(alpha);
        material.emissive = emissive;
        let cover = property("transparent").and_then(|own| Some((own.attribute("opaque"), own.child("texture")?)));
        if let Some((sense, texture)) = cover {
            let base = material.textures[Slot::Color as usize].take();
            material.textures[Slot::Color as usize] = self.covered(base, element, texture, sense, importer);
        }
        if alpha < 1.0 || cover.is_some() {
            material.transparency = Transparency::Blend;
        }
        for name in ["specular", "reflectivity", "index_of_refraction"] {
            let written = value(name).and_then(|own| numbers(own).ok()).filter(|numbers| !numbers.is_empty());
            material.properties.extend(written.map(|numbers| (name.to_owned(), numbers.into())));
        }
        material.double_sided = effect.below("double_sided").is_some_and(is_set);
        material
    }

    /// The colour's image with the alpha of an opacity map. `sense` says which channels count, and which end is opaque.
    fn covered(
        &self,
        base: Option<TextureUse>,
        material: Element<'a>,
        texture: Element<'a>,
        sense: Option<&str>,
        importer: &mut Importer,
    ) -> Option<TextureUse> {
        let cover = self.texture(material, texture, Slot::PlayerMask, importer);
        // Exporters name the colour's own image to mean its alpha, whatever sense they write.
        if base.as_ref().is_some_and(|base| base.texture.hash == cover.texture.hash) {
            return base;
        }
        let (maps, images) = ([base.as_ref(), Some(&cover)], &mut importer.images);
        match sense {
            Some("A_ZERO") => materials::packed("alpha clears", maps, images, |[[r, g, b, _], by]| [r, g, b, !by[3]]),
            Some("RGB_ZERO") => materials::packed("white clears", maps, images, |[[r, g, b, _], by]| [r, g, b, !by[1]]),
            Some("RGB_ONE") => materials::packed("white covers", maps, images, |[[r, g, b, _], by]| [r, g, b, by[1]]),
            _ => materials::covered(base, Some(&cover), images),
        }
    }

    fn texture(&self, material: Element<'a>, texture: Element<'a>, slot: Slot, importer: &mut Importer) -> TextureUse {
        let Some((image, sampler)) = self.image(material, texture) else {
            let error = texture
                .error(format!("the texture `{}` has no image", texture.attribute("texture").unwrap_or_default()));
            return TextureUse::plain(importer.placeholder(error, slot));
        };
        let mut used = TextureUse::plain(match file_of(image) {
            Some(file) => importer.texture(self.document.path, &file, slot, |error| image.locate(error)),
            None => embedded(image, importer).unwrap_or_else(|error| importer.placeholder(error, slot)),
        });
        used.sampler.wrap =
            ["wrap_s", "wrap_t"].map(|axis| match sampler.and_then(|own| own.child(axis)).map(Element::text) {
                Some("MIRROR") => Wrap::Mirror,
                Some("CLAMP" | "BORDER") => Wrap::Clamp,
                _ => Wrap::Repeat,
            });
        // Maya's placement, whose V runs upwards.
        let pair = |names: [&str; 2], usual| {
            Vec2::from(names.map(|name| texture.below(name).and_then(leading).map_or(usual, |[own]| own)))
        };
        let (scale, offset) = (pair(["repeatU", "repeatV"], 1.0), pair(["offsetU", "offsetV"], 0.0));
        (used.transform.scale, used.transform.offset) = (scale, Vec2::new(offset.x, 1.0 - scale.y - offset.y));
        used
    }
}

/// By the standard's formulas, from the colour of `<transparent>`, its `opaque` mode and the `<transparency>`.
fn opacity(mode: Option<&str>, filter: Option<[f32; 4]>, share: f32) -> f32 {
    let luminance = filter.map_or(0.0, |[r, g, b, _]| 0.212671 * r + 0.71516 * g + 0.072169 * b);
    match mode {
        Some("RGB_ZERO") => 1.0 - luminance * share,
        Some("RGB_ONE") => luminance * share,
        Some("A_ZERO") => 1.0 - filter.map_or(0.0, |own| own[3]) * share,
        _ => filter.map_or(1.0, |own| own[3]) * share,
    }
}

fn is_set(flag: Element) -> bool {
    ["1", "true"].contains(&flag.text())
}

/// An image whose file is written out in hexadecimal.
fn embedded(image: Element, importer: &mut Importer) -> Result<Arc<Texture>> {
    let data = image.below("hex").or(image.child("data")).ok_or_else(|| image.error("this image names no file"))?;
    let digits: Vec<u8> = data.text().chars().filter_map(|digit| digit.to_digit(16)).map(|digit| digit as u8).collect();
    let bytes: Vec<u8> = digits.chunks_exact(2).map(|pair| pair[0] << 4 | pair[1]).collect();
    importer.images.decode(&bytes).map_err(|cause| data.error(cause))
}
