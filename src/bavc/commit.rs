//! FAEST's `BAVC.Commit`, `BAVC.Open` and `BAVC.Reconstruct`, which are also MQOM's
//! `GGMTree.Expand`, `GGMTree.Open` and `GGMTree.PartiallyExpand` with the leaf commitments.

use core::ops::Range;

use super::folding::FoldingAccumulator;
use super::layout::{Layout, TreeKind};
use super::opening::{HiddenLeaves, Opening};
use super::tree::{NodeExpander, Tree, get_padded_len};
use crate::arch::Backend;
use crate::cipher::{MAX_BATCH, Widths};
use crate::hash::SpongeSet;
use crate::memory::{Arena, Records, bytes_to_words, max};

/// `count` consecutive leaves of one vector.
pub struct Leaves<'a> {
    pub vector: usize,
    /// One starts every `stride` bytes, on to the end of a cipher batch.
    pub seeds: &'a [u8],
    pub stride: usize,
    pub count: usize,
}

/// What a scheme derives from a leaf.
pub trait LeafCommitter: NodeExpander {
    /// Writes the commitments of `leaves`, on to the end of a cipher batch, and adds their streams to `sums`.
    fn commit_leaves(
        &mut self,
        leaves: &Leaves<'_>,
        commitments: &mut [u8],
        sums: Option<&mut FoldingAccumulator<'_>>,
    );
}

/// The tree of one signature, as the signer or the verifier knows it.
pub struct Bavc<'a> {
    backend: Backend,
    layout: &'a Layout,
    tree: Tree<'a>,
    /// The verifier's hidden leaves, and the opening that has their commitments.
    hidden: Option<(&'a HiddenLeaves, Opening<&'a [u8]>)>,
}

/// The memory that a [`Bavc`] keeps.
pub struct TreeMemory<'a> {
    indices: &'a mut [u32],
    cached_nodes: &'a mut [u8],
}

impl Layout {
    /// Takes [`Self::count_tree_words`] from `arena`.
    pub fn allocate_tree<'a>(&self, known_count: usize, arena: &mut Arena<'a>) -> TreeMemory<'a> {
        TreeMemory {
            indices: arena.take_u32(known_count),
            cached_nodes: arena.take_bytes(self.get_cache_len()),
        }
    }

    /// The arena words that [`Bavc::commit`] borrows, which are enough to make a [`Bavc`] too.
    pub const fn count_commit_words(&self, widths: Widths) -> usize {
        let tile_len =
            get_padded_len(self.get_max_group_len(widths) * self.tile_len, self.seed_len);
        bytes_to_words(tile_len) + bytes_to_words(self.get_parents_len())
    }

    /// The arena words that [`Bavc::open`] borrows.
    pub const fn count_opening_words(&self) -> usize {
        let revealing = 2 * bytes_to_words(get_padded_len(0, self.seed_len));
        bytes_to_words(4 * self.max_copath_len)
            + bytes_to_words((self.max_copath_len + 1) * self.seed_len)
            + max(revealing, bytes_to_words(MAX_BATCH * self.commitment_len))
    }
}

impl<'a> Bavc<'a> {
    /// The signer's tree. `roots` is node 1, or the first two nodes of each correlated tree.
    pub fn from_roots(
        backend: Backend,
        layout: &'a Layout,
        prg: &mut dyn NodeExpander,
        roots: &'a [u8],
        TreeMemory { indices, cached_nodes }: TreeMemory<'a>,
        scratch: Arena<'_>,
    ) -> Self {
        // Either way, the first index equals the number of roots.
        let count = roots.len() / layout.seed_len;
        let indices = &mut indices[..count];
        indices.iter_mut().zip(count as u32..).for_each(|(entry, index)| *entry = index);
        let nodes = Records::new_contiguous(0, roots.len());
        let known = Opening { bytes: roots, commitments: Records::new_contiguous(0, 0), nodes };
        let tree = Tree::new(prg, layout, indices, known, cached_nodes, scratch);
        Self { backend, layout, tree, hidden: None }
    }

    /// The verifier's tree, which yields every leaf but the `hidden` ones.
    pub fn from_opening(
        backend: Backend,
        layout: &'a Layout,
        prg: &mut dyn NodeExpander,
        (hidden, opening): (&'a HiddenLeaves, Opening<&'a [u8]>),
        TreeMemory { indices, cached_nodes }: TreeMemory<'a>,
        scratch: Arena<'_>,
    ) -> Self {
        let indices = hidden.write_copath(layout, indices);
        let tree = Tree::new(prg, layout, indices, opening, cached_nodes, scratch);
        Self { backend, layout, tree, hidden: Some((hidden, opening)) }
    }

