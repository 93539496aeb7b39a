//! Interleaved timing. A machine's speed drifts, so only tasks that alternate can be compared.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// How long a task runs in one round, if a single call is shorter.
const ROUND_DURATION: Duration = Duration::from_millis(1);

/// Tasks that are timed in round-robin order.
#[derive(Default)]
pub struct InterleavedBenchmark<'a>(Vec<Box<dyn FnMut() + 'a>>);

impl<'a> InterleavedBenchmark<'a> {
    pub fn add<R>(&mut self, mut task: impl FnMut() -> R + 'a) {
        self.0.push(Box::new(move || drop(black_box(task()))));
    }

    /// Adds the unit of the Keccak floor: one permutation by the `keccak` crate.
    pub fn add_unit(&mut self) {
        let mut state = [0; 25];
        self.add(move || keccak::Keccak::new().with_f1600(|permute| permute(&mut state)));
    }

    /// The median microseconds for a call of each task, over `round_count` rounds.
    pub fn run(self, round_count: usize) -> Vec<f64> {
        self.collect_samples(round_count).into_iter().map(find_median).collect()
    }

    /// The microseconds for a call of each task, in each round.
    pub fn collect_samples(mut self, round_count: usize) -> Vec<Vec<f64>> {
        let mut calls = vec![1_u32; self.0.len()];
        let mut samples = vec![Vec::new(); self.0.len()];
        // The first two rounds warm up and find how many calls fill a round.
        for round in 0..2 + round_count {
            for ((task, calls), samples) in self.0.iter_mut().zip(&mut calls).zip(&mut samples) {
                let start = Instant::now();
                (0..*calls).for_each(|_| task());
                let seconds = start.elapsed().as_secs_f64().max(1e-9) / f64::from(*calls);
                if round < 2 {
                    *calls = (ROUND_DURATION.as_secs_f64() / seconds).ceil() as u32;
                } else {
                    samples.push(seconds * 1e6);
                }
            }
        }
        samples
    }
}

pub fn find_median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}
