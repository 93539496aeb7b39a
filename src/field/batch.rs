//! Some elements for each of many parties, stored limb by limb so that lanes are parties.

use core::ops::Range;

use super::element::{Encoded, Gf};
use crate::arch::{Backend, MAX_LANES, MatrixUnit, Words, dispatch};
use crate::memory::{Arena, Table};

/// Each column holds the same number of elements. Row `L * e + i` is limb `i` of element `e`.
pub struct Batch<'a, const L: usize>(pub Table<'a>);

impl<'a, const L: usize> Batch<'a, L> {
    /// Each row has capacity for `columns`, and for the rest of the vector that holds the last.
    pub fn new(arena: &mut Arena<'a>, elements: usize, columns: usize) -> Self {
        Self(arena.take_table(elements * L, columns.next_multiple_of(MAX_LANES)))
    }

    #[inline(always)]
    pub fn get_element_count(&self) -> usize {
        self.0.get_row_count() / L
    }

    /// The batch from `element` and `column` on.
    #[inline(always)]
    pub fn get_subbatch(&mut self, element: usize, column: usize) -> Batch<'_, L> {
        Batch(self.0.get_subtable(element * L, column))
    }

    /// The first `elements`, and the rest.
    #[inline(always)]
    pub fn split_elements(self, elements: usize) -> (Self, Self) {
        let (first, rest) = self.0.split_rows(elements * L);
        (Self(first), Self(rest))
    }

    #[inline(always)]
    pub fn get(&self, element: usize, column: usize) -> Gf<L> {
        Gf(self.0.get(element * L, column))
    }

    #[inline(always)]
    pub fn set(&mut self, element: usize, column: usize, value: Gf<L>) {
        self.0.set(element * L, column, value.0);
    }

    #[inline(always)]
    pub fn add(&mut self, element: usize, column: usize, value: Gf<L>) {
        self.0.update(element * L, column, value.0, |sum, term| *sum ^= term);
    }

    /// Overwrites the first elements of a column.
    pub fn set_column(&mut self, column: usize, values: &[Encoded<L>]) {
        for (element, value) in values.iter().enumerate() {
            self.set(element, column, Gf::decode(value));
        }
    }

    /// Adds to the first elements of a column.
    pub fn add_to_column(&mut self, column: usize, values: &[Encoded<L>]) {
        for (element, value) in values.iter().enumerate() {
            self.add(element, column, Gf::decode(value));
        }
    }

    /// Copies out the first elements of a column.
    pub fn read_column(&self, column: usize, values: &mut [Encoded<L>]) {
        for (element, value) in values.iter_mut().enumerate() {
            *value = self.get(element, column).encode();
        }
    }

    /// Copies out every element of `columns`, whole vectors, one column after another.
    #[inline(always)]
    pub fn read_columns(&self, columns: Range<usize>, values: &mut [Encoded<L>]) {
        // Arrays of a known size need no bounds checks, and let the compiler move pairs of limbs.
        match self.get_element_count() {
            1 => self.interleave::<1>(columns, values),
            2 => self.interleave::<2>(columns, values),
            3 => self.interleave::<3>(columns, values),
            _ => self.interleave::<4>(columns, values),
        }
    }

    #[inline(never)]
    fn interleave<const E: usize>(&self, columns: Range<usize>, values: &mut [Encoded<L>]) {
        let (words, stride) = self.0.as_parts();
        let mut first = columns.start;
        for vector in values.as_chunks_mut::<E>().0.as_chunks_mut::<MAX_LANES>().0 {
            for element in 0..E {
                let mut rows = [&[0; MAX_LANES]; L];
                for (i, row) in rows.iter_mut().enumerate() {
                    let start = (element * L + i) * stride + first;
                    *row = words[start..].first_chunk().expect("the batch has these columns");
                }
                for (column, values) in vector.iter_mut().enumerate() {
                    for (bytes, row) in values[element].iter_mut().zip(rows) {
                        *bytes = row[column].to_le_bytes();
                    }
                }
            }
            first += MAX_LANES;
        }
    }

    /// Makes each of the first `runs` columns the sum of a run of `run_len` columns of `source`, for
    /// each element of `source`. A run is whole vectors.
    pub fn set_sums(
        &mut self,
        backend: Backend,
        source: &Batch<'_, L>,
        runs: usize,
        run_len: usize,
    ) {
        dispatch!(backend.matrix, sum_runs(&mut self.0, &source.0, runs, run_len));
    }
}

fn sum_runs<U: MatrixUnit>(
    unit: U,
    sums: &mut Table<'_>,
    source: &Table<'_>,
    runs: usize,
    run_len: usize,
) {
    unit.run(inline!(move || {
        for row in 0..source.get_row_count() {
            let mut octets = source.get_words(row, 0).as_chunks::<MAX_LANES>().0;
            for sum in &mut sums.get_words_mut(row, 0)[..runs] {
                let mut total = U::Vector::splat(unit, 0);
                let run = octets.split_off(..run_len / MAX_LANES).expect("a whole run");
                for words in run {
                    for at in (0..MAX_LANES).step_by(U::Vector::LANES) {
                        total = total ^ U::Vector::load(unit, &words[at..]);
                    }
                }
                let mut lanes = [0; MAX_LANES];
                total.store(&mut lanes);
                *sum = lanes.iter().fold(0, |sum, lane| sum ^ lane);
            }
        }
    }));
}
