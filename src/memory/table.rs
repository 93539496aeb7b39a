//! Rows of words, in which each of many parallel computations has a column.

/// A SIMD vector holds adjacent columns of one row. Each row must be padded for the last vector
/// that is written to it.
pub struct Table<'a> {
    words: &'a mut [u64],
    rows: usize,
    stride: usize,
}

impl<'a> Table<'a> {
    /// `rows` rows of `stride` columns, at the start of `words`.
    #[inline(always)]
    pub fn new(words: &'a mut [u64], rows: usize, stride: usize) -> Self {
        Self { words: &mut words[..rows * stride], rows, stride }
    }

    #[inline(always)]
    pub fn empty() -> Self {
        Self::new(&mut [], 0, 0)
    }

    #[inline(always)]
    pub fn get_row_count(&self) -> usize {
        self.rows
    }

    /// `N` words of a column, from `row` down.
    #[inline(always)]
    pub fn get<const N: usize>(&self, row: usize, column: usize) -> [u64; N] {
        let mut words = [0; N];
        for (i, word) in words.iter_mut().enumerate() {
            *word = self.words[(row + i) * self.stride + column];
        }
        words
    }

    /// Calls `change` on each of those words, with one of `words`.
    #[inline(always)]
    pub fn update<const N: usize>(
        &mut self,
        row: usize,
        column: usize,
        words: [u64; N],
        change: impl Fn(&mut u64, u64),
    ) {
        let (all, stride) = self.as_parts_mut();
        for (i, word) in words.into_iter().enumerate() {
            change(&mut all[(row + i) * stride + column], word);
        }
    }

    #[inline(always)]
    pub fn set<const N: usize>(&mut self, row: usize, column: usize, words: [u64; N]) {
        self.update(row, column, words, |old, new| *old = new);
    }

    pub fn copy_column(&mut self, from: usize, to: usize) {
        let (words, stride) = (&mut self.words[..self.rows * self.stride], self.stride);
        words.chunks_exact_mut(stride).for_each(|row| row[to] = row[from]);
    }

    /// The words from `row` and `column` on, including those of later rows.
    #[inline(always)]
    pub fn get_words(&self, row: usize, column: usize) -> &[u64] {
        &self.words[row * self.stride + column..]
    }

    #[inline(always)]
    pub fn get_words_mut(&mut self, row: usize, column: usize) -> &mut [u64] {
        &mut self.words[row * self.stride + column..]
    }

    /// The first `len` columns of `N` rows from `row` on. Rows of equal length share one
    /// bounds check.
    #[inline(always)]
    pub fn get_rows<const N: usize>(&self, row: usize, len: usize) -> [&[u64]; N] {
        let mut rows = [[].as_slice(); N];
        for (i, slice) in rows.iter_mut().enumerate() {
            *slice = &self.get_words(row + i, 0)[..len];
        }
        rows
    }

    /// [`Self::get_rows`] from row 0, mutably.
    #[inline(always)]
    pub fn get_rows_mut<const N: usize>(&mut self, len: usize) -> [&mut [u64]; N] {
        let (mut rows, mut rest) = (core::array::from_fn(|_| Default::default()), &mut *self.words);
        for slice in &mut rows {
            *slice =
                &mut rest.split_off_mut(..self.stride.min(rest.len())).unwrap_or_default()[..len];
        }
        rows
    }

    /// All its words, and the distance between rows.
    #[inline(always)]
    pub fn as_parts(&self) -> (&[u64], usize) {
        (self.words, self.stride)
    }

    #[inline(always)]
    pub fn as_parts_mut(&mut self) -> (&mut [u64], usize) {
        (self.words, self.stride)
    }

    /// The table from `row` and `column` on.
    #[inline(always)]
    pub fn get_subtable(&mut self, row: usize, column: usize) -> Table<'_> {
        Table { rows: self.rows - row, stride: self.stride, words: self.get_words_mut(row, column) }
    }

    /// The first `rows`, and the rest.
    #[inline(always)]
    pub fn split_rows(self, rows: usize) -> (Self, Self) {
        let (top, bottom) = self.words.split_at_mut(rows * self.stride);
        let (stride, rest) = (self.stride, self.rows - rows);
        (Self { words: top, rows, stride }, Self { words: bottom, rows: rest, stride })
    }
}
