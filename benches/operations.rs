//! Signing and verification for every set. Some of each scheme also have key generation and key
//! loading, and AIMer v3 and v2 have batches.

use aimer::signature::{Keypair, Signer, Verifier};
use aimer::{Generate, ParameterSet, SigningKey, VerifyingKey};
use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion};

#[macro_use]
#[path = "../tests/support/sets.rs"]
mod sets;
#[path = "support/quick.rs"]
mod quick;

const MESSAGE: &[u8] = &[0x5a; 59];
const BATCH_LEN: usize = 16;

fn create_group<'a, P: ParameterSet>(criterion: &'a mut Criterion) -> BenchmarkGroup<'a, WallTime> {
    criterion.benchmark_group(format!("{}/{}", P::FORMAT, P::NAME))
}

fn bench_signatures<P: ParameterSet>(criterion: &mut Criterion) {
    let key = SigningKey::<P>::generate();
    let signature = key.sign(MESSAGE);
    create_group::<P>(criterion)
        .bench_function("sign", |b| b.iter(|| key.sign(MESSAGE)))
        .bench_function("verify", |b| b.iter(|| key.as_ref().verify(MESSAGE, &signature).unwrap()));
}

fn bench_keys<P: ParameterSet>(criterion: &mut Criterion) {
    let key = SigningKey::<P>::generate();
    let (secret, public) = (key.to_bytes(), key.verifying_key().to_bytes());
    create_group::<P>(criterion)
        .bench_function("generate", |b| b.iter(SigningKey::<P>::generate))
        .bench_function("load_secret", |b| {
            b.iter(|| SigningKey::<P>::try_from(secret.as_ref()).unwrap())
        })
        .bench_function("load_public", |b| {
            b.iter(|| VerifyingKey::<P>::try_from(public.as_ref()).unwrap())
        });
}

fn bench_batches<P: ParameterSet>(criterion: &mut Criterion) {
    let key = SigningKey::<P>::generate();
    let signature = key.sign(MESSAGE);
    create_group::<P>(criterion)
        .bench_function("sign_batch", |b| b.iter(|| key.sign_batch(&[MESSAGE; BATCH_LEN])))
        .bench_function("verify_batch", |b| {
            b.iter(|| aimer::verify_batch(&[(key.as_ref(), MESSAGE, &signature); BATCH_LEN]))
        });
}

fn main() {
    let criterion = &mut quick::configure_criterion();
    for_each_set!(bench_signatures(criterion) in all);
    for_each_set!(bench_keys(criterion) in v3, v2, samples, v1_samples);
    for_each_set!(bench_batches(criterion) in v3, v2);
}
