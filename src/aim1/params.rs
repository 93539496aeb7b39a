//! The numbers of a parameter set.

use core::ops::Range;

use crate::hash::Rate;

/// The parties that are simulated together, unless one repetition has more.
const GROUP_COLUMNS: usize = 256;

#[derive(Clone, Copy)]
pub struct Parameters {
    /// What its keys start with.
    pub set_byte: u8,
    pub rate: Rate,
    /// The bytes in an element.
    pub element_len: usize,
    /// ℓ, τ, N and d.
    pub ell: usize,
    pub tau: usize,
    pub party_count: usize,
    pub depth: usize,
    /// The length of a row with a column for each party of a group, or for each repetition.
    pub stride: usize,
}

impl Parameters {
    pub const fn new(set_byte: u8, bits: usize, tau: usize, party_count: usize) -> Self {
        let (rate, ell) = (Rate::for_security(bits), if bits == 256 { 3 } else { 2 });
        let depth = party_count.next_power_of_two().ilog2() as usize;
        let stride = party_count.next_multiple_of(GROUP_COLUMNS);
        assert!(tau <= stride);
        Self { set_byte, rate, element_len: bits / 8, ell, tau, party_count, depth, stride }
    }

    /// The nodes of a tree's `level` that are a party's seed or above one.
    pub const fn count_nodes(&self, level: usize) -> usize {
        self.party_count.div_ceil(1 << (self.depth - level))
    }

    /// The repetitions that are simulated together. Each has 2ᵈ columns.
    pub fn list_groups(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let (len, end) = (GROUP_COLUMNS.div_ceil(1 << self.depth), self.tau);
        (0..end).step_by(len).map(move |first| first..end.min(first + len))
    }

    pub const fn get_signature_len(&self) -> usize {
        self.element_len * (6 + self.tau * (self.depth + self.ell + 5))
    }
}
