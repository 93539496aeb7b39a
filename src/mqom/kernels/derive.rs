//! Every kernel that runs the cipher. `Derive(key, seed)` is `Enc(key, seed) + ψ(seed)`.

use core::ops::Range;

use super::cipher::{Batch, Keying, Schedules};
use crate::arch::{Blocks, CipherUnit, Words};
use crate::bavc::{FoldingAccumulator, Leaves};
use crate::cipher::VECTORS_PER_BATCH;
use crate::memory::read_block;

/// Writes `Derive(key, parent)` and its sum with the parent, for `count` parents. It accesses the
/// slices to the end of a batch, and `parents` one node further.
pub fn derive_children<U: CipherUnit, const L: usize>(
    unit: U,
    keys: &Schedules<'_, L>,
    keying: Keying,
    count: usize,
    parents: &[u8],
    children: &mut [u8],
) {
    unit.run(inline!(move || {
        for first in (0..count).step_by(Batch::<U, L>::LEN) {
            let seeds = Batch::<U, L>::gather(unit, &parents[8 * L * first..], 8 * L);
            let left = match keying {
                Keying::Each => seeds.encrypt_with_each(unit, keys, first),
                Keying::One(index) => seeds.encrypt_with_one(unit, keys, index),
            };
            let (left, children) =
                (left.add(apply_psi(unit, seeds)), &mut children[16 * L * first..]);
            left.scatter(children, 16 * L);
            left.add(seeds).scatter(&mut children[8 * L..], 16 * L);
        }
    }));
}

/// `SeedCommit` under the first two of `key_indices`, and the encryptions of `PRG` under the rest.
///
/// It adds each seed and its bare encryptions to `sums`. All else in a row is linear, and is
/// applied to the sums afterwards.
pub fn commit_seeds<U: CipherUnit, const L: usize>(
    unit: U,
    keys: &Schedules<'_, L>,
    key_indices: Range<usize>,
    leaves: &Leaves<'_>,
    commitments: &mut [u8],
    mut sums: Option<&mut FoldingAccumulator<'_>>,
) {
    unit.run(inline!(move || {
        let (&Leaves { seeds, stride, count, .. }, halves) = (leaves, Batch::<U, L>::HALVES);
        for first in (0..count).step_by(Batch::<U, L>::LEN) {
            let seeds = Batch::<U, L>::gather(unit, &seeds[first * stride..], stride);
            let mut adder = sums.as_mut().map(inline!(|sums| sums.start_batch(unit)));
            if let Some(adder) = &mut adder {
                for half in 0..halves {
                    adder.add_blocks(half, seeds.0[half]);
                }
            }
            for (i, key) in key_indices.clone().enumerate() {
                let blocks = seeds.encrypt_with_one(unit, keys, key);
                if i < 2 {
                    let output = &mut commitments[8 * L * (2 * first + i)..];
                    blocks.add(apply_psi(unit, seeds)).scatter(output, 16 * L);
                } else if let Some(adder) = &mut adder {
                    for half in 0..halves {
                        adder.add_blocks((i - 1) * halves + half, blocks.0[half]);
                    }
                }
            }
        }
    }));
}

/// Fills `output`, whole batches, with the encryptions under key `index` of `block` with a 32-bit
/// counter at byte `offset`, from `first` on. `block` has zeros from there.
pub fn encrypt_ctr<U: CipherUnit, const L: usize>(
    unit: U,
    keys: &Schedules<'_, L>,
    index: usize,
    block: &[u8; 32],
    offset: usize,
    first: u32,
    output: &mut [u8],
) {
    debug_assert!(offset % 8 <= 4 && block[offset..].iter().all(|&byte| byte == 0));
    unit.run(inline!(move || {
        let [mut next, mut steps] = [[U::Vector::splat(unit, 0); 2]; 2];
        for half in 0..Batch::<U, L>::HALVES {
            let one = u128::from(half == offset / 16) << (offset % 16 * 8);
            let start = read_block(block, 16 * half) | (one * u128::from(first));
            let offsets = U::Vector::gather(unit, |i| one * i as u128);
            next[half] = U::Vector::broadcast(unit, start).wrapping_add(offsets);
            steps[half] = U::Vector::broadcast(unit, one * U::Vector::BLOCKS as u128);
        }
        for output in output.chunks_exact_mut(Batch::<U, L>::LEN * 8 * L) {
            let mut batch = Batch::<U, L>([[next[0]; VECTORS_PER_BATCH]; 2]);
            for half in 0..Batch::<U, L>::HALVES {
                for i in 0..VECTORS_PER_BATCH {
                    (batch.0[half][i], next[half]) =
                        (next[half], next[half].wrapping_add(steps[half]));
                }
            }
            batch.encrypt_with_one(unit, keys, index).scatter(output, 8 * L);
        }
    }));
}

/// Fills `output`, whole batches, with `Derive(key, seed)` for each key in turn.
pub fn derive_stream<U: CipherUnit, const L: usize>(
    unit: U,
    keys: &Schedules<'_, L>,
    seed: &[u8],
    output: &mut [u8],
) {
    unit.run(inline!(move || {
        let (seeds, len) = (Batch::<U, L>::gather(unit, seed, 0), Batch::<U, L>::LEN);
        for (index, output) in output.chunks_exact_mut(len * 8 * L).enumerate() {
            let blocks = seeds.encrypt_with_each(unit, keys, index * len);
            blocks.add(apply_psi(unit, seeds)).scatter(output, 8 * L);
        }
    }));
}

/// ψ: `left ‖ right` becomes `(left + right) ‖ left`.
#[inline(always)]
fn apply_psi<U: CipherUnit, const L: usize>(unit: U, mut seeds: Batch<U, L>) -> Batch<U, L> {
    let block = |block: u128| U::Vector::broadcast(unit, block);
    for i in 0..VECTORS_PER_BATCH {
        let (a, b) = (seeds.0[0][i], seeds.0[1][i]);
        [seeds.0[0][i], seeds.0[1][i]] = match L {
            2 => [
                a & block(u64::MAX.into())
                    ^ a.shuffle(block(0x0706_0504_0302_0100_0f0e_0d0c_0b0a_0908)),
                b,
            ],
            3 => {
                // The halves are 12 bytes, and `b` ends in zeros.
                let of_a = a.shuffle(block(0x0302_0100_0000_0000_0000_0000_0f0e_0d0c));
                let of_b = b.shuffle(block(0x0808_0808_0706_0504_0302_0100_0808_0808));
                let ends = block(0xffff_ffff_0000_0000_0000_0000_ffff_ffff);
                [
                    a & block(u128::MAX >> 32) ^ of_a & ends ^ of_b,
                    a.shuffle(block(0x0b0a_0908_0706_0504)),
                ]
            }
            _ => [a ^ b, a],
        };
    }
    seeds
}
