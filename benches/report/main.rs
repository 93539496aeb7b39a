//! A table of sizes and times for the sets that you name, which a later run can be compared with.
//!
//!     cargo bench --bench report -- v3/aimer128f v3/faest --save main.json
//!     cargo bench --bench report -- --compare main.json

#[path = "../support/floor.rs"]
mod floor;
#[path = "../../tests/support/from_fn.rs"]
mod from_fn;
#[macro_use]
#[path = "../../tests/support/sets.rs"]
mod sets;
#[path = "../support/timing.rs"]
#[allow(dead_code, reason = "a report takes minima, not medians")]
mod timing;

mod compare;
mod measure;

use std::fs;
use std::path::PathBuf;

use aimer::internals::{on_backend, supported_backends};
use aimer::rand_core::{TryCryptoRng, TryRng, utils};
use anyhow::{Context, Result, ensure};
use clap::Parser;
use clap::builder::PossibleValuesParser;
use measure::{OPERATIONS, Report, Subject, add_subject, measure_set};

const DEFAULT_NAMES: [&str; 3] = ["v3/aimer128f", "v3/faest_128f", "v3/mqom3_cat1_gf16_fast_ct"];

/// Prints sizes, times, cycles and the distance from the Keccak floor.
#[derive(Parser)]
struct Arguments {
    /// Parts of names such as v3/faest_128f. By default, a fast set of each scheme
    #[arg(conflicts_with = "compare")]
    names: Vec<String>,
    /// By default, the fastest that this CPU has
    #[arg(long, value_parser = PossibleValuesParser::new(supported_backends()))]
    backend: Option<String>,
    /// Writes the results as JSON
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Measures the sets of a saved report, and fails if an operation has become slower
    #[arg(long, value_name = "FILE", conflicts_with = "save")]
    compare: Option<PathBuf>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let mut subjects = Vec::new();
    for_each_set!(add_subject(&mut subjects) in all);

    on_backend(arguments.backend.as_deref().unwrap_or(aimer::backend()), || {
        if let Some(path) = &arguments.compare {
            let read_report =
                || Ok::<Report, anyhow::Error>(serde_json::from_slice(&fs::read(path)?)?);
            let saved = read_report().with_context(|| format!("cannot read {}", path.display()))?;
            return compare::compare_with(&saved, &subjects);
        }
        let report = print_table(&select_subjects(&subjects, &arguments.names)?);
        arguments.save.iter().try_for_each(|path| {
            fs::write(path, serde_json::to_string_pretty(&report)? + "\n")
                .with_context(|| format!("cannot write {}", path.display()))
        })
    })
}

fn select_subjects(subjects: &[Subject], names: &[String]) -> Result<Vec<Subject>> {
    let names = if names.is_empty() { &DEFAULT_NAMES.map(String::from) } else { names };
    let matches = |subject: &Subject, name: &String| {
        subject.set.to_string().contains(&name.to_lowercase()) || name.parse() == Ok(subject.set)
    };
    for name in names {
        ensure!(subjects.iter().any(|subject| matches(subject, name)), "no set is named {name}");
    }
    let selected =
        subjects.iter().filter(|subject| names.iter().any(|name| matches(subject, name)));
    Ok(selected.copied().collect())
}

fn print_table(subjects: &[Subject]) -> Report {
    println!("Back end {}. Sizes are in bytes.\n", aimer::backend());
    println!(
        "| Set | Public key | Signature | Operation | µs | Thousands of cycles | Units | ÷ floor |"
    );
    println!("|---|--:|--:|---|--:|--:|--:|--:|");
    let format_optional = |value: Option<f64>, precision: usize| {
        value.map_or(String::new(), |value| format!("{value:.precision$}"))
    };
    let rows = subjects.iter().map(|subject| {
        let row = measure_set(subject);
        let mut start = format!("{} | {} | {}", row.set, row.public_key_len, row.signature_len);
        for (name, timing) in OPERATIONS.iter().zip(row.get_timings()) {
            println!(
                "| {start} | {name} | {:.1} | {} | {:.1} | {} |",
                timing.microseconds,
                format_optional(timing.cycles.map(|cycles| cycles / 1e3), 0),
                timing.units,
                format_optional(timing.ratio_to_floor, 2),
            );
            start = " | |".into();
        }
        row
    });
    Report { backend: aimer::backend().into(), sets: rows.collect() }
}
