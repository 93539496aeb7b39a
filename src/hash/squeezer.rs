//! One long output, on the back end's fastest single lane.

use super::keccak::WORDS;
use super::kernel::{LaneBlocks, permute_serially};
use super::rate::{MAX_WORDS, Rate};
use crate::arch::Backend;

/// The hash of a short public input, read in pieces. Nothing in it is wiped.
pub struct Squeezer {
    backend: Backend,
    rate: Rate,
    state: [u64; WORDS],
    /// The latest block, of which the first `used` bytes have been read.
    block: [u8; 8 * MAX_WORDS],
    used: usize,
}

impl Squeezer {
    /// `input` is less than a block.
    pub fn new(backend: Backend, rate: Rate, input: &[u8]) -> Self {
        let mut state = [0; WORDS];
        state[..MAX_WORDS].copy_from_slice(&rate.pad_block(&[input]));
        Self { backend, rate, state, block: [0; 8 * MAX_WORDS], used: rate.get_block_len() }
    }

    pub fn read(&mut self, output: &mut [u8]) {
        let Self { backend, rate, .. } = *self;
        let block = &mut self.block[..rate.get_block_len()];
        let (start, rest) = output.split_at_mut(output.len().min(block.len() - self.used));
        start.copy_from_slice(&block[self.used..][..start.len()]);
        self.used += start.len();

        let (whole, end) =
            rest.split_at_mut(rate.count_whole_blocks(rest.len()) * rate.get_block_len());
        squeeze(backend, rate, &mut self.state, whole);
        if !end.is_empty() {
            squeeze(backend, rate, &mut self.state, block);
            end.copy_from_slice(&block[..end.len()]);
            self.used = end.len();
        }
    }
}

fn squeeze(backend: Backend, rate: Rate, state: &mut [u64], blocks: &mut [u8]) {
    let words = blocks.as_chunks_mut().0;
    permute_serially(backend, rate, state, LaneBlocks { is_squeezing: true, words });
}
