//! The fields of a signature.

use core::ops::{Deref, DerefMut, Index, IndexMut, Range};

use super::params::{Parameters, Variant};
use crate::bavc::Opening;
use crate::memory::Records;

/// The fields outside the opening. The last two have an entry for each repetition.
#[derive(Clone, Copy)]
pub enum Field {
    /// h in v3, and `com1 ‖ com2` in v2.
    Hashes,
    Salt,
    Nonce,
    Delta(usize),
    Alpha1(usize),
}

/// `B` is `&[u8]` for the verifier, and `&mut [u8]` for the signer.
#[derive(Clone, Copy)]
pub struct Signature<B> {
    opening: Opening<B>,
    hashes: Records,
    salt: Records,
    nonce: Records,
    deltas: Records,
    alpha1: Records,
}

impl Parameters {
    pub const fn get_signature_len(&self) -> usize {
        let seed_count = if self.is_v3 { 3 } else { 5 } + self.tree.max_copath_len + 2 * self.tau;
        seed_count * self.seed_len
            + 4
            + self.tau * (self.secret_len - self.delta_offset + self.mask_len)
    }
}

impl<B: Deref<Target = [u8]>> Signature<B> {
    pub fn parse(params: &Parameters, bytes: B) -> Self {
        let Parameters { seed_len: s, tau, mask_len, .. } = *params;
        let (path_len, delta_len) =
            (params.tree.min_depth * s, params.secret_len - params.delta_offset);
        let mut end = 0;
        let mut take = |len: usize, count: usize| {
            end += len * count;
            Records::new_contiguous(end - len * count, len)
        };
        let (hashes, salt, nonce, nodes, commitments, deltas, alpha1);
        match params.variant {
            Variant::Ct => {
                [hashes, salt, nonce] = [2 * s, s, 4].map(|len| take(len, 1));
                let lens = [path_len, 2 * s, delta_len, mask_len];
                let stride = lens.iter().sum();
                [nodes, commitments, deltas, alpha1] =
                    lens.map(|len| Records { stride, ..take(len, 1) });
            }
            Variant::Ot(t) => {
                [hashes, salt, nonce, nodes] = [2 * s, s, 4, t * s].map(|len| take(len, 1));
                [commitments, deltas, alpha1] =
                    [2 * s, delta_len, mask_len].map(|len| take(len, tau));
            }
            Variant::R3 | Variant::R5 => {
                [salt, hashes] = [s, 4 * s].map(|len| take(len, 1));
                [alpha1, nodes, commitments, deltas] =
                    [mask_len, path_len, 2 * s, delta_len].map(|len| take(len, tau));
                nonce = take(4, 1);
            }
        }
        debug_assert_eq!(bytes.len(), params.get_signature_len());
        Self { opening: Opening { bytes, commitments, nodes }, hashes, salt, nonce, deltas, alpha1 }
    }

    pub fn into_opening(self) -> Opening<B> {
        self.opening
    }

    fn locate_field(&self, field: Field) -> Range<usize> {
        match field {
            Field::Hashes => self.hashes.locate(0),
            Field::Salt => self.salt.locate(0),
            Field::Nonce => self.nonce.locate(0),
            Field::Delta(e) => self.deltas.locate(e),
            Field::Alpha1(e) => self.alpha1.locate(e),
        }
    }
}

impl<B: Deref<Target = [u8]>> Index<Field> for Signature<B> {
    type Output = [u8];

    fn index(&self, field: Field) -> &[u8] {
        &self.opening.bytes[self.locate_field(field)]
    }
}

impl<B: DerefMut<Target = [u8]>> IndexMut<Field> for Signature<B> {
    fn index_mut(&mut self, field: Field) -> &mut [u8] {
        let range = self.locate_field(field);
        &mut self.opening.bytes[range]
    }
}
