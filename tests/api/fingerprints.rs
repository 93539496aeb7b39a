//! Key identifiers.

use aimer::{AnyVerifyingKey, Error, Fingerprint, VerifyingKey, v3};

use crate::{get_data_path, make_key};

#[test]
fn it_is_what_sha256sum_gives_for_the_der_file() {
    let key = AnyVerifyingKey::read_pem_file(get_data_path("stored-0.1/aimer128f.pub")).unwrap();
    let (fingerprint, expected) = (
        key.compute_fingerprint(),
        "8b446054bc4eed194c977b58f2caec1bf2cfaa3e43ab1dde1235b96717a08924",
    );
    assert_eq!(fingerprint.to_string(), expected);
    assert_eq!(expected.to_uppercase().parse(), Ok(fingerprint));
    assert_eq!(
        VerifyingKey::<v3::Aimer128f>::try_from(key).unwrap().compute_fingerprint(),
        fingerprint
    );

    let json = serde_json::to_string(&fingerprint).unwrap();
    assert_eq!(json, format!("\"{expected}\""));
    assert_eq!(serde_json::from_str::<Fingerprint>(&json).unwrap(), fingerprint);
}

#[test]
fn it_covers_the_set() {
    let fast = make_key::<v3::Aimer128f>().as_ref().clone();
    let short = VerifyingKey::<v3::Aimer128s>::from(fast.to_bytes());
    assert_ne!(fast.compute_fingerprint(), short.compute_fingerprint());
}

#[test]
fn only_64_hexadecimal_digits_parse() {
    for text in [String::new(), "a".repeat(62), "a".repeat(63), "a".repeat(66), "g".repeat(64)] {
        assert_eq!(text.parse::<Fingerprint>(), Err(Error::InvalidFingerprint), "{text}");
    }
}
