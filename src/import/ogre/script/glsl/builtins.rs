//! The names that OpenGL and OpenClonk give a shader: how they are declared, and the WGSL that gives their values.

use std::collections::BTreeSet;

use super::text::{Declared, Kind, Storage, Text};
use crate::import::ogre::script::programs::Automatic;

/// These have no body worth keeping: the renderer has its own of each name.
pub const HOST_FUNCTIONS: [&str; 6] =
    ["host_sample", "host_sample_level", "host_sample_slope", "host_size", "host_emit", "host_end_strip"];

const FUNCTIONS: &str = "
vec4 simtest_host_sample(int s, vec2 uv, float bias) { return vec4(0.0); }
vec4 simtest_host_sample_level(int s, vec2 uv, float level) { return vec4(0.0); }
vec4 simtest_host_sample_slope(int s, vec2 uv, vec2 x, vec2 y) { return vec4(0.0); }
ivec2 simtest_host_size(int s, int level) { return ivec2(0); }
void simtest_host_emit() {}
void simtest_host_end_strip() {}
vec4 simtest_texture(int s, vec2 uv, float bias) { return SIMTEST_SAMPLE(s, uv, bias); }
vec4 simtest_texture(int s, vec2 uv) { return simtest_texture(s, uv, 0.0); }
vec4 simtest_textureProj(int s, vec3 uv) { return simtest_texture(s, uv.xy / uv.z); }
vec4 simtest_textureProj(int s, vec4 uv) { return simtest_texture(s, uv.xy / uv.w); }
vec4 simtest_textureLod(int s, vec2 uv, float level) { return simtest_host_sample_level(s, uv, level); }
vec4 simtest_textureProjLod(int s, vec3 uv, float level) { return simtest_textureLod(s, uv.xy / uv.z, level); }
vec4 simtest_textureProjLod(int s, vec4 uv, float level) { return simtest_textureLod(s, uv.xy / uv.w, level); }
vec4 simtest_textureGrad(int s, vec2 uv, vec2 x, vec2 y) { return simtest_host_sample_slope(s, uv, x, y); }
ivec2 simtest_textureSize(int s, int level) { return simtest_host_size(s, level); }
vec4 simtest_texelFetch(int s, ivec2 at, int level) {
    return simtest_textureLod(s, (vec2(at) + 0.5) / vec2(simtest_textureSize(s, level)), float(level));
}
struct gl_MaterialParameters { vec4 emission; vec4 ambient; vec4 diffuse; vec4 specular; float shininess; };
struct gl_LightSourceParameters { vec4 ambient; vec4 diffuse; vec4 specular; vec4 position; vec4 halfVector; };
struct gl_LightModelParameters { vec4 ambient; };
";

/// Each row has a type, and the names that a stage gets with it. Uniforms are for both stages.
const UNIFORMS: &[&str] = &[
    "mat4 gl_ModelViewMatrix gl_ProjectionMatrix gl_ModelViewProjectionMatrix gl_TextureMatrix[10]",
    "mat3 gl_NormalMatrix",
    "gl_MaterialParameters gl_FrontMaterial gl_BackMaterial",
    "gl_LightSourceParameters gl_LightSource[1]",
    "gl_LightModelParameters gl_LightModel",
];
const ATTRIBUTES: &[&str] = &["vec4 gl_Vertex gl_Color gl_MultiTexCoord0 gl_MultiTexCoord1", "vec3 gl_Normal"];
const VERTEX_VARYINGS: &[&str] = &["vec4 gl_FrontColor gl_TexCoord[4]"];
const VERTEX_OUTPUTS: &[&str] = &["vec4 gl_Position gl_BackColor gl_ClipVertex", "float gl_PointSize"];
const FRAGMENT_INPUTS: &[&str] = &["vec4 gl_FragCoord", "bool gl_FrontFacing"];
const FRAGMENT_VARYINGS: &[&str] = &["vec4 gl_Color gl_TexCoord[4]"];
const FRAGMENT_OUTPUTS: &[&str] = &["vec4 gl_FragColor gl_FragData[1]"];

const GEOMETRY_INPUTS: &[&str] = &["vec4 gl_PositionIn[3]", "int gl_PrimitiveIDIn"];
const GEOMETRY_INCOMING: &[&str] = &["vec4 gl_FrontColorIn[3] gl_TexCoordIn[3][4]"];
const GEOMETRY_FUNCTIONS: &str = "
const int gl_VerticesIn = 3;
void EmitVertex() { simtest_host_emit(); }
void EndPrimitive() { simtest_host_end_strip(); }
";
/// GLSL 1.50's name for the positions.
const GL_IN: &str = "
struct simtest_corner { vec4 gl_Position; };
simtest_corner gl_in[3] = simtest_corner[3](
    simtest_corner(gl_PositionIn[0]), simtest_corner(gl_PositionIn[1]), simtest_corner(gl_PositionIn[2]));
