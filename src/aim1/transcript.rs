//! The public inputs of a signature, and the hashes `h1` and `h2` with their challenges.

use alloc::vec::Vec;
use core::ops::Range;

use super::function::Aim;
use super::params::Parameters;
use crate::arch::Backend;
use crate::field::{Batch, as_bytes};
use crate::hash::{Squeezer, Xof};

/// The first byte of each hash.
pub const H1: u8 = 1;
const H2: u8 = 2;

#[derive(Clone, Copy)]
pub struct Transcript<'a, const L: usize, const ELL: usize> {
    pub backend: Backend,
    pub params: &'a Parameters,
    pub function: &'a Aim<L, ELL>,
    /// `iv ‖ ct`.
    pub public_key: &'a [u8],
}

impl<const L: usize, const ELL: usize> Transcript<'_, L, ELL> {
    /// Step 4, up to the commitments. `message` has absorbed the first byte and the message.
    pub fn start_h1(&self, message: &Xof, salt: &[u8]) -> Xof {
        message.clone().absorb_parts(&[self.public_key, salt])
    }

    /// Step 5: the bytes of every ε.
    pub fn derive_epsilons(&self, h1: &[u8]) -> Vec<u8> {
        let mut epsilons = alloc::vec![0; self.params.tau * (ELL + 1) * self.params.element_len];
        Squeezer::new(self.backend, self.params.rate, h1).read(&mut epsilons);
        epsilons
    }

    /// Step 6, up to the broadcasts.
    pub fn start_h2(&self, salt: &[u8], h1: &[u8]) -> Xof {
        Xof::new(self.params.rate).absorb_parts(&[&[H2], salt, h1])
    }

    /// Step 7.
    pub fn derive_hidden_parties(&self, h2: &[u8]) -> Vec<usize> {
        let Parameters { rate, depth, party_count, tau, .. } = *self.params;
        let (mut stream, mut bytes) = (Squeezer::new(self.backend, rate, h2), [0; 2]);
        let draws = core::iter::repeat_with(|| {
            stream.read(&mut bytes[..depth.div_ceil(8)]);
            usize::from(u16::from_le_bytes(bytes)) % (1 << depth)
        });
        draws.filter(|&party| party < party_count).take(tau).collect()
    }
}

/// Absorbs two elements of each of `columns` in turn, from `element` on.
pub fn absorb_pairs<const L: usize>(
    hash: &mut Xof,
    batch: &Batch<'_, L>,
    element: usize,
    columns: Range<usize>,
) {
    let mut pairs = [[[[0; 8]; L]; 2]; 64];
    for first in columns.clone().step_by(pairs.len()) {
        let pairs = &mut pairs[..(columns.end - first).min(64)];
        for (pair, column) in pairs.iter_mut().zip(first..) {
            *pair = [batch.get(element, column).encode(), batch.get(element + 1, column).encode()];
        }
        hash.absorb(as_bytes(pairs.as_flattened()));
    }
}
