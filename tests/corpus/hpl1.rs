//! HPL1's sample content, against values that were read from the files without simtest.

use std::path::Path;

use crate::Test;
use crate::support::*;

pub const TESTS: &[Test] = &[
    ("hpl1_joints_are_as_authored_and_stop_at_their_limits", joints),
    ("hpl1_ball_joints_keep_to_their_cones", balls),
    ("hpl1_colliders_have_their_known_sizes", colliders),
    ("hpl1_entities_have_their_masses_and_clips", entities),
    ("hpl1_boxes_come_to_rest_on_their_map", map),
];

fn inspect(corpus: &Path, file: &str) -> Value {
    let output = Output::of(Project::new().command("inspect --format json").arg(corpus.join("hpl1/models").join(file)));
    output.expect(0).stdout.parse().unwrap()
}

/// Without gravity.
fn run(corpus: &Path, file: &str, timeline: Value) -> Recording {
    // The drawer's colliders lie 1 mm into the desk's, so it jams for as long as the two collide.
    let joints = if file == "joint2.dae" { json!({"it_test": {"collide": false}}) } else { json!({}) };
    let entities = json!({"it": {"model": corpus.join("hpl1/models").join(file)}});
    record(
        json!({"steps": 240, "gravity": [0, 0, 0], "missing_textures": "placeholder", "entities": entities,
        "joints": joints, "timeline": timeline})
        .to_string(),
    )
}

#[track_caller]
fn check_vector(actual: &Value, expected: [f32; 3]) {
    (0..3).for_each(|axis| check_near(actual[axis].as_f64().unwrap() as f32, expected[axis], 1e-3));
}

fn joints(corpus: &Path) {
    for (file, name, [body, to], anchor, axis, limits) in [
        ("hinge_test.dae", "pobj1", ["pCubeShape1", "pCubeShape2"], [0.0, 0.013574, 0.0], Vec3::Y, [-30.0, 30.0]),
        ("hinge_test.ent", "pobj1", ["pCubeShape1", "pCubeShape2"], [0.0, 0.013574, 0.0], Vec3::Y, [-30.0, 30.0]),
        (
            "slider_test.dae",
            "pobj1",
            ["pCubeShape2", "pCubeShape1"],
            [0.0, -0.001096, 0.499733],
            Vec3::Y,
            [-0.143181, 0.715322],
        ),
        (
            "screw_test.dae",
            "pobj1",
            ["pCubeShape2", "pCubeShape1"],
            [0.0, 0.639352, 0.032731],
            Vec3::Y,
            [-0.052696, 0.715322],
        ),
        ("joint2.dae", "test", ["deskcollideShape", "draw0Shape1"], [0.0; 3], -Vec3::Z, [0.0, 0.160239]),
    ] {
        let joint = &inspect(corpus, file)["joints"][0];
        assert_eq!([&joint["name"], &joint["body"], &joint["to"]], [name, body, to]);
        check_vector(&joint["anchor"], anchor);
        check_vector(&joint["axis"], axis.into());
        let (kind, within) = if joint["type"] == "hinge" { ("torque", 0.5) } else { ("force", 0.003) };
        for (sign, limit) in [-1.0, 1.0].into_iter().zip(limits) {
            let load = |body: &str, sign: f32| {
                let mut load = json!({"body": format!("it_{body}"), kind: (axis * sign).to_array()});
                if kind == "force" {
                    load["point"] = json!(anchor);
                }
                json!({"at": 0, "force": load})
            };
            let values = run(corpus, file, json!([load(body, sign), load(to, -sign)])).joint(&format!("it_{name}"));
            check_near(sign * most(values.iter().map(|value| sign * value)), limit, within);
        }
    }
}

fn balls(corpus: &Path) {
    let push =
        |body: &str, impulse: [f32; 3]| json!({"at": 0, "push": {"body": format!("it_{body}"), "impulse": impulse}});
    let chain = run(
        corpus,
        "multijoint_test.dae",
        json!([
            push("pCubeShape1", [-2.0, -2.0, 0.0]),
            push("pCubeShape2", [1.0, 1.0, 0.0]),
            push("pCubeShape3", [1.0, 1.0, 0.0])
        ]),
    );
    for joint in ["it_pobj1", "it_pobj2"] {
        check_near(most(chain.joint(joint)), 30.0, 1.0);
        assert!(most(chain.joint_column(joint, "twist").into_iter().map(f32::abs)) < 31.0);
    }
    let hung = run(corpus, "nullparent_test.dae", json!([push("polySurfaceShape1", [2.0, 0.0, 0.0])]));
    assert!(most(hung.joint("it_pobj1")) > 170.0);
    for state in hung.body("it_polySurfaceShape1") {
        check_near(state.position.distance(Vec3::new(0.0, 1.39146, 0.003243)), 1.39146, 2e-3);
    }
}

fn colliders(corpus: &Path) {
    let hammer = &inspect(corpus, "Hammer.dae")["colliders"];
    check_vector(&hammer[0]["size"], [0.6, 1.5, 0.6]);
    check_vector(&hammer[0]["position"], [0.0, 0.0, 0.0352]);
    check_vector(&hammer[1]["size"], [0.699, 0.52, 1.0]);
    check_vector(&hammer[1]["position"], [0.0, 1.0144, 0.0828]);
    // In the file it stands on z = 0, around (-1.6269, 1.1075).
    check_vector(&inspect(corpus, "boxtest.DAE")["bounds"]["min"], [0.6269, 0.0, 0.1075]);
}

fn entities(corpus: &Path) {
    let barrel = run(corpus, "mine_barrel.ent", json!([{"at": 0, "push": {"body": "it", "impulse": [32, 0, 0]}}]));
    check_near(barrel.body("it")[60].velocity.x, (-0.4_f32).exp(), 0.005);
    assert_eq!(inspect(corpus, "test_door01.ent")["clips"], json!(["Open", "Opening", "Closed", "Closing"]));
    let door = run(
        corpus,
        "test_door01.ent",
        json!([{"at": 60, "play": {"entity": "it", "animation": {"clip": "Closing", "loop": false}}}]),
    );
    for (step, x) in [(30, -1.5), (85, -0.832361), (240, -0.510062)] {
        check_near(door.body("it_pCubeShape1")[step].position.x, x, 1e-3);
    }
}

fn map(corpus: &Path) {
    let entities = json!({"it": {"model": corpus.join("hpl1/maps/maptest0_complex.dae"), "as": "map"}});
    let run = record(json!({"steps": 180, "missing_textures": "placeholder", "entities": entities}).to_string());
    for number in 1..=10 {
        let last = run.last(&format!("it_box0{number}"));
        assert!(last.velocity.length() < 0.01 && (0.48..0.8).contains(&last.position.y), "{last:?}");
    }
}
