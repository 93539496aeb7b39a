//! FAEST, MQOM and AIMer 1.
//!
//! The nodes that a signature reveals have been wherever the hidden ones have, so they are searched for instead of
//! those.

use aimer::{ParameterSet, faest, mqom, v1};

use crate::freed::capture_freed_blocks;
use crate::secrets::Secrets;
use crate::support::spec::derive_coins;
use crate::{MESSAGE, RND, SEED, for_each_operation, generate, sign};

/// `secret` is where the secret starts in a raw key, and `path` where four nodes do in a signature.
fn list_secrets<P: ParameterSet>(secret: usize, path: usize) -> Secrets {
    let (key, mut secrets) = (generate::<P>(), Secrets::default());
    secrets.add("the key's seed", &SEED);
    secrets.add("the fresh bytes", &RND);
    secrets.add("the secret", &key.to_bytes().as_ref()[secret..][..16]);
    secrets.add("a node", &sign(&key).as_ref()[path..][..64]);
    secrets
}

/// With `rnd`, `mseed` or the first root.
fn add_coins<P: aimer::HasMu>(mut secrets: Secrets) -> Secrets {
    let key = generate::<P>();
    let mut stream = key.stream();
    stream.update(MESSAGE);
    secrets.add("the coins", &derive_coins(&key, stream.into_mu().as_ref(), &RND, 16));
    secrets
}

fn check<P: ParameterSet>(secrets: Secrets) {
    for_each_operation::<P>(|case, operation| {
        assert_eq!(secrets.find_in(&capture_freed_blocks(operation)), None, "heap: {case}");
        #[cfg(target_os = "linux")]
        {
            let stack = crate::support::stack::capture_stack(operation);
            assert!(crate::support::stack::is_deepest_frame_wiped(&stack), "{case}");
            assert_eq!(secrets.find_in(&stack), None, "stack: {case}");
        }
    });
    let signature = sign(&generate::<P>());
    assert_eq!(secrets.find_in(signature.as_ref()), Some("a node"));
}

#[test]
fn faest_leaves_no_secret() {
    fn check_faest<P: aimer::HasMu>(seed_len: usize) {
        // The path is over 100 nodes, and ends 20 bytes and a challenge before the signature does.
        let path = P::SIGNATURE_LEN - 20 - 101 * seed_len;
        check::<P>(add_coins::<P>(list_secrets::<P>(P::SECRET_KEY_LEN - seed_len, path)));
    }
    check_faest::<faest::v3::Faest128f>(16);
    check_faest::<faest::v3::FaestEm192f>(24);
    check_faest::<faest::v3::Faest256f>(32);
    check_faest::<faest::v2::FaestEm128f>(16);
    check_faest::<faest::v2::Faest192f>(24);
    check_faest::<faest::v2::FaestEm256f>(32);
}

#[test]
fn mqom_leaves_no_secret() {
    fn check_mqom<P: aimer::HasMu>(path: usize) {
        check::<P>(add_coins::<P>(list_secrets::<P>(P::PUBLIC_KEY_LEN, path)));
    }
    check_mqom::<mqom::v3::Cat1Gf16FastCt>(3 * 16 + 4);
    check_mqom::<mqom::v3::Cat1Gf16ShortOt>(3 * 16 + 4);
    check_mqom::<mqom::v3::Cat3Gf16FastOt>(3 * 24 + 4);
    check_mqom::<mqom::v3::Cat5Gf16FastCt>(3 * 32 + 4);
    check_mqom::<mqom::v2::Cat1Gf2FastR5>((5 + 17) * 16);
    check_mqom::<mqom::v2::Cat5Gf256FastR5>((5 + 36) * 32);
}

#[test]
fn aimer_1_leaves_no_secret() {
    check::<v1::L1Param1>(list_secrets::<v1::L1Param1>(1, 6 * 16));
    check::<v1::L3Param2>(list_secrets::<v1::L3Param2>(1, 6 * 24));
    check::<v1::L5Param1>(list_secrets::<v1::L5Param1>(1, 6 * 32));
}
