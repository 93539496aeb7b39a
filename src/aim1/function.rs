//! AIM, the one-way function.
//!
//! ```text
//! tⱼ = pt^(2^eⱼ − 1)    for j < ℓ
//! ct = (Σ Aⱼ·tⱼ + b)^(2^eℓ − 1) + pt
//! ```
//!
//! The first S-boxes are proved as tⱼ·pt = pt^(2^eⱼ). When `pt` is zero that holds for any tⱼ,
//! which is the flaw.

use crate::arch::Backend;
use crate::field::{Encoded, Gf, Matrix, as_encoded, raise_to_mersenne};
use crate::hash::{Rate, Squeezer};
use crate::memory::Zeroable;

/// The bytes that a matrix of `bits` rows is drawn from. The free bits of a row's two triangles
/// share a byte, and so take one more, unless the diagonal is the first or last bit of that byte.
const fn get_matrix_len(bits: usize) -> usize {
    bits * (bits / 8) + bits / 8 * 6
}

/// `pt`, and then each tⱼ.
pub type Witness<const L: usize> = [Gf<L>; 4];

/// AIM on `L` limbs under one `iv`, with ℓ = `ELL` S-boxes in its first layer.
#[derive(Clone)]
pub struct Aim<const L: usize, const ELL: usize> {
    /// The Aⱼ.
    pub matrices: [Matrix<L>; ELL],
    /// b.
    pub offset: Gf<L>,
}

impl<const L: usize, const ELL: usize> Zeroable for Aim<L, ELL> {
    const ZEROED: Self = Self { matrices: Zeroable::ZEROED, offset: Gf::ZERO };
}

impl<const L: usize, const ELL: usize> Aim<L, ELL> {
    /// e₀…eℓ.
    const EXPONENTS: &[usize] = match L {
        2 => &[3, 27, 5],
        3 => &[5, 29, 7],
        _ => &[3, 53, 7, 5],
    };

    /// The maps x ↦ x^(2^eⱼ), for the first layer and for the last S-box.
    pub const FROBENIUS: &([Matrix<L>; ELL], Matrix<L>) = &{
        let (mut maps, mut j) = ([Matrix::ZEROED; ELL], 0);
        while j < ELL {
            maps[j] = Matrix::from_linearized(Self::EXPONENTS[j], Gf::ZERO);
            j += 1;
        }
        (maps, Matrix::from_linearized(Self::EXPONENTS[ELL], Gf::ZERO))
    };

    /// Derives the linear layer. Each row of a triangle takes only the bytes that it needs.
    pub fn set_iv(&mut self, backend: Backend, iv: &[u8]) {
        let mut stream = Squeezer::new(backend, Rate::for_security(Gf::<L>::BITS), iv);
        let (mut square, mut bytes) =
            (<[[Encoded<L>; 64]; L]>::ZEROED, [0; get_matrix_len(Gf::<4>::BITS) + Gf::<4>::BYTES]);
        let lower_len = |row: usize| 8 * L - (row + 1) / 8;
        let lower_total: usize = (0..64 * L).map(lower_len).sum();
        for matrix in &mut self.matrices {
            stream.read(&mut bytes[..get_matrix_len(64 * L)]);
            let (mut lower_end, mut upper_start) = (0, lower_total);
            for (row, merged) in square.as_flattened_mut().iter_mut().enumerate() {
                // A whole element is read for each, and the bits on its side of the diagonal kept.
                lower_end += lower_len(row);
                let element = |start: usize| Gf::<L>::decode(&as_encoded(&bytes[start..])[0]);
                let (lower, upper) = (element(lower_end - 8 * L), element(upper_start));
                upper_start += row.div_ceil(8);
                for (limb, merged) in merged.iter_mut().enumerate() {
                    let below = ((1_u128 << row.saturating_sub(64 * limb).min(64)) - 1) as u64;
                    *merged = (upper.0[limb] & below | lower.0[limb] & !below).to_le_bytes();
                }
            }
            matrix.set_from_triangles_vartime(backend, &square);
        }
        let mut offset = Encoded::<L>::ZEROED;
        stream.read(offset.as_flattened_mut());
        self.offset = Gf::decode(&offset);
    }

    /// Completes `witness` from its `pt`, and returns `ct`.
    pub fn evaluate(&self, backend: Backend, [pt, ts @ ..]: &mut Witness<L>) -> Gf<L> {
        for (t, &exponent) in ts[..ELL].iter_mut().zip(Self::EXPONENTS) {
            *t = raise_to_mersenne(backend, *pt, exponent);
        }
        let u = Matrix::apply_sum(backend, &self.matrices, ts) + self.offset;
        raise_to_mersenne(backend, u, Self::EXPONENTS[ELL]) + *pt
    }
}
