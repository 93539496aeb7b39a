//! Arbitrary signatures, and real ones with arbitrary changes, are rejected without a panic on
//! every back end.

#![no_main]

use std::sync::LazyLock;

use aimer::internals::{on_backend, supported_backends};
use aimer::signature::Signer;
use aimer::{ParameterSet, SigningKey};

#[macro_use]
#[path = "../../tests/support/sets.rs"]
mod sets;

const MESSAGE: &[u8] = b"release 1.4.2";

/// A real signature, and what verifies one under its key.
struct Case(Vec<u8>, Box<Accepts>);

type Accepts = dyn Fn(&[u8]) -> bool + Send + Sync;

static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    fn add<P: ParameterSet>(cases: &mut Vec<Case>) {
        let key = SigningKey::<P>::from_seed(&[1; 32]);
        let signature = key.sign(MESSAGE).into();
        cases.push(Case(
            signature,
            Box::new(move |bytes| key.as_ref().verify_bytes(MESSAGE, bytes).is_ok()),
        ));
    }
    let mut cases = Vec::new();
    for_each_set!(add(&mut cases) in v3, v2, v260130, samples, v1_samples);
    cases
});

// Random bytes alone would seldom get past grinding, so a change may also be short.
libfuzzer_sys::fuzz_target!(|input: (u8, u8, u16, bool, &[u8])| {
    let (set, backend, start, is_repeated, change) = input;
    let (Case(real, accepts), backends) =
        (&CASES[usize::from(set) % CASES.len()], supported_backends());
    let (mut changed, len) = (real.clone(), if is_repeated { real.len() } else { change.len() });
    let bytes = changed[usize::from(start) % real.len()..].iter_mut();
    bytes.zip(change.iter().cycle().take(len)).for_each(|(byte, change)| *byte ^= change);
    on_backend(backends[usize::from(backend) % backends.len()], || {
        assert_eq!(accepts(&changed), changed == *real)
    });
});
