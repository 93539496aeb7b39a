//! Searching for a counter whose hash has some zero bits. It is all public, and in variable time.

use super::keccak::{self, Interleaved, PARTS, WORDS};
use super::sponge::Sponge;
use crate::arch::{HashUnit, MAX_LANES, Words, declassify, dispatch};

/// The words of a hash that `is_acceptable` gets.
const OUTPUT_WORDS: usize = 10;

/// Bits of a hash that must be zero. They lie within one word.
#[derive(Clone, Copy)]
pub struct ZeroBits {
    pub first: usize,
    pub count: usize,
}

impl ZeroBits {
    pub fn check_zero_bits(self, hash: &[u8]) -> bool {
        (self.first..self.first + self.count).all(|bit| hash[bit / 8] >> (bit % 8) & 1 == 0)
    }

    /// Where they are in their word.
    fn get_mask(self) -> u64 {
        ((1 << self.count) - 1) << (self.first % 64)
    }
}

struct Search<'a> {
    /// The state before its last permutation, with a counter of zero.
    state: [u64; WORDS],
    /// The byte at which the counter starts.
    position: usize,
    zeros: ZeroBits,
    is_acceptable: &'a mut dyn FnMut(&[u8]) -> bool,
}

impl Search<'_> {
    /// The word of the state that holds `counter`.
    fn insert_counter(&self, counter: u64) -> u64 {
        self.state[self.position / 8] ^ counter << (self.position % 8 * 8)
    }
}

impl Sponge {
    /// The least counter such that the hash of the input so far, the counter's four bytes and
    /// `suffix` has `zeros`, and the start of that hash `is_acceptable`.
    ///
    /// The input so far becomes public.
    pub fn grind_vartime(
        mut self,
        suffix: &[u8],
        zeros: ZeroBits,
        is_acceptable: &mut dyn FnMut(&[u8]) -> bool,
    ) -> u32 {
        debug_assert!(zeros.first % 64 + zeros.count <= 64 && zeros.first / 64 < OUTPUT_WORDS);
        let (backend, position) = (self.backend, self.position);
        assert!(position % 8 <= 4 && position + 4 + suffix.len() < self.rate.get_block_len());
        self.absorb(&[0; 4]).absorb(suffix).pad();
        declassify(&mut self.state);
        let state = core::array::from_fn(|w| u64::from_le_bytes(self.state.as_chunks().0[w]));
        let search = &mut Search { state, position, zeros, is_acceptable };
        dispatch!(backend.hash, search_counters(search))
    }
}

fn search_counters<U: HashUnit>(unit: U, search: &mut Search<'_>) -> u32 {
    if const { U::SHUFFLES.is_some() } {
        search_interleaved(unit, search)
    } else {
        search_in_lanes(unit, search)
    }
}

fn search_interleaved<U: HashUnit>(unit: U, search: &mut Search<'_>) -> u32 {
    unit.run(inline!(move || {
        let (lanes, zeros) = (U::Lanes::LANES, search.zeros);
        let (mut input, mut state) = (Interleaved::new(unit), Interleaved::new(unit));
        for w in 0..WORDS {
            input.set(w, [U::Lanes::splat(unit, search.state[w]); PARTS]);
        }
        let mut base = 0;
        loop {
            let mut words = [[0; MAX_LANES]; PARTS];
            for index in 0..PARTS * lanes {
                words[index / lanes][index % lanes] = search.insert_counter(base + index as u64);
            }
            let mut vectors = [U::Lanes::splat(unit, 0); PARTS];
            for part in 0..PARTS {
                vectors[part] = U::Lanes::load(unit, &words[part]);
            }
            state.copy_from(&input);
            state.set(search.position / 8, vectors);
            state.permute();
            let tested = state.get(zeros.first / 64);
            for part in 0..PARTS {
                tested[part].store(&mut words[part]);
                for lane in (0..lanes).filter(|&lane| words[part][lane] & zeros.get_mask() == 0) {
                    let mut output = [[0; MAX_LANES]; OUTPUT_WORDS];
                    for w in 0..OUTPUT_WORDS {
                        state.get(w)[part].store(&mut output[w]);
                    }
                    if test_candidate(search, &output, lane) {
                        return (base + (part * lanes + lane) as u64) as u32;
                    }
                }
            }
            base += (PARTS * lanes) as u64;
        }
    }))
}

fn search_in_lanes<U: HashUnit>(unit: U, search: &mut Search<'_>) -> u32 {
    unit.run(inline!(move || {
        let (first, mask, word) =
            (search.zeros.first, search.zeros.get_mask(), search.position / 8);
        let mut input = [[0; MAX_LANES]; WORDS];
        for w in 0..WORDS {
            U::Lanes::splat(unit, search.state[w]).store(&mut input[w]);
        }
        let mut output = [[0; MAX_LANES]; OUTPUT_WORDS];
        let mut state = [U::Lanes::splat(unit, 0); WORDS];
        let mut counter = 0_u64;
        loop {
            // A step ahead, so that the loads need not wait for these narrow stores.
            for w in 0..WORDS {
                state[w] = U::Lanes::load(unit, &input[w]);
            }
            for lane in 0..U::Lanes::LANES {
                input[word][lane] = search.insert_counter(counter + lane as u64);
            }
            if let Some(base) = counter.checked_sub(U::Lanes::LANES as u64) {
                keccak::permute(unit, &mut state);
                for w in 0..OUTPUT_WORDS {
                    state[w].store(&mut output[w]);
                }
                for lane in 0..U::Lanes::LANES {
                    if output[first / 64][lane] & mask == 0 && test_candidate(search, &output, lane)
                    {
                        return (base + lane as u64) as u32;
                    }
                }
            }
            counter += U::Lanes::LANES as u64;
        }
    }))
}

#[cold]
fn test_candidate(
    search: &mut Search<'_>,
    output: &[[u64; MAX_LANES]; OUTPUT_WORDS],
    lane: usize,
) -> bool {
    (search.is_acceptable)(output.map(|words| words[lane].to_le_bytes()).as_flattened())
}
