//! MQOM's keys and its message hash.
//!
//! A public key is `eqseed ‖ y`, and a secret key is `eqseed ‖ y ‖ x`.

use super::equations::{Points, Witness};
use super::kernels::cipher::{Schedules, count_schedule_words};
use super::params::{MAX_PUBLIC_KEY_LEN, Parameters};
use super::transcript::{self, Transcript};
use super::tweak::{ROW, Salt, SeedDeriver, make_tweak};
use super::{prover, verifier};
use crate::arch::{Backend, SHALLOW_STACK, declassify, with_secrets};
use crate::cipher::{MAX_BATCH, Widths};
use crate::error::Error;
use crate::field::as_encoded;
use crate::hash::{Digest, Xof};
use crate::memory::{Arena, Frame, SecretArena, Zeroable, select_stack_len};
use crate::scheme::{
    Claim, Claims, Context, KeyPair, Request, Requests, Scheme, Source, precompile,
};

/// The stack that making a key uses, and that signing does. `tests/wiping` and `.ci/firmware`
/// check them.
const KEY_STACK: usize = select_stack_len(4096, 20 * 1024);
const SIGNING_STACK: usize = select_stack_len(5632, 32 * 1024);

/// A parameter set, with stack frames of the sizes that it needs.
pub struct Setup {
    pub params: Parameters,
    pub key_frame: Frame,
    pub prover_frame: Frame,
    pub verifier_frame: Frame,
}

/// The arena words that completing a key needs.
pub const fn count_key_words(params: &Parameters, widths: Widths) -> usize {
    let [values, scratch] = Points::count_evaluation_words(params, widths, 1, true);
    Points::get_word_count(params, true, 0) + values + scratch
}

/// A public key. Its equations are expanded on each use: keeping them would take up to 2 MB.
#[derive(Clone)]
pub struct PublicKey<const L: usize>([u8; MAX_PUBLIC_KEY_LEN]);

impl<const L: usize> Zeroable for PublicKey<L> {
    const ZEROED: Self = Self([0; _]);
}

precompile!(PublicKey<2>, PublicKey<3>, PublicKey<4>);

impl<const L: usize> Scheme for PublicKey<L> {
    type Params = &'static Setup;
    type Witness = Witness;
    type Mu = Digest<L>;

    /// `KeyGen`, up to y.
    fn draw_key<E>(
        Setup { params, .. }: &Setup,
        secret_key: &mut [u8],
        mut source: impl Source<E>,
    ) -> Result<(), E> {
        let (public_key, x) = secret_key.split_at_mut(params.public_key_len);
        let eqseed = &mut public_key[..2 * params.seed_len];
        if params.is_v3 {
            return [x, eqseed].into_iter().try_for_each(source);
        }
        source(eqseed).map(|()| expand_v2_seed(params, eqseed, x))
    }

    fn draw_coins<E>(
        setup @ Setup { params, .. }: &Setup,
        coins: &mut [u8],
        mut source: impl Source<E>,
    ) -> Result<(), E> {
        let (seeds, salt) = coins.split_at_mut(coins.len() - params.seed_len);
        source(&mut seeds[..params.seed_len])?;
        if !params.is_v3 {
            derive_v2_roots(setup, seeds);
        }
        source(salt)
    }

    /// The rest of `KeyGen`: y = Q(x) + L(x).
    fn complete_key(&mut self, setup: &Setup, key: KeyPair<'_, Self>) -> Result<(), Error> {
        let (params, witness) = (&setup.params, key.witness);
        let (public_key, x) = key.secret_key.split_at_mut(params.public_key_len);
        declassify(&mut public_key[..2 * params.seed_len]);
        self.load_public(public_key);
        let transcript = &Transcript::<L>::new(params, &self.0, &[]);
        let len = count_key_words(params, Widths::select_fastest());
        #[cfg(feature = "alloc")]
        witness.store_coefficients(
            transcript,
            len.max(prover::count_workspace_words(params, Widths::select_fastest())),
        );

        setup.key_frame.with_words(len, &mut |words| {
            with_secrets::<KEY_STACK, _>(|| {
                let mut arena = SecretArena(words);
                let arena = &mut arena.open_scope();
                witness.x[..x.len()].copy_from_slice(x);
                let points = Points::new(params, Some(&witness.x), 0, arena);
                let values = points
                    .evaluate_equations(transcript, 0, witness.get_coefficients(), arena)
                    .get_values(0);
                let y = values.quadratic ^ values.linear;
                public_key[2 * params.seed_len..].copy_from_slice(&y.as_bytes()[..x.len()]);
            });
        });
        declassify(public_key);
        key.public_key.copy_from_slice(public_key);
        self.load_public(public_key);
        Ok(())
    }

