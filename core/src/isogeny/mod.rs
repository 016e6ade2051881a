//! Isogenies: single steps, and walks of many.

mod dual;
mod odd;
mod packed;
mod pair;
mod stack;
mod step;
mod strategy;
#[cfg(test)]
mod tests;
mod walk;

pub use dual::{Dual, DualJob, pull_back};
pub use odd::{IsogenyMethod, OddIsogenies, Outcome};
pub use stack::{Group, Stack};
pub use step::Step;
pub use strategy::Strategy;
pub use walk::{Walk, Walked, walk};
