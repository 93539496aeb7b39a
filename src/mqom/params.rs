//! The tables of parameter sets, and the sizes that follow from a row.

use crate::bavc::{Layout, TreeKind};
use crate::cipher::MAX_BATCH;
use crate::memory::IS_COMPACT;

/// Passes the sets of a format to another macro. This is the only list of them.
macro_rules! with_sets {
    (V3, $macro:ident) => {
        $macro! { V3
            // type, name, index, category, log₂|F|, n, τ, d, w, variant(T)
            Cat1Gf16FastCt   "mqom3_cat1_gf16_fast_ct"     0  1 4 64  17 8  9  Ct;
            Cat1Gf16FastOt   "mqom3_cat1_gf16_fast_ot"     1  1 4 64  17 8  9  Ot(119);
            Cat1Gf16ShortCt  "mqom3_cat1_gf16_short_ct"    2  1 4 64  12 11 8  Ct;
            Cat1Gf16ShortOt  "mqom3_cat1_gf16_short_ot"    3  1 4 64  12 11 8  Ot(120);
            Cat1Gf2ShorterCt "mqom3_cat1_gf2_shorter_ct"   4  1 1 160 10 12 18 Ct;
            Cat1Gf2ShorterOt "mqom3_cat1_gf2_shorter_ot"   5  1 1 160 10 13 8  Ot(110);
            Cat3Gf16FastCt   "mqom3_cat3_gf16_fast_ct"     6  3 4 96  26 8  10 Ct;
            Cat3Gf16FastOt   "mqom3_cat3_gf16_fast_ot"     7  3 4 96  26 8  10 Ot(186);
            Cat3Gf16ShortCt  "mqom3_cat3_gf16_short_ct"    8  3 4 96  18 11 12 Ct;
            Cat3Gf16ShortOt  "mqom3_cat3_gf16_short_ot"    9  3 4 96  19 11 2  Ot(175);
            Cat3Gf2ShorterCt "mqom3_cat3_gf2_shorter_ct"   10 3 1 240 16 12 16 Ct;
            Cat3Gf2ShorterOt "mqom3_cat3_gf2_shorter_ot"   11 3 1 240 17 12 5  Ot(170);
            Cat5Gf16FastCt   "mqom3_cat5_gf16_fast_ct"     12 5 4 128 35 8  11 Ct;
            Cat5Gf16FastOt   "mqom3_cat5_gf16_fast_ot"     13 5 4 128 36 8  4  Ot(235);
            Cat5Gf16ShortCt  "mqom3_cat5_gf16_short_ct"    14 5 4 128 25 11 6  Ct;
            Cat5Gf16ShortOt  "mqom3_cat5_gf16_short_ot"    15 5 4 128 25 11 6  Ot(238);
            Cat5Gf2ShorterCt "mqom3_cat5_gf2_shorter_ct"   16 5 1 320 22 12 14 Ct;
            Cat5Gf2ShorterOt "mqom3_cat5_gf2_shorter_ot"   17 5 1 320 22 12 14 Ot(241);
        }
    };
    (V2, $macro:ident) => {
        $macro! { V2
            Cat1Gf2FastR3    "mqom2_cat1_gf2_fast_r3"      0  1 1 160 17 8  9  R3;
            Cat1Gf2FastR5    "mqom2_cat1_gf2_fast_r5"      1  1 1 160 17 8  9  R5;
            Cat1Gf2ShortR3   "mqom2_cat1_gf2_short_r3"     2  1 1 160 12 11 8  R3;
            Cat1Gf2ShortR5   "mqom2_cat1_gf2_short_r5"     3  1 1 160 12 11 8  R5;
            Cat1Gf16FastR3   "mqom2_cat1_gf16_fast_r3"     4  1 4 56  17 8  9  R3;
            Cat1Gf16FastR5   "mqom2_cat1_gf16_fast_r5"     5  1 4 56  17 8  9  R5;
            Cat1Gf16ShortR3  "mqom2_cat1_gf16_short_r3"    6  1 4 56  12 11 8  R3;
            Cat1Gf16ShortR5  "mqom2_cat1_gf16_short_r5"    7  1 4 56  12 11 8  R5;
            Cat1Gf256FastR3  "mqom2_cat1_gf256_fast_r3"    8  1 8 48  17 8  9  R3;
            Cat1Gf256FastR5  "mqom2_cat1_gf256_fast_r5"    9  1 8 48  17 8  9  R5;
            Cat1Gf256ShortR3 "mqom2_cat1_gf256_short_r3"   10 1 8 48  12 11 8  R3;
            Cat1Gf256ShortR5 "mqom2_cat1_gf256_short_r5"   11 1 8 48  12 11 8  R5;
            Cat3Gf2FastR3    "mqom2_cat3_gf2_fast_r3"      12 3 1 240 27 8  3  R3;
            Cat3Gf2FastR5    "mqom2_cat3_gf2_fast_r5"      13 3 1 240 27 8  3  R5;
            Cat3Gf2ShortR3   "mqom2_cat3_gf2_short_r3"     14 3 1 240 18 11 12 R3;
            Cat3Gf2ShortR5   "mqom2_cat3_gf2_short_r5"     15 3 1 240 18 11 12 R5;
            Cat3Gf16FastR3   "mqom2_cat3_gf16_fast_r3"     16 3 4 84  27 8  3  R3;
            Cat3Gf16FastR5   "mqom2_cat3_gf16_fast_r5"     17 3 4 84  27 8  3  R5;
            Cat3Gf16ShortR3  "mqom2_cat3_gf16_short_r3"    18 3 4 84  18 11 12 R3;
            Cat3Gf16ShortR5  "mqom2_cat3_gf16_short_r5"    19 3 4 84  18 11 12 R5;
            Cat3Gf256FastR3  "mqom2_cat3_gf256_fast_r3"    20 3 8 72  27 8  3  R3;
            Cat3Gf256FastR5  "mqom2_cat3_gf256_fast_r5"    21 3 8 72  27 8  3  R5;
            Cat3Gf256ShortR3 "mqom2_cat3_gf256_short_r3"   22 3 8 72  18 11 12 R3;
            Cat3Gf256ShortR5 "mqom2_cat3_gf256_short_r5"   23 3 8 72  18 11 12 R5;
            Cat5Gf2FastR3    "mqom2_cat5_gf2_fast_r3"      24 5 1 320 36 8  4  R3;
            Cat5Gf2FastR5    "mqom2_cat5_gf2_fast_r5"      25 5 1 320 36 8  4  R5;
            Cat5Gf2ShortR3   "mqom2_cat5_gf2_short_r3"     26 5 1 320 25 11 6  R3;
            Cat5Gf2ShortR5   "mqom2_cat5_gf2_short_r5"     27 5 1 320 25 11 6  R5;
            Cat5Gf16FastR3   "mqom2_cat5_gf16_fast_r3"     28 5 4 116 36 8  4  R3;
            Cat5Gf16FastR5   "mqom2_cat5_gf16_fast_r5"     29 5 4 116 36 8  4  R5;
            Cat5Gf16ShortR3  "mqom2_cat5_gf16_short_r3"    30 5 4 116 25 11 6  R3;
            Cat5Gf16ShortR5  "mqom2_cat5_gf16_short_r5"    31 5 4 116 25 11 6  R5;
            Cat5Gf256FastR3  "mqom2_cat5_gf256_fast_r3"    32 5 8 96  36 8  4  R3;
            Cat5Gf256FastR5  "mqom2_cat5_gf256_fast_r5"    33 5 8 96  36 8  4  R5;
            Cat5Gf256ShortR3 "mqom2_cat5_gf256_short_r3"   34 5 8 96  25 11 6  R3;
            Cat5Gf256ShortR5 "mqom2_cat5_gf256_short_r5"   35 5 8 96  25 11 6  R5;
        }
    };
}
pub(super) use with_sets;

