//! Makes the models and textures in `scenarios/assets`: `cargo run --example make_assets`.

mod animated;
mod dae;
mod doors;
mod fbx;
mod gameguru;
mod glb;
mod hpl1;
mod jointed;
mod ogre;
mod optics;
mod outdoors;
mod room;
mod textures;
mod x;

use std::path::Path;

fn main() -> std::io::Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios/assets");
    std::fs::create_dir_all(&folder)?;
    for (name, bytes) in fbx::assets().chain(ogre::assets()) {
        std::fs::write(folder.join(name), bytes)?;
    }
    let assets = [
        ("ball.png", textures::ball()),
        ("bricks.png", textures::bricks()),
        ("bricks_normal.png", textures::brick_normals()),
        ("lily.png", textures::lily()),
        ("reeds.png", textures::reeds()),
        ("door.glb", doors::panelled()),
        ("glazed_door.glb", doors::glazed()),
        ("ramp.glb", room::ramp()),
        ("room.glb", room::room()),
    ];
    let assets = assets.into_iter().chain(jointed::assets()).chain(outdoors::assets()).chain(animated::assets());
    assets
        .chain(gameguru::assets())
        .chain(hpl1::assets())
        .chain(optics::assets())
        .try_for_each(|(name, bytes)| std::fs::write(folder.join(name), bytes))
}
