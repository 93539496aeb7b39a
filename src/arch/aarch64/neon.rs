//! NEON with PMULL, without and with the SHA-3 instructions.

use core::arch::aarch64::*;
use core::mem::transmute;

use super::intrinsics::{
    vbcaxq_u64, veor3q_u64, vmull_high_p64, vmull_p64, vrax1q_u64, vreinterpretq_u64_p128,
    vxarq_u64,
};
use crate::arch::units::{HashUnit, MatrixUnit, MultiplyUnit};
use crate::arch::words::Words;

declare_token! {
    /// Proof that the CPU has NEON and PMULL, which Rust counts as part of `aes`.
    Neon, pmull, ["neon", "aes"]
}

declare_token! {
    /// Proof that the CPU also has EOR3, RAX1, XAR and BCAX.
    NeonSha3, sha3, ["neon", "aes", "sha3"]
}

impl From<NeonSha3> for Neon {
    fn from(_: NeonSha3) -> Self {
        Self(())
    }
}

impl_tier!(Neon: hash Neon, multiply Neon, matrix Neon);
impl_tier!(NeonSha3: hash NeonSha3, multiply Neon, matrix Neon);

impl HashUnit for Neon {
    /// On Neoverse N1, two states in vectors take three quarters of the time of two in scalars.
    type Lanes = Pair;
    type Serial = u64;
}

impl HashUnit for NeonSha3 {
    type Lanes = Sha3Pair;
    type Serial = u64;
}

