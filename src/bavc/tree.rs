//! The GGM tree. Its top levels are cached, and the rest is expanded on demand, a tile at a time.

use core::ops::Range;

use super::layout::{Layout, POSITION_BITS, TreeKind};
use super::opening::{Opening, sort_indices};
use crate::cipher::MAX_BATCH;
use crate::memory::{Arena, bytes_to_words};

#[derive(Clone, Copy)]
pub enum NodeIndices<'a> {
    /// Consecutive indices, from this one.
    From(u32),
    Listed(&'a [u32; MAX_BATCH]),
}

impl NodeIndices<'_> {
    #[inline]
    pub fn get_index(self, position: usize) -> u32 {
        match self {
            Self::From(first) => first + position as u32,
            Self::Listed(indices) => indices[position],
        }
    }
}

/// A scheme's length-doubling generator.
pub trait NodeExpander {
    /// Writes both children of each of `count` parents. It may access either slice to the end of a
    /// cipher batch, and `parents` one node further.
    fn expand_nodes(
        &mut self,
        indices: NodeIndices<'_>,
        count: usize,
        parents: &[u8],
        children: &mut [u8],
    );
}

/// The bytes that `node_count` nodes need, with the padding that [`NodeExpander`] may access.
pub const fn get_padded_len(node_count: usize, seed_len: usize) -> usize {
    (node_count + 2 * MAX_BATCH + 1) * seed_len
}

/// The values of nodes that are neither known nor below a known one are unspecified.
pub struct Tree<'a> {
    layout: &'a Layout,
    /// The input nodes: the signer's roots, or the verifier's co-path.
    known: Opening<&'a [u8]>,
    /// Sorted. Each has a node index in its high bits, and a position in `known` in its low bits.
    entries: &'a [u32],
    /// Every node above the uncached levels, by index. It is empty if those are only the roots of
    /// correlated trees.
    cached_nodes: &'a [u8],
}

impl Layout {
    /// The index of the first node of the uncached levels.
    const fn count_top_nodes(&self) -> usize {
        (2 * self.count_leaves()) >> self.uncached_levels
    }

    pub(super) const fn get_cache_len(&self) -> usize {
        match self.kind {
            TreeKind::Correlated if self.uncached_levels + 1 == self.min_depth => 0,
            _ => get_padded_len(self.count_top_nodes(), self.seed_len),
        }
    }

    /// The length of the copy of the parents that are being expanded.
    pub(super) const fn get_parents_len(&self) -> usize {
        get_padded_len(self.absorb_len - MAX_BATCH, self.seed_len)
    }

    /// The arena words that a [`super::Bavc`] keeps, for `known_count` input nodes.
    pub const fn count_tree_words(&self, known_count: usize) -> usize {
        bytes_to_words(4 * known_count) + bytes_to_words(self.get_cache_len())
    }
}

impl<'a> Tree<'a> {
    /// Expands the cached levels from the nodes of `known`, whose indices are `indices`.
    pub fn new(
        expander: &mut dyn NodeExpander,
        layout: &'a Layout,
        indices: &'a mut [u32],
        known: Opening<&'a [u8]>,
        cached_nodes: &'a mut [u8],
        mut scratch: Arena<'_>,
    ) -> Self {
        let (len, parents) = (layout.seed_len, scratch.take_bytes(layout.get_parents_len()));
        for (entry, position) in indices.iter_mut().zip(0..) {
            *entry = *entry << POSITION_BITS | position;
        }
        sort_indices(indices);
        let tree = Self { layout, known, entries: indices, cached_nodes: &[] };
        if cached_nodes.is_empty() {
            return tree;
        }

        tree.patch_level(0..2, cached_nodes);
        let (mut first, parent_end) = (1, layout.count_top_nodes() / 2);
        while first < parent_end {
            let count = first.min(layout.absorb_len).min(parent_end - first);
            parents[..count * len].copy_from_slice(&cached_nodes[first * len..][..count * len]);
            let children = &mut cached_nodes[2 * first * len..];
            expander.expand_nodes(NodeIndices::From(first as u32), count, parents, children);
            tree.patch_level(2 * first..2 * (first + count), children);
            first += count;
        }
        Self { cached_nodes, ..tree }
    }

