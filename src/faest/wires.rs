//! The bytes that the constraints read: the witness, and all that follows from it by XOR alone.
//!
//! None is stored. A [`Wire`] names the bytes of the witness that add up to one, and is evaluated
//! where it is read. Each bit is a polynomial of degree 1, and XOR treats every coefficient alike,
//! so that serves the signer's tags, its values, and the verifier's values at Δ.

use core::array::from_fn;
use core::hint::black_box;

use super::correlation::spread_bits;
use super::owf::{Schedule, expand_key};
use super::params::{ALL, Parameters};
use super::transcript::Transcript;
use crate::cipher::get_round_constant;
use crate::field::{Batch, Gf};

/// A sum of bytes of the witness, and of a public constant.
#[derive(Clone, Copy, Default)]
pub struct Wire {
    /// The 32-bit words at the start of the witness that each add their byte `row`.
    key_words: u32,
    row: u8,
    constant: Option<u8>,
    term: Term,
}

#[derive(Clone, Copy, Default)]
enum Term {
    #[default]
    Zero,
    /// The eight bits from this one on.
    Bits(u16),
    /// Byte `row` of MixColumns, on the column that starts at this byte.
    Mixed(u16),
}

impl Wire {
    /// The eight bits of the witness from `bit` on.
    pub const fn from_bits(bit: usize) -> Self {
        Self { key_words: 0, row: 0, constant: None, term: Term::Bits(bit as u16) }
    }

    /// Its value without the constant, from that of the eight bits at each offset.
    #[inline(always)]
    fn evaluate<T: Copy>(
        self,
        zero: T,
        read: impl Fn(usize) -> T,
        add: impl Fn(T, T) -> T,
        mul_by_x: impl Fn(T) -> T,
    ) -> T {
        let row = usize::from(self.row);
        let mut sum = match self.term {
            Term::Zero => zero,
            Term::Bits(bit) => read(bit.into()),
            Term::Mixed(column) => mix_column(
                inline!(|row| read(8 * (usize::from(column) + row))),
                row,
                &add,
                mul_by_x,
            ),
        };
        let mut words = self.key_words;
        while words != 0 {
            sum = add(sum, read(8 * (4 * words.trailing_zeros() as usize + row)));
            words &= words - 1;
        }
        sum
    }
}

/// `KeyExpFwd`, `KeyExpBkwd` and `BitwiseMixColumns`: the wires of one public key.
pub struct Circuit<'a> {
    params: &'a Parameters,
    x: &'a [u8],
    y: &'a [u8],
    schedule: &'a KeySchedule,
}

#[expect(clippy::large_enum_variant, reason = "there is one value, on the stack")]
pub enum KeySchedule {
    /// In the EM sets.
    Public(Schedule),
    /// For each word, the words of the witness that add up to it.
    Secret([u32; find_max!(ALL, |set| if set.is_em { 0 } else { set.schedule_len / 4 })]),
}

impl KeySchedule {
    #[inline(never)]
    pub fn new<const L: usize>(transcript: &Transcript<'_, L>) -> Self {
        let Transcript { backend, params, x, .. } = *transcript;
        if params.is_em {
            return Self::Public(expand_key::<L>(backend, params, x));
        }
        // The witness starts with the key, and then each word that passes through the S-box.
        let (mut words, stride) = ([0; _], params.sub_word_stride / 4);
        for index in 0..params.schedule_len / 4 {
            words[index] = match index.checked_sub(2 * L) {
                None => 1 << index,
                Some(oldest) if oldest % stride == 0 => 1 << (2 * L + oldest / stride),
                Some(oldest) => words[oldest] ^ words[index - 1],
            };
        }
        Self::Secret(words)
    }
}

impl<'a> Circuit<'a> {
    pub fn new<const L: usize>(transcript: &Transcript<'a, L>, schedule: &'a KeySchedule) -> Self {
        Self { params: transcript.params, x: transcript.x, y: transcript.y, schedule }
    }

    /// The byte at `position` of the key of a `round`.
    pub fn get_round_key(&self, round: usize, position: usize) -> Wire {
        let offset = round * self.params.block_len + position;
        let (key_words, constant) = match self.schedule {
            KeySchedule::Public(bytes) => (0, Some(bytes[offset])),
            KeySchedule::Secret(words) => (words[offset / 4], None),
        };
        Wire { key_words, row: offset as u8 % 4, constant, term: Term::Zero }
    }

    /// The input of the schedule's `index`-th S-box, and the output that the witness implies.
    pub fn get_key_sbox(&self, index: usize) -> [Wire; 2] {
        let (key_len, row) = (self.params.seed_len, index % 4);
        let word = key_len + index / 4 * self.params.sub_word_stride;
        let is_rotated = word.is_multiple_of(key_len);
        let mut output = self.get_round_key(0, word + row);
        output.key_words ^= self.get_round_key(0, word + row - key_len).key_words;
        output.constant = (is_rotated && row == 0).then(|| get_round_constant(word / key_len));
        [self.get_round_key(0, word - 4 + (row + usize::from(is_rotated)) % 4), output]
    }

