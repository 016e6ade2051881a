//! Points with both coordinates, on a curve or on its twist.

use crate::curve::{Affine, y_squared};
use crate::field::{Element, Field, Fp2, PrimeField, power, square_roots};
use crate::params::Scalar;

/// `None` is the point at infinity.
pub type Point<F> = Option<Affine<Fp2<F>>>;

/// Two points of By² = x³ + Ax² + x.
pub struct Basis<F> {
    a: Fp2<F>,
    /// 1, or for the twist the first non-square k + i.
    pub b: Fp2<F>,
    pub points: [Affine<Fp2<F>>; 2],
}

impl<F: PrimeField> Basis<F> {
    /// P and Q, up to a common sign, from x(P), x(Q) and x(P − Q).
    pub fn lift(a: Fp2<F>, &[u, v, w]: &[Fp2<F>; 3]) -> Self {
        let mut non_squares = (1..).map(|k| Fp2::new(F::from_u64(k), F::one())).filter(|z| !z.is_square_vartime());
        let b = non_squares.next().filter(|_| !y_squared(a, u).is_square_vartime()).unwrap_or(Fp2::one());
        let ys = square_roots(&[u, v].map(|x| y_squared(a, x) * b.invert()), |bases, exponent| {
            bases.iter_mut().for_each(|base| *base = power(*base, exponent));
        });
        let (p, q) = (Affine { x: u, y: ys[0] }, Affine { x: v, y: ys[1] });
        let differ_by_w = (b * (p.y + q.y).square()).equals((a + u + v + w) * (u - v).square()).to_bool();
        Self { a, b, points: [p, if differ_by_w { q } else { q.negated() }] }
    }

    /// [m]P + [n]Q.
    pub fn combine_vartime(&self, scalars: [&Scalar; 2]) -> Point<F> {
        (0..Scalar::BITS).rev().fold(None, |sum, bit| {
            let terms = self.points.iter().zip(scalars).filter(|(_, scalar)| scalar.bit_vartime(bit));
            terms.fold(self.add_vartime(sum, sum), |sum, (&point, _)| self.add_vartime(sum, Some(point)))
        })
    }

    fn add_vartime(&self, first: Point<F>, second: Point<F>) -> Point<F> {
        let Some((p, q)) = first.zip(second) else { return first.or(second) };
        let (rise, run) = if !p.x.equals(q.x).to_bool() {
            (q.y - p.y, q.x - p.x)
        } else if (p.y + q.y).is_zero_vartime() {
            return None;
        } else {
            let (rise, run) = p.tangent(self.a);
            (rise, run * self.b)
        };
        let slope = rise * run.invert();
        let x = self.b * slope.square() - self.a - p.x - q.x;
        Some(Affine { x, y: slope * (p.x - x) - p.y })
    }
}
