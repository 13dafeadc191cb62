//! FBX's transforms, skins, clips, materials and fittings against the format's own formulas.

#[path = "../../examples/make_assets/fbx/write.rs"]
mod write;

use base64::Engine;

use self::write::{Fbx, Property, array};
use crate::support::damage::check_damage_is_survived;
use crate::support::drawn::{self, at, check_same_points};
use crate::support::*;

const MOVE: &str = "Lcl Translation";
const TURN: &str = "Lcl Rotation";
const SCALE: &str = "Lcl Scaling";
const WINDMILL: &str = include_str!("../../scenarios/assets/fbx/windmill.fbx");
const CORNERS: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 2.0, 0.0]];

fn in_metres() -> Fbx {
    Fbx::new(false, 100.0)
}

/// Gives the node and its mesh.
fn triangle(fbx: &mut Fbx, parent: usize, name: &str, values: &[Property]) -> (usize, usize) {
    let node = fbx.node(parent, name, values);
    (node, fbx.mesh(node, &CORNERS, &[&[0, 1, 2]], ""))
}

fn project_of(fbx: &Fbx) -> Project {
    let project = Project::new();
    project.write("scenarios/m.fbx", fbx.finish());
    project
}

#[track_caller]
fn check_corners(fbx: &Fbx, mut keys: Value, moves: &[&dyn Fn(Vec3) -> Vec3]) {
    let project = project_of(fbx);
    keys["model"] = json!(project.path("scenarios/m.fbx"));
    let expected: Vec<Vec3> = moves.iter().flat_map(|by| CORNERS.map(|corner| by(corner.into()))).collect();
    check_same_points(&drawn::corners(json!({"it": keys})), &expected, 1e-4);
}

#[test]
fn pivots_offsets_and_geometric_transforms_follow_the_formula_in_any_unit_and_up() {
    let values: [Property; 9] = [
        (MOVE, &[1.0, 2.0, 3.0]),
        ("RotationOffset", &[0.5, 0.0, 0.0]),
        ("RotationPivot", &[0.0, 4.0, 0.0]),
        ("PreRotation", &[90.0, 0.0, 0.0]),
        (TURN, &[0.0, 0.0, 30.0]),
        ("ScalingOffset", &[0.0, 0.0, 1.0]),
        ("ScalingPivot", &[3.0, 0.0, 0.0]),
        (SCALE, &[2.0, 3.0, 4.0]),
        ("GeometricTranslation", &[0.0, 0.0, 7.0]),
    ];
    let [translation, offset, pivot, _, _, scale_offset, scale_pivot, scale, geometric] =
        values.map(|(_, v)| Vec3::from_slice(v));
    for (is_z_up, unit_cm) in [(false, 100.0), (true, 2.54)] {
        let mut fbx = Fbx::new(is_z_up, unit_cm);
        let (parent, _) = triangle(&mut fbx, Fbx::ROOT, "parent", &values);
        triangle(&mut fbx, parent, "child", &[(MOVE, &[5.0, 0.0, 0.0])]);
        let placed = |at: Vec3| {
            let scaled = scale_offset + scale_pivot + scale * (at - scale_pivot);
            let at = translation
                + offset
                + pivot
                + Quat::from_rotation_x(90_f32.to_radians()) * turn(30.0) * (scaled - pivot);
            unit_cm / 100.0 * if is_z_up { Vec3::new(at.x, at.z, -at.y) } else { at }
        };
        check_corners(&fbx, json!({}), &[&|at| placed(at + geometric), &|at| placed(at + Vec3::X * 5.0)]);
    }
}

#[test]
fn each_inherit_mode_scales_a_child_in_its_own_way() {
    let scale = Vec3::new(2.0, 3.0, 1.0);
    let modes: [&dyn Fn(Vec3) -> Vec3; 3] =
        [&|at| turn(90.0) * (scale * at), &|at| scale * (turn(90.0) * at), &|at| turn(90.0) * at];
    for (mode, own) in modes.into_iter().enumerate() {
        let mut fbx = in_metres();
        let (parent, _) = triangle(&mut fbx, Fbx::ROOT, "parent", &[(SCALE, &scale.to_array())]);
        triangle(
            &mut fbx,
            parent,
            "child",
            &[(MOVE, &[5.0, 0.0, 0.0]), (TURN, &[0.0, 0.0, 90.0]), ("InheritType", &[mode as f32])],
        );
        check_corners(&fbx, json!({}), &[&|at| scale * at, &|at| own(at) + Vec3::X * 10.0]);
    }
}

