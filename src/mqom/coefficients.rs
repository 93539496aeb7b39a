//! `ExpandEquations`, a group of equations at a time: 16 over GF(256), or 8 over GF(2¹⁶).

use core::ops::Range;

use super::kernels::cipher::{Schedules, count_schedule_words};
use super::kernels::derive::{derive_stream, encrypt_ctr};
use super::kernels::quadratic::{Coefficients, ROWS};
use super::kernels::transpose::transpose_rows;
use super::params::Parameters;
use super::transcript::Transcript;
use super::tweak::{ROW, Salt, make_tweak};
use crate::arch::{CipherUnit, MAX_LANES, dispatch};
use crate::cipher::MAX_BATCH;
use crate::memory::{Arena, IS_COMPACT, bytes_to_words, max, round_up_words};

impl Parameters {
    const fn count_equations(&self) -> usize {
        self.secret_len / self.element_len
    }

    /// The equations in a group.
    const fn count_rows(&self) -> usize {
        16 / self.element_len
    }

    /// The bytes of one equation that a cipher batch gives.
    const fn get_row_len(&self) -> usize {
        MAX_BATCH * self.seed_len
    }

    /// The bytes of each row that are transposed at once.
    const fn get_piece_len(&self) -> usize {
        if IS_COMPACT { 8 * MAX_LANES } else { self.get_row_len() }
    }

    /// The bytes of a group: whole cipher batches of each equation.
    pub const fn get_group_len(&self) -> usize {
        let len = self.element_len * self.unknown_count * (self.unknown_count + 3) / 2;
        self.count_rows() * len.next_multiple_of(self.get_row_len())
    }

    /// The bytes of all the groups.
    pub const fn get_coefficients_len(&self) -> usize {
        self.secret_len.div_ceil(16) * self.get_group_len()
    }

    /// The schedules that are kept at once: v3's of the equations, or v2's of a batch of blocks.
    const fn count_expander_keys(&self) -> usize {
        if self.is_v3 && !IS_COMPACT { self.count_equations() } else { MAX_BATCH }
    }

    /// The lengths of an [`Expander`]'s `seeds`, `rows` and `window`.
    const fn get_expander_lens(&self) -> [usize; 3] {
        [
            self.count_equations().next_multiple_of(MAX_BATCH) * self.seed_len + 8,
            self.count_rows() * self.get_row_len(),
            16 * ROWS * self.unknown_count + self.count_rows() * self.get_piece_len(),
        ]
    }

    /// The arena words that [`Expander::new`] needs.
    pub const fn count_expander_words(&self) -> usize {
        let [seeds, rows, window] = self.get_expander_lens();
        let keys = count_schedule_words(self.seed_len, self.count_expander_keys());
        let hashing = (self.seed_len / 8 + 1) * round_up_words(self.count_equations() + MAX_LANES);
        bytes_to_words(seeds) + max(hashing, keys + bytes_to_words(rows) + bytes_to_words(window))
    }
}

/// What [`Expander::expand_all`] wrote.
pub struct Stored<'a> {
    pub bytes: &'a [u8],
    pub group_len: usize,
}

impl Coefficients for Stored<'_> {
    fn read_blocks(&mut self, group: usize, blocks: Range<usize>) -> &[u8] {
        &self.bytes[group * self.group_len..][16 * blocks.start..16 * blocks.end]
    }
}

pub struct Expander<'a, const L: usize> {
    params: &'a Parameters,
    seeds: &'a [u8],
    keys: Schedules<'a, L>,
    /// In v3, the equations whose seeds `keys` holds the schedules of.
    loaded: Range<usize>,
    /// One cipher batch of each equation of a group.
    rows: &'a mut [u8],
    /// The bytes `available` of the group.
    window: &'a mut [u8],
    available: Range<usize>,
}

impl<'a, const L: usize> Expander<'a, L> {
    pub fn new(transcript: &Transcript<'a, L>, arena: &mut Arena<'a>) -> Self {
        let params = transcript.params;
        let [seeds_len, rows_len, window_len] = params.get_expander_lens();
        let seeds = arena.take_bytes(seeds_len);
        transcript.derive_equation_seeds(
            &mut seeds[..8 * L * params.count_equations()],
            arena.open_scope(),
        );
        let keys = Schedules::new(transcript.backend, params.count_expander_keys(), arena);
        let [rows, window] = [rows_len, window_len].map(|len| arena.take_bytes(len));
        Self { params, seeds, keys, loaded: 0..0, rows, window, available: 0..0 }
    }

    /// Fills `all` with every group.
    pub fn expand_all(mut self, all: &mut [u8]) {
        let (backend, len) =
            (self.keys.backend, self.params.count_rows() * self.params.get_piece_len());
        for (group, bytes) in all.chunks_mut(self.params.get_group_len()).enumerate() {
            for (index, piece) in bytes.chunks_mut(len).enumerate() {
                dispatch!(backend.cipher, expand_piece(&mut self, group, index * len, piece));
            }
        }
    }
}

impl<const L: usize> Coefficients for Expander<'_, L> {
    fn read_blocks(&mut self, group: usize, blocks: Range<usize>) -> &[u8] {
        let (start, end, backend) = (16 * blocks.start, 16 * blocks.end, self.keys.backend);
        let (window, len) = (
            core::mem::take(&mut self.window),
            self.params.count_rows() * self.params.get_piece_len(),
        );
        if start == 0 {
            self.available = 0..0;
        }
        if end > self.available.end {
            window.copy_within(start - self.available.start..self.available.len(), 0);
            self.available.start = start;
        }
        while end > self.available.end {
            let (offset, piece) = (self.available.end, &mut window[self.available.len()..][..len]);
            dispatch!(backend.cipher, expand_piece(self, group, offset, piece));
            self.available.end += len;
        }
        self.window = window;
        &self.window[start - self.available.start..end - self.available.start]
    }
}

/// Writes the `piece` at byte `offset` of a group: a block for each coefficient, with that of each
/// equation. The pieces of a group must be asked for in order.
#[inline(never)]
fn expand_piece<U: CipherUnit, const L: usize>(
    unit: U,
    expander: &mut Expander<'_, L>,
    group: usize,
    offset: usize,
    piece: &mut [u8],
) {
    let Expander { params, seeds, keys, loaded, rows, .. } = expander;
    let (row_count, row_len) = (params.count_rows(), MAX_BATCH * 8 * L);
    let (first, column) = (offset / row_count / row_len * MAX_BATCH, offset / row_count % row_len);
    if column == 0 {
        if !params.is_v3 {
            Salt::new(params, &[0; 32])
                .expand_keys(keys, 0, MAX_BATCH, |i| make_tweak(ROW, 0, first + i));
        }
        for (index, row) in
            (group * row_count..params.count_equations()).zip(rows.chunks_mut(row_len))
        {
            if !params.is_v3 {
                derive_stream(unit, keys, &seeds[8 * L * index..], row);
                continue;
            }
            if !loaded.contains(&index) {
                let start = index - index % params.count_expander_keys();
                *loaded = start..start + params.count_expander_keys();
                keys.expand(0, loaded.len(), &seeds[8 * L * start..]);
            }
            encrypt_ctr(unit, keys, index - loaded.start, &[0; 32], 0, first as u32, row);
        }
    }
    transpose_rows(unit, &rows[column..], row_len, row_count, piece);
}
