//! OGRE's meshes and skeletons against OpenClonk's formulas.

#[path = "../../examples/make_assets/ogre/write.rs"]
mod write;

use self::write::{Figure, Submesh, Vertex};
use crate::support::damage::check_damage_is_survived;
use crate::support::drawn::{self, at, check_same_points};
use crate::support::*;

const SIDES: [Vec3; 3] = [Vec3::new(0.0, 0.0, 1.0), Vec3::new(0.0, 0.0, -1.0), Vec3::new(0.0, 2.0, 0.0)];

fn about(axis: Vec3, degrees: f32) -> Quat {
    Quat::from_axis_angle(axis, degrees.to_radians())
}

fn triangle(corners: [Vec3; 3], weights: [&[(u16, f32)]; 3]) -> Submesh {
    let vertex = |n: usize| Vertex { position: corners[n], normal: Vec3::X, weights: weights[n].to_vec() };
    Submesh { name: "part", material: "Paint", vertices: (0..3).map(vertex).collect(), faces: vec![[0, 1, 2]] }
}

/// A triangle that faces +X, on a root and two arms. A child's handle is lower than its parent's.
fn figure() -> Figure {
    let (still, none) = (Vec3::ZERO, Quat::IDENTITY);
    let swing = vec![(0.5, still, none), (1.5, Vec3::new(1.0, 2.0, 3.0), -about(Vec3::Y, 120.0))];
    Figure {
        submeshes: vec![triangle(SIDES, [&[(2, 1.0)], &[(2, 0.5)], &[(0, 3.0), (2, 1.0)]])],
        bones: vec![
            ("arm.L", Some(2), Vec3::X, about(Vec3::X, 90.0)),
            ("arm.R", Some(2), -Vec3::X, about(Vec3::X, 90.0)),
            ("eleven_long", None, Vec3::Y, none),
        ],
        clips: vec![("Swing.L", 2.5, vec![(0, swing)]), ("Lift", 0.0, vec![(2, vec![(0.0, Vec3::Y, none)])])],
    }
}

