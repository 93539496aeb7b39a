//! A small certificate authority: it issues its own certificate and a leaf, then checks the chain.

use std::time::{Duration, SystemTime};

use aimer::pkcs8::der::referenced::OwnedToRef;
use aimer::pkcs8::der::{Decode, Encode};
use aimer::pkcs8::spki::{
    DynSignatureAlgorithmIdentifier, SubjectPublicKeyInfoOwned, SubjectPublicKeyInfoRef,
};
use aimer::{AnySignature, AnySigningKey, AnyVerifyingKey};
use anyhow::{Context, Result, ensure};
use x509_cert::builder::profile::BuilderProfile;
use x509_cert::builder::{self, Builder, CertificateBuilder};
use x509_cert::ext::pkix::{BasicConstraints, KeyUsage, KeyUsages};
use x509_cert::ext::{Extension, ToExtension};
use x509_cert::name::Name;
use x509_cert::time::Validity;
use x509_cert::{Certificate, TbsCertificate};

fn main() -> Result<()> {
    let root_key = AnySigningKey::generate("aimer192s")?;
    let leaf_key = AnySigningKey::generate("aimer128f")?;
    let root_name: Name = "CN=Example root".parse()?;

    let profile = |subject, is_ca| Profile { subject, issuer: root_name.clone(), is_ca };
    let root = issue(profile(root_name.clone(), true), 1, root_key.as_ref(), &root_key)?;
    let leaf = issue(profile("CN=api.example".parse()?, false), 2, leaf_key.as_ref(), &root_key)?;
    println!("the root takes {} bytes, and the leaf {}", root.len(), leaf.len());

    let (root, leaf) = (Certificate::from_der(&root)?, Certificate::from_der(&leaf)?);
    check(&root, &root)?;
    ensure!(&check(&leaf, &root)? == leaf_key.as_ref());
    println!("the chain is good");

    // The same names, signed by another key.
    let other_issuer = AnySigningKey::generate("aimer192s")?;
    let forged =
        issue(profile("CN=api.example".parse()?, false), 2, leaf_key.as_ref(), &other_issuer)?;
    let rejection =
        check(&Certificate::from_der(&forged)?, &root).err().context("it was accepted")?;
    println!("a leaf signed by another key is rejected: {rejection}");
    Ok(())
}

fn issue(
    profile: Profile,
    serial: u32,
    subject: &AnyVerifyingKey,
    issuer: &AnySigningKey,
) -> Result<Vec<u8>> {
    let validity = Validity::from_now(Duration::from_secs(90 * 24 * 3600))?;
    let subject = SubjectPublicKeyInfoOwned::from_key(subject)?;
    let builder = CertificateBuilder::new(profile, serial.into(), validity, subject)?;
    Ok(builder.build::<_, AnySignature>(issuer)?.to_der()?)
}

/// The key in `certificate`, if `issuer` signed it. A full validator also checks revocation,
/// path lengths, name constraints and unknown critical extensions.
fn check(certificate: &Certificate, issuer: &Certificate) -> Result<AnyVerifyingKey> {
    let (body, issuer) = (certificate.tbs_certificate(), issuer.tbs_certificate());
    ensure!(body.issuer() == issuer.subject(), "another name issued it");
    let is_ca = issuer.get_extension::<BasicConstraints>()?.is_some_and(|(_, basic)| basic.ca);
    let may_sign =
        issuer.get_extension::<KeyUsage>()?.is_some_and(|(_, usage)| usage.key_cert_sign());
    ensure!(is_ca && may_sign, "its issuer is not an authority");
    let period =
        body.validity().not_before.to_system_time()..=body.validity().not_after.to_system_time();
    ensure!(period.contains(&SystemTime::now()), "it is not valid now");

    // The issuer's key decides the algorithm, and the certificate must name that one, twice.
    let issuer_key = AnyVerifyingKey::try_from(issuer.subject_public_key_info().owned_to_ref())?;
    let algorithm = issuer_key.signature_algorithm_identifier()?;
    let named = [certificate.signature_algorithm(), body.signature()];
    ensure!(named == [&algorithm; 2], "it names another algorithm");

    let signature =
        certificate.signature().as_bytes().context("its signature is not whole bytes")?;
    issuer_key.verify_bytes(&body.to_der()?, signature)?;
    Ok(body.subject_public_key_info().owned_to_ref().try_into()?)
}

struct Profile {
    subject: Name,
    issuer: Name,
    is_ca: bool,
}

impl BuilderProfile for Profile {
    fn get_issuer(&self, _: &Name) -> Name {
        self.issuer.clone()
    }

    fn get_subject(&self) -> Name {
        self.subject.clone()
    }

    fn build_extensions(
        &self,
        _: SubjectPublicKeyInfoRef<'_>,
        _: SubjectPublicKeyInfoRef<'_>,
        _: &TbsCertificate,
    ) -> builder::Result<Vec<Extension>> {
        let basic = BasicConstraints { ca: self.is_ca, path_len_constraint: None };
        let usage = if self.is_ca { KeyUsages::KeyCertSign } else { KeyUsages::DigitalSignature };
        Ok(vec![
            basic.to_extension(&self.subject, &[])?,
            KeyUsage(usage.into()).to_extension(&self.subject, &[])?,
        ])
    }
}
