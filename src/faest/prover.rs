//! `FAEST.Sign`. The step numbers are those of "Signing" in `docs/faest.md`.

use super::prg::Prg;
use super::signature::Signature;
use super::transcript::Transcript;
use super::{quicksilver, vole, vole_hash};
use crate::arch::declassify;
use crate::bavc::Bavc;
use crate::memory::{SecretArena, xor_into};

/// Steps 2 to 8. `witness` is the extended witness, which starts with the secret key k.
pub fn sign<const L: usize>(
    transcript: Transcript<'_, L>,
    witness: &[u8],
    rho: &[u8],
    signature: &mut [u8],
    arena: &mut SecretArena<'_>,
) {
    let Transcript { backend, params, .. } = transcript;
    let mut sigma = Signature::parse(params, &mut *signature);

    // Steps 2 and 3.
    let root = transcript.derive_root(&witness[..params.seed_len], rho, sigma.iv_pre);
    let (root, transcript) = (root.as_flattened(), &transcript.derive_iv(sigma.iv_pre));

    // Step 4: VOLECommit, which runs BAVC.Commit.
    let arena = &mut arena.open_scope();
    let prg = &mut Prg::new(transcript, arena);
    let memory = params.tree.allocate_tree(1, arena);
    let bavc = Bavc::from_roots(backend, &params.tree, prg, root, memory, arena.open_scope());
    let vole = &mut vole::commit(transcript, &bavc, prg, root, &mut sigma, arena.open_scope());

    // Step 5.
    let chall_1 = transcript.derive_chall_1(&vole.com, &sigma);

    // Step 6: the masked witness, and VOLEHash.
    sigma.d.copy_from_slice(witness);
    xor_into(sigma.d, &vole.u[..witness.len()]);
    let v_tilde = vole_hash::prove(vole, &chall_1, sigma.u_tilde);
    let chall_2 = transcript.derive_chall_2(&chall_1, v_tilde, &sigma);

    // Step 7: QuickSilver (OWFProve), then grinding.
    let a0_tilde = quicksilver::prove(vole, &chall_2, witness, sigma.a_tilde);
    let chall_3_prefix = transcript.start_chall_3(&chall_2, a0_tilde, sigma.a_tilde);
    let hidden = chall_3_prefix.grind_vartime(sigma.ctr, sigma.chall_3);

    // Step 8: BAVC.Open.
    bavc.open(prg, &hidden, sigma.decom, arena.open_scope());
    declassify(signature);
}
