//! The kernels of the fields.

use std::vec::Vec;

use super::backends::batch_len;
use crate::arch::Backend;
use crate::field::{self, Batch, Exponent, Factors, Gf, Matrix, Sliced};
use crate::memory::{Arena, Zeroable, round_up_words, with_heap_words};

pub type Limbs<const L: usize> = [u64; L];

fn elements<const L: usize>(limbs: &[Limbs<L>]) -> Vec<Gf<L>> {
    limbs.iter().copied().map(Gf).collect()
}

pub fn divide_each<const L: usize>(
    numerators: &[Limbs<L>],
    denominators: &[Limbs<L>],
) -> Vec<Limbs<L>> {
    let mut quotients = elements(denominators);
    field::divide_each(Backend::select_fastest(), &elements(numerators), &mut quotients);
    quotients.iter().map(|quotient| quotient.0).collect()
}

pub fn raise_each<const L: usize>(bases: &[Limbs<L>], exponents: &[Limbs<L>]) -> Vec<Limbs<L>> {
    let mut powers = elements(bases);
    let exponents: Vec<_> = exponents.iter().copied().map(Exponent).collect();
    field::raise_each(Backend::select_fastest(), &mut powers, &exponents);
    powers.iter().map(|power| power.0).collect()
}

pub fn raise_to_mersenne<const L: usize>(base: Limbs<L>, ones: usize) -> Limbs<L> {
    field::raise_to_mersenne(Backend::select_fastest(), Gf(base), ones).0
}

/// Adds `factors[i >> run_bits] · terms[i]` to `sums[i]`, `rounds` times over.
pub fn add_products<const L: usize>(
    sums: &mut [Limbs<L>],
    terms: &[Limbs<L>],
    factors: &[Limbs<L>],
    run_bits: usize,
    rounds: usize,
) {
    with_heap_words(3 * L * round_up_words(sums.len().max(factors.len())), |words| {
        let arena = &mut Arena(words);
        let [mut batch, terms, values] = [sums, terms, factors].map(|limbs| pack(arena, limbs));
        for _ in 0..rounds {
            let factors = Factors { values: &values, element: 0, run_bits };
            batch.add_products(Backend::select_fastest(), &terms, 0, factors, sums.len());
        }
        unpack(&batch, sums);
    });
}

pub struct BitMatrix<const L: usize>(Matrix<L>);

impl<const L: usize> BitMatrix<L> {
    /// From the image of each bit.
    pub fn new(rows: &[Limbs<L>]) -> Self {
        let mut matrix = Matrix::ZEROED;
        matrix.add_map(Backend::select_fastest(), |r| Gf(rows[r]));
        Self(matrix)
    }

    pub fn frobenius(exponent: usize) -> Self {
        Self(Matrix::from_linearized(exponent, Gf::ZERO))
    }

    pub fn apply(&self, input: Limbs<L>) -> Limbs<L> {
        self.0.apply(Backend::select_fastest(), Gf(input)).0
    }

    /// Slices up to a batch of `elements`, applies the matrix and unslices, `rounds` times over.
    pub fn apply_to_batch(&self, elements: &mut [Limbs<L>], rounds: usize) {
        with_heap_words(3 * L * batch_len(), |words| {
            let (arena, backend) = (&mut Arena(words), Backend::select_fastest());
            let (batch, mut input) = (pack(arena, elements), Sliced::new(backend, arena));
            for round in 1..=rounds {
                let mut output = Sliced::new(backend, &mut arena.open_scope());
                input.set(&batch, 0, elements.len());
                output.set_product(&self.0, &input, false);
                let output = output.unslice();
                if round == rounds {
                    unpack(&output, elements);
                }
            }
        });
    }
}

fn pack<'a, const L: usize>(arena: &mut Arena<'a>, elements: &[Limbs<L>]) -> Batch<'a, L> {
    let mut batch = Batch::new(arena, 1, elements.len());
    for (column, &element) in elements.iter().enumerate() {
        batch.set(0, column, Gf(element));
    }
    batch
}

fn unpack<const L: usize>(batch: &Batch<'_, L>, elements: &mut [Limbs<L>]) {
    for (column, element) in elements.iter_mut().enumerate() {
        *element = batch.get(0, column).0;
    }
}
