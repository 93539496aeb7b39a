//! What a prover or a verifier keeps in memory, and how many words that takes.
//!
//! None of this changes a signature. It is all `const`, so that stack frames can be sized by it.

use super::params::Parameters;
use crate::arch::{Backend, Geometry, MAX_LANES};
use crate::hash::{BufferedXof, LaneScheduler};
use crate::memory::{IS_COMPACT, MAX_FRAME_WORDS, bytes_to_words, max, min, round_up_words};

/// The most signatures in progress at once. Three `h2` are enough to keep the lanes full.
pub const MAX_SLOTS: usize = if IS_COMPACT { 1 } else { 4 };

#[derive(Clone, Copy)]
pub enum Role {
    Prover,
    Verifier,
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub params: Parameters,
    pub geometry: Geometry,
    is_prover: bool,
    /// The signatures in progress at once.
    pub slot_count: usize,
    pub frontier_level: usize,
}

impl Plan {
    /// The plan for a batch of `count` signatures.
    pub const fn new(params: Parameters, geometry: Geometry, role: Role, count: usize) -> Self {
        assert!(geometry.batch_len.is_power_of_two() && geometry.batch_len >= MAX_LANES);
        let is_prover = matches!(role, Role::Prover);
        // The verifier hashes `h2` beside `h1` anyway, and gains only if `h2` is the longer.
        let gains = is_prover || params.get_broadcast_len(1) > params.get_committed_len(1);
        let slots = if gains { min(count, min(geometry.lane_count, MAX_SLOTS)) } else { 1 };
        let mut plan =
            Self { params, geometry, is_prover, slot_count: max(slots, 1), frontier_level: 0 };
        plan.frontier_level = plan.select_frontier_level();
        plan
    }

    /// The repetitions in a group: as many as fill a matrix's batch, or one that fills several.
    /// Half a batch saves the smallest sets a fifth of their RAM.
    pub const fn get_group_len(&self) -> usize {
        let is_halved = self.is_low_memory() && self.params.limb_count == 2;
        let parties = if is_halved { self.geometry.batch_len / 2 } else { self.geometry.batch_len };
        min(max(parties >> self.params.depth, 1), self.params.tau)
    }

    /// The repetitions in a group of hidden parties, which fits where a whole group does.
    pub const fn get_hidden_group_len(&self) -> usize {
        min(self.geometry.batch_len, self.get_group_len() << self.params.depth)
    }

    /// The length of a row of `columns` hashes. If there are several lanes, a SIMD store can
    /// start at the last column, so the row is padded by [`MAX_LANES`].
    pub const fn get_stride(&self, columns: usize) -> usize {
        columns.next_multiple_of(MAX_LANES)
            + if self.geometry.lane_count > 1 { MAX_LANES } else { 0 }
    }

    /// Whether every party's shares are kept from step 3 to step 5. If not, they are recomputed.
    pub const fn stores_shares(&self) -> bool {
        self.is_prover && !IS_COMPACT
    }

    /// True under the compact plan with one lane: values are recomputed to reduce stack use.
    pub const fn is_low_memory(&self) -> bool {
        self.geometry.lane_count == 1 && IS_COMPACT
    }

    /// Whether a verifier gains by not hashing the hidden parties of this many `repetitions`. That
    /// needs the short hashes to be the bottleneck, and enough of them to save a SIMD call.
    pub const fn skips_hidden(&self, repetitions: usize) -> bool {
        self.geometry.lane_count == 1
            || self.frontier_level > 0 && 2 * repetitions >= self.geometry.lane_count
    }

    /// The level to which all trees are expanded before the first group. That fills lanes better
    /// but delays `h1` and `h2`, so it is 0 if those are the bottleneck.
    const fn select_frontier_level(&self) -> usize {
        let (params, levels) = (&self.params, min(self.params.depth - 1, 4));
        let (h1, h2) = (params.get_committed_len(1), params.get_broadcast_len(1));
        let (longest, all) = match (self.is_prover, self.slot_count) {
            (true, 1) => (h1, h1),
            (false, 1) => (max(h1, h2), h1 + h2),
            _ => (h1, h1 + h2),
        };
        let tape_blocks =
            params.get_rate().count_blocks(params.count_bytes(2 + params.count_shares()));
        let hash_count = params.count_parties() * (1 + tape_blocks) - (1 << levels);
        let has_slack = longest * self.geometry.lane_count
            <= all + hash_count * params.get_rate().get_block_len();
        if self.geometry.lane_count > 1 && has_slack { levels } else { 0 }
    }

    /// The length of a row of the frontier's nodes. A verifier lacks one of each tree's.
    pub const fn get_frontier_stride(&self) -> usize {
        self.get_stride(self.params.tau * ((1 << self.frontier_level) - !self.is_prover as usize))
    }

    pub const fn get_frontier_child_stride(&self) -> usize {
        self.get_stride(self.params.tau * ((1 << self.frontier_level) / 2))
    }

    /// The levels of each tree that are kept for step 8: all those of the smallest trees, where
    /// recomputing them would cost the most.
    pub const fn count_cached_levels(&self) -> usize {
        if self.is_prover && !self.is_low_memory() { min(self.params.depth, 4) } else { 0 }
    }

