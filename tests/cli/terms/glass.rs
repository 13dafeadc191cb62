//! What is seen through glass.

use super::*;

const CLEAR: &str = "color: [1, 1, 1], roughness: 0, transmission: 1";
/// Without mipmaps, which would move and soften it.
const EDGE: &str = "texture: edge.png, sampling: {mipmaps: false}";

fn sheet(name: &str, z: f32, material: &str) -> String {
    format!("{name}: {{shape: {{quad: [9, 9]}}, position: [0, 0, {z}], material: {{{material}}}}}")
}

fn through(entities: &[String]) -> RgbImage {
    let project = Project::new();
    // Over the wall's 9 m, black turns to white at X = 0.
    project.write("scenarios/edge.png", png(900, 1, |x, _| [if x < 450 { 0 } else { 255 }; 3]));
    squarely(&project, &entities.join(", "), &format!("{DARK}, lights: {{}}"), "")
}

fn wall(material: &str) -> String {
    sheet("wall", -3.0, &format!("unlit: true, {material}"))
}

#[test]
fn it_passes_what_it_neither_mirrors_nor_absorbs() {
    let white = wall("color: [1, 1, 1]");
    let dense =
        through(&[white.clone(), sheet("pane", 0.0, "color: [1, 0.4, 1], roughness: 0, transmission: 0.5, ior: 2")]);
    check_light(&dense, (20, 20), Vec3::new(1.0, linear(102), 1.0) * 0.5 * (1.0 - 1.0 / 9.0), 1.0);

    // Its scale doubles the thickness, to one and a half of the distance.
    let tinted = format!("{CLEAR}, thickness: 0.75, attenuation_color: [0.8, 0.4, 1], attenuation_distance: 1");
    let thick = through(&[white, sheet("pane", 0.0, &tinted).replace("position", "scale: 2, position")]);
    check_light(&thick, (20, 20), Vec3::from([204, 102, 255].map(|left| linear(left).powf(1.5))) * 0.96, 1.0);
}

/// Where the wall's edge is seen in one channel, from how much of the middle row is bright.
fn edge_m(frame: &RgbImage, channel: usize) -> f32 {
    let bright = (0..41).map(|x| linear(frame[(x, 20)][channel]) / linear(frame[(40, 20)][channel]));
    2.05 - bright.sum::<f32>() / 10.0
}

#[test]
fn a_slab_shifts_each_colour_by_snells_law() {
    let slab = sheet("slab", 0.0, &format!("{CLEAR}, thickness: 2, ior: 1.6, dispersion: 10"));
    let frame = through(&[wall(EDGE), slab.replace("position", "rotation: [0, 40, 0], position")]);
    for (channel, ior) in [1.45, 1.6, 1.75].into_iter().enumerate() {
        let incidence = 40_f32.to_radians();
        check_near(edge_m(&frame, channel), 2.0 * (incidence - (incidence.sin() / ior).asin()).sin(), 0.02);
    }
}

#[test]
fn roughness_blurs_without_loss_unless_nothing_bends() {
    let row = |keys: &str| {
        let frame = through(&[
            wall(EDGE),
            sheet("pane", 0.0, &format!("color: [1, 1, 1], transmission: 1, specular: 0, {keys}")),
        ]);
        Vec::from_iter((0..41).map(|x| linear(frame[(x, 20)][0])))
    };
    let width = |row: &[f32]| row.iter().filter(|light| (0.05..0.95).contains(*light)).count();
    let [sharp, hazy, frosted, airy] =
        ["roughness: 0", "roughness: 0.3", "roughness: 0.5", "roughness: 0.5, ior: 1"].map(row);
    assert!(width(&sharp) <= 1 && width(&hazy) > 1 && width(&frosted) > width(&hazy), "{hazy:?} {frosted:?}");
    assert_eq!(airy, sharp);
    check_near(frosted.iter().sum(), sharp.iter().sum(), 0.3);
}

#[test]
fn neighbouring_pixels_may_differ_in_roughness() {
    let project = Project::new();
    project.write("scenarios/rough.png", png(90, 90, |x, y| [0, (x * 97 + y * 41) as u8, 0]));
    let pane = sheet("pane", 0.0, "color: [1, 1, 1], transmission: 1, specular: 0, metallic_roughness_map: rough.png");
    let frame =
        squarely(&project, &[wall("color: [0.6, 0.6, 0.6]"), pane].join(", "), &format!("{DARK}, lights: {{}}"), "");
    assert!(frame.pixels().all(|pixel| pixel.0 == [153; 3]));
}

#[test]
fn it_is_sorted_among_blended_surfaces_water_and_other_glass() {
    let half =
        |name, z, color, mode| sheet(name, z, &format!("unlit: true, color: [{color}, 0.5], transparency: {mode}"));
    let yellow = "color: [1, 1, 0], roughness: 0, transmission: 1";
    let frame = through(&[
        wall("color: [1, 1, 1]"),
        half("a_near", 2.0, "0, 0, 1", "blend"),
        sheet("b_glass", 1.0, CLEAR),
        sheet("c_glass", 0.0, yellow),
        half("d_far", -1.0, "1, 0, 0", "blend"),
    ]);
    let behind = Vec3::ONE.lerp(Vec3::X, 0.5) * Vec3::new(1.0, 1.0, 0.0) * 0.96 * 0.96;
    check_light(&frame, (20, 20), behind.lerp(Vec3::Z, 0.5), 1.0);

    // Seen from above, yellow glass takes the blue out of the water only if it is above that.
    for (height, expected) in [(1.0, Vec3::new(0.48, 0.48, 0.0)), (-1.0, Vec3::new(0.48, 0.48, 0.5))] {
        let level = |entity: String, y: f32| {
            entity.replace("position: [0, 0, 0]", &format!("position: [0, {y}, 0], rotation: [-90, 0, 0]"))
        };
        let floor = level(sheet("floor", 0.0, "unlit: true, color: [1, 1, 1]"), -2.0);
        let entities =
            [floor, level(half("pool", 0.0, "0, 0, 1", "water"), 0.0), level(sheet("pane", 0.0, yellow), height)];
        let camera = "cameras: {main: {position: [0, 5, 0], look_at: [0, 0, 0], size: [5, 5]}}";
        let yaml = format!("{{steps: 0, {DARK}, lights: {{}}, entities: {{{}}}, {camera}}}", entities.join(", "));
        check_light(&record(yaml).frame("main-0000"), (2, 2), expected, 1.0);
    }
}

#[test]
fn it_casts_no_shadow_and_receives_one() {
    let sun = format!("{DARK}, lights: {{sun: {{type: directional, direction: [1, 0, -1]}}}}");
    let small = |entity: String| entity.replace("[9, 9]", "[1, 1]");
    let scene = |over: &str, under: &str| {
        squarely(&Project::new(), &[small(sheet("over", 1.0, over)), sheet("under", 0.0, under)].join(", "), &sun, "")
    };
    let glass_on_paint = scene(CLEAR, "color: [1, 1, 1]");
    assert!(glass_on_paint[(30, 20)][0] > 200);
    let paint_on_glass = scene("color: [1, 1, 1]", "color: [1, 1, 1], roughness: 0, transmission: 0.4");
    assert_eq!(paint_on_glass[(30, 20)][0], 0);
    assert!(paint_on_glass[(30, 30)][0] > 150);
}
