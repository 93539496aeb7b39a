//! A generator that repeats does no harm. Each test first shows, with `hazmat`, the fault that it
//! rules out.

use std::collections::HashSet;

use aimer::signature::RandomizedSigner;
use aimer::{
    Deterministic, Generate, HasMu, Mu, ParameterSet, Signature, SigningKey, faest, hazmat, mqom,
    v2, v3, v260130,
};

use crate::support::{make_constant_rng, make_seeded_rng};
use crate::{MESSAGE, make_key};

/// Whether a seed, a salt or anything else of 16 bytes is in both, apart from padding.
fn has_common_block(a: impl AsRef<[u8]>, b: impl AsRef<[u8]>) -> bool {
    let is_padding = |window: &&[u8]| window.iter().filter(|&&byte| byte == 0).count() > 4;
    let seen: HashSet<_> = a.as_ref().windows(16).filter(|window| !is_padding(window)).collect();
    b.as_ref().windows(16).any(|window| seen.contains(window))
}

fn sign_with_constant_rng<P: ParameterSet>(key: &SigningKey<P>, message: &[u8]) -> Signature<P> {
    key.sign_with_rng(&mut make_constant_rng(0x24), message)
}

#[test]
fn one_key_under_two_sets_repeats_no_seed() {
    fn check<A: Deterministic, B: Deterministic>() {
        let one = make_key::<A>();
        let other = SigningKey::<B>::try_from(one.to_bytes().as_ref()).unwrap();
        assert!(has_common_block(
            hazmat::sign(&one, &mut make_constant_rng(0x24), MESSAGE),
            hazmat::sign(&other, &mut make_constant_rng(0x24), MESSAGE)
        ));
        assert!(!has_common_block(
            sign_with_constant_rng(&one, MESSAGE),
            sign_with_constant_rng(&other, MESSAGE)
        ));
        assert!(!has_common_block(
            one.sign_deterministic(MESSAGE),
            other.sign_deterministic(MESSAGE)
        ));
    }
    check::<faest::v3::Faest128f, faest::v3::Faest128s>();
    check::<faest::v2::FaestEm256f, faest::v2::FaestEm256s>();
    check::<faest::v2::Faest192f, faest::v3::Faest192f>();
    check::<mqom::v3::Cat1Gf16FastCt, mqom::v3::Cat1Gf16FastOt>();
    check::<mqom::v2::Cat3Gf16FastR3, mqom::v2::Cat3Gf16FastR5>();
}

#[test]
fn one_aimer_v2_key_under_two_sets_repeats_no_seed() {
    let fast = make_key::<v2::Aimer128f>();
    let small = SigningKey::<v2::Aimer128s>::try_from(fast.to_bytes()).unwrap();
    assert!(has_common_block(
        hazmat::sign(&fast, &mut make_constant_rng(0x24), MESSAGE),
        hazmat::sign(&small, &mut make_constant_rng(0x24), MESSAGE)
    ));
    assert!(!has_common_block(
        sign_with_constant_rng(&fast, MESSAGE),
        sign_with_constant_rng(&small, MESSAGE)
    ));
    assert!(!has_common_block(
        &fast.sign_batch_with_rng(&mut make_constant_rng(0x24), &[MESSAGE])[0],
        &small.sign_batch_with_rng(&mut make_constant_rng(0x24), &[MESSAGE])[0]
    ));
}

#[test]
fn one_mu_under_two_sets_repeats_no_seed() {
    fn check<A: HasMu, B: HasMu>() {
        let one = make_key::<A>();
        let other = SigningKey::<B>::try_from(one.to_bytes().as_ref()).unwrap();
        let mu = one.stream().into_mu();
        let foreign_mu = Mu::try_from(mu.as_ref()).unwrap();
        let foreign = other.sign_mu_with_rng(&mut make_constant_rng(0x24), &foreign_mu);
        assert_eq!(
            other.try_sign_mu_with_rng(&mut make_constant_rng(0x24), &foreign_mu).as_ref(),
            Ok(&foreign)
        );
        assert!(!has_common_block(
            one.sign_mu_with_rng(&mut make_constant_rng(0x24), &mu),
            &foreign
        ));
        assert!(!has_common_block(sign_with_constant_rng(&one, b""), &foreign));
    }
    check::<v3::Aimer128f, v3::Aimer128s>();
    check::<v3::Aimer256s, v3::Aimer256f>();
    check::<v260130::Aimer128f, v2::Aimer128f>();
    check::<faest::v3::Faest128f, faest::v3::Faest128s>();
    check::<mqom::v3::Cat1Gf16FastCt, mqom::v3::Cat1Gf16FastOt>();
}

