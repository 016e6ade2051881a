//! Benchmarks: from a plan to cases, from cases to samples and counts, and from those to reports and verdicts.

// Each module uses only those above it.
mod clock;
mod machine;
mod statistics;

mod op;

pub mod plan;
mod workload;

pub mod cases;
mod counting;
mod phases;
mod prepared;
mod sampler;

pub mod gate;
pub mod measure;
pub mod worker;

pub mod against;
pub mod baseline;

pub use op::Op;
