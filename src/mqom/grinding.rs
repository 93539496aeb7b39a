//! `SampleChallenge`: which nonces are valid, and the leaves that they hide.
//!
//! All of it is public, and takes variable time.

use super::kernels::cipher::{Schedules, count_schedule_words};
use super::kernels::derive::encrypt_ctr;
use super::params::{MAX_TAU, Parameters};
use super::transcript::{GRINDING, Transcript};
use crate::arch::{MAX_LANES, dispatch};
use crate::bavc::HiddenLeaves;
use crate::cipher::MAX_BATCH;
use crate::field::as_encoded;
use crate::hash::{InputTemplate, ZeroBits};
use crate::memory::{Arena, Table};

/// The first byte of the hash that gives v3's indices.
const V3_INDICES: u8 = 6;

/// The nonces that v3 encrypts at once.
const NONCE_BATCH: usize = 4 * MAX_BATCH;

/// The 64-bit words that hold a 16-bit index for each repetition.
const INDEX_WORDS: usize = MAX_TAU.div_ceil(4);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NonceError {
    GrindingBitsNonzero,
    CopathTooLong,
}

/// The arena words that [`sample_challenge`] and [`check_nonce`] borrow.
pub const fn count_grinding_words(params: &Parameters) -> usize {
    count_schedule_words(params.seed_len, 2)
        + (params.seed_len / 2 + 1 + INDEX_WORDS) * (NONCE_BATCH + MAX_LANES)
}

/// The least valid nonce for `h`, and the leaves that it hides.
#[inline(never)]
pub fn sample_challenge<const L: usize>(
    transcript: &Transcript<'_, L>,
    h: &[u8],
    mut scratch: Arena<'_>,
) -> (u32, HiddenLeaves) {
    let params = transcript.params;
    if params.is_v3 {
        let mut grinder = V3Grinder::new(transcript, h, scratch.open_scope());
        let mut batches =
            (0..=u32::MAX).step_by(NONCE_BATCH).map(|first| grinder.try_nonces(first, NONCE_BATCH));
        return batches.find_map(Result::ok).expect("no set needs a millionth of the nonces");
    }
    let (sponge, mut hidden) = (transcript.start_hash(GRINDING, &[h]), None);
    let nonce = sponge.grind_vartime(&[], get_v2_zero_bits(params), &mut |words| {
        hidden = decode_indices(params, words);
        true
    });
    (nonce, hidden.expect("correlated trees always have a co-path that fits"))
}

/// The leaves that `nonce` hides, if it is valid for `h`.
#[inline(never)]
pub fn check_nonce<const L: usize>(
    transcript: &Transcript<'_, L>,
    h: &[u8],
    nonce: &[u8],
    mut scratch: Arena<'_>,
) -> Result<HiddenLeaves, NonceError> {
    if transcript.params.is_v3 {
        let nonce = u32::from_le_bytes(nonce.try_into().expect("a nonce is four bytes"));
        return Ok(V3Grinder::new(transcript, h, scratch.open_scope()).try_nonces(nonce, 1)?.1);
    }
    let mut words = [0; 2 * (MAX_TAU + 1)];
    transcript.start_hash(GRINDING, &[h, nonce]).finish(&mut words);
    if !get_v2_zero_bits(transcript.params).check_zero_bits(&words) {
        return Err(NonceError::GrindingBitsNonzero);
    }
    decode_indices(transcript.params, &words).ok_or(NonceError::CopathTooLong)
}

/// The leaves that 16-bit `words` select, unless their co-path is too long.
#[inline(never)]
fn decode_indices(params: &Parameters, words: &[u8]) -> Option<HiddenLeaves> {
    let (words, mask) = (words.as_chunks().0, (1 << params.tree.min_depth) - 1);
    HiddenLeaves::new(&params.tree, |e| usize::from(u16::from_le_bytes(words[e])) & mask)
}

