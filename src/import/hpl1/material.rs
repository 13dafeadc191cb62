//! `.mat` files. A model names an image, which stands for the `.mat` of that name.

use std::path::Path;
use std::sync::Arc;

use encoding_rs::UTF_8;

use super::files::{find, open, with_extension};
use super::{keys, surfaces};
use crate::diagnostic::{Result, advice_for};
use crate::import::xml::Element;
use crate::import::{Importer, materials};
use crate::math::Vec3;
use crate::raster::Image;
use crate::scene::{Distortion, DistortionKind, Material, Slot, Texture, TextureUse, Transparency, Wrap};
use crate::world::Surface;

/// About as wide a highlight as the engine's, whose exponent is 16.
const GLOSSY: f32 = 0.55;

/// The engine shifts by pixels, and its games were made for a screen that is this high.
const SCREEN_PIXELS: f32 = 600.0;
const CUBE_FACES: [&str; 6] = ["_pos_x", "_neg_x", "_pos_y", "_neg_y", "_pos_z", "_neg_z"];
/// Six of them must fit one texture.
const LONGEST_CUBE_SIDE: u32 = 1024;

/// Each type's name, its roughness if it is lit, how it is blended, and the units that it has beside `Diffuse`.
const TYPES: [(&str, Option<f32>, Transparency, &[&str]); 12] = [
    ("Diffuse", Some(1.0), Transparency::Opaque, &["Illumination"]),
    ("DiffuseSpecular", Some(GLOSSY), Transparency::Opaque, &["Illumination"]),
    ("Bump", Some(1.0), Transparency::Opaque, &["NMap", "Illumination"]),
    ("BumpSpecular", Some(GLOSSY), Transparency::Opaque, &["NMap", "Illumination"]),
    ("BumpColorSpecular", Some(GLOSSY), Transparency::Opaque, &["NMap", "Specular", "Illumination"]),
    ("Flat", None, Transparency::Opaque, &["Illumination"]),
    ("Additive", None, Transparency::Additive, &["Refraction", "Specular"]),
    ("Alpha", None, Transparency::Blend, &["Refraction", "Specular"]),
    ("Modulative", None, Transparency::Multiply, &["Refraction", "Specular"]),
    ("ModulativeX2", None, Transparency::Multiply2x, &["Refraction", "Specular"]),
    ("Water", None, Transparency::Multiply, &["Refraction", "Specular"]),
    ("EnvironmentMapReflect", None, Transparency::Opaque, &["CubeMap"]),
];

/// Other engines have `.mat` files too, which do not count. One that cannot be read does, so that its fault is told.
pub fn has_material(from: &Path, image: &str, importer: &mut Importer) -> bool {
    let path = find(from, "material", &with_extension(image, "mat"), importer);
    path.is_ok_and(|path| importer.text(&path, UTF_8).ok().is_none_or(|source| source.text.contains("<TextureUnits")))
}

/// The one that the file `from` names, by itself or by an image. It is an error only if there is no such file:
/// one that makes no sense has a placeholder.
pub fn material(from: &Path, written: &str, importer: &mut Importer) -> Result<Material> {
    let name = with_extension(written, "mat");
    let path = find(from, "material", &name, importer)?;
    let read = open(&path, importer, |root, importer| read(&path, root, importer));
    Ok(match read {
        Ok(material) => Material { name, ..material },
        Err(error) => importer.placeholder_material(name, error),
    })
}

/// What a map's mesh of that material is like to touch. A fault of the `.mat` itself is told where it is drawn.
pub fn material_surface(from: &Path, image: &str, importer: &mut Importer) -> Result<Option<Surface>> {
    let Ok(path) = find(from, "material", &with_extension(image, "mat"), importer) else { return Ok(None) };
    let surface = open(&path, importer, |root, importer| {
        Ok(surfaces::named(&path, root.needed_child("Main")?, "PhysicsMaterial", importer))
    });
    surface.ok().transpose()
}