fn project_of(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Project {
    let project = Project::new();
    project.write("scenarios/m.material", "material Paint { technique { pass { diffuse 1 1 1 } } }");
    files.into_iter().for_each(|(name, bytes)| _ = project.write(&format!("scenarios/{name}"), bytes));
    project
}

fn corners(project: &Project, file: &str, mut keys: Value) -> Vec<Vec3> {
    keys["model"] = json!(project.path("scenarios").join(file));
    drawn::corners(json!({"it": keys}))
}

#[test]
fn every_form_and_either_up_gives_the_same_skinned_pose() {
    // The apex is a quarter on the root, which stays, and the key's translation is in the parent's frame.
    let (bind, arm) = (about(Vec3::X, 90.0), Vec3::new(1.0, 1.0, 0.0));
    let swung = arm + Vec3::new(1.0, 2.0, 3.0) + bind * about(Vec3::Y, 120.0) * bind.inverse() * (SIDES[2] - arm);
    let expected = [SIDES[0], SIDES[1], SIDES[2].lerp(swung, 0.75)];
    for (figure, up) in [(figure(), "y"), (figure().z_up(), "z")] {
        let binaries = [("1.40", false), ("1.41", true), ("1.8", false), ("1.100", true)];
        for files in
            binaries.map(|(version, is_big)| figure.binary("m", version, is_big)).into_iter().chain([figure.xml("m")])
        {
            let found =
                corners(&project_of(files.clone()), &files[0].0, json!({"up": up, "animation": at("Swing.L", 1.5)}));
            assert!(found.iter().zip(expected).all(|(a, b)| a.abs_diff_eq(b, 1e-4)), "{up} {}: {found:?}", files[0].0);
        }
    }
}

#[test]
fn keys_hold_then_blend_along_the_short_chord_then_return_to_the_first() {
    let recording = project_of(figure().binary("m", "1.8", false))
        .record("{steps: 14, rate: 4, entities: {it: {model: m.mesh, animation: Swing.L}}}");
    let shares = [0.0, 0.0, 0.0, 0.25, 0.5, 0.75, 1.0, 0.75, 0.5, 0.25, 0.0, 0.0, 0.0, 0.25, 0.5];
    for ((position, rotation), share) in recording.track("it::arm.L").into_iter().zip(shares) {
        let chord = (Quat::IDENTITY * (1.0 - share) + about(Vec3::Y, 120.0) * share).normalize();
        assert!(position.abs_diff_eq(Vec3::X + Vec3::new(1.0, 2.0, 3.0) * share, 1e-5), "{position} at {share}");
        check_near(rotation.dot(about(Vec3::X, 90.0) * chord).abs(), 1.0, 1e-6);
    }
}

#[test]
fn a_clip_may_have_no_length_or_end_before_its_last_key() {
    let mut figure = figure();
    figure.clips[0].1 = 1.0;
    let project = project_of(figure.xml("m"));
    check_same_points(
        &corners(&project, "m.mesh.xml", json!({"animation": "Lift"})),
        &SIDES.map(|at| at + Vec3::Y),
        1e-5,
    );
    let held =
        project.record("{steps: 0, entities: {it: {model: m.mesh.xml, animation: {clip: 0, start: 9, loop: false}}}}");
    assert_eq!(held.track("it::arm.L")[0].0, Vec3::new(1.5, 1.0, 1.5));
}

#[test]
fn a_one_sided_clip_gains_its_mirror_image_which_is_not_listed() {
    let project = project_of(figure().binary("m", "1.8", false));
    assert_eq!(project.json("inspect scenarios/m.mesh", 0)["clips"].as_array().unwrap().len(), 2);
    let recording =
        project.record("{steps: 0, entities: {it: {model: m.mesh, animation: {clip: Swing.R, start: 1.5}}}}");
    let (position, rotation) = recording.track("it::arm.R")[0];
    assert_eq!((position, recording.track("it::arm.L")[0].0), (Vec3::new(-2.0, 2.0, 3.0), Vec3::X));
    check_near(rotation.dot(about(Vec3::X, 90.0) * about(Vec3::Y, -120.0)).abs(), 1.0, 1e-6);
}

#[test]
fn a_skeleton_lends_its_clips_and_is_no_model_of_a_folder() {
    let bare = Figure { clips: Vec::new(), ..figure() };
    let project =
        project_of(bare.binary("m", "1.8", false).into_iter().chain(figure().xml("more").into_iter().skip(1)));
    let keys = json!({"clips": [project.path("scenarios/more.skeleton.xml")], "animation": "Lift"});
    check_same_points(&corners(&project, "m.mesh", keys), &SIDES.map(|at| at + Vec3::Y), 1e-5);
    project.simtest("new scenarios", 0);
    assert!(project.files("scenarios").keys().all(|name| !(name.contains("more") && name.ends_with(".yaml"))));
}

#[test]
fn a_vertex_with_no_bone_follows_the_root_only_where_y_is_up() {
    let loose = Figure { submeshes: vec![triangle(SIDES, [&[]; 3])], ..figure() };
    for (figure, up, lift) in [(loose.clone(), "y", Vec3::Y), (loose.z_up(), "z", Vec3::ZERO)] {
        let found = corners(&project_of(figure.xml("m")), "m.mesh.xml", json!({"up": up, "animation": "Lift"}));
        check_same_points(&found, &SIDES.map(|at| at + lift), 1e-5);
    }
}

#[test]
fn an_attachment_is_the_same_in_any_mix_of_ups_and_takes_the_games_matrix() {
    let project = project_of([figure().xml("y"), figure().z_up().xml("z")].concat());
    for [host, item] in [["y", "y"], ["y", "z"], ["z", "y"]] {
        let entity = |up: &str| json!({"model": project.path(&format!("scenarios/{up}.mesh.xml")), "up": up});
        let mut entities = json!({"a": entity(item), "b": entity(host)});
        // 5 to the right of the screen is 5 along the bone's -Z, which its quarter turn has made the world's +Y.
        let transform = [1000, 0, 0, 5000, 0, 1000, 0, 0, 0, 0, 1000, 0];
        entities["a"]["attach"] = json!({"to": "b", "bone": "arm.L", "by": "eleven_long", "transform": transform});
        let expected = SIDES.map(|at| Vec3::new(1.0, 6.0, 0.0) + about(Vec3::X, 90.0) * (at - Vec3::Y));
        check_same_points(&drawn::corners(entities)[..3], &expected, 1e-4);
    }
}

#[test]
fn twelve_numbers_act_in_the_games_screen_frame_and_moves_do_not() {
    let project = project_of(figure().xml("m"));
    // A quarter turn clockwise, and then 3 down.
    let matrix = json!([0, -1000, 0, 0, 1000, 0, 0, 3000, 0, 0, 1000, 0]);
    let expected = [Vec3::new(0.0, -2.0, 0.0), Vec3::new(0.0, -4.0, 0.0), Vec3::new(0.0, -3.0, -2.0)];
    for key in ["mesh_transform", "draw_transform"] {
        check_same_points(&corners(&project, "m.mesh.xml", json!({key: matrix})), &expected, 1e-5);
        let moves = json!({key: [{"rotate": [-90, 0, 0]}, {"translate": [0, -3, 0]}]});
        check_same_points(&corners(&project, "m.mesh.xml", moves), &expected, 1e-5);
    }
}

#[test]
fn a_picture_is_taken_from_the_games_side_and_under_its_matrix_as_the_game_frames_it() {
    let project = project_of(figure().xml("m"));
    let extent = |keys: &str, size: [u32; 2]| {
        let entities = format!("entities: {{it: {{model: m.mesh.xml, position: [7, 8, 9], {keys}}}}}");
        let yaml = format!(
            "{{steps: 0, background: [0, 0, 0], {entities}, cameras: {{main: {{picture: it, size: {size:?}}}}}}}"
        );
        let frame = project.record(yaml).frame("main-0000");
        let lit = || {
            frame.enumerate_pixels().filter(|(.., pixel)| pixel.0 != [0; 3]).map(|(x, y, _)| [x, y].map(|n| n as f32))
        };
        [0, 1].map(|axis| [least(lit().map(|at| at[axis])), most(lit().map(|at| at[axis])) + 1.0]).concat()
    };
    let cases = [
        ("", [84, 84], [2.0, 82.0, 2.0, 82.0]),
        ("picture_transform: [{scale: 0.5}, {translate: [0.5, 0, 0]}]", [84, 84], [42.0, 82.0, 22.0, 62.0]),
        // With no margin, and about the origin, which is in the middle of the lower edge.
        ("picture_transform: [500,0,0,500, 0,500,0,0, 0,0,500,0]", [80, 80], [40.0, 80.0, 40.0, 80.0]),
        // The eye is √3 away, so this halves its size.
        ("picture_transform: [1000,0,0,0, 0,1000,0,0, 0,0,1000,-1732], scale: 3", [160, 80], [60.0, 100.0, 20.0, 60.0]),
    ];
    for (keys, size, expected) in cases {
        let found = extent(keys, size);
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= 1.0), "{keys}: {found:?}");
    }
}

