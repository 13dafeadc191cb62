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

/// In white ambient light, each pixel is either the pole's, and the same for every player, or the banner's.
fn banner(corpus: &Path) {
    let [white, tinted] = [[1.0; 3], [0.0, 0.5, 1.0]].map(|color| {
        let scenario = json!({"steps": 0, "ambient": [1, 1, 1], "lights": {},
            "entities": {"it": {"model": corpus.join("openclonk/current/Flagpole/Graphics.mesh"), "material": {"player_color": color}}},
            "cameras": {"main": {"picture": "it", "size": [128, 128]}}});
        record(scenario.to_string()).frame("main-0000")
    });
    let changed: Vec<_> = white.pixels().zip(tinted.pixels()).filter(|(white, tinted)| white != tinted).collect();
    assert!((500..2000).contains(&changed.len()), "{}", changed.len());
    for (white, tinted) in changed {
        assert_eq!([tinted[0], tinted[2]], [0, white[2]]);
        check_near(tinted[1].into(), f32::from(white[1]) / 2.0, 1.0);
    }
}