/// The low bits of the 16-bit word after the repetitions'.
fn get_v2_zero_bits(params: &Parameters) -> ZeroBits {
    ZeroBits { first: 16 * params.tau, count: params.grinding_bits }
}

/// v3 grinds with the cipher, and hashes only the nonces that pass.
struct V3Grinder<'a, const L: usize> {
    transcript: &'a Transcript<'a, L>,
    /// g0 and g1, and the schedules of k0 and k1.
    blocks: [[u8; 32]; 2],
    keys: Schedules<'a, L>,
    template: InputTemplate,
    scratch: Arena<'a>,
}

impl<'a, const L: usize> V3Grinder<'a, L> {
    fn new(transcript: &'a Transcript<'a, L>, h: &[u8], mut scratch: Arena<'a>) -> Self {
        let (s, mut bytes, mut blocks) = (8 * L, [0; 32 * (MAX_BATCH + 3)], [[0; 32]; 2]);
        transcript.start_hash(GRINDING, &[h]).finish(&mut bytes[..4 * s - 8]);
        let (prefixes, key_bytes) = bytes.split_at_mut(2 * s - 8);
        for (block, prefix) in blocks.iter_mut().zip(prefixes.chunks(s - 4)) {
            block[..s - 4].copy_from_slice(prefix);
        }
        key_bytes[s - 1] = key_bytes[s - 1] & 0x3f | 0x80;
        key_bytes[2 * s - 1] |= 0xc0;
        let mut keys = Schedules::new(transcript.backend, 2, &mut scratch);
        keys.expand(0, 2, key_bytes);
        // Each hash's own words start with the nonce, in the high half of the first.
        let parts = [&[V3_INDICES], h, &[0; 4 + 64][..4 + 2 * s]];
        let template =
            InputTemplate::new(transcript.params.tree.get_rate(), &parts, 1 + h.len() - 4);
        Self { transcript, blocks, keys, template, scratch }
    }

    /// The least valid one of `count` nonces from `first` on.
    fn try_nonces(&mut self, first: u32, count: usize) -> Result<(u32, HiddenLeaves), NonceError> {
        let (Transcript { backend, params, .. }, scratch) =
            (*self.transcript, &mut self.scratch.open_scope());
        let [a, b] = [0, 1].map(|side| {
            let output = scratch.take_bytes(8 * L * count.next_multiple_of(MAX_BATCH));
            let (keys, block) = (&self.keys, &self.blocks[side]);
            dispatch!(backend.cipher, encrypt_ctr(keys, side, block, 8 * L - 4, first, output));
            &as_encoded::<L>(output)[..count]
        });
        let [mut passed, mut words] =
            [1 + 2 * L, INDEX_WORDS].map(|rows| scratch.take_table(rows, NONCE_BATCH + MAX_LANES));
        let (mask, mut passed_count) = ((1 << (params.grinding_bits - 1)) - 1, 0);
        for (index, (a, b)) in a.iter().zip(b).enumerate() {
            if (u64::from_le_bytes(a[0]) ^ u64::from_le_bytes(b[0])) & mask == 0 {
                passed.set(0, passed_count, [u64::from(first + index as u32) << 32]);
                passed.set(1, passed_count, a.map(u64::from_le_bytes));
                passed.set(1 + L, passed_count, b.map(u64::from_le_bytes));
                passed_count += 1;
            }
        }
        if passed_count == 0 {
            return Err(NonceError::GrindingBitsNonzero);
        }
        let outputs = [words.get_subtable(0, 0), Table::empty()];
        self.template.hash_columns(backend, &passed, passed_count, outputs);
        let try_column = |column| {
            let words = words.get::<INDEX_WORDS>(0, column).map(u64::to_le_bytes);
            let nonce = (passed.get::<1>(0, column)[0] >> 32) as u32;
            decode_indices(params, words.as_flattened()).map(|hidden| (nonce, hidden))
        };
        (0..passed_count).find_map(try_column).ok_or(NonceError::CopathTooLong)
    }
}
