//! Where each part of a signature lies (step 8).

use core::ops::{Deref, Index, IndexMut, Range};

use super::params::Parameters;
use crate::field::Encoded;

/// A part of a signature, or of its repetition k.
#[derive(Clone, Copy)]
pub enum Part {
    Salt,
    H1,
    H2,
    /// The seeds that open the other parties, from the hidden leaf's sibling upwards.
    Path(usize),
    /// The hidden party's commitment.
    Commitment(usize),
    /// What the last party adds to its shares of the witness, then of c.
    Deltas(usize),
    /// The hidden party's shares of α.
    Alphas(usize),
}

impl Part {
    #[inline(always)]
    fn get_range(self, params: &Parameters) -> Range<usize> {
        let after = |part: Range<usize>, len| part.end..part.end + len;
        let path = |k| after(0..5 + k * params.get_opening_len(), params.depth);
        let commitment = |k| after(path(k), 2);
        let deltas = |k| after(commitment(k), params.product_count + 1);
        match self {
            Self::Salt => 0..1,
            Self::H1 => 1..3,
            Self::H2 => 3..5,
            Self::Path(k) => path(k),
            Self::Commitment(k) => commitment(k),
            Self::Deltas(k) => deltas(k),
            Self::Alphas(k) => after(deltas(k), params.multiplier_count),
        }
    }
}

/// A signature to read.
pub type Proof<'a, const L: usize> = ProofView<'a, &'a [Encoded<L>]>;

/// A signature that is being written.
pub type ProofMut<'a, const L: usize> = ProofView<'a, &'a mut [Encoded<L>]>;

#[derive(Clone, Copy)]
pub struct ProofView<'a, E>(pub &'a Parameters, pub E);

impl<const L: usize> ProofMut<'_, L> {
    pub fn as_proof(&self) -> Proof<'_, L> {
        ProofView(self.0, self.1)
    }
}

impl<E: Deref<Target = [Encoded<L>]>, const L: usize> Index<Part> for ProofView<'_, E> {
    type Output = [Encoded<L>];

    #[inline(always)]
    fn index(&self, part: Part) -> &[Encoded<L>] {
        &self.1[part.get_range(self.0)]
    }
}

impl<const L: usize> IndexMut<Part> for ProofMut<'_, L> {
    #[inline(always)]
    fn index_mut(&mut self, part: Part) -> &mut [Encoded<L>] {
        &mut self.1[part.get_range(self.0)]
    }
}
