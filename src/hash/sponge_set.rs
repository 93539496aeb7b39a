//! Many long hashes, which share the lanes in round-robin order.
//!
//! Their number is seldom a multiple of the lanes', so none owns a lane. Each chunk of input takes
//! the next free one, and when all are taken they run together.

use core::ops::Range;

use super::keccak::{Interleaved, PARTS, WORDS};
use super::rate::Rate;
use super::sponge::{Input, STATE_LEN, Sponge, absorb, absorb_blocks};
use crate::arch::{Backend, Geometry, HashUnit, MAX_LANES, Pairs, Words, dispatch};
use crate::memory::{Arena, bytes_to_words, read_block, write_block, xor_into};

/// The most chunks that run together.
const MAX_WIDTH: usize = 2 * MAX_LANES;

/// Hashes that are named by their index. Lanes stay full if they get equal chunks in turn.
pub struct SpongeSet<'a> {
    backend: Backend,
    rate: Rate,
    states: &'a mut [[u8; STATE_LEN]],
    /// For each hash, the bytes of its current block that have been added to its state.
    positions: &'a mut [u8],
    lane_count: usize,
    /// The pending chunks, each from the position of its sponge in its own slot.
    slots: &'a mut [u8],
    slot_len: usize,
    chunks: [Chunk; MAX_WIDTH],
    pending_count: usize,
    /// Copies of the states that are running, if there are several lanes.
    running: &'a mut [[u8; STATE_LEN]],
}

#[derive(Clone, Copy, Default)]
struct Chunk {
    sponge: usize,
    /// Where it ends in its slot.
    end: usize,
}

impl<'a> SpongeSet<'a> {
    /// What [`Self::new`] takes from its arena.
    pub const fn get_word_count(
        geometry: Geometry,
        rate: Rate,
        count: usize,
        max_chunk_len: usize,
    ) -> usize {
        let [slots, running] = Self::get_lane_lens(geometry, rate, count, max_chunk_len);
        bytes_to_words(slots + running + count * (STATE_LEN + 1))
    }

    /// The chunks that run together, if `count` hashes share the lanes.
    pub const fn count_lanes(geometry: Geometry, count: usize) -> usize {
        // An interleaved state costs three quarters of a plain one, so a quarter of them may be unused.
        let is_interleaved = geometry.can_interleave && 3 * MAX_WIDTH <= 4 * count;
        if is_interleaved { MAX_WIDTH } else { geometry.lane_count }
    }

    /// The lengths of `slots` and of `running`.
    const fn get_lane_lens(
        geometry: Geometry,
        rate: Rate,
        count: usize,
        max_chunk_len: usize,
    ) -> [usize; 2] {
        let lane_count = Self::count_lanes(geometry, count);
        let slot_len = (rate.count_blocks(max_chunk_len) + 1) * rate.get_block_len();
        [lane_count * slot_len, if lane_count > 1 { lane_count * STATE_LEN } else { 0 }]
    }

    pub fn new(
        backend: Backend,
        rate: Rate,
        count: usize,
        max_chunk_len: usize,
        arena: &mut Arena<'a>,
    ) -> Self {
        let geometry = backend.get_geometry();
        let [slots_len, running_len] = Self::get_lane_lens(geometry, rate, count, max_chunk_len);
        let bytes = arena.take_bytes(slots_len + running_len + count * (STATE_LEN + 1));
        let (slots, bytes) = bytes.split_at_mut(slots_len);
        let (running, sponges) = bytes.split_at_mut(running_len);
        sponges.fill(0);
        let (states, positions) = sponges.split_at_mut(count * STATE_LEN);
        let lane_count = Self::count_lanes(geometry, count);
        Self {
            backend,
            rate,
            states: states.as_chunks_mut().0,
            positions,
            lane_count,
            slots,
            slot_len: slots_len / lane_count,
            chunks: Default::default(),
            pending_count: 0,
            running: running.as_chunks_mut().0,
        }
    }

    /// Queues `len` bytes for a hash, for the caller to fill.
    pub fn queue(&mut self, sponge: usize, len: usize) -> &mut [u8] {
        self.flush_pending(sponge);
        if self.pending_count == self.lane_count {
            self.absorb_pending();
        }
        let position = self.positions[sponge].into();
        self.chunks[self.pending_count] = Chunk { sponge, end: position + len };
        let slot = &mut self.slots[self.pending_count * self.slot_len..][..self.slot_len];
        self.pending_count += 1;
        slot[..position].fill(0);
        &mut slot[position..position + len]
    }

    /// Makes one hash continue from the state of `sponge`.
    pub fn set_sponge(&mut self, index: usize, sponge: &Sponge) {
        self.flush_pending(index);
        (self.states[index], self.positions[index]) = (sponge.state, sponge.position as u8);
    }

    /// Ends the first hashes with `suffix`, one for each `len` bytes of `outputs`, and fills those.
    pub fn finish(&mut self, suffix: &[u8], outputs: &mut [u8], len: usize) {
        self.absorb_pending();
        let (count, backend, rate) = (outputs.len() / len, self.backend, self.rate);
        for (state, position) in self.states[..count].iter_mut().zip(&mut *self.positions) {
            let sponge = &mut Sponge { backend, rate, state: *state, position: (*position).into() };
            sponge.absorb(suffix).pad();
            (*state, *position) = (sponge.state, 0);
        }
        for start in (0..len).step_by(rate.get_block_len()) {
            (0..count).for_each(|sponge| self.queue(sponge, rate.get_block_len()).fill(0));
            self.absorb_pending();
            for (output, state) in outputs.chunks_mut(len).zip(&*self.states) {
                let block = &mut output[start..len.min(start + rate.get_block_len())];
                block.copy_from_slice(&state[..block.len()]);
            }
        }
    }

