//! The Keccak floor: the permutations that are left if eight lanes are packed perfectly and all
//! other work is free. It counts serial permutations in full, and an eighth of the others.

use aimer::{SchemeId, SetId};

/// The floors of one parameter set, in permutations.
pub struct KeccakLowerBound {
    /// What loading or generating a key adds.
    pub linear_layer: f64,
    pub sign: f64,
    pub verify: f64,
}

impl KeccakLowerBound {
    /// `None` for AIMer 1 and most of MQOM v2, whose permutations have not been counted.
    pub fn find(set: SetId) -> Option<Self> {
        let counts = if set.get_scheme() == SchemeId::Aimer {
            let sizes = ["128f", "128s", "192f", "192s", "256f", "256s"];
            let index = sizes.iter().position(|size| set.get_name().ends_with(size))?;
            if set.get_format() == "v3" { AIM3[index] } else { AIM2[index] }
        } else {
            let &(_, sign, verify) = OTHER_SCHEMES.iter().find(|row| row.0 == set.to_string())?;
            [0, sign, verify]
        };
        let [linear_layer, sign, verify] = counts.map(f64::from);
        Some(Self { linear_layer, sign, verify })
    }
}

/// The linear layer, signing and verifying, for each set from 128f to 256s.
const AIM3: [[u16; 3]; 6] = [
    [50, 351, 204],
    [50, 2854, 1661],
    [137, 892, 556],
    [137, 7208, 4521],
    [363, 1826, 1227],
    [363, 14672, 9942],
];
const AIM2: [[u16; 3]; 6] = [
    [25, 250, 138],
    [25, 2025, 1278],
    [68, 616, 331],
    [68, 4949, 2937],
    [181, 1076, 569],
    [181, 8003, 4128],
];

/// Signing and verifying. FAEST's signer has the median amount of grinding.
const OTHER_SCHEMES: &[(&str, u16, u16)] = &[
    ("v3/faest_128s", 1388, 867),
    ("v3/faest_128f", 224, 151),
    ("v3/faest_192s", 5272, 2822),
    ("v3/faest_192f", 588, 467),
    ("v3/faest_256s", 5715, 5585),
    ("v3/faest_256f", 872, 758),
    ("v3/faest_em_128s", 942, 595),
    ("v3/faest_em_128f", 210, 118),
    ("v3/faest_em_192s", 2830, 2270),
    ("v3/faest_em_192f", 395, 307),
    ("v3/faest_em_256s", 4188, 3769),
    ("v3/faest_em_256f", 670, 556),
    ("v2/faest_128s", 1328, 846),
    ("v2/faest_128f", 194, 161),
    ("v2/faest_192s", 5203, 2816),
    ("v2/faest_192f", 534, 476),
    ("v2/faest_256s", 5606, 5601),
    ("v2/faest_256f", 882, 860),
    ("v2/faest_em_128s", 879, 571),
    ("v2/faest_em_128f", 141, 114),
    ("v2/faest_em_192s", 2750, 2253),
    ("v2/faest_em_192f", 354, 332),
    ("v2/faest_em_256s", 4101, 3769),
    ("v2/faest_em_256f", 636, 614),
    ("v3/mqom3_cat1_gf16_fast_ct", 129, 129),
    ("v3/mqom3_cat1_gf16_fast_ot", 131, 131),
    ("v3/mqom3_cat1_gf16_short_ct", 602, 602),
    ("v3/mqom3_cat1_gf16_short_ot", 602, 602),
    ("v3/mqom3_cat1_gf2_shorter_ct", 988, 988),
    ("v3/mqom3_cat1_gf2_shorter_ot", 1963, 1963),
    ("v3/mqom3_cat3_gf16_fast_ct", 356, 356),
    ("v3/mqom3_cat3_gf16_fast_ot", 356, 356),
    ("v3/mqom3_cat3_gf16_short_ct", 1662, 1662),
    ("v3/mqom3_cat3_gf16_short_ot", 1753, 1753),
    ("v3/mqom3_cat3_gf2_shorter_ct", 2917, 2917),
    ("v3/mqom3_cat3_gf2_shorter_ot", 3101, 3101),
    ("v3/mqom3_cat5_gf16_fast_ct", 646, 646),
    ("v3/mqom3_cat5_gf16_fast_ot", 669, 669),
    ("v3/mqom3_cat5_gf16_short_ct", 3075, 3075),
    ("v3/mqom3_cat5_gf16_short_ot", 3075, 3075),
    ("v3/mqom3_cat5_gf2_shorter_ct", 5345, 5345),
    ("v3/mqom3_cat5_gf2_shorter_ot", 5348, 5348),
    ("v2/mqom2_cat1_gf16_fast_r5", 186, 186),
    ("v2/mqom2_cat1_gf16_short_r5", 631, 631),
    ("v2/mqom2_cat5_gf16_fast_r5", 613, 613),
    ("v2/mqom2_cat5_gf16_short_r5", 3064, 3064),
];
