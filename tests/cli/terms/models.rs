//! glTF's material extensions, as a file has them.

use super::*;
use crate::support::glb::{Glb, Surface};

const SCENE: &str = "environment: neutral, lights: {a: {type: point, position: [1, 1, 2], intensity: 3}}";

fn model(edit: impl FnOnce(&mut Glb)) -> Glb {
    let mut glb = model_of(
        Surface::default().lathe(&[[0.0, -1.8], [1.8, -0.6], [1.8, 0.6], [0.0, 1.8]], 9),
        [0.3, 0.4, 0.5],
        None,
    );
    glb.json["materials"][0]["pbrMetallicRoughness"]["roughnessFactor"] = 0.4.into();
    edit(&mut glb);
    glb
}

/// A reference to a texture of one texel.
fn texture(glb: &mut Glb, texel: [u8; 4]) -> Value {
    let mut file = std::io::Cursor::new(Vec::new());
    image::RgbaImage::from_pixel(1, 1, texel.into()).write_to(&mut file, image::ImageFormat::Png).unwrap();
    let view = glb.view(file.get_ref());
    let image = glb.push("images", json!({"bufferView": view, "mimeType": "image/png"}));
    json!({"index": glb.push("textures", json!({"source": image}))})
}

fn shown(glb: Glb, keys: &str) -> RgbImage {
    squarely(&with(glb), &format!("it: {{model: m.glb, {keys}}}"), SCENE, "")
}

