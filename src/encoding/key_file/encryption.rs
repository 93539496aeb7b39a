//! Secret keys under a passphrase: PKCS#8's EncryptedPrivateKeyInfo.

use alloc::vec::Vec;

use pkcs8::der::asn1::OctetStringRef;
use pkcs8::der::{self, AnyRef, Decode, Reader};
use pkcs8::pkcs5::{self, pbes2};
use pkcs8::{AlgorithmIdentifierRef, PrivateKeyInfoRef, SecretDocument};
use zeroize::Zeroizing;

use super::content::{Content, report_malformed};
use crate::error::Error;

/// The stack that covers the cipher and the key derivation.
pub const CIPHER_STACK: usize = 32 * 1024;

/// scrypt's N·r·p, at which it takes 1 GiB.
const MAX_SCRYPT_COST: u128 = 1 << 23;
const MAX_PBKDF2_ROUNDS: u32 = 10_000_000;

/// Encrypts the PKCS#8 in `document` with scrypt and AES-256-CBC.
pub fn encrypt(document: &SecretDocument, passphrase: &[u8]) -> Result<SecretDocument, Error> {
    if passphrase.is_empty() {
        return Err(Error::EmptyPassphrase);
    }
    let mut random = [[0; 16]; 2];
    getrandom::fill(random.as_flattened_mut()).map_err(|_| Error::Randomness)?;
    let [salt, iv] = random;
    // OWASP's minimum, in the form that fits OpenSSL's default memory limit of 32 MiB.
    let kdf = pbes2::Kdf::Scrypt(pbes2::ScryptParams {
        salt: pbes2::Salt::new(salt).map_err(report_malformed)?,
        cost_parameter: 1 << 14,
        block_size: 8,
        parallelization: 5,
        key_length: None,
    });
    check_cost(&kdf)?;
    let parameters =
        pbes2::Parameters { kdf, encryption: pbes2::EncryptionScheme::Aes256Cbc { iv } };
    let info: PrivateKeyInfoRef<'_> = document.decode_msg().map_err(report_malformed)?;
    let encrypted = info.encrypt_with_params(parameters, passphrase);
    encrypted.map_err(|_| Error::Encryption(pkcs5::Error::EncryptFailed.into()))
}

/// The PKCS#8 inside an encrypted `file`.
pub fn decrypt(file: &[u8], passphrase: &[u8]) -> Result<Zeroizing<Vec<u8>>, Error> {
    let Envelope { algorithm, ciphertext } = Content::EncryptedKey.parse(file)?;
    let parameters = parse_parameters(algorithm)?;
    check_cost(&parameters.kdf)?;

    // The library's own buffer would not be wiped if a damaged file failed to parse.
    let mut der = Zeroizing::new(Vec::from(ciphertext.as_bytes()));
    let len = match parameters.decrypt_in_place(passphrase, &mut der) {
        // The padding alone lets one wrong passphrase in 256 through.
        Ok(plain) if PrivateKeyInfoRef::from_der(plain).is_ok() => plain.len(),
        Ok(_) | Err(pkcs5::Error::DecryptFailed) => return Err(Error::WrongPassphrase),
        Err(error) => return Err(Error::Encryption(error.into())),
    };
    der.truncate(len);
    Ok(der)
}

/// EncryptedPrivateKeyInfo with its algorithm unparsed. The library's own type reports whatever it
/// does not support as malformed DER.
struct Envelope<'a> {
    algorithm: AlgorithmIdentifierRef<'a>,
    ciphertext: &'a OctetStringRef,
}

impl<'a> Decode<'a> for Envelope<'a> {
    type Error = der::Error;

    fn decode<R: Reader<'a>>(reader: &mut R) -> der::Result<Self> {
        reader.sequence(|fields| {
            Ok(Self { algorithm: fields.decode()?, ciphertext: fields.decode()? })
        })
    }
}

fn parse_parameters(algorithm: AlgorithmIdentifierRef<'_>) -> Result<pbes2::Parameters, Error> {
    if algorithm.oid != pbes2::PBES2_OID {
        return Err(Error::UnsupportedEncryption(algorithm.oid.into()));
    }
    let [kdf, cipher] = get_parameters(algorithm)
        .sequence(|fields| Ok([fields.decode()?, fields.decode()?]))
        .map_err(report_malformed)?;
    Ok(pbes2::Parameters { kdf: parse_kdf(kdf)?, encryption: parse_cipher(cipher)? })
}

