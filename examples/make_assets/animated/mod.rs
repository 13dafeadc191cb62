//! Models with bones to animate and pose.

mod digger;
mod miner;
mod wagon;

pub fn assets() -> Vec<(&'static str, Vec<u8>)> {
    vec![
        ("digger.glb", digger::digger()),
        ("miner.glb", miner::miner()),
        ("pick.glb", miner::pick()),
        ("wagon.glb", wagon::wagon()),
        ("halo.png", wagon::halo()),
    ]
}
