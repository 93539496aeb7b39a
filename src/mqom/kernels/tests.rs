//! Each kernel against its definition, a byte at a time.

use std::vec;
use std::vec::Vec;

use super::byte_products::add_row_products;
use super::cipher::{Keying, Schedules};
use super::derive::{derive_children, encrypt_ctr};
use super::quadratic::Quadratic;
use crate::arch::dispatch;
use crate::cipher::MAX_BATCH;
use crate::mqom::coefficients::Stored;
use crate::testing::check_each_backend;
use crate::testing::naive_rijndael::{Rijndael, multiply_bytes, xor};

fn compute_inner_product(a: impl IntoIterator<Item = u8>, b: &[u8]) -> u8 {
    a.into_iter().zip(b).fold(0, |sum, (a, &b)| sum ^ multiply_bytes(a, b))
}

#[test]
fn quadratic_forms_match_the_definition() {
    check_each_backend(8, |backend, rng, mut arena| {
        let (n, pair_count) = (4 * (1 + rng.draw_below(6)), 1 + rng.draw_below(9));
        let (coefficients, points) =
            (rng.draw_bytes(8 * n * (n + 3) + 64), rng.draw_bytes(32 * 24));
        let (mut quadratic, has_polar) = (
            Quadratic::new(backend, n, pair_count, &points, &mut arena.open_scope()),
            rng.draw_below(3) > 0,
        );
        quadratic.evaluate(&mut Stored { bytes: &coefficients, group_len: 0 }, 0, has_polar);

        // Row n is the linear part.
        let multiply_row = |equation: usize, row: usize, v: &[u8]| {
            let entries = coefficients[8 * row * (row + 1) + equation..].iter().step_by(16);
            compute_inner_product(entries.take(row + 1).copied(), v)
        };
        let for_each_equation =
            |value: &dyn Fn(usize) -> u8| u128::from_le_bytes(core::array::from_fn(value));
        let q = |v: &[u8]| {
            for_each_equation(&|i| {
                compute_inner_product((0..n).map(|row| multiply_row(i, row, v)), v)
            })
        };
        let polar = |u: &[u8], v: &[u8]| q(&xor(u, v)) ^ q(u) ^ q(v);
        for pair in 0..pair_count {
            let (forms, pair) = (
                quadratic.get_forms(pair),
                [0, 1].map(|i| &points[n.next_multiple_of(8) * (2 * pair + i)..][..n]),
            );
            assert_eq!(forms.squares, pair.map(q));
            assert_eq!(forms.mixed, polar(pair[0], pair[1]));
            let get_linear = |v| {
                for_each_equation(&|i| multiply_row(i, n, v))
                    ^ (polar(v, &points[..n]) * u128::from(has_polar))
            };
            assert_eq!(forms.linear, pair.map(get_linear));
        }
    });
}

#[test]
fn row_products_match_the_definition() {
    check_each_backend(20, |backend, rng, _| {
        let (len, spacing, row_count) =
            (4 * (1 + rng.draw_below(24)), 1 + rng.draw_below(2), 4 * (1 + rng.draw_below(8)));
        let (rows, mut vector, mut sums) = (
            rng.draw_bytes(row_count * len + 16),
            rng.draw_bytes(len),
            rng.draw_bytes(row_count * spacing),
        );
        let mut expected = sums.clone();
        for (sum, row) in expected.iter_mut().step_by(spacing).zip(rows.chunks(len)) {
            *sum ^= compute_inner_product(row.iter().copied(), &vector);
        }
        vector.resize(96, 0);
        dispatch!(backend.cipher, add_row_products(&rows, len, &vector, &mut sums, spacing));
        assert_eq!(sums, expected);
    });
}

/// `Enc`: category 3 pads the key and the block with zeros, and truncates the result.
fn encrypt_naively(key: &[u8], block: &[u8]) -> Vec<u8> {
    let pad = |bytes: &[u8]| [bytes, &vec![0; bytes.len() % 16]].concat();
    Rijndael::new(&pad(key), pad(block).len()).encrypt(&pad(block))[..block.len()].into()
}

fn check_cipher<const L: usize>() {
    check_each_backend(2, |backend, rng, mut arena| {
        let (s, count) = (8 * L, 1 + rng.draw_below(2 * MAX_BATCH));
        let [keys, parents, mut output] =
            [3, 3, 4].map(|batch_count| rng.draw_bytes(batch_count * MAX_BATCH * s));
        let (mut schedules, index) =
            (Schedules::<L>::new(backend, count, &mut arena), rng.draw_below(count));
        schedules.expand(0, count, &keys);
        for keying in [Keying::Each, Keying::One(index)] {
            dispatch!(
                backend.cipher,
                derive_children(&schedules, keying, count, &parents, &mut output)
            );
            for (i, parent) in parents.chunks(s).take(count).enumerate() {
                let key = &keys[s * if let Keying::Each = keying { i } else { index }..][..s];
                let psi = [&xor(&parent[..s / 2], &parent[s / 2..]), &parent[..s / 2]].concat();
                let left = xor(&encrypt_naively(key, parent), &psi);
                assert_eq!(output[2 * s * i..][..2 * s], [&left[..], &xor(&left, parent)].concat());
            }
        }

        let (first, mut block) = (rng.draw_below(1 << 30) as u32, [0; 32]);
        block[..s - 4].copy_from_slice(&parents[..s - 4]);
        let output = &mut output[..MAX_BATCH * s];
        dispatch!(backend.cipher, encrypt_ctr(&schedules, index, &block, s - 4, first, output));
        for (output, counter) in output.chunks(s).take(MAX_BATCH).zip(first..) {
            assert_eq!(
                output,
                encrypt_naively(
                    &keys[s * index..][..s],
                    &[&block[..s - 4], &counter.to_le_bytes()].concat()
                )
            );
        }
    });
}

#[test]
fn seed_derivation_and_counter_mode_match_the_definition() {
    check_cipher::<2>();
    check_cipher::<3>();
    check_cipher::<4>();
}
