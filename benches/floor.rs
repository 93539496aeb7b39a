//! Each set's times, and their ratios to the Keccak floor and to batches, from interleaved runs.
//!
//!     cargo bench --bench floor [-- BACKEND]

#[path = "support/floor.rs"]
mod floor;
#[macro_use]
#[path = "../tests/support/sets.rs"]
mod sets;
#[path = "support/timing.rs"]
mod timing;

use aimer::signature::{Keypair, Signer, Verifier};
use aimer::{Generate, ParameterSet, Signature, SigningKey, VerifyingKey, internals};
use floor::KeccakLowerBound;
use timing::InterleavedBenchmark;

const MESSAGE: &[u8] = &[0x5a; 59];
const BATCH_LENS: [usize; 4] = [1, 2, 8, 64];

fn main() {
    let supported = internals::supported_backends();
    let named = std::env::args().find(|argument| internals::BACKENDS.contains(&argument.as_str()));
    internals::on_backend(named.as_deref().unwrap_or(supported[0]), || {
        println!("Back end {}: µs (ratio to the floor)\n", aimer::backend());
        println!(
            "| Set | Unit, ns | Generate | Sign | Verify | Sign from bytes | Verify from bytes |"
        );
        println!("|---|--:|--:|--:|--:|--:|--:|");
        for_each_set!(print_set_row() in v3, v2);

        println!("\nBatches: speed over a loop, sign / verify\n");
        println!("| Set | {} |", BATCH_LENS.map(|len| len.to_string()).join(" | "));
        println!("|---|{}", "--:|".repeat(BATCH_LENS.len()));
        for_each_set!(print_batch_row() in v3, v2);
    });
}

fn print_set_row<P: ParameterSet>() {
    let key = SigningKey::<P>::generate();
    let (public, signature) = (key.verifying_key(), key.sign(MESSAGE));
    let (secret_bytes, public_bytes) = (key.to_bytes(), public.to_bytes());

    let mut benchmark = InterleavedBenchmark::default();
    benchmark.add_unit();
    benchmark.add(SigningKey::<P>::generate);
    benchmark.add(|| key.sign(MESSAGE));
    benchmark.add(|| public.verify(MESSAGE, &signature).unwrap());
    benchmark.add(|| SigningKey::<P>::try_from(secret_bytes.as_ref()).unwrap().sign(MESSAGE));
    benchmark.add(|| {
        VerifyingKey::<P>::try_from(public_bytes.as_ref())
            .unwrap()
            .verify(MESSAGE, &signature)
            .unwrap()
    });
    let times = benchmark.run(41);

    let KeccakLowerBound { linear_layer, sign, verify } = KeccakLowerBound::find(P::ID).unwrap();
    let floors = [linear_layer, sign, verify, linear_layer + sign, linear_layer + verify];
    print!("| {} {} | {:.0} |", P::FORMAT, P::NAME, times[0] * 1e3);
    for (time, floor) in times[1..].iter().zip(floors) {
        print!(" {time:.1} ({:.2}) |", time / (floor * times[0]));
    }
    println!();
}

fn print_batch_row<P: ParameterSet>() {
    let key = SigningKey::<P>::generate();
    print!("| {} {} |", P::FORMAT, P::NAME);
    for len in BATCH_LENS {
        let messages = vec![MESSAGE; len];
        let signatures = key.sign_batch(&messages);
        let items: Vec<_> = signatures.iter().map(|each| (key.as_ref(), MESSAGE, each)).collect();

        let mut benchmark = InterleavedBenchmark::default();
        benchmark.add(|| messages.iter().map(|message| key.sign(message)).collect::<Vec<_>>());
        benchmark.add(|| key.sign_batch(&messages));
        benchmark.add(|| {
            let verify = |each: &Signature<P>| key.as_ref().verify_bytes(MESSAGE, each.as_ref());
            signatures.iter().map(verify).collect::<Vec<_>>()
        });
        benchmark.add(|| aimer::verify_batch(&items));
        let times = benchmark.run(if len < 64 { 21 } else { 5 });
        print!(" {:.2} / {:.2} |", times[0] / times[1], times[2] / times[3]);
    }
    println!();
}
