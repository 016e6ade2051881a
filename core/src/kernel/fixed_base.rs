//! x(C + [k]G), for a public addend C over Fp² and a base G whose multiples can be computed in Fp.

use super::base::{Base, Point};
use super::multiples::Multiples;
use super::{Method, basis, compressed_basis2, real_point3};
use crate::curve::{Affine, Ladder, XPoint, lift, lift_basis, y_squared};
use crate::field::{BaseField, Complex, Element, Fp2, Mask, Pack, PrimeField};
use crate::params::{Scalar, SikePrime, Torsion};
use crate::secrecy::Wiped;
use crate::tables::{Table, table};
use ctutils::Choice;
use itertools::izip;

/// One party's method, for scalars in the lanes of `W`.
pub struct FixedBase<W: Pack> {
    base: Base<W::Element>,
    /// Alice's base is [2]Q, so her scalar's lowest bit, and with a table its top two, choose an addend.
    addends: Vec<Affine<Fp2<W::Element>>>,
    bits: u32,
    multiples: Option<Multiples<W>>,
}

impl<F: PrimeField, W: Pack<Element = F>> Table for FixedBase<W> {
    fn bytes(&self) -> usize {
        self.multiples.as_ref().map_or(0, Multiples::bytes)
    }
}

impl<F: PrimeField<Prime: SikePrime>, W: BaseField + Pack<Element = F>> FixedBase<W> {
    /// A table can cut a scalar into `pieces`, so that one scalar fills the lanes.
    pub fn get(method: Method, torsion: &Torsion, compressed: bool, pieces: u32) -> &'static Self {
        let on_e0 = torsion.ell == 3 && compressed;
        let variant = [method as usize, torsion.ell as usize + usize::from(on_e0), pieces as usize];
        table(variant, || Self::new(method, torsion, on_e0, pieces))
    }

    fn new(method: Method, torsion: &Torsion, on_e0: bool, pieces: u32) -> Self {
        let (a, constants) = (Fp2::from_u64(if on_e0 { 0 } else { 6 }), F::Prime::SIKE);
        let (g, mut addends) = if torsion.ell == 2 {
            let [p, q] = compressed_basis2::<F>();
            (q.add_vartime(&q, a), vec![p, p.add_vartime(&q, a)])
        } else if on_e0 {
            let p = real_point3::<F>();
            (Affine { x: -p.x, y: p.y.times_i() }, vec![p])
        } else {
            let [p, q] = lift_basis(a, basis::<F>(torsion, false));
            (q, vec![p])
        };
        let base = Base::new(on_e0, &g);
        if method != Method::Table {
            return Self { base, addends, bits: torsion.bits() - u32::from(torsion.ell == 2), multiples: None };
        }

        // Alice's table stops before the point of order 4, whose x is 1.
        let (bits, other) =
            if torsion.ell == 2 { (torsion.e - 3, constants.three()) } else { (torsion.bits(), constants.two()) };
        let (doubles, offsets) = (base.doubles(bits), offset(&base, torsion, &other).doubles(pieces - 1));
        for addend in &mut addends {
            *addend = offsets.iter().fold(*addend, |sum, offset| sum.add_vartime(&offset.point().negated(), a));
        }
        if torsion.ell == 2 {
            (0..6).for_each(|k| addends.push(addends[k].add_vartime(&doubles[bits as usize].point(), a)));
        }
        Self { base, addends, bits, multiples: Some(Multiples::new(&doubles, &offsets)) }
    }

    /// The kernel point of each scalar, on E₆.
    pub fn multiples(&self, scalars: &[Scalar]) -> Wiped<XPoint<Fp2<F>>> {
        let shift = u32::from(self.addends.len() > 1);
        let shifted: Wiped<_> = scalars.iter().map(|k| k.shr_vartime(shift)).collect();
        let addends: Wiped<_> = scalars.iter().map(|k| self.addend(k)).collect();
        let mut sums = match &self.multiples {
            Some(multiples) => multiples.sums(&shifted, &addends),
            None => {
                let [low, high] = self.run(&Ladder { scalars: &shifted, bits: self.bits }).map(|point| point.lanes());
                let sum = |(addend, low, high): (Point<F>, XPoint<F>, XPoint<F>)| {
                    let sum = self.base.add(&self.base.recover(&low, &high), &addend);
                    XPoint::select(Mask::all(low.z.is_zero()), &sum, &XPoint::affine(addend.x))
                };
                izip!(addends, low, high).map(sum).collect()
            }
        };
        if self.base.on_e0 {
            sums.iter_mut().for_each(|sum| *sum = to_e6(sum));
        }
        sums
    }

    /// The part that runs over Fp: two points from which y can be recovered.
    pub fn run(&self, ladder: &Ladder) -> [XPoint<W>; 2] {
        match &self.multiples {
            Some(multiples) => multiples.run(ladder),
            None => ladder.montgomery(&self.base.slope(), &W::splat(self.base.x)),
        }
    }

    /// The addend for the bits of k that the ladder leaves out. Every entry is read.
    fn addend(&self, k: &Scalar) -> Point<F> {
        let top = k.shr_vartime(self.bits + 1).as_words()[0];
        let index = ((k.as_words()[0] & 1) | top << 1) & (self.addends.len() as u64 - 1);
        self.addends.iter().zip(0..).fold(self.addends[0], |chosen, (entry, position)| {
            let here = Choice::from_u64_eq(position, index);
            Affine { x: Fp2::choose(here, chosen.x, entry.x), y: Fp2::choose(here, chosen.y, entry.y) }
        })
    }
}

/// A point D with the base's ω, whose order is large and coprime to the base's. The pieces start from D, [2]D, [4]D, …,
/// so no step of a ladder, and no sum of pieces, meets an exceptional point.
fn offset<F: PrimeField>(base: &Base<F>, torsion: &Torsion, other: &Torsion) -> Base<F> {
    let multiply = |k: &Scalar, x: &F| {
        Ladder { scalars: &[*k], bits: k.bit_width_vartime() }.montgomery(&base.slope(), x)[0].normalize()
    };
    let (a, small) = (base.coefficient(), Scalar::from_u32(other.ell.pow(10)));
    let alike = (2..).map(F::from_u64).filter(|&x| y_squared(a, x).is_square_vartime() != base.imaginary);
    let mut coprime = alike.map(|x| multiply(&torsion.order, &x));
    let x = coprime.find(|x| !multiply(&small, x).is_zero_vartime()).expect("the candidates never end");
    Base::new(base.on_e0, &lift(Fp2::real(a), Fp2::real(x)))
}

/// The 2-isogeny from E₀ to E₆: x ↦ x(ix − 1)/(x − i).
fn to_e6<F: PrimeField>(p: &XPoint<Fp2<F>>) -> XPoint<Fp2<F>> {
    XPoint { x: p.x * (p.x.times_i() - p.z), z: p.z * (p.x - p.z.times_i()) }
}
