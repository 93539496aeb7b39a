//! A VOLE correlation, as the signer or the verifier holds it.

use super::kernels::transpose::transpose_strings;
use super::masks::v2;
use super::params::{MASK_COUNT, Parameters};
use super::transcript::Transcript;
use crate::arch::{Backend, MAX_LANES, view_as_bytes};
use crate::bavc::FoldingAccumulator;
use crate::cipher::Widths;
use crate::field::{Batch, Gf};
use crate::hash::Digest;
use crate::memory::{Arena, Table, max, round_up_words};

/// An element for each mask. v2 leaves the last eight as zero.
pub type PerMask<const L: usize> = [Gf<L>; MASK_COUNT];

/// The verifier's tag of a value u is the signer's plus u·Δ.
pub struct Vole<'a, const L: usize> {
    /// The commitment to all the leaves.
    pub com: Digest<L>,
    pub transcript: &'a Transcript<'a, L>,
    /// V for the signer, and Q for the verifier.
    pub matrix: VoleMatrix<'a>,
    pub mask_tags: PerMask<L>,
    /// Only the signer has u and these.
    pub u: &'a [u8],
    pub mask_values: PerMask<L>,
    /// Only the verifier has Δ.
    pub delta: Gf<L>,
}

impl<const L: usize> Vole<'_, L> {
    /// The tag of each witness bit, and the rest of the matrix's memory. It makes v2's `mask_tags`,
    /// since those are sums of rows.
    pub fn get_tags(&mut self) -> (Batch<'_, L>, Arena<'_>) {
        let (tags, scratch) = self.matrix.get_rows();
        if !self.transcript.params.is_v3 {
            self.mask_tags = v2::compute_tags(self.transcript.params, &tags);
        }
        (tags, scratch)
    }
}

/// λ columns of ℓ̂ bits, of which the last w_grind are zero.
///
/// It takes three forms in the same words, each made a piece at a time from the one before: the sums
/// that `BAVC.Commit` folds, then columns, then rows. The words that a form leaves are scratch.
pub struct VoleMatrix<'a> {
    backend: Backend,
    params: &'a Parameters,
    words: &'a mut [u64],
    has_rows: bool,
}

/// Strings that start every `stride` bytes. A SIMD vector can be read from the last.
#[derive(Clone, Copy)]
pub struct Columns<'a> {
    pub bytes: &'a [u8],
    pub stride: usize,
}

impl<'a> Columns<'a> {
    /// The bytes from the start of a string on.
    pub fn get_column(self, index: usize) -> &'a [u8] {
        &self.bytes[index * self.stride..]
    }
}

impl Parameters {
    /// The bytes of a column, or of the sum of a vector's streams.
    pub const fn get_column_len(&self) -> usize {
        16 * self.tree.stream_blocks
    }

    /// The bits of a column that become rows, in whole words: the witness, and in v2 the masks.
    const fn count_rows(&self) -> usize {
        let mask_len = if self.is_v3 { 0 } else { 2 * self.seed_len };
        (8 * (self.witness_len + mask_len)).next_multiple_of(64)
    }

    /// The words that one limb of all the rows takes. That many lie before the columns.
    pub const fn get_limb_stride(&self) -> usize {
        self.count_rows() + MAX_LANES
    }

    const fn count_sum_words(&self, widths: Widths) -> usize {
        round_up_words(self.tree.count_sum_words(widths, 0..self.tree.vector_count))
    }
}

impl<'a> VoleMatrix<'a> {
    /// The words that it needs, so as to leave `beside_sums` and `beside_rows` as scratch.
    pub const fn get_word_count(
        params: &Parameters,
        widths: Widths,
        beside_sums: usize,
        beside_rows: usize,
    ) -> usize {
        let (limb_stride, column_words) = (params.get_limb_stride(), params.get_column_len() / 8);
        assert!(
            limb_stride <= 64 * column_words,
            "a limb of the rows must not overwrite its columns"
        );
        // Columns may not overwrite the sums that they are made from.
        let before_sums = max(beside_sums, (params.tree.get_depth(0) + 2) * column_words);
        let as_sums = round_up_words(before_sums) + params.count_sum_words(widths);
        let as_columns = round_up_words(limb_stride + params.lambda * column_words + MAX_LANES);
        max(max(as_sums, as_columns), params.lambda / 64 * limb_stride + beside_rows)
    }

    /// Takes all of `arena`.
    pub fn new(backend: Backend, params: &'a Parameters, Arena(words): Arena<'a>) -> Self {
        Self { backend, params, words, has_rows: false }
    }

    /// The sums of every vector, for `BAVC.Commit` to fill.
    pub fn get_sums(&mut self) -> (&mut [u64], Arena<'_>) {
        let start =
            self.words.len() - self.params.count_sum_words(Widths::for_backend(self.backend));
        let (scratch, sums) = self.words.split_at_mut(start);
        (sums, Arena(scratch))
    }

    /// Turns the sums into columns. It passes `visit` each vector's index, its columns, and the
    /// sum of its streams with padding.
    pub fn write_columns(&mut self, mut visit: impl FnMut(usize, &mut [u8], &mut [u8])) {
        let Self { backend, params, .. } = *self;
        let (widths, len) = (Widths::for_backend(backend), params.get_column_len());
        let sums_start = self.words.len() - params.count_sum_words(widths);
        for vector in 0..params.tree.vector_count {
            let (words, sums) = self
                .words
                .split_at_mut(sums_start + params.tree.count_sum_words(widths, 0..vector));
            let ((total, columns), slice) =
                (view_as_bytes(words).split_at_mut(2 * len), params.get_slice(vector));
            let columns = &mut columns[slice.start * len..slice.end * len];
            FoldingAccumulator::new(backend, &params.tree, vector, 0, sums)
                .write_sums(columns, len, total);
            visit(vector, columns, total);
        }
        let (bytes, start) = (view_as_bytes(self.words), 8 * params.get_limb_stride());
        bytes.copy_within(2 * len..(2 + params.column_count) * len, start);
        bytes[start..][params.column_count * len..params.lambda * len].fill(0);
    }

    /// It must not have been asked for its rows yet.
    pub fn get_columns(&mut self) -> (Columns<'_>, Arena<'_>) {
        assert!(!self.has_rows);
        let (scratch, columns) = self.words.split_at_mut(self.params.get_limb_stride());
        (
            Columns { bytes: view_as_bytes(columns), stride: self.params.get_column_len() },
            Arena(scratch),
        )
    }

    /// Each row as an element. The first call overwrites the columns.
    pub fn get_rows<const L: usize>(&mut self) -> (Batch<'_, L>, Arena<'_>) {
        let (stride, len) = (self.params.get_limb_stride(), self.params.get_column_len());
        for limb in 0..if core::mem::replace(&mut self.has_rows, true) { 0 } else { L } {
            let (limbs, columns) = self.words.split_at_mut(stride + limb * 64 * len / 8);
            let limbs = &mut limbs[limb * stride..][..self.params.count_rows()];
            transpose_strings(self.backend, view_as_bytes(columns), len, limbs);
        }
        let (rows, scratch) = self.words.split_at_mut(L * stride);
        (Batch(Table::new(rows, L, stride)), Arena(scratch))
    }
}

/// A word of zeros or of ones for each bit of `byte`.
#[inline(always)]
pub fn spread_bits(byte: u8) -> [u64; 8] {
    core::array::from_fn(|i| u64::from(byte >> i & 1).wrapping_neg())
}
