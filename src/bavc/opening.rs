//! The hidden leaves, and their co-path: the nodes that yield every other leaf.
//!
//! All of it is public, and takes variable time.

use core::ops::Range;

use super::layout::{Layout, MAX_VECTORS, TreeKind};
use crate::memory::{IS_COMPACT, Records};

/// What a signature reveals of the tree.
#[derive(Clone, Copy)]
pub struct Opening<B> {
    pub bytes: B,
    /// The commitment of each vector's hidden leaf.
    pub commitments: Records,
    /// The co-path, then zeros up to [`Layout::max_copath_len`] nodes. A record has several.
    pub nodes: Records,
}

impl<B> Opening<B> {
    /// The commitments, and then the nodes.
    pub const fn new_contiguous(layout: &Layout, bytes: B) -> Self {
        let (start, len) = (layout.vector_count * layout.commitment_len, layout.seed_len);
        Self {
            bytes,
            commitments: Records::new_contiguous(0, layout.commitment_len),
            nodes: Records::new_contiguous(start, layout.max_copath_len * len),
        }
    }

    /// The bytes of the node at `position` in the co-path.
    pub(super) fn locate_node(&self, layout: &Layout, position: usize) -> Range<usize> {
        let offset = position * layout.seed_len;
        let start = self.nodes.locate(offset / self.nodes.len).start + offset % self.nodes.len;
        start..start + layout.seed_len
    }
}

/// One leaf of each vector, whose co-path fits in an opening.
pub struct HiddenLeaves {
    /// Each leaf's index in its vector.
    pub indices: [u16; MAX_VECTORS],
    /// The node indices from left to right, each shifted up to the top of its word.
    sorted: [u32; MAX_VECTORS],
    pub copath_len: usize,
}

impl HiddenLeaves {
    /// The leaves `get_index(vector)`, unless their co-path is too long.
    pub fn new(layout: &Layout, get_index: impl Fn(usize) -> usize) -> Option<Self> {
        let mut hidden =
            Self { indices: [0; _], sorted: [0; _], copath_len: layout.max_copath_len };
        let (sorted, mut edge_count) = (&mut hidden.sorted[..layout.vector_count], 0);
        for (vector, leaf) in sorted.iter_mut().enumerate() {
            hidden.indices[vector] = get_index(vector) as u16;
            let node = layout.locate_leaf(vector, hidden.indices[vector].into()) as u32;
            (*leaf, edge_count) = (node << node.leading_zeros(), edge_count + node.ilog2());
        }
        if layout.kind != TreeKind::Correlated {
            sort_indices(sorted);
            edge_count -=
                sorted.array_windows().map(|[a, b]| (a ^ b).leading_zeros() - 1).sum::<u32>();
            // Each edge on a path to a hidden leaf has a sibling. That is in the co-path, except at
            // the τ − 1 nodes where two paths fork.
            hidden.copath_len = edge_count as usize - 2 * (sorted.len() - 1);
        }
        (hidden.copath_len <= layout.max_copath_len).then_some(hidden)
    }

    /// Each leaf's node index.
    pub(super) fn list_nodes(&self, layout: &Layout) -> impl Iterator<Item = u32> {
        (0..layout.vector_count)
            .map(|vector| layout.locate_leaf(vector, self.indices[vector].into()) as u32)
    }

    /// The node indices of the co-path, in the signature's order, at the start of `buffer`.
    pub(super) fn write_copath<'a>(&self, layout: &Layout, buffer: &'a mut [u32]) -> &'a mut [u32] {
        let len = if layout.kind == TreeKind::Interleaved {
            self.copath_len
        } else {
            layout.max_copath_len
        };
        let copath = &mut buffer[..len];
        if layout.kind == TreeKind::Correlated {
            for (leaf, path) in self.list_nodes(layout).zip(copath.chunks_mut(layout.min_depth)) {
                path.iter_mut().zip(0..).for_each(|(node, height)| *node = leaf >> height ^ 1);
            }
            return copath;
        }
        // A depth-first walk. MQOM fills the opening by splitting the first `spare` inner nodes.
        let (mut node, mut spare) = (1_u32, len - self.copath_len);
        let (mut ahead, mut slots) = (&self.sorted[..layout.vector_count], copath.iter_mut());
        while node != 0 {
            let is_hidden = ahead.first().is_some_and(|leaf| leaf >> node.leading_zeros() == node);
            if (node as usize) < layout.count_leaves() && (is_hidden || spare > 0) {
                (node, spare) = (2 * node, spare - usize::from(!is_hidden));
                continue;
            }
            match is_hidden {
                true => ahead = &ahead[1..],
                false => *slots.next().expect("`copath_len` counted it") = node,
            }
            // The right sibling of the nearest left child, or 0 after the last leaf.
            node >>= node.trailing_ones();
            node += u32::from(node != 0);
        }
        debug_assert!(ahead.is_empty() && slots.len() == 0);
        if layout.kind == TreeKind::Interleaved {
            sort_indices(copath);
            copath.reverse();
        }
        copath
    }
}

/// The standard library's sort is quicker, but takes 3 kB of flash and 1 kB of stack.
pub(super) fn sort_indices(indices: &mut [u32]) {
    if !IS_COMPACT {
        return indices.sort_unstable();
    }
    for end in 1..indices.len() {
        let start = indices[..end].partition_point(|&index| index < indices[end]);
        (start..end).for_each(|position| indices.swap(position, end));
    }
}
