//! Every parameter set of every scheme, whichever features are on. Only a [`SetId`](super::SetId)
//! links it into a program, and making one checks its row against the set's own code.

use super::id::SchemeId;

pub struct Row {
    pub scheme: SchemeId,
    pub format: &'static str,
    pub name: &'static str,
    pub security_bits: u16,
    /// Those of a secret key, a public key and a signature.
    pub lens: [u16; 3],
}

macro_rules! list_rows {
    ($($scheme:ident $format:literal { $($name:literal $bits:literal $($len:literal)+;)+ })+) => {
        &[$($(Row {
            scheme: SchemeId::$scheme,
            format: $format,
            name: $name,
            security_bits: $bits,
            lens: [$($len),+],
        },)+)+]
    };
}

pub static ROWS: &[Row] = list_rows! {
    // name, security in bits, and the bytes in a secret key, a public key and a signature
    Aimer "v3" {
        "aimer128f" 128 48  32  6944;
        "aimer128s" 128 48  32  4704;
        "aimer192f" 192 72  48  15408;
        "aimer192s" 192 72  48  10320;
        "aimer256f" 256 96  64  31360;
        "aimer256s" 256 96  64  20224;
    }
    Faest "v3" {
        "faest_128s"    128 32  32  4066;
        "faest_128f"    128 32  32  5170;
        "faest_192s"    192 40  48  9410;
        "faest_192f"    192 40  48  11738;
        "faest_256s"    256 48  48  16626;
        "faest_256f"    256 48  48  20856;
        "faest_em_128s" 128 32  32  3466;
        "faest_em_128f" 128 32  32  4170;
        "faest_em_192s" 192 48  48  7874;
        "faest_em_192f" 192 48  48  9818;
        "faest_em_256s" 256 64  64  14554;
        "faest_em_256f" 256 64  64  18084;
    }
    Mqom "v3" {
        "mqom3_cat1_gf16_fast_ct"   128 96  64  3316;
        "mqom3_cat1_gf16_fast_ot"   128 96  64  3316;
        "mqom3_cat1_gf16_short_ct"  128 96  64  2932;
        "mqom3_cat1_gf16_short_ot"  128 96  64  2932;
        "mqom3_cat1_gf2_shorter_ct" 128 72  52  2492;
        "mqom3_cat1_gf2_shorter_ot" 128 72  52  2492;
        "mqom3_cat3_gf16_fast_ct"   192 144 96  7564;
        "mqom3_cat3_gf16_fast_ot"   192 144 96  7660;
        "mqom3_cat3_gf16_short_ct"  192 144 96  6556;
        "mqom3_cat3_gf16_short_ot"  192 144 96  6556;
        "mqom3_cat3_gf2_shorter_ct" 192 108 78  5932;
        "mqom3_cat3_gf2_shorter_ot" 192 108 78  5890;
        "mqom3_cat5_gf16_fast_ct"   256 192 128 13540;
        "mqom3_cat5_gf16_fast_ot"   256 192 128 13380;
        "mqom3_cat5_gf16_short_ct"  256 192 128 12100;
        "mqom3_cat5_gf16_short_ot"  256 192 128 11716;
        "mqom3_cat5_gf2_shorter_ct" 256 144 104 10836;
        "mqom3_cat5_gf2_shorter_ot" 256 144 104 10804;
    }
    Faest "v2" {
        "faest_128s"    128 32  32  4506;
        "faest_128f"    128 32  32  5924;
        "faest_192s"    192 40  48  11260;
        "faest_192f"    192 40  48  14948;
        "faest_256s"    256 48  48  20696;
        "faest_256f"    256 48  48  26548;
        "faest_em_128s" 128 32  32  3906;
        "faest_em_128f" 128 32  32  5060;
        "faest_em_192s" 192 48  48  9340;
        "faest_em_192f" 192 48  48  12380;
        "faest_em_256s" 256 64  64  17984;
        "faest_em_256f" 256 64  64  23476;
    }
    Mqom "v2" {
        "mqom2_cat1_gf2_fast_r3"    128 72  52  3212;
        "mqom2_cat1_gf2_fast_r5"    128 72  52  3144;
        "mqom2_cat1_gf2_short_r3"   128 72  52  2868;
        "mqom2_cat1_gf2_short_r5"   128 72  52  2820;
        "mqom2_cat1_gf16_fast_r3"   128 88  60  3484;
        "mqom2_cat1_gf16_fast_r5"   128 88  60  3280;
        "mqom2_cat1_gf16_short_r3"  128 88  60  3060;
        "mqom2_cat1_gf16_short_r5"  128 88  60  2916;
        "mqom2_cat1_gf256_fast_r3"  128 128 80  4164;
        "mqom2_cat1_gf256_fast_r5"  128 128 80  3620;
        "mqom2_cat1_gf256_short_r3" 128 128 80  3540;
        "mqom2_cat1_gf256_short_r5" 128 128 80  3156;
        "mqom2_cat3_gf2_fast_r3"    192 108 78  7576;
        "mqom2_cat3_gf2_fast_r5"    192 108 78  7414;
        "mqom2_cat3_gf2_short_r3"   192 108 78  6388;
        "mqom2_cat3_gf2_short_r5"   192 108 78  6280;
        "mqom2_cat3_gf16_fast_r3"   192 132 90  8224;
        "mqom2_cat3_gf16_fast_r5"   192 132 90  7738;
        "mqom2_cat3_gf16_short_r3"  192 132 90  6820;
        "mqom2_cat3_gf16_short_r5"  192 132 90  6496;
        "mqom2_cat3_gf256_fast_r3"  192 192 120 9844;
        "mqom2_cat3_gf256_fast_r5"  192 192 120 8548;
        "mqom2_cat3_gf256_short_r3" 192 192 120 7900;
        "mqom2_cat3_gf256_short_r5" 192 192 120 7036;
        "mqom2_cat5_gf2_fast_r3"    256 144 104 13412;
        "mqom2_cat5_gf2_fast_r5"    256 144 104 13124;
        "mqom2_cat5_gf2_short_r3"   256 144 104 11764;
        "mqom2_cat5_gf2_short_r5"   256 144 104 11564;
        "mqom2_cat5_gf16_fast_r3"   256 180 122 14708;
        "mqom2_cat5_gf16_fast_r5"   256 180 122 13772;
        "mqom2_cat5_gf16_short_r3"  256 180 122 12664;
        "mqom2_cat5_gf16_short_r5"  256 180 122 12014;
        "mqom2_cat5_gf256_fast_r3"  256 256 160 17444;
        "mqom2_cat5_gf256_fast_r5"  256 256 160 15140;
        "mqom2_cat5_gf256_short_r3" 256 256 160 14564;
        "mqom2_cat5_gf256_short_r5" 256 256 160 12964;
    }
    Aimer "v260130" {
        "aimer128f" 128 48  32  5888;
        "aimer128s" 128 48  32  4160;
        "aimer192f" 192 72  48  13056;
        "aimer192s" 192 72  48  9120;
        "aimer256f" 256 96  64  25120;
        "aimer256s" 256 96  64  17056;
    }
    Aimer "v2" {
        "aimer128f" 128 48  32  5888;
        "aimer128s" 128 48  32  4160;
        "aimer192f" 192 72  48  13056;
        "aimer192s" 192 72  48  9120;
        "aimer256f" 256 96  64  25120;
        "aimer256s" 256 96  64  17056;
    }
    Aimer "v1" {
        "aimer-l1-param1" 128 49  33  5904;
        "aimer-l1-param2" 128 49  33  4880;
        "aimer-l1-param3" 128 49  33  4176;
        "aimer-l1-param4" 128 49  33  3840;
        "aimer-l3-param1" 192 73  49  13080;
        "aimer-l3-param2" 192 73  49  10440;
        "aimer-l3-param3" 192 73  49  9144;
        "aimer-l3-param4" 192 73  49  8352;
        "aimer-l5-param1" 256 97  65  25152;
        "aimer-l5-param2" 256 97  65  19904;
        "aimer-l5-param3" 256 97  65  17088;
        "aimer-l5-param4" 256 97  65  15392;
    }
};
