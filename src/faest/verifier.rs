//! `FAEST.Verify`. The step numbers are those of "Verifying" in `docs/faest.md`. It has no secrets.

use super::prg::Prg;
use super::signature::Signature;
use super::transcript::Transcript;
use super::{quicksilver, vole, vole_hash};
use crate::bavc::Bavc;
use crate::memory::Arena;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum VerifyError {
    GrindingBitsNonzero,
    CopathTooLong,
    PaddingNonzero,
    ChallengeMismatch,
}

/// `signature` has the set's length.
pub fn verify<const L: usize>(
    transcript: Transcript<'_, L>,
    signature: &[u8],
    mut arena: Arena<'_>,
) -> Result<(), VerifyError> {
    let Transcript { backend, params, .. } = transcript;
    let sigma = Signature::parse(params, signature);

    // Step 1.
    if !params.get_grinding_bits().check_zero_bits(sigma.chall_3) {
        return Err(VerifyError::GrindingBitsNonzero);
    }
    let hidden = &params.decode_challenge(sigma.chall_3).ok_or(VerifyError::CopathTooLong)?;
    let nodes = &sigma.decom.bytes[sigma.decom.nodes.locate(0)];
    if nodes[hidden.copath_len * params.seed_len..].iter().any(|&byte| byte != 0) {
        return Err(VerifyError::PaddingNonzero);
    }

    // Step 2: VOLEReconstruct, which runs BAVC.Reconstruct.
    let (transcript, arena) = (&transcript.derive_iv(sigma.iv_pre), &mut arena.open_scope());
    let prg = &mut Prg::new(transcript, arena);
    let memory = params.tree.allocate_tree(params.tree.max_copath_len, arena);
    let bavc = Bavc::from_opening(
        backend,
        &params.tree,
        prg,
        (hidden, sigma.decom),
        memory,
        arena.open_scope(),
    );
    let vole = &mut vole::reconstruct(transcript, &bavc, prg, hidden, &sigma, arena.open_scope());

    // Step 3: VOLEHash.
    let chall_1 = transcript.derive_chall_1(&vole.com, &sigma);
    let v_tilde = vole_hash::verify(vole, &chall_1, sigma.u_tilde);
    let chall_2 = transcript.derive_chall_2(&chall_1, v_tilde, &sigma);

    // Step 4: QuickSilver (OWFVerify).
    let a0_tilde = quicksilver::verify(vole, &chall_2, &sigma);

    // Step 5.
    let chall_3 = &mut [0; 32][..params.seed_len];
    transcript.start_chall_3(&chall_2, a0_tilde, sigma.a_tilde).finish(sigma.ctr, chall_3);
    if chall_3 == sigma.chall_3 { Ok(()) } else { Err(VerifyError::ChallengeMismatch) }
}
