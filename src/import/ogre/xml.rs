//! Reads `.mesh.xml` and `.skeleton.xml` files.

use super::mesh::{Geometry, MeshFile, Submesh, Topology, Weight};
use super::skeleton::{Key, Skeleton};
use crate::diagnostic::{Result, advice_for};
use crate::import::xml::Element;
use crate::math::{Quat, Trs, Vec2, Vec3};

pub fn mesh(root: Element) -> Result<MeshFile> {
    require_root(root, "mesh")?;
    let mut file = MeshFile { shared: root.child("sharedgeometry").map(geometry).transpose()?, ..MeshFile::default() };
    weigh(root, file.shared.as_mut())?;
    for element in root.needed_child("submeshes")?.all("submesh") {
        let submesh = submesh(element, file.shared.as_mut())?;
        file.add(submesh).map_err(|cause| element.error(cause))?;
    }
    for entry in root.all("submeshnames").flat_map(Element::children) {
        if let (Some(name), Ok(index)) = (entry.attribute("name"), entry.number("index")) {
            file.name(index, name);
        }
    }
    if let Some(link) = root.child("skeletonlink") {
        file.skeleton = Some(link.needed_attribute("name")?.to_owned());
    }
    if listed(root, "poses", "pose").chain(listed(root, "animations", "animation")).next().is_some() {
        file.left_out.insert(MeshFile::VERTEX_ANIMATION);
    }
    Ok(file)
}

fn submesh(element: Element, shared: Option<&mut Geometry>) -> Result<Submesh> {
    let word = element.attribute("operationtype").unwrap_or("triangle_list");
    let topology = Topology::WORDS.iter().position(|known| *known == word).ok_or_else(|| {
        element.error(format!("there is no operation type `{word}`")).help(advice_for(word, Topology::WORDS))
    })?;
    let (topology, mut indices) = (Topology::ALL[topology], Vec::new());
    for face in listed(element, "faces", "face") {
        // In a strip or a fan, each face after the first gives only its new corner.
        let is_given = |corner: &&str| topology == Topology::Triangles || face.attribute(corner).is_some();
        for corner in ["v1", "v2", "v3"].into_iter().filter(is_given) {
            indices.push(face.number(corner)?);
        }
    }
    let is_yes = |word: &str| ["true", "yes", "1"].iter().any(|yes| word.trim().eq_ignore_ascii_case(yes));
    let own = element.child("geometry").filter(|_| !element.attribute("usesharedvertices").is_some_and(is_yes));
    let mut own = own.map(geometry).transpose()?;
    weigh(element, own.as_mut().or(shared))?;
    let material = element.attribute("material").unwrap_or_default().to_owned();
    Ok(Submesh { name: None, material, topology, indices, own })
}

/// Each buffer gives some attributes of every vertex.
fn geometry(element: Element) -> Result<Geometry> {
    let mut geometry = Geometry::default();
    let (mut uv_sets, count) = (0, element.child("vertexbuffer").map_or(0, |first| first.all("vertex").count()));
    if element.attribute("vertexcount").is_some() && element.number::<usize>("vertexcount")? != count {
        return Err(element.error(format!("`vertexcount` is wrong: there are {count} vertices")));
    }
    for buffer in element.all("vertexbuffer") {
        let vertices: Vec<Element> = buffer.all("vertex").collect();
        if vertices.len() != count {
            return Err(buffer.error(format!("this buffer has {} vertices, and the first has {count}", vertices.len())));
        }
        let Some(first) = vertices.first() else { continue };
        for (name, list) in [("position", &mut geometry.positions), ("normal", &mut geometry.normals)] {
            if first.child(name).is_some() {
                *list = vertices.iter().map(|vertex| vector(vertex.needed_child(name)?)).collect::<Result<_>>()?;
            }
        }
        for (nth, list) in geometry.uvs.iter_mut().skip(uv_sets).take(first.all("texcoord").count()).enumerate() {
            let uv = |vertex: &Element| {
                let uv = vertex.all("texcoord").nth(nth).ok_or_else(|| vertex.error("this vertex lacks a UV"))?;
                Ok(Vec2::new(uv.number("u")?, uv.attribute("v").map_or(Ok(0.0), |_| uv.number("v"))?))
            };
            *list = vertices.iter().map(uv).collect::<Result<_>>()?;
            uv_sets += 1;
        }
    }
    if geometry.positions.len() < count {
        return Err(element.error("these vertices have no positions"));
    }
    Ok(geometry)
}