    pub const fn count_cached_nodes(&self) -> usize {
        self.params.tau * ((2 << self.count_cached_levels()) - 2)
    }

    /// The parties that go into a hash's queue at a time, which divides N.
    pub const fn count_queued_columns(&self) -> usize {
        min(self.params.count_parties(), if self.is_low_memory() { 8 } else { 32 })
    }

    /// The buffer of `h1`. A group's input is queued there, and absorbed beside the next group.
    pub const fn get_h1_len(&self) -> usize {
        self.get_queue_len(2, self.params.get_committed_len(self.get_group_len()))
    }

    /// The buffer of each slot's `h2`.
    pub const fn get_h2_len(&self) -> usize {
        let backlog = match (self.slot_count, self.stores_shares()) {
            // No other hash runs beside it, so the buffer only reduces the number of calls.
            (1, true) => 16 * self.params.get_rate().get_block_len(),
            (1, false) => self.params.get_broadcast_len(self.get_group_len()),
            _ => self.params.count_bytes(4) + self.params.get_broadcast_len(self.params.tau),
        };
        self.get_queue_len(self.params.multiplier_count, backlog)
    }

    /// The buffer of each slot's salt and roots.
    pub const fn get_roots_len(&self) -> usize {
        if self.is_prover { self.get_squeezed_len(1 + self.params.tau) } else { 0 }
    }

    /// The buffer of each slot's challenges ε. The prover reads them twice.
    pub const fn get_epsilons_len(&self) -> usize {
        let keeps_all = self.is_prover || self.geometry.lane_count > 1;
        let repetitions = if keeps_all { self.params.tau } else { self.get_group_len() };
        self.get_squeezed_len(repetitions * self.params.product_count)
    }

    const fn get_queue_len(&self, column_elements: usize, backlog: usize) -> usize {
        let elements = self.count_queued_columns() * column_elements;
        let chunk_len = self.params.count_bytes(max(elements, self.params.product_count + 1));
        let len = if self.geometry.lane_count > 1 { max(chunk_len, backlog) } else { chunk_len };
        BufferedXof::get_buffer_len(self.params.get_rate(), len)
    }

    const fn get_squeezed_len(&self, elements: usize) -> usize {
        BufferedXof::get_buffer_len(self.params.get_rate(), self.params.count_bytes(elements))
    }

    /// The words that the shares of the first `repetitions` take, group after group.
    pub const fn count_share_words(&self, repetitions: usize) -> usize {
        let (len, depth) = (self.get_group_len(), self.params.depth);
        let rest = match repetitions % len {
            0 => 0,
            rest => self.get_stride(rest << depth),
        };
        self.params.count_shares()
            * self.params.limb_count
            * (repetitions / len * self.get_stride(len << depth) + rest)
    }

    /// The words that the longest of the steps borrows while it runs.
    pub const fn count_scratch_words(&self) -> usize {
        let Parameters { limb_count: limbs, multiplier_count: multipliers, .. } = self.params;
        let stride = self.get_stride(self.get_group_len() << self.params.depth);
        let repetitions = self.get_group_len().next_multiple_of(MAX_LANES);

        // The seeds, then their children or their commitments; beside those, the deltas' sums and y.
        let mut expanding = (1 + limbs + 2 * limbs) * stride;
        if self.is_prover {
            expanding += limbs * (self.params.count_shares() + 1) * repetitions;
        }
        // A sliced element of the witness, x, z, and one ε for each repetition.
        let epsilons = if self.is_prover { self.get_hidden_group_len() } else { repetitions };
        let checking =
            limbs * (3 * self.geometry.batch_len + max(epsilons, multipliers * repetitions));
        let frontier = 2 * limbs * self.get_frontier_child_stride();
        // The frontier and the hidden parties outlast those steps.
        let kept = (1 + limbs) * self.get_frontier_stride() + bytes_to_words(self.params.tau);
        kept + max(max(expanding, checking), frontier)
    }

    /// The words in the workspace, apart from stored shares.
    pub const fn count_workspace_words(&self) -> usize {
        let slot = BufferedXof::get_word_count(self.get_h2_len())
            + BufferedXof::get_word_count(self.get_roots_len())
            + BufferedXof::get_word_count(self.get_epsilons_len())
            + round_up_words(self.params.limb_count * self.count_cached_nodes());
        let shares =
            if self.stores_shares() { 0 } else { self.count_share_words(self.get_group_len()) };
        let (lanes, h1) = (
            LaneScheduler::get_word_count(self.geometry),
            BufferedXof::get_word_count(self.get_h1_len()),
        );
        lanes + h1 + self.slot_count * slot + shares + self.count_scratch_words()
    }
}

/// The stack that one signature's workspace takes: on `portable`, and on the back end that takes
/// the most. One that belongs on the heap counts as none.
pub const fn count_frame_words(params: Parameters, role: Role) -> [usize; 2] {
    let (mut last, mut most, mut index) = (0, 0, 0);
    while index < Backend::GEOMETRIES.len() {
        let words = Plan::new(params, Backend::GEOMETRIES[index], role, 1).count_workspace_words();
        last = if words <= MAX_FRAME_WORDS { words } else { 0 };
        most = max(most, last);
        index += 1;
    }
    [last, most]
}
