//! The mean time of a v3 128f signature and of an ML-DSA-44 one, under whichever profile built this.

use std::hint::black_box;
use std::time::{Duration, Instant};

use aimer::Generate;
use aimer::signature::Signer;

const ROUND_COUNT: u32 = 6;
const CALLS_PER_ROUND: u32 = 50;

fn main() {
    let ours = aimer::SigningKey::<aimer::v3::Aimer128f>::generate();
    let theirs = ml_dsa::SigningKey::<ml_dsa::MlDsa44>::generate();
    let mut totals = [Duration::ZERO; 2];
    for round in 0..ROUND_COUNT {
        let messages =
            || (round * CALLS_PER_ROUND..(round + 1) * CALLS_PER_ROUND).map(u32::to_le_bytes);
        let start = Instant::now();
        messages().for_each(|message| _ = black_box(ours.sign(&message)));
        let between = Instant::now();
        messages().for_each(|message| _ = black_box(theirs.sign(&message)));
        totals = [totals[0] + (between - start), totals[1] + between.elapsed()];
    }
    let [ours, theirs] = totals.map(|total| total / (ROUND_COUNT * CALLS_PER_ROUND));
    let ratio = ours.div_duration_f64(theirs);
    println!(
        "{}: aimer128f {ours:.2?}, ML-DSA-44 {theirs:.2?}, ratio {ratio:.2}",
        aimer::backend()
    );
}
