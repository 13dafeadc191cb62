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
    /// By the hash of each file. `None` has been counted and put off.
    known: BTreeMap<Hash, Option<Decoded>>,
    pixels: usize,
    is_all_counted: bool,
}

impl Images {
    /// An image file, wherever it was kept. One that is put off has a stand-in.
    pub fn decode(&mut self, bytes: &[u8]) -> Decoded {
        let own = self.known.entry(Hash::of(bytes)).or_insert_with(|| {
            let counted = raster::count_pixels(bytes, raster::MAX_SIDE).map(|count| self.pixels += count);
            counted.err().map(Err)
        });
        if own.is_none() && self.pixels <= if self.is_all_counted { PIXELS.most } else { PIXELS_ON_TRUST } {
            *own = Some(Image::decode(bytes).map(Texture::new));
        }
        own.clone().unwrap_or_else(|| Ok(Slot::Normal.placeholder()))
    }

    /// Once a model has been read. Gives whether it has stand-ins, and so must be read again.
    pub fn close_count(&mut self) -> Result<bool, Excess> {
        self.is_all_counted = true;
        PIXELS.check(self.pixels).map(|()| self.known.values().any(Option::is_none))
    }
}
