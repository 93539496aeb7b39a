//! Hooks for this repository's tests, benchmarks and fuzzers. They may change in any release.
//!
//! Each kernel is offered on plain limbs, and runs on the thread's current back end.

#![allow(missing_docs)]

mod backends;
mod fields;
mod hashes;

pub use backends::{BACKENDS, batch_len, on_backend, supported_backends};
pub use fields::{BitMatrix, Limbs, add_products, divide_each, raise_each, raise_to_mersenne};
pub use hashes::{LaneOutput, LaneWork};