fn parse_kdf(kdf: AlgorithmIdentifierRef<'_>) -> Result<pbes2::Kdf, Error> {
    if ![pbes2::PBKDF2_OID, pbes2::SCRYPT_OID].contains(&kdf.oid) {
        return Err(Error::UnsupportedEncryption(kdf.oid.into()));
    }
    kdf.try_into().map_err(|error: der::Error| {
        // The parameters of both derivations start with the salt.
        let salt = <&OctetStringRef>::from_der_partial(get_parameters(kdf).value());
        match (salt.map_or(0, |(salt, _)| salt.as_bytes().len()), error.kind()) {
            (found, _) if found > pbes2::Salt::MAX_LEN => Error::SaltTooLong { found },
            (_, der::ErrorKind::OidUnknown { oid }) => Error::UnsupportedEncryption(oid.into()),
            _ => report_invalid(kdf.oid),
        }
    })
}

fn parse_cipher(mut cipher: AlgorithmIdentifierRef<'_>) -> Result<pbes2::EncryptionScheme, Error> {
    const GCM_TAG_LEN: u8 = 16;
    let (oid, parameters) = (cipher.oid, get_parameters(cipher));
    let iv_len = match oid {
        pbes2::AES_128_CBC_OID | pbes2::AES_192_CBC_OID | pbes2::AES_256_CBC_OID => 16,
        pbes2::DES_EDE3_CBC_OID => 8,
        pbes2::AES_128_GCM_OID | pbes2::AES_256_GCM_OID => {
            // RFC 5084 pairs the nonce with the tag's length. The library takes the nonce alone.
            let fields =
                parameters.sequence(|fields| der::Result::Ok((fields.decode()?, fields.decode()?)));
            if let Ok((nonce, GCM_TAG_LEN)) = fields {
                cipher.parameters = Some(nonce);
            }
            12
        }
        _ => return Err(Error::UnsupportedEncryption(oid.into())),
    };
    // The library would panic on a short IV for 3DES.
    if get_parameters(cipher).value().len() != iv_len {
        return Err(report_invalid(oid));
    }
    cipher.try_into().map_err(|_| report_invalid(oid))
}

fn get_parameters(algorithm: AlgorithmIdentifierRef<'_>) -> AnyRef<'_> {
    algorithm.parameters.unwrap_or(AnyRef::NULL)
}

fn report_invalid(oid: pkcs8::ObjectIdentifier) -> Error {
    Error::Encryption(pkcs5::Error::AlgorithmParametersInvalid { oid }.into())
}

/// A file chooses these, and the library would panic on N = 0 or allocate whatever they ask.
fn check_cost(kdf: &pbes2::Kdf) -> Result<(), Error> {
    match kdf {
        pbes2::Kdf::Pbkdf2(pbkdf2) if pbkdf2.iteration_count > MAX_PBKDF2_ROUNDS => {
            Err(Error::EncryptionTooCostly)
        }
        pbes2::Kdf::Scrypt(scrypt) => {
            let n = u128::from(scrypt.cost_parameter);
            let [r, p] = [scrypt.block_size, scrypt.parallelization].map(u128::from);
            if n < 2 || r * p == 0 {
                Err(report_invalid(pbes2::SCRYPT_OID))
            } else if n * r * p > MAX_SCRYPT_COST {
                Err(Error::EncryptionTooCostly)
            } else {
                check_memory((128 * r * (n + p + 1)) as usize)
            }
        }
        _ => Ok(()),
    }
}

/// The library aborts if an allocation fails, so this tries one of the same size first.
fn check_memory(required: usize) -> Result<(), Error> {
    // The library makes three allocations, each of which may be rounded up.
    const HEADROOM: usize = 1 << 20;
    let mut probe = Vec::<u8>::new();
    probe.try_reserve_exact(required + HEADROOM).map_err(|_| Error::OutOfMemory { required })?;
    core::hint::black_box(&mut probe);
    Ok(())
}