#[test]
fn a_clip_starts_at_its_own_beginning_and_both_it_and_a_pose_turn_about_the_pivot() {
    let mut fbx = in_metres();
    let (arm, _) = triangle(&mut fbx, Fbx::ROOT, "arm", &[("RotationPivot", &[3.0, 0.0, 0.0])]);
    let clip = fbx.clip("Rig|Spin", [1.0, 3.0]);
    fbx.curve(clip, (arm, TURN, "Z"), &[[0.0, 0.0], [4.0, 800.0]]);
    let about_pivot = |degrees| move |at: Vec3| Vec3::X * 3.0 + turn(degrees) * (at - Vec3::X * 3.0);
    // It lasts 2 s, so this is 1.555 s on the file's timeline.
    check_corners(&fbx, json!({"animation": {"clip": "Spin", "start": 2.555}}), &[&about_pivot(311.0)]);
    check_corners(&fbx, json!({"pose": {"arm": {"rotation": [0, 0, 40]}}}), &[&about_pivot(40.0)]);
}

#[test]
fn a_skin_blends_its_bones_and_leaves_loose_vertices_on_their_node() {
    let mut fbx = in_metres();
    let (_, mesh) = triangle(&mut fbx, Fbx::ROOT, "hide", &[(MOVE, &[0.0, 0.0, 9.0])]);
    let root = fbx.node(Fbx::ROOT, "root", &[]);
    let tip = fbx.node(root, "tip", &[(MOVE, &[0.0, 1.0, 0.0]), ("RotationPivot", &[0.0, 0.5, 0.0])]);
    fbx.skin(mesh, &[(root, [0.0; 3], &[1, 2], &[1.0, 1.0]), (tip, [0.0, 1.0, 0.0], &[2], &[3.0])]);
    let clip = fbx.clip("bend", [0.0, 1.0]);
    fbx.curve(clip, (tip, TURN, "Z"), &[[0.0, 0.0], [1.0, 90.0]]);
    let bent = |at: Vec3| match at.to_array() {
        [0.0, 0.0, _] => Vec3::Z * 9.0,
        [0.0, ..] => at.lerp(Vec3::new(-0.5, 1.5, 0.0), 0.75),
        _ => at,
    };
    check_corners(&fbx, json!({"animation": at("bend", 1.0)}), &[&bent]);
    assert_eq!(project_of(&fbx).json("inspect scenarios/m.fbx", 0)["bones"], 2);
}

#[test]
fn a_blend_shape_passes_through_its_in_between() {
    let mut fbx = in_metres();
    let (_, mesh) = triangle(&mut fbx, Fbx::ROOT, "face", &[]);
    let deformer = fbx.object(["Deformer", "Deformer", "BlendShape"], "", &[], "", Some(mesh));
    let kind = ["Deformer", "SubDeformer", "BlendShapeChannel"];
    let channel =
        fbx.object(kind, "smile", &[("DeformPercent", &[10.0])], &array("FullWeights", &[40, 100]), Some(deformer));
    for offset in [[4, 0, 0], [0, 0, 6]] {
        let body = array("Indexes", &[2]) + &array("Vertices", &offset);
        fbx.object(["Geometry", "Geometry", "Shape"], "", &[], &body, Some(channel));
    }
    let clip = fbx.clip("grin", [0.0, 1.0]);
    fbx.curve(clip, (channel, "DeformPercent", "DeformPercent"), &[[0.0, 0.0], [1.0, 100.0]]);
    let apex_by = |by: [f32; 3]| move |at: Vec3| at + Vec3::from(by) * at.y / 2.0;
    check_corners(&fbx, json!({}), &[&apex_by([1.0, 0.0, 0.0])]);
    for (time_s, by) in [(0.2, [2.0, 0.0, 0.0]), (0.7, [2.0, 0.0, 3.0])] {
        check_corners(&fbx, json!({"animation": at("grin", time_s)}), &[&apex_by(by)]);
    }
    let project = project_of(&fbx);
    let entities = json!({"it": {"model": project.path("scenarios/m.fbx"), "animation": at("grin", 1.0)}});
    assert!(drawn::triangles(entities)[0][0].1.abs_diff_eq(Vec3::new(0.0, -6.0, 2.0).normalize(), 1e-5));
}

