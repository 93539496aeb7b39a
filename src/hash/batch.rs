//! Short, independent hashes that differ in only a few bytes.

use core::ops::Range;

use super::rate::{MAX_WORDS, Rate};
use crate::arch::Words;
use crate::memory::Table;

/// What the inputs of a [`HashBatch`] have in common. They are all one length, less than a block.
pub struct InputTemplate {
    pub(super) rate: Rate,
    block: [u64; MAX_WORDS],
    /// The words that hold any input, or the start of its padding.
    used: usize,
    /// The byte at which each hash's own words are added.
    offset: usize,
}

impl InputTemplate {
    /// `common` has zeros where the inputs differ, which is from byte `offset` on.
    pub fn new(rate: Rate, common: &[&[u8]], offset: usize) -> Self {
        let len: usize = common.iter().map(|part| part.len()).sum();
        Self { rate, block: rate.pad_block(common), used: len / 8 + 1, offset }
    }

    pub fn set_first_byte(&mut self, byte: u8) {
        self.block[0] = self.block[0] & !0xff | u64::from(byte);
    }
}

/// A hash for each of the first `count` columns of `columns`.
///
/// The columns of `outputs` after the last, up to the end of a vector, are overwritten too.
pub struct HashBatch<'a, 'o> {
    pub template: &'a InputTemplate,
    /// Each hash's own words, a row for each.
    pub columns: &'a Table<'a>,
    pub count: usize,
    /// The words of the hash fill the rows of the first table, then those of the second.
    pub outputs: [Table<'o>; 2],
}

impl HashBatch<'_, '_> {
    /// The permutations that each hash takes.
    pub(super) fn count_permutations(&self, rate: Rate) -> usize {
        rate.count_blocks(8 * (self.outputs[0].get_row_count() + self.outputs[1].get_row_count()))
    }

    /// Its two halves, as plain values that the compiler can keep in registers.
    #[inline(always)]
    pub(super) fn split_halves(&mut self) -> (Inputs<'_>, Outputs<'_>) {
        let InputTemplate { block, used, offset, .. } = self.template;
        let (words, stride) = self.columns.as_parts();
        let (start, shift) = (offset / 8, *offset as u32 % 8 * 8);
        let varying = &block[start..=start + self.columns.get_row_count()];
        let outputs =
            self.outputs.each_mut().map(|table| (table.get_row_count(), table.as_parts_mut()));
        let inputs = Inputs { common: block, used: *used, varying, start, shift, words, stride };
        (inputs, Outputs(outputs))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Inputs<'a> {
    /// The padded block, before any hash adds its own words.
    pub common: &'a [u64; MAX_WORDS],
    used: usize,
    /// The words of `common` that the hashes add to, the first of which is word `start`.
    varying: &'a [u64],
    start: usize,
    /// The bits by which the hashes' own words straddle those.
    shift: u32,
    words: &'a [u64],
    stride: usize,
}

impl Inputs<'_> {
    /// Whether `word` of the state starts as zero in every hash.
    #[inline(always)]
    pub fn is_zero(self, rate: Rate, word: usize) -> bool {
        word >= MAX_WORDS || word >= self.used && word != rate.get_block_words() - 1
    }

    /// Writes the words of the padded input in which the hashes from `first` on differ.
    #[inline(always)]
    pub fn fill<U: Copy, V: Words<U>>(self, unit: U, first: usize, input: &mut [V]) {
        let (mut position, mut carry) = (first, V::splat(unit, 0));
        let [input @ .., last] = &mut input[self.start..][..self.varying.len()] else { return };
        for (word, &common) in input.iter_mut().zip(self.varying) {
            let own = V::load(unit, &self.words[position..]);
            *word = V::splat(unit, common).xor3(own << self.shift, carry);
            // In two steps, because all 64 bits may go.
            carry = own >> 1 >> (63 - self.shift);
            position += self.stride;
        }
        *last = V::splat(unit, self.varying[input.len()]) ^ carry;
    }
}

/// For each table, its rows, and its words with their stride.
pub(super) struct Outputs<'a>([(usize, (&'a mut [u64], usize)); 2]);

/// Where the `word_range` words of a block go: `words[position..]`, and on by `stride` for each.
pub(super) struct BlockTarget<'a> {
    pub word_range: Range<usize>,
    words: &'a mut [u64],
    position: usize,
    stride: usize,
}

impl Outputs<'_> {
    /// The rows of `table` for the block that starts at `word` of the hashes from index `first` on.
    #[inline(always)]
    pub fn locate_block(&mut self, table: usize, word: usize, first: usize) -> BlockTarget<'_> {
        let start = if table == 0 { 0 } else { self.0[0].0 };
        let (rows, (words, stride)) = &mut self.0[table];
        let word_range = start.saturating_sub(word)..(start + *rows).saturating_sub(word);
        let position = word.saturating_sub(start) * *stride + first;
        BlockTarget { word_range, position, words, stride: *stride }
    }
}

impl BlockTarget<'_> {
    #[inline(always)]
    pub fn next_row(&mut self) -> &mut [u64] {
        self.position += self.stride;
        &mut self.words[self.position - self.stride..]
    }
}
