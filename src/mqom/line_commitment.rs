//! The batch line commitment: `BLC.Commit`, `BLC.Open` and `BLC.Eval`.

use core::ops::Deref;

use super::equations::Points;
use super::lines::{Line, get_eval_point};
use super::params::Parameters;
use super::prg::{OPENING_KEY_COUNT, Prg};
use super::signature::Field::{Alpha1, Delta, Salt};
use super::signature::Signature;
use super::transcript::Transcript;
use crate::bavc::{Bavc, FoldingAccumulator, HiddenLeaves};
use crate::cipher::Widths;
use crate::memory::{Arena, bytes_to_words, max, xor_into};

/// The lines at one point: at 0 for the signer, and at its hidden leaf's for the verifier.
pub struct Lines<'a> {
    /// x0, or v.
    pub points: Points<'a>,
    /// The masking lines, one after another: u0, or u + r·alpha1.
    pub masks: &'a mut [u8],
    pub com1: &'a mut [u8],
}

/// What the signer keeps of `BLC.Commit`.
pub struct LineCommitment<'a> {
    bavc: Bavc<'a>,
    pub lines: Lines<'a>,
    /// Each u1.
    pub slopes: &'a [u8],
}

impl Parameters {
    /// The arena words that [`LineCommitment::commit`] keeps, and those that it borrows.
    pub const fn count_commit_words(&self, widths: Widths) -> [usize; 2] {
        let roots = bytes_to_words(self.count_roots() * self.seed_len);
        let tree = roots + self.tree.count_tree_words(self.count_roots());
        let slopes = bytes_to_words(self.tau * self.mask_len);
        [self.count_line_words(true) + tree + slopes, self.count_folding_words(widths)]
    }

    /// The same for [`Lines::evaluate`].
    pub const fn count_eval_words(&self, widths: Widths) -> [usize; 2] {
        let tree = self.tree.count_tree_words(self.tree.max_copath_len);
        [self.count_line_words(false), tree + self.count_folding_words(widths)]
    }

    /// The arena words that [`LineCommitment::open`] borrows.
    pub const fn count_open_words(&self) -> usize {
        self.count_prg_words(OPENING_KEY_COUNT) + self.tree.count_opening_words()
    }

    const fn count_line_words(&self, has_secret: bool) -> usize {
        Points::get_word_count(self, has_secret, self.tau)
            + bytes_to_words(self.tau * self.mask_len)
            + bytes_to_words(self.tau * 2 * self.seed_len)
    }

    const fn count_folding_words(&self, widths: Widths) -> usize {
        let sums = self.tree.count_sum_words(widths, 0..self.tree.get_max_group_len(widths));
        self.count_prg_words(self.count_shared_keys())
            + self.tree.count_sponge_words(widths)
            + bytes_to_words(8 * sums)
            + max(self.tree.count_commit_words(widths), Line::get_word_count(self))
    }
}

impl<'a> LineCommitment<'a> {
    /// `BLC.Commit`, to lines of slope `x`. It writes the deltas.
    #[inline(never)]
    pub fn commit<const L: usize>(
        transcript: &Transcript<'a, L>,
        seeds: &[u8],
        x: &[u8],
        sigma: &mut Signature<&mut [u8]>,
        arena: &mut Arena<'a>,
    ) -> Self {
        let Transcript { backend, params, .. } = *transcript;
        let mut lines = Lines::new(params, Some(x), arena);
        let [roots, slopes] = [params.count_roots() * params.seed_len, lines.masks.len()]
            .map(|len| arena.take_bytes(len));
        let memory = params.tree.allocate_tree(params.count_roots(), arena);

        // GGMTree.Expand.
        let mut scratch = arena.open_scope();
        let prg = &mut Prg::<L>::new(
            backend,
            params,
            &sigma[Salt],
            params.count_shared_keys(),
            &mut scratch,
        );
        prg.derive_roots(seeds, x, roots);
        let bavc =
            Bavc::from_roots(backend, &params.tree, prg, roots, memory, scratch.open_scope());

        lines.fold_leaves(transcript, &bavc, prg, sigma, scratch, |sigma, e, line| {
            let (sum, u1) = line.total.split_at(params.secret_len);
            sigma[Delta(e)].copy_from_slice(&x[params.delta_offset..params.secret_len]);
            xor_into(&mut sigma[Delta(e)], &sum[params.delta_offset..]);
            slopes[e * params.mask_len..][..params.mask_len]
                .copy_from_slice(&u1[..params.mask_len]);
        });
        Self { bavc, lines, slopes }
    }

