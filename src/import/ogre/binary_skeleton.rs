//! Reads a `.skeleton` file.

use std::path::Path;

use super::skeleton::{Key, Skeleton};
use super::stream::{Chunk, Stream};
use crate::diagnostic::Result;
use crate::math::{Trs, Vec3};

const BLEND_MODE: u16 = 0x1010;
const BONE: u16 = 0x2000;
const PARENT: u16 = 0x3000;
const CLIP: u16 = 0x4000;
const BASE_POSE: u16 = 0x4010;
const TRACK: u16 = 0x4100;
const KEY: u16 = 0x4110;
const LINK: u16 = 0x5000;
const AT_TOP: [u16; 5] = [BLEND_MODE, BONE, PARENT, CLIP, LINK];

/// The lengths of those that have no scale.
const BONE_BYTES: usize = 36;
const KEY_BYTES: usize = 38;
const SCALE_BYTES: usize = 12;

pub fn read(path: &Path, bytes: &[u8]) -> Result<Skeleton> {
    let mut stream = Stream::open(path, bytes, "skeleton", "Serializer", &["1.10", "1.80"])?;
    let mut skeleton = Skeleton::default();
    while let Some(chunk) = stream.child(&AT_TOP)? {
        match chunk.id {
            BONE => {
                let (name, handle) = (stream.text()?, stream.u16()?);
                let (translation, rotation) = (stream.vec3()?, stream.quat()?);
                let scale = if bone_has_scale(&stream, chunk) { stream.vec3()? } else { Vec3::ONE };
                let bind = Trs { translation, rotation, scale };
                skeleton.add_bone(&name, handle, bind).map_err(|cause| stream.error_at(chunk.start, cause))?;
            }
            PARENT => {
                let (child, parent) = (stream.u16()?, stream.u16()?);
                skeleton.set_parent(child, parent).map_err(|cause| stream.error_at(chunk.start, cause))?;
            }
            CLIP => clip(&mut stream, chunk, &mut skeleton)?,
            LINK => {
                skeleton.links.push(stream.text()?);
                let _scale = stream.f32()?;
            }
            _ => {
                let _blend_mode = stream.u16()?;
            }
        }
    }
    stream.finish()?;
    Ok(skeleton)
}

/// OGRE leaves a bone's name out of its length and other writers do not, so a name can be as long as a scale.
fn bone_has_scale(stream: &Stream, chunk: Chunk) -> bool {
    if chunk.length != stream.offset - chunk.start {
        return chunk.length > BONE_BYTES;
    }
    chunk.length == BONE_BYTES + SCALE_BYTES && !stream.is_at_end() && !stream.is_next(&AT_TOP)
}

fn clip(stream: &mut Stream, chunk: Chunk, skeleton: &mut Skeleton) -> Result<()> {
    skeleton.add_clip(&stream.text()?, stream.f32()?).map_err(|cause| stream.error_at(chunk.start, cause))?;
    while let Some(chunk) = stream.child(&[BASE_POSE, TRACK])? {
        if chunk.id == BASE_POSE {
            let (_clip, _time_s) = (stream.text()?, stream.f32()?);
            continue;
        }
        let (handle, mut keys) = (stream.u16()?, Vec::new());
        while let Some(key) = stream.child(&[KEY])? {
            let (time_s, rotation, translation) = (stream.f32()?, stream.quat()?, stream.vec3()?);
            let scale = if key.length > KEY_BYTES { stream.vec3()? } else { Vec3::ONE };
            keys.push(Key { time_s, offset: Trs { translation, rotation, scale } });
        }
        // Only its length tells of a cut between two keys.
        if stream.is_at_end() && chunk.length > stream.offset - chunk.start {
            return Err(stream.cut_short());
        }
        skeleton.add_track(handle, keys).map_err(|cause| stream.error_at(chunk.start, cause))?;
    }
    Ok(())
}
