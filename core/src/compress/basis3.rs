//! The basis of the 3^e3-torsion: two Elligator points x = −A/(1 + Ur²) or −x − A, independent modulo 3.

use super::Hint;
use super::basis2::is_on_curve_vartime;
use crate::curve::{Affine, XPoint, y_squared};
use crate::engine::{Engine, Ext, Point};
use crate::field::{Element, Field, Fp2, Pack, PrimeField, invert_all, square_roots, tuned};
use crate::params::{SikePrime, Torsion};
use crate::secrecy::{Public, reveal};
use itertools::izip;

#[derive(Clone, Copy)]
pub struct Candidate<F> {
    pub counter: u8,
    pub flipped: bool,
    pub point: XPoint<F>,
}

impl<F: PrimeField<Prime: SikePrime>> Candidate<Fp2<F>> {
    pub fn new(a: Fp2<F>, counter: u8, flipped: bool) -> Self {
        // The official table of r repeats 20.
        let r = u64::from(counter) - u64::from(counter > 20);
        let urr = Fp2::new(F::from_u64(F::Prime::SIKE.elligator3 * r * r), F::from_u64(r * r));
        Self { counter, flipped, point: XPoint { x: if flipped { -a * urr } else { -a }, z: urr + Fp2::one() } }
    }

    /// The one of the counter's two abscissas that lies on the curve.
    pub fn on_curve_vartime(a: Fp2<F>, counter: u8) -> Self {
        let first = Self::new(a, counter, false);
        if is_on_curve_vartime(a, &first.point) { first } else { Self::new(a, counter, true) }
    }

    /// The candidates in order. A counter has seven bits, and two in three serve.
    pub fn all_vartime(a: Fp2<F>) -> impl Iterator<Item = Self> {
        (1..0x80).map(move |counter| Self::on_curve_vartime(a, counter))
    }

    pub fn hint(first: &Self, second: &Self) -> Hint {
        Hint::Three { counters: [first.counter, second.counter], flipped: [first.flipped, second.flipped] }
    }
}

pub const ENOUGH_CANDIDATES: &str = "all 127 candidates fail with probability 2^-195";

/// Whether w is the even one of ±w: its real part decides, or its imaginary part if that is zero.
fn is_even_vartime<F: PrimeField>(w: Fp2<F>) -> bool {
    !if w.re.is_zero_vartime() { w.im } else { w.re }.to_uint().bit_vartime(0)
}

/// ±S₂, with the sign that makes 4y₁y₂ even.
pub fn signed_beside_vartime<F: PrimeField>(first: &Affine<Fp2<F>>, second: Affine<Fp2<F>>) -> Affine<Fp2<F>> {
    if is_even_vartime(first.y.double() * second.y.double()) { second } else { second.negated() }
}

/// x(S₁ − S₂) for each curve and pair of points, with that relative sign.
/// `None` if exactly one of the two lies on the twist.
pub fn differences<E: Engine>(curves: &[Ext<E>], pairs: &[Point<E>]) -> Vec<Option<Point<E>>> {
    let xs = XPoint::normalize_all(pairs);
    let jobs = || curves.iter().zip(xs.as_chunks::<2>().0);
    let sixteen = Fp2::from_u64(16);
    let squares: Vec<_> = jobs().map(|(&a, &[x1, x2])| sixteen * y_squared(a, x1) * y_squared(a, x2)).collect();
    let roots = square_roots(&squares, E::raise);
    izip!(jobs(), squares, roots)
        .map(|((&a, &[x1, x2]), square, root)| {
            let (w, product) = (if is_even_vartime(root) { root } else { -root }, x1 * x2);
            let x = ((product + Fp2::one()) * (x1 + x2) + (a * product).double()).double() + w;
            root.square().equals(square).to_bool().then(|| XPoint { x, z: (x1 - x2).square().double() })
        })
        .collect()
}

/// The tangent y = slope·x + intercept at a point of order 3. Its value at a point is their Tate pairing, up to cubes.
#[derive(Clone, Copy)]
pub struct Flex<F> {
    slope: F,
    intercept: F,
}

impl<F: Element> Flex<F> {
    pub fn new(a: F, point: &Affine<F>) -> Self {
        let (rise, run) = point.tangent(a);
        let slope = rise * run.invert();
        Self { slope, intercept: point.y - slope * point.x }
    }

    pub fn at(&self, point: &Affine<F>) -> F {
        point.y - self.slope * point.x - self.intercept
    }
}

/// Whether each value is a cube in Fp². That is when z̄/z has a (p + 1)/3-th power of trace 2,
/// and traces alone can be raised: v ↦ v² − 2 squares, and v ↦ v³ − 3v cubes.
pub fn are_cubes<E: Engine>(two: &Torsion, three: &Torsion, values: &[Ext<E>]) -> Vec<bool> {
    fn raise<W: Pack>(squarings: u32, cubings: u32, traces: &mut [W::Element]) {
        tuned!(W, {
            let (two, three) = (W::one().double(), W::one().triple());
            let mut v = W::pack(traces);
            for _ in 0..squarings {
                v = v.squared().minus(&two);
            }
            for _ in 0..cubings {
                v = v.times(&v.squared().minus(&three));
            }
            v.unpack(traces);
        });
    }
    let mut traces: Vec<E::Fp> = values.iter().map(|z| z.norm()).collect();
    invert_all(&mut traces);
    traces.iter_mut().zip(values).for_each(|(v, z)| *v = (*v * (z.re + z.im) * (z.re - z.im)).double());
    for group in traces.chunks_mut(E::Wide::LANES) {
        if group.len() == 1 {
            raise::<E::Fp>(two.e, three.e - 1, group)
        } else {
            raise::<E::Wide>(two.e, three.e - 1, group)
        }
    }
    traces.into_iter().map(|v| reveal(Public::Pairings, v.equals(E::Fp::one().double()))).collect()
}
