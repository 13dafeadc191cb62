//! Door leaves. Each has its origin at the foot of its hinge, reaches along +X, and lies behind Z = 0.

use serde_json::json;

use crate::glb::{Glb, Surface};
use crate::textures;

const HEIGHT: f32 = 2.14;
const THICKNESS: f32 = 0.05;
const STILE: f32 = 0.11;

/// Four raised panels in a frame.
pub fn panelled() -> Vec<u8> {
    const WIDTH: f32 = 0.98;
    let mut glb = Glb::new();
    let wood = textures::wood();
    let oak = glb.material("oak", [0.5, 0.22, 0.07], 0.55, Some(&wood));
    let recess = glb.material("dark oak", [0.22, 0.09, 0.03], 0.7, None);

    let (middle, rows) = (WIDTH / 2.0, [(0.24, 0.88), (1.08, HEIGHT - 0.13)]);
    let mut frame = frame(WIDTH, rows);
    for (low, high) in rows {
        frame = slab(frame, [middle - 0.05, low], [middle + 0.05, high], 0.0);
        for (left, right) in [(STILE, middle - 0.05), (middle + 0.05, WIDTH - STILE)] {
            frame = slab(frame, [left + 0.035, low + 0.035], [right - 0.035, high - 0.035], 0.006);
        }
    }
    let backing = slab(Surface::default(), [STILE, 0.2], [WIDTH - STILE, HEIGHT - 0.1], 0.018);
    let leaf = glb.mesh(&[(frame, oak), (backing, recess)]);
    with_fittings(glb, leaf, WIDTH)
}

/// One half of a double door. Its panes are left open, so that the bars cast their pattern.
pub fn glazed() -> Vec<u8> {
    const WIDTH: f32 = 0.885;
    let mut glb = Glb::new();
    let paint = glb.material("white paint", [0.85, 0.84, 0.78], 0.5, None);

    let (sill, head) = (0.62, HEIGHT - 0.12);
    let mut surface = frame(WIDTH, [(0.2, sill - 0.1), (sill, head)]);
    surface = slab(surface, [STILE, 0.2], [WIDTH - STILE, sill - 0.1], 0.015);
    surface = slab(surface, [WIDTH / 2.0 - 0.018, sill], [WIDTH / 2.0 + 0.018, head], 0.008);
    for bar in 1..4 {
        let y = sill + (head - sill) * bar as f32 / 4.0;
        surface = slab(surface, [STILE, y - 0.018], [WIDTH - STILE, y + 0.018], 0.01);
    }
    let leaf = glb.mesh(&[(surface, paint)]);
    with_fittings(glb, leaf, WIDTH)
}

/// Two stiles, and rails around two openings that are given by their lower and upper edge.
fn frame(width: f32, [lower, upper]: [(f32, f32); 2]) -> Surface {
    let stiles = [0.0, width - STILE].map(|left| ([left, 0.0], [left + STILE, HEIGHT]));
    let rails = [(0.0, lower.0), (lower.1, upper.0), (upper.1, HEIGHT)];
    let rails = rails.map(|(low, high)| ([STILE, low], [width - STILE, high]));
    stiles.into_iter().chain(rails).fold(Surface::default(), |surface, (min, max)| slab(surface, min, max, 0.0))
}

/// A piece of the leaf, set in from both faces.
fn slab(surface: Surface, min: [f32; 2], max: [f32; 2], inset: f32) -> Surface {
    surface.block([min[0], min[1], inset - THICKNESS], [max[0], max[1], -inset])
}

/// Adds two instances of a handle and three of a hinge.
fn with_fittings(mut glb: Glb, leaf: usize, width: f32) -> Vec<u8> {
    let brass = glb.material("brass", [0.95, 0.68, 0.25], 0.45, None);
    glb.json["materials"][brass]["pbrMetallicRoughness"]["metallicFactor"] = json!(0.7);
    let lever = Surface::default()
        .block([-0.025, -0.11, 0.0], [0.025, 0.07, 0.006])
        .block([-0.01, -0.01, 0.006], [0.01, 0.01, 0.035])
        .block([-0.13, -0.012, 0.035], [0.012, 0.012, 0.052]);
    let handle = glb.mesh(&[(lever, brass)]);
    let knuckle = glb.mesh(&[(Surface::default().block([0.0, -0.06, 0.0], [0.03, 0.06, 0.008]), brass)]);

    let leaf = Some(glb.node(None, json!({"name": "leaf", "mesh": leaf})));
    let x = width - STILE / 2.0;
    glb.node(leaf, json!({"name": "front handle", "mesh": handle, "translation": [x, 1.0, 0]}));
    glb.node(
        leaf,
        json!({"name": "back handle", "mesh": handle, "translation": [x, 1.0, -THICKNESS], "scale": [1, 1, -1]}),
    );
    for (name, y) in [("lower hinge", 0.3), ("middle hinge", 1.06), ("upper hinge", 1.82)] {
        glb.node(leaf, json!({"name": name, "mesh": knuckle, "translation": [0, y, 0]}));
    }
    glb.finish()
}
