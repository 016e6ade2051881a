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
    /// (Xa², Zb²).
    fn scaled_by_squares(&self, diagonal: &Self::Diagonal) -> Self;
    /// (Xa², Z(a² − b²)), where a and b first change places if `is_reversed`.
    fn scaled_by_gap(&self, diagonal: &Self::Diagonal, is_reversed: bool) -> Self;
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
        Self::of(&a.squared(), &b.squared())
    }

    #[inline(always)]
    fn scaled(&self, [a, b]: &[F; 2]) -> Self {
        Self::of(&self.x.times(a), &self.z.times(b))
    }

    #[inline(always)]
    fn cross(&self, [a, b]: &[F; 2]) -> [F; 2] {
        self.x.times(a).plus_minus(&self.z.times(b))
    }

    #[inline(always)]
    fn scaled_by_squares(&self, [a, b]: &[F; 2]) -> Self {
        let (aa, bb) = (&a.squared(), &b.squared());
        Self::of(&self.x.times(aa), &self.z.times(bb))
    }

    #[inline(always)]
    fn scaled_by_gap(&self, [a, b]: &[F; 2], is_reversed: bool) -> Self {
        let (a, b) = if is_reversed { (b, a) } else { (a, b) };
        let (aa, bb) = (&a.squared(), &b.squared());
        Self::of(&self.x.times(aa), &self.z.times(&aa.minus(bb)))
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
    fn scaled_by_squares(&self, diagonal: &W) -> Self {
        self.scaled(&diagonal.squared())
    }

    #[inline(always)]
    fn scaled_by_gap(&self, diagonal: &W, is_reversed: bool) -> Self {
        let diagonal = if is_reversed { &Self::reversed(diagonal) } else { diagonal };
        let squares = &diagonal.squared();
        self.scaled(&W::alternate(squares, &squares.swap_neighbours().minus(squares)))
    }
}
