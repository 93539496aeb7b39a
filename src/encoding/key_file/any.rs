//! Key files and certificates for keys whose set the file chooses.

use pkcs8::der::asn1::BitString;
use pkcs8::der::referenced::RefToOwned;
use pkcs8::spki::{
    self, AlgorithmIdentifierOwned, DynSignatureAlgorithmIdentifier, SignatureBitStringEncoding,
};
use pkcs8::{AlgorithmIdentifierRef, PrivateKeyInfoRef, SubjectPublicKeyInfoRef};

use super::identifier::Identifier;
use crate::error::Error;
use crate::keys::{Key, SignatureOf, SigningKeyOf, VerifyingKeyOf, find_set, list_related_sets};
use crate::scheme::SetList;

impl_loaders!([F] where [F: SetList] SigningKeyOf<F>, VerifyingKeyOf<F>);
impl_writers!([F: SetList] SigningKeyOf<F>, VerifyingKeyOf<F>, |key| Identifier::new(key.get_set()));

/// The set that a key file names, even if the list has only another set of its scheme.
fn identify_set<F: SetList>(algorithm: &AlgorithmIdentifierRef<'_>) -> Result<Identifier, Error> {
    match find_set::<F>(|set| Identifier::new(set).is_named_by(algorithm)) {
        Some(set) => Identifier::read(algorithm, &[core::slice::from_ref(set)], false),
        None => Identifier::read(algorithm, &list_related_sets::<F>(), false),
    }
}

impl<F: SetList> TryFrom<PrivateKeyInfoRef<'_>> for SigningKeyOf<F> {
    type Error = Error;

    fn try_from(info: PrivateKeyInfoRef<'_>) -> Result<Self, Error> {
        let identifier = identify_set::<F>(&info.algorithm)?;
        let key = Self::load(identifier.set, identifier.get_secret_key(&info)?)?;
        identifier.check_public_half(&info, &key.as_ref().to_bytes())?;
        Ok(key)
    }
}

impl<F: SetList> TryFrom<SubjectPublicKeyInfoRef<'_>> for VerifyingKeyOf<F> {
    type Error = Error;

    fn try_from(info: SubjectPublicKeyInfoRef<'_>) -> Result<Self, Error> {
        let identifier = identify_set::<F>(&info.algorithm)?;
        Self::load(identifier.set, identifier.get_public_key(&info)?)
    }
}

impl<F: SetList> DynSignatureAlgorithmIdentifier for SigningKeyOf<F> {
    fn signature_algorithm_identifier(&self) -> spki::Result<AlgorithmIdentifierOwned> {
        self.as_ref().signature_algorithm_identifier()
    }
}

impl<F: SetList> DynSignatureAlgorithmIdentifier for VerifyingKeyOf<F> {
    fn signature_algorithm_identifier(&self) -> spki::Result<AlgorithmIdentifierOwned> {
        Ok(Identifier::new(self.get_set()).get_algorithm().ref_to_owned())
    }
}

impl<F: SetList> SignatureBitStringEncoding for SignatureOf<F> {
    fn to_bitstring(&self) -> pkcs8::der::Result<BitString> {
        BitString::from_bytes(self.as_ref())
    }
}
