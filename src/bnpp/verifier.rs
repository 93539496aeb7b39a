//! The verifier: steps V2 to V6 of "Verifying" in `docs/aimer.md`.

use super::pipeline::{BatchEntry, Stage, list_stages};
use super::plan::MAX_SLOTS;
use super::proof::Part::{Alphas, Commitment, H1, H2, Salt};
use super::proof::{Proof, ProofView};
use super::relation::Relation;
use super::tree::{KnownNodes, TreeFrontier};
use super::workspace::{Setup, Workspace};
use crate::field::as_encoded;
use crate::hash::Digest;

/// That `signature` proves, bound to `mu`, that its signer knew a witness for `relation`.
pub struct Claim<'a, const L: usize> {
    pub relation: &'a dyn Relation<L>,
    pub mu: Digest<L>,
    pub signature: &'a [u8],
}

/// Reports, in order, whether each of `claims` holds.
pub fn verify<'a, const L: usize>(
    setup: &Setup,
    claims: &mut dyn ExactSizeIterator<Item = Claim<'a, L>>,
    report: &mut dyn FnMut(bool),
) {
    Workspace::for_verifier(setup, claims.len(), &mut |mut workspace| {
        // The proof in each slot, if its `h1` matched.
        let mut pending = [None; MAX_SLOTS];
        for stage in list_stages(claims.len(), workspace.plan.slot_count) {
            match stage {
                Stage::Start(entry) => {
                    let Claim { relation, mu, signature } = claims.next().expect("it was counted");
                    let proof = ProofView(&setup.params, as_encoded::<L>(signature));
                    replay_parties(&mut workspace, entry, relation, &mu, proof);
                    // Step V6, for `h1`.
                    pending[entry.slot] =
                        (workspace.transcript.finish_h1() == proof[H1]).then_some(proof);
                }
                Stage::Finish(entry) => {
                    // Step V6, for `h2`.
                    workspace.transcript.select_entry(entry);
                    let h2 = workspace.transcript.finish_h2();
                    report(pending[entry.slot].is_some_and(|proof| h2 == proof[H2]));
                }
            }
        }
    });
}

/// Runs the opened parties as the prover did, and takes each hidden party's values from `proof`.
#[inline(never)]
fn replay_parties<const L: usize>(
    workspace: &mut Workspace<'_, L>,
    entry: BatchEntry,
    relation: &dyn Relation<L>,
    mu: &[u8],
    proof: Proof<'_, L>,
) {
    let Workspace { plan, transcript, shares, scratch, .. } = workspace;
    let scratch = &mut scratch.open_scope();
    transcript.select_entry(entry);
    transcript.set_salt(&proof[Salt]);

    // Step V2. Every challenge is known from the start, so all the long hashes run at once.
    let hidden = transcript.derive_hidden_parties(&proof[H2], scratch);
    transcript.start_epsilons_and_h2(&proof[H1]);
    transcript.start_h1(mu);

    let mut trees =
        TreeFrontier::expand(plan, transcript, KnownNodes::Paths { proof, hidden }, scratch);
    for group in plan.list_groups() {
        // Step V3.
        let leaves = trees.expand_leaves(transcript, &group, scratch);

        // Step V4.
        let mut shares = shares.get_shares(&group);
        let mut commitments = shares.expand_opened(transcript, leaves, hidden);
        for (k, hidden_party) in group.list_hidden_parties(hidden) {
            commitments.values.set_column(hidden_party, &proof[Commitment(k)]);
        }
        transcript.add_to_h1(&group, &commitments.values, proof);

        // Step V5.
        let mut parties =
            shares.challenge(relation, proof, transcript.get_epsilons(&group), scratch);
        for (k, hidden_party) in group.list_hidden_parties(hidden) {
            parties.alphas.set_column(hidden_party, &proof[Alphas(k)]);
        }
        let mut broadcasts = parties.open_alphas(relation, scratch);
        broadcasts.infer_hidden_vs(hidden, scratch);
        transcript.add_to_h2(&group, &broadcasts.alphas, &broadcasts.vs);
    }
}
