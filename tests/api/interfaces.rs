//! Contexts, streams, multipart messages and run-time choice all give the same signatures.

use std::io::Write;

use aimer::rand_core::Rng;
use aimer::signature::{
    Keypair, MultipartSigner, MultipartVerifier, RandomizedMultipartSigner, RandomizedSigner,
    Signer, Verifier,
};
use aimer::v3::{Aimer128f, Aimer192f};
use aimer::{AnySigningKey, Error, Mu, ParameterSet, hazmat};

use crate::support::make_seeded_rng;
use crate::{MESSAGE, make_key};

/// Every way in which `$key` signs `$message`, checked in every way. Gives the seeded signature.
macro_rules! check_interfaces {
    ($key:expr, $message:expr) => {{
        let (key, message) = (&$key, $message);
        let parts = [&message[..5], &[], &message[5..]];
        let stream = || {
            let mut stream = key.stream();
            stream.update(parts[0]);
            stream.write_all(parts[2]).unwrap();
            stream
        };

        let reference = key.sign_with_rng(&mut make_seeded_rng(2), message);
        assert_eq!(key.multipart_sign_with_rng(&mut make_seeded_rng(2), &parts), reference);
        assert_eq!(stream().sign_with_rng(&mut make_seeded_rng(2)), reference);
        assert_eq!(stream().try_sign_with_rng(&mut make_seeded_rng(2)).unwrap(), reference);
        assert_eq!(stream().sign_deterministic(), key.sign_deterministic(message));

        let public = key.verifying_key();
        let hedged = [
            key.sign(message),
            key.multipart_sign(&parts),
            stream().sign(),
            stream().try_sign().unwrap(),
        ];
        for signature in hedged.iter().chain([&reference, &key.sign_deterministic(message)]) {
            public.verify(message, signature).unwrap();
            public.multipart_verify(&parts, signature).unwrap();
            let opaque = public.multipart_verify(&parts[..2], signature).unwrap_err();
            assert!(std::error::Error::source(&opaque).is_none());

            let bytes: &[u8] = signature.as_ref();
            assert_eq!(public.verify_bytes(message, bytes), Ok(()));
            assert_eq!(public.verify_bytes(&message[1..], bytes), Err(Error::InvalidSignature));
            assert!(matches!(public.verify_bytes(message, &bytes[1..]), Err(Error::Length { .. })));

            let mut stream = public.stream();
            std::io::copy(&mut &message[..], &mut stream).unwrap();
            assert_eq!(stream.clone().verify(signature), Ok(()));
            assert_eq!(stream.clone().verify_bytes(bytes), Ok(()));
            stream.update(&[0]);
            assert_eq!(stream.verify(signature), Err(Error::InvalidSignature));
        }
        reference.as_ref().to_vec()
    }};
}

#[test]
fn every_combination_agrees() {
    let typed = make_key::<Aimer192f>();
    let any = AnySigningKey::generate_from_rng("aimer192f", &mut make_seeded_rng(1)).unwrap();

    let plain = check_interfaces!(typed, MESSAGE);
    assert_eq!(check_interfaces!(any, MESSAGE), plain);
    assert_eq!(check_interfaces!(typed.with_context(b"").unwrap(), MESSAGE), plain);

    let bound = check_interfaces!(typed.with_context(b"releases").unwrap(), MESSAGE);
    assert_eq!(check_interfaces!(any.with_context(b"releases").unwrap(), MESSAGE), bound);
    assert_eq!(
        check_interfaces!(typed.with_context(b"releases").unwrap().into_owned(), MESSAGE),
        bound
    );
    assert_eq!(
        check_interfaces!(any.with_context(b"releases").unwrap().into_owned(), MESSAGE),
        bound
    );
    assert_ne!(bound, plain);

    check_interfaces!(make_key::<aimer::faest::v3::Faest128f>(), MESSAGE);
    check_interfaces!(make_key::<aimer::mqom::v3::Cat1Gf16FastCt>(), MESSAGE);
    check_interfaces!(make_key::<aimer::v1::L1Param1>(), MESSAGE);

    let aim2 = make_key::<aimer::v260130::Aimer128f>();
    let longest = aim2.with_context(&[9; 255]).unwrap();
    assert_eq!(
        check_interfaces!(longest, MESSAGE),
        check_interfaces!(longest.into_owned(), MESSAGE)
    );
}

