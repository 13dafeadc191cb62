//! Moves vertices by the joints that they hang on, four at a time.

use super::{Influence, Vertices};
use crate::math::lanes::{Lanes, Vec3x4, four_from, put_four};
use crate::math::{Affine, Mat4, Vec3, Vec4};

/// The three rows of an affine transform.
type Rows = [Lanes; 3];

/// A vertex with no weight stays as it is. Gives whether the mesh has been turned inside out.
pub fn skin(vertices: &mut Vertices, influences: &[Vec<[Influence; 4]>], joints: &[Affine]) -> bool {
    let rows_of = |&joint: &Affine| [0, 1, 2].map(|row| Mat4::from(joint).row(row).to_array().into());
    let joints: Vec<Rows> = joints.iter().map(rows_of).collect();
    let Vertices { positions, normals, tangents, .. } = vertices;
    let (count, mut mirrored) = (positions.len(), 0);
    for first in (0..count).step_by(4) {
        let (mut blends, mut weights) = ([[Lanes::ZERO; 3]; 4], [0.0; 4]);
        for lane in 0..(count - first).min(4) {
            (blends[lane], weights[lane]) = blend(influences, first + lane, &joints);
        }
        let is_loose = Lanes::from(weights).simd_eq(Lanes::ZERO);
        let row = |row: usize| Lanes::transpose([blends[0][row], blends[1][row], blends[2][row], blends[3][row]]);
        let rows = (row(0), row(1), row(2));
        let column = |n: usize| Vec3x4 { x: rows.0[n], y: rows.1[n], z: rows.2[n] };
        let (axes @ [x, y, z], translation) = ([column(0), column(1), column(2)], column(3));

        let position = Vec3x4::of(four_from(positions, first));
        put_four(positions, first, (position.through(axes) + translation).unless(is_loose, position).each());

        // As `normal_matrix` does it.
        let cofactors = [y.cross(z), z.cross(x), x.cross(y)];
        let is_mirrored = z.dot(cofactors[2]).simd_lt(Lanes::ZERO);
        mirrored += is_mirrored.to_bitmask().count_ones() as usize;
        let hand = is_mirrored.select(-Lanes::ONE, Lanes::ONE);
        let scale = hand / cofactors.iter().fold(Lanes::splat(f32::MIN_POSITIVE), |most, own| own.largest(most));
        let normal = Vec3x4::of(four_from(normals, first));
        let turned = normal.through([cofactors[0] * scale, cofactors[1] * scale, cofactors[2] * scale]);
        put_four(normals, first, turned.normalize_or_zero().unless(is_loose, normal).each());

        if !tangents.is_empty() {
            let old = four_from(tangents, first);
            let tangent = Vec3x4::of(old.map(Vec4::truncate));
            let new: [Vec3; 4] = tangent.through(axes).normalize_or_zero().unless(is_loose, tangent).each();
            put_four(tangents, first, std::array::from_fn(|n| new[n].extend(old[n].w * hand.as_array()[n])));
        }
    }
    2 * mirrored > count
}

/// A vertex's transform, and the sum of its weights.
#[inline]
fn blend(influences: &[Vec<[Influence; 4]>], vertex: usize, joints: &[Rows]) -> (Rows, f32) {
    // Adding to -0 changes no number, not even the sign of a zero.
    let (mut sum, mut weights) = ([Lanes::splat(-0.0); 3], 0.0);
    for set in influences {
        for influence in set[vertex].iter().filter(|influence| influence.weight > 0.0) {
            let (joint, weight) = (&joints[influence.joint as usize], Lanes::splat(influence.weight));
            sum = [sum[0] + joint[0] * weight, sum[1] + joint[1] * weight, sum[2] + joint[2] * weight];
            weights += influence.weight;
        }
    }
    (sum, weights)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::math::{Vec2, is_mirrored, normal_matrix};

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn four_at_a_time_gives_the_bits_of_one_at_a_time(
            joints in prop::array::uniform3(prop::array::uniform12(prop_oneof![Just(0.0), -2.0..2.0_f32])),
            corners in prop::collection::vec((
                prop::array::uniform3(prop::array::uniform3(-1.0..1.0_f32)),
                prop::array::uniform4((0..3_u32, prop_oneof![Just(0.0), 0.0..1.0_f32])),
            ), 1..11),
        ) {
            let joints = joints.map(|numbers| Affine::from_cols_array(&numbers));
            let list = |n: usize| Vec::from_iter(corners.iter().map(|(vectors, _)| Vec3::from(vectors[n])));
            let mut rest = Vertices::new(list(0), list(1), vec![Vec2::ZERO; corners.len()]);
            rest.tangents = list(2).into_iter().map(|tangent| tangent.extend(1.0)).collect();
            let set = Vec::from_iter(corners.iter().map(|(_, by)| by.map(|(joint, weight)| Influence { joint, weight })));

            let (mut expected, mut mirrored) = (rest.clone(), 0);
            for (n, influences) in set.iter().enumerate() {
                let shares = influences.iter().filter(|by| by.weight > 0.0);
                let blend = shares.map(|by| Mat4::from(joints[by.joint as usize]) * by.weight).reduce(|a, b| a + b);
                let Some(blend) = blend.map(Affine::from_mat4) else { continue };
                mirrored += usize::from(is_mirrored(&blend));
                expected.positions[n] = blend.transform_point3(rest.positions[n]);
                expected.normals[n] = (normal_matrix(&blend) * rest.normals[n]).normalize_or_zero();
                let tangent = blend.transform_vector3(rest.tangents[n].truncate()).normalize_or_zero();
                expected.tangents[n] = tangent.extend(if is_mirrored(&blend) { -1.0 } else { 1.0 });
            }
            prop_assert_eq!(skin(&mut rest, &[set], &joints), 2 * mirrored > corners.len());
            prop_assert_eq!(format!("{rest:?}"), format!("{expected:?}"));
        }
    }
}
