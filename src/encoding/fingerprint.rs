//! A short identifier for a public key.

use core::fmt;
use core::str::FromStr;

use pkcs8::{AssociatedOid, Document};
use sha2::{Digest, Sha256};

use crate::error::Error;
use crate::keys::{ParameterSet, VerifyingKey, VerifyingKeyOf};
use crate::scheme::SetList;

/// The SHA-256 of a public key's SubjectPublicKeyInfo, so `sha256sum` of its DER file gives the
/// same. It covers the parameter set too, and displays and parses as hexadecimal.
///
/// ```
/// use aimer::{AnySigningKey, Fingerprint};
///
/// let fingerprint = AnySigningKey::generate("aimer128f")?.as_ref().compute_fingerprint();
/// assert_eq!(fingerprint.to_string().parse::<Fingerprint>()?, fingerprint);
/// # Ok::<(), aimer::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint([u8; 32]);

impl Fingerprint {
    fn hash_file(file: Result<Document, Error>) -> Self {
        Self(Sha256::digest(file.expect("every public key fits in DER")).into())
    }
}

impl<P: ParameterSet + AssociatedOid> VerifyingKey<P> {
    /// The SHA-256 of its SubjectPublicKeyInfo.
    #[must_use]
    pub fn compute_fingerprint(&self) -> Fingerprint {
        Fingerprint::hash_file(self.encode_der())
    }
}

impl<F: SetList> VerifyingKeyOf<F> {
    /// The SHA-256 of its SubjectPublicKeyInfo.
    #[must_use]
    pub fn compute_fingerprint(&self) -> Fingerprint {
        Fingerprint::hash_file(self.encode_der())
    }
}

impl AsRef<[u8]> for Fingerprint {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl TryFrom<&[u8]> for Fingerprint {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        let expected = size_of::<Self>();
        bytes.try_into().map(Self).map_err(|_| Error::Length {
            of: "fingerprint",
            expected,
            found: bytes.len(),
        })
    }
}

/// Takes either letter case.
impl FromStr for Fingerprint {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut buffer = [0; 32];
        let bytes = base16ct::mixed::decode(text, &mut buffer).ok();
        bytes.and_then(|bytes| bytes.try_into().ok()).ok_or(Error::InvalidFingerprint)
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&base16ct::lower::encode_string(&self.0))
    }
}

impl fmt::Debug for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Fingerprint({self})")
    }
}
