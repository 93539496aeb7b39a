//! Multiplication and reduction, with one field element in each lane of a vector.

use super::element::Gf;
use crate::arch::{MAX_LANES, MultiplyUnit, Words};

/// One element in each lane. Vector `i` holds limb `i` of them all.
#[derive(Clone, Copy)]
pub struct Packed<U: MultiplyUnit, const L: usize>(pub [U::Vector; L]);

impl<U: MultiplyUnit, const L: usize> Packed<U, L> {
    #[inline(always)]
    pub fn splat(unit: U, element: Gf<L>) -> Self {
        let mut limbs = [U::Vector::splat(unit, 0); L];
        for i in 0..L {
            limbs[i] = U::Vector::splat(unit, element.0[i]);
        }
        Self(limbs)
    }

    /// The elements from `column` on, where row `i` holds limb `i`.
    #[inline(always)]
    pub fn load(unit: U, rows: &[impl AsRef<[u64]>; L], column: usize) -> Self {
        let mut limbs = [U::Vector::splat(unit, 0); L];
        for i in 0..L {
            limbs[i] = U::Vector::load(unit, &rows[i].as_ref()[column..]);
        }
        Self(limbs)
    }

    #[inline(always)]
    pub fn store(self, rows: &mut [&mut [u64]; L], column: usize) {
        for i in 0..L {
            self.0[i].store(&mut rows[i][column..]);
        }
    }

    /// As many `elements` as there are lanes, or fewer.
    #[inline(always)]
    pub fn gather(unit: U, elements: &[Gf<L>]) -> Self {
        let mut packed = Self::splat(unit, Gf::ZERO);
        for (lane, element) in elements.iter().enumerate() {
            let only = U::Vector::make_mask(unit, lane..lane + 1);
            packed = packed.add(Self::splat(unit, *element).apply_mask(only));
        }
        packed
    }

    /// Undoes [`Self::gather`].
    #[inline(always)]
    pub fn scatter(self, elements: &mut [Gf<L>]) {
        for i in 0..L {
            let mut lanes = [0; MAX_LANES];
            self.0[i].store(&mut lanes);
            for (element, limb) in elements.iter_mut().zip(&lanes) {
                element.0[i] = *limb;
            }
        }
    }

    #[inline(always)]
    pub fn apply_mask(mut self, mask: U::Vector) -> Self {
        for i in 0..L {
            self.0[i] = self.0[i] & mask;
        }
        self
    }

    #[inline(always)]
    pub fn add(mut self, other: Self) -> Self {
        for i in 0..L {
            self.0[i] = self.0[i] ^ other.0[i];
        }
        self
    }

    #[inline(always)]
    pub fn mul(self, other: Self, unit: U) -> Self {
        self.mul_unreduced(other, unit).reduce(unit)
    }

    /// Karatsuba's identity on every pair of limbs: aᵢbⱼ + aⱼbᵢ = (aᵢ + aⱼ)(bᵢ + bⱼ) + aᵢbᵢ + aⱼbⱼ.
    #[inline(always)]
    pub fn mul_unreduced(self, other: Self, unit: U) -> Unreduced<U, L> {
        let (a, b) = (self.0, other.0);
        let mut diagonal = [unit.clmul(a[0], b[0]); L];
        for i in 1..L {
            diagonal[i] = unit.clmul(a[i], b[i]);
        }
        let mut columns = [[diagonal[0]; 2]; L];
        let flat = columns.as_flattened_mut();
        // Column k needs each aᵢbᵢ with i ≤ k < i + L: a window that slides along the diagonal.
        for k in 1..2 * L - 1 {
            let edge = if k < L { k } else { k - L };
            flat[k] = U::add_products(flat[k - 1], diagonal[edge]);
        }
        for j in 1..L {
            for i in 0..j {
                let cross = unit.clmul(a[i] ^ a[j], b[i] ^ b[j]);
                flat[i + j] = U::add_products(flat[i + j], cross);
            }
        }
        Unreduced(columns)
    }

    #[inline(always)]
    pub fn square(self, unit: U) -> Self {
        let mut limbs = [[self.0[0]; 2]; L];
        for i in 0..L {
            limbs[i] = U::split_product(unit.clmul(self.0[i], self.0[i]));
        }
        Self::reduce(unit, limbs.as_flattened_mut(), L)
    }

    /// Reduces a polynomial of L + `excess` limbs, from the top down.
    #[inline(always)]
    pub fn reduce(unit: U, limbs: &mut [U::Vector], excess: usize) -> Self {
        let [a, b, c] = Gf::<L>::MIDDLE_TERMS;
        for i in 1..=excess {
            let i = excess - i;
            let top = limbs[L + i];
            let [low, high] = if U::CHEAP_CLMUL {
                U::split_product(unit.clmul(top, U::Vector::splat(unit, Gf::<L>::OVERFLOW)))
            } else {
                [
                    (top << a).xor3(top << b, top << c) ^ top,
                    (top >> (64 - a)).xor3(top >> (64 - b), top >> (64 - c)),
                ]
            };
            limbs[i] = limbs[i] ^ low;
            if L == 1 {
                // These few bits have no limb above to fall into.
                limbs[0] = limbs[0].xor3(high, high << a).xor3(high << b, high << c);
            } else {
                limbs[i + 1] = limbs[i + 1] ^ high;
            }
        }
        let mut reduced = [limbs[0]; L];
        reduced.copy_from_slice(&limbs[..L]);
        Self(reduced)
    }
}

/// A product that awaits its reduction.
///
/// Flattened, entry `k` is the 128-bit coefficient of X^(64·k). The last entry is not used.
#[derive(Clone, Copy)]
pub struct Unreduced<U: MultiplyUnit, const L: usize>([[U::Product; 2]; L]);

impl<U: MultiplyUnit, const L: usize> Unreduced<U, L> {
    #[inline(always)]
    pub fn add(mut self, other: Self) -> Self {
        let (sums, terms) = (self.0.as_flattened_mut(), other.0.as_flattened());
        for k in 0..2 * L - 1 {
            sums[k] = U::add_products(sums[k], terms[k]);
        }
        self
    }

    /// Adds it to the first 2·L of `limbs`.
    #[inline(always)]
    pub fn add_to(self, limbs: &mut [U::Vector]) {
        for k in 0..2 * L - 1 {
            let [low, high] = U::split_product(self.0.as_flattened()[k]);
            limbs[k] = limbs[k] ^ low;
            limbs[k + 1] = limbs[k + 1] ^ high;
        }
    }

    #[inline(always)]
    pub fn reduce(self, unit: U) -> Packed<U, L> {
        let mut limbs = [[U::Vector::splat(unit, 0); 2]; L];
        self.add_to(limbs.as_flattened_mut());
        Packed::reduce(unit, limbs.as_flattened_mut(), L)
    }
}
