//! Each rule that is read off a model finds its planted fault, and nothing in the sound model beside it.

use crate::markers::{at, cube, model};
use crate::support::glb::{Glb, Surface};
use crate::support::*;

#[track_caller]
fn check(glb: Glb, rules: &[&str]) {
    let output = Output::of(&mut with(glb).command("lint scenarios/m.glb --format json"));
    let report: Value = output.stdout.parse().unwrap();
    let findings = report["findings"].as_array().unwrap();
    assert_eq!(Vec::from_iter(findings.iter().map(|finding| &finding["rule"])), rules, "{report:#}");
    assert!(findings.iter().all(|finding| finding["help"].is_string() && finding["file"] == "scenarios/m.glb"));
}

fn block() -> Surface {
    Surface::default().block([-0.5; 3], [0.5; 3])
}

fn of(triangles: impl IntoIterator<Item = [Vec3; 3]>) -> Glb {
    let mut surface = Surface::default();
    surface.triangles.extend(triangles);
    model_of(surface, [1.0; 3], None)
}

fn flipped([a, b, c]: [Vec3; 3]) -> [Vec3; 3] {
    [a, c, b]
}

fn inside_out() -> Glb {
    of(block().triangles.into_iter().map(flipped))
}

#[test]
fn shadow_casters() {
    let cube = block().triangles;
    let fin = [Vec3::new(0.5, 0.5, -0.5), Vec3::splat(0.5), Vec3::new(2.0, 1.0, 0.0)];
    check(of(cube.clone()), &[]);
    check(of(cube.iter().copied().chain([flipped(cube[0])])), &["shadow-duplicate-face"]);
    check(of(cube.iter().copied().chain([fin])), &["shadow-non-manifold-edge"]);
    check(inside_out(), &["shadow-closed-room"]);
    check(of(cube.iter().copied().skip(2).map(flipped)), &[]);
    let mut glass = inside_out();
    glass.json["materials"][0]["alphaMode"] = "BLEND".into();
    check(glass, &[]);
}

#[test]
fn colliders_and_bodies() {
    let ball = |scale: [f32; 3]| {
        model(&[("a", cube(0.0, 0.0, 0.0)), ("_collider_sphere_a", json!({"cube": [1, 1, 1], "scale": scale}))])
    };
    check(ball([2.0; 3]), &[]);
    check(ball([1.0, 1.05, 1.0]), &["non-uniform-sphere"]);
    check(model(&[("a", cube(0.0, 1.0, 0.0)), ("_collider_box_a", cube(0.0, 1.0, 0.0))]), &["off-centre-mass"]);
    let gate = |leaf: Value, collider: Value, more: &[(&str, Value)]| {
        let joint = ("_joint_hinge_leaf_null_0_90_pivot", at(1.0, 0.0, 0.0));
        model(&[&[("g", json!({})), ("g/leaf", leaf), ("g/leaf/_collider_box_a", collider), joint], more].concat())
    };
    let (leaf, centred) = (|| cube(2.0, 0.0, 0.0), || cube(0.0, 0.0, 0.0));
    check(gate(leaf(), centred(), &[("g/leaf/_sound_creak_a", json!({}))]), &[]);
    check(gate(json!({"cube": [1, 1, 1], "scale": [1, 2, 1]}), centred(), &[]), &["scaled-body"]);
    check(gate(leaf(), cube(0.5, 0.0, 0.0), &[]), &["off-centre-mass"]);
    check(gate(leaf(), centred(), &[("_collider_box_b", centred())]), &["stray-collider"]);
    check(gate(leaf(), centred(), &[("_sound_creak_a", json!({}))]), &["misplaced-fixture"]);
    check(gate(leaf(), centred(), &[("_joint_ball_laef_null_b", json!({}))]), &["joint-unknown-body"]);
    check(gate(leaf(), centred(), &[("g/leaf/_collider_cone_b", centred())]), &["bad-marker"]);
}

