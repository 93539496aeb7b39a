//! AIMer 1, the scheme of the first AIM paper. **Its signatures can be forged.**
//!
//! Its proof is BN++ too, but hardly a byte lies where `bnpp` has it, and N need not be a power of
//! two. So it has a plain prover and verifier of its own, on the same fields and hashes.

mod function;
mod params;
mod parties;
mod prover;
mod scheme;
mod seeds;
pub mod sets;
mod signature;
mod transcript;
mod verifier;
