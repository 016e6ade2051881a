//! Constant-time ladders.

use super::XPoint;
use crate::field::{Field, Mask, Pack};
use crate::params::Scalar;

/// The constant (A + 2)/4 of a doubling. On the two fixed curves, multiplying by it takes additions only.
#[derive(Clone, Copy)]
pub enum Slope<F> {
    E0,
    E6,
    Other(F),
}

/// Exchanges two points in the lanes that `mask` names.
#[inline(always)]
pub fn swap<F: Field>(mask: Mask, p: &mut XPoint<F>, q: &mut XPoint<F>) {
    (*p, *q) = (XPoint::select(mask, p, q), XPoint::select(mask, q, p));
}

/// One scalar for each lane, read at a fixed length.
#[derive(Clone, Copy)]
pub struct Ladder<'a> {
    pub scalars: &'a [Scalar],
    pub bits: u32,
}

impl Ladder<'_> {
    /// Bit `index` of every scalar. Bits past the length are clear.
    #[inline]
    pub fn bit(&self, index: u32) -> Mask {
        let word = |k: &Scalar| if index < self.bits { k.as_words()[index as usize / 64] >> (index % 64) } else { 0 };
        Mask::from_lanes(self.scalars.iter().map(|k| ctutils::Choice::from_u64_lsb(word(k))))
    }

    /// x(P + [k]Q) from x(P), x(Q) and x(P − Q), lowest bit first. A step costs 7M + 4S, or 6M + 4S on E₆.
    /// Source: Faz-Hernández, López, Ochoa-Jiménez and Rodríguez-Henríquez.
    #[inline(never)]
    pub fn three_point<W: Pack>(&self, slope: &Slope<W>, basis: &[XPoint<W>; 3]) -> XPoint<W> {
        W::tuned(
            #[inline(always)]
            || {
                let [mut kept, mut power, mut changed] = *basis;
                let mut previous = Mask::public(0);
                for index in 0..self.bits {
                    let bit = self.bit(index);
                    swap(bit ^ previous, &mut kept, &mut changed);
                    (power, changed) = double_and_add(slope, &power, &changed, &kept.x, Some(&kept.z));
                    previous = bit;
                }
                XPoint::select(previous, &kept, &changed)
            },
        )
    }

    /// x([k]G) and x([k + 1]G) from an affine x(G), highest bit first. A step costs 6M + 4S, or 5M + 4S on E₀ and E₆.
    #[inline(never)]
    pub fn montgomery<W: Pack>(&self, slope: &Slope<W>, base: &W) -> [XPoint<W>; 2] {
        W::tuned(
            #[inline(always)]
            || {
                let (mut low, mut high) = (XPoint::infinity(), XPoint::affine(*base));
                let mut previous = Mask::public(0);
                for index in (0..self.bits).rev() {
                    let bit = self.bit(index);
                    swap(bit ^ previous, &mut low, &mut high);
                    (low, high) = double_and_add(slope, &low, &high, base, None);
                    previous = bit;
                }
                swap(previous, &mut low, &mut high);
                [low, high]
            },
        )
    }
}

/// x([2]P) and x(P + Q), given x(P − Q). Without a Z, that difference is affine.
#[inline(always)]
fn double_and_add<F: Field>(
    slope: &Slope<F>,
    p: &XPoint<F>,
    q: &XPoint<F>,
    x: &F,
    z: Option<&F>,
) -> (XPoint<F>, XPoint<F>) {
    let (sum, difference) = (p.x + p.z, p.x - p.z);
    let ([plus, minus], [u, v]) = F::round([&sum, &difference], [[&sum, &(q.x - q.z)], [&difference, &(q.x + q.z)]]);
    let four_xz = plus - minus;
    // On a fixed curve `t` is already the Z of the double; on any other it is (A + 2)/4·4XZ.
    let (right, factor) = match slope {
        Slope::E0 => (&minus.double(), &(plus + minus)),
        Slope::E6 => (&minus, &(plus + four_xz)),
        Slope::Other(a24) => (&minus, a24),
    };
    let ([top, bottom], [doubled_x, t]) = F::round([&(u + v), &(u - v)], [[&plus, right], [factor, &four_xz]]);
    let [added_x, added_z, doubled_z] = match (!matches!(slope, Slope::Other(_)), z) {
        (true, None) => [top, *x * bottom, t],
        (true, Some(z)) => {
            let [added_x, added_z] = F::products([[z, &top], [x, &bottom]]);
            [added_x, added_z, t]
        }
        (false, None) => {
            let [added_z, doubled_z] = F::products([[x, &bottom], [&(minus + t), &four_xz]]);
            [top, added_z, doubled_z]
        }
        (false, Some(z)) => F::products([[z, &top], [x, &bottom], [&(minus + t), &four_xz]]),
    };
    (XPoint { x: doubled_x, z: doubled_z }, XPoint { x: added_x, z: added_z })
}
