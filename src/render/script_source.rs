//! Writes the WGSL that differs from one scripted pass to the next. `shaders/script.wgsl` calls it.

use super::shaders;
use crate::hash::Hash;
use crate::scene::{Combine, Comparison, GeometryShader, Operand, Operation, Program, ScriptPass, Shader, TextureUnit};

/// The vectors of a `Record` in `script_geometry.wgsl` that come before its varyings.
const RECORD_FIELDS: [&str; 6] = ["clip", "position", "normal", "uvs", "tangent", "color"];

/// Each stage is a module of its own, so that custom shaders' names cannot clash.
pub struct Stages {
    shared: String,
    pub vertex: String,
    pub geometry: String,
    pub fragment: String,
    /// Of a vertex that a geometry stage reads or emits.
    pub record_vectors: usize,
}

impl Stages {
    pub fn hash(&self) -> Hash {
        Hash::of_parts(&[&self.shared, &self.vertex, &self.geometry, &self.fragment].map(String::as_bytes))
    }

    /// The parts of one stage's module.
    pub fn whole<'a>(&'a self, stage: &'a str) -> [&'a str; 5] {
        [shaders::SURFACE, shaders::ENVIRONMENT, shaders::SCRIPT, &self.shared, stage]
    }
}

/// How many vectors pass between any two stages.
fn vector_count(program: Option<&Program>) -> usize {
    let incoming = program.and_then(|program| program.geometry.as_ref()).map_or(0, |shader| shader.incoming);
    program.map_or(0, |program| program.varyings.len()).max(incoming).max(2)
}

pub fn record_vectors(pass: &ScriptPass) -> usize {
    RECORD_FIELDS.len() + vector_count(pass.program.as_deref())
}

/// What a pass's shaders depend on, beside the pass.
pub struct PassContext {
    pub has_maps: bool,
    pub scene_lit: bool,
    pub environment: bool,
    /// Rays find the shadows that fall on it.
    pub shaded: bool,
    pub masked: bool,
    /// Where alpha is zero it would change nothing, so it leaves no depth and no object ID.
    pub hides_clear: bool,
    /// 1 or 2 for a scenario's modes that multiply, and otherwise 0.
    pub multiplies: f32,
}

pub fn stages(pass: &ScriptPass, context: &PassContext) -> Stages {
    let program = pass.program.as_deref();
    let (vertex, fragment) = program.map_or((None, None), |it| (it.vertex.as_ref(), it.fragment.as_ref()));
    let switches = [
        ("CUSTOM_VERTEX", vertex.is_some()),
        ("CUSTOM_FRAGMENT", fragment.is_some()),
        ("SLICES", fragment.is_some_and(|shader| shader.is_surface_shader)),
        ("HAS_MAPS", context.has_maps),
        ("MAP_LIT", context.has_maps && pass.lit),
        ("SCENE_LIT", context.scene_lit),
        ("EMITS", context.scene_lit && pass.emissive.truncate().max_element() > 0.0),
        ("ENVIRONMENT", context.environment),
        ("SHADED", context.shaded),
        ("MASKED", context.masked),
        ("HIDES_CLEAR", context.hides_clear),
    ];
    let kept = match pass.rejection.0 {
        Comparison::Never => "false",
        Comparison::Always => "true",
        Comparison::Less => "beyond < 0.0",
        Comparison::LessEqual => "beyond <= 0.0",
        Comparison::Equal => "beyond == 0.0",
        Comparison::NotEqual => "beyond != 0.0",
        Comparison::GreaterEqual => "beyond >= 0.0",
        Comparison::Greater => "beyond > 0.0",
    };
    let shared = [
        switches.map(|(name, value)| format!("const {name} = {value};\n")).concat(),
        format!("const TEXTURES = {}i;\nconst MULTIPLIES = {:?}f;\n", pass.textured().count(), context.multiplies),
        format!("fn is_kept(beyond: f32) -> bool {{ return {kept}; }}\n"),
        interface(program),
        samplers(pass),
        units(pass),
        program.zip(pass.geometry_shader()).map(|(program, shader)| emitting(program, shader)).unwrap_or_default(),
    ]
    .concat();
    let stage = |own: Option<&Shader>, name: &str| {
        let others = ["vertex", "geometry", "fragment"].into_iter().filter(|&other| other != name || own.is_none());
        let idle: String = others
            .map(|other| {
                format!(
                    "fn custom_{other}() {{}}
"
                )
            })
            .collect();
        idle + own.map_or("", |shader| &shader.wgsl)
    };
    Stages {
        shared,
        vertex: stage(vertex, "vertex"),
        geometry: stage(pass.geometry_shader().map(|it| &it.shader), "geometry"),
        fragment: stage(fragment, "fragment"),
        record_vectors: record_vectors(pass),
    }
}