";

/// What the engine's own slices declare, so that a fragment shader's need not.
const SLICE_UNIFORMS: &[&str] = &[
    "vec4 clrMod materialAmbient materialDiffuse materialSpecular materialEmission",
    "float materialShininess",
    "vec3 oc_PlayerColor gamma",
    "mat3 normalMatrix",
    "int normalTex",
    "bool simtest_mod2",
];
const SLICE_VARYINGS: &[&str] = &["vec3 vtxNormal", "vec2 texcoord"];
const SLICE_OUTPUTS: &[&str] = &["vec4 fragColor", "vec3 simtest_normal"];

/// OpenGL's, for either stage.
pub fn names() -> impl Iterator<Item = &'static str> {
    let tables = [UNIFORMS, ATTRIBUTES, VERTEX_VARYINGS, VERTEX_OUTPUTS, FRAGMENT_INPUTS, FRAGMENT_OUTPUTS];
    tables.into_iter().flatten().flat_map(|row| row.split([' ', '[']).skip(1)).filter(|word| word.starts_with("gl_"))
}

/// All that comes before the user's text, which has the words `used`.
pub fn prelude(text: &mut Text, used: &BTreeSet<&str>, stage: Kind, is_slices: bool) {
    use Storage::*;
    let is_vertex = stage == Kind::Vertex;
    let sample = if stage != Kind::Fragment { "simtest_host_sample_level" } else { "simtest_host_sample" };
    text.glsl += "#version 450\n#define OPENCLONK\n#define OC_MESH\n";
    text.glsl += &FUNCTIONS.replace("SIMTEST_SAMPLE", sample);
    let tables: &[_] = match (stage, is_slices) {
        (Kind::Geometry, _) => &[
            (GEOMETRY_INPUTS, Uniform),
            (GEOMETRY_INCOMING, Incoming),
            (VERTEX_VARYINGS, Varying),
            (VERTEX_OUTPUTS, Output),
        ],
        (Kind::Vertex, _) => &[(ATTRIBUTES, Attribute), (VERTEX_VARYINGS, Varying), (VERTEX_OUTPUTS, Output)],
        (Kind::Fragment, false) => {
            &[(FRAGMENT_INPUTS, Uniform), (FRAGMENT_VARYINGS, Varying), (FRAGMENT_OUTPUTS, Output)]
        }
        (Kind::Fragment, true) => {
            &[(FRAGMENT_INPUTS, Uniform), (SLICE_UNIFORMS, Uniform), (SLICE_VARYINGS, Varying), (SLICE_OUTPUTS, Output)]
        }
    };
    let older_slices = (is_vertex && is_slices).then_some((&["vec2 texcoord"][..], Varying));
    for &(rows, storage) in tables.iter().chain([&(UNIFORMS, Uniform)]).chain(&older_slices) {
        for (kind, declarators) in rows.iter().filter_map(|row| row.split_once(' ')) {
            for declarator in declarators.split(' ') {
                let name = declarator.split('[').next().unwrap_or_default();
                let transforms =
                    used.contains("ftransform") && ["gl_ModelViewProjectionMatrix", "gl_Vertex"].contains(&name);
                let is_implied = transforms || used.contains("gl_in") && name == "gl_PositionIn";
                if used.contains(name) || is_implied || !name.starts_with("gl_") {
                    text.glsl += &format!("{kind} {declarator};\n");
                    text.declared.insert(name.to_owned(), Declared { storage, is_flat: false, span: None });
                }
            }
        }
    }
    for matrix in ["gl_ModelViewMatrix", "gl_ProjectionMatrix", "gl_ModelViewProjectionMatrix"] {
        for (ending, value) in
            [("Inverse", "inverse(#)"), ("Transpose", "transpose(#)"), ("InverseTranspose", "transpose(inverse(#))")]
        {
            if used.contains(&*format!("{matrix}{ending}")) {
                let declared = Declared { storage: Uniform, is_flat: false, span: None };
                if text.declared.insert(matrix.to_owned(), declared).is_none() {
                    text.glsl += &format!("mat4 {matrix};\n");
                }
                text.glsl += &format!("mat4 {matrix}{ending} = {};\n", value.replace('#', matrix));
            }
        }
    }
    for n in (2..=4).filter(|_| used.contains("matrixCompMult") || used.contains("outerProduct")) {
        let each = format!("{{ mat{n} m; for (int k = 0; k < {n}; k++) m[k] = # * b[k]; return m; }}\n");
        text.glsl += &format!("mat{n} simtest_matrixCompMult(mat{n} a, mat{n} b) {}", each.replace('#', "a[k]"));
        text.glsl += &format!("mat{n} simtest_outerProduct(vec{n} a, vec{n} b) {}", each.replace('#', "a"));
    }
    if is_vertex && used.contains("ftransform") {
        text.glsl += "vec4 ftransform() { return gl_ModelViewProjectionMatrix * gl_Vertex; }\n";
    }
    if stage == Kind::Geometry {
        text.glsl += GEOMETRY_FUNCTIONS;
        if used.contains("gl_in") {
            text.glsl += GL_IN;
        }
    }
    if is_slices && stage == Kind::Fragment {
        text.glsl += "#define gl_FragColor fragColor\n";
    }
}

