//! COLLADA as the standard has it, and where HPL1's rules differ.

use crate::support::dae::{Dae, UNIT, at, node, source};
use crate::support::*;

pub const MAYA: &str = "Maya 7.0 | ColladaMaya v0.88";
const BLENDER: &str = "Blender 3.6";

pub fn project_of(text: String) -> Project {
    let project = Project::new();
    project.write("scenarios/it.dae", text);
    project
}

#[track_caller]
fn inspect(text: String) -> Value {
    project_of(text).json("inspect scenarios/it.dae", 0)
}

#[track_caller]
pub fn check_vector(actual: &Value, expected: [f32; 3]) {
    let actual = Vec3::from(serde_json::from_value::<[f32; 3]>(actual.clone()).unwrap());
    assert!(actual.abs_diff_eq(expected.into(), 1e-4), "{actual}, expected {expected:?}");
}

#[track_caller]
fn check_bounds(text: String, [min, max]: [[f32; 3]; 2]) {
    let found = inspect(text);
    check_vector(&found["bounds"]["min"], min);
    check_vector(&found["bounds"]["max"], max);
}

/// Keys for one target. `more` adds inputs to their sampler.
pub fn keys(id: &str, target: &str, times: &[f32], values: &[f32], more: &[(&str, String)]) -> String {
    let own = [
        ("INPUT", source(&format!("{id}INPUT"), 1, times)),
        ("OUTPUT", source(&format!("{id}OUTPUT"), values.len() / times.len(), values)),
    ];
    let all = || own.iter().chain(more);
    let sources: String = all().map(|(_, source)| &**source).collect();
    let inputs: String =
        all().map(|(semantic, _)| format!(r##"<input semantic="{semantic}" source="#{id}{semantic}"/>"##)).collect();
    format!(
        r##"<animation id="{id}">{sources}<sampler id="{id}s">{inputs}</sampler><channel source="#{id}s" target="{target}"/></animation>"##
    )
}

fn names(id: &str, names: &str) -> String {
    format!(r#"<source id="{id}"><Name_array>{names}</Name_array></source>"#)
}

/// Ten steps a second, for two seconds.
fn play(text: String, clip: &str) -> Recording {
    project_of(text).record(format!(
        "{{steps: 20, rate: 10, entities: {{it: {{model: it.dae, animation: {{clip: {clip}, loop: false}}}}}}}}"
    ))
}

/// What is seen from +Z of the square from -1 to 1, at 20 × 20 pixels, in white ambient light.
pub fn view(project: &Project, keys: &str, step: u32) -> image::RgbImage {
    let camera =
        format!("{{position: [0, 0, 5], look_at: [0, 0, 0], orthographic: 2, size: [20, 20], frames: [{step}]}}");
    let stage = "rate: 10, ambient: [1, 1, 1], background: [0.5, 0.5, 0.5], lights: {}";
    project
        .record(format!("{{steps: {step}, {stage}, entities: {{it: {{{keys}}}}}, cameras: {{main: {camera}}}}}"))
        .frame(&format!("main-{step:04}"))
}

#[test]
fn units_and_axes_follow_the_standard_unless_the_file_is_hpl1s() {
    let file = |tool: &str, up: &str, name: &str| {
        let mut dae = Dae::by(tool);
        dae.asset += &format!(r#"<unit meter="0.5"/><up_axis>{up}_UP</up_axis>"#);
        let nodes = [dae.mesh("box", "paint", &[[[0.0; 3], [2.0, 4.0, 6.0]]], &at([2.0, 2.0, 2.0])), node(name, "")];
        dae.finish(&nodes)
    };
    let (standard, native) = ([[1.0, 1.0, -3.0], [2.0, 4.0, -1.0]], [[-4.0, 2.0, 2.0], [-2.0, 8.0, 6.0]]);
    check_bounds(file(BLENDER, "Y", "a"), [[1.0; 3], [2.0, 3.0, 4.0]]);
    check_bounds(file(BLENDER, "X", "a"), [[-3.0, 1.0, 1.0], [-1.0, 2.0, 4.0]]);
    check_bounds(file(BLENDER, "Z", "_start_a"), standard);
    check_bounds(file("ColladaMaya v3.02", "Z", "a"), standard);
    check_bounds(file("ColladaMaya v3.02", "Z", "_start_a"), native);
    check_bounds(file(MAYA, "Z", "a"), native);
    check_bounds(file(BLENDER, "Z", "a").replace("1.4.1", "1.3.0"), native);

    let project = project_of(file(BLENDER, "Z", "a"));
    project.write("scenarios/it.ent", r#"<ENTITY><GRAPHICS ModelFile="it"/></ENTITY>"#);
    check_vector(&project.json("inspect scenarios/it.ent", 0)["bounds"]["min"], native[0]);
    for (material, bounds) in [("%YAML 1.1\nMaterial:", standard), ("<Material><TextureUnits/></Material>", native)] {
        check_vector(
            &project.write("scenarios/paint.mat", material).json("inspect scenarios/it.dae", 0)["bounds"]["min"],
            bounds[0],
        );
    }
}

#[test]
fn steps_apply_last_first_and_instances_are_laid_out() {
    let moved = |steps: &str| {
        let mut dae = Dae::by(BLENDER);
        let part = dae.mesh("part", "", &[[[0.0; 3], [1.0, 2.0, 3.0]]], "");
        dae.add("nodes", part);
        dae.finish(&[node("copy", &format!(r##"{steps}<instance_node url="#part"/>"##))])
    };
    let turned = [[1.0, 0.0, 0.0], [5.0, 2.0, 6.0]];
    check_bounds(moved("<translate>5 0 0</translate><rotate>0 0 1 90</rotate><scale>2 2 2</scale>"), turned);
    check_bounds(moved("<matrix>0 -2 0 5  2 0 0 0  0 0 2 0  0 0 0 1</matrix>"), turned);
    check_bounds(moved("<lookat>1 0 0  0 0 0  0 1 0</lookat>"), [[1.0, 0.0, -1.0], [4.0, 2.0, 0.0]]);
    check_bounds(moved("<skew>45  0 1 0  1 0 0</skew>"), [[0.0; 3], [3.0, 2.0, 3.0]]);
    assert_eq!(inspect(moved(r##"<instance_node url="#part"/>"##))["triangles"], 24);
    let circle = project_of(moved(r##"<instance_node url="#copy"/>"##)).simtest("inspect scenarios/it.dae", 2).stderr;
    assert!(circle.contains("within itself"), "{circle}");
}

/// The corners of the square from -1 to 1, anticlockwise, and then those of a smaller one.
fn flat(lists: &str, bindings: &str, dae: &mut Dae) -> String {
    let corners =
        [1.0, 0.4].map(|size| [[-size, -size, 0.0], [size, -size, 0.0], [size, size, 0.0], [-size, size, 0.0]]);
    let sources = source("p", 3, corners.as_flattened().as_flattened())
        + &source("t", 2, &[0.0, 0.0, 1.0, 0.0, 1.0, 1.0, 0.0, 1.0]);
    let lists = lists.replace('@', r##"<input semantic="VERTEX" source="#v" offset="0"/>"##);
    let vertices = r##"<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>"##;
    dae.add("geometries", format!(r#"<geometry id="g"><mesh>{sources}{vertices}{lists}</mesh></geometry>"#));
    dae.finish(&[node("flat", &format!(r##"<instance_geometry url="#g"><bind_material><technique_common>{bindings}</technique_common></bind_material></instance_geometry>"##))])
}

#[test]
fn every_kind_of_face_covers_its_area_and_faces_forwards() {
    for (list, triangles, pixels, is_flagged) in [
        ("<triangles>@<p>0 1 2 0 2 3</p></triangles>", 2, 400, false),
        ("<polylist>@<vcount>4</vcount><p>0 1 2 3</p></polylist>", 2, 400, true),
        ("<polygons>@<p>0 1 2</p><p>0 2 3</p></polygons>", 2, 400, false),
        ("<polygons>@<ph><p>0 1 2 3</p><h>4 5 6 7</h></ph></polygons>", 8, 400 - 64, true),
        ("<trifans>@<p>0 1 2 3</p></trifans>", 2, 400, false),
        ("<tristrips>@<p>0 1 3 2</p></tristrips>", 2, 400, false),
        ("<lines>@<p>0 1</p></lines><triangles>@<p>4 5 6 4 6 7</p></triangles>", 2, 64, false),
    ] {
        let project = project_of(flat(&list.replace("<p>0 1</p>", "<p>4 6</p>"), "", &mut Dae::by(BLENDER)));
        assert_eq!(project.json("inspect scenarios/it.dae", 0)["triangles"], triangles, "{list}");
        assert_eq!(
            view(&project, "model: it.dae", 0).pixels().filter(|pixel| pixel[0] > 150).count(),
            pixels,
            "{list}"
        );
        assert_eq!(
            project.simtest("lint scenarios/it.dae --profile hpl1", is_flagged.into()).stdout.contains("non-triangle"),
            is_flagged,
            "{list}"
        );
    }
}

#[test]
fn bound_materials_show_their_colours_and_images() {
    let bind = |symbol| format!(r##"<instance_material symbol="{symbol}" target="#{symbol}{symbol}"/>"##);
    let halves =
        r#"<triangles material="a">@<p>0 1 2</p></triangles><triangles material="b">@<p>0 2 3</p></triangles>"#;
    for (tool, grey) in [("SketchUp 23", 51.0), (BLENDER, level(0.2))] {
        let mut dae = Dae::by(tool);
        dae.material("aa", "<lambert><diffuse><color>0.2 0.2 0.2 1</color></diffuse><transparency><float>0</float></transparency></lambert>");
        let clear = r#"<transparent opaque="RGB_ZERO"><color>1 1 1 1</color></transparent><transparency><float>0.75</float></transparency>"#;
        dae.material("bb", &format!("<constant><emission><color>1 0 0 1</color></emission>{clear}</constant>"));
        let frame = view(&project_of(flat(halves, &(bind("a") + &bind("b")), &mut dae)), "model: it.dae", 0);
        check_near(frame[(15, 15)][1].into(), grey, 1.5);
        check_near(frame[(4, 4)][0].into(), level(0.25 + 0.75 * 0.214), 1.5);
    }

    // In 1.4 a sampler names a surface, and in 1.5 an image.
    let surface = r#"<newparam sid="f"><surface><init_from>i</init_from></surface></newparam>"#;
    for (image, sampler) in [
        ("my%20art/top.png", "<source>f</source>"),
        ("<ref>file:///D:/my%20art/TOP.png</ref>", r##"<instance_image url="#i"/>"##),
    ] {
        let mut dae = Dae::by(BLENDER);
        dae.add("images", format!(r#"<image id="i"><init_from>{image}</init_from></image>"#));
        let sampler = format!(r#"{surface}<newparam sid="s"><sampler2D>{sampler}</sampler2D></newparam>"#);
        dae.material("aa", &format!(r#"{sampler}<lambert><diffuse><texture texture="s"/></diffuse></lambert>"#));
        let list = r##"<polylist material="a">@<input semantic="TEXCOORD" source="#t" offset="0"/><vcount>4</vcount><p>0 1 2 3</p></polylist>"##;
        let project = project_of(flat(list, &bind("a"), &mut dae));
        project.write("scenarios/my art/top.png", png(8, 8, |_, y| if y < 4 { [255, 0, 0] } else { [0, 0, 255] }));
        let frame = view(&project, "model: it.dae", 0);
        assert_eq!([frame[(10, 4)].0, frame[(10, 15)].0], [[255, 0, 0], [0, 0, 255]]);
    }
}

#[test]
fn keys_follow_their_interpolation_and_their_clips() {
    let file = |tool: &str, steps: &str, animation: String, clips: &str| {
        let mut dae = Dae::by(tool);
        dae.add("animations", animation);
        dae.add("animation_clips", clips);
        let arm = dae.mesh("arm", "", &[UNIT], steps);
        dae.finish(&[arm])
    };
    let slide = |more: &[(&str, String)], clips| {
        file(BLENDER, &at([0.0, 7.0, 0.0]), keys("k", "arm/translate.X", &[0.0, 2.0], &[0.0, 8.0], more), clips)
    };
    let kind = |kind: &str| ("INTERPOLATION", names("kINTERPOLATION", &format!("{kind} {kind}")));
    let check = |run: Recording, expected: &dyn Fn(f32) -> f32| {
        for (step, (position, _)) in run.track("it::arm").into_iter().enumerate() {
            assert!(
                position.abs_diff_eq(Vec3::new(expected(step as f32 / 10.0), 7.0, 0.0), 2e-3),
                "{position} at {step}"
            );
        }
    };
    check(play(slide(&[], ""), "Default"), &|t| 4.0 * t);
    check(play(slide(&[kind("STEP")], ""), "Default"), &|t| if t < 2.0 { 0.0 } else { 8.0 });
    // The control points of t³.
    let tangents = [
        ("IN_TANGENT", source("kIN_TANGENT", 2, &[0.0, 0.0, 4.0 / 3.0, 0.0])),
        ("OUT_TANGENT", source("kOUT_TANGENT", 2, &[2.0 / 3.0, 0.0, 2.0, 8.0])),
    ];
    check(play(slide(&[&tangents[..], &[kind("BEZIER")]].concat(), ""), "Default"), &|t| t * t * t);
    let middle =
        r##"<animation_clip name="middle" start="0.5" end="1.5"><instance_animation url="#k"/></animation_clip>"##;
    check(play(slide(&[], middle), "middle"), &|t| 2.0 + 4.0 * t.min(1.0));

    let angle_at_half = |text| play(text, "Default").track("it::arm")[10].1;
    let spin = |tool| {
        file(tool, r#"<rotate sid="z">0 0 1 0</rotate>"#, keys("k", "arm/z.ANGLE", &[0.0, 2.0], &[0.0, 300.0], &[]), "")
    };
    assert!(angle_at_half(spin(BLENDER)).angle_between(turn(150.0)) < 2e-3);
    assert!(angle_at_half(spin(MAYA)).angle_between(turn(-30.0)) < 2e-3);
    let rows = [0.0, 90.0].map(|degrees| glamx::Mat4::from_quat(turn(degrees)).transpose().to_cols_array());
    let still = r#"<matrix sid="m">1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</matrix>"#;
    assert!(
        angle_at_half(file(BLENDER, still, keys("k", "arm/m", &[0.0, 2.0], rows.as_flattened(), &[]), ""))
            .angle_between(turn(45.0))
            < 2e-3
    );

    let grow =
        |tool| file(tool, r#"<scale sid="s">1 1 1</scale>"#, keys("k", "arm/s.Y", &[0.0, 2.0], &[1.0, 3.0], &[]), "");
    assert_eq!(play(grow(BLENDER), "Default").track("it::arm (scale)")[10].0, Vec3::new(1.0, 2.0, 1.0));
    assert!(project_of(grow(MAYA)).simtest("lint scenarios/it.dae", 0).stdout.contains("scale-animation"));
}

/// A triangle whose top follows a bone that has been moved from (0, 1, 0) to (3, 1, 0) since it was bound.
const OLD_SKIN: &str = r##"<COLLADA version="1.3.0">
<library type="GEOMETRY"><geometry id="skin-lib"><mesh>
  <source id="p"><array>9 9 9 9 9 9 9 9 9</array><technique><accessor count="3" stride="3"/></technique></source>
  <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
  <polygons><input semantic="VERTEX" source="#v" idx="0"/><p>0 1 2</p></polygons></mesh></geometry></library>
<library type="CONTROLLER"><controller id="c" target="skin-lib"><skin>
  <source id="b"><float_array>0 0 0 1. 0 0 0 2.e+000 0</float_array><technique><accessor count="3" stride="3"/></technique></source>
  <source id="s"><Name_array id="na">hip top</Name_array><float_array id="wa">1 0,5</float_array>
    <float_array id="ma">1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1  1 0 0 0 0 1 0 -1 0 0 1 0 0 0 0 1</float_array>
    <technique><accessor id="n" source="#na"/><accessor id="m" source="#ma" stride="16"/><accessor id="w" source="#wa"/>
      <combiner><input semantic="JOINT" source="#n" idx="0"/><input semantic="WEIGHT" source="#w" idx="1"/>
        <v>0 0</v><v>0 0</v><v>0 1 1 1</v></combiner>
      <joints><input semantic="JOINT" source="#n"/><input semantic="INV_BIND_MATRIX" source="#m"/></joints></technique></source>
  <vertices><input semantic="BIND_SHAPE_POSITION" source="#b"/></vertices></skin></controller></library>
<scene><node id="hip" type="JOINT"><node id="top" type="JOINT"><translate>3 1 0</translate></node></node>
  <node id="body"><translate>50 0 0</translate><instance url="#c"/></node></scene></COLLADA>"##;

/// A cube that is morphed to twice its width by a weight of a half, lifted by its bind shape, and carried by a bone.
fn new_skin() -> String {
    let mut dae = Dae::by(BLENDER);
    dae.asset += "<up_axis>Z_UP</up_axis>";
    dae.mesh("base", "", &[UNIT], "");
    dae.mesh("wide", "", &[[[-1.0, -0.5, -0.5], [1.0, 0.5, 0.5]]], "");
    let input = |semantic: &str, id: &str, offset: u8| {
        format!(r##"<input semantic="{semantic}" source="#{id}" offset="{offset}"/>"##)
    };
    let targets = input("MORPH_TARGET", "targets", 0) + &input("MORPH_WEIGHT", "shares", 0);
    let sources = names("targets", "g1") + &source("shares", 1, &[0.5]);
    dae.add(
        "controllers",
        format!(
            r##"<controller id="morph"><morph source="#g0">{sources}<targets>{targets}</targets></morph></controller>"##
        ),
    );
    let skin = [
        "<bind_shape_matrix>1 0 0 0 0 1 0 0 0 0 1 2 0 0 0 1</bind_shape_matrix>".to_owned(),
        names("bones", "bone")
            + &source("binds", 16, &glamx::Mat4::from_translation(-Vec3::X).transpose().to_cols_array()),
        source("weights", 1, &[0.5]),
        format!("<joints>{}{}</joints>", input("JOINT", "bones", 0), input("INV_BIND_MATRIX", "binds", 0)),
        format!("<vertex_weights>{}{}", input("JOINT", "bones", 0), input("WEIGHT", "weights", 1)),
        format!("<vcount>{}</vcount><v>{}</v></vertex_weights>", "1 ".repeat(8), "0 0 ".repeat(8)),
    ];
    dae.add(
        "controllers",
        format!(r##"<controller id="skin"><skin source="#morph">{}</skin></controller>"##, skin.concat()),
    );
    dae.add("animations", keys("k", "shares(0)", &[0.0, 2.0], &[0.0, 1.0], &[]));
    let bone = |id: &str, place| format!(r#"<node id="{id}" sid="bone" type="JOINT">{}</node>"#, at(place));
    let body = node("body", r##"<instance_controller url="#skin"><skeleton>#own</skeleton></instance_controller>"##);
    dae.finish(&[bone("other", [9.0; 3]), bone("own", [1.0, 4.0, 0.0]), body])
}

#[test]
fn skins_of_both_layouts_and_morphs_put_the_mesh_where_their_formula_does() {
    check_bounds(OLD_SKIN.to_owned(), [[0.0; 3], [1.5, 2.0, 0.0]]);
    check_bounds(new_skin(), [[-0.75, 1.5, -4.5], [0.75, 2.5, -3.5]]);
    check_near(play(new_skin(), "Default").track("it::body (morphs from 0)")[5].0.x, 0.25, 1e-6);
}

#[test]
fn a_camera_and_a_sun_look_along_the_files_own_axis() {
    let mut dae = Dae::by(BLENDER);
    dae.asset += "<up_axis>Z_UP</up_axis>";
    let lens = "<perspective><xfov>90</xfov><aspect_ratio>2</aspect_ratio></perspective>";
    dae.add(
        "cameras",
        format!(r#"<camera id="c"><optics><technique_common>{lens}</technique_common></optics></camera>"#),
    );
    let nodes = [
        dae.mesh("floor", "", &[[[-0.5, -0.5, -1.0], [0.5, 0.5, 0.0]]], ""),
        dae.light("sun", "<directional><color>0.5 0.5 0.5</color></directional>", ""),
        node("eye", &(at([0.0, 0.0, 2.0]) + r##"<instance_camera url="#c"/>"##)),
    ];
    let stage = "steps: 0, ambient: [0, 0, 0], background: [0, 0, 0], lights: {}, entities: {it: {model: it.dae, material: {color: [1, 1, 1]}}}";
    let frame = project_of(dae.finish(&nodes))
        .record(format!("{{{stage}, cameras: {{main: {{from: it_eye, size: [40, 20]}}}}}}"))
        .frame("main-0000");
    // From 2 m, it sees 4 m by 2.
    assert_eq!(frame.pixels().filter(|pixel| pixel[0] > 0).count(), 100);
    // Blender's sun is an irradiance, of which a matte surface gives back 1/π.
    check_near(frame[(20, 10)][0].into(), level(0.5 / std::f32::consts::PI), 3.0);
}

#[test]
fn what_old_engines_forgive_reads_as_clean_xml() {
    let clean = new_skin();
    let sloppy =
        clean.replace(r#"id="scene">"#, "id=scene name='R&D <1>'sid=\"x\"><!-- a -- b -->").replace('\n', "\r\n");
    let sloppy = format!("\n {sloppy}\0\0<more>");
    assert_eq!(inspect(sloppy), inspect(clean));
}

#[test]
fn faults_are_refused_at_their_line() {
    let deep = format!("<COLLADA>\n{}", "<node>".repeat(100_000));
    let faces = |list| flat(list, "", &mut Dae::default());
    let view =
        |n| format!(r##"<source id="s{n}"><technique_common><accessor source="#a"/></technique_common></source>"##);
    let (array, views) = ("0 ".repeat(100_000), (0..2001).map(view).collect::<String>());
    let many_views = format!(r#"<COLLADA><float_array id="a">{array}</float_array>{views}</COLLADA>"#);
    for (text, line, cause) in [
        (deep, 2, "nested over 500 deep"),
        ("<!DOCTYPE a [<!ENTITY b \"c\">]><COLLADA/>".to_owned(), 1, "entities are not supported"),
        (many_views, 1, "numbers in its sources"),
        ("<svg/>".to_owned(), 1, "this is not COLLADA"),
        (faces("<triangles>@<p>0 1 8</p></triangles>"), 5, "has 8 vertices, and refers to vertex 8"),
        (faces("<triangles>@<p>0 1 x</p></triangles>"), 5, "`x`, which is not a whole number"),
        (faces("<polylist>@<vcount>4000000000</vcount><p>0 1 2</p></polylist>"), 5, "more corners than"),
        (OLD_SKIN.replace("hip top", "hip toe"), 13, "joint `toe` is not in the scene"),
        (OLD_SKIN.replace("3 1 0<", "3 NaN 0<"), 15, "3 finite numbers"),
        (OLD_SKIN.replace(r#"target="skin-lib""#, r#"target="c""#), 6, "only one `<skin>`"),
    ] {
        let message = project_of(text).simtest("inspect scenarios/it.dae", 2).stderr;
        assert!(message.contains(cause) && message.contains(&format!("it.dae:{line}:")), "{cause}\n{message}");
    }
}

/// Cuts a file short, or swaps two of its words, and wants a result or an error of the command each time.
pub fn scramble(project: &Project, file: &str, command: &str, rounds: usize) {
    let (text, mut throw) = (project.read(file), dice(7));
    let words: Vec<&str> = text.split_inclusive([' ', '"', '>']).collect();
    for round in 0..rounds {
        let (mut own, [a, b]) = (words.clone(), [0; 2].map(|_| throw(0.0, words.len() as f32) as usize));
        let is_like = |n: &usize| words[*n].ends_with(&words[a][words[a].len() - 1..]);
        match round % 4 {
            0 => own.truncate(a),
            1 if words[a].ends_with(' ') => own[a] = ["-1 ", "1e38 ", "4000000000 ", "NaN ", ""][b % 5],
            _ => own[a] = words[(b..words.len()).find(is_like).unwrap_or(a)],
        }
        let status = Output::of(&mut project.write(file, own.concat()).command(command)).status;
        assert!([0, 2].contains(&status), "{}", own.concat());
    }
    project.write(file, text.clone());
}

#[test]
fn a_scrambled_file_never_crashes() {
    for text in [new_skin(), OLD_SKIN.to_owned()] {
        scramble(&project_of(text), "scenarios/it.dae", "inspect scenarios/it.dae", 120);
    }
}

#[test]
fn keys_and_corners_that_are_left_out_are_warned_of() {
    let mut dae = Dae::by(BLENDER);
    dae.add("animations", keys("k", "arm/shown", &[0.0, 2.0], &[1.0, 0.0], &[]));
    let arm =
        dae.mesh("arm", "", &[UNIT], r#"<extra><technique><visibility sid="shown">1</visibility></technique></extra>"#);
    let short = flat("<polylist>@<vcount>3</vcount><p>0 1 2 0 2 3</p></polylist>", "", &mut Dae::by(BLENDER));
    for (text, warning) in [(dae.finish(&[arm]), "`arm/shown` is left out"), (short, "leaves out the last 3 of")] {
        let warnings = inspect(text)["warnings"].to_string();
        assert!(warnings.contains(warning), "{warnings}");
    }
}

/// Looking through all the nodes for each skin would take minutes.
#[test]
fn each_of_thousands_of_skins_finds_its_own_skeleton() {
    let mut dae = Dae::by(BLENDER);
    dae.mesh("base", "", &[UNIT], "");
    let inputs = r##"<input semantic="JOINT" source="#bones"/><input semantic="INV_BIND_MATRIX" source="#binds"/>
        <input semantic="WEIGHT" source="#weights" offset="1"/>"##;
    let skin = [
        names("bones", "bone"),
        source("binds", 16, &glamx::Mat4::IDENTITY.to_cols_array()),
        source("weights", 1, &[1.0]),
        format!("<joints>{inputs}</joints><vertex_weights>{inputs}"),
        format!("<vcount>{}</vcount><v>{}</v></vertex_weights>", "1 ".repeat(8), "0 0 ".repeat(8)),
    ];
    dae.add(
        "controllers",
        format!(r##"<controller id="skin"><skin source="#g0">{}</skin></controller>"##, skin.concat()),
    );
    let figure = |n: u16| {
        let bone = format!(r#"<node sid="bone" type="JOINT">{}</node>"#, at([f32::from(n), 0.0, 0.0]));
        let body = format!(r##"<instance_controller url="#skin"><skeleton>#f{n}</skeleton></instance_controller>"##);
        node(&format!("f{n}"), &(bone + &body))
    };
    check_bounds(dae.finish(&Vec::from_iter((0..5000).map(figure))), [[-0.5; 3], [4999.5, 0.5, 0.5]]);
}
