//! An isogeny's formulas treat X and Z alike, so a vector can hold both, for up to four points.

use crate::curve::XPoint;
use crate::field::Field;
use crate::field::lanes::Neighbours;

/// The X and Z of one or more points.
pub trait Pair: Copy {
    /// (X + Z, X − Z), which may only be multiplied or squared.
    fn hadamard(&self) -> Self;
    /// (X, X − Z).
    fn gap(&self) -> Self;
    /// (Z, X).
    fn swapped(&self) -> Self;
    /// (XX′, ZZ′).
    fn product(&self, other: &Self) -> Self;
    /// (X², Z²).
    fn squares(&self) -> Self;
}

impl<F: Field> Pair for XPoint<F> {
    #[inline(always)]
    fn hadamard(&self) -> Self {
        let [x, z] = self.diagonal();
        Self { x, z }
    }

    #[inline(always)]
    fn gap(&self) -> Self {
        Self { x: self.x, z: self.x.minus(&self.z) }
    }

    #[inline(always)]
    fn swapped(&self) -> Self {
        Self { x: self.z, z: self.x }
    }

    #[inline(always)]
    fn product(&self, other: &Self) -> Self {
        Self { x: self.x.times(&other.x), z: self.z.times(&other.z) }
    }

    #[inline(always)]
    fn squares(&self) -> Self {
        Self { x: self.x.squared(), z: self.z.squared() }
    }
}

/// Points with each X beside its Z.
#[derive(Clone, Copy)]
pub struct Packed<W>(pub W);

impl<W: Neighbours> Pair for Packed<W> {
    #[inline(always)]
    fn hadamard(&self) -> Self {
        let swapped = self.0.swap_neighbours();
        Self(W::alternate(&swapped.plus(&self.0), &swapped.minus(&self.0)))
    }

    #[inline(always)]
    fn gap(&self) -> Self {
        Self(W::alternate(&self.0, &self.0.swap_neighbours().minus(&self.0)))
    }

    #[inline(always)]
    fn swapped(&self) -> Self {
        Self(self.0.swap_neighbours())
    }

    #[inline(always)]
    fn product(&self, other: &Self) -> Self {
        Self(self.0.times(&other.0))
    }

    #[inline(always)]
    fn squares(&self) -> Self {
        Self(self.0.squared())
    }
}
