//! Batches: enough blocks to fill the AES pipeline, each under its own key.

use super::rounds::count_rounds;
use super::schedule::expand_keys;
use super::sliced::expand_sliced_keys;
use crate::arch::{Blocks, CipherUnit, MAX_LANES, MultiplyUnit, Words};
use crate::memory::{Vectors, read_block, write_block};

/// The vectors in a batch.
pub const VECTORS_PER_BATCH: usize = 8;

/// The most blocks in a batch.
pub const MAX_BATCH: usize = VECTORS_PER_BATCH * MAX_LANES / 2;

/// 16 bytes for each member of a batch.
pub type BatchVectors<U> = [<U as MultiplyUnit>::Vector; VECTORS_PER_BATCH];

/// The first 16 bytes, and the rest, of the `L`-limb strings that start every `stride` bytes. One
/// of 24 bytes is read with 8 more.
#[inline(always)]
pub fn gather_blocks<U: CipherUnit, const L: usize>(
    unit: U,
    bytes: &[u8],
    stride: usize,
) -> [BatchVectors<U>; 2] {
    let (width, mut halves) =
        (U::Vector::BLOCKS, [[U::Vector::splat(unit, 0); VECTORS_PER_BATCH]; 2]);
    // With a stride that cannot overflow, one bounds check serves for all.
    let stride = usize::from(u16::try_from(stride).expect("`stride` is a few seeds"));
    for half in 0..L.div_ceil(2) {
        let bytes = &bytes[16 * half..][..(VECTORS_PER_BATCH * width - 1) * stride + 16];
        for i in 0..VECTORS_PER_BATCH {
            halves[half][i] =
                U::Vector::gather(unit, inline!(|j| read_block(bytes, (i * width + j) * stride)));
        }
    }
    halves
}

/// Stores a block every `stride` bytes.
#[inline(always)]
pub fn scatter_blocks<U: CipherUnit>(blocks: BatchVectors<U>, bytes: &mut [u8], stride: usize) {
    let width = U::Vector::BLOCKS;
    let bytes = &mut bytes[..(VECTORS_PER_BATCH * width - 1) * stride + 16];
    for i in 0..VECTORS_PER_BATCH {
        blocks[i].scatter(inline!(|j, block| write_block(bytes, (i * width + j) * stride, block)));
    }
}

/// The schedules of a batch of `L`-limb keys, for blocks of `B` limbs.
pub struct RoundKeys<'a, U, const L: usize, const B: usize = 2>(pub Vectors<'a, U>);

impl<U, const L: usize, const B: usize> RoundKeys<'_, U, L, B> {
    /// The 16-byte blocks in a schedule.
    pub const BLOCKS: usize = (count_rounds(L, B) + 1) * B / 2;
}

impl<'a, U: CipherUnit, const L: usize, const B: usize> RoundKeys<'a, U, L, B> {
    #[inline(always)]
    pub fn new(unit: U, words: &'a mut [u64]) -> Self {
        Self(Vectors(unit, &mut words[..Self::BLOCKS * VECTORS_PER_BATCH * U::Vector::LANES]))
    }

    /// Expands the keys whose first 16 bytes are in `halves[0]`, and the rest in `halves[1]`.
    #[inline(always)]
    pub fn expand(&mut self, halves: [BatchVectors<U>; 2]) {
        let unit = self.0.0;
        if U::IS_BIT_SLICED {
            return expand_sliced_keys::<U, L, B>(&halves, self.0.1);
        }
        if const { 2 * (2 * L + 2) > U::REGISTERS } {
            // The latest words of both groups would not fit in the registers.
            unrolled!(|group| [0 1] {
                let keys = [[halves[0].as_chunks().0[group]], [halves[1].as_chunks().0[group]]];
                let store = inline!(|round, [keys]: [_; 1]| self.0.set(2 * round + group, keys));
                expand_keys::<U, L, 1>(unit, keys, Self::BLOCKS, store);
            });
            return;
        }
        let [[a, b, c, d, e, f, g, h], [i, j, k, l, m, n, o, p]] = halves;
        let keys = [[[a, b, c, d], [e, f, g, h]], [[i, j, k, l], [m, n, o, p]]];
        let store = inline!(|round, [[a, b, c, d], [e, f, g, h]]: [[_; 4]; 2]| {
            self.0.set(round, [a, b, c, d, e, f, g, h])
        });
        expand_keys::<U, L, 2>(unit, keys, Self::BLOCKS, store);
    }
}
