//! Every hash of a proof, with the bytes that go into it.

use core::ops::Range;

use super::group::Group;
use super::pipeline::BatchEntry;
use super::plan::{MAX_SLOTS, Plan};
use super::proof::Part::Deltas;
use super::proof::Proof;
use super::seed::Seeds;
use crate::arch::Backend;
use crate::field::{Batch, Encoded, Gf, as_bytes, as_encoded, as_encoded_mut};
use crate::hash::{BufferedXof, HashBatch, InputTemplate, LaneScheduler, Xof};
use crate::memory::{Arena, Table};

/// The first byte of a hash's input, which separates the hashes.
#[derive(Clone, Copy)]
enum Domain {
    H1 = 1,
    H2 = 2,
    Roots = 3,
    Node = 4,
    Tape = 5,
}

/// The XOFs that each slot has.
#[derive(Clone, Copy)]
enum SlotXof {
    H2,
    Roots,
    Epsilons,
}

const XOFS_PER_SLOT: usize = 3;

/// Each slot's, then `h1`, which only one signature at a time is hashing.
pub const XOF_COUNT: usize = 1 + MAX_SLOTS * XOFS_PER_SLOT;

/// The hashes of the signatures in progress. The calls apply to the selected entry.
pub struct Transcript<'a, const L: usize> {
    plan: &'a Plan,
    scheduler: LaneScheduler<'a>,
    entry: BatchEntry,
    salt: Encoded<L>,
    /// What the hashes of all seeds share, but for their first byte.
    seed_template: InputTemplate,
}

