//! Secret keys.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::convert::Infallible;
use core::fmt;

use crypto_common::array::AssocArraySize;
use crypto_common::{Generate, InvalidKey, KeyExport, KeySizeUser, TryKeyInit};
use rand_core::{CryptoRng, TryCryptoRng};
use signature::KeypairRef;
use subtle::{Choice, ConstantTimeEq};
use zeroize::{ZeroizeOnDrop, Zeroizing};

#[cfg(feature = "alloc")]
use super::batch::BatchRequests;
use super::bounds::{Key, Signs, SignsDeterministically};
use super::context::WithContext;
use super::mu::Mu;
use super::randomness::{SeedStream, draw_coins, make_source};
use super::signature::{Deterministic, DomainSeparated, HasMu, ParameterSet, Signature};
use super::stream::Stream;
use super::verifying::VerifyingKey;
use crate::arch::{declassify, with_secrets};
use crate::catalog::SetInfo;
use crate::error::Error;
use crate::hash::Xof;
use crate::memory::{Secret, Shared, Zeroable, try_construct_in_place};
use crate::scheme::{
    Context, KeyPair, MessageHash, Precompiled, Request, Requests, Scheme, Source,
};

/// A secret key of the parameter set `P`, with its public half.
///
/// It is wiped when its last clone is dropped. Threads may share it, or clones of it.
///
/// ```
/// use aimer::signature::{Keypair, Signer, Verifier};
/// use aimer::{Generate, SigningKey, v3::Aimer128f};
///
/// let stored = SigningKey::<Aimer128f>::generate().to_bytes();
///
/// let key = SigningKey::<Aimer128f>::try_from(&stored[..])?;
/// let signature = key.sign(b"release 1.4.2");
/// key.verifying_key().verify(b"release 1.4.2", &signature)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct SigningKey<P: ParameterSet> {
    secret: Shared<Secret<SecretHalf<P>>>,
    public: VerifyingKey<P>,
}

#[derive(Clone)]
struct SecretHalf<P: ParameterSet> {
    bytes: P::SecretKeyBytes,
    witness: <P::Scheme as Scheme>::Witness,
}

impl<P: ParameterSet> Zeroable for SecretHalf<P> {
    const ZEROED: Self = Self { bytes: Zeroable::ZEROED, witness: Zeroable::ZEROED };
}

impl<P: ParameterSet> SigningKey<P> {
    /// The key that `seed` determines, in this release and every later one. One seed gives
    /// unrelated keys for different sets. It must be secret, and uniformly random.
    ///
    /// ```
    /// use aimer::{SigningKey, v3::Aimer128f};
    ///
    /// # let seed = [7; 32];
    /// assert_eq!(SigningKey::<Aimer128f>::from_seed(&seed), SigningKey::from_seed(&seed));
    /// ```
    #[must_use]
    pub fn from_seed(seed: &[u8; 32]) -> Self {
        let mut stream = SeedStream::new(P::INFO, seed);
        let Ok(key) = Self::draw_key(|bytes: &mut [u8]| stream.read::<Infallible>(bytes));
        key
    }

    /// The raw key, in a buffer that is wiped on drop. `TryFrom<&[u8]>` loads it again.
    #[must_use]
    pub fn to_bytes(&self) -> Zeroizing<P::SecretKeyBytes> {
        Zeroizing::new(self.secret.bytes)
    }

    pub(crate) fn get_secret_bytes(&self) -> &[u8] {
        self.secret.bytes.as_ref()
    }

    /// A caller's `mu` may have been made for another set, so it cannot separate the seeds.
    #[inline(always)]
    pub(super) fn sign_external_mu<E>(
        &self,
        mu: &MessageHash<P>,
        source: impl Source<E>,
    ) -> Result<Signature<P>, E> {
        self.sign_with_coins(mu, |coins| {
            draw_coins::<P, E>(self.get_secret_bytes(), mu, false, coins, source)
        })
    }

