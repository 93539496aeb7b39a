//! "Masks" of `docs/faest.md`: the full-size VOLE pairs that hide ũ and the QuickSilver coefficients.

mod gates;
mod polynomial;
pub mod residues;
pub mod v2;
pub mod v3;
