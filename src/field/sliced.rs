//! Applying a public matrix to a whole batch of secret elements.
//!
//! The batch is first *sliced*, so that each vector holds the same byte, or the same bit, of every
//! element. With a block-product instruction the slices are bytes. Without one they are bits, and
//! the product is the Four Russians method: tables hold sums of the secret slices, and only the
//! public matrix chooses which entry is read.

use super::batch::Batch;
use super::matrix::{Matrix, Tile};
use super::transpose::{load_vectors, store_vectors, transpose};
use crate::arch::{Backend, BlockProduct, Geometry, MatrixUnit, Words, dispatch};
use crate::memory::{Arena, IS_COMPACT, Table};

/// One element for each of [`Geometry::batch`] columns, sliced.
pub struct Sliced<'a, const L: usize> {
    backend: Backend,
    /// The slices of each limb in turn.
    words: &'a mut [u64],
}

impl<'a, const L: usize> Sliced<'a, L> {
    #[inline(always)]
    pub fn new(backend: Backend, arena: &mut Arena<'a>) -> Self {
        let Geometry { batch_len: batch, .. } = backend.get_geometry();
        Self { backend, words: arena.take_words(L * batch) }
    }

    /// Slices one `element` of the first `columns` of `batch`.
    pub fn set(&mut self, batch: &Batch<'_, L>, element: usize, columns: usize) {
        let backend = self.backend;
        let (rows, stride) = (batch.0.get_words(element * L, 0), batch.0.as_parts().1);
        let len = self.words.len() / L;
        // Reading on into the next row does no harm, but a narrow batch may end too soon.
        let source = (rows.len() >= (L - 1) * stride + len).then_some((rows, stride));
        if source.is_none() {
            for i in 0..L {
                self.words[i * len..][..columns].copy_from_slice(&rows[i * stride..][..columns]);
            }
        }
        dispatch!(backend.matrix, transpose_rows(self.words, source));
    }

    /// Becomes `matrix · input`, or if `add` is set gains that.
    pub fn set_product(&mut self, matrix: &Matrix<L>, input: &Sliced<'_, L>, add: bool) {
        dispatch!(self.backend.matrix, multiply(self.words, matrix, input.words, add));
    }

    /// The plain elements, in the same memory.
    #[inline(always)]
    pub fn unslice(self) -> Batch<'a, L> {
        let (backend, columns) = (self.backend, self.words.len() / L);
        dispatch!(backend.matrix, transpose_rows(self.words, None));
        Batch(Table::new(self.words, L, columns))
    }
}

/// Transposes each row of `source`, which has its own stride, or else each of `rows` itself, into
/// `rows`. Twice gives back the start.
fn transpose_rows<U: MatrixUnit>(unit: U, rows: &mut [u64], source: Option<(&[u64], usize)>) {
    unit.run(inline!(move || {
        let stride = U::BATCH / U::Vector::LANES / 8;
        for (i, row) in rows.chunks_exact_mut(U::BATCH).enumerate() {
            let source = source.map(|(rows, stride)| &rows[i * stride..]);
            for first in 0..stride {
                let words = load_vectors(unit, &source.unwrap_or(row)[..U::BATCH], first, stride);
                store_vectors::<U>(transpose::<U, 32, 16, 8>(unit, words), row, first, stride);
            }
            if U::BLOCK_PRODUCT.is_none() {
                for first in (0..64).step_by(8) {
                    let bits = transpose::<U, 4, 2, 1>(unit, load_vectors(unit, row, first, 1));
                    store_vectors::<U>(bits, row, first, 1);
                }
            }
        }
    }));
}

fn multiply<U: MatrixUnit, const L: usize>(
    unit: U,
    output: &mut [u64],
    matrix: &Matrix<L>,
    input: &[u64],
    add: bool,
) {
    unit.run(inline!(move || {
        let (output, input) = (&mut output[..L * U::BATCH], &input[..L * U::BATCH]);
        match const { U::BLOCK_PRODUCT } {
            Some(product) => apply_to_bytes(unit, product, output, matrix, input, add),
            None => apply_to_bits(unit, output, matrix, input, add),
        }
    }));
}

#[inline(always)]
fn apply_to_bytes<U: MatrixUnit, const L: usize>(
    unit: U,
    product: BlockProduct<U, U::Vector>,
    output: &mut [u64],
    matrix: &Matrix<L>,
    input: &[u64],
    add: bool,
) {
    for (out_limb, output) in output.chunks_exact_mut(U::BATCH).enumerate() {
        let mut sums = load_initial_sums(unit, output, 0, add);
        for (tiles, input) in matrix.0.iter().zip(input.chunks_exact(U::BATCH)) {
            let (tile, bytes) = (&tiles[out_limb], load_vectors(unit, input, 0, 1));
            for i in [0, 2, 4, 6] {
                for j in 0..8 {
                    sums[j] = sums[j].xor3(
                        product(unit, bytes[i], U::Vector::splat(unit, tile.0[8 * j + i])),
                        product(unit, bytes[i + 1], U::Vector::splat(unit, tile.0[8 * j + i + 1])),
                    );
                }
            }
        }
        store_vectors::<U>(sums, output, 0, 1);
    }
}

