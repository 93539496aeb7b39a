//! Quadratic forms with public coefficients, at many secret points at once.
//!
//! A block holds one coefficient of each of sixteen equations over GF(256), and each block of a
//! vector is one point. Smaller fields lie inside GF(256). For GF(2¹⁶), the two bytes of a
//! coefficient count as two equations and those of a point as two points, and the caller combines
//! the results.

use core::hint::black_box;
use core::ops::Range;

use super::byte_products::Method;
use crate::arch::{
    Backend, Blocks, CipherUnit, MAX_LANES, Pairs, Words, dispatch, join_columns, load_block,
};
use crate::cipher::Widths;
use crate::field::Bytes;
use crate::memory::{Arena, IS_COMPACT, Vectors, read_block, round_up_words};

/// The rows of the triangle that are multiplied together.
pub const ROWS: usize = if IS_COMPACT { 1 } else { 4 };

/// The sums that a tile keeps, each for its two vectors of points.
const SQUARE: usize = 0;
const MIXED: usize = 1;
const LINEAR: usize = 2;
const SUMS: usize = 3;

/// The coefficients of groups of sixteen equations: the rows of a lower triangle, and then the
/// linear terms.
pub trait Coefficients {
    /// Each call starts a group, or continues where the last one ended.
    fn read_blocks(&mut self, group: usize, blocks: Range<usize>) -> &[u8];
}

/// Points come in pairs, which are the two bytes of one point if the field is GF(2¹⁶).
pub struct Quadratic<'a> {
    backend: Backend,
    unknown_count: usize,
    /// The pairs of points in a tile: one for each block of a vector.
    width: usize,
    tile_count: usize,
    points: &'a [u8],
    /// For each tile, part and unknown, a vector for each point of the pairs. The compact plan
    /// stores neither these nor the operands.
    factors: &'a mut [u64],
    /// For each of [`ROWS`] rows and each part, a block for each unknown.
    operands: &'a mut [u64],
    sums: &'a mut [u64],
}

/// The forms at a pair of points, u and v.
pub struct Forms {
    /// Q(u) and Q(v).
    pub squares: [u128; 2],
    /// Q(u + v) + Q(u) + Q(v).
    pub mixed: u128,
    /// L(u) and L(v). If the polar form is asked for, each gains what `mixed` would be if the other
    /// point were point 0.
    pub linear: [u128; 2],
}

impl<'a> Quadratic<'a> {
    /// What [`Self::new`] takes from its arena.
    pub const fn get_word_count(widths: Widths, unknown_count: usize, pair_count: usize) -> usize {
        let [factors, operands, sums] = Self::get_buffer_lens(widths, unknown_count, pair_count);
        round_up_words(factors) + round_up_words(operands) + round_up_words(sums)
    }

    const fn get_buffer_lens(
        widths: Widths,
        unknown_count: usize,
        pair_count: usize,
    ) -> [usize; 3] {
        let method = Method::select(widths.has_byte_product, widths.has_shuffle);
        let words = 4 * pair_count.next_multiple_of(widths.block_count);
        let stored_count = if IS_COMPACT { 0 } else { unknown_count };
        [
            words * method.count_factor_parts() * stored_count,
            2 * ROWS * method.count_operand_parts() * stored_count,
            words * SUMS,
        ]
    }

    /// `unknown_count` is a multiple of four, and each of `points` has that many bytes, rounded up
    /// to whole words. They may be read on to the end of a block, and of the last tile.
    pub fn new(
        backend: Backend,
        unknown_count: usize,
        pair_count: usize,
        points: &'a [u8],
        arena: &mut Arena<'a>,
    ) -> Self {
        let widths = Widths::for_backend(backend);
        let [factors, operands, sums] = Self::get_buffer_lens(widths, unknown_count, pair_count)
            .map(|len| arena.take_words(len));
        let (width, tile_count) = (widths.block_count, pair_count.div_ceil(widths.block_count));
        let mut quadratic =
            Self { backend, unknown_count, width, tile_count, points, factors, operands, sums };
        if !IS_COMPACT {
            dispatch!(backend.cipher, split_points(&mut quadratic));
        }
        quadratic
    }

