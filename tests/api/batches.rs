//! A batch equals the same calls made one by one.

use std::fmt;

use aimer::internals::{on_backend, supported_backends};
use aimer::signature::{Keypair, RandomizedSigner, Signer};
use aimer::v3::Aimer128f;
use aimer::{AnySigningKey, Error, ParameterSet, Signature, SigningKey, verify_batch};

use crate::make_key;
use crate::support::from_fn::FromFn;
use crate::support::make_seeded_rng;

fn make_messages(count: usize) -> Vec<&'static [u8]> {
    (0..count).map(|index| &[0x5a; 4000][..index * 97]).collect()
}

#[test]
fn signatures_are_those_of_a_loop() {
    fn check<P: ParameterSet>() {
        let key = make_key::<P>();
        for count in if P::NAME == "aimer128f" { 0..12 } else { 6..7 } {
            let (messages, rng) = (make_messages(count), &mut make_seeded_rng(2));
            let looped: Vec<_> =
                messages.iter().map(|message| key.sign_with_rng(rng, message)).collect();
            assert_eq!(key.sign_batch_with_rng(&mut make_seeded_rng(2), &messages), looped);
        }
    }
    for backend in supported_backends() {
        on_backend(backend, || for_each_set!(check() in v3, v2));
    }
    for_each_set!(check() in samples, v1_samples);
}

#[test]
fn an_invalid_item_changes_no_other_result() {
    fn check<P: ParameterSet>() {
        let keys = [0, 1, 2].map(|seed| SigningKey::<P>::from_seed(&[seed; 32]));
        let messages = make_messages(9);
        let mut signatures: Vec<_> = (0..9).map(|i| keys[i % 3].sign(messages[i])).collect();
        // In AIMer the first breaks `h1`, and the last only `h2`.
        for (index, byte) in [(1, 0), (8, P::SIGNATURE_LEN - 1)] {
            let mut bytes = signatures[index].as_ref().to_vec();
            bytes[byte] ^= 1;
            signatures[index] = Signature::try_from(bytes).unwrap();
        }
        let mut items: Vec<_> =
            (0..9).map(|i| (keys[i % 3].as_ref(), messages[i], &signatures[i])).collect();
        items[4].0 = keys[0].as_ref();

        let result = |i| if [1, 4, 8].contains(&i) { Err(Error::InvalidSignature) } else { Ok(()) };
        for count in [0, 1, 2, 9] {
            assert_eq!(verify_batch(&items[..count]), (0..count).map(result).collect::<Vec<_>>());
        }
    }
    for backend in supported_backends() {
        on_backend(backend, || for_each_set!(check() in v3, v2));
    }
    for_each_set!(check() in samples, v1_samples);
}

#[test]
fn views_and_run_time_keys_have_batches() {
    let (typed, messages) = (make_key::<Aimer128f>(), make_messages(3));
    let (view, any) = (typed.with_context(b"tokens").unwrap(), AnySigningKey::from(typed.clone()));
    let signatures = view.try_sign_batch_with_rng(&mut make_seeded_rng(2), &messages).unwrap();
    assert_eq!(signatures[0], view.sign_with_rng(&mut make_seeded_rng(2), messages[0]));
    let owned = any.with_context(b"tokens").unwrap().into_owned();
    assert_eq!(
        owned.sign_batch_with_rng(&mut make_seeded_rng(2), &messages)[2],
        signatures[2].clone().into()
    );

    let (right, wrong) = (view.verifying_key(), typed.as_ref().with_context(b"other").unwrap());
    assert_eq!(
        verify_batch(&[
            (&wrong, messages[0], &signatures[0]),
            (&right, messages[1], &signatures[1])
        ]),
        [Err(Error::InvalidSignature), Ok(())]
    );
}

#[test]
fn run_time_keys_of_several_sets_share_a_batch() {
    let keys = ["aimer128f", "aimer192f"].map(|name| AnySigningKey::generate(name).unwrap());
    let signatures = keys.each_ref().map(|key| key.try_sign_batch(&[b"m"]).unwrap().remove(0));
    let pairs = [(0, 0), (0, 0), (0, 1), (0, 0), (1, 1), (1, 0), (1, 1), (0, 0)];
    let items =
        pairs.map(|(key, signature)| (keys[key].as_ref(), &b"m"[..], &signatures[signature]));
    let looped =
        items.map(|(key, message, signature)| key.verify_bytes(message, signature.as_ref()));
    assert_eq!(looped.iter().filter(|result| result.is_ok()).count(), 6);
    assert_eq!(verify_batch(&items), looped);
}

#[test]
fn a_generator_that_fails_midway_is_an_error() {
    let key = AnySigningKey::from(make_key::<Aimer128f>());
    for successes in [0_usize, 1, 6] {
        let mut left = successes;
        let rng = &mut FromFn(|_: &mut [u8]| {
            left = left.checked_sub(1).ok_or(fmt::Error)?;
            Ok::<_, fmt::Error>(())
        });
        assert_eq!(key.try_sign_batch_with_rng(rng, &make_messages(7)), Err(Error::Randomness));
    }
}
