//! Mistakes that a renderer could have, each as settings. `mutate` asks whether a suite would catch them.

mod terms;

use wgpu::{BlendFactor, CompareFunction};

use super::pipeline_builder::PipelineBuilder;
use super::pipeline_kind::{Pass, PipelineKind};
use super::settings::Settings;
use crate::math::is_mirrored;
use crate::scene::{LightKind, Material, Scene, Slot, Transparency};

pub struct Fault {
    pub kind: &'static str,
    pub what: &'static str,
    /// Whether a scene has anything that it could bear on.
    pub applies: fn(&Scene) -> bool,
    /// What a frame must show for it to be caught.
    pub needs: &'static str,
    pub settings: Settings,
}

const fn fault([kind, what, needs]: [&'static str; 3], applies: fn(&Scene) -> bool, settings: Settings) -> Fault {
    Fault { kind, what, applies, needs, settings }
}

const fn shader(patch: &'static [(&'static str, &'static str)]) -> Settings {
    Settings { shader: patch, ..Settings::USUAL }
}

const fn pipeline(change: fn(PipelineKind, &mut PipelineBuilder)) -> Settings {
    Settings { pipeline: change, ..Settings::USUAL }
}

const SHADOW: &str = "a shadow";

pub fn faults() -> impl Iterator<Item = &'static Fault> {
    FAULTS.iter().chain(terms::FAULTS)
}

