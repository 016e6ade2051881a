//! The sign that the official files give the four coefficients of a ciphertext.
//!
//! It comes from a square root of a projective quantity, so it depends on the official ladder, formulas and
//! strategy. This repeats that computation for one point, and reads the sign off a pairing of order 4.

use super::basis2::Denominators;
use super::key::determinant;
use super::{Hint, Key};
use crate::curve::{Affine, Jacobian, Slope, Weierstrass, XPoint, lift};
use crate::engine::{Ext, SikeEngine};
use crate::field::{Complex, Element, Field, Fp2, PrimeField, power};
use crate::isogeny::{Strategy, Walk, pull_back};
use crate::kernel::{Method, compressed_basis2, kernels, point_of_order3};
use crate::params::{Prime, Scalar, SikePrime, Uint};
use crate::tables::{Table, table};

/// [2^(e2−2)]P and [2^(e2−2)]Q of the compressed basis, and the pairing ζ of the second with P.
struct OrderFour<F> {
    points: [Affine<Fp2<F>>; 2],
    zeta: Fp2<F>,
}

impl<F: PrimeField> Table for OrderFour<F> {
    fn bytes(&self) -> usize {
        0
    }
}

impl<F: PrimeField<Prime: SikePrime>> OrderFour<F> {
    fn new() -> Self {
        let (basis, model) = (compressed_basis2::<F>(), Weierstrass::new(Fp2::from_u64(6)));
        let points = basis.map(|p| {
            let start = Jacobian::new(&model.point(&p), model.a);
            let end = (2..F::Prime::SIKE.e2).fold(start, |p, _| p.times(2)).normalize();
            Affine { x: end.x - model.shift, y: end.y }
        });
        Self { points, zeta: tate4(&points[1], &basis[0]) }
    }
}

/// The Tate pairing of order 4 on E₆.
fn tate4<F: PrimeField>(t: &Affine<Fp2<F>>, r: &Affine<Fp2<F>>) -> Fp2<F> {
    let a = Fp2::from_u64(6);
    let (rise, run) = t.tangent(a);
    let slope = rise * run.invert();
    let miller = (r.y - t.y - slope * (r.x - t.x)).square() * (r.x - t.along(slope, t, a).x).conjugate();
    power(miller.conjugate() * miller.invert(), &F::Prime::P.wrapping_add(&Uint::ONE).shr_vartime(2))
}

/// Gives the keys of these scalars of Bob's their official signs. Only a caller who knows the message can see
/// that sign, so only then is this run, and it takes variable time.
pub fn official_sign_vartime<E: SikeEngine>(scalars: &[Scalar], keys: &mut [Key<Ext<E>>]) {
    let constants = <E::Fp as PrimeField>::Prime::SIKE;
    let (two, three, a) = (constants.two(), constants.three(), Fp2::from_u64(6));
    let split = |n, _| constants.official_splits.iter().find(|split| split.0 == n).expect("the list is closed").1;
    let walk = |&kernel| Walk { start: Slope::E6, kernel, points: vec![point_of_order3::<E::Fp>()], keep_dual: true };
    let walks: Vec<_> = kernels::<E>(Method::ThreePoint, &three, true, scalars).iter().map(walk).collect();
    let four = table([0; 3], OrderFour::<E::Fp>::new);
    for (key, walked) in
        keys.iter_mut().zip(E::walk(&three, Some(&Strategy::from_rule(three.e as usize, split)), &walks))
    {
        let Hint::Two { square, counter } = key.hint else { continue };
        let s1 = Denominators::stored().basis(key.a, square, counter).0[0];
        let image = pull_back(&[(walked.dual(), vec![XPoint::affine(s1.normalize())])])[0];
        let r = lift(a, image.normalize());
        let w = image.z.square() * r.y;
        let is_official = if w.is_square_vartime() { w.re.is_square_vartime() } else { !w.im.is_square_vartime() };
        let r = if is_official { r } else { r.negated() };

        // The right sign has τ(Q′, R) = ζ^(b₁Δ) and τ(P′, R) = ζ^(b₀Δ). One of the exponents is odd.
        let [_, b0, _, b1] = &key.coefficients;
        let (b, point) = if b1.bit_vartime(0) { (b1, &four.points[1]) } else { (b0, &four.points[0]) };
        let is_one_modulo_4 = !two.mul(b, &determinant(&two, &key.coefficients)).bit_vartime(1);
        if tate4(point, &r).equals(four.zeta).to_bool() != is_one_modulo_4 {
            key.negate(&two);
        }
    }
}
