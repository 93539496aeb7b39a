//! AES's field GF(256), eight elements to a word, in constant time.

use core::ops::BitXor;

/// The low bit of every byte.
pub const ONES: u64 = u64::MAX / 255;

/// Eight elements, the first in the low byte.
#[derive(Clone, Copy, Default)]
pub struct Bytes(pub u64);

impl Bytes {
    pub const fn splat(byte: u8) -> Self {
        Self(ONES * byte as u64)
    }

    /// The GF(2)-linear map that sends bit `i` to `images[i]`.
    #[inline(always)]
    pub fn apply_linear_map<const N: usize>(self, images: [u8; N]) -> Self {
        Self((0..N).fold(0, |sum, i| sum ^ self.get_bits(i).wrapping_mul(images[i].into())))
    }

    #[inline(always)]
    pub fn mul_by_x(self) -> Self {
        Self((self.0 & (0x7f * ONES)) << 1 ^ self.get_bits(7).wrapping_mul(0x1b))
    }

    #[inline]
    pub fn mul(self, other: Self) -> Self {
        let term = |i| Self(self.0 & other.get_bits(i).wrapping_mul(0xff));
        (0..8).rev().fold(Self(0), |sum, i| sum.mul_by_x() ^ term(i))
    }

    #[inline(always)]
    fn get_bits(self, i: usize) -> u64 {
        self.0 >> i & ONES
    }
}

impl BitXor for Bytes {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}
