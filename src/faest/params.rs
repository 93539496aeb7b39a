//! The table of parameter sets, and the sizes that follow from a row.

use core::ops::Range;

use crate::bavc::{Layout, TreeKind};
use crate::cipher::{MAX_BATCH, count_rounds};
use crate::memory::IS_COMPACT;

/// Passes the sets to another macro. This is the only list of them.
macro_rules! with_sets {
    ($macro:ident $arguments:tt) => {
        $macro! { $arguments
            //                                      v2:     v3:
            // type     name            index λ EM  w  τ  T    τ  T   G   tables
            Faest128s   "faest_128s"    0  128 false 7  [11 102] [11 102 312] S128;
            Faest128f   "faest_128f"    1  128 false 8  [16 110] [17 108 312] F128;
            Faest192s   "faest_192s"    2  192 false 12 [16 162] [16 162 504] S192;
            Faest192f   "faest_192f"    3  192 false 8  [24 163] [24 163 504] F192;
            Faest256s   "faest_256s"    4  256 false 6  [22 245] [22 225 696] S256;
            Faest256f   "faest_256f"    5  256 false 8  [32 246] [33 229 704] F256;
            FaestEm128s "faest_em_128s" 6  128 true  7  [11 103] [11 103 312] S128;
            FaestEm128f "faest_em_128f" 7  128 true  8  [16 112] [17 105 312] F128;
            FaestEm192s "faest_em_192s" 8  192 true  8  [16 162] [16 162 504] EM_S192;
            FaestEm192f "faest_em_192f" 9  192 true  8  [24 176] [25 171 504] EM_F192;
            FaestEm256s "faest_em_256s" 10 256 true  6  [22 218] [22 218 696] S256;
            FaestEm256f "faest_em_256f" 11 256 true  8  [32 234] [33 229 704] F256;
        }
    };
}
pub(super) use with_sets;

macro_rules! list_parameters {
    (() $($set:ident $name:literal $index:literal $lambda:literal $is_em:literal $w:literal
        [$($v2:literal)+] [$($v3:literal)+] $tables:ident;)+) => {
        &[
            $(Parameters::new($lambda, $is_em, $w, $($v2,)+ 0),)+
            $(Parameters::new($lambda, $is_em, $w, $($v3),+),)+
        ]
    };
}

/// The sets of v2, then those of v3.
pub const ALL: &[Parameters] = with_sets!(list_parameters());
pub const V2: &[Parameters] = ALL.split_at(ALL.len() / 2).0;
pub const V3: &[Parameters] = ALL.split_at(ALL.len() / 2).1;

/// The masks of v3. v2 has two.
pub const MASK_COUNT: usize = 10;

/// The names are those of `docs/faest.md`. Each `_len` is in bytes.
#[derive(Clone, Copy)]
pub struct Parameters {
    pub is_v3: bool,
    /// Whether the secret is Rijndael's block (Even–Mansour), and not AES's key.
    pub is_em: bool,
    pub lambda: usize,
    pub w_grind: usize,
    /// G, which is 0 in v2.
    pub gate_count: usize,
    /// It holds τ, T_open and each k.
    pub tree: Layout,
    /// λ/8.
    pub seed_len: usize,
    /// B, β and R.
    pub block_len: usize,
    pub block_count: usize,
    pub round_count: usize,
    pub schedule_len: usize,
    pub public_key_len: usize,
    /// The byte stride between key-schedule words that use SubWord.
    pub sub_word_stride: usize,
    /// The S-boxes of the key schedule that the proof covers.
    pub key_sbox_count: usize,
    /// The inverse norms of one odd round, which only v2 has.
    pub norms_len: usize,
    /// ℓ/8 and ℓ̂/8.
    pub witness_len: usize,
    pub vole_len: usize,
    /// The length of each cᵢ.
    pub correction_len: usize,
    /// D.
    pub degree: usize,
    /// λ − w_grind.
    pub column_count: usize,
}

impl Parameters {
    const fn new(
        lambda: usize,
        is_em: bool,
        w_grind: usize,
        tau: usize,
        t_open: usize,
        gate_count: usize,
    ) -> Self {
        let (is_v3, seed_len, column_count) = (gate_count > 0, lambda / 8, lambda - w_grind);
        let block_len = if is_em { seed_len } else { 16 };
        let block_count = if is_em || lambda == 128 { 1 } else { 2 };
        let round_count = count_rounds(lambda / 64, 2);
        let schedule_len = (round_count + 1) * block_len;
        let sub_word_stride = if lambda == 192 { 24 } else { 16 };
        let key_sbox_count =
            if is_em { 0 } else { 4 * (schedule_len - seed_len).div_ceil(sub_word_stride) };
        let norms_len = if is_v3 { 0 } else { block_len / 2 };
        let trace_len = round_count / 2 * (norms_len + block_len) - block_len;
        let witness_len = seed_len + key_sbox_count + block_count * trace_len;
        let mask_bits = MASK_COUNT * column_count.div_ceil(tau);
        assert!(mask_bits <= 128 && MASK_COUNT * w_grind <= 128, "v3 packs the masks in a `u128`");
        let vole_len = witness_len + if is_v3 { mask_bits.div_ceil(8) } else { 3 * seed_len + 2 };
        let tile_len = if IS_COMPACT { MAX_BATCH } else { 128 };
        let tree = Layout {
            kind: TreeKind::Interleaved,
            seed_len,
            commitment_len: seed_len * if is_em { 2 } else { 3 },
            stream_blocks: vole_len.div_ceil(16),
            vector_count: tau,
            long_vector_count: column_count % tau,
            min_depth: column_count / tau,
            max_copath_len: t_open,
            tile_len,
            absorb_len: tile_len,
            uncached_levels: if IS_COMPACT { column_count / tau } else { 4 },
        };
        Self {
            is_v3,
            is_em,
            lambda,
            w_grind,
            gate_count,
            tree: tree.check_invariants(),
            seed_len,
            block_len,
            block_count,
            round_count,
            schedule_len,
            public_key_len: block_len * (1 + block_count),
            sub_word_stride,
            key_sbox_count,
            norms_len,
            witness_len,
            vole_len,
            correction_len: if is_v3 { witness_len } else { vole_len },
            degree: if is_v3 { 7 } else { 3 },
            column_count,
        }
    }

    /// The offset in the witness of a block's `pair` of rounds: its inverse norms, then its state.
    pub const fn locate_pair(&self, block: usize, pair: usize) -> usize {
        let pair_count = block * self.round_count / 2 + pair;
        let trace_len = pair_count * (self.norms_len + self.block_len) - block * self.block_len;
        self.seed_len + self.key_sbox_count + trace_len
    }

    /// The bits of chall₃, and the columns, that belong to `vector`.
    pub const fn get_slice(&self, vector: usize) -> Range<usize> {
        self.tree.count_index_bits(vector)..self.tree.count_index_bits(vector + 1)
    }
}
