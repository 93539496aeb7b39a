//! Seeds, which are as long as an element but are only ever hashed.

use core::ops::Range;

use crate::field::Encoded;
use crate::memory::{Arena, Table};

#[derive(Clone, Copy)]
pub struct Seed<const L: usize>(pub [u64; L]);

impl<const L: usize> Seed<L> {
    #[inline(always)]
    pub fn decode(bytes: &Encoded<L>) -> Self {
        Self(bytes.map(u64::from_le_bytes))
    }

    #[inline(always)]
    pub fn encode(self) -> Encoded<L> {
        self.0.map(u64::to_le_bytes)
    }

    /// The seed in `column` of the rows of `table` from `row` on.
    #[inline(always)]
    pub fn read(table: &Table<'_>, row: usize, column: usize) -> Self {
        Self(table.get(row, column))
    }
}

/// The two bytes that make a seed's hash unique within a signature: its repetition, and its node's
/// or its party's index. They are the top of a word, because the seed follows them.
#[derive(Clone, Copy)]
pub struct Tag(u64);

impl Tag {
    #[inline(always)]
    pub fn new(repetition: usize, index: usize) -> Self {
        Self((repetition as u64) << 48 | (index as u64) << 56)
    }

    #[inline(always)]
    fn get_repetition(self) -> usize {
        usize::from((self.0 >> 48) as u8)
    }

    #[inline(always)]
    fn get_index(self) -> usize {
        (self.0 >> 56) as usize
    }

    /// That of the left (0) or right (1) child, if the child is not a leaf.
    #[inline(always)]
    fn get_child(self, side: u64) -> Self {
        Self(self.0 + (self.0 & 0xff << 56) + (side << 56))
    }
}

/// Seeds to hash. Each column is a tag, then the limbs of a seed.
pub struct Seeds<'a, const L: usize> {
    pub table: Table<'a>,
    pub count: usize,
}

impl<'a, const L: usize> Seeds<'a, L> {
    pub fn new(arena: &mut Arena<'a>, stride: usize) -> Self {
        Self { table: arena.take_table(1 + L, stride), count: 0 }
    }

    #[inline(always)]
    pub fn set(&mut self, column: usize, tag: Tag, seed: Seed<L>) {
        self.table.set(0, column, [tag.0]);
        self.table.set(1, column, seed.0);
    }

    #[inline(always)]
    pub fn push(&mut self, tag: Tag, seed: Seed<L>) {
        self.set(self.count, tag, seed);
        self.count += 1;
    }

    /// Takes the seeds of `source` whose columns, modulo `period`, are among the `selected`.
    pub fn take_columns(&mut self, source: &Seeds<'_, L>, period: usize, selected: Range<usize>) {
        let (mut start, mut count) = (0, 0);
        let from = source.table.get_rows::<L>(1, source.count);
        let (mut tags, mut seeds) = self.table.get_subtable(0, 0).split_rows(1);
        let len = source.count / period * selected.len();
        let (from_tags, tags) =
            (&source.table.get_words(0, 0)[..source.count], &mut tags.get_words_mut(0, 0)[..len]);
        let seeds = seeds.get_rows_mut::<L>(len);
        while start < source.count {
            for column in start + selected.start..start + selected.end {
                tags[count] = from_tags[column];
                for i in 0..L {
                    seeds[i][count] = from[i][column];
                }
                count += 1;
            }
            start += period;
        }
        self.count = count;
    }

    /// Replaces these nodes by their `children`, which are not leaves: all the left, then the right.
    pub fn replace_with_children(&mut self, children: &Table<'_>) {
        let count = self.count;
        let (left, right) = self.table.get_words_mut(0, 0).split_at_mut(count);
        for (left, right) in left.iter_mut().zip(right) {
            [*left, *right] = [0, 1].map(|side| Tag(*left).get_child(side).0);
        }
        for row in 0..2 * L {
            let seeds = self.table.get_words_mut(1 + row % L, row / L * count);
            seeds[..count].copy_from_slice(&children.get_words(row, 0)[..count]);
        }
        self.count = 2 * count;
    }

    /// Replaces these nodes by their `children`, the leaves of some `trees`, in the parties' order.
    pub fn replace_with_leaves(&mut self, children: &Table<'_>, trees: Range<usize>, depth: usize) {
        let (mut tags, mut seeds) = self.table.get_subtable(0, 0).split_rows(1);
        let (tags, count) = (tags.get_words_mut(0, 0), self.count);

        // Node v of tree k has the pair of columns N/2·k + v − N/2, counting from the first tree.
        let first_pair = (trees.start + 1) << (depth - 1);
        let pair_of =
            |tag: Tag| (tag.get_repetition() << (depth - 1)) + tag.get_index() - first_pair;
        let len = trees.len() << (depth - 1);
        let pairs = seeds.get_rows_mut::<L>(2 * len).map(|row| &mut row.as_chunks_mut().0[..len]);
        let [left, right] = [0, L].map(|row| children.get_rows::<L>(row, count));
        for (column, &tag) in tags[..count].iter().enumerate() {
            let pair = pair_of(Tag(tag));
            for i in 0..L {
                pairs[i][pair] = [left[i][column], right[i][column]];
            }
        }

        for (k, tags) in trees.zip(tags.chunks_mut(1 << depth)) {
            for (party, tag) in tags.iter_mut().enumerate() {
                *tag = Tag::new(k, party).0;
            }
        }
        self.count = 2 * len;
    }
}
