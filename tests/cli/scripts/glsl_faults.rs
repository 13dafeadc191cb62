//! What is said of a shader that is wrong, without a GPU and at the user's own line.

use super::glsl::{STANDARD_VERTEX, shaded};
use super::*;

const WHITE: &str = "void main() { gl_FragColor = vec4(1.0); }";

#[test]
fn a_fault_in_a_fragment_shader_shows_its_own_line() {
    let around = |line: &str| {
        format!(
            "#version 120\n/* Two\n   lines. */\nuniform sampler2D base; varying vec2 texcoord;\nvoid main() {{\n{line}\n  gl_FragColor = vec4(1.0);\n}}"
        )
    };
    let deep = format!("float x = {}1.0{};", "(".repeat(999), ")".repeat(999));
    let bomb = format!("#define TWICE(x) x + x\nfloat y = {}1.0{};", "TWICE(".repeat(40), ")".repeat(40));
    let cases = [
        (&*bomb, "7:", "expands to more than"),
        ("vec4 c = texture2D(base, texcord);", "6:26", "did you mean `texcoord`?"),
        ("float x = 1.0", "7:3", "a `;` may be missing"),
        ("float x = 1.0 +* 2.0;", "6:16", "`*` is out of place"),
        ("vec3 c = shine(1.0);", "6:10", "shine"),
        ("vec3 c = vec3(1.0) + vec2(1.0) * texcoord;", "6:", "does not compile"),
        ("vec3 c; c = texture2D(base, texcoord);", "6:", "type"),
        ("vec4 c = texture2D(base);", "6:10", "texture2D"),
        ("float z = texcoord.z;", "6:", "does not compile"),
        ("vec4 v = gl_Vertex;", "6:10", "`gl_Vertex` is not available"),
        ("gl_FragDepth = 0.5;", "6:1", "`gl_FragDepth` is not available"),
        ("float big[100000000];", "6:", "at most"),
        ("base = 1;", "4:19", "cannot be changed"),
        ("#error no", "6:", "does not compile"),
        ("/* open", "6:1", "never closed"),
        ("if (true) {", "8:1", "ends too soon"),
        (&deep, "6:", "nested too deeply"),
    ];
    for (line, place, cause) in cases {
        check_says(&shaded(&[["", "", &around(line), ""]]).message(2), &[&format!("f0.glsl:{place}"), cause]);
    }
    let doubling: String = (1..40).map(|n| format!("float f{n}() {{ return f{0}() + f{0}(); }}\n", n - 1)).collect();
    let doubling = format!("float f0() {{ return 1.0; }}\n{doubling}{WHITE}");
    check_says(&shaded(&[["", "", &doubling, ""]]).message(2), &["f0.glsl:", "too large"]);
    let long = around(&format!("float x = texcoord.x{};", " + texcoord.y".repeat(9000)));
    let status = Output::of(&mut shaded(&[["", "", &long, ""]]).project.command(&format!("inspect {MESH}"))).status;
    assert!([0, 2].contains(&status));
}

#[test]
fn stages_and_parameters_that_do_not_fit_are_refused() {
    let (reading, bare) = (
        "varying vec3 glow;\nvoid main() { gl_FragColor = glow.rgbb; }",
        "void main() { gl_Position = ftransform(); }",
    );
    let tinted = "uniform vec4 tint; void main() { gl_FragColor = tint; }";
    let cases = [
        (["", "", reading, ""], "f0.glsl:1:14", "the standard vertex shader does not give the varying `glow`"),
        (["", bare, reading, ""], "f0.glsl:1:14", "the vertex shader does not give"),
        (["", &format!("varying vec2 glow; {bare}"), reading, ""], "f0.glsl:1:14", "another type"),
        (["", bare, "", ""], "v0.glsl:1:6", "declare `varying vec3 normal;`"),
        (["", "\nvoid main() { }", WHITE, ""], "v0.glsl:2:6", "never sets `gl_Position`"),
        (["", "void main() {\ndiscard; }", WHITE, ""], "v0.glsl:2:1", "only a fragment shader"),
        (
            ["", "attribute vec4 tangent;\nvoid main() { gl_Position = tangent; }", WHITE, ""],
            "v0.glsl:1:16",
            "no attribute `tangent`",
        ),
        (["", "", "float x;", ""], "f0.glsl:1:", "no `void main()`"),
        (["", "", &format!("uniform samplerCube sky;\n{WHITE}"), ""], "f0.glsl:1:9", "`samplerCube` is not supported"),
        (
            ["", "", &format!("float f(float x); float f(float x) {{ return f(x); }}\n{WHITE}"), ""],
            "f0.glsl:1:",
            "may not call itself",
        ),
        (["", "", tinted, "param_named tint float3 1 1 1"], "m.material:2:", "3 of the 4 numbers"),
        (["", "", tinted, "param_named_auto tint oc_mod2"], "m.material:2:", "1 of the 4 numbers"),
        (
            ["", "", tinted, "param_named_auto tint light_position 0"],
            "m.material:2:",
            "OGRE's own automatic parameters",
        ),
        (["geometry_program_ref fur { }", "", "", ""], "m.material:2:22", "the geometry program `fur` was not found"),
        (["vertex_program_ref gone { }", "", "", ""], "m.material:2:20", "the vertex program `gone` was not found"),
    ];
    for (tile, place, cause) in cases {
        check_says(&shaded(&[tile]).message(2), &[place, cause]);
    }
}

#[test]
fn inspect_and_lint_see_a_fault_and_an_edit_shows_at_the_draw_stage() {
    let row = shaded(&[["", STANDARD_VERTEX, WHITE, ""]]);
    row.project.case(row.yaml()).simtest("accept", 0);
    let verdict = row.project.edit("scenarios/f0.glsl", "1.0", "0.9").verdict("run", 1);
    assert_eq!((cause(&verdict), &verdict["changed_inputs"]), (json!(["draw", 0, ["it"]]), &json!(["f0.glsl"])));
    row.project.edit("scenarios/v0.glsl", "gl_Normal)", "gl_Nromal)");
    check_says(
        &row.project.simtest(&format!("inspect {MESH}"), 2).stderr,
        &["v0.glsl:4:40", "did you mean `gl_Normal`?"],
    );
    check_says(&row.project.simtest(&format!("lint {MESH}"), 2).stdout, &["v0.glsl:4:40"]);
}

#[test]
fn a_later_technique_or_the_standard_shader_stands_in_with_a_warning() {
    let script = "fragment_program fancy hlsl { source x.hlsl target ps_2_0 }
        geometry_program fur cg { source x.cg }
        material m0 { technique { pass { geometry_program_ref fur { } texture_unit { texture gone.png } } }
        technique { pass { fragment_program_ref fancy { } } } technique { pass { diffuse 0 1 0 } } }";
    let row = Row::scripted(1, script);
    check_says(&row.message(0), &["not `cg`", "not `hlsl`", "a later technique is used"]);
    row.check([Vec3::Y]);

    let row = shaded(&[["diffuse 0 1 0", "", "slice(light+1) {\n  lightBright *= 2.0;\n}", ""]]);
    check_says(&row.message(0), &["warning", "f0.glsl:2:3", "the standard shaders are used"]);
    row.check([Vec3::Y]);
}
