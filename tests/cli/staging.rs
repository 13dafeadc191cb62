//! Poses, attachments, transforms, cameras, culling and effects against ray casts and formulas.

use crate::support::glb::{Glb, Surface};
use crate::support::rays::{FRONT, check_outline, moved, silhouettes};
use crate::support::*;

fn bar() -> Surface {
    Surface::default().block([0.0, -0.2, -0.2], [1.0, 0.2, 0.2])
}

/// A bar called `part`, with the node `tip` at its end and `grip` in its middle.
fn arm() -> Glb {
    let mut glb = model_of(bar(), [1.0; 3], None);
    glb.node(Some(0), json!({"name": "tip", "translation": [1, 0, 0]}));
    glb.node(Some(0), json!({"name": "grip", "translation": [0.5, 0, 0], "rotation": turn(-90.0).to_array()}));
    glb
}

fn lit_pixels(frame: &image::RgbImage) -> Vec<(u32, u32)> {
    frame.enumerate_pixels().filter(|(.., pixel)| pixel.0 != [0; 3]).map(|(x, y, _)| (x, y)).collect()
}

/// The least and most X, then Y, of the pixels that are not black.
fn extent(frame: &image::RgbImage) -> [u32; 4] {
    let (xs, ys): (Vec<u32>, Vec<u32>) = lit_pixels(frame).into_iter().unzip();
    [xs.iter().min(), xs.iter().max(), ys.iter().min(), ys.iter().max()].map(|end| *end.unwrap())
}

/// With a pixel for each 0.1 m, and the origin at the corner of pixel 20, 20.
const SQUARE_ON: &str = "position: [0, 0, 9], look_at: [0, 0, 0], orthographic: 4, size: [40, 40]";

fn shoot(project: &Project, entities: &str, keys: &str, camera: &str) -> image::RgbImage {
    let yaml = format!(
        "{{steps: 0, background: [0, 0, 0], entities: {{{entities}}}, cameras: {{main: {{{camera}}}}}, {keys}}}"
    );
    project.record(yaml).frame("main-0000")
}

#[test]
fn nested_attachments_follow_a_bone_that_is_being_posed() {
    let entities = json!({
        "z": {"model": "m.glb", "pose": {"part": {"rotation": [0, 0, 20]}}},
        "m": {"model": "m.glb", "position": [9, 9, 9], "attach": {"to": "z", "bone": "tip", "by": "grip"}},
        "a": {"model": "m.glb", "position": [-9, 0, 0]},
    });
    let timeline = json!([
        {"at": 0, "pose": {"entity": "z", "bones": {"part": {"rotation": [0, 0, 60]}}, "over": 20}},
        {"at": 9, "attach": {"entity": "a", "to": "m", "bone": "tip"}},
    ]);
    let frame = with(arm()).record(silhouettes(10, entities, timeline)).frame("main-0010");
    let first = |point: Vec3| turn(40.0) * point;
    let second = |point: Vec3| first(Vec3::X + turn(90.0) * (point - Vec3::X / 2.0));
    let bar = bar().triangles;
    check_outline(
        &frame,
        FRONT,
        &[moved(&bar, first), moved(&bar, second), moved(&bar, |point| second(point + Vec3::X))].concat(),
    );
}

#[test]
fn an_attachment_leaves_its_body_and_a_sound_is_tracked() {
    let recording = with(arm()).record(
        "{steps: 4, gravity: [0, 0, 0], timeline: [{at: 2, detach: ball}], entities: {host: {model: m.glb, position: [0, 5, 0]},
          ball: {shape: {sphere: 0.1}, mass: 1, attach: {to: host, bone: tip}}, bell: {parent: ball, position: [0, 0, 2], sound: ding.ogg}}}",
    );
    assert!(recording.body("ball").iter().all(|state| state.position == Vec3::ZERO));
    let track = recording.track("bell::(sound ding.ogg)");
    assert_eq!([track[2].0, track[3].0], [Vec3::new(1.0, 5.0, 2.0), Vec3::new(0.0, 0.0, 2.0)]);
}

#[test]
fn the_mesh_transform_comes_before_the_draw_transform() {
    let entity = json!({
        "model": "m.glb", "position": [-1, 0, 0],
        "mesh_transform": [{"scale": 2}, {"rotate": [0, 0, 30]}],
        "draw_transform": [-1000, 0, 0, 2500, 0, 1000, 0, 500, 0, 0, 1000, 0],
    });
    let frame = with(arm()).record(silhouettes(0, json!({"it": entity}), json!([]))).frame("main-0000");
    let expected =
        moved(&bar().triangles, |point| turn(30.0) * point * Vec3::new(-2.0, 2.0, 2.0) + Vec3::new(1.5, 0.5, 0.0));
    check_outline(&frame, FRONT, &expected);
}

