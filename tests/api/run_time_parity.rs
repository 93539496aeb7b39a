//! Run-time keys do all that typed ones do, with the same bytes.

use aimer::digest::Update;
use aimer::pkcs8::spki::AssociatedAlgorithmIdentifier;
use aimer::signature::{
    DigestSigner, DigestVerifier, RandomizedDigestSigner, RandomizedSigner, Signer, Verifier,
};
use aimer::{
    AnyMu, AnySignature, AnySigningKey, Error, HasMu, MessageDigest, Mu, MuOf, ParameterSet,
    SignatureOf, SigningKeyOf, faest, mqom, v3,
};

use crate::support::make_seeded_rng;
use crate::{MESSAGE, make_key};

type Narrow = (v3::Aimer128f, faest::v3::Faest128f);
type Wide = (Narrow, v3::Aimer256f, mqom::v3::Cat1Gf16FastCt);

fn make_erased_key<P: ParameterSet>() -> SigningKeyOf<Wide> {
    SigningKeyOf::from_typed(make_key::<P>()).unwrap()
}

#[test]
fn contexts_work_where_the_format_has_them() {
    let (typed, key) = (make_key::<v3::Aimer128f>(), make_erased_key::<v3::Aimer128f>());
    let signature = key.with_context(b"tenant").unwrap().sign_deterministic(MESSAGE);
    assert_eq!(
        signature.as_ref(),
        typed.with_context(b"tenant").unwrap().sign_deterministic(MESSAGE).as_ref()
    );
    key.as_ref().with_context(b"tenant").unwrap().verify(MESSAGE, &signature).unwrap();
    assert!(key.as_ref().verify(MESSAGE, &signature).is_err());

    for key in
        [make_erased_key::<faest::v3::Faest128f>(), make_erased_key::<mqom::v3::Cat1Gf16FastCt>()]
    {
        let expected = Error::ContextUnsupported { set: (key.format(), key.name()) };
        assert!(expected.to_string().contains(&key.get_set_id().to_string()));
        assert_eq!(key.with_context(b"tenant").unwrap_err(), expected);
        assert_eq!(key.as_ref().with_context(b"").unwrap_err(), expected);
    }
}

#[test]
fn a_run_time_mu_signs_as_the_typed_one_does() {
    fn check<P: HasMu>() {
        let (typed, key) = (make_key::<P>(), make_erased_key::<P>());
        let (mut typed_stream, mut stream) = (typed.stream(), key.as_ref().stream());
        typed_stream.update(MESSAGE);
        stream.update(MESSAGE);
        let (typed_mu, mu) = (typed_stream.into_mu(), stream.into_mu());
        assert_eq!((mu.get_set_id(), mu.as_ref()), (P::ID, typed_mu.as_ref()));
        assert_eq!(MuOf::from_bytes(&P::ID.to_string(), mu.as_ref()), Ok(mu));
        assert_eq!((MuOf::from_typed(typed_mu), Mu::try_from(mu)), (Ok(mu), Ok(typed_mu)));

        let signature = key.sign_mu_with_rng(&mut make_seeded_rng(2), &mu).unwrap();
        assert_eq!(
            signature.as_ref(),
            typed.sign_mu_with_rng(&mut make_seeded_rng(2), &typed_mu).as_ref()
        );
        key.as_ref().verify(MESSAGE, &signature).unwrap();
        assert_eq!(key.as_ref().verify_mu(&mu, &key.sign_mu(&mu).unwrap()), Ok(()));
        assert_eq!(
            key.as_ref().verify_mu(&key.stream().into_mu(), &signature),
            Err(Error::InvalidSignature)
        );
    }
    check::<v3::Aimer256f>();
    check::<faest::v3::Faest128f>();
    check::<mqom::v3::Cat1Gf16FastCt>();
}

#[test]
fn a_mu_of_another_set_is_rejected_even_at_the_same_length() {
    let (key, other) =
        (make_erased_key::<v3::Aimer128f>(), make_erased_key::<faest::v3::Faest128f>());
    let (mu, signature) = (other.stream().into_mu(), key.sign(b""));
    let expected = Error::WrongSet { expected: ("v3", "faest_128f"), found: ("v3", "aimer128f") };
    assert_eq!(key.sign_mu(&mu), Err(expected.clone()));
    assert_eq!(key.as_ref().verify_mu(&mu, &signature), Err(expected));
    assert!(matches!(Mu::<v3::Aimer128f>::try_from(mu), Err(Error::WrongSet { .. })));
    assert!(matches!(
        AnyMu::from_bytes("aimer256f", mu.as_ref()),
        Err(Error::Length { expected: 64, .. })
    ));
}

