//! The keys of CSIDH and CSURF: a curve y² = x³ + Ax² + Cx over Fp, and the exponents that lead to it.

use super::{Base, Facts, Value};
use crate::api::backend::{Runner, WithEngine};
use crate::engine::Engine;
use crate::error::Result;
use crate::field::{Element, Field, PrimeField};
use crate::params::Prime;
use crate::scheme::Exponents;
use crate::secrecy::Wiped;
use crate::{Family, PublicKey, Scheme, SecretKey};

pub fn curve(key: &PublicKey) -> Facts {
    key.set().kind.dispatch(Runner::COUNTING, key)
}

impl<P: Prime> WithEngine<P> for &PublicKey {
    type Output = Facts;

    fn build<E: Engine<Fp: PrimeField<Prime = P>>>(self) -> Facts {
        curve_over::<P>(self.as_bytes(), self.set().family() == Family::Csurf)
    }
}

fn curve_over<P: Prime>(key: &[u8], is_on_surface: bool) -> Facts {
    let (sign, c) = if is_on_surface { (-1, -Base::<P>::one()) } else { (1, Base::<P>::one()) };
    let mut facts =
        vec![("p", Value::integer(&P::P.to_le_bytes())), ("A", Value::integer(key)), ("C", Value::Small(sign))];
    if let Some(a) = Base::<P>::decode_canonical(key) {
        let (t, discriminant) = (a.square() - c.triple(), a.square() - c.double().double());
        let j = Base::<P>::from_u64(256) * t.square() * t * discriminant.invert();
        facts.extend((!discriminant.is_zero_vartime()).then(|| ("j", Value::real(j))));
    }
    facts
}

/// The exponents, and the j-invariant at the start and after all the steps of each degree.
pub fn secret(scheme: &Scheme, exponents: Exponents, key: &SecretKey) -> Result<Facts> {
    let (set, bytes) = (scheme.set(), key.as_bytes());
    let degrees: Vec<u32> = exponents.0.bounds().into_iter().map(|(degree, _)| degree).collect();
    let j_of = |key: &PublicKey| curve(key).into_iter().find(|fact| fact.0 == "j");
    let mut reached = PublicKey::from_bytes(set, None, &vec![0; set.public_key_bytes()])?;
    let (mut walk, mut start) = (Vec::from_iter(j_of(&reached)), 0);
    for (done, &degree) in (0..).zip(&degrees) {
        scheme.options.observer.progress(done, degrees.len() as u64);
        let own = start..start + if degree == 2 { 2 } else { 1 };
        let alone: Wiped<u8> =
            bytes.iter().enumerate().map(|(k, &byte)| if own.contains(&k) { byte } else { 0 }).collect();
        let next = scheme.derive(&SecretKey::from_bytes(set, None, &alone)?, &reached)?;
        (reached, start) = (PublicKey::from_bytes(set, None, next.as_bytes())?, own.end);
        walk.extend(j_of(&reached));
    }
    Ok(vec![
        ("degrees", Value::small_list(degrees)),
        ("exponents", Value::small_list(exponents.decode(bytes).iter().copied())),
        ("j_walk", Value::List(walk.into_iter().map(|(_, j)| j).collect())),
    ])
}
