//! The repetitions that are simulated together, and which column each of their parties has.

use core::ops::Range;

use super::plan::Plan;
use crate::field::{Batch, Gf};

/// Each repetition has a run of neighbouring columns: all its parties, or only the hidden one.
pub struct Group<'a> {
    pub plan: &'a Plan,
    pub repetitions: Range<usize>,
    /// The one party of each repetition of the signature, if the others are left out.
    selected_parties: Option<&'a [u8]>,
}

impl Plan {
    /// Every party of every repetition.
    pub fn list_groups(&self) -> impl Iterator<Item = Group<'_>> {
        self.split_repetitions(self.get_group_len(), None)
    }

    /// The `hidden` party of every repetition.
    pub fn list_hidden_groups<'a>(&'a self, hidden: &'a [u8]) -> impl Iterator<Item = Group<'a>> {
        self.split_repetitions(self.get_hidden_group_len(), Some(hidden))
    }

    fn split_repetitions<'a>(
        &'a self,
        len: usize,
        selected_parties: Option<&'a [u8]>,
    ) -> impl Iterator<Item = Group<'a>> {
        let end = self.params.tau;
        let group = move |first: usize| Group {
            plan: self,
            repetitions: first..end.min(first + len),
            selected_parties,
        };
        (0..end).step_by(len).map(group)
    }
}

impl Group<'_> {
    /// Whether it has every party of its repetitions.
    pub fn is_whole(&self) -> bool {
        self.selected_parties.is_none()
    }

    /// log₂ of the columns that each repetition has.
    pub fn get_run_bits(&self) -> usize {
        if self.is_whole() { self.plan.params.depth } else { 0 }
    }

    pub fn count_columns(&self) -> usize {
        self.repetitions.len() << self.get_run_bits()
    }

    /// The length of a row that hashes are written to.
    pub fn get_stride(&self) -> usize {
        self.plan.get_stride(self.count_columns())
    }

    /// The columns of repetition `k`.
    #[inline]
    pub fn get_columns(&self, k: usize) -> Range<usize> {
        let start = (k - self.repetitions.start) << self.get_run_bits();
        start..start + (1 << self.get_run_bits())
    }

    /// Each repetition whose last party is here, with that party's column.
    #[inline(always)]
    pub fn list_last_parties(&self) -> impl Iterator<Item = (usize, usize)> {
        let last = self.plan.params.count_parties() - 1;
        let is_here = move |&k: &usize| {
            self.selected_parties.is_none_or(|parties| usize::from(parties[k]) == last)
        };
        self.repetitions.clone().filter(is_here).map(|k| (k, self.get_columns(k).end - 1))
    }

    /// Adds `constant` to an `element` of each last party, in a batch that starts at column `first`.
    #[inline(never)]
    pub fn add_to_last_parties<const L: usize>(
        &self,
        shares: &mut Batch<'_, L>,
        element: usize,
        first: usize,
        constant: Gf<L>,
    ) {
        // The constant is public, and most are 0 or 1.
        for (i, limb) in constant.0.into_iter().enumerate().filter(|&(_, limb)| limb != 0) {
            let row = shares.0.get_words_mut(element * L + i, 0);
            self.list_last_parties().for_each(|(_, column)| row[column - first] ^= limb);
        }
    }

    /// Whether a `column` of a whole group is that of a `hidden` party.
    pub fn is_hidden(&self, column: usize, hidden: &[u8]) -> bool {
        let k = self.repetitions.start + (column >> self.get_run_bits());
        column == self.get_columns(k).start + usize::from(hidden[k])
    }

    /// Each repetition of a whole group, with the column of its `hidden` party.
    pub fn list_hidden_parties(&self, hidden: &[u8]) -> impl Iterator<Item = (usize, usize)> {
        self.repetitions.clone().map(|k| (k, self.get_columns(k).start + usize::from(hidden[k])))
    }
}
