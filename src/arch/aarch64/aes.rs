//! Arm's AES instructions, which the check for PMULL covers.

use core::arch::aarch64::*;
use core::mem::transmute;

use super::intrinsics::{vaeseq_u8, vaesmcq_u8};
use super::neon::{Neon, NeonSha3, Pair, Sha3Pair};
use crate::arch::blocks::{Blocks, CipherUnit, Instruction, Pairs};

macro_rules! impl_blocks {
    ($vector:ident, $unit:ident) => {
        impl Pairs<$unit> for $vector {
            impl_pairs_by_blocks!($unit);
        }

        impl Blocks<$unit> for $vector {
            #[inline(always)]
            fn broadcast(_: $unit, block: u128) -> Self {
                // SAFETY: both types are 16 bytes with no invalid values.
                Self(unsafe { transmute::<u128, uint64x2_t>(block) })
            }

            #[inline(always)]
            fn gather(unit: $unit, mut block: impl FnMut(usize) -> u128) -> Self {
                Self::broadcast(unit, block(0))
            }

            #[inline(always)]
            fn scatter(self, mut store: impl FnMut(usize, u128)) {
                // SAFETY: both types are 16 bytes with no invalid values.
                store(0, unsafe { transmute::<uint64x2_t, u128>(self.0) });
            }

            #[inline(always)]
            fn zip<const BITS: u32>([Self(a), Self(b)]: [Self; 2]) -> [Self; 2] {
                macro_rules! zip {
                    ($to_fields:ident, $zip:ident, $to_words:ident) => {{
                        // SAFETY: the vectors prove NEON.
                        unsafe {
                            let zipped = $zip($to_fields(a), $to_fields(b));
                            [$to_words(zipped.0), $to_words(zipped.1)]
                        }
                    }};
                }
                let [low, high] = match BITS {
                    8 => zip!(vreinterpretq_u8_u64, vzipq_u8, vreinterpretq_u64_u8),
                    16 => zip!(vreinterpretq_u16_u64, vzipq_u16, vreinterpretq_u64_u16),
                    32 => zip!(vreinterpretq_u32_u64, vzipq_u32, vreinterpretq_u64_u32),
                    _ => {
                        let [Pair(low), Pair(high)] = Pair::zip_words([Pair(a), Pair(b)]);
                        [low, high]
                    }
                };
                [Self(low), Self(high)]
            }

            #[inline(always)]
            fn shuffle(self, sources: Self) -> Self {
                // SAFETY: `self` proves NEON.
                Self(unsafe {
                    let sources = vreinterpretq_u8_u64(sources.0);
                    vreinterpretq_u64_u8(vqtbl1q_u8(vreinterpretq_u8_u64(self.0), sources))
                })
            }

            #[inline(always)]
            fn wrapping_add(self, other: Self) -> Self {
                // SAFETY: `self` proves NEON.
                Self(unsafe { vaddq_u64(self.0, other.0) })
            }
        }
    };
}

impl_blocks!(Pair, Neon);
impl_blocks!(Sha3Pair, NeonSha3);

impl Neon {
    #[inline(always)]
    fn apply_key_then_round(self, state: Pair, key: Pair) -> Pair {
        // SAFETY: the token proves NEON and AES.
        Pair(unsafe {
            let substituted = vaeseq_u8(vreinterpretq_u8_u64(state.0), vreinterpretq_u8_u64(key.0));
            vreinterpretq_u64_u8(vaesmcq_u8(substituted))
        })
    }
}

impl CipherUnit for Neon {
    const REGISTERS: usize = 32;
    const KEY_THEN_ROUND: Option<Instruction<Self, Pair>> = Some(Self::apply_key_then_round);

    #[inline(always)]
    fn apply_round<const LAST: bool, const N: usize>(
        self,
        states: &mut [Pair; N],
        keys: &[Pair; N],
    ) {
        for i in 0..N {
            // SAFETY: the token proves NEON and AES.
            let state = unsafe {
                let substituted = vaeseq_u8(vreinterpretq_u8_u64(states[i].0), vdupq_n_u8(0));
                vreinterpretq_u64_u8(if LAST { substituted } else { vaesmcq_u8(substituted) })
            };
            states[i] = Pair(state) ^ keys[i];
        }
    }
}
