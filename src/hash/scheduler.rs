//! Assigns hashes to the lanes of one Keccak.
//!
//! A [`BufferedXof`] can fill only one lane. While it has pending blocks it gets one of the top
//! lanes, and a [`HashBatch`] gets the rest. Blocks that are still pending when its result or its
//! buffer is needed run beside those of other XOFs, or serially.

use core::ops::Range;

use super::batch::{HashBatch, InputTemplate};
use super::buffered::BufferedXof;
use super::keccak::WORDS;
use super::kernel::{
    self, LaneBlocks, Work, get_interleaved_width, permute_interleaved, permute_lanes,
};
use super::rate::Rate;
use crate::arch::{Backend, Geometry, MAX_LANES, dispatch};
use crate::memory::{Arena, Table};

/// The lanes of a SHAKE, and the XOFs that share them. Methods name an XOF by its index.
pub struct LaneScheduler<'a> {
    backend: Backend,
    lane_count: usize,
    rate: Rate,
    /// A lower index has the higher priority.
    xofs: &'a mut [BufferedXof<'a>],
    /// The XOFs whose current states are in `states`.
    assigned: XofMask,
    states: &'a mut [u64],
}

/// A set of XOFs: bit `i` for XOF `i`. The lowest has the top lane.
#[derive(Clone, Copy, Default, PartialEq)]
struct XofMask(u32);

impl XofMask {
    fn contains(self, xof: usize) -> bool {
        self.0 >> xof & 1 == 1
    }

    fn iter(mut self) -> impl Iterator<Item = usize> {
        core::iter::from_fn(move || {
            let xof = (self.0 != 0).then(|| self.0.trailing_zeros() as usize);
            self.0 &= self.0.wrapping_sub(1);
            xof
        })
    }
}

/// The XOFs that will get lanes next.
#[derive(Clone, Copy)]
struct Selection {
    mask: XofMask,
    count: usize,
    /// The fewest blocks that one of them has pending.
    min_pending: usize,
}

impl InputTemplate {
    /// Runs a [`HashBatch`] in all the lanes.
    pub fn hash_columns(
        &self,
        backend: Backend,
        columns: &Table<'_>,
        count: usize,
        outputs: [Table<'_>; 2],
    ) {
        let mut scheduler = LaneScheduler::new(backend, self.rate, &mut [], &mut Arena(&mut []));
        scheduler.hash_batch(HashBatch { template: self, columns, count, outputs });
    }
}

impl<'a> LaneScheduler<'a> {
    /// A single lane is never shared.
    pub const fn get_word_count(geometry: Geometry) -> usize {
        if geometry.lane_count > 1 { WORDS * MAX_LANES } else { 0 }
    }

    pub fn new(
        backend: Backend,
        rate: Rate,
        xofs: &'a mut [BufferedXof<'a>],
        arena: &mut Arena<'a>,
    ) -> Self {
        assert!(xofs.len() <= u32::BITS as usize);
        let geometry = backend.get_geometry();
        let states =
            arena.take_words(if xofs.is_empty() { 0 } else { Self::get_word_count(geometry) });
        Self { backend, lane_count: geometry.lane_count, rate, xofs, assigned: XofMask(0), states }
    }

    /// Runs `batch`, with pending blocks of the XOFs in the top lanes.
    pub fn hash_batch(&mut self, mut batch: HashBatch<'_, '_>) {
        let Self { backend, rate, .. } = *self;
        let (count, blocks) = (batch.count, batch.count_permutations(rate));
        let mut first = self.count_interleavable(count, blocks);
        if first > 0 {
            dispatch!(backend.hash, permute_interleaved(rate, &mut batch, first));
        }
        while first < count {
            let selection = self.select_xofs(blocks, self.lane_count - 1);
            let free_lanes = self.lane_count - selection.count;
            let steps = (count - first).div_ceil(free_lanes).min(selection.min_pending / blocks);
            self.run_lanes(selection.mask, Some((&mut batch, first)), steps, blocks);
            first += steps * free_lanes;
        }
    }

