//! SHAKE: one message at a time, or many in the lanes of a SIMD vector.
//!
//! The hashes of a [`HashBatch`] are short and independent, and fill lanes easily. A
//! [`BufferedXof`] is long, and each of its permutations depends on the previous one. A
//! [`LaneScheduler`] runs both kinds together.

mod batch;
mod buffered;
#[cfg(feature = "_cipher")]
mod grind;
mod keccak;
mod kernel;
mod rate;
mod scheduler;
#[cfg(feature = "_cipher")]
mod sponge;
#[cfg(feature = "_cipher")]
mod sponge_set;
mod squeezer;
#[cfg(test)]
mod tests;
mod xof;

pub use batch::{HashBatch, InputTemplate};
pub use buffered::BufferedXof;
pub use rate::Rate;
pub use scheduler::LaneScheduler;
pub use squeezer::Squeezer;
pub use xof::{Digest, Xof};
#[cfg(feature = "_cipher")]
pub use {grind::ZeroBits, sponge::Sponge, sponge_set::*};
