//! Sums of products, in every column of a batch.

use super::batch::Batch;
use super::element::Gf;
use super::packed::Packed;
use crate::arch::{Backend, MultiplyUnit, Words, dispatch};

/// What terms are multiplied by: one `element` of `values`, which has a column for each run of
/// their columns.
#[derive(Clone, Copy)]
pub struct Factors<'a, const L: usize> {
    pub values: &'a Batch<'a, L>,
    pub element: usize,
    /// log₂ of the length of a run, which is one column or whole vectors.
    pub run_bits: usize,
}

impl<const L: usize> Batch<'_, L> {
    /// Adds the factor times element `term` of `terms` to the first element of the first `columns`.
    #[inline(always)]
    pub fn add_products(
        &mut self,
        backend: Backend,
        terms: &Batch<'_, L>,
        term: usize,
        factors: Factors<'_, L>,
        columns: usize,
    ) {
        dispatch!(backend.multiply, add_products(self, terms, term, &factors, columns));
    }
}

#[inline(always)]
fn add_products<U: MultiplyUnit, const L: usize>(
    unit: U,
    sums: &mut Batch<'_, L>,
    terms: &Batch<'_, L>,
    term: usize,
    factors: &Factors<'_, L>,
    columns: usize,
) {
    unit.run(inline!(move || {
        let lanes = U::Vector::LANES;
        let Factors { values, element, run_bits } = *factors;
        let len = columns.next_multiple_of(lanes);
        let (mut sums, terms) =
            (sums.0.get_rows_mut::<L>(len), terms.0.get_rows::<L>(term * L, len));
        let factors = values.0.get_rows::<L>(element * L, ((len - 1) >> run_bits) + 1);
        for vector in 0..len / lanes {
            let column = vector * lanes;
            let factor = match run_bits {
                0 => Packed::load(unit, &factors, column),
                _ => Packed::splat(unit, Gf(factors.map(|row| row[column >> run_bits]))),
            };
            let product = Packed::load(unit, &terms, column).mul(factor, unit);
            product.add(Packed::load(unit, &sums, column)).store(&mut sums, column);
        }
    }));
}

impl<const L: usize> Gf<L> {
    /// One product, which is as slow as a whole vector of them.
    pub fn mul(self, other: Self, backend: Backend) -> Self {
        dispatch!(backend.multiply, multiply_elements(&self, &other))
    }
}

fn multiply_elements<U: MultiplyUnit, const L: usize>(unit: U, a: &Gf<L>, b: &Gf<L>) -> Gf<L> {
    unit.run(inline!(move || {
        let mut product = [Gf::ZERO];
        Packed::splat(unit, *a).mul(Packed::splat(unit, *b), unit).scatter(&mut product);
        product[0]
    }))
}
