//! The operations that a vector of 64-bit words must offer.

use core::ops::{BitAnd, BitXor, Range, Shl, Shr};

use super::target::MAX_LANES;

/// Independent 64-bit words, one in each lane, on the unit `U`.
///
/// The fused operations are the steps of Keccak. A unit overrides those that it has an
/// instruction for.
pub trait Words<U: Copy>:
    Copy
    + BitXor<Output = Self>
    + BitAnd<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// The number of lanes, a power of two.
    const LANES: usize;

    /// `word` in every lane.
    fn splat(unit: U, word: u64) -> Self;

    /// The first [`Self::LANES`] of `words`.
    fn load(unit: U, words: &[u64]) -> Self;

    /// Overwrites the first [`Self::LANES`] of `words`.
    fn store(self, words: &mut [u64]);

    /// All ones in `lanes`, and zero in the rest. If there is only one lane, it is among them.
    #[inline(always)]
    fn make_mask(unit: U, lanes: Range<usize>) -> Self {
        const { assert!(Self::LANES <= MAX_LANES) };
        static STEP: [[u64; MAX_LANES]; 2] = [[u64::MAX; MAX_LANES], [0; MAX_LANES]];
        if Self::LANES == 1 {
            return Self::splat(unit, u64::MAX);
        }
        let step = STEP.as_flattened();
        Self::load(unit, &step[MAX_LANES - lanes.end..])
            ^ Self::load(unit, &step[MAX_LANES - lanes.start..])
    }

    /// `self ^ (!b & c)`.
    fn chi(self, b: Self, c: Self) -> Self;

    /// The bits of `ones` where `self` has a one, and of `zeros` elsewhere.
    #[inline(always)]
    fn select(self, ones: Self, zeros: Self) -> Self {
        (ones & self).chi(self, zeros)
    }

    /// `self ^ b ^ c`.
    #[inline(always)]
    fn xor3(self, b: Self, c: Self) -> Self {
        self ^ b ^ c
    }

    /// `self ^ b.rotate_left(1)`.
    #[inline(always)]
    fn xor_rotated(self, b: Self) -> Self {
        self ^ (b << 1) ^ (b >> 63)
    }

    /// `(self ^ b).rotate_right(BITS)`, for `BITS` in 1..64.
    #[inline(always)]
    fn xor_then_rotate<const BITS: i32>(self, b: Self) -> Self {
        let sum = self ^ b;
        (sum >> BITS as u32) ^ (sum << (64 - BITS as u32))
    }
}

/// Exchanges the odd `BITS`-wide fields of `a` with the even ones of `b`.
#[inline(always)]
pub fn swap_by_shifts<U: Copy, V: Words<U>, const BITS: u32>(unit: U, a: V, b: V) -> [V; 2] {
    let even_fields = V::splat(unit, u64::MAX / ((1 << BITS) + 1));
    let difference = ((a >> BITS) ^ b) & even_fields;
    [a ^ (difference << BITS), b ^ difference]
}

/// Moves nothing, but on 32-bit Arm makes the compiler have `word` in a register at this point.
#[inline(always)]
pub fn pin_word(#[allow(unused_mut, reason = "only Arm needs it")] mut word: u32) -> u32 {
    #[cfg(all(target_arch = "arm", not(miri)))]
    // SAFETY: there is no instruction, and the register keeps its value.
    unsafe {
        core::arch::asm!("/* {} */", inout(reg) word, options(nostack, preserves_flags));
    }
    word
}