/// `script_geometry.wgsl` with its constants, and the vertex stage that draws what is emitted.
fn emitting(program: &Program, shader: &GeometryShader) -> String {
    let vectors = vector_count(Some(program));
    let names = RECORD_FIELDS.map(str::to_owned).into_iter().chain((0..vectors).map(|n| format!("v{n}")));
    let fields: String = names
        .enumerate()
        .map(|(n, name)| {
            format!(
                "@location({n}) {name}: vec4<f32>,
"
            )
        })
        .collect();
    let passed_on: String = (0..program.varyings.len()).map(|n| format!("it.v{n}, ")).collect();
    format!(
        "{}const VECTORS = {vectors};
        const MOST_VERTICES = {}u;
        const CORNERS = {}u;
        struct Emitted {{ {fields} }}
        @vertex
        fn emitted_place(it: Emitted) -> Passed {{
            let id = u32(it.position.w);
            return Passed(it.clip, it.position.xyz, it.normal.xyz, it.uvs, it.tangent, it.color, id, 0u, {passed_on});
        }}
",
        shaders::SCRIPT_GEOMETRY,
        shader.most_vertices,
        shader.output.corners()
    )
}

/// `Passed`, which is a `Fragment` with the program's varyings, and the way into and out of it.
fn interface(program: Option<&Program>) -> String {
    let varyings = program.map_or(&[][..], |program| &program.varyings);
    let each = |line: &dyn Fn(usize) -> String| (0..varyings.len()).map(line).collect::<String>();
    let flat = |n: usize| if varyings[n] { "@interpolate(flat)" } else { "" };
    let fields = each(&|n| format!("@location({}) {} v{n}: vec4<f32>,\n", 7 + n, flat(n)));
    let (sent, received) = (each(&|n| format!("varyings[{n}], ")), each(&|n| format!("varyings[{n}] = p.v{n};\n")));
    format!(
        "var<private> varyings: array<vec4<f32>, {}>;
        struct Passed {{
            @builtin(position) @invariant clip: vec4<f32>,
            @location(0) position: vec3<f32>,
            @location(1) normal: vec3<f32>,
            @location(2) uvs: vec4<f32>,
            @location(3) tangent: vec4<f32>,
            @location(4) color: vec4<f32>,
            @location(5) @interpolate(flat) id: u32,
            @location(6) @interpolate(flat) instance: u32,
            {fields}
        }}
        fn send(f: Fragment) -> Passed {{
            return Passed(f.clip, f.position, f.normal, f.uvs, f.tangent, f.color, f.id, instance, {sent});
        }}
        fn receive(p: Passed) -> Fragment {{
            instance = p.instance;
            {received}
            return Fragment(p.clip, p.position, p.normal, p.uvs, p.tangent, p.color, p.id);
        }}\n",
        vector_count(program)
    )
}

