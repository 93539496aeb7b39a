//! Raising secret elements to any public exponents.

use super::element::Gf;
use super::packed::Packed;
use crate::arch::{Backend, MultiplyUnit, Words, dispatch};

/// An integer with as many bits as an element, the least significant limb first.
#[derive(Clone, Copy)]
pub struct Exponent<const L: usize>(pub [u64; L]);

impl<const L: usize> Exponent<L> {
    fn get_bit(&self, index: usize) -> u64 {
        self.0[index / 64] >> (index % 64) & 1
    }
}

/// Raises each base to its own exponent.
pub fn raise_each<const L: usize>(
    backend: Backend,
    bases: &mut [Gf<L>],
    exponents: &[Exponent<L>],
) {
    dispatch!(backend.multiply, raise_in_lanes(bases, exponents));
}

/// Works from the low bit up, so that the squarings do not wait for the multiplications.
fn raise_in_lanes<U: MultiplyUnit, const L: usize>(
    unit: U,
    bases: &mut [Gf<L>],
    exponents: &[Exponent<L>],
) {
    unit.run(inline!(move || {
        let lanes = U::Vector::LANES;
        for (bases, exponents) in bases.chunks_mut(lanes).zip(exponents.chunks(lanes)) {
            let one = Packed::splat(unit, Gf::ONE);
            let (mut power, mut square) = (one, Packed::gather(unit, bases));
            for bit in 0..Gf::<L>::BITS {
                if exponents.iter().any(|exponent| exponent.get_bit(bit) == 1) {
                    let mut chosen = U::Vector::splat(unit, 0);
                    for (lane, exponent) in exponents.iter().enumerate() {
                        let is_set = U::Vector::splat(unit, exponent.get_bit(bit).wrapping_neg());
                        chosen = chosen ^ (is_set & U::Vector::make_mask(unit, lane..lane + 1));
                    }
                    power = power.mul(square.add(one).apply_mask(chosen).add(one), unit);
                }
                square = square.square(unit);
            }
            power.scatter(bases);
        }
    }));
}
