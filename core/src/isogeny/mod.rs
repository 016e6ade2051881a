//! Isogenies: single steps, and walks of many.

mod odd;
mod packed;
mod pair;
mod stack;
mod step;
mod strategy;
#[cfg(test)]
mod tests;
mod walk;

pub use odd::{IsogenyMethod, OddIsogenies, Outcome};
pub use stack::{Group, Stack};
pub use step::Step;
pub use strategy::Strategy;
pub use walk::{Dual, Walk, Walked, pull_back, walk};
