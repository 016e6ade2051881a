//! The back end for every CPU: rows in plain Rust.
//!
//! It also counts its operations. An increment is lost in the time of a product, whereas a back end
//! of its own would compile every algorithm once more.

use super::counting::{Operation, record};
use super::fp::Arithmetic;
use super::montgomery::Multiplier;

#[derive(Clone, Copy)]
pub struct Portable;

impl Arithmetic for Portable {
    #[inline(always)]
    fn record(operation: Operation, times: u64) {
        record(operation, times);
    }
}

impl Multiplier for Portable {
    #[inline(always)]
    fn row(window: &mut [u64], a: &[u64], b: u64, low: u64, _is_first: bool) -> u64 {
        let (lowest, mut carry) = a[0].carrying_mul_add(b, window[0], low);
        for j in 1..a.len() {
            (window[j - 1], carry) = a[j].carrying_mul_add(b, window[j], carry);
        }
        window[a.len() - 1] = carry;
        lowest
    }
}
