//! Trees, houses and the ground that they stand on.

pub fn assets() -> Vec<(&'static str, Vec<u8>)> {
    Vec::new()
}
