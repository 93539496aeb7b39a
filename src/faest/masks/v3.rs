//! v3's ten masks, and the map `lift` that makes its tags.

use super::polynomial::get_degree;
use super::residues::Tables;
use crate::arch::{Backend, MAX_LANES, view_as_bytes};
use crate::cipher::Widths;
use crate::faest::correlation::{Columns, PerMask, Vole};
use crate::faest::kernels::horner::compute_inner_product;
use crate::faest::kernels::transpose::transpose_strings;
use crate::faest::params::{MASK_COUNT, Parameters};
use crate::faest::transcript::Transcript;
use crate::field::{Batch, Gf, Matrix, Sliced, write_elements};
use crate::memory::{Arena, Table, Zeroable, bytes_to_words, max, read_block, round_up_words};

/// The labels that are hashed together.
const LABEL_BATCH: usize = 8 * MAX_LANES;

/// The input of a gate: a mask for f, or a lifted element for g.
#[derive(Clone, Copy)]
enum Side {
    F,
    G,
}

pub struct Gates<'a, const L: usize> {
    backend: Backend,
    params: &'a Parameters,
    transcript: &'a Transcript<'a, L>,
    tables: &'a Tables<L>,
}

/// The words that [`Gates`] borrows beside the rows of the matrix.
pub const fn count_scratch_words(params: &Parameters, widths: Widths) -> usize {
    let limb_count = params.lambda / 64;
    let labels = (limb_count + 2) * round_up_words(LABEL_BATCH + MAX_LANES);
    let residues = limb_count * params.lambda;
    let transposing = max(2 * limb_count * widths.tier.batch_len, residues + MAX_LANES);
    bytes_to_words(8 * params.gate_count) + labels + residues + transposing
}

/// Adds to each mask's `slices` the bits that it takes from the `total` of one vector's streams.
pub fn insert_slices<const L: usize>(
    params: &Parameters,
    vector: usize,
    total: &[u8],
    slices: &mut PerMask<L>,
) {
    let (slice, tail) = (params.get_slice(vector), read_block(total, params.witness_len));
    for (mask, bits) in slices.iter_mut().enumerate() {
        let field = get_field(tail, mask * params.tree.get_depth(0), slice.len());
        let shifted = u128::from(field) << (slice.start % 64);
        for (limb, word) in bits.0[slice.start / 64..].iter_mut().zip([shifted, shifted >> 64]) {
            *limb |= word as u64;
        }
    }
}

impl<'a, const L: usize> Gates<'a, L> {
    /// `None` in v2.
    pub fn new(transcript: &'a Transcript<'a, L>) -> Option<Self> {
        let Transcript { backend, params, tables, .. } = *transcript;
        Some(Self { backend, params, transcript, tables: tables? })
    }

    /// The signer's side. It completes the tags of `vole` and each U, which starts as its slices,
    /// and writes c_mult. `high_bits` holds w_grind bits for each mask.
    #[inline(never)]
    pub fn commit_masks(&self, vole: &mut Vole<'_, L>, high_bits: u128, c_mult: &mut [u8]) {
        let Self { backend, params, .. } = *self;
        let (columns, scratch) = vole.matrix.get_columns();
        self.combine_columns(columns, &mut vole.mask_tags, scratch);
        let (mut tags, mut scratch) = vole.matrix.get_rows();
        self.lift_elements(&mut tags, &mut vole.mask_values, scratch.open_scope());
        for (mask, value) in vole.mask_values.iter_mut().enumerate() {
            let high = Gf::from_word(get_field(high_bits, mask * params.w_grind, params.w_grind));
            *value += self.tables.product.mul(high, backend);
        }

        // Bit m of each word belongs to mask m.
        let (sigma, c) = scratch.take_u32(2 * params.gate_count).split_at_mut(params.gate_count);
        self.hash_labels(
            &tags,
            &mut [(Gf::ZERO, sigma), (Gf::read(vole.u), c)],
            scratch.open_scope(),
        );
        let get_value = &|mask| vole.mask_values[mask];
        self.evaluate_gates(Side::F, MASK_COUNT, get_value, scratch.open_scope(), |gate, f| {
            c[gate] ^= sigma[gate] ^ f.0[0] as u32;
        });
        for (mask, bytes) in c_mult.chunks_mut(params.gate_count / 8).enumerate() {
            for (byte, words) in bytes.iter_mut().zip(c.as_chunks::<8>().0) {
                *byte = (0..8).fold(0, |byte, i| byte | (words[i] >> mask & 1) << i) as u8;
            }
        }
        self.combine_gates(sigma, &mut vole.mask_tags, scratch);
    }

