//! The stack that the portable back end needs when there is no heap.
//!
//!     RUSTFLAGS='--cfg aimer_backend="portable"' cargo test --release -p bare --features family --test stack -- --nocapture

#[path = "../../../examples/kat/drbg.rs"]
mod drbg;
#[macro_use]
#[path = "../../../tests/support/sets.rs"]
mod sets;
#[path = "../../../tests/support/stack.rs"]
mod stack;

use std::hint::black_box;

use aimer::signature::{RandomizedSigner, Verifier};
use aimer::{Generate, ParameterSet, Signature, SigningKey, VerifyingKey};

fn check<P: ParameterSet>(fits: &mut bool) {
    let rng = &mut drbg::Drbg::new(&[1; 48]);
    let key = SigningKey::<P>::generate_from_rng(rng);
    let signature = key.sign_with_rng(rng, b"message");
    let (secret, public) = (key.to_bytes(), key.as_ref().to_bytes());

    // Each task holds its own result, and that one copy does not count.
    let beyond = |result_len: usize, task: &mut (dyn FnMut() + Send)| {
        stack::capture_stack(task).len() - result_len
    };
    let key_len = size_of::<SigningKey<P>>();
    let used = [
        beyond(key_len, &mut || _ = black_box(&SigningKey::<P>::generate_from_rng(rng))),
        beyond(key_len, &mut || _ = black_box(&SigningKey::<P>::try_from(secret.as_ref()))),
        beyond(size_of::<VerifyingKey<P>>(), &mut || {
            _ = black_box(&VerifyingKey::<P>::try_from(public.as_ref()))
        }),
        beyond(size_of::<Signature<P>>(), &mut || {
            _ = black_box(&key.sign_with_rng(rng, b"message"))
        }),
        beyond(0, &mut || key.as_ref().verify(b"message", &signature).unwrap()),
    ];
    let [generate, load_secret, load_public, sign, verify] = used.map(|bytes| bytes.div_ceil(1024));
    println!(
        "{} {}: key {key_len} bytes; KiB to generate {generate}, load {load_secret} and {load_public}, sign {sign}, verify {verify}",
        P::FORMAT,
        P::NAME
    );
    let limit = match P::NAME {
        "aimer128f" => 32,
        name if name.contains("128") || name.contains("cat1") => 64,
        name if name.starts_with("aimer") => 128,
        _ => 192,
    };

    let after_signing = stack::capture_stack(|| _ = black_box(&key.sign_with_rng(rng, b"message")));
    assert!(stack::is_deepest_frame_wiped(&after_signing), "signing went deeper than it wiped");
    let after_loading =
        stack::capture_stack(|| _ = black_box(&SigningKey::<P>::try_from(secret.as_ref())));
    assert!(stack::is_deepest_frame_wiped(&after_loading), "loading went deeper than it wiped");
    *fits &= used.iter().all(|&bytes| bytes <= limit * 1024);
}

#[test]
fn every_set_fits() {
    assert_eq!(aimer::backend(), "portable");
    let mut fits = true;
    for_each_set!(check(&mut fits) in v3, v2);
    #[cfg(feature = "family")]
    for_each_set!(check(&mut fits) in faest::v3, faest::v2, mqom::v3, mqom::v2);
    assert!(fits);
}