#[test]
fn values_convert_to_any_list_that_has_their_set() {
    let key = make_erased_key::<faest::v3::Faest128f>();
    let (narrow, signature) = (key.try_convert::<Narrow>().unwrap(), key.sign(MESSAGE));
    key.as_ref()
        .try_convert::<Narrow>()
        .unwrap()
        .verify(MESSAGE, &signature.try_convert().unwrap())
        .unwrap();
    assert_eq!(narrow.try_convert().as_ref(), Ok(&key));
    assert_eq!(narrow.stream().into_mu().try_convert(), Ok(key.stream().into_mu()));

    let unlisted = Error::UnlistedSet { found: ("v3", "faest_128f") };
    assert_eq!(key.try_convert::<v3::Aimer>().unwrap_err(), unlisted);
    assert_eq!(key.as_ref().try_convert::<v3::Aimer>().unwrap_err(), unlisted);
    assert_eq!(key.stream().into_mu().try_convert::<v3::Aimer>().unwrap_err(), unlisted);
    assert_eq!(
        signature.try_convert::<v3::Aimer>(),
        Err(Error::UnknownSignatureLength { found: 5170 })
    );
}

#[test]
fn an_owned_stream_outlives_its_scope_and_its_thread() {
    let (typed, key) = (make_key::<v3::Aimer128f>(), make_erased_key::<v3::Aimer128f>());
    let expected = typed.sign_deterministic(MESSAGE);
    let mut streams = (
        typed.clone().into_stream(),
        key.with_context(b"").unwrap().into_owned().into_stream(),
        typed.as_ref().clone().into_stream(),
        key.as_ref().with_context(b"other").unwrap().into_owned().into_stream(),
    );
    drop((typed, key));
    let finish = move || {
        streams.0.update(MESSAGE);
        streams.1.update(MESSAGE);
        streams.2.update(MESSAGE);
        streams.3.update(MESSAGE);
        assert_eq!(streams.0.sign_deterministic(), expected);
        assert_eq!(streams.1.sign_deterministic().as_ref(), expected.as_ref());
        assert_eq!(streams.2.verify(&expected), Ok(()));
        assert_eq!(streams.3.verify_bytes(expected.as_ref()), Err(Error::InvalidSignature));
    };
    std::thread::spawn(finish).join().unwrap();
}

#[test]
fn the_digest_traits_give_ordinary_signatures() {
    fn check<S: PartialEq, K, V>(key: &K, public: &V)
    where
        K: DigestSigner<MessageDigest, S>
            + RandomizedDigestSigner<MessageDigest, S>
            + RandomizedSigner<S>,
        V: DigestVerifier<MessageDigest, S> + Verifier<S>,
    {
        let update =
            |digest: &mut MessageDigest| MESSAGE.chunks(5).for_each(|part| digest.update(part));
        let signature = key.sign_with_rng(&mut make_seeded_rng(2), MESSAGE);
        assert!(key.sign_digest_with_rng(&mut make_seeded_rng(2), update) == signature);
        public.verify(MESSAGE, &key.sign_digest(update)).unwrap();

        let try_update = |digest: &mut MessageDigest| {
            update(digest);
            Ok(())
        };
        public.verify_digest(try_update, &signature).unwrap();
        assert!(public.verify_digest(|_| Ok(()), &signature).is_err());
        let fail = |digest: &mut MessageDigest| {
            try_update(digest).and(Err(aimer::signature::Error::new()))
        };
        assert!(
            key.try_sign_digest(fail).is_err() && public.verify_digest(fail, &signature).is_err()
        );
    }
    let (typed, key) = (make_key::<v3::Aimer256f>(), make_erased_key::<mqom::v3::Cat1Gf16FastCt>());
    check(&typed, typed.as_ref());
    check(&typed.with_context(b"a").unwrap(), &typed.as_ref().with_context(b"a").unwrap());
    check(&key, key.as_ref());
}

#[test]
fn a_set_has_the_algorithm_identifier_of_its_signatures() {
    assert_eq!(
        v3::Aimer128s::ALGORITHM_IDENTIFIER,
        aimer::Signature::<v3::Aimer128s>::ALGORITHM_IDENTIFIER
    );
    assert_ne!(
        faest::v3::Faest128f::ALGORITHM_IDENTIFIER,
        faest::v2::Faest128f::ALGORITHM_IDENTIFIER
    );
}

#[test]
fn a_length_error_names_both_causes() {
    // With a message of 2,240 bytes attached, a 128s signature has the length of a 128f one.
    let key = AnySigningKey::generate("aimer128s").unwrap();
    let attached = [&[0; 2240], key.sign(&[0; 2240]).as_ref()].concat();
    let get_message = |len: usize| {
        key.as_ref().verify_bytes(&[0; 2240], &attached[..len]).unwrap_err().to_string()
    };
    assert!(get_message(6944).ends_with(
        "may be of the set v3 aimer128f, not v3 aimer128s, or have its message attached"
    ));
    assert!(get_message(4737).ends_with("may be of another set, or have its message attached"));
    assert!(get_message(4160).ends_with("not v3 aimer128s, or be truncated"));

    let message = AnySignature::try_from(&attached[..5888]).unwrap_err().to_string();
    assert!(
        message.contains("may be of the set v2 aimer128f") && message.ends_with("message attached"),
        "{message}"
    );
    assert!(
        SignatureOf::<Wide>::try_from(&attached[..4737])
            .unwrap_err()
            .to_string()
            .ends_with("message attached")
    );
}