#[test]
fn a_collider_takes_its_geometric_rotation() {
    let mut fbx = in_metres();
    let values: [Property; 3] =
        [(MOVE, &[0.0, 1.0, 0.0]), (SCALE, &[2.0; 3]), ("GeometricRotation", &[0.0, 0.0, 45.0])];
    let ramp = fbx.node(Fbx::ROOT, "_collider_box", &values);
    fbx.block(ramp, [-4.0, -0.1, -1.0], [4.0, 0.0, 1.0]);
    let ball = "ball: {shape: {sphere: 0.5}, position: [1, 3, 0], mass: 1}";
    let at = project_of(&fbx)
        .record(format!("{{steps: 60, entities: {{it: {{model: m.fbx}}, {ball}}}}}"))
        .last("ball")
        .position;
    assert!(at.x < 0.5);
    check_near((at.y - 1.0 - at.x) / 2_f32.sqrt(), 0.5, 0.01);
}

#[test]
fn instances_count_a_mirrored_one_still_faces_out_and_a_still_take_is_no_clip() {
    let mut fbx = in_metres();
    let (first, mesh) = triangle(&mut fbx, Fbx::ROOT, "first", &[]);
    for key in [SCALE, "GeometricScaling"] {
        let copy = fbx.node(Fbx::ROOT, key, &[(key, &[-1.0, 1.0, 1.0])]);
        fbx.connect(mesh, copy);
    }
    let take = fbx.clip("Take 001", [0.0, 1.0]);
    fbx.curve(take, (first, MOVE, "X"), &[[0.0, 0.0], [1.0, 0.0]]);
    let project = project_of(&fbx);
    let facts = project.json("inspect scenarios/m.fbx", 0);
    assert_eq!([&facts["triangles"], &facts["clips"]], [&json!(3), &json!([])]);
    for [(a, normal), (b, _), (c, _)] in drawn::triangles(json!({"it": {"model": project.path("scenarios/m.fbx")}})) {
        assert_eq!([(b - a).cross(c - a), normal], [Vec3::Z * 2.0, Vec3::Z]);
    }
}

