//! AES-NI, and VAES at 256 and 512 bits.

use core::arch::asm;
use core::arch::x86_64::*;
use core::mem::transmute;

use super::avx2::{Avx2, Ymm};
use super::avx512::{Avx512Vl, Xmm, Zmm};
use super::ssse3::{Block, Ssse3};
use crate::arch::blocks::{Blocks, CipherUnit, Instruction, Pairs};
use crate::arch::units::MultiplyUnit;

declare_token! {
    /// Proof that the CPU has AES-NI, beside all that [`Ssse3`] proves.
    AesNiSse, aes_sse, ["ssse3", "sse4.1", "pclmulqdq", "aes"]
}

declare_token! {
    /// Proof that the CPU has AES-NI, beside all that [`Avx2`] proves.
    AesNi, aes, ["avx2", "pclmulqdq", "bmi1", "bmi2", "aes"]
}

declare_token! {
    /// Proof that it also runs AES and multiplies in both halves of a vector at once.
    Vaes256, vaes256, ["avx2", "pclmulqdq", "bmi1", "bmi2", "aes", "vaes", "vpclmulqdq"]
}

declare_token! {
    /// Proof that the CPU has VAES, beside all that [`Avx512`](super::Avx512) proves.
    Vaes512, vaes512,
    [
        "avx2", "pclmulqdq", "bmi1", "bmi2", "fma", "f16c", "avx512f", "avx512bw", "avx512vl",
        "vpclmulqdq", "gfni", "aes", "vaes"
    ]
}

impl From<AesNiSse> for Ssse3 {
    fn from(_: AesNiSse) -> Self {
        Self(())
    }
}

/// AVX2 implies SSE4.1.
impl From<AesNi> for Ssse3 {
    fn from(_: AesNi) -> Self {
        Self(())
    }
}

impl From<Vaes256> for Avx2 {
    fn from(_: Vaes256) -> Self {
        Self(())
    }
}

impl From<Vaes512> for Avx512Vl {
    fn from(_: Vaes512) -> Self {
        Self(())
    }
}

#[inline(always)]
fn to_register(block: u128) -> __m128i {
    // SAFETY: both types are 16 bytes with no invalid values.
    unsafe { transmute(block) }
}

#[inline(always)]
fn to_integer(block: __m128i) -> u128 {
    // SAFETY: both types are 16 bytes with no invalid values.
    unsafe { transmute(block) }
}

/// The operations of [`Blocks`] that are the same instructions at every width.
macro_rules! impl_block_steps {
    ($($bits:pat => $low:ident $high:ident,)+; $shuffle:ident $add:ident $($blend:ident)?) => {
        #[inline(always)]
        fn zip<const BITS: u32>([Self(a), Self(b)]: [Self; 2]) -> [Self; 2] {
            // SAFETY: the vectors prove the instructions of their width.
            unsafe {
                match BITS {
                    $($bits => [Self($low(a, b)), Self($high(a, b))]),+
                }
            }
        }

        #[inline(always)]
        fn shuffle(self, sources: Self) -> Self {
            // SAFETY: `self` proves the instructions of its width.
            Self(unsafe { $shuffle(self.0, sources.0) })
        }

        #[inline(always)]
        fn wrapping_add(self, other: Self) -> Self {
            // SAFETY: `self` proves the instructions of its width.
            Self(unsafe { $add(self.0, other.0) })
        }

        $(#[inline(always)]
        fn select_bytes(self, ones: Self, zeros: Self) -> Self {
            // SAFETY: `self` proves the instructions of its width.
            Self(unsafe { $blend(zeros.0, ones.0, self.0) })
        })?
    };
}

impl<U: Copy + Into<Ssse3>> Blocks<U> for Block {
    impl_block_steps! {
        8 => _mm_unpacklo_epi8 _mm_unpackhi_epi8,
        16 => _mm_unpacklo_epi16 _mm_unpackhi_epi16,
        32 => _mm_unpacklo_epi32 _mm_unpackhi_epi32,
        _ => _mm_unpacklo_epi64 _mm_unpackhi_epi64,
        ; _mm_shuffle_epi8 _mm_add_epi64 _mm_blendv_epi8
    }

    #[inline(always)]
    fn broadcast(_: U, block: u128) -> Self {
        Self(to_register(block))
    }

    #[inline(always)]
    fn gather(_: U, mut block: impl FnMut(usize) -> u128) -> Self {
        Self(to_register(block(0)))
    }

    #[inline(always)]
    fn scatter(self, mut store: impl FnMut(usize, u128)) {
        store(0, to_integer(self.0));
    }
}

impl<U: Copy + Into<Avx2>> Blocks<U> for Ymm {
    impl_block_steps! {
        8 => _mm256_unpacklo_epi8 _mm256_unpackhi_epi8,
        16 => _mm256_unpacklo_epi16 _mm256_unpackhi_epi16,
        32 => _mm256_unpacklo_epi32 _mm256_unpackhi_epi32,
        _ => _mm256_unpacklo_epi64 _mm256_unpackhi_epi64,
        ; _mm256_shuffle_epi8 _mm256_add_epi64 _mm256_blendv_epi8
    }

    #[inline(always)]
    fn broadcast(_: U, block: u128) -> Self {
        // SAFETY: the token proves AVX2.
        Self(unsafe { _mm256_broadcastsi128_si256(to_register(block)) })
    }

