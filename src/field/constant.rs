//! Matrices that are made at compile time.

use super::element::Gf;
use super::matrix::Matrix;
use crate::memory::Zeroable;

impl<const L: usize> Matrix<L> {
    /// The map x ↦ x^(2^`squarings`) + `factor`·x, for constants.
    pub const fn from_linearized(squarings: usize, factor: Gf<L>) -> Self {
        let mut image_of_x = Gf::from_degree(1);
        let mut done = 0;
        while done < squarings {
            image_of_x = Multiples::new(image_of_x).mul_vartime(image_of_x);
            done += 1;
        }

        // Squaring respects products, so Xʳ goes to the r-th power of the image of X.
        let multiples = Multiples::new(image_of_x);
        let mut matrix = Self::ZEROED;
        let (mut power, mut multiple) = (Gf::ONE, factor);
        let mut r = 0;
        while r < Gf::<L>::BITS {
            matrix.set_image_vartime(r, power.add_const(multiple));
            (power, multiple) = (multiples.mul_vartime(power), multiple.mul_by_x());
            r += 1;
        }
        matrix
    }

    const fn set_image_vartime(&mut self, r: usize, image: Gf<L>) {
        let (byte, top_row) = (r % 64 / 8, 1 << (56 + r % 8));
        let mut limb = 0;
        while limb < L {
            let (tile, mut bits) = (&mut self.0[r / 64][limb].0, image.0[limb]);
            while bits != 0 {
                let bit = bits.trailing_zeros() as usize;
                tile[bit & 56 | byte] |= top_row >> (bit % 8 * 8);
                bits &= bits - 1;
            }
            limb += 1;
        }
    }
}

impl<const L: usize> Gf<L> {
    /// `self · other`, for constants. It is quick if `other` has a low degree.
    pub const fn mul_vartime(mut self, other: Self) -> Self {
        let mut limbs = L;
        while limbs > 1 && other.0[limbs - 1] == 0 {
            limbs -= 1;
        }
        let bits = 64 * limbs - other.0[limbs - 1].leading_zeros() as usize;
        let (mut product, mut bit) = (Self::ZERO, 0);
        while bit < bits {
            if other.0[bit / 64] >> (bit % 64) & 1 == 1 {
                product = product.add_const(self);
            }
            (self, bit) = (self.mul_by_x(), bit + 1);
        }
        product
    }

    /// The polynomial whose coefficients are the bits of `word`.
    pub const fn from_word(word: u64) -> Self {
        let mut limbs = [0; L];
        limbs[0] = word;
        Self(limbs)
    }
}

/// A constant times each power of X: multiplication that is quick enough for compile time.
struct Multiples<const L: usize>([[Gf<L>; 64]; L]);

impl<const L: usize> Multiples<L> {
    const fn new(mut constant: Gf<L>) -> Self {
        let mut multiples = [[Gf::ZERO; 64]; L];
        let mut degree = 0;
        while degree < Gf::<L>::BITS {
            multiples[degree / 64][degree % 64] = constant;
            constant = constant.mul_by_x();
            degree += 1;
        }
        Self(multiples)
    }

    const fn mul_vartime(&self, other: Gf<L>) -> Gf<L> {
        let mut product = Gf::ZERO;
        let mut limb = 0;
        while limb < L {
            let mut bits = other.0[limb];
            while bits != 0 {
                product = product.add_const(self.0[limb][bits.trailing_zeros() as usize]);
                bits &= bits - 1;
            }
            limb += 1;
        }
        product
    }
}
