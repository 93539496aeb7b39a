//! Finding a key's block in a PEM file as people save it.

use alloc::string::String;
use alloc::vec::Vec;

use pkcs8::der::pem;
use pkcs8::{LineEnding, SecretDocument};
use zeroize::Zeroizing;

use super::content::{Content, check_len, report_malformed};
use crate::error::Error;

/// How much of a label an error may quote.
const QUOTED_LEN: usize = 40;

pub fn encode(
    document: &SecretDocument,
    content: Content,
    ending: LineEnding,
) -> Result<Zeroizing<String>, Error> {
    document.to_pem(content.get_label(), ending).map_err(report_malformed)
}

/// The DER in the one block of `file` that is labelled as `expected`.
pub fn decode(file: &[u8], expected: Content) -> Result<Zeroizing<Vec<u8>>, Error> {
    check_len(file)?;
    let has_legacy_header = || split_lines(file).any(|line| line.starts_with(b"Proc-Type:"));
    decode_block(file, expected).map_err(|error| match expected {
        Content::SecretKey | Content::EncryptedKey if has_legacy_header() => {
            Error::LegacyEncryption
        }
        _ => error,
    })
}

fn decode_block(file: &[u8], expected: Content) -> Result<Zeroizing<Vec<u8>>, Error> {
    let label = expected.get_label();
    let begins_block = |line: &[u8]| parse_label(b"-----BEGIN ", line) == Some(label.as_bytes());

    let mut lines = split_lines(file);
    let begin = lines
        .find(|line| begins_block(line))
        .ok_or_else(|| report_missing_block(file, expected))?;
    if lines.clone().any(begins_block) {
        return Err(Error::SeveralBlocks { label });
    }
    let end = lines.clone().find(|line| line.starts_with(b"-----"));
    let end = end.filter(|line| parse_label(b"-----END ", line) == Some(label.as_bytes()));
    let end = end.ok_or(report_damaged(pem::Error::PostEncapsulationBoundary))?;

    // The library wants lines of one width, so it gets the Base64 on a single line.
    let body = lines.take_while(|line| !line.starts_with(b"-----"));
    let pieces = [begin, b"\n"].into_iter().chain(body).chain([b"\n", end]);
    // Sized once, because growing would leave a copy of a secret key in freed memory.
    let mut block = Zeroizing::new(Vec::with_capacity(pieces.clone().map(<[u8]>::len).sum()));
    pieces.for_each(|piece| block.extend_from_slice(piece));

    let mut der = Zeroizing::new(Vec::new());
    let mut decoder = pem::Decoder::new_detect_wrap(&block).map_err(report_damaged)?;
    decoder.decode_to_end(&mut der).map_err(report_damaged)?;
    Ok(der)
}

/// Joining files can put a byte-order mark at the start of any line.
fn split_lines(file: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    let lines = file.split(|byte| matches!(byte, b'\n' | b'\r'));
    lines.map(|line| line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii())
}

/// The label, if `line` is this kind of boundary and no more.
fn parse_label<'a>(opening: &[u8], line: &'a [u8]) -> Option<&'a [u8]> {
    let label = line.strip_prefix(opening)?.strip_suffix(b"-----")?;
    label.windows(2).all(|pair| pair != b"--").then_some(label)
}

/// Says what `file` has instead. Among several blocks, a key is likelier than a certificate to be
/// the one that was meant.
fn report_missing_block(file: &[u8], expected: Content) -> Error {
    let labels = split_lines(file).filter_map(|line| parse_label(b"-----BEGIN ", line));
    match labels.min_by_key(|label| (!label.ends_with(b"PRIVATE KEY"), !label.ends_with(b"KEY"))) {
        Some(found) => Error::WrongLabel {
            expected: expected.get_label(),
            found: String::from_utf8_lossy(&found[..found.len().min(QUOTED_LEN)]).into(),
        },
        None => expected.report_not_pem(file),
    }
}

fn report_damaged(error: pem::Error) -> Error {
    Error::Pem(error.into())
}