#[inline(always)]
fn apply_to_bits<U: MatrixUnit, const L: usize>(
    unit: U,
    output: &mut [u64],
    matrix: &Matrix<L>,
    input: &[u64],
    mut add: bool,
) {
    // Entry 16·n + m is the sum of the slices that mask m selects from nibble n of the input limb.
    let mut table = [U::Vector::splat(unit, 0); 256];
    for (tiles, input) in matrix.0.iter().zip(input.chunks_exact(U::BATCH)) {
        for (nibble, entries) in table.as_chunks_mut::<16>().0.iter_mut().enumerate() {
            for bit in 0..4 {
                let slice = U::Vector::load(unit, &input[(4 * nibble + bit) * U::Vector::LANES..]);
                for lower in 0..1 << bit {
                    entries[1 << bit | lower] = entries[lower] ^ slice;
                }
            }
        }
        for (tile, output) in tiles.iter().zip(output.chunks_exact_mut(U::BATCH)) {
            match const { U::Vector::LANES == 1 && (IS_COMPACT || usize::BITS < 64) } {
                true => add_entries_by_bit(unit, output, tile, &table, add),
                false => add_table_entries(unit, output, tile, &table, add),
            }
        }
        add = true;
    }
}

const EACH_BYTE: u64 = u64::MAX / 255;
const LOW_NIBBLES: u64 = 15 * EACH_BYTE;

/// For each block of a tile, in each byte, where the entries of its input byte start.
const FIRST_ENTRIES: [u64; 64] = {
    let mut entries = [0; 64];
    let mut at = 0;
    while at < 64 {
        entries[at] = 32 * (at as u64 % 8) * EACH_BYTE;
        at += 1;
    }
    entries
};

#[inline(always)]
fn add_table_entries<U: MatrixUnit>(
    unit: U,
    output: &mut [u64],
    tile: &Tile,
    table: &[U::Vector; 256],
    add: bool,
) {
    // Turning all the matrix's nibbles into indices first leaves two loads for each look-up.
    let (mut low, mut high) = ([[0; 8]; 64], [[0; 8]; 64]);
    for (at, block) in tile.0.iter().enumerate() {
        low[at] = (block & LOW_NIBBLES | FIRST_ENTRIES[at]).to_le_bytes();
        high[at] = (block >> 4 & LOW_NIBBLES | FIRST_ENTRIES[at] | (16 * EACH_BYTE)).to_le_bytes();
    }
    for j in 0..8 {
        let mut sums = load_initial_sums(unit, output, 8 * j, add);
        for (low, high) in low[8 * j..][..8].iter().zip(&high[8 * j..]) {
            for bit in 0..8 {
                sums[bit] = sums[bit]
                    .xor3(table[usize::from(low[7 - bit])], table[usize::from(high[7 - bit])]);
            }
        }
        store_vectors::<U>(sums, output, 8 * j, 1);
    }
}

/// [`add_table_entries`] for a small CPU, with one sum in its registers and no indices on its stack.
#[inline(never)]
fn add_entries_by_bit<U: MatrixUnit>(
    unit: U,
    output: &mut [u64],
    tile: &Tile,
    table: &[U::Vector; 256],
    add: bool,
) {
    for (words, blocks) in output.as_chunks_mut::<8>().0.iter_mut().zip(tile.0.as_chunks::<8>().0) {
        let blocks = blocks.map(u64::to_be_bytes);
        for (bit, word) in words.iter_mut().enumerate() {
            let mut sum = U::Vector::splat(unit, if add { *word } else { 0 });
            unrolled!(|i| [0 1 2 3 4 5 6 7] {
                let byte = usize::from(blocks[i][bit]);
                sum = sum.xor3(table[32 * i + byte % 16], table[32 * i + 16 + byte / 16]);
            });
            sum.store(core::slice::from_mut(word));
        }
    }
}

#[inline(always)]
fn load_initial_sums<U: MatrixUnit>(
    unit: U,
    row: &[u64],
    first: usize,
    add: bool,
) -> [U::Vector; 8] {
    if add { load_vectors(unit, row, first, 1) } else { [U::Vector::splat(unit, 0); 8] }
}
