//! The primes of CSIDH and CSURF: p + 1 is a small cofactor times many odd primes.

use super::{Prime, Uint};
use crypto_bigint::U64;

pub struct CsidhConstants {
    /// The odd degrees are the primes up to `last`, less those `absent`, and then `extra`.
    last: u32,
    absent: &'static [u32],
    extra: Option<u32>,
    /// (p + 1) over the product of the odd degrees, as prime factors.
    pub cofactor: &'static [u32],
    /// (ℓ, m): from the last entry on, degrees up to ℓ have exponents in −m…m. Only CSURF has degree 2.
    bounds: &'static [(u32, i16)],
}

pub trait CsidhPrime: Prime {
    const CSIDH: &'static CsidhConstants;
}

macro_rules! csidh_prime {
    ($name:ident, words: $words:literal, digits: $digits:literal, $constants:expr) => {
        #[derive(Clone, Copy)]
        pub struct $name;

        impl Prime for $name {
            const P: Uint = Self::CSIDH.prime();
            type Words = [u64; $words];
            type Digits<V: Copy + Send + Sync + 'static> = [V; $digits];
        }

        impl CsidhPrime for $name {
            const CSIDH: &'static CsidhConstants = &$constants;
        }
    };
}

csidh_prime!(Csidh512, words: 8, digits: 10,
    CsidhConstants { last: 373, absent: &[], extra: Some(587), cofactor: &[2, 2], bounds: &[(587, 5)] });
csidh_prime!(Csidh1024, words: 16, digits: 20,
    CsidhConstants { last: 733, absent: &[], extra: Some(983), cofactor: &[2, 2], bounds: &[(983, 2)] });
csidh_prime!(Csurf512, words: 9, digits: 10, CsidhConstants {
    last: 389,
    absent: &[347, 359],
    extra: None,
    cofactor: &[2, 2, 2, 3],
    bounds: &[(2, 137), (7, 4), (229, 5), (389, 4)],
});

impl CsidhConstants {
    const fn has_odd_degree(&self, n: u32) -> bool {
        let (mut divisor, mut k) = (2, 0);
        while divisor * divisor <= n && !n.is_multiple_of(divisor) {
            divisor += 1;
        }
        while k < self.absent.len() && self.absent[k] != n {
            k += 1;
        }
        n > 2 && divisor * divisor > n && k == self.absent.len()
    }

    const fn prime(&self) -> Uint {
        let mut product = Uint::from_u32(if let Some(extra) = self.extra { extra } else { 1 });
        let mut n = 0;
        while n <= self.last {
            let odd = if self.has_odd_degree(n) { n } else { 1 };
            let factor = odd * if (n as usize) < self.cofactor.len() { self.cofactor[n as usize] } else { 1 };
            if factor > 1 {
                product = product.wrapping_mul(&U64::from_u32(factor));
            }
            n += 1;
        }
        product.wrapping_sub(&Uint::ONE)
    }

    /// Whether the curves lie on the surface, where 2-isogenies act too.
    pub fn is_on_surface(&self) -> bool {
        self.bounds[0].0 == 2
    }

    pub fn odd_degrees(&self) -> Vec<u32> {
        (3..=self.last).filter(|&n| self.has_odd_degree(n)).chain(self.extra).collect()
    }

    /// Each degree of a secret key, in order, with the bound on its exponent.
    pub fn bounds(&self) -> Vec<(u32, i16)> {
        let bound = |degree| self.bounds.iter().find(|range| degree <= range.0).map(|range| (degree, range.1));
        self.is_on_surface().then_some(2).into_iter().chain(self.odd_degrees()).filter_map(bound).collect()
    }
}
