//! The known answers of each scheme's team.

use std::fs;
use std::path::Path;

use sha3::{Digest, Sha3_256};

use crate::files::{File, RECORDS};

/// All 100 records have the length and the digest of upstream's file.
pub fn check_whole_file(file: &File) {
    let key = format!(
        "{}\t{}\t",
        file.set.get_format(),
        file.set.get_name().trim_start_matches("aimer").trim_start_matches('-')
    );
    let row = read_kat_file(&format!("{}digests.tsv", file.get_directory()))
        .lines()
        .find_map(|line| line.strip_prefix(&key).map(String::from));
    let row = row.expect("a row for every file");

    let text: String = file.generate_parts(RECORDS).collect();
    let digest = hex::encode(Sha3_256::digest(&text));
    assert_eq!([text.len().to_string(), digest], row.split('\t').take(2).collect::<Vec<_>>()[..]);
    assert!(
        text.starts_with(&read_kat_file(&file.format_path())),
        "the stored first record is out of date"
    );
}

pub fn check_first_record(file: &File) {
    let (generated, stored) =
        (file.generate_parts(1).collect::<String>(), read_kat_file(&file.format_path()));
    for (generated, stored) in generated.lines().zip(stored.lines()) {
        assert!(generated == stored, "this line differs: {stored:.80}");
    }
    assert_eq!(generated.len(), stored.len());
}

fn read_kat_file(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("kat").join(name)).expect(name)
}