/// As in OpenGL, a sampler is a number: those of the textured units, then the light map's and the ambient map's.
fn samplers(pass: &ScriptPass) -> String {
    let units: Vec<&TextureUnit> = pass.textured().collect();
    let switch = |signature: &str, otherwise: &str, case: &dyn Fn(usize) -> String| {
        let cases: String = (0..units.len() + 2).map(|n| format!("case {n}: {{ return {}; }}\n", case(n))).collect();
        format!("fn {signature} {{ switch number {{\n{cases}default: {{ return {otherwise}; }} }} }}\n")
    };
    let sampler = |(name, parameters, call, arguments)| {
        let signature = format!("{name}(number: i32, uv: vec2<f32>, {parameters}) -> vec4<f32>");
        switch(&signature, "LAST_ROW", &|n| {
            // The maps are looked up from the bottom of the frame, and their images start at its top.
            let map = format!("textureSampleLevel(image{n}, sampler{n}, vec2(uv.x, 1.0 - uv.y), 0.0)");
            let texel = format!("{call}(image{n}, sampler{n}, uv, {arguments})");
            match units.get(n) {
                Some(TextureUnit { bordered: [false, false], .. }) => texel,
                Some(TextureUnit { bordered: [u, v], border_color, .. }) => {
                    let border = vector(border_color.to_array());
                    format!("select({texel}, {border}, any((uv != saturate(uv)) & vec2({u}, {v})))")
                }
                None if n == units.len() => map,
                None => format!("vec4({map}.r, 0.0, 0.0, 1.0)"),
            }
        })
    };
    let bindings = (0..units.len() + 2).map(|n| {
        let (image, sampler) = (2 * n + 2, 2 * n + 3);
        format!(
            "@group(3) @binding({image}) var image{n}: texture_2d<f32>;
            @group(3) @binding({sampler}) var sampler{n}: sampler;\n"
        )
    });
    let ways = [
        ("host_sample", "bias: f32", "textureSampleBias", "bias"),
        ("host_sample_level", "level: f32", "textureSampleLevel", "level"),
        ("host_sample_slope", "x: vec2<f32>, y: vec2<f32>", "textureSampleGrad", "x, y"),
    ];
    let size = switch("host_size(number: i32, level: i32) -> vec2<i32>", "vec2(1)", &|n| {
        format!("vec2<i32>(textureDimensions(image{n}, level))")
    });
    bindings.chain(ways.map(sampler)).chain([size]).collect()
}

/// `read_units`, and `combine`, which takes a starting colour through every unit.
fn units(pass: &ScriptPass) -> String {
    let (mut reads, mut steps, mut number) = (String::new(), String::new(), 0);
    for unit in &pass.units {
        let mut texel = "vec4(1.0)".to_owned();
        if !unit.frames.is_empty() {
            texel = format!("texels[{number}]");
            let uv = ["uvs.xy", "uvs.zw"][unit.uv_set];
            reads += &format!("{texel} = host_sample({number}, moved_uv({number}u, {uv}), 0.0);\n");
            number += 1;
        }
        let [color, alpha] = [combined(&unit.color, "rgb"), combined(&unit.alpha, "a")];
        steps += &format!("texel = {texel};\ncurrent = vec4({color}, {alpha});\n");
    }
    format!(
        "var<private> texels: array<vec4<f32>, {}>;
        fn read_units(uvs: vec4<f32>) {{\n{reads}}}
        fn combine(diffuse: vec4<f32>) -> vec4<f32> {{
            var current = diffuse;
            var texel: vec4<f32>;
            {steps}
            return current;
        }}\n",
        number.max(1)
    )
}

/// `part` is `rgb` or `a`.
fn combined(combine: &Combine, part: &str) -> String {
    let [a, b] = [0, 1].map(|n| match combine.operands[n] {
        Operand::Current => format!("current.{part}"),
        Operand::Texture => format!("texel.{part}"),
        Operand::Diffuse => format!("diffuse.{part}"),
        Operand::Player => format!("script.player_color.{part}"),
        Operand::Manual => format!("{}.{part}", vector(combine.manual[n].extend(combine.manual[n].x).to_array())),
    });
    let blend = |share: &str| format!("mix({b}, {a}, {share})");
    match combine.operation {
        Operation::First => a,
        Operation::Second => b,
        Operation::Modulate => format!("{a} * {b}"),
        Operation::ModulateX2 => format!("2.0 * {a} * {b}"),
        Operation::ModulateX4 => format!("4.0 * {a} * {b}"),
        Operation::Add => format!("{a} + {b}"),
        Operation::AddSigned => format!("{a} + {b} - 0.5"),
        Operation::AddSmooth => format!("{a} + {b} - {a} * {b}"),
        Operation::Subtract => format!("{a} - {b}"),
        Operation::BlendDiffuseAlpha => blend("diffuse.a"),
        Operation::BlendTextureAlpha => blend("texel.a"),
        Operation::BlendCurrentAlpha => blend("current.a"),
        Operation::BlendManual => blend(&format!("{:?}f", combine.factor)),
        Operation::BlendDiffuseColor => blend(&format!("diffuse.{part}")),
        Operation::DotProduct if part == "a" => format!("4.0 * ({a} - 0.5) * ({b} - 0.5)"),
        Operation::DotProduct => format!("vec3(4.0 * dot({a} - 0.5, {b} - 0.5))"),
    }
}

fn vector([x, y, z, w]: [f32; 4]) -> String {
    format!("vec4<f32>({x:?}, {y:?}, {z:?}, {w:?})")
}
