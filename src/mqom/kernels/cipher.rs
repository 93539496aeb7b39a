//! `Enc`: Rijndael with a key as long as its block: AES-128, or 256 bits of each.
//!
//! `L` is the limbs that count. With 3 the key and the block are padded with zeros, and the result
//! is truncated.

use crate::arch::{Backend, Blocks, CipherUnit, Words, dispatch, load_block};
use crate::cipher::{
    BatchVectors, MAX_BATCH, RoundKeys, VECTORS_PER_BATCH, count_rounds, encrypt, encrypt_sliced,
    gather_blocks, scatter_blocks,
};
use crate::memory::Arena;

/// A batch of `L`-limb blocks: their first 16 bytes, and the rest.
#[derive(Clone, Copy)]
pub struct Batch<U: CipherUnit, const L: usize>(pub [BatchVectors<U>; 2]);

impl<U: CipherUnit, const L: usize> Batch<U, L> {
    /// The blocks in it.
    pub const LEN: usize = VECTORS_PER_BATCH * U::Vector::BLOCKS;
    pub const HALVES: usize = L.div_ceil(2);

    /// The blocks that start every `stride` bytes. One of 24 bytes needs 8 more after it.
    #[inline(always)]
    pub fn gather(unit: U, bytes: &[u8], stride: usize) -> Self {
        let mut halves = gather_blocks::<U, L>(unit, bytes, stride);
        for last in &mut halves[1][..if L == 3 { VECTORS_PER_BATCH } else { 0 }] {
            *last = *last & U::Vector::broadcast(unit, u64::MAX.into());
        }
        Self(halves)
    }

    /// Undoes [`Self::gather`], and writes nothing between the blocks.
    #[inline(always)]
    pub fn scatter(self, bytes: &mut [u8], stride: usize) {
        let [first, mut last] = self.0;
        scatter_blocks::<U>(first, bytes, stride);
        // Of 24 bytes, the last 16 overlap the first.
        for i in 0..if L == 3 { VECTORS_PER_BATCH } else { 0 } {
            last[i] = Blocks::zip::<64>([Blocks::zip::<64>([first[i]; 2])[1], last[i]])[0];
        }
        if L > 2 {
            scatter_blocks::<U>(last, &mut bytes[8 * L - 16..], stride);
        }
    }

    #[inline(always)]
    pub fn add(mut self, other: Self) -> Self {
        for half in 0..Self::HALVES {
            for i in 0..VECTORS_PER_BATCH {
                self.0[half][i] = self.0[half][i] ^ other.0[half][i];
            }
        }
        self
    }

    /// Encrypts block `i` under key `first + i`. With 3 limbs, the result's padding is unspecified.
    #[inline(always)]
    pub fn encrypt_with_each(mut self, unit: U, keys: &Schedules<'_, L>, first: usize) -> Self {
        // Slices of a known length need no bounds checks in the rounds.
        let (words, len) = (keys.get_batch::<U>(first), 2 * Self::LEN);
        if U::IS_BIT_SLICED {
            encrypt_sliced(unit, &mut self.0[..Self::HALVES], words, None);
            return self;
        }
        let locate = |block: usize, i: usize| block * len + i * U::Vector::LANES;
        self.encrypt_by(unit, inline!(|block, i| U::Vector::load(unit, &words[locate(block, i)..])))
    }

    /// Encrypts every block under key `index`.
    #[inline(always)]
    pub fn encrypt_with_one(mut self, unit: U, keys: &Schedules<'_, L>, index: usize) -> Self {
        let (block_count, offset) = (Schedules::<L>::BLOCKS, index % Self::LEN);
        if U::IS_BIT_SLICED {
            let words = keys.get_batch::<U>(index - offset);
            encrypt_sliced(unit, &mut self.0[..Self::HALVES], words, Some(offset));
            return self;
        }
        let blocks = &keys.words.as_chunks().0[block_count * (index - offset) + offset..];
        let blocks = &blocks[..=(block_count - 1) * Self::LEN];
        let load = inline!(|block: usize| load_block(&blocks[block * Self::LEN]));
        self.encrypt_by(unit, inline!(|block, _| U::Vector::broadcast(unit, load(block))))
    }

