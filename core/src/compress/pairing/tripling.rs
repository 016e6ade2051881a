//! Order 3^e3 on E₀, from a table. The first arguments are P₃ and ψP₃, so they share the table and its products.

use super::super::basis3::Flex;
use super::{Arguments, Basis, Pairing, mirrored, scaled};
use crate::curve::{Affine, Chord, Jacobian};
use crate::field::counting::Counts;
use crate::field::{Field, Fp2, PrimeField, Quad, tuned};
use crate::kernel::real_point3;
use crate::params::SikePrime;
use crate::secrecy::Wiped;
use crate::tables::{Table, table};

/// R₁ and R₂, and then their mirror images.
pub struct Mirrored<Q> {
    pub at: Arguments<Q>,
    /// x(R₁), x(R₂), y(R₁) and y(R₂).
    coordinates: Q,
    /// x(R₁) and x(R₂), twice.
    abscissas: Q,
    x_squared: Q,
}

impl<Q: Quad> Mirrored<Q> {
    pub fn new(keys: &[Basis<Q::Base>]) -> Self {
        let arguments: Wiped<_> = keys.iter().map(|[r1, r2]| [*r1, *r2, mirrored(r1), mirrored(r2)]).collect();
        Self {
            at: Arguments::new(&arguments),
            coordinates: Q::of_keys(keys, |[r1, r2]| [r1.x, r2.x, r1.y, r2.y]),
            abscissas: Q::of_keys(keys, |[r1, r2]| [r1.x, r2.x, r1.x, r2.x]),
            x_squared: Q::of_keys(keys, |key| {
                let [first, second] = key.map(|r| r.x.square());
                [first, second, first, second]
            }),
        }
    }

    /// s·x and t·y in every lane. Costs 8m.
    #[inline(always)]
    pub fn x_and_y_times(&self, s: &Q::Constant, t: &Q::Constant) -> [Q; 2] {
        let products = scaled(&self.coordinates, [s, t]);
        [products.mirror_x(0), products.mirror_y(2)]
    }

    /// s·x and t·x in every lane. Costs 8m.
    #[inline(always)]
    pub fn x_times(&self, s: &Q::Constant, t: &Q::Constant) -> [Q; 2] {
        let products = scaled(&self.abscissas, [s, t]);
        [products.mirror_x(0), products.mirror_x(2)]
    }

    /// y − slope·x − intercept.
    #[inline(always)]
    pub fn line(&self, slope_x: &Q, intercept: &Q::Constant) -> Q {
        self.at.y.minus(slope_x).minus(&Q::real([intercept; 2]))
    }

    /// f³ times the lines of one tripling.
    #[inline(always)]
    fn step(&self, f: &Q, row: &[Q::Constant]) -> Q {
        let cube = &f.cubed();
        match row {
            // Two lines over two verticals (Naehrig and Renes). Costs 68m.
            [slope1, slope2, intercept1, intercept2, sum, product] => {
                let [first, second] = &self.x_times(slope1, slope2);
                let verticals =
                    self.x_squared.minus(&self.abscissas.scale_low(sum).mirror_x(0)).plus(&Q::real([product; 2]));
                cube.times(&self.line(first, intercept1))
                    .times(&self.line(second, intercept2))
                    .times(&verticals.conjugate())
            }
            // One parabola over one vertical (Lin, Lin, Wang and Zhao). Costs 52m.
            [t0, t1, t2, t3] => {
                let [t1_x, t2_y] = &self.x_and_y_times(t1, t2);
                let parabola = self.x_squared.plus(t1_x).minus(t2_y).plus(&Q::real([t3; 2]));
                cube.times(&parabola.times(&self.at.x.minus(&Q::real([t0; 2])).conjugate()))
            }
            // The last point has order 3, and its tangent is all that is left.
            _ => cube.times(&self.line(&self.abscissas.scale_low(&row[0]).mirror_x(0), &row[1])),
        }
    }
}

/// A row for each [3^j]P₃, and two elements for the last.
struct Lines<Q: Quad> {
    width: usize,
    constants: Vec<Q::Constant>,
}

impl<Q: Quad> Table for Lines<Q> {
    fn bytes(&self) -> usize {
        size_of_val(self.constants.as_slice())
    }
}

/// P₃ over Fp, where the Miller loop starts.
pub fn start<F: PrimeField<Prime: SikePrime>>() -> Jacobian<F> {
    let p = real_point3::<F>();
    Jacobian::new(&Affine { x: p.x.re, y: p.y.re }, F::one())
}

impl<Q: Quad<Base: PrimeField<Prime: SikePrime>>> Lines<Q> {
    fn get(pairing: Pairing) -> &'static Self {
        let width = if pairing == Pairing::NaehrigRenes { 6 } else { 4 };
        table([width, 0, 0], || {
            let (mut point, mut chords) = (start::<Q::Base>(), Vec::new());
            for _ in 1..<Q::Base as PrimeField>::Prime::SIKE.e3 {
                chords.extend(point.tripling());
                point = chords[chords.len() - 1].sum;
            }
            chords.push(point.tangent());
            let mut elements = Vec::new();
            for step in Chord::normalize_all(&chords).chunks(2) {
                // A line passes through the negative of its sum.
                let intercept = |&(slope, sum): &(Q::Base, Affine<Q::Base>)| -sum.y - slope * sum.x;
                match *step {
                    [(l1, p2), (l2, p3)] if width == 6 => {
                        elements.extend([l1, l2, intercept(&step[0]), intercept(&step[1]), p2.x + p3.x, p2.x * p3.x]);
                    }
                    [(l1, p2), (l2, p3)] => {
                        let t3 = (p2.x - l1 * l2) * p2.x + (l1 - l2) * p2.y + Field::one();
                        elements.extend([p3.x, p2.x + l1 * l2, l1 + l2, t3]);
                    }
                    _ => elements.extend([step[0].0, intercept(&step[0])]),
                }
            }
            Self { width, constants: Q::constants(&elements) }
        })
    }
}

pub fn miller<Q: Quad<Base: PrimeField<Prime: SikePrime>>>(pairing: Pairing, keys: &[Basis<Q::Base>]) -> Q {
    let (arguments, lines) = (Mirrored::<Q>::new(keys), Lines::<Q::Single>::get(pairing));
    tuned!(Q, {
        let mut f = Q::one();
        for row in lines.constants.chunks(lines.width) {
            f = arguments.step(&f, row);
        }
        f
    })
}

pub fn measure<Q: Quad<Base: PrimeField<Prime: SikePrime>>>(pairing: Pairing) -> (Counts, usize) {
    let (lines, arguments) = (Lines::<Q>::get(pairing), Mirrored::<Q>::new(&[[real_point3(); 2]]));
    (Counts::of(|| arguments.step(&Q::one(), &lines.constants[..lines.width])), lines.constants.len())
}

impl<F: PrimeField> Table for Flex<Fp2<F>> {
    fn bytes(&self) -> usize {
        0
    }
}

/// The tangent at [3^(e3−1)]P₃.
pub fn order3_flex<F: PrimeField<Prime: SikePrime>>() -> &'static Flex<Fp2<F>> {
    table([0; 3], || {
        let point = (1..F::Prime::SIKE.e3).fold(start::<F>(), |point, _| point.times(3)).normalize();
        Flex::new(Fp2::zero(), &Affine { x: Fp2::real(point.x), y: Fp2::real(point.y) })
    })
}
