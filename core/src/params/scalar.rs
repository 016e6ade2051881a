//! Integers modulo 2^e2 or 3^e3, in constant time.

use crate::inverses::invert_together;
use crypto_bigint::{NonZero, U64, U384};
use ctutils::{Choice, CtSelect};

/// Wide enough for every secret scalar: 3^239 has 379 bits.
pub type Scalar = U384;

/// The ring of integers modulo ℓ^e, which acts on the ℓ^e-torsion.
#[derive(Clone, Copy)]
pub struct Torsion {
    pub ell: u32,
    pub e: u32,
    pub order: NonZero<Scalar>,
}

impl Torsion {
    pub const fn new(ell: u32, e: u32) -> Self {
        let order = Scalar::from_u32(ell).wrapping_pow_vartime(&U64::from_u32(e));
        Self { ell, e, order: NonZero::<Scalar>::new_unwrap(order) }
    }

    /// The length of the largest residue.
    pub const fn bits(&self) -> u32 {
        self.order.as_ref().wrapping_sub(&Scalar::ONE).bit_width_vartime()
    }

    /// The width of a coefficient in a compressed key.
    pub const fn residue_bytes(&self) -> usize {
        self.bits().div_ceil(8) as usize
    }

    /// The width of a secret scalar, which is below the largest power of 2 that fits the order.
    pub const fn secret_bytes(&self) -> usize {
        (self.order.as_ref().bit_width_vartime() - 1).div_ceil(8) as usize
    }

    pub fn reduce(&self, a: &Scalar) -> Scalar {
        if self.ell == 2 { a.rem2k_vartime(self.e) } else { a.rem(&self.order) }
    }

    pub fn add(&self, a: &Scalar, b: &Scalar) -> Scalar {
        a.add_mod(b, &self.order)
    }

    pub fn sub(&self, a: &Scalar, b: &Scalar) -> Scalar {
        a.sub_mod(b, &self.order)
    }

    pub fn neg(&self, a: &Scalar) -> Scalar {
        a.neg_mod(&self.order)
    }

    pub fn mul(&self, a: &Scalar, b: &Scalar) -> Scalar {
        if self.ell == 2 { self.reduce(&a.wrapping_mul(b)) } else { a.mul_mod(b, &self.order) }
    }

    /// 1/a if a is a unit, and otherwise a value of no meaning.
    pub fn invert(&self, a: &Scalar) -> Scalar {
        if self.ell == 2 {
            // Newton's iteration doubles the correct bits, and an odd a is its own inverse modulo 8.
            let step = |z: Scalar, _| z.wrapping_mul(&Scalar::from_u8(2).wrapping_sub(&a.wrapping_mul(&z)));
            self.reduce(&(0..7).fold(*a, step))
        } else {
            let order = self.order.to_odd().expect("a power of 3 is odd");
            a.invert_odd_mod(&order).unwrap_or(Scalar::ZERO)
        }
    }

    /// The same for each value, with one inversion for all of them.
    pub fn invert_all(&self, values: &mut [Scalar]) {
        // One value that is no unit must not spoil the others.
        values.iter_mut().for_each(|value| *value = Scalar::ONE.ct_select(value, self.is_unit(value)));
        invert_together(values, |a, b| self.mul(a, b), |product| self.invert(product));
    }

    pub fn is_unit(&self, a: &Scalar) -> Choice {
        if self.ell == 2 {
            return a.bit(0);
        }
        // 2^32 ≡ 1 mod 3, and the compiler turns the remainder into a multiplication.
        let sum: u64 = a.as_words().iter().map(|word| (word >> 32) + (word & 0xffff_ffff)).sum();
        Choice::from_u64_nz(sum % 3)
    }
}
