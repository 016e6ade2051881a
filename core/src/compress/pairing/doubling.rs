//! Order 2^e2 on y² = x³ − 11x + 14, the Weierstrass model of E₆, from a table.
//!
//! After one doubling Q is defined over Fp, and P is the mirror image of such a point on y² = x³ − 11x − 14.

use super::{Arguments, Basis, Pairing, mirrored, online, scaled};
use crate::curve::{Affine, Chord, Jacobian, Weierstrass};
use crate::field::counting::Counts;
use crate::field::{Complex, Element, Field, Fp2, PrimeField, Quad, tuned};
use crate::kernel::compressed_basis2;
use crate::params::SikePrime;
use crate::secrecy::Wiped;
use crate::tables::{Table, table};

/// The first doubling of P or Q, whose slope is not in Fp.
#[derive(Clone, Copy)]
struct First<F> {
    slope: Fp2<F>,
    double: Affine<F>,
}

struct Start<F> {
    model: Weierstrass<Fp2<F>>,
    first: [First<F>; 2],
}

impl<F: PrimeField> Table for Start<F> {
    fn bytes(&self) -> usize {
        size_of_val(&self.first)
    }
}

impl<F: PrimeField<Prime: SikePrime>> Start<F> {
    fn get() -> &'static Self {
        table([0; 3], || {
            let model = Weierstrass::new(Fp2::from_u64(6));
            let [p, q] = compressed_basis2::<F>().map(|point| model.point(&point));
            let tangents =
                Chord::normalize_all(&[mirrored(&p), q].map(|point| Jacobian::new(&point, model.a).tangent()));
            let first = |k: usize| First {
                slope: tangents[k].0,
                double: Affine { x: tangents[k].1.x.re, y: tangents[k].1.y.re },
            };
            Self { model, first: [first(0), first(1)] }
        })
    }

    fn doubles(&self) -> [Jacobian<F>; 2] {
        self.first.map(|first| Jacobian::new(&first.double, self.model.a.re))
    }

    /// The arguments, and the Miller values after the first doubling.
    fn begin<Q: Quad<Base = F>>(&self, keys: &[Basis<F>]) -> (Arguments<Q>, Q) {
        let arguments: Wiped<_> = keys.iter().map(|key| self.arguments(key)).collect();
        (Arguments::new(&arguments), Q::of_keys(&arguments, |points| self.first_values(points)))
    }

    fn arguments(&self, key: &Basis<F>) -> [Affine<Fp2<F>>; 4] {
        let [r1, r2] = key.map(|point| self.model.point(&point));
        [mirrored(&r1), mirrored(&r2), r1, r2]
    }

    fn first_values(&self, points: &[Affine<Fp2<F>>; 4]) -> [Fp2<F>; 4] {
        std::array::from_fn(|lane| {
            let (First { slope, double }, r) = (self.first[lane / 2], points[lane]);
            let vertical = r.x - Fp2::real(double.x);
            (slope * vertical - r.y - Fp2::real(double.y)) * vertical.conjugate()
        })
    }
}

/// The rows for P and for Q, side by side.
struct Lines<Q: Quad> {
    /// The elements of one row, for one point.
    width: usize,
    rows: [Vec<Q::Constant>; 2],
    /// The slope at the point of order 4 unless a row has it, and x of the point of order 2 unless a row has it.
    ending: [Vec<Q::Constant>; 2],
}

impl<Q: Quad> Lines<Q> {
    fn elements(&self) -> usize {
        2 * (self.rows[0].len() + self.ending[0].len())
    }
}

impl<Q: Quad> Table for Lines<Q> {
    fn bytes(&self) -> usize {
        self.elements() * size_of::<Q::Constant>()
    }
}

