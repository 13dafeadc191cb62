//! Textures, `transparency`, `cullmode`, `castshadow` and levels of detail.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::files;
use super::keys::{Keys, Line};
use super::limbs::{details, is_x, limbs};
use crate::diagnostic::Result;
use crate::import::importer::{IMAGE_EXTENSIONS, Importer};
use crate::import::materials::green_up;
use crate::math::{Vec3, Vec4};
use crate::scene::{Material, Model, Part, Slot, Texture, TextureUse, Transparency};

/// How the name of a colour texture ends, and how that of its normal map does.
const SIBLINGS: [(&str, &str); 2] = [("_d", "_N"), ("_color", "_normal")];
/// Where the engine's shader for trees cuts its leaves out, whatever `transparency` says.
const TREE_CUTOFF: f32 = 0.42;

#[derive(Clone)]
struct Maps {
    color: Arc<Texture>,
    normal: Option<Arc<Texture>>,
}

/// The textures that the model lacks are noted from `known_missing` on.
pub fn apply(keys: &Keys, model: &mut Model, known_missing: usize, importer: &mut Importer) {
    let meshes: Vec<usize> =
        limbs(model).into_iter().flatten().filter(|&node| !model.nodes[node].parts.is_empty()).collect();
    for coarse in details(model).into_iter().skip(1) {
        model.nodes[coarse].parts.clear();
        model.limbs.retain(|&limb| limb != coarse);
    }
    let own_missing: Vec<_> = importer.notes.missing_textures.drain(known_missing..).collect();
    let chequer = Slot::Color.placeholder().hash;
    // `None` if it names no texture, and false if it names one that is missing.
    let has_texture = |part: &Part| part.material.texture(Slot::Color).map(|own| own.texture.hash != chequer);

    let mut maps_of: BTreeMap<usize, Maps> = BTreeMap::new();
    for (line, nodes) in textures(keys, &meshes) {
        let mut parts = nodes.iter().flat_map(|&node| &model.nodes[node].parts).peekable();
        let is_drawn = parts.peek().is_some();
        let maps = match maps(keys, line, importer) {
            Ok(maps) => maps,
            Err(_) if !is_drawn => continue,
            Err(error) if parts.all(|part| has_texture(part) == Some(true)) => {
                importer.warn(error.more_help("the model's own textures are used, as GameGuru would use them"));
                continue;
            }
            Err(error) => Maps { color: importer.placeholder(error, Slot::Color), normal: None },
        };
        maps_of.extend(nodes.into_iter().map(|node| (node, maps.clone())));
    }
    let kept = model.nodes.iter().enumerate().filter(|(node, _)| !maps_of.contains_key(node));
    let still_lacks = kept.flat_map(|(_, node)| &node.parts).any(|part| has_texture(part) == Some(false));
    let still_missing = own_missing.into_iter().filter(|own| still_lacks || own.slot != Slot::Color);
    importer.notes.missing_textures.extend(still_missing);

    let (transparency, alpha_cutoff) = transparency(keys);
    let (double_sided, is_x) = (keys.whole("cullmode") != 0, is_x(model));
    // Parts that shared a material still do, if they get the same texture.
    let mut made = BTreeMap::new();
    for (index, node) in model.nodes.iter_mut().enumerate() {
        let maps = maps_of.get(&index);
        for part in &mut node.parts {
            let key = (Arc::as_ptr(&part.material), maps.map(|maps| Arc::as_ptr(&maps.color)));
            let (_, material) = made.entry(key).or_insert_with(|| {
                let own = Material { transparency, alpha_cutoff, double_sided, ..Material::clone(&part.material) };
                (part.material.clone(), Arc::new(painted(own, maps, is_x)))
            });
            part.material = material.clone();
            if let Some(basis) = material.tangent_basis()
                && part.mesh.vertices().tangents.is_empty()
            {
                part.mesh = Arc::new(part.mesh.with_tangents(basis));
                if let Some(rest_mesh) = &mut part.rest_mesh {
                    Arc::make_mut(rest_mesh).add_tangents(basis);
                }
            }
        }
    }
    model.presets.casts_shadow = (keys.whole("castshadow") == -1).then_some(false);
}

