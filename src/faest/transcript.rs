//! The public inputs of one signature, and every hash with the bytes that go into it.

use super::masks::residues::Tables;
use super::params::Parameters;
use super::signature::Signature;
use crate::arch::Backend;
use crate::bavc::HiddenLeaves;
use crate::field::{Gf, as_encoded};
use crate::hash::{Digest, InputTemplate, Sponge, SpongeSet, Xof, ZeroBits};
use crate::memory::{ByteSlice, Frame, Table};

// The byte that ends the input of each hash. The specification's H₂ʲ has 8 + j.
const LEAF_HASH_KEYS: u8 = 0;
const COMMITMENT: u8 = 1;
const ROOT: u8 = 3;
const IV: u8 = 4;
const GATE: u8 = 5;
const MU: u8 = 8;
const CHALL_1: u8 = 9;
const CHALL_2: u8 = 10;
const CHALL_3: u8 = 11;

/// A parameter set with `L`-limb elements.
pub struct Setup<const L: usize> {
    pub params: Parameters,
    /// In v3.
    pub tables: Option<&'static Tables<L>>,
    /// For the workspace of the signer or of the verifier.
    pub frame: Frame,
}

/// chall₁ or chall₂: up to eight elements, and then a 64-bit word.
pub struct Challenge<const L: usize> {
    words: [[[u8; 8]; L]; 9],
    len: usize,
}

impl<const L: usize> Challenge<L> {
    /// Element `index`, or the word as an element.
    pub fn get_element(&self, index: usize) -> Gf<L> {
        Gf::decode(&self.words[index])
    }

    fn as_bytes(&self) -> &[u8] {
        &self.words.as_flattened().as_flattened()[..self.len]
    }
}

/// The end of step 1.
pub fn finish_mu<const L: usize>(message: Xof) -> Digest<L> {
    message.absorb_parts(&[&[MU]]).finish_digest()
}

#[derive(Clone, Copy)]
pub struct Transcript<'a, const L: usize> {
    pub backend: Backend,
    pub params: &'a Parameters,
    pub tables: Option<&'a Tables<L>>,
    /// The public key.
    pub x: &'a [u8],
    pub y: &'a [u8],
    mu: &'a [u8],
    /// Zero until [`Self::derive_iv`].
    pub iv: [u8; 16],
}

impl<'a, const L: usize> Transcript<'a, L> {
    /// `public_key` may have more bytes after it.
    pub fn new(
        Setup { params, tables, .. }: &'a Setup<L>,
        public_key: &'a [u8],
        mu: &'a [u8],
    ) -> Self {
        let (x, y) = public_key[..params.public_key_len].split_at(params.block_len);
        Self { backend: Backend::select_fastest(), params, tables: *tables, x, y, mu, iv: [0; 16] }
    }

    fn start_hash(&self, parts: &[&[u8]]) -> Sponge {
        let mut sponge = Sponge::new(self.backend, self.params.tree.get_rate());
        sponge.absorb_parts(parts);
        sponge
    }

    /// Step 2, H₃. It returns the root, and writes `iv_pre`.
    #[inline(never)]
    pub fn derive_root(&self, k: &[u8], rho: &[u8], iv_pre: &mut [u8]) -> [[u8; 8]; L] {
        let output = &mut [0; 32 + 16][..k.len() + iv_pre.len()];
        self.start_hash(&[k, self.mu, rho, &[ROOT]]).finish(output);
        iv_pre.copy_from_slice(&output[k.len()..]);
        as_encoded(output)[0]
    }

    /// Step 3, H₄.
    #[inline(never)]
    pub fn derive_iv(mut self, iv_pre: &[u8]) -> Self {
        let mu = if self.params.is_v3 { self.mu } else { &[] };
        self.start_hash(&[iv_pre, mu, &[IV]]).finish(&mut self.iv);
        self
    }

    /// H₀: the keys of `LeafHash`.
    #[inline(never)]
    pub fn derive_leaf_hash_keys(&self, keys: &mut [u8]) {
        self.start_hash(&[&self.iv, &[LEAF_HASH_KEYS]]).finish(keys);
    }

    /// H₁ of each vector's commitments, which `sponges` has absorbed, and then H₁ of those `digests`.
    #[inline(never)]
    pub fn derive_com(&self, sponges: &mut SpongeSet<'_>, digests: &mut [u8]) -> Digest<L> {
        sponges.finish(&[COMMITMENT], digests, size_of::<Digest<L>>());
        self.start_hash(&[digests, &[COMMITMENT]]).finish_digest()
    }

