//! The prover: steps 2 to 8 of "Signing" in `docs/aimer.md`.

use super::node_cache::NodeCache;
use super::pipeline::{BatchEntry, Stage, list_stages};
use super::proof::Part::{Alphas, Commitment, H1, H2, Salt};
use super::proof::{ProofMut, ProofView};
use super::relation::{Relation, Witness};
use super::tree::{self, KnownNodes, TreeFrontier};
use super::workspace::{Setup, Workspace};
use crate::arch::declassify;
use crate::field::as_encoded_mut;
use crate::hash::Digest;
use crate::scheme::{Request, Requests};

/// Answers each request with a proof, bound to its `mu`, that `witness` satisfies `relation`.
pub fn prove<const L: usize>(
    setup: &Setup,
    relation: &dyn Relation<L>,
    witness: Witness<'_, L>,
    requests: &mut dyn Requests<Digest<L>>,
) {
    Workspace::for_prover(setup, requests.count_requests(), &mut |workspace| {
        let mut prover = Prover { relation, witness, workspace };
        for stage in list_stages(requests.count_requests(), prover.workspace.plan.slot_count) {
            match stage {
                Stage::Start(entry) => {
                    let Some(Request { mu, coins, signature }) =
                        requests.start_request(entry.index)
                    else {
                        return;
                    };
                    let proof = &mut ProofView(&setup.params, as_encoded_mut::<L>(signature));
                    prover.commit(entry, mu, coins, proof);
                    prover.check_products(proof);
                }
                Stage::Finish(entry) => {
                    let signature = requests.get_signature(entry.index);
                    prover
                        .open(entry, &mut ProofView(&setup.params, as_encoded_mut::<L>(signature)));
                    declassify(signature);
                }
            }
        }
    });
}

struct Prover<'a, 'w, const L: usize> {
    relation: &'a dyn Relation<L>,
    witness: Witness<'a, L>,
    workspace: Workspace<'w, L>,
}

impl<const L: usize> Prover<'_, '_, L> {
    /// Splits the witness among the parties, and commits to them all.
    #[inline(never)]
    fn commit(&mut self, entry: BatchEntry, mu: &[u8], rnd: &[u8], proof: &mut ProofMut<'_, L>) {
        let Workspace { plan, transcript, shares, node_caches, scratch } = &mut self.workspace;
        let (node_cache, scratch) = (&mut node_caches[entry.slot], &mut scratch.open_scope());
        transcript.select_entry(entry);

        // Step 2.
        proof[Salt][0] = transcript.derive_salt_and_roots(*self.witness.pt, mu, rnd);
        transcript.set_salt(&proof[Salt]);

        transcript.start_h1(mu);
        let mut trees =
            TreeFrontier::expand(plan, transcript, KnownNodes::Roots(node_cache), scratch);
        for group in plan.list_groups() {
            // Step 3a.
            let leaves = trees.expand_leaves(transcript, &group, scratch);
            // Step 3b.
            let mut shares = shares.get_shares(&group);
            let mut commitments = shares.expand(transcript, leaves);
            // Step 3c.
            shares.write_deltas(self.relation, self.witness, proof, &mut commitments.spare);
            // Step 4.
            transcript.add_to_h1(&group, &commitments.values, proof.as_proof());
        }
        proof[H1].copy_from_slice(&transcript.finish_h1());
    }

    /// Has every party check the products, and hashes what they broadcast.
    #[inline(never)]
    fn check_products(&mut self, proof: &ProofMut<'_, L>) {
        let Workspace { plan, transcript, shares, scratch, .. } = &mut self.workspace;
        let (no_cache, scratch) = (&mut NodeCache::empty(), &mut scratch.open_scope());

        transcript.start_epsilons_and_h2(&proof[H1]);
        let mut trees = match plan.stores_shares() {
            true => None,
            false => {
                Some(TreeFrontier::expand(plan, transcript, KnownNodes::Roots(no_cache), scratch))
            }
        };
        for group in plan.list_groups() {
            let mut shares = shares.get_shares(&group);
            if let Some(trees) = &mut trees {
                // Steps 3a and 3b, again.
                let leaves = trees.expand_leaves(transcript, &group, scratch);
                shares.expand(transcript, leaves);
            }
            // Step 5.
            let epsilons = transcript.get_epsilons(&group);
            let parties = shares.challenge(self.relation, proof.as_proof(), epsilons, scratch);
            let broadcasts = parties.open_alphas(self.relation, scratch);
            // Step 6.
            transcript.add_to_h2(&group, &broadcasts.alphas, &broadcasts.vs);
        }
    }

    /// Opens all parties but one in each repetition.
    #[inline(never)]
    fn open(&mut self, entry: BatchEntry, proof: &mut ProofMut<'_, L>) {
        let Workspace { plan, transcript, shares, node_caches, scratch } = &mut self.workspace;
        let (node_cache, scratch) = (&node_caches[entry.slot], &mut scratch.open_scope());
        transcript.select_entry(entry);
        transcript.set_salt(&proof[Salt]);

        // The end of step 6.
        proof[H2].copy_from_slice(&transcript.finish_h2());
        declassify(&mut proof[H2]);

        // Step 7.
        let hidden = transcript.derive_hidden_parties(&proof[H2], scratch);

        // Step 8. Running the hidden parties again saves keeping every party's commitment and α.
        for group in plan.list_hidden_groups(hidden) {
            let leaves = tree::open(transcript, &group, node_cache, proof, hidden, scratch);
            let mut shares = shares.get_shares(&group);
            let commitments = shares.expand(transcript, leaves);
            for (party, k) in group.repetitions.clone().enumerate() {
                commitments.values.read_column(party, &mut proof[Commitment(k)]);
            }

            let epsilons = transcript.get_epsilons(&group);
            let parties = shares.challenge(self.relation, proof.as_proof(), epsilons, scratch);
            for (party, k) in group.repetitions.clone().enumerate() {
                parties.alphas.read_column(party, &mut proof[Alphas(k)]);
            }
        }
    }
}