    /// Evaluates the sixteen equations of a `group`.
    pub fn evaluate(
        &mut self,
        coefficients: &mut dyn Coefficients,
        group: usize,
        needs_polar: bool,
    ) {
        let (backend, n) = (self.backend, self.unknown_count);
        self.sums.fill(0);
        for first in (0..=n).step_by(ROWS) {
            let start = first * (first + 1) / 2;
            let len = if first < n { ROWS * first + ROWS * (ROWS + 1) / 2 } else { n };
            let rows = coefficients.read_blocks(group, start..start + len);
            dispatch!(backend.cipher, add_rows(self, first, rows, needs_polar));
        }
    }

    pub fn get_forms(&self, pair: usize) -> Forms {
        let (tile, offset) = (pair / self.width, pair % self.width);
        let blocks = &self.sums.as_chunks().0[tile * SUMS * 2 * self.width + offset..];
        let sum =
            |sum: usize| [0, 1].map(|point| load_block(&blocks[(2 * sum + point) * self.width]));
        let [squares, mixed, linear] = [SQUARE, MIXED, LINEAR].map(sum);
        Forms { squares, mixed: mixed[0] ^ mixed[1], linear }
    }
}

/// Where the point starts that is on one `side` of pair `pair`.
#[inline(always)]
fn locate_point(unknown_count: usize, pair: usize, side: usize) -> usize {
    (2 * pair + side) * unknown_count.next_multiple_of(8)
}

fn split_points<U: CipherUnit>(unit: U, quadratic: &mut Quadratic<'_>) {
    unit.run(inline!(move || {
        let (method, n, points) = (Work::<U>::METHOD, quadratic.unknown_count, quadratic.points);
        let mut factors = Vectors(unit, quadratic.factors);
        for index in 0..2 * quadratic.tile_count {
            let (tile, side) = (index / 2, index % 2);
            for first in (0..n).step_by(16) {
                let start =
                    |offset| locate_point(n, tile * U::Vector::BLOCKS + offset, side) + first;
                let bytes = U::Vector::gather(unit, |offset| read_block(points, start(offset)));
                for unknown in first..n.min(first + 16) {
                    let sources = U::Vector::splat(unit, Bytes::splat(unknown as u8 % 16).0);
                    let parts = method.split_factor(unit, bytes.shuffle(sources));
                    for part in 0..Work::<U>::PARTS {
                        let index = (tile * Work::<U>::PARTS + part) * n + unknown;
                        factors.set(2 * index + side, [parts[part]]);
                    }
                }
            }
        }
    }));
}

/// Adds the terms of the [`ROWS`] rows from `first` on, or after the last of those, the linear terms.
fn add_rows<U: CipherUnit>(
    unit: U,
    quadratic: &mut Quadratic<'_>,
    first: usize,
    coefficients: &[u8],
    needs_polar: bool,
) {
    unit.run(inline!(move || {
        let (n, tile_count) = (quadratic.unknown_count, quadratic.tile_count);
        let mut work = Work {
            unknown_count: n,
            sign_shift: black_box(31),
            points: quadratic.points,
            coefficients,
            factors: Vectors(unit, quadratic.factors),
            operands: Vectors(unit, quadratic.operands),
            sums: Vectors(unit, quadratic.sums),
        };
        if first == n {
            work.split_row(0, 0, n);
            for tile in 0..tile_count {
                let ([[u, v]], [sum_u, sum_v]) =
                    (work.multiply(tile, n), work.sums.get(tile * SUMS + LINEAR));
                work.sums.set(tile * SUMS + LINEAR, [sum_u ^ u, sum_v ^ v]);
            }
            return;
        }

        for row in 0..ROWS {
            work.split_row(row, row * first + row * (row + 1) / 2, first + row + 1);
        }
        let mut of_first_point = [[0; MAX_LANES]; ROWS];
        for tile in 0..tile_count {
            let products = work.multiply::<ROWS>(tile, first + ROWS);
            for row in 0..ROWS {
                if tile == 0 {
                    products[row][0].store(&mut of_first_point[row]);
                }
                work.add_row(
                    tile,
                    first + row,
                    products[row],
                    needs_polar.then_some(&of_first_point[row]),
                );
            }
        }
    }));
}

