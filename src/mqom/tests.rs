//! The real signer on a false witness, and each reason to reject a signature.

use std::vec;
use std::vec::Vec;

use super::equations::Witness;
use super::grinding::NonceError;
use super::params::{Parameters, Variant};
use super::scheme::PublicKey;
use super::sets::{v2, v3};
use super::signature::Field::Nonce;
use super::signature::Signature;
use super::transcript::Transcript;
use super::verifier::VerifyError;
use super::{prover, verifier};
use crate::cipher::Widths;
use crate::memory::{Arena, SecretArena, Zeroable};
use crate::scheme::{KeyPair, Scheme, Set};

struct Signer<const L: usize> {
    params: &'static Parameters,
    public_key: Vec<u8>,
    witness: Witness,
}

impl<const L: usize> Signer<L> {
    fn new<P: Set<Scheme = PublicKey<L>>>() -> Self {
        let params = &P::PARAMS.params;
        let (mut public_key, mut witness) = (vec![0; params.public_key_len], Witness::ZEROED);
        let secret_key =
            &mut (0..size_of::<P::SecretArray>()).map(|i| (i * i) as u8).collect::<Vec<_>>();
        let pair = KeyPair { secret_key, public_key: &mut public_key, witness: &mut witness };
        { PublicKey::<L>::ZEROED }.complete_key(P::PARAMS, pair).unwrap();
        Self { params, public_key, witness }
    }

    fn sign(&self, coin: u8) -> Vec<u8> {
        let (coins, mut signature) =
            (vec![coin; self.params.coins_len], vec![0; self.params.get_signature_len()]);
        let words =
            &mut vec![1; prover::count_workspace_words(self.params, Widths::select_fastest())];
        let transcript = &Transcript::<L>::new(self.params, &self.public_key, b"mu");
        prover::sign(transcript, &self.witness, &coins, &mut signature, &mut SecretArena(words));
        signature
    }

    fn verify(&self, signature: &[u8]) -> Result<(), VerifyError> {
        let words =
            &mut vec![1; verifier::count_workspace_words(self.params, Widths::select_fastest())];
        let transcript = &Transcript::<L>::new(self.params, &self.public_key, b"mu");
        verifier::verify(transcript, signature, Arena(words))
    }
}

/// Each variant, each level, and each pair of fields.
macro_rules! for_each_kind {
    ($test:ident) => {
        $test(Signer::new::<v3::Cat1Gf16FastCt>());
        $test(Signer::new::<v3::Cat1Gf2ShorterOt>());
        $test(Signer::new::<v3::Cat3Gf16ShortCt>());
        $test(Signer::new::<v3::Cat5Gf16FastOt>());
        $test(Signer::new::<v2::Cat1Gf256ShortR5>());
        $test(Signer::new::<v2::Cat1Gf256FastR3>());
        $test(Signer::new::<v2::Cat3Gf2FastR5>());
    };
}

#[test]
fn a_wrong_bit_of_the_secret_or_of_any_equation_s_value_is_rejected() {
    fn check<const L: usize>(mut signer: Signer<L>) {
        assert_eq!(signer.verify(&signer.sign(0)), Ok(()));
        let len = signer.params.secret_len;
        for byte in (0..len).step_by(5).chain([len - 1]) {
            let bit = 1 << (byte % 8);
            signer.witness.x[byte] ^= bit;
            assert_eq!(
                signer.verify(&signer.sign(0)),
                Err(VerifyError::HashMismatch),
                "x, byte {byte}"
            );
            signer.witness.x[byte] ^= bit;

            // Now x solves all the equations but one.
            signer.public_key[16 * L + byte] ^= bit;
            assert_eq!(
                signer.verify(&signer.sign(0)),
                Err(VerifyError::HashMismatch),
                "y, byte {byte}"
            );
            signer.public_key[16 * L + byte] ^= bit;
        }
    }
    for_each_kind!(check);
}

#[test]
fn every_earlier_nonce_fails_its_grinding_or_its_path() {
    fn check<const L: usize>(signer: Signer<L>) {
        let mut signature = signer.sign(1);
        let least = u32::from_le_bytes(
            Signature::parse(signer.params, &signature[..])[Nonce].try_into().unwrap(),
        );
        let reasons: Vec<_> = (0..least.min(2000))
            .map(|nonce| {
                Signature::parse(signer.params, &mut signature[..])[Nonce]
                    .copy_from_slice(&nonce.to_le_bytes());
                let Err(VerifyError::InvalidNonce(reason)) = signer.verify(&signature) else {
                    panic!("{nonce} is valid")
                };
                reason
            })
            .collect();
        assert!(reasons.contains(&NonceError::GrindingBitsNonzero));
        assert_eq!(
            reasons.contains(&NonceError::CopathTooLong),
            matches!(signer.params.variant, Variant::Ot(_))
        );
    }
    for_each_kind!(check);
}
