//! Eight vectors at a time.

use crate::arch::{MatrixUnit, Words};

/// Transposes 8×8 cells of `ONE`-bit fields across eight vectors.
#[inline(always)]
pub fn transpose<U: MatrixUnit, const FOUR: u32, const TWO: u32, const ONE: u32>(
    unit: U,
    mut v: [U::Vector; 8],
) -> [U::Vector; 8] {
    for i in [0, 1, 2, 3] {
        [v[i], v[i + 4]] = unit.swap_fields::<FOUR>(v[i], v[i + 4]);
    }
    for i in [0, 1, 4, 5] {
        [v[i], v[i + 2]] = unit.swap_fields::<TWO>(v[i], v[i + 2]);
    }
    for i in [0, 2, 4, 6] {
        [v[i], v[i + 1]] = unit.swap_fields::<ONE>(v[i], v[i + 1]);
    }
    v
}

/// Every `stride`-th vector of `words`, from vector `first` on.
#[inline(always)]
pub fn load_vectors<U: MatrixUnit>(
    unit: U,
    words: &[u64],
    first: usize,
    stride: usize,
) -> [U::Vector; 8] {
    let mut vectors = [U::Vector::splat(unit, 0); 8];
    for i in 0..8 {
        vectors[i] = U::Vector::load(unit, &words[(first + i * stride) * U::Vector::LANES..]);
    }
    vectors
}

#[inline(always)]
pub fn store_vectors<U: MatrixUnit>(
    vectors: [U::Vector; 8],
    words: &mut [u64],
    first: usize,
    stride: usize,
) {
    for i in 0..8 {
        vectors[i].store(&mut words[(first + i * stride) * U::Vector::LANES..]);
    }
}