/// Each line that names a texture which the engine uses, and the nodes that it is for.
fn textures<'a>(keys: &Keys<'a>, meshes: &[usize]) -> Vec<(Line<'a>, Vec<usize>)> {
    if let Some(line) = keys.filled("basecolormap").filter(|_| keys.filled("textured").is_none()) {
        keys.surprise(line, "GameGuru Classic does not read `baseColorMap` without a number", "use `textured`");
    }
    let mut textures = Vec::from_iter(keys.filled("textured").map(|line| (line, meshes.to_vec())));
    let switch = keys.line("textured").filter(|line| line.value.is_empty());
    for (number, line) in keys.numbered("basecolormap").into_iter().filter(|(_, line)| !line.value.is_empty()) {
        match meshes.get(number) {
            _ if switch.is_none_or(|switch| switch.span.start > line.span.start) => {
                let message = format!("GameGuru reads `{}` only after an empty `textured`", line.key);
                keys.surprise(line, message, "put the line `textured =` above it");
            }
            Some(&node) => textures.push((line, vec![node])),
            None => keys.surprise(
                line,
                format!("the model has no mesh {number}"),
                format!("it has {}, counted from 0", meshes.len()),
            ),
        }
    }
    textures
}

fn maps(keys: &Keys, line: Line, importer: &mut Importer) -> Result<Maps> {
    let from = files::seen_from(keys.path, line.value);
    let color = importer.try_texture(&from, line.value);
    let color = color.map_err(|error| keys.locate(line, files::advise_on_remark(error, line.value)))?;
    let (stem, extension) = line.value.rsplit_once('.').unwrap_or((line.value, "dds"));
    let sibling = SIBLINGS.into_iter().find_map(|(own, other)| {
        let (start, end) = stem.split_at_checked(stem.len().checked_sub(own.len())?)?;
        end.eq_ignore_ascii_case(own).then(|| format!("{start}{other}.{extension}"))
    });
    let sibling = sibling.filter(|name| importer.finder.find(&from, "texture", name, &IMAGE_EXTENSIONS).is_ok());
    let normal = sibling.map(|name| importer.texture(&from, &name, Slot::Normal, |error| keys.locate(line, error)));
    Ok(Maps { color, normal: normal.map(|map| green_up(&map, &mut importer.images)) })
}

fn painted(mut material: Material, maps: Option<&Maps>, is_x: bool) -> Material {
    if let Some(Maps { color, normal }) = maps {
        material.textures[Slot::Color as usize] = Some(TextureUse::plain(color.clone()));
        let map = &mut material.textures[Slot::Normal as usize];
        *map = normal.clone().map(TextureUse::plain).or(map.take());
    }
    // The engine's shaders show a texture as it is, whatever colours an exporter wrote beside it.
    if maps.is_some() || is_x && material.texture(Slot::Color).is_some() {
        (material.color, material.emissive) = (Vec4::ONE, Vec3::ZERO);
        material.textures[Slot::Emissive as usize] = None;
    }
    material
}

/// With the cutoff of a mask.
fn transparency(keys: &Keys) -> (Transparency, f32) {
    let mode = keys.whole("transparency");
    let is_tree = keys.line("effect").is_some_and(|line| line.value.to_lowercase().contains("apbr_tree"));
    if let Some(line) = keys.line("transparency").filter(|_| mode > 8) {
        keys.surprise(line, format!("there is no transparency mode {mode}, so it counts as 2"), "choose from 0 to 8");
    }
    let transparency = match mode {
        ..=1 if is_tree => return (Transparency::Mask, TREE_CUTOFF),
        ..=0 => Transparency::Opaque,
        1 => Transparency::Mask,
        4 => Transparency::Test,
        5 | 6 | 8 => Transparency::BlendTest,
        7 => Transparency::Early,
        // An entity writes depth in every mode.
        _ => Transparency::BlendDepth,
    };
    (transparency, Material::default().alpha_cutoff)
}
