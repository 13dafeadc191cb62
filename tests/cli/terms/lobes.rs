//! What one light makes of each term, by the formulas of the extensions' specifications.

use std::f32::consts::{PI, TAU};

use super::*;

const LAMP: Vec3 = Vec3::new(0.5, 0.3, 1.0);
/// An sRGB 0.4.
const GREY: f32 = 0.132_868;

/// A grey wall, tilted about X, under one lamp. `brdf` is given the normal and the way to the light.
#[track_caller]
fn check_wall(keys: &str, tilt_deg: f32, levels: f32, brdf: impl Fn(Vec3, Vec3) -> Vec3) {
    let turn = Quat::from_rotation_x(tilt_deg.to_radians());
    let (normal, lamp) = (turn * Vec3::Z, turn * LAMP);
    let wall = format!(
        "wall: {{shape: {{quad: [5, 20]}}, rotation: [{tilt_deg}, 0, 0], material: {{color: [0.4, 0.4, 0.4], {keys}}}}}"
    );
    let lights = format!("{DARK}, lights: {{a: {{type: point, position: {:?}, intensity: 0.8}}}}", lamp.to_array());
    let frame = squarely(&Project::new(), &wall, &lights, "");
    for (x, y, _) in frame.enumerate_pixels() {
        let flat = place_of(x, y);
        let to_light = lamp - flat.with_z(-flat.y * normal.y / normal.z);
        let light = to_light.normalize();
        let falling = 0.8 * light.dot(normal) / to_light.length_squared();
        check_light(&frame, (x, y), brdf(normal, light) * falling * PI / 0.96, levels);
    }
}

/// GGX with Smith's masking, of these alphas along a tangent and across it. The eye is at +Z.
fn ggx([along, across]: [f32; 2], tangent: Vec3, n: Vec3, l: Vec3) -> f32 {
    let (b, h) = (n.cross(tangent), (l + Vec3::Z).normalize());
    let spread = (h.dot(tangent) / along).powi(2) + (h.dot(b) / across).powi(2) + h.dot(n).powi(2);
    let masking = |w: Vec3| {
        let tangent_squared = ((along * w.dot(tangent)).powi(2) + (across * w.dot(b)).powi(2)) / w.dot(n).powi(2);
        2.0 / (1.0 + (1.0 + tangent_squared).sqrt())
    };
    masking(l) * masking(Vec3::Z) / (PI * along * across * spread * spread * 4.0 * n.dot(l) * n.z)
}

fn even(roughness: f32, n: Vec3, l: Vec3) -> f32 {
    ggx([roughness * roughness; 2], Vec3::X, n, l)
}

fn schlick(f0: Vec3, cosine: f32) -> Vec3 {
    f0 + (1.0 - f0) * (1.0 - cosine).powi(5)
}

fn half_cosine(l: Vec3) -> f32 {
    (l + Vec3::Z).normalize().z
}

fn non_metal(fresnel: Vec3, lobe: f32) -> Vec3 {
    fresnel * lobe + (1.0 - fresnel.max_element()) * GREY / PI
}

fn plain(roughness: f32, n: Vec3, l: Vec3) -> Vec3 {
    non_metal(schlick(Vec3::splat(0.04), half_cosine(l)), even(roughness, n, l))
}

#[test]
fn ior_and_specular_set_what_a_non_metal_mirrors() {
    check_wall("roughness: 0.5, ior: 2.5, specular: 0.6, specular_color: [1, 0.4, 0]", -40.0, 1.0, |n, l| {
        let f0 = Vec3::new(1.0, GREY, 0.0) * (1.5_f32 / 3.5).powi(2);
        non_metal(0.6 * schlick(f0, half_cosine(l)), even(0.5, n, l))
    });
}

#[test]
fn a_clear_coat_takes_its_share_from_what_lies_under_it() {
    for tilt in [0.0, -65.0] {
        check_wall("clearcoat: 0.8, clearcoat_roughness: 0.35", tilt, 1.0, |n, l| {
            plain(1.0, n, l).lerp(Vec3::splat(even(0.35, n, l)), 0.8 * schlick(Vec3::splat(0.04), n.z).x)
        });
    }
}

#[test]
fn anisotropy_roughens_one_way_alone() {
    check_wall("metallic: 1, roughness: 0.4, anisotropy: 0.7, anisotropy_rotation: 30", 0.0, 1.0, |n, l| {
        let along = 0.16 + (1.0 - 0.16) * 0.49;
        schlick(Vec3::splat(GREY), half_cosine(l)) * ggx([along, 0.16], turn(30.0) * Vec3::X, n, l)
    });
}

