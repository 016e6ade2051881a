//! One short description per prime. Everything else is derived from it.

mod bsidh;
mod csidh;
mod p434;
mod p503;
mod p610;
mod p751;
mod scalar;

pub use bsidh::{Bsidh256, Side};
pub use csidh::{Csidh512, Csidh1024, CsidhConstants, CsidhPrime, Csurf512};
pub use scalar::{Scalar, Torsion};
pub use {p434::P434, p503::P503, p610::P610, p751::P751};

use crypto_bigint::{U64, U1024};
use std::ops::{Index, IndexMut};

/// An integer wide enough for every prime.
pub type Uint = U1024;

/// A prime p ≡ 3 mod 4, and the arrays that hold its residues.
pub trait Prime: Copy + Send + Sync + 'static {
    const P: Uint;
    const BITS: u32 = Self::P.bit_width_vartime();
    const BYTES: usize = Self::BITS.div_ceil(8) as usize;
    /// Radix 2^64, with at least one spare bit.
    type Words: Array<u64>;
    /// Radix 2^52, with at least seven spare bits.
    type Digits<V: Copy + Send + Sync + 'static>: Array<V>;
}

/// A prime 2^e2·3^e3 − 1.
pub trait SikePrime: Prime {
    const SIKE: &'static SikeConstants;
}

/// An element of Fp² as the hexadecimal digits of its real and imaginary parts.
pub type HexPair = [&'static str; 2];

pub struct SikeConstants {
    pub e2: u32,
    pub e3: u32,
    pub message_bytes: usize,
    pub plain: Variant,
    pub compressed: Variant,
    /// y(P) and y(Q) of the compressed 2^e2-basis. They fix the official sign of a ciphertext.
    pub basis2_y: [HexPair; 2],
    /// (β, γ, δ): the plain basis is a multiple of (P + βQ, γP + δQ) in the compressed one.
    pub basis_change: [&'static str; 3],
    /// c, where c + i is the non-square of the Elligator map for the 3^e3-torsion.
    pub elligator3: u64,
    /// x₀, where [2^e2](x₀, ·) on E₀ is the point that the compressed 3^e3-basis comes from.
    pub seed3: u64,
    /// (n, b): with n steps to go, the official 3-isogeny strategy triples b times.
    pub official_splits: &'static [(usize, usize)],
}

/// What differs between the plain and the compressed sets of one prime.
pub struct Variant {
    pub secret3_bits: u32,
    /// x(P), x(Q), x(P − Q).
    pub basis2: [HexPair; 3],
    pub basis3: [HexPair; 3],
}

impl SikeConstants {
    pub fn variant(&self, compressed: bool) -> &Variant {
        if compressed { &self.compressed } else { &self.plain }
    }

    /// The 2^e2-torsion, which holds Alice's kernels.
    pub const fn two(&self) -> Torsion {
        Torsion::new(2, self.e2)
    }

    /// The 3^e3-torsion, which holds Bob's kernels.
    pub const fn three(&self) -> Torsion {
        Torsion::new(3, self.e3)
    }
}

/// ∏ ℓ^e − 1.
pub const fn smooth_prime(factors: &[(u32, u32)]) -> Uint {
    let (mut product, mut i) = (Uint::ONE, 0);
    while i < factors.len() {
        let (ell, e) = factors[i];
        product = product.wrapping_mul(&Uint::from_u32(ell).wrapping_pow_vartime(&U64::from_u32(e)));
        i += 1;
    }
    product.wrapping_sub(&Uint::ONE)
}

/// Reads one of the constants above.
pub fn hex_constant(digits: &str) -> Uint {
    Uint::from_str_radix_vartime(digits, 16).expect("constants are hexadecimal")
}

/// An array whose length a prime chooses.
pub trait Array<T>: Copy + Send + Sync + 'static + Index<usize, Output = T> + IndexMut<usize> + AsRef<[T]> {
    const LEN: usize;
    fn filled(value: T) -> Self;
}

impl<T: Copy + Send + Sync + 'static, const N: usize> Array<T> for [T; N] {
    const LEN: usize = N;

    #[inline(always)]
    fn filled(value: T) -> Self {
        [value; N]
    }
}
