//! Products in GF(256), on vectors.
//!
//! Whatever the instructions, a product is a sum over some *parts* of a factor. So each factor is
//! split once, and a matrix product is the same loop on every unit.

use crate::arch::{Blocks, CipherUnit, Words};
use crate::field::ONES;
use crate::memory::{IS_COMPACT, read_block};
use crate::mqom::params::MAX_SECRET_LEN;

#[derive(Clone, Copy)]
pub(super) enum Method {
    /// One instruction multiplies.
    Native,
    /// Each nibble of the operand looks up a multiple of the factor, which is one byte to a block.
    Shuffles,
    /// Each bit of the factor masks the operand, and Horner's rule adds those up.
    Masks,
}

impl Method {
    /// Shuffles need factors that repeat one byte in each block, and pay only if those are stored.
    pub const fn select(has_byte_product: bool, has_shuffle: bool) -> Self {
        match (has_byte_product, has_shuffle && !IS_COMPACT) {
            (true, _) => Self::Native,
            (_, true) => Self::Shuffles,
            _ => Self::Masks,
        }
    }

    pub const fn count_factor_parts(self) -> usize {
        match self {
            Self::Native => 1,
            Self::Shuffles => 2,
            Self::Masks => 8,
        }
    }

    pub const fn count_operand_parts(self) -> usize {
        if let Self::Shuffles = self { 2 } else { 1 }
    }

    /// What one `part` of a factor applies to.
    #[inline(always)]
    pub fn get_operand_part<U: CipherUnit>(
        self,
        unit: U,
        bytes: U::Vector,
        part: usize,
    ) -> U::Vector {
        match self {
            Self::Shuffles => bytes >> (4 * part as u32) & U::Vector::splat(unit, 0x0f * ONES),
            _ => bytes,
        }
    }

    /// The first [`Self::count_factor_parts`] of the result count.
    #[inline(always)]
    pub fn split_factor<U: CipherUnit>(self, unit: U, mut bytes: U::Vector) -> [U::Vector; 8] {
        let mut parts = [U::Vector::splat(unit, 0); 8];
        let nibbles = U::Vector::broadcast(unit, 0x0f0e_0d0c_0b0a_0908_0706_0504_0302_0100);
        for bit in 0..8 {
            match self {
                Self::Native => parts[bit] = bytes,
                Self::Masks => parts[bit] = make_masks(unit, bytes, bit),
                Self::Shuffles => {
                    parts[bit / 4] = parts[bit / 4] ^ bytes & make_masks(unit, nibbles, bit % 4);
                    bytes = mul_by_x(unit, bytes);
                }
            }
        }
        parts
    }

    /// What one part of each side adds to their product.
    #[inline(always)]
    pub fn mul_parts<U: CipherUnit>(
        self,
        unit: U,
        operand: U::Vector,
        factor: U::Vector,
    ) -> U::Vector {
        match (self, const { U::BYTE_PRODUCT }) {
            (Self::Native, Some(product)) => product(unit, operand, factor),
            (Self::Shuffles, _) => factor.shuffle(operand),
            _ => operand & factor,
        }
    }

    /// Parts are added from the last to the first, and the `sum` so far passes through this before each.
    #[inline(always)]
    pub fn advance_sum<U: CipherUnit>(self, unit: U, sum: U::Vector) -> U::Vector {
        if let Self::Masks = self { mul_by_x(unit, sum) } else { sum }
    }
}

/// All ones in the bytes that have this `bit` set.
#[inline(always)]
fn make_masks<U: CipherUnit>(unit: U, bytes: U::Vector, bit: usize) -> U::Vector {
    let low_bits = U::Vector::splat(unit, 0x7f * ONES);
    (bytes >> bit as u32 & U::Vector::splat(unit, ONES)).wrapping_add(low_bits) ^ low_bits
}

#[inline(always)]
fn mul_by_x<U: CipherUnit>(unit: U, bytes: U::Vector) -> U::Vector {
    let overflow = make_masks(unit, bytes, 7) & U::Vector::splat(unit, 0x1b * ONES);
    (bytes & U::Vector::splat(unit, 0x7f * ONES)) << 1 ^ overflow
}

/// The most blocks in a row.
const MAX_BLOCKS: usize = MAX_SECRET_LEN.div_ceil(16);

/// Adds to each of `sums`, one every `spacing` bytes, the inner product of a row with `vector`.
///
/// The rows are `len` bytes each, and a multiple of four. They may be read on to the end of a
/// block, where `vector` has zeros.
pub fn add_row_products<U: CipherUnit>(
    unit: U,
    rows: &[u8],
    len: usize,
    vector: &[u8],
    sums: &mut [u8],
    spacing: usize,
) {
    unit.run(inline!(move || {
        let (method, zero) =
            (const { Method::select(U::BYTE_PRODUCT.is_some(), false) }, U::Vector::splat(unit, 0));
        let mut factors = [[zero; 8]; MAX_BLOCKS];
        let factors = &mut factors[..len.div_ceil(16)];
        for (block, factor) in factors.iter_mut().enumerate() {
            *factor = method
                .split_factor(unit, U::Vector::broadcast(unit, read_block(vector, 16 * block)));
        }
        for first in (0..sums.len().div_ceil(spacing)).step_by(U::Vector::BLOCKS) {
            let mut parts = [zero; 8];
            for (block, factor) in factors.iter().enumerate() {
                let operand = U::Vector::gather(unit, |row| {
                    read_block(rows, (first + row) * len + 16 * block)
                });
                for part in 0..method.count_factor_parts() {
                    parts[part] = parts[part] ^ method.mul_parts(unit, operand, factor[part]);
                }
            }
            let mut products = zero;
            for part in (0..method.count_factor_parts()).rev() {
                products = method.advance_sum(unit, products) ^ parts[part];
            }
            let [low, high] = Blocks::zip::<64>([products; 2]);
            let mut folded = low ^ high;
            for bits in [32, 16, 8] {
                folded = folded ^ folded >> bits;
            }
            folded.scatter(|row, block| sums[(first + row) * spacing] ^= block as u8);
        }
    }));
}
