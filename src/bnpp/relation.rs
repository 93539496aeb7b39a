//! What the proof knows of a one-way function.

use crate::field::{Gf, Matrix};

/// The preimage `pt`, which is element 0, then the S-box outputs t₀…t_{ℓ−1}.
#[derive(Clone, Copy)]
pub struct Witness<'a, const L: usize> {
    pub pt: &'a Gf<L>,
    pub ts: &'a [Gf<L>],
}

impl<const L: usize> Witness<'_, L> {
    pub fn get_element(self, index: usize) -> Gf<L> {
        if index == 0 { *self.pt } else { self.ts[index - 1] }
    }
}

/// Equations xⱼ · y = zⱼ, one for each element of the witness, in which x, y and z are affine in
/// the witness.
///
/// On shares, every party applies the linear parts, and the last party alone adds the constants.
pub trait Relation<const L: usize> {
    fn get_product(&self, j: usize) -> Product<'_, L>;

    /// No two of the G multipliers use the same element of the witness.
    fn get_multiplier(&self, g: usize) -> Multiplier<L>;
}

/// The x and z of one equation.
pub struct Product<'a, const L: usize> {
    pub x: Affine<'a, L>,
    /// Takes the linear part of x to the linear part of z.
    pub z: &'a Matrix<L>,
    pub z_constant: Gf<L>,
    /// Which y multiplies x.
    pub multiplier: usize,
}

/// An affine function of the witness.
#[derive(Clone, Copy)]
pub enum Affine<'a, const L: usize> {
    /// This element as it is.
    Element(usize),
    /// Σ `matrices[i] · witness[first + i]`, plus `constant`.
    Sum { first: usize, matrices: &'a [Matrix<L>], constant: Gf<L> },
}

/// y = `witness[element] + constant`.
pub struct Multiplier<const L: usize> {
    pub element: usize,
    pub constant: Gf<L>,
}
