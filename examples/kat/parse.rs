//! Reading a `.rsp` file.

use std::fs;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

/// The largest file that a team publishes has under 8 MiB.
const MAX_FILE_MIB: u64 = 256;

pub struct Response {
    /// The text of each comment before the first record. One of them is the title.
    pub comments: Vec<String>,
    /// At least one.
    pub records: Vec<Record>,
}

pub struct Record {
    pub count: usize,
    pub seed: [u8; 48],
    pub message: Vec<u8>,
    pub public_key: Vec<u8>,
    pub secret_key: Vec<u8>,
    pub signature: Vec<u8>,
}

/// The `label = value` lines of one record, which begin with `count`.
struct Fields<'a>(Vec<(&'a str, &'a str)>);

pub fn read_response(path: &Path) -> Result<Response> {
    let mut bytes = Vec::new();
    fs::File::open(path)?.take((MAX_FILE_MIB << 20) + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_FILE_MIB << 20, "the file is over {MAX_FILE_MIB} MiB");
    ensure!(!bytes.contains(&0), "the file is binary or UTF-16, and must be ASCII or UTF-8");
    let text = String::from_utf8_lossy(&bytes);
    let text = text.trim_start_matches('\u{feff}');
    ensure!(!text.trim().is_empty(), "the file is empty");

    let (mut comments, mut groups) = (Vec::new(), Vec::<Fields<'_>>::new());
    for line in text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty()) {
        let (label, value) = line.split_once('=').unwrap_or((line, ""));
        let field = (label.trim(), value.trim());
        match groups.last_mut() {
            _ if field.0.eq_ignore_ascii_case("count") => groups.push(Fields(vec![field])),
            None => comments.push(line.trim_start_matches('#').trim().into()),
            Some(_) if line.starts_with('#') => {}
            Some(group) => group.0.push(field),
        }
    }
    ensure!(!groups.is_empty(), "no line begins with `count =`: this is not a known-answer file");
    let records = groups.iter().map(|fields| {
        fields.parse_record().with_context(|| format!("count = {:.20}", fields.0[0].1))
    });
    Ok(Response { comments, records: records.collect::<Result<_>>()? })
}

impl Fields<'_> {
    fn parse_record(&self) -> Result<Record> {
        let count = self.parse_number("count")?;
        let seed = self.decode_hex("seed", Some(48))?;
        let message = self.decode_hex("msg", Some(self.parse_number("mlen")?))?;
        let (public_key, secret_key) = (self.decode_hex("pk", None)?, self.decode_hex("sk", None)?);
        ensure!(!public_key.is_empty(), "pk is empty: the file is truncated, or a .req file");
        let signed_message = self.decode_hex("sm", Some(self.parse_number("smlen")?))?;
        let signature = signed_message.strip_prefix(&message[..]);
        let signature = signature.context("sm does not begin with msg")?.into();
        if let Some((label, _)) = self.0.get(8) {
            bail!("the line `{label:.20}` is unknown or repeated, or its record has no count");
        }
        Ok(Record { count, seed: seed[..].try_into()?, message, public_key, secret_key, signature })
    }

    fn find_value(&self, label: &str) -> Result<&str> {
        let field = self.0.iter().find(|(found, _)| found.eq_ignore_ascii_case(label));
        Ok(field.with_context(|| format!("{label} is missing: the record is truncated"))?.1)
    }

    fn parse_number(&self, label: &str) -> Result<usize> {
        self.find_value(label)?.parse().with_context(|| format!("{label} is not a number"))
    }

    fn decode_hex(&self, label: &str, expected_len: Option<usize>) -> Result<Vec<u8>> {
        let digits = self.find_value(label)?;
        let found_len = digits.len() / 2;
        if let Some(len) = expected_len.filter(|&len| len != found_len) {
            let cause = if found_len < len { "truncated" } else { "too long" };
            bail!("{label} is {cause}: it has {found_len} bytes, and must have {len}");
        }
        hex::decode(digits).with_context(|| format!("{label} is not hexadecimal bytes"))
    }
}
