//! Custom shaders against arithmetic.

use super::*;

/// The specification's own.
pub const STANDARD_VERTEX: &str = "varying vec3 normal;
varying vec2 texcoord;
void main() {
  normal = normalize(gl_NormalMatrix * gl_Normal);
  texcoord = gl_MultiTexCoord0.xy;
  gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;
}";

/// For each tile: what its pass has beside its programs, its two shaders unless they are empty, and the parameters of
/// the last of them. Those of the first tile are `v0.glsl` and `f0.glsl`.
pub fn shaded(tiles: &[[&str; 4]]) -> Row {
    let (mut declarations, mut passes, mut files) = (String::new(), Vec::new(), Vec::new());
    for (n, &[pass, vertex, fragment, parameters]) in tiles.iter().enumerate() {
        let mut pass = pass.to_owned();
        for (stage, text) in [("vertex", vertex), ("fragment", fragment)].into_iter().filter(|it| !it.1.is_empty()) {
            let (name, is_last) = (format!("{}{n}", &stage[..1]), stage == "fragment" || fragment.is_empty());
            declarations += &format!("{stage}_program {name} glsl {{ source {name}.glsl }}\n");
            pass += &format!(" {stage}_program_ref {name} {{ {} }}", if is_last { parameters } else { "" });
            files.push((format!("{name}.glsl"), text));
        }
        passes.push(pass);
    }
    let row = Row::scripted(tiles.len(), &(script_of(&passes) + &declarations));
    files.iter().fold(row, |row, (name, text)| row.file(name, text))
}

fn showing(declarations: &str, color: &str) -> String {
    format!("{declarations}\nvoid main() {{ gl_FragColor = vec4({color}, 1.0); }}")
}

/// Each case has declarations, a colour made of them, and parameters.
fn row_showing(pass: &str, cases: &[[&str; 3]]) -> Row {
    let shaders: Vec<String> = cases.iter().map(|case| showing(case[0], case[1])).collect();
    shaded(&shaders.iter().zip(cases).map(|(shader, case)| [pass, "", shader, case[2]]).collect::<Vec<_>>())
}

#[test]
fn the_colour_parameters_carry_the_scenarios_keys_and_nothing_else_applies_them() {
    let row = row_showing(
        "texture_unit { texture ramp.png colour_op_ex source1 src_manual src_current 0 0 0 }",
        &[
            ["uniform vec3 p;", "p", "param_named_auto p oc_player_color"],
            ["uniform vec4 m;", "m.gba", "param_named_auto m oc_colour_modulation"],
            ["uniform int m, l;", "m, l, 0.5", "param_named_auto m oc_mod2 param_named_auto l oc_use_light"],
            ["uniform bool m;", "vec3(m ? 0.75 : 0.25)", "param_named_auto m oc_mod2"],
        ],
    );
    row.check([Vec3::ONE, Vec3::ONE, rgb(0.0, 0.0, 0.5), Vec3::splat(0.25)]);
    let row =
        row.dressed("player_color: [0.2, 0.4, 0.6], modulation: [0.1, 0.3, 0.5, 0.7], mod2: true, transparency: 0");
    row.with("light_map: white.png").check([
        rgb(0.2, 0.4, 0.6),
        rgb(0.3, 0.5, 0.7),
        rgb(1.0, 1.0, 0.5),
        Vec3::splat(0.75),
    ]);
}

/// The specification numbers the matrices 2 and 3 for one texture, and the engine 1 and 2.
#[test]
fn the_light_and_ambient_maps_cover_the_frame() {
    for (parameter, matrix) in [("oc_light", 1), ("oc_light", 2), ("oc_ambient", 2), ("oc_ambient", 3)] {
        let color = format!("texture2D(map, (gl_TextureMatrix[{matrix}] * gl_FragCoord).xy).rgb");
        let case = ["uniform sampler2D map;", &color, &format!("param_named_auto map {parameter}")];
        let row = row_showing("texture_unit { texture white.png }", &[case])
            .image("sky.png", 8, |_, y| [10 * y as u8, 99, 99, 255]);
        let frame = row.with("light_map: ramp.png, ambient_map: sky.png").frame();
        let expected = if parameter == "oc_light" { [160, 32, 0, 0] } else { [10, 0, 0, 0] };
        check_pixel(&frame, [5, 1], texel(expected).truncate());
    }
}

