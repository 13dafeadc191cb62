//! Mistakes in the terms beyond the metallic-roughness model, in the environment, and in the shadows that rays find.

use super::{Fault, any, fault, has, has_shadows, shader};
use crate::scene::{Layers, Scene, ScriptPass, Slot, ToneMapping};

pub const FAULTS: &[Fault] = &[
    fault(
        [
            "ior-ignored",
            "every non-metal mirrors as if its index were 1.5",
            "a highlight on a surface with another `ior`",
        ],
        |scene| layered(scene, |layers| layers.ior != 1.5),
        shader(&[("vec3(layers.ior), 1.0", "vec3(1.5), 1.0")]),
    ),
    fault(
        ["specular-untinted", "`specular_color` is ignored", "a tinted highlight on a non-metal"],
        |scene| layered(scene, |layers| layers.specular_color != Layers::default().specular_color),
        shader(&[("let tint = layers.specular_color * ", "let tint = ")]),
    ),
    fault(
        ["specular-weight-lost", "`specular` is ignored", "a surface that mirrors less than usual"],
        |scene| layered(scene, |layers| layers.specular < 1.0),
        shader(&[("let weight = layers.specular * ", "let weight = ")]),
    ),
    fault(
        ["glass-loses-nothing", "glass passes the light that it mirrors too", "something bright behind glass"],
        |scene| layered(scene, |layers| layers.transmission > 0.0),
        shader(&[("(1.0 - greatest(mirrored)) * body", "(1.0 - greatest(mirrored) * (1.0 - it.glass.share)) * body")]),
    ),
    fault(
        ["refraction-inverted", "glass bends light by its index, not by one over it", "something behind thick glass"],
        |scene| layered(scene, |layers| layers.thickness > 0.0),
        shader(&[("select(1.0 / ior, 0.0", "select(ior, 0.0")]),
    ),
    fault(
        ["rough-glass-clear", "rough glass blurs nothing", "an edge behind rough glass"],
        |scene| any(scene, crate::render::layers::blurs),
        shader(&[("if !BLURS", "if true")]),
    ),
    fault(
        ["attenuation-doubled", "light is absorbed over twice the thickness", "thick, tinted glass"],
        |scene| layered(scene, |layers| layers.attenuation_distance_m > 0.0),
        shader(&[("exp(-layers.absorption_per_m", "exp(-2.0 * layers.absorption_per_m")]),
    ),
    fault(
        ["dispersion-reversed", "red is bent more than blue", "an edge behind glass with `dispersion`"],
        |scene| layered(scene, |layers| layers.dispersion > 0.0),
        shader(&[("layers.dispersion / 40.0", "layers.dispersion / -40.0")]),
    ),
    fault(
        ["coat-roughness", "a clear coat is always polished", "a highlight on a rough coat"],
        |scene| layered(scene, |layers| layers.clearcoat_roughness > 0.05),
        shader(&[("max(layers.clearcoat_roughness * ", "max(0.0 * ")]),
    ),
    fault(
        ["sheen-adds-energy", "a sheen takes no light from what lies under it", "lit cloth"],
        |scene| layered(scene, |layers| layers.sheen_color.max_element() > 0.0),
        shader(&[("under * (1.0 - greatest(sheen.color) * taken)", "under")]),
    ),
    fault(
        ["film-one-way", "light crosses a thin film once, not twice", "an iridescent surface"],
        |scene| layered(scene, |layers| layers.iridescence > 0.0),
        shader(&[("2e-3 * ior", "1e-3 * ior")]),
    ),
    fault(
        ["grain-crossed", "highlights stretch along the grooves", "a brushed surface"],
        |scene| layered(scene, |layers| layers.anisotropy > 0.0),
        shader(&[("cross(across, normal), across", "across, cross(across, normal)")]),
    ),
    fault(
        ["environment-mirrored", "the environment is mirrored in Z", "a reflection of the environment"],
        |scene| scene.environment.is_some(),
        shader(&[("turn.y * direction.x + turn.x * direction.z", "-turn.y * direction.x - turn.x * direction.z")]),
    ),
    fault(
        ["single-scattering", "a rough metal loses what its facets hide", "a rough metal in an environment"],
        |scene| scene.environment.is_some() && any(scene, |material| material.metallic > 0.0),
        shader(&[("return once / (1.0 - mean *", "return once / (1.0 - 0.0 *")]),
    ),
    fault(
        ["exposure-lost", "`exposure` is ignored", "a camera with an exposure"],
        |scene| scene.cameras.iter().any(|camera| camera.exposure != 1.0),
        shader(&[(".rgb * EXPOSURE", ".rgb")]),
    ),
    fault(
        ["tones-keep-gloss", "tone mapping leaves the gloss of non-metals in", "a tone-mapped frame"],
        |scene| scene.cameras.iter().any(|camera| camera.tone_mapping == ToneMapping::Neutral),
        shader(&[("let matte = light - darkest *", "let matte = light - 0.0 *")]),
    ),
    fault(
        ["cut-out-shadow-solid", "a cut-out casts the shadow of its whole triangles", "the shadow of a leaf"],
        |scene| {
            has_shadows(scene) && any(scene, |material| material.least_alpha().is_some() && material.casts_shadow())
        },
        shader(&[("if kind == SOLID_TRIANGLE", "if true")]),
    ),
    fault(
        ["blended-unshaded", "no shadow falls on glass, or on a script's blended passes", "a shadow on one of those"],
        |scene| has_shadows(scene) && any(scene, |material| material.transmits() || material.script.is_some()),
        shader(&[("light, view.casters_end", "light, 0u")]),
    ),
    fault(
        ["strip-winding", "every other triangle of an emitted strip faces away", "a strip from a geometry shader"],
        |scene| {
            any(scene, |material| {
                material.script.iter().flat_map(|script| &script.passes).filter_map(ScriptPass::geometry_shader).count()
                    > 0
            })
        },
        shader(&[("n ^ swap", "n")]),
    ),
    fault(
        ["cube-map-flipped", "cube maps are mirrored in X", "a cube map"],
        |scene| has(scene, Slot::Reflection),
        shader(&[("cube_uv(mirrored)", "cube_uv(mirrored * vec3(-1.0, 1.0, 1.0))")]),
    ),
    fault(
        ["distortion-reversed", "refraction maps shift the other way", "something behind a refraction map"],
        |scene| has(scene, Slot::Distortion),
        shader(&[("at + shift.xy", "at - shift.xy")]),
    ),
];

fn layered(scene: &Scene, is: impl Fn(&Layers) -> bool) -> bool {
    any(scene, |material| material.takes_layers() && is(&material.layers))
}
