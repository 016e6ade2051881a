//! An isogeny's formulas treat X and Z alike, so a vector can hold both, for up to four points.

use crate::curve::XPoint;
use crate::field::Field;
use crate::field::lanes::Neighbours;

/// The X and Z of one or more points.
pub trait Pair: Copy {
    /// X + Z and X − Z, which may only be multiplied or squared. As a type of its own, it need never be copied.
    type Diagonal;

    fn diagonal(&self) -> Self::Diagonal;
    fn reversed(diagonal: &Self::Diagonal) -> Self::Diagonal;
    fn squares(diagonal: &Self::Diagonal) -> Self;
    /// (Xa, Zb), for the diagonal (a, b).
    fn scaled(&self, diagonal: &Self::Diagonal) -> Self;
    /// The diagonal of that.
    fn cross(&self, diagonal: &Self::Diagonal) -> Self::Diagonal;
    /// (XX′, ZZ′).
    fn product(&self, other: &Self) -> Self;
    /// (XX′, Z(X′ − Z′)).
    fn product_with_gap(&self, other: &Self) -> Self;
}

impl<F: Field> Pair for XPoint<F> {
    type Diagonal = [F; 2];

    #[inline(always)]
    fn diagonal(&self) -> [F; 2] {
        self.x.plus_minus(&self.z)
    }

    #[inline(always)]
    fn reversed([a, b]: &[F; 2]) -> [F; 2] {
        [*b, *a]
    }

    #[inline(always)]
    fn squares([a, b]: &[F; 2]) -> Self {
        Self { x: a.squared(), z: b.squared() }
    }

    #[inline(always)]
    fn scaled(&self, [a, b]: &[F; 2]) -> Self {
        Self { x: self.x.times(a), z: self.z.times(b) }
    }

    #[inline(always)]
    fn cross(&self, [a, b]: &[F; 2]) -> [F; 2] {
        self.x.times(a).plus_minus(&self.z.times(b))
    }

    #[inline(always)]
    fn product(&self, other: &Self) -> Self {
        Self { x: self.x.times(&other.x), z: self.z.times(&other.z) }
    }

    #[inline(always)]
    fn product_with_gap(&self, other: &Self) -> Self {
        Self { x: self.x.times(&other.x), z: self.z.times(&other.x.minus(&other.z)) }
    }
}

/// Points with each X beside its Z.
#[derive(Clone, Copy)]
pub struct Packed<W>(pub W);

impl<W: Neighbours> Pair for Packed<W> {
    type Diagonal = W;

    #[inline(always)]
    fn diagonal(&self) -> W {
        let swapped = self.0.swap_neighbours();
        W::alternate(&swapped.plus(&self.0), &swapped.minus(&self.0))
    }

    #[inline(always)]
    fn reversed(diagonal: &W) -> W {
        diagonal.swap_neighbours()
    }

    #[inline(always)]
    fn squares(diagonal: &W) -> Self {
        Self(diagonal.squared())
    }

    #[inline(always)]
    fn scaled(&self, diagonal: &W) -> Self {
        Self(self.0.times(diagonal))
    }

    #[inline(always)]
    fn cross(&self, diagonal: &W) -> W {
        self.scaled(diagonal).diagonal()
    }

    #[inline(always)]
    fn product(&self, other: &Self) -> Self {
        self.scaled(&other.0)
    }

    #[inline(always)]
    fn product_with_gap(&self, Self(other): &Self) -> Self {
        self.scaled(&W::alternate(other, &other.swap_neighbours().minus(other)))
    }
}
