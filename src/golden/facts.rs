//! The two channels that hold the models' facts: `facts.json` for people, and `geometry.bin` for the numbers.

use std::path::Path;

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use super::channel::{Channel, ChannelRecord, Kind};
use super::damage::damaged;
use crate::diagnostic::{Limit, Result};
use crate::disk;
use crate::facts::{Facts, Numbers};
use crate::hash::without_bom;

const SIGNATURE: &[u8] = b"simtest geometry\0";
const BYTES: Limit = Limit::new(1 << 30, "bytes of facts; give the entity `facts: false`");

pub fn write(folder: &Path, all: &[Facts]) -> Result<[(Channel, ChannelRecord); 2]> {
    let text = format!("[{}]\n", Vec::from_iter(all.iter().map(Facts::to_json)).join(", "));
    let numbers =
        postcard::to_allocvec(&Vec::from_iter(all.iter().map(|facts| &facts.numbers))).expect("each list has a length");
    BYTES.check(numbers.len() + 4 * text.len()).map_err(|excess| excess.in_file(Path::new(&all[0].file)))?;
    let write = |channel: Channel, kind: Kind, bytes: &[u8]| {
        let path = channel.file(folder, kind);
        disk::write(&path, bytes)?;
        Result::Ok((channel, ChannelRecord::of_file(&path, kind, 0)?))
    };
    let packed = [SIGNATURE, &compress_to_vec(&numbers, 6)].concat();
    Ok([write(Channel::Facts, Kind::Facts, text.as_bytes())?, write(Channel::Geometry, Kind::Geometry, &packed)?])
}

pub fn read(folder: &Path) -> Result<Vec<Facts>> {
    let (text_path, path) = (Channel::Facts.file(folder, Kind::Facts), Channel::Geometry.file(folder, Kind::Geometry));
    let mut all: Vec<Facts> =
        serde_json::from_slice(without_bom(&disk::read(&text_path)?)).map_err(|error| damaged(&text_path, error))?;
    let bytes = disk::read(&path)?;
    let Some(numbers) = unpack(&bytes).filter(|numbers| numbers.len() == all.len()) else {
        return Err(damaged(&path, "it cannot be unpacked"));
    };
    for (facts, numbers) in all.iter_mut().zip(numbers) {
        facts.numbers = numbers;
    }
    if all.iter().all(Facts::is_sound) { Ok(all) } else { Err(damaged(&path, "it does not fit facts.json")) }
}

fn unpack(bytes: &[u8]) -> Option<Vec<Numbers>> {
    let inflated = decompress_to_vec_with_limit(bytes.strip_prefix(SIGNATURE)?, BYTES.most).ok()?;
    postcard::from_bytes(&inflated).ok()
}