macro_rules! list_parameters {
    ($table:ident $($set:ident $name:literal $index:literal $($value:literal)+ $variant:ident$(($t:literal))?;)+) => {
        pub const $table: &[Parameters] = &[$(Parameters::new($($value,)+ Variant::$variant$(($t))?)),+];
    };
}

with_sets!(V3, list_parameters);
with_sets!(V2, list_parameters);

macro_rules! find_max_of_all {
    ($($field:ident).+) => {
        find_max!([V3, V2].as_slice(), |table| find_max!(*table, |set| set.$($field).+))
    };
}

pub const MAX_TAU: usize = find_max_of_all!(tau);
pub const MAX_SECRET_LEN: usize = find_max_of_all!(secret_len);
pub const MAX_PUBLIC_KEY_LEN: usize = find_max_of_all!(public_key_len);

#[derive(Clone, Copy, PartialEq)]
pub enum Variant {
    /// v3, with correlated trees.
    Ct,
    /// v3, with one tree that this many nodes open.
    Ot(usize),
    /// v2, whose masks cover every equation.
    R3,
    /// v2, which first compresses the equations, as v3 does.
    R5,
}

/// The names are those of `docs/mqom.md`. Each `_len` is in bytes.
#[derive(Clone, Copy)]
pub struct Parameters {
    pub variant: Variant,
    pub is_v3: bool,
    /// s.
    pub seed_len: usize,
    /// log₂|F|.
    pub field_bits: usize,
    /// n.
    pub unknown_count: usize,
    pub tau: usize,
    /// w.
    pub grinding_bits: usize,
    /// It holds d.
    pub tree: Layout,
    /// The length of an element of K, which has a point for each leaf.
    pub element_len: usize,
    /// X and U.
    pub secret_len: usize,
    pub mask_len: usize,
    pub public_key_len: usize,
    /// The leading bytes of Δ that correlated trees make zero.
    pub delta_offset: usize,
    /// The encryptions of a leaf that make its row.
    pub row_encryptions: usize,
    /// The randomness of a signature: `mseed` in v3 or each node 2 in v2, and then the salt.
    pub coins_len: usize,
    /// The repetitions whose points are evaluated in one pass over the equations. It changes no output.
    pub pass_len: usize,
}

