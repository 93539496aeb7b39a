//! v2's two masks, each of which is λ bits of u after the first ℓ.

use crate::faest::correlation::PerMask;
use crate::faest::params::Parameters;
use crate::field::{Batch, Gf};
use crate::memory::Zeroable;

/// U₀ and U₁.
pub fn get_values<const L: usize>(params: &Parameters, u: &[u8]) -> PerMask<L> {
    let (u, mut values) = (&u[params.witness_len..], PerMask::ZEROED);
    [values[0], values[1]] = [Gf::read(u), Gf::read(&u[params.seed_len..])];
    values
}

/// Ū₀ and Ū₁: Σ Xⁱ·(the tag of bit i), by Horner's rule.
pub fn compute_tags<const L: usize>(params: &Parameters, rows: &Batch<'_, L>) -> PerMask<L> {
    let mut tags = PerMask::ZEROED;
    for row in (8 * params.witness_len..8 * params.witness_len + params.lambda).rev() {
        for (mask, tag) in tags[..2].iter_mut().enumerate() {
            *tag = tag.mul_by_x() + rows.get(0, row + mask * params.lambda);
        }
    }
    tags
}
