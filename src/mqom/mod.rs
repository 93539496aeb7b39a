//! MQOM, a signature whose security rests on random quadratic equations.
//!
//! The secret key solves the equations, and a signature is a zero-knowledge proof of knowing it.
//! Its sets go wherever AIMer's do, but have no contexts.
//!
//! ```
//! use aimer::signature::{Keypair, Signer, Verifier};
//! use aimer::{Generate, SigningKey, mqom::v3::Cat1Gf16FastCt};
//!
//! let key = SigningKey::<Cat1Gf16FastCt>::generate();
//! key.verifying_key().verify(b"release 1.4.2", &key.sign(b"release 1.4.2"))?;
//! # Ok::<(), aimer::signature::Error>(())
//! ```
//!
//! Categories 1, 3 and 5 are 128, 192 and 256 bits of security. `Fast`, `Short` and `Shorter` trade
//! time for size. `Ot` is a little slower than `Ct`, and rests on a weaker assumption.

mod alpha;
mod coefficients;
mod equations;
mod grinding;
mod kernels;
mod line_commitment;
mod lines;
mod params;
mod prg;
mod prover;
mod scheme;
mod sets;
mod signature;
#[cfg(test)]
mod tests;
mod transcript;
mod tweak;
mod verifier;

pub use sets::{v2, v3};
