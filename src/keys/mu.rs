//! Signing away from the message.

use core::borrow::Borrow;
use core::fmt;

use super::bounds::Key;
use super::hex::Hex;
use super::signature::{HasMu, Signature};
use super::stream::Stream;
use crate::catalog::SetInfo;
use crate::error::Error;
use crate::hash::Xof;
use crate::memory::Zeroable;
use crate::scheme::{MessageHash, Scheme};

/// The hash of a public key, a context and a message: all that a signer needs of them. MQOM's
/// covers the message alone.
///
/// Whoever holds the message makes it with the public key, and sends its few bytes to the signer.
/// It verifies as an ordinary signature. The signer cannot tell which message or context it
/// represents, so it must trust the sender.
///
/// ```
/// use aimer::signature::{Keypair, Verifier};
/// use aimer::{Generate, Mu, SigningKey, v3::Aimer128f};
///
/// let key = SigningKey::<Aimer128f>::generate();
/// let public = key.verifying_key();
///
/// let mut stream = public.stream();
/// stream.update(b"a large artefact");
/// let sent = stream.into_mu().as_ref().to_vec();
///
/// let signature = key.sign_mu(&Mu::try_from(&sent[..])?);
/// public.verify(b"a large artefact", &signature)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Mu<P: HasMu>(pub(super) MessageHash<P>);

/// The signatures whose keys have a [`Mu`], or its run-time form.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no `Mu`: every parameter set but those of AIMer 1 has",
    label = "no `Mu`"
)]
pub trait MuSignature {
    type Mu;

    fn finish_message(set: &'static SetInfo, message: Xof) -> Self::Mu;
}

#[diagnostic::do_not_recommend]
impl<P: HasMu> MuSignature for Signature<P> {
    type Mu = Mu<P>;

    fn finish_message(_: &SetInfo, message: Xof) -> Mu<P> {
        Mu(P::Scheme::finish_message(message))
    }
}

impl<K: Key, H: Borrow<K>> Stream<'_, K, H> {
    /// Ends the message, for another call or another machine to sign or verify. A typed key gives a
    /// [`Mu`], and a run-time key a [`MuOf`](crate::MuOf).
    #[must_use]
    pub fn into_mu(self) -> <K::Signature as MuSignature>::Mu
    where
        K::Signature: MuSignature,
    {
        K::Signature::finish_message(self.key.borrow().get_set(), self.message)
    }
}

impl<P: HasMu> AsRef<[u8]> for Mu<P> {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl<P: HasMu> TryFrom<&[u8]> for Mu<P> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        let mut mu = Self(Zeroable::ZEROED);
        Error::check_len("message hash", mu.as_ref().len(), bytes)?;
        mu.0.copy_from_slice(bytes);
        Ok(mu)
    }
}

impl<P: HasMu> fmt::Debug for Mu<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Mu<{} {}>({:?})", P::FORMAT, P::NAME, Hex(self.as_ref()))
    }
}
