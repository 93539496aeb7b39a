//! The fields of a signature.

use alloc::vec::Vec;

use super::params::Parameters;
use crate::memory::ByteSlice;

/// `B` is `&[u8]` for the verifier, and `&mut [u8]` for the signer.
pub struct Signature<B> {
    pub salt: B,
    pub h1: B,
    pub h2: B,
    pub repetitions: Vec<Repetition<B>>,
}

pub struct Repetition<B> {
    /// From the hidden leaf's sibling upwards.
    pub path: B,
    /// The hidden party's.
    pub commitment: B,
    /// What party 0 adds to its shares of the witness, then of c.
    pub deltas: B,
    /// The hidden party's share.
    pub alpha: B,
}

impl<B: ByteSlice> Signature<B> {
    pub fn parse(params: &Parameters, mut bytes: B) -> Self {
        let mut take = |element_count| bytes.take_prefix(element_count * params.element_len);
        let [salt, h1, h2] = [2; 3].map(&mut take);
        let repetitions = (0..params.tau).map(|_| {
            let [path, commitment, deltas, alpha] =
                [params.depth, 2, params.ell + 2, 1].map(&mut take);
            Repetition { path, commitment, deltas, alpha }
        });
        Self { salt, h1, h2, repetitions: repetitions.collect() }
    }
}
