//! The permutation, laid out so that a rotation is one byte shuffle and not two shifts and an OR.
//!
//! A word of four vectors' worth of states is cut into four *parts*. Bit `4 * q + p` of every
//! state lies in byte `q` of part `p`, where each of eight states has one bit; the other half of
//! the vector does the same for eight more. To rotate by `4 * n + 1`, say, is then to rename the
//! parts and to move their bytes `n` or `n + 1` positions. That saves a third of the instructions.

use core::hint::black_box;

use super::steps::{ROUND_CONSTANTS, WORDS, chi, find_source};
use crate::arch::{HashUnit, Shuffles, Words, swap_by_shifts};

pub const PARTS: usize = 4;

type Word<U> = [<U as HashUnit>::Lanes; PARTS];

/// [`PARTS`] times as many states as a vector has lanes.
pub struct Interleaved<U: HashUnit> {
    unit: U,
    /// Each round reads one of these and writes the other.
    states: [[Word<U>; WORDS]; 2],
}

impl<U: HashUnit> Interleaved<U> {
    #[inline(always)]
    pub fn new(unit: U) -> Self {
        Self { unit, states: [[[U::Lanes::splat(unit, 0); PARTS]; WORDS]; 2] }
    }

    #[inline(always)]
    pub fn clear(&mut self, word: usize) {
        self.states[0][word] = [U::Lanes::splat(self.unit, 0); PARTS];
    }

    #[inline(always)]
    pub fn copy_from(&mut self, other: &Self) {
        self.states[0] = other.states[0];
    }

    /// Sets a word of every state, from vectors with a state in each lane.
    #[inline(always)]
    pub fn set(&mut self, word: usize, vectors: Word<U>) {
        self.states[0][word] = self.interleave(vectors);
    }

    /// Adds to a word of every state.
    #[inline(always)]
    pub fn add(&mut self, word: usize, vectors: Word<U>) {
        let parts = self.interleave(vectors);
        for part in 0..PARTS {
            self.states[0][word][part] = self.states[0][word][part] ^ parts[part];
        }
    }

    #[inline(always)]
    fn interleave(&self, [a, b, c, d]: Word<U>) -> Word<U> {
        // Bits 2, 1 and 0 of a position in the word are swapped with those of the state's index.
        let [a, c] = (get_shuffles::<U>().zip)(swap_by_shifts::<_, _, 4>(self.unit, a, c));
        let [b, d] = (get_shuffles::<U>().zip)(swap_by_shifts::<_, _, 4>(self.unit, b, d));
        self.transpose_pairs([a, b, c, d])
    }

    /// Undoes [`Self::set`].
    #[inline(always)]
    pub fn get(&self, word: usize) -> Word<U> {
        let [a, b, c, d] = self.transpose_pairs(self.states[0][word]);
        let ([a, c], [b, d]) =
            ((get_shuffles::<U>().unzip)([a, c]), (get_shuffles::<U>().unzip)([b, d]));
        let [a, c] = swap_by_shifts::<_, _, 4>(self.unit, a, c);
        let [b, d] = swap_by_shifts::<_, _, 4>(self.unit, b, d);
        [a, b, c, d]
    }

    /// Transposes 4×4 cells of bits across the vectors.
    #[inline(always)]
    fn transpose_pairs(&self, [a, b, c, d]: Word<U>) -> Word<U> {
        let [a, c] = swap_by_shifts::<_, _, 2>(self.unit, a, c);
        let [b, d] = swap_by_shifts::<_, _, 2>(self.unit, b, d);
        let [a, b] = swap_by_shifts::<_, _, 1>(self.unit, a, b);
        let [c, d] = swap_by_shifts::<_, _, 1>(self.unit, c, d);
        [a, b, c, d]
    }

