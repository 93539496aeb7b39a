//! X.509 certificates, through `x509-cert`.

use std::time::Duration;

use aimer::pkcs8::EncodePublicKey;
use aimer::pkcs8::der::oid::AssociatedOid;
use aimer::pkcs8::der::referenced::OwnedToRef;
use aimer::pkcs8::der::{Decode, Encode};
use aimer::pkcs8::spki::{
    DynSignatureAlgorithmIdentifier, SignatureBitStringEncoding, SubjectPublicKeyInfoOwned,
};
use aimer::signature::{Keypair, Signer, Verifier};
use aimer::{AnySigningKey, ParameterSet, Signature, VerifyingKey, v2, v3};
use x509_cert::Certificate;
use x509_cert::builder::profile::cabf::Root;
use x509_cert::builder::{Builder, CertificateBuilder};
use x509_cert::time::Validity;

use crate::{make_key, read_data};

fn issue_self_signed<K, S>(key: &K) -> Vec<u8>
where
    K: Signer<S> + Keypair<VerifyingKey: EncodePublicKey> + DynSignatureAlgorithmIdentifier,
    S: SignatureBitStringEncoding,
{
    let profile = Root::new(false, "CN=Release root,O=Example,C=KR".parse().unwrap()).unwrap();
    let validity = Validity::from_now(Duration::from_secs(3600)).unwrap();
    let public = SubjectPublicKeyInfoOwned::from_key(&key.verifying_key()).unwrap();
    let builder = CertificateBuilder::new(profile, 1_u32.into(), validity, public).unwrap();
    builder.build(key).unwrap().to_der().unwrap()
}

/// Whether a self-signed certificate verifies under its own key.
fn is_self_signed<P: ParameterSet + AssociatedOid>(der: &[u8]) -> bool {
    let certificate = Certificate::from_der(der).unwrap();
    assert_eq!(certificate.signature_algorithm().oid, P::OID);
    let body = certificate.tbs_certificate();
    let public =
        VerifyingKey::<P>::try_from(body.subject_public_key_info().owned_to_ref()).unwrap();
    let signature = Signature::try_from(certificate.signature().raw_bytes()).unwrap();
    public.verify(&body.to_der().unwrap(), &signature).is_ok()
}

#[test]
fn a_v3_certificate_is_issued_and_verified() {
    let typed = make_key::<v3::Aimer192f>();
    for mut der in [issue_self_signed(&typed), issue_self_signed(&AnySigningKey::from(typed))] {
        assert!(is_self_signed::<v3::Aimer192f>(&der));
        let name = der.windows(7).position(|window| window == b"Release").unwrap();
        der[name] = b'r';
        assert!(!is_self_signed::<v3::Aimer192f>(&der));
    }
}

#[test]
fn the_other_schemes_issue_certificates_too() {
    fn check<P: ParameterSet + AssociatedOid>() {
        let key = aimer::SigningKeyOf::<(
            aimer::faest::v3::Faest128f,
            aimer::mqom::v3::Cat1Gf16FastOt,
        )>::from_typed(make_key::<P>());
        assert!(
            is_self_signed::<P>(&issue_self_signed(&key.unwrap()))
                && is_self_signed::<P>(&issue_self_signed(&crate::make_key::<P>()))
        );
    }
    check::<aimer::faest::v3::Faest128f>();
    check::<aimer::mqom::v3::Cat1Gf16FastOt>();
}

#[test]
fn bouncy_castle_s_v2_certificate_verifies() {
    assert!(is_self_signed::<v2::Aimer128f>(&read_data("bouncycastle/aimer128f.cert.der")));
}
