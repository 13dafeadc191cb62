//! Models with joints in them.

pub fn assets() -> Vec<(&'static str, Vec<u8>)> {
    Vec::new()
}
