//! The compact plans recompute what the others store. The bytes are the same.

#[path = "../../../examples/kat/drbg.rs"]
mod drbg;
#[allow(dead_code, reason = "whole files are for the main suite")]
#[path = "../../../examples/kat/files.rs"]
mod files;
#[macro_use]
#[path = "../../../tests/support/sets.rs"]
mod sets;

use files::add;

#[test]
fn the_first_record_of_every_file() {
    if let Ok(expected) = std::env::var("AIMER_EXPECT_BACKEND") {
        assert_eq!(aimer::backend(), expected);
    }
    let mut files = Vec::new();
    for_each_set!(add(&mut files) in v3, v260130, v2);
    #[cfg(feature = "family")]
    match std::env::var_os("AIMER_EVERY_SET") {
        Some(_) => for_each_set!(add(&mut files) in faest::v3, faest::v2, mqom::v3, mqom::v2),
        None => for_each_set!(add(&mut files) in samples),
    }
    #[cfg(feature = "heap")]
    for_each_set!(add(&mut files) in v1_samples);
    for file in files {
        let path = format!("{}/../../kat/{}", env!("CARGO_MANIFEST_DIR"), file.format_path());
        let generated: String = file.generate_parts(1).collect();
        assert!(generated == std::fs::read_to_string(&path).unwrap(), "{path}");
    }
}
