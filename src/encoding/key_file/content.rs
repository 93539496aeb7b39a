//! Detecting what a rejected file holds.

use pkcs8::der::{self, AnyRef, Decode, SliceReader, Tag, Tagged};

use crate::error::Error;

/// The most bytes in a key file, with all that may surround the key.
pub const MAX_FILE_LEN: usize = 4 << 20;

/// The kinds of file that users confuse.
#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    SecretKey,
    PublicKey,
    EncryptedKey,
    Certificate,
}

impl Content {
    /// Parses `file` as the DER of this content.
    pub fn parse<'a, T: Decode<'a, Error = der::Error>>(self, file: &'a [u8]) -> Result<T, Error> {
        check_len(file)?;
        T::from_der(file).map_err(|error| match Self::detect(file) {
            Some(found) if found != self => self.report_mismatch(found),
            None if file.windows(11).any(|window| window == b"-----BEGIN ") => {
                Error::WrongEncoding { expected: "DER", found: "PEM" }
            }
            _ => report_malformed(error),
        })
    }

    /// Why `file`, which has no PEM block, does not give this content.
    #[cfg(feature = "alloc")]
    pub fn report_not_pem(self, file: &[u8]) -> Error {
        match Self::detect(file) {
            Some(found) if found != self => self.report_mismatch(found),
            Some(_) => Error::WrongEncoding { expected: "PEM", found: "DER" },
            None => Error::NotPem,
        }
    }

    #[cfg(feature = "alloc")]
    pub fn get_label(self) -> &'static str {
        match self {
            Self::SecretKey => "PRIVATE KEY",
            Self::PublicKey => "PUBLIC KEY",
            Self::EncryptedKey => "ENCRYPTED PRIVATE KEY",
            Self::Certificate => "CERTIFICATE",
        }
    }

    /// The first three fields of the outer SEQUENCE tell them apart.
    fn detect(file: &[u8]) -> Option<Self> {
        let outer = AnyRef::from_der(file).ok().filter(|outer| outer.tag() == Tag::Sequence)?;
        let fields = &mut SliceReader::new(outer.value()).ok()?;
        let mut next_tag = || AnyRef::decode(fields).ok().map(|field| field.tag());
        match (next_tag()?, next_tag()?, next_tag()) {
            (Tag::Integer, Tag::Sequence, Some(Tag::OctetString)) => Some(Self::SecretKey),
            (Tag::Sequence, Tag::BitString, None) => Some(Self::PublicKey),
            (Tag::Sequence, Tag::OctetString, None) => Some(Self::EncryptedKey),
            (Tag::Sequence, Tag::Sequence, Some(Tag::BitString)) => Some(Self::Certificate),
            _ => None,
        }
    }

    fn report_mismatch(self, found: Self) -> Error {
        let describe = |content| match content {
            Self::SecretKey => "an unencrypted secret key",
            Self::PublicKey => "a public key",
            Self::EncryptedKey => "an encrypted secret key",
            Self::Certificate => "a certificate",
        };
        Error::WrongContent { expected: describe(self), found: describe(found) }
    }
}

/// Whether `file` holds a secret key of any algorithm, encrypted or not, in DER or in PEM.
#[cfg(feature = "std")]
pub fn contains_secret_key(file: &[u8]) -> bool {
    const END_OF_LABEL: &[u8] = b"PRIVATE KEY-----";
    matches!(Content::detect(file), Some(Content::SecretKey | Content::EncryptedKey))
        || file.windows(END_OF_LABEL.len()).any(|window| window == END_OF_LABEL)
}

pub fn check_len(file: &[u8]) -> Result<(), Error> {
    match file.len() {
        0 => Err(Error::EmptyFile),
        1..=MAX_FILE_LEN => Ok(()),
        _ => Err(Error::FileTooLarge),
    }
}

pub fn report_malformed(error: der::Error) -> Error {
    Error::Der(error.into())
}
