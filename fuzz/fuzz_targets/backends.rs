//! Every back end computes what `portable` does: in each kernel, and in a whole key and signature.

#![no_main]

#[path = "../../tests/support/from_fn.rs"]
mod from_fn;
#[macro_use]
#[path = "../../tests/support/sets.rs"]
mod sets;

use std::convert::Infallible;
use std::fmt::Debug;

use aimer::internals::{self, BitMatrix, LaneWork, on_backend, supported_backends};
use aimer::rand_core::{TryCryptoRng, TryRng, utils};
use aimer::signature::{RandomizedSigner, Verifier};
use aimer::{Generate, ParameterSet, SigningKey};
use libfuzzer_sys::arbitrary::{Result, Unstructured};

libfuzzer_sys::fuzz_target!(|input: (u8, &[u8])| {
    fn add_set<P: ParameterSet>(sets: &mut Vec<fn(&[u8])>) {
        sets.push(check_signature::<P>);
    }
    let (choice, bytes) = input;
    let mut sets = Vec::new();
    for_each_set!(add_set(&mut sets) in v3, v2, samples, v1_samples);
    // Whole signatures are slow, so most choices go to the kernels.
    match sets.get(usize::from(choice)) {
        Some(check_signature) => check_signature(bytes),
        None => {
            _ = [check_kernels::<2>, check_kernels::<3>, check_kernels::<4>]
                [usize::from(choice) % 3](&mut Unstructured::new(bytes))
        }
    }
});

fn assert_backends_agree<T: PartialEq + Debug>(compute: impl Fn() -> T) {
    let expected = on_backend("portable", &compute);
    for backend in supported_backends().into_iter().filter(|&backend| backend != "portable") {
        assert_eq!(on_backend(backend, &compute), expected, "{backend}");
    }
}

fn check_signature<P: ParameterSet>(bytes: &[u8]) {
    assert_backends_agree(|| {
        let mut source = Unstructured::new(bytes);
        let rng = &mut from_fn::FromFn(|request: &mut [u8]| {
            source.fill_buffer(request).expect("it pads with zeros");
            Ok::<_, Infallible>(())
        });
        let key = SigningKey::<P>::generate_from_rng(rng);
        let signature = key.sign_with_rng(rng, bytes);
        key.as_ref().verify(bytes, &signature).unwrap();
        (key, signature)
    });
}

fn check_kernels<const L: usize>(source: &mut Unstructured<'_>) -> Result<()> {
    let count = source.int_in_range(1..=64)?;
    let (tape_len, squeezed_len) = (source.int_in_range(2..=12)?, source.int_in_range(0..=99)?);
    let elements: Vec<[u64; L]> = (0..count).map(|_| source.arbitrary()).collect::<Result<_>>()?;
    let cycled =
        |skip, len| elements.iter().copied().cycle().skip(skip).take(len).collect::<Vec<_>>();
    let work = LaneWork {
        security: 64 * L,
        affixes: [0, 1].map(|i| vec![elements[0][i] as u8; elements[0][i] as usize % 40]),
        words: elements.iter().map(|seed| seed.to_vec()).collect(),
        output_words: [L, tape_len * L],
        messages: source.arbitrary()?,
        squeezed_len,
        rounds: 1,
    };
    assert_backends_agree(|| {
        let (matrix, mut batch) = (BitMatrix::new(&cycled(0, 64 * L)), elements.clone());
        matrix.apply_to_batch(&mut batch, 1);
        internals::add_products(&mut batch, &cycled(1, count), &cycled(2, 4), 4, 1);
        let powers = internals::raise_each(&cycled(3, 3), &cycled(4, 3));
        (
            batch,
            powers,
            matrix.apply(elements[0]),
            internals::divide_each(&cycled(5, 3), &cycled(6, 3)),
            work.run(),
        )
    });
    Ok(())
}
