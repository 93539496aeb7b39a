//! The line that a repetition's leaves add up to, and its value at a point.

use super::kernels::vector::{Vector, sum_lifted_rows};
use super::params::{Parameters, Variant};
use crate::bavc::FoldingAccumulator;
use crate::memory::{Arena, bytes_to_words, xor_into};

/// ω: the Gray code of a leaf's index.
pub const fn get_eval_point(index: u16) -> u16 {
    index ^ index >> 1
}

/// d + 1 sums of rows `x̄ ‖ ū`: for each bit of the points ω, over the leaves whose point has it
/// set, and then over all of them.
pub struct Line<'a> {
    params: &'a Parameters,
    bit_rows: &'a mut [u8],
    /// `Σ x̄ ‖ u1`.
    pub total: &'a mut [u8],
}

impl<'a> Line<'a> {
    /// The lengths of a sum of streams and of a row. A row is whole cipher blocks, and padding to
    /// read a word from its last byte.
    const fn get_strides(params: &Parameters) -> [usize; 2] {
        let row_len = (params.secret_len + params.mask_len).next_multiple_of(params.seed_len);
        [16 * params.tree.stream_blocks, row_len + 8]
    }

    pub const fn get_word_count(params: &Parameters) -> usize {
        let ([raw, row], count) = (Self::get_strides(params), params.tree.min_depth + 1);
        bytes_to_words(count * raw) + bytes_to_words(count * row)
    }

    /// From the sums of the seeds and of their encryptions.
    pub fn new(
        params: &'a Parameters,
        sums: &FoldingAccumulator<'_>,
        mut arena: Arena<'a>,
    ) -> Self {
        let (strides @ [raw_stride, stride], depth) =
            (Self::get_strides(params), params.tree.min_depth);
        let [raw, rows] = strides.map(|stride| arena.take_bytes((depth + 1) * stride));
        let (bits, total) = raw.split_at_mut(depth * raw_stride);
        sums.write_sums(bits, raw_stride, total);
        // Bit b of a point is the sum of bits b and b + 1 of its leaf's index.
        for bit in 1..depth {
            let (lower, upper) = bits.split_at_mut(bit * raw_stride);
            xor_into(&mut lower[(bit - 1) * raw_stride..], &upper[..raw_stride]);
        }
        for (row, raw) in rows.chunks_mut(stride).zip(raw.chunks(raw_stride)) {
            match params.seed_len {
                16 => finish_row::<16, 16>(params.variant, raw, row),
                24 => finish_row::<24, 32>(params.variant, raw, row),
                _ => finish_row::<32, 32>(params.variant, raw, row),
            }
        }
        let (bit_rows, total) = rows.split_at_mut(depth * stride);
        Self { params, bit_rows, total }
    }

    /// Replaces each ω with ω + `point`, once the total has gained Δ. The leaf at `point` then has
    /// weight zero, so its unspecified row cancels.
    pub fn set_eval_point(&mut self, point: u16) {
        for (bit, row) in self.bit_rows.chunks_mut(self.total.len()).enumerate() {
            if point >> bit & 1 == 1 {
                xor_into(row, self.total);
            }
        }
    }

    /// Writes each byte of Σ ω·x̄ to its own one of `planes`, and Σ ω·ū to `mask`.
    #[inline(never)]
    pub fn evaluate(&self, planes: &mut [u8], mask: &mut [u8]) {
        let (params, stride, mut masks) = (self.params, self.total.len(), [Vector::ZERO; 2]);
        let planes = planes.chunks_mut(planes.len() / params.element_len);
        // Each byte of a point is a sum of powers of two.
        for ((rows, plane), mask) in self.bit_rows.chunks(8 * stride).zip(planes).zip(&mut masks) {
            sum_lifted_rows(params.field_bits, rows, stride, plane);
            let mask = &mut mask.as_bytes_mut()[..params.mask_len.next_multiple_of(8)];
            sum_lifted_rows(8, &rows[params.secret_len..], stride, mask);
        }
        let sum = if params.element_len == 2 { masks[0] ^ masks[1].mul_by_nu() } else { masks[0] };
        mask.copy_from_slice(&sum.as_bytes()[..mask.len()]);
    }
}

/// The linear part of `PRG`. Makes a row of `S`-byte blocks from a seed and its encryptions, which lie `PITCH` apart.
fn finish_row<const S: usize, const PITCH: usize>(variant: Variant, raw: &[u8], row: &mut [u8]) {
    let raw = |index: usize| *raw[index * PITCH..].first_chunk::<S>().expect("a whole block");
    let (seed, mut psi) = (raw(0), raw(0));
    xor_into(&mut psi, &seed[S / 2..]);
    psi[S / 2..].copy_from_slice(&seed[..S / 2]);
    for (index, block) in row.as_chunks_mut::<S>().0.iter_mut().enumerate() {
        let term;
        (*block, term) = match (variant, index) {
            (Variant::Ot(_), _) => (raw(1 + index), psi),
            (_, 0) => (seed, [0; S]),
            (Variant::Ct, _) => (raw(1 + index), raw(1)),
            (Variant::R3 | Variant::R5, _) => (raw(index), psi),
        };
        xor_into(block, &term);
    }
}
