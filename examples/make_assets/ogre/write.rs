//! Writes small OGRE meshes and skeletons, in either form. The integration tests use it too.

use glamx::{Quat, Vec3};

#[derive(Clone, Default)]
pub struct Figure {
    pub submeshes: Vec<Submesh>,
    /// A bone's handle is its place here.
    pub bones: Vec<Bone>,
    pub clips: Vec<Clip>,
}

#[derive(Clone, Default)]
pub struct Submesh {
    pub name: &'static str,
    pub material: &'static str,
    pub vertices: Vec<Vertex>,
    pub faces: Vec<[u16; 3]>,
}

#[derive(Clone)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub weights: Vec<(u16, f32)>,
}

/// A name, a parent, and a position and rotation in that parent's frame.
pub type Bone = (&'static str, Option<u16>, Vec3, Quat);
/// A name, a length in seconds, and each bone's keys.
pub type Clip = (&'static str, f32, Vec<(u16, Vec<Key>)>);
/// A time, and the offsets of position and rotation.
pub type Key = (f32, Vec3, Quat);

impl Figure {
    /// As it would have been exported while Z was up.
    pub fn z_up(mut self) -> Self {
        let stand = |v: &mut Vec3| *v = Vec3::new(v.x, -v.z, v.y);
        let keys = self.clips.iter_mut().flat_map(|clip| &mut clip.2).flat_map(|track| &mut track.1);
        let bones = self.bones.iter_mut().map(|(_, _, position, rotation)| (position, rotation));
        for (position, q) in bones.chain(keys.map(|(_, position, rotation)| (position, rotation))) {
            stand(position);
            *q = Quat::from_xyzw(q.x, -q.z, q.y, q.w);
        }
        let vertices = self.submeshes.iter_mut().flat_map(|submesh| &mut submesh.vertices);
        vertices.flat_map(|vertex| [&mut vertex.position, &mut vertex.normal]).for_each(stand);
        self
    }

    /// `NAME.mesh.xml` and `NAME.skeleton.xml`.
    pub fn xml(&self, name: &str) -> [(String, Vec<u8>); 2] {
        let xyz = |tag: &str, v: Vec3| format!(r#"<{tag} x="{}" y="{}" z="{}"/>"#, short(v.x), short(v.y), short(v.z));
        let turn = |tag: &str, q: Quat| {
            let angle = 2.0 * libm::atan2f(q.xyz().length(), q.w);
            format!(r#"<{tag} angle="{}">{}</{tag}>"#, short(angle), xyz("axis", q.xyz().normalize_or(Vec3::X)))
        };
        let submeshes = lines(&self.submeshes, |_, Submesh { material, vertices, faces, .. }| {
            let corners = lines(faces, |_, [a, b, c]| format!(r#"<face v1="{a}" v2="{b}" v3="{c}"/>"#));
            let buffer = lines(vertices, |_, Vertex { position, normal, .. }| {
                format!(
                    r#"<vertex>{}{}<texcoord u="0" v="0"/></vertex>"#,
                    xyz("position", *position),
                    xyz("normal", *normal)
                )
            });
            let weights = lines(vertices, |n, vertex| {
                let tag = |(bone, share): &(u16, f32)| {
                    format!(r#"<vertexboneassignment vertexindex="{n}" boneindex="{bone}" weight="{share}"/>"#)
                };
                vertex.weights.iter().map(tag).collect()
            });
            format!(
                "<submesh material=\"{material}\" usesharedvertices=\"false\">\n<faces count=\"{}\">{corners}</faces>\n\
                 <geometry vertexcount=\"{}\">\n<vertexbuffer positions=\"true\" normals=\"true\" texture_coords=\"1\">\
                 {buffer}</vertexbuffer>\n</geometry>\n<boneassignments>{weights}</boneassignments>\n</submesh>",
                faces.len(),
                vertices.len()
            )
        });
        let names = lines(&self.submeshes, |n, own| format!(r#"<submeshname name="{}" index="{n}"/>"#, own.name));
        let mesh = format!(
            "<mesh>\n<submeshes>{submeshes}</submeshes>\n<skeletonlink name=\"{name}.skeleton\"/>\n\
             <submeshnames>{names}</submeshnames>\n</mesh>\n"
        );

        let called = |handle: &u16| self.bones[usize::from(*handle)].0;
        let bones = lines(&self.bones, |id, (name, _, position, rotation)| {
            format!(
                r#"<bone id="{id}" name="{name}">{}{}</bone>"#,
                xyz("position", *position),
                turn("rotation", *rotation)
            )
        });
        let parents = lines(&self.bones, |_, (name, parent, ..)| {
            parent.iter().map(|parent| format!(r#"<boneparent bone="{name}" parent="{}"/>"#, called(parent))).collect()
        });
        let clips = lines(&self.clips, |_, (name, length_s, tracks)| {
            let tracks = lines(tracks, |_, (bone, keys)| {
                let keys = lines(keys, |_, (time_s, by, rotation)| {
                    format!(
                        r#"<keyframe time="{time_s}">{}{}</keyframe>"#,
                        xyz("translate", *by),
                        turn("rotate", *rotation)
                    )
                });
                format!(r#"<track bone="{}"><keyframes>{keys}</keyframes></track>"#, called(bone))
            });
            format!(r#"<animation name="{name}" length="{length_s}"><tracks>{tracks}</tracks></animation>"#)
        });
        let skeleton = format!(
            "<skeleton>\n<bones>{bones}</bones>\n<bonehierarchy>{parents}</bonehierarchy>\n\
             <animations>{clips}</animations>\n</skeleton>\n"
        );
        [(format!("{name}.mesh.xml"), mesh.into()), (format!("{name}.skeleton.xml"), skeleton.into())]
    }

    /// `NAME.mesh` and `NAME.skeleton`.
    pub fn binary(&self, name: &str, version: &str, is_big_endian: bool) -> [(String, Vec<u8>); 2] {
        let ordered = |bytes: &[u8]| if is_big_endian { bytes.iter().rev().copied().collect() } else { bytes.to_vec() };
        let shorts = |values: &[u16]| -> Vec<u8> { values.iter().flat_map(|n| ordered(&n.to_le_bytes())).collect() };
        let floats = |values: &[f32]| -> Vec<u8> { values.iter().flat_map(|n| ordered(&n.to_le_bytes())).collect() };
        let long = |n: usize| ordered(&(n as u32).to_le_bytes());
        let text = |text: &str| format!("{text}\n").into_bytes();
        let chunk =
            |id: u16, fields: &[Vec<u8>]| [shorts(&[id]), long(6 + fields.concat().len()), fields.concat()].concat();

        let (mut mesh, mut names) = (vec![vec![1]], Vec::new());
        for (index, Submesh { name, material, vertices, faces }) in (0..).zip(&self.submeshes) {
            let elements = [[0, 2, 1, 0, 0], [0, 2, 4, 12, 0]].map(|element| chunk(0x5110, &[shorts(&element)]));
            let data = vertices.iter().flat_map(|own| [own.position, own.normal]).map(|v| floats(&v.to_array()));
            let buffer = chunk(0x5200, &[shorts(&[0, 24]), chunk(0x5210, &data.collect::<Vec<_>>())]);
            let mut fields =
                vec![text(material), vec![0], long(3 * faces.len()), vec![0], shorts(faces.as_flattened())];
            fields.push(chunk(0x5000, &[long(vertices.len()), chunk(0x5100, &elements), buffer]));
            for (n, vertex) in vertices.iter().enumerate() {
                let weight = |&(bone, share): &(u16, f32)| chunk(0x4100, &[long(n), shorts(&[bone]), floats(&[share])]);
                fields.extend(vertex.weights.iter().map(weight));
            }
            mesh.push(chunk(0x4000, &fields));
            names.push(chunk(0xA100, &[shorts(&[index]), text(name)]));
        }
        mesh.extend([chunk(0x6000, &[text(&format!("{name}.skeleton"))]), chunk(0xA000, &names)]);
        let mesh = [shorts(&[0x1000]), text(&format!("[MeshSerializer_v{version}]")), chunk(0x3000, &mesh)];

        let mut skeleton = vec![shorts(&[0x1000]), text("[Serializer_v1.10]")];
        for (handle, (name, _, position, rotation)) in (0..).zip(&self.bones) {
            // OGRE leaves the name out of the length.
            skeleton.extend([shorts(&[0x2000]), long(36), text(name), shorts(&[handle])]);
            skeleton.extend([floats(&position.to_array()), floats(&rotation.to_array())]);
        }
        let parents = (0..).zip(&self.bones).filter_map(|(handle, bone)| Some([handle, bone.1?]));
        skeleton.extend(parents.map(|pair| chunk(0x3000, &[shorts(&pair)])));
        for (name, length_s, tracks) in &self.clips {
            let key = |(time_s, by, turn): &Key| {
                chunk(0x4110, &[floats(&[*time_s]), floats(&turn.to_array()), floats(&by.to_array())])
            };
            let tracks = tracks
                .iter()
                .flat_map(|(bone, keys)| chunk(0x4100, &[shorts(&[*bone]), keys.iter().flat_map(key).collect()]));
            skeleton.push(chunk(0x4000, &[text(name), floats(&[*length_s]), tracks.collect()]));
        }
        [(format!("{name}.mesh"), mesh.concat()), (format!("{name}.skeleton"), skeleton.concat())]
    }
}

fn short(number: f32) -> f32 {
    (number * 1e5).round() / 1e5 + 0.0
}

/// A line for each item that gives any text.
fn lines<T>(items: &[T], line: impl Fn(usize, &T) -> String) -> String {
    let lines = items.iter().enumerate().map(|(n, item)| line(n, item)).filter(|line| !line.is_empty());
    lines.map(|line| format!("\n{line}")).collect::<String>() + "\n"
}
