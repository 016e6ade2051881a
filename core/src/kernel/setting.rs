//! The public points on the starting curves E₆ and E₀.

use crate::curve::{Affine, Curve, XPoint, lift};
use crate::field::{Element, Field, Fp2, PrimeField};
use crate::params::{SikePrime, Torsion};
use crate::tables::{Table, table};

struct Constants<F, const N: usize>([Fp2<F>; N]);

impl<F: PrimeField, const N: usize> Table for Constants<F, N> {
    fn bytes(&self) -> usize {
        0
    }
}

/// x(P), x(Q) and x(P − Q) on E₆.
pub fn basis<F: PrimeField<Prime: SikePrime>>(torsion: &Torsion, compressed: bool) -> &'static [Fp2<F>; 3] {
    let variant = F::Prime::SIKE.variant(compressed);
    let digits = if torsion.ell == 2 { &variant.basis2 } else { &variant.basis3 };
    &table([torsion.ell as usize, usize::from(compressed), 0], || Constants(digits.each_ref().map(Fp2::constant))).0
}

/// The compressed 2^e2-basis with its official signs. [2]P has an imaginary y, and [2]Q is defined over Fp.
pub fn compressed_basis2<F: PrimeField<Prime: SikePrime>>() -> [Affine<Fp2<F>>; 2] {
    let xs = basis::<F>(&F::Prime::SIKE.two(), true);
    [0, 1].map(|k| Affine { x: xs[k], y: Fp2::constant(&F::Prime::SIKE.basis2_y[k]) })
}

/// P₃ on E₀, defined over Fp. The compressed 3^e3-basis is the image of P₃ and ψP₃ = (−x, iy)
/// under the 2-isogeny with kernel (i, 0).
pub fn real_point3<F: PrimeField<Prime: SikePrime>>() -> Affine<Fp2<F>> {
    let point = table([0; 3], || {
        let seed = XPoint::affine(F::from_u64(F::Prime::SIKE.seed3));
        let x = Curve::new(F::zero()).multiply_by_power(2, F::Prime::SIKE.e2 as usize, &seed).normalize();
        let point = lift(Fp2::zero(), Fp2::real(x));
        Constants([point.x, point.y])
    });
    Affine { x: point.0[0], y: point.0[1] }
}

/// [3^(e3−1)]Q of the compressed basis. Its images along Bob's walk generate the kernels of the duals.
pub fn point_of_order3<F: PrimeField<Prime: SikePrime>>() -> XPoint<Fp2<F>> {
    let point = table([0; 3], || {
        let three = F::Prime::SIKE.three();
        let q = XPoint::affine(basis::<F>(&three, true)[1]);
        Constants([Curve::new(Fp2::from_u64(6)).multiply_by_power(3, three.e as usize - 1, &q).normalize()])
    });
    XPoint::affine(point.0[0])
}
