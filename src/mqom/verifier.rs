//! `Verify`. The step numbers are those of "Verifying" in `docs/mqom.md`. It has no secrets.

use super::alpha::recompute_p_alpha;
use super::grinding::{NonceError, check_nonce, count_grinding_words};
use super::line_commitment::Lines;
use super::params::Parameters;
use super::signature::Field::{Hashes, Nonce};
use super::signature::Signature;
use super::transcript::Transcript;
use crate::cipher::Widths;
use crate::memory::{Arena, max};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum VerifyError {
    InvalidNonce(NonceError),
    HashMismatch,
}

/// The arena words that [`verify`] needs.
pub const fn count_workspace_words(params: &Parameters, widths: Widths) -> usize {
    let [kept, evaluating] = params.count_eval_words(widths);
    max(
        count_grinding_words(params),
        kept + max(evaluating, params.count_alpha_words(widths, false)),
    )
}

/// `signature` has the set's length.
pub fn verify<const L: usize>(
    transcript: &Transcript<'_, L>,
    signature: &[u8],
    mut arena: Arena<'_>,
) -> Result<(), VerifyError> {
    let (mut sigma, arena) =
        (Signature::parse(transcript.params, signature), &mut arena.open_scope());

    // Step 1.
    let h = transcript.derive_h(&sigma[Hashes]);

    // Step 2: SampleChallenge, with the signature's nonce.
    let hidden = check_nonce(transcript, &h, &sigma[Nonce], arena.open_scope());
    let hidden = hidden.as_ref().map_err(|&error| VerifyError::InvalidNonce(error))?;

    // Step 3: BLC.Eval.
    let mut lines = Lines::evaluate(transcript, hidden, &mut sigma, arena);

    // Step 4: RecomputePAlpha.
    recompute_p_alpha(transcript, hidden, &mut lines, arena.open_scope());

    // Step 5.
    let hashes = transcript.derive_hashes(lines.com1, lines.masks, &sigma);
    let is_equal = sigma[Hashes].chunks(h.len()).zip(&hashes).all(|(field, hash)| *field == **hash);
    if is_equal { Ok(()) } else { Err(VerifyError::HashMismatch) }
}
