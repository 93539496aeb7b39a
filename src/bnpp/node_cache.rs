//! The top levels of every seed tree, which the prover keeps to shorten step 8.

use core::ops::Range;

use super::plan::Plan;
use super::seed::Seed;
use crate::memory::{Arena, Table};

/// Each level is stored in the order of expansion: group after group, the left children before the right.
pub struct NodeCache<'a, const L: usize> {
    levels: usize,
    nodes: Table<'a>,
}

impl<'a, const L: usize> NodeCache<'a, L> {
    pub fn new(plan: &Plan, arena: &mut Arena<'a>) -> Self {
        let nodes = arena.take_table(L, plan.count_cached_nodes());
        Self { levels: plan.count_cached_levels(), nodes }
    }

    /// Keeps nothing.
    pub fn empty() -> Self {
        Self { levels: 0, nodes: Table::empty() }
    }

    /// Whether it keeps the nodes that are `level` below the roots.
    pub fn has_level(&self, level: usize) -> bool {
        level <= self.levels
    }

    /// Keeps a whole `level` of some `trees` that were expanded together, if it is one of the top ones.
    pub fn store_level(
        &mut self,
        plan: &Plan,
        trees: Range<usize>,
        level: usize,
        children: &Table<'_>,
    ) {
        if !self.has_level(level) {
            return;
        }
        let (start, parents) =
            (Self::locate_level(plan, level, trees.start), trees.len() << (level - 1));
        for row in 0..2 * L {
            let kept = self.nodes.get_words_mut(row % L, start + row / L * parents);
            kept[..parents].copy_from_slice(&children.get_words(row, 0)[..parents]);
        }
    }

    /// The two children of `parent` in tree `k`, which are at a `level` that it has.
    pub fn get_children(&self, plan: &Plan, k: usize, level: usize, parent: usize) -> [Seed<L>; 2] {
        let all = plan.params.tau;
        let first = if level <= plan.frontier_level { 0 } else { k - k % plan.get_group_len() };
        let trees =
            if level <= plan.frontier_level { all } else { plan.get_group_len().min(all - first) };
        // Each level puts all right children after all left ones, so the path bits are reversed.
        let reversed_path = usize::from(((parent << (9 - level)) as u8).reverse_bits());
        let left = Self::locate_level(plan, level, first) + reversed_path * trees + k - first;
        [left, left + (trees << (level - 1))].map(|column| Seed::read(&self.nodes, 0, column))
    }

    /// The first column of `level` of the trees from `first` on.
    fn locate_level(plan: &Plan, level: usize, first: usize) -> usize {
        plan.params.tau * ((1 << level) - 2) + (first << level)
    }
}
