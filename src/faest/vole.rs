//! `VOLECommit` and `VOLEReconstruct`: "The VOLE" of `docs/faest.md`.

use super::correlation::{PerMask, Vole, VoleMatrix};
use super::masks::v2;
use super::masks::v3::{self, Gates};
use super::params::Parameters;
use super::prg::Prg;
use super::signature::Signature;
use super::transcript::Transcript;
use crate::bavc::{Bavc, HiddenLeaves};
use crate::cipher::Widths;
use crate::field::Gf;
use crate::hash::Digest;
use crate::memory::{Arena, Zeroable, bytes_to_words, max, xor_into};

/// The arena words of a [`Vole`] that leaves at least `beside_rows` as scratch.
pub const fn count_words(params: &Parameters, widths: Widths, beside_rows: usize) -> usize {
    let committing =
        params.tree.count_sponge_words(widths) + params.tree.count_commit_words(widths);
    let beside_rows = max(beside_rows, v3::count_scratch_words(params, widths));
    bytes_to_words(params.get_column_len())
        + VoleMatrix::get_word_count(params, widths, committing, beside_rows)
}

/// `VOLECommit`. It writes c and c_mult.
#[inline(never)]
pub fn commit<'a, const L: usize>(
    transcript: &'a Transcript<'a, L>,
    bavc: &Bavc<'_>,
    prg: &mut Prg<'_, L>,
    root: &[u8],
    sigma: &mut Signature<&mut [u8]>,
    mut arena: Arena<'a>,
) -> Vole<'a, L> {
    let (params, len) = (transcript.params, transcript.params.correction_len);
    let high_bits =
        if params.is_v3 { prg.derive_mask_high_bits(root, arena.open_scope()) } else { 0 };
    let u = arena.take_bytes(params.get_column_len());
    let mut vole = convert_to_vole(transcript, bavc, prg, arena);
    vole.matrix.write_columns(|vector, _, total| {
        if vector == 0 {
            u.copy_from_slice(&total[..u.len()]);
        } else {
            let c = &mut sigma.c[(vector - 1) * len..][..len];
            c.copy_from_slice(&u[..len]);
            xor_into(c, &total[..len]);
        }
        if params.is_v3 {
            v3::insert_slices(params, vector, total, &mut vole.mask_values);
        }
    });
    vole.u = u;
    match Gates::new(transcript) {
        Some(gates) => gates.commit_masks(&mut vole, high_bits, sigma.c_mult),
        None => vole.mask_values = v2::get_values(params, u),
    }
    vole
}

/// `VOLEReconstruct`.
#[inline(never)]
pub fn reconstruct<'a, const L: usize>(
    transcript: &'a Transcript<'a, L>,
    bavc: &Bavc<'_>,
    prg: &mut Prg<'_, L>,
    hidden: &HiddenLeaves,
    sigma: &Signature<&[u8]>,
    arena: Arena<'a>,
) -> Vole<'a, L> {
    let (params, len) = (transcript.params, transcript.params.correction_len);
    let mut vole = convert_to_vole(transcript, bavc, prg, arena);

    // The specification XORs each leaf's index with the hidden one before it folds. Where that flips
    // a bit, the column is the sum of the other leaves: the total plus the unflipped column. The
    // unspecified stream of the hidden leaf is in both, and cancels.
    vole.matrix.write_columns(|vector, columns, total| {
        if vector > 0 {
            xor_into(total, &sigma.c[(vector - 1) * len..][..len]);
        }
        for (bit, column) in columns.chunks_mut(params.get_column_len()).enumerate() {
            if hidden.indices[vector] >> bit & 1 == 1 {
                xor_into(column, &total[..column.len()]);
            }
        }
    });

    vole.delta = Gf::read(sigma.chall_3);
    if let Some(gates) = Gates::new(transcript) {
        gates.reconstruct_masks(&mut vole, sigma.c_mult);
    }
    vole
}

/// `ConvertToVOLE` for each vector, in one pass with the hash of the leaves' commitments.
#[inline(never)]
fn convert_to_vole<'a, const L: usize>(
    transcript: &'a Transcript<'a, L>,
    bavc: &Bavc<'_>,
    prg: &mut Prg<'_, L>,
    arena: Arena<'a>,
) -> Vole<'a, L> {
    let Transcript { backend, params, .. } = *transcript;
    let (mut matrix, vectors) =
        (VoleMatrix::new(backend, params, arena), 0..params.tree.vector_count);
    let (sums, mut scratch) = matrix.get_sums();
    let sponges = &mut params.tree.make_sponges(backend, vectors.clone(), &mut scratch);
    bavc.commit(prg, vectors.clone(), sponges, sums, scratch.open_scope());
    let com =
        transcript.derive_com(sponges, scratch.take_bytes(vectors.len() * size_of::<Digest<L>>()));
    let (mask_tags, mask_values) = (PerMask::ZEROED, PerMask::ZEROED);
    Vole { com, transcript, matrix, mask_tags, u: &[], mask_values, delta: Gf::ZERO }
}
