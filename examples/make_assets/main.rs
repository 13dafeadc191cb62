//! Makes the models and textures in `scenarios/assets`: `cargo run --example make_assets`.

mod doors;
mod glb;
mod jointed;
mod outdoors;
mod room;
mod textures;

use std::path::Path;

fn main() -> std::io::Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios/assets");
    std::fs::create_dir_all(&folder)?;
    let assets = [
        ("ball.png", textures::ball()),
        ("door.glb", doors::panelled()),
        ("glazed_door.glb", doors::glazed()),
        ("ramp.glb", room::ramp()),
        ("room.glb", room::room()),
    ];
    let mut assets = assets.into_iter().chain(jointed::assets()).chain(outdoors::assets());
    assets.try_for_each(|(name, bytes)| std::fs::write(folder.join(name), bytes))
}
