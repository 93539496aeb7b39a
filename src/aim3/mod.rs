//! AIM3, the one-way function of AIMer v3.
//!
//! With the S-box S_e(x) = (x^(2^e) + 1) / x:
//!
//! ```text
//! tⱼ = S_eⱼ(Aⱼ·pt + bⱼ)    for j < ℓ
//! ct = S_eℓ(Σ Bⱼ·tⱼ + bℓ) + pt
//! ```
//!
//! Each S-box is proved as x·y = x^(2^e) + 1, which no y satisfies when x is zero.

use core::{array, slice};

use subtle::Choice;

use crate::aim::{OneWay, Preimage, linear_layer};
use crate::arch::Backend;
use crate::bnpp::{Affine, Multiplier, Product, Relation};
use crate::field::{self, Gf, Matrix};
use crate::memory::Zeroable;

/// AIM3 on `L` limbs, with ℓ = `ELL` S-boxes in its first layer.
#[derive(Clone)]
pub struct Aim3<const L: usize, const ELL: usize> {
    /// The Aⱼ, then the Bⱼ.
    matrices: [[Matrix<L>; ELL]; 2],
    first_layer: [SBox<L>; ELL],
    last: SBox<L>,
    ct: Gf<L>,
}

/// The constants of one S-box.
#[derive(Clone)]
struct SBox<const L: usize> {
    /// b.
    offset: Gf<L>,
    /// b^(2^e) + 1.
    z_constant: Gf<L>,
}

impl<const L: usize> Zeroable for SBox<L> {
    const ZEROED: Self = Self { offset: Gf::ZERO, z_constant: Gf::ZERO };
}

impl<const L: usize, const ELL: usize> Zeroable for Aim3<L, ELL> {
    const ZEROED: Self = Self {
        matrices: Zeroable::ZEROED,
        first_layer: Zeroable::ZEROED,
        last: Zeroable::ZEROED,
        ct: Gf::ZERO,
    };
}

impl<const L: usize, const ELL: usize> Aim3<L, ELL> {
    /// G: each S-box has its own y.
    pub const MULTIPLIER_COUNT: usize = ELL + 1;

    /// e₀…eℓ.
    const EXPONENTS: &[usize] = match L {
        2 => &[3, 7, 11],
        3 => &[11, 23, 47],
        _ => &[3, 7, 11, 19],
    };

    /// The maps x ↦ x^(2^eⱼ) of the first layer.
    const FIRST_FROBENIUS: &[Matrix<L>; ELL] = &{
        let mut maps = [Matrix::ZEROED; ELL];
        let mut j = 0;
        while j < ELL {
            maps[j] = Matrix::from_linearized(Self::EXPONENTS[j], Gf::ZERO);
            j += 1;
        }
        maps
    };

    const LAST_FROBENIUS: &Matrix<L> = &Matrix::from_linearized(Self::EXPONENTS[ELL], Gf::ZERO);

    /// The map x ↦ x^(2^eⱼ). Never inlined, so that the binary has one copy of each.
    #[inline(never)]
    fn get_frobenius(j: usize) -> &'static Matrix<L> {
        Self::FIRST_FROBENIUS.get(j).unwrap_or(Self::LAST_FROBENIUS)
    }

    /// x^(2^eⱼ) + 1.
    fn compute_numerator(backend: Backend, j: usize, x: Gf<L>) -> Gf<L> {
        Self::get_frobenius(j).apply(backend, x) + Gf::ONE
    }

    /// The outputs of `N` S-boxes from `first` on, and whether all their `inputs` are nonzero.
    fn substitute<const N: usize>(
        backend: Backend,
        first: usize,
        mut inputs: [Gf<L>; N],
    ) -> ([Gf<L>; N], Choice) {
        let defined = inputs.iter().fold(Choice::from(1), |defined, x| defined & !x.is_zero());
        let numerators: [_; N] =
            array::from_fn(|i| Self::compute_numerator(backend, first + i, inputs[i]));
        field::divide_each(backend, &numerators, &mut inputs);
        (inputs, defined)
    }

    /// `ct`, from S-box outputs that may be false, and whether the last S-box is defined.
    fn apply_last_layer(
        &self,
        backend: Backend,
        Preimage { pt, ts }: &Preimage<L, ELL>,
    ) -> (Gf<L>, Choice) {
        let input = Matrix::apply_sum(backend, &self.matrices[1], ts) + self.last.offset;
        let ([output], defined) = Self::substitute(backend, ELL, [input]);
        (output + *pt, defined)
    }

    fn set_z_constants(&mut self, backend: Backend) {
        for (j, sbox) in self.first_layer.iter_mut().chain([&mut self.last]).enumerate() {
            sbox.z_constant = Self::compute_numerator(backend, j, sbox.offset);
        }
    }
}

impl<const L: usize, const ELL: usize> OneWay<L, ELL> for Aim3<L, ELL> {
    fn set_iv(&mut self, backend: Backend, iv: &[u8]) {
        let sboxes = self.first_layer.iter_mut().chain([&mut self.last]);
        let offsets = sboxes.map(|sbox| &mut sbox.offset);
        linear_layer::derive_linear_layer(backend, iv, self.matrices.as_flattened_mut(), offsets);
        self.set_z_constants(backend);
    }

    fn evaluate(&self, backend: Backend, preimage: &mut Preimage<L, ELL>) -> (Gf<L>, Choice) {
        let input =
            |j: usize| self.matrices[0][j].apply(backend, preimage.pt) + self.first_layer[j].offset;
        let first_defined;
        (preimage.ts, first_defined) = Self::substitute(backend, 0, array::from_fn(input));
        let (ct, last_defined) = self.apply_last_layer(backend, preimage);
        (ct, first_defined & last_defined)
    }

    fn set_ct(&mut self, _: Backend, ct: Gf<L>) {
        self.ct = ct;
    }
}

impl<const L: usize, const ELL: usize> Relation<L> for Aim3<L, ELL> {
    fn get_product(&self, j: usize) -> Product<'_, L> {
        let [before, after] = &self.matrices;
        let (sbox, first, matrices) = match self.first_layer.get(j) {
            Some(sbox) => (sbox, 0, slice::from_ref(&before[j])),
            None => (&self.last, 1, &after[..]),
        };
        let x = Affine::Sum { first, matrices, constant: sbox.offset };
        Product { x, z: Self::get_frobenius(j), z_constant: sbox.z_constant, multiplier: j }
    }

    fn get_multiplier(&self, g: usize) -> Multiplier<L> {
        if g < ELL {
            Multiplier { element: 1 + g, constant: Gf::ZERO }
        } else {
            Multiplier { element: 0, constant: self.ct }
        }
    }
}

#[cfg(test)]
mod tests;
