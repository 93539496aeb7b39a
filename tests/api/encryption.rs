//! Key files under a passphrase.

use aimer::pkcs8::der::{Decode, Encode};
use aimer::pkcs8::pkcs5::{self, EncryptionScheme, pbes2};
use aimer::pkcs8::{
    self, DecodePrivateKey, EncodePrivateKey, EncryptedPrivateKeyInfoRef, LineEnding,
    PrivateKeyInfoRef,
};
use aimer::v3::Aimer128f;
use aimer::{AnySigningKey, Error, SigningKey};

use crate::pem::list_saved_variants;
use crate::{make_key, read_data};

type Secret = SigningKey<Aimer128f>;

/// Encrypted with so few rounds that a test can open it thousands of times.
pub fn encrypt_cheaply(der: &pkcs8::SecretDocument) -> pkcs8::SecretDocument {
    let parameters = pbes2::Parameters::generate_pbkdf2_sha256_aes256cbc(1, b"salt", [7; 16]);
    let info = PrivateKeyInfoRef::from_der(der.as_bytes()).unwrap();
    info.encrypt_with_params(parameters.unwrap(), "right").unwrap()
}

fn make_encrypted_key() -> pkcs8::SecretDocument {
    encrypt_cheaply(&make_key::<Aimer128f>().to_pkcs8_der().unwrap())
}

#[test]
fn what_is_written_is_read() {
    let (key, directory) = (make_key::<Aimer128f>(), tempfile::tempdir().unwrap());
    let path = directory.path().join("key");
    key.write_encrypted_pem_file(&path, "비밀 번호", LineEnding::LF).unwrap();
    assert_eq!(Secret::read_encrypted_pem_file(&path, "비밀 번호").as_ref(), Ok(&key));
    assert_eq!(Secret::read_encrypted_pem_file(&path, "another"), Err(Error::WrongPassphrase));
    assert!(Secret::read_pem_file(&path).unwrap_err().to_string().contains("ENCRYPTED"));

    let any = AnySigningKey::from(key);
    let der = any.to_pkcs8_encrypted_der("words").unwrap();
    assert_eq!(AnySigningKey::from_pkcs8_encrypted_der(der.as_bytes(), "words"), Ok(any));
}

#[test]
fn pem_as_people_save_it_loads() {
    let pem = make_encrypted_key().to_pem("ENCRYPTED PRIVATE KEY", LineEnding::LF).unwrap();
    for pem in list_saved_variants(&pem, &pem.replace("ENCRYPTED ", "")) {
        assert_eq!(Secret::from_encrypted_pem(&pem, "right"), Ok(make_key()));
        let text = String::from_utf8_lossy(&pem);
        assert_eq!(Secret::from_pkcs8_encrypted_pem(&text, "right"), Ok(make_key()));
    }
}

/// Enough of them that several get past the padding.
#[test]
fn every_wrong_passphrase_says_so() {
    let der = make_encrypted_key();
    for guess in (0..2000).map(|number| number.to_string()) {
        assert_eq!(Secret::from_encrypted_der(der.as_bytes(), &guess), Err(Error::WrongPassphrase));
    }
    let through_the_trait = Secret::from_pkcs8_encrypted_der(der.as_bytes(), "wrong");
    assert_eq!(through_the_trait, Err(pkcs5::Error::DecryptFailed.into()));
}

#[test]
fn a_file_cannot_ask_for_unbounded_work() {
    let der = make_encrypted_key();
    let info = EncryptedPrivateKeyInfoRef::from_der(der.as_bytes()).unwrap();
    let original = info.encryption_algorithm.pbes2().unwrap();
    let open = |kdf: pbes2::Kdf| {
        let encryption_algorithm =
            EncryptionScheme::Pbes2(pbes2::Parameters { kdf, ..original.clone() });
        let file = EncryptedPrivateKeyInfoRef { encryption_algorithm, ..info.clone() };
        Secret::from_encrypted_der(&file.to_der().unwrap(), "right").unwrap_err()
    };
    let pbkdf2 = *original.kdf.pbkdf2().unwrap();
    let scrypt = |cost_parameter, block_size, parallelization| {
        let (salt, key_length) = (pbkdf2.salt, None);
        open(
            pbes2::ScryptParams { salt, cost_parameter, block_size, parallelization, key_length }
                .into(),
        )
    };

    let rounds = pbes2::Pbkdf2Params { iteration_count: 10_000_001, ..pbkdf2 };
    for error in [open(rounds.into()), scrypt(1 << 30, 8, 1), scrypt(2, u16::MAX, u16::MAX)] {
        assert_eq!(error, Error::EncryptionTooCostly);
    }
    for error in [scrypt(0, 8, 1), scrypt(3, 8, 1), scrypt(1 << 31, 0, 1), scrypt(1 << 31, 8, 0)] {
        assert!(matches!(error, Error::Encryption(_)), "{error}");
    }
}

