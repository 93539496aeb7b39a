//! `TweakSalt`: the cipher's keys, each of which is the salt tweaked by a number.

use super::kernels::cipher::{Keying, Schedules};
use super::kernels::derive::{derive_children, derive_stream};
use super::params::{Parameters, Variant};
use crate::arch::dispatch;
use crate::cipher::MAX_BATCH;
use crate::field::{Encoded, as_encoded};

/// The selectors of the keys for tree nodes and for rows. 0 and 1 are those for commitments.
pub const NODE: usize = 2;
pub const ROW: usize = 3;

/// The tweak of `key(selector, repetition, index)`.
pub const fn make_tweak(selector: usize, repetition: usize, index: usize) -> u32 {
    (selector + 4 * repetition + 256 * index) as u32
}

pub struct Salt<const L: usize> {
    /// A batch of keys and one more, which differ only in one word.
    keys: [Encoded<L>; MAX_BATCH + 1],
    /// That word's index, its value for a tweak of zero, and the bit at which a tweak starts.
    limb: usize,
    word: u64,
    shift: u32,
}

impl<const L: usize> Salt<L> {
    pub fn new(params: &Parameters, salt: &[u8]) -> Self {
        let salt = as_encoded(salt)[0];
        // v3's tweak replaces the end of the salt, and v2's is added to its start.
        let (limb, shift, kept) = match params.variant {
            Variant::Ct => (L - 1, 48, u64::MAX >> 16),
            Variant::Ot(_) => (L - 1, 40, u64::MAX >> 24),
            Variant::R3 | Variant::R5 => (0, 0, u64::MAX),
        };
        Self { keys: [salt; _], limb, word: u64::from_le_bytes(salt[limb]) & kept, shift }
    }

    /// Expands the key with tweak `get_tweak(i)` to index `start + i`, for each `i` below `count`.
    #[inline]
    pub fn expand_keys(
        &mut self,
        schedules: &mut Schedules<'_, L>,
        start: usize,
        count: usize,
        get_tweak: impl Fn(usize) -> u32,
    ) {
        for first in (0..count).step_by(MAX_BATCH) {
            let count = MAX_BATCH.min(count - first);
            for (i, key) in self.keys[..count].iter_mut().enumerate() {
                key[self.limb] =
                    (self.word ^ u64::from(get_tweak(first + i)) << self.shift).to_le_bytes();
            }
            schedules.expand(start + first, count, self.keys.as_flattened().as_flattened());
        }
    }
}

/// `SeedDerive`, under a key of its own for each seed.
pub struct SeedDeriver<'a, const L: usize> {
    pub salt: Salt<L>,
    /// It uses the first batch.
    pub schedules: Schedules<'a, L>,
}

impl<const L: usize> SeedDeriver<'_, L> {
    /// [`derive_children`], with the tweak `get_tweak(i)` for parent `i`.
    #[inline]
    pub fn expand_nodes(
        &mut self,
        count: usize,
        get_tweak: impl Fn(usize) -> u32,
        parents: &[u8],
        children: &mut [u8],
    ) {
        for first in (0..count).step_by(MAX_BATCH) {
            let count = MAX_BATCH.min(count - first);
            self.salt.expand_keys(&mut self.schedules, 0, count, |i| get_tweak(first + i));
            let (parents, children) = (&parents[8 * L * first..], &mut children[16 * L * first..]);
            let keys = &self.schedules;
            dispatch!(
                keys.backend.cipher,
                derive_children(keys, Keying::Each, count, parents, children)
            );
        }
    }

    /// Fills `output` with `Derive(key, seed)`, for the tweaks `get_tweak(0)`, `get_tweak(1)` and so on.
    pub fn derive_seeds(
        &mut self,
        get_tweak: impl Fn(usize) -> u32,
        seed: &[u8],
        output: &mut [u8],
    ) {
        let (keys, mut padded, batch) =
            (&mut self.schedules, [0; 32], &mut [0; MAX_BATCH * 32][..MAX_BATCH * 8 * L]);
        padded[..8 * L].copy_from_slice(&seed[..8 * L]);
        for (index, output) in output.chunks_mut(batch.len()).enumerate() {
            self.salt.expand_keys(keys, 0, MAX_BATCH, |i| get_tweak(index * MAX_BATCH + i));
            dispatch!(keys.backend.cipher, derive_stream(keys, &padded, batch));
            output.copy_from_slice(&batch[..output.len()]);
        }
    }
}