    #[inline(always)]
    pub(crate) fn sign_with_coins<E>(
        &self,
        mu: &MessageHash<P>,
        draw: impl FnOnce(&mut [u8]) -> Result<(), E>,
    ) -> Result<Signature<P>, E> {
        let mut drawn = Ok(());
        // Wiping the coins any later would cost a copy of the signature on the stack.
        let signature = Signature::from_writer(|signature| {
            let mut coins = Secret::<P::Coins>::ZEROED;
            drawn = draw(coins.as_mut()).map(|()| {
                self.sign_requests(&mut Request { mu, coins: coins.as_ref(), signature });
            });
        });
        drawn.map(|()| signature)
    }

    fn sign_requests(&self, requests: &mut dyn Requests<MessageHash<P>>) {
        self.public.expanded.run_sign(P::PARAMS, &self.secret.witness, requests);
    }

    /// `from_seed`, on 32 bytes of `source`.
    #[inline(always)]
    pub(super) fn generate_from<E>(mut source: impl Source<E>) -> Result<Self, E> {
        let mut seed = Secret::<[u8; 32]>::ZEROED;
        source(&mut *seed)?;
        let mut stream = SeedStream::new(P::INFO, &seed);
        Self::draw_key(move |bytes: &mut [u8]| stream.read(bytes))
    }

    /// Generates a key from upstream's requests, repeated until their results are a key.
    #[inline(always)]
    pub(crate) fn draw_key<E>(mut source: impl Source<E>) -> Result<Self, E> {
        loop {
            let mut key = Self::new_zeroed();
            let (scheme, pair) = key.get_parts();
            P::Scheme::draw_key(P::PARAMS, pair.secret_key, &mut source)?;
            if scheme.run_complete_key(P::PARAMS, pair).is_ok() {
                return Ok(key);
            }
        }
    }

    #[inline(always)]
    fn new_zeroed() -> Self {
        Self { secret: Shared::new_zeroed(), public: VerifyingKey::new_zeroed() }
    }

    /// The parts of a zeroed key, to fill in.
    fn get_parts(&mut self) -> (&mut P::Scheme, KeyPair<'_, P::Scheme>) {
        let SecretHalf { bytes, witness } = &mut **self.secret.get_mut();
        let (secret_key, public_key) = (bytes.as_mut(), self.public.bytes.as_mut());
        (self.public.expanded.get_mut(), KeyPair { secret_key, public_key, witness })
    }
}

/// Rejects a `stored` secret key that is all zeros, as an unfilled buffer is, or that differs from
/// its `completed` form. Only the result is public.
#[inline(never)]
fn check_stored_key(stored: &[u8], completed: &[u8]) -> Result<(), Error> {
    let mut are_zero = with_secrets::<256, _>(|| {
        let bits = stored.iter().fold(0, |sum, byte| sum | byte);
        let changes = stored.iter().zip(completed).fold(0, |sum, (a, b)| sum | a ^ b);
        [bits.ct_eq(&0), changes.ct_eq(&0)]
    });
    declassify(&mut are_zero);
    match are_zero.map(bool::from) {
        [true, _] => Err(Error::InvalidKey),
        [_, false] => Err(Error::InconsistentKey),
        _ => Ok(()),
    }
}

impl<P: HasMu> SigningKey<P> {
    /// Signs the message whose hash is `mu`, with randomness from the operating system.
    ///
    /// # Panics
    ///
    /// If the operating system's generator fails. [`Self::try_sign_mu`] returns that as an error.
    #[cfg(feature = "getrandom")]
    #[must_use]
    pub fn sign_mu(&self, mu: &Mu<P>) -> Signature<P> {
        self.sign_mu_with_rng(&mut rand_core::UnwrapErr(getrandom::SysRng), mu)
    }

    /// Signs the message whose hash is `mu`, with randomness from the operating system.
    ///
    /// # Errors
    ///
    /// [`Error::Randomness`] if its generator fails.
    #[cfg(feature = "getrandom")]
    pub fn try_sign_mu(&self, mu: &Mu<P>) -> Result<Signature<P>, Error> {
        self.try_sign_mu_with_rng(&mut getrandom::SysRng, mu)
    }

