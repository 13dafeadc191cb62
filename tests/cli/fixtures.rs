//! The billboards, particle systems, sounds and references that a model's markers ask for.

use crate::support::glb::{Glb, Surface};
use crate::support::*;

/// An unseen arm that its clip turns a quarter round Z in a second, with a marker 1 m out.
fn arm(marker: &str, scale: [f32; 3]) -> Vec<u8> {
    let mut glb = Glb::new();
    glb.material("paint", [1.0; 3], 1.0, None);
    let arm = glb.node(None, json!({"name": "arm"}));
    glb.marker(Some(arm), json!({"name": marker, "translation": [1, 0, 0], "scale": scale}));
    let turns = [0.0, 90.0].map(|degrees: f32| Quat::from_rotation_z(degrees.to_radians()).to_array());
    glb.curve("raise", (arm, "rotation"), 1.0, &turns);
    glb.finish()
}

fn scenario(marker: &str, scale: [f32; 3], templates: &str) -> Project {
    let project = Project::new();
    project.write("scenarios/arm.glb", arm(marker, scale));
    let block = model_of(Surface::default().block([-0.1; 3], [0.1; 3]), [1.0; 3], None);
    project.write("scenarios/block.glb", block.finish());
    project.case(format!(
        "steps: 60
background: [0, 0, 0]
ambient: [1, 1, 1]
templates: {{{templates}}}
entities: {{it: {{model: arm.glb, animation: {{clip: raise, loop: false}}}}}}
cameras: {{main: {{position: [0, 0, 9], look_at: [0, 0, 0], orthographic: 4, size: [40, 40], frames: [0, 60]}}}}"
    ));
    project
}

/// The left, top, right and bottom of what is drawn, in tenths of a metre, at the first and last step.
fn extents(project: &Project) -> [[i32; 4]; 2] {
    let run = project.record(project.read(CASE));
    ["main-0000", "main-0060"].map(|name| {
        let frame = run.frame(name);
        let lit = frame.enumerate_pixels().filter(|(.., pixel)| pixel.0 != [0; 3]);
        lit.map(|(x, y, _)| (x as i32 - 20, 20 - y as i32))
            .fold([99, -99, -99, 99], |[l, t, r, b], (x, y)| [l.min(x), t.max(y), r.max(x + 1), b.min(y - 1)])
    })
}

#[test]
fn each_takes_its_markers_size_and_follows_it() {
    let flare = scenario("_bb_big_flare_glow", [0.8, 0.4, 0.0], "big_flare: {material: {unlit: true}}");
    assert_eq!(extents(&flare), [[6, 2, 14, -2], [-4, 12, 4, 8]]);
    let load = scenario("_ref_block_load.001", [4.0, 2.0, 1.0], "block: {model: block.glb}");
    assert_eq!(extents(&load), [[6, 2, 14, -2], [-2, 14, 2, 6]]);
    let mist = scenario("_ps_mist_puff", [1.0; 3], "mist: {particles: {warm_up: 1, velocity: [0, 0, 0], size: 0.4}}");
    assert_eq!(extents(&mist), [[8, 2, 12, -2], [-2, 12, 2, 8]]);
}

#[test]
fn a_sound_needs_no_template_and_its_place_is_compared() {
    let project = scenario("_sound_door_creak_hinge", [1.0; 3], "");
    let tracks = project.record(project.read(CASE)).track("it_hinge::(sound door_creak)");
    assert!(tracks[60].0.abs_diff_eq(Vec3::Y, 1e-5), "{}", tracks[60].0);
}

#[test]
fn references_nest_but_not_in_a_circle_and_what_is_missing_is_said() {
    let project = scenario("_ref_limb_next", [1.0; 3], "limb: {model: other.glb}");
    project.write("scenarios/other.glb", arm("_sound_hum_tip", [1.0; 3]));
    let tracks = project.record(project.read(CASE)).track("it_next_tip::(sound hum)");
    assert!(tracks[60].0.abs_diff_eq(Vec3::Y * 2.0, 1e-5), "{}", tracks[60].0);
    for (templates, status, said) in [
        ("limb: {model: arm.glb}", 2, "the template `limb` refers to itself"),
        ("limbs: {model: block.glb}", 0, "`_ref_limb_next` is left out"),
        ("limb: {}, spare: {}", 0, "no marker uses the template `spare`"),
    ] {
        let output = scenario("_ref_limb_next", [1.0; 3], templates).simtest("accept --no-render", status);
        assert!(output.stderr.contains(said), "{}", output.stderr);
    }
}
