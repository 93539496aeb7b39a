//! Each kernel against its definition, in a field that multiplies a bit at a time.

use std::vec;
use std::vec::Vec;

use super::column_hash::ColumnHash;
use super::conjugates::{GatherUnit, InputMap, compute_conjugates};
use super::horner::{Horner, Terms};
use super::interpolation::{MAX_DEGREE, get_point, interpolate};
use super::transpose::transpose_strings;
use crate::arch::{MAX_LANES, dispatch};
use crate::faest::correlation::Columns;
use crate::faest::params::V2;
use crate::faest::transcript::{Challenge, Setup, Transcript};
use crate::faest::vole_hash::hash_rows;
use crate::faest::wires::{Wire, WitnessBits};
use crate::field::{Batch, Gf, as_bytes, read_elements};
use crate::memory::{Arena, Frame, xor_into};
use crate::testing::naive_rijndael::raise_byte;
use crate::testing::{TestRng, check_each_backend, naive_field};

macro_rules! test_each_field {
    ($($test:ident)+) => {
        mod each_field {$(
            #[test]
            fn $test() {
                super::$test::<2>();
                super::$test::<3>();
                super::$test::<4>();
            }
        )+}
    };
}

test_each_field!(horner_matches_the_definition interpolation_recovers_coefficients row_hash_matches_the_definition
    column_hash_matches_the_definition conjugates_match_the_definition transposition_moves_each_bit);

fn multiply<const L: usize>(a: Gf<L>, b: Gf<L>) -> Gf<L> {
    Gf(naive_field::multiply(a.0, b.0))
}

/// The highest coefficient comes first.
fn evaluate_naively<const L: usize>(point: Gf<L>, terms: impl IntoIterator<Item = Gf<L>>) -> Gf<L> {
    terms.into_iter().fold(Gf::ZERO, |sum, term| multiply(sum, point) + term)
}

fn store_elements<'a, const L: usize>(elements: &[Gf<L>], arena: &mut Arena<'a>) -> Batch<'a, L> {
    let mut batch = Batch::new(arena, 1, elements.len() + MAX_LANES);
    elements.iter().enumerate().for_each(|(i, &element)| batch.set(0, i, element));
    batch
}

fn draw_challenge<const L: usize>(rng: &mut TestRng, element_count: usize) -> Challenge<L> {
    let setup = Setup::<L> { params: V2[2 * L - 4], tables: None, frame: Frame::new::<0, 0>() };
    Transcript::new(&setup, &[0; 64], &[]).derive_challenge(&[&rng.draw_bytes(8)], element_count)
}

fn horner_matches_the_definition<const L: usize>() {
    check_each_backend(10, |backend, rng, mut arena| {
        let (point, len) = (rng.draw_elements::<L>(1)[0], 1 + rng.draw_below(200));
        let (mut horner, terms) = (Horner::new(backend), rng.draw_elements::<L>(len));
        horner.set_point(point);
        let batch = store_elements(&terms, &mut arena);
        let rows = batch.0.get_rows(0, len + MAX_LANES);
        let masks: Vec<_> = rows[0].iter().map(|word| (word & 1).wrapping_neg()).collect();
        let check = |terms_in_lanes, map: fn(Gf<L>) -> Gf<L>| {
            assert_eq!(
                horner.evaluate(terms_in_lanes, len).0,
                evaluate_naively(point, terms.iter().copied().map(map)).0
            );
        };
        check(Terms::Elements(rows), |term| term);
        check(Terms::SquaresOf(rows), |term| multiply(term, term));
        check(Terms::Bits(&masks), |term| Gf::from_word(term.0[0] & 1));
    });
}

fn interpolation_recovers_coefficients<const L: usize>() {
    check_each_backend(10, |backend, rng, _| {
        let count = 1 + rng.draw_below(MAX_DEGREE);
        let coefficients = rng.draw_elements::<L>(count);
        let evaluate_at =
            |i| evaluate_naively(Gf::from_word(get_point(i)), coefficients.iter().rev().copied());
        let mut values: Vec<_> = (0..count).map(evaluate_at).collect();
        interpolate(backend, &mut values);
        assert!(values.iter().zip(&coefficients).all(|(a, b)| a.0 == b.0));
    });
}

fn row_hash_matches_the_definition<const L: usize>() {
    check_each_backend(3, |backend, rng, mut arena| {
        let (key, row_count) = (draw_challenge::<L>(rng, 8), 8 * (1 + rng.draw_below(30)));
        let z = rng.draw_elements::<L>(row_count + 10);
        let rows = store_elements(&z[..row_count], &mut arena);
        let rows = Terms::Elements(rows.0.get_rows(0, row_count));
        let [hash] = hash_rows(backend, &key, row_count, [(rows, z.last_chunk().unwrap())]);
        let sum =
            |j: usize| evaluate_naively(key.get_element(4 + j), z[..row_count + 6].iter().copied());
        for j in 0..4 {
            assert_eq!(
                hash[j].0,
                (multiply(key.get_element(j), sum(0)) + sum(j + 1) + z[row_count + 6 + j]).0
            );
        }
    });
}

