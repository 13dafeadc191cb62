//! OGRE's binary container: numbers in either byte order, strings, and chunks.
//!
//! Exporters get the length of any chunk that has children or a string wrong. So a reader takes a chunk's fields, and
//! then children for as long as the next chunk is a legal child.

use std::path::Path;

use crate::diagnostic::{Diagnostic, Result, quoted_list};
use crate::math::{Quat, Vec3};

const HEADER_BYTES: usize = 6;

#[derive(Clone, Copy)]
pub struct Stream<'a> {
    path: &'a Path,
    bytes: &'a [u8],
    pub offset: usize,
    is_big_endian: bool,
}

#[derive(Clone, Copy)]
pub struct Chunk {
    pub id: u16,
    pub start: usize,
    /// As declared, with its header.
    pub length: usize,
}

/// Whether a file opens as a binary mesh or skeleton does.
pub fn is_binary(bytes: &[u8]) -> bool {
    matches!(bytes, [0x00, 0x10, ..] | [0x10, 0x00, ..])
}

impl<'a> Stream<'a> {
    /// Reads the header, which must name one of these versions of a `serializer`.
    pub fn open(path: &'a Path, bytes: &'a [u8], what: &str, serializer: &str, versions: &[&str]) -> Result<Self> {
        let mut stream = Self { path, bytes, offset: 2, is_big_endian: bytes.starts_with(&[0x10]) };
        let header = if is_binary(bytes) { stream.text()? } else { String::new() };
        let version = header.strip_prefix('[').and_then(|rest| rest.strip_prefix(serializer)?.strip_prefix("_v"));
        match version.and_then(|rest| rest.strip_suffix(']')) {
            None => Err(Diagnostic::in_file(path, format!("this is not an OGRE {what}"))),
            Some(version) if versions.contains(&version) => Ok(stream),
            Some(version) => {
                let known = quoted_list(versions.iter().copied(), usize::MAX);
                Err(Diagnostic::in_file(path, format!("version {version} of OGRE's {what} format is not supported"))
                    .help(format!("simtest reads {known}; OgreXMLConverter can also turn the file into XML")))
            }
        }
    }

    pub fn error_at(&self, offset: usize, cause: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::in_file(self.path, format!("at byte {offset}, {cause}"))
    }

    pub fn cut_short(&self) -> Diagnostic {
        self.error_at(self.offset, "the file ends too soon: it is cut short or damaged")
    }

    pub fn is_at_end(&self) -> bool {
        self.offset == self.bytes.len()
    }

    pub fn is_next(&self, ids: &[u16]) -> bool {
        let mut ahead = *self;
        ahead.u16().is_ok_and(|id| ids.contains(&id))
    }

    /// The next chunk, if it is one of these.
    pub fn child(&mut self, ids: &[u16]) -> Result<Option<Chunk>> {
        if !self.is_next(ids) {
            return Ok(None);
        }
        Ok(Some(Chunk { start: self.offset, id: self.u16()?, length: self.u32()? as usize }))
    }

    /// Fails if anything is left that no open chunk would take.
    pub fn finish(mut self) -> Result<()> {
        if self.is_at_end() {
            return Ok(());
        }
        let (start, id) = (self.offset, self.u16()?);
        Err(self.error_at(start, format!("there is a chunk {id:#06x}, which does not belong there")))
    }

    pub fn skip(&mut self, chunk: Chunk) -> Result<()> {
        self.take(chunk.length.saturating_sub(HEADER_BYTES), 1).map(drop)
    }

    /// So many items of a size, as a stream of their own. This is what keeps a count from deciding an allocation.
    pub fn take(&mut self, count: usize, item_bytes: usize) -> Result<Self> {
        let end = count.saturating_mul(item_bytes).saturating_add(self.offset);

        let part = Self { bytes: self.bytes.get(..end).ok_or_else(|| self.cut_short())?, ..*self };
        self.offset = end;
        Ok(part)
    }

    fn little_endian<const N: usize>(&mut self) -> Result<[u8; N]> {
        let start = self.take(1, N)?.offset;
        Ok(std::array::from_fn(|n| self.bytes[start + if self.is_big_endian { N - 1 - n } else { n }]))
    }

    pub fn bool(&mut self) -> Result<bool> {
        self.little_endian().map(|[byte]| byte != 0)
    }

    pub fn u16(&mut self) -> Result<u16> {
        self.little_endian().map(u16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32> {
        self.little_endian().map(u32::from_le_bytes)
    }

    pub fn f32(&mut self) -> Result<f32> {
        let (start, number) = (self.offset, f32::from_bits(self.u32()?));
        if number.is_finite() { Ok(number) } else { Err(self.error_at(start, "there is a value that is not a number")) }
    }

    pub fn vec3(&mut self) -> Result<Vec3> {
        Ok(Vec3::new(self.f32()?, self.f32()?, self.f32()?))
    }

    pub fn quat(&mut self) -> Result<Quat> {
        Ok(Quat::from_vec4(self.vec3()?.extend(self.f32()?)))
    }

    pub fn text(&mut self) -> Result<String> {
        let rest = &self.bytes[self.offset..];
        let length = rest.iter().position(|&byte| byte == b'\n').unwrap_or(rest.len());
        self.take(length + 1, 1)?;
        Ok(crate::disk::decode_any_text(&rest[..length]).trim_end_matches('\r').to_owned())
    }
}
