//! AVX2, with PCLMULQDQ (Haswell, Zen) or with VPCLMULQDQ (Alder Lake, Zen 3).

use core::arch::asm;
use core::arch::x86_64::*;

use crate::arch::units::{HashUnit, MatrixUnit, MultiplyUnit, Shuffles};
use crate::arch::words::{Words, swap_by_shifts};

declare_token! {
    /// Proof that the CPU has AVX2, PCLMULQDQ, and the BMI instructions that speed up scalar Keccak.
    Avx2, avx2, ["avx2", "pclmulqdq", "bmi1", "bmi2"]
}

declare_token! {
    /// Proof that the CPU also multiplies in both halves of a vector at once.
    Avx2Vpclmul, vpclmul, ["avx2", "pclmulqdq", "bmi1", "bmi2", "vpclmulqdq"]
}

impl From<Avx2Vpclmul> for Avx2 {
    fn from(_: Avx2Vpclmul) -> Self {
        Self(())
    }
}

impl_tier!(Avx2: hash Avx2, multiply Avx2, matrix Avx2);
impl_tier!(Avx2Vpclmul: hash Avx2, multiply Avx2Vpclmul, matrix Avx2);

/// Four lanes.
#[derive(Clone, Copy)]
pub struct Ymm(pub(super) __m256i);

impl_operators! {
    Ymm,
    xor: _mm256_xor_si256,
    and: _mm256_and_si256,
    shl: |a, bits| _mm256_sll_epi64(a, _mm_cvtsi32_si128(bits as i32)),
    shr: |a, bits| _mm256_srl_epi64(a, _mm_cvtsi32_si128(bits as i32)),
}

impl<U: Copy + Into<Avx2>> Words<U> for Ymm {
    impl_transfers!(U, _mm256_set1_epi64x, _mm256_loadu_si256, _mm256_storeu_si256);

    #[inline(always)]
    fn chi(self, b: Self, c: Self) -> Self {
        // SAFETY: `self` proves AVX2.
        self ^ Self(unsafe { _mm256_andnot_si256(b.0, c.0) })
    }

    #[inline(always)]
    fn xor_rotated(self, b: Self) -> Self {
        self ^ b.rotate_right(63)
    }

    #[inline(always)]
    fn xor_then_rotate<const BITS: i32>(self, b: Self) -> Self {
        (self ^ b).rotate_right(BITS as u32)
    }
}

impl Ymm {
    /// Joined by OR, which the compiler recognises and turns into one shuffle for whole bytes.
    #[inline(always)]
    fn rotate_right(self, bits: u32) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_or_si256((self >> bits).0, (self << (64 - bits)).0) })
    }

    #[inline(always)]
    fn rotate_bytes(self, byte_count: usize) -> Self {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let (low, high) = (0x0706_0504_0302_0100, 0x0f0e_0d0c_0b0a_0908);
            let sources = _mm256_setr_epi64x(low, high, low, high);
            // A shuffle ignores bits 4 to 6 of its indices.
            let sources = _mm256_add_epi8(sources, _mm256_set1_epi8(16 - (byte_count % 16) as i8));
            Self(_mm256_shuffle_epi8(self.0, sources))
        }
    }

    #[inline(always)]
    fn zip_bytes([Self(a), Self(b)]: [Self; 2]) -> [Self; 2] {
        // SAFETY: the vectors prove AVX2.
        unsafe { [Self(_mm256_unpacklo_epi8(a, b)), Self(_mm256_unpackhi_epi8(a, b))] }
    }

    #[inline(always)]
    fn unzip_bytes([Self(a), Self(b)]: [Self; 2]) -> [Self; 2] {
        let (even, odd) = (0x0e0c_0a08_0604_0200, 0x0f0d_0b09_0705_0301);
        // SAFETY: the vectors prove AVX2.
        Self::zip_words(unsafe {
            let sources = _mm256_setr_epi64x(even, odd, even, odd);
            [Self(_mm256_shuffle_epi8(a, sources)), Self(_mm256_shuffle_epi8(b, sources))]
        })
    }

    #[inline(always)]
    pub(super) fn zip_words([Self(a), Self(b)]: [Self; 2]) -> [Self; 2] {
        // SAFETY: the vectors prove AVX2.
        unsafe { [Self(_mm256_unpacklo_epi64(a, b)), Self(_mm256_unpackhi_epi64(a, b))] }
    }

    #[inline(always)]
    fn pin_to_register(self) -> Self {
        #[inline]
        #[target_feature(enable = "avx")]
        fn in_register(mut vector: __m256i) -> __m256i {
            // SAFETY: there is no instruction, and the register keeps its value.
            unsafe {
                asm!("/* {} */", inout(ymm_reg) vector, options(nomem, nostack, preserves_flags))
            };
            vector
        }
        // SAFETY: `self` proves AVX2.
        Self(unsafe { in_register(self.0) })
    }
}

impl HashUnit for Avx2 {
    type Lanes = Ymm;
    type Serial = u64;

    const SHUFFLES: Option<Shuffles<Ymm>> = Some(Shuffles {
        rotate: Ymm::rotate_bytes,
        zip: Ymm::zip_bytes,
        unzip: Ymm::unzip_bytes,
        pin_to_register: Ymm::pin_to_register,
    });
}

impl MultiplyUnit for Avx2 {
    type Vector = Ymm;
    impl_vector_products!(Ymm);

    #[inline(always)]
    fn clmul(self, Ymm(a): Ymm, Ymm(b): Ymm) -> [Ymm; 2] {
        // SAFETY: the token proves AVX2 and PCLMULQDQ.
        unsafe {
            let (a0, a1) = (_mm256_castsi256_si128(a), _mm256_extracti128_si256::<1>(a));
            let (b0, b1) = (_mm256_castsi256_si128(b), _mm256_extracti128_si256::<1>(b));
            let even = [_mm_clmulepi64_si128::<0x00>(a0, b0), _mm_clmulepi64_si128::<0x00>(a1, b1)];
            let odd = [_mm_clmulepi64_si128::<0x11>(a0, b0), _mm_clmulepi64_si128::<0x11>(a1, b1)];
            [Ymm(_mm256_setr_m128i(even[0], even[1])), Ymm(_mm256_setr_m128i(odd[0], odd[1]))]
        }
    }
}

impl_multiply_unit!(Avx2Vpclmul, Ymm, _mm256_clmulepi64_epi128);

impl MatrixUnit for Avx2 {
    type Vector = Ymm;

    #[inline(always)]
    fn swap_fields<const BITS: u32>(self, a: Ymm, b: Ymm) -> [Ymm; 2] {
        let (raised, lowered) = ((b << BITS).0, (a >> BITS).0);
        // SAFETY: the token proves AVX2.
        unsafe {
            match BITS {
                32 => [
                    Ymm(_mm256_blend_epi32::<0xaa>(a.0, raised)),
                    Ymm(_mm256_blend_epi32::<0xaa>(lowered, b.0)),
                ],
                16 => [
                    Ymm(_mm256_blend_epi16::<0xaa>(a.0, raised)),
                    Ymm(_mm256_blend_epi16::<0xaa>(lowered, b.0)),
                ],
                _ => swap_by_shifts::<_, _, BITS>(self, a, b),
            }
        }
    }
}
