//! We verify what `kpqc` signs and it verifies what we sign, with fresh keys from each side.
//!
//! Its two versions cannot share a lockfile, so two packages include this file.

use aimer::signature::{Keypair, Signer, Verifier};
use aimer::{DomainSeparated, Generate, Signature, SigningKey};
use kpqc::SignatureAlgorithm;

use crate::format;

pub fn run() {
    check::<format::Aimer128f>(kpqc::aimer128f);
    check::<format::Aimer128s>(kpqc::aimer128s);
    check::<format::Aimer192f>(kpqc::aimer192f);
    check::<format::Aimer192s>(kpqc::aimer192s);
    check::<format::Aimer256f>(kpqc::aimer256f);
    check::<format::Aimer256s>(kpqc::aimer256s);
}

fn check<P: DomainSeparated>(peer: SignatureAlgorithm) {
    let random_bytes = |len| rand::random_iter().take(len).collect::<Vec<u8>>();
    for context_len in [0, 255, rand::random_range(1..255)] {
        let pair = peer.generate_key_pair().unwrap();
        let theirs = SigningKey::<P>::try_from(&pair.secret_key[..]).unwrap();
        assert_eq!(theirs.verifying_key().to_bytes().as_ref(), pair.public_key);

        for key in [theirs, SigningKey::generate()] {
            let (message, context) =
                (random_bytes(rand::random_range(0..1000)), random_bytes(context_len));
            let (secret, public) = (key.to_bytes(), key.verifying_key().to_bytes());
            let case = format!(
                "{} key {:02x?}, context {context:02x?}, message {message:02x?}",
                P::NAME,
                *secret
            );
            let signer = key.with_context(&context).unwrap();

            let ours = signer.sign(&message);
            let theirs = peer.sign_with_context(&message, secret.as_ref(), &context).unwrap();
            let theirs = Signature::try_from(&theirs[..]).unwrap();
            for (message, expected) in [(&message, true), (&[&message[..], b"!"].concat(), false)] {
                let accepted =
                    peer.verify_with_context(message, ours.as_ref(), public.as_ref(), &context);
                assert_eq!(accepted.unwrap(), expected, "{case}");
                assert_eq!(
                    signer.verifying_key().verify(message, &theirs).is_ok(),
                    expected,
                    "{case}"
                );
            }
        }
    }
    println!("{} {} agrees with kpqc", P::FORMAT, P::NAME);
}
