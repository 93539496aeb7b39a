//! The key schedule, word-sliced.
//!
//! Four vectors of keys are transposed so that each holds the same 32-bit word of them all. A new
//! word is then one XOR, and one AES instruction applies SubWord for four keys in each block.

use crate::arch::{Blocks, CipherUnit, Words};

/// What the `index`-th rotated word adds, from 1.
pub const fn get_round_constant(index: usize) -> u8 {
    const POWERS_OF_TWO: [u8; 16] = {
        let mut powers = [0x8d_u8; 16];
        let mut i = 1;
        while i < 16 {
            powers[i] = (powers[i - 1] << 1) ^ ((powers[i - 1] >> 7) * 0x1b);
            i += 1;
        }
        powers
    };
    POWERS_OF_TWO[index % 16]
}

/// Expands `G` groups of four vectors of `L`-limb keys, and passes `emit` the first `blocks` blocks
/// of their schedules in turn.
///
/// `keys[0]` has their first 16 bytes, and `keys[1]` starts with the rest.
#[inline(always)]
pub fn expand_keys<U: CipherUnit, const L: usize, const G: usize>(
    unit: U,
    keys: [[[U::Vector; 4]; G]; 2],
    blocks: usize,
    mut emit: impl FnMut(usize, [[U::Vector; 4]; G]),
) {
    // The latest 2·L words of each group.
    let mut words = [[keys[0][0][0]; G]; 8];
    for half in 0..L.div_ceil(2) {
        for group in 0..G {
            let sliced = transpose::<U>(keys[half][group]);
            for i in 0..4 {
                words[4 * half + i][group] = sliced[i];
            }
        }
    }
    emit(0, keys[0]);
    // After this many blocks the steps repeat, and each word is back in its register.
    let period = const { if L == 3 { 3 } else { L / 2 } };
    for periods in 0..(blocks - 1).div_ceil(period) {
        unrolled!(|phase| [1 2 3] {
            let block = periods * period + phase;
            if phase <= period && block < blocks {
                for i in 0..4 {
                    if 4 * block + i >= 2 * L {
                        let cycle = 2 * period / L * periods + (4 * phase + i) / (2 * L);
                        append_word::<U, L, G>(unit, &mut words, cycle, (4 * phase + i) % (2 * L));
                    }
                }
                let mut latest = keys[0];
                for group in 0..G {
                    let word = |back: usize| words[2 * L - back][group];
                    latest[group] = transpose::<U>([word(4), word(3), word(2), word(1)]);
                }
                emit(block, latest);
            }
        });
    }
}

/// Appends word `2·L·cycle + offset` to the latest words, and drops the oldest.
#[inline(always)]
fn append_word<U: CipherUnit, const L: usize, const G: usize>(
    unit: U,
    words: &mut [[U::Vector; G]; 8],
    cycle: usize,
    offset: usize,
) {
    let (mut new, mut oldest) = (words[2 * L - 1], words[0]);
    let is_rotated = offset == 0;
    if is_rotated || L == 4 && offset == 4 {
        let sources = &const { [make_rotation_shuffle(0), make_rotation_shuffle(1)] }
            [usize::from(is_rotated)];
        let constant = if is_rotated { get_round_constant(cycle) } else { 0 };
        let constant = U::Vector::splat(unit, u64::from(constant) * (1 << 32 | 1));
        for group in 0..G {
            new[group] = new[group].shuffle(U::Vector::broadcast(unit, *sources));
            oldest[group] = oldest[group] ^ constant;
        }
        unit.apply_round::<true, G>(&mut new, &oldest);
    } else {
        for group in 0..G {
            new[group] = new[group] ^ oldest[group];
        }
    }
    for i in 1..2 * L {
        words[i - 1] = words[i];
    }
    words[2 * L - 1] = new;
}

/// The shuffle that ShiftRows turns into a rotation of each word by `bytes`.
const fn make_rotation_shuffle(bytes: usize) -> u128 {
    let mut sources = 0;
    let mut byte = 0;
    while byte < 16 {
        let (column, row) = (byte / 4, byte % 4);
        sources |= ((4 * ((column + 4 - row) % 4) + (row + bytes) % 4) as u128) << (8 * byte);
        byte += 1;
    }
    sources
}

#[inline(always)]
fn transpose<U: CipherUnit>([a, b, c, d]: [U::Vector; 4]) -> [U::Vector; 4] {
    let ([ab_low, ab_high], [cd_low, cd_high]) =
        (Blocks::zip::<32>([a, b]), Blocks::zip::<32>([c, d]));
    let ([a, b], [c, d]) =
        (Blocks::zip::<64>([ab_low, cd_low]), Blocks::zip::<64>([ab_high, cd_high]));
    [a, b, c, d]
}
