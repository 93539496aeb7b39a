//! What AIM2 and AIM3 have in common.

pub mod linear_layer;

use subtle::Choice;

use crate::arch::Backend;
use crate::bnpp::{Relation, Witness};
use crate::field::Gf;
use crate::memory::Zeroable;

/// A preimage, and the outputs of the ℓ S-boxes of the first layer.
#[derive(Clone)]
pub struct Preimage<const L: usize, const ELL: usize> {
    pub pt: Gf<L>,
    pub ts: [Gf<L>; ELL],
}

impl<const L: usize, const ELL: usize> Zeroable for Preimage<L, ELL> {
    const ZEROED: Self = Self { pt: Gf::ZERO, ts: Zeroable::ZEROED };
}

impl<const L: usize, const ELL: usize> Preimage<L, ELL> {
    pub fn as_witness(&self) -> Witness<'_, L> {
        Witness { pt: &self.pt, ts: &self.ts }
    }
}

/// A one-way function `pt ↦ ct` under one `iv`, and the relation that proves a preimage of one `ct`.
///
/// It starts zeroed, and is given its `iv` and then its `ct`.
pub trait OneWay<const L: usize, const ELL: usize>:
    Relation<L> + Zeroable + Send + Sync + 'static
{
    /// Derives the linear layer.
    fn set_iv(&mut self, backend: Backend, iv: &[u8]);

    /// Completes `preimage` from its `pt`. Returns `ct`, and whether `pt` is a key.
    fn evaluate(&self, backend: Backend, preimage: &mut Preimage<L, ELL>) -> (Gf<L>, Choice);

    /// Completes the relation.
    fn set_ct(&mut self, backend: Backend, ct: Gf<L>);
}
