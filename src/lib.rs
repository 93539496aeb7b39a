//! The AIMer post-quantum signature scheme.
//!
//! AIMer's secret key is a preimage of a one-way function, and a signature is a zero-knowledge
//! proof of knowing it. This crate has not been audited.
//!
//! ```
//! use aimer::signature::{Keypair, Signer, Verifier};
//! use aimer::{Generate, SigningKey, v3::Aimer128f};
//!
//! let key = SigningKey::<Aimer128f>::generate();
//! let signature = key.sign(b"release 1.4.2");
//! key.verifying_key().verify(b"release 1.4.2", &signature)?;
//! # Ok::<(), aimer::signature::Error>(())
//! ```
//!
//! Use the sets in [`v3`]. **Anyone can forge signatures of the earlier formats**, which are built
//! on AIM2 (IACR ePrint 2026/2235) and AIM. They exist only with the `insecure` features.
//!
//! The features `faest` and `mqom` add two schemes that rest on other assumptions. Their sets go in
//! the same types, as in `SigningKey<faest::v3::Faest128f>`.
//!
//! | To | Use |
//! |---|---|
//! | fix the parameter set at compile time | [`SigningKey`], [`VerifyingKey`], [`Signature`] |
//! | choose it by name or by key file | [`AnySigningKey`], [`AnyVerifyingKey`], [`AnySignature`] |
//! | do the same among several schemes | [`SetList`], [`SigningKeyOf`], [`VerifyingKeyOf`], [`SignatureOf`] |
//! | store a raw key with its set, or identify a key | [`SetId`]; `compute_fingerprint` |
//! | derive a key from a seed | [`SigningKey::from_seed`] |
//! | keep signatures for different purposes apart | [`WithContext`], [`ContextKey`] |
//! | sign a message that does not fit in memory | [`Stream`], [`OwnedStream`] |
//! | sign on a machine that never sees the message | [`Mu`], [`MuOf`] |
//! | sign or verify many messages, faster | [`SigningKey::sign_batch`], [`verify_batch`] |
//! | verify bytes where they lie, and learn why they fail | [`VerifyingKey::verify_bytes`] |
//! | write code for any key | [`ParameterSet`], [`KeyView`], [`Signs`], [`Verifies`] |
//! | read a key file | [`SigningKey::read_pem_file`], [`VerifyingKey::from_pem`] and their like |
//! | write one | [`SigningKey::create_pem_file`], [`VerifyingKey::create_pem_file`] |
//! | encode one in memory | [`pkcs8::EncodePrivateKey`], [`pkcs8::EncodePublicKey`] |
//!
//! # Features
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `std` | yes | `alloc`, `io::Write` on streams, reading and writing key files by path |
//! | `alloc` | yes | large values and scratch space on the heap; keys chosen at run time; batches |
//! | `getrandom` | yes | `generate()`, `Signer` and all else that asks the operating system for randomness |
//! | `pkcs8` | yes | reading DER key files; with `alloc`, also PEM, writing and certificates |
//! | `encryption` | no | key files under a passphrase, read and written |
//! | `serde` | no | public keys and signatures, as hexadecimal in text formats and bytes in others; [`SetId`] |
//! | `fingerprint` | no | `compute_fingerprint` on public keys: the SHA-256 of the DER file |
//! | `hazmat` | no | randomness used exactly as upstream uses it, for known answers |
//! | `faest` | no | the module `faest` |
//! | `mqom` | no | the module `mqom` |
//! | `insecure-aim2` | no | the forgeable formats `v2` and `v260130` |
//! | `insecure-aim1` | no | `alloc`, and the forgeable format `v1` |
//!
//! A feature only adds names. None changes what a type accepts.

#![no_std]
#![deny(unsafe_code)]
// Shared layers offer some items to one scheme only. The build with all features finds dead code.
#![cfg_attr(
    not(all(feature = "internals", feature = "encryption")),
    allow(dead_code, unused_imports, unused_macros)
)]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

// Key files need it only with `std`, and a feature cannot depend on two others.
#[cfg(all(unix, feature = "pkcs8", not(feature = "std")))]
use rustix as _;

#[macro_use]
mod macros;

mod aim;
#[cfg(feature = "insecure-aim1")]
mod aim1;
#[cfg(feature = "insecure-aim2")]
mod aim2;
mod aim3;
mod aimer;
mod arch;
#[cfg(feature = "_cipher")]
mod bavc;
mod bnpp;
mod catalog;
#[cfg(feature = "_cipher")]
mod cipher;
mod encoding;
mod error;
#[cfg(feature = "faest")]
pub mod faest;
mod field;
mod hash;
#[cfg(feature = "hazmat")]
pub mod hazmat;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod keys;
mod memory;
#[cfg(feature = "mqom")]
pub mod mqom;
mod scheme;
#[cfg(test)]
mod testing;

#[cfg(feature = "insecure-aim1")]
pub use self::aim1::sets as v1;
pub use self::aimer::sets::v3;
#[cfg(feature = "insecure-aim2")]
pub use self::aimer::sets::{v2, v260130};
pub use catalog::{SchemeId, SetId};
pub use crypto_common::{Generate, KeyExport, KeyInit, KeySizeUser, TryKeyInit};
#[cfg(feature = "fingerprint")]
pub use encoding::Fingerprint;
#[cfg(feature = "pkcs8")]
pub use error::Detail;
pub use error::Error;
#[cfg(feature = "alloc")]
pub use keys::{
    AnyMu, AnySet, AnySignature, AnySigningKey, AnyVerifyingKey, MuOf, SignatureOf, SigningKeyOf,
    VerifyingKeyOf, verify_batch,
};
pub use keys::{
    ContextKey, Deterministic, DomainSeparated, HasMu, Key, KeyView, MessageDigest, Mu,
    OwnedStream, ParameterSet, Signature, SigningKey, Signs, SignsDeterministically, Stream,
    Verifies, VerifyingKey, WithContext,
};
#[cfg(feature = "pkcs8")]
pub use pkcs8;
#[cfg(feature = "alloc")]
pub use scheme::SetList;
pub use shake::digest;
pub use {rand_core, signature};

/// The back end that this CPU runs: `"portable"`, `"ssse3"`, `"avx2"`, `"avx2-vpclmul"`,
/// `"avx512vl"`, `"avx512"`, `"neon"` or `"neon-sha3"`.
///
/// The fastest one is chosen at run time. For measuring, `--cfg aimer_backend="NAME"` in
/// `RUSTFLAGS` rules out those above `NAME`.
///
/// ```
/// println!("signing with {}", aimer::backend());
/// ```
#[must_use]
pub fn backend() -> &'static str {
    arch::Backend::select_fastest().get_name()
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;

#[cfg(doctest)]
#[doc = include_str!("../docs/formats.md")]
struct FormatsExamples;
