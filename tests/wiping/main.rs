//! No secret stays behind in freed memory, on the stack or in a register, on any back end.

#[macro_use]
#[path = "../support/mod.rs"]
mod support;

mod family;
#[cfg(target_os = "linux")]
mod files;
mod freed;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod registers;
mod secrets;

use std::hint::black_box;
use std::mem::forget;

use aimer::internals::{on_backend, supported_backends};
use aimer::pkcs8::der::oid::AssociatedOid;
use aimer::pkcs8::{EncodePrivateKey, LineEnding};
use aimer::signature::RandomizedSigner;
use aimer::v3::Aimer128f;
use aimer::{AnySigningKey, Generate, ParameterSet, Signature, SigningKey};
use freed::capture_freed_blocks;
use secrets::Secrets;
use support::from_fn::FromFn;

const MESSAGE: &[u8] = b"message";
const SEED: [u8; 32] = *b"the seed of a key, in 32 bytes..";
const RND: [u8; 32] = *b"randomness that hedges a signer!";

/// Answers every request with the start of `bytes`, and keeps no copy of its own.
fn make_repeating_rng(bytes: &'static [u8]) -> impl aimer::rand_core::CryptoRng {
    FromFn(|request: &mut [u8]| {
        request.copy_from_slice(&bytes[..request.len()]);
        Ok::<_, std::convert::Infallible>(())
    })
}

fn generate<P: ParameterSet>() -> SigningKey<P> {
    SigningKey::generate_from_rng(&mut make_repeating_rng(&SEED))
}

fn sign<P: ParameterSet>(key: &SigningKey<P>) -> Signature<P> {
    key.sign_with_rng(&mut make_repeating_rng(&RND), MESSAGE)
}

/// Every operation that handles a secret, by name. The batch is long enough to use every slot.
/// Signatures are not freed, because their nodes are among what is looked for.
fn for_each_operation<P: ParameterSet>(mut check: impl FnMut(&str, &(dyn Fn() + Sync))) {
    let key = generate::<P>();
    let bytes = key.to_bytes();
    let batch = [MESSAGE; 5];
    let operations: [(&str, &(dyn Fn() + Sync)); 5] = [
        ("generating", &|| drop(black_box(generate::<P>()))),
        ("deriving", &|| drop(black_box(SigningKey::<P>::from_seed(&RND)))),
        ("loading", &|| drop(black_box(SigningKey::<P>::try_from(bytes.as_ref())))),
        ("signing", &|| forget(black_box(sign(&key)))),
        ("signing a batch", &|| {
            forget(black_box(key.sign_batch_with_rng(&mut make_repeating_rng(&RND), &batch)))
        }),
    ];
    for backend in supported_backends() {
        for (name, operation) in operations {
            let case = format!("{name}, {backend} {} {}", P::FORMAT, P::NAME);
            check(&case, &|| on_backend(backend, operation));
        }
    }
}

#[test]
fn no_freed_block_holds_a_secret() {
    fn check<P: ParameterSet + AssociatedOid>() {
        let secrets = Secrets::of::<P>();
        for_each_operation::<P>(|case, operation| {
            assert_eq!(secrets.find_in(&capture_freed_blocks(operation)), None, "{case}");
        });
        let freed = capture_freed_blocks(|| {
            let pem = generate::<P>().to_pkcs8_pem(LineEnding::LF).unwrap();
            black_box(SigningKey::<P>::from_pem(&pem).unwrap().clone());
            black_box(AnySigningKey::from_pem(&pem).map(|key| key.to_bytes()).ok());
        });
        assert_eq!(secrets.find_in(&freed), None, "{} {}", P::FORMAT, P::NAME);
    }
    for_each_set!(check() in v3, v2);
}

/// A search cannot see secrets that are sliced or masked, so this checks the wipe's reach too.
#[cfg(target_os = "linux")]
#[test]
fn the_stack_is_wiped_as_deep_as_it_was_used() {
    fn check<P: ParameterSet>() {
        let secrets = Secrets::of::<P>();
        for_each_operation::<P>(|case, operation| {
            let stack = support::stack::capture_stack(operation);
            assert!(support::stack::is_deepest_frame_wiped(&stack), "{case}");
            assert_eq!(secrets.find_in(&stack), None, "{case}");
        });
    }
    for_each_set!(check() in v3, v2);
}

#[test]
fn an_injected_leak_is_found() {
    let (secrets, key) = (Secrets::of::<Aimer128f>(), generate::<Aimer128f>());
    assert_eq!(
        secrets.find_in(&capture_freed_blocks(|| drop(black_box(key.to_bytes().to_vec())))),
        Some("pt")
    );
    #[cfg(target_os = "linux")]
    {
        use support::stack::{capture_stack, is_deepest_frame_wiped};

        assert_eq!(secrets.find_in(&capture_stack(|| _ = black_box(*key.to_bytes()))), Some("pt"));
        // Verifying has no secrets, and wipes nothing.
        let signature = sign(&key);
        assert!(!is_deepest_frame_wiped(&capture_stack(|| key
            .as_ref()
            .verify_bytes(MESSAGE, signature.as_ref())
            .unwrap())));
    }
}
