//! A mesh's list of materials, each written in place or referred to by name.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::convert::color;
use super::document::{Document, Fields, Object};
use crate::diagnostic::Result;
use crate::import::polygons::Face;
use crate::import::{Importer, materials};
use crate::math::Vec3;
use crate::scene::{Material, Slot, TextureUse, Transparency};

/// Each is read once, and only if a face that is drawn has it.
#[derive(Default)]
pub struct Materials {
    /// By offset.
    read: BTreeMap<usize, Arc<Material>>,
    plain: Option<Arc<Material>>,
}

impl Materials {
    /// Sets each face's material, as an index into what it gives.
    pub fn assign(
        &mut self,
        document: &Document,
        mesh: &Object,
        faces: &mut [Face],
        is_marker: bool,
        importer: &mut Importer,
    ) -> Result<Vec<Arc<Material>>> {
        let plain = self.plain.get_or_insert_with(|| Arc::new(materials::plain())).clone();
        let Some(list) = document.all(mesh, "MeshMaterialList").next().filter(|_| !is_marker) else {
            return Ok(vec![plain]);
        };
        let mut fields = document.fields(list)?;
        let (_count, indices) = (fields.whole("count")?, fields.list("indices", Fields::whole)?);
        let listed: Vec<&Object> =
            document.children(list).filter(|own| own.is("Material") || own.is_reference()).collect();
        let mut materials = vec![plain; listed.len().max(1)];
        let mut is_read = vec![false; listed.len()];
        for (n, face) in faces.iter_mut().enumerate().filter(|_| !listed.is_empty()) {
            // A list that is too short repeats its last.
            face.material = indices.get(n).or(indices.last()).map_or(0, |&index| index as usize);
            // An index that is out of range is refused with the rest of the mesh.
            if is_read.get(face.material) == Some(&false) {
                is_read[face.material] = true;
                materials[face.material] = self.get(document, listed[face.material], importer)?;
            }
        }
        Ok(materials)
    }

    fn get(&mut self, document: &Document, listed: &Object, importer: &mut Importer) -> Result<Arc<Material>> {
        let Some(object) = document.resolve(listed, &["Material"]) else {
            let error = document.error(listed, format!("there is no material `{}`", listed.name));
            return Ok(Arc::new(importer.placeholder_material(format!("{} (missing)", listed.name), error)));
        };
        if !self.read.contains_key(&object.at) {
            let material = read(document, object, self.read.len(), importer)?;
            self.read.insert(object.at, Arc::new(material));
        }
        Ok(self.read[&object.at].clone())
    }
}

fn read(document: &Document, object: &Object, number: usize, importer: &mut Importer) -> Result<Material> {
    let mut fields = document.fields(object)?;
    let (diffuse, [power]) = (color(fields.floats("colour")?), fields.floats("power")?);
    let mut rgb = |what| fields.floats(what).map(|[r, g, b]| color([r, g, b, 1.0]).truncate());
    let (specular, emissive) = (rgb("specular colour")?, rgb("emissive colour")?);
    let mut material = Material {
        name: if object.name.is_empty() { format!("material {number}") } else { object.name.clone() },
        // Exporters that know nothing of alpha write 0.
        color: if diffuse.w == 0.0 { diffuse.with_w(1.0) } else { diffuse },
        emissive,
        ..Material::default()
    };
    if material.color.w < 1.0 {
        material.transparency = Transparency::Blend;
    }
    if specular != Vec3::ZERO && power > 0.0 {
        material.roughness = materials::roughness_of(power.min(1e4));
    }
    let mut named = document.all(object, "TextureFilename").filter_map(|own| Some((own, own.strings.first()?)));
    if let Some((own, written)) = named.find(|(_, written)| !written.trim().is_empty()) {
        let locate = |error| document.locate(own, error);
        let texture = TextureUse::plain(importer.texture(&document.path, written, Slot::Color, locate));
        material.textures[Slot::Color as usize] = Some(texture.clone());
        // Black is what exporters write for a colour that a texture has taken the place of.
        if diffuse.truncate() == Vec3::ZERO && emissive == Vec3::ZERO {
            material.color = Vec3::ONE.extend(material.color.w);
        }
        // Direct3D multiplies all light by the texture, emitted light too.
        material.textures[Slot::Emissive as usize] = (emissive != Vec3::ZERO).then_some(texture);
    }
    Ok(material)
}
