//! The product check (step 5), as the parties of a group run it.
//!
//! With challenges εⱼ, and each sum over j in α limited to the products that y_g multiplies:
//!
//! ```text
//! α_g⁽ⁱ⁾ = a_g⁽ⁱ⁾ + Σ εⱼ·xⱼ⁽ⁱ⁾          α_g = Σᵢ α_g⁽ⁱ⁾
//! v⁽ⁱ⁾   = c⁽ⁱ⁾ + Σ εⱼ·zⱼ⁽ⁱ⁾ + Σ α_g·y_g⁽ⁱ⁾
//! ```
//!
//! The shares of v add up to zero if every product holds. Each stage consumes the last and takes
//! over its memory: [`Shares`], then [`Challenged`], then [`Broadcasts`].

use core::ops::Range;

use super::affine::Evaluator;
use super::group::Group;
use super::proof::Part::Deltas;
use super::proof::Proof;
use super::relation::Relation;
use super::shares::Shares;
use crate::arch::Backend;
use crate::field::{Batch, Encoded, Factors, Gf};
use crate::memory::Arena;

/// The parties once they have their shares of α.
pub struct Challenged<'a, const L: usize> {
    backend: Backend,
    group: &'a Group<'a>,
    witness: Batch<'a, L>,
    pub alphas: Batch<'a, L>,
    /// c + Σ ε·z. A group of hidden parties has no use for it, and leaves it out.
    partial_vs: Batch<'a, L>,
}

/// What the parties broadcast.
pub struct Broadcasts<'a, const L: usize> {
    backend: Backend,
    group: &'a Group<'a>,
    pub alphas: Batch<'a, L>,
    pub vs: Batch<'a, L>,
}

impl<'a, const L: usize> Shares<'a, L> {
    /// Has each last party add the deltas, and every party apply the challenges `epsilons`.
    pub fn challenge(
        self,
        relation: &dyn Relation<L>,
        proof: Proof<'_, L>,
        epsilons: &[Encoded<L>],
        scratch: &mut Arena<'_>,
    ) -> Challenged<'a, L> {
        let Self { backend, group, tapes } = self;
        let (params, batch) = (group.plan.params, group.plan.geometry.batch_len);
        let (mut witness, rest) = tapes.split_elements(params.product_count);
        let (masks, mut c) = rest.split_elements(params.multiplier_count);

        for (k, last_party) in group.list_last_parties() {
            let (witness_deltas, delta_c) = proof[Deltas(k)].split_at(params.product_count);
            witness.add_to_column(last_party, witness_deltas);
            c.add_to_column(last_party, delta_c);
        }

        let mut parties = Challenged { backend, group, witness, alphas: masks, partial_vs: c };
        for first in (0..group.count_columns()).step_by(batch) {
            let columns = first..group.count_columns().min(first + batch);
            parties.add_challenged_terms(relation, epsilons, columns, &mut scratch.open_scope());
        }
        parties
    }
}

impl<'a, const L: usize> Challenged<'a, L> {
    /// Opens each α, and adds Σ α·y to v.
    pub fn open_alphas(
        self,
        relation: &dyn Relation<L>,
        scratch: &mut Arena<'_>,
    ) -> Broadcasts<'a, L> {
        let Self { backend, group, mut witness, alphas, partial_vs: mut vs } = self;
        let (params, count) = (group.plan.params, group.repetitions.len());

        let mut opened = Batch::new(&mut scratch.open_scope(), params.multiplier_count, count);
        opened.set_sums(backend, &alphas, count, params.count_parties());
        for g in 0..params.multiplier_count {
            // No two y use the same element of the witness, so each can turn into its y.
            let y = relation.get_multiplier(g);
            group.add_to_last_parties(&mut witness, y.element, 0, y.constant);
            let factors = Factors { values: &opened, element: g, run_bits: params.depth };
            vs.add_products(backend, &witness, y.element, factors, group.count_columns());
        }
        Broadcasts { backend, group, alphas, vs }
    }

    /// Adds each ε·x to its α, and each ε·z to v, in up to a matrix's batch of `columns`.
    fn add_challenged_terms(
        &mut self,
        relation: &dyn Relation<L>,
        epsilons: &[Encoded<L>],
        columns: Range<usize>,
        scratch: &mut Arena<'_>,
    ) {
        let Self { backend, group, .. } = *self;
        let (products, run_bits) = (group.plan.params.product_count, group.get_run_bits());
        // These columns are all of the group's, or part of its only repetition.
        let mut epsilon = Batch::new(scratch, 1, group.repetitions.len());
        let mut evaluator =
            Evaluator::new(backend, group, &mut self.witness, columns.clone(), scratch);

        for j in 0..products {
            for run in 0..group.repetitions.len() {
                epsilon.set(0, run, Gf::decode(&epsilons[run * products + j]));
            }
            let add_term = |sums: &mut Batch<'_, L>, element, term: &Batch<'_, L>| {
                let factors = Factors { values: &epsilon, element: 0, run_bits };
                let mut sums = sums.get_subbatch(element, columns.start);
                sums.add_products(backend, term, 0, factors, columns.len());
            };
            let product = relation.get_product(j);
            let (x, z) = evaluator.evaluate(&product, scratch.open_scope());
            add_term(&mut self.alphas, product.multiplier, &x);
            if let Some(z) = z {
                add_term(&mut self.partial_vs, 0, &z);
            }
        }
    }
}

impl<const L: usize> Broadcasts<'_, L> {
    /// Makes the v of each `hidden` party the sum of the others'.
    pub fn infer_hidden_vs(&mut self, hidden: &[u8], scratch: &mut Arena<'_>) {
        let count = self.group.repetitions.len();
        let mut sums = Batch::new(&mut scratch.open_scope(), 1, count);
        sums.set_sums(self.backend, &self.vs, count, self.group.plan.params.count_parties());
        for (run, (_, hidden_party)) in self.group.list_hidden_parties(hidden).enumerate() {
            // The sum includes the unspecified value in that column, which this cancels.
            self.vs.add(0, hidden_party, sums.get(0, run));
        }
    }
}