fn weigh(owner: Element, geometry: Option<&mut Geometry>) -> Result<()> {
    let Some(geometry) = geometry else { return Ok(()) };
    listed(owner, "boneassignments", "vertexboneassignment").try_for_each(|entry| {
        let share = entry.attribute("weight").map_or(Ok(1.0), |_| entry.number("weight"))?;
        let weight = Weight { handle: entry.number("boneindex")?, share };
        geometry.weigh(entry.number("vertexindex")?, weight).map_err(|cause| entry.error(cause))
    })
}

pub fn skeleton(root: Element) -> Result<Skeleton> {
    require_root(root, "skeleton")?;
    let mut skeleton = Skeleton::default();
    for bone in root.needed_child("bones")?.all("bone") {
        let bind = transform(bone, "position", "rotation")?;
        skeleton
            .add_bone(bone.needed_attribute("name")?, bone.number("id")?, bind)
            .map_err(|cause| bone.error(cause))?;
    }
    let handle = |skeleton: &Skeleton, element: Element, attribute: &str| {
        let name = element.needed_attribute(attribute)?;
        skeleton.handles.get(name).copied().ok_or_else(|| {
            let known = skeleton.handles.keys().map(String::as_str);
            element.error(format!("there is no bone `{name}`")).help(advice_for(name, known))
        })
    };
    for pair in listed(root, "bonehierarchy", "boneparent") {
        let (child, parent) = (handle(&skeleton, pair, "bone")?, handle(&skeleton, pair, "parent")?);
        skeleton.set_parent(child, parent).map_err(|cause| pair.error(cause))?;
    }
    for clip in listed(root, "animations", "animation") {
        skeleton.add_clip(clip.needed_attribute("name")?, clip.number("length")?).map_err(|cause| clip.error(cause))?;
        for track in listed(clip, "tracks", "track") {
            let key =
                |key: Element| Ok(Key { time_s: key.number("time")?, offset: transform(key, "translate", "rotate")? });
            let keys = listed(track, "keyframes", "keyframe").map(key).collect::<Result<_>>()?;
            skeleton.add_track(handle(&skeleton, track, "bone")?, keys).map_err(|cause| track.error(cause))?;
        }
    }
    let links = listed(root, "animationlinks", "animationlink");
    skeleton.links.extend(links.filter_map(|link| link.attribute("skeletonName")).map(str::to_owned));
    Ok(skeleton)
}

/// Any part may be left out.
fn transform(owner: Element, moving: &str, turning: &str) -> Result<Trs> {
    let rotation = |turn: Element| {
        let (axis, angle_rad) = (vector(turn.needed_child("axis")?)?.try_normalize(), turn.number("angle")?);
        Ok(axis.map_or(Quat::IDENTITY, |axis| Quat::from_axis_angle(axis, angle_rad)))
    };
    let scale = |scale: Element| match scale.attribute("factor") {
        Some(_) => scale.number("factor").map(Vec3::splat),
        None => vector(scale),
    };
    Ok(Trs {
        translation: owner.child(moving).map_or(Ok(Vec3::ZERO), vector)?,
        rotation: owner.child(turning).map_or(Ok(Quat::IDENTITY), rotation)?,
        scale: owner.child("scale").map_or(Ok(Vec3::ONE), scale)?,
    })
}

fn vector(element: Element) -> Result<Vec3> {
    Ok(Vec3::new(element.number("x")?, element.number("y")?, element.number("z")?))
}

/// The items of a list that may be missing.
fn listed<'a>(owner: Element<'a>, list: &'a str, item: &'a str) -> impl Iterator<Item = Element<'a>> {
    owner.all(list).flat_map(move |list| list.all(item))
}

fn require_root(root: Element, name: &str) -> Result<()> {
    if root.name() == name {
        return Ok(());
    }
    Err(root.error(format!("this is not an OGRE {name}, which would begin with `<{name}>`")))
}
