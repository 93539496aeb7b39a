//! The public inputs of one signature, and every hash but grinding's with the bytes that go into it.

use core::ops::{Deref, Range};

use super::params::Parameters;
use super::signature::Field::{Alpha1, Delta};
use super::signature::Signature;
use crate::arch::{Backend, MAX_LANES};
use crate::field::{Gf, write_elements};
use crate::hash::{Digest, InputTemplate, Sponge, SpongeSet, Xof};
use crate::memory::{Arena, Table, Zeroable};

/// The byte that starts the input of a hash: in v2, and in v3.
type Domain = [u8; 2];

const EQUATION: Domain = [1, 0];
const MESSAGE: Domain = [2, 3];
const COM2: Domain = [3, 1];
const H: Domain = [4, 4];
pub const GRINDING: Domain = [5, 5];
const LEAVES: Domain = [6, 7];
const GAMMA: Domain = [8, 8];
const V2_KEY: Domain = [0; 2];
const V2_COM1: Domain = [7; 2];
const V3_STATEMENT: Domain = [2; 2];

pub fn start_message(params: &Parameters) -> Xof {
    Xof::new(params.tree.get_rate()).absorb_parts(&[&[MESSAGE[usize::from(params.is_v3)]]])
}

/// v2's `x ‖ eqseed`.
pub fn expand_key_seed(params: &Parameters, seed: &[u8], output: &mut [u8]) {
    Xof::new(params.tree.get_rate()).absorb_parts(&[&V2_KEY[..1], seed]).finish(output);
}

#[derive(Clone, Copy)]
pub struct Transcript<'a, const L: usize> {
    pub backend: Backend,
    pub params: &'a Parameters,
    pub public_key: &'a [u8],
    mu: &'a [u8],
}

impl<'a, const L: usize> Transcript<'a, L> {
    /// `public_key` may have more bytes after it.
    pub fn new(params: &'a Parameters, public_key: &'a [u8], mu: &'a [u8]) -> Self {
        debug_assert_eq!(params.seed_len, Gf::<L>::BYTES);
        let public_key = &public_key[..params.public_key_len];
        Self { backend: Backend::select_fastest(), params, public_key, mu }
    }

    #[inline(never)]
    pub fn start_hash(&self, domain: Domain, parts: &[&[u8]]) -> Sponge {
        let mut sponge = Sponge::new(self.backend, self.params.tree.get_rate());
        sponge.absorb(&[domain[usize::from(self.params.is_v3)]]).absorb_parts(parts);
        sponge
    }

    /// Fills `seeds` with those of the equations.
    #[inline(never)]
    pub fn derive_equation_seeds(&self, seeds: &mut [u8], mut scratch: Arena<'_>) {
        let (count, eqseed) =
            (seeds.len() / self.params.seed_len, &self.public_key[..2 * self.params.seed_len]);
        let [mut indices, mut hashes] =
            [1, L].map(|rows| scratch.take_table(rows, count + MAX_LANES));
        (0..count).for_each(|index| indices.set(0, index, [index as u64]));
        let parts = [&[EQUATION[usize::from(self.params.is_v3)]], eqseed, &[0; 2]];
        let template = InputTemplate::new(self.params.tree.get_rate(), &parts, 1 + eqseed.len());
        let outputs = [hashes.get_subtable(0, 0), Table::empty()];
        template.hash_columns(self.backend, &indices, count, outputs);
        write_elements((0..count).map(|index| Gf::<L>(hashes.get(0, index))), seeds);
    }

    /// Step 2 for a `group` of repetitions, up to the leaves' commitments.
    #[inline(never)]
    pub fn start_commitments<'w>(
        &self,
        salt: &[u8],
        group: Range<usize>,
        arena: &mut Arena<'w>,
    ) -> SpongeSet<'w> {
        let mut sponges = self.params.tree.make_sponges(self.backend, group.clone(), arena);
        for (index, e) in group.enumerate() {
            let parts: &[&[u8]] = if self.params.is_v3 { &[&[e as u8], salt] } else { &[] };
            sponges.set_sponge(index, &self.start_hash(LEAVES, parts));
        }
        sponges
    }

    /// Writes each c_e of the group.
    pub fn finish_commitments<'s>(
        &self,
        sponges: &mut SpongeSet<'_>,
        deltas: impl Iterator<Item = &'s [u8]>,
        digests: &mut [u8],
    ) {
        for (index, delta) in deltas.enumerate().filter(|_| self.params.is_v3) {
            sponges.queue(index, delta.len()).copy_from_slice(delta);
        }
        sponges.finish(&[], digests, size_of::<Digest<L>>());
    }

    /// The rest of step 2. `com1` replaces `digests`, which holds every c_e.
    #[inline(never)]
    pub fn derive_com1<'w>(
        &self,
        digests: &'w mut [u8],
        sigma: &Signature<impl Deref<Target = [u8]>>,
    ) -> &'w mut [u8] {
        if self.params.is_v3 {
            return digests;
        }
        let sponge = &mut self.start_hash(V2_COM1, &[digests]);
        let com1 = &mut digests[..size_of::<Digest<L>>()];
        (0..self.params.tau).fold(sponge, |sponge, e| sponge.absorb(&sigma[Delta(e)])).finish(com1);
        com1
    }

    /// Step 3. It fills `gammas` with the Γ of each digest in `seeds`.
    #[inline(never)]
    pub fn derive_gammas(&self, seeds: &[u8], gammas: &mut [u8], mut scratch: Arena<'_>) {
        let (seeds, rate) = (seeds.chunks(size_of::<Digest<L>>()), self.params.tree.get_rate());
        let (count, len) = (seeds.len(), gammas.len() / seeds.len());
        let mut sponges =
            SpongeSet::new(self.backend, rate, count, rate.get_block_len(), &mut scratch);
        for (index, seed) in seeds.enumerate() {
            sponges.set_sponge(index, &self.start_hash(GAMMA, &[seed]));
        }
        sponges.finish(&[], gammas, len);
    }

    /// Step 5, as far as a signature holds it: h in v3, and `com1 ‖ com2` in v2.
    #[inline(never)]
    pub fn derive_hashes(
        &self,
        com1: &[u8],
        alpha0: &[u8],
        sigma: &Signature<impl Deref<Target = [u8]>>,
    ) -> [Digest<L>; 2] {
        let Parameters { is_v3, tau, mask_len, .. } = *self.params;
        let (com2, mut hashes) = (&mut self.start_hash(COM2, &[]), [Digest::ZEROED; 2]);
        if is_v3 {
            for (e, alpha0) in alpha0.chunks(mask_len).enumerate() {
                com2.absorb(alpha0).absorb(&sigma[Alpha1(e)]);
            }
            let parts = [self.public_key, com1, &com2.finish_digest::<L>()];
            let statement = self.start_hash(V3_STATEMENT, &parts).finish_digest::<L>();
            self.start_hash(H, &[&statement, self.mu]).finish(&mut hashes[0]);
        } else {
            hashes[0].copy_from_slice(com1);
            let com2 = (0..tau).fold(com2.absorb(alpha0), |com2, e| com2.absorb(&sigma[Alpha1(e)]));
            com2.finish(&mut hashes[1]);
        }
        hashes
    }

    /// h, from a signature's `hashes`.
    #[inline(never)]
    pub fn derive_h(&self, hashes: &[u8]) -> Digest<L> {
        let mut h = Digest::ZEROED;
        match self.params.is_v3 {
            true => h.copy_from_slice(hashes),
            false => self.start_hash(H, &[self.public_key, hashes, self.mu]).finish(&mut h),
        }
        h
    }
}