    /// The byte at `position` of the state at the start of a block's `pair` of rounds.
    pub fn get_state(&self, block: usize, pair: usize, position: usize) -> Wire {
        let (params, mut wire) = (self.params, self.get_round_key(2 * pair, position));
        match pair.checked_sub(1) {
            Some(last) => {
                wire.term = Term::Mixed(
                    (params.locate_pair(block, last) + params.norms_len + position / 4 * 4) as u16,
                )
            }
            None if params.is_em => wire.term = Term::Bits(8 * position as u16),
            None => {
                wire.constant = Some(self.x[position] ^ if position == 0 { block as u8 } else { 0 })
            }
        }
        wire
    }

    /// The byte at `position` of Z, at the end of a block's `pair` of rounds.
    pub fn get_shifted_state(&self, block: usize, pair: usize, position: usize) -> Wire {
        let params = self.params;
        if 2 * pair + 2 < params.round_count {
            return Wire::from_bits(
                8 * (params.locate_pair(block, pair) + params.norms_len + position),
            );
        }
        let mut wire = self.get_round_key(params.round_count, position);
        wire.constant =
            Some(wire.constant.unwrap_or(0) ^ self.y[block * params.block_len + position]);
        wire.term = if params.is_em { Term::Bits(8 * position as u16) } else { Term::Zero };
        wire
    }
}

/// One coefficient, or the value at one point, of every bit of the witness.
#[derive(Clone, Copy)]
pub enum WitnessBits<'a, const L: usize> {
    /// An element for each bit, and that of the constant 1, raised to degree 1.
    Elements(&'a Batch<'a, L>, Gf<L>),
    /// The bits themselves, which are the signer's coefficients of Y.
    Plain(&'a [u8]),
}

impl<const L: usize> WitnessBits<'_, L> {
    /// The limbs that can be nonzero.
    #[inline(always)]
    pub fn count_limbs(&self) -> usize {
        if let Self::Plain(_) = self { 1 } else { L }
    }

    /// The constant 1, raised to degree 1.
    #[inline(always)]
    pub fn get_one(&self) -> Gf<L> {
        if let Self::Elements(_, one) = self { *one } else { Gf::ONE }
    }

    /// One `limb` of each bit of `wire`, for a kernel whose vectors have `lane_count` lanes.
    #[inline(always)]
    pub fn evaluate_wire(&self, wire: Wire, limb: usize, lane_count: usize) -> [u64; 8] {
        match self {
            Self::Elements(elements, one) => {
                let limbs = elements.0.get_words(limb, 0);
                let read = inline!(|bit: usize| *limbs[bit..].first_chunk().expect("a whole byte"));
                // For AVX-512 the compiler would merge this permutation into the reads, as a slow gather.
                let mul_by_x = inline!(|bits| mul_bits_by_x(if lane_count == 8 {
                    black_box(bits)
                } else {
                    bits
                }));
                let sum = wire.evaluate([0; 8], read, add_bits, mul_by_x);
                match wire.constant {
                    None => sum,
                    Some(constant) => {
                        add_bits(sum, spread_bits(constant).map(|mask| mask & one.0[limb]))
                    }
                }
            }
            Self::Plain(bytes) => {
                let mul_by_x = |byte: u8| byte << 1 ^ (byte >> 7).wrapping_mul(0x1b);
                let byte =
                    wire.evaluate(0, |bit| bytes[bit / 8] >> (bit % 8), |a, b| a ^ b, mul_by_x);
                from_fn(|i| u64::from(byte ^ wire.constant.unwrap_or(0)) >> i & 1)
            }
        }
    }
}

/// One `row` of MixColumns, on anything that can be added and multiplied by the byte 2.
#[inline(always)]
pub fn mix_column<T: Copy>(
    get_row: impl Fn(usize) -> T,
    row: usize,
    add: impl Fn(T, T) -> T,
    mul_by_x: impl Fn(T) -> T,
) -> T {
    let (own, next) = (get_row(row), get_row((row + 1) % 4));
    add(add(mul_by_x(add(own, next)), next), add(get_row((row + 2) % 4), get_row((row + 3) % 4)))
}

#[inline(always)]
fn add_bits(a: [u64; 8], b: [u64; 8]) -> [u64; 8] {
    from_fn(|i| a[i] ^ b[i])
}

#[inline(always)]
fn mul_bits_by_x([b0, b1, b2, b3, b4, b5, b6, b7]: [u64; 8]) -> [u64; 8] {
    [b7, b0 ^ b7, b1, b2 ^ b7, b3 ^ b7, b4, b5, b6]
}