    /// Signs the message whose hash is `mu`, with randomness from `rng`.
    #[must_use]
    pub fn sign_mu_with_rng<R: CryptoRng + ?Sized>(&self, rng: &mut R, mu: &Mu<P>) -> Signature<P> {
        let Ok(signature) =
            self.sign_external_mu(&mu.0, |bytes: &mut [u8]| rng.try_fill_bytes(bytes));
        signature
    }

    /// Signs the message whose hash is `mu`, with randomness from `rng`.
    ///
    /// # Errors
    ///
    /// [`Error::Randomness`] if `rng` fails.
    pub fn try_sign_mu_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        mu: &Mu<P>,
    ) -> Result<Signature<P>, Error> {
        self.sign_external_mu(&mu.0, make_source(rng))
    }
}

impl<P: ParameterSet> SigningKey<P> {
    /// A view of this key that signs under `context`.
    ///
    /// # Errors
    ///
    /// [`Error::ContextTooLong`] beyond 255 bytes.
    pub fn with_context<'a>(&'a self, context: &'a [u8]) -> Result<WithContext<'a, Self>, Error>
    where
        P: DomainSeparated,
    {
        WithContext::new(self, context)
    }

    /// Signs `message` without randomness, so that it always gets the same signature.
    ///
    /// Prefer `Signer::sign` wherever there is a generator. If a message is signed twice this way
    /// and a hardware fault disturbs one of the two, the pair can reveal the key.
    ///
    /// ```
    /// use aimer::{Generate, SigningKey, v3::Aimer128f};
    ///
    /// let key = SigningKey::<Aimer128f>::generate();
    /// assert_eq!(key.sign_deterministic(b"1.4.2"), key.sign_deterministic(b"1.4.2"));
    /// ```
    #[must_use]
    pub fn sign_deterministic(&self, message: &[u8]) -> Signature<P>
    where
        P: Deterministic,
    {
        self.stream().append_parts(&[message]).sign_deterministic()
    }
}

/// Draws 32 bytes, and calls [`SigningKey::from_seed`].
impl<P: ParameterSet> Generate for SigningKey<P> {
    fn try_generate_from_rng<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        Self::generate_from(|bytes: &mut [u8]| rng.try_fill_bytes(bytes))
    }
}

/// Recomputes the public half, and gives [`Error::InconsistentKey`] if the stored one differs.
/// Bytes that are all zero, or that the scheme rules out, give [`Error::InvalidKey`].
impl<P: ParameterSet> TryFrom<&[u8]> for SigningKey<P> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        #[cfg(feature = "alloc")]
        let make = || Ok(Self::new_zeroed());
        // Only a constant is written straight into the result, with no temporary of its size.
        #[cfg(not(feature = "alloc"))]
        let make = || {
            const {
                let public =
                    VerifyingKey { bytes: Zeroable::ZEROED, expanded: Shared::new_zeroed() };
                Ok(Self { secret: Shared::new_zeroed(), public })
            }
        };
        try_construct_in_place(make, |key| {
            Error::check_len("secret key", P::SECRET_KEY_LEN, bytes)?;
            let (scheme, pair) = key.get_parts();
            pair.secret_key.copy_from_slice(bytes);
            scheme.run_complete_key(P::PARAMS, pair)?;
            check_stored_key(bytes, key.get_secret_bytes())?;
            P::Scheme::check_public(P::PARAMS, key.public.bytes.as_ref())
        })
    }
}

