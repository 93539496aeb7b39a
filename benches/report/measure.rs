//! Timing one set. Noise only adds time, so a task's time is the least of many samples.

use std::time::{Duration, Instant};

use aimer::signature::{RandomizedSigner, Verifier};
use aimer::{ParameterSet, SetId, SigningKey};
use serde::{Deserialize, Serialize};

use crate::floor::KeccakLowerBound;
use crate::from_fn::FromFn;
use crate::timing::{InterleavedBenchmark, find_median};

pub const OPERATIONS: [&str; 3] = ["generate", "sign", "verify"];

/// Grinding varies with the message, so signing takes the median of these, the same in each run.
const MESSAGES: [[u8; 59]; 5] = [[0; 59], [1; 59], [2; 59], [3; 59], [4; 59]];

/// A set is timed for at least this long.
const MIN_DURATION: Duration = Duration::from_secs(2);
const ROUNDS_PER_PASS: usize = 16;

#[derive(Serialize, Deserialize)]
pub struct Report {
    pub backend: String,
    pub sets: Vec<Row>,
}

#[derive(Serialize, Deserialize)]
pub struct Row {
    pub set: SetId,
    pub public_key_len: usize,
    pub signature_len: usize,
    pub generate: Timing,
    pub sign: Timing,
    pub verify: Timing,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Timing {
    pub microseconds: f64,
    /// Those of the time-stamp counter, whose rate is the CPU's nominal one.
    pub cycles: Option<f64>,
    /// The time as a multiple of one permutation by the `keccak` crate, in the same run.
    pub units: f64,
    pub ratio_to_floor: Option<f64>,
}

#[derive(Clone, Copy)]
pub struct Subject {
    pub set: SetId,
    /// Adds key generation, verifying, and then signing each of [`MESSAGES`].
    add_tasks: fn(&mut InterleavedBenchmark<'_>),
}

impl Row {
    /// In the order of [`OPERATIONS`].
    pub fn get_timings(&self) -> [Timing; 3] {
        [self.generate, self.sign, self.verify]
    }
}

pub fn add_subject<P: ParameterSet>(subjects: &mut Vec<Subject>) {
    fn sign<P: ParameterSet>(key: &SigningKey<P>, message: &[u8]) -> aimer::Signature<P> {
        let mut rng = FromFn(|bytes: &mut [u8]| {
            bytes.fill(7);
            Ok::<_, std::convert::Infallible>(())
        });
        key.sign_with_rng(&mut rng, message)
    }
    subjects.push(Subject {
        set: P::ID,
        add_tasks: |benchmark| {
            let generate = || SigningKey::<P>::from_seed(&[7; 32]);
            let key = generate();
            let (public, signature) = (key.as_ref().clone(), sign(&key, &MESSAGES[0]));
            benchmark.add(generate);
            benchmark.add(move || public.verify(&MESSAGES[0], &signature).unwrap());
            for message in &MESSAGES {
                let key = key.clone();
                benchmark.add(move || sign(&key, message));
            }
        },
    });
}

pub fn measure_set(subject: &Subject) -> Row {
    let (start, first_cycle) = (Instant::now(), read_cycle_counter());
    let mut minima = [f64::INFINITY; 3 + MESSAGES.len()];
    while start.elapsed() < MIN_DURATION {
        let mut benchmark = InterleavedBenchmark::default();
        benchmark.add_unit();
        (subject.add_tasks)(&mut benchmark);
        for (minimum, samples) in minima.iter_mut().zip(benchmark.collect_samples(ROUNDS_PER_PASS))
        {
            *minimum = samples.into_iter().fold(*minimum, f64::min);
        }
    }
    let cycles_per_microsecond = (read_cycle_counter().zip(first_cycle))
        .map(|(last, first)| last.wrapping_sub(first) as f64 / start.elapsed().as_secs_f64() / 1e6);

    let [unit, generate, verify, signing @ ..] = minima;
    let floors = KeccakLowerBound::find(subject.set);
    let make_timing = |microseconds: f64, get_floor: fn(&KeccakLowerBound) -> f64| Timing {
        microseconds,
        cycles: cycles_per_microsecond.map(|rate| rate * microseconds),
        units: microseconds / unit,
        ratio_to_floor: (floors.as_ref().map(get_floor).filter(|&floor| floor > 0.0))
            .map(|floor| microseconds / unit / floor),
    };
    Row {
        set: subject.set,
        public_key_len: subject.set.get_public_key_len(),
        signature_len: subject.set.get_signature_len(),
        generate: make_timing(generate, |floors| floors.linear_layer),
        sign: make_timing(find_median(signing.into()), |floors| floors.sign),
        verify: make_timing(verify, |floors| floors.verify),
    }
}

fn read_cycle_counter() -> Option<u64> {
    cfg_select! {
        // SAFETY: every x86-64 CPU has the instruction, which reads no memory.
        target_arch = "x86_64" => Some(unsafe { core::arch::x86_64::_rdtsc() }),
        _ => None,
    }
}
