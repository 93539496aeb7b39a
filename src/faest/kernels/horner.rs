//! Powers of an element, and long sums of products that share their reductions.

use crate::arch::{Backend, MAX_LANES, MultiplyUnit, Words, dispatch};
use crate::field::{Gf, Packed, Unreduced};

impl<U: MultiplyUnit, const L: usize> Packed<U, L> {
    /// The sum of the lanes.
    #[inline(always)]
    pub fn sum_lanes(self) -> Gf<L> {
        let mut sum = Gf::ZERO;
        for i in 0..L {
            let mut lanes = [0; MAX_LANES];
            self.0[i].store(&mut lanes);
            sum.0[i] = lanes.iter().fold(0, |sum, lane| sum ^ lane);
        }
        sum
    }

    /// `self · X`.
    #[inline(always)]
    pub fn mul_by_x(mut self) -> Self {
        let ([a, b, c], top) = (Gf::<L>::MIDDLE_TERMS, self.0[L - 1] >> 63);
        let mut carry = (top << a).xor3(top << b, top << c) ^ top;
        for i in 0..L {
            (self.0[i], carry) = ((self.0[i] << 1) ^ carry, self.0[i] >> 63);
        }
        self
    }
}

impl<U: MultiplyUnit, const L: usize> Unreduced<U, L> {
    #[inline(always)]
    pub fn zero(unit: U) -> Self {
        let zero = Packed::splat(unit, Gf::ZERO);
        zero.mul_unreduced(zero, unit)
    }
}

/// Makes the first `len` columns `last · baseⁱ`, for i from `len − 1` down to 0. Returns `base` to
/// the least power of two that is at least `len`.
///
/// Row `i` holds limb `i`. The rows start as zeros, and have a vector of those after `len`.
pub fn set_powers<const L: usize>(
    backend: Backend,
    rows: &mut [&mut [u64]; L],
    len: usize,
    last: Gf<L>,
    base: Gf<L>,
) -> Gf<L> {
    for (row, limb) in rows.iter_mut().zip(last.0) {
        debug_assert!(row[..len + MAX_LANES].iter().all(|&word| word == 0));
        row[len - 1] = limb;
    }
    dispatch!(backend.multiply, double_powers(rows, len, &base))
}

fn double_powers<U: MultiplyUnit, const L: usize>(
    unit: U,
    rows: &mut [&mut [u64]; L],
    len: usize,
    base: &Gf<L>,
) -> Gf<L> {
    unit.run(inline!(move || {
        let (mut factor, mut known) = (Packed::splat(unit, *base), 1);
        while known < len {
            for from in (len - known.min(len - known)..len).step_by(U::Vector::LANES) {
                // Lanes past the end are zero, so adding leaves the known powers as they are.
                let powers = Packed::load(unit, rows, from).mul(factor, unit);
                powers.add(Packed::load(unit, rows, from - known)).store(rows, from - known);
            }
            (factor, known) = (factor.square(unit), 2 * known);
        }
        let mut step = [Gf::ZERO];
        factor.scatter(&mut step);
        step[0]
    }))
}

/// The sum of the products of the first `len` columns, whole vectors, of `a` and `b`.
pub fn compute_inner_product<const L: usize>(
    backend: Backend,
    a: &[&[u64]; L],
    b: &[&[u64]; L],
    len: usize,
) -> Gf<L> {
    dispatch!(backend.multiply, evaluate_spans(&Gf::ZERO, a, len, Terms::Elements(*b), len))
}

/// Elements, limb by limb. Each row may be read on to the end of a vector.
#[derive(Clone, Copy)]
pub enum Terms<'a, const L: usize> {
    Elements([&'a [u64]; L]),
    SquaresOf([&'a [u64]; L]),
    /// Each is 0 or 1, as a word of zeros or of ones.
    Bits(&'a [u64]),
}

/// The terms that share one reduction.
const SPAN: usize = 64;

/// Evaluates polynomials at one point.
pub struct Horner<const L: usize> {
    backend: Backend,
    powers: [[u64; SPAN + MAX_LANES]; L],
    /// The point to the power [`SPAN`].
    step: Gf<L>,
}

impl<const L: usize> Horner<L> {
    /// It has no point yet.
    #[inline(always)]
    pub fn new(backend: Backend) -> Self {
        Self { backend, powers: [[0; _]; L], step: Gf::ZERO }
    }

    /// It is large, so it changes in place.
    pub fn set_point(&mut self, point: Gf<L>) {
        self.powers.as_flattened_mut().fill(0);
        let rows = &mut self.powers.each_mut().map(|row| row.as_mut_slice());
        self.step = set_powers(self.backend, rows, SPAN, Gf::ONE, point);
    }

    /// The polynomial with the first `len` of `terms` as coefficients, the highest first.
    pub fn evaluate(&self, terms: Terms<'_, L>, len: usize) -> Gf<L> {
        let (backend, powers) = (self.backend, self.powers.each_ref().map(|row| row.as_slice()));
        dispatch!(backend.multiply, evaluate_spans(&self.step, &powers, SPAN, terms, len))
    }
}

/// Weighs each `span` of terms by `powers`, and the spans by powers of `step`.
fn evaluate_spans<U: MultiplyUnit, const L: usize>(
    unit: U,
    step: &Gf<L>,
    powers: &[&[u64]; L],
    span: usize,
    terms: Terms<'_, L>,
    len: usize,
) -> Gf<L> {
    unit.run(inline!(move || {
        let zero = Packed::splat(unit, Gf::ZERO);
        let (mut sum, mut done) = (zero, 0);
        while done < len {
            // Only the first span may be short. It takes the lowest powers.
            let count = (len - done - 1) % span + 1;
            let columns = (0..count).step_by(U::Vector::LANES);
            let power = |column| Packed::load(unit, powers, span - count + column);
            let (mut products, mut chosen) = (Unreduced::zero(unit), zero);
            match terms {
                Terms::Elements(rows) | Terms::SquaresOf(rows) => {
                    for column in columns {
                        let mut term = Packed::load(unit, &rows, done + column);
                        if matches!(terms, Terms::SquaresOf(_)) {
                            term = term.square(unit);
                        }
                        products = products.add(term.mul_unreduced(power(column), unit));
                    }
                }
                Terms::Bits(masks) => {
                    for column in columns {
                        let mask = U::Vector::load(unit, &masks[done + column..]);
                        chosen = chosen.add(power(column).apply_mask(mask));
                    }
                }
            }
            let raised = sum.mul_unreduced(Packed::splat(unit, *step), unit);
            sum = products.add(raised).reduce(unit).add(chosen);
            done += count;
        }
        sum.sum_lanes()
    }))
}
