//! Public keys.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};
use core::{fmt, iter};

use crypto_common::array::AssocArraySize;
use crypto_common::{KeyExport, KeyInit, KeySizeUser};

#[cfg(feature = "alloc")]
use super::bounds::Item;
use super::bounds::{Key, Verifies};
use super::context::WithContext;
use super::hex::Hex;
use super::mu::Mu;
use super::signature::{DomainSeparated, HasMu, ParameterSet, Signature};
use super::stream::Stream;
use crate::arch::construct_in_place;
use crate::catalog::SetInfo;
use crate::error::Error;
use crate::hash::Xof;
use crate::memory::{Shared, Zeroable};
use crate::scheme::{Claim, Context, MessageHash, Precompiled, Scheme};

/// A public key of the parameter set `P`.
///
/// Loading one of AIMer's expands it, which takes up to a third as long as a verification. Keep it,
/// or clone it, to verify more than once.
///
/// ```
/// use aimer::signature::{Keypair, Signer, Verifier};
/// use aimer::{Generate, SigningKey, VerifyingKey, v3::Aimer128f};
///
/// let key = SigningKey::<Aimer128f>::generate();
/// let bytes: [u8; 32] = key.verifying_key().to_bytes();
///
/// let public = VerifyingKey::<Aimer128f>::try_from(&bytes[..])?;
/// public.verify(b"release 1.4.2", &key.sign(b"release 1.4.2"))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct VerifyingKey<P: ParameterSet> {
    pub(super) bytes: P::PublicKeyBytes,
    pub(super) expanded: Shared<P::Scheme>,
}

impl<P: ParameterSet> VerifyingKey<P> {
    #[inline(always)]
    pub(super) fn new_zeroed() -> Self {
        Self { bytes: Zeroable::ZEROED, expanded: Shared::new_zeroed() }
    }

    /// `bytes` has the right length.
    #[inline(always)]
    fn load(bytes: &[u8]) -> Self {
        construct_in_place(Self::new_zeroed, |key| {
            key.bytes.as_mut().copy_from_slice(bytes);
            key.expanded.get_mut().run_load_public(bytes);
        })
    }

    /// The raw key. `TryFrom<&[u8]>` loads it again.
    #[must_use]
    pub fn to_bytes(&self) -> P::PublicKeyBytes {
        self.bytes
    }

    pub(super) fn verify_hash(&self, mu: MessageHash<P>, signature: &[u8]) -> Result<(), Error> {
        Error::check_len("signature", P::SIGNATURE_LEN, signature)?;
        let (claim, mut is_valid) = (Claim { key: &*self.expanded, mu, signature }, false);
        P::Scheme::run_verify(P::PARAMS, &mut iter::once(claim), &mut |result| is_valid = result);
        to_result(is_valid)
    }

    pub(super) fn hash_message(&self, context: Context<'_>, message: &[u8]) -> MessageHash<P> {
        P::Scheme::finish_message(self.start_message(context).absorb_parts(&[message]))
    }

    /// Appends a result for each of `items`, whose signatures have the set's length.
    #[cfg(feature = "alloc")]
    pub(super) fn verify_items<'a>(
        items: impl ExactSizeIterator<Item = Item<'a, Self>>,
        results: &mut Vec<Result<(), Error>>,
    ) {
        let mut claims = items.map(|Item { key, context, message, signature }| Claim {
            key: &*key.expanded,
            mu: key.hash_message(context, message),
            signature,
        });
        P::Scheme::run_verify(P::PARAMS, &mut claims, &mut |is_valid| {
            results.push(to_result(is_valid))
        });
    }
}

fn to_result(is_valid: bool) -> Result<(), Error> {
    is_valid.then_some(()).ok_or(Error::InvalidSignature)
}

impl<P: HasMu> VerifyingKey<P> {
    /// Checks `signature` against the message whose hash is `mu`.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSignature`] if it does not match.
    pub fn verify_mu(&self, mu: &Mu<P>, signature: &Signature<P>) -> Result<(), Error> {
        self.verify_hash(mu.0, signature.as_ref())
    }
}

impl<P: ParameterSet> VerifyingKey<P> {
    /// A view of this key that verifies under `context`.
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
}

impl<P: ParameterSet> TryFrom<&[u8]> for VerifyingKey<P> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Error::check_len("public key", P::PUBLIC_KEY_LEN, bytes)?;
        P::Scheme::check_public(P::PARAMS, bytes)?;
        Ok(Self::load(bytes))
    }
}

/// Bytes that `TryFrom<&[u8]>` rejects give a key that verifies nothing.
impl<P: ParameterSet<PublicKeyBytes = [u8; N]>, const N: usize> From<[u8; N]> for VerifyingKey<P> {
    fn from(bytes: [u8; N]) -> Self {
        Self::load(&bytes)
    }
}

#[cfg(feature = "alloc")]
impl<P: ParameterSet> TryFrom<Vec<u8>> for VerifyingKey<P> {
    type Error = Error;

    fn try_from(bytes: Vec<u8>) -> Result<Self, Error> {
        bytes.as_slice().try_into()
    }
}

impl<P: ParameterSet> KeySizeUser for VerifyingKey<P> {
    type KeySize = <P::PublicArray as AssocArraySize>::Size;
}

impl<P: ParameterSet> KeyInit for VerifyingKey<P> {
    fn new(bytes: &crypto_common::Key<Self>) -> Self {
        Self::load(bytes)
    }
}

impl<P: ParameterSet> KeyExport for VerifyingKey<P> {
    fn to_bytes(&self) -> crypto_common::Key<Self> {
        self.bytes.as_ref().try_into().expect("both are the set's length")
    }
}

#[diagnostic::do_not_recommend]
impl<P: ParameterSet> Key for VerifyingKey<P> {
    type Signature = Signature<P>;

    fn get_set(&self) -> &'static SetInfo {
        P::INFO
    }

    fn start_message(&self, context: Context<'_>) -> Xof {
        P::Scheme::start_message(P::PARAMS, self.bytes.as_ref(), context)
    }
}

#[diagnostic::do_not_recommend]
impl<P: ParameterSet> Verifies for VerifyingKey<P> {
    fn verify_message(&self, message: Xof, signature: &[u8]) -> Result<(), Error> {
        self.verify_hash(P::Scheme::finish_message(message), signature)
    }

    #[cfg(feature = "alloc")]
    fn verify_messages<'a>(
        items: impl ExactSizeIterator<Item = Item<'a, Self>>,
        results: &mut Vec<Result<(), Error>>,
    ) {
        Self::verify_items(items, results);
    }
}

impl_key_methods!(<P: ParameterSet> VerifyingKey<P>);
impl_verifiers!(<P: ParameterSet> VerifyingKey<P> => Signature<P>);

impl<P: ParameterSet> PartialEq for VerifyingKey<P> {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }
}

impl<P: ParameterSet> Eq for VerifyingKey<P> {}

impl<P: ParameterSet> Hash for VerifyingKey<P> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bytes.hash(state);
    }
}

impl<P: ParameterSet> fmt::Debug for VerifyingKey<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "VerifyingKey<{} {}>({:?})", P::FORMAT, P::NAME, Hex(self.bytes.as_ref()))
    }
}