    /// For each vector of `group`, queues its leaves' commitments for its sponge, and leaves the
    /// sums of their streams in `sums`. The stream of a hidden leaf is unspecified.
    #[inline(never)]
    pub fn commit(
        &self,
        prg: &mut dyn LeafCommitter,
        group: Range<usize>,
        sponges: &mut SpongeSet<'_>,
        sums: &mut [u64],
        mut scratch: Arena<'_>,
    ) {
        let Self { backend, layout, .. } = *self;
        let widths = Widths::for_backend(backend);
        let Layout { seed_len, commitment_len: len, tile_len, absorb_len, .. } = *layout;
        let [tile, parents] =
            [get_padded_len(group.len() * tile_len, seed_len), layout.get_parents_len()]
                .map(|len| scratch.take_bytes(len));
        sums[..layout.count_sum_words(widths, group.clone())].fill(0);

        for start in (0..1 << layout.get_depth(0)).step_by(tile_len) {
            let vectors = if start >> layout.min_depth == 0 {
                group.clone()
            } else {
                0..layout.long_vector_count
            };
            // The distances in `tile` between two vectors, and between two leaves of one.
            let (vector_step, leaf_step) = if layout.kind == TreeKind::Correlated {
                (tile_len, 1)
            } else {
                (1, vectors.len())
            };
            for (i, vector) in vectors.clone().enumerate().step_by(leaf_step) {
                let node = layout.locate_leaf(vector, start);
                let output = &mut tile[i * vector_step * seed_len..];
                self.tree.expand_leaves(prg, node, tile_len * leaf_step, output, parents);
            }

            for first in (start..start + tile_len).step_by(absorb_len) {
                for (i, vector) in vectors.clone().enumerate() {
                    let seeds = &tile[(i * vector_step + (first - start) * leaf_step) * seed_len..];
                    let leaves =
                        Leaves { vector, seeds, stride: leaf_step * seed_len, count: absorb_len };
                    let sums = &mut sums[layout.count_sum_words(widths, group.start..vector)..];
                    let sums = &mut FoldingAccumulator::new(backend, layout, vector, first, sums);
                    let commitments = sponges.queue(i, absorb_len * len);
                    prg.commit_leaves(&leaves, commitments, Some(sums));
                    if let Some((hidden, opening)) = self.hidden
                        && let Some(offset) = usize::from(hidden.indices[vector]).checked_sub(first)
                        && offset < absorb_len
                    {
                        let known = &opening.bytes[opening.commitments.locate(vector)];
                        commitments[offset * len..][..len].copy_from_slice(known);
                    }
                }
            }
        }
    }

    /// Writes the opening that hides the leaves `hidden`.
    #[inline(never)]
    pub fn open(
        &self,
        prg: &mut dyn LeafCommitter,
        hidden: &HiddenLeaves,
        opening: Opening<&mut [u8]>,
        mut scratch: Arena<'_>,
    ) {
        let Layout { seed_len, commitment_len: len, vector_count, max_copath_len, .. } =
            *self.layout;
        let indices = scratch.take_u32(max_copath_len);
        let seeds = scratch.take_bytes((max_copath_len + 1) * seed_len);

        let copath = hidden.write_copath(self.layout, indices);
        seeds.fill(0);
        self.tree.reveal_nodes(prg, copath, seeds, scratch.open_scope());
        for (record, nodes) in
            seeds[..max_copath_len * seed_len].chunks(opening.nodes.len).enumerate()
        {
            opening.bytes[opening.nodes.locate(record)].copy_from_slice(nodes);
        }

        hidden.list_nodes(self.layout).enumerate().for_each(|(i, node)| indices[i] = node);
        self.tree.reveal_nodes(prg, &indices[..vector_count], seeds, scratch.open_scope());
        let batch = scratch.take_bytes(MAX_BATCH * len);
        for vector in 0..vector_count {
            let leaf = Leaves { vector, seeds: &seeds[vector * seed_len..], stride: 0, count: 1 };
            prg.commit_leaves(&leaf, batch, None);
            opening.bytes[opening.commitments.locate(vector)].copy_from_slice(&batch[..len]);
        }
    }
}
