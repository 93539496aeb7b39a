//! `PRG`, which is AES in counter mode, and `LeafCommit`, for a batch of keys at a time.

use super::params::Parameters;
use super::transcript::Transcript;
use crate::arch::{Backend, Blocks, CipherUnit, Pairs, Words, dispatch};
use crate::bavc::{
    FoldingAccumulator, LeafCommitter, Leaves, NodeExpander, NodeIndices, get_padded_len,
};
use crate::cipher::{MAX_BATCH, RoundKeys, VECTORS_PER_BATCH, gather_blocks};
use crate::field::{Gf, Packed, as_encoded};
use crate::memory::{Arena, Vectors, bytes_to_words, read_block, write_block};

/// The generator of one signature, for `L`-limb keys.
pub struct Prg<'a, const L: usize> {
    backend: Backend,
    params: &'a Parameters,
    iv: u128,
    /// Three elements for each vector in v2, and for all of them in v3. EM sets have none.
    leaf_hash_keys: &'a [u8],
    round_keys: &'a mut [u64],
    /// The blocks of `seed ‖ pad`, for a batch of leaves.
    outputs: &'a mut [u64],
}

impl Parameters {
    /// The words of a [`Prg`]'s `round_keys` and `outputs`, and the bytes of its `leaf_hash_keys`.
    const fn get_prg_lens(&self) -> [usize; 3] {
        let key_count = if self.is_em {
            0
        } else if self.is_v3 {
            1
        } else {
            self.tree.vector_count
        };
        [
            2 * MAX_BATCH * (self.round_count + 1),
            MAX_BATCH * self.seed_len / 2,
            key_count * 3 * self.seed_len,
        ]
    }

    /// What [`Prg::new`] takes from its arena.
    pub const fn count_prg_words(&self) -> usize {
        let [round_keys, outputs, leaf_hash_keys] = self.get_prg_lens();
        round_keys + outputs + bytes_to_words(leaf_hash_keys)
    }
}

impl<'a, const L: usize> Prg<'a, L> {
    pub fn new(transcript: &Transcript<'a, L>, arena: &mut Arena<'a>) -> Self {
        let Transcript { backend, params, iv, .. } = *transcript;
        let [round_keys, outputs, leaf_hash_keys] = params.get_prg_lens();
        let leaf_hash_keys = arena.take_bytes(leaf_hash_keys);
        transcript.derive_leaf_hash_keys(leaf_hash_keys);
        let [round_keys, outputs] = [round_keys, outputs].map(|len| arena.take_words(len));
        Self { backend, params, iv: u128::from_le_bytes(iv), leaf_hash_keys, round_keys, outputs }
    }

    /// The first block of `PRG(root, 2³¹ − 1)`.
    pub fn derive_mask_high_bits(&mut self, root: &[u8], mut scratch: Arena<'_>) -> u128 {
        let [parents, children] =
            [(); 2].map(|()| scratch.take_bytes(get_padded_len(1, root.len())));
        parents[..root.len()].copy_from_slice(root);
        self.expand_nodes(NodeIndices::From(1 << 31), 1, parents, children);
        read_block(children, 0)
    }
}

impl<const L: usize> NodeExpander for Prg<'_, L> {
    /// A node's tweak is its index less one, because the specification's root is 0.
    fn expand_nodes(
        &mut self,
        indices: NodeIndices<'_>,
        count: usize,
        parents: &[u8],
        children: &mut [u8],
    ) {
        dispatch!(self.backend.cipher, expand_nodes(self, indices, count, parents, children));
    }
}

impl<const L: usize> LeafCommitter for Prg<'_, L> {
    fn commit_leaves(
        &mut self,
        leaves: &Leaves<'_>,
        commitments: &mut [u8],
        sums: Option<&mut FoldingAccumulator<'_>>,
    ) {
        dispatch!(self.backend.cipher, commit_leaves(self, leaves, commitments, sums));
    }
}

/// What block `index` of a stream encrypts.
#[inline(always)]
fn make_counter<U: CipherUnit>(unit: U, iv: u128, tweak: usize, index: usize) -> U::Vector {
    let first = (iv as u32).wrapping_add(index as u32);
    let block = (iv >> 32 << 32 | u128::from(first)).wrapping_add((tweak as u128) << 96);
    U::Vector::broadcast(unit, block)
}

