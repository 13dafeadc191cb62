//! Four vectors at once, in the processor's vector registers.
//!
//! Each operation rounds as [`Vec3`]'s does, in the same order and with nothing fused, so the bits are the same on
//! every machine.

use std::ops::{Add, Mul, Sub};

pub use wide::f32x4 as Lanes;

use super::Vec3;

#[derive(Clone, Copy)]
pub struct Vec3x4 {
    pub x: Lanes,
    pub y: Lanes,
    pub z: Lanes,
}

impl Vec3x4 {
    #[inline]
    pub fn splat(vector: Vec3) -> Self {
        Self { x: Lanes::splat(vector.x), y: Lanes::splat(vector.y), z: Lanes::splat(vector.z) }
    }

    #[inline]
    pub fn of([a, b, c, d]: [Vec3; 4]) -> Self {
        Self { x: [a.x, b.x, c.x, d.x].into(), y: [a.y, b.y, c.y, d.y].into(), z: [a.z, b.z, c.z, d.z].into() }
    }

    /// From four vectors, each in the first three lanes of a register.
    #[inline]
    pub fn of_padded(vectors: [Lanes; 4]) -> Self {
        let [x, y, z, _] = Lanes::transpose(vectors);
        Self { x, y, z }
    }

    #[inline]
    pub fn each(self) -> [Vec3; 4] {
        let (x, y, z) = (self.x.to_array(), self.y.to_array(), self.z.to_array());
        std::array::from_fn(|n| Vec3::new(x[n], y[n], z[n]))
    }

    #[inline]
    pub fn dot(self, other: Self) -> Lanes {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline]
    pub fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - other.y * self.z,
            y: self.z * other.x - other.z * self.x,
            z: self.x * other.y - other.x * self.y,
        }
    }

    #[inline]
    pub fn max_abs_element(self) -> Lanes {
        self.x.abs().fast_max(self.y.abs()).fast_max(self.z.abs())
    }

    #[inline]
    pub fn normalize_or_zero(self) -> Self {
        let factor = Lanes::ONE / self.dot(self).sqrt();
        let has_length = factor.simd_lt(Lanes::splat(f32::INFINITY)) & factor.simd_gt(Lanes::ZERO);
        (self * factor).unless(!has_length, Self::splat(Vec3::ZERO))
    }

    /// With the other's values in the lanes of a mask.
    #[inline]
    pub fn unless(self, mask: Lanes, other: Self) -> Self {
        if mask.none() {
            return self;
        }
        Self { x: mask.select(other.x, self.x), y: mask.select(other.y, self.y), z: mask.select(other.z, self.z) }
    }

    /// Multiplied by the matrix that has these columns.
    #[inline]
    pub fn through(self, [x, y, z]: [Self; 3]) -> Self {
        x * self.x + y * self.y + z * self.z
    }
}

impl Add for Vec3x4 {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl Sub for Vec3x4 {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl Mul<Lanes> for Vec3x4 {
    type Output = Self;

    #[inline]
    fn mul(self, factor: Lanes) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }
}

/// The four from `first` on. Past the end of the list, its last stands in.
#[inline]
pub fn four_from<T: Copy>(list: &[T], first: usize) -> [T; 4] {
    let padded = || std::array::from_fn(|n| list[(first + n).min(list.len() - 1)]);
    list[first..].first_chunk().copied().unwrap_or_else(padded)
}

/// Overwrites as many from `first` on as the list has.
#[inline]
pub fn put_four<T: Copy>(list: &mut [T], first: usize, four: [T; 4]) {
    match list[first..].first_chunk_mut() {
        Some(places) => *places = four,
        None => list[first..].iter_mut().zip(four).for_each(|(place, value)| *place = value),
    }
}
