//! Public bit matrices, in a form that every back end reads.

use super::element::Gf;
use super::transpose::{load_vectors, store_vectors, transpose};
use crate::arch::{Aligned, Backend, MatrixUnit, Words, dispatch};
use crate::memory::Zeroable;

/// What one input limb adds to one output limb, as 8×8 blocks.
///
/// Word `8 * j + i` is the block from input byte `i` to output byte `j`. Its byte `7 - k` selects
/// the input bits that add up to output bit `k`.
pub(super) type Tile = Aligned<64>;

/// A GF(2)-linear map on field elements, as tiles indexed `[input limb][output limb]`.
#[derive(Clone)]
pub struct Matrix<const L: usize>(pub(super) [[Tile; L]; L]);

/// Each limb of the images of the 64 bits of one input limb, each in its [`get_image_column`].
pub(super) type Images<const L: usize> = [Aligned<64>; L];

/// Where the image of a limb's `bit` lies: the order in which transposing across vectors is enough
/// to make blocks.
pub(super) const fn get_image_column(bit: usize) -> usize {
    bit % 8 * 8 + bit / 8
}

#[inline(always)]
pub(super) fn arrange_images<const L: usize>(
    images: &mut Images<L>,
    mut image: impl FnMut(usize) -> Gf<L>,
) {
    for byte in 0..8 {
        for bit in 8 * byte..8 * byte + 8 {
            for (row, word) in images.iter_mut().zip(image(bit).0) {
                row.0[get_image_column(bit)] = word;
            }
        }
    }
}

impl<const L: usize> Zeroable for Matrix<L> {
    const ZEROED: Self = Self(Zeroable::ZEROED);
}

impl<const L: usize> Matrix<L> {
    /// Adds the map that sends Xʳ to `image(r)`, which is called in order.
    #[inline]
    pub fn add_map(&mut self, backend: Backend, mut image: impl FnMut(usize) -> Gf<L>) {
        let mut images = Images::<L>::ZEROED;
        for (limb, tiles) in self.0.iter_mut().enumerate() {
            arrange_images(&mut images, |bit| image(64 * limb + bit));
            for (tile, row) in tiles.iter_mut().zip(&images) {
                dispatch!(backend.matrix, add_to_tile(tile, row));
            }
        }
    }

    /// Σ Mᵢ·xᵢ, for secret xᵢ.
    #[inline(never)]
    pub fn apply_sum(backend: Backend, matrices: &[Self], inputs: &[Gf<L>]) -> Gf<L> {
        let mut masked = [Tile::ZEROED; L];
        for (matrix, input) in matrices.iter().zip(inputs) {
            for (tiles, limb) in matrix.0.iter().zip(input.0) {
                dispatch!(backend.matrix, add_masked(&mut masked, tiles, limb));
            }
        }
        Gf(masked.each_ref().map(fold_parities))
    }

    /// M·x, for secret x.
    pub fn apply(&self, backend: Backend, input: Gf<L>) -> Gf<L> {
        Self::apply_sum(backend, core::slice::from_ref(self), &[input])
    }
}

/// Adds to `sums` the blocks of `tiles`, with the bits of `input` applied to each of their bytes.
fn add_masked<U: MatrixUnit>(unit: U, sums: &mut [Tile], tiles: &[Tile], input: u64) {
    unit.run(inline!(move || {
        let repeated = input.to_le_bytes().map(|byte| u64::from_ne_bytes([byte; 8]));
        for (sum, tile) in sums.iter_mut().zip(tiles) {
            for at in (0..64).step_by(U::Vector::LANES) {
                let term = U::Vector::load(unit, &tile.0[at..])
                    & U::Vector::load(unit, &repeated[at % 8..]);
                (U::Vector::load(unit, &sum.0[at..]) ^ term).store(&mut sum.0[at..]);
            }
        }
    }));
}

/// Transposes the bits of 64 `images`, then their bytes, which makes blocks of them.
pub(super) fn add_to_tile<U: MatrixUnit>(unit: U, tile: &mut Tile, images: &Aligned<64>) {
    unit.run(inline!(move || {
        let stride = 8 / U::Vector::LANES;
        for first in 0..stride {
            let mut bits =
                transpose::<U, 4, 2, 1>(unit, load_vectors(unit, &images.0, first, stride));
            bits.reverse();
            let blocks = transpose::<U, 32, 16, 8>(unit, bits);
            let mut sums = load_vectors(unit, &tile.0, first, stride);
            for j in 0..8 {
                sums[j] = sums[j] ^ blocks[j];
            }
            store_vectors::<U>(sums, &mut tile.0, first, stride);
        }
    }));
}

/// The limb whose bit `8 * j + k` is the parity of byte `7 - k` over the blocks of output byte `j`.
#[inline(never)]
fn fold_parities(tile: &Tile) -> u64 {
    tile.0.as_chunks::<8>().0.iter().rev().fold(0, |limb, blocks| {
        let mut sum = blocks.iter().fold(0, |sum, block| sum ^ block);
        sum ^= sum >> 4;
        sum ^= sum >> 2;
        sum ^= sum >> 1;
        // The product lines up the low bit of each byte in the top byte.
        limb << 8 | (sum & 0x0101_0101_0101_0101).wrapping_mul(0x8040_2010_0804_0201) >> 56
    })
}
