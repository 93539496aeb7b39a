//! An invertible matrix, from a public square of random bits.

use core::array;
use core::cmp::Ordering;

use super::element::{Encoded, Gf};
use super::matrix::{Images, Matrix, Tile, add_to_tile, arrange_images, get_image_column};
use super::transpose::{load_vectors, store_vectors, transpose};
use crate::arch::{Backend, BlockProduct, MatrixUnit, Words, dispatch};
use crate::memory::Zeroable;

impl<const L: usize> Matrix<L> {
    /// Makes a zeroed matrix the map x ↦ L·(U·x). Both triangles send Xʳ to Xʳ plus some bits of
    /// `square[r]`: those below r for U, and those above r for L.
    pub fn set_from_triangles_vartime(&mut self, backend: Backend, square: &[[Encoded<L>; 64]; L]) {
        dispatch!(backend.matrix, multiply(backend, self, square));
    }
}

fn multiply<U: MatrixUnit, const L: usize>(
    unit: U,
    backend: Backend,
    matrix: &mut Matrix<L>,
    square: &[[Encoded<L>; 64]; L],
) {
    if const { U::BLOCK_PRODUCT.is_some() } {
        multiply_by_blocks(unit, matrix, square);
    } else if const { L == 3 && U::Vector::LANES >= 4 } {
        multiply_by_tables::<U, L, 4>(unit, backend, matrix, square);
    } else {
        multiply_by_tables::<U, L, L>(unit, backend, matrix, square);
    }
}

/// The limb of an image that has the `diagonal` bit, in U.
#[inline(always)]
fn mask_upper(word: u64, diagonal: u64) -> u64 {
    word & (diagonal - 1) | diagonal
}

/// Likewise in L.
#[inline(always)]
fn mask_lower(word: u64, diagonal: u64) -> u64 {
    word & !(diagonal - 1) | diagonal
}

/// The diagonal bit of the image in each column.
const DIAGONAL: [u64; 64] = {
    let (mut diagonal, mut bit) = ([0; 64], 0);
    while bit < 64 {
        diagonal[get_image_column(bit)] = 1 << bit;
        bit += 1;
    }
    diagonal
};

/// Multiplies the triangles' 8×8 blocks, and skips the tiles that are zero.
fn multiply_by_blocks<U: MatrixUnit, const L: usize>(
    unit: U,
    matrix: &mut Matrix<L>,
    square: &[[Encoded<L>; 64]; L],
) {
    unit.run(inline!(|| {
        let product: BlockProduct<_, _> = const { U::BLOCK_PRODUCT }.expect("it was checked");
        let (mut left, mut images) = (Matrix::<L>::ZEROED, Images::<L>::ZEROED);
        for input in 0..L {
            arrange_images(&mut images, |bit| Gf::decode(&square[input][bit]));
            let mut on_diagonal = Tile::ZEROED;
            for (column, diagonal) in DIAGONAL.into_iter().enumerate() {
                on_diagonal.0[column] = mask_lower(images[input].0[column], diagonal);
                images[input].0[column] = mask_upper(images[input].0[column], diagonal);
            }
            for output in input..L {
                let images = if output == input { &on_diagonal } else { &images[output] };
                add_to_tile(unit, &mut left.0[input][output], images);
            }

            for middle in 0..=input {
                // Transposed blocks of U, which turn rows of a block of L into rows of L·U.
                let mut right = load_vectors(unit, &images[middle].0, 0, 1);
                right.reverse();
                let right = transpose::<U, 32, 16, 8>(unit, right);
                for output in middle..L {
                    let tile = &mut matrix.0[input][output].0;
                    let mut sums = load_vectors(unit, tile, 0, 1);
                    for (sum, blocks) in
                        sums.iter_mut().zip(left.0[middle][output].0.as_chunks::<8>().0)
                    {
                        for i in 0..8 {
                            *sum =
                                *sum ^ product(unit, U::Vector::splat(unit, blocks[i]), right[i]);
                        }
                    }
                    store_vectors::<U>(sums, tile, 0, 1);
                }
            }
        }
    }));
}

/// Sends each image under U through L by the Four Russians method, a limb of its bits at a time.
/// Images are padded to `WIDTH` limbs, so that adding two can be one instruction.
#[inline(never)]
fn multiply_by_tables<U: MatrixUnit, const L: usize, const WIDTH: usize>(
    unit: U,
    backend: Backend,
    matrix: &mut Matrix<L>,
    square: &[[Encoded<L>; 64]; L],
) {
    let mut images = [[Gf::<WIDTH>::ZERO; 64]; L];
    unit.run(inline!(|| {
        // Entry m of table n is the sum of the images under L that m selects from nibble n.
        let mut tables = [[Gf::<WIDTH>::ZERO; 16]; 16];
        for middle in 0..L {
            for (nibble, table) in tables.iter_mut().enumerate() {
                for index in 0..4 {
                    let (bit, mut image) = (4 * nibble + index, Gf::<WIDTH>::ZERO);
                    for i in 0..L {
                        let word = u64::from_le_bytes(square[middle][bit][i]);
                        image.0[i] = match i.cmp(&middle) {
                            Ordering::Less => 0,
                            Ordering::Equal => mask_lower(word, 1 << bit),
                            Ordering::Greater => word,
                        };
                    }
                    for earlier in 0..1 << index {
                        table[1 << index | earlier] = table[earlier] + image;
                    }
                }
            }
            for input in middle..L {
                for (bit, image) in images[input].iter_mut().enumerate() {
                    let word = u64::from_le_bytes(square[input][bit][middle]);
                    let word = if input == middle { mask_upper(word, 1 << bit) } else { word };
                    let mut sum = *image;
                    for quarter in 0..4 {
                        if input == middle && bit < 16 * quarter {
                            break;
                        }
                        for nibble in 4 * quarter..4 * quarter + 4 {
                            sum += tables[nibble][(word >> (4 * nibble) & 15) as usize];
                        }
                    }
                    *image = sum;
                }
            }
        }
    }));
    matrix.add_map(backend, |r| Gf(array::from_fn(|i| images[r / 64][r % 64].0[i])));
}
