//! Reads a `.mesh` file.

use std::collections::BTreeMap;
use std::path::Path;

use super::mesh::{Geometry, MeshFile, Submesh, Topology, Weight};
use super::stream::Stream;
use crate::diagnostic::Result;
use crate::math::{Vec3, Vec4};

/// They differ only in chunks that are skipped.
const VERSIONS: [&str; 5] = ["1.30", "1.40", "1.41", "1.8", "1.100"];

const MESH: u16 = 0x3000;
const SUBMESH: u16 = 0x4000;
const TOPOLOGY: u16 = 0x4010;
const OWN_WEIGHT: u16 = 0x4100;
const TEXTURE_ALIAS: u16 = 0x4200;
const GEOMETRY: u16 = 0x5000;
const DECLARATION: u16 = 0x5100;
const ELEMENT: u16 = 0x5110;
const BUFFER: u16 = 0x5200;
const DATA: u16 = 0x5210;
const SKELETON: u16 = 0x6000;
const SHARED_WEIGHT: u16 = 0x7000;
const LOD: u16 = 0x8000;
const BOUNDS: u16 = 0x9000;
const NAMES: u16 = 0xA000;
const NAME: u16 = 0xA100;
const EDGES: u16 = 0xB000;
const POSES: u16 = 0xC000;
const VERTEX_CLIPS: u16 = 0xD000;
const EXTREMES: u16 = 0xE000;

const POSITION: u16 = 1;
const NORMAL: u16 = 4;
const UV: u16 = 7;

pub fn read(path: &Path, bytes: &[u8]) -> Result<MeshFile> {
    let (mut stream, mut file) = (Stream::open(path, bytes, "mesh", "MeshSerializer", &VERSIONS)?, MeshFile::default());
    let whole =
        stream.child(&[MESH])?.ok_or_else(|| stream.error_at(stream.offset, "the mesh should begin, and does not"))?;
    let _is_skinned = stream.bool()?;
    let children =
        [GEOMETRY, SUBMESH, SKELETON, SHARED_WEIGHT, LOD, BOUNDS, NAMES, EDGES, POSES, VERTEX_CLIPS, EXTREMES];
    let mut has_bounds = false;
    while let Some(chunk) = stream.child(&children)? {
        match chunk.id {
            GEOMETRY => file.shared = Some(geometry(&mut stream, &mut file)?),
            SUBMESH => {
                let submesh = submesh(&mut stream, &mut file)?;
                file.add(submesh).map_err(|cause| stream.error_at(chunk.start, cause))?;
            }
            SKELETON => file.skeleton = Some(stream.text()?),
            SHARED_WEIGHT => weigh(&mut stream, file.shared.as_mut())?,
            BOUNDS => {
                // Two corners and a radius.
                stream.take(7, 4)?;
                has_bounds = true;
            }
            NAMES => {
                while stream.child(&[NAME])?.is_some() {
                    let (index, name) = (stream.u16()?, stream.text()?);
                    file.name(index.into(), &name);
                }
            }
            EDGES | EXTREMES => stream.skip(chunk)?,
            // Their lengths cannot be trusted, and all that is drawn comes before them.
            _ => {
                if chunk.id != LOD {
                    file.left_out.insert(MeshFile::VERTEX_ANIMATION);
                }
                if stream.skip(chunk).is_err() || !stream.is_next(&children) {
                    return Ok(file);
                }
            }
        }
    }
    stream.finish()?;
    // The bounds follow all that is drawn. Without them, only the length tells of a cut between two chunks.
    if !has_bounds && whole.length > bytes.len() - whole.start {
        return Err(stream.cut_short());
    }
    Ok(file)
}