#[test]
fn generators_with_one_seed_give_unrelated_keys() {
    let small = hazmat::generate::<v3::Aimer128f>(&mut make_seeded_rng(1));
    let large = hazmat::generate::<v3::Aimer256f>(&mut make_seeded_rng(1));
    assert!(has_common_block(*small.to_bytes(), *large.to_bytes()));
    assert!(!has_common_block(
        *make_key::<v3::Aimer128f>().to_bytes(),
        *make_key::<v3::Aimer256f>().to_bytes()
    ));
}

#[test]
fn two_messages_or_two_keys_repeat_no_seed() {
    fn check<P: ParameterSet>() {
        let (key, other) = (make_key::<P>(), SigningKey::<P>::from_seed(&[7; 32]));
        assert!(has_common_block(
            hazmat::sign(&key, &mut make_constant_rng(0x24), b"one"),
            hazmat::sign(&key, &mut make_constant_rng(0x24), b"two")
        ));
        assert!(!has_common_block(
            sign_with_constant_rng(&key, b"one"),
            sign_with_constant_rng(&key, b"two")
        ));
        assert!(!has_common_block(
            sign_with_constant_rng(&key, b"one"),
            sign_with_constant_rng(&other, b"one")
        ));
        assert!(!has_common_block(
            key.sign_with_rng(&mut make_seeded_rng(2), b"one"),
            key.sign_with_rng(&mut make_seeded_rng(3), b"one")
        ));
    }
    check::<mqom::v3::Cat1Gf16FastCt>();
    check::<mqom::v3::Cat5Gf16FastOt>();
    check::<mqom::v2::Cat1Gf2ShortR5>();
    check::<aimer::v1::L1Param2>();
}

/// Upstream's roots are a fixed function of 16 bytes, which is all that an attacker has to guess
/// (IACR ePrint 2026/1542). Each path ends in a root, or in that plus the start of the secret.
#[test]
fn mqom_v2_roots_follow_from_no_short_seed() {
    use aes::cipher::{BlockCipherEncrypt, KeyInit};

    type P = mqom::v2::Cat1Gf16FastR5;
    let key = make_key::<P>();
    let block = |bytes: &[u8]| u128::from_le_bytes(*bytes.first_chunk().unwrap());
    let secret = block(&key.to_bytes()[P::PUBLIC_KEY_LEN..]);
    let roots_follow_from = |signature: Signature<P>, mseed: u128| {
        (0..17).all(|e| {
            let (cipher, mut bytes) = (
                aes::Aes128::new(&(3 + 256 * e as u128).to_le_bytes().into()),
                mseed.to_le_bytes().into(),
            );
            cipher.encrypt_block(&mut bytes);
            let root = block(&bytes) ^ mseed.rotate_left(64) ^ mseed & u128::from(u64::MAX);
            [root, root ^ secret].contains(&block(&signature.as_ref()[16 * (5 + 17 + 8 * e + 7)..]))
        })
    };
    let drawn = block(&[0x24; 16]);
    assert!(roots_follow_from(hazmat::sign(&key, &mut make_constant_rng(0x24), MESSAGE), drawn));
    assert!(!roots_follow_from(sign_with_constant_rng(&key, MESSAGE), drawn));

    // They are the documented hash itself, of the key, the message and the fresh bytes.
    let mut stream = key.stream();
    stream.update(MESSAGE);
    let coins =
        crate::support::spec::derive_coins(&key, stream.into_mu().as_ref(), &[0x24; 32], 16 * 18);
    let signature = sign_with_constant_rng(&key, MESSAGE);
    for (e, root) in coins.chunks(16).map(block).take(17).enumerate() {
        assert!(
            [root, root ^ secret]
                .contains(&block(&signature.as_ref()[16 * (5 + 17 + 8 * e + 7)..]))
        );
    }
}

#[test]
fn generating_draws_one_seed() {
    fn check<P: ParameterSet>() {
        assert_eq!(
            SigningKey::<P>::generate_from_rng(&mut make_constant_rng(0x24)),
            SigningKey::from_seed(&[0x24; 32])
        );
    }
    for_each_set!(check() in v3, v260130, v2, samples, v1_samples);
}
