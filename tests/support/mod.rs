//! What the test suites share.

#![allow(dead_code, unused_macros, reason = "no suite uses all of it")]

#[path = "../../examples/kat/drbg.rs"]
pub mod drbg;
pub mod from_fn;
#[macro_use]
mod sets;
pub mod spec;
#[cfg(target_os = "linux")]
pub mod stack;

use aimer::rand_core::{TryCryptoRng, TryRng, utils};

/// A generator that gives the same bytes on every run.
pub fn make_seeded_rng(seed: u8) -> drbg::Drbg {
    drbg::Drbg::new(&[seed; 48])
}

/// A generator whose every output byte is `byte`.
pub fn make_constant_rng(byte: u8) -> impl aimer::rand_core::CryptoRng {
    from_fn::FromFn(move |bytes: &mut [u8]| {
        bytes.fill(byte);
        Ok::<_, std::convert::Infallible>(())
    })
}
