//! One or two elements of Fp², repeated across a vector, so that the independent products of a formula
//! can take the other lanes. This is how a single operation gains from the vector unit.

use super::{LaneQuad, Vector};
use crate::field::{Field, Fp2, Mask, Pack, PrimeField, Quad, operators, unrolled};
use std::array::from_fn;

/// Lane k of the quad holds element k mod `COUNT`.
#[derive(Clone, Copy)]
pub struct Spread<F: PrimeField, V: Vector, const COUNT: usize>(LaneQuad<F, V>);

impl<F: PrimeField, V: Vector, const COUNT: usize> Spread<F, V, COUNT> {
    /// Products that fit one vector.
    const ROOM: usize = 4 / COUNT;

    /// Element `k` alone.
    #[inline(always)]
    pub fn element(&self, k: usize) -> Spread<F, V, 1> {
        Spread(self.0.shuffle([k; 4]))
    }

    /// The operands `first..first + count`, side by side. Two single elements fill both halves.
    #[inline(always)]
    fn merge<'a>(first: usize, count: usize, operand: impl Fn(usize) -> &'a Self) -> LaneQuad<F, V> {
        let mut quad = operand(first).0;
        unrolled!(k in 3 => {
            if k + 1 < count {
                let lanes = if COUNT == 2 { 0b1100 } else if count == 2 { 0b1010 } else { 0b10 << k };
                quad = quad.with(lanes, operand(first + k + 1).0);
            }
        });
        quad
    }
}

impl<F: PrimeField, V: Vector> Spread<F, V, 1> {
    #[inline(always)]
    pub fn from_repeated(quad: LaneQuad<F, V>) -> Self {
        Self(quad)
    }

    #[inline(always)]
    pub fn twice(self) -> Spread<F, V, 2> {
        Spread(self.0)
    }

    #[inline(always)]
    pub fn beside(self, second: Self) -> Spread<F, V, 2> {
        Spread(self.0.with(0b1010, second.0))
    }
}

operators!([F: PrimeField, V: Vector, const COUNT: usize] Spread<F, V, COUNT>, |a, b|
    add: Self(a.0 + b.0),
    sub: Self(a.0 - b.0),
    mul: Self(a.0.times_repeated(b.0)),
    neg: Self(-a.0),
);

impl<F: PrimeField, V: Vector, const COUNT: usize> Field for Spread<F, V, COUNT> {
    const HEADROOM: u32 = LaneQuad::<F, V>::HEADROOM / 2;

    #[inline(always)]
    fn zero() -> Self {
        Self(LaneQuad::zero())
    }

    #[inline(always)]
    fn one() -> Self {
        Self(LaneQuad::one())
    }

    #[inline(always)]
    fn square(self) -> Self {
        Self(self.0.square())
    }

    #[inline(always)]
    fn select(mask: Mask, clear: Self, set: Self) -> Self {
        let repeated = if COUNT == 1 { (mask.0 & 1) * 0b1111 } else { (mask.0 & 0b11) * 0b0101 };
        Self(LaneQuad::select(Mask(repeated), clear.0, set.0))
    }

    #[inline(always)]
    fn reduce(self) -> Self {
        Self(self.0.reduce())
    }

    #[inline(always)]
    fn tuned<R>(work: impl FnOnce() -> R) -> R {
        V::tuned(work)
    }

    #[inline(always)]
    fn round<const S: usize, const M: usize>(squares: [&Self; S], products: [[&Self; 2]; M]) -> ([Self; S], [Self; M]) {
        const { assert!(S + M <= 4) };
        let mut quads = [LaneQuad::zero(); 2];
        unrolled!(group in (S + M).div_ceil(Self::ROOM) => {
            let first = group * Self::ROOM;
            let count = Self::ROOM.min(S + M - first);
            let side = |side: usize| Self::merge(first, count, #[inline(always)] |k| if k < S { squares[k] } else { products[k - S][side] });
            quads[group] = if first + count <= S {
                side(0).square()
            } else if count * COUNT <= 2 {
                side(0).times_repeated(side(1))
            } else {
                side(0) * side(1)
            };
        });
        let result = |k: usize| {
            let lane = k % Self::ROOM * COUNT;
            Self(quads[k / Self::ROOM].shuffle([lane, lane + COUNT - 1, lane, lane + COUNT - 1]))
        };
        (
            from_fn(
                #[inline(always)]
                |k| result(k),
            ),
            from_fn(
                #[inline(always)]
                |k| result(S + k),
            ),
        )
    }
}

impl<F: PrimeField, V: Vector, const COUNT: usize> Pack for Spread<F, V, COUNT> {
    type Element = Fp2<F>;
    const LANES: usize = COUNT;

    fn pack(elements: &[Fp2<F>]) -> Self {
        Self(LaneQuad::pack(&from_fn::<_, 4, _>(|k| elements[(k % COUNT).min(elements.len() - 1)])))
    }

    fn unpack(self, out: &mut [Fp2<F>]) {
        self.0.unpack(out);
    }
}
