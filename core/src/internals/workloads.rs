//! Small pieces of work for benchmarks.

use crate::api::backend::{Runner, WithEngine};
use crate::engine::Engine;
use crate::field::{Element, Field, Pack, PrimeField};
use crate::params::Prime;
use crate::{Backend, Scheme};
use std::hint::black_box;

/// Computes `count` products in the set's Fp, each depending on the last; `ifma` takes eight such chains at once.
/// `count` should be a multiple of 8.
pub fn field_products(scheme: &Scheme, count: usize) {
    scheme.set().kind.dispatch(scheme.runner, Products(count));
}

struct Products(usize);

impl<P: Prime> WithEngine<P> for Products {
    type Output = ();

    fn build<E: Engine<Fp: PrimeField<Prime = P>>>(self) {
        let factor = E::Wide::splat(E::Fp::from_u64(black_box(3)));
        E::Wide::tuned(|| black_box((0..self.0 / E::Wide::LANES).fold(factor, |product, _| product * factor)));
    }
}

/// Executes about `count` 52-bit multiply-add instructions at the CPU's peak rate, and returns how many.
/// Returns `None` if the CPU has none.
pub fn peak_multiply_adds(count: u64) -> Option<u64> {
    Runner::detect(Backend::Ifma).ok()?.peak_multiply_adds(count)
}
