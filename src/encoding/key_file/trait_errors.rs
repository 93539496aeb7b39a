//! Our errors in the terms of the `pkcs8` traits, which have no variant for most causes.

use pkcs8::der::{self, Decode, ErrorKind, Length, Tag};
use pkcs8::{KeyError, PrivateKeyInfoRef, SubjectPublicKeyInfoRef, spki};

use crate::error::Error;

/// The traits can say that a key is of another set only by its identifier, which is in `file`.
pub fn convert_set_error(error: Error, file: &[u8]) -> Error {
    let algorithm = || match PrivateKeyInfoRef::from_der(file) {
        Ok(secret) => Some(secret.algorithm),
        Err(_) => SubjectPublicKeyInfoRef::from_der(file).ok().map(|public| public.algorithm),
    };
    match error {
        Error::WrongSet { .. } | Error::InsecureKey => {}
        #[cfg(feature = "alloc")]
        Error::UnlistedSet { .. } => {}
        _ => return error,
    }
    algorithm().map_or(error, |algorithm| Error::WrongAlgorithm(algorithm.oid.into()))
}

impl From<Error> for pkcs8::Error {
    fn from(error: Error) -> Self {
        match error {
            Error::WrongAlgorithm(oid) => spki::Error::OidUnknown { oid: *oid }.into(),
            Error::UnexpectedParameters => Self::ParametersMalformed,
            Error::Length { expected, found, .. } if found < expected => KeyError::TooShort.into(),
            Error::Length { .. } => KeyError::TooLong.into(),
            #[cfg(feature = "encryption")]
            Error::EncryptionTooCostly => Self::ParametersMalformed,
            #[cfg(feature = "encryption")]
            _ if let Some(error) = to_pkcs5_error(&error) => error.into(),
            _ => to_der_error(error).map_or(KeyError::Invalid.into(), Self::Asn1),
        }
    }
}

impl From<Error> for spki::Error {
    fn from(error: Error) -> Self {
        match error {
            Error::WrongAlgorithm(oid) => Self::OidUnknown { oid: *oid },
            _ => to_der_error(error).map_or(Self::KeyMalformed, Self::Asn1),
        }
    }
}

/// The nearest error of the `der` crate, if the fault is in the file and not in its key.
fn to_der_error(error: Error) -> Option<der::Error> {
    Some(match error {
        Error::Der(error) => *error,
        Error::EmptyFile => {
            ErrorKind::Incomplete { expected_len: Length::ONE, actual_len: Length::ZERO }.into()
        }
        Error::FileTooLarge => ErrorKind::Overlength.into(),
        #[cfg(feature = "alloc")]
        Error::NotPem
        | Error::SeveralBlocks { .. }
        | Error::WrongEncoding { expected: "PEM", .. } => {
            der::pem::Error::PreEncapsulationBoundary.into()
        }
        Error::WrongEncoding { .. } | Error::WrongContent { .. } => {
            Tag::Sequence.value_error().into()
        }
        #[cfg(feature = "alloc")]
        Error::Pem(error) => (*error).into(),
        #[cfg(feature = "alloc")]
        Error::WrongLabel { expected, .. } => {
            der::pem::Error::UnexpectedTypeLabel { expected }.into()
        }
        #[cfg(feature = "alloc")]
        Error::LegacyEncryption => der::pem::Error::HeaderDisallowed.into(),
        #[cfg(feature = "std")]
        Error::WouldReplaceSecretKey => ErrorKind::Io(std::io::ErrorKind::AlreadyExists).into(),
        #[cfg(feature = "std")]
        Error::Io { kind, .. } => std::io::Error::from(kind).into(),
        _ => return None,
    })
}

#[cfg(feature = "encryption")]
fn to_pkcs5_error(error: &Error) -> Option<pkcs8::pkcs5::Error> {
    use pkcs8::pkcs5::Error::*;
    use pkcs8::pkcs5::pbes2::{PBES2_OID, SCRYPT_OID};

    Some(match error {
        Error::WrongPassphrase => DecryptFailed,
        Error::Encryption(error) => **error,
        Error::UnsupportedEncryption(oid) => UnsupportedAlgorithm { oid: **oid },
        Error::EmptyPassphrase => EncryptFailed,
        Error::Randomness => Rng,
        Error::OutOfMemory { .. } => AlgorithmParametersInvalid { oid: SCRYPT_OID },
        Error::SaltTooLong { .. } => AlgorithmParametersInvalid { oid: PBES2_OID },
        _ => return None,
    })
}
