//! Four 32-bit words, in a vector if every CPU of the target has those.
//!
//! The compiler vectorises loops over columns by itself, but not moves between columns.

use core::mem::transmute;

#[derive(Clone, Copy)]
pub struct Quad(Vector);

/// Implements [`Quad`]'s operations, each from an expression in the target's instructions.
macro_rules! impl_quad {
    (
        $vector:ty,
        xor: $xor:expr,
        and: $and:expr,
        rotate: $rotate:expr,
        extract: |$a:ident, $b:ident, $count:ident| $extract:expr $(,)?
    ) => {
        type Vector = $vector;

        #[allow(unused_unsafe, reason = "only some targets have intrinsics that need it")]
        impl Quad {
            #[inline(always)]
            pub fn xor(self, other: Self) -> Self {
                // SAFETY: the target enables these instructions for the whole program.
                Self(unsafe { inline!($xor)(self.0, other.0) })
            }

            #[inline(always)]
            pub fn and(self, other: Self) -> Self {
                // SAFETY: as for `xor`.
                Self(unsafe { inline!($and)(self.0, other.0) })
            }

            /// Rotates each word right by `bits`, from 1 to 31.
            #[inline(always)]
            pub fn rotate_words(self, bits: u32) -> Self {
                // SAFETY: as for `xor`.
                Self(unsafe { inline!($rotate)(self.0, bits) })
            }

            /// Four words of `self ‖ next` from word `start` on, which is below 4.
            #[inline(always)]
            pub fn extract_words(self, next: Self, start: usize) -> Self {
                let ($a, $b, $count) = (self.0, next.0, start);
                // SAFETY: as for `xor`.
                if start == 0 { self } else { Self(unsafe { $extract }) }
            }
        }
    };
}

cfg_select! {
    target_feature = "sse2" => {
        #[cfg(target_arch = "x86")]
        use core::arch::x86::*;
        #[cfg(target_arch = "x86_64")]
        use core::arch::x86_64::*;
        impl_quad! {
            __m128i,
            xor: |a, b| _mm_xor_si128(a, b),
            and: |a, b| _mm_and_si128(a, b),
            rotate: |a, bits| _mm_or_si128(
                _mm_srl_epi32(a, _mm_cvtsi32_si128(bits as i32)),
                _mm_sll_epi32(a, _mm_cvtsi32_si128(32 - bits as i32)),
            ),
            extract: |a, b, start| match start {
                1 => _mm_or_si128(_mm_srli_si128::<4>(a), _mm_slli_si128::<12>(b)),
                2 => _mm_or_si128(_mm_srli_si128::<8>(a), _mm_slli_si128::<8>(b)),
                _ => _mm_or_si128(_mm_srli_si128::<12>(a), _mm_slli_si128::<4>(b)),
            },
        }
    }
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little") => {
        use core::arch::aarch64::*;
        impl_quad! {
            uint32x4_t,
            xor: |a, b| veorq_u32(a, b),
            and: |a, b| vandq_u32(a, b),
            rotate: |a, bits| vorrq_u32(
                vshlq_u32(a, vdupq_n_s32(-(bits as i32))),
                vshlq_u32(a, vdupq_n_s32(32 - bits as i32)),
            ),
            extract: |a, b, start| match start {
                1 => vextq_u32::<1>(a, b),
                2 => vextq_u32::<2>(a, b),
                _ => vextq_u32::<3>(a, b),
            },
        }
    }
    all(target_arch = "wasm32", target_feature = "simd128") => {
        use core::arch::wasm32::*;
        impl_quad! {
            v128,
            xor: |a, b| v128_xor(a, b),
            and: |a, b| v128_and(a, b),
            rotate: |a, bits| v128_or(u32x4_shr(a, bits), u32x4_shl(a, 32 - bits)),
            extract: |a, b, start| match start {
                1 => u32x4_shuffle::<1, 2, 3, 4>(a, b),
                2 => u32x4_shuffle::<2, 3, 4, 5>(a, b),
                _ => u32x4_shuffle::<3, 4, 5, 6>(a, b),
            },
        }
    }
    _ => {
        impl_quad! {
            [u32; 4],
            xor: |a: Vector, b: Vector| [a[0] ^ b[0], a[1] ^ b[1], a[2] ^ b[2], a[3] ^ b[3]],
            and: |a: Vector, b: Vector| [a[0] & b[0], a[1] & b[1], a[2] & b[2], a[3] & b[3]],
            rotate: |[a, b, c, d]: Vector, bits| {
                [a.rotate_right(bits), b.rotate_right(bits), c.rotate_right(bits), d.rotate_right(bits)]
            },
            extract: |a, b, start| match start {
                1 => [a[1], a[2], a[3], b[0]],
                2 => [a[2], a[3], b[0], b[1]],
                _ => [a[3], b[0], b[1], b[2]],
            },
        }
    }
}

#[allow(clippy::useless_transmute, reason = "some targets have a vector here")]
impl Quad {
    #[inline(always)]
    pub fn from_words(words: [u32; 4]) -> Self {
        // SAFETY: both types are 16 bytes with no invalid values.
        Self(unsafe { transmute::<[u32; 4], Vector>(words) })
    }

    #[inline(always)]
    pub fn to_words(self) -> [u32; 4] {
        // SAFETY: as for `from_words`.
        unsafe { transmute::<Vector, [u32; 4]>(self.0) }
    }
}
