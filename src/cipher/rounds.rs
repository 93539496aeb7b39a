//! Encryption.
//!
//! Wide blocks have their first 16 bytes in the first half of the vectors, and their last 16 in
//! the second. Their round is AES's on each half, after the bytes have moved so that AES's
//! ShiftRows completes their own.

use core::ops::BitXor;

use crate::arch::{Blocks, CipherUnit};

/// The rounds for a key and a block of these sizes.
pub const fn count_rounds(key: usize, block: usize) -> usize {
    6 + 2 * if key > block { key } else { block }
}

/// The columns by which ShiftRows moves `row` to the left, in a block of this size.
pub const fn get_row_shift(block: usize, row: usize) -> usize {
    if block == 4 && row >= 2 { row + 1 } else { row }
}

/// Encrypts blocks of `B` limbs, under the round keys `keys(0..=rounds)`.
#[inline(always)]
pub fn encrypt<U: CipherUnit, const B: usize, const N: usize>(
    unit: U,
    rounds: usize,
    mut states: [U::Vector; N],
    keys: impl Fn(usize) -> [U::Vector; N],
) -> [U::Vector; N] {
    if let (2, Some(apply_key_then_round)) = const { (B, U::KEY_THEN_ROUND) } {
        for index in 0..rounds - 1 {
            let keys = keys(index);
            for i in 0..N {
                states[i] = apply_key_then_round(unit, states[i], keys[i]);
            }
        }
        add_round_keys(&mut states, keys(rounds - 1));
    } else {
        add_round_keys(&mut states, keys(0));
        for index in 1..rounds {
            apply_round::<U, B, false, N>(unit, &mut states, &keys(index));
        }
    }
    apply_round::<U, B, true, N>(unit, &mut states, &keys(rounds));
    states
}

#[inline(always)]
fn add_round_keys<V: BitXor<Output = V> + Copy, const N: usize>(states: &mut [V; N], keys: [V; N]) {
    for i in 0..N {
        states[i] = states[i] ^ keys[i];
    }
}

/// One round on blocks of `B` limbs. The `LAST` has no MixColumns.
#[inline(always)]
pub fn apply_round<U: CipherUnit, const B: usize, const LAST: bool, const N: usize>(
    unit: U,
    states: &mut [U::Vector; N],
    keys: &[U::Vector; N],
) {
    if B > 2 {
        let moves = const { [Moves::to_half(B, 0), Moves::to_half(B, 1)] };
        for i in 0..N / 2 {
            let (first, last) = (states[i], states[N / 2 + i]);
            for half in 0..2 {
                let Moves { from_last, sources } = moves[half];
                let chosen = U::Vector::broadcast(unit, from_last).select_bytes(last, first);
                states[half * N / 2 + i] = chosen.shuffle(U::Vector::broadcast(unit, sources));
            }
        }
    }
    unit.apply_round::<LAST, N>(states, keys);
}

/// How the bytes of one half are taken from both halves, and put in order.
#[derive(Clone, Copy)]
struct Moves {
    from_last: u128,
    sources: u128,
}

impl Moves {
    const fn to_half(block: usize, half: usize) -> Self {
        let (columns, last_start) = (2 * block, 2 * block - 4);
        let (mut from_last, mut sources) = (0, 0);
        let mut byte = 0;
        while byte < 16 {
            let row = byte % 4;
            // Each row needs four neighbouring columns, which AES will then rotate by `row`.
            let first = half * last_start + get_row_shift(block, row);
            let column = (first + (byte / 4 + 4 - row) % 4) % columns;
            // Where the halves overlap, two columns may share an offset, and one comes from the last half.
            let is_displaced = (column + last_start + 2 * columns - first) % columns < 4;
            let is_last = column >= 4 || column >= last_start && is_displaced;
            let source = 4 * if is_last { column - last_start } else { column } + row;
            from_last |= (0xff * is_last as u128) << (8 * source);
            sources |= (source as u128) << (8 * byte);
            byte += 1;
        }
        Self { from_last, sources }
    }
}
