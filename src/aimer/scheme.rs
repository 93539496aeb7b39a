//! AIMer's keys and its message hash.
//!
//! A public key is `iv ‖ ct`, and a secret key is `pt ‖ iv ‖ ct`.

use crate::aim::{OneWay, Preimage};
use crate::aim3::Aim3;
use crate::arch::{Backend, declassify, with_secrets};
use crate::bnpp::{self, Setup};
use crate::error::Error;
use crate::field::{Gf, as_encoded, as_encoded_mut};
use crate::hash::{Digest, Xof};
use crate::memory::{Zeroable, select_stack_len};
use crate::scheme::{Claim, Claims, Context, KeyPair, Requests, Scheme, Source, precompile};

#[derive(Clone, Copy)]
pub struct Params {
    pub setup: Setup,
    /// What `mu` starts with, in the formats that name their set.
    pub set_byte: Option<u8>,
}

/// An expanded public key: the one-way function `F` under its `iv`, with its `ct`.
#[derive(Clone)]
pub struct PublicKey<F, const L: usize, const ELL: usize>(F);

type Aim3Key<const L: usize, const ELL: usize> = PublicKey<Aim3<L, ELL>, L, ELL>;
#[cfg(feature = "insecure-aim2")]
type Aim2Key<const L: usize, const ELL: usize> = PublicKey<crate::aim2::Aim2<L, ELL>, L, ELL>;

precompile!(Aim3Key<2, 2>, Aim3Key<3, 2>, Aim3Key<4, 3>);
#[cfg(feature = "insecure-aim2")]
precompile!(Aim2Key<2, 2>, Aim2Key<3, 2>, Aim2Key<4, 3>);

impl<F: Zeroable, const L: usize, const ELL: usize> Zeroable for PublicKey<F, L, ELL> {
    const ZEROED: Self = Self(F::ZEROED);
}

/// The stack that expanding a key uses: two matrices, and frames. `tests/wiping` checks it.
const fn get_key_stack(limb_count: usize) -> usize {
    let matrices = 1024 * (limb_count * limb_count + 3 * limb_count);
    select_stack_len(matrices + 1024, matrices + 6 * 1024)
}

impl<F: OneWay<L, ELL>, const L: usize, const ELL: usize> Scheme for PublicKey<F, L, ELL> {
    type Params = Params;
    type Witness = Preimage<L, ELL>;
    type Mu = Digest<L>;

    fn draw_key<E>(_: Params, secret_key: &mut [u8], source: impl Source<E>) -> Result<(), E> {
        // `pt`, then `iv`.
        secret_key.chunks_mut(Gf::<L>::BYTES).take(2).try_for_each(source)
    }

    #[inline(always)]
    fn complete_key(&mut self, _: Params, key: KeyPair<'_, Self>) -> Result<(), Error> {
        let complete = || {
            let (backend, [pt, iv, stored_ct]) =
                (Backend::select_fastest(), as_encoded_mut::<L>(key.secret_key))
            else {
                unreachable!("a secret key is three elements");
            };
            declassify(iv);
            self.0.set_iv(backend, iv.as_flattened());

            key.witness.pt = Gf::decode(pt);
            let mut outcome = self.0.evaluate(backend, key.witness);
            // `ct` is the public key, and a `pt` that is not a key is never used.
            declassify(&mut outcome);
            let (ct, is_key) = outcome;

            self.0.set_ct(backend, ct);
            *stored_ct = ct.encode();
            key.public_key.copy_from_slice(&key.secret_key[Gf::<L>::BYTES..]);
            bool::from(is_key)
        };
        let is_key = match L {
            2 => with_secrets::<{ get_key_stack(2) }, _>(complete),
            3 => with_secrets::<{ get_key_stack(3) }, _>(complete),
            _ => with_secrets::<{ get_key_stack(4) }, _>(complete),
        };
        is_key.then_some(()).ok_or(Error::InconsistentKey)
    }

    fn load_public(&mut self, public_key: &[u8]) {
        let backend = Backend::select_fastest();
        self.0.set_iv(backend, &public_key[..Gf::<L>::BYTES]);
        self.0.set_ct(backend, Gf::decode(&as_encoded(public_key)[1]));
    }

    /// Step 1, up to the message.
    fn start_message(params: Params, public_key: &[u8], context: Context<'_>) -> Xof {
        let (mu, context) = (Xof::new(params.setup.params.get_rate()), context.as_bytes());
        match params.set_byte {
            Some(set_byte) => {
                mu.absorb_parts(&[&[set_byte], public_key, &[context.len() as u8], context])
            }
            None => mu.absorb_parts(&[&[0], public_key]),
        }
    }

    fn finish_message(message: Xof) -> Digest<L> {
        message.finish_digest()
    }

    fn sign(
        &self,
        params: Params,
        witness: &Self::Witness,
        requests: &mut dyn Requests<Digest<L>>,
    ) {
        bnpp::prove(&params.setup, &self.0, witness.as_witness(), requests);
    }

    fn verify(params: Params, claims: Claims<'_, '_, Self>, report: &mut dyn FnMut(bool)) {
        let mut claims = claims.map(|Claim { key, mu, signature }| bnpp::Claim {
            relation: &key.0,
            mu,
            signature,
        });
        bnpp::verify(&params.setup, &mut claims, report);
    }
}
