//! HPL1's entities, materials, maps and side files.

use crate::collada::{MAYA, check_vector, keys, project_of, scramble, view};
use crate::collision::{check_surfaces, probe};
use crate::support::dae::{Block, Dae, UNIT, at, node};
use crate::support::*;

/// A group of a cube and its collider.
fn body(dae: &mut Dae, name: &str, place: [f32; 3]) -> String {
    let inner =
        dae.mesh(name, "", &[UNIT], &at(place)) + &dae.mesh(&format!("_collider_box_{name}"), "", &[UNIT], &at(place));
    node(&format!("{name}Group"), &inner)
}

/// `it.ent`, of a model of these bodies in a row and of one more node.
fn entity(bodies: &[&str], marker: impl Fn(&mut Dae) -> String, inner: &str) -> Project {
    let mut dae = Dae::by(MAYA);
    let mut nodes: Vec<String> =
        (0..).zip(bodies).map(|(n, name)| body(&mut dae, name, [2.0 * n as f32, 0.0, 0.0])).collect();
    nodes.push(marker(&mut dae));
    let project = project_of(dae.finish(&nodes));
    project.write("scenarios/it.ent", format!(r#"<ENTITY><MAIN/><GRAPHICS ModelFile="IT"/>{inner}</ENTITY>"#));
    project
}

fn single(physics: &str) -> Project {
    entity(&["a"], |_| String::new(), &format!("<PHYSICS {physics}/>"))
}

fn material(project: &Project, name: &str, main: &str, units: &str) {
    project.write(
        &format!("scenarios/{name}.mat"),
        format!("<Material><Main {main}/><TextureUnits>{units}</TextureUnits></Material>"),
    );
}

#[track_caller]
fn warnings(project: &Project, yaml: &str) -> String {
    project.case(yaml).simtest("record scenarios/case.yaml --out recorded", 0).stderr
}

const LOOSE: &str = r#"Collides="True" HasPhysics="true" LinearDamping="""#;

#[test]
fn an_entitys_mass_damping_gravity_and_top_speed_hold() {
    let pushed = |physics: &str, keys: &str| {
        let push = "timeline: [{at: 0, push: {body: it, impulse: [12, 0, 0]}}]";
        single(physics)
            .record(format!("{{steps: 60, entities: {{it: {{model: it.ent, {keys}}}}}, {push}}}"))
            .last("it")
            .velocity
    };
    assert!(pushed(&format!(r#"{LOOSE} Mass="4""#), "").abs_diff_eq(Vec3::new(3.0, -G, 0.0), 1e-3));
    assert!(pushed(&format!(r#"{LOOSE} Mass="4" HasGravity="false""#), "mass: 6").abs_diff_eq(Vec3::X * 2.0, 1e-3));
    check_near(pushed(r#"Collides="true" HasPhysics="true""#, "").x, 12.0 * (-0.1_f32).exp(), 0.01);
    check_near(pushed(&format!(r#"{LOOSE} MaxLinearSpeed="2,5""#), "").length(), 2.5, 1e-3);
    for (physics, height) in
        [(r#"Collides="true""#, 0.5), (r#"Collides="true" HasPhysics="true" Mass="0""#, 0.5), ("", -9.0)]
    {
        check_surfaces(probe(&single(physics), "model: it.ent", -Vec3::Y, &[[0.0, 2.0, 0.0]]), &[height]);
    }
}

#[test]
fn a_surface_is_the_games_or_a_known_one() {
    let slid = |project: &Project| {
        let floor = "floor: {shape: {box: [40, 1, 40]}, position: [0, -1, 0], friction: 0}";
        project
            .record(format!("{{steps: 180, entities: {{{floor}, it: {{model: it.ent, velocity: [2, 0, 0]}}}}}}"))
            .last("it")
            .position
            .x
    };
    // The two frictions are averaged.
    let distance = |friction: f32| 4.0 / (G * friction);
    let project = single(&format!(r#"{LOOSE} Material="Metal""#));
    check_near(slid(&project), distance(0.3), 0.03);
    project.write(
        "scenarios/materials.cfg",
        r#"<Materials><Material Name="Metal" KineticFriction="0.6" Elasticity="0"/></Materials>"#,
    );
    check_near(slid(&project), distance(0.6), 0.03);
    let said =
        warnings(&single(&format!(r#"{LOOSE} Material="Jelly""#)), "{steps: 1, entities: {it: {model: it.ent}}}");
    assert!(said.contains("`Jelly` is not known"), "{said}");
}

#[test]
fn each_body_has_its_own_mass_and_a_joint_its_own_limits_and_strength() {
    let slider = |dae: &mut Dae| {
        dae.mesh("_joint_slider_b_a_rail", "", &[[[0.0, -0.25, 0.0], [0.1, 0.5, 0.1]]], "<scale>3 3 3</scale>")
    };
    let masses = r#"<PHYSICS SubName="aShape" Mass="0"/><PHYSICS SubName="bShape" Mass="5"/>"#;
    let hang = |joint: &str| {
        entity(&["a", "b"], slider, &format!("{masses}{joint}")).record("{steps: 90, entities: {it: {model: it.ent}}}")
    };
    let run = hang("");
    assert_eq!(run.last("it_aShape").position, Vec3::ZERO);
    check_near(run.last("it_bShape").position.y, -0.25, 2e-3);
    check_near(hang(r#"<JOINT Name="rail" MinValue="40" MaxValue="0"/>"#).last("it_bShape").position.y, -0.4, 2e-3);
    for (force_n, broken) in [(0.9 * 5.0 * G, 1.0), (1.1 * 5.0 * G, 0.0)] {
        let run =
            hang(&format!(r#"<JOINT Name="rail" MinValue="0" MaxValue="1" Breakable="true" BreakForce="{force_n}"/>"#));
        assert_eq!(run.joint_column("it_rail", "broken")[90], broken);
    }
    let stray = entity(&["a", "b"], slider, r#"<PHYSICS SubName="bShap"/>"#);
    assert!(warnings(&stray, "{steps: 1, entities: {it: {model: it.ent}}}").contains("did you mean `bShape`"));
}

#[test]
fn groups_are_bodies_without_a_joint_and_a_pin_has_the_engines_sign() {
    let inspect = |marker: &str| entity(&["a", "b"], |_| marker.to_owned(), "").json("inspect scenarios/it.ent", 0);
    assert_eq!(inspect("")["bodies"], json!(["aShape", "bShape"]));
    let hinge = |degrees| inspect(&node("_joint_hinge_a_b_10_20_h", &format!("<rotate>1 0 0 {degrees}</rotate>")));
    check_vector(&hinge(90)["joints"][0]["axis"], [0.0, 0.0, -1.0]);
    check_vector(&hinge(30)["joints"][0]["axis"], [0.0, 0.75_f32.sqrt(), 0.5]);
    assert!(hinge(30)["warnings"].to_string().contains("HPL1 reads another"));
}

#[test]
fn the_centre_of_mass_is_that_of_the_colliders() {
    let heavy = |dae: &mut Dae| {
        dae.mesh("_collider_box_b", "", &[[[1.5, -0.5, -0.5], [4.5, 0.5, 0.5]]], "")
            + &dae.mesh("x", "", &[UNIT], "")
            + &dae.mesh("y", "", &[UNIT], "")
    };
    let push = "timeline: [{at: 0, push: {body: it, impulse: [0, 1, 0], point: [2.25, 0, 0]}}]";
    let run =
        entity(&["a"], heavy, "").record(format!("{{steps: 2, entities: {{it: {{model: it.dae, mass: 1}}}}, {push}}}"));
    assert!(run.last("it").spin_deg_per_s.length() < 1e-3);
}

#[test]
fn a_static_mesh_collider_is_the_named_shapes_triangles() {
    let stairs = |dae: &mut Dae| {
        dae.mesh("stairs", "", &[[[2.0, 0.0, -1.0], [3.0, 1.0, 1.0]], [[3.0, 0.0, -1.0], [4.0, 2.0, 1.0]]], "")
    };
    let project =
        entity(&["a"], stairs, r#"<PHYSICS Collides="true" StaticMeshCollider="true" ColliderMesh="stairsShape"/>"#);
    check_surfaces(
        probe(&project, "model: it.ent", -Vec3::Y, &[0.0, 2.5, 3.5].map(|x| [x, 3.0, 0.0])),
        &[-9.0, 1.0, 2.0],
    );
}

#[test]
fn animation_files_replace_the_clip_and_the_first_plays_and_moves_its_body() {
    let file = |reach: f32, has_collider: bool| {
        let mut dae = Dae::by(MAYA);
        dae.add("animations", keys("k", "a/translate.X", &[1.0, 3.0], &[0.0, reach], &[]));
        let range = "<extra><technique><start_time>1</start_time><end_time>5</end_time></technique></extra>".to_owned();
        let own = if has_collider { body(&mut dae, "a", [0.0; 3]) } else { dae.mesh("a", "", &[UNIT], &at([0.0; 3])) };
        dae.finish(&[own, range])
    };
    let clips = r#"<Animation File="open" Name="Open" Speed="2"/><Animation File="shut.dae" Name="Shut" Speed="-1"/>"#;
    let project = entity(&[], |_| String::new(), &format!("<ANIMATIONS>{clips}</ANIMATIONS>"));
    project
        .write("scenarios/it.dae", file(9.0, true))
        .write("scenarios/open.dae", file(4.0, false))
        .write("scenarios/shut.dae", file(-4.0, true));
    let found = project.json("inspect scenarios/it.ent", 0);
    assert_eq!([&found["clips"], &found["clip_seconds"]], [&json!(["Open", "Shut"]), &json!([2.0, 4.0])]);
    for (keys, places) in [("", [2.0, 4.0, 2.0]), ("animation: Shut", [-4.0, -4.0, -3.0]), ("animation: []", [0.0; 3])]
    {
        let path =
            project.record(format!("{{steps: 150, entities: {{it: {{model: it.ent, {keys}}}}}}}")).body("it_aShape");
        [30, 90, 150].into_iter().zip(places).for_each(|(step, x)| check_near(path[step].position.x, x, 1e-3));
    }
    let findings = project.simtest("lint scenarios/it.ent", 0).stdout;
    assert!(
        findings.matches("animation-file").count() >= 1
            && findings.contains("`shut.dae` has colliders")
            && !findings.contains("`open.dae`"),
        "{findings}"
    );
}

#[test]
fn lint_sees_pivots_and_limits_that_the_engine_cannot_take() {
    let findings = |name: &str, inner: &str| {
        entity(&["a", "b"], |_| node(name, inner), "").simtest("lint scenarios/it.dae", 0).stdout
    };
    for (name, is_flagged) in [
        ("hinge_a_b_0_180", true),
        ("ball_a_b_200_0", true),
        ("slider_a_b_-5_5", true),
        ("hinge_a_b_179_179", false),
        ("slider_a_b_0_500", false),
    ] {
        assert_eq!(findings(&format!("_joint_{name}_j"), "").contains("joint-limit-range"), is_flagged, "{name}");
    }
    let pivot = |x: f32| [at([1.0; 3]), at([x, 0.0, 0.0]), at([-x, 0.0, 0.0])].concat();
    assert_eq!([2.0, 0.0].map(|x| findings("_joint_ball_a_b_j", &pivot(x)).contains("extra-pivot")), [true, false]);
}

#[test]
fn each_type_of_material_blends_by_its_formula() {
    let project = entity(
        &[],
        |dae| dae.mesh("pane", "key", &[UNIT], ""),
        r#"<SUBMESH Name="paneShape" MaterialFile="other.mat"/>"#,
    );
    project
        .write("scenarios/real.png", png(2, 2, |_, _| [188, 0, 0]))
        .write("scenarios/glow01.png", png(2, 2, |_, _| [0, 0, 255]));
    let (own, behind) = (0.503, 0.214);
    let shown = |keys| view(&project, keys, 0)[(10, 10)].0.map(f32::from);
    for (kind, red, green) in [
        ("diffuse", own, 0.0),
        ("Flat", own, 0.0),
        ("Alpha", own, 0.0),
        ("Additive", own + behind, behind),
        ("Modulative", own * behind, 0.0),
        ("Water", own * behind, 0.0),
    ] {
        material(&project, "key", &format!(r#"Type="{kind}""#), r#"<Diffuse File="real"/>"#);
        let pixel = shown("model: it.dae");
        assert!((pixel[0] - level(red)).abs() <= 2.0 && (pixel[1] - level(green)).abs() <= 2.0, "{kind}: {pixel:?}");
    }
    material(
        &project,
        "other",
        r#"Type="Bump""#,
        r#"<Diffuse File="real.jpg"/><Illumination File="glow.png" AnimMode="Loop"/>"#,
    );
    material(&project, "key", r#"Type="Bumpy""#, "");
    assert_eq!(shown("model: it.ent"), [188.0, 0.0, 255.0]);
    let refusal = project.case("{steps: 1, entities: {it: {model: it.dae}}}").simtest("run", 2).stderr;
    assert!(refusal.contains("key.mat:1:") && refusal.contains("did you mean `Bump`"), "{refusal}");
}

/// The light at the middle of a white wall, which faces +Z at the origin.
fn lit(project: &Project, model: &str, lights: &str) -> f32 {
    let camera = "{position: [0, 0, 9], look_at: [0, 0, 0], orthographic: 0.1, size: [3, 3]}";
    let yaml = format!(
        "{{steps: 0, ambient: [0, 0, 0], lights: {lights}, entities: {{it: {{{model}}}}}, cameras: {{main: {camera}}}}}"
    );
    project.record(yaml).frame("main-0000")[(1, 1)][0].into()
}

fn wall(more: impl Fn(&mut Dae) -> String, inner: &str) -> Project {
    let project = entity(&[], |dae| dae.mesh("wall", "white", &[[[-1.0; 3], [1.0, 1.0, 0.0]]], "") + &more(dae), inner);
    material(
        project.write("scenarios/white.png", png(2, 2, |_, _| [255; 3])),
        "white",
        r#"Type="Diffuse""#,
        r#"<Diffuse File="white"/>"#,
    );
    project
}

#[test]
fn a_normal_maps_green_points_down() {
    let project = wall(|_| String::new(), "");
    material(&project, "white", r#"Type="Bump""#, r#"<Diffuse File="white"/><NMap File="tilt"/>"#);
    project.write("scenarios/tilt.png", png(2, 2, |_, _| [128, 218, 218]));
    let from =
        |y: f32| lit(&project, "model: it.dae", &format!("{{sun: {{type: directional, direction: [0, {}, -1]}}}}", -y));
    assert!(from(-1.0) > 245.0 && from(1.0) < 40.0, "{} and {}", from(-1.0), from(1.0));
}

#[test]
fn a_light_of_a_vast_range_does_not_wash_out_its_room() {
    let steps = format!("{}<scale>200 1 0</scale>", at([75_f32.sqrt() / 2.0, 0.0, 2.5]));
    let project = wall(|dae| dae.light("lamp", "<point><color>1 1 1</color></point>", &steps), "");
    // It is 5 m from the wall, at 60° to it.
    check_near(lit(&project, "model: it.dae", "{}"), level(0.5 * (1.0 - 5.0 / 200.0_f32).powi(2)), 3.0);
}

#[test]
fn a_light_takes_its_range_and_shadows_from_its_scale_its_file_and_its_entity() {
    // It is 2 m from the wall, at 60° to it, behind a shutter.
    let lamp = |name: &'static str, shadows: f32, blind: &'static str| {
        move |dae: &mut Dae| {
            let steps = format!("{}<scale>4 1 {shadows}</scale>", at([3_f32.sqrt(), 0.0, 1.0]));
            dae.light(name, "<point><color>1 1 1</color></point>", &steps)
                + &dae.mesh(blind, "white", &[[[0.7, -1.0, 0.3], [1.0, 1.0, 0.7]]], "")
        }
    };
    let open = level(0.5 * 0.25 * (1.0 - 0.5_f32.powi(4)));
    check_near(lit(&wall(lamp("lamp", 0.0, "blind"), ""), "model: it.dae", "{}"), open, 3.0);
    assert_eq!(lit(&wall(lamp("lamp", 1.0, "blind"), ""), "model: it.dae", "{}"), 0.0);
    check_near(lit(&wall(lamp("lamp", 1.0, "blind_NoShadow"), ""), "model: it.dae, as: map", "{}"), open, 3.0);
    assert_eq!(
        lit(&wall(lamp("lamp", 0.0, "blind"), r#"<LIGHT Name="lamp" Attenuation="1.9"/>"#), "model: it.ent", "{}"),
        0.0
    );
    let project = wall(lamp("dynamic_my_file_lamp", 0.0, "blind"), "");
    assert!(
        warnings(&project, "{steps: 1, entities: {it: {model: it.dae, collision: box, mass: 1}}}")
            .contains("`my_file.lnt` was not found")
    );
    project.write("scenarios/my_file.lnt", r#"<LIGHTENTITY><MAIN CastsShadows="true"/></LIGHTENTITY>"#);
    assert_eq!(lit(&project, "model: it.dae", "{}"), 0.0);
    check_near(lit(&project, "model: it.dae", "{it_lamp: {shadows: false}}"), open, 3.0);
}

#[test]
fn a_maps_names_say_what_is_drawn_and_what_it_stops() {
    const GROUND: Block = [[-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]];
    for (name, is_drawn, stops_ball, stops_walker) in [
        ("wall", true, true, true),
        ("wall_nocollide", true, false, false),
        ("NoDraw_wall", false, true, true),
        ("wall_nocharcollide", true, true, false),
        ("_collider_box_wall", false, true, true),
        ("_charcollider_box_wall", false, false, true),
        ("_portal1_room2", false, false, false),
    ] {
        let mut dae = Dae::default();
        let inner =
            dae.mesh("ground", "", &[GROUND], "") + &dae.mesh(name, "", &[[[-9.0, 0.0, 1.0], [9.0, 3.0, 1.5]]], "");
        let project = project_of(dae.finish(&[node("_room1", &inner)]));
        assert_eq!(view(&project, "model: it.dae, as: map", 0)[(10, 4)][0] > 150, is_drawn, "{name}");
        let run = project.record(
            "{steps: 120, entities: {it: {model: it.dae, as: map}, ball: {shape: {sphere: 0.2}, mass: 1, position: [2, 0.2, 0], velocity: [0, 0, 3]},
              a: {character: {controller: rolling}}, b: {character: {controller: kinematic}, position: [-2, 0, 0]}},
              timeline: [{at: 0, walk: {character: a, forward: 2}}, {at: 0, walk: {character: b, forward: 2}}]}",
        );
        assert_eq!(
            ["ball", "a", "b"].map(|who| run.last(who).position.z < 1.0),
            [stops_ball, stops_walker, stops_walker],
            "{name}"
        );
    }
}

#[test]
fn a_map_brings_its_starts_areas_and_entities_and_a_template_comes_first() {
    let project = single(&format!(r#"{LOOSE} HasGravity="false""#));
    let mut dae = Dae::default();
    let stand_in = dae.mesh("standIn", "absent", &[UNIT], "");
    let external = |name, x| node(name, &(at([x, 0.0, 0.0]) + r#"<instance_node url="file://C|/art/it.dae#scene"/>"#));
    let nodes = [
        node("_start_top", &at([0.0, 5.0, 0.0])),
        dae.mesh("_area_script_pit", "", &[UNIT], "<scale>1 4 1</scale>"),
        node("_ref_it_new", &(at([3.0, 0.0, 0.0]) + &stand_in)),
        node("_ref_old_it", &at([6.0, 0.0, 0.0])),
        external("outside", 9.0),
        external("static_outside", 12.0),
    ];
    project.write("scenarios/maps/map.dae", dae.finish(&nodes));
    for file in ["it.dae", "it.ent"] {
        project.write(&format!("scenarios/models/{file}"), project.read(&format!("scenarios/{file}")));
    }
    let entities =
        "entities: {m: {model: maps/map.dae, as: map}, ball: {parent: m_top, shape: {sphere: 0.1}, mass: 1}}";
    // It falls 2.9 m in 46 steps.
    let expect = "expect: [{never_touches: [ball, m_pit], until: 44}, {touches: [ball, m_pit], by: 47}]";
    let run = project.record(format!("{{steps: 60, {entities}}}"));
    assert_eq!(["m_new", "m_old", "m_outside"].map(|name| run.last(name).position.x), [3.0, 6.0, 9.0]);
    assert_eq!(project.case(format!("{{steps: 60, {entities}, {expect}}}")).simtest("accept", 0).stderr, "");
    assert!(project.read("goldens/case/golden.json").contains(r#""models/it.ent""#));
    check_surfaces(probe(&project, "model: maps/map.dae, as: map", -Vec3::Y, &[[12.0, 3.0, 0.0]]), &[0.5]);
    let run =
        project.record(format!("{{steps: 60, {entities}, templates: {{it: {{shape: {{sphere: 0.1}}, mass: 1}}}}}}"));
    check_near(run.last("m_new").velocity.y, -G, 1e-3);
}

#[test]
fn side_files_describe_billboards_particles_and_sounds() {
    let marked = |name: &str, steps: &str| {
        let project = entity(&[], |_| node(name, steps), "");
        material(
            project.write("scenarios/red.png", png(2, 2, |_, _| [255, 0, 0])),
            "red",
            r#"Type="Alpha""#,
            r#"<Diffuse File="red"/>"#,
        );
        project
    };
    let red = |project: &Project, step| {
        let frame = view(project, "model: it.dae", step);
        frame
            .enumerate_pixels()
            .filter(|(.., pixel)| pixel.0 == [255, 0, 0])
            .map(|(x, y, _)| [x, y])
            .collect::<Vec<_>>()
    };
    let project = marked("_bb_sign_a", "<rotate>0 1 0 90</rotate><scale>1 0.4 0</scale>");
    project.write("scenarios/sign.bnt", r#"<BILLBOARD><MAIN Material="red"/></BILLBOARD>"#);
    assert_eq!(red(&project, 0).len(), 40);

    // One particle, 0.2 m wide, which after a second is at (0.5, -0.4).
    let project = marked("_ps_shot_a", "");
    let emitter = r#"Material="red.mat" MaxParticleNum="1" ParticlesPerSecond="100" MinLifeSpan="2" MaxLifeSpan="2"
        MinStartSize="0.1 0" MaxStartSize="0.1 0" MinStartVel="0.5 0 0" MaxStartVel="0.5 0 0" GravityType="Vector" GravityAcc="0 -0.8 0""#;
    project.write("scenarios/shot.ps", format!("<ParticleSystem><ParticleEmitter {emitter}/></ParticleSystem>"));
    assert_eq!(red(&project, 10), [[14, 13], [15, 13], [14, 14], [15, 14]]);
    assert!(red(&project, 21).is_empty());

    let (project, yaml) =
        (marked("_sound_drip_a", &at([1.0, 2.0, 3.0])), "{steps: 1, entities: {it: {model: it.dae}}}");
    assert!(warnings(&project, yaml).contains("`drip.snt` was not found"));
    project.write("scenarios/drip.snt", r#"<SOUNDENTITY><SOUNDS Main="water"/></SOUNDENTITY>"#);
    assert_eq!(project.record(yaml).track("it_a::(sound water)")[0].0, Vec3::new(1.0, 2.0, 3.0));
}

#[test]
fn scrambled_files_never_crash() {
    let project = Project::new();
    for (name, bytes) in files_in("scenarios/assets/hpl1".as_ref()) {
        project.write(&name, bytes);
    }
    for (file, model) in [
        ("door.ent", "door.ent"),
        ("lantern.dae", "lantern.ent"),
        ("textures/iron.mat", "lantern.dae"),
        ("fire.ps", "fire.ps"),
    ] {
        scramble(&project, file, &format!("inspect {model}"), 40);
    }
}

#[test]
fn a_collider_that_names_nothing_is_a_box_on_the_mesh_beside_it() {
    let mut dae = Dae::by(MAYA);
    let group = node("group", &(dae.mesh("door", "", &[UNIT], "") + &dae.mesh("_collider", "", &[UNIT], "")));
    let project = project_of(dae.finish(&[group, node("_joint_hinge_door_null_0_90_h", "")]));
    assert_eq!(project.json("inspect scenarios/it.dae", 0)["bodies"], json!(["doorShape"]));
}

/// `x_at` says where a node with these keys along X, over two seconds, must be when its clip plays at `speed`.
#[track_caller]
fn check_at_speed(interpolation: &str, keys: &[f32], speed: f32, x_at: impl Fn(f32) -> f32) {
    let mut glb = glb::Glb::new();
    let moved = glb.marker(None, json!({"name": "a"}));
    let times = if interpolation == "STEP" { glb.floats(&[[0.0], [1.0], [2.0]]) } else { glb.floats(&[[0.0], [2.0]]) };
    let values = glb.floats(&Vec::from_iter(keys.iter().map(|&x| [x, 0.0, 0.0])));
    glb.json["animations"] = json!([{
        "samplers": [{"input": times, "output": values, "interpolation": interpolation}],
        "channels": [{"sampler": 0, "target": {"node": moved, "path": "translation"}}],
    }]);
    let project = with(glb);
    let clips = format!(r#"<ANIMATIONS><Animation File="m.glb" Name="go" Speed="{speed}"/></ANIMATIONS>"#);
    project.write("scenarios/it.ent", format!(r#"<ENTITY><GRAPHICS ModelFile="m.glb"/>{clips}</ENTITY>"#));
    let track = project.record("{steps: 7, rate: 8, entities: {it: {model: it.ent}}}").track("it::a");
    for step in [1, 3, 5, 7] {
        check_near(track[step].0.x, x_at(step as f32 / 8.0), 1e-4);
    }
}

#[test]
fn a_clips_speed_keeps_its_curves_and_steps() {
    // The slopes and values of t³.
    let cubic = [0.0, 0.0, 0.0, 12.0, 8.0, 0.0];
    let cube = |t: f32| t * t * t;
    check_at_speed("CUBICSPLINE", &cubic, 2.0, |t| cube(2.0 * t));
    check_at_speed("CUBICSPLINE", &cubic, -2.0, |t| cube(2.0 - 2.0 * t));
    check_at_speed("STEP", &[0.0, 1.0, 2.0], -2.0, |t| (2.0 - 2.0 * t).floor());
}