    /// Starts `xof` on an input. If it `is_low_priority`, it never slows a batch down.
    pub fn start_absorbing(&mut self, xof: usize, is_low_priority: bool, prefix: &[&[u8]]) {
        self.release_lanes(xof);
        self.xofs[xof].start_absorbing(is_low_priority);
        prefix.iter().for_each(|part| self.queue(xof, part.len()).copy_from_slice(part));
    }

    /// Starts `xof` on `len` bytes of the hash of `input`, which is less than a block.
    pub fn start_squeezing(&mut self, xof: usize, input: &[&[u8]], len: usize) {
        self.release_lanes(xof);
        self.xofs[xof].start_squeezing(self.rate, input, len);
    }

    /// Frees `len` bytes of the buffer of `xof`, or all of it if that is less.
    ///
    /// Without this, a full buffer would be absorbed at once, with no batch beside it.
    pub fn reserve_bytes(&mut self, xof: usize, len: usize) {
        self.run_blocks(xof, self.xofs[xof].count_blocks_to_flush(self.rate, len));
        if !self.xofs[xof].has_capacity(len) {
            self.xofs[xof].compact();
        }
    }

    /// Queues `len` bytes for `xof`, up to its backlog, for the caller to fill.
    #[inline(always)]
    pub fn queue(&mut self, xof: usize, len: usize) -> &mut [u8] {
        if !self.xofs[xof].has_capacity(len) {
            self.flush_pending(xof);
        }
        self.xofs[xof].append(len)
    }

    /// Ends an absorbing XOF, and fills `digest`, whole words within a block, with its hash.
    pub fn write_digest(&mut self, xof: usize, digest: &mut [u8]) {
        debug_assert!(digest.len().is_multiple_of(8) && digest.len() <= self.rate.get_block_len());
        self.reserve_bytes(xof, self.rate.get_block_len());
        self.xofs[xof].pad(self.rate);
        self.flush_pending(xof);
        self.release_lanes(xof);
        for (bytes, word) in digest.as_chunks_mut().0.iter_mut().zip(&*self.xofs[xof].state) {
            *bytes = word.to_le_bytes();
        }
    }

    /// A `range` of a squeezing XOF's output. It may go back only if the buffer holds it all.
    pub fn squeeze(&mut self, xof: usize, range: Range<usize>) -> &[u8] {
        let blocks = self.xofs[xof].count_blocks_before(self.rate, &range);
        self.run_blocks(xof, blocks);
        self.xofs[xof].get_output(range)
    }

    /// The interleaved kernel is faster but has no lanes for XOFs. It gets those of `count` hashes
    /// that are not needed to accompany the pending blocks of normal priority.
    fn count_interleavable(&self, count: usize, blocks: usize) -> usize {
        let backend = self.backend;
        let Some(width) = dispatch!(backend.hash, get_interleaved_width()) else { return 0 };
        let selection = self.select_xofs(blocks, self.lane_count - 1);
        let urgent =
            selection.mask.iter().map(|i| &self.xofs[i]).filter(|xof| !xof.is_low_priority);
        let steps = urgent.map(|xof| xof.count_pending(self.rate)).max().unwrap_or(0) / blocks;
        let spare = count.saturating_sub(steps * (self.lane_count - selection.count));
        spare.div_ceil(width).min(count / width) * width
    }

    #[inline(never)]
    fn flush_pending(&mut self, xof: usize) {
        self.run_blocks(xof, self.xofs[xof].count_pending(self.rate));
        self.xofs[xof].compact();
    }

