//! Nothing but the signature itself verifies.

use std::collections::HashSet;

use aimer::rand_core::Rng;
use aimer::signature::{Keypair, RandomizedSigner, Signer, Verifier};
use aimer::{DomainSeparated, ParameterSet, Signature, VerifyingKey};

use crate::support::make_seeded_rng;
use crate::support::spec::Sizes;
use crate::{MESSAGE, make_key};

fn is_accepted<P: ParameterSet>(
    public: &VerifyingKey<P>,
    message: &[u8],
    signature: &[u8],
) -> bool {
    public.verify(message, &Signature::try_from(signature).unwrap()).is_ok()
}

/// Flips one bit in each of the bytes at `positions` in turn.
fn assert_changes_rejected<P: ParameterSet>(
    public: &VerifyingKey<P>,
    signature: &Signature<P>,
    positions: impl Iterator<Item = usize>,
) {
    assert!(is_accepted(public, MESSAGE, signature.as_ref()));
    for position in positions {
        let mut changed = signature.as_ref().to_vec();
        changed[position] ^= 1 << (position % 7);
        assert!(
            !is_accepted(public, MESSAGE, &changed),
            "{} {}, byte {position}",
            P::FORMAT,
            P::NAME
        );
    }
}

/// A byte in each of `elements`, at a different offset in each.
fn pick_element_bytes(
    sizes: &Sizes,
    elements: std::ops::Range<usize>,
) -> impl Iterator<Item = usize> {
    elements.map(|element| element * sizes.element_len + element % sizes.element_len)
}

fn check_each_element<P: ParameterSet>() {
    let (key, sizes) = (make_key::<P>(), Sizes::of::<P>());
    let positions = pick_element_bytes(&sizes, 0..P::SIGNATURE_LEN / sizes.element_len);
    assert_changes_rejected(
        key.as_ref(),
        &key.sign_with_rng(&mut make_seeded_rng(2), MESSAGE),
        positions,
    );
}

#[test]
fn a_change_to_any_element_of_a_v3_signature() {
    for_each_set!(check_each_element() in v3);
}

#[test]
fn a_change_to_any_element_of_an_aim2_signature() {
    for_each_set!(check_each_element() in v2, v260130);
}

/// Every byte in the smallest sets, and a sample in the others.
#[test]
fn a_change_to_a_signature_of_another_scheme() {
    fn check<P: ParameterSet>(step: usize) {
        let (key, last) = (make_key::<P>(), P::SIGNATURE_LEN - 1);
        let positions = (0..last).step_by(step).chain(last - 24..=last);
        assert_changes_rejected(
            key.as_ref(),
            &key.sign_with_rng(&mut make_seeded_rng(2), MESSAGE),
            positions,
        );
    }
    check::<aimer::faest::v3::Faest128f>(1);
    check::<aimer::faest::v2::Faest128f>(1);
    check::<aimer::mqom::v3::Cat1Gf16FastCt>(1);
    check::<aimer::mqom::v3::Cat1Gf16FastOt>(1);
    check::<aimer::mqom::v2::Cat1Gf16FastR5>(1);
    check::<aimer::v1::L1Param1>(3);
    for_each_set!(check(53) in samples, v1_samples);
}

/// With 57 parties, the path of the last has three slots for nodes that do not exist.
#[test]
fn anything_but_zeros_in_an_unused_slot_of_aimer_1() {
    let (key, rng) = (make_key::<aimer::v1::L1Param2>(), &mut make_seeded_rng(2));
    let unused = |signature: &Signature<_>| {
        let slots = signature.as_ref().chunks(16).enumerate();
        slots.filter(|(_, slot)| slot == &[0; 16]).map(|(index, _)| 16 * index).collect::<Vec<_>>()
    };
    let mut signatures = std::iter::repeat_with(|| key.sign_with_rng(rng, MESSAGE)).take(100);
    let signature = signatures.find(|signature| !unused(signature).is_empty()).unwrap();
    let positions = unused(&signature).into_iter().flat_map(|start| start..start + 16);
    assert_changes_rejected(key.as_ref(), &signature, positions);
}

#[test]
fn a_change_to_any_byte_of_a_128f_signature() {
    fn check<P: ParameterSet>() {
        let key = make_key::<P>();
        assert_changes_rejected(
            key.as_ref(),
            &key.sign_with_rng(&mut make_seeded_rng(2), MESSAGE),
            0..P::SIGNATURE_LEN,
        );
    }
    check::<aimer::v3::Aimer128f>();
    check::<aimer::v2::Aimer128f>();
    check::<aimer::v260130::Aimer128f>();
}

