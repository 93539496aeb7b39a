//! The parties' shares: from their seeds (step 3b), and made to add up (step 3c).

use super::group::Group;
use super::proof::Part::Deltas;
use super::proof::ProofMut;
use super::relation::{Relation, Witness};
use super::transcript::Transcript;
use super::tree::Leaves;
use crate::arch::Backend;
use crate::field::{Batch, Factors};
use crate::memory::{Arena, Table};

/// The storage for shares: a region for each group, or one that every group reuses.
pub struct ShareStore<'a, const L: usize> {
    backend: Backend,
    words: &'a mut [u64],
}

impl<'a, const L: usize> ShareStore<'a, L> {
    pub fn new(backend: Backend, words: &'a mut [u64]) -> Self {
        Self { backend, words }
    }

    /// The region of `group`. If the plan stores shares, it holds what was last expanded there.
    pub fn get_shares<'s>(&'s mut self, group: &'s Group<'_>) -> Shares<'s, L> {
        let plan = group.plan;
        let has_own_storage = plan.stores_shares() && group.is_whole();
        let start =
            if has_own_storage { plan.count_share_words(group.repetitions.start) } else { 0 };
        let row_count = plan.params.count_shares() * L;
        let table = Table::new(&mut self.words[start..], row_count, group.get_stride());
        Shares { backend: self.backend, group, tapes: Batch(table) }
    }
}

/// For each party of a group, its shares of the witness, of each mask a, and of c.
pub struct Shares<'a, const L: usize> {
    pub backend: Backend,
    pub group: &'a Group<'a>,
    pub tapes: Batch<'a, L>,
}

/// Each party's commitment to its seed.
pub struct Commitments<'a, const L: usize> {
    pub values: Batch<'a, L>,
    /// The rest of the scratch that they came from.
    pub spare: Arena<'a>,
}

impl<const L: usize> Shares<'_, L> {
    /// Fills the shares from the parties' seeds, and gives their commitments.
    pub fn expand<'s>(
        &mut self,
        transcript: &mut Transcript<'_, L>,
        leaves: Leaves<'s, L>,
    ) -> Commitments<'s, L> {
        let Leaves { seeds, mut spare } = leaves;
        let mut values = Batch(spare.take_table(2 * L, self.group.get_stride()));
        transcript.hash_leaves(&seeds, &mut values, &mut self.tapes);
        Commitments { values, spare }
    }

    /// [`Self::expand`] without the `hidden` parties, whose columns are unspecified. The
    /// last few parties are hashed in those columns instead.
    pub fn expand_opened<'s>(
        &mut self,
        transcript: &mut Transcript<'_, L>,
        mut leaves: Leaves<'s, L>,
        hidden: &[u8],
    ) -> Commitments<'s, L> {
        let (group, seeds) = (self.group, &mut leaves.seeds);
        if !group.plan.skips_hidden(group.repetitions.len()) {
            return self.expand(transcript, leaves);
        }
        seeds.count -= group.repetitions.len();
        let gaps = || group.list_hidden_parties(hidden).map(|(_, column)| column);
        let last_few =
            (seeds.count..group.count_columns()).filter(|&last| !group.is_hidden(last, hidden));
        let moves = || last_few.clone().zip(gaps());

        moves().for_each(|(last, gap)| seeds.table.copy_column(last, gap));
        let mut commitments = self.expand(transcript, leaves);
        for (last, gap) in moves() {
            commitments.values.0.copy_column(gap, last);
            self.tapes.0.copy_column(gap, last);
        }
        commitments
    }

    /// Writes what each last party must add so that the shares add up: to the witness, and to
    /// c = Σ a·y.
    pub fn write_deltas(
        &self,
        relation: &dyn Relation<L>,
        witness: Witness<'_, L>,
        proof: &mut ProofMut<'_, L>,
        scratch: &mut Arena<'_>,
    ) {
        let Self { backend, group, .. } = *self;
        let (params, count, scratch) =
            (group.plan.params, group.repetitions.len(), &mut scratch.open_scope());

        let mut sums = Batch::new(scratch, params.count_shares(), count);
        sums.set_sums(backend, &self.tapes, count, params.count_parties());
        let (witness_sums, rest) = sums.split_elements(params.product_count);
        let (mask_sums, mut delta_c) = rest.split_elements(params.multiplier_count);

        let mut ys = Batch::new(scratch, 1, count);
        for g in 0..params.multiplier_count {
            let y = relation.get_multiplier(g);
            (0..count)
                .for_each(|column| ys.set(0, column, witness.get_element(y.element) + y.constant));
            let factors = Factors { values: &ys, element: 0, run_bits: 0 };
            delta_c.add_products(backend, &mask_sums, g, factors, count);
        }

        for (column, k) in group.repetitions.clone().enumerate() {
            let deltas = &mut proof[Deltas(k)];
            for (j, delta) in deltas[..params.product_count].iter_mut().enumerate() {
                *delta = (witness.get_element(j) + witness_sums.get(j, column)).encode();
            }
            deltas[params.product_count] = delta_c.get(0, column).encode();
        }
    }
}
