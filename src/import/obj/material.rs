//! MTL files. Their statements have options and units that differ by tool, so they are read here.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::statements::{Statement, Statements, statements_in};
use crate::diagnostic::{Diagnostic, Result, Source, advice_for};
use crate::import::limits::LARGEST;
use crate::import::{Importer, materials, text};
use crate::math::color::linear_rgb;
use crate::math::{Vec2, Vec3, Vec4};
use crate::scene::{Material, Slot, TextureUse, Transparency, Wrap};

/// In lower case. Any other is kept as a property.
const DRAWN: [&str; 17] = [
    "kd", "ke", "ns", "d", "tr", "pr", "pm", "map_kd", "map_ke", "map_d", "map_pr", "map_pm", "norm", "map_bump",
    "bump", "illum", "ka",
];

struct File {
    path: PathBuf,
    source: Source,
}

struct Definition {
    file: Rc<File>,
    /// By their keywords, in lower case.
    statements: BTreeMap<String, Statement>,
}

pub struct Library<'a> {
    source: &'a Source,
    definitions: BTreeMap<String, Definition>,
    /// Why a file that it names could not be read.
    fault: Option<Diagnostic>,
    made: BTreeMap<String, Arc<Material>>,
}

impl<'a> Library<'a> {
    pub fn read(path: &Path, source: &'a Source, statements: &Statements, importer: &mut Importer) -> Self {
        let mut library = Self { source, definitions: BTreeMap::new(), fault: None, made: BTreeMap::new() };
        let mut seen = BTreeSet::new();
        for named in statements.libraries.iter().filter(|named| seen.insert(&named.rest)) {
            // Spaces part several files, but more often they are in one file's name.
            let mut read = |name: &str| library.add(importer.finder.find(path, "material file", name, &[])?, importer);
            if let Err(error) = read(&named.rest)
                && named.rest.split_whitespace().try_for_each(read).is_err()
            {
                library.fault.get_or_insert(error.at(source.place(named.span)));
            }
        }
        library
    }

    fn add(&mut self, path: PathBuf, importer: &mut Importer) -> Result<()> {
        let file = Rc::new(File { source: importer.text(&path, encoding_rs::UTF_8)?, path });
        let mut current = None;
        for statement in statements_in(&file.source) {
            let keyword = statement.keyword.to_ascii_lowercase();
            if keyword == "newmtl" {
                self.definitions
                    .insert(statement.rest.clone(), Definition { file: file.clone(), statements: BTreeMap::new() });
                current = self.definitions.get_mut(&statement.rest);
            } else if let Some(current) = &mut current {
                current.statements.insert(keyword, statement);
            }
        }
        Ok(())
    }

    /// The one that a `usemtl` names.
    pub fn get(&mut self, used: &Statement, importer: &mut Importer) -> Arc<Material> {
        let name = &used.rest;
        if !self.made.contains_key(name) {
            let material =
                self.make(used, importer).unwrap_or_else(|error| importer.placeholder_material(name.clone(), error));
            self.made.insert(name.clone(), Arc::new(material));
        }
        self.made[name].clone()
    }

    fn make(&self, used: &Statement, importer: &mut Importer) -> Result<Material> {
        let name = used.rest.clone();
        if let Some(definition) = self.definitions.get(&name) {
            return Ok(Material { name, ..definition.material(importer)? });
        }
        // Blender writes these for faces that have none.
        let means_none = ["", "(null)", "None"].contains(&&*name);
        match &self.fault {
            Some(fault) if !means_none => Err(fault.clone()),
            _ if means_none || self.definitions.is_empty() => Ok(Material { name, ..materials::plain() }),
            _ => {
                let error = self.source.error(used.span, format!("no material file defines `{name}`"));
                Err(error.help(advice_for(&name, self.definitions.keys().map(String::as_str))))
            }
        }
    }
}