    /// `key(b, i)` is block `b` of the schedules of vector `i`.
    #[inline(always)]
    fn encrypt_by(self, unit: U, key: impl Fn(usize, usize) -> U::Vector) -> Self {
        match L {
            2 => self.encrypt_in_passes::<2, VECTORS_PER_BATCH>(unit, key),
            // A wide round has three dependent steps, so it needs more blocks to fill the pipeline.
            _ if U::REGISTERS >= 4 * VECTORS_PER_BATCH => {
                self.encrypt_in_passes::<4, { 2 * VECTORS_PER_BATCH }>(unit, key)
            }
            _ => self.encrypt_in_passes::<4, VECTORS_PER_BATCH>(unit, key),
        }
    }

    /// Each pass has `N` vectors, with both halves of its blocks.
    #[inline(always)]
    fn encrypt_in_passes<const B: usize, const N: usize>(
        mut self,
        unit: U,
        key: impl Fn(usize, usize) -> U::Vector,
    ) -> Self {
        let vectors = N / Self::HALVES;
        for first in (0..VECTORS_PER_BATCH).step_by(vectors) {
            let mut states = [self.0[0][0]; N];
            for i in 0..N {
                states[i] = self.0[i / vectors][first + i % vectors];
            }
            let get_keys = inline!(|round| {
                let mut keys = states;
                for i in 0..N {
                    keys[i] = key(Self::HALVES * round + i / vectors, first + i % vectors);
                }
                keys
            });
            let states = encrypt::<U, B, N>(unit, count_rounds(B, B), states, get_keys);
            for i in 0..N {
                self.0[i / vectors][first + i % vectors] = states[i];
            }
        }
        self
    }
}

/// Which keys some blocks have.
#[derive(Clone, Copy)]
pub enum Keying {
    /// Block `i` has key `i`.
    Each,
    /// They all have the key at this index.
    One(usize),
}

const fn count_schedule_blocks(seed_len: usize) -> usize {
    if seed_len == 16 { RoundKeys::<(), 2, 2>::BLOCKS } else { RoundKeys::<(), 4, 4>::BLOCKS }
}

/// What [`Schedules::new`] takes from its arena.
pub const fn count_schedule_words(seed_len: usize, key_count: usize) -> usize {
    2 * count_schedule_blocks(seed_len) * key_count.next_multiple_of(MAX_BATCH)
}

/// The schedules of many keys, batch after batch.
pub struct Schedules<'a, const L: usize> {
    pub backend: Backend,
    words: &'a mut [u64],
}

impl<'a, const L: usize> Schedules<'a, L> {
    const BLOCKS: usize = count_schedule_blocks(8 * L);

    pub fn new(backend: Backend, key_count: usize, arena: &mut Arena<'a>) -> Self {
        Self { backend, words: arena.take_words(count_schedule_words(8 * L, key_count)) }
    }

    /// The schedules of the batch whose first key has the index `first`.
    #[inline(always)]
    fn get_batch<U: CipherUnit>(&self, first: usize) -> &[u64] {
        &self.words[2 * Self::BLOCKS * first..][..2 * Self::BLOCKS * Batch::<U, L>::LEN]
    }

    /// Expands `count` keys to the indices from `first` on. It reads `keys` to the end of a batch,
    /// and one key further.
    pub fn expand(&mut self, first: usize, count: usize, keys: &[u8]) {
        debug_assert!(first.is_multiple_of(MAX_BATCH));
        let words = &mut self.words[2 * Self::BLOCKS * first..];
        dispatch!(self.backend.cipher, expand_batches::<L>(count, keys, words));
    }
}

fn expand_batches<const L: usize, U: CipherUnit>(
    unit: U,
    count: usize,
    keys: &[u8],
    words: &mut [u64],
) {
    unit.run(inline!(move || {
        for first in (0..count).step_by(Batch::<U, L>::LEN) {
            let Batch(halves) = Batch::<U, L>::gather(unit, &keys[8 * L * first..], 8 * L);
            let words = &mut words[2 * Schedules::<L>::BLOCKS * first..];
            match L {
                2 => RoundKeys::<U, 2, 2>::new(unit, words).expand(halves),
                _ => RoundKeys::<U, 4, 4>::new(unit, words).expand(halves),
            }
        }
    }));
}