fn expand_nodes<U: CipherUnit, const L: usize>(
    unit: U,
    prg: &mut Prg<'_, L>,
    indices: NodeIndices<'_>,
    count: usize,
    parents: &[u8],
    children: &mut [u8],
) {
    unit.run(inline!(move || {
        let (width, iv, seed_len) = (U::Vector::BLOCKS, prg.iv, Gf::<L>::BYTES);
        let mut keys = RoundKeys::<U, L>::new(unit, prg.round_keys);
        for first in (0..count).step_by(VECTORS_PER_BATCH * width) {
            keys.expand(gather_blocks::<U, L>(unit, &parents[seed_len * first..], seed_len));
            // Each block's tweak is `base`, plus its own offset.
            let (mut offsets, mut base) = ([U::Vector::splat(unit, 0); VECTORS_PER_BATCH], 0);
            for i in 0..VECTORS_PER_BATCH {
                offsets[i] = U::Vector::gather(unit, |j| ((i * width + j) as u128) << 96);
            }
            match indices {
                NodeIndices::From(index) => base = index as usize + first,
                NodeIndices::Listed(indices) => {
                    for i in 0..VECTORS_PER_BATCH {
                        let get_index = |j| u128::from(indices[first + i * width + j]) << 96;
                        offsets[i] = U::Vector::gather(unit, get_index);
                    }
                }
            }
            let make_blocks = inline!(|index| {
                let (counter, mut blocks) =
                    (make_counter(unit, iv, base.wrapping_sub(1), index), offsets);
                for i in 0..VECTORS_PER_BATCH {
                    blocks[i] = blocks[i].wrapping_add(counter);
                }
                blocks
            });
            let children = &mut children[2 * seed_len * first..];
            keys.write_streams(make_blocks, children);
        }
    }));
}

/// `LeafCommit`, and then the stream of each leaf's seed.
fn commit_leaves<U: CipherUnit, const L: usize>(
    unit: U,
    prg: &mut Prg<'_, L>,
    leaves: &Leaves<'_>,
    commitments: &mut [u8],
    mut sums: Option<&mut FoldingAccumulator<'_>>,
) {
    unit.run(inline!(move || {
        let (params, iv, len) = (prg.params, prg.iv, prg.params.tree.commitment_len);
        let (mut keys, mut outputs) =
            (RoundKeys::<U, L>::new(unit, prg.round_keys), Vectors(unit, prg.outputs));
        let make_counters = inline!(|tweak: usize| {
            inline!(move |index| [make_counter(unit, iv, tweak + leaves.vector, index);
                VECTORS_PER_BATCH])
        });
        let leaf_counters = make_counters(params.tree.count_leaves() - 1);
        for first in (0..leaves.count).step_by(VECTORS_PER_BATCH * U::Vector::BLOCKS) {
            let seeds = &leaves.seeds[first * leaves.stride..];
            keys.expand(gather_blocks::<U, L>(unit, seeds, leaves.stride));
            let commitments = &mut commitments[len * first..];
            if params.is_em {
                keys.write_streams(leaf_counters, commitments);
            } else {
                let store = inline!(|index, blocks| outputs.set(index, blocks));
                keys.encrypt_streams(2 * L, leaf_counters, store);
                let key = &as_encoded(prg.leaf_hash_keys)
                    [if params.is_v3 { 0 } else { 3 * leaves.vector }..];
                hash_leaves(&outputs, &[0, 1, 2].map(|i| Gf::<L>::decode(&key[i])), commitments);
            }
            let Some(sums) = &mut sums else { continue };
            if !params.is_em {
                keys.expand([outputs.get(0), outputs.get(1)]);
            }
            let mut adder = sums.start_batch(unit);
            let add = inline!(|index, blocks| adder.add_blocks(index, blocks));
            keys.encrypt_streams(params.tree.stream_blocks, make_counters(1 << 31), add);
        }
    }));
}

/// `LeafHash`: `key·seed + pad` in GF(2^(3λ)), for a batch.
/// Two vectors of blocks make one with a leaf in each lane.
#[inline(always)]
fn hash_leaves<U: CipherUnit, const L: usize>(
    outputs: &Vectors<'_, U>,
    key: &[Gf<L>; 3],
    commitments: &mut [u8],
) {
    let (unit, width) = (outputs.0, U::Vector::BLOCKS);
    for pair in 0..VECTORS_PER_BATCH / 2 {
        let mut limbs = [U::Vector::splat(unit, 0); 20];
        for index in 0..2 * L {
            [limbs[2 * index], limbs[2 * index + 1]] =
                Blocks::zip::<64>(outputs.get(index * VECTORS_PER_BATCH / 2 + pair));
        }
        let seed = Packed::<U, L>(*limbs.first_chunk().expect("a seed is at most four limbs"));
        let sum = &mut limbs[L..];
        for third in 0..3 {
            seed.mul_unreduced(Packed::splat(unit, key[third]), unit).add_to(&mut sum[third * L..]);
        }
        match L {
            2 => drop(Packed::<U, 6>::reduce(unit, sum, L)),
            3 => drop(Packed::<U, 9>::reduce(unit, sum, L)),
            _ => drop(Packed::<U, 12>::reduce(unit, sum, L)),
        }
        let commitments = &mut commitments[2 * width * 24 * L * pair..][..2 * width * 24 * L];
        for index in 0..(3 * L).div_ceil(2) {
            let limb = (2 * index).min(3 * L - 2);
            let locate = |lane: usize| (lane % 2 * width + lane / 2) * 24 * L + 8 * limb;
            let store = inline!(|lane, block| write_block(commitments, locate(lane), block));
            Pairs::scatter_pairs([sum[limb], sum[limb + 1]], store);
        }
    }
}
