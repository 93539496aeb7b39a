//! PKCS#8 and SubjectPublicKeyInfo, in DER and PEM.

use aimer::pkcs8::der::asn1::{BitStringRef, OctetStringRef};
use aimer::pkcs8::der::oid::AssociatedOid;
use aimer::pkcs8::der::{AnyRef, Decode, Encode};
use aimer::pkcs8::{
    self, DecodePrivateKey, DecodePublicKey, EncodePrivateKey, EncodePublicKey, LineEnding,
    ObjectIdentifier, PrivateKeyInfoRef, SubjectPublicKeyInfoRef,
};
use aimer::signature::{Keypair, Signer, Verifier};
use aimer::v3::{Aimer128f, Aimer128s};
use aimer::{
    AnyVerifyingKey, Error, ParameterSet, Signature, SigningKey, SigningKeyOf, VerifyingKey,
    VerifyingKeyOf, faest, mqom, v2,
};

use crate::{make_key, read_data};

type Secret = SigningKey<Aimer128f>;
type Public = VerifyingKey<Aimer128f>;

#[test]
fn every_set_round_trips() {
    fn check<P: ParameterSet + AssociatedOid>() {
        let key = make_key::<P>();
        let (der, pem) = (key.to_pkcs8_der().unwrap(), key.to_pkcs8_pem(LineEnding::LF).unwrap());
        assert_eq!(SigningKey::from_pkcs8_der(der.as_bytes()).as_ref(), Ok(&key));
        assert_eq!(SigningKey::from_pkcs8_pem(&pem).as_ref(), Ok(&key));

        let public = key.verifying_key();
        let (der, pem) = (
            public.to_public_key_der().unwrap(),
            public.to_public_key_pem(LineEnding::LF).unwrap(),
        );
        assert_eq!(VerifyingKey::from_public_key_der(der.as_bytes()).as_ref(), Ok(&public));
        assert_eq!(VerifyingKey::from_public_key_pem(&pem).as_ref(), Ok(&public));
    }
    for_each_set!(check() in v3, v2, samples);
}

#[test]
fn bouncy_castle_s_files_are_read_and_written_back() {
    fn check<P: ParameterSet + AssociatedOid>() {
        let file = |extension: &str| read_data(&format!("bouncycastle/{}.{extension}", P::NAME));
        let key = SigningKey::<P>::from_der(&file("pkcs8.der")).unwrap();
        let public = VerifyingKey::<P>::from_der(&file("spki.der")).unwrap();
        // We add the public key to FAEST's files.
        let der = key.to_pkcs8_der().unwrap();
        let mut info = PrivateKeyInfoRef::from_der(der.as_bytes()).unwrap();
        assert_eq!(info.public_key.take().is_some(), P::NAME.starts_with("faest"));
        assert_eq!(info.to_der().unwrap(), file("pkcs8.der"));
        assert_eq!(public.to_public_key_der().unwrap().as_bytes(), file("spki.der"));
        public.verify(&file("msg"), &Signature::try_from(&file("sig")[..]).unwrap()).unwrap();
        public.verify(b"ours", &key.sign(b"ours")).unwrap();
    }
    check::<v2::Aimer128f>();
    check::<v2::Aimer192s>();
    check::<v2::Aimer256s>();
    check::<faest::v2::Faest128f>();
    check::<faest::v2::Faest192s>();
    check::<mqom::v2::Cat1Gf16FastR5>();
    check::<mqom::v2::Cat3Gf2FastR3>();
}

#[test]
fn bouncy_castle_s_identifiers_load_with_their_round_suffix() {
    type List = (faest::v2::Faest128f, mqom::v2::Cat1Gf16FastR5);
    fn check<P: ParameterSet + AssociatedOid>() {
        let file = |extension: &str| read_data(&format!("bouncycastle/{}.{extension}", P::NAME));
        let (secret_der, public_der) = (file("pkcs8.der"), file("spki.der"));
        let mut secret = PrivateKeyInfoRef::from_der(&secret_der).unwrap();
        let mut public = SubjectPublicKeyInfoRef::from_der(&public_der).unwrap();
        let key = SigningKey::<P>::from_der(&secret_der).unwrap();
        for (arc, is_known) in [(2, true), (1, false), (3, false), (258, false)] {
            let oid = P::OID.push_arc(arc).unwrap();
            (secret.algorithm.oid, public.algorithm.oid) = (oid, oid);
            let (secret, public) = (secret.to_der().unwrap(), public.to_der().unwrap());
            let expected = is_known.then(|| key.clone()).ok_or(Error::WrongAlgorithm(oid.into()));
            assert_eq!(SigningKey::from_der(&secret), expected);
            assert_eq!(
                SigningKeyOf::<List>::from_der(&secret).and_then(|key| key.try_into()),
                expected
            );
            let expected = expected.map(|key| key.verifying_key());
            assert_eq!(VerifyingKey::from_der(&public), expected);
            assert_eq!(
                VerifyingKeyOf::<List>::from_der(&public).and_then(|key| key.try_into()),
                expected
            );
        }
    }
    check::<faest::v2::Faest128f>();
    check::<mqom::v2::Cat1Gf16FastR5>();
}