#[test]
fn the_standard_shader_is_lit_by_the_maps_in_place_of_the_scenes_lights() {
    let (light, ambient) = ([100, 30, 150, 255], 0.4);
    let mut row = Row::of(&[
        "diffuse 0.8 0.6 0.4 emissive 0.1 0 0.2 texture_unit { colour_op_ex modulate src_current src_manual 1 0.5 1 }",
    ]);
    row = row
        .image("light.png", 1, |_, _| light)
        .image("sky.png", 1, |_, _| [102; 4])
        .with("light_map: light.png, ambient_map: sky.png");
    // Tilted to face upwards, which is the engine's -Y.
    row.entity = "rotation: [-30, 0, 0],".to_owned();
    let (normal, light) = (rgb(0.0, -0.5, 0.75_f32.sqrt()), texel(light));
    let from = |way: Vec3| rgb(0.1, 0.0, 0.2) + rgb(0.8, 0.6, 0.4) * (0.25 + 0.75 * normal.dot(way).max(0.0));
    let way = rgb(1.0 - 3.0 * light.y, 1.0 - 3.0 * light.z, 0.3).normalize();
    row.check([(ambient * from(Vec3::Z) + (1.0 - ambient) * 2.0 * light.x * from(way)) * rgb(1.0, 0.5, 1.0)]);
}

#[test]
fn parameters_samplers_and_built_ins_have_their_values() {
    let pass = "diffuse 0.1 0.2 0.3 emissive 0.4 0.5 0.6 ambient 0.7 0.8 0.9 specular 0 0 1 0.25
        texture_unit { } texture_unit { texture white.png } texture_unit { texture ramp.png filtering none scroll 0.25 0 }";
    let (uv, ramp) = (4.5 / 8.0, |x: u8, y: u8| texel([32 * x, 32 * y, 0, 0]).truncate());
    let sampler = "uniform sampler2D texture; varying vec2 texcoord; vec3 look(in sampler2D sample, vec2 at) { return texture2D(sample, at).rgb; }";
    let cases = [
        (
            ["uniform float a; uniform vec2 b;", "a, b", "param_named a float 0.2 param_named b float2 0.4 0.6"],
            rgb(0.2, 0.4, 0.6),
        ),
        (
            ["uniform int n; uniform vec4 v;", "v.yzw / float(n)", "param_named n int 4 param_named v float4 0 1 2 3"],
            rgb(0.25, 0.5, 0.75),
        ),
        (
            ["uniform float unset, own = 0.5, list[2];", "unset, own, list[1]", "param_named list[1] float 1"],
            rgb(0.0, 0.5, 1.0),
        ),
        (
            [
                "uniform mat4 m;",
                "(m * vec4(0, 0, 0, 1)).xyz",
                "param_named m matrix4x4 1 0 0 .1 0 1 0 .2 0 0 1 .3 0 0 0 1",
            ],
            rgb(0.1, 0.2, 0.3),
        ),
        (
            ["", "gl_FrontMaterial.diffuse.r, gl_FrontMaterial.emission.g, gl_FrontMaterial.ambient.b", ""],
            rgb(0.1, 0.5, 0.9),
        ),
        (["", "gl_FrontMaterial.shininess, gl_LightSource[0].position.z, gl_FrontFacing", ""], rgb(0.25, 1.0, 1.0)),
        (["varying vec2 texcoord; varying vec3 normal;", "texcoord, normal.z", ""], rgb(uv, uv, 1.0)),
        (
            ["varying vec2 texcoord;", "gl_FragCoord.y / 8.0, 0.5 + dFdx(texcoord.x), 0.5 + dFdy(texcoord.y)", ""],
            rgb(1.0 - uv, 0.625, 0.375),
        ),
        ([sampler, "look(texture, texcoord)", "param_named texture int 1"], ramp(4, 4)),
        ([sampler, "look(texture, texcoord)", ""], Vec3::ONE),
        (
            [sampler, "look(texture, (gl_TextureMatrix[1] * vec4(texcoord, 0, 1)).st)", "param_named texture int 1"],
            ramp(6, 4),
        ),
        (
            [
                "#version 150\nuniform sampler2D s;",
                "texelFetch(s, textureSize(s, 0) - ivec2(1, 2), 0).rgb",
                "param_named s int 1",
            ],
            ramp(7, 6),
        ),
    ];
    row_showing(pass, &cases.map(|case| case.0)).check(cases.map(|case| case.1));
}

