//! The permutation of one state, for a 32-bit CPU whose instructions can rotate an operand.
//!
//! A word is two *halves*, its even bits and its odd bits, so that rotating it rotates each. ρ then
//! takes no instruction: a half is stored before the rotation that it is due, and whatever reads
//! it applies that.

use super::steps::{ROUND_CONSTANTS, WORDS, find_source};
use crate::arch::{Words, pin_word};

type State = [[u32; 2]; WORDS];

/// The bits by which each stored half has yet to be rotated left.
const PENDING: State = {
    macro_rules! get_distances {
        (0) => {
            [0; 2]
        };
        ($word:literal, $bits:literal) => {
            [find_source(2, 0, $bits).1 as u32, find_source(2, 1, $bits).1 as u32]
        };
    }
    let planes = [
        plane!(0, get_distances),
        plane!(1, get_distances),
        plane!(2, get_distances),
        plane!(3, get_distances),
        plane!(4, get_distances),
    ];
    *planes.as_flattened().first_chunk().unwrap()
};

const CONSTANTS: [[u32; 2]; 24] = {
    let (mut constants, mut round) = ([[0; 2]; 24], 0);
    while round < 24 {
        constants[round] = split_word(ROUND_CONSTANTS[round]);
        round += 1;
    }
    constants
};

/// `V` has one lane.
#[inline(never)]
pub fn permute<U: Copy, V: Words<U>>(unit: U, words: &mut [V; WORDS]) {
    let [mut state, mut next] = [[[0; 2]; WORDS]; 2];
    for ((halves, word), pending) in state.iter_mut().zip(&*words).zip(&PENDING) {
        let mut lane = [0];
        word.store(&mut lane);
        let [even, odd] = split_word(lane[0]);
        *halves = [even.rotate_right(pending[0]), odd.rotate_right(pending[1])];
    }
    for [first, second] in CONSTANTS.as_chunks().0 {
        apply_round(&state, &mut next, first);
        apply_round(&next, &mut state, second);
    }
    for (([even, odd], word), pending) in state.iter().zip(words).zip(&PENDING) {
        let halves = [even.rotate_left(pending[0]), odd.rotate_left(pending[1])];
        *word = V::splat(unit, join_halves(halves));
    }
}

#[inline(never)]
fn apply_round(state: &State, next: &mut State, constant: &[u32; 2]) {
    let mut parities = [[0; 2]; 5];
    unrolled!(|x| [0 1 2 3 4] {
        unrolled!(|half| [0 1] {
            unrolled!(|y| [0 1 2 3 4] { parities[x][half] ^= read_half(state, x + 5 * y, half) });
            parities[x][half] = pin_word(parities[x][half]);
        });
    });

    let mut effects = [[0; 5]; 2];
    unrolled!(|half| [0 1] {
        let (from, distance) = find_source(2, half, 1);
        macro_rules! mix {
            ($a:literal, $b:literal) => {
                parities[$a][half] ^ parities[$b][from].rotate_left(distance as u32)
            };
        }
        effects[half] = theta!(mix);
    });
    // Without these barriers the compiler keeps the words that it has read, on the stack.
    let state = core::hint::black_box(state);

    macro_rules! write_planes {
        ($($y:tt)+) => {$(
            unrolled!(|half| [0 1] { write_plane!($y, half) });
        )+};
    }
    macro_rules! write_plane {
        ($y:tt, $half:ident) => {{
            macro_rules! moved {
                (0) => {
                    moved!(0, 0)
                };
                ($word:literal, $bits:literal) => {{
                    let from = find_source(2, $half, $bits).0;
                    read_half(state, $word, from) ^ effects[from][$word % 5]
                }};
            }
            let (plane, pending) = (plane!($y, moved), |x: usize| PENDING[5 * $y + x][$half]);
            // χ, with each operand rotated to match the one that it is combined with.
            unrolled!(|a| [0 1 2 3 4] {
                let (b, c) = ((a + 1) % 5, (a + 2) % 5);
                let term = plane[c] & !plane[b].rotate_left(32 + pending(b) - pending(c));
                next[5 * $y + a][$half] = plane[a] ^ term.rotate_left(32 + pending(c) - pending(a));
            });
        }};
    }
    write_planes!(0 1 2 3 4);
    next[0] = [next[0][0] ^ constant[0], next[0][1] ^ constant[1]];
}

#[inline(always)]
fn read_half(state: &State, word: usize, half: usize) -> u32 {
    state[word][half].rotate_left(PENDING[word][half])
}

/// The even bits and the odd bits. Each exchange moves one bit of a position down by one.
#[inline(always)]
const fn split_word(word: u64) -> [u32; 2] {
    let mut halves = [word as u32, (word >> 32) as u32];
    unrolled!(|bits| [16 8 4 2 1] { halves = swap_fields(halves, bits) });
    halves
}

#[inline(always)]
const fn join_halves(mut halves: [u32; 2]) -> u64 {
    unrolled!(|bits| [1 2 4 8 16] { halves = swap_fields(halves, bits) });
    halves[0] as u64 | (halves[1] as u64) << 32
}

/// Exchanges the odd `bits`-wide fields of `a` with the even ones of `b`.
#[inline(always)]
const fn swap_fields([a, b]: [u32; 2], bits: usize) -> [u32; 2] {
    let difference = (a >> bits ^ b) & (u32::MAX / ((1 << bits) + 1));
    [a ^ difference << bits, b ^ difference]
}
