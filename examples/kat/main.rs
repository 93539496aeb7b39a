//! Writes the known-answer files, or checks those of a scheme's team.
//!
//!     cargo run --release --example kat -- DIRECTORY [RECORDS]
//!     cargo run --release --example kat -- --check FILE...

#[macro_use]
#[path = "../../tests/support/sets.rs"]
mod sets;

mod check;
mod drbg;
mod files;
mod parse;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use aimer::SetId;
use anyhow::{Context, Result};
use clap::Parser;
use clap::builder::RangedU64ValueParser;
use files::{File, RECORDS, add};
use indicatif::{ProgressBar, ProgressFinish, ProgressIterator, ProgressStyle};

/// Writes the known-answer files of AIMer, FAEST and MQOM, or checks yours.
#[derive(Parser)]
struct Arguments {
    /// Where to write the files
    #[arg(required_unless_present = "check")]
    directory: Option<PathBuf>,
    /// The records in each file
    #[arg(default_value_t = RECORDS, value_parser = RangedU64ValueParser::<usize>::new().range(1..=1000))]
    records: usize,
    /// Checks key generation, signing and verification for each record of these .rsp files
    #[arg(long, num_args = 1.., value_name = "FILE", conflicts_with = "directory")]
    check: Vec<PathBuf>,
    /// Takes only this set, such as v3/faest_128f. It may be repeated
    #[arg(long)]
    set: Vec<SetId>,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let mut files = Vec::new();
    for_each_set!(add(&mut files) in all);
    files.retain(|file| arguments.set.is_empty() || arguments.set.contains(&file.set));

    let mut status = ExitCode::SUCCESS;
    let mut report = |result: Result<()>| {
        if let Err(error) = result {
            eprintln!("{error:#}");
            status = ExitCode::FAILURE;
        }
    };
    if let Some(directory) = &arguments.directory {
        report(files.iter().try_for_each(|file| write_file(file, directory, arguments.records)));
    }
    for path in &arguments.check {
        report(check_file(path, &files).with_context(|| path.display().to_string()));
    }
    status
}

fn write_file(file: &File, directory: &Path, record_count: usize) -> Result<()> {
    let path = directory.join(file.format_path());
    let describe = || format!("cannot write {}", path.display());
    fs::create_dir_all(path.parent().unwrap_or(directory)).with_context(describe)?;
    let bar = create_progress_bar(&path, 1 + record_count);
    let text: String = file.generate_parts(record_count).progress_with(bar).collect();
    fs::write(&path, text).with_context(describe)?;
    println!("{}", path.display());
    Ok(())
}

fn check_file(path: &Path, files: &[File]) -> Result<()> {
    let response = parse::read_response(path)?;
    let record_count = response.records.len();
    let set = check::check_response(&response, files, &create_progress_bar(path, record_count))?;
    println!("{}: {set}, {record_count} of {record_count} records match", path.display());
    Ok(())
}

/// It is drawn only if standard error is a terminal.
fn create_progress_bar(path: &Path, len: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%");
    ProgressBar::new(len as u64)
        .with_style(style.expect("a valid template"))
        .with_message(path.display().to_string())
        .with_finish(ProgressFinish::AndClear)
}
