//! `Sign`. The step numbers are those of "Signing" in `docs/mqom.md`.

use super::alpha::compute_p_alpha;
use super::equations::Witness;
use super::grinding::{count_grinding_words, sample_challenge};
use super::line_commitment::LineCommitment;
use super::params::Parameters;
use super::signature::Field::{Hashes, Nonce, Salt};
use super::signature::Signature;
use super::transcript::Transcript;
use crate::arch::declassify;
use crate::cipher::Widths;
use crate::memory::{SecretArena, max};

/// The arena words that [`sign`] needs.
pub const fn count_workspace_words(params: &Parameters, widths: Widths) -> usize {
    let [kept, committing] = params.count_commit_words(widths);
    let opening = max(count_grinding_words(params), params.count_open_words());
    kept + max(max(committing, params.count_alpha_words(widths, true)), opening)
}

/// `coins` is the seeds of the trees, and then the salt.
pub fn sign<const L: usize>(
    transcript: &Transcript<'_, L>,
    witness: &Witness,
    coins: &[u8],
    signature: &mut [u8],
    arena: &mut SecretArena<'_>,
) {
    let mut sigma = Signature::parse(transcript.params, &mut *signature);
    let (seeds, salt) = coins.split_at(coins.len() - transcript.params.seed_len);
    sigma[Salt].copy_from_slice(salt);

    // Steps 1 and 2: BLC.Commit.
    let arena = &mut arena.open_scope();
    let mut blc = LineCommitment::commit(transcript, seeds, &witness.x, &mut sigma, arena);

    // Steps 3 and 4: ComputePAlpha.
    compute_p_alpha(transcript, witness, &mut blc, &mut sigma, arena.open_scope());

    // Step 5.
    let hashes = transcript.derive_hashes(blc.lines.com1, blc.lines.masks, &sigma);
    sigma[Hashes]
        .chunks_mut(hashes[0].len())
        .zip(&hashes)
        .for_each(|(field, hash)| field.copy_from_slice(hash));
    let mut h = transcript.derive_h(&sigma[Hashes]);
    declassify(&mut h);

    // Step 6: SampleChallenge.
    let (nonce, hidden) = sample_challenge(transcript, &h, arena.open_scope());
    sigma[Nonce].copy_from_slice(&nonce.to_le_bytes());

    // Step 7: BLC.Open.
    blc.open(transcript, &hidden, sigma, arena.open_scope());
    declassify(signature);
}