impl Definition {
    fn material(&self, importer: &mut Importer) -> Result<Material> {
        let first_line = self.file.source.text.lines().next().unwrap_or_default();
        let is_blender = first_line.starts_with("# Blender");
        let mut map = |keyword: &str, slot| self.statements.get(keyword).map(|own| self.texture(own, slot, importer));
        let (base, glow, cover) =
            (map("map_kd", Slot::Color), map("map_ke", Slot::Emissive), map("map_d", Slot::PlayerMask));
        let (rough, metal) = (map("map_pr", Slot::MetallicRoughness), map("map_pm", Slot::MetallicRoughness));
        // A bump map is of heights, but Blender writes its normal maps so.
        let normal_keywords = if is_blender { &["norm", "map_bump", "bump"][..] } else { &["norm"] };
        let normal_keyword = normal_keywords.iter().find(|&&keyword| self.statements.contains_key(keyword));
        let normals = normal_keyword.and_then(|keyword| map(keyword, Slot::Normal));

        // A texture replaces the value that it stands for.
        let color = |keyword, texture: &Option<TextureUse>, usual: f32| {
            let written = self.numbers(keyword)?.map_or(Vec3::splat(usual), Vec3::from).max(Vec3::ZERO);
            let linear = if is_blender { written } else { linear_rgb(written.min(Vec3::ONE).into()) };
            Result::Ok(if texture.is_some() { Vec3::ONE } else { linear })
        };
        let number = |keyword| Result::Ok(self.numbers(keyword)?.map(|[first, ..]| first));
        let of_exponent = |exponent: f32| {
            // Blender squares the smoothness, and has scaled it by 1,000 since its exporter began to name its version.
            let most = if first_line.starts_with("# Blender MTL") { 900.0 } else { 1000.0 };
            if is_blender {
                1.0 - (exponent.max(0.0) / most).sqrt()
            } else {
                materials::roughness_of(exponent.max(0.0))
            }
        };
        let roughness = number("pr")?.or(number("ns")?.map(of_exponent)).filter(|_| rough.is_none()).unwrap_or(1.0);
        let metallic = if metal.is_some() { 1.0 } else { number("pm")?.unwrap_or(0.0) };
        // Exporters that have the sense backwards write of all that is opaque that it cannot be seen.
        let alpha = number("d")?.or(number("tr")?.map(|clear| 1.0 - clear)).filter(|&alpha| alpha > 0.0).unwrap_or(1.0);
        let normal_map = normal_keyword.map(|&keyword| Map::of(&self.statements[keyword].rest));
        let mut material = Material {
            color: color("kd", &base, 0.8)?.extend(alpha).min(Vec4::ONE),
            emissive: color("ke", &glow, 0.0)?,
            roughness: roughness.clamp(0.0, 1.0),
            metallic: metallic.clamp(0.0, 1.0),
            normal_scale: normal_map.map_or(1.0, |map| map.option("-bm", 1.0).x),
            transparency: if alpha < 1.0 || cover.is_some() { Transparency::Blend } else { Transparency::Opaque },
            ..Material::default()
        };
        let base = materials::covered(base, cover.as_ref(), &mut importer.images);
        let finish = materials::finish_map(rough.as_ref(), metal.as_ref(), &mut importer.images);
        for (slot, texture) in
            [(Slot::Color, base), (Slot::MetallicRoughness, finish), (Slot::Normal, normals), (Slot::Emissive, glow)]
        {
            material.textures[slot as usize] = texture;
        }
        for (keyword, own) in &self.statements {
            if !DRAWN.contains(&&**keyword) || keyword.ends_with("bump") && !is_blender {
                let value =
                    self.numbers(keyword).ok().flatten().map_or(own.rest.clone().into(), serde_json::Value::from);
                material.properties.insert(own.keyword.clone(), value);
            }
        }
        Ok(material)
    }

    /// One number stands for three.
    fn numbers(&self, keyword: &str) -> Result<Option<[f32; 3]>> {
        let Some(own) = self.statements.get(keyword) else { return Ok(None) };
        let words = own.rest.split_whitespace().filter(|&word| word != "-halo");
        match words.map(number_in).collect::<Option<Vec<f32>>>().as_deref() {
            Some(&[one]) => Ok(Some([one; 3])),
            Some(&[red, green, blue, ..]) => Ok(Some([red, green, blue])),
            _ => {
                let error = self.file.source.error(own.span, format!("`{}` needs one number or three", own.keyword));
                Err(text::advise_on_comma(error, &own.rest))
            }
        }
    }

    fn texture(&self, statement: &Statement, slot: Slot, importer: &mut Importer) -> TextureUse {
        let (map, place) = (Map::of(&statement.rest), self.file.source.place(statement.span));
        let mut used = TextureUse::plain(importer.texture(&self.file.path, map.file, slot, |error| error.at(place)));
        let (scale, offset) = (map.option("-s", 1.0), map.option("-o", 0.0));
        // Its V runs up the image, and ours down.
        (used.transform.scale, used.transform.offset) = (scale, Vec2::new(offset.x, 1.0 - scale.y - offset.y));
        if map.options.get("-clamp").is_some_and(|values| values == &["on"]) {
            used.sampler.wrap = [Wrap::Clamp; 2];
        }
        used
    }
}

fn number_in(word: &str) -> Option<f32> {
    word.parse().ok().filter(|number: &f32| number.abs() <= LARGEST)
}

/// What follows the keyword of a texture: options, and then a file's name, which may have spaces.
struct Map<'a> {
    options: BTreeMap<&'a str, Vec<&'a str>>,
    file: &'a str,
}

impl<'a> Map<'a> {
    fn of(written: &'a str) -> Self {
        let (mut map, mut current) = (Self { options: BTreeMap::new(), file: written }, None);
        while let Some((word, rest)) = map.file.split_once([' ', '\t']) {
            let is_number = word.parse::<f32>().is_ok();
            match current.and_then(|option| map.options.get_mut(option)) {
                Some(values) if values.is_empty() || is_number && values.len() < 3 => values.push(word),
                _ if word.starts_with('-') && !is_number => {
                    map.options.insert(word, Vec::new());
                    current = Some(word);
                }
                _ => break,
            }
            map.file = rest.trim_start();
        }
        map.file = map.file.trim_matches('"');
        map
    }

    /// The U and V of an option. One that is left out is `usual`.
    fn option(&self, name: &str, usual: f32) -> Vec2 {
        let mut numbers = self.options.get(name).into_iter().flatten().filter_map(|word| number_in(word));
        let u = numbers.next().unwrap_or(usual);
        Vec2::new(u, numbers.next().unwrap_or(usual))
    }
}