    /// The verifier's side. It completes the tags of `vole`, and lifts its Δ.
    #[inline(never)]
    pub fn reconstruct_masks(&self, vole: &mut Vole<'_, L>, c_mult: &[u8]) {
        let (columns, scratch) = vole.matrix.get_columns();
        self.combine_columns(columns, &mut vole.mask_tags, scratch);
        let ((mut tags, mut scratch), count) = (vole.matrix.get_rows(), self.params.gate_count);
        self.lift_elements(&mut tags, core::slice::from_mut(&mut vole.delta), scratch.open_scope());

        let sigma = scratch.take_u32(count);
        self.hash_labels(&tags, &mut [(Gf::ZERO, sigma)], scratch.open_scope());
        self.evaluate_gates(Side::G, 1, &|_| vole.delta, scratch.open_scope(), |gate, g| {
            let read_bit = |mask: usize| c_mult[(mask * count + gate) / 8] >> (gate % 8) & 1;
            let c = (0..MASK_COUNT).fold(0, |c, mask| c | u32::from(read_bit(mask)) << mask);
            sigma[gate] ^= c * g.0[0] as u32;
        });
        self.combine_gates(sigma, &mut vole.mask_tags, scratch);
    }

    /// Applies `lift` to the tag of each witness bit, and to `others`.
    #[inline(never)]
    fn lift_elements(&self, tags: &mut Batch<'_, L>, others: &mut [Gf<L>], scratch: Arena<'_>) {
        let mut lift = Matrix::ZEROED;
        add_map(self.backend, &mut lift, &|bit| self.tables.lift.as_flattened()[bit]);
        self.apply_matrix(&lift, tags, 8 * self.params.witness_len, scratch);
        others.iter_mut().for_each(|element| *element = lift.apply(self.backend, *element));
    }

    /// For each offset, writes the first bits of `h(label + offset)` for every gate.
    #[inline(never)]
    fn hash_labels(
        &self,
        tags: &Batch<'_, L>,
        outputs: &mut [(Gf<L>, &mut [u32])],
        mut scratch: Arena<'_>,
    ) {
        let stride = round_up_words(LABEL_BATCH + MAX_LANES);
        let (mut labels, hashes) = (scratch.take_table(1 + L, stride), scratch.take_words(stride));
        let batch_len = LABEL_BATCH / outputs.len();
        self.evaluate_gates(
            Side::G,
            self.params.lambda,
            &|row| tags.get(0, row),
            scratch,
            |gate, label| {
                let (index, width) = (gate % batch_len, outputs.len());
                for (column, (offset, _)) in (index * width..).zip(&*outputs) {
                    labels.set(0, column, [(gate as u64) << 32]);
                    labels.set(1, column, (label + *offset).0);
                }
                if index + 1 == batch_len || gate + 1 == self.params.gate_count {
                    self.transcript.hash_labels(
                        &labels,
                        (index + 1) * width,
                        Table::new(hashes, 1, stride),
                    );
                    for (first, (_, output)) in outputs.iter_mut().enumerate() {
                        let hashes = hashes[first..].iter().step_by(width);
                        output[gate - index..=gate]
                            .iter_mut()
                            .zip(hashes)
                            .for_each(|(word, &hash)| *word = hash as u32);
                    }
                }
            },
        );
    }