fn submesh(stream: &mut Stream, file: &mut MeshFile) -> Result<Submesh> {
    let (material, is_shared, count, is_wide) = (stream.text()?, stream.bool()?, stream.u32()?, stream.bool()?);
    let mut list = stream.take(count as usize, if is_wide { 4 } else { 2 })?;
    let indices = (0..count).map(|_| if is_wide { list.u32() } else { list.u16().map(u32::from) });
    let mut submesh = Submesh { material, indices: indices.collect::<Result<_>>()?, ..Submesh::default() };
    if !is_shared {
        stream.child(&[GEOMETRY])?.ok_or_else(|| stream.error_at(stream.offset, "a submesh lacks its vertices"))?;
        submesh.own = Some(geometry(stream, file)?);
    }
    while let Some(chunk) = stream.child(&[TOPOLOGY, OWN_WEIGHT, TEXTURE_ALIAS])? {
        match chunk.id {
            TOPOLOGY => {
                let number = stream.u16()?;
                let unknown = || stream.error_at(chunk.start, format!("there is an unknown operation type, {number}"));
                submesh.topology = *Topology::ALL.get(usize::from(number).wrapping_sub(1)).ok_or_else(unknown)?;
            }
            OWN_WEIGHT => weigh(stream, submesh.own.as_mut().or(file.shared.as_mut()))?,
            _ => {
                let (_alias, _texture) = (stream.text()?, stream.text()?);
            }
        }
    }
    Ok(submesh)
}

fn weigh(stream: &mut Stream, geometry: Option<&mut Geometry>) -> Result<()> {
    let start = stream.offset;
    let (vertex, weight) = (stream.u32()?, Weight { handle: stream.u16()?, share: stream.f32()? });
    // OGRE ignores weights for shared vertices where there are none.
    let Some(geometry) = geometry else { return Ok(()) };
    geometry.weigh(vertex, weight).map_err(|cause| stream.error_at(start, cause))
}

struct Element {
    start: usize,
    buffer: u16,
    kind: u16,
    semantic: u16,
    offset: usize,
}

fn geometry(stream: &mut Stream, file: &mut MeshFile) -> Result<Geometry> {
    let (start, count) = (stream.offset, stream.u32()? as usize);
    let (mut elements, mut buffers) = (Vec::new(), BTreeMap::new());
    while let Some(chunk) = stream.child(&[DECLARATION, ELEMENT, BUFFER])? {
        if chunk.id == ELEMENT {
            let [buffer, kind, semantic, offset] = [stream.u16()?, stream.u16()?, stream.u16()?, stream.u16()?];
            let _index = stream.u16()?;
            elements.push(Element { start: chunk.start, buffer, kind, semantic, offset: offset.into() });
        } else if chunk.id == BUFFER {
            let (number, stride) = (stream.u16()?, usize::from(stream.u16()?));
            stream.child(&[DATA])?.ok_or_else(|| stream.error_at(stream.offset, "a vertex buffer lacks its data"))?;
            buffers.insert(number, (stream.take(count, stride)?, stride));
        }
    }
    // Empty if there is no such element, or if it is packed in a way that OpenClonk does not know.
    let mut column = |semantic: u16, nth: usize| -> Result<Vec<Vec3>> {
        let Some(element) = elements.iter().filter(|element| element.semantic == semantic).nth(nth) else {
            return Ok(Vec::new());
        };
        let (width, size) = match usize::from(element.kind) {
            kind @ 0..=3 => (kind + 1, 4),
            kind @ 5..=8 => (kind - 4, 2),
            _ => {
                if nth == 0 {
                    file.left_out.insert("packed normals and UVs");
                }
                return Ok(Vec::new());
            }
        };
        let holder = buffers.get(&element.buffer).filter(|(_, stride)| element.offset + width * size <= *stride);
        let (mut data, stride) =
            *holder.ok_or_else(|| stream.error_at(element.start, "a vertex element lies outside every buffer"))?;
        let value = |_| {
            let (mut vertex, mut value) = (data.take(1, stride)?, Vec4::ZERO);
            vertex.take(element.offset, 1)?;
            for n in 0..width {
                value[n] = if size == 4 { f32::from_bits(vertex.u32()?) } else { f32::from(vertex.u16()? as i16) };
            }
            Ok(value.truncate())
        };
        (0..count).map(value).collect()
    };
    let (positions, normals, uvs) = (column(POSITION, 0)?, column(NORMAL, 0)?, [column(UV, 0)?, column(UV, 1)?]);
    if positions.len() < count {
        return Err(stream.error_at(start, "there are vertices with no positions, or with packed ones"));
    }
    let uvs = uvs.map(|set| set.into_iter().map(Vec3::truncate).collect());
    Ok(Geometry { positions, normals, uvs, weights: Vec::new() })
}
