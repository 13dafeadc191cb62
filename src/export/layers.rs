//! A material's layers as glTF's extensions.

use serde_json::{Value, json};

use crate::scene::{Layers, Material, Slot};

/// Each extension that has a value of its own, by its name, with its keys. `reference` writes a texture.
pub fn extensions(material: &Material, mut reference: impl FnMut(Slot) -> Option<Value>) -> Vec<(&'static str, Value)> {
    let mut found = Vec::new();
    for ((name, mut keys), (_, usual)) in values(&material.layers).into_iter().zip(values(&Layers::default())) {
        for &(slot, key) in textures_of(name) {
            let Some(texture) = reference(slot) else { continue };
            keys[key] = texture;
            if slot == Slot::ClearcoatNormal {
                keys[key]["scale"] = material.layers.clearcoat_normal_scale.into();
            }
        }
        if keys != usual {
            found.push((name, keys));
        }
    }
    found
}

fn values(layers: &Layers) -> [(&'static str, Value); 9] {
    let mut volume =
        json!({"thicknessFactor": layers.thickness, "attenuationColor": layers.attenuation_color.to_array()});
    if layers.attenuation_distance_m > 0.0 {
        volume["attenuationDistance"] = layers.attenuation_distance_m.into();
    }
    let iridescence = json!({
        "iridescenceFactor": layers.iridescence,
        "iridescenceIor": layers.iridescence_ior,
        "iridescenceThicknessMinimum": layers.iridescence_thickness_nm[0],
        "iridescenceThicknessMaximum": layers.iridescence_thickness_nm[1],
    });
    let specular = json!({"specularFactor": layers.specular, "specularColorFactor": layers.specular_color.to_array()});
    let coat = json!({"clearcoatFactor": layers.clearcoat, "clearcoatRoughnessFactor": layers.clearcoat_roughness});
    let sheen =
        json!({"sheenColorFactor": layers.sheen_color.to_array(), "sheenRoughnessFactor": layers.sheen_roughness});
    let grain = json!({"anisotropyStrength": layers.anisotropy, "anisotropyRotation": layers.anisotropy_rotation_rad});
    [
        ("KHR_materials_ior", json!({"ior": layers.ior})),
        ("KHR_materials_specular", specular),
        ("KHR_materials_transmission", json!({"transmissionFactor": layers.transmission})),
        ("KHR_materials_volume", volume),
        ("KHR_materials_dispersion", json!({"dispersion": layers.dispersion})),
        ("KHR_materials_clearcoat", coat),
        ("KHR_materials_sheen", sheen),
        ("KHR_materials_iridescence", iridescence),
        ("KHR_materials_anisotropy", grain),
    ]
}

fn textures_of(extension: &str) -> &'static [(Slot, &'static str)] {
    match extension.trim_start_matches("KHR_materials_") {
        "specular" => &[(Slot::Specular, "specularTexture"), (Slot::SpecularColor, "specularColorTexture")],
        "transmission" => &[(Slot::Transmission, "transmissionTexture")],
        "volume" => &[(Slot::Thickness, "thicknessTexture")],
        "clearcoat" => &[
            (Slot::Clearcoat, "clearcoatTexture"),
            (Slot::ClearcoatRoughness, "clearcoatRoughnessTexture"),
            (Slot::ClearcoatNormal, "clearcoatNormalTexture"),
        ],
        "sheen" => &[(Slot::SheenColor, "sheenColorTexture"), (Slot::SheenRoughness, "sheenRoughnessTexture")],
        "iridescence" => {
            &[(Slot::Iridescence, "iridescenceTexture"), (Slot::IridescenceThickness, "iridescenceThicknessTexture")]
        }
        "anisotropy" => &[(Slot::Anisotropy, "anisotropyTexture")],
        _ => &[],
    }
}
