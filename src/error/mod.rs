//! What can go wrong.

#[cfg(feature = "encryption")]
mod ciphers;
#[cfg(feature = "pkcs8")]
mod detail;

use core::fmt;

use crate::catalog::{self, SetInfo};
#[cfg(feature = "pkcs8")]
pub use detail::Detail;

/// Why a key, a signature or a request was rejected.
///
/// ```
/// use aimer::{VerifyingKey, v3::Aimer128f};
///
/// let error = VerifyingKey::<Aimer128f>::try_from(&[0; 31][..]).unwrap_err();
/// assert_eq!(error.to_string(), "the public key is 31 bytes long, but must be 32");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A key or a signature has the wrong length for its parameter set. If a signature has the
    /// length of another set, the message names that set as one possible cause.
    Length {
        /// `"secret key"`, `"public key"`, `"signature"`, `"message hash"` or `"fingerprint"`.
        of: &'static str,
        /// The length that the set requires.
        expected: usize,
        /// The length that was given.
        found: usize,
    },
    /// A context is longer than 255 bytes.
    ContextTooLong {
        /// Its length.
        found: usize,
    },
    /// A secret key does not produce the public key that is stored with it.
    InconsistentKey,
    /// The bytes are not a usable key: a secret key of all zeros, an MQOM key whose right-hand side
    /// y is zero, or a FAEST key whose first two bits are both set.
    InvalidKey,
    /// A key of AIMer 1 starts with the byte of another parameter set.
    WrongSetByte {
        /// This set's.
        expected: u8,
        /// The key's.
        found: u8,
    },
    /// The signature is not this key's, on this message, under this context.
    InvalidSignature,
    /// The random number generator failed.
    Randomness,
    /// No parameter set of AIMer v3 has this name.
    UnknownName,
    /// No parameter set of a [`SetList`](crate::SetList) has this name, or more than one has.
    #[cfg(feature = "alloc")]
    UnlistedName {
        /// The format and the name of each set in the list, those nearest to the name first.
        listed: alloc::vec::Vec<(&'static str, &'static str)>,
    },
    /// A [`SetId`](crate::SetId) is parsed from a name that no set has, or that several have.
    UnknownSetId {
        /// The format and the name of the two sets that are nearest to it.
        nearest: [(&'static str, &'static str); 2],
    },
    /// A run-time key is asked for a context, and its format has none.
    ContextUnsupported {
        /// The format and the name of its set.
        set: (&'static str, &'static str),
    },
    /// A text is not the 64 hexadecimal digits of a fingerprint.
    #[cfg(feature = "fingerprint")]
    InvalidFingerprint,
    /// A key or a signature is of a parameter set that a [`SetList`](crate::SetList) leaves out.
    #[cfg(feature = "alloc")]
    UnlistedSet {
        /// Its format and its name.
        found: (&'static str, &'static str),
    },
    /// None of the parameter sets that a run-time signature can be of has this length.
    UnknownSignatureLength {
        /// The length that was given.
        found: usize,
    },
    /// A key file holds a key of the forgeable v2 format, where a v3 key is required.
    InsecureKey,
    /// A key file, or a run-time key, holds a key of another parameter set or format.
    WrongSet {
        /// The format and the name that were asked for.
        expected: (&'static str, &'static str),
        /// The format and the name of the key.
        found: (&'static str, &'static str),
    },
    /// A key file holds a key of another algorithm.
    #[cfg(feature = "pkcs8")]
    WrongAlgorithm(Detail<pkcs8::ObjectIdentifier>),
    /// A key file's algorithm identifier has parameters, which those of these schemes never do.
    UnexpectedParameters,
    /// A key file is not the DER that it should be, or has bytes after it.
    #[cfg(feature = "pkcs8")]
    Der(Detail<pkcs8::der::Error>),
    /// A key file is empty.
    EmptyFile,
    /// A key file is over 4 MiB.
    FileTooLarge,
    /// A key file is PEM where DER is required, or the reverse.
    WrongEncoding {
        /// `"PEM"` or `"DER"`.
        expected: &'static str,
        /// The other.
        found: &'static str,
    },
    /// A DER file holds something else, such as the other half of the key or a certificate.
    WrongContent {
        /// What was asked for, such as `"a public key"`.
        expected: &'static str,
        /// What the file holds.
        found: &'static str,
    },
    /// A key file has no `-----BEGIN` line.
    NotPem,
    /// A key file has the right `-----BEGIN` line, but its block is cut short or damaged.
    #[cfg(all(feature = "pkcs8", feature = "alloc"))]
    Pem(Detail<pkcs8::der::pem::Error>),
    /// A PEM file holds something else, such as the other half of the key or an encrypted key.
    #[cfg(all(feature = "pkcs8", feature = "alloc"))]
    WrongLabel {
        /// The label that was asked for.
        expected: &'static str,
        /// The label in the file, or the start of a long one.
        found: alloc::string::String,
    },
    /// A PEM file holds more than one key.
    SeveralBlocks {
        /// The label that they share.
        label: &'static str,
    },
    /// A PEM file is encrypted by OpenSSL's legacy `Proc-Type` and `DEK-Info` headers.
    LegacyEncryption,
    /// The file that a public key would replace holds a secret key.
    #[cfg(feature = "std")]
    WouldReplaceSecretKey,
    /// A key file could not be read or written.
    #[cfg(feature = "std")]
    Io {
        /// What went wrong.
        kind: std::io::ErrorKind,
        /// The operating system's number for it.
        code: Option<i32>,
    },
    /// The passphrase does not open an encrypted key file.
    #[cfg(feature = "encryption")]
    WrongPassphrase,
    /// An encrypted key file asks for more than 1 GiB of scrypt or 10 million rounds of PBKDF2.
    #[cfg(feature = "encryption")]
    EncryptionTooCostly,
    /// The passphrase for a new file is empty.
    #[cfg(feature = "encryption")]
    EmptyPassphrase,
    /// scrypt's working memory cannot be allocated.
    #[cfg(feature = "encryption")]
    OutOfMemory {
        /// Its size in bytes.
        required: usize,
    },
    /// An encrypted key file has a salt of more than 32 bytes.
    #[cfg(feature = "encryption")]
    SaltTooLong {
        /// Its length.
        found: usize,
    },
    /// An encrypted key file has a cipher or a key derivation that this crate lacks.
    #[cfg(feature = "encryption")]
    UnsupportedEncryption(Detail<pkcs8::ObjectIdentifier>),
    /// The parameters of an encrypted key file's cipher or key derivation are invalid.
    #[cfg(feature = "encryption")]
    Encryption(Detail<pkcs8::pkcs5::Error>),
}

