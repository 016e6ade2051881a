//! The library through its public interface. One binary, so that it links once.

mod batches;
mod costs;
mod hostile;
mod kem_traits;
mod known_answers;
mod odd_degrees;
mod support;
mod vectors;
