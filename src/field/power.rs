//! Powers and quotients of a few secret elements, with one in each lane. Exponents are public.

use super::element::Gf;
use super::packed::Packed;
use crate::arch::{Backend, MultiplyUnit, Words, dispatch};

/// Replaces each of `elements` by its numerator divided by it, or by zero if it is zero.
pub fn divide_each<const L: usize>(backend: Backend, numerators: &[Gf<L>], elements: &mut [Gf<L>]) {
    // 1/x is x^(2ⁿ − 2), the square of x^(2ⁿ⁻¹ − 1).
    let ones = Gf::<L>::BITS - 1;
    dispatch!(backend.multiply, raise_mersenne_in_lanes(elements, ones, Some(numerators)));
}

/// `base` to the power 2^`ones` − 1.
pub fn raise_to_mersenne<const L: usize>(backend: Backend, base: Gf<L>, ones: usize) -> Gf<L> {
    let mut power = [base];
    dispatch!(backend.multiply, raise_mersenne_in_lanes(&mut power, ones, None));
    power[0]
}

/// Raises each of `bases` to 2^`ones` − 1. If there are `factors`, squares it and multiplies by one.
///
/// This is Itoh and Tsujii's chain. With P(k) = x^(2ᵏ − 1), P(j + k) = P(j)^(2ᵏ)·P(k), so each bit
/// of `ones` takes one step that doubles k, and if it is set another that adds 1.
fn raise_mersenne_in_lanes<U: MultiplyUnit, const L: usize>(
    unit: U,
    bases: &mut [Gf<L>],
    ones: usize,
    factors: Option<&[Gf<L>]>,
) {
    unit.run(inline!(move || {
        for (chunk, bases) in bases.chunks_mut(U::Vector::LANES).enumerate() {
            let base = Packed::gather(unit, bases);
            let mut power = base;
            for bit in (0..ones.ilog2()).rev() {
                power = square_and_multiply(unit, power, ones >> (bit + 1), power);
                if ones >> bit & 1 == 1 {
                    power = square_and_multiply(unit, power, 1, base);
                }
            }
            if let Some(factors) = factors {
                let factors = &factors[chunk * U::Vector::LANES..][..bases.len()];
                power = square_and_multiply(unit, power, 1, Packed::gather(unit, factors));
            }
            power.scatter(bases);
        }
    }));
}

/// `power`^(2^`squarings`) · `factor`. It is a kernel of its own, so that it is compiled once.
#[inline(always)]
fn square_and_multiply<U: MultiplyUnit, const L: usize>(
    unit: U,
    mut power: Packed<U, L>,
    squarings: usize,
    factor: Packed<U, L>,
) -> Packed<U, L> {
    unit.run(inline!(move || {
        for _ in 0..squarings {
            power = power.square(unit);
        }
        power.mul(factor, unit)
    }))
}
