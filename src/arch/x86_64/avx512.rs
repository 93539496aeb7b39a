//! AVX-512 alone (Skylake and Cascade Lake servers), or with VPCLMULQDQ and GFNI (Ice Lake, Zen 4).

use core::arch::x86_64::*;

use super::avx2::Avx2;
use crate::arch::units::{BlockProduct, HashUnit, MatrixUnit, MultiplyUnit};
use crate::arch::words::{Words, swap_by_shifts};

declare_token! {
    /// Proof that the CPU has AVX-512 and the OS saves its registers, beside all that [`Avx2`] proves.
    Avx512Vl, avx512vl,
    ["avx2", "pclmulqdq", "bmi1", "bmi2", "fma", "f16c", "avx512f", "avx512bw", "avx512vl"]
}

declare_token! {
    /// Proof that the CPU also has VPCLMULQDQ and GFNI.
    Avx512, avx512,
    [
        "avx2", "pclmulqdq", "bmi1", "bmi2", "fma", "f16c", "avx512f", "avx512bw", "avx512vl",
        "vpclmulqdq", "gfni"
    ]
}

impl From<Avx512Vl> for Avx2 {
    fn from(_: Avx512Vl) -> Self {
        Self(())
    }
}

impl From<Avx512> for Avx512Vl {
    fn from(_: Avx512) -> Self {
        Self(())
    }
}

impl_tier!(Avx512Vl: hash Avx512Vl, multiply Avx2, matrix Avx2);
impl_tier!(Avx512: hash Avx512Vl, multiply Avx512, matrix Avx512);

impl HashUnit for Avx512Vl {
    type Lanes = Zmm;
    type Serial = Xmm;
}

/// Keccak's steps, which are the same instructions at either width.
macro_rules! impl_keccak_steps {
    ($ternary_logic:ident, $rotate_right:ident) => {
        #[inline(always)]
        fn chi(self, b: Self, c: Self) -> Self {
            // SAFETY: `self` proves AVX-512F and VL.
            Self(unsafe { $ternary_logic::<0xd2>(self.0, b.0, c.0) })
        }

        #[inline(always)]
        fn select(self, ones: Self, zeros: Self) -> Self {
            // SAFETY: `self` proves AVX-512F and VL.
            Self(unsafe { $ternary_logic::<0xca>(self.0, ones.0, zeros.0) })
        }

        #[inline(always)]
        fn xor3(self, b: Self, c: Self) -> Self {
            // SAFETY: `self` proves AVX-512F and VL.
            Self(unsafe { $ternary_logic::<0x96>(self.0, b.0, c.0) })
        }

        #[inline(always)]
        fn xor_rotated(self, b: Self) -> Self {
            // SAFETY: `self` proves AVX-512F and VL.
            self ^ Self(unsafe { $rotate_right::<63>(b.0) })
        }

        #[inline(always)]
        fn xor_then_rotate<const BITS: i32>(self, b: Self) -> Self {
            // SAFETY: `self` proves AVX-512F and VL.
            Self(unsafe { $rotate_right::<BITS>((self ^ b).0) })
        }
    };
}

/// Eight lanes.
#[derive(Clone, Copy)]
pub struct Zmm(pub(super) __m512i);

impl_operators! {
    Zmm,
    xor: _mm512_xor_si512,
    and: _mm512_and_si512,
    shl: |a, bits| _mm512_sll_epi64(a, _mm_cvtsi32_si128(bits as i32)),
    shr: |a, bits| _mm512_srl_epi64(a, _mm_cvtsi32_si128(bits as i32)),
}

impl<U: Copy + Into<Avx512Vl>> Words<U> for Zmm {
    impl_transfers!(U, _mm512_set1_epi64, _mm512_loadu_si512, _mm512_storeu_si512);

    impl_keccak_steps!(_mm512_ternarylogic_epi64, _mm512_ror_epi64);
}

impl_multiply_unit!(Avx512, Zmm, _mm512_clmulepi64_epi128);

impl MatrixUnit for Avx512 {
    type Vector = Zmm;

    const BLOCK_PRODUCT: Option<BlockProduct<Self, Zmm>> = Some(Self::multiply_blocks);

    #[inline(always)]
    fn swap_fields<const BITS: u32>(self, a: Zmm, b: Zmm) -> [Zmm; 2] {
        if BITS < 8 {
            return swap_by_shifts::<_, _, BITS>(self, a, b);
        }
        let bytes = u64::from(BITS / 8);
        let even_fields = u64::MAX / ((1 << bytes) + 1);
        let [low, high] = [0x0706_0504_0302_0100, 0x0f0e_0d0c_0b0a_0908_u64]
            .map(|indices| (indices ^ (bytes * 0x0101_0101_0101_0101)) as i64);
        // SAFETY: the token proves AVX-512F and BW.
        unsafe {
            let neighbours = _mm512_set4_epi64(high, low, high, low);
            [
                Zmm(_mm512_mask_shuffle_epi8(a.0, !even_fields, b.0, neighbours)),
                Zmm(_mm512_mask_shuffle_epi8(b.0, even_fields, a.0, neighbours)),
            ]
        }
    }
}

impl Zmm {
    #[inline(always)]
    pub(super) fn zip_words([Self(a), Self(b)]: [Self; 2]) -> [Self; 2] {
        // SAFETY: the vectors prove AVX-512F.
        unsafe { [Self(_mm512_unpacklo_epi64(a, b)), Self(_mm512_unpackhi_epi64(a, b))] }
    }
}

impl Avx512 {
    #[inline(always)]
    fn multiply_blocks(self, bytes: Zmm, blocks: Zmm) -> Zmm {
        // SAFETY: the token proves AVX-512F and GFNI.
        Zmm(unsafe { _mm512_gf2p8affine_epi64_epi8::<0>(bytes.0, blocks.0) })
    }
}

/// One lane, in the low half of a register: most CPUs issue narrow vectors faster than wide ones.
#[derive(Clone, Copy)]
pub struct Xmm(__m128i);

impl_operators! {
    Xmm,
    xor: _mm_xor_si128,
    and: _mm_and_si128,
    shl: |a, bits| _mm_sll_epi64(a, _mm_cvtsi32_si128(bits as i32)),
    shr: |a, bits| _mm_srl_epi64(a, _mm_cvtsi32_si128(bits as i32)),
}

impl Words<Avx512Vl> for Xmm {
    const LANES: usize = 1;

    #[inline(always)]
    fn splat(_: Avx512Vl, word: u64) -> Self {
        // SAFETY: this module is compiled only for targets with SSE2.
        Self(unsafe { _mm_set1_epi64x(word as i64) })
    }

    #[inline(always)]
    fn load(unit: Avx512Vl, words: &[u64]) -> Self {
        Self::splat(unit, words[0])
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        // SAFETY: this module is compiled only for targets with SSE2.
        words[0] = unsafe { _mm_cvtsi128_si64(self.0) } as u64;
    }

    impl_keccak_steps!(_mm_ternarylogic_epi64, _mm_ror_epi64);
}
