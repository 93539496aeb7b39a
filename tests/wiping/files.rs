//! No way of reading or writing a key file, failing or not, leaves a copy of the key.

use std::fs;
use std::hint::black_box;
use std::io::Write;
use std::os::fd::AsRawFd;
use std::path::Path;

use aimer::pkcs8::{DecodePrivateKey, EncodePrivateKey, LineEnding};
use aimer::v3::{Aimer128f, Aimer256f};
use aimer::{AnySigningKey, AnyVerifyingKey, SigningKey};

use crate::freed::capture_freed_blocks;
use crate::secrets::Secrets;
use crate::{generate, support};

type Key = SigningKey<Aimer256f>;

/// The secrets of the key, and the part of its PEM that encodes `pt`.
fn list_secrets() -> Secrets {
    let mut secrets = Secrets::of::<Aimer256f>();
    let key = generate::<Aimer256f>();
    let (der, pem) = (key.to_pkcs8_der().unwrap(), key.to_pkcs8_pem(LineEnding::LF).unwrap());
    let pt = der.as_bytes().len() - key.to_bytes().len();
    let base64: String = pem.lines().skip(1).collect();
    secrets.add("pt as text", &base64.as_bytes()[4 * pt.div_ceil(3)..][..40]);
    secrets
}

fn assert_no_copy(secrets: &Secrets, case: &str, task: impl Fn() + Sync) {
    assert_eq!(secrets.find_in(&capture_freed_blocks(&task)), None, "heap, {case}");
    assert_eq!(secrets.find_in(&support::stack::capture_stack(&task)), None, "stack, {case}");
}

const READERS: [fn(&Path); 9] = [
    |path| drop(black_box(Key::read_pkcs8_pem_file(path))),
    |path| drop(black_box(Key::read_pkcs8_der_file(path))),
    |path| drop(black_box(Key::read_pem_file(path))),
    |path| drop(black_box(Key::read_der_file(path))),
    |path| drop(black_box(Key::read_encrypted_pem_file(path, "words"))),
    |path| drop(black_box(SigningKey::<Aimer128f>::read_pem_file(path))),
    |path| drop(black_box(AnySigningKey::read_pkcs8_pem_file(path))),
    |path| drop(black_box(AnySigningKey::read_der_file(path))),
    |path| drop(black_box(AnyVerifyingKey::read_pem_file(path))),
];

#[test]
fn reading_leaves_no_copy() {
    let (secrets, key) = (list_secrets(), generate::<Aimer256f>());
    let (der, pem) = (key.to_pkcs8_der().unwrap(), key.to_pkcs8_pem(LineEnding::LF).unwrap());
    let (der, pem) = (der.as_bytes(), pem.as_bytes());
    let encrypted = key.to_pkcs8_encrypted_pem("words", LineEnding::LF).unwrap();
    let mut bad_base64 = pem.to_vec();
    bad_base64[pem.len() - 40] = b'!';
    let files = [
        ("PEM", pem.to_vec()),
        ("DER", der.to_vec()),
        ("a comment in Latin-1", [b"cl\xe9\n", pem].concat()),
        ("a long comment", [pem, &[b'#'; 20_000]].concat()),
        ("two keys", pem.repeat(2)),
        ("no END line", pem[..pem.len() - 26].to_vec()),
        ("bad base64", bad_base64),
        ("a damaged public half", [&der[..der.len() - 1], &[!der[der.len() - 1]]].concat()),
        ("encrypted", encrypted.as_bytes().to_vec()),
    ];

    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("key");
    for (name, bytes) in &files {
        fs::write(&path, bytes).unwrap();
        for (index, read) in READERS.iter().enumerate() {
            assert_no_copy(&secrets, &format!("{name}, reader {index}"), || read(&path));
            assert_no_copy(&secrets, &format!("{name} in a pipe, reader {index}"), || {
                let (output, mut input) = std::io::pipe().unwrap();
                input.write_all(bytes).unwrap();
                drop(input);
                read(format!("/proc/self/fd/{}", output.as_raw_fd()).as_ref());
            });
        }
    }
}

#[test]
fn writing_leaves_no_copy() {
    let (secrets, key) = (list_secrets(), generate::<Aimer256f>());
    let directory = tempfile::tempdir().unwrap();
    for (name, succeeds) in [("key", true), ("missing/key", false)] {
        let path = &directory.path().join(name);
        assert_no_copy(&secrets, name, || {
            assert_eq!(key.write_pkcs8_pem_file(path, LineEnding::LF).is_ok(), succeeds);
        });
        assert_no_copy(&secrets, name, || {
            assert_eq!(key.write_pkcs8_der_file(path).is_ok(), succeeds);
        });
        assert_no_copy(&secrets, name, || {
            assert_eq!(
                key.write_encrypted_pem_file(path, "words", LineEnding::LF).is_ok(),
                succeeds
            );
        });
    }
}

#[test]
fn a_plain_read_would_be_caught() {
    let pem = generate::<Aimer256f>().to_pkcs8_pem(LineEnding::LF).unwrap();
    let freed = capture_freed_blocks(|| drop(black_box(pem.to_string())));
    assert_eq!(list_secrets().find_in(&freed), Some("pt as text"));
}
