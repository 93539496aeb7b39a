//! Blocks as pairs of integers, and AES rounds in bit slices.

#![forbid(unsafe_code)]

use core::ops::{BitAnd, BitXor, Shl, Shr};

use super::bit_slices::{
    SLICED_BLOCK_COUNT, join_columns, mix_columns, shift_rows, split_columns, substitute_state,
    transpose_bits,
};
use super::blocks::{Blocks, CipherUnit, Pairs};
use super::portable::Portable;
use super::units::{MultiplyUnit, Unit};
use super::words::{Words, swap_by_shifts};

/// The cipher unit that needs nothing of the CPU.
#[derive(Clone, Copy, Debug)]
pub struct SoftAes;

impl SoftAes {
    pub fn detect() -> Option<Self> {
        Some(Self)
    }
}

impl Unit for SoftAes {
    #[inline(always)]
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        Portable.run(kernel)
    }
}

/// One block, as two lanes.
#[derive(Clone, Copy)]
pub struct Block([u64; 2]);

impl From<u128> for Block {
    #[inline(always)]
    fn from(block: u128) -> Self {
        Self([block as u64, (block >> 64) as u64])
    }
}

impl From<Block> for u128 {
    #[inline(always)]
    fn from(Block([low, high]): Block) -> Self {
        Self::from(low) | Self::from(high) << 64
    }
}

macro_rules! map_lanes {
    ($($trait:ident<$rhs:ty>::$method:ident, |$other:ident, $lane:pat_param| $operand:expr;)+) => {$(
        impl $trait<$rhs> for Block {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $other: $rhs) -> Self {
                let operand = |$lane: usize| $operand;
                Self([self.0[0].$method(operand(0)), self.0[1].$method(operand(1))])
            }
        }
    )+};
}

map_lanes! {
    BitXor<Self>::bitxor, |other, lane| other.0[lane];
    BitAnd<Self>::bitand, |other, lane| other.0[lane];
    Shl<u32>::shl, |bits, _| bits;
    Shr<u32>::shr, |bits, _| bits;
}

impl Words<SoftAes> for Block {
    const LANES: usize = 2;

    #[inline(always)]
    fn splat(_: SoftAes, word: u64) -> Self {
        Self([word; 2])
    }

    #[inline(always)]
    fn load(_: SoftAes, words: &[u64]) -> Self {
        Self([words[0], words[1]])
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[..2].copy_from_slice(&self.0);
    }

    #[inline(always)]
    fn chi(self, b: Self, c: Self) -> Self {
        self ^ (b & c) ^ c
    }
}

impl Pairs<SoftAes> for Block {}

impl Blocks<SoftAes> for Block {
    #[inline(always)]
    fn broadcast(_: SoftAes, block: u128) -> Self {
        block.into()
    }

    #[inline(always)]
    fn gather(_: SoftAes, mut block: impl FnMut(usize) -> u128) -> Self {
        block(0).into()
    }

    #[inline(always)]
    fn scatter(self, mut store: impl FnMut(usize, u128)) {
        store(0, self.into());
    }

    #[inline(always)]
    fn zip<const BITS: u32>([Self(a), Self(b)]: [Self; 2]) -> [Self; 2] {
        #[cfg_attr(target_pointer_width = "32", inline(never))]
        fn zip_words<const BITS: u32>(a: u64, b: u64) -> Block {
            let mut words = swap_by_shifts::<_, _, 32>(Portable, a, b);

            // Swapping the middle quarters of ever shorter runs completes the permutation.
            unrolled!(|bits| [16 8] {
                unrolled!(|i| [0 1] {
                    let second = if bits == 16 { 0x0000_0000_ffff_0000 } else { 0x0000_ff00_0000_ff00 };
                    let difference = (words[i] >> bits ^ words[i]) & second;
                    words[i] ^= if BITS as usize <= bits { difference ^ difference << bits } else { 0 };
                });
            });
            Block(words)
        }
        match BITS {
            64 => [Self([a[0], b[0]]), Self([a[1], b[1]])],
            _ => [zip_words::<BITS>(a[0], b[0]), zip_words::<BITS>(a[1], b[1])],
        }
    }

    /// Inlining lets the compiler turn constant `sources` into shifts.
    #[inline(always)]
    fn shuffle(self, sources: Self) -> Self {
        let bytes = u128::from(self).to_le_bytes();
        let sources = u128::from(sources).to_le_bytes();
        let mut shuffled = [0; 16];
        for (byte, source) in shuffled.iter_mut().zip(sources) {
            *byte = bytes[usize::from(source % 16)];
        }
        u128::from_le_bytes(shuffled).into()
    }

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        Self([self.0[0].wrapping_add(other.0[0]), self.0[1].wrapping_add(other.0[1])])
    }
}

impl MultiplyUnit for SoftAes {
    type Vector = Block;
    type Product = [u128; 2];

    #[inline(always)]
    fn clmul(self, a: Block, b: Block) -> [u128; 2] {
        [Portable.clmul(a.0[0], b.0[0]), Portable.clmul(a.0[1], b.0[1])]
    }

    #[inline(always)]
    fn add_products(a: [u128; 2], b: [u128; 2]) -> [u128; 2] {
        [a[0] ^ b[0], a[1] ^ b[1]]
    }

    #[inline(always)]
    fn split_product(product: [u128; 2]) -> [Block; 2] {
        Block::zip::<64>([product[0].into(), product[1].into()])
    }
}

impl CipherUnit for SoftAes {
    const IS_BIT_SLICED: bool = true;
    const HAS_SHUFFLE: bool = false;

    #[inline(always)]
    fn apply_round<const LAST: bool, const N: usize>(
        self,
        states: &mut [Block; N],
        keys: &[Block; N],
    ) {
        convert_and_apply_round::<LAST>(states, keys);
    }
}

#[inline(never)]
fn convert_and_apply_round<const LAST: bool>(states: &mut [Block], keys: &[Block]) {
    debug_assert!(states.len() <= SLICED_BLOCK_COUNT);
    let mut sliced = [[0; 4]; SLICED_BLOCK_COUNT];
    for (columns, &state) in sliced.iter_mut().zip(&*states) {
        *columns = split_columns(state.into());
    }
    transpose_bits(&mut sliced);
    shift_rows::<4, 1>(&mut sliced);
    substitute_state(&mut sliced);
    if !LAST {
        mix_columns::<4, 0>(&mut sliced, &[[0; 4]; 8]);
    }
    transpose_bits(&mut sliced);
    for ((state, columns), &key) in states.iter_mut().zip(sliced).zip(keys) {
        *state = key ^ join_columns(columns).into();
    }
}
