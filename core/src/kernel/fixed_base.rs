//! x(C + [k]G), for a public addend C over Fp² and a base G = (x, ωy) with x and y in Fp and ω = 1 or i.

use super::{Method, basis, compressed_basis2, real_point3};
use crate::curve::{Affine, Curve, Ladder, Slope, XPoint, lift, lift_basis, swap};
use crate::field::{BaseField, Complex, Element, Field, Fp2, Mask, Pack, PrimeField, invert_all, tuned};
use crate::params::{Scalar, SikePrime, Torsion};
use crate::secrecy::Wiped;
use crate::tables::{Table, table};
use ctutils::Choice;

type Point<F> = Affine<Fp2<F>>;

/// (X : ωY : Z), with X, Y and Z in Fp.
struct Projective<F> {
    x: F,
    y: F,
    z: F,
}

/// The base G on its curve.
#[derive(Clone, Copy)]
struct Base<F> {
    on_e0: bool,
    imaginary: bool,
    x: F,
    y: F,
}

/// What Methods 2 and 4 store. The offset D is of G's kind and of coprime order, so no sum is exceptional.
struct Multiples<W: Pack> {
    /// (x + 1)/(x − 1) of [2^j]G.
    ratios: Vec<W>,
    /// x(D) and x(G − D).
    start: [W; 2],
    /// H = [2^n]G, for n ratios.
    end: Base<W::Element>,
}

/// One party's method, for scalars in the lanes of `W`.
pub struct FixedBase<W: Pack> {
    base: Base<W::Element>,
    /// Alice's base is [2]Q, so her scalar's lowest bit, and with a table its top two, choose an addend.
    addends: Vec<Affine<Fp2<W::Element>>>,
    bits: u32,
    multiples: Option<Multiples<W>>,
}

impl<W: Pack> Table for FixedBase<W> {
    fn bytes(&self) -> usize {
        self.multiples.as_ref().map_or(0, |multiples| size_of_val(multiples.ratios.as_slice()))
    }
}

impl<F: PrimeField> Base<F> {
    fn new(on_e0: bool, point: &Point<F>) -> Self {
        let imaginary = point.y.re.is_zero_vartime();
        Self { on_e0, imaginary, x: point.x.re, y: if imaginary { point.y.im } else { point.y.re } }
    }

    fn coefficient(&self) -> F {
        if self.on_e0 { F::zero() } else { F::one().triple().double() }
    }

    fn slope<W>(&self) -> Slope<W> {
        if self.on_e0 { Slope::E0 } else { Slope::E6 }
    }

    fn omega_times(&self, y: F) -> Fp2<F> {
        if self.imaginary { Fp2::new(F::zero(), y) } else { Fp2::real(y) }
    }

    /// 2ω²y.
    fn twice_by(&self) -> F {
        if self.imaginary { -self.y.double() } else { self.y.double() }
    }

    /// [k]G from x([k]G) and x([k + 1]G) (Okeya–Sakurai). Wrong if k = 0.
    fn recover(&self, low: &XPoint<F>, high: &XPoint<F>) -> Projective<F> {
        let (xz, two_az) = (self.x * low.z, self.coefficient().double() * low.z);
        let t = self.twice_by() * low.z * high.z;
        let y = high.z * ((low.x + xz + two_az) * (self.x * low.x + low.z) - two_az * low.z)
            - (low.x - xz).square() * high.x;
        // If [k + 1]G is infinite, the result is −G.
        let last = high.z.is_zero();
        Projective {
            x: F::choose(last, t * low.x, self.x),
            y: F::choose(last, y, -self.y),
            z: F::choose(last, t * low.z, F::one()),
        }
    }

    /// R from x(R) and x(H − R), where this is H.
    fn recover_beside(&self, r: &XPoint<F>, difference: &XPoint<F>) -> Projective<F> {
        let sum = r.add(&XPoint::affine(self.x), difference);
        let t = self.twice_by().double() * r.z * difference.z * sum.z;
        let y = (difference.x * sum.z - sum.x * difference.z) * (r.x - self.x * r.z).square();
        Projective { x: t * r.x, y, z: t * r.z }
    }

    /// x(R + C). The addend is independent of G, so it is never ±R.
    fn add(&self, r: &Projective<F>, addend: &Point<F>) -> XPoint<Fp2<F>> {
        let (x, scaled) = (Fp2::real(r.x), addend.x.scale(r.z));
        let run = (x - scaled).square();
        let rise = (self.omega_times(r.y) - addend.y.scale(r.z)).square();
        XPoint { x: rise.scale(r.z) - (x + scaled + Fp2::real(self.coefficient() * r.z)) * run, z: run.scale(r.z) }
    }
}

