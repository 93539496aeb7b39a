//! Once warm, signing reuses its pages. That takes the allocator's help, and glibc's gives it.

#![cfg(target_env = "gnu")]

#[macro_use]
#[path = "../../../tests/support/sets.rs"]
mod sets;

use std::env;
use std::process::Command;

use aimer::internals::{on_backend, supported_backends};
use aimer::signature::Signer;
use aimer::{Generate, ParameterSet, SigningKey};

/// Each case has a process to itself, because a larger set would change glibc's thresholds.
fn check<P: ParameterSet>() {
    let case = format!("{} {} {}", aimer::backend(), P::FORMAT, P::NAME);
    let Ok(chosen) = env::var("AIMER_CASE") else {
        let run = Command::new(env::current_exe().unwrap()).env("AIMER_CASE", &case).output();
        return assert!(run.unwrap().status.success(), "{case}");
    };
    if chosen == case {
        let key = SigningKey::<P>::generate();
        // MQOM's keys are on the heap too, so it must hold even if each is loaded afresh.
        let reloaded = || SigningKey::<P>::try_from(key.to_bytes().as_ref()).unwrap();
        let key = || if P::NAME.starts_with("mqom") { reloaded() } else { key.clone() };
        let faults_in_ten = |_| {
            let before = dependent::count_minor_faults();
            (0..10).for_each(|_| drop(key().sign(b"message")));
            dependent::count_minor_faults() - before
        };
        // The heap reaches a steady state after a few dozen aligned allocations.
        assert!((0..10).map(faults_in_ten).any(|faults| faults == 0));
    }
}

#[test]
fn signing_does_not_fault_in_pages_on_every_call() {
    for backend in supported_backends() {
        on_backend(backend, || for_each_set!(check() in v3, v2));
    }
    for_each_set!(check() in samples, v1_samples);
}