const FAULTS: &[Fault] = &[
    fault(
        ["stencil-operation", "back faces of shadow volumes count down, not up", SHADOW],
        has_shadows,
        shader(&[("select(2.0, -2.0, front)", "-2.0")]),
    ),
    fault(
        ["stencil-wraps", "the count of shadow volumes wraps at 256", "the shadow of 128 boxes, one behind the other"],
        |scene| has_shadows(scene) && scene.parts().count() > 128,
        shader(&[("volumes != 0.0", "volumes % 256.0 != 0.0")]),
    ),
    fault(
        ["no-volume-caps", "shadow volumes have no near caps", SHADOW],
        has_shadows,
        Settings { volume: |volume| volume.near_caps.fill([0; 3]), ..Settings::USUAL },
    ),
    fault(
        ["volume-bias", "shadow volumes are set forward in depth, not back", "a lit face of a caster"],
        has_shadows,
        pipeline(|kind, builder| {
            depth_of(builder, matches!(kind, PipelineKind::Volume(_)), |state| state.bias.slope_scale = 0.125);
        }),
    ),
    fault(
        ["reversed-blend-sort", "what blends is drawn from near to far", "two things that blend, one behind the other"],
        |scene| scene.parts().filter(|part| part.material.transparency.blends()).count() > 1,
        Settings { blend_order: f32::total_cmp, ..Settings::USUAL },
    ),
    fault(
        ["blend-writes-depth", "all that blends writes depth", "things that blend, and cut through each other"],
        |scene| {
            any(scene, |material| {
                material.transparency.blends()
                    && !matches!(material.transparency, Transparency::BlendDepth | Transparency::BlendTest)
            })
        },
        pipeline(|kind, builder| {
            depth_of(builder, matches!(kind, PipelineKind::Surface(Pass::Blended(_), _)), |state| {
                state.depth_write_enabled = Some(true);
            });
        }),
    ),
    fault(
        [
            "blend-ignores-depth",
            "what blends shows through what is solid",
            "something solid before something that blends",
        ],
        blends,
        pipeline(|kind, builder| {
            depth_of(builder, matches!(kind, PipelineKind::Surface(Pass::Blended(_), _)), |state| {
                state.depth_compare = Some(CompareFunction::Always);
            });
        }),
    ),
    fault(
        [
            "premultiplied-blend",
            "blending takes colours to be multiplied by their alpha already",
            "something half clear",
        ],
        blends,
        pipeline(|_, builder| {
            let states = builder.targets.iter_mut().flatten().filter_map(|target| target.blend.as_mut());
            states
                .filter(|state| state.color.src_factor == BlendFactor::SrcAlpha)
                .for_each(|state| state.color.src_factor = BlendFactor::One);
        }),
    ),
    fault(
        [
            "eager-culling",
            "a mesh is culled once the inner half of its bounds is out of view",
            "a mesh that is mostly beyond its edge",
        ],
        |_| true,
        Settings { cull_reach: 0.5, ..Settings::USUAL },
    ),
    fault(
        ["one-sided", "double-sided materials lose their back faces", "the back of a double-sided face"],
        |scene| any(scene, |material| material.double_sided),
        pipeline(|kind, builder| {
            if matches!(kind, PipelineKind::Surface(..)) {
                builder.primitive.cull_mode = Some(wgpu::Face::Back);
            }
        }),
    ),
    fault(
        ["mirror-winding", "a mirrored mesh keeps its winding", "a mesh with a negative scale"],
        |scene| scene.nodes.iter().any(|node| is_mirrored(&node.local)),
        pipeline(|_, builder| builder.primitive.front_face = wgpu::FrontFace::Ccw),
    ),
    fault(
        ["normal-map-channel", "the green of normal maps is flipped", "a normal map in the light"],
        |scene| has(scene, Slot::Normal),
        shader(&[("+ bent.y * cross", "- bent.y * cross")]),
    ),
    fault(
        ["tangent-sign", "the hand of tangents is ignored", "a normal map on mirrored UVs"],
        |scene| {
            scene.parts().any(|part| {
                part.material.texture(Slot::Normal).is_some()
                    && part.mesh.vertices().tangents.iter().any(|tangent| tangent.w < 0.0)
            })
        },
        shader(&[(" * sign(fragment.tangent.w)", "")]),
    ),
    fault(
        ["alpha-threshold", "alpha tests cut 0.05 higher", "the soft edge of a cut-out texture"],
        |scene| any(scene, |material| material.least_alpha().is_some_and(|least| least > 0.01)),
        shader(&[(
            "color.a < material.least_alpha",
            "color.a < material.least_alpha + select(0.0, 0.05, material.least_alpha > 0.01)",
        )]),
    ),
    fault(
        [
            "normals-stretched",
            "normals go through the same matrix as positions",
            "a curved mesh that is scaled unevenly",
        ],
        |scene| {
            scene
                .nodes
                .iter()
                .map(|node| node.local.to_scale_rotation_translation().0.abs())
                .any(|scale| scale.max_element() > 1.01 * scale.min_element())
        },
        shader(&[(
            "normal * mat3x3(it.normal_x.xyz, it.normal_y.xyz, it.normal_z.xyz)",
            "normal * mat3x3(it.lit_x.xyz, it.lit_y.xyz, it.lit_z.xyz)",
        )]),
    ),
    fault(
        ["normals-not-unit", "normals are not normalised between vertices", "a smooth, coarse mesh in the light"],
        is_lit,
        shader(&[("var normal = unit(fragment.normal)", "var normal = fragment.normal")]),
    ),
    fault(
        ["back-face-normals", "back faces are lit as their fronts are", "the lit back of a double-sided face"],
        |scene| any(scene, |material| material.double_sided && !material.unlit),
        shader(&[("select(-normal, normal, front)", "normal")]),
    ),
    fault(
        ["falloff", "light falls off with distance to the power of 2.05", "what a point or spot light falls on"],
        |scene| scene.lights.iter().any(|light| !matches!(light.kind, LightKind::Directional { .. })),
        shader(&[("in_cone / distance_squared", "in_cone / pow(distance_squared, 1.025)")]),
    ),
    fault(
        ["range-ignored", "a light reaches beyond its range", "the edge of a light's range"],
        |scene| {
            scene.lights.iter().any(|light| {
                matches!(
                    light.kind,
                    LightKind::Point { range_m: Some(_), .. } | LightKind::Spot { range_m: Some(_), .. }
                )
            })
        },
        shader(&[("return in_range * ", "return ")]),
    ),
    fault(
        ["spot-edge", "a spot's edge fades in a straight line", "the edge of a spot"],
        |scene| scene.lights.iter().any(|light| matches!(light.kind, LightKind::Spot { .. })),
        shader(&[("in_cone * in_cone", "in_cone")]),
    ),
    fault(
        [
            "fresnel-power",
            "Fresnel's term has the fourth power, not the fifth",
            "a shiny surface at a grazing angle to the light",
        ],
        is_lit,
        shader(&[("return grazing * ", "return ")]),
    ),
    fault(
        ["roughness-not-squared", "roughness is used as it is, not squared", "a highlight"],
        |scene| is_lit(scene) && any(scene, |material| material.roughness < 1.0),
        shader(&[("let alpha = roughness * roughness", "let alpha = roughness")]),
    ),
    fault(
        ["metal-untinted", "metals reflect white", "a highlight on a coloured metal"],
        |scene| is_lit(scene) && any(scene, |material| material.metallic > 0.0),
        shader(&[("specular * mix(color, vec3(1.0), fresnel)", "vec3(specular)")]),
    ),
    fault(
        [
            "ambient-untinted",
            "ambient light takes a tenth of grey in place of a surface's colour",
            "a coloured surface",
        ],
        |scene| scene.ambient.max_element() > 0.0,
        shader(&[("color * ambient + emitted", "mix(color, vec3(0.5), 0.1) * ambient + emitted")]),
    ),
    fault(
        ["emission-lost", "emission is ignored", "something that glows"],
        |scene| any(scene, |material| material.emissive.max_element() > 0.0),
        shader(&[("color * ambient + emitted", "color * ambient")]),
    ),
    fault(
        ["occlusion-lost", "occlusion maps are ignored", "an occlusion map"],
        |scene| has(scene, Slot::Occlusion),
        shader(&[("mix(1.0, open, material.occlusion_strength)", "1.0")]),
    ),
    fault(
        ["vertex-colors-lost", "vertex colours are ignored", "a mesh with vertex colours"],
        |scene| scene.parts().any(|part| !part.mesh.vertices().colors.is_empty()),
        shader(&[("max(fragment.color, vec4(0.0)) * ", "")]),
    ),
    fault(
        ["half-texel", "colour textures are sampled half a texel off", "a texture, close enough to see its texels"],
        |scene| has(scene, Slot::Color),
        shader(&[(
            "color_sampler, uv_of(0u, fragment.uvs))",
            "color_sampler, uv_of(0u, fragment.uvs) + 0.5 / vec2<f32>(textureDimensions(color_texture)))",
        )]),
    ),
];