/// Its node 0 is the skinned mesh. `bone` has the keys of each bone.
fn skinned(bones: usize, bone: Value, is_grouped: bool) -> Glb {
    let mut glb = model_of(block(), [1.0; 3], None);
    let group = is_grouped.then(|| glb.node(None, json!({"name": "rig"})));
    let joints: Vec<(usize, Vec3)> = (0..bones).map(|_| (glb.node(group, bone.clone()), Vec3::ZERO)).collect();
    glb.weigh((0, 0), &block(), |_| vec![(0, 1.0)]);
    glb.json["nodes"][0]["skin"] = glb.skin(&joints).into();
    glb
}

#[test]
fn skeletons_and_clips() {
    let with_curve = |path, keys: [[f32; 3]; 2]| {
        let mut glb = skinned(1, json!({}), false);
        glb.curve("go", (1, path), 1.0, &keys);
        glb
    };
    check(with_curve("scale", [[1.0; 3]; 2]), &[]);
    check(with_curve("scale", [[1.0; 3], [2.0; 3]]), &["scale-animation"]);
    check(skinned(1, json!({"rotation": turn(5.0).to_array()}), false), &["rotated-bind-joint"]);
    check(skinned(1, json!({}), true), &["skeleton-not-at-root"]);
    check(skinned(80, json!({}), false), &[]);
    check(skinned(81, json!({}), false), &["too-many-bones"]);
    for (parent, is_keyed, rules) in
        [(None, false, &[][..]), (Some(1), false, &["mixed-animation"]), (None, true, &["mixed-animation"])]
    {
        let mut glb = skinned(1, json!({}), false);
        let mesh = glb.mesh(&[(block(), 0)]);
        let hat = glb.node(parent, json!({"name": "hat", "mesh": mesh}));
        glb.curve("go", (if is_keyed { hat } else { 1 }, "translation"), 1.0, &[[0.0; 3], [1.0; 3]]);
        check(glb, rules);
    }
}

#[test]
fn materials() {
    let painted = |names: &[&str]| {
        let mut glb = Glb::new();
        for name in names {
            let material = glb.material(name, [1.0; 3], 1.0, None);
            let mesh = glb.mesh(&[(block(), material)]);
            glb.node(None, json!({"mesh": mesh}));
        }
        glb
    };
    check(painted(&["a", "b", "c", "d"]), &[]);
    check(painted(&["a", "b", "c", "d", "e"]), &["many-materials"]);
    check(painted(&["a", "a"]), &["duplicate-material-name"]);
    let mut glb = model_of(block(), [1.0; 3], Some(&png(1, 1, |_, _| [0; 3])));
    glb.json["images"][0] = json!({"uri": "lost.png"});
    check(glb, &["missing-texture"]);
}

#[test]
fn an_engines_rule_is_an_error_only_under_its_profile_and_can_be_allowed_for_a_path() {
    let project = Project::new();
    project
        .write("art/rooms/hall.glb", inside_out().finish())
        .write("art/crate.glb", crate_of(1.0))
        .write("art/notes.txt", "");
    assert_eq!(project.json("lint art", 0)["findings"][0]["severity"], "warning");
    assert_eq!(project.json("lint art --profile hpl1", 1)["findings"][0]["severity"], "error");
    project.simtest("lint art --profile openclonk", 0);
    project.simtest("lint art --strict", 1);
    project.simtest("lint art --strict --allow shadow-closed-room", 0);
    project.write("simtest.yaml", "lint: {profile: hpl1, allow: {art/rooms: [shadow-closed-room]}}");
    assert_eq!(project.json("lint art", 0)["allowed"], 1);
    project.write("art/cell.glb", inside_out().finish()).write("art/cut.glb", "glTF");
    insta::assert_snapshot!(project.simtest("lint art", 2).stdout);
    assert!(project.write("empty/x", "").simtest("lint empty", 2).stderr.contains("holds no model"));
}

#[test]
fn the_manual_has_every_rule() {
    let advice = Project::new().simtest("lint . --allow qqqq", 2).stderr;
    let rules: Vec<&str> = advice.split_once("choose from").unwrap().1.split('`').skip(1).step_by(2).collect();
    assert!(rules.len() > 20 && !advice.contains(" more\n"));
    rules
        .iter()
        .for_each(|rule| assert!(include_str!("../../docs/content.md").contains(&format!("`{rule}`")), "{rule}"));
}
