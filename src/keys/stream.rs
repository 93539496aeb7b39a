//! Messages that arrive in pieces.

use core::borrow::Borrow;
use core::fmt;
use core::marker::PhantomData;

use rand_core::{CryptoRng, TryCryptoRng};

use super::bounds::{Key, Signs, SignsDeterministically, Verifies};
use super::randomness::{fill_zeros, make_source};
use crate::error::Error;
use crate::hash::Xof;
use crate::scheme::{Context, Source};

/// A key, or a key with a context: whatever starts a [`Stream`]. Only this crate implements it.
///
/// ```
/// use aimer::{AnySigningKey, Error, KeyView, Verifies};
///
/// fn check(key: &impl KeyView<Key: Verifies>, message: &[u8], signature: &[u8]) -> Result<(), Error> {
///     let mut stream = key.stream();
///     stream.update(message);
///     stream.verify_bytes(signature)
/// }
/// let key = AnySigningKey::generate("aimer128f")?;
/// check(key.as_ref(), b"1.4.2", key.sign_deterministic(b"1.4.2").as_ref())?;
/// # Ok::<(), Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a key of this crate, with or without a context",
    label = "not a `KeyView`"
)]
pub trait KeyView {
    /// The key without its context.
    type Key: Key;

    /// Starts a message that will arrive in pieces.
    fn stream(&self) -> Stream<'_, Self::Key> {
        let (key, context) = self.get_key_and_context();
        Stream::new(key, context)
    }

    /// No other crate can name the result, which seals the trait.
    #[doc(hidden)]
    fn get_key_and_context(&self) -> (&Self::Key, Context<'_>);
}

#[diagnostic::do_not_recommend]
impl<K: Key> KeyView for K {
    type Key = K;

    fn get_key_and_context(&self) -> (&K, Context<'_>) {
        (self, Context::EMPTY)
    }
}

/// A message on its way to being signed or verified by the key `K`, in constant memory.
///
/// Get one from `stream()` on any key or [`WithContext`](crate::WithContext) view. How the message
/// is split makes no difference: the signatures are those of the one-shot calls. It is also a
/// `digest::Update` and, with `std`, an `io::Write`. `H` holds the key, and is a reference except in
/// an [`OwnedStream`].
///
/// ```
/// use aimer::signature::Keypair;
/// use aimer::{Generate, SigningKey, v3::Aimer128f};
///
/// let key = SigningKey::<Aimer128f>::generate();
/// let mut stream = key.stream();
/// stream.update(b"release ");
/// stream.update(b"1.4.2");
/// let signature = stream.sign();
///
/// let public = key.verifying_key();
/// let mut stream = public.stream();
/// std::io::copy(&mut &b"release 1.4.2"[..], &mut stream)?;
/// stream.verify(&signature)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "a stream does nothing until it signs or verifies"]
pub struct Stream<'a, K, H = &'a K> {
    pub(super) key: H,
    pub(crate) message: Xof,
    key_type: PhantomData<&'a K>,
}

/// A [`Stream`] that owns its key, and so can be kept across requests, an `await` or threads.
/// `into_stream()` makes one, on any key or [`ContextKey`](crate::ContextKey).
///
/// ```
/// use aimer::signature::Verifier;
/// use aimer::AnySigningKey;
///
/// let key = AnySigningKey::generate("aimer128f")?;
/// let mut stream = key.clone().into_stream();
/// stream.update(b"release 1.4.2");
/// let signature = std::thread::spawn(move || stream.sign()).join().unwrap();
/// key.as_ref().verify(b"release 1.4.2", &signature)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type OwnedStream<K> = Stream<'static, K, K>;

impl<K: Key, H: Borrow<K>> Stream<'_, K, H> {
    pub(super) fn new(key: H, context: Context<'_>) -> Self {
        Self { message: key.borrow().start_message(context), key, key_type: PhantomData }
    }

    /// Appends `bytes` to the message.
    pub fn update(&mut self, bytes: &[u8]) {
        self.message.absorb(bytes);
    }

    /// Lets `update` append to the message, as the `Digest` traits of `signature` do.
    pub(super) fn append_digest(
        self,
        update: impl Fn(&mut MessageDigest) -> signature::Result<()>,
    ) -> signature::Result<Self> {
        let mut digest = MessageDigest(self.message);
        update(&mut digest).map(|()| Self { message: digest.0, ..self })
    }

    pub(super) fn append_parts(mut self, parts: &[&[u8]]) -> Self {
        parts.iter().for_each(|part| self.update(part));
        self
    }
}