fn column_hash_matches_the_definition<const L: usize>() {
    check_each_backend(1, |backend, rng, _| {
        for params in V2.iter().filter(|params| params.lambda == 64 * L) {
            let (key, stride) = (draw_challenge::<L>(rng, 5), params.get_column_len());
            let columns = Columns { bytes: &rng.draw_bytes(16 * stride), stride };
            let mut hashes = vec![0; (1 + rng.draw_below(12)) * (8 * L + 2)];
            ColumnHash::new(backend, params, &key).hash_columns(columns, &mut hashes);
            for (index, hash) in hashes.chunks(8 * L + 2).enumerate() {
                let (z, pad) = columns.get_column(index)[..params.vole_len]
                    .split_at(params.witness_len + 16 * L);
                let mut z = z.to_vec();
                z.resize(z.len().next_multiple_of(8 * L), 0);
                let wide = evaluate_naively(key.get_element(4), read_elements(&z));
                let narrow = Gf::from_word(
                    evaluate_naively(Gf([key.get_element(5).0[0]]), read_elements(&z)).0[0],
                );
                let combine = |j| {
                    (multiply(key.get_element(j), wide) + multiply(key.get_element(j + 1), narrow))
                        .encode()
                };
                let mut expected = as_bytes(&[0, 2].map(combine))[..hash.len()].to_vec();
                xor_into(&mut expected, pad);
                assert_eq!(hash, expected, "column {index}");
            }
        }
    });
}

fn conjugates_match_the_definition<const L: usize>() {
    fn check<const L: usize, U: GatherUnit>(unit: U, rng: &mut TestRng, mut arena: Arena<'_>) {
        let (bits, one) = (rng.draw_elements::<L>(16), rng.draw_elements::<L>(1)[0]);
        let (elements, offset) = (store_elements(&bits, &mut arena), rng.draw_below(8));
        let (witness, wires) =
            (WitnessBits::Elements(&elements, one), [Wire::from_bits(offset); MAX_LANES]);
        // The byte that each input bit stands for, and the constant.
        let identity: [u8; 8] = core::array::from_fn(|i| 1 << i);
        let maps = [
            (InputMap::Byte, identity, 0),
            (InputMap::Offset, identity, 0x63),
            (
                InputMap::InverseAffine,
                identity.map(|bit| bit.rotate_left(1) ^ bit.rotate_left(3) ^ bit.rotate_left(6)),
                0x05,
            ),
            (InputMap::Nibble, [0x01, 0x50, 0xb0, 0x0c, 0, 0, 0, 0], 0),
        ];
        for (map, images, constant) in maps {
            let count = if matches!(map, InputMap::Nibble) { 4 } else { 8 };
            let conjugates = compute_conjugates(unit, &witness, &wires, map, count);
            for (j, conjugate) in conjugates[..count].iter().enumerate() {
                let weigh =
                    |term, byte| multiply(term, Gf::embed([raise_byte(byte, 1 << j)], 0)[0]);
                let expected = (0..8)
                    .fold(weigh(one, constant), |sum, i| sum + weigh(bits[offset + i], images[i]));
                let mut first_lane = [Gf::ZERO];
                conjugate.scatter(&mut first_lane);
                assert_eq!(first_lane[0].0, expected.0);
            }
        }
    }
    check_each_backend(2, |backend, rng, arena| {
        dispatch!(backend.multiply, check::<L>(rng, arena))
    });
}

fn transposition_moves_each_bit<const L: usize>() {
    check_each_backend(3, |backend, rng, mut arena| {
        let word_count = 1 + rng.draw_below(10);
        let stride = 8 * word_count + rng.draw_below(9);
        let (strings, mut elements) = (
            rng.draw_bytes(64 * (L * stride + 1)),
            Batch::<L>::new(&mut arena, 1, 64 * word_count),
        );
        for limb in 0..L {
            let limbs = &mut elements.0.get_words_mut(limb, 0)[..64 * word_count];
            transpose_strings(backend, &strings[64 * limb * stride..], stride, limbs);
        }
        for i in 0..64 * word_count {
            assert_eq!(
                elements.get(0, i).0,
                naive_field::from_bits(|j| strings[j * stride + i / 8] >> (i % 8) & 1 == 1)
            );
        }
    });
}
