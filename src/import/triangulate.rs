//! Cuts one face into triangles.

use crate::math::Vec3;

/// How far off a side a corner may lie and still be on it, as a share of the side's length. Tools round their corners.
const IN_LINE: f32 = 1e-4;

/// Triangles that cover an outline and nothing else, wound as it is. A convex one is a fan about its first corner.
/// There are always two fewer than it has corners, as the tool that made it counts them.
pub fn triangulate(outline: &[Vec3]) -> Vec<[usize; 3]> {
    let fan = || (2..outline.len()).map(|n| [0, n - 1, n]);
    let area = |[a, b, c]: [usize; 3]| (outline[b] - outline[a]).cross(outline[c] - outline[a]);
    let normal = fan().map(area).sum::<Vec3>().normalize_or_zero();
    if fan().all(|triangle| area(triangle).dot(normal) >= 0.0) {
        return fan().collect();
    }
    let (across, up) = normal.any_orthonormal_pair();
    let flat = outline.iter().map(|&point| [across, up].map(|axis| f64::from((point - outline[0]).dot(axis))));
    let mut corners: Vec<usize> = Vec::new();
    earcut::Earcut::new().earcut(flat, &[], &mut corners);
    let wound = |&[a, b, c]: &[usize; 3]| if area([a, b, c]).dot(normal) < 0.0 { [a, c, b] } else { [a, b, c] };
    let mut triangles: Vec<[usize; 3]> = corners.as_chunks().0.iter().map(wound).collect();
    take_in_corners(&mut triangles, outline);
    triangles.resize(outline.len() - 2, [0; 3]);
    triangles
}

/// Earcut passes over a corner that is in line with its neighbours. The faces beside it and the skin still use that
/// corner, so without it a crack would open.
fn take_in_corners(triangles: &mut Vec<[usize; 3]>, outline: &[Vec3]) {
    let count = outline.len();
    let mut is_used = vec![false; count];
    triangles.iter().flatten().for_each(|&corner| is_used[corner] = true);
    for index in 0..triangles.len() {
        let mut sides = vec![(index, 0), (index, 1), (index, 2)];
        while let Some((own, side)) = sides.pop() {
            let [from, to, apex] = [0, 1, 2].map(|n| triangles[own][(side + n) % 3]);
            let between = || (1..count).map(|n| (from + n) % count).take_while(|&corner| corner != to);
            let along = outline[to] - outline[from];
            let is_in_line =
                |n: usize| along.cross(outline[n] - outline[from]).length() <= IN_LINE * along.length_squared();
            if between().next().is_none() || between().any(|corner| is_used[corner] || !is_in_line(corner)) {
                continue;
            }
            let path: Vec<usize> = between().chain([to]).collect();
            path.iter().for_each(|&corner| is_used[corner] = true);
            triangles[own][(side + 1) % 3] = path[0];
            triangles.extend(path.windows(2).map(|pair| [pair[0], pair[1], apex]));
            // The side from `to` now belongs to the last of those.
            for other in sides.iter_mut().filter(|other| **other == (own, (side + 1) % 3)) {
                *other = (triangles.len() - 1, 1);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whichever corner it starts from, every corner is used and its area is covered once.
    #[track_caller]
    fn check(outline: &[[i8; 2]], whole: f32) {
        let mut outline: Vec<Vec3> = outline.iter().map(|&[x, z]| Vec3::new(x.into(), 2.0, -f32::from(z))).collect();
        for _ in 0..outline.len() {
            outline.rotate_left(1);
            let triangles = triangulate(&outline);
            let area = |&[a, b, c]: &[usize; 3]| (outline[b] - outline[a]).cross(outline[c] - outline[a]).y / 2.0;
            assert_eq!(triangles.len(), outline.len() - 2);
            assert!(triangles.iter().all(|triangle| area(triangle) >= 0.0));
            assert_eq!(triangles.iter().map(area).sum::<f32>(), whole);
            assert!((0..outline.len()).all(|corner| triangles.as_flattened().contains(&corner)), "{triangles:?}");
        }
    }

    #[test]
    fn a_concave_face_is_covered_once() {
        check(&[[0, 0], [3, 0], [3, 1], [1, 1], [1, 3], [0, 3]], 5.0);
    }

    #[test]
    fn corners_that_are_in_line_or_repeated_are_kept() {
        check(&[[0, 0], [1, 0], [2, 0], [3, 0], [3, 1], [2, 1], [1, 1], [1, 2], [1, 3], [0, 3], [0, 2], [0, 1]], 5.0);
        check(&[[0, 0], [3, 0], [3, 0], [3, 1], [1, 1], [1, 1], [1, 3], [0, 3], [0, 0]], 5.0);
    }
}
