//! AIM2, the one-way function of AIMer v2 and v260130. **Its proofs can be forged.**
//!
//! ```text
//! tⱼ = (pt + γⱼ)^dⱼ    for j < ℓ, where dⱼ·(2^eⱼ − 1) = 1 mod 2ⁿ − 1
//! ct = (Σ Aⱼ·tⱼ + b)^(2^eℓ − 1) + pt
//! ```
//!
//! Each S-box is proved as x·pt = x^(2^e) + k·x, where k is γⱼ or `ct`. When x is zero that holds
//! for any `pt`, which is the flaw (IACR ePrint 2026/2235).

use core::mem;

use subtle::Choice;

use crate::aim::{OneWay, Preimage, linear_layer};
use crate::arch::Backend;
use crate::bnpp::{Affine, Multiplier, Product, Relation};
use crate::field::{self, Exponent, Gf, Matrix};
use crate::memory::Zeroable;

/// The hexadecimal fraction of π, from which the γⱼ of each field are taken in turn.
#[rustfmt::skip]
const PI: [u64; 22] = [
    0x243f6a8885a308d3, 0x13198a2e03707344, 0xa4093822299f31d0, 0x082efa98ec4e6c89,
    0x452821e638d01377, 0xbe5466cf34e90c6c, 0xc0ac29b7c97c50dd, 0x3f84d5b5b5470917,
    0x9216d5d98979fb1b, 0xd1310ba698dfb5ac, 0x2ffd72dbd01adfb7, 0xb8e1afed6a267e96,
    0xba7c9045f12c7f99, 0x24a19947b3916cf7, 0x0801f2e2858efc16, 0x636920d871574e69,
    0xa458fea3f4933d7e, 0x0d95748f728eb658, 0x718bcd5882154aee, 0x7b54a41dc25a59b5,
    0x9c30d5392af26013, 0xc5d1b023286085f0,
];

/// AIM2 on `L` limbs, with ℓ = `ELL` S-boxes in its first layer.
#[derive(Clone)]
pub struct Aim2<const L: usize, const ELL: usize> {
    /// The Aⱼ.
    matrices: [Matrix<L>; ELL],
    /// b.
    offset: Gf<L>,
    /// The map x ↦ x^(2^eℓ) + ct·x, and its value at b.
    last_z: Matrix<L>,
    last_z_constant: Gf<L>,
}

impl<const L: usize, const ELL: usize> Zeroable for Aim2<L, ELL> {
    const ZEROED: Self = Self {
        matrices: Zeroable::ZEROED,
        offset: Gf::ZERO,
        last_z: Matrix::ZEROED,
        last_z_constant: Gf::ZERO,
    };
}

/// The constants of one S-box of the first layer.
struct SBox<const L: usize> {
    gamma: Gf<L>,
    /// The integer d.
    exponent: Exponent<L>,
    /// The map x ↦ x^(2^e) + γ·x.
    z: Matrix<L>,
}

impl<const L: usize> SBox<L> {
    const fn new(e: usize, pi_offset: usize) -> Self {
        let mut gamma = Gf::ZERO;
        let mut i = 0;
        while i < L {
            gamma.0[L - 1 - i] = PI[pi_offset + i];
            i += 1;
        }

        // (2^e − 1)·(1 + 2^e + … + 2^(e·(k − 1))) = 2^(e·k) − 1, which is 1 once e·k = 1 mod n.
        let mut exponent = Exponent([0; L]);
        let mut bit = 0;
        while bit != 1 {
            exponent.0[bit / 64] |= 1 << (bit % 64);
            bit = (bit + e) % Gf::<L>::BITS;
        }

        Self { gamma, exponent, z: Matrix::from_linearized(e, gamma) }
    }
}

impl<const L: usize, const ELL: usize> Aim2<L, ELL> {
    /// G: every S-box has `pt` as its y.
    pub const MULTIPLIER_COUNT: usize = 1;

    /// e₀…eℓ.
    const EXPONENTS: &[usize] = match L {
        2 => &[49, 91, 3],
        3 => &[17, 47, 5],
        _ => &[11, 141, 7, 3],
    };

    const FIRST_LAYER: &[SBox<L>; ELL] = &{
        let pi_offset = [0, 4, 10][L - 2];
        let mut layer =
            [const { SBox { gamma: Gf::ZERO, exponent: Exponent([0; L]), z: Matrix::ZEROED } };
                ELL];
        let mut j = 0;
        while j < ELL {
            layer[j] = SBox::new(Self::EXPONENTS[j], pi_offset + j * L);
            j += 1;
        }
        layer
    };

    const LAST_FROBENIUS: &Matrix<L> = &Matrix::from_linearized(Self::EXPONENTS[ELL], Gf::ZERO);

    // Never inlined, so that the binary has one copy of the constant matrices.
    #[inline(never)]
    fn get_first_layer() -> &'static [SBox<L>; ELL] {
        Self::FIRST_LAYER
    }
}

impl<const L: usize, const ELL: usize> OneWay<L, ELL> for Aim2<L, ELL> {
    fn set_iv(&mut self, backend: Backend, iv: &[u8]) {
        linear_layer::derive_linear_layer(backend, iv, &mut self.matrices, [&mut self.offset]);
    }

    fn evaluate(
        &self,
        backend: Backend,
        Preimage { pt, ts }: &mut Preimage<L, ELL>,
    ) -> (Gf<L>, Choice) {
        let layer = Self::get_first_layer().each_ref();
        *ts = layer.map(|sbox| *pt + sbox.gamma);
        field::raise_each(backend, ts, &layer.map(|sbox| sbox.exponent));

        let u = Matrix::apply_sum(backend, &self.matrices, ts) + self.offset;
        (field::raise_to_mersenne(backend, u, Self::EXPONENTS[ELL]) + *pt, Choice::from(1))
    }

    fn set_ct(&mut self, backend: Backend, ct: Gf<L>) {
        self.last_z.clone_from(Self::LAST_FROBENIUS);
        let mut multiple = ct;
        self.last_z.add_map(backend, |_| {
            let next = multiple.mul_by_x();
            mem::replace(&mut multiple, next)
        });
        self.last_z_constant = self.last_z.apply(backend, self.offset);
    }
}

impl<const L: usize, const ELL: usize> Relation<L> for Aim2<L, ELL> {
    fn get_product(&self, j: usize) -> Product<'_, L> {
        match Self::get_first_layer().get(j) {
            Some(sbox) => Product {
                x: Affine::Element(1 + j),
                z: &sbox.z,
                z_constant: Gf::ZERO,
                multiplier: 0,
            },
            None => Product {
                x: Affine::Sum { first: 1, matrices: &self.matrices, constant: self.offset },
                z: &self.last_z,
                z_constant: self.last_z_constant,
                multiplier: 0,
            },
        }
    }

    fn get_multiplier(&self, _: usize) -> Multiplier<L> {
        Multiplier { element: 0, constant: Gf::ZERO }
    }
}