    /// Writes `count` leaves from node `start` on. After the last node it continues with the first leaf.
    ///
    /// Each level replaces its parents in `output`, from the right, so it needs only a few `parents`.
    pub fn expand_leaves(
        &self,
        expander: &mut dyn NodeExpander,
        start: usize,
        count: usize,
        output: &mut [u8],
        parents: &mut [u8],
    ) {
        debug_assert!(start.is_multiple_of(2) && count.is_multiple_of(2));
        let Layout { seed_len: len, uncached_levels, absorb_len, .. } = *self.layout;
        let leaf_count = self.layout.count_leaves();
        let end = (start + count).min(2 * leaf_count);
        let list_ancestors = |height: usize| start >> height..((end - 1) >> height) + 1;

        // The index of the node at the start of `output`.
        let mut offset = start >> uncached_levels;
        self.read_top_nodes(list_ancestors(uncached_levels), output);
        for ancestors in (1..=uncached_levels).rev().map(list_ancestors) {
            for first in ancestors.clone().step_by(absorb_len).rev() {
                let count = absorb_len.min(ancestors.end - first);
                parents[..count * len]
                    .copy_from_slice(&output[(first - offset) * len..][..count * len]);
                let children = &mut output[2 * (first - ancestors.start) * len..];
                expander.expand_nodes(NodeIndices::From(first as u32), count, parents, children);
            }
            offset = 2 * ancestors.start;
            self.patch_level(offset..2 * ancestors.end, output);
        }
        if let rest @ 1.. = start + count - end {
            self.expand_leaves(
                expander,
                leaf_count,
                rest,
                &mut output[(end - start) * len..],
                parents,
            );
        }
    }

    /// Writes the nodes `indices`, each expanded from its lowest ancestor above the uncached levels.
    /// No known node may be in those.
    pub fn reveal_nodes(
        &self,
        expander: &mut dyn NodeExpander,
        indices: &[u32],
        output: &mut [u8],
        mut scratch: Arena<'_>,
    ) {
        let Layout { seed_len: len, uncached_levels, .. } = *self.layout;
        let top_count = self.layout.count_top_nodes() as u32;
        debug_assert!(self.entries.iter().all(|entry| entry >> POSITION_BITS < top_count));
        let slot = |index: usize| index * len..(index + 1) * len;
        for (position, &index) in indices.iter().enumerate() {
            let height = (0..uncached_levels).filter(|height| index >> height >= top_count).count();
            let ancestor = (index >> height) as usize;
            self.read_top_nodes(ancestor..ancestor + 1, &mut output[slot(position)]);
        }

        let [parents, children] = [(); 2].map(|()| scratch.take_bytes(get_padded_len(0, len)));
        for height in (0..uncached_levels).rev() {
            let mut pending =
                (0..indices.len()).filter(|&i| indices[i] >> height >= top_count).peekable();
            while pending.peek().is_some() {
                let (batch, mut ancestors, mut count) =
                    (pending.clone().take(MAX_BATCH), [0; MAX_BATCH], 0);
                for position in pending.by_ref().take(MAX_BATCH) {
                    ancestors[count] = indices[position] >> (height + 1);
                    parents[slot(count)].copy_from_slice(&output[slot(position)]);
                    count += 1;
                }
                expander.expand_nodes(NodeIndices::Listed(&ancestors), count, parents, children);
                for (i, position) in batch.enumerate() {
                    let side = (indices[position] >> height & 1) as usize;
                    output[slot(position)].copy_from_slice(&children[slot(2 * i + side)]);
                }
            }
        }
    }

    /// Copies the nodes `indices`, which are above the uncached levels.
    fn read_top_nodes(&self, indices: Range<usize>, output: &mut [u8]) {
        if self.cached_nodes.is_empty() {
            return self.patch_level(indices, output);
        }
        let nodes = &self.cached_nodes
            [indices.start * self.layout.seed_len..indices.end * self.layout.seed_len];
        output[..nodes.len()].copy_from_slice(nodes);
    }

    /// Overwrites the known ones among the nodes `indices`, which `level` holds.
    fn patch_level(&self, indices: Range<usize>, level: &mut [u8]) {
        let (len, get_index) =
            (self.layout.seed_len, |entry: &u32| (entry >> POSITION_BITS) as usize);
        let first = self.entries.partition_point(|entry| get_index(entry) < indices.start);
        for entry in self.entries[first..].iter().take_while(|entry| get_index(entry) < indices.end)
        {
            let position = (entry % (1 << POSITION_BITS)) as usize;
            let seed = &self.known.bytes[self.known.locate_node(self.layout, position)];
            level[(get_index(entry) - indices.start) * len..][..len].copy_from_slice(seed);
        }
    }
}
