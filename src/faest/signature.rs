//! The fields of a signature σ.

use super::params::{MASK_COUNT, Parameters};
use crate::bavc::Opening;
use crate::memory::ByteSlice;

/// `B` is `&[u8]` for the verifier, and `&mut [u8]` for the signer.
pub struct Signature<B> {
    /// c₁ ‖ … ‖ c_{τ−1}.
    pub c: B,
    /// Empty in v2.
    pub c_mult: B,
    pub u_tilde: B,
    pub d: B,
    /// ã₁ ‖ … ‖ ã_{D−1}.
    pub a_tilde: B,
    pub decom: Opening<B>,
    pub chall_3: B,
    pub iv_pre: B,
    pub ctr: B,
}

impl Parameters {
    /// In the order of [`Signature`].
    const fn get_field_lens(&self) -> [usize; 9] {
        let Self { seed_len, tree, .. } = *self;
        [
            (tree.vector_count - 1) * self.correction_len,
            MASK_COUNT * self.gate_count / 8,
            if self.is_v3 { 4 * seed_len } else { seed_len + 2 },
            self.witness_len,
            (self.degree - 1) * seed_len,
            tree.vector_count * tree.commitment_len + tree.max_copath_len * seed_len,
            seed_len,
            16,
            4,
        ]
    }

    pub const fn get_signature_len(&self) -> usize {
        let [a, b, c, d, e, f, g, h, i] = self.get_field_lens();
        a + b + c + d + e + f + g + h + i
    }
}

impl<B: ByteSlice> Signature<B> {
    pub fn parse(params: &Parameters, mut bytes: B) -> Self {
        debug_assert_eq!(bytes.len(), params.get_signature_len());
        let [c, c_mult, u_tilde, d, a_tilde, decom, chall_3, iv_pre, ctr] =
            params.get_field_lens().map(|len| bytes.take_prefix(len));
        let decom = Opening::new_contiguous(&params.tree, decom);
        Self { c, c_mult, u_tilde, d, a_tilde, decom, chall_3, iv_pre, ctr }
    }
}
