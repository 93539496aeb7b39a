//! The key schedule and encryption for a unit that [`CipherUnit::IS_BIT_SLICED`].
//!
//! A batch is converted once before its first round and once after its last. Its schedule stays
//! sliced, and fills the same words as one in blocks.
//!
//! AES is fixsliced (Adomnicai and Peyrin, 2020): its rounds skip ShiftRows, which repeats after
//! four. MixColumns and the round keys follow the rows to where they are, and the last round catches up.

use super::batch::{BatchVectors, VECTORS_PER_BATCH};
use super::rounds::count_rounds;
use super::schedule::get_round_constant;
use crate::arch::{
    Blocks, CipherUnit, SLICED_BLOCK_COUNT, SlicedColumn, SlicedState, add_sliced_key,
    join_columns, mix_columns, shift_rows, split_columns, substitute_bytes, substitute_state,
    transpose_bits, view_as_u32, view_as_u32_mut,
};

const _: () = assert!(VECTORS_PER_BATCH == SLICED_BLOCK_COUNT);

/// Writes the schedules of a batch of `L`-limb keys, for blocks of `B` limbs, which is 2 or 4.
#[inline(always)]
pub fn expand_sliced_keys<U: CipherUnit, const L: usize, const B: usize>(
    halves: &[BatchVectors<U>; 2],
    schedule: &mut [u64],
) {
    let schedule = view_as_u32_mut(schedule);
    match const { (L, B) } {
        (2, 2) => expand_columns::<L, 4, 4>(&slice_blocks::<U, 4>(halves), schedule),
        (_, 2) => expand_columns::<L, 8, 4>(&slice_blocks::<U, 8>(halves), schedule),
        _ => expand_columns::<L, 8, 8>(&slice_blocks::<U, 8>(halves), schedule),
    }
}

#[inline(never)]
fn expand_columns<const L: usize, const K: usize, const C: usize>(
    keys: &SlicedState<K>,
    schedule: &mut [u32],
) {
    let round_keys: &mut [SlicedState<C>] = schedule.as_chunks_mut().0.as_chunks_mut().0;
    let round_keys = &mut round_keys[..=count_rounds(L, C / 2)];
    let mut word: SlicedColumn = [0; 8];
    for index in 0..C * round_keys.len() {
        let (cycle, offset) = (index / (2 * L), index % (2 * L));
        if cycle > 0 && (offset == 0 || L == 4 && offset == 4) {
            word = substitute_bytes(word);
            for bit in 0..if offset == 0 { 8 } else { 0 } {
                let constant = u32::from(get_round_constant(cycle) >> bit & 1) * 0xff;
                word[bit] = word[bit].rotate_right(8) ^ constant;
            }
        }
        for bit in 0..8 {
            word[bit] = match index.checked_sub(2 * L) {
                Some(oldest) => word[bit] ^ round_keys[oldest / C][bit][oldest % C],
                None => keys[bit][index],
            };
            round_keys[index / C][bit][index % C] = word[bit];
        }
    }
    for round in 1..if C == 4 { round_keys.len() - 1 } else { 0 } {
        match round % 4 {
            1 => shift_rows::<C, 3>(&mut round_keys[round]),
            2 => shift_rows::<C, 2>(&mut round_keys[round]),
            3 => shift_rows::<C, 1>(&mut round_keys[round]),
            _ => {}
        }
    }
}

/// Encrypts a batch of blocks that have one or two `halves`, under every round key of `schedule`.
/// Each block has its own key, or else all have the one at `key_index`.
#[inline(always)]
pub fn encrypt_sliced<U: CipherUnit>(
    unit: U,
    halves: &mut [BatchVectors<U>],
    schedule: &[u64],
    key_index: Option<usize>,
) {
    match halves.len() {
        1 => encrypt_columns::<U, 4>(unit, halves, view_as_u32(schedule), key_index),
        _ => encrypt_columns::<U, 8>(unit, halves, view_as_u32(schedule), key_index),
    }
}

#[inline(never)]
fn encrypt_columns<U: CipherUnit, const C: usize>(
    unit: U,
    halves: &mut [BatchVectors<U>],
    schedule: &[u32],
    key_index: Option<usize>,
) {
    let round_keys: &[SlicedState<C>] = schedule.as_chunks().0.as_chunks().0;
    let (mut state, mut repeated) = (slice_blocks::<U, C>(halves), [[0; C]; 8]);
    for (round, mut key) in round_keys.iter().enumerate() {
        if let Some(index) = key_index {
            repeat_key(key, index, &mut repeated);
            key = &repeated;
        }
        if round > 0 {
            substitute_state(&mut state);
            if C == 8 {
                shift_rows::<C, 1>(&mut state);
            }
        }
        let skipped = if C == 4 { round % 4 } else { 0 };
        if round == 0 || round + 1 == round_keys.len() {
            // The number of rounds is even.
            if skipped == 2 {
                shift_rows::<C, 2>(&mut state);
            }
            add_sliced_key(&mut state, key);
            continue;
        }
        match skipped {
            0 => mix_columns::<C, 0>(&mut state, key),
            1 => mix_columns::<C, 1>(&mut state, key),
            2 => mix_columns::<C, 2>(&mut state, key),
            _ => mix_columns::<C, 3>(&mut state, key),
        }
    }
    transpose_bits(&mut state);
    for half in 0..C / 4 {
        for (vector, columns) in halves[half].iter_mut().zip(&state) {
            *vector = U::Vector::broadcast(unit, join_columns(columns.as_chunks().0[half]));
        }
    }
}

/// Gives every block the round key that the one at `index` has.
#[inline(never)]
fn repeat_key<const C: usize>(keys: &SlicedState<C>, index: usize, repeated: &mut SlicedState<C>) {
    unrolled!(|bit| ..8 => {
        unrolled!(|column| ..C => {
            let bits = keys[bit][column] >> (index % SLICED_BLOCK_COUNT) & 0x0101_0101;
            repeated[bit][column] = (bits << 8).wrapping_sub(bits);
        });
    });
}

#[inline(always)]
fn slice_blocks<U: CipherUnit, const C: usize>(halves: &[BatchVectors<U>]) -> SlicedState<C> {
    let mut state = [[0; C]; 8];
    for half in 0..C / 4 {
        for (vector, columns) in halves[half].iter().zip(&mut state) {
            vector.scatter(|_, block| columns.as_chunks_mut().0[half] = split_columns(block));
        }
    }
    transpose_bits(&mut state);
    state
}
