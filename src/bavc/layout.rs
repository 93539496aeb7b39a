//! Which leaves belong to which vector, and how many are in memory at once.

use core::ops::Range;

use crate::arch::Backend;
use crate::cipher::{MAX_BATCH, Widths};
use crate::hash::{Rate, SpongeSet};
use crate::memory::{Arena, min};

/// The most vectors, which every set is checked against.
pub const MAX_VECTORS: usize = 36;

/// The bits that hold a node's position in an opening. Its index fills the rest of a `u32`.
pub(super) const POSITION_BITS: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TreeKind {
    /// FAEST's. The vectors take the leaves in turn, by increasing node index.
    Interleaved,
    /// MQOM's `ot`. The vectors take the leaves in turn, from left to right.
    LeftToRight,
    /// MQOM's correlated trees, one for each vector. They are stored as one tree, in which node
    /// τ + e is the root of tree e. Nodes with index below 2τ are placeholders.
    Correlated,
}

#[derive(Clone, Copy)]
pub struct Layout {
    pub kind: TreeKind,
    /// The bytes in a node, and in a leaf's commitment.
    pub seed_len: usize,
    pub commitment_len: usize,
    /// The 16-byte blocks in the stream that a leaf expands to.
    pub stream_blocks: usize,
    /// τ.
    pub vector_count: usize,
    /// The first `long_vector_count` vectors have 2^(`min_depth` + 1) leaves, and the rest half that.
    pub long_vector_count: usize,
    pub min_depth: usize,
    /// The nodes that an opening has space for.
    pub max_copath_len: usize,

    // These trade memory for time, and change no output.
    /// The leaves of a vector that are expanded at once.
    pub tile_len: usize,
    /// The leaves of a vector whose commitments are hashed at once.
    pub absorb_len: usize,
    /// The lowest levels of the tree, which are expanded for each tile and never stored.
    pub uncached_levels: usize,
}

impl Layout {
    /// Checks what [`super::Bavc`] relies on. Every parameter set calls it at compile time.
    pub const fn check_invariants(self) -> Self {
        assert!(self.vector_count <= MAX_VECTORS && self.long_vector_count < self.vector_count);
        assert!(self.long_vector_count == 0 || matches!(self.kind, TreeKind::Interleaved));
        assert!(self.tile_len.is_power_of_two() && self.tile_len <= 1 << self.min_depth);
        assert!(self.tile_len.is_multiple_of(self.absorb_len) && self.absorb_len >= MAX_BATCH);
        let has_one_root = !matches!(self.kind, TreeKind::Correlated);
        assert!(
            0 < self.uncached_levels
                && self.uncached_levels < self.min_depth + has_one_root as usize
        );
        assert!(
            2 * self.count_leaves() <= 1 << (32 - POSITION_BITS)
                && self.max_copath_len <= 1 << POSITION_BITS
        );
        self
    }

    pub const fn get_rate(&self) -> Rate {
        Rate::for_security(8 * self.seed_len)
    }

    /// log₂ of the number of leaves of `vector`.
    pub const fn get_depth(&self, vector: usize) -> usize {
        self.min_depth + (vector < self.long_vector_count) as usize
    }

    /// The sum of the depths of the first `vector_count` vectors.
    pub const fn count_index_bits(&self, vector_count: usize) -> usize {
        vector_count * self.min_depth + min(vector_count, self.long_vector_count)
    }

    pub const fn count_leaves(&self) -> usize {
        (self.vector_count + self.long_vector_count) << self.min_depth
    }

    /// FAEST's `PosInTree`: the node index of leaf `index` of `vector`.
    pub fn locate_leaf(&self, vector: usize, index: usize) -> usize {
        let (leaf_count, short_len) = (self.count_leaves(), 1 << self.min_depth);
        let position = index.min(short_len) * self.vector_count
            + index.saturating_sub(short_len) * self.long_vector_count
            + vector;
        // The leftmost leaf is on the lower level, and the upper level continues that one.
        let from_left = leaf_count.next_power_of_two() + position;
        match self.kind {
            TreeKind::Interleaved => leaf_count + position,
            TreeKind::LeftToRight if from_left < 2 * leaf_count => from_left,
            TreeKind::LeftToRight => from_left - leaf_count,
            TreeKind::Correlated => leaf_count + vector * short_len + index,
        }
    }

    /// The vectors that are committed to together. Separate trees need only enough to fill the
    /// Keccak lanes. The last group takes the remainder too.
    pub fn list_groups(&self, widths: Widths) -> impl Iterator<Item = Range<usize>> + use<> {
        let (end, len) = (self.vector_count, self.get_group_len(widths));
        (1..=end / len).map(move |n| (n - 1) * len..if n == end / len { end } else { n * len })
    }

    const fn get_group_len(&self, widths: Widths) -> usize {
        match self.kind {
            TreeKind::Correlated => {
                min(SpongeSet::count_lanes(widths.tier, self.vector_count), self.vector_count)
            }
            _ => self.vector_count,
        }
    }

    pub const fn get_max_group_len(&self, widths: Widths) -> usize {
        self.get_group_len(widths) + self.vector_count % self.get_group_len(widths)
    }

    /// The arena words of [`Self::make_sponges`].
    pub const fn count_sponge_words(&self, widths: Widths) -> usize {
        let (count, chunk_len) =
            (self.get_max_group_len(widths), self.absorb_len * self.commitment_len);
        SpongeSet::get_word_count(widths.tier, self.get_rate(), count, chunk_len)
    }

    /// A sponge for the commitments of each vector of a `group`.
    pub fn make_sponges<'a>(
        &self,
        backend: Backend,
        group: Range<usize>,
        arena: &mut Arena<'a>,
    ) -> SpongeSet<'a> {
        let chunk_len = self.absorb_len * self.commitment_len;
        SpongeSet::new(backend, self.get_rate(), group.len(), chunk_len, arena)
    }
}