#[test]
fn strips_shared_vertices_and_split_buffers_are_read_however_the_file_is_saved() {
    let points = [[0, 0], [1, 0], [0, 1], [1, 1], [9, 9]]
        .map(|[x, y]| format!(r#"<vertex><position z="0" y="{y}" x="{x}"/></vertex>"#));
    let xml = format!(
        "<mesh><!-- café -->\r\n<sharedgeometry vertexcount='5'><vertexbuffer>{}</vertexbuffer><vertexbuffer>{}</vertexbuffer>\
         </sharedgeometry><submeshes><submesh material='Paint' usesharedvertices='True' operationtype='triangle_strip'>\
         <faces><face v1='0' v2='1' v3='2'/><face v1='3'/></faces></submesh></submeshes></mesh>",
        points.concat(),
        "<vertex><normal x='0' y='3' z='4'/></vertex>".repeat(5),
    );
    let utf16 = format!("\u{feff}{xml}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [xml.clone().into_bytes(), utf16, xml.chars().map(|letter| letter as u8).collect()] {
        let project = project_of([("Ä b.MESH.XML".to_owned(), bytes)]);
        let triangles = drawn::triangles(json!({"it": {"model": project.path("scenarios/Ä b.MESH.XML")}}));
        assert_eq!(triangles.len(), 2);
        for [(a, normal), (b, _), (c, _)] in triangles {
            assert!((b - a).cross(c - a) == Vec3::Z && normal.abs_diff_eq(Vec3::new(0.0, 0.6, 0.8), 1e-6));
        }
    }
}

#[test]
fn a_submesh_can_be_a_marker_on_its_bone() {
    let mut figure = figure();
    let corners = [Vec3::new(0.5, 0.0, -1.0), Vec3::new(1.5, 3.0, -1.0), Vec3::new(0.5, 0.0, 1.0)];
    figure.submeshes.push(Submesh { name: "_collider_box", material: "None", ..triangle(corners, [&[(0, 1.0)]; 3]) });
    let project = project_of(figure.binary("m", "1.8", false));
    assert_eq!(project.json("inspect scenarios/m.mesh", 0)["triangles"], 1);
    let ball = "ball: {shape: {sphere: 0.25}, position: [1, 4.3, 0], mass: 1}";
    let recording =
        project.record(format!("{{steps: 60, entities: {{it: {{model: m.mesh, animation: Lift}}, {ball}}}}}"));
    check_near(recording.last("ball").position.y, 4.25, 0.01);
}

#[test]
fn a_joints_marker_is_a_pin_along_its_longest_side() {
    let mut figure = Figure { clips: Vec::new(), ..figure() };
    let marker = |name, corners: [[f32; 3]; 3]| Submesh { name, ..triangle(corners.map(Vec3::from), [&[(2, 1.0)]; 3]) };
    figure.submeshes.push(marker("_collider_box", [[4.0, 0.0, -1.0], [5.0, 1.0, -1.0], [4.0, 0.0, 1.0]]));
    figure
        .submeshes
        .push(marker("_joint_hinge_eleven_long_null_30_30_pin", [[2.9, 0.4, -1.0], [3.1, 0.6, -1.0], [3.0, 0.5, 1.0]]));
    let recording = project_of(figure.xml("m")).record("{steps: 90, entities: {it: {model: m.mesh.xml, mass: 1}}}");
    let (State { position, rotation, .. }, anchor) = (recording.last("it_eleven_long"), Vec3::new(3.0, 0.5, 0.0));
    check_near(rotation.dot(turn(-30.0)).abs(), 1.0, 1e-4);
    assert!((position + rotation * (anchor - Vec3::Y)).abs_diff_eq(anchor, 0.01), "{position}");
}

#[test]
fn faults_are_refused_where_they_are() {
    let cases = [
        ("mesh", r#"v3="2""#, r#"v3="7""#, "m.mesh.xml:3:1", "refers to vertex 7, and there are only 3"),
        ("mesh", r#"vertexindex="2""#, r#"vertexindex="3""#, "m.mesh.xml:17:1", "assigned to vertex 3"),
        ("mesh", r#"boneindex="0""#, r#"boneindex="9""#, "m.mesh.xml", "refers to bone 9, which its skeleton lacks"),
        ("mesh", r#"y="2""#, r#"y="NaN""#, "m.mesh.xml:11", "`y` must be a number"),
        ("mesh", "m.skeleton", "n.skeleton", "m.mesh.xml", "the skeleton `n.skeleton.xml` was not found"),
        (
            "skeleton",
            r#"track bone="arm.L""#,
            r#"track bone="arm.l""#,
            "m.skeleton.xml:13:1",
            "there is no bone `arm.l`",
        ),
        ("skeleton", r#"id="1""#, r#"id="0""#, "m.skeleton.xml:4:1", "both have the number 0"),
        (
            "skeleton",
            r#"bone="arm.R" parent="eleven_long""#,
            r#"bone="eleven_long" parent="arm.L""#,
            "m.skeleton.xml",
            "in a circle",
        ),
    ];
    for (kind, from, to, place, cause) in cases {
        let project = project_of(figure().xml("m"));
        let message = project
            .edit(&format!("scenarios/m.{kind}.xml"), from, to)
            .simtest("inspect scenarios/m.mesh.xml", 2)
            .stderr;
        assert!(message.contains(place) && message.contains(cause), "{message}");
    }
    let [(_, mut huge), _] = figure().binary("m", "1.8", false);
    huge[44..48].fill(0xff);
    let [(_, future), _] = figure().binary("m", "2.1", false);
    for (bytes, cause) in
        [(huge, "at byte 49, the file ends too soon"), (future, "version 2.1"), (vec![], "not an OGRE mesh")]
    {
        let message = Project::new().write("m.mesh", bytes).simtest("inspect m.mesh", 2).stderr;
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn cut_and_scrambled_files_are_survived() {
    for files in [figure().binary("hurt", "1.8", false), figure().xml("hurt")] {
        let project = project_of(files.clone());
        for (name, _) in &files {
            check_damage_is_survived(&project, &format!("scenarios/{}", files[0].0), &format!("scenarios/{name}"));
        }
    }
}
