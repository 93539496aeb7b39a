//! Field operations and matrices against their bit-by-bit definitions.

use aimer::internals::{self, BitMatrix, Limbs};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::for_all;
use crate::naive::field::{add, apply, from_bits, multiply, raise};

pub fn check_quotients<const L: usize>() {
    for_all(8, vec((generate_element::<L>(), generate_element()), 1..10), |pairs| {
        let (numerators, denominators): (Vec<_>, Vec<_>) = pairs.iter().copied().unzip();
        let check_quotients = internals::divide_each(&numerators, &denominators);
        for (quotient, (numerator, denominator)) in check_quotients.into_iter().zip(pairs) {
            match denominator == [0; L] {
                true => prop_assert_eq!(quotient, [0; L]),
                false => prop_assert_eq!(multiply(quotient, denominator), numerator),
            }
        }
        Ok(())
    });
}

pub fn check_mersenne_powers<const L: usize>() {
    for_all(16, (generate_element::<L>(), 1..64 * L), |(base, ones)| {
        let exponent = from_bits(|index| index < ones);
        prop_assert_eq!(internals::raise_to_mersenne(base, ones), raise(base, exponent));
        Ok(())
    });
}

pub fn check_powers<const L: usize>() {
    for_all(6, vec((generate_element::<L>(), generate_element()), 1..10), |pairs| {
        let (bases, exponents): (Vec<_>, Vec<_>) = pairs.iter().copied().unzip();
        let expected: Vec<_> =
            pairs.iter().map(|&(base, exponent)| raise(base, exponent)).collect();
        prop_assert_eq!(internals::raise_each(&bases, &exponents), expected);
        Ok(())
    });
}

pub fn check_batch_products<const L: usize>() {
    let (columns, run_bits) = (
        vec([generate_element::<L>(), generate_element(), generate_element()], 1..100),
        select(&[0, 3, 4, 8]),
    );
    for_all(32, (columns, run_bits), |(columns, run_bits)| {
        let [mut sums, terms, factors] =
            [0, 1, 2].map(|i| columns.iter().map(|column| column[i]).collect::<Vec<_>>());
        internals::add_products(&mut sums, &terms, &factors, run_bits, 1);
        for (i, &[sum, term, _]) in columns.iter().enumerate() {
            prop_assert_eq!(
                sums[i],
                add(sum, multiply(term, factors[i >> run_bits])),
                "column {}",
                i
            );
        }
        Ok(())
    });
}

pub fn check_matrices<const L: usize>() {
    let inputs = vec(generate_element::<L>(), 1..=internals::batch_len());
    for_all(16, (vec(generate_element(), 64 * L), inputs), |(rows, inputs)| {
        let matrix = BitMatrix::new(&rows);
        let mut outputs = inputs.clone();
        matrix.apply_to_batch(&mut outputs, 1);
        for (input, output) in inputs.into_iter().zip(outputs) {
            let expected = apply(&rows, input);
            prop_assert_eq!(output, expected);
            prop_assert_eq!(matrix.apply(input), expected);
        }
        Ok(())
    });
}

pub fn check_frobenius_matrices<const L: usize>() {
    for_all(16, (generate_element::<L>(), 0..64 * L), |(x, squarings)| {
        let expected = (0..squarings).fold(x, |x, _| multiply(x, x));
        prop_assert_eq!(BitMatrix::frobenius(squarings).apply(x), expected);
        Ok(())
    });
}

/// Limbs that are often all ones, which is where carries go wrong.
pub fn generate_element<const L: usize>() -> impl Strategy<Value = Limbs<L>> {
    let limb = prop_oneof![5 => any::<u64>(), 2 => Just(u64::MAX), 1 => Just(0)];
    proptest::array::uniform(limb)
}
