//! MSZIP: blocks of deflate, each of which may copy from what the blocks before it gave.

use miniz_oxide::inflate::TINFLStatus;
use miniz_oxide::inflate::core::inflate_flags::TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF;
use miniz_oxide::inflate::core::{DecompressorOxide, decompress};

use super::token::Fault;

const MAX_UNPACKED_BYTES: usize = 256 << 20;

struct Block<'a> {
    at: usize,
    /// Once it is unpacked.
    length: usize,
    packed: &'a [u8],
}

/// Gives the file as it would be uncompressed, but for its header, which stays as it is.
pub fn unpack(file: &[u8], header_bytes: usize) -> Result<Vec<u8>, Fault> {
    let blocks = blocks(file, header_bytes)?;
    let mut unpacked = file[..header_bytes].to_vec();
    for Block { at, length, packed } in blocks {
        let (start, damaged) = (unpacked.len(), || (at, "a compressed block is damaged".to_owned()));
        unpacked.resize(start + length, 0);
        let deflated = packed.strip_prefix(b"CK").ok_or_else(damaged)?;
        let flags = TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF;
        let (status, _, written) = decompress(&mut DecompressorOxide::new(), deflated, &mut unpacked, start, flags);
        // Some writers flush each block of one long stream, and so never mark its end.
        if written != length || !matches!(status, TINFLStatus::Done | TINFLStatus::FailedCannotMakeProgress) {
            return Err(damaged());
        }
    }
    Ok(unpacked)
}

/// All of them, so that a file which is cut or too large is refused before any is unpacked.
fn blocks(file: &[u8], header_bytes: usize) -> Result<Vec<Block<'_>>, Fault> {
    let cut_short = |at: usize| (at, "the file ends before its compressed data does".to_owned());
    let sized = file.get(header_bytes..).and_then(<[u8]>::split_first_chunk);
    let (stated, mut rest) = sized.ok_or_else(|| cut_short(file.len()))?;
    let (mut blocks, mut total) = (Vec::new(), header_bytes);
    // Zeros at the end are padding.
    let padding = rest.iter().rev().take_while(|&&byte| byte == 0).count();
    while rest.len() > padding {
        let at = file.len() - rest.len();
        let (&[a, b, c, d], after) = rest.split_first_chunk().ok_or_else(|| cut_short(at))?;
        let [length, packed_length] = [[a, b], [c, d]].map(|bytes| usize::from(u16::from_le_bytes(bytes)));
        let (packed, after) = after.split_at_checked(packed_length).ok_or_else(|| cut_short(at))?;
        total += length;
        if total > MAX_UNPACKED_BYTES {
            return Err((at, format!("it unpacks to over the limit of {} MiB", MAX_UNPACKED_BYTES >> 20)));
        }
        blocks.push(Block { at, length, packed });
        rest = after;
    }
    if total < u32::from_le_bytes(*stated) as usize { Err(cut_short(file.len())) } else { Ok(blocks) }
}
