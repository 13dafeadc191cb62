//! Writes COLLADA 1.4 files of boxes, for the assets and for tests.

use glamx::Vec3;

/// A box's least and greatest corner.
pub type Block = [[f32; 3]; 2];

pub const UNIT: Block = [[-0.5; 3], [0.5; 3]];

#[derive(Default)]
pub struct Dae {
    /// What goes into `<asset>`.
    pub asset: String,
    /// Each item after the kind of library that it is in.
    items: Vec<(&'static str, String)>,
    images: Vec<String>,
}

impl Dae {
    pub fn by(tool: &str) -> Self {
        Self { asset: format!("<contributor><authoring_tool>{tool}</authoring_tool></contributor>"), ..Self::default() }
    }

    pub fn add(&mut self, library: &'static str, item: impl Into<String>) {
        self.items.push((library, item.into()));
    }

    /// A node with a mesh of its own, called `NAMEShape`, of the material that shows `IMAGE.png`.
    /// Its UVs are in metres.
    pub fn mesh(&mut self, name: &str, image: &str, blocks: &[Block], inner: &str) -> String {
        let id = format!("g{}", self.items.len());
        let (mut points, mut uvs, mut corners) = (Vec::new(), Vec::new(), Vec::new());
        let (x, y, z) = (Vec3::X, Vec3::Y, Vec3::Z);
        let sides = [(x, y), (-z, y), (-x, y), (z, y), (x, -z), (x, z)];
        for [low, high] in blocks.iter().map(|block| block.map(Vec3::from)) {
            let corner =
                |n: usize| Vec3::from([0, 1, 2].map(|axis| if n >> axis & 1 == 0 { low[axis] } else { high[axis] }));
            for (side, (right, up)) in sides.into_iter().enumerate() {
                let quad = [-right - up, right - up, right + up, up - right];
                let quad = quad.map(|towards| (towards + right.cross(up)).cmpgt(Vec3::ZERO).bitmask() as usize);
                corners.extend(
                    [0, 1, 2, 0, 2, 3].map(|n| format!("{} {side} {}", points.len() / 3 + quad[n], uvs.len() / 2 + n)),
                );
                uvs.extend(quad.into_iter().flat_map(|n| [corner(n).dot(right), corner(n).dot(up)]));
            }
            points.extend((0..8).flat_map(|n| corner(n).to_array()));
        }
        let normals = sides.map(|(right, up)| right.cross(up).to_array());
        let sources = [("p", 3, &points[..]), ("n", 3, normals.as_flattened()), ("t", 2, &uvs)];
        let sources = sources.map(|(kind, stride, numbers)| source(&format!("{id}{kind}"), stride, numbers)).join("\n");
        let inputs = [("VERTEX", "v"), ("NORMAL", "n"), ("TEXCOORD", "t")].into_iter().zip(0..);
        let inputs = inputs.map(|((semantic, kind), offset)| {
            format!(r##"<input semantic="{semantic}" source="#{id}{kind}" offset="{offset}"/>"##)
        });
        let geometry = format!(
            r##"<geometry id="{id}" name="{name}Shape"><mesh>
{sources}
<vertices id="{id}v"><input semantic="POSITION" source="#{id}p"/></vertices>
<triangles material="{image}" count="{}">{}
<p>{}</p></triangles></mesh></geometry>"##,
            corners.len() / 3,
            inputs.collect::<String>(),
            corners.join(" ")
        );
        self.add("geometries", geometry);
        if !image.is_empty() && !self.images.iter().any(|known| known == image) {
            self.images.push(image.to_owned());
            self.add(
                "images",
                format!(r#"<image id="{image}-image"><init_from>file://C|/art/{image}.png</init_from></image>"#),
            );
            self.material(
                image,
                &format!(r#"<lambert><diffuse><texture texture="{image}-image" texcoord="UV"/></diffuse></lambert>"#),
            );
        }
        node(name, &format!(r##"{inner}<instance_geometry url="#{id}"/>"##))
    }

    pub fn material(&mut self, id: &str, shading: &str) {
        self.add("materials", format!(r##"<material id="{id}"><instance_effect url="#{id}-fx"/></material>"##));
        let technique = format!(r#"<technique sid="common">{shading}</technique>"#);
        self.add("effects", format!(r#"<effect id="{id}-fx"><profile_COMMON>{technique}</profile_COMMON></effect>"#));
    }

    /// A node with a light of its own, given as a `<point>`, `<spot>` or `<directional>`.
    pub fn light(&mut self, name: &str, light: &str, inner: &str) -> String {
        self.add("lights", format!(r#"<light id="{name}-light"><technique_common>{light}</technique_common></light>"#));
        node(name, &format!(r##"{inner}<instance_light url="#{name}-light"/>"##))
    }

    pub fn finish(&self, nodes: &[String]) -> String {
        let library = |kind: &str| {
            let items: Vec<&str> = self.items.iter().filter(|(own, _)| *own == kind).map(|(_, item)| &**item).collect();
            format!("<library_{kind}>\n{}\n</library_{kind}>\n", items.join("\n"))
        };
        let kinds: std::collections::BTreeSet<&str> = self.items.iter().map(|&(kind, _)| kind).collect();
        format!(
            r##"<?xml version="1.0" encoding="utf-8"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset>{}</asset>
{}<library_visual_scenes><visual_scene id="scene">
{}
</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene>
</COLLADA>
"##,
            self.asset,
            kinds.into_iter().map(library).collect::<String>(),
            nodes.join("\n")
        )
    }
}

pub fn node(name: &str, inner: &str) -> String {
    format!(r#"<node id="{name}" name="{name}">{inner}</node>"#)
}

pub fn at([x, y, z]: [f32; 3]) -> String {
    format!(r#"<translate sid="translate">{x} {y} {z}</translate>"#)
}

pub fn source(id: &str, stride: usize, numbers: &[f32]) -> String {
    let (count, text) =
        (numbers.len(), numbers.iter().map(|number| (number + 0.0).to_string()).collect::<Vec<_>>().join(" "));
    let accessor = format!(r##"<accessor source="#{id}a" count="{}" stride="{stride}"/>"##, count / stride);
    format!(
        r#"<source id="{id}"><float_array id="{id}a" count="{count}">{text}</float_array><technique_common>{accessor}</technique_common></source>"#
    )
}