impl<'a, const L: usize> Transcript<'a, L> {
    pub fn new(
        backend: Backend,
        plan: &'a Plan,
        xofs: &'a mut [BufferedXof<'a>; XOF_COUNT],
        arena: &mut Arena<'a>,
    ) -> Self {
        let xofs = &mut xofs[..1 + plan.slot_count * XOFS_PER_SLOT];
        let lens = [plan.get_h2_len(), plan.get_roots_len(), plan.get_epsilons_len()];
        for (index, xof) in xofs.iter_mut().enumerate() {
            let is_h1 = index == plan.slot_count * XOFS_PER_SLOT;
            let len = if is_h1 { plan.get_h1_len() } else { lens[index % XOFS_PER_SLOT] };
            *xof = BufferedXof::new(arena, len);
        }
        let scheduler = LaneScheduler::new(backend, plan.params.get_rate(), xofs, arena);
        let seed_template = InputTemplate::new(plan.params.get_rate(), &[], 0);
        Self { plan, scheduler, entry: BatchEntry::default(), salt: [[0; 8]; L], seed_template }
    }

    pub fn select_entry(&mut self, entry: BatchEntry) {
        self.entry = entry;
    }

    pub fn set_salt(&mut self, salt: &[Encoded<L>]) {
        self.salt = salt[0];
        // A tag's word ends where the seed begins.
        let (domain, tag, seed) = ([0], [0; 2], [[0; 8]; L]);
        let common = [&domain, self.salt.as_flattened(), &tag, seed.as_flattened()];
        self.seed_template =
            InputTemplate::new(self.plan.params.get_rate(), &common, 1 + 8 * L + tag.len() - 8);
    }

    /// `salt ‖ root₀ ‖ … = XOF(0x03 ‖ pt ‖ mu ‖ rnd)`. Gives the salt.
    pub fn derive_salt_and_roots(&mut self, pt: Gf<L>, mu: &[u8], rnd: &[u8]) -> Encoded<L> {
        let len = self.plan.params.count_bytes(1 + self.plan.params.tau);
        let pt = pt.encode();
        let input = [&[Domain::Roots as u8], pt.as_flattened(), mu, rnd];
        self.scheduler.start_squeezing(self.get_xof_index(SlotXof::Roots), &input, len);
        self.squeeze(SlotXof::Roots, 0..1)[0]
    }

    pub fn get_roots(&mut self, repetitions: Range<usize>) -> &[Encoded<L>] {
        self.squeeze(SlotXof::Roots, 1 + repetitions.start..1 + repetitions.end)
    }

    /// `left ‖ right = XOF(0x04 ‖ salt ‖ k ‖ v ‖ node v)`, for each of `nodes`.
    pub fn hash_nodes(&mut self, nodes: &Seeds<'_, L>, children: &mut Table<'_>) {
        self.hash_seeds(Domain::Node, nodes, [children.get_subtable(0, 0), Table::empty()]);
    }

    /// `com ‖ shares = XOF(0x05 ‖ salt ‖ k ‖ i ‖ seed)`, for each of `leaves`.
    pub fn hash_leaves(
        &mut self,
        leaves: &Seeds<'_, L>,
        commitments: &mut Batch<'_, L>,
        shares: &mut Batch<'_, L>,
    ) {
        let outputs = [commitments.0.get_subtable(0, 0), shares.0.get_subtable(0, 0)];
        self.hash_seeds(Domain::Tape, leaves, outputs);
    }

    /// `h1 = XOF(0x01 ‖ mu ‖ salt ‖ …`
    pub fn start_h1(&mut self, mu: &[u8]) {
        let prefix = [&[Domain::H1 as u8], mu, self.salt.as_flattened()];
        self.scheduler.start_absorbing(self.get_h1_index(), false, &prefix);
    }

    /// `… ‖ for each k: (each party's com ‖ deltas) …`
    pub fn add_to_h1(
        &mut self,
        group: &Group<'_>,
        commitments: &Batch<'_, L>,
        proof: Proof<'_, L>,
    ) {
        let len = self.plan.params.get_committed_len(group.repetitions.len());
        self.scheduler.reserve_bytes(self.get_h1_index(), len);
        for k in group.repetitions.clone() {
            self.absorb_columns(self.get_h1_index(), commitments, group.get_columns(k));
            let deltas = as_bytes(&proof[Deltas(k)]);
            self.scheduler.queue(self.get_h1_index(), deltas.len()).copy_from_slice(deltas);
        }
    }

    pub fn finish_h1(&mut self) -> [Encoded<L>; 2] {
        self.compute_digest(self.get_h1_index())
    }

    /// `ε = XOF(h1)`, and `h2 = XOF(0x02 ‖ h1 ‖ salt ‖ …`
    pub fn start_epsilons_and_h2(&mut self, h1: &[Encoded<L>]) {
        let (params, h1) = (self.plan.params, as_bytes(h1));
        let len = params.count_bytes(params.tau * params.product_count);
        self.scheduler.start_squeezing(self.get_xof_index(SlotXof::Epsilons), &[h1], len);
        let prefix = [&[Domain::H2 as u8], h1, self.salt.as_flattened()];
        let h2 = self.get_xof_index(SlotXof::H2);
        self.scheduler.start_absorbing(h2, self.entry.has_successor, &prefix);
    }

    /// ε₀…ε_ℓ, for each repetition of `group` in turn.
    pub fn get_epsilons(&mut self, group: &Group<'_>) -> &[Encoded<L>] {
        let (Range { start, end }, products) =
            (group.repetitions.clone(), self.plan.params.product_count);
        self.squeeze(SlotXof::Epsilons, start * products..end * products)
    }

    /// `… ‖ for each k: (each party's α) ‖ (each party's v) …`
    pub fn add_to_h2(&mut self, group: &Group<'_>, alphas: &Batch<'_, L>, vs: &Batch<'_, L>) {
        let h2 = self.get_xof_index(SlotXof::H2);
        self.scheduler
            .reserve_bytes(h2, self.plan.params.get_broadcast_len(group.repetitions.len()));
        for k in group.repetitions.clone() {
            self.absorb_columns(h2, alphas, group.get_columns(k));
            self.absorb_columns(h2, vs, group.get_columns(k));
        }
    }

    pub fn finish_h2(&mut self) -> [Encoded<L>; 2] {
        self.compute_digest(self.get_xof_index(SlotXof::H2))
    }

    /// Byte k of `XOF(h2)`, modulo N, for each repetition k.
    #[inline(never)]
    pub fn derive_hidden_parties<'s>(
        &self,
        h2: &[Encoded<L>],
        scratch: &mut Arena<'s>,
    ) -> &'s [u8] {
        let params = self.plan.params;
        let (mut xof, hidden) = (Xof::new(params.get_rate()), scratch.take_bytes(params.tau));
        xof.absorb(as_bytes(h2));
        xof.finish(hidden);
        hidden.iter_mut().for_each(|party| *party &= (params.count_parties() - 1) as u8);
        hidden
    }

    fn get_xof_index(&self, xof: SlotXof) -> usize {
        self.entry.slot * XOFS_PER_SLOT + xof as usize
    }

    fn get_h1_index(&self) -> usize {
        self.plan.slot_count * XOFS_PER_SLOT
    }

    #[inline(never)]
    fn hash_seeds(&mut self, domain: Domain, seeds: &Seeds<'_, L>, outputs: [Table<'_>; 2]) {
        self.seed_template.set_first_byte(domain as u8);
        let input = &self.seed_template;
        self.scheduler.hash_batch(HashBatch {
            template: input,
            columns: &seeds.table,
            count: seeds.count,
            outputs,
        });
    }

    #[inline(never)]
    fn absorb_columns(&mut self, xof: usize, batch: &Batch<'_, L>, columns: Range<usize>) {
        let count = self.plan.count_queued_columns();
        let mut first = columns.start;
        while first < columns.end {
            let queued =
                self.scheduler.queue(xof, count * batch.get_element_count() * Gf::<L>::BYTES);
            batch.read_columns(first..first + count, as_encoded_mut(queued));
            first += count;
        }
    }

    fn squeeze(&mut self, xof: SlotXof, elements: Range<usize>) -> &[Encoded<L>] {
        let bytes = elements.start * Gf::<L>::BYTES..elements.end * Gf::<L>::BYTES;
        as_encoded(self.scheduler.squeeze(self.get_xof_index(xof), bytes))
    }

    fn compute_digest(&mut self, xof: usize) -> [Encoded<L>; 2] {
        let mut digest = [[[0; 8]; L]; 2];
        self.scheduler.write_digest(xof, digest.as_flattened_mut().as_flattened_mut());
        digest
    }
}
