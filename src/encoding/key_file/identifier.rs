//! A parameter set's name in key files, and where its raw keys lie in them.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

#[cfg(feature = "alloc")]
use pkcs8::der::Encode;
use pkcs8::der::asn1::{BitStringRef, OctetStringRef};
use pkcs8::der::{Decode, Tag};
use pkcs8::{AlgorithmIdentifierRef, PrivateKeyInfoRef, SubjectPublicKeyInfoRef};
#[cfg(feature = "alloc")]
use pkcs8::{Document, SecretDocument};
#[cfg(feature = "alloc")]
use zeroize::Zeroizing;

use super::content::report_malformed;
use crate::catalog::{self, KeyFiles, SetInfo, Wrapping};
use crate::error::Error;

/// A parameter set that has key files.
#[derive(Clone, Copy)]
pub struct Identifier {
    pub set: &'static SetInfo,
    pub files: &'static KeyFiles,
}

impl Identifier {
    pub const fn new(set: &'static SetInfo) -> Self {
        Self { set, files: set.key_files.as_ref().expect("a set with an identifier has key files") }
    }

    pub fn is_named_by(self, algorithm: &AlgorithmIdentifierRef<'_>) -> bool {
        match algorithm.oid.as_bytes().strip_prefix(self.files.oid.as_bytes()) {
            Some([]) => true,
            Some(&[arc]) => self.files.optional_arc == Some(arc),
            _ => false,
        }
    }

    /// The set that a key file names. A forgeable one is rejected unless the caller allows it.
    pub fn read(
        algorithm: &AlgorithmIdentifierRef<'_>,
        other_sets: &[&'static [SetInfo]],
        is_forgeable: bool,
    ) -> Result<Self, Error> {
        let known = other_sets.iter().copied().flatten().chain(catalog::list_sets());
        let mut known = known.filter(|set| set.key_files.is_some()).map(Self::new);
        let found = known.find(|known| known.is_named_by(algorithm));
        match found.ok_or(Error::WrongAlgorithm(algorithm.oid.into()))? {
            found if found.files.is_forgeable && !is_forgeable => Err(Error::InsecureKey),
            _ if algorithm.parameters.is_some() => Err(Error::UnexpectedParameters),
            found => Ok(found),
        }
    }

    pub const fn get_algorithm(self) -> AlgorithmIdentifierRef<'static> {
        AlgorithmIdentifierRef { oid: self.files.oid, parameters: None }
    }

    /// The raw secret key in `info`.
    pub fn get_secret_key<'a>(self, info: &PrivateKeyInfoRef<'a>) -> Result<&'a [u8], Error> {
        Ok(self.split_secret_key(info)?.0)
    }

    /// Wherever `info` has a public key too, checks that it is the `expected` one.
    pub fn check_public_half(
        self,
        info: &PrivateKeyInfoRef<'_>,
        expected: &[u8],
    ) -> Result<(), Error> {
        let appended = Some(self.split_secret_key(info)?.1).filter(|rest| !rest.is_empty());
        let field = info.public_key.map(|bits| self.unwrap_bits(bits)).transpose()?;
        let agrees = [appended, field].into_iter().flatten().all(|stored| stored == expected);
        agrees.then_some(()).ok_or(Error::InconsistentKey)
    }

    fn split_secret_key<'a>(
        self,
        info: &PrivateKeyInfoRef<'a>,
    ) -> Result<(&'a [u8], &'a [u8]), Error> {
        let bytes = unwrap_key(info.private_key.as_bytes(), self.files.wrapping != Wrapping::None)?;
        Ok(match self.files.wrapping {
            Wrapping::Pair(len) => bytes.split_at(len.min(bytes.len())),
            _ => (bytes, &[]),
        })
    }

    /// The raw public key in `info`.
    pub fn get_public_key<'a>(self, info: &SubjectPublicKeyInfoRef<'a>) -> Result<&'a [u8], Error> {
        self.unwrap_bits(info.subject_public_key)
    }

    fn unwrap_bits<'a>(self, bits: BitStringRef<'a>) -> Result<&'a [u8], Error> {
        let bytes = bits.as_bytes().ok_or(report_malformed(Tag::BitString.value_error().into()))?;
        unwrap_key(bytes, self.files.wrapping == Wrapping::Both)
    }
}

fn unwrap_key(bytes: &[u8], is_wrapped: bool) -> Result<&[u8], Error> {
    if !is_wrapped {
        return Ok(bytes);
    }
    Ok(<&OctetStringRef>::from_der(bytes).map_err(report_malformed)?.as_bytes())
}

#[cfg(feature = "alloc")]
impl Identifier {
    pub fn encode_secret_key(self, key: &[u8], public: &[u8]) -> Result<SecretDocument, Error> {
        let is_pair = !matches!(self.files.wrapping, Wrapping::None | Wrapping::Both);
        let keys = Zeroizing::new([key, if is_pair { public } else { &[] }].concat());
        let keys = wrap_key(&keys, self.files.wrapping != Wrapping::None)?;
        let public = wrap_key(public, self.files.wrapping == Wrapping::Both)?;
        let public = BitStringRef::from_bytes(&public).map_err(report_malformed)?;
        let info = PrivateKeyInfoRef {
            algorithm: self.get_algorithm(),
            private_key: OctetStringRef::new(&keys).map_err(report_malformed)?,
            public_key: self.files.has_public_key_field.then_some(public),
        };
        SecretDocument::encode_msg(&info).map_err(report_malformed)
    }

    pub fn encode_public_key(self, key: &[u8]) -> Result<Document, Error> {
        let key = wrap_key(key, self.files.wrapping == Wrapping::Both)?;
        let subject_public_key = BitStringRef::from_bytes(&key).map_err(report_malformed)?;
        let info = SubjectPublicKeyInfoRef { algorithm: self.get_algorithm(), subject_public_key };
        Document::encode_msg(&info).map_err(report_malformed)
    }
}

#[cfg(feature = "alloc")]
fn wrap_key(key: &[u8], is_wrapped: bool) -> Result<Zeroizing<Vec<u8>>, Error> {
    let bytes = if is_wrapped {
        OctetStringRef::new(key).and_then(|key| key.to_der())
    } else {
        Ok(key.into())
    };
    bytes.map(Zeroizing::new).map_err(report_malformed)
}
