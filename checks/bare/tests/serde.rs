//! serde works without a heap in the library, in text and in binary.

use aimer::{Signature, SigningKey, VerifyingKey, v3::Aimer128f};

type Pair = (VerifyingKey<Aimer128f>, Signature<Aimer128f>);

#[test]
fn values_round_trip() {
    let key = SigningKey::<Aimer128f>::from_seed(&[1; 32]);
    let pair: Pair = (key.as_ref().clone(), key.sign_deterministic(b"message"));

    let text = serde_json::to_string(&pair).unwrap();
    assert_eq!(serde_json::from_str::<Pair>(&text).unwrap(), pair);
    let binary = postcard::to_vec(&pair).unwrap();
    assert_eq!(postcard::from_bytes::<Pair>(&binary).unwrap(), pair);
}
