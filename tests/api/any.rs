//! Keys whose set is chosen at run time.

use aimer::signature::{Keypair, Signer, Verifier};
use aimer::{AnySignature, AnySigningKey, AnyVerifyingKey, Error, ParameterSet};

use crate::support::make_seeded_rng;
use crate::{MESSAGE, make_key, read_data};

#[test]
fn each_name_gives_the_typed_key() {
    fn check<P: aimer::DomainSeparated>() {
        let typed = make_key::<P>();
        let hyphenated = P::NAME.replace("aimer", "AIMer-");
        for name in [P::NAME, &P::NAME.to_uppercase(), &hyphenated] {
            let any = AnySigningKey::generate_from_rng(name, &mut make_seeded_rng(1)).unwrap();
            assert_eq!((any.name(), any.verifying_key().name()), (P::NAME, P::NAME));
            assert_eq!(
                AnySigningKey::from_bytes(name, typed.to_bytes().as_ref()).as_ref(),
                Ok(&any)
            );
            assert_eq!(any.to_bytes()[..], *typed.to_bytes().as_ref());

            let public =
                AnyVerifyingKey::from_bytes(name, &any.verifying_key().to_bytes()).unwrap();
            let signature =
                AnySignature::try_from(typed.sign_deterministic(MESSAGE).as_ref()).unwrap();
            assert_eq!(any.sign_deterministic(MESSAGE), signature);
            public.verify(MESSAGE, &signature).unwrap();
        }
    }
    for_each_set!(check() in v3);
}

#[test]
fn an_unknown_name_lists_the_valid_ones() {
    for name in
        ["", "aimer", "128f", "aimer128", "aimer128ff", "aimer--128f", "ml-dsa-44", "aimeé128f"]
    {
        assert_eq!(AnySigningKey::generate(name), Err(Error::UnknownName), "{name}");
    }
    fn assert_listed<P: ParameterSet>() {
        assert!(Error::UnknownName.to_string().contains(P::NAME));
    }
    for_each_set!(assert_listed() in v3);
}

#[test]
fn the_same_bytes_under_another_set_are_another_key() {
    const CAUSES: &str = "of the set v3 aimer128f, not v3 aimer128s, or have its message attached";
    let fast = AnySigningKey::from(make_key::<aimer::v3::Aimer128f>());
    let small = AnySigningKey::from_bytes("aimer128s", &fast.to_bytes()).unwrap();
    assert_ne!(fast, small);
    assert_ne!(fast.verifying_key(), small.verifying_key());
    let error = small.as_ref().verify_bytes(MESSAGE, fast.sign(MESSAGE).as_ref()).unwrap_err();
    assert_eq!(error, Error::Length { of: "signature", expected: 4704, found: 6944 });
    assert!(error.to_string().ends_with(CAUSES), "{error}");
}

#[test]
fn aim2_is_rejected_although_its_feature_is_on() {
    assert_eq!(
        AnySigningKey::from_der(&read_data("bouncycastle/aimer128f.pkcs8.der")),
        Err(Error::InsecureKey)
    );
    assert_eq!(
        AnyVerifyingKey::from_der(&read_data("bouncycastle/aimer256s.spki.der")),
        Err(Error::InsecureKey)
    );
    assert!(Error::InsecureKey.to_string().contains("forge"));

    let bytes = make_key::<aimer::v2::Aimer128f>().to_bytes();
    assert_eq!(AnySigningKey::from_bytes("aimer128f", &bytes[..]), Err(Error::InconsistentKey));
    let signature = read_data("bouncycastle/aimer128f.sig");
    assert_eq!(
        AnySignature::try_from(&signature[..]),
        Err(Error::UnknownSignatureLength { found: 5888 })
    );
    let message = Error::UnknownSignatureLength { found: 5888 }.to_string();
    assert!(message.contains("v2 aimer128f or v260130 aimer128f, or have its"), "{message}");
}