    /// Runs `blocks` of the pending permutations of `xof`, beside those of any other.
    fn run_blocks(&mut self, xof: usize, mut blocks: usize) {
        while blocks > 0 {
            // Clear the flag so that `xof` gets a lane before any low-priority XOF.
            self.xofs[xof].is_low_priority = false;
            let selection = self.select_xofs(1, self.lane_count);
            if selection.count == 1 || !selection.mask.contains(xof) {
                self.release_lanes(xof);
                let (state, blocks) = self.xofs[xof].take_pending(self.rate, blocks);
                return kernel::permute_serially(self.backend, self.rate, state, blocks);
            }
            let steps = selection.min_pending.min(blocks);
            self.run_lanes(selection.mask, None, steps, 1);
            blocks -= steps;
        }
    }

    /// Up to `limit` XOFs that have `blocks` pending. Those of low priority come last, and among
    /// them those with the fewest pending blocks come first.
    #[inline(always)]
    fn select_xofs(&self, blocks: usize, limit: usize) -> Selection {
        let pending = |xof: usize| self.xofs[xof].count_pending(self.rate);
        let mut selection = Selection { mask: XofMask(0), count: 0, min_pending: usize::MAX };
        for xof in (0..self.xofs.len()).filter(|&xof| pending(xof) >= blocks) {
            selection.mask.0 |= 1 << xof;
            selection.count += 1;
            selection.min_pending = selection.min_pending.min(pending(xof));
        }
        if selection.count > limit { self.limit_selection(selection, limit) } else { selection }
    }

    fn limit_selection(
        &self,
        Selection { mut mask, count, .. }: Selection,
        limit: usize,
    ) -> Selection {
        let pending = |xof: usize| self.xofs[xof].count_pending(self.rate);
        for _ in limit..count {
            let rank = |&xof: &usize| if self.xofs[xof].is_low_priority { pending(xof) } else { 0 };
            mask.0 ^= 1 << mask.iter().max_by_key(rank).expect("`count` exceeds `limit`");
        }
        let min_pending = mask.iter().map(pending).min().unwrap_or(usize::MAX);
        Selection { mask, count: limit, min_pending }
    }

    #[inline(always)]
    fn run_lanes(
        &mut self,
        mask: XofMask,
        batch: Option<(&mut HashBatch<'_, '_>, usize)>,
        steps: usize,
        blocks: usize,
    ) {
        if mask != self.assigned {
            self.assign_lanes(mask);
        }
        let Self { backend, rate, .. } = *self;
        let (mut lanes, mut count): ([LaneBlocks<'_>; MAX_LANES], _) = Default::default();
        let (mut xofs, mut next) = (self.xofs.iter_mut(), 0);
        for index in mask.iter() {
            let xof = xofs.nth(index - next).expect("`mask` holds valid indices");
            lanes[count] = xof.take_pending(rate, steps * blocks).1;
            (next, count) = (index + 1, count + 1);
        }
        let (states, xofs) = (&mut *self.states, &mut lanes[..count]);
        dispatch!(backend.hash, permute_lanes(Work { rate, states, xofs, batch, steps, blocks }));
    }

    fn release_lanes(&mut self, xof: usize) {
        if self.assigned.contains(xof) {
            self.assign_lanes(XofMask(0));
        }
    }

    /// Moves the assigned states out of the lanes, and those of `mask` in. A state whose lane does
    /// not change stays.
    #[inline(never)]
    fn assign_lanes(&mut self, mask: XofMask) {
        let states = &mut self.states.as_chunks_mut::<MAX_LANES>().0[..WORDS];
        let kept = (1 << (mask.0 ^ self.assigned.0).trailing_zeros()) - 1;
        let top = self.lane_count - (mask.0 & kept).count_ones() as usize;
        for (lane, xof) in (0..top).rev().zip(XofMask(self.assigned.0 & !kept).iter()) {
            for (word, lanes) in self.xofs[xof].state[..WORDS].iter_mut().zip(&*states) {
                *word = lanes[lane];
            }
        }
        for (lane, xof) in (0..top).rev().zip(XofMask(mask.0 & !kept).iter()) {
            for (word, lanes) in self.xofs[xof].state[..WORDS].iter().zip(&mut *states) {
                lanes[lane] = *word;
            }
        }
        self.assigned = mask;
    }
}
