//! The kernel point P + [k]Q on the starting curve: by the three-point ladder, or by Methods 1 to 4 of
//! the kernel-generation paper, which work in Fp until their last addition.
//!
//! The paper's methods change the keys. These give the official ones: the offset is folded into the
//! addend, and Alice's scalar is moved to the compressed basis, where [2]Q is defined over Fp.

mod base;
mod fixed_base;
mod multiples;
mod setting;
#[cfg(test)]
mod tests;

pub use setting::{basis, compressed_basis2, point_of_order3, real_point3};

use crate::curve::{Ladder, Slope, XPoint};
use crate::engine::{Point, SikeEngine};
use crate::field::counting::Counts;
use crate::field::portable::Portable;
use crate::field::{Fp, Pack, PrimeField};
use crate::params::{Scalar, SikePrime, Torsion, hex_constant};
use crate::secrecy::Wiped;
use fixed_base::FixedBase;

/// How one party computes its kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Method {
    /// The three-point ladder over Fp².
    ThreePoint,
    /// Methods 1 and 3: a Montgomery ladder over Fp, at 5m + 4s a bit.
    BaseField,
    /// Methods 2 and 4: a table over Fp, at 3m + 2s a bit.
    Table,
}

/// A generator of ⟨P + [k]Q⟩ for each scalar. It is P + [k]Q itself, except for Alice's plain keys.
pub fn kernels<E: SikeEngine>(
    method: Method,
    torsion: &Torsion,
    compressed: bool,
    scalars: &[Scalar],
) -> Wiped<Point<E>> {
    if method == Method::ThreePoint {
        let bases = vec![(Slope::E6, basis::<E::Fp>(torsion, compressed).map(XPoint::affine)); scalars.len()];
        return E::ladder(Ladder { scalars, bits: torsion.bits() }, &bases).into();
    }
    let moved =
        |k: &Scalar| if torsion.ell == 2 && !compressed { in_compressed_basis::<E::Fp>(torsion, k) } else { *k };
    let scalars = scalars.iter().map(moved).collect::<Wiped<_>>();
    let mut kernels = Wiped::with_capacity(scalars.len());
    for group in scalars.chunks(E::Wide::LANES) {
        let pieces = if group.len() == 1 { E::Wide::LANES as u32 } else { 1 };
        kernels.extend_from_slice(&if group.len() == 1 && method == Method::BaseField {
            FixedBase::<E::Fp>::get(method, torsion, compressed, 1).multiples(group)
        } else {
            FixedBase::<E::Wide>::get(method, torsion, compressed, pieces).multiples(group)
        });
    }
    kernels
}

/// The cost of one bit of the scalar.
pub fn step_cost<P: SikePrime>(method: Method, torsion: &Torsion) -> Counts {
    let cost = |bits| {
        let ladder = Ladder { scalars: &[Scalar::ZERO], bits };
        let points = basis::<Fp<P, Portable>>(torsion, false).map(XPoint::affine);
        match method {
            Method::ThreePoint => Counts::of(|| ladder.three_point(&Slope::E6, &points)),
            _ => Counts::of(|| FixedBase::<Fp<P, Portable>>::get(method, torsion, false, 1).run(&ladder)),
        }
    };
    cost(2).since(cost(1))
}

/// t = (β + δs)/(1 + γs), for which P + [t]Q in the compressed basis is an odd multiple of P + [s]Q in the plain one.
fn in_compressed_basis<F: PrimeField<Prime: SikePrime>>(two: &Torsion, s: &Scalar) -> Scalar {
    let [beta, gamma, delta] = F::Prime::SIKE.basis_change.map(|digits| hex_constant(digits).resize());
    // γ is even, so the denominator is a unit.
    two.mul(&two.add(&beta, &two.mul(&delta, s)), &two.invert(&two.add(&Scalar::ONE, &two.mul(&gamma, s))))
}