impl<F: PrimeField<Prime: SikePrime>, W: BaseField + Pack<Element = F>> FixedBase<W> {
    pub fn get(method: Method, torsion: &Torsion, compressed: bool) -> &'static Self {
        let on_e0 = torsion.ell == 3 && compressed;
        table([method as usize, torsion.ell as usize, usize::from(on_e0)], || Self::new(method, torsion, on_e0))
    }

    fn new(method: Method, torsion: &Torsion, on_e0: bool) -> Self {
        let a = Fp2::from_u64(if on_e0 { 0 } else { 6 });
        let plain3 = || lift_basis(a, basis::<F>(&F::Prime::SIKE.three(), false));
        let [p2, q2] = compressed_basis2::<F>();
        let (g, mut addends, offset) = if torsion.ell == 2 {
            (q2.add_vartime(&q2, a), vec![p2, p2.add_vartime(&q2, a)], plain3()[0])
        } else if on_e0 {
            let p = real_point3::<F>();
            (Affine { x: -p.x, y: p.y.times_i() }, vec![p], lift(a, -Fp2::one()))
        } else {
            let [p, q] = plain3();
            (q, vec![p], p2.add_vartime(&p2, a))
        };
        let base = Base::new(on_e0, &g);
        if method != Method::Table {
            return Self { base, addends, bits: torsion.bits() - u32::from(torsion.ell == 2), multiples: None };
        }

        // Alice's table stops before the point of order 4, whose x is 1.
        let bits = if torsion.ell == 2 { torsion.e - 3 } else { torsion.bits() };
        let [low, high] =
            Ladder { scalars: &[Scalar::ONE.shl_vartime(bits)], bits: bits + 1 }.montgomery(&base.slope(), &base.x);
        let h = base.recover(&low, &high);
        let inverse = h.z.invert();
        let end = Base { x: h.x * inverse, y: h.y * inverse, ..base };
        addends.iter_mut().for_each(|addend| *addend = addend.add_vartime(&offset.negated(), a));
        if torsion.ell == 2 {
            let h = Affine { x: Fp2::real(end.x), y: end.omega_times(end.y) };
            (0..6).for_each(|k| addends.push(addends[k].add_vartime(&h, a)));
        }
        let start = [offset, g.add_vartime(&offset.negated(), a)].map(|point| W::splat(point.x.re));
        let ratios = ratios(&base, bits).into_iter().map(W::splat).collect();
        Self { base, addends, bits, multiples: Some(Multiples { ratios, start, end }) }
    }

    /// The kernel point of each scalar, on E₆.
    pub fn multiples(&self, scalars: &[Scalar]) -> Vec<XPoint<Fp2<F>>> {
        let shift = u32::from(self.addends.len() > 1);
        let shifted = scalars.iter().map(|k| k.shr_vartime(shift)).collect::<Wiped<_>>();
        let ladder = Ladder { scalars: &shifted, bits: self.bits };
        let [first, second] = self.run(&ladder);
        let finish = |(k, (first, second)): (&Scalar, (XPoint<F>, XPoint<F>))| {
            let addend = self.addend(k);
            let sum = match &self.multiples {
                Some(multiples) => self.base.add(&multiples.end.recover_beside(&first, &second), &addend),
                None => {
                    let sum = self.base.add(&self.base.recover(&first, &second), &addend);
                    XPoint::select(Mask::all(first.z.is_zero()), &sum, &XPoint::affine(addend.x))
                }
            };
            if self.base.on_e0 { to_e6(&sum) } else { sum }
        };
        scalars.iter().zip(first.lanes().zip(second.lanes())).map(finish).collect()
    }

    /// The part that runs over Fp: two points from which y can be recovered.
    pub fn run(&self, ladder: &Ladder) -> [XPoint<W>; 2] {
        match &self.multiples {
            Some(multiples) => multiples.sum(ladder),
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

impl<W: Pack> Multiples<W> {
    /// x(R) and x(H − R), for R = D + [k]G. A step costs 3m + 2s (Oliveira et al.).
    fn sum(&self, ladder: &Ladder) -> [XPoint<W>; 2] {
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

fn ratios<F: PrimeField>(base: &Base<F>, count: u32) -> Vec<F> {
    let curve = Curve::new(base.coefficient());
    let doubles = std::iter::successors(Some(XPoint::affine(base.x)), |point| Some(curve.double(point)));
    let (sums, mut differences): (Vec<F>, Vec<F>) =
        doubles.take(count as usize).map(|p| (p.x + p.z, p.x - p.z)).unzip();
    invert_all(&mut differences);
    sums.into_iter().zip(differences).map(|(sum, inverse)| sum * inverse).collect()
}

/// The 2-isogeny from E₀ to E₆: x ↦ x(ix − 1)/(x − i).
fn to_e6<F: PrimeField>(p: &XPoint<Fp2<F>>) -> XPoint<Fp2<F>> {
    XPoint { x: p.x * (p.x.times_i() - p.z), z: p.z * (p.x - p.z.times_i()) }
}