    /// Writes the first word of H₅ for the first `count` columns of `labels`. Each holds the gate's
    /// index in the high half of a word, and then its label.
    #[inline(never)]
    pub fn hash_labels(&self, labels: &Table<'_>, count: usize, hashes: Table<'_>) {
        let parts = [&self.iv, &[0; 4 + 32][..4 + self.params.seed_len], &[GATE]];
        let template = InputTemplate::new(self.params.tree.get_rate(), &parts, self.iv.len() - 4);
        template.hash_columns(self.backend, labels, count, [hashes, Table::empty()]);
    }

    /// Step 5, H₂¹.
    pub fn derive_chall_1(&self, com: &[u8], sigma: &Signature<impl ByteSlice>) -> Challenge<L> {
        let (iv, element_count) =
            if self.params.is_v3 { (&*sigma.iv_pre, 8) } else { (&self.iv[..], 5) };
        let parts = [self.mu, com, &sigma.c, &sigma.c_mult, iv, &[CHALL_1]];
        self.derive_challenge(&parts, element_count)
    }

    /// Step 6, H₂².
    pub fn derive_chall_2(
        &self,
        chall_1: &Challenge<L>,
        v_tilde: &[u8],
        sigma: &Signature<impl ByteSlice>,
    ) -> Challenge<L> {
        let parts = [chall_1.as_bytes(), &sigma.u_tilde, v_tilde, &sigma.d, &[CHALL_2]];
        self.derive_challenge(&parts, 3)
    }

    #[inline(never)]
    pub fn derive_challenge(&self, parts: &[&[u8]], element_count: usize) -> Challenge<L> {
        let (mut words, len) = ([[[0; 8]; L]; 9], element_count * self.params.seed_len + 8);
        self.start_hash(parts).finish(&mut words.as_flattened_mut().as_flattened_mut()[..len]);
        Challenge { words, len }
    }

    /// Step 7's H₂³, up to its counter.
    pub fn start_chall_3(
        &self,
        chall_2: &Challenge<L>,
        a0_tilde: Gf<L>,
        a_tilde: &[u8],
    ) -> Chall3Prefix<'a> {
        let sponge =
            self.start_hash(&[chall_2.as_bytes(), a0_tilde.encode().as_flattened(), a_tilde]);
        Chall3Prefix { params: self.params, sponge }
    }
}

pub struct Chall3Prefix<'a> {
    params: &'a Parameters,
    sponge: Sponge,
}

impl Chall3Prefix<'_> {
    /// Writes the least counter for which chall₃ passes both tests, and that chall₃.
    #[inline(never)]
    pub fn grind_vartime(self, ctr: &mut [u8], chall_3: &mut [u8]) -> HiddenLeaves {
        let (mut hidden, zeros) = (None, self.params.get_grinding_bits());
        let counter = self.sponge.grind_vartime(&[CHALL_3], zeros, &mut |hash| {
            chall_3.copy_from_slice(&hash[..chall_3.len()]);
            hidden = self.params.decode_challenge(chall_3);
            hidden.is_some()
        });
        ctr.copy_from_slice(&counter.to_le_bytes());
        hidden.expect("grinding ends on a co-path that fits")
    }

    pub fn finish(mut self, ctr: &[u8], chall_3: &mut [u8]) {
        self.sponge.absorb_parts(&[ctr, &[CHALL_3]]).finish(chall_3);
    }
}

impl Parameters {
    /// The last w_grind bits of chall₃.
    pub fn get_grinding_bits(&self) -> ZeroBits {
        ZeroBits { first: self.column_count, count: self.w_grind }
    }

    /// `DecodeAllChall`: each vector's hidden leaf, unless they need more than T_open nodes.
    pub fn decode_challenge(&self, chall_3: &[u8]) -> Option<HiddenLeaves> {
        HiddenLeaves::new(&self.tree, |vector| {
            let slice = self.get_slice(vector);
            let bytes = chall_3[slice.start / 8..slice.end.div_ceil(8)].iter().rev();
            let word = bytes.fold(0, |word, &byte| word << 8 | usize::from(byte));
            word >> (slice.start % 8) & ((1 << slice.len()) - 1)
        })
    }
}