#[test]
fn scrypt_has_owasp_s_minimum_cost() {
    let der = make_key::<Aimer128f>().to_pkcs8_encrypted_der("words").unwrap();
    let info = EncryptedPrivateKeyInfoRef::from_der(der.as_bytes()).unwrap();
    let scrypt = info.encryption_algorithm.pbes2().unwrap().kdf.scrypt().unwrap();
    assert_eq!((scrypt.cost_parameter, scrypt.block_size, scrypt.parallelization), (1 << 14, 8, 5));
}

#[test]
fn an_empty_passphrase_is_read_but_never_written() {
    let (key, directory) = (make_key::<Aimer128f>(), tempfile::tempdir().unwrap());
    let (any, path) = (AnySigningKey::from(key.clone()), directory.path().join("key"));
    assert!(key.to_pkcs8_encrypted_der("").is_err());
    assert!(any.to_pkcs8_encrypted_pem("", LineEnding::LF).is_err());
    assert_eq!(
        key.write_encrypted_pem_file(&path, "", LineEnding::LF),
        Err(Error::EmptyPassphrase)
    );
    assert_eq!(
        any.create_encrypted_pem_file(&path, "", LineEnding::LF),
        Err(Error::EmptyPassphrase)
    );
    assert!(!path.exists());

    let encrypted =
        key.to_pkcs8_der().unwrap().decode_msg::<PrivateKeyInfoRef<'_>>().unwrap().encrypt("");
    assert_eq!(Secret::from_encrypted_der(encrypted.unwrap().as_bytes(), ""), Ok(key));
}

#[test]
fn other_tools_files_load_or_their_cause_is_named() {
    let open = |name: &str, passphrase| {
        AnySigningKey::from_encrypted_pem(read_data(&format!("encrypted/{name}.pem")), passphrase)
    };
    let key = open("pbkdf2-sha1", "tea kettle 41").unwrap();
    for name in ["pbkdf2-sha1", "pbes2-3des", "aes-gcm"] {
        assert_eq!(open(name, "tea kettle 41").as_ref(), Ok(&key), "{name}");
        assert_eq!(open(name, "tea kettle 42"), Err(Error::WrongPassphrase), "{name}");
    }
    assert_eq!(open("long-salt", "tea kettle 41"), Err(Error::SaltTooLong { found: 64 }));
    assert_eq!(open("proc-type", "tea kettle 41"), Err(Error::LegacyEncryption));
    assert_eq!(
        Secret::from_pem_bytes(&read_data("encrypted/proc-type.pem")),
        Err(Error::LegacyEncryption)
    );

    let error = open("pkcs12-3des", "tea kettle 41").unwrap_err();
    assert!(matches!(error, Error::UnsupportedEncryption(_)));
    assert!(error.to_string().contains("3DES (1.2.840.113549.1.12.1.3)"), "{error}");
}

#[test]
fn a_short_3des_iv_is_an_error() {
    let (_, file) = pkcs8::der::pem::decode_vec(&read_data("encrypted/pbes2-3des.pem")).unwrap();
    // Four bytes of the IV go, and each enclosing length shrinks to match.
    let mut file = [&file[..79], &file[83..]].concat();
    [2, 4, 17, 62, 74].into_iter().for_each(|offset| file[offset] -= 4);
    let invalid = pkcs5::Error::AlgorithmParametersInvalid { oid: pbes2::DES_EDE3_CBC_OID };
    assert_eq!(Secret::from_encrypted_der(&file, "words"), Err(Error::Encryption(invalid.into())));
}

#[cfg(target_os = "linux")]
#[test]
fn scrypt_without_its_memory_is_an_error() {
    if crate::subprocess::get_child_path().is_none() {
        return crate::subprocess::assert_child_passes(
            "ulimit -v 524288; exec \"$@\"",
            "".as_ref(),
        );
    }
    let der = make_key::<Aimer128f>().to_pkcs8_encrypted_der("words").unwrap();
    let mut info = EncryptedPrivateKeyInfoRef::from_der(der.as_bytes()).unwrap();
    let EncryptionScheme::Pbes2(pbes2::Parameters { kdf: pbes2::Kdf::Scrypt(scrypt), .. }) =
        &mut info.encryption_algorithm
    else {
        panic!("the file does not use scrypt");
    };
    (scrypt.cost_parameter, scrypt.parallelization) = (1 << 20, 1);
    let error = Secret::from_encrypted_der(&info.to_der().unwrap(), "words").unwrap_err();
    assert!(matches!(error, Error::OutOfMemory { .. }), "{error}");
}
