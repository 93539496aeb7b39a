//! `VOLEHash`: "The VOLE hash" of `docs/faest.md`. v3 hashes rows, and v2 hashes columns.

use super::correlation::{Columns, PerMask, Vole, spread_bits};
use super::kernels::column_hash::ColumnHash;
use super::kernels::horner::{Horner, Terms};
use super::params::{MASK_COUNT, Parameters};
use super::transcript::{Challenge, Transcript};
use crate::arch::{Backend, MAX_LANES};
use crate::field::{Gf, read_elements, write_elements};
use crate::memory::{Zeroable, bytes_to_words, xor_into};

/// The words that [`prove`] and [`verify`] borrow beside the rows of the matrix. v2's Ṽ is smaller
/// than a limb of the rows, and lies before the columns.
pub const fn count_scratch_words(params: &Parameters) -> usize {
    assert!(params.is_v3 || params.lambda * (params.seed_len + 2) <= 8 * params.get_limb_stride());
    if params.is_v3 { bytes_to_words(4 * params.seed_len) + 8 * params.witness_len } else { 0 }
}

/// Writes ũ, and returns Ṽ.
#[inline(never)]
pub fn prove<'a, const L: usize>(
    vole: &'a mut Vole<'_, L>,
    chall_1: &Challenge<L>,
    u_tilde: &mut [u8],
) -> &'a [u8] {
    let Transcript { backend, params, .. } = *vole.transcript;
    if !params.is_v3 {
        let (hash, (columns, mut scratch)) =
            (ColumnHash::new(backend, params, chall_1), vole.matrix.get_columns());
        let v_tilde = scratch.take_bytes(params.lambda * u_tilde.len());
        hash.hash_columns(Columns { bytes: vole.u, stride: 0 }, u_tilde);
        hash.hash_columns(columns, v_tilde);
        return v_tilde;
    }

    let ((tags, mut scratch), row_count) = (vole.matrix.get_rows::<L>(), 8 * params.witness_len);
    let (v_tilde, u) = (scratch.take_bytes(u_tilde.len()), scratch.take_words(row_count));
    u.as_chunks_mut()
        .0
        .iter_mut()
        .zip(vole.u)
        .for_each(|(masks, &byte)| *masks = spread_bits(byte));
    let inputs = [
        (Terms::Bits(u), &vole.mask_values),
        (Terms::Elements(tags.0.get_rows(0, row_count + MAX_LANES)), &vole.mask_tags),
    ];
    let [of_values, of_tags] = hash_rows(backend, chall_1, row_count, inputs);
    write_elements(of_values, u_tilde);
    write_elements(of_tags, v_tilde);
    v_tilde
}

/// The Ṽ that agrees with ũ: the hash of the verifier's tags, plus Δ·ũ.
#[inline(never)]
pub fn verify<'a, const L: usize>(
    vole: &'a mut Vole<'_, L>,
    chall_1: &Challenge<L>,
    u_tilde: &[u8],
) -> &'a [u8] {
    let Transcript { backend, params, .. } = *vole.transcript;
    if !params.is_v3 {
        let (columns, mut scratch) = vole.matrix.get_columns();
        let v_tilde = scratch.take_bytes(params.lambda * u_tilde.len());
        ColumnHash::new(backend, params, chall_1).hash_columns(columns, v_tilde);
        for (i, hash) in v_tilde.chunks_exact_mut(8 * L + 2).enumerate() {
            if vole.delta.0[i / 64] >> (i % 64) & 1 == 1 {
                xor_into(hash, &u_tilde[..8 * L + 2]);
            }
        }
        return v_tilde;
    }

    let ((tags, mut scratch), row_count) = (vole.matrix.get_rows::<L>(), 8 * params.witness_len);
    let rows = Terms::Elements(tags.0.get_rows(0, row_count + MAX_LANES));
    let [q_tilde] = hash_rows(backend, chall_1, row_count, [(rows, &vole.mask_tags)]);
    let (pairs, v_tilde) =
        (q_tilde.into_iter().zip(read_elements(u_tilde)), scratch.take_bytes(u_tilde.len()));
    write_elements(pairs.map(|(q, u)| q + vole.delta.mul(u, backend)), v_tilde);
    v_tilde
}

/// v3's hash of each input: its rows, followed by its masks. The last four masks are a one-time pad.
#[inline(never)]
pub fn hash_rows<const L: usize, const N: usize>(
    backend: Backend,
    key: &Challenge<L>,
    row_count: usize,
    inputs: [(Terms<'_, L>, &PerMask<L>); N],
) -> [[Gf<L>; 4]; N] {
    let (mut hashes, mut tail) = ([<[Gf<L>; 4]>::ZEROED; N], [[0; MASK_COUNT + MAX_LANES]; L]);
    let mut horner = Horner::new(backend);
    for point in 0..5 {
        horner.set_point(key.get_element(4 + point));
        for (hash, (rows, masks)) in hashes.iter_mut().zip(inputs) {
            let (hashed, pad) = masks.split_at(MASK_COUNT - 4);
            for (i, term) in [horner.evaluate(rows, row_count)].iter().chain(hashed).enumerate() {
                (0..L).for_each(|limb| tail[limb][i] = term.0[limb]);
            }
            let sum = horner
                .evaluate(Terms::Elements(tail.each_ref().map(|row| &row[..])), 1 + hashed.len());
            match point.checked_sub(1) {
                None => *hash = core::array::from_fn(|j| key.get_element(j).mul(sum, backend)),
                Some(j) => hash[j] += sum + pad[j],
            }
        }
    }
    hashes
}