/// A square that fills [`quarters`], with the whole of an image on it, and this material.
fn square(layers: &str, values: &[Property]) -> (Fbx, usize) {
    let (mut fbx, points) = (in_metres(), [[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [1.0, 1.0, 0.0], [-1.0, 1.0, 0.0]]);
    let node = fbx.node(Fbx::ROOT, "square", &[]);
    fbx.mesh(node, &points, &[&[0, 1, 2, 3]], &(layer("UV", array("UV", &[0, 0, 1, 0, 1, 1, 0, 1])) + layers));
    let material = fbx.material(node, "paint", values);
    (fbx, material)
}

fn layer(kind: &str, values: String) -> String {
    let mapping = "MappingInformationType: \"ByPolygonVertex\"\nReferenceInformationType: \"Direct\"";
    format!("LayerElement{kind}: 0 {{\n{mapping}\n{values}}}\n")
}

/// The top left, top right and bottom left pixels of a view of 2 × 2, on black.
fn quarters(project: &Project, ambient: f32) -> [[u8; 3]; 3] {
    let scenario = json!({"steps": 0, "ambient": ([ambient; 3]), "background": [0, 0, 0], "lights": {},
        "entities": {"it": {"model": "m.fbx"}},
        "cameras": {"main": {"position": [0, 0, 5], "look_at": [0, 0, 0], "orthographic": 2, "size": [2, 2]}}});
    let frame = project.record(scenario.to_string()).frame("main-0000");
    [(0, 0), (1, 0), (0, 1)].map(|place| frame[place].0)
}

#[test]
fn colours_vertex_colours_emission_and_opacity_show() {
    let orange: Property = ("DiffuseColor", &[1.0, 0.5, 0.0]);
    let colors = layer("Color", array("Colors", &[0.2, 1.0, 1.0, 1.0].repeat(4)));
    let cases: [(&str, &[Property], f32, [u8; 3]); 4] = [
        ("", &[orange], 1.0, [255, 128, 0]),
        (&colors, &[orange], 1.0, [51, 128, 0]),
        ("", &[orange, ("EmissiveColor", &[0.0, 0.2, 1.0])], 0.0, [0, 51, 255]),
        (
            "",
            &[("DiffuseColor", &[1.0; 3]), ("TransparentColor", &[1.0; 3]), ("TransparencyFactor", &[0.75])],
            1.0,
            [137; 3],
        ),
    ];
    for (layers, values, ambient, expected) in cases {
        assert_eq!(quarters(&project_of(&square(layers, values).0), ambient)[0], expected, "{values:?}");
    }
}

#[test]
fn a_texture_is_upright_embedded_or_beside_the_file_and_takes_a_transform_and_an_opacity_map() {
    let image = png(2, 2, |x, y| [255 * x as u8, 255 * y as u8, 255]);
    let textured = |content: &str, values: &[Property], uses: &[&str]| {
        let (mut fbx, material) = square("", &[("DiffuseColor", &[0.5; 3])]);
        for (property, file) in uses.iter().zip(["C:\\Art\\Wall.PNG", "holes.png"]) {
            let name = format!("RelativeFilename: \"{file}\"\n");
            let texture = fbx.object(["Texture", "Texture", ""], "", values, &name, None);
            fbx.object(["Video", "Video", "Clip"], "", &[], &(name + content), Some(texture));
            fbx.connect_to(texture, material, property);
        }
        project_of(&fbx)
    };
    let [blue, magenta, cyan, white] = [[0, 0, 255], [255, 0, 255], [0, 255, 255], [255; 3]];
    let content = format!("Content: , \"{}\"\n", base64::prelude::BASE64_STANDARD.encode(&image));
    assert_eq!(quarters(&textured(&content, &[], &["DiffuseColor"]), 1.0), [blue, magenta, cyan]);
    // U takes -V, and V takes U.
    let turned = textured(&content, &[("Rotation", &[0.0, 0.0, 90.0])], &["DiffuseColor"]);
    assert_eq!(quarters(&turned, 1.0), [cyan, blue, white]);

    let project = textured("", &[], &["DiffuseColor", "TransparentColor"]);
    let findings = project.json("lint scenarios/m.fbx", 1)["findings"].to_string();
    assert!(findings.contains("missing-texture") && findings.contains("Wall.PNG"), "{findings}");
    project
        .write("scenarios/m.fbm/wall.png", image)
        .write("scenarios/holes.png", png(2, 1, |x, _| [255 - 255 * x as u8; 3]));
    assert_eq!(quarters(&project, 1.0), [blue, [0; 3], cyan]);
}

#[test]
fn a_camera_looks_along_its_x_or_at_its_target_and_a_light_shines_down_its_y() {
    for has_target in [false, true] {
        let (mut fbx, _) = square("", &[("DiffuseColor", &[1.0; 3])]);
        let sun = fbx.node(Fbx::ROOT, "sun", &[(TURN, &[30.0, 0.0, 0.0])]);
        fbx.object(
            ["NodeAttribute", "NodeAttribute", "Light"],
            "",
            &[("LightType", &[1.0]), ("Intensity", &[80.0])],
            "",
            Some(sun),
        );
        let eye = fbx.node(
            Fbx::ROOT,
            "eye",
            &[(MOVE, &[0.0, 0.0, 4.0]), (TURN, &[0.0, if has_target { 10.0 } else { 90.0 }, 0.0])],
        );
        let lens: [Property; 2] = [("ApertureMode", &[2.0]), ("FieldOfView", &[90.0])];
        fbx.object(["NodeAttribute", "NodeAttribute", "Camera"], "", &lens, "", Some(eye));
        if has_target {
            fbx.connect_to(sun, eye, "LookAtProperty");
        }
        let yaml = "{steps: 0, ambient: [0, 0, 0], background: [0, 0, 0], lights: {}, entities: {it: {model: m.fbx}},
            cameras: {main: {from: it_eye, size: [40, 40]}}}";
        let frame = project_of(&fbx).record(yaml).frame("main-0000");
        assert_eq!(frame.pixels().filter(|pixel| pixel[0] > 0).count(), 100);
        check_near(frame[(20, 20)][0].into(), level(0.8 * 0.5), 3.0);
    }
}

