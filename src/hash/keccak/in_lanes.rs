//! The permutation, with one state in each lane.

use super::steps::{ROUND_CONSTANTS, WORDS, chi};
use crate::arch::Words;

#[inline(always)]
pub fn permute<U: Copy, V: Words<U>>(unit: U, state: &mut [V; WORDS]) {
    // Two rounds per iteration halve the copies that put π's results back in their registers.
    for &[first, second] in ROUND_CONSTANTS.as_chunks().0 {
        let between = apply_round(state, V::splat(unit, first));
        *state = apply_round(&between, V::splat(unit, second));
    }
}

#[inline(always)]
fn apply_round<U: Copy, V: Words<U>>(a: &[V; WORDS], constant: V) -> [V; WORDS] {
    macro_rules! word {
        ($index:expr) => {
            a[$index]
        };
    }
    let (c4, c3, c0) = (parity!(word, 4), parity!(word, 3), parity!(word, 0));
    let (c2, c1) = (parity!(word, 2), parity!(word, 1));
    let c = [c0, c1, c2, c3, c4];
    macro_rules! mix {
        ($a:literal, $b:literal) => {
            c[$a].xor_rotated(c[$b])
        };
    }
    let d = theta!(mix);
    macro_rules! moved {
        (0) => {
            a[0] ^ d[0]
        };
        ($word:literal, $bits:literal) => {
            a[$word].xor_then_rotate::<{ 64 - $bits }>(d[$word % 5])
        };
    }

    // Each plane is rotated a step ahead of its χ, which hides the rotations' latency.
    let (b0, b1) = (plane!(0, moved), plane!(1, moved));
    let (e0, b2) = (chi(b0), plane!(2, moved));
    let (e1, b3) = (chi(b1), plane!(3, moved));
    let (e2, b4) = (chi(b2), plane!(4, moved));
    let (e3, e4) = (chi(b3), chi(b4));

    #[rustfmt::skip]
    let next = [
        e0[0] ^ constant, e0[1], e0[2], e0[3], e0[4],
        e1[0], e1[1], e1[2], e1[3], e1[4],
        e2[0], e2[1], e2[2], e2[3], e2[4],
        e3[0], e3[1], e3[2], e3[3], e3[4],
        e4[0], e4[1], e4[2], e4[3], e4[4],
    ];
    next
}
