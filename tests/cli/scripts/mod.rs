//! OGRE material scripts and their shaders, against arithmetic. Each material under test is a tile of one row.

mod drawing;
mod geometry;
mod glsl;
mod glsl_faults;
mod language;
mod units;

use glamx::Vec4;
use image::RgbImage;

use crate::support::*;

const SCRIPT: &str = "scenarios/m.material";
const MESH: &str = "scenarios/m.mesh.xml";

/// It shows every lit surface in just its own colour.
const EVEN_LIGHT: &str = "ambient: [1, 1, 1], lights: {}";

/// Squares of side 1 that face +Z, each with its material and the X and Z of its centre.
fn mesh(tiles: impl IntoIterator<Item = (String, [f32; 2])>) -> String {
    let submesh = |(material, [x, z]): (String, [f32; 2])| {
        let corners = [[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]].map(|[u, v]: [f32; 2]| {
            format!(
                r#"<vertex><position x="{}" y="{}" z="{z}"/><normal x="0" y="0" z="1"/><texcoord u="{u}" v="{v}"/></vertex>"#,
                x + u - 0.5,
                0.5 - v
            )
        });
        format!(
            r#"<submesh material="{material}" usesharedvertices="false">
            <faces count="2"><face v1="0" v2="1" v3="2"/><face v1="0" v2="2" v3="3"/></faces>
            <geometry vertexcount="4"><vertexbuffer positions="true" normals="true" texture_coords="1">{}</vertexbuffer></geometry>
            </submesh>"#,
            corners.concat()
        )
    };
    format!("<mesh><submeshes>{}</submeshes></mesh>", tiles.into_iter().map(submesh).collect::<String>())
}

/// The materials `m0`, `m1`… of one pass each.
fn script_of<S: AsRef<str>>(passes: &[S]) -> String {
    let material =
        |(n, pass): (usize, &S)| format!("material m{n} {{ technique {{ pass {{\n{}\n}} }} }}\n", pass.as_ref());
    passes.iter().enumerate().map(material).collect()
}

struct Row {
    project: Project,
    tiles: usize,
    /// Keys of the entity and of the camera, each with a comma after it, and of the scenario.
    entity: String,
    camera: &'static str,
    scenario: String,
    /// More entities.
    others: String,
    step: u32,
}

impl Row {
    fn of<S: AsRef<str>>(passes: &[S]) -> Self {
        Self::scripted(passes.len(), &script_of(passes))
    }

    fn scripted(tiles: usize, script: &str) -> Self {
        let project = Project::new();
        project.write(SCRIPT, script).write("simtest.yaml", "{}");
        project.write(MESH, mesh((0..tiles).map(|n| (format!("m{n}"), [n as f32, 0.0]))));
        let (entity, others) = Default::default();
        let row = Self { project, tiles, entity, camera: "", scenario: EVEN_LIGHT.to_owned(), others, step: 0 };
        row.image("white.png", 1, |_, _| [255; 4]).image("ramp.png", 8, |x, y| [32 * x as u8, 32 * y as u8, 0, 255])
    }

    fn image(self, name: &str, side: u32, texel: impl Fn(u32, u32) -> [u8; 4]) -> Self {
        image::RgbaImage::from_fn(side, side, |x, y| texel(x, y).into())
            .save(self.project.path(&format!("scenarios/{name}")))
            .unwrap();
        self
    }

    fn file(self, name: &str, text: &str) -> Self {
        self.project.write(&format!("scenarios/{name}"), text);
        self
    }

    fn dressed(self, keys: &str) -> Self {
        Self { entity: format!("material: {{{keys}}},"), ..self }
    }

    fn with(self, scenario: &str) -> Self {
        Self { scenario: scenario.to_owned(), ..self }
    }

    fn yaml(&self) -> String {
        let (Self { entity, camera, scenario, others, step, .. }, x) = (self, (self.tiles as f32 - 1.0) / 2.0);
        format!(
            "{{steps: {step}, rate: 10, entities: {{it: {{{entity} model: m.mesh.xml}}, {others}}}, {scenario},
            cameras: {{main: {{{camera} position: [{x}, 0, 9], look_at: [{x}, 0, 0], orthographic: 1, size: [{}, 8], frames: [{step}]}}}}}}",
            8 * self.tiles
        )
    }

    /// Each tile is 8 × 8 pixels.
    #[track_caller]
    fn frame(&self) -> RgbImage {
        self.project.record(self.yaml()).frame(&format!("main-{:04}", self.step))
    }

    /// The middle of each tile, in sRGB.
    #[track_caller]
    fn check(&self, expected: impl IntoIterator<Item = Vec3>) {
        let (frame, expected) = (self.frame(), Vec::from_iter(expected));
        assert_eq!(expected.len(), self.tiles);
        for (tile, color) in (0..).zip(expected) {
            check_pixel(&frame, [8 * tile + 4, 4], color);
        }
    }

    /// What a run that draws nothing says.
    #[track_caller]
    fn message(&self, status: i32) -> String {
        self.project.case(self.yaml()).simtest("accept --no-render", status).stderr
    }
}

#[track_caller]
fn check_pixel(frame: &RgbImage, [x, y]: [u32; 2], srgb: Vec3) {
    let (pixel, expected) = (frame[(x, y)].0, 255.0 * srgb.clamp(Vec3::ZERO, Vec3::ONE));
    let off = (Vec3::from(pixel.map(f32::from)) - expected).abs().max_element();
    assert!(off <= 1.0, "tile {}, pixel ({}, {y}) is {pixel:?}, expected {expected}", x / 8, x % 8);
}

#[track_caller]
fn check_says(message: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(message.contains(part), "no `{part}` in:\n{message}"));
}

fn rgb(r: f32, g: f32, b: f32) -> Vec3 {
    Vec3::new(r, g, b)
}

fn texel(levels: [u8; 4]) -> Vec4 {
    Vec4::from(levels.map(f32::from)) / 255.0
}

fn linear(srgb: Vec3) -> Vec3 {
    srgb.map(|c| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) })
}

fn srgb(light: Vec3) -> Vec3 {
    light.map(level) / 255.0
}