impl Error {
    pub(crate) fn check_len(of: &'static str, expected: usize, bytes: &[u8]) -> Result<(), Self> {
        let found = bytes.len();
        if found == expected { Ok(()) } else { Err(Self::Length { of, expected, found }) }
    }

    #[cfg(all(feature = "std", feature = "pkcs8"))]
    pub(crate) fn from_io(error: std::io::Error) -> Self {
        Self::Io { kind: error.kind(), code: error.raw_os_error() }
    }

    pub(crate) fn from_set_mismatch(expected: &SetInfo, found: &SetInfo) -> Self {
        Self::WrongSet { expected: expected.get_title(), found: found.get_title() }
    }
}

fn find_sets_by_signature_len(len: usize) -> impl Iterator<Item = &'static SetInfo> {
    catalog::list_sets().filter(move |set| set.signature_len == len)
}

/// Writes "v2 aimer128f or v260130 aimer128f", after `opening`, for each set with such signatures.
fn write_set_names(
    f: &mut fmt::Formatter<'_>,
    mut opening: &str,
    signature_len: usize,
) -> fmt::Result {
    for set in find_sets_by_signature_len(signature_len) {
        write!(f, "{}{} {}", core::mem::replace(&mut opening, " or "), set.format, set.name)?;
    }
    Ok(())
}