#[test]
fn only_the_draw_transform_carries_the_light_with_it() {
    let sun = "ambient: [0, 0, 0], lights: {sun: {type: directional, direction: [0, -1, 0], shadows: false}}";
    let top_is_lit = |key: &str| {
        let frame = shoot(
            &Project::new(),
            &format!("it: {{shape: {{sphere: 1}}, {key}: [{{rotate: [0, 0, 180]}}]}}"),
            sun,
            SQUARE_ON,
        );
        [frame[(20, 14)][0] > 0, frame[(20, 26)][0] > 0]
    };
    assert_eq!([top_is_lit("mesh_transform"), top_is_lit("draw_transform")], [[true, false], [false, true]]);
}

#[test]
fn a_picture_frames_its_entity_alone_at_any_size() {
    let picture = |keys: &str| {
        let entities =
            format!("it: {{shape: {{quad: [2, 1]}}, position: [3, 4, 5], {keys}}}, other: {{shape: {{sphere: 9}}}}");
        extent(&shoot(&Project::new(), &entities, "", "picture: it, size: [84, 84]"))
    };
    // It leaves a margin of 5%.
    for keys in ["scale: 0.01", "scale: 300", "mesh_transform: [{scale: [1, 5, 1]}]"] {
        assert_eq!(picture(keys), [2, 81, 22, 61]);
    }
    assert_eq!(picture("picture_transform: [{rotate: [0, 0, 90]}, {scale: 0.5}]"), [32, 51, 22, 61]);
}

#[test]
fn billboards_face_the_camera() {
    let seen = |kind: &str| {
        let entity = format!("it: {{shape: {{quad: [2, 2]}}, billboard: {kind}, material: {{unlit: true}}}}");
        extent(&shoot(
            &Project::new(),
            &entity,
            "",
            "position: [-6, 8, 0], look_at: [0, 0, 0], orthographic: 4, size: [40, 40]",
        ))
    };
    // An upright one is foreshortened to 6/10.
    assert_eq!([seen("point"), seen("axis")], [[10, 29, 10, 29], [10, 29, 14, 25]]);
}

#[test]
fn particles_fly_by_their_formula_and_their_seed() {
    let frame = |keys: &str| {
        shoot(
            &Project::new(),
            &format!("it: {{position: [-1, 0, 0], particles: {{size: 0.2, {keys}}}}}"),
            "",
            SQUARE_ON,
        )
    };
    let one = "rate: 0.1, life: 2, warm_up: 1, spread: 0, velocity: [2, 1, 0], acceleration: [0, -4, 0]";
    assert_eq!(extent(&frame(one)), [29, 30, 29, 30]);
    let cloud = |seed: u32| frame(&format!("warm_up: 2, spread: 60, variation: 0.5, seed: {seed}"));
    assert!(cloud(1) == cloud(1) && cloud(1) != cloud(2));
}

#[test]
fn a_models_light_and_camera_ride_on_their_nodes() {
    let mut glb = Glb::new();
    glb.json["extensions"] =
        json!({"KHR_lights_punctual": {"lights": [{"type": "point", "intensity": 2.0 * std::f32::consts::PI}]}});
    glb.json["cameras"] =
        json!([{"type": "orthographic", "orthographic": {"xmag": 2, "ymag": 2, "znear": 0.1, "zfar": 9}}]);
    glb.node(
        None,
        json!({"name": "bulb", "translation": [0, 0, 2], "extensions": {"KHR_lights_punctual": {"light": 0}}}),
    );
    glb.node(None, json!({"name": "lens", "translation": [0, 0, 5], "camera": 0}));
    let project = with(glb);
    let entities = "rig: {model: m.glb, position: [7, 0, 0], rotation: [0, 90, 0]}, wall: {parent: rig, shape: {quad: [2, 2]}, material: {color: [1, 1, 1]}}";
    let own =
        "rig_bulb: {intensity: 0}, own: {type: point, parent: rig, bone: bulb, position: [0, 0, -1], intensity: 0.25}";
    for (lights, light) in [("", 0.5), (own, 0.25)] {
        let frame = shoot(
            &project,
            entities,
            &format!("ambient: [0, 0, 0], lights: {{{lights}}}"),
            "from: rig_lens, size: [40, 40]",
        );
        assert_eq!(extent(&frame), [10, 29, 10, 29]);
        check_near(frame[(20, 20)][0].into(), level(light), 1.5);
    }
}