    #[inline(always)]
    pub fn permute(&mut self) {
        let [state, next] = &mut self.states;
        let (mut state, mut next) = (state, next);
        let mut parities = [state[0]; 5];
        for x in 0..5 {
            for part in 0..PARTS {
                macro_rules! word {
                    ($index:expr) => {
                        state[$index][part]
                    };
                }
                parities[x][part] = parity!(word, x);
            }
        }
        // The number of rounds is even, so the last one writes the first state.
        for constant in &CONSTANTS {
            let effects = [
                compute_theta_effect::<U, 0>(&parities),
                compute_theta_effect::<U, 1>(&parities),
                compute_theta_effect::<U, 2>(&parities),
                compute_theta_effect::<U, 3>(&parities),
            ];
            let mut round = Round { unit: self.unit, state, next, effects, constant };
            round.write_part::<0>(&mut parities);
            round.write_part::<1>(&mut parities);
            round.write_part::<2>(&mut parities);
            round.write_part::<3>(&mut parities);
            (state, next) = (next, state);
        }
    }
}

#[inline(always)]
fn get_shuffles<U: HashUnit>() -> Shuffles<U::Lanes> {
    U::SHUFFLES.expect("only a unit with shuffles interleaves")
}

/// One part of what θ adds to each column.
#[inline(always)]
fn compute_theta_effect<U: HashUnit, const PART: usize>(parities: &[Word<U>; 5]) -> [U::Lanes; 5] {
    let (from, distance) = const { find_source(PARTS, PART, 1) };
    macro_rules! mix {
        ($a:literal, $b:literal) => {
            parities[$a][PART] ^ (get_shuffles::<U>().rotate)(parities[$b][from], distance)
        };
    }
    theta!(mix)
}

struct Round<'a, U: HashUnit> {
    unit: U,
    state: &'a [Word<U>; WORDS],
    next: &'a mut [Word<U>; WORDS],
    effects: [[U::Lanes; 5]; PARTS],
    constant: &'a [[u64; 4]; PARTS],
}

impl<U: HashUnit> Round<'_, U> {
    /// Writes one part of the next state, and of its parities.
    #[inline(always)]
    fn write_part<const PART: usize>(&mut self, parities: &mut [Word<U>; 5]) {
        macro_rules! moved {
            (0) => {
                moved!(0, 0)
            };
            ($word:literal, $bits:literal) => {{
                let (from, distance) = const { find_source(PARTS, PART, $bits) };
                let mixed = self.state[$word][from] ^ self.effects[from][$word % 5];
                (get_shuffles::<U>().rotate)(mixed, distance)
            }};
        }
        let mut sums = chi(plane!(0, moved));
        sums[0] = sums[0] ^ U::Lanes::load(self.unit, &self.constant[PART]);
        self.store::<PART>(0, sums);
        macro_rules! planes {
            ($($y:tt),+) => {$(
                let plane = chi(plane!($y, moved));
                for x in 0..5 {
                    sums[x] = (get_shuffles::<U>().pin_to_register)(sums[x] ^ plane[x]);
                }
                self.store::<PART>($y, plane);
            )+};
        }
        planes!(1, 2, 3, 4);
        for x in 0..5 {
            parities[x][PART] = sums[x];
        }
    }

    #[inline(always)]
    fn store<const PART: usize>(&mut self, y: usize, plane: [U::Lanes; 5]) {
        for x in 0..5 {
            self.next[5 * y + x][PART] = plane[x];
        }
        // Without this barrier the compiler delays these stores, and spills registers.
        black_box(());
    }
}

/// ι's constants, in parts, for vectors of up to 256 bits.
static CONSTANTS: [[[u64; 4]; PARTS]; 24] = {
    let mut constants = [[[0; 4]; PARTS]; 24];
    let mut index = 0;
    while index < 24 * 64 {
        let (round, bit) = (index / 64, index % 64);
        let byte = ((ROUND_CONSTANTS[round] >> bit & 1) * 0xff) << (bit / PARTS % 8 * 8);
        constants[round][bit % PARTS][bit / 32] |= byte;
        constants[round][bit % PARTS][bit / 32 + 2] |= byte;
        index += 1;
    }
    constants
};