    /// x = 0 solves the equations if y is zero.
    fn check_public(Setup { params, .. }: &Setup, public_key: &[u8]) -> Result<(), Error> {
        let y = &public_key[2 * params.seed_len..params.public_key_len];
        y.iter().any(|&byte| byte != 0).then_some(()).ok_or(Error::InvalidKey)
    }

    fn load_public(&mut self, public_key: &[u8]) {
        self.0[..public_key.len()].copy_from_slice(public_key);
    }

    fn start_message(Setup { params, .. }: &Setup, _: &[u8], _: Context<'_>) -> Xof {
        transcript::start_message(params)
    }

    fn finish_message(message: Xof) -> Digest<L> {
        message.finish_digest()
    }

    fn sign(&self, setup: &Setup, witness: &Witness, requests: &mut dyn Requests<Digest<L>>) {
        let len = prover::count_workspace_words(&setup.params, Widths::select_fastest());
        setup.prover_frame.with_words(len, &mut |words| {
            with_secrets::<SIGNING_STACK, _>(|| {
                let arena = &mut SecretArena(words);
                for index in 0..requests.count_requests() {
                    let Some(Request { mu, coins, signature }) = requests.start_request(index)
                    else {
                        return;
                    };
                    let transcript = &Transcript::<L>::new(&setup.params, &self.0, mu);
                    prover::sign(transcript, witness, coins, signature, arena);
                }
            });
        });
    }

    fn verify(setup: Self::Params, claims: Claims<'_, '_, Self>, report: &mut dyn FnMut(bool)) {
        let len = verifier::count_workspace_words(&setup.params, Widths::select_fastest());
        setup.verifier_frame.with_words(len, &mut |words| {
            for Claim { key, mu, signature } in &mut *claims {
                let transcript = &Transcript::<L>::new(&setup.params, &key.0, &mu);
                let result = verifier::verify(transcript, signature, Arena(words));
                // A conversion that cannot fail may have let an invalid key through.
                report(result.is_ok() && Self::check_public(setup, &key.0).is_ok());
            }
        });
    }
}

/// Replaces v2's seed, which `eqseed` holds, with `eqseed` and `x`.
fn expand_v2_seed(params: &Parameters, eqseed: &mut [u8], x: &mut [u8]) {
    with_secrets::<SHALLOW_STACK, _>(|| {
        let output = &mut [0; MAX_PUBLIC_KEY_LEN][..params.public_key_len];
        transcript::expand_key_seed(params, eqseed, output);
        x.copy_from_slice(&output[..x.len()]);
        eqseed.copy_from_slice(&output[x.len()..]);
    });
}

/// Replaces `mseed`, at the start of `seeds`, with v2's nodes 2 as upstream makes them: unsalted.
/// Ordinary signing draws every one instead.
fn derive_v2_roots(setup: &Setup, seeds: &mut [u8]) {
    fn derive_roots<const L: usize>(params: &Parameters, seeds: &mut [u8], words: &mut [u64]) {
        let (mseed, salt) = (as_encoded::<L>(seeds)[0], Salt::<L>::new(params, &[0; 32]));
        let schedules = Schedules::new(Backend::select_fastest(), MAX_BATCH, &mut Arena(words));
        SeedDeriver { salt, schedules }.derive_seeds(
            |e| make_tweak(ROW, 0, e),
            mseed.as_flattened(),
            seeds,
        );
    }
    let params = &setup.params;
    let derive = [derive_roots::<2>, derive_roots::<3>, derive_roots::<4>][params.seed_len / 8 - 2];
    setup.key_frame.with_words(count_schedule_words(params.seed_len, MAX_BATCH), &mut |words| {
        with_secrets::<KEY_STACK, _>(|| derive(params, seeds, words));
    });
}