/// Signs until every party has been hidden, and changes a repetition that hides each. When the last
/// party is hidden nobody adds the deltas, and only `h1` protects them.
#[test]
fn a_change_under_every_hidden_party() {
    fn check<P: ParameterSet>() {
        let (key, sizes, rng) = (make_key::<P>(), Sizes::of::<P>(), &mut make_seeded_rng(2));
        let mut covered = HashSet::new();
        while covered.len() < sizes.parties {
            let signature = key.sign_with_rng(rng, MESSAGE);
            let mut positions = Vec::new();
            for (repetition, hidden) in
                sizes.find_hidden_parties(signature.as_ref()).into_iter().enumerate()
            {
                if covered.insert(hidden) {
                    // With 256 parties, each party between the ends has one element changed.
                    let all: Vec<_> =
                        pick_element_bytes(&sizes, sizes.locate_proof(repetition)).collect();
                    match hidden {
                        16..255 => positions.push(all[hidden % all.len()]),
                        _ => positions.extend(all),
                    }
                }
            }
            assert_changes_rejected(key.as_ref(), &signature, positions.into_iter());
        }
    }
    for_each_set!(check() in v3, v2);
}

#[test]
fn a_changed_message_or_key() {
    fn check<P: ParameterSet>() {
        let key = make_key::<P>();
        let (public, signature) = (key.verifying_key(), key.sign(MESSAGE));
        for message in [&b""[..], b"release 1.4.3", b"release 1.4.2\0", b"release 1.4."] {
            assert!(!is_accepted(&public, message, signature.as_ref()));
        }
        for position in [1, P::PUBLIC_KEY_LEN - 1] {
            let mut bytes = public.to_bytes();
            bytes.as_mut()[position] ^= 1;
            assert!(!is_accepted(
                &VerifyingKey::<P>::try_from(bytes.as_ref()).unwrap(),
                MESSAGE,
                signature.as_ref()
            ));
        }
    }
    for_each_set!(check() in v3, v2, v260130, samples, v1_samples);
}

#[test]
fn another_context() {
    fn check<P: DomainSeparated>() {
        let key = make_key::<P>();
        let (public, signature) =
            (key.verifying_key(), key.with_context(b"ab").unwrap().sign(b"c"));
        let is_accepted = |context: &[u8], message: &[u8]| {
            public.with_context(context).unwrap().verify(message, &signature).is_ok()
        };
        assert!(is_accepted(b"ab", b"c"));
        for (context, message) in
            [("", "c"), ("ac", "c"), ("ab\0", "c"), ("a", "bc"), ("abc", ""), ("", "abc")]
        {
            assert!(!is_accepted(context.as_bytes(), message.as_bytes()));
        }
    }
    for_each_set!(check() in v3, v260130);
}

/// The key's bytes and the signature's go to every set, cut or padded to its lengths.
#[test]
fn another_set_or_format() {
    fn sign_sample<P: ParameterSet>() {
        let key = make_key::<P>();
        let (public, signature) = (key.verifying_key().to_bytes(), key.sign(MESSAGE));
        for_each_set!(check_sample((P::FORMAT, P::NAME), public.as_ref(), signature.as_ref()) in v3, v2, v260130);
    }
    fn check_sample<P: ParameterSet>(maker: (&str, &str), public: &[u8], signature: &[u8]) {
        let fitted = |bytes: &[u8], len| {
            bytes.iter().copied().chain(std::iter::repeat(0)).take(len).collect::<Vec<_>>()
        };
        let public = VerifyingKey::<P>::try_from(&fitted(public, P::PUBLIC_KEY_LEN)[..]).unwrap();
        assert_eq!(
            is_accepted(&public, MESSAGE, &fitted(signature, P::SIGNATURE_LEN)),
            maker == (P::FORMAT, P::NAME)
        );
    }
    for_each_set!(sign_sample() in v3, v2, v260130);
}

#[test]
fn arbitrary_bytes() {
    fn check<P: ParameterSet>() {
        let mut random = vec![0; P::SIGNATURE_LEN];
        make_seeded_rng(4).fill_bytes(&mut random);
        for bytes in [vec![0; P::SIGNATURE_LEN], vec![0xff; P::SIGNATURE_LEN], random] {
            // A key of AIMer 1 must start with its set's byte.
            let mut public = make_key::<P>().as_ref().to_bytes();
            public.as_mut()[1..].copy_from_slice(&bytes[1..P::PUBLIC_KEY_LEN]);
            match VerifyingKey::<P>::try_from(public.as_ref()) {
                Ok(public) => assert!(!is_accepted(&public, MESSAGE, &bytes)),
                Err(_) => assert!(bytes.iter().all(|&byte| byte == 0), "only zeros are degenerate"),
            }
            assert!(!is_accepted(make_key::<P>().as_ref(), MESSAGE, &bytes));
        }
    }
    for_each_set!(check() in v3, v2, v260130, samples, v1_samples);
}