    /// Calls `emit` for every gate, with its value on input `i` as bit `i`.
    #[inline(always)]
    fn evaluate_gates(
        &self,
        side: Side,
        input_count: usize,
        get_input: &dyn Fn(usize) -> Gf<L>,
        mut scratch: Arena<'_>,
        mut emit: impl FnMut(usize, Gf<L>),
    ) {
        let mut residues = Batch::<L>::new(&mut scratch, 1, self.params.lambda);
        (0..input_count).for_each(|i| residues.set(0, i, get_input(i)));
        self.compute_residues(side, &mut residues, input_count, scratch);
        self.sum_residue_bits(side, &residues, &mut emit);
    }

    /// Replaces the first `count` inputs with their residues at all the places, and transposes
    /// them, so that element j has residue bit j of every input.
    #[inline(never)]
    fn compute_residues(
        &self,
        side: Side,
        batch: &mut Batch<'_, L>,
        count: usize,
        mut scratch: Arena<'_>,
    ) {
        let Self { backend, params, .. } = *self;
        let (mut matrix, len) =
            (Matrix::ZEROED, [params.lambda, params.column_count][side as usize]);
        add_map(backend, &mut matrix, &|power| {
            let top = if (len - 3..len).contains(&power) { 1 << (len - 1 - power) } else { 0 };
            self.tables.residues.as_flattened()[power] + Gf::from_word(top)
        });
        self.apply_matrix(&matrix, batch, count, scratch.open_scope());

        let strings = view_as_bytes(scratch.take_zeroed(L * params.lambda + MAX_LANES));
        write_elements((0..count).map(|i| batch.get(0, i)), strings);
        for limb in 0..L {
            let limbs = &mut batch.0.get_words_mut(limb, 0)[..params.lambda];
            transpose_strings(
                backend,
                &strings[64 * limb * params.seed_len..],
                params.seed_len,
                limbs,
            );
        }
    }

    #[inline(never)]
    fn sum_residue_bits(
        &self,
        side: Side,
        residues: &Batch<'_, L>,
        emit: &mut dyn FnMut(usize, Gf<L>),
    ) {
        // The subset sums of each three bits of a place's residue.
        let (mut sums, mut gate, mut start) = ([[Gf::ZERO; 8]; 3], 0, 0);
        for [degree, gate_count] in self.tables.list_places() {
            for bit in 0..degree {
                let (sums, known, term) =
                    (&mut sums[bit / 3], 1 << (bit % 3), residues.get(0, start + bit));
                (0..known).for_each(|lower| sums[known | lower] = sums[lower] + term);
            }
            for masks in &self.tables.gate_masks[gate..gate + gate_count] {
                let mask = usize::from(masks[side as usize]);
                emit(gate, sums[0][mask % 8] + sums[1][mask / 8 % 8] + sums[2][mask / 64 % 8]);
                gate += 1;
            }
            start += degree;
        }
    }

    /// Replaces the first `count` columns of `batch` with their images.
    #[inline(never)]
    fn apply_matrix(
        &self,
        matrix: &Matrix<L>,
        batch: &mut Batch<'_, L>,
        count: usize,
        mut scratch: Arena<'_>,
    ) {
        let (backend, batch_len) = (self.backend, self.backend.get_geometry().batch_len);
        for first in (0..count).step_by(batch_len) {
            let (arena, len) = (&mut scratch.open_scope(), batch_len.min(count - first));
            let [mut input, mut output] = [(); 2].map(|()| Sliced::new(backend, arena));
            input.set(&batch.get_subbatch(0, first), 0, len);
            output.set_product(matrix, &input, false);
            for (limb, row) in output.unslice().0.get_rows::<L>(0, len).into_iter().enumerate() {
                batch.0.get_words_mut(limb, first)[..len].copy_from_slice(row);
            }
        }
    }

