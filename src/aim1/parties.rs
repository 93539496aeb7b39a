//! The shares of the parties of some repetitions, and their product check (steps 3c and 5).
//!
//! Each party is a column. Those between a repetition's last party and the next one's first are
//! unspecified.

use core::ops::Range;

use super::function::{Aim, Witness};
use super::transcript::Transcript;
use crate::field::{Batch, Factors, Gf, Sliced, as_encoded, write_elements};
use crate::memory::Arena;

pub struct Parties<'a, const L: usize, const ELL: usize> {
    transcript: &'a Transcript<'a, L, ELL>,
    pub group: Range<usize>,
    /// Of `pt`, of each t, and of a and c, which the check turns into α and v.
    pub shares: Batch<'a, L>,
}

impl<'a, const L: usize, const ELL: usize> Parties<'a, L, ELL> {
    pub const A: usize = ELL + 1;
    pub const C: usize = ELL + 2;

    /// The arena words of `group_count` groups, and those that their methods borrow.
    pub fn get_word_count(transcript: &Transcript<'_, L, ELL>, group_count: usize) -> usize {
        let scratch = 3 * transcript.backend.get_geometry().batch_len + (ELL + 2) * 16;
        L * (group_count * (ELL + 3) * transcript.params.stride + scratch)
    }

    pub fn new(
        transcript: &'a Transcript<'a, L, ELL>,
        group: Range<usize>,
        arena: &mut Arena<'a>,
    ) -> Self {
        Self { transcript, group, shares: Batch::new(arena, ELL + 3, transcript.params.stride) }
    }

    /// Each repetition, with the columns of its parties.
    pub fn list_repetitions(&self) -> impl Iterator<Item = (usize, Range<usize>)> + use<L, ELL> {
        let (depth, count) = (self.transcript.params.depth, self.transcript.params.party_count);
        self.group.clone().enumerate().map(move |(i, k)| (k, i << depth..(i << depth) + count))
    }

    fn count_columns(&self) -> usize {
        self.list_repetitions().last().map_or(0, |(_, columns)| columns.end)
    }

    /// The sum of the shares of `element` in `columns`.
    pub fn sum_shares(&self, element: usize, columns: &Range<usize>) -> Gf<L> {
        let rows = self.shares.0.get_rows::<L>(element * L, columns.end);
        Gf(rows.map(|row| row[columns.start..].iter().fold(0, |sum, limb| sum ^ limb)))
    }

    /// What party 0 must add so that the shares add up: to the witness, and to c = a·pt.
    pub fn write_deltas(&self, witness: &Witness<L>, columns: &Range<usize>, deltas: &mut [u8]) {
        let sum = |element| self.sum_shares(element, columns);
        let delta_c = sum(Self::C) + sum(Self::A).mul(witness[0], self.transcript.backend);
        write_elements((0..=ELL).map(|j| witness[j] + sum(j)).chain([delta_c]), deltas);
    }

    pub fn add_deltas(&mut self, column: usize, deltas: &[u8]) {
        self.shares.add_to_column(column, &as_encoded(deltas)[..=ELL]);
        self.shares.add(Self::C, column, Gf::decode(&as_encoded(deltas)[ELL + 1]));
    }

    /// Adds each ε·x to a, and each ε·z to c. `epsilons` has those of every repetition.
    pub fn apply_challenges(&mut self, epsilons: &[u8], mut scratch: Arena<'_>) {
        let Transcript { backend, params, function, public_key } = *self.transcript;
        let (run_bits, batch_len, end) =
            (params.depth, backend.get_geometry().batch_len, self.count_columns());
        let (first_layer, last) = Aim::<L, ELL>::FROBENIUS;
        // Each repetition's ε, and then `ct`.
        let mut factors = Batch::new(&mut scratch, ELL + 2, self.group.len());
        for (column, k) in self.group.clone().enumerate() {
            factors.set_column(column, &as_encoded(epsilons)[k * (ELL + 1)..][..=ELL]);
            factors.set(ELL + 1, column, Gf::decode(&as_encoded(public_key)[1]));
        }
        for first in (0..end).step_by(batch_len) {
            let (len, scratch) = (batch_len.min(end - first), &mut scratch.open_scope());
            let (witness, rest) = self.shares.get_subbatch(0, first).split_elements(Self::A);
            let ((mut a, mut c), values) =
                (rest.split_elements(1), &factors.get_subbatch(0, first >> run_bits));
            let add = |sums: &mut Batch<'_, L>, terms: &Batch<'_, L>, term, element| {
                sums.add_products(backend, terms, term, Factors { values, element, run_bits }, len);
            };
            let [mut input, mut x] = [(); 2].map(|()| Sliced::new(backend, scratch));
            for (j, matrix) in function.matrices.iter().enumerate() {
                input.set(&witness, 1 + j, len);
                x.set_product(matrix, &input, j > 0);
                add(&mut a, &witness, 1 + j, j);
            }
            input.set(&witness, 0, len);
            for (j, frobenius) in first_layer.iter().enumerate() {
                let mut z = Sliced::new(backend, &mut scratch.open_scope());
                z.set_product(frobenius, &input, false);
                add(&mut c, &z.unslice(), 0, j);
            }

            let (mut x, mut z) = (x.unslice(), Sliced::new(backend, scratch));
            for party_0 in
                (first.next_multiple_of(1 << run_bits)..first + len).step_by(1 << run_bits)
            {
                x.add(0, party_0 - first, function.offset);
            }
            input.set(&x, 0, len);
            z.set_product(last, &input, false);
            let mut z = z.unslice();
            add(&mut z, &x, 0, ELL + 1);
            add(&mut a, &x, 0, ELL);
            add(&mut c, &z, 0, ELL);
        }
    }

    /// Adds α·pt to each c, where α is the sum of its repetition's shares.
    pub fn open_alphas(&mut self, mut scratch: Arena<'_>) {
        let (mut opened, end) =
            (Batch::new(&mut scratch, 1, self.group.len()), self.count_columns());
        for (i, (_, columns)) in self.list_repetitions().enumerate() {
            opened.set(0, i, self.sum_shares(Self::A, &columns));
        }
        let (witness, mut vs) = self.shares.get_subbatch(0, 0).split_elements(Self::C);
        let factors =
            Factors { values: &opened, element: 0, run_bits: self.transcript.params.depth };
        vs.add_products(self.transcript.backend, &witness, 0, factors, end);
    }
}
