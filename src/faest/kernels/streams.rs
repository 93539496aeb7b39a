//! AES on many blocks under each key of a batch.

use crate::arch::CipherUnit;
use crate::cipher::{
    BatchVectors, RoundKeys, VECTORS_PER_BATCH, count_rounds, encrypt, encrypt_sliced,
    scatter_blocks,
};

impl<U: CipherUnit, const L: usize> RoundKeys<'_, U, L> {
    /// Passes `emit` the encryptions of `blocks(0)`, `blocks(1)` and so on, `count` in all.
    #[inline(always)]
    pub fn encrypt_streams(
        &self,
        count: usize,
        blocks: impl Fn(usize) -> BatchVectors<U>,
        mut emit: impl FnMut(usize, BatchVectors<U>),
    ) {
        if U::IS_BIT_SLICED {
            for index in 0..count {
                let mut halves = [blocks(index)];
                encrypt_sliced(self.0.0, &mut halves, self.0.1, None);
                emit(index, halves[0]);
            }
            return;
        }
        // Two blocks share each load of a round key, or the loads would be the bottleneck.
        for pair in 0..count / 2 {
            // Without this barrier the compiler loads every round key first, and spills them.
            core::hint::black_box(());
            let (mut first, mut second) = (blocks(2 * pair), blocks(2 * pair + 1));
            self.encrypt_halves::<0>(&mut first, &mut second);
            self.encrypt_halves::<1>(&mut first, &mut second);
            emit(2 * pair, first);
            emit(2 * pair + 1, second);
        }
        if count % 2 == 1 {
            let (unit, last) = (self.0.0, blocks(count - 1));
            let get_keys = inline!(|round| self.0.get(round));
            emit(count - 1, encrypt::<U, 2, _>(unit, count_rounds(L, 2), last, get_keys));
        }
    }

    /// Writes 2λ bits under each key, one string after another.
    #[inline(always)]
    pub fn write_streams(&self, blocks: impl Fn(usize) -> BatchVectors<U>, output: &mut [u8]) {
        let store = inline!(|i, blocks| scatter_blocks::<U>(blocks, &mut output[16 * i..], 16 * L));
        self.encrypt_streams(L, blocks, store);
    }

    /// Encrypts one `HALF` of each of two batches.
    #[inline(always)]
    fn encrypt_halves<const HALF: usize>(
        &self,
        first: &mut BatchVectors<U>,
        second: &mut BatchVectors<U>,
    ) {
        let mut states = *first;
        for i in 0..VECTORS_PER_BATCH / 2 {
            [states[2 * i], states[2 * i + 1]] = [first[4 * HALF + i], second[4 * HALF + i]];
        }
        let get_keys = inline!(|round| {
            let [a, b, c, d] = self.0.get(2 * round + HALF);
            [a, a, b, b, c, c, d, d]
        });
        let states = encrypt::<U, 2, _>(self.0.0, count_rounds(L, 2), states, get_keys);
        for i in 0..VECTORS_PER_BATCH / 2 {
            [first[4 * HALF + i], second[4 * HALF + i]] = [states[2 * i], states[2 * i + 1]];
        }
    }
}