#[test]
fn markers_make_a_door_that_hangs_on_its_pivot_and_lint_sees_pivots_and_quads() {
    let mut fbx = Fbx::new(false, 1.0);
    let door = fbx.node(Fbx::ROOT, "door", &[]);
    let collider = fbx.node(door, "_collider_box", &[]);
    let hinge = fbx.node(Fbx::ROOT, "_joint_hinge_door_null_0_40_hinge", &[("RotationPivot", &[100.0, 0.0, 0.0])]);
    for node in [door, collider] {
        fbx.block(node, [100.0, -50.0, -5.0], [200.0, 50.0, 5.0]);
    }
    fbx.block(hinge, [99.0, -50.0, -1.0], [101.0, 50.0, 1.0]);
    let project = project_of(&fbx);
    let recording = project.record("{steps: 90, gravity: [0, 0, -9], entities: {it: {model: m.fbx, mass: 5}}}");
    check_near(recording.joint("it_hinge")[90], 40.0, 1.0);
    let State { position, rotation, .. } = recording.last("it_door");
    assert!((position + rotation * Vec3::X).abs_diff_eq(Vec3::X, 0.01), "{position}");
    let findings = project.json("lint scenarios/m.fbx --profile hpl1", 1)["findings"].to_string();
    assert!(findings.contains("extra-pivot") && findings.matches("has 6 faces").count() == 1, "{findings}");

    let mut still = in_metres();
    triangle(&mut still, Fbx::ROOT, "sign", &[("RotationPivot", &[1.0, 0.0, 0.0])]);
    let findings = Output::of(&mut project_of(&still).command("lint scenarios/m.fbx --profile hpl1")).stdout;
    assert!(!findings.contains("extra-pivot") && !findings.contains("non-triangle"), "{findings}");
}

#[test]
fn text_is_read_however_it_is_saved_and_faults_are_refused() {
    let mut fbx = in_metres();
    triangle(&mut fbx, Fbx::ROOT, "café", &[]);
    let (text, project) = (fbx.finish().replace('\n', "\r\n"), Project::new());
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [format!("\u{feff}{text}").into_bytes(), utf16, text.clone().into_bytes()] {
        assert!(project.write("M.FBX", bytes).simtest("inspect M.FBX", 0).stdout.contains("café"));
    }
    let line = text.lines().position(|line| line.starts_with("Vertices")).unwrap() + 1;
    let cases = [
        (text.replace("0,1,-3", "0,7,-3"), "an index is out of range".to_owned()),
        (text.replace("0,2,0", "0,nan,0"), "not a number".to_owned()),
        (text[..text.find("Vertices").unwrap() + 11].to_owned(), format!("by line {line}, ")),
        ("v 0 0 0\nf 1 1 1\n".to_owned(), "this is not an FBX file".to_owned()),
        (WINDMILL.replacen("a: 0,184744632000", "a: 0,9000000000000000000", 1), "whose time is too large".to_owned()),
        (String::new(), "empty".to_owned()),
    ];
    for (text, cause) in cases {
        let message = project.write("M.FBX", text).simtest("inspect M.FBX", 2).stderr;
        assert!(message.contains("M.FBX") && message.contains(&cause), "{message}");
    }
}

#[test]
fn keys_that_would_be_too_many_are_refused_before_any_is_baked() {
    let mut fbx = in_metres();
    let (arm, _) = triangle(&mut fbx, Fbx::ROOT, "arm", &[]);
    // Each of these turns takes 100 s, and so 4,096 samples. Baked, they would take gigabytes.
    let keys = Vec::from_iter((0..20_000).map(|key| [key as f32 * 100.0, (key % 2) as f32 * 90.0]));
    let clip = fbx.clip("Rock", [0.0, 2e6]);
    fbx.curve(clip, (arm, TURN, "Z"), &keys);
    Project::new().write("m.fbx", fbx.finish()).simtest("inspect m.fbx", 2).says("numbers in the keys of its clips");
}

#[test]
fn cut_and_scrambled_files_are_survived() {
    let project = Project::new();
    project.write("hurt.fbx", WINDMILL);
    check_damage_is_survived(&project, "hurt.fbx", "hurt.fbx");
}
