//! Reduced Tate pairings of order 2^e2 and 3^e3, four at a time: two first arguments, each with two second ones.
//!
//! A Miller value matters only up to Fp, so dividing by a vertical line is multiplying by its conjugate.

mod any_curve;
mod doubling;
mod online;
mod tripling;

pub use any_curve::on_any_curve;
pub use tripling::order3_flex;

use crate::curve::Affine;
use crate::engine::{Engine, Ext, SikeEngine};
use crate::field::counting::Counts;
use crate::field::portable::Portable;
use crate::field::{Complex, Field, Four, Fp, Fp2, Pack, PrimeField, Quad, invert_all, tuned};
use crate::kernel::{compressed_basis2, real_point3};
use crate::params::{SikePrime, Torsion};

/// The Miller loop of [`Compression::Dual`](crate::Compression::Dual).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pairing {
    /// Computes its lines as it goes, and stores no table.
    Online,
    /// Precomputed lines.
    NaehrigRenes,
    /// Precomputed parabolas for tripling and for quadrupling.
    Parabola,
    /// Parabolas for tripling and two lines for quadrupling: the smallest tables.
    LowMemory,
}

/// (−x, −iy). The Miller function of ψT = (−x, iy) at a point is that of T at the point's mirror image,
/// so a first argument with an imaginary y needs only a table over Fp.
pub fn mirrored<F: PrimeField>(p: &Affine<Fp2<F>>) -> Affine<Fp2<F>> {
    Affine { x: -p.x, y: -p.y.times_i() }
}

/// One key's R₁ and R₂.
type Basis<F> = [Affine<Fp2<F>>; 2];

/// The second arguments, one to a lane.
struct Arguments<Q> {
    x: Q,
    y: Q,
}

impl<Q: Quad> Arguments<Q> {
    fn new(keys: &[[Affine<Fp2<Q::Base>>; 4]]) -> Self {
        Self { x: Q::of_keys(keys, |points| points.map(|p| p.x)), y: Q::of_keys(keys, |points| points.map(|p| p.y)) }
    }
}

#[inline(always)]
fn scaled<Q: Quad>(z: &Q, [low, high]: [&Q::Constant; 2]) -> Q {
    z.scale([low, low, high, high])
}

/// Each key's Miller values of (P, R₁), (P, R₂), (Q, R₁) and (Q, R₂), for the compressed basis P, Q.
/// The points R lie on E₆ for the 2^e2-torsion, and on E₀ for the 3^e3-torsion.
pub fn on_starting_curve<E: SikeEngine>(pairing: Pairing, torsion: &Torsion, keys: &[Basis<E::Fp>]) -> Vec<Ext<E>> {
    let mut values = Vec::with_capacity(4 * keys.len());
    for group in keys.chunks(if pairing == Pairing::Online { 1 } else { E::Quads::KEYS }) {
        let lanes = match (pairing, torsion.ell, group.len()) {
            (Pairing::Online, 2, _) => doubling::without_table::<E::Quad>(group).lanes(),
            (Pairing::Online, ..) => online::tripling::<E::Quad>(&tripling::Mirrored::new(group)).lanes(),
            (_, 2, 1) => doubling::miller::<E::Quad>(pairing, group).lanes(),
            (_, 2, _) => doubling::miller::<E::Quads>(pairing, group).lanes(),
            (_, _, 1) => tripling::miller::<E::Quad>(pairing, group).lanes(),
            _ => tripling::miller::<E::Quads>(pairing, group).lanes(),
        };
        values.extend_from_slice(&lanes[..4 * group.len()]);
    }
    values
}

/// τ(P, Q) for the compressed basis: the base of every stored logarithm.
pub fn base<E: SikeEngine>(torsion: &Torsion, cofactor: &Torsion) -> Ext<E> {
    let q = if torsion.ell == 2 { compressed_basis2()[1] } else { mirrored(&real_point3()).negated() };
    let mut value = [on_starting_curve::<E>(Pairing::Online, torsion, &[[q, q]])[0]];
    final_exponentiation::<E>(cofactor, &mut value);
    value[0]
}

/// Raises Miller values to the power p − 1, and then to the cofactor.
pub fn final_exponentiation<E: Engine>(cofactor: &Torsion, values: &mut [Ext<E>]) {
    let mut inverses: Vec<E::Fp> = values.iter().map(|f| f.norm()).collect();
    invert_all(&mut inverses);
    values.iter_mut().zip(inverses).for_each(|(f, inverse)| *f = f.conjugate().square().scale(inverse));
    for group in values.chunks_mut(E::Quads::LANES) {
        match group.len() {
            1 => raise::<Ext<E>>(cofactor, group),
            2..=4 => raise::<E::Quad>(cofactor, group),
            _ => raise::<E::Quads>(cofactor, group),
        }
    }
}

/// Raises values of norm 1 to the power ℓ^e.
fn raise<W: Complex + Pack>(power: &Torsion, values: &mut [W::Element]) {
    let mut f = W::pack(values);
    tuned!(
        W,
        for _ in 0..power.e {
            f = if power.ell == 2 { f.unitary_square() } else { f.unitary_cube() };
        }
    );
    f.unpack(values);
}

/// The cost of one tripling (ℓ = 3) or quadrupling (ℓ = 2) of all four Miller values, and the number of
/// elements of Fp in the loop's table. `None` for [`Pairing::Online`], which has no table.
pub fn miller_step_and_table<P: SikePrime>(pairing: Pairing, ell: u32) -> Option<(Counts, usize)> {
    (pairing != Pairing::Online).then(|| {
        if ell == 2 {
            doubling::measure::<Four<Fp<P, Portable>>>(pairing)
        } else {
            tripling::measure::<Four<Fp<P, Portable>>>(pairing)
        }
    })
}