fn write_nearest_sets(f: &mut fmt::Formatter<'_>, sets: &[catalog::Title]) -> fmt::Result {
    let mut opening = "unknown or ambiguous parameter set: the nearest names are ";
    sets.iter().try_for_each(|(format, name)| {
        write!(f, "{}{format}/{name}", core::mem::replace(&mut opening, ", "))
    })
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length { of, expected, found } => {
                write!(f, "the {of} is {found} bytes long, but must be {expected}")?;
                let is_known = |len: &usize| find_sets_by_signature_len(*len).next().is_some();
let other_cause = if found > expected { "have its message attached" } else { "be truncated" };
match *of == "signature" {
true if is_known(found) && is_known(expected) => {
write_set_names(f, ": it may be of the set ", *found)?;
write_set_names(f, ", not ", *expected)?;
write!(f, ", or {other_cause}")
}
true if found > expected => write!(f, ": it may be of another set, or {other_cause}"),
_ => Ok(()),
}
            }
            Self::ContextTooLong { found } => {
                write!(f, "the context is {found} bytes long, but may be at most 255")
            }
            Self::InconsistentKey => f.write_str(
                "the secret key does not match its public half: it is damaged, or it is of \
                 another set or format, such as an AIM2 (v2, v260130) key given to v3",
            ),
            Self::InvalidKey => f.write_str(
                "the key is invalid: it is all zeros, its MQOM right-hand side y is zero, or the \
                 first two bits of its FAEST cipher key are both set",
            ),
            Self::WrongSetByte { expected, found } => {
                write!(f, "the key starts with the set byte {found}, but this set's is {expected}")
            }
            Self::InvalidSignature => {
                f.write_str("the signature does not match the key, message and context")
            }
            Self::Randomness => f.write_str("the random number generator failed"),
            Self::UnknownName => {
                f.write_str("unknown parameter set: the names are")?;
                let mut separator = " ";
                catalog::V3.iter().try_for_each(|set| {
                    write!(f, "{}{}", core::mem::replace(&mut separator, ", "), set.name)
                })
            }
            #[cfg(feature = "alloc")]
            Self::UnlistedName { listed } => write_nearest_sets(f, &listed[..listed.len().min(3)]),
            Self::UnknownSetId { nearest } => write_nearest_sets(f, nearest),
            Self::ContextUnsupported { set: (format, name) } => {
                write!(f, "the parameter set {format}/{name} has no contexts")
            }
            #[cfg(feature = "fingerprint")]
            Self::InvalidFingerprint => f.write_str("a fingerprint must be 64 hexadecimal digits"),
            #[cfg(feature = "alloc")]
            Self::UnlistedSet { found: (format, name) } => {
                write!(f, "the parameter set {format} {name} is not among those accepted")
            }
            Self::UnknownSignatureLength { found } => {
                write!(f, "the signature is {found} bytes long, ")?;
                f.write_str("which fits none of the accepted parameter sets")?;
                match find_sets_by_signature_len(*found).next() {
                    Some(_) => write_set_names(f, ": it may be of the set ", *found)?,
                    None => f.write_str(": it may be of another set, be truncated")?,
                }
                f.write_str(", or have its message attached")
            }
            Self::InsecureKey => f.write_str(
                "the file holds an AIMer v2 key, and anyone can forge v2 (AIM2) signatures: \
                 replace it with a new v3 key",
            ),
            Self::WrongSet { expected, found } => write!(
                f,
                "this is a {} {} key, not a {} {} key",
                found.0, found.1, expected.0, expected.1
            ),
            #[cfg(feature = "pkcs8")]
            Self::WrongAlgorithm(oid) => {
                write!(f, "the file holds a key of algorithm {oid}, which is not among those accepted")
            }
            Self::EmptyFile => f.write_str("the key file is empty"),
            Self::FileTooLarge => f.write_str("the file is over 4 MiB, too large for a key file"),
            Self::WrongEncoding { expected, found } => {
                write!(f, "the key file is {found}, but must be {expected}")
            }
            Self::WrongContent { expected, found } => {
                write!(f, "the file holds {found}, not {expected}")
            }
            Self::NotPem => f.write_str(
                "the key file is not PEM: it has no -----BEGIN line. If it looks like PEM, it may \
                 be in quotes, have a literal \\n or spaces for its newlines, or be saved as UTF-16",
            ),
            Self::UnexpectedParameters => {
                f.write_str("the key's algorithm identifier has parameters, but must have none")
            }
            #[cfg(feature = "pkcs8")]
            Self::Der(error) => write!(f, "the key file is malformed: {error}"),
            #[cfg(all(feature = "pkcs8", feature = "alloc"))]
            Self::Pem(error) if **error == pkcs8::der::pem::Error::PostEncapsulationBoundary => {
                f.write_str("the key's PEM block has no matching -----END line")
            }
            #[cfg(all(feature = "pkcs8", feature = "alloc"))]
            Self::Pem(error) => write!(f, "the key's PEM block is damaged: {error}"),
            #[cfg(all(feature = "pkcs8", feature = "alloc"))]
            Self::WrongLabel { expected, found } => {
                write!(f, "the PEM file is labelled {found:?}, not {expected:?}")
            }
            Self::SeveralBlocks { label } => {
                write!(f, "the PEM file has more than one {label:?} block: keep the one to use")
            }
            Self::LegacyEncryption => f.write_str(
                "the key is encrypted by the legacy PEM headers Proc-Type and DEK-Info, which are \
                 unsupported: export it as encrypted PKCS#8 (PBES2)",
            ),
            #[cfg(feature = "std")]
            Self::WouldReplaceSecretKey => {
                f.write_str("the file holds a secret key, which a public key never replaces")
            }
            #[cfg(feature = "std")]
            Self::Io { kind, code } => {
                let error = code.map_or((*kind).into(), std::io::Error::from_raw_os_error);
                write!(f, "cannot access the key file: {error}")
            }
            #[cfg(feature = "encryption")]
            Self::WrongPassphrase => {
                f.write_str("the passphrase is wrong, or the encrypted key is damaged")
            }
            #[cfg(feature = "encryption")]
            Self::EncryptionTooCostly => f.write_str(
                "the encrypted key asks for over 1 GiB of scrypt or 10 million rounds of PBKDF2",
            ),
            #[cfg(feature = "encryption")]
            Self::EmptyPassphrase => f.write_str("the passphrase is empty"),
            #[cfg(feature = "encryption")]
            Self::OutOfMemory { required } => {
                write!(f, "scrypt needs {} MiB of memory, which cannot be allocated", required >> 20)
            }
            #[cfg(feature = "encryption")]
            Self::SaltTooLong { found } => {
                write!(f, "the encrypted key's salt is {found} bytes long, but may be at most 32")
            }
            #[cfg(feature = "encryption")]
            Self::UnsupportedEncryption(oid) => write!(
                f,
                "the key is encrypted by {} ({oid}), which is unsupported: export it as PBES2 \
                 with AES-CBC",
                ciphers::get_name(oid)
            ),
            #[cfg(feature = "encryption")]
            Self::Encryption(error) => write!(f, "the encrypted key cannot be opened: {error}"),
        }
    }
}

impl core::error::Error for Error {}

/// With `alloc`, the [`Error`] is the result's `source()`.
impl From<Error> for signature::Error {
    #[cfg(feature = "alloc")]
    fn from(error: Error) -> Self {
        Self::from_source(error)
    }

    #[cfg(not(feature = "alloc"))]
    fn from(_: Error) -> Self {
        Self::new()
    }
}
