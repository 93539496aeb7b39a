//! Turning strings of bits into elements.

use crate::arch::{Backend, MatrixUnit, Pairs, Words, dispatch};
use crate::field::transpose;

/// Makes word `i` of `limbs`, whose length is a multiple of 64, from bit `i` of each of 64 strings.
///
/// One starts every `stride` bytes, and may be read on to the end of a vector.
pub fn transpose_strings(backend: Backend, strings: &[u8], stride: usize, limbs: &mut [u64]) {
    dispatch!(backend.matrix, transpose_row(strings, stride, limbs));
}

fn transpose_row<U: MatrixUnit<Vector: Pairs<U>>>(
    unit: U,
    strings: &[u8],
    stride: usize,
    limbs: &mut [u64],
) {
    unit.run(inline!(move || {
        let mut bytes = [[U::Vector::splat(unit, 0); 8]; 8];
        let tiles = limbs.as_chunks_mut::<64>().0;
        for (index, tiles) in tiles.chunks_mut(U::Vector::LANES).enumerate() {
            let strings = &strings[8 * U::Vector::LANES * index..];
            for first in 0..8 {
                let mut words = bytes[0];
                for i in 0..8 {
                    words[i] = U::Vector::load_bytes(unit, &strings[(first + 8 * i) * stride..]);
                }
                let words = transpose::<U, 32, 16, 8>(unit, words);
                for i in 0..8 {
                    bytes[i][first] = words[i];
                }
            }
            for byte in 0..8 {
                let bits = transpose::<U, 4, 2, 1>(unit, bytes[byte]);
                for i in [0, 2, 4, 6] {
                    let store = |lane: usize, pair: u128| {
                        if let Some(tile) = tiles.get_mut(lane) {
                            let words = &mut tile[8 * byte + i..][..2];
                            words.copy_from_slice(&[pair as u64, (pair >> 64) as u64]);
                        }
                    };
                    Pairs::scatter_pairs([bits[i], bits[i + 1]], store);
                }
            }
        }
    }));
}
