//! Every decoder, on the same bytes. None may panic, and what one accepts must survive a round trip.

#![no_main]

#[macro_use]
#[path = "../../tests/support/sets.rs"]
mod sets;

use std::fmt::Debug;

use aimer::pkcs8::der::oid::AssociatedOid;
use aimer::pkcs8::{DecodePrivateKey, DecodePublicKey, EncodePrivateKey, EncodePublicKey};
use aimer::{
    AnySignature, AnySigningKey, AnyVerifyingKey, ParameterSet, SetId, Signature, SigningKey,
    SigningKeyOf, VerifyingKey, VerifyingKeyOf, faest, mqom,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    type Listed = (faest::v3::Faest, faest::v2::Faest, mqom::v3::Mqom, mqom::v2::Mqom);
    for_each_set!(check_typed_key_files(bytes) in v3, v2, samples);
    for_each_set!(check_raw_bytes(bytes) in v3, v2, samples, v1_samples);
    check_key_files::<SigningKeyOf<Listed>, VerifyingKeyOf<Listed>>(bytes);
    check_serde_forms::<VerifyingKeyOf<Listed>>(bytes);
    check_key_files::<AnySigningKey, AnyVerifyingKey>(bytes);
    if let Ok(key) = AnySigningKey::from_pem_bytes(bytes) {
        assert_eq!(AnySigningKey::from_pkcs8_der(key.to_pkcs8_der().unwrap().as_bytes()), Ok(key));
    }
    if let Err(error) = AnyVerifyingKey::from_pem_bytes(bytes) {
        assert!(error.to_string().len() < 500, "a message quotes too much");
    }
    // This is the passphrase of the files in `tests/data/encrypted`.
    match AnySigningKey::from_encrypted_pem(bytes, "tea kettle 41") {
        Ok(key) => assert_eq!(AnySigningKey::from_bytes(key.name(), &key.to_bytes()), Ok(key)),
        Err(error) => assert!(error.to_string().len() < 500, "a message quotes too much"),
    }
    match String::from_utf8_lossy(bytes).parse::<SetId>() {
        Ok(id) => assert_eq!(id.to_string().parse(), Ok(id)),
        Err(error) => assert!(error.to_string().len() < 500, "a message quotes too much"),
    }
    check_serde_forms::<SetId>(bytes);
    check_serde_forms::<AnyVerifyingKey>(bytes);
    check_serde_forms::<AnySignature>(bytes);
    if let Ok(signature) = AnySignature::try_from(bytes) {
        assert_eq!(signature.as_ref(), bytes);
    }
    if let Ok(key) = AnyVerifyingKey::from_bytes(&String::from_utf8_lossy(bytes), &[0; 32]) {
        assert!(key.name().starts_with("aimer128"));
    }
});

fn check_typed_key_files<P: ParameterSet + AssociatedOid>(bytes: &[u8]) {
    check_key_files::<SigningKey<P>, VerifyingKey<P>>(bytes);
}

fn check_raw_bytes<P: ParameterSet>(bytes: &[u8]) {
    if let Ok(key) = SigningKey::<P>::try_from(bytes) {
        assert_eq!(key.to_bytes().as_ref(), bytes);
    }
    if let Ok(key) = VerifyingKey::<P>::try_from(bytes) {
        assert_eq!(key.to_bytes().as_ref(), bytes);
    }
    if let Ok(signature) = Signature::<P>::try_from(bytes) {
        assert_eq!(signature.as_ref(), bytes);
    }
    check_serde_forms::<VerifyingKey<P>>(bytes);
    check_serde_forms::<Signature<P>>(bytes);
}

fn check_key_files<S, V>(bytes: &[u8])
where
    S: DecodePrivateKey + EncodePrivateKey + PartialEq + Debug,
    V: DecodePublicKey + EncodePublicKey + PartialEq + Debug,
{
    let text = str::from_utf8(bytes).unwrap_or_default();
    for key in [S::from_pkcs8_der(bytes), S::from_pkcs8_pem(text)].into_iter().flatten() {
        assert_eq!(S::from_pkcs8_der(key.to_pkcs8_der().unwrap().as_bytes()), Ok(key));
    }
    for key in [V::from_public_key_der(bytes), V::from_public_key_pem(text)].into_iter().flatten() {
        assert_eq!(V::from_public_key_der(key.to_public_key_der().unwrap().as_bytes()), Ok(key));
    }
}

fn check_serde_forms<T: Serialize + DeserializeOwned + PartialEq + Debug>(bytes: &[u8]) {
    for value in [serde_json::from_slice::<T>(bytes).ok(), postcard::from_bytes(bytes).ok()]
        .into_iter()
        .flatten()
    {
        assert_eq!(
            serde_json::from_value::<T>(serde_json::to_value(&value).unwrap()).unwrap(),
            value
        );
    }
}
