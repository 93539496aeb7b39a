//! Making, loading and showing keys and signatures.

use std::collections::HashSet;
use std::fmt;

use aimer::signature::{Keypair, RandomizedSigner, SignatureEncoding, Signer};
use aimer::v3::Aimer128f;
use aimer::{AnySigningKey, Error, Generate, ParameterSet, Signature, SigningKey, VerifyingKey};

use crate::support::from_fn::FromFn;
use crate::support::make_seeded_rng;
use crate::{MESSAGE, get_cause, make_key};

#[test]
fn bytes_round_trip() {
    fn check<P: ParameterSet>() {
        let key = make_key::<P>();
        let (public, signature) = (key.verifying_key(), key.sign(MESSAGE));
        assert_eq!(SigningKey::try_from(key.to_bytes().as_ref()).as_ref(), Ok(&key));
        assert_eq!(VerifyingKey::try_from(public.to_bytes().as_ref()).as_ref(), Ok(&public));
        assert_eq!(Signature::try_from(signature.to_bytes().as_ref()).as_ref(), Ok(&signature));
        assert_eq!(signature.encoded_len(), signature.to_vec().len());

        let other = SigningKey::<P>::generate();
        assert_ne!(key, other);
        assert_eq!(HashSet::from([public.clone(), public, other.verifying_key()]).len(), 2);
    }
    for_each_set!(check() in v3, v2, v260130, samples, v1_samples);
}

#[test]
fn wrong_lengths_are_named() {
    fn check<P: ParameterSet>() {
        assert_wrong_lengths_fail::<SigningKey<P>>("secret key", P::SECRET_KEY_LEN);
        assert_wrong_lengths_fail::<VerifyingKey<P>>("public key", P::PUBLIC_KEY_LEN);
        assert_wrong_lengths_fail::<Signature<P>>("signature", P::SIGNATURE_LEN);
    }
    fn assert_wrong_lengths_fail<T: for<'a> TryFrom<&'a [u8], Error = Error>>(
        of: &'static str,
        expected: usize,
    ) {
        for found in [0, 1, expected - 1, expected + 1, 2 * expected] {
            assert_eq!(
                T::try_from(&vec![7; found]).err(),
                Some(Error::Length { of, expected, found })
            );
        }
    }
    for_each_set!(check() in v3, v2, v260130, samples, v1_samples);
}

#[test]
fn a_secret_key_with_any_damaged_byte_is_rejected() {
    fn check<P: ParameterSet>() {
        for position in 0..P::SECRET_KEY_LEN {
            let mut bytes = make_key::<P>().to_bytes();
            bytes.as_mut()[position] ^= 1 << (position % 8);
            assert_eq!(SigningKey::<P>::try_from(bytes.as_ref()), Err(Error::InconsistentKey));
        }
    }
    for_each_set!(check() in v3, v2);
}

#[test]
fn the_other_schemes_check_their_keys() {
    fn load_damaged_key<P: ParameterSet>(position: usize, bits: u8) -> Option<Error> {
        let mut bytes = make_key::<P>().to_bytes();
        bytes.as_mut()[position] ^= bits;
        SigningKey::<P>::try_from(bytes.as_ref()).err()
    }
    fn check<P: ParameterSet>() {
        for position in 1..P::SECRET_KEY_LEN {
            assert_eq!(
                load_damaged_key::<P>(position, 1 << (position % 8)),
                Some(Error::InconsistentKey)
            );
        }
    }
    check::<aimer::mqom::v3::Cat1Gf2ShorterCt>();
    check::<aimer::mqom::v2::Cat3Gf16FastR5>();
    check::<aimer::v1::L1Param1>();

    // Of the four ways to start a FAEST key, one is ruled out.
    let mut errors =
        [0, 1, 2, 3].map(|bits| load_damaged_key::<aimer::faest::v3::Faest192f>(16, bits));
    errors.sort_by_key(Option::is_some);
    assert_eq!(errors, [None, None, None, Some(Error::InvalidKey)]);
}

#[test]
fn an_aimer_1_key_must_start_with_its_set_s_byte() {
    use aimer::v1::{L1Param1, L1Param2};

    let (key, wrong) =
        (make_key::<L1Param1>(), Some(Error::WrongSetByte { expected: 2, found: 1 }));
    assert_eq!(SigningKey::<L1Param2>::try_from(&key.to_bytes()[..]).err(), wrong);
    let mut bytes = key.as_ref().to_bytes();
    assert_eq!(VerifyingKey::<L1Param2>::try_from(&bytes[..]).err(), wrong);

    // An array converts without a check, and then verifies nothing.
    bytes[0] = 2;
    let result =
        VerifyingKey::<L1Param1>::from(bytes).verify_bytes(MESSAGE, key.sign(MESSAGE).as_ref());
    assert_eq!(result, Err(Error::InvalidSignature));
}

