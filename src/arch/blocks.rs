//! Vectors as 128-bit blocks, and the AES instructions on them.
//!
//! A block is a `u128` whose low byte comes first, and it fills two neighbouring lanes.

use super::target::MAX_LANES;
use super::units::MultiplyUnit;
use super::words::Words;

/// A vector whose lanes can be filled from, and emptied to, scattered addresses.
pub trait Pairs<U: Copy>: Words<U> {
    /// The low words of `pair(lane)` for every lane, and their high words.
    #[inline(always)]
    fn gather_pairs(unit: U, mut pair: impl FnMut(usize) -> u128) -> [Self; 2] {
        let (mut low, mut high) = ([0; MAX_LANES], [0; MAX_LANES]);
        for lane in 0..Self::LANES {
            let pair = pair(lane);
            (low[lane], high[lane]) = (pair as u64, (pair >> 64) as u64);
        }
        [Self::load(unit, &low), Self::load(unit, &high)]
    }

    /// Undoes [`Self::gather_pairs`].
    #[inline(always)]
    fn scatter_pairs(words: [Self; 2], mut store: impl FnMut(usize, u128)) {
        let (mut low, mut high) = ([0; MAX_LANES], [0; MAX_LANES]);
        words[0].store(&mut low);
        words[1].store(&mut high);
        for lane in 0..Self::LANES {
            store(lane, u128::from(low[lane]) | u128::from(high[lane]) << 64);
        }
    }

    /// The little-endian words at the start of `bytes`.
    #[inline(always)]
    fn load_bytes(unit: U, bytes: &[u8]) -> Self {
        let mut words = [0; MAX_LANES];
        for (word, bytes) in words.iter_mut().zip(&bytes.as_chunks().0[..Self::LANES]) {
            *word = u64::from_le_bytes(*bytes);
        }
        Self::load(unit, &words)
    }
}

impl<U: Copy> Pairs<U> for u64 {}

/// A vector of whole blocks. No operation moves anything from one block to another.
pub trait Blocks<U: Copy>: Pairs<U> {
    const BLOCKS: usize = Self::LANES / 2;

    /// `block` in every lane.
    fn broadcast(unit: U, block: u128) -> Self;

    /// `block(lane)` in each lane.
    fn gather(unit: U, block: impl FnMut(usize) -> u128) -> Self;

    /// Undoes [`Self::gather`].
    fn scatter(self, store: impl FnMut(usize, u128));

    /// Takes 8, 16, 32 or 64 `BITS` of each vector in turn: from their low words, then their high.
    fn zip<const BITS: u32>(vectors: [Self; 2]) -> [Self; 2];

    /// Byte `i` of a block is the one that byte `i` of `sources` names.
    fn shuffle(self, sources: Self) -> Self;

    /// [`Words::select`], where each byte of `self` is all ones or all zeros.
    #[inline(always)]
    fn select_bytes(self, ones: Self, zeros: Self) -> Self {
        self.select(ones, zeros)
    }

    /// Adds the words as integers.
    fn wrapping_add(self, other: Self) -> Self;
}

/// One that only some units have.
pub type Instruction<U, V> = fn(U, V, V) -> V;

/// The instructions for AES, with a multiplier on the same vectors.
pub trait CipherUnit: MultiplyUnit<Vector: Blocks<Self>> {
    /// The vectors that the CPU can hold.
    const REGISTERS: usize = 16;

    /// Adds a key and then applies a round without one, if that is the quicker order.
    const KEY_THEN_ROUND: Option<Instruction<Self, Self::Vector>> = None;

    /// Whether rounds are Boolean circuits. A batch of such a unit should stay in bit slices
    /// between rounds, since [`Self::apply_round`] converts on every call. A vector is one block.
    const IS_BIT_SLICED: bool = false;

    /// Whether a shuffle is one instruction, whose sources may be secret.
    const HAS_SHUFFLE: bool = true;

    /// Multiplies byte by byte in AES's field, if one instruction does.
    const BYTE_PRODUCT: Option<Instruction<Self, Self::Vector>> = None;

    /// Applies ShiftRows, SubBytes and, unless `LAST`, MixColumns to each block, and adds its key.
    fn apply_round<const LAST: bool, const N: usize>(
        self,
        states: &mut [Self::Vector; N],
        keys: &[Self::Vector; N],
    );
}

/// [`Pairs`], for a vector that has [`Blocks`].
#[allow(unused_macros, reason = "most targets have no vector back end")]
macro_rules! impl_pairs_by_blocks {
    ($unit:ty) => {
        #[inline(always)]
        fn gather_pairs(unit: $unit, mut pair: impl FnMut(usize) -> u128) -> [Self; 2] {
            let even = Self::gather(unit, inline!(|lane| pair(2 * lane)));
            let odd = Self::gather(unit, inline!(|lane| pair(2 * lane + 1)));
            <Self as Blocks<$unit>>::zip::<64>([even, odd])
        }

        #[inline(always)]
        fn scatter_pairs(words: [Self; 2], mut store: impl FnMut(usize, u128)) {
            let [even, odd] = <Self as Blocks<$unit>>::zip::<64>(words);
            Blocks::<$unit>::scatter(even, inline!(|lane, pair| store(2 * lane, pair)));
            Blocks::<$unit>::scatter(odd, inline!(|lane, pair| store(2 * lane + 1, pair)));
        }

        #[inline(always)]
        fn load_bytes(_: $unit, bytes: &[u8]) -> Self {
            // SAFETY: the token proves the vector's instructions, any bytes are a valid vector,
            // and the slice is cut to those read.
            unsafe { bytes[..size_of::<Self>()].as_ptr().cast::<Self>().read_unaligned() }
        }
    };
}
