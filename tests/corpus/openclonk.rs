//! OpenClonk's meshes and skeletons, in both of its axis conventions.

use std::path::Path;

use crate::Test;
use crate::support::drawn::{self, at, check_same_points};
use crate::support::*;

pub const TESTS: &[Test] = &[
    ("the_clonks_bones_are_where_they_were_worked_out_to_be", bones),
    ("the_clonk_holds_the_axe_alike_in_any_mix_of_eras", axe),
    ("the_clonks_derived_clips_mirror_the_stored_ones", mirrored),
    ("the_balloon_is_the_same_in_both_forms", balloon),
    ("the_workshops_picture_is_the_games", workshop),
];

const ERAS: [&str; 2] = ["current", "legacy"];

fn object(corpus: &Path, era: &str, name: &str) -> Value {
    let model = corpus.join(format!("openclonk/{era}/{name}/Graphics.mesh"));
    json!({"model": model, "up": if era == "legacy" { "z" } else { "y" }})
}

fn playing(mut entity: Value, clip: &str, time_s: f32) -> Value {
    entity["animation"] = at(clip, time_s);
    entity
}

fn origin_of(clonk: &Value, bone: &str) -> Vec3 {
    let entities = json!({"clonk": clonk, "mark": {"attach": {"to": "clonk", "bone": bone}}});
    let scenario = json!({"steps": 0, "entities": entities});
    record(scenario.to_string()).track("mark::(place)")[0].0
}

fn bones(corpus: &Path) {
    let known = [
        ("pos_hand2", [[-8.109, 12.179, -0.321], [-3.027, 7.569, -0.508]]),
        ("skeleton_foot_tip.L", [[1.756, 0.402, 2.492], [1.785, 0.059, 1.245]]),
    ];
    for (era, (bone, places)) in ERAS.into_iter().flat_map(|era| known.map(|case| (era, case))) {
        let clonk = object(corpus, era, "Clonk");
        for (entity, place) in [clonk.clone(), playing(clonk, "Walk", 0.65)].iter().zip(places) {
            let found = origin_of(entity, bone);
            assert!(found.abs_diff_eq(place.into(), 1e-3), "{era} {bone}: {found}");
        }
    }
}

fn axe(corpus: &Path) {
    let held = |[own, other]: [&str; 2]| {
        let mut axe = object(corpus, other, "Axe");
        axe["attach"] = json!({"to": "clonk", "bone": "pos_hand2", "by": "main"});
        let mut all = drawn::corners(json!({"axe": axe, "clonk": playing(object(corpus, own, "Clonk"), "Walk", 0.65)}));
        all.truncate(3 * 62);
        all
    };
    let (today, loose) = (held(["current"; 2]), drawn::corners(json!({"axe": object(corpus, "current", "Axe")})));
    // Its bone is at its origin, so each corner is as far from the hand as it was from there.
    for (corner, modelled) in today.iter().zip(loose) {
        check_near(corner.distance(Vec3::new(-3.027, 7.569, -0.508)), modelled.length(), 2e-3);
    }
    for eras in [["legacy", "legacy"], ["legacy", "current"], ["current", "legacy"]] {
        check_same_points(&held(eras), &today, 2e-3);
    }
}

fn mirrored(corpus: &Path) {
    for era in ERAS {
        let clonk = object(corpus, era, "Clonk");
        let stored =
            Project::new().json(&format!("inspect {}", clonk["model"].as_str().unwrap()), 0)["clips"].to_string();
        assert!(stored.contains("\"SwordSlash1.R\"") && !stored.contains("\"SwordSlash1.L\""), "{stored}");
        let [right, left] = [("SwordSlash1.R", "skeleton_arm_hand.R"), ("SwordSlash1.L", "skeleton_arm_hand.L")]
            .map(|(clip, bone)| origin_of(&playing(clonk.clone(), clip, 0.3), bone));
        assert!(right.distance(origin_of(&clonk, "skeleton_arm_hand.R")) > 3.0);
        assert!(left.distance(origin_of(&playing(clonk, "SwordSlash1.R", 0.3), "skeleton_arm_hand.L")) > 3.0);
        // The rig itself is not quite symmetric: its shoulders differ by 0.2, and its upper arms by 0.1.
        assert!(left.distance(right * Vec3::new(-1.0, 1.0, 1.0)) < 0.4, "{left} against {right}");
    }
}

fn balloon(corpus: &Path) {
    for clip in ["Inflate", "Deflate", "Fly"] {
        let [binary, xml] = ["Graphics.mesh", "Magic_Balloon.mesh.xml"].map(|file| {
            let model = corpus.join("openclonk/legacy/BalloonDeployed").join(file);
            drawn::corners(json!({"it": {"model": model, "up": "z", "animation": at(clip, 0.3)}}))
        });
        check_same_points(&xml, &binary, 1e-3);
    }
}

/// Against rays cast in the game's own screen frame, from 64 units away.
fn workshop(corpus: &Path) {
    let matrix = [866, 0, 500, 0, -171, 940, 296, 0, -470, -342, 814, 7000];
    for era in ERAS {
        let mut shop = object(corpus, era, "ToolsWorkshop");
        let on_screen: Vec<Vec3> =
            drawn::corners(json!({"it": shop})).iter().map(|at| Vec3::new(-at.z, -at.y, at.x)).collect();
        let [min, max] = [Vec3::min, Vec3::max].map(|pick| on_screen.iter().copied().reduce(pick).unwrap());
        assert!(((max - min) / 2.0).abs_diff_eq(Vec3::new(27.1, 19.85, 17.1), 0.05), "{min} to {max}");
        let row = |n: usize, at: Vec3| (0..4).map(|k| matrix[4 * n + k] as f32 / 1000.0 * at.extend(1.0)[k]).sum();
        let turned: Vec<Vec3> = on_screen.iter().map(|&at| [0, 1, 2].map(|n| row(n, at)).into()).collect();

        shop["picture_transform"] = json!(matrix);
        let scenario = json!({"steps": 0, "background": [0, 1, 0], "entities": {"it": shop},
            "cameras": {"main": {"picture": "it", "size": [48, 48]}}});
        let (frame, eye) = (record(scenario.to_string()).frame("main-0000"), (min + max) / 2.0 + Vec3::Z * 64.0);
        let wrong = frame.enumerate_pixels().filter(|&(x, y, pixel)| {
            let [x, y] = [x, y].map(|n| (n as f32 - 23.5) / 24.0 * 30_f32.to_radians().tan());
            rays::first_hit(turned.as_chunks().0, eye, Vec3::new(x, y, -1.0)).is_some() == (pixel.0 == [0, 255, 0])
        });
        let wrong = wrong.count();
        assert!(wrong < 12, "{era}: {wrong} pixels");
    }
}
