//! PEM as people save it.

use aimer::pkcs8::{
    DecodePrivateKey, DecodePublicKey, EncodePrivateKey, EncodePublicKey, LineEnding,
};
use aimer::v3::Aimer128f;
use aimer::{AnySigningKey, AnyVerifyingKey, Error, SigningKey, VerifyingKey};

use crate::make_key;

type Secret = SigningKey<Aimer128f>;
type Public = VerifyingKey<Aimer128f>;

const CERTIFICATE: &str = "-----BEGIN CERTIFICATE-----\nMAA=\n-----END CERTIFICATE-----\n";

fn make_clean_files() -> [String; 2] {
    let key = make_key::<Aimer128f>();
    let secret = key.to_pkcs8_pem(LineEnding::LF).unwrap().to_string();
    [secret, key.as_ref().to_public_key_pem(LineEnding::LF).unwrap()]
}

fn rewrap_pem(pem: &str, width: usize) -> String {
    let lines: Vec<_> = pem.lines().collect();
    let base64 = lines[1..lines.len() - 1].concat();
    let body: Vec<_> = base64.as_bytes().chunks(width).map(String::from_utf8_lossy).collect();
    [lines[0], &body.join("\n"), lines[lines.len() - 1]].join("\n")
}

/// The ways in which people and their tools save `pem`, alone or beside an `other` block.
pub fn list_saved_variants(pem: &str, other: &str) -> Vec<Vec<u8>> {
    let crlf = pem.replace('\n', "\r\n");
    let texts = [
        pem.trim_end().into(),
        pem.replace('\n', " \n    "),
        pem.replace('\n', "\n\n"),
        pem.replace('\n', "\r"),
        format!("\n{pem} \t\n\n"),
        format!("Release key, 배포 키\n-----\n{pem}# rotated in January"),
        format!("{pem}AIMer Key:\npub:\n    00:11:22\n"),
        format!("\u{feff}{crlf}"),
        format!("\u{feff}{other}\u{feff}{pem}"),
        format!("{CERTIFICATE}{pem}{CERTIFICATE}"),
        format!("{pem}\n{other}"),
        format!("Release key\r\n\r\n{crlf}\r\n"),
        crlf,
    ];
    let widths = [1, 3, 63, 76, 1000].map(|width| rewrap_pem(pem, width));
    let cp949 = [b"# \xbc\xad\xb8\xed \xc5\xb0\n", pem.as_bytes(), b"\xe9t\xe9\0"].concat();
    texts.into_iter().chain(widths).map(String::into_bytes).chain([cp949]).collect()
}

#[test]
fn it_loads_like_a_clean_file() {
    let (key, directory) = (make_key::<Aimer128f>(), tempfile::tempdir().unwrap());
    let (path, [secret_pem, public_pem]) = (directory.path().join("key.pem"), make_clean_files());
    for pem in list_saved_variants(&secret_pem, &public_pem) {
        std::fs::write(&path, &pem).unwrap();
        assert_eq!(Secret::from_pem_bytes(&pem).as_ref(), Ok(&key), "{}", pem.escape_ascii());
        assert_eq!(Secret::from_pem(&String::from_utf8_lossy(&pem)).as_ref(), Ok(&key));
        assert_eq!(Secret::read_pkcs8_pem_file(&path).as_ref(), Ok(&key));
        assert_eq!(AnySigningKey::read_pem_file(&path), Ok(key.clone().into()));
    }
    let public = key.as_ref();
    for pem in list_saved_variants(&public_pem, &secret_pem) {
        std::fs::write(&path, &pem).unwrap();
        assert_eq!(Public::read_pem_file(&path).as_ref(), Ok(public), "{}", pem.escape_ascii());
        assert_eq!(
            Public::from_public_key_pem(&String::from_utf8_lossy(&pem)).as_ref(),
            Ok(public)
        );
        assert_eq!(AnyVerifyingKey::read_public_key_pem_file(&path), Ok(public.clone().into()));
    }
}

#[test]
fn another_kind_of_block_is_named() {
    let [secret, public] = make_clean_files();
    let wrong = |expected, found: &str| Some(Error::WrongLabel { expected, found: found.into() });
    assert_eq!(Public::from_pem(&secret).err(), wrong("PUBLIC KEY", "PRIVATE KEY"));
    assert_eq!(Public::from_pem(CERTIFICATE).err(), wrong("PUBLIC KEY", "CERTIFICATE"));
    let encrypted = secret.replace("PRIVATE", "ENCRYPTED PRIVATE");
    assert_eq!(
        Secret::from_pem(&[CERTIFICATE, &public, &encrypted].concat()).err(),
        wrong("PRIVATE KEY", "ENCRYPTED PRIVATE KEY")
    );
}

#[test]
fn each_kind_of_damage_is_named_without_quoting_the_key() {
    let [pem, _] = make_clean_files();
    let utf16: Vec<u8> =
        "\u{feff}".encode_utf16().chain(pem.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let without_end = &pem[..pem.rfind("-----END").unwrap()];
    let cases: [(Vec<u8>, &str); 13] = [
        (vec![], "is empty"),
        ("hello".into(), "no -----BEGIN line"),
        (format!("\"{}\"", pem.trim_end()).into(), "in quotes"),
        (pem.replace('\n', "\\n").into(), "literal \\n"),
        (pem.replace('\n', " ").into(), "spaces for its newlines"),
        (utf16, "UTF-16"),
        (without_end.into(), "no matching -----END line"),
        ([without_end, CERTIFICATE].concat().into(), "no matching -----END line"),
        (pem.replace("END PRIVATE", "END PUBLIC").into(), "no matching -----END line"),
        (pem.repeat(2).into(), "more than one \"PRIVATE KEY\" block"),
        (pem.replacen("\nM", "\n*", 1).into(), "block is damaged"),
        (format!("-----BEGIN {}-----", "A".repeat(1 << 20)).into(), "labelled \"AAAA"),
        ([&pem, " ".repeat(4 << 20).as_str()].concat().into(), "over 4 MiB"),
    ];
    for (file, cause) in cases {
        let error = Secret::from_pem_bytes(&file).unwrap_err();
        let shown = format!("{error} {error:?}");
        assert!(shown.contains(cause) && shown.len() < 250, "{shown:.300}");
        assert!(!shown.contains(&pem.lines().nth(1).unwrap()[..8]), "{shown}");
    }
}

#[test]
fn a_file_of_exactly_the_limit_loads() {
    let [_, pem] = make_clean_files();
    let padded = "\n".repeat((4 << 20) - pem.len()) + &pem;
    assert_eq!(Public::from_pem(&padded).as_ref(), Ok(make_key().as_ref()));
}
