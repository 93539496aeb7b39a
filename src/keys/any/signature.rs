//! The signature of a key that was chosen at run time.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use signature::SignatureEncoding;

use super::lookup::{AnySet, DefaultList, check_listed, for_each_set};
use crate::error::Error;
use crate::keys::hex::Hex;
use crate::keys::signature::{ParameterSet, Signature};
use crate::scheme::SetList;

/// A detached signature of any AIMer v3 parameter set, with the same bytes as a
/// [`Signature`]. Its length tells which set.
///
/// ```
/// use aimer::signature::Signer;
/// use aimer::{AnySignature, AnySigningKey};
///
/// let signature = AnySigningKey::generate("aimer192f")?.sign(b"release 1.4.2");
/// assert_eq!(AnySignature::try_from(signature.as_ref())?, signature);
/// # Ok::<(), aimer::Error>(())
/// ```
pub type AnySignature = SignatureOf<DefaultList>;

/// A detached signature of any parameter set in the list `F`, with the same bytes as a
/// [`Signature`].
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct SignatureOf<F>(Vec<u8>, PhantomData<fn() -> F>);

impl<F: SetList> SignatureOf<F> {
    /// The same signature, without its set in its type.
    ///
    /// # Errors
    ///
    /// [`Error::UnlistedSet`].
    pub fn from_typed<P: ParameterSet>(signature: Signature<P>) -> Result<Self, Error> {
        check_listed::<F>(P::INFO).map(|()| Self::new(signature.into()))
    }

    /// The same signature, as one of the list `G`.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownSignatureLength`].
    pub fn try_convert<G: SetList>(&self) -> Result<SignatureOf<G>, Error> {
        self.as_ref().try_into()
    }

    /// `bytes` has the length of a set in the list.
    pub(super) fn new(bytes: Vec<u8>) -> Self {
        Self(bytes, PhantomData)
    }

    fn check_len(found: usize) -> Result<(), Error> {
        let mut fits = false;
        for_each_set::<F>(&mut |set, _| fits |= set.signature_len == found);
        fits.then_some(()).ok_or(Error::UnknownSignatureLength { found })
    }
}

impl<F: SetList> TryFrom<&[u8]> for SignatureOf<F> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Self::check_len(bytes.len()).map(|()| Self::new(bytes.into()))
    }
}

impl<F: SetList> TryFrom<Vec<u8>> for SignatureOf<F> {
    type Error = Error;

    fn try_from(bytes: Vec<u8>) -> Result<Self, Error> {
        Self::check_len(bytes.len()).map(|()| Self::new(bytes))
    }
}

impl<P: AnySet> From<Signature<P>> for AnySignature {
    fn from(signature: Signature<P>) -> Self {
        Self::new(signature.into())
    }
}

impl<P: ParameterSet, F: SetList> TryFrom<SignatureOf<F>> for Signature<P> {
    type Error = Error;

    fn try_from(signature: SignatureOf<F>) -> Result<Self, Error> {
        signature.0.try_into()
    }
}

impl<F: SetList> AsRef<[u8]> for SignatureOf<F> {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl<F: SetList> From<SignatureOf<F>> for Vec<u8> {
    fn from(signature: SignatureOf<F>) -> Self {
        signature.0
    }
}

impl<F: SetList> SignatureEncoding for SignatureOf<F> {
    type Repr = Vec<u8>;

    fn encoded_len(&self) -> usize {
        self.0.len()
    }
}

/// Shows the length and the first 16 bytes, which are enough to tell signatures apart.
impl<F: SetList> fmt::Debug for SignatureOf<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SignatureOf({} bytes, {:?}…)", self.0.len(), Hex(&self.0[..16]))
    }
}
