//! "Trees" and "Leaves" of `docs/mqom.md`: which key `SeedDerive`, `SeedCommit` and `PRG` use where.

use core::ops::Range;

use super::kernels::cipher::{Keying, Schedules, count_schedule_words};
use super::kernels::derive::{commit_seeds, derive_children};
use super::params::{Parameters, Variant};
use super::tweak::{NODE, ROW, Salt, SeedDeriver, make_tweak};
use crate::arch::{Backend, dispatch};
use crate::bavc::{FoldingAccumulator, LeafCommitter, Leaves, NodeExpander, NodeIndices};
use crate::cipher::MAX_BATCH;
use crate::memory::{Arena, IS_COMPACT, min, xor_into};

/// The first level of a correlated tree that has enough nodes to fill batches under one key.
const WIDE_LEVEL: usize = 4;

/// The shared keys that opening needs: those of the commitments.
pub const OPENING_KEY_COUNT: usize = 2;

/// The index of the first shared key. The compact plan keeps those of one repetition, in the
/// deriver's own batch, and expands them again after that was used.
const SHARED_START: usize = if IS_COMPACT { 0 } else { MAX_BATCH };

/// A repetition's *shared* keys each encrypt many blocks. They are those of its commitments, of its
/// rows, and of the lowest levels of its tree.
pub struct Prg<'a, const L: usize> {
    params: &'a Parameters,
    deriver: SeedDeriver<'a, L>,
    shared_key_count: usize,
    /// The repetitions whose shared keys are expanded.
    loaded: Range<usize>,
}

impl Parameters {
    /// The shared keys that committing needs.
    pub const fn count_shared_keys(&self) -> usize {
        let (for_leaves, has_one_tree) =
            (2 + self.row_encryptions, matches!(self.variant, Variant::Ot(_)));
        let all = for_leaves + if has_one_tree { 0 } else { self.tree.min_depth - WIDE_LEVEL };
        if IS_COMPACT { min(all, for_leaves.next_multiple_of(MAX_BATCH)) } else { all }
    }

    /// What [`Prg::new`] takes from its arena.
    pub const fn count_prg_words(&self, shared_key_count: usize) -> usize {
        count_schedule_words(self.seed_len, self.count_schedules(shared_key_count))
    }

    const fn count_schedules(&self, shared_key_count: usize) -> usize {
        SHARED_START + shared_key_count * if IS_COMPACT { 1 } else { self.tau }
    }

    /// The input nodes of the signer's trees.
    pub const fn count_roots(&self) -> usize {
        if matches!(self.variant, Variant::Ot(_)) { 1 } else { 2 * self.tau }
    }

    /// The repetition and the level of a node of the correlated trees. A placeholder gets zeros.
    fn locate_node(&self, index: u32) -> (usize, usize) {
        let level = (index / self.tau as u32).checked_ilog2().unwrap_or(0);
        ((index as usize >> level).saturating_sub(self.tau), level as usize)
    }

    fn get_level_tweak(&self, repetition: usize, level: usize) -> u32 {
        make_tweak(NODE, repetition, level.saturating_sub(usize::from(!self.is_v3)))
    }

    fn get_node_tweak(&self, index: u32) -> u32 {
        if let Variant::Ot(_) = self.variant {
            return NODE as u32 + 4 * index;
        }
        let (repetition, level) = self.locate_node(index);
        self.get_level_tweak(repetition, level)
    }
}

impl<'a, const L: usize> Prg<'a, L> {
    pub fn new(
        backend: Backend,
        params: &'a Parameters,
        salt: &[u8],
        shared_key_count: usize,
        arena: &mut Arena<'a>,
    ) -> Self {
        let schedules = Schedules::new(backend, params.count_schedules(shared_key_count), arena);
        let deriver = SeedDeriver { salt: Salt::new(params, salt), schedules };
        Self { params, deriver, shared_key_count, loaded: 0..0 }
    }

