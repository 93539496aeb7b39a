//! Words of a workspace, as vectors.

use crate::arch::{Blocks, load_block};
use crate::arch::{CipherUnit, Words};

/// Unlike a local array, they need not be cleared on every call.
pub struct Vectors<'a, U>(pub U, pub &'a mut [u64]);

impl<U: CipherUnit> Vectors<'_, U> {
    /// The `index`-th `N` vectors.
    #[inline(always)]
    pub fn get<const N: usize>(&self, index: usize) -> [U::Vector; N] {
        let words = &self.1[index * N * U::Vector::LANES..][..N * U::Vector::LANES];
        let mut vectors = [U::Vector::splat(self.0, 0); N];
        for i in 0..N {
            vectors[i] = U::Vector::load(self.0, &words[i * U::Vector::LANES..]);
        }
        vectors
    }

    #[inline(always)]
    pub fn set<const N: usize>(&mut self, index: usize, vectors: [U::Vector; N]) {
        let words = &mut self.1[index * N * U::Vector::LANES..][..N * U::Vector::LANES];
        for i in 0..N {
            vectors[i].store(&mut words[i * U::Vector::LANES..]);
        }
    }

    /// The `index`-th block, in every block of a vector.
    #[inline(always)]
    pub fn broadcast(&self, index: usize) -> U::Vector {
        U::Vector::broadcast(self.0, load_block(&self.1.as_chunks().0[index]))
    }
}
