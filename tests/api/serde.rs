//! Public keys and signatures in JSON and in a binary format.

use std::fmt::Debug;

use ::serde::de::DeserializeOwned;
use ::serde::{Deserialize, Serialize};
use aimer::pkcs8::EncodePublicKey;
use aimer::signature::{Keypair, Signer};
use aimer::{AnySignature, AnyVerifyingKey, ParameterSet};

use crate::{MESSAGE, make_key};

/// `value` is `bytes` in both formats, and nothing shorter or longer is accepted.
fn assert_encoding<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T, bytes: &[u8]) {
    let json = |bytes: &[u8]| format!("\"{}\"", hex::encode(bytes));
    let binary = |bytes: &[u8]| postcard::to_vec(bytes).unwrap();

    assert_eq!(serde_json::to_string(value).unwrap(), json(bytes));
    assert_eq!(postcard::to_vec(value).unwrap(), binary(bytes));
    assert_eq!(&serde_json::from_str::<T>(&json(bytes)).unwrap(), value);
    assert_eq!(&serde_json::from_str::<T>(&json(bytes).to_uppercase()).unwrap(), value);
    assert_eq!(&postcard::from_bytes::<T>(&binary(bytes)).unwrap(), value);

    for wrong in [&[], &bytes[..bytes.len() - 1], &[bytes, &[0]].concat()] {
        assert!(serde_json::from_str::<T>(&json(wrong)).is_err());
        assert!(postcard::from_bytes::<T>(&binary(wrong)).is_err());
    }
}

#[test]
fn typed_values_are_their_bytes() {
    fn check<P: ParameterSet>() {
        let key = make_key::<P>();
        let (public, signature) = (key.verifying_key(), key.sign(MESSAGE));
        assert_encoding(&public, public.to_bytes().as_ref());
        assert_encoding(&signature, signature.as_ref());
    }
    for_each_set!(check() in v3, v2, v260130, samples, v1_samples);
}

#[test]
fn run_time_values_keep_their_set() {
    let key = make_key::<aimer::v3::Aimer128s>();
    let (public, signature) =
        (AnyVerifyingKey::from(key.verifying_key()), AnySignature::from(key.sign(MESSAGE)));
    assert_encoding(&public, public.to_public_key_der().unwrap().as_bytes());
    assert_encoding(&signature, signature.as_ref());
}

#[test]
fn the_error_gives_the_lengths() {
    let error =
        serde_json::from_str::<aimer::VerifyingKey<aimer::v3::Aimer128f>>("\"0102\"").unwrap_err();
    assert!(error.to_string().contains("is 2 bytes long, but must be 32"), "{error}");
}

#[test]
fn values_survive_the_layouts_that_serde_buffers() {
    #[derive(Serialize, Deserialize, PartialEq, Debug)]
    struct Field<T> {
        value: T,
    }

    #[derive(Serialize, Deserialize, PartialEq, Debug)]
    struct Flattened<T> {
        #[serde(flatten)]
        inner: Field<T>,
    }

    #[derive(Serialize, Deserialize, PartialEq, Debug)]
    #[serde(tag = "kind")]
    enum Tagged<T> {
        Only { value: T },
    }

    #[derive(Serialize, Deserialize, PartialEq, Debug)]
    #[serde(untagged)]
    enum Untagged<T> {
        Number(u8),
        Value(T),
    }

    fn round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T) {
        let mut cbor = Vec::new();
        ciborium::into_writer(&value, &mut cbor).unwrap();
        assert_eq!(ciborium::from_reader::<T, _>(&cbor[..]).unwrap(), value);
        let message_pack = rmp_serde::to_vec_named(&value).unwrap();
        assert_eq!(rmp_serde::from_slice::<T>(&message_pack).unwrap(), value);
        assert_eq!(
            serde_json::from_slice::<T>(&serde_json::to_vec(&value).unwrap()).unwrap(),
            value
        );
    }

    fn check<T: Serialize + DeserializeOwned + PartialEq + Debug + Clone>(value: &T) {
        round_trip(Field { value: value.clone() });
        round_trip(Flattened { inner: Field { value: value.clone() } });
        round_trip(Tagged::Only { value: value.clone() });
        round_trip(Untagged::Value(value.clone()));
    }

    let key = make_key::<aimer::v3::Aimer128f>();
    check(key.as_ref());
    check(&key.sign(MESSAGE));
    check(&AnyVerifyingKey::from(key.verifying_key()));
    check(&AnySignature::from(key.sign(MESSAGE)));
}

#[test]
fn binary_formats_hold_a_plain_byte_string() {
    let public = make_key::<aimer::v3::Aimer128f>().verifying_key();
    let mut cbor = Vec::new();
    ciborium::into_writer(&public, &mut cbor).unwrap();
    assert_eq!(cbor, [&[0x58, 32], &public.to_bytes()[..]].concat());
    assert_eq!(rmp_serde::to_vec(&public).unwrap(), [&[0xc4, 32], &public.to_bytes()[..]].concat());
}
