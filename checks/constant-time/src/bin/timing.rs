//! A fixed-against-random timing test, after dudect, for the back end that valgrind cannot run.
//!
//!     cargo run --release -p constant-time --bin timing [SECONDS_PER_TEST]
//!
//! One class has its secret and its seeds all zero, and the other has them random. Everything
//! public is random in both. Welch's t compares their times, whole and with the slow tails cut off.

#[path = "../../../../tests/support/from_fn.rs"]
mod from_fn;

use std::convert::Infallible;
use std::hint::black_box;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use aimer::rand_core::{CryptoRng, TryCryptoRng, TryRng, utils};
use aimer::{ParameterSet, SigningKey, faest, hazmat, mqom, v2, v3};

/// Beyond this |t|, dudect holds a difference to be real.
const THRESHOLD: f64 = 4.5;

/// The secret, the public start of a key, the seed of a signature, and its salt and message.
type Input = [[u8; 32]; 4];

fn main() -> ExitCode {
    let seconds =
        std::env::args().nth(1).map_or(10, |seconds| seconds.parse().expect("a number of seconds"));
    let duration = Duration::from_secs(seconds);
    println!("back end {}", aimer::backend());

    let mut passed = true;
    for check in [
        check_set::<v3::Aimer128f>,
        check_set::<v3::Aimer128s>,
        check_set::<v3::Aimer192f>,
        check_set::<v3::Aimer256f>,
        check_set::<v2::Aimer128f>,
        check_set::<v2::Aimer192f>,
        check_set::<v2::Aimer256f>,
        check_set::<faest::v3::Faest128f>,
        check_set::<faest::v3::FaestEm256f>,
        check_set::<faest::v2::Faest192f>,
        check_set::<mqom::v3::Cat1Gf16FastCt>,
        check_set::<mqom::v3::Cat5Gf16FastOt>,
    ] {
        passed &= check(duration);
    }
    passed &=
        detect_leak("control: signing, with a step for each set bit of pt", duration, |input| {
            let key = generate::<v3::Aimer128f>(input);
            measure_nanoseconds(|| {
                let bits: u32 = input[0].iter().map(|byte| byte.count_ones()).sum();
                (0..bits).fold(3_u64, |power, _| black_box(power.wrapping_mul(power)));
                hazmat::sign(&key, &mut make_replay_rng(&input[2..]), &input[3])
            })
        });
    println!("{}", if passed { "only the control leaks" } else { "FAILED" });
    ExitCode::from(u8::from(!passed))
}

/// Whether no operation of the set leaks. Loading a key runs the code that generating one does.
fn check_set<P: ParameterSet>(duration: Duration) -> bool {
    let name = |operation| format!("{} {} {operation}", P::FORMAT, P::NAME);
    let generating = detect_leak(&name("generate"), duration, |input| {
        measure_nanoseconds(|| generate::<P>(input))
    });
    let signing = detect_leak(&name("sign"), duration, |input| {
        let key = generate::<P>(input);
        measure_nanoseconds(|| hazmat::sign(&key, &mut make_replay_rng(&input[2..]), &input[3]))
    });
    let batching = detect_leak(&name("sign a batch"), duration, |input| {
        let key = generate::<P>(input);
        measure_nanoseconds(|| {
            key.sign_batch_with_rng(&mut make_replay_rng(&[input[2]; 2]), &[&input[3], &input[1]])
        })
    });
    !generating && !signing && !batching
}

fn generate<P: ParameterSet>(input: &Input) -> SigningKey<P> {
    hazmat::generate(&mut make_replay_rng(input))
}

/// Answers each request with the next of `draws`, repeated if it is too short.
fn make_replay_rng(draws: &[[u8; 32]]) -> impl CryptoRng {
    let mut draws = draws.iter();
    from_fn::FromFn(move |bytes: &mut [u8]| {
        bytes
            .iter_mut()
            .zip(draws.next().unwrap().iter().cycle())
            .for_each(|(byte, draw)| *byte = *draw);
        Ok::<_, Infallible>(())
    })
}

fn measure_nanoseconds<R>(task: impl FnOnce() -> R) -> f64 {
    let start = Instant::now();
    let _kept = black_box(task());
    start.elapsed().as_nanos() as f64
}

fn detect_leak(name: &str, duration: Duration, measure: impl Fn(&Input) -> f64) -> bool {
    let mut samples = Vec::new();
    let start = Instant::now();
    while start.elapsed() < duration {
        // Inputs are made ahead, so that making them does not tell the classes apart.
        let inputs = [(); 256].map(|()| {
            let (is_fixed, mut input): (bool, Input) = rand::random();
            // A FAEST key may not start with two ones.
            input[0][0] &= !1;
            if is_fixed {
                [input[0], input[2]] = [[0; 32]; 2];
            }
            (is_fixed, input)
        });
        samples.extend(inputs.iter().map(|(is_fixed, input)| (measure(input), *is_fixed)));
    }
    samples.sort_by(|a, b| a.0.total_cmp(&b.0));
    let fastest = |percent: usize| compute_welch_t(&samples[..samples.len() * percent / 100]).abs();
    let t = [50, 75, 90, 99, 100].map(fastest).into_iter().fold(0.0, f64::max);
    println!("{name}: |t| = {t:.1} over {} samples", samples.len());
    t > THRESHOLD
}

fn compute_welch_t(samples: &[(f64, bool)]) -> f64 {
    let [(fixed_mean, fixed_error), (random_mean, random_error)] = [true, false].map(|class| {
        let times: Vec<_> =
            samples.iter().filter(|sample| sample.1 == class).map(|sample| sample.0).collect();
        let count = times.len() as f64;
        let mean = times.iter().sum::<f64>() / count;
        let variance = times.iter().map(|time| (time - mean).powi(2)).sum::<f64>() / (count - 1.0);
        (mean, variance / count)
    });
    (fixed_mean - random_mean) / (fixed_error + random_error).sqrt()
}
