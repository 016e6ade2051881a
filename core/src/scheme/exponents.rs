//! The secret keys of CSIDH and CSURF: one signed exponent for each degree.

use crate::error::{Error, Result};
use crate::params::CsidhConstants;
use crate::secrecy::Wiped;

#[derive(Clone, Copy)]
pub struct Exponents(pub &'static CsidhConstants);

impl Exponents {
    /// The random bytes that one exponent is made from. The bias is below 2^-55.
    const RANDOM_BYTES: usize = 8;

    /// One byte for an odd degree, and two for degree 2.
    pub fn bytes(self) -> usize {
        self.0.bounds().len() + usize::from(self.0.is_on_surface())
    }

    pub fn random_bytes(self) -> usize {
        Self::RANDOM_BYTES * self.0.bounds().len()
    }

    pub fn decode(self, bytes: &[u8]) -> Wiped<i16> {
        let (wide, narrow) = bytes.split_at(if self.0.is_on_surface() { 2 } else { 0 });
        let wide = wide.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
        wide.chain(narrow.iter().map(|&byte| i16::from(byte.cast_signed()))).collect()
    }

    /// Each exponent is a little-endian integer modulo 2m + 1, less its bound m.
    pub fn secret_from_random(self, random: &[u8]) -> Wiped<u8> {
        let mut secret = Wiped::with_capacity(self.bytes());
        for ((degree, bound), &word) in self.0.bounds().into_iter().zip(random.as_chunks::<{ Self::RANDOM_BYTES }>().0)
        {
            let exponent = (u64::from_le_bytes(word) % (2 * bound as u64 + 1)) as i16 - bound;
            secret.extend_from_slice(&exponent.to_le_bytes()[..if degree == 2 { 2 } else { 1 }]);
        }
        secret
    }

    pub fn check_vartime(self, bytes: &[u8]) -> Result<()> {
        let exponents = self.decode(bytes);
        match self
            .0
            .bounds()
            .into_iter()
            .zip(exponents.iter())
            .find(|((_, bound), exponent)| !(-bound..=*bound).contains(exponent))
        {
            Some(((degree, bound), exponent)) => Err(Error::InvalidSecretKey(format!(
                "the exponent of degree {degree} is {exponent}, which is out of the range -{bound} to {bound}"
            ))),
            None => Ok(()),
        }
    }
}