#[test]
fn an_aim2_key_given_to_v3_is_rejected_with_both_causes() {
    let bytes = make_key::<aimer::v260130::Aimer128f>().to_bytes();
    assert!(SigningKey::<aimer::v2::Aimer128f>::try_from(&bytes[..]).is_ok());
    let message = SigningKey::<Aimer128f>::try_from(&bytes[..]).unwrap_err().to_string();
    assert!(message.contains("damaged") && message.contains("AIM2"), "{message}");
}

#[test]
fn a_failing_generator_is_an_error() {
    let failing_after = |mut requests: usize| {
        FromFn(move |bytes: &mut [u8]| {
            bytes[0] = 1;
            requests = requests.checked_sub(1).ok_or(fmt::Error)?;
            Ok::<_, fmt::Error>(())
        })
    };
    let generated = SigningKey::<Aimer128f>::try_generate_from_rng(&mut failing_after(0));
    assert_eq!(generated, Err(fmt::Error));
    let generated = AnySigningKey::generate_from_rng("aimer128f", &mut failing_after(0));
    assert_eq!(generated, Err(Error::Randomness));
    let key = SigningKey::<Aimer128f>::try_generate_from_rng(&mut failing_after(1)).unwrap();
    assert_eq!(
        key.try_sign_with_rng(&mut failing_after(0), MESSAGE).map_err(get_cause),
        Err(Error::Randomness)
    );
    assert_eq!(key.stream().try_sign_with_rng(&mut failing_after(0)), Err(Error::Randomness));
}

#[test]
fn signing_is_hedged_unless_determinism_is_asked_for() {
    let key = make_key::<Aimer128f>();
    assert_ne!(key.sign(MESSAGE), key.sign(MESSAGE));
    assert_ne!(
        key.sign_with_rng(&mut make_seeded_rng(1), MESSAGE),
        key.sign_with_rng(&mut make_seeded_rng(2), MESSAGE)
    );

    let zeros = &mut FromFn(|bytes: &mut [u8]| {
        bytes.fill(0);
        Ok::<_, fmt::Error>(())
    });
    assert_eq!(key.sign_deterministic(MESSAGE), key.try_sign_with_rng(zeros, MESSAGE).unwrap());
}

#[test]
fn one_key_s_deterministic_signatures_under_two_sets_have_different_salts() {
    let fast = make_key::<Aimer128f>();
    let small = SigningKey::<aimer::v3::Aimer128s>::try_from(fast.to_bytes()).unwrap();
    let (fast, small) = (fast.sign_deterministic(MESSAGE), small.sign_deterministic(MESSAGE));
    assert_ne!(fast.as_ref()[..16], small.as_ref()[..16]);
}

#[test]
fn debug_output_has_the_public_key_and_nothing_else_of_the_key() {
    let key = make_key::<Aimer128f>();
    let public = hex::encode(key.verifying_key().to_bytes());
    assert_eq!(
        format!("{key:?}"),
        format!("SigningKey {{ public: VerifyingKey<v3 aimer128f>({public}), .. }}")
    );
    assert!(!format!("{:?}", key.to_bytes()).contains(|c: char| c.is_ascii_digit()));
    assert_eq!(format!("{:?}", key.stream()), format!("Stream {{ key: {key:?}, .. }}"));
    assert_eq!(
        format!("{:?}", AnySigningKey::from(key)),
        format!("SigningKeyOf {{ public: VerifyingKeyOf(v3 aimer128f, {public}), .. }}")
    );
}

/// Checked by the compiler.
const _: () = {
    const fn assert_shareable<T: Clone + Send + Sync>() {}
    assert_shareable::<(SigningKey<Aimer128f>, VerifyingKey<Aimer128f>, Signature<Aimer128f>, Error)>(
    );
    assert_shareable::<(AnySigningKey, aimer::AnyVerifyingKey, aimer::AnySignature)>();
    assert_shareable::<(aimer::Stream<'_, AnySigningKey>, aimer::WithContext<'_, AnySigningKey>)>();
};