impl<Q: Quad<Base: PrimeField<Prime: SikePrime>>> Lines<Q> {
    fn get(pairing: Pairing) -> &'static Self {
        let width = match pairing {
            Pairing::NaehrigRenes => 3,
            Pairing::Parabola => 5,
            _ => 4,
        };
        table([width, 0, 0], || {
            let [p, q] = Start::<Q::Base>::get().doubles().map(|point| Self::elements_for(width, point));
            Self {
                width,
                rows: [Q::constants(&p.0), Q::constants(&q.0)],
                ending: [Q::constants(&p.1), Q::constants(&q.1)],
            }
        })
    }

    /// The rows and the ending, from a point of order 2^(e2−1).
    fn elements_for(width: usize, point: Jacobian<Q::Base>) -> (Vec<Q::Base>, Vec<Q::Base>) {
        let tangents = std::iter::successors(Some(point.tangent()), |chord| Some(chord.sum.tangent()));
        let count = <Q::Base as PrimeField>::Prime::SIKE.e2 as usize - 2;
        let tangents = Chord::normalize_all(&tangents.take(count).collect::<Vec<_>>());
        let (last_slope, order_two) = tangents[count - 1];
        let mut rows = Vec::new();
        if width == 3 {
            tangents[..count - 1].iter().for_each(|(slope, double)| rows.extend([*slope, double.x, double.y]));
            return (rows, vec![last_slope, order_two.x]);
        }
        for &[(l1, p2), (l2, p4)] in tangents.as_chunks().0 {
            if width == 4 {
                rows.extend([l1, -p2.y - l1 * p2.x, -l2, l2 * p2.x - p2.y]);
            } else {
                let (t1, t3) = (l1.double() + l2, p2.x.double() + l1 * (l1 + l2.double()));
                let t2 = l1.square() * l2 - p2.y + t1 * (p2.x - t3);
                rows.extend([p4.x, t1, t2, t3, -(t1 * p4.x + p4.y + t2) * (p4.x + t3)]);
            }
        }
        let ending = match (count % 2, width) {
            (1, _) => vec![last_slope, order_two.x],
            (_, 4) => vec![order_two.x],
            _ => Vec::new(),
        };
        (rows, ending)
    }

    /// f² or f⁴, times the lines of row `index`.
    #[inline(always)]
    fn step<R: Quad<Constant = Q::Constant>>(&self, at: &Arguments<R>, f: &R, index: usize) -> R {
        let t = |k: usize| [&self.rows[0][index * self.width + k], &self.rows[1][index * self.width + k]];
        let square = &f.squared();
        match self.width {
            // One doubling: a line over a vertical (Naehrig and Renes). Costs 40m.
            3 => {
                let vertical = at.x.minus(&R::real(t(1)));
                square.times(&scaled(&vertical, t(0)).minus(&at.y).minus(&R::real(t(2)))).times(&vertical.conjugate())
            }
            // Two doublings: the tangent at T squared, over that at −[2]T (Lin, Lin, Wang and Zhao). Costs 56m.
            4 => {
                let first = scaled(&at.x, t(0)).minus(&at.y).plus(&R::real(t(1)));
                let second = scaled(&at.x, t(2)).minus(&at.y).plus(&R::real(t(3)));
                square.times(&first).squared().times(&second.conjugate())
            }
            // Two doublings: one conic over a vertical (their Appendix A). Costs 60m.
            _ => {
                let line = scaled(&at.x, t(1)).minus(&at.y).plus(&R::real(t(2)));
                let conic = line.times(&at.x.plus(&R::real(t(3)))).plus(&R::real(t(4)));
                square.squared().times(&conic).times(&at.x.minus(&R::real(t(0))).conjugate())
            }
        }
    }

    #[inline(always)]
    fn finish<R: Quad<Constant = Q::Constant>>(&self, at: &Arguments<R>, f: &R) -> R {
        let order_two = |k: usize| self.ending[k].last().unwrap_or(&self.rows[k][self.rows[k].len() - self.width]);
        let vertical = at.x.minus(&R::real([order_two(0), order_two(1)]));
        if self.ending[0].len() < 2 {
            return f.squared().times(&vertical);
        }
        let tangent = scaled(&vertical, [&self.ending[0][0], &self.ending[1][0]]).minus(&at.y);
        f.squared().times(&tangent).squared().times(&vertical.conjugate())
    }
}

pub fn without_table<Q: Quad<Base: PrimeField<Prime: SikePrime>>>(keys: &[Basis<Q::Base>]) -> Q {
    let start = Start::<Q::Base>::get();
    let (at, f) = start.begin::<Q>(keys);
    online::doubling(&at, f, start.doubles())
}

pub fn miller<Q: Quad<Base: PrimeField<Prime: SikePrime>>>(pairing: Pairing, keys: &[Basis<Q::Base>]) -> Q {
    let (at, mut f) = Start::<Q::Base>::get().begin::<Q>(keys);
    let lines = Lines::<Q::Single>::get(pairing);
    tuned!(Q, {
        for index in 0..lines.rows[0].len() / lines.width {
            f = lines.step(&at, &f, index);
        }
        lines.finish(&at, &f)
    })
}

pub fn measure<Q: Quad<Base: PrimeField<Prime: SikePrime>>>(pairing: Pairing) -> (Counts, usize) {
    let (start, lines) = (Start::<Q::Base>::get(), Lines::<Q>::get(pairing));
    let (at, f) = start.begin::<Q>(&[compressed_basis2()]);
    let rows = if pairing == Pairing::NaehrigRenes { 2 } else { 1 };
    let counts = Counts::of(|| (0..rows).fold(f, |f, index| lines.step(&at, &f, index)));
    (counts, lines.elements() + start.bytes() / size_of::<Q::Base>())
}