#[test]
fn no_flipped_bit_of_a_secret_key_file_gives_another_key() {
    type List = (faest::v3::Faest, faest::v2::Faest, mqom::v3::Cat1Gf16FastCt, Aimer128f);
    fn check<P: ParameterSet + AssociatedOid>() {
        let key = SigningKeyOf::<List>::from_typed(make_key::<P>()).unwrap();
        let plain = key.to_pkcs8_der().unwrap();
        let encrypted = crate::encryption::encrypt_cheaply(&plain);
        for (file, is_encrypted) in [(plain, false), (encrypted, true)] {
            for bit in 0..8 * file.as_bytes().len() {
                let mut damaged = file.as_bytes().to_vec();
                damaged[bit / 8] ^= 1 << (bit % 8);
                let loaded = match is_encrypted {
                    true => SigningKeyOf::<List>::from_encrypted_der(&damaged, "right"),
                    false => SigningKeyOf::<List>::from_der(&damaged),
                };
                assert!(loaded.ok().is_none_or(|loaded| loaded == key), "{} bit {bit}", P::NAME);
            }
        }
    }
    check::<faest::v3::Faest128f>();
    check::<faest::v3::FaestEm256s>();
    check::<faest::v2::Faest192s>();
    check::<faest::v2::FaestEm128f>();
    check::<mqom::v3::Cat1Gf16FastCt>();
    check::<Aimer128f>();
}

#[test]
fn an_mqom_v3_secret_key_is_read_with_or_without_the_public_key_after_it() {
    type P = mqom::v3::Cat3Gf16FastCt;
    assert_eq!(P::OID.to_string(), "1.3.9999.11.3.9");
    let key = make_key::<P>();
    let (secret, public, der) =
        (key.to_bytes(), key.as_ref().to_bytes(), key.to_pkcs8_der().unwrap());
    let with_keys = |parts: &[&[u8]]| {
        let inner = OctetStringRef::new(&parts.concat()).unwrap().to_der().unwrap();
        let info = PrivateKeyInfoRef::from_der(der.as_bytes()).unwrap();
        PrivateKeyInfoRef { private_key: OctetStringRef::new(&inner).unwrap(), ..info }
            .to_der()
            .unwrap()
    };
    assert_eq!(with_keys(&[&*secret, &public]), der.as_bytes());
    let load = |parts: &[&[u8]]| SigningKey::<P>::from_der(&with_keys(parts));
    assert_eq!(load(&[&*secret]), Ok(key));
    assert_eq!(load(&[&*secret, &[0; P::PUBLIC_KEY_LEN]]), Err(Error::InconsistentKey));
    assert_eq!(load(&[&*secret, &public[1..]]), Err(Error::InconsistentKey));
    assert!(matches!(load(&[&secret[1..]]), Err(Error::Length { .. })));
}

#[test]
fn a_key_file_of_another_set_or_scheme_is_named() {
    let der = read_data("bouncycastle/faest_128f.spki.der");
    let wrong_set = |expected| Some(Error::WrongSet { expected, found: ("v2", "faest_128f") });
    assert_eq!(
        VerifyingKey::<faest::v3::Faest128f>::from_der(&der).err(),
        wrong_set(("v3", "faest_128f"))
    );
    assert_eq!(
        VerifyingKey::<faest::v2::Faest128s>::from_der(&der).err(),
        wrong_set(("v2", "faest_128s"))
    );
    assert!(matches!(Public::from_der(&der), Err(Error::WrongAlgorithm(_))));
}

#[test]
fn each_fault_in_a_secret_key_file_is_named() {
    let key = make_key::<Aimer128f>();
    let der = key.to_pkcs8_der().unwrap().as_bytes().to_vec();
    let info = PrivateKeyInfoRef::from_der(&der).unwrap();
    let load = |info: PrivateKeyInfoRef<'_>| Secret::from_der(&info.to_der().unwrap());

    let mut other = info.clone();
    other.algorithm.oid = ObjectIdentifier::new_unwrap("1.3.101.112");
    assert_eq!(load(other.clone()), Err(Error::WrongAlgorithm(other.algorithm.oid.into())));
    other.algorithm = aimer::pkcs8::AlgorithmIdentifierRef {
        oid: Aimer128f::OID,
        parameters: Some(AnyRef::NULL),
    };
    assert_eq!(load(other), Err(Error::UnexpectedParameters));

    let wrong_set = |expected| Some(Error::WrongSet { expected, found: ("v3", "aimer128f") });
    assert_eq!(SigningKey::<Aimer128s>::from_der(&der).err(), wrong_set(("v3", "aimer128s")));
    assert_eq!(SigningKey::<v2::Aimer128f>::from_der(&der).err(), wrong_set(("v2", "aimer128f")));
    assert_eq!(
        Secret::from_der(&read_data("bouncycastle/aimer128f.pkcs8.der")),
        Err(Error::InsecureKey)
    );

    let trailing = Secret::from_der(&[&der[..], &[0]].concat()).unwrap_err();
    assert!(trailing.to_string().contains("trailing"), "{trailing}");
    let mut damaged = der.clone();
    *damaged.last_mut().unwrap() ^= 1;
    assert_eq!(Secret::from_der(&damaged), Err(Error::InconsistentKey));
    assert!(Secret::from_pkcs8_der(&damaged).is_err());

    let (own, foreign) = (key.verifying_key().to_bytes(), [0; 32]);
    let with_public = |bytes| PrivateKeyInfoRef {
        public_key: BitStringRef::from_bytes(bytes).ok(),
        ..info.clone()
    };
    assert_eq!(load(with_public(&own)), Ok(key));
    assert_eq!(load(with_public(&foreign)), Err(Error::InconsistentKey));
}