    /// Writes the root of the one tree, or nodes 2 and 3 of each correlated tree, whose sum is the
    /// start of `x`. `seeds` is `mseed` in v3, and each node 2 in v2.
    pub fn derive_roots(&mut self, seeds: &[u8], x: &[u8], roots: &mut [u8]) {
        let Parameters { variant, seed_len, .. } = *self.params;
        if variant == Variant::Ct {
            self.borrow_deriver().derive_seeds(|i| make_tweak(NODE, i / 2, 0), seeds, roots);
        } else {
            for (pair, seed) in roots.chunks_mut(2 * seed_len).zip(seeds.chunks(seed_len)) {
                pair.chunks_mut(seed_len).for_each(|node| node.copy_from_slice(seed));
            }
        }
        for pair in roots.chunks_exact_mut(2 * seed_len) {
            xor_into(&mut pair[seed_len..], &x[..seed_len]);
        }
    }

    fn borrow_deriver(&mut self) -> &mut SeedDeriver<'a, L> {
        if IS_COMPACT {
            self.loaded = 0..0;
        }
        &mut self.deriver
    }

    /// The index of the first shared key of repetition `e`, once those are expanded.
    fn load_shared_keys(&mut self, e: usize) -> usize {
        let (params, count) = (self.params, self.shared_key_count);
        if !self.loaded.contains(&e) {
            self.loaded = if IS_COMPACT { e..e + 1 } else { 0..params.tau };
            let get_tweak = |i| match (self.loaded.start + i / count, i % count) {
                (e, selector @ ..2) => make_tweak(selector, e, 0),
                (e, key) if key < 2 + params.row_encryptions => make_tweak(ROW, e, key - 2),
                (e, key) => params.get_level_tweak(e, params.tree.min_depth + key - count),
            };
            let SeedDeriver { salt, schedules } = &mut self.deriver;
            salt.expand_keys(schedules, SHARED_START, self.loaded.len() * count, get_tweak);
        }
        SHARED_START + (e - self.loaded.start) * count
    }

    fn has_shared_key(&self, index: u32) -> bool {
        let level_count = self.shared_key_count.saturating_sub(2 + self.params.row_encryptions);
        level_count > 0
            && self.params.locate_node(index).1 + level_count >= self.params.tree.min_depth
    }
}

impl<const L: usize> NodeExpander for Prg<'_, L> {
    fn expand_nodes(
        &mut self,
        indices: NodeIndices<'_>,
        count: usize,
        parents: &[u8],
        children: &mut [u8],
    ) {
        let params = self.params;
        let first = match indices {
            NodeIndices::From(first) if self.has_shared_key(first) => first as usize,
            _ => {
                let get_tweak = |i| params.get_node_tweak(indices.get_index(i));
                return self.borrow_deriver().expand_nodes(count, get_tweak, parents, children);
            }
        };
        // One call for each run of nodes that have the same tree and level.
        let mut done = 0;
        while done < count {
            let (e, level) = params.locate_node((first + done) as u32);
            let len = count.min((first + done + 1).next_multiple_of(1 << level) - first) - done;
            let key_index =
                self.load_shared_keys(e) + self.shared_key_count + level - params.tree.min_depth;
            let (keys, keying) = (&self.deriver.schedules, Keying::One(key_index));
            let (from, to) = (&parents[8 * L * done..], &mut children[16 * L * done..]);
            dispatch!(keys.backend.cipher, derive_children(keys, keying, len, from, to));
            done += len;
        }
    }
}

impl<const L: usize> LeafCommitter for Prg<'_, L> {
    fn commit_leaves(
        &mut self,
        leaves: &Leaves<'_>,
        commitments: &mut [u8],
        sums: Option<&mut FoldingAccumulator<'_>>,
    ) {
        let (first, keys) = (self.load_shared_keys(leaves.vector), &self.deriver.schedules);
        let end = first + 2 + if sums.is_some() { self.params.row_encryptions } else { 0 };
        dispatch!(keys.backend.cipher, commit_seeds(keys, first..end, leaves, commitments, sums));
    }
}
