//! Small pieces of work for benchmarks.

use crate::api::backend::{Runner, WithEngine};
use crate::engine::Engine;
use crate::error::Result;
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

/// The odd prime degrees of a CSIDH, CSURF or B-SIDH scheme, ascending.
pub fn degrees(scheme: &Scheme) -> Result<Vec<u32>> {
    Ok(scheme.single_isogenies()?.degrees().to_vec())
}

/// The √élu paper's benchmark: each call computes a codomain and one image, projectively and without checks.
pub fn isogeny_workload(scheme: &Scheme, degree: u32) -> Result<Box<dyn Fn() + '_>> {
    scheme.single_isogenies()?.workload(degree)
}

/// A curve and the x of a point of order `degree` on it, as [`Scheme::isogeny`] takes them.
pub fn isogeny_sample(scheme: &Scheme, degree: u32) -> Result<[Vec<u8>; 2]> {
    scheme.single_isogenies()?.sample(degree)
}
