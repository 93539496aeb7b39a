//! From a row for each equation to a block for each coefficient.

use crate::arch::{Blocks, CipherUnit, Pairs, Words};
use crate::memory::write_block;

/// Makes each block of `output` from one element of each of 16 or 8 `rows`, which start every
/// `len` bytes.
pub fn transpose_rows<U: CipherUnit>(
    unit: U,
    rows: &[u8],
    len: usize,
    row_count: usize,
    output: &mut [u8],
) {
    unit.run(inline!(move || match row_count {
        16 => transpose_elements::<U, 8, 16>(unit, rows, len, output),
        _ => transpose_elements::<U, 16, 8>(unit, rows, len, output),
    }));
}

#[inline(always)]
fn transpose_elements<U: CipherUnit, const BITS: u32, const N: usize>(
    unit: U,
    rows: &[u8],
    len: usize,
    output: &mut [u8],
) {
    let width = 8 * U::Vector::LANES;
    for (index, output) in output.chunks_exact_mut(N * width).enumerate() {
        let mut vectors = [U::Vector::splat(unit, 0); 16];
        let rows = &rows[index * width..][..(N - 1) * len + width];
        unrolled!(|row| [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] {
            if row < N {
                vectors[row] = U::Vector::load_bytes(unit, &rows[row * len..]);
            }
        });
        // Each perfect shuffle rotates the bits of an element's address by one.
        unrolled!(|elements| [2 4 8 16] {
            let before = vectors;
            unrolled!(|i| [0 1 2 3 4 5 6 7] {
                if elements <= N && i < N / 2 {
                    [vectors[2 * i], vectors[2 * i + 1]] = Blocks::zip::<BITS>([before[i], before[N / 2 + i]]);
                }
            });
        });
        unrolled!(|i| [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] {
            if i < N {
                vectors[i].scatter(inline!(|j, block| write_block(output, 16 * (N * j + i), block)));
            }
        });
    }
}
