//! The sizes of SIDH and SIKE objects, and the ranges of their secret scalars.

use super::Party;
use crate::params::{Scalar, SikeConstants, SikePrime, Torsion};
use crate::secrecy::Wiped;
use ctutils::{Choice, CtEq};

/// Which of the byte formats a set uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    Plain,
    /// Four coefficients in a ciphertext, which one equation checks.
    Compressed,
    /// Three coefficients in a ciphertext, which is checked by compressing again.
    Compact,
}

#[derive(Clone, Copy)]
pub struct Layout {
    constants: &'static SikeConstants,
    torsions: [Torsion; 2],
    /// The width of an element of Fp².
    pub element: usize,
    pub form: Form,
}

impl Layout {
    pub const fn new<P: SikePrime>(form: Form) -> Self {
        Self { constants: P::SIKE, torsions: const { [P::SIKE.two(), P::SIKE.three()] }, element: 2 * P::BYTES, form }
    }

    pub fn is_compressed(&self) -> bool {
        self.form != Form::Plain
    }

    /// The torsion that holds the party's kernel.
    pub fn torsion(&self, party: Party) -> &Torsion {
        &self.torsions[party as usize]
    }

    /// The party that owns a SIKE key. The other one sends ciphertexts.
    pub fn owner(&self) -> Party {
        if self.is_compressed() { Party::Alice } else { Party::Bob }
    }

    pub fn message(&self) -> usize {
        self.constants.message_bytes
    }

    pub fn scalar(&self, party: Party) -> usize {
        self.torsion(party).secret_bytes()
    }

    /// Bob's compressed key is padded to the length of Alice's.
    pub fn public_key(&self) -> usize {
        if self.is_compressed() {
            3 * self.torsion(Party::Bob).residue_bytes() + self.element + 3
        } else {
            3 * self.element
        }
    }

    pub fn sike_secret_key(&self) -> usize {
        let kernel = if self.form == Form::Compressed { self.element } else { 0 };
        self.message() + self.scalar(self.owner()) + self.public_key() + kernel
    }

    /// The sender's key at the start of a ciphertext.
    pub fn ephemeral_key(&self) -> usize {
        let coefficient = self.torsion(Party::Alice).residue_bytes();
        match self.form {
            Form::Plain => self.public_key(),
            Form::Compressed => 4 * coefficient + self.element + 2,
            Form::Compact => 3 * coefficient + self.element + 2,
        }
    }

    /// A secret is `step` times an integer of `bits` bits.
    fn range(&self, party: Party) -> (u8, u32) {
        match (party, self.is_compressed()) {
            (Party::Alice, false) => (1, self.constants.e2),
            (Party::Alice, true) => (2, self.constants.e2 - 1),
            (Party::Bob, compressed) => {
                (if compressed { 3 } else { 1 }, self.constants.variant(compressed).secret3_bits)
            }
        }
    }

    /// The secret scalar that these random or hashed bytes stand for.
    pub fn scalar_from_random(&self, party: Party, random: &[u8]) -> Scalar {
        let (step, bits) = self.range(party);
        let multiple = read_scalar(random).shr_vartime(u32::from(step == 2)).rem2k_vartime(bits);
        multiple.wrapping_mul(&Scalar::from_u8(step))
    }

    /// The same, as it is stored.
    pub fn secret_from_random(&self, party: Party, random: &[u8]) -> Wiped<u8> {
        self.scalar_from_random(party, random).to_le_bytes()[..self.scalar(party)].to_vec().into()
    }

    pub fn is_in_range(&self, party: Party, stored: &[u8]) -> Choice {
        let ((step, bits), k) = (self.range(party), read_scalar(stored));
        let limit = Scalar::from_u8(step).shl_vartime(bits);
        let is_multiple = if step == 1 { Choice::TRUE } else { !self.torsion(party).is_unit(&k) };
        is_multiple & !k.borrowing_sub(&limit, Default::default()).1.0.ct_eq(&0)
    }

    pub fn describe_range(&self, party: Party) -> String {
        match self.range(party) {
            (1, bits) => format!("the scalar must be below 2^{bits}"),
            (step, bits) => format!("the scalar must be {step} times an integer below 2^{bits}"),
        }
    }
}

pub fn read_scalar(bytes: &[u8]) -> Scalar {
    Scalar::from_le_slice_truncated(bytes, Scalar::BITS)
}