#[test]
fn instances_share_a_call_and_what_is_out_of_view_is_not_drawn() {
    let mut glb = model_of(bar(), [1.0; 3], None);
    let places = [[-1.0, 0.0, 0.0], [0.5, 1.0, 0.0], [0.0, 2.0, -1.0], [50.0, 0.0, 0.0], [0.0, 0.0, 20.0]];
    glb.json["nodes"][0]["extensions"] =
        json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": glb.floats(&places)}}});
    let project = with(glb);
    let frame = project.record(silhouettes(0, json!({"it": {"model": "m.glb"}}), json!([]))).frame("main-0000");
    check_outline(
        &frame,
        FRONT,
        &places.map(|place| moved(&bar().triangles, |point| point + Vec3::from(place))).concat(),
    );
    project.edit(CASE, "{", "{\"lights\": {}, ").simtest("accept", 0);
    let golden: Value = project.read("goldens/case/golden.json").parse().unwrap();
    let work = ["draw_calls", "triangles", "volume_triangles"].map(|count| golden["frames"][0]["work"][count].clone());
    assert_eq!(work, [1, 36, 0]);
}

#[test]
fn debug_views_draw_what_they_name_where_it_is() {
    let block = "it: {shape: {box: [1.9, 0.9, 1.1]}, obstacle: box, material: {unlit: true, color: [0, 0, 0]}}";
    let view = |entities: &str, debug: &str, camera: &str| {
        shoot(&Project::new(), entities, "", &format!("{camera}, debug: {debug}"))
    };
    assert_eq!(extent(&view(block, "colliders", SQUARE_ON)), [10, 29, 15, 24]);
    assert_eq!(extent(&view(block, "obstacles", &SQUARE_ON.replace("[0, 0, 9]", "[0, 9, 0]"))), [10, 29, 14, 25]);
    let panes = "a: {shape: {quad: [4, 4]}}, b: {shape: {quad: [1, 1]}, position: [0, 0, -1]}";
    let overdraw = view(panes, "overdraw", SQUARE_ON);
    check_near(overdraw[(2, 2)][0].into(), level(1.0 / 8.0), 1.0);
    check_near(overdraw[(20, 20)][0].into(), level(2.0 / 8.0), 1.0);
}

#[test]
fn debug_views_show_normals_joint_limits_bones_and_volumes() {
    let black = "material: {unlit: true, color: [0, 0, 0]}";
    let view = |project: &Project, entities: &str, keys: &str, debug: &str| {
        shoot(project, entities, keys, &format!("{SQUARE_ON}, debug: {debug}"))
    };
    // A normal is a twelfth of its mesh's radius long, which is 0.2 m here.
    let sheet = format!("it: {{shape: {{quad: [2.9, 3.83]}}, rotation: [-90, 0, 0], {black}}}");
    assert_eq!(extent(&view(&Project::new(), &sheet, "", "normals")), [5, 34, 18, 19]);

    let drawer = format!("it: {{shape: {{sphere: 0.1}}, position: [0, 0.05, 0], mass: 1, {black}}}");
    let rail = "joints: {rail: {type: slider, body: it, to: world, anchor: [0, 0.05, 0], axis: [1, 0, 0], limits: [-0.55, 1.55]}}";
    assert_eq!(extent(&view(&Project::new(), &drawer, rail, "joints"))[..2], [14, 35]);

    let mut glb = arm();
    glb.skin(&[(0, Vec3::ZERO), (1, Vec3::X)]);
    let bent =
        format!("it: {{model: m.glb, position: [0.05, 0, 0], pose: {{part: {{rotation: [0, 0, 90]}}}}, {black}}}");
    assert_eq!(extent(&view(&with(glb), &bent, "", "skeleton")), [19, 21, 10, 19]);

    let (roof, sun) = (
        format!("it: {{shape: {{box: [2, 0.2, 2]}}, {black}}}"),
        "lights: {sun: {type: directional, direction: [0, -1, 0]}}",
    );
    let [left, right, _, bottom] = extent(&view(&Project::new(), &roof, sun, "shadow_volumes"));
    assert_eq!([left, right, bottom], [10, 29, 39]);
}

#[test]
fn mistakes_are_refused_where_they_are_written() {
    let cases = [
        ("a: {model: m.glb, pose: {tipp: {}}}", ""),
        ("a: {model: m.glb, animation: walk}", ""),
        ("a: {model: m.glb, clips: [m.glb]}", ""),
        ("a: {model: m.glb, attach: {to: b}}, b: {parent: a}", ""),
        ("a: {attach: {to: b}}, b: {}", "{at: 1, attach: {entity: b, to: a}}"),
        ("a: {}", "{at: 1, detach: a}"),
        ("a: {}, b: {}", "{at: 1, detach: a}, {at: 1, attach: {entity: a, to: b}}"),
        ("a: {model: m.glb, mesh_transform: [1000, 0, 0]}", ""),
        ("a: {model: m.glb, material: {transparency: 8}}", ""),
        ("a: {particles: {rate: 1000, life: 1000}}", ""),
        ("'a::b': {}", ""),
    ];
    let project = with(arm());
    let messages = cases.map(|(entities, timeline)| {
        project.case(format!("steps: 5\nentities: {{{entities}}}\ntimeline: [{timeline}]\n")).simtest("run", 2).stderr
    });
    insta::assert_snapshot!(messages.concat());
}

