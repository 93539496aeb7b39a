//! Keys that anyone could sign with, such as an unfilled buffer gives.

use aimer::pkcs8::der::asn1::{BitStringRef, OctetStringRef};
use aimer::pkcs8::der::{Decode, Encode};
use aimer::pkcs8::{
    DecodePrivateKey, EncodePrivateKey, EncodePublicKey, PrivateKeyInfoRef, SubjectPublicKeyInfoRef,
};
use aimer::{
    Error, KeyInit, ParameterSet, SigningKey, SigningKeyOf, TryKeyInit, VerifyingKey,
    VerifyingKeyOf, faest, hazmat, mqom, verify_batch,
};

use crate::support::{make_constant_rng, make_seeded_rng};
use crate::{MESSAGE, make_key};

type Faest = faest::v3::Faest128f;
type Mqom = mqom::v3::Cat1Gf16FastCt;
type List = (Faest, Mqom);

#[test]
fn an_all_zero_secret_key_is_invalid_in_every_set() {
    fn check<P: ParameterSet>() {
        let error = SigningKey::<P>::try_from(&vec![0; P::SECRET_KEY_LEN][..]).err();
        assert_eq!(error, Some(Error::InvalidKey), "{} {}", P::FORMAT, P::NAME);
    }
    for_each_set!(check() in all);
}

#[test]
fn an_all_zero_secret_key_is_invalid_on_every_route() {
    let zeros = [0; Faest::SECRET_KEY_LEN];
    let der = make_key::<Faest>().to_pkcs8_der().unwrap();
    let info = PrivateKeyInfoRef::from_der(der.as_bytes()).unwrap();
    let info = PrivateKeyInfoRef::new(info.algorithm, OctetStringRef::new(&zeros).unwrap());
    let der = info.to_der().unwrap();
    for error in [
        SigningKey::<Faest>::try_from(zeros).err(),
        SigningKey::<Faest>::try_from(zeros.to_vec()).err(),
        SigningKey::<Faest>::from_der(&der).err(),
        SigningKeyOf::<List>::from_der(&der).err(),
        SigningKeyOf::<List>::from_bytes(Faest::NAME, &zeros).err(),
    ] {
        assert_eq!(error, Some(Error::InvalidKey));
    }
    assert!(SigningKey::<Faest>::new(&zeros.into()).is_err());
    assert!(SigningKey::<Faest>::from_pkcs8_der(&der).is_err());
}

#[test]
fn an_mqom_key_with_a_zero_right_hand_side_is_invalid_in_every_set() {
    fn check<P: ParameterSet>() {
        // A secret key is `eqseed ‖ y ‖ x`, and y is as long as x.
        let mut bytes = vec![0; P::SECRET_KEY_LEN];
        bytes[..2 * P::PUBLIC_KEY_LEN - P::SECRET_KEY_LEN].fill(7);
        assert_eq!(SigningKey::<P>::try_from(&bytes[..]).err(), Some(Error::InvalidKey));
        let public = &mut bytes[..P::PUBLIC_KEY_LEN];
        assert_eq!(VerifyingKey::<P>::try_from(&*public).err(), Some(Error::InvalidKey));
        public[P::PUBLIC_KEY_LEN - 1] = 1;
        assert!(VerifyingKey::<P>::try_from(&*public).is_ok());
    }
    for_each_set!(check() in mqom::v3, mqom::v2);
}

#[test]
fn an_mqom_public_key_with_a_zero_right_hand_side_verifies_nothing() {
    // Upstream's key generation accepts x = 0, which anyone can guess.
    let forger = hazmat::generate::<Mqom>(&mut make_constant_rng(0));
    let (bytes, forgery) =
        (forger.as_ref().to_bytes(), hazmat::sign(&forger, &mut make_seeded_rng(1), MESSAGE));
    for public in [VerifyingKey::<Mqom>::from(bytes), KeyInit::new(&bytes.into())] {
        assert_eq!(public.verify_bytes(MESSAGE, forgery.as_ref()), Err(Error::InvalidSignature));
        assert_eq!(verify_batch(&[(&public, MESSAGE, &forgery)]), [Err(Error::InvalidSignature)]);
        let any = VerifyingKeyOf::<List>::from_typed(public).unwrap();
        assert_eq!(any.verify_bytes(MESSAGE, forgery.as_ref()), Err(Error::InvalidSignature));
    }

    let der = make_key::<Mqom>().as_ref().to_public_key_der().unwrap();
    let mut info = SubjectPublicKeyInfoRef::from_der(der.as_bytes()).unwrap();
    info.subject_public_key = BitStringRef::from_bytes(&bytes).unwrap();
    assert_eq!(VerifyingKeyOf::<List>::from_der(&info.to_der().unwrap()), Err(Error::InvalidKey));
    assert_eq!(VerifyingKeyOf::<List>::from_bytes(Mqom::NAME, &bytes), Err(Error::InvalidKey));
    assert!(serde_json::from_value::<VerifyingKey<Mqom>>(hex::encode(bytes).into()).is_err());
}