/// Loads a secret key from a buffer that it owns, and wipes that.
macro_rules! impl_from_buffer {
    ($(#[$attribute:meta])* [$($generics:tt)*] $buffer:ty) => {
        $(#[$attribute])*
        impl<$($generics)*> TryFrom<Zeroizing<$buffer>> for SigningKey<P> {
            type Error = Error;

            fn try_from(bytes: Zeroizing<$buffer>) -> Result<Self, Error> {
                bytes.as_slice().try_into()
            }
        }

        $(#[$attribute])*
        impl<$($generics)*> TryFrom<$buffer> for SigningKey<P> {
            type Error = Error;

            fn try_from(mut bytes: $buffer) -> Result<Self, Error> {
                let key = bytes.as_slice().try_into();
                zeroize::Zeroize::zeroize(&mut bytes);
                key
            }
        }
    };
}

impl_from_buffer!([P: ParameterSet<SecretKeyBytes = [u8; N]>, const N: usize] [u8; N]);
impl_from_buffer!(#[cfg(feature = "alloc")] [P: ParameterSet] Vec<u8>);

/// The key is the raw one, not a seed: a generated key has none.
impl<P: ParameterSet> KeySizeUser for SigningKey<P> {
    type KeySize = <P::SecretArray as AssocArraySize>::Size;
}

impl<P: ParameterSet> TryKeyInit for SigningKey<P> {
    fn new(bytes: &crypto_common::Key<Self>) -> Result<Self, InvalidKey> {
        bytes.as_slice().try_into().map_err(|_| InvalidKey)
    }
}

/// The trait's result is not wiped, and shows in `Debug`. Prefer [`SigningKey::to_bytes`].
impl<P: ParameterSet> KeyExport for SigningKey<P> {
    fn to_bytes(&self) -> crypto_common::Key<Self> {
        self.get_secret_bytes().try_into().expect("both are the set's length")
    }
}

#[diagnostic::do_not_recommend]
impl<P: ParameterSet> Key for SigningKey<P> {
    type Signature = Signature<P>;

    fn get_set(&self) -> &'static SetInfo {
        P::INFO
    }

    fn start_message(&self, context: Context<'_>) -> Xof {
        self.public.start_message(context)
    }
}

#[diagnostic::do_not_recommend]
impl<P: ParameterSet> Signs for SigningKey<P> {
    #[inline(always)]
    fn sign_message<E>(&self, message: Xof, source: impl Source<E>) -> Result<Signature<P>, E> {
        let mu = P::Scheme::finish_message(message);
        self.sign_with_coins(&mu, |coins| {
            draw_coins::<P, E>(self.get_secret_bytes(), &mu, P::BINDS_SEEDS_TO_SET, coins, source)
        })
    }

    #[cfg(feature = "alloc")]
    fn sign_messages<E>(
        &self,
        context: Context<'_>,
        messages: &[&[u8]],
        mut source: impl Source<E>,
    ) -> Result<Vec<Signature<P>>, E> {
        let secret_key = self.get_secret_bytes();
        let start = |index: usize, coins: &mut [u8]| {
            let mu = self.public.hash_message(context, messages[index]);
            draw_coins::<P, E>(secret_key, &mu, P::BINDS_SEEDS_TO_SET, coins, &mut source)
                .map(|()| mu)
        };
        let (count, mut coins) = (messages.len(), Secret::<P::Coins>::ZEROED);
        let mut signatures = Vec::with_capacity(count);
        let mut requests = BatchRequests {
            count,
            start,
            coins: coins.as_mut(),
            signatures: &mut signatures,
            mu: None,
        };
        self.sign_requests(&mut requests);
        requests.mu.transpose()?;
        Ok(signatures)
    }
}

#[diagnostic::do_not_recommend]
impl<P: Deterministic> SignsDeterministically for SigningKey<P> {}

impl_key_methods!(<P: ParameterSet> SigningKey<P>);
impl_signers!(<P: ParameterSet> SigningKey<P> => Signature<P>);

impl<P: ParameterSet> AsRef<VerifyingKey<P>> for SigningKey<P> {
    fn as_ref(&self) -> &VerifyingKey<P> {
        &self.public
    }
}

impl<P: ParameterSet> KeypairRef for SigningKey<P> {
    type VerifyingKey = VerifyingKey<P>;
}

impl<P: ParameterSet> ConstantTimeEq for SigningKey<P> {
    fn ct_eq(&self, other: &Self) -> Choice {
        self.get_secret_bytes().ct_eq(other.get_secret_bytes())
    }
}

/// Compares in constant time.
impl<P: ParameterSet> PartialEq for SigningKey<P> {
    fn eq(&self, other: &Self) -> bool {
        self.ct_eq(other).into()
    }
}

impl<P: ParameterSet> Eq for SigningKey<P> {}

impl<P: ParameterSet> ZeroizeOnDrop for SigningKey<P> {}

/// Shows the public half only.
impl<P: ParameterSet> fmt::Debug for SigningKey<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SigningKey").field("public", &self.public).finish_non_exhaustive()
    }
}