/// WGSL for a value.
pub enum Value {
    /// A `vec4<f32>`, of which a smaller type takes the first components.
    Vector(String),
    /// A `mat4x4<f32>`, of which a smaller type takes the top left. In an array, `n` is the index.
    Matrix(String),
    /// A `vec4<f32>` for each element of an array, whose index is `n`.
    Vectors(&'static str),
    /// For the fields of a struct, or of an array's one struct.
    Fields(&'static [(&'static str, &'static str)]),
}

/// `FRAME` turns the model's axes into those that the shader expects of a mesh.
pub fn value_of(name: &str) -> Option<Value> {
    let (vector, matrix) = (|wgsl: &str| Value::Vector(wgsl.to_owned()), |wgsl: &str| Value::Matrix(wgsl.to_owned()));
    const FRONT: &str = "vec4(0.0, 0.0, 1.0, 0.0)";
    Some(match name {
        "gl_Vertex" | "oc_Position" => vector("FRAME * vec4(given.position, 1.0)"),
        "gl_Normal" | "oc_Normal" => vector("FRAME * vec4(given.normal, 1.0)"),
        "gl_MultiTexCoord0" | "oc_TexCoord" => vector("vec4(given.uvs.xy, 0.0, 1.0)"),
        "gl_MultiTexCoord1" => vector("vec4(given.uvs.zw, 0.0, 1.0)"),
        "gl_Color" | "oc_Color" => vector("vec4(to_srgb(given.color.rgb), given.color.a)"),
        // Vertices arrive skinned, so each follows one bone that stands still.
        "oc_BoneWeights0" => vector("IDENTITY[0]"),
        "oc_BoneWeights1" | "oc_BoneIndices0" | "oc_BoneIndices1" => vector("vec4(0.0)"),
        "bones" => matrix("IDENTITY"),
        "gl_ModelViewMatrix" | "modelviewMatrix" => matrix("model_view() * transpose(FRAME)"),
        "gl_ProjectionMatrix" | "projectionMatrix" => matrix("script.projection"),
        "gl_ModelViewProjectionMatrix" => matrix("script.projection * model_view() * transpose(FRAME)"),
        "gl_NormalMatrix" | "normalMatrix" => matrix("normal_view() * transpose(FRAME)"),
        "gl_TextureMatrix" => matrix("texture_matrix(n)"),
        "gl_PositionIn" => Value::Vectors("gl_position_in(n)"),
        "gl_PrimitiveIDIn" => vector("vec4(f32(primitive_id))"),
        "gl_FragCoord" => vector("frag_coord"),
        "gl_FrontFacing" => vector("vec4(f32(is_front))"),
        "gl_FrontMaterial" | "gl_BackMaterial" => Value::Fields(&[
            ("emission", "script.emissive"),
            ("ambient", "script.ambient"),
            ("diffuse", "script.diffuse"),
            ("specular", "script.specular"),
            ("shininess", "script.shininess"),
        ]),
        "gl_LightSource" => Value::Fields(&[
            ("ambient", "LAST_ROW"),
            ("diffuse", "vec4(1.0)"),
            ("specular", "vec4(1.0)"),
            ("position", FRONT),
            ("halfVector", FRONT),
        ]),
        "gl_LightModel" => Value::Fields(&[("ambient", "vec4(to_srgb(view.ambient), 1.0)")]),
        "materialAmbient" => vector("script.ambient"),
        "materialDiffuse" => vector("script.diffuse"),
        "materialSpecular" => vector("script.specular"),
        "materialEmission" => vector("script.emissive"),
        "materialShininess" => vector("vec4(script.shininess)"),
        "oc_PlayerColor" => automatic(Automatic::PlayerColor),
        "clrMod" => automatic(Automatic::Modulation),
        "simtest_mod2" => automatic(Automatic::Mod2),
        "gamma" => vector("vec4(1.0)"),
        // The game has 37 frames a second.
        "frameCounter" => vector("vec4(floor(script.time_s * 37.0 + 1e-3))"),
        _ => return None,
    })
}

pub fn automatic(parameter: Automatic) -> Value {
    let wgsl = match parameter {
        Automatic::PlayerColor => "script.player_color",
        Automatic::Modulation => "script.modulation",
        Automatic::Mod2 => "vec4(script.mod2)",
        Automatic::UseLight => "vec4(f32(HAS_MAPS))",
        Automatic::LightMap => "vec4(f32(TEXTURES))",
        Automatic::AmbientMap => "vec4(f32(TEXTURES + 1))",
    };
    Value::Vector(wgsl.to_owned())
}
