//! Methods 2 and 4: a ladder from the lowest bit up, over a table of the doubles of G (Oliveira et al.).

use super::base::{Base, Point, Projective};
use crate::curve::{Ladder, XPoint, swap};
use crate::field::{Fp2, Mask, Pack, PrimeField, invert_all, tuned};
use crate::params::Scalar;
use crate::secrecy::Wiped;
use std::ops::Range;

/// Some bits of the scalar, which stand for a multiple of B = [2^first]G.
struct Piece<F> {
    bits: Range<u32>,
    /// H = [2^n]B, for n ratios.
    end: Base<F>,
}

/// Either each lane takes a scalar, or each takes a piece of one scalar.
pub struct Multiples<W: Pack> {
    pieces: Vec<Piece<W::Element>>,
    /// (x + 1)/(x − 1) of [2^j]B.
    ratios: Vec<W>,
    /// x(D) and x(B − D), for each piece's offset D.
    start: [W; 2],
}

impl<F: PrimeField, W: Pack<Element = F>> Multiples<W> {
    /// `doubles` are G, [2]G, …, one more than a scalar has bits. There is a piece for each offset.
    pub fn new(doubles: &[Base<F>], offsets: &[Base<F>]) -> Self {
        let (bits, count) = (doubles.len() - 1, offsets.len());
        let length = bits.div_ceil(count);
        // The last piece ends with the table, so the one before it may be short.
        let firsts: Vec<_> = (0..count).map(|piece| (piece * length).min(bits - length)).chain([bits]).collect();
        let piece = |ends: &[usize]| Piece { bits: ends[0] as u32..ends[1] as u32, end: doubles[ends[0] + length] };

        let mut inverses: Vec<F> = doubles[..bits].iter().map(|point| point.x - F::one()).collect();
        invert_all(&mut inverses);
        let ratio = |j: usize| F::one() + inverses[j].double();
        let a = Fp2::real(doubles[0].coefficient());
        let difference = |k: usize| doubles[firsts[k]].point().add_vartime(&offsets[k].point().negated(), a).x.re;
        Self {
            pieces: firsts.windows(2).map(piece).collect(),
            ratios: (0..length).map(|j| W::gather(&firsts[..count], |first| ratio(first + j))).collect(),
            start: [W::gather(offsets, |offset| offset.x), W::from_lanes(count, &difference)],
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.ratios.as_slice())
    }

    /// x(C + [k]G + the offsets) for each scalar and its addend C.
    pub fn sums(&self, scalars: &[Scalar], addends: &[Point<F>]) -> Wiped<XPoint<Fp2<F>>> {
        let mut cut = Wiped::with_capacity(scalars.len() * self.pieces.len());
        for k in scalars {
            cut.extend(self.pieces.iter().map(|piece| k.rem2k_vartime(piece.bits.end).shr_vartime(piece.bits.start)));
        }
        let [points, differences] = self.run(&Ladder { scalars: &cut, bits: u32::MAX }).map(|point| point.lanes());
        let (count, base) = (self.pieces.len(), &self.pieces[0].end);
        let recover = |lane: usize| self.pieces[lane % count].end.recover_beside(&points[lane], &differences[lane]);
        let sum = |(job, addend): (usize, &Point<F>)| {
            let add = |sum: Projective<F>, piece: usize| base.sum(&sum, &recover(job * count + piece));
            base.add(&(1..count).fold(recover(job * count), add), addend)
        };
        addends.iter().enumerate().map(sum).collect()
    }

    /// x(R) and x(H − R), for R = D + [k]B. A step costs 3m + 2s.
    pub fn run(&self, ladder: &Ladder) -> [XPoint<W>; 2] {
        tuned!(W, {
            let [mut kept, mut changed] = self.start.map(XPoint::affine);
            let mut previous = Mask::public(0);
            for (ratio, index) in self.ratios.iter().zip(0..ladder.bits) {
                let bit = ladder.bit(index);
                swap(bit ^ previous, &mut kept, &mut changed);
                let (u, v) = (changed.x.plus(&changed.z), ratio.times(&changed.x.minus(&changed.z)));
                let [sum, difference] = &u.plus_minus(&v);
                changed = XPoint { x: kept.z.times(&sum.squared()), z: kept.x.times(&difference.squared()) };
                previous = bit;
            }
            swap(previous, &mut kept, &mut changed);
            [kept, changed]
        })
    }
}