#[test]
fn glsl_as_people_write_it_compiles() {
    let shaders = [
        "\u{feff}#version 120\r\n#extension GL_ARB_x : enable\r\n// Café\r\nprecision mediump float;\r\n#define HALF(x) \\\r\n ((x) / 2.)\r\n\
        #ifdef GL_ES\r\nvarying vec4 absent;\r\n#endif\r\nvoid main(void) { gl_FragData[0] = vec4(HALF(1), 0.25f, .75, 1); }",
        "struct Tint { vec3 color; float share; };
        const float WEIGHTS[2] = float[2](0.25, 0.75);
        float outer(float x);
        float inner(float x) { return x / 2; }
        void halve(inout float x, out float y) { x = outer(x); y = x * x; }
        float outer(float x) { return inner(x); }
        mat2 inverse(mat2 m) { return m; }
        void main() { float host_sample = 1; Tint t = Tint(vec3(0), host_sample); for (int i = 0; i < 2; ++i) t.color.b = WEIGHTS[i];
            float fn, loop = inverse(mat2(1.0))[0][0]; halve(loop, fn); t.color.rg = vec2(loop, fn); gl_FragColor = vec4(t.color, t.share); }",
        "uniform float half_way = 0.5; float square = half_way * half_way, rest = max(0.0, 1.0 - square);
        void main() { gl_FragColor = vec4(half_way, square, rest, 1.0); }",
        "const float QUARTER = mix(0.0, 1.0, 0.25); const vec2 PAIR = vec2(1.0, 2.0 * QUARTER);
        void main() { mat2 m = outerProduct(PAIR, vec2(0.5, 3.0)); gl_FragColor = vec4(m[0], matrixCompMult(m, mat2(0.5))[1][1], 1.0); }",
        "#version 150\nlayout(location = 0) out vec4 result;\nsmooth in vec2 texcoord;
        void main() { if (texcoord.x < 0.1) discard; result = vec4(mod(2.5, 1.0), pow(0.5, 2), mix(0.5, 1, 0.5), 1); }",
    ];
    let row = shaded(&shaders.map(|shader| ["", "", shader, ""])).with("background: [0, 0, 0]");
    row.check([rgb(0.5, 0.25, 0.75); 5]);
    check_pixel(&row.frame(), [32, 4], Vec3::ZERO);
}

#[test]
fn a_vertex_shader_moves_the_mesh_and_feeds_the_standard_fragment_shader() {
    let moving = STANDARD_VERTEX.replace("* gl_Vertex", "* (gl_Vertex + vec4(shift, 0, 0))").replace("0.xy", "0.yx");
    let pass = "texture_unit { texture ramp.png filtering none }";
    let mut row =
        shaded(&[[pass, &format!("uniform vec2 shift;\n{moving}"), "", "param_named shift float2 20.25 0.125"]]);
    // It would be culled where it stands.
    row.entity = "position: [-20, 0, 0],".to_owned();
    let frame = row.with(OVER_BLUE).frame();
    for (x, y) in (0..8).flat_map(|x| (0..8).map(move |y| (x, y))) {
        let expected = if x < 2 || y == 7 { Vec3::Z } else { texel([32 * (y + 1), 32 * (x - 2), 0, 0]).truncate() };
        check_pixel(&frame, [x, y].map(u32::from), expected);
    }
}

const OVER_BLUE: &str = "background: [0, 0, 1], ambient: [1, 1, 1], lights: {}";

#[test]
fn the_specifications_vertex_shader_changes_nothing_under_lights_shadows_and_a_second_pass() {
    let second = "} pass { scene_blend add diffuse 0 0.3 0";
    let frames = [("", ""), (STANDARD_VERTEX, "")].map(|(vertex, fragment)| {
        let row = shaded(&[["diffuse 0.9 0.6 0.3", vertex, fragment, ""]]);
        row.project.edit(SCRIPT, "\n} } }", &format!("{second} }} }} }}"));
        let scenario = "{steps: 0, lights: {lamp: {type: point, position: [60, 90, 80], intensity: 15000}},
            entities: {a: {model: m.mesh.xml, scale: [60, 40, 1], rotation: [-50, 20, 0]}, b: {model: m.mesh.xml, scale: 9, position: [9, 12, 9]}},
            cameras: {main: {position: [10, 30, 90], look_at: [0, 0, 0], size: [64, 48]}}}";
        row.project.record(scenario).frame("main-0000")
    });
    assert!(frames[0].iter().zip(frames[1].iter()).all(|(a, b)| a.abs_diff(*b) <= 1));
    assert!(frames[0].pixels().filter(|pixel| pixel[0] > 150).count() > 300);
}

