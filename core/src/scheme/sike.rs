//! SIKE: SIDH under the Hofheinz–Hövelmanns–Kiltz transform, with implicit rejection. Broken with SIDH.

use super::layout::read_scalar;
use super::sidh::Agreed;
use super::{Exchange, Form, Kem, Layout, Options, Sidh, shake, with_survivors};
use crate::engine::Engine;
use crate::error::Result;
use crate::field::PrimeField;
use crate::params::{Scalar, SikePrime};
use crate::secrecy::Wiped;
use ctutils::{Choice, CtEq};

pub struct Sike<E>(Sidh<E>);

/// A secret key and a ciphertext, cut into their parts.
struct Decapsulation<'a> {
    rejection_secret: &'a [u8],
    scalar: &'a [u8],
    public_key: &'a [u8],
    ciphertext: &'a [u8],
    ephemeral_key: &'a [u8],
    masked_message: &'a [u8],
}

impl<'a> Decapsulation<'a> {
    fn new(layout: &Layout, &[secret_key, ciphertext]: &[&'a [u8]; 2]) -> Self {
        let (rejection_secret, rest) = secret_key.split_at(layout.message());
        let (scalar, rest) = rest.split_at(layout.scalar(layout.owner()));
        let (public_key, _) = rest.split_at(layout.public_key());
        let (ephemeral_key, masked_message) = ciphertext.split_at(layout.ephemeral_key());
        Self { rejection_secret, scalar, public_key, ciphertext, ephemeral_key, masked_message }
    }
}

/// `text` ⊕ H(j).
fn mask(text: &[u8], j: &[u8]) -> Wiped<u8> {
    shake(&[j], text.len()).iter().zip(text).map(|(pad, byte)| pad ^ byte).collect()
}

impl<E: Engine<Fp: PrimeField<Prime: SikePrime>>> Sike<E> {
    pub fn new(form: Form, options: Options) -> Self {
        Self(Sidh::new(form, options))
    }

    fn sender_scalar(&self, message: &[u8], public_key: &[u8]) -> Scalar {
        let (layout, sender) = (&self.0.layout, self.0.layout.owner().other());
        layout.scalar_from_random(sender, &shake(&[message, public_key], layout.scalar(sender)))
    }

    /// The owner's j-invariant for each ciphertext that passes the tests that need no secret.
    fn agree(&self, jobs: &[Decapsulation], scalars: &[Scalar]) -> Vec<Result<Agreed>> {
        let (sidh, owner) = (&self.0, self.0.layout.owner());
        let keys = sidh.require_bases(owner, jobs.iter().map(|job| sidh.decode_plain(job.ephemeral_key)).collect());
        let validated = scalars.iter().zip(keys).map(|(k, key)| Ok((k, key?))).collect();
        sidh.agree(
            owner,
            with_survivors(validated, |jobs| sidh.plain_shared_walks(owner, &jobs).into_iter().map(Ok).collect()),
        )
    }

    /// Whether each ciphertext's key is the one that its message leads to.
    fn confirm(&self, jobs: &[(&Decapsulation, Wiped<u8>, Choice)]) -> Vec<Choice> {
        let scalars: Wiped<_> =
            jobs.iter().map(|(job, message, _)| self.sender_scalar(message, job.public_key)).collect();
        let keys = self.0.keys_of(self.0.layout.owner().other(), &scalars);
        jobs.iter()
            .zip(keys)
            .map(|((job, _, valid), key)| *valid & Wiped::from(key).as_slice().ct_eq(job.ephemeral_key))
            .collect()
    }
}

impl<E: Engine<Fp: PrimeField<Prime: SikePrime>>> Kem for Sike<E> {
    fn key_pairs(&self, seeds: &[&[u8]]) -> Vec<(Wiped<u8>, Vec<u8>)> {
        let layout = &self.0.layout;
        let scalars: Wiped<_> = seeds.iter().map(|seed| read_scalar(&seed[layout.message()..])).collect();
        let keys = self.0.keys_of(layout.owner(), &scalars);
        seeds.iter().zip(keys).map(|(seed, key)| ([seed, key.as_slice()].concat().into(), key)).collect()
    }

    fn encapsulate(&self, jobs: &[[&[u8]; 2]], _official_sign: bool) -> Vec<Result<(Vec<u8>, Wiped<u8>)>> {
        let (sidh, sender) = (&self.0, self.0.layout.owner().other());
        let scalars: Wiped<_> = jobs.iter().map(|[key, message]| self.sender_scalar(message, key)).collect();
        let keys: Vec<_> = jobs.iter().map(|[key, _]| *key).collect();
        let shared = sidh
            .shared_walks(sender, &scalars, &keys)
            .into_iter()
            .enumerate()
            .map(|(job, walk)| Ok((job, walk?)))
            .collect();
        let results = with_survivors(shared, |shared| {
            // Both of a sender's walks go to the engine in one list, so that they can share vectors.
            let (indices, shared): (Vec<usize>, Vec<_>) = shared.into_iter().unzip();
            let scalars: Wiped<_> = indices.iter().map(|&job| scalars[job]).collect();
            let mut walks = sidh.public_walks(sender, &scalars, &sidh.pushed_basis(sender));
            walks.extend(shared);
            let walked = sidh.walk(sender, &walks);
            let (public, shared) = walked.split_at(indices.len());
            let seal = |((job, mut ciphertext), agreed): ((usize, Vec<u8>), Agreed)| {
                let message = jobs[job][1];
                ciphertext.extend_from_slice(&mask(message, &agreed.checked()?));
                let secret = shake(&[message, &ciphertext], message.len());
                Ok((ciphertext, secret))
            };
            indices.into_iter().zip(sidh.encode_plain(public)).zip(sidh.j_invariants(shared)).map(seal).collect()
        });
        results
    }

    fn decapsulate(&self, jobs: &[[&[u8]; 2]]) -> Vec<Wiped<u8>> {
        let jobs: Vec<_> = jobs.iter().map(|job| Decapsulation::new(&self.0.layout, job)).collect();
        let scalars: Wiped<_> = jobs.iter().map(|job| read_scalar(job.scalar)).collect();

        let opened = jobs
            .iter()
            .zip(self.agree(&jobs, &scalars))
            .map(|(job, agreed)| agreed.map(|agreed| (job, mask(job.masked_message, &agreed.j), agreed.valid)))
            .collect();
        let verdicts = with_survivors(opened, |opened| {
            self.confirm(&opened)
                .into_iter()
                .zip(opened)
                .map(|(accept, (_, message, _))| Ok((accept, message)))
                .collect()
        });
        let finish = |(job, verdict): (&Decapsulation, Result<(Choice, Wiped<u8>)>)| {
            let mut input = Wiped::from(job.rejection_secret.to_vec());
            if let Ok((accept, message)) = verdict {
                input
                    .iter_mut()
                    .zip(message.iter())
                    .for_each(|(byte, &recovered)| *byte = accept.select_u8(*byte, recovered));
            }
            shake(&[&input, job.ciphertext], input.len())
        };
        jobs.iter().zip(verdicts).map(finish).collect()
    }

    fn validate(&self, key: &[u8]) -> Result<()> {
        self.0.validate(self.0.layout.owner(), key)
    }
}