    #[inline(always)]
    fn gather(_: U, mut block: impl FnMut(usize) -> u128) -> Self {
        let (first, second) = (to_register(block(0)), to_register(block(1)));
        // SAFETY: the token proves AVX2.
        Self(unsafe { _mm256_setr_m128i(first, second) })
    }

    #[inline(always)]
    fn scatter(self, mut store: impl FnMut(usize, u128)) {
        // SAFETY: `self` proves AVX2.
        let [first, second] =
            unsafe { [_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0)] };
        store(0, to_integer(first));
        store(1, to_integer(second));
    }
}

impl<U: Copy + Into<Avx512Vl>> Blocks<U> for Zmm {
    impl_block_steps! {
        8 => _mm512_unpacklo_epi8 _mm512_unpackhi_epi8,
        16 => _mm512_unpacklo_epi16 _mm512_unpackhi_epi16,
        32 => _mm512_unpacklo_epi32 _mm512_unpackhi_epi32,
        _ => _mm512_unpacklo_epi64 _mm512_unpackhi_epi64,
        ; _mm512_shuffle_epi8 _mm512_add_epi64
    }

    #[inline(always)]
    fn broadcast(_: U, block: u128) -> Self {
        // SAFETY: the token proves AVX-512F.
        Self(unsafe { _mm512_broadcast_i32x4(to_register(block)) })
    }

    #[inline(always)]
    fn gather(_: U, mut block: impl FnMut(usize) -> u128) -> Self {
        let (a, b) = (to_register(block(0)), to_register(block(1)));
        let (c, d) = (to_register(block(2)), to_register(block(3)));
        // SAFETY: the token proves AVX-512F.
        Self(unsafe {
            let first = _mm512_inserti32x4::<1>(_mm512_zextsi128_si512(a), b);
            _mm512_inserti32x4::<3>(_mm512_inserti32x4::<2>(first, c), d)
        })
    }

    #[inline(always)]
    fn scatter(self, mut store: impl FnMut(usize, u128)) {
        macro_rules! store_blocks {
            ($($lane:literal)+) => {$(
                // SAFETY: `self` proves AVX-512F.
                let block = unsafe { _mm512_extracti32x4_epi32::<$lane>(self.0) };
                store($lane, to_integer(block));
            )+};
        }
        store_blocks!(0 1 2 3);
    }
}

impl Pairs<Avx512Vl> for Xmm {}

impl<U: Copy + Into<Ssse3>> Pairs<U> for Block {
    impl_pairs_by_blocks!(U);
}

impl<U: Copy + Into<Avx2>> Pairs<U> for Ymm {
    impl_pairs_by_blocks!(U);
}

impl<U: Copy + Into<Avx512Vl>> Pairs<U> for Zmm {
    impl_pairs_by_blocks!(U);
}

impl Vaes512 {
    #[inline(always)]
    fn multiply_bytes(self, a: Zmm, b: Zmm) -> Zmm {
        // SAFETY: the token proves AVX-512F and GFNI.
        Zmm(unsafe { _mm512_gf2p8mul_epi8(a.0, b.0) })
    }
}

macro_rules! impl_cipher_unit {
    ($unit:ident: $vector:ident in $register:ident $feature:literal, $round:ident, $last_round:ident, $clmul:ident $(, { $($constants:tt)* })?) => {
        impl_multiply_unit!($unit, $vector, $clmul);

        impl CipherUnit for $unit {
            $($($constants)*)?

            #[inline(always)]
            fn apply_round<const LAST: bool, const N: usize>(
                self,
                states: &mut [$vector; N],
                keys: &[$vector; N],
            ) {
                /// Keeps the rounds in order. The compiler would rather finish one block at a time.
                #[inline]
                #[target_feature(enable = $feature)]
                fn pin_to_register(mut state: $vector) -> $vector {
                    // SAFETY: there is no instruction, and the register keeps its value.
                    unsafe { asm!("/* {} */", inout($register) state.0, options(nomem, nostack, preserves_flags)) };
                    state
                }
                for i in 0..N {
                    let (state, key) = (states[i].0, keys[i].0);
                    // SAFETY: the token proves AES at this width.
                    states[i] = unsafe {
                        pin_to_register($vector(if LAST { $last_round(state, key) } else { $round(state, key) }))
                    };
                }
            }
        }
    };
}

impl_cipher_unit!(AesNiSse: Block in xmm_reg "sse2", _mm_aesenc_si128, _mm_aesenclast_si128, _mm_clmulepi64_si128);
impl_cipher_unit!(AesNi: Block in xmm_reg "sse2", _mm_aesenc_si128, _mm_aesenclast_si128, _mm_clmulepi64_si128);
impl_cipher_unit!(Vaes256: Ymm in ymm_reg "avx", _mm256_aesenc_epi128, _mm256_aesenclast_epi128, _mm256_clmulepi64_epi128);
impl_cipher_unit!(Vaes512: Zmm in zmm_reg "avx512f", _mm512_aesenc_epi128, _mm512_aesenclast_epi128, _mm512_clmulepi64_epi128, {
    const REGISTERS: usize = 32;
    const BYTE_PRODUCT: Option<Instruction<Self, Zmm>> = Some(Self::multiply_bytes);
});
