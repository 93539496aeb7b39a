//! Run-time keys over a list of schemes.

use aimer::pkcs8::{DecodePublicKey, EncodePrivateKey, EncodePublicKey, LineEnding};
use aimer::signature::{Keypair, RandomizedSigner, Signer, Verifier};
use aimer::{
    AnySignature, AnySigningKey, AnyVerifyingKey, Error, ParameterSet, SignatureOf, SigningKey,
    SigningKeyOf, VerifyingKeyOf, faest, mqom, v3, verify_batch,
};

use crate::support::make_seeded_rng;
use crate::{MESSAGE, make_key};

type Current = (v3::Aimer, faest::v3::Faest, mqom::v3::Cat1Gf16FastCt);
type BothFormats = (faest::v3::Faest128f, faest::v2::Faest128f);

#[test]
fn each_name_and_each_key_file_gives_the_typed_key() {
    fn check<P: ParameterSet>(spelling: &str) {
        let (typed, chosen) = (
            make_key::<P>(),
            SigningKeyOf::<Current>::generate_from_rng(spelling, &mut make_seeded_rng(1)).unwrap(),
        );
        assert_eq!((chosen.format(), chosen.name()), (P::FORMAT, P::NAME));
        assert_eq!(SigningKeyOf::from_typed(typed.clone()).as_ref(), Ok(&chosen));
        assert_eq!(
            SigningKeyOf::from_pem(&chosen.to_pkcs8_pem(LineEnding::LF).unwrap()).as_ref(),
            Ok(&chosen)
        );

        let signature = typed.sign_with_rng(&mut make_seeded_rng(2), MESSAGE);
        assert_eq!(
            SignatureOf::from_typed(signature),
            Ok(chosen.sign_with_rng(&mut make_seeded_rng(2), MESSAGE))
        );
        let json = serde_json::to_string(&(chosen.verifying_key(), chosen.sign(MESSAGE))).unwrap();
        let (public, signature): (VerifyingKeyOf<Current>, _) =
            serde_json::from_str(&json).unwrap();
        public.verify(MESSAGE, &signature).unwrap();
        assert_eq!(SigningKey::try_from(chosen), Ok(typed));
    }
    check::<v3::Aimer128f>("AIMer-128f");
    check::<faest::v3::FaestEm192f>("FAEST-EM-192f");
    check::<mqom::v3::Cat1Gf16FastCt>("v3 mqom3_cat1_gf16_fast_ct");
}

#[test]
fn the_any_types_accept_no_more_because_features_are_on() {
    let other = SigningKeyOf::<Current>::from_seed("faest_128f", &[1; 32]).unwrap();
    let (public, signature) = (other.verifying_key(), other.sign(MESSAGE));
    assert_eq!(AnySigningKey::generate("faest_128f"), Err(Error::UnknownName));
    assert!(matches!(
        AnySigningKey::from_der(other.to_pkcs8_der().unwrap().as_bytes()),
        Err(Error::WrongAlgorithm(_))
    ));
    assert!(
        AnyVerifyingKey::from_public_key_der(public.to_public_key_der().unwrap().as_bytes())
            .is_err()
    );
    assert!(
        serde_json::from_value::<AnyVerifyingKey>(serde_json::to_value(&public).unwrap()).is_err()
    );
    assert!(AnySignature::try_from(signature.as_ref()).is_err());
    assert!(AnySigningKey::from_typed(make_key::<faest::v3::Faest128f>()).is_err());
}

#[test]
fn a_set_that_the_list_leaves_out_is_named() {
    let old = make_key::<faest::v2::Faest128f>();
    let (der, unlisted) = (
        old.as_ref().to_public_key_der().unwrap(),
        Error::UnlistedSet { found: ("v2", "faest_128f") },
    );
    assert_eq!(VerifyingKeyOf::<Current>::from_der(der.as_bytes()), Err(unlisted.clone()));
    assert!(VerifyingKeyOf::<Current>::from_public_key_der(der.as_bytes()).is_err());
    assert_eq!(SignatureOf::<Current>::from_typed(old.sign(MESSAGE)), Err(unlisted.clone()));
    assert_eq!(SigningKeyOf::<Current>::from_typed(old), Err(unlisted));

    let forgeable = make_key::<aimer::v2::Aimer128f>();
    assert_eq!(
        SigningKeyOf::<Current>::from_der(forgeable.to_pkcs8_der().unwrap().as_bytes()),
        Err(Error::InsecureKey)
    );
    assert!(SigningKeyOf::<Current>::from_typed(forgeable).is_err());
    assert!(SigningKeyOf::<Current>::from_typed(make_key::<aimer::v1::L1Param1>()).is_err());
    assert!(SigningKeyOf::<Current>::generate("v2 aimer128f").is_err());
}

#[test]
fn a_name_that_two_formats_share_needs_its_format() {
    let message = SigningKeyOf::<BothFormats>::generate("faest_128f").unwrap_err().to_string();
    assert!(message.ends_with("v3/faest_128f, v2/faest_128f"), "{message}");

    let bytes = make_key::<faest::v3::Faest128f>().to_bytes();
    let [new, old] = ["v3 faest_128f", "v2 faest_128f"]
        .map(|name| SigningKeyOf::<BothFormats>::from_bytes(name, &bytes[..]).unwrap());
    assert_ne!(new, old);
    assert_ne!(new.verifying_key(), old.verifying_key());
    let signatures = [new.sign(MESSAGE), old.sign(MESSAGE)];
    let items = [(&new, 0), (&old, 1), (&old, 0), (&new, 0)]
        .map(|(key, signer)| (key.as_ref(), MESSAGE, &signatures[signer]));
    assert_eq!(
        verify_batch(&items).iter().map(Result::is_ok).collect::<Vec<_>>(),
        [true, true, false, true]
    );
}
