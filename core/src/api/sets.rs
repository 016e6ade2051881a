//! The parameter sets: what fixes the bytes.

use super::names::{look_up, named};
use crate::error::Error;
use crate::params::{P434, P503, P610, P751};
use crate::scheme::{Form, Layout, Party};
use std::fmt;
use std::str::FromStr;

named!(Party, "party", { Alice: "alice", Bob: "bob" });

/// The protocol that a parameter set belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Family {
    /// A key encapsulation mechanism. Broken.
    Sike,
    /// A key exchange between two parties. Broken.
    Sidh,
    /// A key exchange without parties. Unbroken, but its quantum security is disputed.
    Csidh,
    /// CSIDH on the surface, with 2-isogenies.
    Csurf,
    /// A key exchange between two parties, on a curve and its twist. Broken.
    Bsidh,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum SikeField {
    P434,
    P503,
    P610,
    P751,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Sike(SikeField, Form),
    Sidh(SikeField, Form),
}

/// A parameter set, such as `SIKEp434`. Parse one from its name, or take it from [`ParamSet::ALL`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ParamSet {
    name: &'static str,
    pub(crate) kind: Kind,
}

macro_rules! sets {
    ($($field:ident $prime:literal),+) => {
        &[
            $(
                ParamSet { name: concat!("SIKE", $prime), kind: Kind::Sike(SikeField::$field, Form::Plain) },
                ParamSet { name: concat!("SIKE", $prime, "_compressed"), kind: Kind::Sike(SikeField::$field, Form::Compressed) },
                ParamSet { name: concat!("SIKE", $prime, "_compact"), kind: Kind::Sike(SikeField::$field, Form::Compact) },
            )+
            $(
                ParamSet { name: concat!("SIDH", $prime), kind: Kind::Sidh(SikeField::$field, Form::Plain) },
                ParamSet { name: concat!("SIDH", $prime, "_compressed"), kind: Kind::Sidh(SikeField::$field, Form::Compressed) },
            )+
        ]
    };
}

impl ParamSet {
    /// Every set.
    pub const ALL: &'static [Self] = sets!(P434 "p434", P503 "p503", P610 "p610", P751 "p751");

    /// The set's name.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The set's protocol.
    pub fn family(self) -> Family {
        match self.kind {
            Kind::Sike(..) => Family::Sike,
            Kind::Sidh(..) => Family::Sidh,
        }
    }

    /// Whether a practical attack recovers this set's secret keys. Such a set protects nothing.
    pub fn is_broken(self) -> bool {
        matches!(self.family(), Family::Sike | Family::Sidh | Family::Bsidh)
    }

    /// Whether keys belong to Alice or to Bob.
    pub fn has_parties(self) -> bool {
        matches!(self.family(), Family::Sidh | Family::Bsidh)
    }

    /// Whether keys are compressed, as in the `_compressed` and `_compact` sets.
    pub fn is_compressed(self) -> bool {
        self.layout().is_some_and(|layout| layout.is_compressed())
    }

    /// The set of the same prime and protocol with or without compression, if there is one.
    pub fn with_compression(self, compressed: bool) -> Option<Self> {
        let form = if compressed { Form::Compressed } else { Form::Plain };
        let kind = match self.kind {
            _ if self.layout()?.is_compressed() == compressed => self.kind,
            Kind::Sike(field, _) => Kind::Sike(field, form),
            Kind::Sidh(field, _) => Kind::Sidh(field, form),
        };
        Self::ALL.iter().copied().find(|set| set.kind == kind)
    }

    /// The length of a public key.
    pub fn public_key_bytes(self) -> usize {
        match self.kind {
            Kind::Sike(field, form) | Kind::Sidh(field, form) => field.layout(form).public_key(),
        }
    }

    /// The length of a secret key. Only in SIDH does it depend on the party, and there `None` stands for Alice.
    pub fn secret_key_bytes(self, party: Option<Party>) -> usize {
        match self.kind {
            Kind::Sike(field, form) => field.layout(form).sike_secret_key(),
            Kind::Sidh(field, form) => field.layout(form).scalar(party.unwrap_or(Party::Alice)),
        }
    }

    /// The length of a ciphertext, if the set has `encaps` and `decaps`.
    pub fn ciphertext_bytes(self) -> Option<usize> {
        match self.kind {
            Kind::Sike(field, form) => Some(field.layout(form).ephemeral_key() + field.layout(form).message()),
            Kind::Sidh(..) => None,
        }
    }

    /// The length of an encapsulated secret, if the set has `encaps` and `decaps`. SIKE's message is as long.
    pub fn encapsulated_secret_bytes(self) -> Option<usize> {
        match self.kind {
            Kind::Sike(field, form) => Some(field.layout(form).message()),
            Kind::Sidh(..) => None,
        }
    }

    /// The length of a derived secret, if the set has `derive`.
    pub fn derived_secret_bytes(self) -> Option<usize> {
        match self.kind {
            Kind::Sike(..) => None,
            Kind::Sidh(field, form) => Some(field.layout(form).element),
        }
    }

    pub(crate) fn layout(self) -> Option<Layout> {
        match self.kind {
            Kind::Sike(field, form) | Kind::Sidh(field, form) => Some(field.layout(form)),
        }
    }

    /// Requires a party exactly if the set has them.
    pub(crate) fn check_party(self, party: Option<Party>) -> Result<(), Error> {
        match (self.has_parties(), party) {
            (true, None) => Err(Error::NotApplicable(format!("{self} needs a party: alice or bob"))),
            (false, Some(_)) => {
                Err(Error::NotApplicable(format!("{self} has no parties; only the SIDH sets and BSIDHp256 do")))
            }
            _ => Ok(()),
        }
    }
}

impl Kind {
    pub(crate) fn sike_field(self) -> Option<SikeField> {
        match self {
            Self::Sike(field, _) | Self::Sidh(field, _) => Some(field),
        }
    }
}

impl SikeField {
    pub(crate) fn layout(self, form: Form) -> Layout {
        match self {
            Self::P434 => Layout::new::<P434>(form),
            Self::P503 => Layout::new::<P503>(form),
            Self::P610 => Layout::new::<P610>(form),
            Self::P751 => Layout::new::<P751>(form),
        }
    }
}

/// Names match in any letter case, `-` and `_` are alike, and `p434` is short for `SIKEp434`.
impl FromStr for ParamSet {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let mut known: Vec<_> = Self::ALL.iter().map(|&set| (set.name, set)).collect();
        known.extend(Self::ALL.iter().filter_map(|&set| Some((set.name.strip_prefix("SIKE")?, set))));
        look_up("parameter set", name, &known)
    }
}

impl fmt::Display for ParamSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for ParamSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
