//! Short vectors over K, and the embedding of F.
//!
//! An element of GF(2¹⁶) is two neighbouring bytes, a₀ + a₁ν with ν² = ν + 0x20.

use core::ops::BitXor;

use crate::field::Bytes;
use crate::memory::xor_into;
use crate::mqom::params::MAX_SECRET_LEN;

/// Up to [`MAX_SECRET_LEN`] bytes of elements, in little-endian words.
#[derive(Clone, Copy)]
pub struct Vector([[u8; 8]; MAX_SECRET_LEN.div_ceil(8)]);

const LOW_BYTES: u64 = 0x00ff_00ff_00ff_00ff;

/// `elements · ν`.
#[inline(always)]
pub fn mul_by_nu(elements: Bytes) -> Bytes {
    let high = elements.0 >> 8 & LOW_BYTES;
    Bytes(high).apply_linear_map([0x20, 0x40, 0x80, 0x1b, 0x36, 0x6c, 0xd8, 0xab])
        ^ Bytes((elements.0 & LOW_BYTES ^ high) << 8)
}

impl Vector {
    pub const ZERO: Self = Self([[0; 8]; _]);

    /// `bytes`, and then zeros.
    pub fn read(bytes: &[u8]) -> Self {
        let mut vector = Self::ZERO;
        vector.as_bytes_mut()[..bytes.len()].copy_from_slice(bytes);
        vector
    }

    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_flattened()
    }

    pub fn as_bytes_mut(&mut self) -> &mut [u8] {
        self.0.as_flattened_mut()
    }

    #[inline(always)]
    fn map_words(mut self, map: impl Fn(u64) -> u64) -> Self {
        self.0.iter_mut().for_each(|word| *word = map(u64::from_le_bytes(*word)).to_le_bytes());
        self
    }

    pub fn mul_by_nu(self) -> Self {
        self.map_words(|word| mul_by_nu(Bytes(word)).0)
    }

    /// Its product with a public `factor`, which is below 256 over GF(256).
    #[inline(never)]
    pub fn mul_vartime(self, factor: u16) -> Self {
        let mul_by_byte = |byte: u8| {
            let (mut product, mut multiple) = (Self::ZERO, self);
            for bit in 0..8 {
                product = product
                    ^ multiple.map_words(|word| word & u64::from(byte >> bit & 1).wrapping_neg());
                multiple = multiple.map_words(|word| Bytes(word).mul_by_x().0);
            }
            product
        };
        match factor.to_le_bytes() {
            [low, 0] => mul_by_byte(low),
            [low, high] => mul_by_byte(low) ^ mul_by_byte(high).mul_by_nu(),
        }
    }

    /// For GF(2¹⁶): the vectors whose bytewise inner products with another give the two bytes of
    /// the inner product with this one. They hold the low, and the high, bytes of z and of z·ν.
    pub fn compute_duals(self) -> [Self; 2] {
        [0, 8].map(|shift| {
            self.map_words(|z| {
                z >> shift & LOW_BYTES | (mul_by_nu(Bytes(z)).0 >> shift & LOW_BYTES) << 8
            })
        })
    }
}

impl BitXor for Vector {
    type Output = Self;

    fn bitxor(mut self, other: Self) -> Self {
        xor_into(self.as_bytes_mut(), other.as_bytes());
        self
    }
}

/// Fills `output` with Σ 2ᵇ·(row b, lifted), for the rows that start every `stride` bytes.
pub fn sum_lifted_rows(field_bits: usize, rows: &[u8], stride: usize, output: &mut [u8]) {
    fn sum_rows<const BITS: usize>(rows: &[u8], stride: usize, output: &mut [[u8; 8]]) {
        output.fill([0; 8]);
        for row in rows.chunks(stride).rev() {
            let row = &row[..BITS * output.len()];
            for (index, word) in output.iter_mut().enumerate() {
                *word = (Bytes(u64::from_le_bytes(*word)).mul_by_x()
                    ^ lift_elements::<BITS>(row, index))
                .0
                .to_le_bytes();
            }
        }
    }
    match field_bits {
        1 => sum_rows::<1>(rows, stride, output.as_chunks_mut().0),
        4 => sum_rows::<4>(rows, stride, output.as_chunks_mut().0),
        _ => sum_rows::<8>(rows, stride, output.as_chunks_mut().0),
    }
}

/// Elements `8 · index` and on of a packed vector over a field of `BITS` bits, as bytes.
#[inline(always)]
fn lift_elements<const BITS: usize>(packed: &[u8], index: usize) -> Bytes {
    let mut bytes = [0; 8];
    bytes[..BITS].copy_from_slice(&packed[BITS * index..][..BITS]);
    let mut word = u64::from_le_bytes(bytes);
    // Move the upper half of each run of elements to its final offset.
    for (run, ones) in [(4, 0x0000_0001_0000_0001), (2, 0x0001_0001_0001_0001), (1, u64::MAX / 255)]
    {
        if BITS < 8 {
            word = (word | word << (run * (8 - BITS))) & (ones * ((1 << (run * BITS)) - 1));
        }
    }
    if BITS == 4 { Bytes(word).apply_linear_map([0x01, 0xe0, 0x5d, 0xb0]) } else { Bytes(word) }
}
