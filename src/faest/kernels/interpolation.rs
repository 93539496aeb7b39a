//! From the signer's values at small points to the coefficients of a(Y).
//!
//! The points are the polynomials below X³, in Gray-code order. Consecutive ones differ by one
//! monomial Xʲ, so a linear form c₀ + c₁·Y advances by c₁·Xʲ: shifts, and no multiplication.

use crate::arch::Backend;
use crate::faest::params::ALL;
use crate::field::Gf;

pub const MAX_DEGREE: usize = find_max!(ALL, |set| set.degree);

/// An element for each point, or for each coefficient.
pub type PerPoint<const L: usize> = [Gf<L>; MAX_DEGREE];

/// Point `index` is point `index − 1` plus X^`index.trailing_zeros()`.
pub const fn get_point(index: usize) -> u64 {
    (index ^ index >> 1) as u64
}

/// Replaces the values at the first points with the coefficients, the lowest first.
pub fn interpolate<const L: usize>(backend: Backend, values: &mut [Gf<L>]) {
    let (count, inverses) = (values.len(), &const { compute_inverses::<L>() });
    // Newton's divided differences. The difference of two points is below X³ too.
    for order in 1..count {
        for i in (order..count).rev() {
            let difference = get_point(i) ^ get_point(i - order);
            values[i] = (values[i] + values[i - 1]).mul(inverses[difference as usize], backend);
        }
    }
    // Expand the nested form v₀ + (Y + y₀)·(v₁ + (Y + y₁)·(…)) from the inside out.
    for point in (0..count - 1).rev() {
        for i in point..count - 1 {
            values[i] += values[i + 1].mul(Gf::from_word(get_point(point)), backend);
        }
    }
}

/// The inverses of the polynomials below X³. Each divides 1 + k·P, for the field's P and some k below X².
const fn compute_inverses<const L: usize>() -> [Gf<L>; 8] {
    let mut inverses = [Gf::ONE; 8];
    let (mut divisor, mut k) = (2_u64, 0);
    while divisor < 8 {
        let low = Gf::<L>::from_word(Gf::<L>::OVERFLOW).mul_vartime(Gf::from_word(k));
        let low = low.add_const(Gf::ONE);
        let (mut quotient, mut remainder, mut bit) = (Gf::<L>::ZERO, k, Gf::<L>::BITS);
        while bit > 0 {
            bit -= 1;
            remainder = remainder << 1 | low.0[bit / 64] >> (bit % 64) & 1;
            if remainder >> divisor.ilog2() == 1 {
                remainder ^= divisor;
                quotient.0[bit / 64] |= 1 << (bit % 64);
            }
        }
        inverses[divisor as usize] = quotient;
        (divisor, k) = if remainder == 0 { (divisor + 1, 0) } else { (divisor, k + 1) };
    }
    inverses
}
