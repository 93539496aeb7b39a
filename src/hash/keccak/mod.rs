//! Keccak-f[1600] (FIPS 202, section 3), on many states at once.
//!
//! `steps` defines it. The other files lay those steps over a state: a lane for each state, or
//! where that makes rotations cheaper, a bit of each byte or a word in two halves.

#[macro_use]
mod steps;

mod in_halves;
mod in_lanes;
mod interleaved;

pub use interleaved::{Interleaved, PARTS};
pub use steps::WORDS;

use crate::arch::Words;

/// 32-bit Arm rotates an operand at no cost, except in the instruction set that has no atomics.
const HAS_ROTATED_OPERANDS: bool = cfg!(all(target_arch = "arm", target_has_atomic = "32"));

/// Permutes the state in each lane.
#[inline(always)]
pub fn permute<U: Copy, V: Words<U>>(unit: U, state: &mut [V; WORDS]) {
    match const { HAS_ROTATED_OPERANDS && V::LANES == 1 } {
        true => in_halves::permute(unit, state),
        false => in_lanes::permute(unit, state),
    }
}

#[test]
fn halves_match_the_keccak_crate() {
    let mut state = core::array::from_fn(|i| (i as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let mut expected = state;
    ::keccak::Keccak::new().with_f1600(|permute| permute(&mut expected));
    in_halves::permute((), &mut state);
    assert_eq!(state, expected);
}
