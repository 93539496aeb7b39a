//! The Keccak lanes, and the buffered XOFs that share them, against the `shake` crate.

use aimer::internals::{LaneOutput, LaneWork};
use aimer::rand_core::Rng;
use proptest::array::uniform;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::for_all;
use crate::support::make_seeded_rng;
use crate::support::spec::xof;

/// It takes the bits of security of a SHAKE.
type Test = fn(usize);

pub const TESTS: [(&str, Test); 3] = [
    ("check_every_batch_size", check_every_batch_size),
    ("check_lengths_near_the_rate", check_lengths_near_the_rate),
    ("check_random_batches", check_random_batches),
];

fn check_every_batch_size(security: usize) {
    for count in 0..100 {
        let work = make_work(security, count, [7 * count, 300], count);
        assert_eq!(work.run(), compute_expected(&work), "{count} hashes");
    }
}

fn check_lengths_near_the_rate(security: usize) {
    for len in 0..4 * 168 + 9 {
        let work = make_work(security, len % 12, [len, len / 2], 3 * len);
        assert_eq!(work.run(), compute_expected(&work), "{len} bytes");
    }
}

fn check_random_batches(security: usize) {
    let affixes = uniform(vec(any::<u8>(), 0..48));
    let words = (1..6_usize).prop_flat_map(|rows| vec(vec(any::<u64>(), rows), 0..80));
    let messages = uniform(vec(any::<u8>(), 0..2000));
    let sizes = ([1..30_usize, 0..40], 0..2000_usize, 1..3_usize);
    for_all(64, (affixes, words, messages, sizes), |(affixes, words, messages, sizes)| {
        let (output_words, squeezed_len, rounds) = sizes;
        let work =
            LaneWork { security, affixes, words, output_words, messages, squeezed_len, rounds };
        prop_assert_eq!(work.run(), compute_expected(&work));
        Ok(())
    });
}

fn make_work(
    security: usize,
    hash_count: usize,
    message_lens: [usize; 2],
    squeezed_len: usize,
) -> LaneWork {
    let rng = &mut make_seeded_rng(hash_count as u8);
    let words = (0..hash_count).map(|_| (0..3).map(|_| rng.next_u64()).collect()).collect();
    let mut random = |len| {
        let mut bytes = vec![0; len];
        rng.fill_bytes(&mut bytes);
        bytes
    };
    let (affixes, messages) =
        ([hash_count % 34, hash_count % 3].map(&mut random), message_lens.map(random));
    LaneWork {
        security,
        affixes,
        words,
        output_words: [4, hash_count % 40],
        messages,
        squeezed_len,
        rounds: 1,
    }
}

fn compute_expected(work: &LaneWork) -> LaneOutput {
    let shake = |input: &[u8], len| xof(work.security / 8, input, len);
    let [start, end] = &work.affixes;
    let hash = |words: &Vec<u64>| {
        let own: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        shake(&[&start[..], &own, end].concat(), 8 * work.output_words.iter().sum::<usize>())
    };
    LaneOutput {
        hashes: work.words.iter().map(hash).collect(),
        digests: work.messages.each_ref().map(|message| shake(message, 32).try_into().unwrap()),
        squeezed: shake(start, work.squeezed_len),
    }
}
