//! Key files and certificates for the keys of one parameter set.

use pkcs8::der::AnyRef;
use pkcs8::der::oid::AssociatedOid;
use pkcs8::spki::{AssociatedAlgorithmIdentifier, SignatureAlgorithmIdentifier};
use pkcs8::{AlgorithmIdentifierRef, PrivateKeyInfoRef, SubjectPublicKeyInfoRef};

use super::identifier::Identifier;
use crate::error::Error;
use crate::keys::{ParameterSet, Signature, SigningKey, VerifyingKey};

impl_loaders!([P: ParameterSet] where [P: AssociatedOid] SigningKey<P>, VerifyingKey<P>);
#[cfg(feature = "alloc")]
impl_writers!([P: ParameterSet + AssociatedOid] SigningKey<P>, VerifyingKey<P>, |_| Identifier::new(P::INFO));

/// Checks that a key file names the set `P`.
fn identify_set<P: ParameterSet>(
    algorithm: &AlgorithmIdentifierRef<'_>,
) -> Result<Identifier, Error> {
    let expected = Identifier::new(P::INFO);
    match Identifier::read(algorithm, P::SETS_BY_FORMAT, expected.files.is_forgeable)? {
        found if found.set == P::INFO => Ok(expected),
        found => Err(Error::from_set_mismatch(P::INFO, found.set)),
    }
}

impl<P: ParameterSet + AssociatedOid> TryFrom<PrivateKeyInfoRef<'_>> for SigningKey<P> {
    type Error = Error;

    fn try_from(info: PrivateKeyInfoRef<'_>) -> Result<Self, Error> {
        let identifier = identify_set::<P>(&info.algorithm)?;
        let key = Self::try_from(identifier.get_secret_key(&info)?)?;
        identifier.check_public_half(&info, key.as_ref().to_bytes().as_ref())?;
        Ok(key)
    }
}

impl<P: ParameterSet + AssociatedOid> TryFrom<SubjectPublicKeyInfoRef<'_>> for VerifyingKey<P> {
    type Error = Error;

    fn try_from(info: SubjectPublicKeyInfoRef<'_>) -> Result<Self, Error> {
        identify_set::<P>(&info.algorithm)?.get_public_key(&info)?.try_into()
    }
}

/// One identifier names a set's keys and its signatures.
macro_rules! impl_identifier {
    ($trait:ident::$constant:ident for $($type:ident),+) => {$(
        impl<P: ParameterSet + AssociatedOid> $trait for $type<P> {
            type Params = AnyRef<'static>;
            const $constant: AlgorithmIdentifierRef<'static> = Identifier::new(P::INFO).get_algorithm();
        }
    )+};
}

impl_identifier!(AssociatedAlgorithmIdentifier::ALGORITHM_IDENTIFIER for SigningKey, VerifyingKey, Signature);
impl_identifier!(SignatureAlgorithmIdentifier::SIGNATURE_ALGORITHM_IDENTIFIER for SigningKey, VerifyingKey);

#[cfg(feature = "alloc")]
impl<P: ParameterSet> pkcs8::spki::SignatureBitStringEncoding for Signature<P> {
    fn to_bitstring(&self) -> pkcs8::der::Result<pkcs8::der::asn1::BitString> {
        pkcs8::der::asn1::BitString::from_bytes(self.as_ref())
    }
}