fn read(path: &Path, root: Element, importer: &mut Importer) -> Result<Material> {
    let (main, units) = (root.needed_child("Main")?, root.needed_child("TextureUnits")?);
    let word = main.needed_attribute("Type")?;
    let (kind, roughness, transparency, extras) =
        TYPES.into_iter().find(|own| keys::is(main, "Type", own.0)).ok_or_else(|| {
            main.error(format!("there is no type of material `{word}`")).help(advice_for(word, TYPES.map(|own| own.0)))
        })?;
    let is_cut_out = transparency == Transparency::Opaque && keys::flag(main, "UseAlpha", false);
    let mut material = Material {
        unlit: roughness.is_none(),
        roughness: roughness.unwrap_or(1.0),
        transparency: if is_cut_out { Transparency::Mask } else { transparency },
        ..Material::default()
    };
    let mut unshown = Vec::new();
    for &name in ["Diffuse"].iter().chain(extras) {
        let Some((unit, file)) = units.child(name).and_then(|unit| Some((unit, keys::text(unit, "File")?))) else {
            continue;
        };
        let slot = match name {
            "NMap" => Slot::Normal,
            "Illumination" => Slot::Emissive,
            "CubeMap" => Slot::Reflection,
            "Refraction" => Slot::Distortion,
            "Specular" if roughness.is_some() => Slot::SpecularColor,
            // On the other types it serves the refraction, which comes before it.
            "Specular" if material.texture(Slot::Distortion).is_none() => continue,
            "Specular" if kind != "Water" => Slot::DistortionMask,
            _ => Slot::Color,
        };
        if slot == Slot::Reflection {
            material.textures[slot as usize] = Some(cube_map(path, unit, file, importer));
            continue;
        }
        let is_animated = keys::text(unit, "AnimMode").is_some() && !keys::is(unit, "AnimMode", "None");
        if is_animated {
            unshown.push(format!("the later frames of its `{name}` map"));
        }
        let suffix = if keys::is(unit, "Type", "Cube") {
            "_pos_x"
        } else if is_animated {
            "01"
        } else {
            ""
        };
        material.textures[slot as usize] = Some(texture(path, unit, &with_suffix(file, suffix), slot, importer));
    }
    // The alpha of its normal map says where it shines.
    let is_patchy = |map: &&TextureUse| map.texture.image.pixels.iter().any(|pixel| pixel[3] < u8::MAX);
    if kind == "BumpSpecular" {
        material.textures[Slot::Specular as usize] = material.texture(Slot::Normal).filter(is_patchy).cloned();
    }
    if let Some(unit) = units.child("Refraction").filter(|_| material.texture(Slot::Distortion).is_some()) {
        let (kind, rad_per_s) = match material.texture(Slot::DistortionMask) {
            _ if kind == "Water" => (DistortionKind::Ripples, 1.0),
            Some(_) => (DistortionKind::Shimmer, keys::number(unit, "AnimFrameTime", 1.0)?),
            None => (DistortionKind::Still, 0.0),
        };
        let strength = keys::number(main, "Value", 1.0)? / SCREEN_PIXELS;
        material.distortion = Some(Distortion { kind, strength, rad_per_s });
    }
    if material.texture(Slot::Emissive).is_some() {
        material.emissive = Vec3::ONE;
    }
    if !keys::flag(main, "DepthTest", true) {
        unshown.push("its drawing over what is in front".to_owned());
    }
    if !unshown.is_empty() {
        importer.warn(main.error(format!("this material is shown without {}", unshown.join(", or "))));
    }
    Ok(material)
}

fn with_suffix(file: &str, suffix: &str) -> String {
    let (stem, extension) = file.split_at(file.rfind('.').unwrap_or(file.len()));
    format!("{stem}{suffix}{extension}")
}

/// Its six files, one under the other.
fn cube_map(path: &Path, unit: Element, file: &str, importer: &mut Importer) -> TextureUse {
    let locate = |error| unit.locate(error);
    let faces: [Arc<Texture>; 6] =
        CUBE_FACES.map(|face| importer.texture(path, &with_suffix(file, face), Slot::Reflection, locate));
    let side = faces.iter().map(|face| face.image.width).fold(1, u32::max).min(LONGEST_CUBE_SIDE);
    let pixel = |x: u32, y: u32| {
        let face = &faces[(y / side) as usize].image;
        face.pixels[(y % side * face.height / side * face.width + x * face.width / side) as usize]
    };
    let from = faces.each_ref().map(|face| Some(&**face));
    let mut used = TextureUse::plain(importer.images.derive("cube", &from, || Image::from_fn(side, 6 * side, pixel)));
    (used.sampler.wrap, used.sampler.mipmaps) = ([Wrap::Clamp; 2], None);
    used
}

fn texture(path: &Path, unit: Element, file: &str, slot: Slot, importer: &mut Importer) -> TextureUse {
    let texture = match importer.try_texture(path, file) {
        Ok(texture) if slot == Slot::Normal => materials::green_up(&texture, &mut importer.images),
        Ok(texture) => texture,
        Err(error) => importer.placeholder(unit.locate(error), slot),
    };
    let mut used = TextureUse::plain(texture);
    if keys::is(unit, "Wrap", "Clamp") || keys::is(unit, "Wrap", "ClampToEdge") {
        used.sampler.wrap = [Wrap::Clamp; 2];
    }
    used.sampler.mipmaps = used.sampler.mipmaps.filter(|_| keys::flag(unit, "Mipmaps", true));
    used
}

/// The material that an element of the file `from` names.
pub fn material_of(from: &Path, element: Element, written: &str, importer: &mut Importer) -> Material {
    material(from, written, importer)
        .unwrap_or_else(|error| importer.placeholder_material("placeholder".to_owned(), element.locate(error)))
}
