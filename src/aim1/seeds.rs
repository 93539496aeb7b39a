//! The seed trees (step 3a), and what each party's seed expands to (step 3b).
//!
//! All that lies under a node that is not known is unspecified.

use core::ops::Range;

use super::params::Parameters;
use super::signature::Repetition;
use crate::arch::Backend;
use crate::field::{Batch, Gf, as_encoded_mut, read_elements};
use crate::hash::InputTemplate;
use crate::memory::{Arena, Table};

const NODE: u8 = 3;
const PARTY: u8 = 4;

/// Seeds are not field elements, but are stored like them.
pub struct SeedHasher<'a, const L: usize> {
    backend: Backend,
    params: &'a Parameters,
    node_template: InputTemplate,
    party_template: InputTemplate,
    /// A row of tags, and then the seeds.
    parties: Table<'a>,
    /// The seeds, zeros in place of the salt, and a row of tags.
    nodes: Table<'a>,
    /// The latest children, or commitments.
    pub outputs: Batch<'a, L>,
}

impl<'a, const L: usize> SeedHasher<'a, L> {
    pub fn get_word_count(params: &Parameters) -> usize {
        (6 * L + 2) * params.stride
    }

    pub fn new(
        backend: Backend,
        params: &'a Parameters,
        salt: &[u8],
        arena: &mut Arena<'a>,
    ) -> Self {
        let (Parameters { rate, stride, .. }, tag, seed) = (*params, &[0; 4], &[0; 32][..8 * L]);
        Self {
            backend,
            params,
            node_template: InputTemplate::new(rate, &[&[NODE], seed, salt, tag], 1),
            party_template: InputTemplate::new(rate, &[&[PARTY], salt, tag, seed], 16 * L - 3),
            parties: arena.take_table(1 + L, stride),
            nodes: Table::new(arena.take_zeroed((3 * L + 1) * stride), 3 * L + 1, stride),
            outputs: Batch::new(arena, 2, stride),
        }
    }

    /// Puts a node of tree `k` in a column. One at the last level is a party's seed.
    #[inline(always)]
    fn set_node(&mut self, column: usize, k: usize, level: usize, index: usize, seed: Gf<L>) {
        if level < self.params.depth {
            self.nodes.set(0, column, seed.0);
            self.nodes.set(3 * L, column, [(k | ((1 << level) + index - 1) << 16) as u64]);
        } else {
            self.parties.set(0, column, [((k | index << 16) as u64) << 32]);
            self.parties.set(1, column, seed.0);
        }
    }

    /// Makes the outputs the children of the first `count` nodes.
    fn hash_nodes(&mut self, count: usize) {
        let outputs = [self.outputs.0.get_subtable(0, 0), Table::empty()];
        self.node_template.hash_columns(self.backend, &self.nodes, count, outputs);
    }

    /// Makes the outputs the commitments of the first `count` parties, and writes their `shares`.
    fn hash_parties(&mut self, count: usize, mut shares: Table<'_>) {
        let outputs = [self.outputs.0.get_subtable(0, 0), shares.get_subtable(0, 0)];
        self.party_template.hash_columns(self.backend, &self.parties, count, outputs);
    }

    /// Expands the trees of `group`. `get_known(k, level)` is the index and the value of the one
    /// known node of that level, if there is one.
    pub fn expand_trees(
        &mut self,
        group: Range<usize>,
        get_known: impl Fn(usize, usize) -> Option<(usize, Gf<L>)>,
        shares: &mut Batch<'_, L>,
    ) {
        for level in 0..=self.params.depth {
            let node_count = self.params.count_nodes(level);
            for (i, k) in group.clone().enumerate() {
                let known = get_known(k, level);
                for (index, column) in (0..node_count).zip(i << level..) {
                    let seed = match known {
                        Some((known, seed)) if known == index => seed,
                        _ => self.outputs.get(column % 2, column / 2),
                    };
                    self.set_node(column, k, level, index, seed);
                }
            }
            let count = ((group.len() - 1) << level) + node_count;
            match level < self.params.depth {
                true => self.hash_nodes(count),
                false => self.hash_parties(count, shares.0.get_subtable(0, 0)),
            }
        }
    }

    /// Writes each path and each hidden commitment, expanding every tree again along its path.
    pub fn open_trees(
        &mut self,
        roots: &[u8],
        hidden: &[usize],
        repetitions: &mut [Repetition<&mut [u8]>],
    ) {
        read_elements(roots).enumerate().for_each(|(k, root)| self.set_node(k, k, 0, 0, root));
        for (height, level) in (0..self.params.depth).rev().zip(1..) {
            self.hash_nodes(hidden.len());
            for (k, repetition) in repetitions.iter_mut().enumerate() {
                let index = hidden[k] >> height;
                let [own, sibling] = [index, index ^ 1].map(|index| self.outputs.get(index % 2, k));
                let is_absent = index ^ 1 >= self.params.count_nodes(level);
                as_encoded_mut(repetition.path)[height] =
                    if is_absent { Gf::ZERO } else { sibling }.encode();
                self.set_node(k, k, level, index, own);
            }
        }
        self.hash_parties(hidden.len(), Table::empty());
        for (k, repetition) in repetitions.iter_mut().enumerate() {
            self.outputs.read_column(k, as_encoded_mut(repetition.commitment));
        }
    }
}
