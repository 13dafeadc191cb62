//! Moves vertices by the joints that they hang on, four at a time.

use std::ops::Range;

use super::Vertices;
use crate::math::lanes::{Lanes, Vec3x4, four_from, put_four};
use crate::math::{Affine, Mat4, Vec4};

#[derive(Clone, Copy, Debug, Default)]
pub struct Influence {
    /// Among the skin's.
    pub joint: u32,
    pub weight: f32,
}

impl Influence {
    /// Those of a vertex that follows one joint.
    pub fn only(joint: u32) -> [Self; 4] {
        [Self { joint, weight: 1.0 }, Self::default(), Self::default(), Self::default()]
    }
}

/// The three rows of an affine transform.
type Rows = [Lanes; 3];

/// Each stage is done for so many vertices before the next. A processor overlaps the turns of a short loop, and not
/// those of one long one.
const BATCH: usize = 64;

/// The transforms of four vertices.
#[derive(Clone, Copy)]
struct Blend {
    axes: [Vec3x4; 3],
    translation: Vec3x4,
    /// A mask of lanes.
    is_unweighted: Lanes,
}

/// A vertex with no weight stays as it is. Gives whether the mesh has been turned inside out.
pub fn skin(vertices: &mut Vertices, influences: &[Vec<[Influence; 4]>], joints: &[Affine]) -> bool {
    let rows_of = |&joint: &Affine| [0, 1, 2].map(|row| Mat4::from(joint).row(row).to_array().into());
    let joints: Vec<Rows> = joints.iter().map(rows_of).collect();
    let Vertices { positions, normals, tangents, .. } = vertices;
    let (count, mut mirrored, mut blends, mut turned) = (positions.len(), 0, Vec::new(), Vec::new());
    for start in (0..count).step_by(BATCH) {
        let batch = start..count.min(start + BATCH);
        blend(influences, batch.clone(), &joints, &mut blends);
        let fours = || batch.clone().step_by(4).zip(&blends);
        for (first, blend) in fours() {
            let old = Vec3x4::of(four_from(positions, first));
            let new = old.through(blend.axes) + blend.translation;
            put_four(positions, first, new.unless(blend.is_unweighted, old).each());
        }
        turned.clear();
        turned.extend(fours().map(|(first, blend)| blend.turn_normals(Vec3x4::of(four_from(normals, first)))));
        for ((first, blend), &(normal, hand)) in fours().zip(&turned) {
            // The mask is of sign bits.
            mirrored += hand.to_bitmask().count_ones() as usize;
            let old = Vec3x4::of(four_from(normals, first));
            put_four(normals, first, normal.normalize_or_zero().unless(blend.is_unweighted, old).each());
        }
        if tangents.is_empty() {
            continue;
        }
        for ((first, blend), (_, hand)) in fours().zip(&turned) {
            let with_signs = four_from(tangents, first);
            let old = Vec3x4::of(with_signs.map(Vec4::truncate));
            let new = old.through(blend.axes).normalize_or_zero().unless(blend.is_unweighted, old).each();
            put_four(tangents, first, std::array::from_fn(|n| new[n].extend(with_signs[n].w * hand.as_array()[n])));
        }
    }
    2 * mirrored > count
}

fn blend(influences: &[Vec<[Influence; 4]>], batch: Range<usize>, joints: &[Rows], blends: &mut Vec<Blend>) {
    // Adding to -0 changes no number, not even the sign of a zero.
    let (mut sums, mut is_unweighted) = ([[Lanes::splat(-0.0); 3]; BATCH], [1.0; BATCH]);
    for set in influences {
        for ((four, sum), is_unweighted) in set[batch.clone()].iter().zip(&mut sums).zip(&mut is_unweighted) {
            let [mut x, mut y, mut z] = *sum;
            for influence in four.iter().filter(|influence| influence.weight > 0.0) {
                let (joint, weight) = (&joints[influence.joint as usize], Lanes::splat(influence.weight));
                (x, y, z, *is_unweighted) = (x + joint[0] * weight, y + joint[1] * weight, z + joint[2] * weight, 0.0);
            }
            *sum = [x, y, z];
        }
    }
    let fours = sums.as_chunks().0.iter().zip(is_unweighted.as_chunks::<4>().0).take(batch.len().div_ceil(4));
    blends.clear();
    blends.extend(fours.map(|([a, b, c, d], &is_unweighted)| {
        let row = |row: usize| Lanes::transpose([a[row], b[row], c[row], d[row]]);
        let (x, y, z) = (row(0), row(1), row(2));
        let column = |n: usize| Vec3x4 { x: x[n], y: y[n], z: z[n] };
        let is_unweighted = Lanes::from(is_unweighted).simd_gt(Lanes::ZERO);
        Blend { axes: [column(0), column(1), column(2)], translation: column(3), is_unweighted }
    }));
}

impl Blend {
    /// As `normal_matrix` does it. With them comes -1 for each transform that mirrors, and else 1.
    #[inline]
    fn turn_normals(&self, normals: Vec3x4) -> (Vec3x4, Lanes) {
        let [x, y, z] = self.axes;
        let (a, b, c) = (y.cross(z), z.cross(x), x.cross(y));
        let hand = z.dot(c).simd_lt(Lanes::ZERO).select(-Lanes::ONE, Lanes::ONE);
        // Processors differ on which of a number and a NaN is larger, but a NaN spoils the normal either way.
        let (of_a, of_b, of_c) = (a.max_abs_element(), b.max_abs_element(), c.max_abs_element());
        let largest = of_a.fast_max(of_b).fast_max(of_c.fast_max(Lanes::splat(f32::MIN_POSITIVE)));
        let scale = hand / largest;
        (normals.through([a * scale, b * scale, c * scale]), hand)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::math::{Vec2, Vec3, is_mirrored, normal_matrix};

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn four_at_a_time_gives_the_bits_of_one_at_a_time(
            joints in prop::array::uniform3(prop::array::uniform12(prop_oneof![Just(0.0), -2.0..2.0_f32])),
            corners in prop::collection::vec((
                prop::array::uniform3(prop::array::uniform3(-1.0..1.0_f32)),
                prop::array::uniform4((0..3_u32, prop_oneof![Just(0.0), 0.0..1.0_f32])),
            ), 1..150),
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
