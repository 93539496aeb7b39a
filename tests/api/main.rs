//! The public API, as a service would use it.

#[macro_use]
#[path = "../support/mod.rs"]
mod support;

mod any;
mod batches;
mod certificates;
mod degenerate_keys;
#[cfg(unix)]
mod disk;
mod encryption;
mod fingerprints;
mod generic;
mod hedging;
mod interfaces;
mod key_files;
mod keys;
mod lists;
mod pem;
mod rejection;
mod run_time_parity;
mod seeds;
mod serde;
mod set_ids;
mod stored;
#[cfg(unix)]
mod subprocess;

use std::path::{Path, PathBuf};

use aimer::{Generate, ParameterSet, SigningKey};

const MESSAGE: &[u8] = b"release 1.4.2";

/// The same key on every run.
fn make_key<P: ParameterSet>() -> SigningKey<P> {
    SigningKey::generate_from_rng(&mut support::make_seeded_rng(1))
}

fn get_data_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../data").join(name)
}

fn read_data(name: &str) -> Vec<u8> {
    std::fs::read(get_data_path(name)).expect(name)
}

/// The [`aimer::Error`] inside a trait's error.
fn get_cause(error: aimer::signature::Error) -> aimer::Error {
    std::error::Error::source(&error).and_then(|source| source.downcast_ref()).cloned().unwrap()
}