impl Parameters {
    const fn new(
        category: usize,
        field_bits: usize,
        unknown_count: usize,
        tau: usize,
        depth: usize,
        grinding_bits: usize,
        variant: Variant,
    ) -> Self {
        let (seed_len, secret_len) = (12 + 4 * category, unknown_count * field_bits / 8);
        let is_v3 = matches!(variant, Variant::Ct | Variant::Ot(_));
        let mask_len = if matches!(variant, Variant::R3) { secret_len } else { seed_len };
        let row_encryptions = (secret_len + mask_len).div_ceil(seed_len) - !is_v3 as usize;
        let (kind, max_copath_len, delta_offset) = match variant {
            Variant::Ot(t) => (TreeKind::LeftToRight, t, 0),
            _ => (TreeKind::Correlated, tau * depth, seed_len),
        };
        // Longer chunks spread the cost of taking a Keccak lane, which pays for many small leaves.
        let chunk_len = if depth > 8 && seed_len == 16 { 128 } else { 64 };
        let (tile_len, absorb_len, uncached_levels) = match (IS_COMPACT, kind) {
            (false, TreeKind::Correlated) => (256, chunk_len, 4),
            (false, _) => (chunk_len, chunk_len, 4),
            (true, TreeKind::Correlated) => (64, MAX_BATCH, depth - 1),
            (true, _) => (MAX_BATCH, MAX_BATCH, depth - 2),
        };
        let tree = Layout {
            kind,
            seed_len,
            commitment_len: 2 * seed_len,
            stream_blocks: (1 + row_encryptions) * seed_len.div_ceil(16),
            vector_count: tau,
            long_vector_count: 0,
            min_depth: depth,
            max_copath_len,
            tile_len,
            absorb_len,
            uncached_levels,
        };
        assert!(unknown_count.is_multiple_of(4), "`Quadratic` takes four rows at once");
        Self {
            variant,
            is_v3,
            seed_len,
            field_bits,
            unknown_count,
            tau,
            grinding_bits,
            tree: tree.check_invariants(),
            element_len: depth.div_ceil(8),
            secret_len,
            mask_len,
            public_key_len: 2 * seed_len + secret_len,
            delta_offset,
            row_encryptions,
            coins_len: seed_len * (1 + if is_v3 { 1 } else { tau }),
            // A second pass expands the equations again, which is cheap only if they are small.
            pass_len: if IS_COMPACT && unknown_count <= 64 { tau.div_ceil(2) } else { tau },
        }
    }
}