#[test]
fn varyings_of_every_shape_reach_the_fragment_and_each_instance_has_its_own_matrices() {
    let vertex = "varying mat2 m; varying float list[2]; flat varying int n; invariant gl_Position;
        void main() { m = mat2(0.1, 0.2, 0.3, 0.4); list[1] = 0.5; n = 3; gl_FrontColor = gl_Color * 0.25;
            gl_TexCoord[1] = gl_ModelViewMatrixInverse * gl_ModelViewMatrix * gl_Vertex; gl_Position = ftransform(); }";
    let declarations = "varying mat2 m; varying float list[2]; flat varying int n;";
    let first = showing(declarations, "m[1][0] + list[1], float(n) * gl_Color.g, gl_TexCoord[1].x");
    shaded(&[["", vertex, &first, ""]]).check([rgb(0.8, 0.75, 0.0625)]);

    // The eye's Y points down.
    let mut row = row_showing("", &[["", "0.5 + 0.5 * normalize(gl_NormalMatrix * vec3(0, 0, 1))", ""]]);
    (row.tiles, row.entity) = (2, "rotation: [0, 30, 0],".to_owned());
    row.others = "other: {model: m.mesh.xml, position: [1, 0, 0], rotation: [-30, 0, 0]}".to_owned();
    row.check([rgb(0.5, 0.0, 0.75_f32.sqrt()), rgb(0.0, -0.5, 0.75_f32.sqrt())].map(|normal| 0.5 + 0.5 * normal));
}

#[test]
fn a_shader_sees_a_legacy_meshs_own_axes() {
    let vertex = "varying vec3 at; void main() { at = gl_Normal; gl_Position = ftransform(); }";
    let mut row = shaded(&[["", vertex, &showing("varying vec3 at;", "0.5 + 0.5 * at"), ""]]);
    row.entity = "up: z, rotation: [90, 0, 0],".to_owned();
    row.check([rgb(0.5, 0.5, 1.0)]);
}

#[test]
fn slices_run_in_order_among_the_engines_and_the_scene_lights_their_normal_map() {
    let vertex = "in vec3 oc_Position; in vec2 oc_TexCoord; in vec4 oc_BoneIndices0, oc_BoneWeights0; out vec2 texcoord;
        uniform mat4 projectionMatrix, modelviewMatrix; uniform mat4x3 bones[80];
        slice(position) { gl_Position = projectionMatrix * modelviewMatrix * vec4(skinned, 1.0); }
        slice(position-1) { vec3 skinned = oc_BoneWeights0.x * (bones[int(oc_BoneIndices0.x)] * vec4(oc_Position, 1.0)); }
        slice(texcoord) { texcoord = oc_TexCoord; }";
    let fragment = "uniform sampler2D base; uniform vec3 oc_PlayerColor;
        #define OC_WITH_NORMALMAP
        #ifndef OPENCLONK
        #define slice(x)
        in vec2 texcoord;
        void main() {
        #endif
        slice(finish) { fragColor.b = 0.5; }
        slice(texture + 1) { fragColor *= texture(base, texcoord) * vec4(oc_PlayerColor, 1.0); }
        #ifndef OPENCLONK
        }
        #endif";
    let pass = "diffuse 1 0.8 1 texture_unit { texture white.png } texture_unit { texture normals.png }";
    let parameters = "param_named base int 0 param_named normalTex int 1";
    // In the game's axes -X is the model's +Z, and -Y is up.
    let row = shaded(&[[pass, vertex, fragment, parameters], [pass, "", fragment, parameters]]).image(
        "normals.png",
        1,
        |_, _| [51, 26, 128, 255],
    );
    let sun = |way: &str| {
        format!("ambient: [0, 0, 0], lights: {{sun: {{type: directional, direction: {way}, shadows: false}}}}")
    };
    let row = row.dressed("player_color: [0.9, 1, 1], modulation: [1, 0.5, 0]").with(EVEN_LIGHT);
    assert_eq!(row.message(0), "");
    row.check([rgb(0.9, 0.4, 0.5); 2]);
    let row = row.with(&sun("[0, -0.8, -0.6]"));
    let frame = row.frame();
    [4, 12].into_iter().for_each(|x| check_near(f32::from(frame[(x, 4)][0]), 0.9 * 255.0, 3.0));
    row.with(&sun("[0, 0.7, -0.7]")).check([Vec3::ZERO; 2]);
}