fn depth_of(builder: &mut PipelineBuilder, is_meant: bool, change: fn(&mut wgpu::DepthStencilState)) {
    builder.depth_stencil.iter_mut().filter(|_| is_meant).for_each(change);
}

fn any(scene: &Scene, is: impl Fn(&Material) -> bool) -> bool {
    scene.parts().any(|part| is(&part.material))
}

fn has(scene: &Scene, slot: Slot) -> bool {
    any(scene, |material| material.texture(slot).is_some())
}

fn blends(scene: &Scene) -> bool {
    any(scene, |material| material.transparency.blends())
}

fn is_lit(scene: &Scene) -> bool {
    !scene.lights.is_empty() && any(scene, |material| !material.unlit)
}

fn has_shadows(scene: &Scene) -> bool {
    is_lit(scene) && scene.lights.iter().any(|light| light.shadows) && scene.nodes.iter().any(|node| node.casts_shadow)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A patch that no longer finds its text would be a fault that nothing can catch.
    #[test]
    fn every_patch_finds_its_text_once() {
        use crate::render::shaders::*;
        let text = [SURFACE, ENVIRONMENT, LAYERS, SCRIPT, SCRIPT_GEOMETRY, VOLUME, SCREEN].concat();
        for (from, _) in faults().flat_map(|fault| fault.settings.shader) {
            assert_eq!(text.matches(from).count(), 1, "{from}");
        }
    }
}
