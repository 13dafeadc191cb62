//! Geometry shaders: what they emit is drawn where arithmetic puts it.

use super::glsl::STANDARD_VERTEX;
use super::*;

const UNMOVED: &str = "varying vec2 given; void main() { given = gl_MultiTexCoord0.xy; gl_Position = gl_Vertex; }";
const BLACK: &str = "background: [0, 0, 0], ambient: [1, 1, 1], lights: {}";

/// Two tiles, of which only the first draws anything. `declared` goes into the geometry program's declaration.
fn row(vertex: &str, declared: &str, geometry: &str, fragment: &str) -> Row {
    let script = format!(
        "vertex_program v glsl {{ source v.glsl }}
        geometry_program g glsl {{ source g.glsl \n {declared} \n }}
        fragment_program f glsl {{ source f.glsl }}
        material m0 {{ technique {{ pass {{ vertex_program_ref v {{ }} geometry_program_ref g {{ }} fragment_program_ref f {{ }} }} }} }}
        material m1 {{ technique {{ pass {{ depth_func always_fail }} }} }}"
    );
    Row::scripted(2, &script).with(BLACK).file("v.glsl", vertex).file("g.glsl", geometry).file("f.glsl", fragment)
}

fn lit_pixels(frame: &RgbImage) -> Vec<[u32; 2]> {
    frame.enumerate_pixels().filter(|pixel| pixel.2.0 != [0; 3]).map(|(x, y, _)| [x, y]).collect()
}

#[test]
fn a_shader_of_the_extension_emits_a_copy_with_varyings_of_its_own() {
    let geometry = "#version 120
        #extension GL_EXT_geometry_shader4 : enable
        varying in vec2 given[]; varying out vec3 tint;
        void main() {
            for (int copy = 0; copy < 2; copy++) {
                for (int n = 0; n < gl_VerticesIn; n++) {
                    gl_Position = gl_ModelViewProjectionMatrix * (gl_PositionIn[n] + vec4(float(copy), 0.0, 0.0, 0.0));
                    tint = vec3(given[n], float(copy));
                    EmitVertex();
                }
                EndPrimitive();
            }
        }";
    let fragment = "varying vec3 tint; void main() { gl_FragColor = vec4(tint, 1.0); }";
    let frame = row(UNMOVED, "max_output_vertices 6", geometry, fragment).frame();
    for (x, y) in (0..16).flat_map(|x| (0..8).map(move |y| (x, y))) {
        let [u, v] = [x % 8, y].map(|pixel| (pixel as f32 + 0.5) / 8.0);
        check_pixel(&frame, [x, y], rgb(u, v, (x / 8) as f32));
    }
}

/// It emits `corners`, in the mesh's space, for the first triangle alone.
fn emitting(layout: &str, corners: &[[f32; 2]]) -> Row {
    let emit = |[x, y]: &[f32; 2]| {
        format!("gl_Position = gl_ModelViewProjectionMatrix * vec4({x:?}, {y:?}, 0.0, 1.0); EmitVertex();")
    };
    let geometry = format!(
        "#version 150\nlayout(triangles) in;\nlayout({layout}) out;
        void main() {{ if (gl_PrimitiveIDIn == 0) {{ {} }} }}",
        corners.iter().map(emit).collect::<String>()
    );
    row(UNMOVED, "", &geometry, "void main() { gl_FragColor = vec4(1.0); }")
}

#[test]
fn a_strip_keeps_its_winding_and_ends_at_the_declared_number() {
    let strip = [[0.5, 0.5], [0.5, -0.5], [1.0, 0.5], [1.0, -0.5], [1.5, 0.5], [1.5, -0.5]];
    for (most, columns) in [(6, 8..16), (4, 8..12)] {
        let frame = emitting(&format!("triangle_strip, max_vertices = {most}"), &strip).frame();
        let expected = Vec::from_iter((0..8).flat_map(|y| columns.clone().map(move |x| [x, y])));
        assert_eq!(lit_pixels(&frame), expected);
    }
}

#[test]
fn lines_and_points_cover_the_pixels_that_they_pass_through() {
    let centre = |x: u32, y: u32| [(x as f32 + 0.5) / 8.0 - 0.5, 0.5 - (y as f32 + 0.5) / 8.0];
    let points = emitting("points, max_vertices = 2", &[centre(3, 1), centre(12, 6)]).frame();
    assert_eq!(lit_pixels(&points), [[3, 1], [12, 6]]);

    let line = lit_pixels(&emitting("line_strip, max_vertices = 2", &[centre(2, 5), centre(13, 5)]).frame());
    assert!((3..13).all(|x| line.contains(&[x, 5])), "{line:?}");
    assert!(line.iter().all(|&[x, y]| y == 5 && (2..=13).contains(&x)), "{line:?}");
}

#[test]
fn what_a_mesh_cannot_give_or_a_driver_would_refuse_is_named_at_its_line() {
    let cases = [
        ("layout(points) in;", "g.glsl:2:8", "a mesh gives a geometry shader `triangles`"),
        ("layout(points, max_vertices = 5000) out;", "g.glsl:2:16", "from 1 to 1024"),
        ("layout(triangles, invocations = 2) in;", "g.glsl:2:19", "runs once for each triangle"),
        ("float x = gl_PositonIn[0].x;", "g.glsl:2:11", "gl_PositonIn"),
    ];
    for (line, place, cause) in cases {
        let geometry = format!("#version 150\n{line}\nvoid main() {{ EmitVertex(); }}");
        let row = row(STANDARD_VERTEX, "", &geometry, "void main() { gl_FragColor = vec4(1.0); }");
        check_says(&row.message(2), &[place, cause]);
    }
}

#[test]
fn later_and_blended_passes_lie_in_the_shadow_that_a_solid_one_does() {
    let passes = [
        "diffuse 0 1 0",
        "diffuse 1 0 0 } pass { diffuse 0 1 0",
        "diffuse 0 1 0 1 \n scene_blend alpha_blend \n depth_write off",
        "diffuse 0 0 0 } pass { diffuse 0 1 0 \n scene_blend add",
    ];
    let sun = "ambient: [0, 0, 0], lights: {sun: {type: directional, direction: [0, -1, -1], intensity: 1}}";
    // Above the view, it shades the upper half of every tile.
    let eave = "eave: {shape: {box: [9, 0.5, 0.001]}, position: [1.5, 2.25, 2]}".to_owned();
    let frame = Row { others: eave, ..Row::of(&passes).with(sun) }.frame();
    let lit = frame[(4, 6)].0;
    assert!(lit[1] > 200, "{lit:?}");
    for tile in 0..4 {
        check_pixel(&frame, [8 * tile + 4, 1], Vec3::ZERO);
        // Green alone, since each pass adds its faint white highlight.
        assert!(frame[(8 * tile + 4, 6)][1].abs_diff(lit[1]) <= 1, "tile {tile}");
    }
}
