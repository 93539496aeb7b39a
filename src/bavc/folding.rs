//! For each bit of a leaf's index, the sum of the streams of the leaves that have it set: FAEST's
//! `ConvertToVOLE`, and the folding in MQOM's `BLC.Commit`. No stream is stored.
//!
//! From the low bits up, a leaf's index is its block in a SIMD vector, that vector in a batch, and
//! the batch. Blocks are summed only at the end, and each of the three middle bits has a sum.
//!
//! For the high bits, let T(c) be the total of the first c batches. The batches with bit b set are
//! every other run of 2ᵇ, so their sum is that of T(c) over the multiples c of 2ᵇ. Sum z collects
//! T(c) for the odd multiples of 2ᶻ, so bit b needs the final total and the sums from b up.

use core::ops::Range;

use super::layout::Layout;
use crate::arch::{Backend, Blocks, CipherUnit, Words, dispatch, load_block};
use crate::cipher::{VECTORS_PER_BATCH, Widths};
use crate::memory::{Vectors, write_block};

const MIDDLE_BITS: usize = VECTORS_PER_BATCH.ilog2() as usize;
const TOTAL: usize = MIDDLE_BITS;

/// The sums that every batch updates: those of the middle bits, and the total.
const PER_BATCH_SUM_COUNT: usize = TOTAL + 1;

/// The sums of one vector's streams: the per-batch ones of each block together, then the rest.
pub struct FoldingAccumulator<'a> {
    backend: Backend,
    words: &'a mut [u64],
    stream_blocks: usize,
    batch_count: usize,
    batches_done: usize,
}

/// Takes the streams of one batch of leaves.
pub struct BatchAdder<'a, U> {
    per_batch: Vectors<'a, U>,
    /// The sum that collects the total after this batch.
    collector: Option<Vectors<'a, U>>,
}

impl<U: CipherUnit> BatchAdder<'_, U> {
    /// Adds block `index` of every stream.
    #[inline(always)]
    pub fn add_blocks(&mut self, index: usize, blocks: [U::Vector; VECTORS_PER_BATCH]) {
        let [r0, r1, r2, r3, r4, r5, r6, r7] = blocks;
        let (r23, r67) = (r2 ^ r3, r6 ^ r7);
        let r4567 = r4 ^ r5 ^ r67;
        let [bit0, bit1, bit2, total] = self.per_batch.get::<PER_BATCH_SUM_COUNT>(index);
        let total = total ^ r0 ^ r1 ^ r23 ^ r4567;
        self.per_batch
            .set(index, [bit0 ^ r1 ^ r3 ^ r5 ^ r7, bit1 ^ r23 ^ r67, bit2 ^ r4567, total]);
        if let Some(collector) = &mut self.collector {
            collector.set(index, [collector.get::<1>(index)[0] ^ total]);
        }
    }
}

impl Layout {
    /// The words that the sums of some `vectors` take, one vector after another.
    pub const fn count_sum_words(&self, widths: Widths, vectors: Range<usize>) -> usize {
        let bit_count = self.count_index_bits(vectors.end) - self.count_index_bits(vectors.start);
        let (count, low_bits) = (vectors.end - vectors.start, widths.block_count.ilog2() as usize);
        (bit_count + count - count * low_bits) * self.stream_blocks * 2 * widths.block_count
    }
}

impl<'a> FoldingAccumulator<'a> {
    /// `words` starts with the sums of the first `leaves_done` leaves of `vector`.
    pub fn new(
        backend: Backend,
        layout: &Layout,
        vector: usize,
        leaves_done: usize,
        words: &'a mut [u64],
    ) -> Self {
        let batch_bits = MIDDLE_BITS + Widths::for_backend(backend).block_count.ilog2() as usize;
        let batch_count = 1 << (layout.get_depth(vector) - batch_bits);
        let (stream_blocks, batches_done) = (layout.stream_blocks, leaves_done >> batch_bits);
        Self { backend, words, stream_blocks, batch_count, batches_done }
    }

    #[inline(always)]
    pub fn start_batch<U: CipherUnit>(&mut self, unit: U) -> BatchAdder<'_, U> {
        self.batches_done += 1;
        debug_assert!(self.batches_done <= self.batch_count);
        let len = self.stream_blocks * U::Vector::LANES;
        let (per_batch, rest) = self.words.split_at_mut(PER_BATCH_SUM_COUNT * len);
        let start = self.batches_done.trailing_zeros() as usize * len;
        let collector = (self.batches_done < self.batch_count)
            .then(|| Vectors(unit, &mut rest[start..][..len]));
        BatchAdder { per_batch: Vectors(unit, per_batch), collector }
    }

    /// Writes the sum for each bit, one every `stride` bytes of `bit_sums`, and that of all streams.
    pub fn write_sums(&self, bit_sums: &mut [u8], stride: usize, total: &mut [u8]) {
        dispatch!(self.backend.cipher, write_sums(self, bit_sums, stride, total));
    }
}

fn write_sums<U: CipherUnit>(
    unit: U,
    sums: &FoldingAccumulator<'_>,
    bit_sums: &mut [u8],
    stride: usize,
    total: &mut [u8],
) {
    unit.run(inline!(move || {
        let (width, blocks) = (U::Vector::BLOCKS, sums.words.as_chunks::<2>().0);
        let (low_bits, high_bits) = (width.ilog2() as usize, sums.batch_count.ilog2() as usize);
        for index in 0..sums.stream_blocks {
            // Adds up those blocks of a SIMD vector whose index has all of `bits`.
            let fold = |sum: usize, bits: usize| {
                let vector = match sum < PER_BATCH_SUM_COUNT {
                    true => PER_BATCH_SUM_COUNT * index + sum,
                    false => sum * sums.stream_blocks + index,
                };
                let selected = (0..width).filter(|i| i & bits == bits);
                selected.fold(0, |sum, i| sum ^ load_block(&blocks[vector * width + i]))
            };
            let mut write =
                |bit: usize, block| write_block(bit_sums, bit * stride + 16 * index, block);
            (0..low_bits).for_each(|bit| write(bit, fold(TOTAL, 1 << bit)));
            (0..MIDDLE_BITS).for_each(|bit| write(low_bits + bit, fold(bit, 0)));
            let mut sum = fold(TOTAL, 0);
            write_block(total, 16 * index, sum);
            for bit in (0..high_bits).rev() {
                sum ^= fold(PER_BATCH_SUM_COUNT + bit, 0);
                write(low_bits + MIDDLE_BITS + bit, sum);
            }
        }
    }));
}
