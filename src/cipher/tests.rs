//! Key schedules and encryption with a key for each block, against `aes` and a naive Rijndael.

use std::vec;
use std::vec::Vec;

use aes::cipher::{BlockCipherEncrypt, KeyInit};

use super::*;
use crate::arch::{Blocks, CipherUnit, dispatch};
use crate::memory::{Arena, read_block};
use crate::testing::naive_rijndael::Rijndael;
use crate::testing::{TestRng, check_each_backend};

/// Checks a batch of `L`-limb keys on blocks of `B` limbs, against `reference`.
fn check_batch<U: CipherUnit, const L: usize, const B: usize>(
    unit: U,
    rng: &mut TestRng,
    mut arena: Arena<'_>,
    reference: fn(&[u8], &[u8]) -> Vec<u8>,
) {
    let (count, round_count) = (VECTORS_PER_BATCH * U::Vector::BLOCKS, count_rounds(L, B));
    let [keys, inputs] = [L, B].map(|limbs| rng.draw_bytes(8 * limbs * (count + 1)));
    let mut round_keys = RoundKeys::<U, L, B>::new(unit, arena.take_words(1 << 12));
    round_keys.expand(gather_blocks::<U, L>(unit, &keys, 8 * L));
    if U::IS_BIT_SLICED {
        for key_index in (0..count).map(Some).chain([None]) {
            let mut halves = gather_blocks::<U, B>(unit, &inputs, 8 * B);
            encrypt_sliced(unit, &mut halves[..B / 2], round_keys.0.1, key_index);
            for i in 0..count {
                let key = &keys[8 * L * key_index.unwrap_or(i)..][..8 * L];
                let expected = reference(key, &inputs[8 * B * i..][..8 * B]);
                for half in 0..B / 2 {
                    halves[half][i]
                        .scatter(|_, block| assert_eq!(block, read_block(&expected, 16 * half)));
                }
            }
        }
        return;
    }
    let mut schedules = vec![0; count * 16 * RoundKeys::<U, L, B>::BLOCKS];
    let stride = schedules.len() / count;
    for block in 0..stride / 16 {
        scatter_blocks::<U>(round_keys.0.get(block), &mut schedules[16 * block..], stride);
    }

    // The halves of a wide block are its first 16 bytes and its last 16.
    for (i, schedule) in schedules.chunks(stride).enumerate() {
        let (key, input) = (&keys[8 * L * i..][..8 * L], &inputs[8 * B * i..][..8 * B]);
        assert_eq!(schedule[..8 * B * (round_count + 1)], Rijndael::new(key, 8 * B).schedule);
        let load = |bytes: &[u8]| {
            [0, 8 * B - 16].map(|offset| U::Vector::broadcast(unit, read_block(bytes, offset)))
        };
        let halves = encrypt::<U, B, 2>(unit, round_count, load(input), |round| {
            load(&schedule[8 * B * round..])
        });
        let expected = reference(key, input);
        for (half, offset) in halves.into_iter().zip([0, 8 * B - 16]) {
            half.scatter(|_, block| assert_eq!(block, read_block(&expected, offset)));
        }
    }
}

fn encrypt_with_crate<C: BlockCipherEncrypt + KeyInit>(key: &[u8], block: &[u8]) -> Vec<u8> {
    let mut block = block.try_into().unwrap();
    C::new_from_slice(key).unwrap().encrypt_block(&mut block);
    block.to_vec()
}

#[test]
fn aes_matches_the_aes_crate() {
    fn check<U: CipherUnit>(unit: U, rng: &mut TestRng, mut arena: Arena<'_>) {
        check_batch::<U, 2, 2>(unit, rng, arena.open_scope(), encrypt_with_crate::<aes::Aes128>);
        check_batch::<U, 3, 2>(unit, rng, arena.open_scope(), encrypt_with_crate::<aes::Aes192>);
        check_batch::<U, 4, 2>(unit, rng, arena, encrypt_with_crate::<aes::Aes256>);
    }
    check_each_backend(3, |backend, rng, arena| dispatch!(backend.cipher, check(rng, arena)));
}

#[test]
fn wide_rijndael_matches_the_definition() {
    fn check<U: CipherUnit>(unit: U, rng: &mut TestRng, arena: Arena<'_>) {
        check_batch::<U, 4, 4>(unit, rng, arena, |key, block| {
            Rijndael::new(key, block.len()).encrypt(block)
        });
    }
    check_each_backend(3, |backend, rng, arena| dispatch!(backend.cipher, check(rng, arena)));
}