/// Declares a two-lane vector.
macro_rules! declare_vector {
    ($(#[$doc:meta])* $vector:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $vector(pub(super) uint64x2_t);

        impl_operators! {
            $vector,
            xor: veorq_u64,
            and: vandq_u64,
            shl: |a, bits| vshlq_u64(a, vdupq_n_s64(i64::from(bits))),
            shr: |a, bits| vshlq_u64(a, vdupq_n_s64(-i64::from(bits))),
        }
    };
}

/// The ways in and out of a two-lane vector.
macro_rules! impl_transfers {
    ($token:ty) => {
        const LANES: usize = 2;

        #[inline(always)]
        fn splat(_: $token, word: u64) -> Self {
            // SAFETY: the token proves NEON.
            Self(unsafe { vdupq_n_u64(word) })
        }

        #[inline(always)]
        fn load(_: $token, words: &[u64]) -> Self {
            let words = *words.first_chunk().expect("two words");
            // SAFETY: both types are 16 bytes with no invalid values.
            Self(unsafe { transmute::<[u64; 2], uint64x2_t>(words) })
        }

        #[inline(always)]
        fn store(self, words: &mut [u64]) {
            // SAFETY: both types are 16 bytes with no invalid values.
            words[..2].copy_from_slice(&unsafe { transmute::<uint64x2_t, [u64; 2]>(self.0) });
        }
    };
}

/// Hides where `vector` came from, at no cost, so that the compiler cannot rewrite what uses it.
#[inline(always)]
fn hide_from_optimizer(mut vector: uint64x2_t) -> uint64x2_t {
    // SAFETY: there is no instruction, and the register keeps its value.
    unsafe {
        core::arch::asm!("/* {:v} */", inout(vreg) vector, options(pure, nomem, nostack, preserves_flags));
    }
    vector
}

declare_vector! {
    /// Two lanes, on a CPU with PMULL.
    Pair
}

impl Words<Neon> for Pair {
    impl_transfers!(Neon);

    #[inline(always)]
    fn chi(self, b: Self, c: Self) -> Self {
        // SAFETY: `self` proves NEON.
        self ^ Self(unsafe { vbicq_u64(c.0, b.0) })
    }

    #[inline(always)]
    fn xor_rotated(self, b: Self) -> Self {
        // SAFETY: `self` proves NEON.
        self ^ Self(unsafe { vsriq_n_u64::<63>(vaddq_u64(b.0, b.0), b.0) })
    }

    #[inline(always)]
    fn xor_then_rotate<const BITS: i32>(self, b: Self) -> Self {
        let sum = self ^ b;
        // SAFETY: `self` proves NEON.
        Self(unsafe { vsriq_n_u64::<BITS>((sum << (64 - BITS as u32)).0, sum.0) })
    }
}

impl Pair {
    #[inline(always)]
    pub(super) fn zip_words([Self(a), Self(b)]: [Self; 2]) -> [Self; 2] {
        // SAFETY: the vectors prove NEON.
        unsafe { [Self(vzip1q_u64(a, b)), Self(vzip2q_u64(a, b))] }
    }
}

impl MultiplyUnit for Neon {
    type Vector = Pair;
    impl_vector_products!(Pair);

    const CHEAP_CLMUL: bool = true;

    #[inline(always)]
    fn clmul(self, Pair(a): Pair, Pair(b): Pair) -> [Pair; 2] {
        // SAFETY: the token proves NEON and PMULL.
        unsafe {
            let first = vmull_p64(vgetq_lane_u64::<0>(a), vgetq_lane_u64::<0>(b));
            let second = vmull_high_p64(vreinterpretq_p64_u64(a), vreinterpretq_p64_u64(b));
            [Pair(vreinterpretq_u64_p128(first)), Pair(vreinterpretq_u64_p128(second))]
        }
    }
}

impl MatrixUnit for Neon {
    type Vector = Pair;

    #[inline(always)]
    fn swap_fields<const BITS: u32>(self, a: Pair, b: Pair) -> [Pair; 2] {
        macro_rules! transpose {
            ($to_fields:ident, $transpose:ident, $to_words:ident) => {{
                let fields = $transpose($to_fields(a.0), $to_fields(b.0));
                [Pair($to_words(fields.0)), Pair($to_words(fields.1))]
            }};
        }
        // SAFETY: the token proves NEON.
        unsafe {
            match BITS {
                32 => transpose!(vreinterpretq_u32_u64, vtrnq_u32, vreinterpretq_u64_u32),
                16 => transpose!(vreinterpretq_u16_u64, vtrnq_u16, vreinterpretq_u64_u16),
                8 => transpose!(vreinterpretq_u8_u64, vtrnq_u8, vreinterpretq_u64_u8),
                _ => {
                    let even_fields = Pair::splat(self, u64::MAX / ((1 << BITS) + 1)).0;
                    [
                        Pair(vbslq_u64(even_fields, a.0, (b << BITS).0)),
                        Pair(vbslq_u64(even_fields, (a >> BITS).0, b.0)),
                    ]
                }
            }
        }
    }
}

declare_vector! {
    /// Two lanes, on a CPU with the SHA-3 instructions.
    Sha3Pair
}

impl Words<NeonSha3> for Sha3Pair {
    impl_transfers!(NeonSha3);

    #[inline(always)]
    fn chi(self, b: Self, c: Self) -> Self {
        // Apple issues the SHA-3 instructions on every pipe, but Neoverse on only one. There, two
        // plain instructions on the idle pipes make the permutation up to 1.5 times as fast.
        if cfg!(any(target_vendor = "apple", aimer_bcax)) {
            // SAFETY: `self` proves the SHA-3 instructions.
            Self(unsafe { vbcaxq_u64(self.0, c.0, b.0) })
        } else {
            // SAFETY: `self` proves NEON.
            self ^ Self(hide_from_optimizer(unsafe { vbicq_u64(c.0, b.0) }))
        }
    }

    #[inline(always)]
    fn xor3(self, b: Self, c: Self) -> Self {
        // SAFETY: `self` proves the SHA-3 instructions.
        Self(unsafe { veor3q_u64(self.0, b.0, c.0) })
    }

    #[inline(always)]
    fn xor_rotated(self, b: Self) -> Self {
        // SAFETY: `self` proves the SHA-3 instructions.
        Self(unsafe { vrax1q_u64(self.0, b.0) })
    }

    #[inline(always)]
    fn xor_then_rotate<const BITS: i32>(self, b: Self) -> Self {
        // SAFETY: `self` proves the SHA-3 instructions.
        Self(unsafe { vxarq_u64::<BITS>(self.0, b.0) })
    }
}