    fn flush_pending(&mut self, sponge: usize) {
        if self.chunks[..self.pending_count].iter().any(|chunk| chunk.sponge == sponge) {
            self.absorb_pending();
        }
    }

    /// Absorbs the pending chunks.
    fn absorb_pending(&mut self) {
        let pending_count = core::mem::take(&mut self.pending_count);
        let lane_count =
            Self::count_lanes(self.backend.get_geometry(), pending_count).min(self.lane_count);
        for first in (0..pending_count).step_by(lane_count) {
            self.absorb_together(first..pending_count.min(first + lane_count));
        }
    }

    fn absorb_together(&mut self, slot_range: Range<usize>) {
        let Self { backend, rate, .. } = *self;
        let (slots, chunks) =
            (&self.slots[slot_range.start * self.slot_len..], &self.chunks[slot_range]);
        let blocks = |chunk: &Chunk| rate.count_whole_blocks(chunk.end);
        let mut done = 0;
        // Lanes run until the shortest chunk ends, and what is left of the last one runs alone.
        while backend.get_geometry().lane_count > 1 {
            let unfinished = || chunks.iter().map(blocks).filter(|&blocks| blocks > done);
            let Some(next) = unfinished().min().filter(|_| unfinished().count() > 1) else { break };
            for (state, chunk) in self.running.iter_mut().zip(chunks) {
                *state = self.states[chunk.sponge];
            }
            let (states, bytes) =
                (self.running.as_flattened_mut(), &slots[done * rate.get_block_len()..]);
            let input = Input { rate, bytes, stride: self.slot_len, blocks: next - done };
            dispatch!(backend.hash, absorb_in_lanes(chunks.len(), states, &input));
            for (state, chunk) in
                self.running.iter().zip(chunks).filter(|(_, chunk)| blocks(chunk) >= next)
            {
                self.states[chunk.sponge] = *state;
            }
            done = next;
        }
        for (chunk, slot) in chunks.iter().zip(slots.chunks(self.slot_len)) {
            let (state, whole) =
                (&mut self.states[chunk.sponge], blocks(chunk) * rate.get_block_len());
            absorb_blocks(
                backend,
                rate,
                state,
                &slot[whole.min(done * rate.get_block_len())..whole],
            );
            xor_into(state, &slot[whole..chunk.end]);
            self.positions[chunk.sponge] = (chunk.end - whole) as u8;
        }
    }
}

fn absorb_in_lanes<U: HashUnit<Lanes: Pairs<U>>>(
    unit: U,
    count: usize,
    states: &mut [u8],
    input: &Input<'_>,
) {
    if const { U::SHUFFLES.is_some() } && count > U::Lanes::LANES {
        absorb_interleaved(unit, states, input);
    } else {
        absorb::<U, U::Lanes>(unit, states, input);
    }
}

fn absorb_interleaved<U: HashUnit<Lanes: Pairs<U>>>(unit: U, states: &mut [u8], input: &Input<'_>) {
    const { assert!(U::SHUFFLES.is_none() || PARTS * U::Lanes::LANES == MAX_WIDTH) };
    unit.run(inline!(move || {
        let (Input { rate, bytes, stride, blocks }, mut state) = (*input, Interleaved::new(unit));
        add_words(unit, &mut state, states, STATE_LEN, WORDS);
        for block in 0..blocks {
            let bytes = &bytes[block * rate.get_block_len()..];
            add_words(unit, &mut state, bytes, stride, rate.get_block_words());
            state.permute();
        }
        for pair in 0..WORDS.div_ceil(2) {
            let word = (2 * pair).min(WORDS - 2);
            let (low, high) = (state.get(word), state.get(word + 1));
            for part in 0..PARTS {
                let locate = |lane| (part * U::Lanes::LANES + lane) * STATE_LEN + 8 * word;
                let store = inline!(|lane: usize, pair| write_block(states, locate(lane), pair));
                Pairs::scatter_pairs([low[part], high[part]], store);
            }
        }
    }));
}

/// Adds an odd number of `words` to each state. Those of one start every `stride` bytes.
#[inline(always)]
fn add_words<U: HashUnit<Lanes: Pairs<U>>>(
    unit: U,
    state: &mut Interleaved<U>,
    bytes: &[u8],
    stride: usize,
    words: usize,
) {
    let mut rows = [[].as_slice(); MAX_WIDTH];
    for lane in 0..(PARTS * U::Lanes::LANES).min(MAX_WIDTH) {
        rows[lane] = &bytes[lane * stride..][..8 * words];
    }
    for pair in 0..words.div_ceil(2) {
        let (word, mut vectors) =
            ((2 * pair).min(words - 2), [[U::Lanes::splat(unit, 0); PARTS]; 2]);
        for part in 0..PARTS {
            let load =
                inline!(|lane: usize| read_block(rows[part * U::Lanes::LANES + lane], 8 * word));
            [vectors[0][part], vectors[1][part]] = Pairs::gather_pairs(unit, load);
        }
        // The last pair overlaps the one before it.
        if word == 2 * pair {
            state.add(word, vectors[0]);
        }
        state.add(word + 1, vectors[1]);
    }
}