fn apart(a: &RgbImage, b: &RgbImage) -> u8 {
    a.as_raw().iter().zip(b.as_raw()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

#[test]
fn each_value_and_each_channel_of_a_map_means_what_the_scenarios_key_does() {
    // Its channels are 0.2, 0.4, 0.6 and 0.8.
    let rows = [
        (
            "specular: 0.4, specular_color: [0.2, 0.4, 0.6], ior: 3",
            json!({"ior": {"ior": 3},
            "specular": {"specularFactor": 0.5, "specularTexture": "T", "specularColorTexture": "T"}}),
        ),
        (
            "transmission: 0.2, thickness: 0.8, attenuation_color: [1, 0, 1], attenuation_distance: 20, dispersion: 2",
            json!({
            "transmission": {"transmissionFactor": 1, "transmissionTexture": "T"}, "dispersion": {"dispersion": 2},
            "volume": {"thicknessFactor": 2, "thicknessTexture": "T", "attenuationColor": [1, 0, 1], "attenuationDistance": 20}}),
        ),
        (
            "clearcoat: 0.2, clearcoat_roughness: 0.2",
            json!({"clearcoat":
            {"clearcoatFactor": 1, "clearcoatTexture": "T", "clearcoatRoughnessFactor": 0.5, "clearcoatRoughnessTexture": "T"}}),
        ),
        (
            "sheen_color: [0.2, 0.4, 0.6], sheen_roughness: 0.4",
            json!({"sheen":
            {"sheenColorFactor": [1, 1, 1], "sheenColorTexture": "T", "sheenRoughnessFactor": 0.5, "sheenRoughnessTexture": "T"}}),
        ),
        (
            "iridescence: 0.2, iridescence_ior: 2.4, iridescence_thickness: 300",
            json!({"iridescence": {
            "iridescenceFactor": 1, "iridescenceTexture": "T", "iridescenceIor": 2.4, "iridescenceThicknessTexture": "T",
            "iridescenceThicknessMinimum": 200, "iridescenceThicknessMaximum": 450}}),
        ),
        // The map points along (-0.6, -0.2), and half a radian more is added.
        (
            "anisotropy: 0.6, anisotropy_rotation: 227.08",
            json!({"anisotropy":
            {"anisotropyStrength": 1, "anisotropyRotation": 0.5, "anisotropyTexture": "T"}}),
        ),
    ];
    let plain = shown(model(|_| {}), "");
    for (keys, extensions) in rows {
        let glb = model(|glb| {
            let map = texture(glb, [51, 102, 153, 204]).to_string();
            for (name, values) in extensions.as_object().unwrap() {
                let values = values.to_string().replace("\"T\"", &map).parse().unwrap();
                glb.json["materials"][0]["extensions"][format!("KHR_materials_{name}")] = values;
            }
        });
        let (read, written) = (shown(glb, ""), shown(model(|_| {}), &format!("material: {{{keys}}}")));
        assert!(apart(&read, &written) <= 1 && apart(&read, &plain) > 2, "{keys}");
    }
}

#[test]
fn specular_glossiness_with_no_diffuse_is_a_metal() {
    let glb = model(|glb| {
        let map = texture(glb, [255, 204, 102, 204]);
        let keys = json!({"diffuseFactor": [0, 0, 0, 1], "glossinessFactor": 0.75, "specularGlossinessTexture": map});
        glb.json["materials"][0]["extensions"] = json!({"KHR_materials_pbrSpecularGlossiness": keys});
    });
    assert!(apart(&shown(glb, ""), &shown(model(|_| {}), "material: {color: [1, 0.8, 0.4], metallic: 1}")) <= 1);
}

fn with_variants() -> Glb {
    model(|glb| {
        let red = glb.material("red", [1.0, 0.0, 0.0], 0.4, None);
        let variants = json!({"variants": [{"name": "bare"}, {"name": "Rot: 1"}]});
        glb.json["extensions"] = json!({"KHR_materials_variants": variants, "KHR_xmp_json_ld": {}});
        glb.json["extensionsUsed"] = json!(["KHR_materials_variants", "KHR_xmp_json_ld"]);
        let mappings = json!({"mappings": [{"material": red, "variants": [1]}]});
        glb.json["meshes"][0]["primitives"][0]["extensions"] = json!({"KHR_materials_variants": mappings});
    })
}

#[test]
fn a_scenario_picks_a_variant_and_new_covers_each() {
    assert_eq!(shown(with_variants(), "variant: 'Rot: 1'"), shown(model(|_| {}), "material: {color: [1, 0, 0]}"));
    assert_eq!(shown(with_variants(), "variant: bare"), shown(model(|_| {}), ""));
    let project = with(with_variants());
    project
        .case("{steps: 0, entities: {it: {model: m.glb, variant: baer}}}")
        .simtest("run", 2)
        .says("did you mean `bare`");
    for subject in ["scenarios/m.glb", "scenarios"] {
        let project = with(with_variants());
        project.simtest(&format!("new {subject} --name all"), 0);
        assert_eq!(project.simtest("accept", 0).stderr, "");
        let frames = project.files("goldens");
        let of =
            |camera: &str| frames.iter().find(|(name, _)| name.ends_with(&format!("{camera}-0000.png"))).unwrap().1;
        assert_ne!(of("variant1"), of("variant2"));
    }
}

#[test]
fn a_value_of_the_wrong_type_is_refused_by_name() {
    let glb = model(|glb| glb.json["materials"][0]["extensions"] = json!({"KHR_materials_ior": {"ior": "glass"}}));
    with(glb).simtest("inspect scenarios/m.glb", 2).says("material `paint`: `ior` of KHR_materials_ior");
}

/// What `diff` says of a model after an edit. It is empty if the two are the same.
fn change(make: impl Fn() -> Glb, edit: impl FnOnce(&mut Value)) -> String {
    let mut edited = make();
    edit(&mut edited.json);
    let project = with(make());
    project.write("new.glb", edited.finish());
    let output = Output::of(&mut project.command("diff scenarios/m.glb new.glb"));
    if output.status == 0 { String::new() } else { output.expect(1).stdout }
}

fn with_a_textured_variant() -> Glb {
    let mut glb = with_variants();
    glb.json["materials"][1]["pbrMetallicRoughness"]["baseColorTexture"] = texture(&mut glb, [200; 4]);
    glb
}

#[test]
fn a_variants_material_is_judged_and_linted_as_any_other() {
    let said = change(with_a_textured_variant, |json| {
        json["samplers"] = json!([{"wrapS": 33071}]);
        json["textures"][0]["sampler"] = 0.into();
    });
    assert!(said.contains("in variant `Rot: 1`") && said.contains("sampling"), "{said}");
    let said = change(with_variants, |json| {
        json["meshes"][0]["primitives"][0]["extensions"]["KHR_materials_variants"]["mappings"][0]["variants"] =
            json!([0]);
    });
    assert!(said.contains("in variant `bare`"), "{said}");

    assert_eq!(change(with_variants, |json| json["materials"][1]["alphaMode"] = "OPAQUE".into()), "");
    let reorder = |json: &mut Value| {
        json["extensions"]["KHR_materials_variants"]["variants"].as_array_mut().unwrap().reverse();
        json["meshes"][0]["primitives"][0]["extensions"]["KHR_materials_variants"]["mappings"][0]["variants"] =
            json!([0]);
    };
    assert_eq!(change(with_variants, reorder), "");

    let mut glb = with_a_textured_variant();
    glb.json["images"][0] = json!({"uri": "gone.png"});
    assert!(with(glb).simtest("lint scenarios/m.glb", 1).stdout.contains("missing-texture"));
}

#[test]
fn a_second_variant_of_one_name_can_be_picked() {
    let mut glb = with_variants();
    glb.json["extensions"]["KHR_materials_variants"]["variants"][1]["name"] = "bare".into();
    assert_eq!(shown(glb, "variant: bare (1)"), shown(with_variants(), "variant: 'Rot: 1'"));
}

#[test]
fn what_is_clamped_or_not_drawn_is_still_a_fact() {
    let glossy = || {
        model(|glb| {
            glb.json["materials"][0]["extensions"] = json!({"KHR_materials_pbrSpecularGlossiness": {},
                "KHR_materials_transmission": {"transmissionFactor": 1}, "KHR_materials_ior": {"ior": 1}});
        })
    };
    for (object, key, value) in [
        ("extensions/KHR_materials_transmission", "transmissionFactor", json!(50)),
        ("extensions/KHR_materials_ior", "ior", json!(0.5)),
        ("extensions/KHR_materials_ior", "extras", json!({"extras": 1})),
        ("extensions/KHR_materials_pbrSpecularGlossiness", "diffuseFactor", json!([5, 1, 1, 1])),
        ("pbrMetallicRoughness", "baseColorFactor", json!([1, 0, 0, 1])),
    ] {
        let said = change(glossy, |json| json.pointer_mut(&format!("/materials/0/{object}")).unwrap()[key] = value);
        assert!(said.contains(key), "{key}: {said}");
    }
    let glb = model(|glb| glb.json["materials"][0]["pbrMetallicRoughness"]["metallicFactor"] = 2.into());
    with(glb).simtest("inspect scenarios/m.glb", 0).says("`paint` is out of range in `metallicFactor`");
}
