//! Parameter sets and their signatures, which name each other.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::fmt;
use core::hash::Hash;
use core::ops::DerefMut;

use signature::SignatureEncoding;

use super::hex::Hex;
use crate::arch::construct_in_place;
use crate::catalog::SetId;
use crate::error::Error;
use crate::memory::{Shared, Zeroable};
use crate::scheme::{ByteArray, Repeatable, Scheme, Separated, Set};

/// A parameter set of one scheme, in one of its formats. Only this crate implements it.
///
/// [`Self::ID`] gives its security level. In AIMer, an `f` set is about seven times as fast as its
/// `s` set, whose signatures are a third smaller.
///
/// ```
/// use aimer::{ParameterSet, v3::Aimer128f};
///
/// assert_eq!(Aimer128f::NAME, "aimer128f");
/// assert_eq!(Aimer128f::SIGNATURE_LEN, 6944);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a parameter set, such as `aimer::v3::Aimer128f`",
    label = "not a `ParameterSet`"
)]
pub trait ParameterSet: Set {
    /// Its format and name as one value, for storing beside a key.
    const ID: SetId = {
        let id = SetId::for_set(Self::INFO);
        assert!(
            id.get_secret_key_len() == Self::SECRET_KEY_LEN
                && id.get_public_key_len() == Self::PUBLIC_KEY_LEN
        );
        id
    };
    /// `"aimer128f"`, `"faest_em_256s"` and so on.
    const NAME: &'static str = Self::INFO.name;
    /// The name of its module, such as `"v3"`.
    const FORMAT: &'static str = Self::INFO.format;
    /// The bytes in a secret key.
    const SECRET_KEY_LEN: usize = size_of::<Self::SecretKeyBytes>();
    /// The bytes in a public key.
    const PUBLIC_KEY_LEN: usize = size_of::<Self::PublicKeyBytes>();
    /// The bytes in a signature.
    const SIGNATURE_LEN: usize = size_of::<Self::SignatureBytes>();

    /// `[u8; SECRET_KEY_LEN]`.
    type SecretKeyBytes: ByteArray;
    /// `[u8; PUBLIC_KEY_LEN]`.
    type PublicKeyBytes: ByteArray;
    /// `[u8; SIGNATURE_LEN]`.
    type SignatureBytes: ByteArray + From<Signature<Self>>;
}

#[diagnostic::do_not_recommend]
impl<S: Set<SignatureArray = [u8; N]>, const N: usize> ParameterSet for S {
    type SecretKeyBytes = S::SecretArray;
    type PublicKeyBytes = S::PublicArray;
    type SignatureBytes = [u8; N];
}

/// The parameter sets that may sign without randomness: all but those of AIMer v2.
///
/// AIMer v2's seeds depend on no set, so one key's deterministic signatures of one message under
/// two sets would share them and reveal the key.
///
/// ```
/// use aimer::{Deterministic, Generate, Signature, SigningKey, v3::Aimer128f};
///
/// fn sign_release<P: Deterministic>(key: &SigningKey<P>) -> Signature<P> {
///     key.sign_deterministic(b"1.4.2")
/// }
/// sign_release(&SigningKey::<Aimer128f>::generate());
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot sign deterministically: every parameter set but those of AIMer v2 can",
    label = "not `Deterministic`"
)]
pub trait Deterministic: ParameterSet {}

#[diagnostic::do_not_recommend]
impl<P: ParameterSet + Repeatable> Deterministic for P {}

/// The parameter sets that have a [`Mu`](crate::Mu): all but those of AIMer 1.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no `Mu`: every parameter set but those of AIMer 1 has",
    label = "not `HasMu`"
)]
pub trait HasMu: ParameterSet<Scheme: Scheme<Mu: Copy + DerefMut + Eq + Hash + Zeroable>> {}

#[diagnostic::do_not_recommend]
impl<P: ParameterSet<Scheme: Scheme<Mu: Copy + DerefMut + Eq + Hash + Zeroable>>> HasMu for P {}

