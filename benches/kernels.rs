//! The kernels, on every back end that this CPU supports. Throughput counts parties.

use std::hint::black_box;

use aimer::internals::{self, BitMatrix, LaneWork, Limbs};
use criterion::{Criterion, Throughput};

#[path = "support/quick.rs"]
mod quick;

/// How often a kernel repeats in one call, so that moving data in and out counts for little.
const ROUNDS: usize = 64;

fn bench_kernels<const L: usize>(criterion: &mut Criterion) {
    let parties = internals::batch_len();
    let limbs = |seed: usize| -> Limbs<L> {
        std::array::from_fn(|i| ((seed * L + i) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    };
    let elements: Vec<_> = (1..=256).map(limbs).collect();
    let mut batch = elements[..parties].to_vec();
    let matrix = BitMatrix::new(&elements);
    let tapes = LaneWork {
        security: 64 * L,
        affixes: [vec![5; 8 * L + 3], vec![]],
        words: batch.iter().map(|seed| seed.to_vec()).collect(),
        output_words: [2 * L, L * if L == 4 { 9 } else { 7 }],
        messages: Default::default(),
        squeezed_len: 0,
        rounds: ROUNDS,
    };

    let mut group = criterion.benchmark_group(format!("{}/{}", aimer::backend(), 64 * L));
    group.bench_function("invert", |b| {
        b.iter(|| internals::divide_each(black_box(&elements[..1]), &elements[1..2]));
    });
    group
        .throughput(Throughput::Elements((parties * ROUNDS) as u64))
        .bench_function("multiply", |b| {
            b.iter(|| {
                internals::add_products(
                    &mut batch,
                    &elements[..parties],
                    &elements[..16],
                    4,
                    ROUNDS,
                )
            })
        })
        .bench_function("matrix", |b| b.iter(|| matrix.apply_to_batch(&mut batch, ROUNDS)))
        .bench_function("tapes", |b| b.iter(|| tapes.run()));
}

fn bench_every_backend(criterion: &mut Criterion) {
    for backend in internals::supported_backends() {
        internals::on_backend(backend, || {
            bench_kernels::<2>(criterion);
            bench_kernels::<3>(criterion);
            bench_kernels::<4>(criterion);
        });
    }
}

fn main() {
    bench_every_backend(&mut quick::configure_criterion());
}
