//! The verifier. The step numbers are those of "Verifying" in `docs/aimer.md`.

use super::parties::Parties;
use super::seeds::SeedHasher;
use super::signature::Signature;
use super::transcript::{Transcript, absorb_pairs};
use crate::field::{Gf, as_encoded};
use crate::hash::Xof;
use crate::memory::Arena;

/// `signature` has the set's length.
pub fn verify<const L: usize, const ELL: usize>(
    transcript: &Transcript<'_, L, ELL>,
    message: &Xof,
    signature: &[u8],
    mut arena: Arena<'_>,
) -> bool {
    let (Transcript { backend, params, .. }, arena) = (*transcript, &mut arena.open_scope());
    let Signature { salt, h1, h2, repetitions } = Signature::parse(params, signature);

    // Step V2. A path must have zeros for each absent sibling.
    let (epsilons, hidden) = (transcript.derive_epsilons(h1), transcript.derive_hidden_parties(h2));
    let get_sibling = |k: usize, level: usize| {
        let height = params.depth.checked_sub(level).filter(|_| level > 0)?;
        Some((hidden[k] >> height ^ 1, Gf::<L>::decode(&as_encoded(repetitions[k].path)[height])))
    };
    let is_malformed = |k, level| {
        get_sibling(k, level)
            .is_some_and(|(index, seed)| index >= params.count_nodes(level) && seed.0 != [0; L])
    };
    if (0..params.tau).any(|k| (1..=params.depth).any(|level| is_malformed(k, level))) {
        return false;
    }

    let [mut own_h1, mut own_h2] =
        [transcript.start_h1(message, salt), transcript.start_h2(salt, h1)];
    let (mut seeds, mut parties) =
        (SeedHasher::new(backend, params, salt, arena), Parties::new(transcript, 0..0, arena));
    let (alpha, v) = (Parties::<L, ELL>::A, Parties::<L, ELL>::C);
    for group in params.list_groups() {
        // Step V3.
        parties.group = group.clone();
        seeds.expand_trees(group, get_sibling, &mut parties.shares);

        // Step V4.
        for (k, columns) in parties.list_repetitions() {
            let commitment = as_encoded(repetitions[k].commitment);
            seeds.outputs.set_column(columns.start + hidden[k], commitment);
            parties.add_deltas(columns.start, repetitions[k].deltas);
            absorb_pairs(&mut own_h1, &seeds.outputs, 0, columns);
            own_h1.absorb(repetitions[k].deltas);
        }

        // Step V5.
        parties.apply_challenges(&epsilons, arena.open_scope());
        for (k, columns) in parties.list_repetitions() {
            parties.shares.set(alpha, columns.start + hidden[k], Gf::read(repetitions[k].alpha));
        }
        parties.open_alphas(arena.open_scope());
        for (k, columns) in parties.list_repetitions() {
            // The hidden v is the sum of the others. The unspecified value in its column cancels.
            let sum = parties.sum_shares(v, &columns);
            parties.shares.add(v, columns.start + hidden[k], sum);
            absorb_pairs(&mut own_h2, &parties.shares, alpha, columns);
        }
    }

    // Step V6.
    *own_h1.finish_digest::<L>() == *h1 && *own_h2.finish_digest::<L>() == *h2
}
