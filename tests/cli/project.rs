//! `simtest.yaml`, and how the files that a model names are found.

use crate::support::glb::Surface;
use crate::support::*;

const VIEW: &str = "\
steps: 0
ambient: [1, 1, 1]
lights: {}
entities: {it: {model: ../art/models/m.glb}}
cameras: {main: {position: [0, 0, 1], look_at: [0, 0, 0], size: [4, 4], fov: 10}}
";

/// Its model names a texture as `uri`.
fn naming(uri: &str) -> Project {
    let mut glb = model_of(Surface::default().block([-0.5; 3], [0.5; 3]), [1.0; 3], Some(&png(1, 1, |_, _| [0; 3])));
    glb.json["images"][0] = json!({"uri": uri});
    let project = Project::new();
    project.write("art/models/m.glb", glb.finish()).case(VIEW);
    project
}

fn red(level: u8) -> Vec<u8> {
    png(1, 1, |_, _| [level, 0, 0])
}

#[test]
fn a_texture_is_found_as_the_engines_find_it() {
    let cases = [
        (r"Maps\Wood.PNG", "models/maps/wood.png"),
        (r"C:\Users\Zoë\game\maps\wood.png", "models/maps/wood.png"),
        ("file:///home/zoe/wood.png", "models/wood.png"),
        (r"..\..\elsewhere\wood.png", "textures/wood.png"),
        ("../skins/wood.png", "Skins/wood.png"),
        ("wood.tga", "models/Textures/wood.png"),
        ("wood", "models/m.fbm/wood.png"),
    ];
    for (written, lies) in cases {
        let project = naming(written);
        project.write(&format!("art/{lies}"), red(200));
        assert_eq!(project.record(VIEW).frame("main-0000")[(2, 2)].0, [200, 0, 0], "{written}");
        project.simtest("accept", 0);
        project.write(&format!("art/{lies}"), red(100));
        assert_eq!(project.verdict("run", 1)["changed_inputs"], json!([format!("../art/{lies}")]));
    }
}

#[test]
fn the_nearest_file_wins_and_search_folders_come_last() {
    let project = naming("wood.png");
    project.write("simtest.yaml", "search: [library]");
    for (file, level) in [("library/a/b/wood.png", 50), ("art/textures/wood.png", 100), ("art/models/wood.png", 150)] {
        assert_eq!(project.write(file, red(level)).record(VIEW).frame("main-0000")[(2, 2)].0, [level, 0, 0]);
    }
}

#[test]
fn of_the_search_folders_the_one_with_most_of_the_path_wins() {
    let project = naming(r"D:\game\oak\color.png");
    project.write("simtest.yaml", "search: [library]");
    for (folder, level) in [(".old/game/oak", 50), ("metals/iron", 100), ("woods/oak", 150)] {
        project.write(&format!("library/{folder}/color.png"), red(level));
    }
    assert_eq!(project.record(VIEW).frame("main-0000")[(2, 2)].0, [150, 0, 0]);
}

#[test]
fn lines_may_end_in_carriage_returns_alone() {
    for (folder, file) in [("fbx", "windmill.fbx"), ("gameguru", "banner.fpe")] {
        let project = Project::new();
        files_in(format!("scenarios/assets/{folder}").as_ref())
            .iter()
            .for_each(|(name, bytes)| _ = project.write(name, bytes));
        let clean = project.json(&format!("inspect {file}"), 0);
        project.write(file, project.read(file).replace("\r\n", "\n").replace('\n', "\r"));
        assert_eq!(project.json(&format!("inspect {file}"), 0), clean);
    }
}

#[test]
fn a_missing_texture_lists_where_it_was_looked_for() {
    let project = naming(r"D:\art\wood.png");
    project.write("simtest.yaml", "search: [library]").write("library/x", "").write("art/textures/x", "");
    insta::assert_snapshot!(project.simtest("run", 2).stderr);
}

#[test]
fn the_file_names_the_output_folder_and_the_adapter_and_flags_come_first() {
    let project = Project::new();
    project.case(SMALL).write("simtest.yaml", "out: build/shots");
    assert_eq!(project.names("run .", 1), ["case"]);
    assert!(project.path("build/shots/case/main-0000.actual.png").exists());
    project.simtest("accept", 0);
    assert_eq!(project.edit(CASE, "mass: 1", "mass: 1, velocity: [1, 0, 0]").names("run .", 1), ["case"]);
    assert_eq!(project.names("run .", 1), ["case"]);
    project.write("simtest.yaml", "adapter: abacus");
    assert!(project.simtest("run", 3).stderr.contains("abacus"));
    project.simtest("run --adapter llvmpipe", 1);
}

#[test]
fn its_mistakes_are_told_where_they_are_written() {
    let project = Project::new();
    let message = |text: &str| project.case(SMALL).write("simtest.yaml", text).simtest("run", 2).stderr;
    let texts = ["serach: [a]", "search: [art]", "lint: {profile: hpl}", "lint: {allow: {'*': [non-traingle]}}"];
    insta::assert_snapshot!(texts.map(message).join("\n"));
    project.write("simtest.yaml", "# Nothing yet.").simtest("run --no-render", 1);
}