    /// The vectors' part of `Combine`, from the k₀ bits that each mask has after the first ℓ of a
    /// column. A term is computed for all the masks at once, in bit fields of a `u128`.
    #[inline(never)]
    fn combine_columns(&self, columns: Columns<'_>, tags: &mut PerMask<L>, scratch: Arena<'_>) {
        let Self { params, tables, .. } = *self;
        let (width, ones) = (params.tree.get_depth(0), repeat_one(params.tree.get_depth(0)));
        let get_term = &mut |vector: usize| {
            let [modulus, inverse] = tables.slices[vector];
            let depth = get_degree(modulus);
            let mul_by_x = |fields: u128| {
                let carries = fields >> (depth - 1) & ones;
                (fields ^ carries << (depth - 1)) << 1
                    ^ carries.wrapping_mul((modulus ^ 1 << depth).into())
            };
            let read_bits = |column| {
                read_block(columns.get_column(column), params.witness_len)
                    & (ones * ((1 << depth) - 1))
            };
            let rho = params
                .get_slice(vector)
                .rev()
                .fold(0, |rho, column| mul_by_x(rho) ^ read_bits(column));
            let select_rho = |bit: usize| rho.wrapping_mul((inverse >> bit & 1).into());
            (0..depth).rev().fold(0, |term, bit| mul_by_x(term) ^ select_rho(bit))
        };
        self.add_terms(0..params.tree.vector_count, width, get_term, tags, scratch);
    }

    /// The places' part of `Combine`. Bit `m` of each of `sigma` belongs to mask `m`.
    #[inline(never)]
    fn combine_gates(&self, sigma: &[u32], tags: &mut PerMask<L>, scratch: Arena<'_>) {
        let (mut gates, mut places) =
            (sigma.iter().zip(&self.tables.gate_terms), self.tables.list_places());
        let moduli = self.params.tree.vector_count..self.params.tree.vector_count + places.len();
        let get_term = &mut |_| {
            let count = places.next().map_or(0, |[_, gate_count]| gate_count);
            gates.by_ref().take(count).fold(0, |sum, (&share, &term)| {
                // Copies of the share 11 bits apart put its bit m at 12·m.
                let copies =
                    u128::from(share % (1 << MASK_COUNT)).wrapping_mul(const { repeat_one(11) });
                sum ^ (copies & const { repeat_one(12) }).wrapping_mul(term.into())
            })
        };
        self.add_terms(moduli, 12, get_term, tags, scratch);
    }

    /// Adds to each mask's tag the products of some `moduli`'s cofactors and terms, as `residues`
    /// derives them. `get_term` has a field of `width` bits for each mask.
    #[inline(never)]
    fn add_terms(
        &self,
        moduli: core::ops::Range<usize>,
        width: usize,
        get_term: &mut dyn FnMut(usize) -> u128,
        tags: &mut PerMask<L>,
        mut scratch: Arena<'_>,
    ) {
        // The last row stays zero, as every limb of a term but the first.
        let len = moduli.len().next_multiple_of(MAX_LANES);
        let mut terms =
            Table::new(scratch.take_zeroed((MASK_COUNT + 1) * len), MASK_COUNT + 1, len);
        for (column, fields) in moduli.clone().map(get_term).enumerate() {
            (0..MASK_COUNT)
                .for_each(|mask| terms.set(mask, column, [get_field(fields, mask * width, width)]));
        }
        let cofactors = self.tables.cofactors.each_ref().map(|row| &row[moduli.start..]);
        for (mask, tag) in tags.iter_mut().enumerate() {
            let rows = core::array::from_fn(|limb| {
                terms.get_words(if limb == 0 { mask } else { MASK_COUNT }, 0)
            });
            *tag += compute_inner_product(self.backend, &cofactors, &rows, len);
        }
    }
}

/// Its frame does not stay on the stack while the matrix is applied.
#[inline(never)]
fn add_map<const L: usize>(
    backend: Backend,
    matrix: &mut Matrix<L>,
    get_image: &dyn Fn(usize) -> Gf<L>,
) {
    matrix.add_map(backend, get_image);
}

/// A one in the lowest bit of a field of `width` bits, for each mask.
const fn repeat_one(width: usize) -> u128 {
    ((1 << (MASK_COUNT * width)) - 1) / ((1 << width) - 1)
}

fn get_field(fields: u128, start: usize, len: usize) -> u64 {
    (fields >> start) as u64 & ((1 << len) - 1)
}
