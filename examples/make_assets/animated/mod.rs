//! Models with bones to animate and pose.

mod digger;
mod miner;

pub fn assets() -> Vec<(&'static str, Vec<u8>)> {
    vec![("digger.glb", digger::digger()), ("miner.glb", miner::miner()), ("pick.glb", miner::pick())]
}
