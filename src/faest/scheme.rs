//! FAEST's keys and its message hash.
//!
//! A public key is `x ‖ y`, and a secret key is `x ‖ k`.

use super::owf::evaluate_owf;
use super::params::{ALL, Parameters};
use super::transcript::{Setup, Transcript, finish_mu};
use super::{prover, verifier, vole, vole_hash, zk_hash};
use crate::arch::{declassify, with_secrets};
use crate::cipher::Widths;
use crate::error::Error;
use crate::field::Encoded;
use crate::hash::{Digest, Xof};
use crate::memory::{Arena, SecretArena, Zeroable, max, select_stack_len};
use crate::scheme::{
    Claim, Claims, Context, KeyPair, Request, Requests, Scheme, Source, precompile,
};

/// The stack that making a key uses, and that signing does at each λ. `tests/wiping` and
/// `.ci/firmware` check them.
const KEY_STACK: usize = select_stack_len(4096, 8 * 1024);
const SIGNING_STACK: [usize; 3] = [
    select_stack_len(9728, 40 * 1024),
    select_stack_len(14336, 52 * 1024),
    select_stack_len(19456, 64 * 1024),
];

/// A public key. There is nothing to expand.
#[derive(Clone)]
pub struct PublicKey<const L: usize>([u8; find_max!(ALL, |set| set.public_key_len)]);

impl<const L: usize> Zeroable for PublicKey<L> {
    const ZEROED: Self = Self([0; _]);
}

precompile!(PublicKey<2>, PublicKey<3>, PublicKey<4>);

impl<const L: usize> Scheme for PublicKey<L> {
    type Params = &'static Setup<L>;
    /// k.
    type Witness = Encoded<L>;
    type Mu = Digest<L>;

    /// `FAEST.KeyGen`, up to y.
    fn draw_key<E>(
        setup: Self::Params,
        secret_key: &mut [u8],
        mut source: impl Source<E>,
    ) -> Result<(), E> {
        let (x, k) = secret_key.split_at_mut(setup.params.block_len);
        source(k)?;
        while !is_valid_key(k) {
            source(k)?;
        }
        source(x)
    }

    fn complete_key(
        &mut self,
        Setup { params, .. }: Self::Params,
        key: KeyPair<'_, Self>,
    ) -> Result<(), Error> {
        let (x, k) = key.secret_key.split_at(params.block_len);
        with_secrets::<KEY_STACK, _>(|| {
            key.witness.as_flattened_mut().copy_from_slice(k);
            let (public_x, y) = key.public_key.split_at_mut(x.len());
            public_x.copy_from_slice(x);
            y.copy_from_slice(&evaluate_owf::<L>(params, x, k, None)[..y.len()]);
        });
        declassify(key.public_key);
        self.load_public(key.public_key);
        is_valid_key(k).then_some(()).ok_or(Error::InvalidKey)
    }

    fn load_public(&mut self, public_key: &[u8]) {
        self.0[..public_key.len()].copy_from_slice(public_key);
    }

    fn start_message(setup: Self::Params, public_key: &[u8], _: Context<'_>) -> Xof {
        Xof::new(setup.params.tree.get_rate()).absorb_parts(&[public_key])
    }

    fn finish_message(message: Xof) -> Digest<L> {
        finish_mu(message)
    }

    fn sign(&self, setup: Self::Params, k: &Encoded<L>, requests: &mut dyn Requests<Digest<L>>) {
        let (params, x) = (&setup.params, &self.0[..setup.params.block_len]);
        setup.frame.with_words(
            count_workspace_words(params, Widths::select_fastest()),
            &mut |words| {
                let sign_all: &mut dyn FnMut() = &mut || {
                    let arena = &mut SecretArena(words);
                    let witness =
                        &mut [0; find_max!(ALL, |set| set.witness_len)][..params.witness_len];
                    evaluate_owf::<L>(params, x, k.as_flattened(), Some(witness));
                    for index in 0..requests.count_requests() {
                        let Some(Request { mu, coins, signature }) = requests.start_request(index)
                        else {
                            return;
                        };
                        prover::sign(
                            Transcript::new(setup, &self.0, mu),
                            witness,
                            coins,
                            signature,
                            arena,
                        );
                    }
                };
                match L {
                    2 => with_secrets::<{ SIGNING_STACK[0] }, _>(sign_all),
                    3 => with_secrets::<{ SIGNING_STACK[1] }, _>(sign_all),
                    _ => with_secrets::<{ SIGNING_STACK[2] }, _>(sign_all),
                }
            },
        );
    }

    fn verify(setup: Self::Params, claims: Claims<'_, '_, Self>, report: &mut dyn FnMut(bool)) {
        setup.frame.with_words(
            count_workspace_words(&setup.params, Widths::select_fastest()),
            &mut |words| {
                for Claim { key, mu, signature } in &mut *claims {
                    let transcript = Transcript::new(setup, &key.0, &mu);
                    report(verifier::verify(transcript, signature, Arena(words)).is_ok());
                }
            },
        );
    }
}

/// The result is public, because an invalid key is never used.
fn is_valid_key(k: &[u8]) -> bool {
    let mut both_set = k[0] & k[0] >> 1 & 1;
    declassify(&mut both_set);
    both_set == 0
}

/// The words that signing or verifying needs. The proof borrows what the VOLE's rows leave.
pub const fn count_workspace_words(params: &Parameters, widths: Widths) -> usize {
    let proof = max(vole_hash::count_scratch_words(params), zk_hash::count_words(params));
    let kept = params.count_prg_words() + params.tree.count_tree_words(params.tree.max_copath_len);
    kept + max(vole::count_words(params, widths, proof), params.tree.count_opening_words())
}