/// The parameter sets that have contexts: those of AIMer v3 and v260130.
///
/// ```
/// use aimer::{DomainSeparated, Error, Generate, Signature, SigningKey, v3::Aimer128f};
///
/// fn sign_release<P: DomainSeparated>(key: &SigningKey<P>) -> Result<Signature<P>, Error> {
///     Ok(key.with_context(b"releases")?.sign_deterministic(b"1.4.2"))
/// }
/// sign_release(&SigningKey::<Aimer128f>::generate())?;
/// # Ok::<(), Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no contexts: only the parameter sets of AIMer v3 and v260130 have",
    label = "not `DomainSeparated`"
)]
pub trait DomainSeparated: Deterministic + HasMu {}

#[diagnostic::do_not_recommend]
impl<P: HasMu + Separated> DomainSeparated for P {}

/// A detached signature of the parameter set `P`.
///
/// Any [`P::SIGNATURE_LEN`](ParameterSet::SIGNATURE_LEN) bytes are well formed. Only verification
/// tells whether they sign anything.
///
/// ```
/// use aimer::signature::Signer;
/// use aimer::{Generate, Signature, SigningKey, v3::Aimer128f};
///
/// let signature = SigningKey::<Aimer128f>::generate().sign(b"release 1.4.2");
/// let bytes: &[u8] = signature.as_ref();
/// assert_eq!(Signature::<Aimer128f>::try_from(bytes)?, signature);
/// # Ok::<(), aimer::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Signature<P: ParameterSet>(Shared<P::SignatureBytes>);

impl<P: ParameterSet> Signature<P> {
    /// The signature whose bytes `write` supplies.
    #[inline(always)]
    pub(super) fn from_writer(write: impl FnOnce(&mut [u8])) -> Self {
        let make = || Self(Shared::new_zeroed());
        construct_in_place(make, |signature| write(signature.as_bytes_mut()))
    }

    /// The bytes, to fill in before it is first cloned.
    pub(super) fn as_bytes_mut(&mut self) -> &mut [u8] {
        self.0.get_mut().as_mut()
    }
}

impl<P: ParameterSet> TryFrom<&[u8]> for Signature<P> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Error::check_len("signature", P::SIGNATURE_LEN, bytes)?;
        Ok(Self::from_writer(|signature| signature.copy_from_slice(bytes)))
    }
}

impl<P: ParameterSet> AsRef<[u8]> for Signature<P> {
    fn as_ref(&self) -> &[u8] {
        self.0.as_ref()
    }
}

impl<P: ParameterSet<SignatureBytes = [u8; N]>, const N: usize> From<Signature<P>> for [u8; N] {
    fn from(signature: Signature<P>) -> Self {
        *signature.0
    }
}

impl<P: ParameterSet<SignatureBytes = [u8; N]>, const N: usize> From<[u8; N]> for Signature<P> {
    fn from(bytes: [u8; N]) -> Self {
        Self::from_writer(|signature| signature.copy_from_slice(&bytes))
    }
}

#[cfg(feature = "alloc")]
impl<P: ParameterSet> From<Signature<P>> for Vec<u8> {
    fn from(signature: Signature<P>) -> Self {
        signature.as_ref().into()
    }
}

#[cfg(feature = "alloc")]
impl<P: ParameterSet> TryFrom<Vec<u8>> for Signature<P> {
    type Error = Error;

    fn try_from(bytes: Vec<u8>) -> Result<Self, Error> {
        bytes.as_slice().try_into()
    }
}

impl<P: ParameterSet> SignatureEncoding for Signature<P> {
    type Repr = P::SignatureBytes;

    fn to_bytes(&self) -> Self::Repr {
        *self.0
    }

    fn encoded_len(&self) -> usize {
        P::SIGNATURE_LEN
    }
}

/// Shows the set and the first 16 bytes, which are enough to tell signatures apart.
impl<P: ParameterSet> fmt::Debug for Signature<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Signature<{} {}>({:?}…)", P::FORMAT, P::NAME, Hex(&self.as_ref()[..16]))
    }
}