    /// `BLC.Open`, which runs `GGMTree.Open`.
    #[inline(never)]
    pub fn open<const L: usize>(
        &self,
        transcript: &Transcript<'_, L>,
        hidden: &HiddenLeaves,
        sigma: Signature<&mut [u8]>,
        mut scratch: Arena<'_>,
    ) {
        let (Transcript { backend, params, .. }, mut scratch) = (*transcript, scratch.open_scope());
        let prg =
            &mut Prg::<L>::new(backend, params, &sigma[Salt], OPENING_KEY_COUNT, &mut scratch);
        self.bavc.open(prg, hidden, sigma.into_opening(), scratch);
    }
}

impl<'a> Lines<'a> {
    /// `BLC.Eval`. It recomputes `com1`, and moves each line to the point r of its hidden leaf.
    /// The masking line also gains r·alpha1, which `RecomputePAlpha` would add.
    #[inline(never)]
    pub fn evaluate<const L: usize>(
        transcript: &Transcript<'a, L>,
        hidden: &HiddenLeaves,
        sigma: &mut Signature<&[u8]>,
        arena: &mut Arena<'a>,
    ) -> Self {
        let Transcript { backend, params, .. } = *transcript;
        let (mut lines, mut scratch) = (Self::new(params, None, arena), arena.open_scope());
        let memory = params.tree.allocate_tree(params.tree.max_copath_len, &mut scratch);

        // GGMTree.PartiallyExpand.
        let prg = &mut Prg::<L>::new(
            backend,
            params,
            &sigma[Salt],
            params.count_shared_keys(),
            &mut scratch,
        );
        let known = (hidden, sigma.into_opening());
        let bavc =
            Bavc::from_opening(backend, &params.tree, prg, known, memory, scratch.open_scope());

        lines.fold_leaves(transcript, &bavc, prg, sigma, scratch, |sigma, e, line| {
            xor_into(&mut line.total[params.delta_offset..], &sigma[Delta(e)]);
            xor_into(&mut line.total[params.secret_len..], &sigma[Alpha1(e)]);
            line.set_eval_point(get_eval_point(hidden.indices[e]));
        });
        lines
    }

    fn new(params: &'a Parameters, secret: Option<&[u8]>, arena: &mut Arena<'a>) -> Self {
        let points = Points::new(params, secret, params.tau, arena);
        let [masks, com1] =
            [params.mask_len, 2 * params.seed_len].map(|len| arena.take_bytes(params.tau * len));
        Self { points, masks, com1 }
    }

    /// `BLC.ComputeFolding`, in one pass with the hash of the leaves' commitments. Each line is
    /// passed to `complete_line` before it is evaluated and before its delta is hashed.
    #[inline(always)]
    fn fold_leaves<B: Deref<Target = [u8]>, const L: usize>(
        &mut self,
        transcript: &Transcript<'_, L>,
        bavc: &Bavc<'_>,
        prg: &mut Prg<'_, L>,
        sigma: &mut Signature<B>,
        mut scratch: Arena<'_>,
        mut complete_line: impl FnMut(&mut Signature<B>, usize, &mut Line<'_>),
    ) {
        let Transcript { backend, params, .. } = *transcript;
        let (tree, widths, digest_len) =
            (&params.tree, Widths::for_backend(backend), 2 * params.seed_len);
        for group in tree.list_groups(widths) {
            let scratch = &mut scratch.open_scope();
            let sponges = &mut transcript.start_commitments(&sigma[Salt], group.clone(), scratch);
            let sums = scratch.take_words(tree.count_sum_words(widths, group.clone()));
            bavc.commit(prg, group.clone(), sponges, sums, scratch.open_scope());
            for e in group.clone() {
                let sums = &mut sums[tree.count_sum_words(widths, group.start..e)..];
                let sums = &FoldingAccumulator::new(backend, tree, e, 0, sums);
                let line = &mut Line::new(params, sums, scratch.open_scope());
                complete_line(sigma, e, line);
                let mask = &mut self.masks[e * params.mask_len..][..params.mask_len];
                line.evaluate(self.points.get_planes(e), mask);
            }
            let digests = &mut self.com1[group.start * digest_len..group.end * digest_len];
            transcript.finish_commitments(sponges, group.map(|e| &sigma[Delta(e)]), digests);
        }
        self.com1 = transcript.derive_com1(core::mem::take(&mut self.com1), sigma);
    }
}
