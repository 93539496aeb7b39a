//! Comparing with a saved report, by ratios to the unit: they do not follow the clock rate.

use anyhow::{Context, Result, ensure};

use crate::measure::{OPERATIONS, Report, Subject, measure_set};

/// An operation has regressed if its ratio to the saved one is above this in every attempt.
const MAX_RATIO: f64 = 1.05;
const MAX_ATTEMPTS: usize = 8;

pub fn compare_with(saved: &Report, subjects: &[Subject]) -> Result<()> {
    let backend = aimer::backend();
    ensure!(saved.backend == backend, "the report is of {}, not of {backend}", saved.backend);
    ensure!(!saved.sets.is_empty(), "the report has no sets");
    println!("Time ÷ saved time\n\n| Set | {} |\n|---|--:|--:|--:|", OPERATIONS.join(" | "));

    let mut regressions = Vec::new();
    for row in &saved.sets {
        let subject = subjects.iter().find(|subject| subject.set == row.set);
        let subject = subject.with_context(|| format!("this build lacks {}", row.set))?;
        let mut ratios = [f64::INFINITY; OPERATIONS.len()];
        for _ in 0..MAX_ATTEMPTS {
            let timings = measure_set(subject).get_timings().into_iter().zip(row.get_timings());
            for (ratio, (current, saved)) in ratios.iter_mut().zip(timings) {
                *ratio = ratio.min(current.units / saved.units);
            }
            if ratios.iter().all(|&ratio| ratio <= MAX_RATIO) {
                break;
            }
        }
        println!("| {} | {} |", row.set, ratios.map(|ratio| format!("{ratio:.3}")).join(" | "));
        let slower = OPERATIONS.iter().zip(ratios).filter(|&(_, ratio)| ratio > MAX_RATIO);
        regressions.extend(slower.map(|(operation, _)| format!("{} {operation}", row.set)));
    }
    ensure!(
        regressions.is_empty(),
        "over {MAX_RATIO} times the saved time: {}",
        regressions.join(", ")
    );
    Ok(())
}