/// Conty and Kulla's lobe at a roughness of 0.6, from the cosines of the view, the light and the half vector.
fn charlie(n_v: f32, n_l: f32, n_h: f32) -> f32 {
    let (alpha, smoothness) = (0.36_f32, 0.64_f32 * 0.64);
    let fits = [[21.5473, 25.3245], [3.82987, 3.32435], [0.19823, 0.16801], [-1.9776, -1.27393], [-4.32054, -4.85967]];
    let [a, b, c, d, e] = fits.map(|[rough, smooth]: [f32; 2]| rough + (smooth - rough) * smoothness);
    let curve = |x: f32| a / (1.0 + b * x.powf(c)) + d * x + e;
    let hidden = |x: f32| if x < 0.5 { curve(x) } else { 2.0 * curve(0.5) - curve((1.0 - x).max(0.0)) }.exp();
    let distribution = (2.0 + 1.0 / alpha) * (1.0 - n_h * n_h).max(0.0).powf(0.5 / alpha) / TAU;
    distribution / ((1.0 + hidden(n_v) + hidden(n_l)) * 4.0 * n_v * n_l)
}

#[test]
fn a_sheen_adds_its_lobe_and_takes_as_much_from_the_rest() {
    let albedo = |n_v: f32| {
        let view = Vec3::new((1.0 - n_v * n_v).max(0.0).sqrt(), 0.0, n_v);
        let cells = (0..24 * 16).map(|n| ((n / 16) as f32 + 0.5, (n % 16) as f32 + 0.5));
        let share = cells.map(|(up, round)| {
            let (n_l, (y, x)) = (up / 24.0, (PI * round / 16.0).sin_cos());
            let light = (Vec3::new(x, y, 0.0) * (1.0 - n_l * n_l).sqrt()).with_z(n_l);
            charlie(n_v, n_l, (view + light).normalize().z) * n_l
        });
        share.sum::<f32>() * TAU / (24.0 * 16.0)
    };
    check_wall("sheen_color: [1, 0.4, 0], sheen_roughness: 0.6", -55.0, 1.0, |n, l| {
        let lobe = charlie(n.z, n.dot(l), n.dot((l + Vec3::Z).normalize()));
        Vec3::new(1.0, GREY, 0.0) * lobe + plain(1.0, n, l) * (1.0 - albedo(n.z).max(albedo(n.dot(l))))
    });
}

/// Airy's reflectance of a film in air when it is faced squarely, summed over the spectrum with Wyman, Sloan and
/// Shirley's fit of the CIE observer. The shader has a closed form instead, with a coarser fit.
fn film(film_ior: f32, base_ior: f32, thickness_nm: f32) -> Vec3 {
    let (top, bottom) = ((1.0 - film_ior) / (1.0 + film_ior), (film_ior - base_ior) / (film_ior + base_ior));
    let (mut xyz, mut white) = (Vec3::ZERO, 0.0);
    for nm in (380..780).map(|nm| nm as f32) {
        let bell = |middle: f32, below: f32, above: f32| {
            (-0.5 * ((nm - middle) / if nm < middle { below } else { above }).powi(2)).exp()
        };
        let seen = Vec3::new(
            1.056 * bell(599.8, 37.9, 31.0) + 0.362 * bell(442.0, 16.0, 26.7) - 0.065 * bell(501.1, 20.4, 26.2),
            0.821 * bell(568.8, 46.9, 40.5) + 0.286 * bell(530.9, 16.3, 31.1),
            1.217 * bell(437.0, 11.8, 36.0) + 0.681 * bell(459.0, 26.0, 13.8),
        );
        let cross = 2.0 * top * bottom * (2.0 * TAU * film_ior * thickness_nm / nm).cos();
        xyz += seen * (top * top + bottom * bottom + cross) / (1.0 + (top * bottom).powi(2) + cross);
        white += seen.y;
    }
    let rows = [[3.2405, -1.5371, -0.4985], [-0.9693, 1.876, 0.0416], [0.0556, -0.204, 1.0572]];
    // The spectrum is even, which is not quite sRGB's white.
    let mean = (top * top + bottom * bottom - 2.0 * (top * bottom).powi(2)) / (1.0 - (top * bottom).powi(2));
    Vec3::from(rows.map(|row| mean + Vec3::from(row).dot(xyz / white - mean)))
}

#[test]
fn a_thin_film_has_the_colours_of_its_interference() {
    let project = Project::new();
    project.write("scenarios/white.png", png(2, 1, |_, _| [255; 3]));
    for (ior, nm) in [(2.0, 130.0), (2.0, 200.0), (2.0, 330.0), (1.25, 250.0)] {
        let keys = format!("color: [0, 0, 0], iridescence: 1, iridescence_ior: {ior}, iridescence_thickness: {nm}");
        let wall = format!("wall: {{shape: {{quad: [5, 5]}}, material: {{{keys}}}}}");
        let pixel = squarely(&project, &wall, "environment: white.png", "")[(20, 20)].0.map(linear);
        let expected = film(ior, 1.5, nm).max(Vec3::ZERO);
        assert!(Vec3::from(pixel).abs_diff_eq(expected, 0.08 * expected.max_element()), "{nm}: {pixel:?} {expected}");
    }
}
