//! Keys that are bound to a context.

use core::fmt;

use signature::{Keypair, KeypairRef};

use super::bounds::{Key, Signs, SignsDeterministically, Verifies};
use super::stream::{KeyView, OwnedStream, Stream};
use crate::error::Error;
use crate::scheme::Context;

/// A view of the key `K` that signs or verifies under a context.
///
/// A context of up to 255 bytes says what a signature is for, so that it cannot be replayed for
/// another purpose. A key on its own uses the empty context. Get a view from `with_context` on a
/// key of AIMer v3 or v260130, the formats that have contexts. It costs nothing to make or to copy,
/// and [`Self::into_owned`] makes one that can be kept.
///
/// ```
/// use aimer::signature::{Keypair, Signer, Verifier};
/// use aimer::{Generate, SigningKey, v3::Aimer128f};
///
/// let key = SigningKey::<Aimer128f>::generate();
/// let signature = key.with_context(b"releases")?.sign(b"1.4.2");
///
/// let public = key.verifying_key();
/// assert!(public.with_context(b"releases")?.verify(b"1.4.2", &signature).is_ok());
/// assert!(public.with_context(b"tokens")?.verify(b"1.4.2", &signature).is_err());
/// # Ok::<(), aimer::Error>(())
/// ```
#[derive(Debug)]
pub struct WithContext<'a, K> {
    key: &'a K,
    context: Context<'a>,
}

impl<'a, K: Key> WithContext<'a, K> {
    pub(super) fn new(key: &'a K, context: &'a [u8]) -> Result<Self, Error> {
        let too_long = Error::ContextTooLong { found: context.len() };
        Ok(Self { key, context: Context::new(context).ok_or(too_long)? })
    }

    /// A clone of the key with a copy of the context, which borrows nothing.
    #[must_use]
    pub fn into_owned(self) -> ContextKey<K>
    where
        K: Clone,
    {
        let (context, mut buffer) = (self.context.as_bytes(), [0; Context::MAX_LEN]);
        buffer[..context.len()].copy_from_slice(context);
        ContextKey { key: self.key.clone(), buffer, len: context.len() as u8 }
    }

    /// Starts a message that will arrive in pieces.
    pub fn stream(&self) -> Stream<'a, K> {
        Stream::new(self.key, self.context)
    }

    /// Signs `message` without randomness. See
    /// [`SigningKey::sign_deterministic`](crate::SigningKey::sign_deterministic) for the risk.
    #[must_use]
    pub fn sign_deterministic(&self, message: &[u8]) -> K::Signature
    where
        K: SignsDeterministically,
    {
        self.stream().append_parts(&[message]).sign_deterministic()
    }
}

impl<K: Key> KeyView for WithContext<'_, K> {
    type Key = K;

    fn get_key_and_context(&self) -> (&K, Context<'_>) {
        (self.key, self.context)
    }
}

impl_signers!(<K: Signs> WithContext<'_, K> => K::Signature);
impl_verifiers!(<K: Verifies> WithContext<'_, K> => K::Signature);

/// The verifying key, under the same context.
impl<'a, K: KeypairRef<VerifyingKey: 'a>> Keypair for WithContext<'a, K> {
    type VerifyingKey = WithContext<'a, K::VerifyingKey>;

    fn verifying_key(&self) -> Self::VerifyingKey {
        WithContext { key: self.key.as_ref(), context: self.context }
    }
}

impl<K> Clone for WithContext<'_, K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K> Copy for WithContext<'_, K> {}

/// A [`WithContext`] that owns its key and its context, and so can live in a server's state.
///
/// ```
/// use aimer::signature::Signer;
/// use aimer::{AnySignature, AnySigningKey};
///
/// let key = AnySigningKey::generate("aimer128f")?;
/// let signer: Box<dyn Signer<AnySignature> + Send + Sync> =
///     Box::new(key.with_context(b"tokens")?.into_owned());
/// drop(key);
/// signer.sign(b"user=7");
/// # Ok::<(), aimer::Error>(())
/// ```
#[derive(Clone)]
pub struct ContextKey<K> {
    key: K,
    buffer: [u8; Context::MAX_LEN],
    len: u8,
}

impl<K: Key> ContextKey<K> {
    fn as_view(&self) -> WithContext<'_, K> {
        WithContext::new(&self.key, &self.buffer[..self.len.into()]).expect("`len` is at most 255")
    }

    /// Starts a message that will arrive in pieces.
    pub fn stream(&self) -> Stream<'_, K> {
        self.as_view().stream()
    }

    /// [`Self::stream`], but the stream owns the key.
    pub fn into_stream(self) -> OwnedStream<K> {
        Stream::new(
            self.key,
            Context::new(&self.buffer[..self.len.into()]).expect("`len` is at most 255"),
        )
    }

    /// Signs `message` without randomness. See
    /// [`SigningKey::sign_deterministic`](crate::SigningKey::sign_deterministic) for the risk.
    #[must_use]
    pub fn sign_deterministic(&self, message: &[u8]) -> K::Signature
    where
        K: SignsDeterministically,
    {
        self.as_view().sign_deterministic(message)
    }
}

impl<K: Key> KeyView for ContextKey<K> {
    type Key = K;

    fn get_key_and_context(&self) -> (&K, Context<'_>) {
        (&self.key, self.as_view().context)
    }
}

impl_signers!(<K: Signs> ContextKey<K> => K::Signature);
impl_verifiers!(<K: Verifies> ContextKey<K> => K::Signature);

/// The verifying key, under the same context.
impl<K: Keypair> Keypair for ContextKey<K> {
    type VerifyingKey = ContextKey<K::VerifyingKey>;

    fn verifying_key(&self) -> Self::VerifyingKey {
        ContextKey { key: self.key.verifying_key(), buffer: self.buffer, len: self.len }
    }
}

impl<K: Key + fmt::Debug> fmt::Debug for ContextKey<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ContextKey").field(&self.as_view()).finish()
    }
}
