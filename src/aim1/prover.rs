//! The signer. The step numbers are those of `docs/aimer1.md` and `docs/aimer.md`.

use alloc::vec::Vec;

use super::function::Witness;
use super::parties::Parties;
use super::seeds::SeedHasher;
use super::signature::Signature;
use super::transcript::{Transcript, absorb_pairs};
use crate::arch::declassify;
use crate::field::{Gf, as_encoded, write_elements};
use crate::hash::Xof;
use crate::memory::SecretArena;

/// `coins` is the salt, and then each root.
pub fn sign<const L: usize, const ELL: usize>(
    transcript: &Transcript<'_, L, ELL>,
    witness: &Witness<L>,
    message: &Xof,
    coins: &[u8],
    signature: &mut [u8],
    arena: &mut SecretArena<'_>,
) {
    let (Transcript { backend, params, .. }, arena) = (*transcript, &mut arena.open_scope());
    let mut sigma = Signature::parse(params, &mut *signature);

    // Step 2.
    let (salt, roots) = coins.split_at(sigma.salt.len());
    sigma.salt.copy_from_slice(salt);

    let (mut seeds, mut h1) =
        (SeedHasher::new(backend, params, salt, arena), transcript.start_h1(message, salt));
    let mut groups: Vec<_> =
        params.list_groups().map(|group| Parties::new(transcript, group, arena)).collect();
    for parties in &mut groups {
        // Steps 3a and 3b.
        let get_root =
            |k: usize, level| (level == 0).then(|| (0, Gf::decode(&as_encoded(roots)[k])));
        seeds.expand_trees(parties.group.clone(), get_root, &mut parties.shares);
        for (k, columns) in parties.list_repetitions() {
            // Step 3c.
            let deltas = &mut *sigma.repetitions[k].deltas;
            parties.write_deltas(witness, &columns, deltas);
            parties.add_deltas(columns.start, deltas);
            // Step 4.
            absorb_pairs(&mut h1, &seeds.outputs, 0, columns);
            h1.absorb(deltas);
        }
    }
    h1.finish(sigma.h1);

    let (epsilons, mut h2) =
        (transcript.derive_epsilons(sigma.h1), transcript.start_h2(salt, sigma.h1));
    let alpha = Parties::<L, ELL>::A;
    for parties in &mut groups {
        // Step 5.
        parties.apply_challenges(&epsilons, arena.open_scope());
        parties.open_alphas(arena.open_scope());
        // Step 6.
        for (_, columns) in parties.list_repetitions() {
            absorb_pairs(&mut h2, &parties.shares, alpha, columns);
        }
    }
    h2.finish(sigma.h2);
    declassify(sigma.h2);

    // Step 7.
    let hidden = transcript.derive_hidden_parties(sigma.h2);

    // Step 8.
    for parties in &groups {
        for (k, columns) in parties.list_repetitions() {
            let share = parties.shares.get(alpha, columns.start + hidden[k]);
            write_elements([share], sigma.repetitions[k].alpha);
        }
    }
    seeds.open_trees(roots, &hidden, &mut sigma.repetitions);
    declassify(signature);
}
