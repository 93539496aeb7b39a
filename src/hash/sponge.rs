//! One SHAKE on the back end's fastest lane, and the kernel that it shares with many.

use super::keccak::{self, WORDS};
use super::rate::{MAX_WORDS, MIN_WORDS, Rate};
use super::xof::Digest;
use crate::arch::{Backend, HashUnit, Pairs, dispatch};
use crate::memory::{Zeroable, read_block, write_block, xor_into};

/// The bytes in a state, whose words are little-endian.
pub(super) const STATE_LEN: usize = 8 * WORDS;

/// A SHAKE while it absorbs. It is not wiped, so a secret needs `with_secrets` around it.
#[derive(Clone)]
pub struct Sponge {
    pub(super) backend: Backend,
    pub(super) rate: Rate,
    pub(super) state: [u8; STATE_LEN],
    /// The bytes of the current block that have been added to the state.
    pub(super) position: usize,
}

impl Sponge {
    pub fn new(backend: Backend, rate: Rate) -> Self {
        Self { backend, rate, state: [0; STATE_LEN], position: 0 }
    }

    pub fn absorb(&mut self, mut bytes: &[u8]) -> &mut Self {
        let rate = self.rate;
        if self.position > 0 && self.position + bytes.len() >= rate.get_block_len() {
            let rest =
                bytes.split_off(..rate.get_block_len() - self.position).expect("enough bytes");
            xor_into(&mut self.state[self.position..], rest);
            self.permute();
        }
        let (whole, rest) =
            bytes.split_at(rate.count_whole_blocks(bytes.len()) * rate.get_block_len());
        self.absorb_blocks(whole);
        xor_into(&mut self.state[self.position..], rest);
        self.position += rest.len();
        self
    }

    pub fn absorb_parts(&mut self, parts: &[&[u8]]) -> &mut Self {
        parts.iter().fold(self, |sponge, part| sponge.absorb(part))
    }

    /// Ends the input, and fills `output` with the start of the hash.
    pub fn finish(&mut self, output: &mut [u8]) {
        self.pad();
        for block in output.chunks_mut(self.rate.get_block_len()) {
            self.permute();
            block.copy_from_slice(&self.state[..block.len()]);
        }
    }

    pub fn finish_digest<const L: usize>(&mut self) -> Digest<L> {
        let mut digest = Digest::ZEROED;
        self.finish(&mut digest);
        digest
    }

    pub(super) fn pad(&mut self) {
        self.state[self.position] ^= 0x1f;
        self.state[self.rate.get_block_len() - 1] ^= 0x80;
    }

    fn absorb_blocks(&mut self, blocks: &[u8]) {
        absorb_blocks(self.backend, self.rate, &mut self.state, blocks);
    }

    fn permute(&mut self) {
        self.absorb_blocks(&[0; 8 * MAX_WORDS][..self.rate.get_block_len()]);
        self.position = 0;
    }
}

/// Absorbs whole `blocks` into one `state`.
pub(super) fn absorb_blocks(backend: Backend, rate: Rate, state: &mut [u8], blocks: &[u8]) {
    let count = rate.count_whole_blocks(blocks.len());
    if count > 0 {
        let input = Input { rate, bytes: blocks, stride: 0, blocks: count };
        dispatch!(backend.hash, absorb_serially(state, &input));
    }
}

/// Some `blocks` for each lane, which start `stride` bytes after those of the lane before.
#[derive(Clone, Copy)]
pub(super) struct Input<'a> {
    pub rate: Rate,
    pub bytes: &'a [u8],
    pub stride: usize,
    pub blocks: usize,
}

fn absorb_serially<U: HashUnit<Serial: Pairs<U>>>(unit: U, state: &mut [u8], input: &Input<'_>) {
    absorb::<U, U::Serial>(unit, state, input);
}

/// Absorbs `input` into `states`, one for each lane.
pub(super) fn absorb<U: HashUnit, V: Pairs<U>>(unit: U, states: &mut [u8], input: &Input<'_>) {
    unit.run(inline!(move || {
        let Input { rate, bytes, stride, blocks } = *input;
        let states = &mut states[..V::LANES * STATE_LEN];
        let mut state = [V::splat(unit, 0); WORDS];
        unrolled!(|w| [0 2 4 6 8 10 12 14 16 18 20 22 23] {
            let pair = |lane| read_block(states, lane * STATE_LEN + 8 * w);
            [state[w], state[w + 1]] = V::gather_pairs(unit, pair);
        });
        for block in 0..blocks {
            let mut rows = [[].as_slice(); crate::arch::MAX_LANES];
            for lane in 0..V::LANES {
                rows[lane] =
                    &bytes[lane * stride + block * rate.get_block_len()..][..rate.get_block_len()];
            }
            macro_rules! pair {
                ($w:expr) => {
                    V::gather_pairs(unit, inline!(|lane| read_block(rows[lane], 8 * $w)))
                };
            }
            const { assert!(MIN_WORDS == 17 && MAX_WORDS == 21) };
            state[0] = state[0] ^ pair!(0)[0];
            unrolled!(|w| [1 3 5 7 9 11 13 15 17 19] {
                if w < MIN_WORDS || rate == Rate::Shake128 {
                    let [low, high] = pair!(w);
                    [state[w], state[w + 1]] = [state[w] ^ low, state[w + 1] ^ high];
                }
            });
            keccak::permute(unit, &mut state);
        }
        unrolled!(|w| [0 2 4 6 8 10 12 14 16 18 20 22 23] {
            let store = |lane, pair| write_block(states, lane * STATE_LEN + 8 * w, pair);
            V::scatter_pairs([state[w], state[w + 1]], store);
        });
    }));
}
