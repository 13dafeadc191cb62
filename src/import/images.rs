//! The images of one model. Each is decoded once, and many pixels only once all are known to be within the limit.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::limits::PIXELS;
use crate::diagnostic::Excess;
use crate::hash::Hash;
use crate::raster::{self, Image};
use crate::scene::{Slot, Texture};

/// So many are decoded without knowing what is to come, which takes about half a second.
const PIXELS_ON_TRUST: usize = 1 << 25;

/// An error is a cause, to follow the image's name.
pub type Decoded = Result<Arc<Texture>, String>;

#[derive(Default)]
pub struct Images {
    /// By the hash of each file or recipe. `None` has been counted and put off.
    known: BTreeMap<Hash, Option<Decoded>>,
    pixels: usize,
    is_all_counted: bool,
}

impl Images {
    /// An image file, wherever it was kept.
    pub fn decode(&mut self, bytes: &[u8]) -> Decoded {
        let source = Hash::of(bytes);
        let make = || Image::decode(bytes).map(|image| Texture::decoded(image, Some(source)));
        self.get(source, || raster::count_pixels(bytes, raster::MAX_SIDE), make)
    }

    /// What a recipe of this name makes of other images, and which is as large as the largest. Materials share it.
    pub fn derive(&mut self, recipe: &str, from: &[Option<&Texture>], make: impl FnOnce() -> Image) -> Arc<Texture> {
        let hashes = Vec::from_iter(from.iter().map(|texture| texture.map(|texture| texture.hash)));
        let count = from.iter().flatten().map(|texture| texture.image.pixels.len()).max().unwrap_or(0);
        let key = Hash::of(format!("{recipe}{hashes:?}").as_bytes());
        self.get(key, || Ok(count), || Ok(Texture::new(make()))).expect("neither step fails")
    }

    /// One that is put off has a stand-in.
    fn get(
        &mut self,
        key: Hash,
        count: impl FnOnce() -> Result<usize, String>,
        make: impl FnOnce() -> Decoded,
    ) -> Decoded {
        let own = self.known.entry(key).or_insert_with(|| match count() {
            Ok(count) => {
                self.pixels += count;
                None
            }
            Err(cause) => Some(Err(cause)),
        });
        let most_pixels = if self.is_all_counted { PIXELS.most } else { PIXELS_ON_TRUST };
        if own.is_none() && self.pixels <= most_pixels {
            *own = Some(make());
        }
        own.clone().unwrap_or_else(|| Ok(Slot::Normal.placeholder()))
    }

    /// Once a model has been read. Gives whether it has stand-ins, and so must be read again.
    pub fn close_count(&mut self) -> Result<bool, Excess> {
        let is_first_reading = !std::mem::replace(&mut self.is_all_counted, true);
        PIXELS.check(self.pixels)?;
        Ok(is_first_reading && self.known.values().any(Option::is_none))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_derived_from_the_same_images_in_the_same_way_is_made_and_counted_once() {
        let (mut images, mut made) = (Images::default(), 0);
        let [a, b] = [3, 5].map(|width| Texture::new(Image::from_fn(width, 1, |_, _| [0; 4])));
        for (recipe, from) in [("x", [&a, &b]), ("x", [&a, &b]), ("y", [&a, &b]), ("x", [&a, &a])] {
            images.derive(recipe, &from.map(|texture| Some(&**texture)), || {
                made += 1;
                from[1].image.clone()
            });
        }
        assert_eq!((made, images.pixels), (3, 5 + 5 + 3));
    }
}
