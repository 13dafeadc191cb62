//! OpenClonk's material scripts.

use std::path::Path;

use crate::Test;
use crate::support::*;

pub const TESTS: &[Test] =
    &[("every_material_of_openclonk_loads", every_material), ("a_banner_is_its_texture_times_the_player", banner)];

/// Each script goes beside a mesh that names all its materials. Their textures and shaders are not in the corpus.
fn every_material(corpus: &Path) {
    let (scripts, mut count) = (files_in(&corpus.join("openclonk/materials")), 0);
    for (name, bytes) in &scripts {
        let text = String::from_utf8_lossy(bytes);
        let heads =
            text.lines().filter_map(|line| line.trim_start_matches(['\u{feff}', ' ', '\t']).strip_prefix("material "));
        let submesh = |head: &str| {
            count += 1;
            let material = head.trim().split([':', '{', ' ']).next().unwrap();
            let corners =
                [[0, 0], [1, 0], [0, 1]].map(|[x, y]| format!(r#"<vertex><position x="{x}" y="{y}" z="0"/></vertex>"#));
            format!(
                r#"<submesh material="{material}" usesharedvertices="false"><faces count="1"><face v1="0" v2="1" v3="2"/></faces>
                <geometry vertexcount="3"><vertexbuffer positions="true">{}</vertexbuffer></geometry></submesh>"#,
                corners.concat()
            )
        };
        let project = Project::new();
        project.write("Objects.material", &scripts["Objects-normal_map.material"]).write("it/Scene.material", bytes);
        project.write(
            "it/m.mesh.xml",
            format!("<mesh><submeshes>{}</submeshes></mesh>", heads.map(submesh).collect::<String>()),
        );
        let output = project.simtest("inspect it/m.mesh.xml", 0);
        let is_expected = |line: &str| ["the texture `", "the shader `"].iter().any(|missing| line.contains(missing));
        let mut warnings = output.stderr.lines().filter(|line| line.starts_with("warning"));
        assert!(warnings.all(is_expected), "{name}: {}", output.stderr);
    }
    assert_eq!((scripts.len(), count), (186, 250));
}

/// In white ambient light, no pixel of the banner has more of a colour than the texture's brightest texel allows.
fn banner(corpus: &Path) {
    let folder = corpus.join("openclonk/current/Flagpole");
    let scenario = json!({"steps": 0, "ambient": [1, 1, 1], "background": [0, 0, 0], "lights": {},
        "entities": {"it": {"model": folder.join("Graphics.mesh"), "material": {"player_color": [0, 0.5, 1]}}},
        "cameras": {"main": {"picture": "it", "size": [128, 128]}}});
    let frame = record(scenario.to_string()).frame("main-0000");
    let blues: Vec<f32> = frame.pixels().filter(|it| it[0] == 0 && it[2] > 30).map(|it| f32::from(it[2])).collect();
    let texture = image::open(folder.join("SettlementFlagBanner.png")).unwrap().into_rgb8();
    let texels = || texture.pixels().map(|texel| f32::from(texel[2]));
    assert!(blues.len() > 500 && least(blues.clone()) >= least(texels()) && most(blues) <= most(texels()));
    // The texture is grey, and the product is taken of levels.
    frame
        .pixels()
        .filter(|it| it[0] == 0 && it[2] > 30)
        .for_each(|it| check_near(it[1].into(), f32::from(it[2]) / 2.0, 4.0));
}