struct Work<'a, U> {
    unknown_count: usize,
    /// 31, hidden from the compiler so that it cannot turn a mask into a branch.
    sign_shift: u32,
    points: &'a [u8],
    coefficients: &'a [u8],
    factors: Vectors<'a, U>,
    operands: Vectors<'a, U>,
    sums: Vectors<'a, U>,
}

impl<U: CipherUnit> Work<'_, U> {
    const METHOD: Method = Method::select(U::BYTE_PRODUCT.is_some(), U::HAS_SHUFFLE);
    const PARTS: usize = Self::METHOD.count_factor_parts();
    const OPERAND_PARTS: usize = Self::METHOD.count_operand_parts();

    /// Makes operands of `len` coefficients from `start` on, and of zeros up to a multiple of [`ROWS`].
    #[inline(always)]
    fn split_row(&mut self, row: usize, start: usize, len: usize) {
        let (unit, n, lanes) = (self.operands.0, self.unknown_count, U::Vector::LANES);
        for part in 0..if IS_COMPACT { 0 } else { Self::OPERAND_PARTS } {
            let operands = &mut self.operands.1[2 * (row * Self::OPERAND_PARTS + part) * n..];
            let operands =
                operands[..2 * len.next_multiple_of(ROWS)].as_chunks_mut::<{ 2 * ROWS }>().0;
            let coefficients = self.coefficients[16 * start..].as_chunks::<{ 16 * ROWS }>().0;
            for (index, (words, bytes)) in operands.iter_mut().zip(coefficients).enumerate() {
                static KEPT: [[u64; 2 * ROWS]; 2] = [[u64::MAX; 2 * ROWS], [0; 2 * ROWS]];
                let kept = &KEPT.as_flattened()[2 * (ROWS - ROWS.min(len - ROWS * index))..];
                for at in (0..2 * ROWS).step_by(lanes) {
                    let bytes = U::Vector::load_bytes(unit, &bytes[8 * at..])
                        & U::Vector::load(unit, &kept[at..]);
                    Self::METHOD.get_operand_part(unit, bytes, part).store(&mut words[at..]);
                }
            }
        }
    }

    /// One `part` of the first `len` unknowns on one `side` of a tile, by the unknown's index.
    #[inline(always)]
    fn select_factors(
        &self,
        tile: usize,
        side: usize,
        part: usize,
        len: usize,
    ) -> impl Fn(usize) -> U::Vector {
        let (unit, n, lanes) = (self.factors.0, self.unknown_count, U::Vector::LANES);
        let (mut stored, mut points) = ([].as_slice(), [[].as_slice(); MAX_LANES / 2]);
        if IS_COMPACT {
            for offset in 0..U::Vector::BLOCKS {
                points[offset] =
                    &self.points[locate_point(n, tile * U::Vector::BLOCKS + offset, side)..][..len];
            }
        } else {
            stored =
                &self.factors.1[2 * lanes * (tile * Self::PARTS + part) * n..][..2 * lanes * len];
        }
        inline!(move |unknown| match IS_COMPACT {
            true => U::Vector::gather(
                unit,
                inline!(|offset| self.compute_factor(points[offset][unknown], part))
            ),
            false =>
                U::Vector::load(unit, &stored[2 * lanes * unknown..][..2 * lanes][side * lanes..]),
        })
    }

    /// One `part` of a factor, as the compact plan recomputes it from a byte of a point.
    #[inline(always)]
    fn compute_factor(&self, byte: u8, part: usize) -> u128 {
        let word = match Self::METHOD {
            Method::Masks => (i32::from(byte) << (31 - part)).wrapping_shr(self.sign_shift) as u32,
            _ => u32::from_ne_bytes([byte; 4]),
        };
        join_columns([word; 4])
    }

    /// For each row, and each point of a tile, the sum of `len` coefficients times unknowns.
    #[inline(always)]
    fn multiply<const N: usize>(&self, tile: usize, len: usize) -> [[U::Vector; 2]; N] {
        if !IS_COMPACT {
            return self.multiply_sides(tile, len, [0, 1]);
        }
        // The sums of both sides would not fit the registers of a small CPU.
        let mut sums = [[U::Vector::splat(self.sums.0, 0); 2]; N];
        for side in 0..2 {
            [[sums[0][side]]] = self.sums.0.run(inline!(|| self.multiply_sides(tile, len, [side])));
        }
        sums
    }

    #[inline(always)]
    fn multiply_sides<const N: usize, const S: usize>(
        &self,
        tile: usize,
        len: usize,
        sides: [usize; S],
    ) -> [[U::Vector; S]; N] {
        let (unit, n) = (self.factors.0, self.unknown_count);
        let mut sums = [[U::Vector::splat(unit, 0); S]; N];
        for part in (0..Self::PARTS).rev() {
            let (mut rows, mut raw) = ([[].as_slice(); N], [].as_slice());
            for row in 0..N {
                let start = (row * Self::OPERAND_PARTS + part % Self::OPERAND_PARTS) * n;
                match IS_COMPACT {
                    true => raw = &self.coefficients.as_chunks::<16>().0[..len],
                    false => rows[row] = &self.operands.1.as_chunks::<2>().0[start..][..len],
                }
                for side in 0..S {
                    sums[row][side] = Self::METHOD.advance_sum(unit, sums[row][side]);
                }
            }
            let get_first = self.select_factors(tile, sides[0], part, len);
            let get_last = self.select_factors(tile, sides[S - 1], part, len);
            for unknown in 0..len {
                let factors = [get_first(unknown), get_last(unknown)];
                for row in 0..N {
                    let block = if IS_COMPACT {
                        u128::from_le_bytes(raw[unknown])
                    } else {
                        load_block(&rows[row][unknown])
                    };
                    let operand = U::Vector::broadcast(unit, block);
                    for side in 0..S {
                        sums[row][side] =
                            sums[row][side] ^ Self::METHOD.mul_parts(unit, operand, factors[side]);
                    }
                }
            }
        }
        sums
    }

    /// Multiplies the `products` of one row by that row's unknown, and adds them to the sums.
    #[inline(always)]
    fn add_row(
        &mut self,
        tile: usize,
        row: usize,
        products: [U::Vector; 2],
        of_first_point: Option<&[u64; MAX_LANES]>,
    ) {
        let (unit, method, n) = (self.sums.0, Self::METHOD, self.unknown_count);
        let mut terms = [[U::Vector::splat(unit, 0); 2]; SUMS];
        for part in (0..Self::PARTS).rev() {
            let get_factor = inline!(|side| self.select_factors(tile, side, part, row + 1)(row));
            let factors = [get_factor(0), get_factor(1)];
            for side in 0..2 {
                let (own, other) = (factors[side], factors[1 - side]);
                let operand = method.get_operand_part(unit, products[side], part);
                let mut add_term = inline!(|sum: usize, term: U::Vector| {
                    terms[sum][side] = method.advance_sum(unit, terms[sum][side]) ^ term;
                });
                add_term(SQUARE, method.mul_parts(unit, operand, own));
                add_term(MIXED, method.mul_parts(unit, operand, other));
                if let Some(&[low, high, ..]) = of_first_point {
                    let first = U::Vector::broadcast(unit, load_block(&[low, high]));
                    let first_factor = match IS_COMPACT {
                        true => {
                            U::Vector::broadcast(unit, self.compute_factor(self.points[row], part))
                        }
                        false => self.factors.broadcast(2 * U::Vector::BLOCKS * (part * n + row)),
                    };
                    let first = method.get_operand_part(unit, first, part);
                    add_term(
                        LINEAR,
                        method.mul_parts(unit, operand, first_factor)
                            ^ method.mul_parts(unit, first, own),
                    );
                }
            }
        }
        for sum in 0..SUMS {
            let [u, v] = self.sums.get(tile * SUMS + sum);
            self.sums.set(tile * SUMS + sum, [u ^ terms[sum][0], v ^ terms[sum][1]]);
        }
    }
}
