//! What the API asks of a signature scheme, and of each of its parameter sets.
//!
//! [`Precompiled`] separates generic from compiled code. Its methods have no type parameters, so
//! they are compiled once, in this crate and at its optimisation level, and the linker keeps only
//! those that a program uses.

mod sets;

use core::ops::Deref;

pub use sets::*;

use crate::error::Error;
use crate::hash::Xof;
use crate::memory::Zeroable;

/// The code that some parameter sets share. Its value is an expanded public key, which starts
/// zeroed. Every slice that it is given has the length that the set declares.
pub trait Scheme: Zeroable + Send + Sync + 'static {
    /// The values in which those sets differ.
    type Params: Copy + 'static;

    /// An expanded secret key.
    type Witness: Zeroable + Send + Sync;

    /// The hash of a key, a context and a message.
    type Mu: Deref<Target = [u8]> + Send + Sync;

    /// Makes upstream's requests for a key, and writes the results into `secret_key`.
    fn draw_key<E>(
        params: Self::Params,
        secret_key: &mut [u8],
        source: impl Source<E>,
    ) -> Result<(), E>;

    /// Makes upstream's requests for a signature. Any random bytes would do as `coins` too.
    fn draw_coins<E>(
        _: Self::Params,
        coins: &mut [u8],
        mut source: impl Source<E>,
    ) -> Result<(), E> {
        source(coins)
    }

    /// Expands a drawn or a stored secret key. It computes the public key, and overwrites any copy
    /// of that in the secret key.
    fn complete_key(&mut self, params: Self::Params, key: KeyPair<'_, Self>) -> Result<(), Error>;

    /// Most schemes take any bytes as a public key.
    fn check_public(_: Self::Params, _: &[u8]) -> Result<(), Error> {
        Ok(())
    }

    fn load_public(&mut self, public_key: &[u8]);

    /// The hash that absorbs the message next.
    fn start_message(params: Self::Params, public_key: &[u8], context: Context<'_>) -> Xof;

    fn finish_message(message: Xof) -> Self::Mu;

    /// Writes a signature for each request, until one fails to start.
    fn sign(
        &self,
        params: Self::Params,
        witness: &Self::Witness,
        requests: &mut dyn Requests<Self::Mu>,
    );

    /// Reports, in order, whether each claim holds.
    fn verify(params: Self::Params, claims: Claims<'_, '_, Self>, report: &mut dyn FnMut(bool));
}

/// The heavy methods of [`Scheme`], as the API calls them. [`precompile`] implements it.
pub trait Precompiled: Scheme {
    fn run_complete_key(
        &mut self,
        params: Self::Params,
        key: KeyPair<'_, Self>,
    ) -> Result<(), Error>;
    fn run_load_public(&mut self, public_key: &[u8]);
    fn run_sign(
        &self,
        params: Self::Params,
        witness: &Self::Witness,
        requests: &mut dyn Requests<Self::Mu>,
    );
    fn run_verify(params: Self::Params, claims: Claims<'_, '_, Self>, report: &mut dyn FnMut(bool));
}

macro_rules! precompile {
    ($($scheme:ty),+) => {$(
        impl $crate::scheme::Precompiled for $scheme {
            #[inline(never)]
            fn run_complete_key(&mut self, params: Self::Params, key: KeyPair<'_, Self>) -> Result<(), Error> {
                self.complete_key(params, key)
            }

            #[inline(never)]
            fn run_load_public(&mut self, public_key: &[u8]) {
                self.load_public(public_key);
            }

            #[inline(never)]
            fn run_sign(&self, params: Self::Params, witness: &Self::Witness, requests: &mut dyn Requests<Self::Mu>) {
                self.sign(params, witness, requests);
            }

            #[inline(never)]
            fn run_verify(params: Self::Params, claims: Claims<'_, '_, Self>, report: &mut dyn FnMut(bool)) {
                Self::verify(params, claims, report);
            }
        }
    )+};
}
pub(crate) use precompile;

/// Answers a request for random bytes.
pub trait Source<E>: FnMut(&mut [u8]) -> Result<(), E> {}

impl<F: FnMut(&mut [u8]) -> Result<(), E>, E> Source<E> for F {}

/// The parts of a key pair that a [`Scheme`] fills in, besides itself.
pub struct KeyPair<'a, S: Scheme> {
    pub secret_key: &'a mut [u8],
    pub public_key: &'a mut [u8],
    pub witness: &'a mut S::Witness,
}

/// Messages to sign with one key. A scheme starts them in order, and may work on several at once.
pub trait Requests<M> {
    fn count_requests(&self) -> usize;

    /// Hashes message `index` and draws its coins, unless the generator fails.
    fn start_request(&mut self, index: usize) -> Option<Request<'_, M>>;

    /// The signature of a message that has been started.
    fn get_signature(&mut self, index: usize) -> &mut [u8];
}

/// A message that is ready to be signed.
pub struct Request<'a, M> {
    pub mu: &'a M,
    pub coins: &'a [u8],
    pub signature: &'a mut [u8],
}

impl<M> Requests<M> for Request<'_, M> {
    fn count_requests(&self) -> usize {
        1
    }

    fn start_request(&mut self, _: usize) -> Option<Request<'_, M>> {
        Some(Request { signature: self.signature, ..*self })
    }

    fn get_signature(&mut self, _: usize) -> &mut [u8] {
        self.signature
    }
}

pub type Claims<'i, 'a, S> = &'i mut dyn ExactSizeIterator<Item = Claim<'a, S>>;

/// That `signature` is this key's, on the message whose hash is `mu`.
pub struct Claim<'a, S: Scheme> {
    pub key: &'a S,
    pub mu: S::Mu,
    pub signature: &'a [u8],
}

/// A context whose length fits in a byte.
#[derive(Clone, Copy, Debug)]
pub struct Context<'a>(&'a [u8]);

impl<'a> Context<'a> {
    pub const EMPTY: Self = Self(&[]);
    pub const MAX_LEN: usize = u8::MAX as usize;

    pub fn new(bytes: &'a [u8]) -> Option<Self> {
        (bytes.len() <= Self::MAX_LEN).then_some(Self(bytes))
    }

    pub fn as_bytes(self) -> &'a [u8] {
        self.0
    }
}
