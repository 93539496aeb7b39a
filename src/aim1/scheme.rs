//! AIMer 1's keys.
//!
//! A public key is `set byte ‖ iv ‖ ct`, and a secret key is `set byte ‖ pt ‖ iv ‖ ct`.

use super::function::{Aim, Witness};
use super::params::Parameters;
use super::parties::Parties;
use super::seeds::SeedHasher;
use super::transcript::{H1, Transcript};
use super::{prover, verifier};
use crate::arch::{Backend, declassify, with_secrets};
use crate::error::Error;
use crate::field::{Gf, write_elements};
use crate::hash::{Digest, Xof};
use crate::memory::{Arena, SecretArena, Zeroable, with_heap_words};
use crate::scheme::{
    Claim, Claims, Context, KeyPair, Request, Requests, Scheme, Source, precompile,
};

/// The stack that making a key uses, and that signing does. `tests/wiping` checks them.
const KEY_STACK: usize = 48 * 1024;
const SIGNING_STACK: usize = 32 * 1024;

#[derive(Clone)]
pub struct PublicKey<const L: usize, const ELL: usize> {
    function: Aim<L, ELL>,
    bytes: [u8; 1 + 2 * Gf::<4>::BYTES],
}

impl<const L: usize, const ELL: usize> Zeroable for PublicKey<L, ELL> {
    const ZEROED: Self = Self { function: Aim::ZEROED, bytes: Zeroable::ZEROED };
}

/// `h1` continues from the message, so the scheme has no hash of that alone. Coins are derived
/// from the digest.
pub struct H1Prefix(Xof, Digest<4>);

impl core::ops::Deref for H1Prefix {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.1
    }
}

impl<const L: usize, const ELL: usize> PublicKey<L, ELL> {
    /// Also returns the words of a workspace for `group_count` groups.
    fn start_transcript<'a>(
        &'a self,
        params: &'a Parameters,
        group_count: usize,
    ) -> (Transcript<'a, L, ELL>, usize) {
        let (backend, public_key) = (Backend::select_fastest(), &self.bytes[1..][..16 * L]);
        let transcript = Transcript { backend, params, function: &self.function, public_key };
        let share_words = Parties::get_word_count(&transcript, group_count);
        (transcript, SeedHasher::<L>::get_word_count(params) + share_words)
    }
}

precompile!(PublicKey<2, 2>, PublicKey<3, 2>, PublicKey<4, 3>);

impl<const L: usize, const ELL: usize> Scheme for PublicKey<L, ELL> {
    type Params = &'static Parameters;
    type Witness = Witness<L>;
    type Mu = H1Prefix;

    fn draw_key<E>(
        params: &Parameters,
        secret_key: &mut [u8],
        source: impl Source<E>,
    ) -> Result<(), E> {
        secret_key[0] = params.set_byte;
        // `iv`, then `pt`.
        secret_key[1..][..16 * L].rchunks_mut(8 * L).try_for_each(source)
    }

    fn draw_coins<E>(_: &Parameters, coins: &mut [u8], source: impl Source<E>) -> Result<(), E> {
        let (salt, roots) = coins.split_at_mut(16 * L);
        [salt].into_iter().chain(roots.chunks_mut(8 * L)).try_for_each(source)
    }

    fn complete_key(&mut self, _: &Parameters, key: KeyPair<'_, Self>) -> Result<(), Error> {
        let KeyPair { secret_key, public_key, witness } = key;
        public_key[0] = secret_key[0];
        public_key[1..].copy_from_slice(&secret_key[1 + 8 * L..]);
        declassify(public_key);
        with_secrets::<KEY_STACK, _>(|| {
            self.load_public(public_key);
            witness[0] = Gf::read(&secret_key[1..]);
            let ct = self.function.evaluate(Backend::select_fastest(), witness);
            write_elements([ct], &mut public_key[1 + 8 * L..]);
        });
        declassify(public_key);
        secret_key[1 + 8 * L..].copy_from_slice(&public_key[1..]);
        self.bytes[..public_key.len()].copy_from_slice(public_key);
        Ok(())
    }

    fn check_public(params: &Parameters, public_key: &[u8]) -> Result<(), Error> {
        let (expected, found) = (params.set_byte, public_key[0]);
        (found == expected).then_some(()).ok_or(Error::WrongSetByte { expected, found })
    }

    fn load_public(&mut self, public_key: &[u8]) {
        self.bytes[..public_key.len()].copy_from_slice(public_key);
        self.function.set_iv(Backend::select_fastest(), &public_key[1..][..8 * L]);
    }

    fn start_message(params: &Parameters, _: &[u8], _: Context<'_>) -> Xof {
        Xof::new(params.rate).absorb_parts(&[&[H1]])
    }

    fn finish_message(message: Xof) -> H1Prefix {
        H1Prefix(message.clone(), message.finish_digest())
    }

    fn sign(
        &self,
        params: &Parameters,
        witness: &Witness<L>,
        requests: &mut dyn Requests<H1Prefix>,
    ) {
        let (transcript, word_count) = self.start_transcript(params, params.list_groups().count());
        with_heap_words(word_count, |words| {
            with_secrets::<SIGNING_STACK, _>(|| {
                let arena = &mut SecretArena(words);
                for index in 0..requests.count_requests() {
                    let Some(Request { mu, coins, signature }) = requests.start_request(index)
                    else {
                        return;
                    };
                    prover::sign(&transcript, witness, &mu.0, coins, signature, arena);
                }
            })
        });
    }

    fn verify(params: Self::Params, claims: Claims<'_, '_, Self>, report: &mut dyn FnMut(bool)) {
        for Claim { key, mu, signature } in claims {
            let (transcript, word_count) = key.start_transcript(params, 1);
            let is_valid = with_heap_words(word_count, |words| {
                verifier::verify(&transcript, &mu.0, signature, Arena(words))
            });
            // A conversion that cannot fail may have let another set's key through.
            report(is_valid && Self::check_public(params, &key.bytes).is_ok());
        }
    }
}
