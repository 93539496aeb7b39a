//! The known answers, and every back end against plain definitions.
//!
//! The tests are listed at run time, so that a back end that the CPU lacks shows as ignored.

#[macro_use]
#[path = "../support/mod.rs"]
mod support;

mod fields;
#[path = "../../examples/kat/files.rs"]
mod files;
mod keccak;
mod known_answers;
mod naive;
mod oracles;
mod reference;

use aimer::internals::{BACKENDS, on_backend, supported_backends};
use files::add;
use libtest_mimic::{Arguments, Trial};
use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestCaseResult, TestRunner};
use support::drbg;

/// The oracles that are fast enough for an emulator, one for each scheme.
const QUICK_ORACLES: [&str; 3] =
    ["v3::faest_128f", "v3::mqom3_cat1_gf16_fast_ct", "v1::aimer-l1-param1"];

fn main() {
    // The choice agrees with `AIMER_EXPECT_BACKEND` if that is set, or else with `std`'s CPU check.
    let expected =
        std::env::var("AIMER_EXPECT_BACKEND").unwrap_or_else(|_| detect_with_std().into());
    let mut trials = vec![create_trial(format!("{expected}::dispatch"), move || {
        assert_eq!(aimer::backend(), expected)
    })];
    let (mut every_file, mut quick) = (Vec::new(), Vec::new());
    for_each_set!(add(&mut every_file) in all);
    for_each_set!(add(&mut quick) in v3, v260130, v2, samples, v1_samples);
    for &file in &every_file {
        let name = format!("whole_file::{}::{}", file.set.get_format(), file.set.get_name());
        trials.push(create_trial(name, move || known_answers::check_whole_file(&file)));
    }
    let comparisons = oracles::list_comparisons();
    for backend in BACKENDS {
        let mut list = |name: String, test: Box<dyn FnOnce() + Send>| {
            let run = move || {
                on_backend(backend, || {
                    assert_eq!(aimer::backend(), backend);
                    test();
                });
            };
            let lacking = !supported_backends().contains(&backend);
            trials.push(create_trial(format!("{backend}::{name}"), run).with_ignored_flag(lacking));
        };
        for &file in &every_file {
            // An emulator has time for only the quick ones.
            let is_quick = quick.iter().any(|quick| quick.set == file.set);
            let speed = if is_quick { "quick" } else { "slow" };
            let name = format!(
                "first_record::{speed}::{}::{}",
                file.set.get_format(),
                file.set.get_name()
            );
            list(name, Box::new(move || known_answers::check_first_record(&file)));
        }
        for comparison in comparisons.iter().cloned() {
            let speed =
                if QUICK_ORACLES.contains(&comparison.name.as_str()) { "quick" } else { "slow" };
            list(
                format!("oracle::{speed}::{}", comparison.name),
                Box::new(move || (comparison.check)()),
            );
        }
        macro_rules! on_each_field {
            ($($module:ident::$test:ident),+) => {$(
                let tests = [$module::$test::<2>, $module::$test::<3>, $module::$test::<4>];
                for (bits, test) in [128, 192, 256].into_iter().zip(tests) {
                    list(format!("property::{}::{bits}", stringify!($test)), Box::new(test));
                }
            )+};
        }
        on_each_field!(
            fields::check_quotients,
            fields::check_mersenne_powers,
            fields::check_powers,
            fields::check_batch_products,
            fields::check_matrices,
            fields::check_frobenius_matrices,
            reference::check_signatures
        );
        for security in [128, 256] {
            for (name, test) in keccak::TESTS {
                list(format!("property::{name}::{security}"), Box::new(move || test(security)));
            }
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn create_trial(name: String, test: impl FnOnce() + Send + 'static) -> Trial {
    Trial::test(name, || {
        test();
        Ok(())
    })
}

/// Checks `property` on `cases` values, the same on every run, or on a quarter under an emulator.
fn for_all<S: Strategy>(cases: u32, values: S, property: impl Fn(S::Value) -> TestCaseResult) {
    let config = Config {
        cases: if std::env::var_os("AIMER_EMULATED").is_some() { cases.div_ceil(4) } else { cases },
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    if let Err(failure) = TestRunner::new(config).run(&values, property) {
        panic!("{failure}");
    }
}

fn detect_with_std() -> &'static str {
    #[cfg(all(target_arch = "x86_64", not(aimer_backend = "portable")))]
    {
        use std::arch::is_x86_feature_detected as has;
        let allows_avx = cfg!(not(aimer_backend = "ssse3"));
        let allows_avx512 =
            allows_avx && cfg!(not(any(aimer_backend = "avx2", aimer_backend = "avx2-vpclmul")));
        if allows_avx512 && has!("avx512bw") && has!("avx512vl") {
            let is_wide =
                has!("vpclmulqdq") && has!("gfni") && cfg!(not(aimer_backend = "avx512vl"));
            return if is_wide { "avx512" } else { "avx512vl" };
        }
        if allows_avx && has!("avx2") && has!("pclmulqdq") && has!("bmi1") && has!("bmi2") {
            let is_wide = has!("vpclmulqdq") && cfg!(not(aimer_backend = "avx2"));
            return if is_wide { "avx2-vpclmul" } else { "avx2" };
        }
        if has!("ssse3") && has!("sse4.1") && has!("pclmulqdq") {
            return "ssse3";
        }
    }
    #[cfg(all(target_arch = "aarch64", target_endian = "little", not(aimer_backend = "portable")))]
    {
        use std::arch::is_aarch64_feature_detected as has;
        if has!("aes") {
            return if has!("sha3") && cfg!(not(aimer_backend = "neon")) {
                "neon-sha3"
            } else {
                "neon"
            };
        }
    }
    "portable"
}