#[test]
fn how_a_stream_is_cut_makes_no_difference() {
    fn check<P: ParameterSet>() {
        let (key, mut message) = (make_key::<P>(), vec![0; 1000]);
        make_seeded_rng(3).fill_bytes(&mut message);
        let whole = key.sign_with_rng(&mut make_seeded_rng(2), &message);
        for piece_len in [1, 135, 136, 168, 169] {
            let mut stream = key.stream();
            message.chunks(piece_len).for_each(|piece| stream.update(piece));
            assert_eq!(stream.sign_with_rng(&mut make_seeded_rng(2)), whole);
        }
        key.verifying_key().verify(b"", &key.stream().sign()).unwrap();
    }
    for_each_set!(check() in v3, v2, samples, v1_samples);
}

#[test]
fn a_context_over_255_bytes_is_rejected() {
    let (typed, long) = (make_key::<Aimer128f>(), [0; 256]);
    let any = AnySigningKey::from(typed.clone());
    let errors = [
        typed.with_context(&long).err(),
        typed.verifying_key().with_context(&long).err(),
        any.with_context(&long).err(),
        any.verifying_key().with_context(&long).err(),
    ];
    assert_eq!(errors, [const { Some(Error::ContextTooLong { found: 256 }) }; 4]);
}

#[test]
fn mu_gives_an_ordinary_signature() {
    fn check<P: aimer::HasMu>() {
        let key = make_key::<P>();
        let (mut public, mut secret) = (key.as_ref().stream(), key.stream());
        public.update(MESSAGE);
        secret.update(MESSAGE);
        let mu = Mu::<P>::try_from(public.into_mu().as_ref()).unwrap();
        assert_eq!(mu, secret.into_mu());

        let ordinary = key.sign_with_rng(&mut make_seeded_rng(2), MESSAGE);
        let external = key.sign_mu_with_rng(&mut make_seeded_rng(2), &mu);
        assert_eq!(key.try_sign_mu_with_rng(&mut make_seeded_rng(2), &mu), Ok(external));
        assert_ne!(key.sign_mu(&mu), key.try_sign_mu(&mu).unwrap());
        key.as_ref().verify(MESSAGE, &key.sign_mu(&mu)).unwrap();

        assert_eq!(key.as_ref().verify_mu(&mu, &ordinary), Ok(()));
        let other = key.stream().into_mu();
        assert_eq!(key.as_ref().verify_mu(&other, &ordinary), Err(Error::InvalidSignature));
        assert!(matches!(Mu::<P>::try_from(&mu.as_ref()[1..]), Err(Error::Length { .. })));
    }
    for_each_set!(check() in v3, v2, v260130, samples);
}

#[test]
fn mu_carries_its_context() {
    let key = make_key::<Aimer128f>();
    let view = key.as_ref().with_context(b"releases").unwrap();
    let signature = key.sign_mu(&view.stream().into_mu());
    assert!(view.verify(b"", &signature).is_ok());
    assert!(key.as_ref().verify(b"", &signature).is_err());
}

#[test]
fn aimer_s_ordinary_signatures_are_upstream_s_where_mu_names_the_set() {
    fn check<P: ParameterSet>() {
        let key = make_key::<P>();
        let ordinary = key.sign_with_rng(&mut make_seeded_rng(2), MESSAGE);
        assert_eq!(hazmat::sign(&key, &mut make_seeded_rng(2), MESSAGE), ordinary);
    }
    for_each_set!(check() in v3, v260130);
}
