//! `ComputePAlpha` and `RecomputePAlpha`: the equations along each line, compressed and masked.

use core::ops::Range;

use super::equations::{Points, Values, Witness};
use super::kernels::byte_products::add_row_products;
use super::kernels::vector::Vector;
use super::line_commitment::{LineCommitment, Lines};
use super::lines::get_eval_point;
use super::params::{Parameters, Variant};
use super::signature::Field::Alpha1;
use super::signature::Signature;
use super::transcript::Transcript;
use crate::arch::{Geometry, dispatch};
use crate::bavc::HiddenLeaves;
use crate::cipher::Widths;
use crate::hash::SpongeSet;
use crate::memory::{Arena, bytes_to_words, max, xor_into};

/// `ComputePAlpha`. It writes each alpha1, and turns each u0 of `blc` into alpha0.
#[inline(never)]
pub fn compute_p_alpha<const L: usize>(
    transcript: &Transcript<'_, L>,
    witness: &Witness,
    blc: &mut LineCommitment<'_>,
    sigma: &mut Signature<&mut [u8]>,
    scratch: Arena<'_>,
) {
    // ComputePz: z0 = Q(x0), and z1 = Q(x0 + x) + Q(x0) + Q(x) + L(x0).
    let (stored, slopes) = (witness.get_coefficients(), blc.slopes);
    blc.lines.visit_values(transcript, stored, scratch, &mut |e, values, gamma, alpha0| {
        gamma.add_product(&values.quadratic, alpha0);
        let alpha1 = &mut Vector::read(&slopes[e * alpha0.len()..][..alpha0.len()]);
        let alpha1 = &mut alpha1.as_bytes_mut()[..alpha0.len()];
        gamma.add_product(&values.linear, alpha1);
        sigma[Alpha1(e)].copy_from_slice(alpha1);
    });
}

/// `RecomputePAlpha`. It turns each mask of `lines` into alpha0.
#[inline(never)]
pub fn recompute_p_alpha<const L: usize>(
    transcript: &Transcript<'_, L>,
    hidden: &HiddenLeaves,
    lines: &mut Lines<'_>,
    scratch: Arena<'_>,
) {
    // ComputePzEval: z = Q(v) + r·L(v) + r²·y.
    lines.visit_values(transcript, None, scratch, &mut |e, values, gamma, alpha0| {
        let mul_by_r = |vector: Vector| vector.mul_vartime(get_eval_point(hidden.indices[e]));
        let y = Vector::read(&transcript.public_key[2 * transcript.params.seed_len..]);
        gamma.add_product(&(values.quadratic ^ mul_by_r(values.linear ^ mul_by_r(y))), alpha0);
    });
}

/// Takes a repetition's index, the equations at its point, its Γ and its mask.
type Visitor<'a, const L: usize> = &'a mut dyn FnMut(usize, &Values, &Gamma<'_, L>, &mut [u8]);

impl Lines<'_> {
    fn visit_values<const L: usize>(
        &mut self,
        transcript: &Transcript<'_, L>,
        stored: Option<&[u8]>,
        mut scratch: Arena<'_>,
        visit: Visitor<'_, L>,
    ) {
        let params = transcript.params;
        for (pass, masks) in self.masks.chunks_mut(params.pass_len * params.mask_len).enumerate() {
            let mut scratch = scratch.open_scope();
            let values = self.points.evaluate_equations(transcript, pass, stored, &mut scratch);
            let mut gammas = Gammas::new(transcript, self.com1, scratch);
            for (index, mask) in masks.chunks_mut(params.mask_len).enumerate() {
                let e = pass * params.pass_len + index;
                visit(
                    e,
                    &values.get_values(self.points.locate_point(index)),
                    &gammas.load_gamma(e),
                    mask,
                );
            }
        }
    }
}

impl Parameters {
    /// The arena words that [`compute_p_alpha`] or [`recompute_p_alpha`] borrows.
    pub const fn count_alpha_words(&self, widths: Widths, has_secret: bool) -> usize {
        let point_count = self.pass_len + has_secret as usize;
        let [values, scratch] =
            Points::count_evaluation_words(self, widths, point_count, has_secret);
        let (count, rate) = (self.count_gammas(widths.tier), self.tree.get_rate());
        let sponges = SpongeSet::get_word_count(widths.tier, rate, count, rate.get_block_len());
        values + max(scratch, bytes_to_words(count * self.get_gamma_len() + 16) + sponges)
    }

    /// The Γ that are derived together.
    const fn count_gammas(&self, geometry: Geometry) -> usize {
        if self.is_v3 { SpongeSet::count_lanes(geometry, self.tau) } else { 1 }
    }

    const fn get_gamma_len(&self) -> usize {
        match self.variant {
            Variant::R3 => 0,
            _ => self.mask_len / self.element_len * self.secret_len,
        }
    }
}

/// Derives Γ for as many repetitions at a time as fill the lanes.
struct Gammas<'a, const L: usize> {
    transcript: &'a Transcript<'a, L>,
    com1: &'a [u8],
    /// Those of the repetitions `loaded`, and a block of padding.
    bytes: &'a mut [u8],
    loaded: Range<usize>,
    scratch: Arena<'a>,
}

impl<'a, const L: usize> Gammas<'a, L> {
    fn new(transcript: &'a Transcript<'a, L>, com1: &'a [u8], mut scratch: Arena<'a>) -> Self {
        let count = transcript.params.count_gammas(transcript.backend.get_geometry());
        let bytes = scratch.take_bytes(count * transcript.params.get_gamma_len() + 16);
        Self { transcript, com1, bytes, loaded: 0..0, scratch }
    }

    fn load_gamma(&mut self, e: usize) -> Gamma<'_, L> {
        let Transcript { backend, params, .. } = *self.transcript;
        // v2 has one digest in `com1`, and one Γ.
        let (index, len, digest_len) =
            (if params.is_v3 { e } else { 0 }, params.get_gamma_len(), 2 * params.seed_len);
        if !self.loaded.contains(&index) && len > 0 {
            self.loaded =
                index..params.tau.min(index + params.count_gammas(backend.get_geometry()));
            let seeds = &self.com1[index * digest_len..self.loaded.end * digest_len];
            let gammas = &mut self.bytes[..self.loaded.len() * len];
            self.transcript.derive_gammas(seeds, gammas, self.scratch.open_scope());
        }
        Gamma {
            transcript: self.transcript,
            rows: &self.bytes[(index - self.loaded.start) * len..],
        }
    }
}

/// The matrix that compresses the equations in one repetition.
struct Gamma<'a, const L: usize> {
    transcript: &'a Transcript<'a, L>,
    rows: &'a [u8],
}

impl<const L: usize> Gamma<'_, L> {
    /// Adds Γ·z to `mask`.
    fn add_product(&self, z: &Vector, mask: &mut [u8]) {
        let Transcript { backend, params, .. } = *self.transcript;
        let (k, row_len) = (params.element_len, params.secret_len);
        if params.variant == Variant::R3 {
            return xor_into(mask, &z.as_bytes()[..row_len]);
        }
        for (byte, dual) in if k == 2 { z.compute_duals() } else { [*z; 2] }[..k].iter().enumerate()
        {
            let (sums, dual) = (&mut mask[byte..], dual.as_bytes());
            dispatch!(backend.cipher, add_row_products(self.rows, row_len, dual, sums, k));
        }
    }
}
