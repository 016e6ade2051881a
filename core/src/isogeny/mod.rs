//! Isogenies: single steps, and walks of many.

mod stack;
mod step;
mod strategy;
#[cfg(test)]
mod tests;
mod walk;

pub use stack::{Group, Stack};
pub use step::Step;
pub use strategy::Strategy;
pub use walk::{Walk, Walked, walk};