#[test]
fn each_fault_in_a_public_key_file_is_named() {
    let der = make_key::<Aimer128f>().verifying_key().to_public_key_der().unwrap().into_vec();
    let info = SubjectPublicKeyInfoRef::from_der(&der).unwrap();
    let with_bits = |subject_public_key| {
        Public::try_from(SubjectPublicKeyInfoRef { subject_public_key, ..info.clone() })
    };

    let short = with_bits(BitStringRef::from_bytes(&[0; 31]).unwrap());
    assert_eq!(short, Err(Error::Length { of: "public key", expected: 32, found: 31 }));
    assert!(matches!(with_bits(BitStringRef::new(1, &[0; 32]).unwrap()), Err(Error::Der(_))));
    assert!(matches!(VerifyingKey::<Aimer128s>::from_der(&der), Err(Error::WrongSet { .. })));
    assert!(matches!(Public::from_der(&[&der[..], &[0]].concat()), Err(Error::Der(_))));
    for len in 1..der.len() {
        assert!(matches!(AnyVerifyingKey::from_der(&der[..len]), Err(Error::Der(_))));
    }
}

#[test]
fn a_der_file_of_another_kind_is_named() {
    let key = make_key::<Aimer128f>();
    let secret = key.to_pkcs8_der().unwrap().as_bytes().to_vec();
    let public = key.as_ref().to_public_key_der().unwrap().into_vec();
    let encrypted = key.to_pkcs8_encrypted_der("passphrase").unwrap().as_bytes().to_vec();
    let certificate = read_data("bouncycastle/aimer128f.cert.der");
    let pem = key.to_pkcs8_pem(LineEnding::LF).unwrap();

    for (error, message) in [
        (Public::from_der(&secret).err(), "holds an unencrypted secret key, not a public key"),
        (Public::from_der(&certificate).err(), "holds a certificate, not a public key"),
        (Secret::from_der(&public).err(), "holds a public key, not an unencrypted secret key"),
        (Secret::from_der(&encrypted).err(), "holds an encrypted secret key"),
        (Secret::from_encrypted_der(&secret, "").err(), "holds an unencrypted secret key"),
        (Secret::from_der(pem.as_bytes()).err(), "is PEM, but must be DER"),
        (Secret::from_pem_bytes(&secret).err(), "is DER, but must be PEM"),
        (Secret::from_pem_bytes(&certificate).err(), "holds a certificate"),
        (Secret::from_der(&[]).err(), "is empty"),
        (Secret::from_der(&vec![0x30; (4 << 20) + 1]).err(), "over 4 MiB"),
    ] {
        let error = error.unwrap().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn the_traits_say_what_their_errors_can() {
    let key = make_key::<Aimer128f>();
    let (der, pem) = (key.to_pkcs8_der().unwrap(), key.to_pkcs8_pem(LineEnding::LF).unwrap());
    let unknown = |oid| pkcs8::Error::PublicKey(pkcs8::spki::Error::OidUnknown { oid });
    assert_eq!(SigningKey::<Aimer128s>::from_pkcs8_pem(&pem), Err(unknown(Aimer128f::OID)));
    let v2 = read_data("bouncycastle/aimer128f.pkcs8.der");
    assert_eq!(Secret::from_pkcs8_der(&v2), Err(unknown(v2::Aimer128f::OID)));

    for (error, message) in [
        (Secret::from_pkcs8_pem(""), "incomplete"),
        (Secret::from_pkcs8_pem("hello"), "pre-encapsulation"),
        (Secret::from_pkcs8_pem(&pem[..pem.len() / 2]), "post-encapsulation"),
        (Secret::from_pkcs8_pem(&pem.replace("PRIVATE", "PUBLIC")), "BEGIN PRIVATE KEY"),
        (Secret::from_pkcs8_der(&der.as_bytes()[..40]), "incomplete"),
        (Secret::read_pkcs8_pem_file("no such file"), "not found"),
    ] {
        let error = error.unwrap_err().to_string();
        assert!(error.contains(message) && !error.contains("public key"), "{error}");
    }
}
