//! Keys from a seed.

use std::collections::HashSet;

use aimer::{AnySigningKey, Error, ParameterSet, SigningKey};
use shake::{ExtendableOutput, Shake256, Update, XofReader};

const SEED: &[u8; 32] = b"thirty-two bytes that are secret";

#[test]
fn the_documented_hash_gives_pt_and_iv() {
    fn check<P: ParameterSet>() {
        let label = format!("aimer-signature seed\0{}\0{}\0", P::FORMAT, P::NAME);
        let mut expected = vec![0; P::SECRET_KEY_LEN / 3 * 2];
        Shake256::digest_xof([label.as_bytes(), SEED].concat(), &mut expected);
        assert!(SigningKey::<P>::from_seed(SEED).to_bytes().as_ref().starts_with(&expected));
    }
    for_each_set!(check() in v3, v2, v260130);
}

#[test]
fn the_documented_hash_answers_upstream_s_requests() {
    fn check<P: ParameterSet>() {
        let label = format!("aimer-signature seed\0{}\0{}\0", P::FORMAT, P::NAME);
        let mut reader = Shake256::default().chain(label).chain(SEED).finalize_xof();
        let rng = &mut crate::support::from_fn::FromFn(|bytes: &mut [u8]| {
            reader.read(bytes);
            Ok::<_, std::convert::Infallible>(())
        });
        assert_eq!(SigningKey::<P>::from_seed(SEED), aimer::hazmat::generate(rng));
    }
    for_each_set!(check() in samples, v1_samples);
}

#[test]
fn one_seed_s_keys_share_nothing() {
    fn check<P: ParameterSet>(seen: &mut HashSet<Vec<u8>>) {
        let bytes = SigningKey::<P>::from_seed(SEED).to_bytes();
        assert!(bytes.as_ref().windows(8).all(|window| seen.insert(window.into())));
    }
    let seen = &mut HashSet::new();
    for_each_set!(check(seen) in v3, v2, v260130);
}

#[test]
fn a_name_gives_the_typed_key() {
    fn check<P: aimer::AnySet>() {
        let typed = SigningKey::<P>::from_seed(SEED);
        assert_eq!(AnySigningKey::from_seed(&P::NAME.to_uppercase(), SEED), Ok(typed.into()));
    }
    for_each_set!(check() in v3);
    assert_eq!(AnySigningKey::from_seed("aimer", SEED), Err(Error::UnknownName));
}
