//! 128-bit vectors with PCLMULQDQ, for CPUs without AVX2: Westmere to Ivy Bridge, Atom and Pentium.

use core::arch::x86_64::*;

use super::Portable;
use crate::arch::units::MultiplyUnit;
use crate::arch::words::Words;

declare_token! {
    /// Proof that the CPU has SSSE3 and PCLMULQDQ. Every such CPU has SSE4.1 too.
    Ssse3, ssse3, ["ssse3", "sse4.1", "pclmulqdq"]
}

impl From<Ssse3> for Portable {
    fn from(_: Ssse3) -> Self {
        Self
    }
}

impl_tier!(Ssse3: hash Portable, multiply Ssse3, matrix Portable);
impl_multiply_unit!(Ssse3, Block, _mm_clmulepi64_si128);

/// One block, as two lanes.
#[derive(Clone, Copy)]
pub struct Block(pub(super) __m128i);

impl_operators! {
    Block,
    xor: _mm_xor_si128,
    and: _mm_and_si128,
    shl: |a, bits| _mm_sll_epi64(a, _mm_cvtsi32_si128(bits as i32)),
    shr: |a, bits| _mm_srl_epi64(a, _mm_cvtsi32_si128(bits as i32)),
}

impl<U: Copy + Into<Ssse3>> Words<U> for Block {
    impl_transfers!(U, _mm_set1_epi64x, _mm_loadu_si128, _mm_storeu_si128);

    #[inline(always)]
    fn chi(self, b: Self, c: Self) -> Self {
        // SAFETY: this module is compiled only for targets with SSE2.
        self ^ Self(unsafe { _mm_andnot_si128(b.0, c.0) })
    }
}

impl Block {
    /// The low words of both vectors, and their high words.
    #[inline(always)]
    pub(super) fn zip_words([Self(a), Self(b)]: [Self; 2]) -> [Self; 2] {
        // SAFETY: this module is compiled only for targets with SSE2.
        unsafe { [Self(_mm_unpacklo_epi64(a, b)), Self(_mm_unpackhi_epi64(a, b))] }
    }
}
