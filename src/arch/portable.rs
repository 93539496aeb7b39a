//! Plain `u64` arithmetic: safe, constant-time, and available everywhere.

#![forbid(unsafe_code)]

use super::units::{HashUnit, MatrixUnit, MultiplyUnit, Unit};
use super::words::Words;

/// The back end that needs nothing of the CPU.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl_tier!(Portable: hash Portable, multiply Portable, matrix Portable);

impl Portable {
    pub fn detect() -> Option<Self> {
        Some(Self)
    }
}

impl Unit for Portable {
    #[inline(never)]
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }
}

impl<U: Copy> Words<U> for u64 {
    const LANES: usize = 1;

    #[inline(always)]
    fn splat(_: U, word: u64) -> Self {
        word
    }

    #[inline(always)]
    fn load(_: U, words: &[u64]) -> Self {
        words[0]
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[0] = self;
    }

    #[inline(always)]
    fn chi(self, b: Self, c: Self) -> Self {
        self ^ (!b & c)
    }

    #[inline(always)]
    fn xor_rotated(self, b: Self) -> Self {
        self ^ b.rotate_left(1)
    }

    #[inline(always)]
    fn xor_then_rotate<const BITS: i32>(self, b: Self) -> Self {
        (self ^ b).rotate_right(BITS as u32)
    }
}

impl HashUnit for Portable {
    type Lanes = u64;
    type Serial = u64;
}

impl MatrixUnit for Portable {
    type Vector = u64;
}

impl MultiplyUnit for Portable {
    type Vector = u64;
    type Product = u128;

    #[inline(never)]
    fn clmul(self, a: u64, b: u64) -> u128 {
        if cfg!(target_pointer_width = "64") {
            multiply_words(a, b)
        } else {
            multiply_by_halves(a, b)
        }
    }

    #[inline(always)]
    fn add_products(a: u128, b: u128) -> u128 {
        a ^ b
    }

    #[inline(always)]
    fn split_product(product: u128) -> [u64; 2] {
        [product as u64, (product >> 64) as u64]
    }
}

/// A one in every fourth bit.
const COMB: u128 = u128::MAX / 15;

/// Integer multiplication, on operands thinned to every fourth bit so that carries fall in the
/// gaps. A gap holds a count up to 15, so the low four bits of `a` go separately.
#[inline(always)]
fn multiply_words(a: u64, b: u64) -> u128 {
    let thinned = inline!(|word: u64, offset: usize| u128::from(word & ((COMB as u64) << offset)));
    let mut product = 0;
    unrolled!(|offset| ..4 => {
        let mut counts = 0;
        unrolled!(|i| ..4 => {
            counts ^= thinned(a & !15, i).wrapping_mul(thinned(b, (offset + 4 - i) % 4));
        });
        product ^= counts & (COMB << offset);
        product ^= u128::from(a & 15).wrapping_mul(thinned(b, offset));
    });
    product
}

/// Karatsuba's identity, for a CPU whose multiplier takes 32 bits.
#[inline(always)]
fn multiply_by_halves(a: u64, b: u64) -> u128 {
    let [a0, a1, b0, b1] = [a as u32, (a >> 32) as u32, b as u32, (b >> 32) as u32];
    let (low, high) = (multiply_halves(a0, b0), multiply_halves(a1, b1));
    let middle = multiply_halves(a0 ^ a1, b0 ^ b1) ^ low ^ high;
    u128::from(low) ^ u128::from(middle) << 32 ^ u128::from(high) << 64
}

/// [`multiply_words`] on 32 bits, where a count is at most 8.
#[inline(never)]
fn multiply_halves(a: u32, b: u32) -> u64 {
    let thinned = inline!(|word: u32, offset: usize| u64::from(word & ((COMB as u32) << offset)));
    let count = inline!(|i: usize, j: usize| thinned(a, i).wrapping_mul(thinned(b, j)));
    // Two products whose offsets differ by four peak in different gaps. Their integer sum stays
    // within 15, and takes one multiply-accumulate instruction.
    let counts = [
        count(0, 0).wrapping_add(count(1, 3)) ^ count(2, 2) ^ count(3, 1),
        count(0, 1).wrapping_add(count(2, 3)) ^ count(1, 0).wrapping_add(count(3, 2)),
        count(0, 2).wrapping_add(count(3, 3)) ^ count(1, 1) ^ count(2, 0),
        count(0, 3) ^ count(1, 2) ^ count(2, 1) ^ count(3, 0),
    ];
    let mut product = 0;
    unrolled!(|offset| ..4 => { product ^= counts[offset] & (COMB as u64) << offset });
    product
}

#[test]
fn both_multipliers_match_the_definition() {
    let words = (0..200).map(|i: u64| (i * i).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let words = words.chain([u64::MAX, u32::MAX.into(), u64::MAX << 32]);
    for (a, b) in words.clone().flat_map(|a| words.clone().map(move |b| (a, b))) {
        let expected = (0..64).fold(0, |sum, bit| sum ^ u128::from(a * (b >> bit & 1)) << bit);
        assert_eq!([multiply_words(a, b), multiply_by_halves(a, b)], [expected; 2]);
    }
}