#[test]
fn a_camera_on_a_bone_sees_from_that_bone() {
    let entities =
        "it: {model: m.glb, position: [5, 0, 0], pose: {part: {rotation: [0, 0, 90]}}, material: {unlit: true}}";
    let frame = shoot(&with(arm()), entities, "", &format!("{SQUARE_ON}, parent: it, bone: tip"));
    // In the tip's own frame, the bar runs back along -X however it is posed.
    assert_eq!(extent(&frame), [10, 19, 18, 21]);
}

#[test]
fn a_gltf_texture_may_have_only_a_webp_source() {
    let mut webp = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_pixel(2, 2, [10, 200, 90].into()).write_to(&mut webp, image::ImageFormat::WebP).unwrap();
    let mut glb = model_of(bar(), [1.0; 3], Some(webp.get_ref()));
    glb.json["images"][0]["mimeType"] = "image/webp".into();
    glb.json["textures"][0] = json!({"extensions": {"EXT_texture_webp": {"source": 0}}});
    (glb.json["extensionsUsed"], glb.json["extensionsRequired"]) =
        (json!(["EXT_texture_webp"]), json!(["EXT_texture_webp"]));
    let frame = shoot(&with(glb), "it: {model: m.glb, material: {unlit: true}}", "", SQUARE_ON);
    assert_eq!(frame[(25, 20)].0, [10, 200, 90]);
}

#[test]
fn what_is_attached_follows_its_hosts_draw_transform_and_billboard() {
    let tool = "tool: {model: m.glb, attach: {to: it, bone: tip}, material: {unlit: true}}";
    for (keys, expected) in [
        ("draw_transform: [{translate: [-1, 1, 0]}]", [10, 29, 8, 11]),
        ("rotation: [0, 90, 0], billboard: point", [20, 39, 18, 21]),
    ] {
        let entities = format!("it: {{model: m.glb, material: {{unlit: true}}, {keys}}}, {tool}");
        assert_eq!(extent(&shoot(&with(arm()), &entities, "", SQUARE_ON)), expected, "{keys}");
    }
}

#[test]
fn a_skeleton_needs_no_skin_and_a_picture_shows_only_its_own_colliders() {
    let unseen = "it: {model: m.glb, material: {color: [0, 0, 0], unlit: true}}";
    let [left, right, ..] = extent(&shoot(&with(arm()), unseen, "", &format!("{SQUARE_ON}, debug: skeleton")));
    assert!(left.abs_diff(20) <= 1 && right.abs_diff(29) <= 1, "{left} to {right}");

    let (ball, camera) = ("it: {shape: {sphere: 1}}", "picture: it, size: [40, 40], debug: colliders");
    let with_another = shoot(&Project::new(), &format!("{ball}, other: {{shape: {{box: [1, 1, 1]}}}}"), "", camera);
    assert!(with_another == shoot(&Project::new(), ball, "", camera));
}

#[test]
fn a_lamp_that_is_switched_off_comes_back_as_bright() {
    let set = |step, strength| {
        format!("{{at: {step}, set_material: {{entity: it, material: {{emissive_strength: {strength}}}}}}}")
    };
    let run = record(format!(
        "{{steps: 3, timeline: [{}, {}, {}], cameras: {{main: {{{SQUARE_ON}, frames: [0, 1, 2, 3]}}}}, lights: {{}}, ambient: [0, 0, 0],
          entities: {{it: {{shape: {{quad: [1, 1]}}, material: {{emissive: [1, 0, 0], emissive_strength: 0.5}}}}}}}}",
        set(0, 0.5),
        set(1, 0.0),
        set(2, 0.5)
    ));
    for (step, light) in [0.5, 0.5, 0.0, 0.5].into_iter().enumerate() {
        check_near(run.frame(&format!("main-000{step}"))[(20, 20)].0[0].into(), level(light), 0.6);
    }
}

#[test]
fn another_sound_is_a_change_and_a_ragdoll_takes_no_mesh_transform() {
    let project = Project::accepted("{steps: 1, entities: {bell: {sound: ding}}}");
    assert_eq!(project.edit(CASE, "ding", "dong").verdict("run", 1)["stage"], "pose");

    project.write("scenarios/m.glb", std::fs::read("scenarios/assets/mannequin.glb").unwrap());
    project.case(
        "{steps: 1, entities: {it: {model: m.glb, mesh_transform: [{scale: 2}]}}, timeline: [{at: 0, ragdoll: it}]}",
    );
    assert!(project.simtest("run", 2).stderr.contains("`mesh_transform` has no effect"));
}
