//! A long hash whose permutations can be deferred until a lane is free.

use core::ops::Range;

use super::keccak::WORDS;
use super::kernel::LaneBlocks;
use super::rate::{Rate, pad};
use crate::arch::view_as_bytes;
use crate::memory::{Arena, round_up_words};

/// A SHAKE with a buffer: it absorbs the blocks that its user queues, or squeezes blocks ahead of
/// their use. This is only its state. A [`LaneScheduler`](super::LaneScheduler) runs it.
#[derive(Default)]
pub struct BufferedXof<'a> {
    pub(super) state: &'a mut [u64],
    is_squeezing: bool,
    /// If true, pending permutations are deferred until they can share a SIMD call.
    pub(super) is_low_priority: bool,
    buffer: &'a mut [u8],
    /// `buffer[done..end]` is still to absorb, or to fill. When squeezing, `end` may lie beyond it.
    done: usize,
    end: usize,
    /// The bytes that were squeezed before those in the buffer.
    dropped: usize,
}

impl<'a> BufferedXof<'a> {
    /// The length of a buffer in which `backlog` bytes can be queued, or squeezed, at once.
    pub const fn get_buffer_len(rate: Rate, backlog: usize) -> usize {
        (rate.count_blocks(backlog) + 1) * rate.get_block_len()
    }

    pub const fn get_word_count(buffer_len: usize) -> usize {
        round_up_words(WORDS + buffer_len.div_ceil(8))
    }

    pub fn new(arena: &mut Arena<'a>, buffer_len: usize) -> Self {
        let (state, buffer) = arena.take_words(WORDS + buffer_len.div_ceil(8)).split_at_mut(WORDS);
        Self { state, buffer: &mut view_as_bytes(buffer)[..buffer_len], ..Self::default() }
    }

    pub(super) fn start_absorbing(&mut self, is_low_priority: bool) {
        self.state.fill(0);
        (self.is_squeezing, self.is_low_priority) = (false, is_low_priority);
        (self.done, self.end, self.dropped) = (0, 0, 0);
    }

    /// Starts on `len` bytes of the hash of `input`, which is less than a block.
    pub(super) fn start_squeezing(&mut self, rate: Rate, input: &[&[u8]], len: usize) {
        self.start_absorbing(false);
        let block = rate.pad_block(input);
        self.state[..block.len()].copy_from_slice(&block);
        (self.is_squeezing, self.end) = (true, rate.count_blocks(len) * rate.get_block_len());
    }

    /// The permutations that could run now.
    #[inline]
    pub(super) fn count_pending(&self, rate: Rate) -> usize {
        rate.count_whole_blocks(self.end.min(self.buffer.len()) - self.done)
    }

    /// Its state, and the next `count` pending blocks, which are marked as done.
    #[inline(always)]
    pub(super) fn take_pending(
        &mut self,
        rate: Rate,
        count: usize,
    ) -> (&mut [u64], LaneBlocks<'_>) {
        debug_assert!(count <= self.count_pending(rate));
        let start = self.done;
        self.done += count * rate.get_block_len();
        let words = self.buffer[start..self.done].as_chunks_mut().0;
        (self.state, LaneBlocks { is_squeezing: self.is_squeezing, words })
    }

    /// The pending blocks to absorb so that `len` more bytes fit, or all if they never will.
    pub(super) fn count_blocks_to_flush(&self, rate: Rate, len: usize) -> usize {
        let excess = (self.end - self.done + len).saturating_sub(self.buffer.len());
        rate.count_blocks(excess).min(self.count_pending(rate))
    }

    #[inline(always)]
    pub(super) fn has_capacity(&self, len: usize) -> bool {
        self.end + len <= self.buffer.len()
    }

    /// Moves the pending bytes to the start of the buffer.
    pub(super) fn compact(&mut self) {
        self.buffer.copy_within(self.done..self.end, 0);
        (self.done, self.end) = (0, self.end - self.done);
    }

    /// Queues `len` bytes, for the caller to fill.
    #[inline(always)]
    pub(super) fn append(&mut self, len: usize) -> &mut [u8] {
        debug_assert!(!self.is_squeezing);
        self.end += len;
        &mut self.buffer[self.end - len..self.end]
    }

    /// Completes the last block. That fits, because the buffer is whole blocks.
    pub(super) fn pad(&mut self, rate: Rate) {
        let block_end = (rate.count_whole_blocks(self.end) + 1) * rate.get_block_len();
        pad(self.append(block_end - self.end));
    }

    /// The permutations still to run before the output at `range` exists. If they would not fit,
    /// the blocks before it are dropped.
    pub(super) fn count_blocks_before(&mut self, rate: Rate, range: &Range<usize>) -> usize {
        if range.end - self.dropped > self.buffer.len() {
            let spent = rate.count_whole_blocks(range.start - self.dropped) * rate.get_block_len();
            self.buffer.copy_within(spent..self.done, 0);
            (self.done, self.end) = (self.done - spent, self.end - spent);
            self.dropped += spent;
        }
        rate.count_blocks((range.end - self.dropped).saturating_sub(self.done))
    }

    pub(super) fn get_output(&self, range: Range<usize>) -> &[u8] {
        &self.buffer[..self.done][range.start - self.dropped..range.end - self.dropped]
    }
}