impl<K: Signs, H: Borrow<K>> Stream<'_, K, H> {
    /// Signs the message, with randomness from the operating system.
    ///
    /// # Panics
    ///
    /// If the operating system's generator fails. [`Self::try_sign`] returns that as an error.
    #[cfg(feature = "getrandom")]
    #[must_use]
    pub fn sign(self) -> K::Signature {
        self.sign_with_rng(&mut rand_core::UnwrapErr(getrandom::SysRng))
    }

    /// Signs the message, with randomness from the operating system.
    ///
    /// # Errors
    ///
    /// [`Error::Randomness`] if its generator fails.
    #[cfg(feature = "getrandom")]
    pub fn try_sign(self) -> Result<K::Signature, Error> {
        self.try_sign_with_rng(&mut getrandom::SysRng)
    }

    /// Signs the message, with randomness from `rng`.
    #[must_use]
    pub fn sign_with_rng<R: CryptoRng + ?Sized>(self, rng: &mut R) -> K::Signature {
        let Ok(signature) = self.sign_from(|bytes: &mut [u8]| rng.try_fill_bytes(bytes));
        signature
    }

    /// Signs the message, with randomness from `rng`.
    ///
    /// # Errors
    ///
    /// [`Error::Randomness`] if `rng` fails.
    pub fn try_sign_with_rng<R: TryCryptoRng + ?Sized>(
        self,
        rng: &mut R,
    ) -> Result<K::Signature, Error> {
        self.sign_from(make_source(rng))
    }

    /// Signs the message without randomness. See
    /// [`SigningKey::sign_deterministic`](crate::SigningKey::sign_deterministic) for the risk.
    #[must_use]
    pub fn sign_deterministic(self) -> K::Signature
    where
        K: SignsDeterministically,
    {
        let Ok(signature) = self.sign_from(fill_zeros);
        signature
    }

    /// The caller's own error type lets it pass the result on as it is: without a heap, converting
    /// it would put another copy of the signature on the stack.
    #[inline(always)]
    pub(super) fn sign_from<E>(self, source: impl Source<E>) -> Result<K::Signature, E> {
        self.key.borrow().sign_message(self.message, source)
    }
}

impl<K: Verifies, H: Borrow<K>> Stream<'_, K, H> {
    /// Checks `signature` against the message.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSignature`] if it does not match, or [`Error::Length`] if it is an
    /// `AnySignature` of another set.
    pub fn verify(self, signature: &K::Signature) -> Result<(), Error> {
        self.verify_bytes(signature.as_ref())
    }

    /// Checks the signature in place, without copying it.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSignature`] or [`Error::Length`].
    pub fn verify_bytes(self, signature: &[u8]) -> Result<(), Error> {
        self.key.borrow().verify_message(self.message, signature)
    }
}

impl<K, H: Clone> Clone for Stream<'_, K, H> {
    fn clone(&self) -> Self {
        Self { key: self.key.clone(), message: self.message.clone(), key_type: PhantomData }
    }
}

impl<K, H: fmt::Debug> fmt::Debug for Stream<'_, K, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream").field("key", &self.key).finish_non_exhaustive()
    }
}

impl<K: Key, H: Borrow<K>> shake::digest::Update for Stream<'_, K, H> {
    fn update(&mut self, bytes: &[u8]) {
        Self::update(self, bytes);
    }
}

#[cfg(feature = "std")]
impl<K: Key, H: Borrow<K>> std::io::Write for Stream<'_, K, H> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// What `DigestSigner`, `RandomizedDigestSigner` and `DigestVerifier` pass to their closures, to
/// append the message to. The signatures are ordinary ones.
///
/// It is the scheme's own message hash, which is SHAKE128 or SHAKE256 as the set requires.
///
/// ```
/// use aimer::digest::Update;
/// use aimer::signature::{DigestSigner, Verifier};
/// use aimer::{Generate, SigningKey, v3::Aimer128f};
///
/// let key = SigningKey::<Aimer128f>::generate();
/// let signature = key.sign_digest(|digest| digest.update(b"release 1.4.2"));
/// key.as_ref().verify(b"release 1.4.2", &signature)?;
/// # Ok::<(), aimer::signature::Error>(())
/// ```
pub struct MessageDigest(Xof);

impl shake::digest::Update for MessageDigest {
    fn update(&mut self, bytes: &[u8]) {
        self.0.absorb(bytes);
    }
}

impl fmt::Debug for MessageDigest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MessageDigest").finish_non_exhaustive()
    }
}
