//! FAEST, a signature whose security rests on AES alone.
//!
//! The secret key is an AES key, and a signature is a zero-knowledge proof of knowing it. Its sets
//! go wherever AIMer's do, but have no contexts.
//!
//! ```
//! use aimer::signature::{Keypair, Signer, Verifier};
//! use aimer::{Generate, SigningKey, faest::v3::Faest128f};
//!
//! let key = SigningKey::<Faest128f>::generate();
//! key.verifying_key().verify(b"release 1.4.2", &key.sign(b"release 1.4.2"))?;
//! # Ok::<(), aimer::signature::Error>(())
//! ```
//!
//! An `f` set is about six times as fast as its `s` set, whose signatures are a fifth smaller. The
//! `Em` sets are smaller and faster still, but assume that Rijndael is a good public permutation.

mod constraints;
mod correlation;
mod kernels;
mod masks;
mod owf;
mod params;
mod prg;
mod prover;
mod quicksilver;
mod scheme;
mod sets;
mod signature;
#[cfg(test)]
mod tests;
mod transcript;
mod verifier;
mod vole;
mod vole_hash;
mod wires;
mod zk_hash;

pub use sets::{v2, v3};
