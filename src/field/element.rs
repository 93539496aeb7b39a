//! Single elements, and their bytes.

use core::ops::{Add, AddAssign};

use subtle::{Choice, ConstantTimeEq};

use crate::memory::Zeroable;

/// An element of GF(2^(64·L)). Bit `i` is the coefficient of Xⁱ.
#[derive(Clone, Copy)]
pub struct Gf<const L: usize>(pub [u64; L]);

/// An element as it is hashed and stored: little-endian.
pub type Encoded<const L: usize> = [[u8; 8]; L];

/// The whole elements in `bytes`.
pub fn as_encoded<const L: usize>(bytes: &[u8]) -> &[Encoded<L>] {
    bytes.as_chunks().0.as_chunks().0
}

/// The whole elements in `bytes`, to write to.
pub fn as_encoded_mut<const L: usize>(bytes: &mut [u8]) -> &mut [Encoded<L>] {
    bytes.as_chunks_mut().0.as_chunks_mut().0
}

/// The bytes of `elements`.
pub fn as_bytes<const L: usize>(elements: &[Encoded<L>]) -> &[u8] {
    elements.as_flattened().as_flattened()
}

/// The elements that `bytes` encodes.
pub fn read_elements<const L: usize>(
    bytes: &[u8],
) -> impl DoubleEndedIterator<Item = Gf<L>> + ExactSizeIterator {
    as_encoded(bytes).iter().map(Gf::decode)
}

/// Encodes `elements` at the start of `bytes`, as many as fit.
pub fn write_elements<const L: usize>(elements: impl IntoIterator<Item = Gf<L>>, bytes: &mut [u8]) {
    for (bytes, element) in as_encoded_mut(bytes).iter_mut().zip(elements) {
        *bytes = element.encode();
    }
}

impl<const L: usize> Gf<L> {
    pub const ZERO: Self = Self([0; L]);
    pub const ONE: Self = Self::from_degree(0);
    pub const BITS: usize = 64 * L;
    pub const BYTES: usize = 8 * L;

    /// The field polynomial is X^BITS + Xᵃ + Xᵇ + Xᶜ + 1 for these `[a, b, c]`.
    pub const MIDDLE_TERMS: [u32; 3] = match L {
        1 => [4, 3, 1],
        2 | 3 => [7, 2, 1],
        4 => [10, 5, 2],
        6 => [12, 3, 2],
        9 => [13, 4, 3],
        12 => [19, 17, 4],
        _ => panic!("no field of this size is defined"),
    };

    /// X^BITS, reduced.
    pub const OVERFLOW: u64 = {
        let [a, b, c] = Self::MIDDLE_TERMS;
        1 << a | 1 << b | 1 << c | 1
    };

    /// X^`degree`.
    pub const fn from_degree(degree: usize) -> Self {
        let mut limbs = [0; L];
        limbs[degree / 64] = 1 << (degree % 64);
        Self(limbs)
    }

    #[inline(always)]
    pub fn decode(bytes: &Encoded<L>) -> Self {
        Self(bytes.map(u64::from_le_bytes))
    }

    #[inline(always)]
    pub fn encode(self) -> Encoded<L> {
        self.0.map(u64::to_le_bytes)
    }

    /// The element whose encoding starts with `bytes`, whole limbs, and goes on with zeros.
    pub fn read(bytes: &[u8]) -> Self {
        let mut element = Self::ZERO;
        for (limb, bytes) in element.0.iter_mut().zip(bytes.as_chunks().0) {
            *limb = u64::from_le_bytes(*bytes);
        }
        element
    }

    pub fn is_zero(self) -> Choice {
        self.0.iter().fold(0, |any, limb| any | limb).ct_eq(&0)
    }

    /// `self + other`, for constants.
    #[inline(always)]
    pub const fn add_const(mut self, other: Self) -> Self {
        let mut i = 0;
        while i < L {
            self.0[i] ^= other.0[i];
            i += 1;
        }
        self
    }

    /// `self · X`.
    #[inline(always)]
    pub const fn mul_by_x(mut self) -> Self {
        let mut carry = Self::OVERFLOW & (self.0[L - 1] >> 63).wrapping_neg();
        let mut i = 0;
        while i < L {
            (self.0[i], carry) = ((self.0[i] << 1) ^ carry, self.0[i] >> 63);
            i += 1;
        }
        self
    }
}

impl<const L: usize> Zeroable for Gf<L> {
    const ZEROED: Self = Self::ZERO;
}

impl<const L: usize> Add for Gf<L> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.add_const(other)
    }
}

impl<const L: usize> AddAssign for Gf<L> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = self.add_const(other);
    }
}
